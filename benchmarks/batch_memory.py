"""The peak memory of `geotrace parse` on a small and a large folder of generated figures."""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from geotrace.dataset_builders.textbook import draw_textbook


def peak_megabytes(folder: Path, output: Path) -> float:
    process = subprocess.Popen([sys.executable, "-m", "geotrace", "parse", folder, "-o", output])
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        sys.exit(f"geotrace parse exited with {process.returncode}")
    return usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--counts", nargs=2, type=int, default=[100, 1000])
    peaks = []
    for count in parser.parse_args().counts:
        with tempfile.TemporaryDirectory() as name:
            for index in range(count):
                draw_textbook(7, index).image.save(Path(name, f"{index}.png"))
            peaks.append(peak_megabytes(Path(name), Path(name, "figures.jsonl")))
        print(f"{count} pictures: {peaks[-1]:.0f} MB", flush=True)
    print(f"ratio: {peaks[1] / peaks[0]:.2f}")
