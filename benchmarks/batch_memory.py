"""The peak memory of `geotrace parse` on a small and a large folder of generated figures,
or of `geotrace sheet` on few and many copies of a page."""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from geotrace.dataset_builders.textbook import draw_textbook


def peak_megabytes(*arguments: str | Path) -> float:
    command = [sys.executable, "-m", "geotrace", *arguments]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        sys.exit(f"geotrace exited with {process.returncode}")
    return usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--counts", nargs=2, type=int, default=[100, 1000])
    parser.add_argument("--sheet", metavar="PAGE", help="a PDF or a picture")
    arguments = parser.parse_args()
    peaks = []
    for count in arguments.counts:
        if arguments.sheet:
            peaks.append(peak_megabytes("sheet", *[arguments.sheet] * count))
        else:
            with tempfile.TemporaryDirectory() as name:
                for index in range(count):
                    draw_textbook(7, index).image.save(Path(name, f"{index}.png"))
                peaks.append(peak_megabytes("parse", name, "-o", Path(name, "figures.jsonl")))
        print(f"{count} files: {peaks[-1]:.0f} MB", flush=True)
    print(f"ratio: {peaks[1] / peaks[0]:.2f}")
