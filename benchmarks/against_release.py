"""Start-up, a warm parse, a full page and --jobs, beside another checkout, in one run.

git worktree add ../release ddc380b && pip install --no-deps --target ../old ../release
python benchmarks/against_release.py ../old
"""

import argparse
import os
import resource
import subprocess
import sys
import tempfile
import textwrap
import time
from pathlib import Path

from matplotlib import get_data_path
from PIL import Image, ImageDraw, ImageFont

import geotrace
from geotrace.dataset_builders.textbook import draw_textbook

A4, MARGIN, ELEVEN_POINTS = (2480, 3508), 220, 46  # pixels, at 300 to the inch
# Prints the seconds, by the clock and of CPU, that each picture takes once the first is done.
WARM = """
import sys, time, geotrace
geotrace.parse(sys.argv[1])
clock, cpu = time.perf_counter(), time.process_time()
for path in sys.argv[2:]:
    geotrace.parse(path)
count = len(sys.argv) - 2
print((time.perf_counter() - clock) / count, (time.process_time() - cpu) / count)
"""


def full_page(path: Path) -> None:
    """Four problems, each with six lines of text and a figure."""
    page = Image.new("RGB", A4, "white")
    font = ImageFont.truetype(f"{get_data_path()}/fonts/ttf/STIXGeneral.ttf", ELEVEN_POINTS)
    story = "The diagram shows the plan of a garden, and all of its lengths are in metres. " * 6
    for index, name in enumerate(("tangent", "inscribed", "isosceles", "parallels")):
        lines = textwrap.fill(f"{index + 1}. {story}Find the value of x.", 96)
        top = MARGIN + 780 * index
        ImageDraw.Draw(page).multiline_text((MARGIN, top), lines, "black", font, spacing=14)
        figure = Image.open(geotrace.example(name)[0])
        page.paste(figure.resize((figure.width * 400 // figure.height, 400)), (900, top + 350))
    page.save(path)


def run(package: Path, folder: Path, *arguments: str | Path) -> tuple[float, float, str]:
    """The seconds by the clock and of CPU that a new Python takes, and what it prints."""
    environment = os.environ | {"PYTHONPATH": str(package)}
    before, start = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
    printed = subprocess.check_output(
        [sys.executable, *arguments],
        cwd=folder,
        env=environment,
        text=True,
        stderr=subprocess.DEVNULL,
    )
    clock, after = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
    return clock, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, printed


def measure(old: Path, folder: Path, count: int, repeats: int, batch: int) -> None:
    new = Path(geotrace.__file__).parent.parent
    full_page(folder / "page.png")
    (folder / "figures").mkdir()
    names = [folder / "figures" / f"{index}.png" for index in range(max(count, batch))]
    for index, name in enumerate(names):
        draw_textbook(7, index).image.save(name)

    def report(title: str, package: Path, *arguments: str | Path, warm: bool = False) -> None:
        runs = [run(package, folder, *arguments) for _ in range(repeats)]
        times = [tuple(map(float, r[2].split())) if warm else r[:2] for r in runs]
        clock, cpu = (min(column) for column in zip(*times, strict=True))
        print(f"{title:44} {clock:8.3f} s {cpu:8.3f} CPU s", flush=True)

    report("import torch", new, "-c", "import torch")
    for name, package in (("old", old), ("new", new)):
        report(
            f"{name}: solve, in a new process",
            package,
            "-m",
            "geotrace",
            "solve",
            *geotrace.example(),
        )
        report(f"{name}: a warm parse", package, "-c", WARM, names[0], *names[:count], warm=True)
        report(
            f"{name}: a warm parse of a page", package, "-c", WARM, names[0], "page.png", warm=True
        )
    for jobs in ("1", "2") if batch else ():
        report(
            f"new: {batch} pictures, --jobs {jobs}",
            new,
            "-m",
            "geotrace",
            "parse",
            *names[:batch],
            "--jobs",
            jobs,
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("old", type=Path, help="a folder that holds the other `geotrace` package")
    parser.add_argument("--count", type=int, default=40, help="figures for the warm parse")
    parser.add_argument("--repeats", type=int, default=3, help="the least time of these is shown")
    parser.add_argument(
        "--batch", type=int, default=400, help="figures for --jobs; 0 leaves it out"
    )
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        measure(
            arguments.old.resolve(), Path(name), arguments.count, arguments.repeats, arguments.batch
        )
