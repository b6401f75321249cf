"""Does slow perception help? Train a decoder for each ruler alike, and score its bare strokes.

Every arm starts a new decoder on the shipped encoder, which stays frozen, and sees the same
pictures for the same number of steps.
"""

import argparse
import math
import statistics
from pathlib import Path

from PIL import Image

from geotrace.dataset_builders.problems import read_problems
from geotrace.metrics.lines import endpoint_score, has_lines, iou_score
from geotrace.metrics.report import bootstrap
from geotrace.perception.parse import figure_view
from geotrace.perception.tracing import find_parser
from geotrace.trainers.recipe import run_recipe

ARMS = {
    "∞": (math.inf, 0.0),
    "12": (12, 0.0),
    "10": (10, 0.0),
    "8": (8, 0.0),
    "4": (4, 0.0),
    "4, jittered": (4, 0.1),
}
COLUMNS = [
    (score, lengths)
    for score in (endpoint_score, iou_score)
    for lengths in ("all", "short", "long")
]


def cell(values: list[float]) -> str:
    low, high = bootstrap(values)
    return f"{statistics.fmean(values):.1f} ({low:.1f}–{high:.1f})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("geometry3k", help="Geometry3K's folder")
    parser.add_argument("--splits", nargs="+", default=["val", "test"])
    parser.add_argument("--output", type=Path, default=Path("runs/ruler-ablation"))
    arguments = parser.parse_args()
    folders = {}
    for name, (ruler, jitter) in ARMS.items():
        folders[name] = arguments.output / f"ruler-{ruler}-jitter-{jitter}"
        if not (folders[name] / "config.json").is_file():
            flags = f"--rulers {ruler} --gaze_jitter {jitter}".split()
            flags += ["--geometry3k", arguments.geometry3k, "--output_dir", str(folders[name])]
            run_recipe("parser-ablation", flags)
    for split in arguments.splits:
        figures = [
            (figure_view(picture)[0], item.segments, picture.size)
            for item in read_problems("geometry3k", arguments.geometry3k, split)
            if item.unseen is not False and item.segments and item.picture
            for picture in [item.picture()]
        ]
        print(f"\n{split}, {len(figures)} figures\n")
        print("| ruler | endpoint F1 | short | long | paper's F1 | short | long | gain over ∞ |")
        baseline: list[float] = []
        for name, folder in folders.items():
            tracer = find_parser(str(folder))
            traced = [
                (view.back.trace(tracer.trace(Image.fromarray(view.pixels))).segments, truth, size)
                for view, truth, size in figures
                if view
            ]
            columns = [
                [
                    100 * score(lines, truth, size, lengths=lengths).f1
                    for lines, truth, size in traced
                    if has_lines(truth, size, lengths)
                ]
                for score, lengths in COLUMNS
            ]
            baseline = baseline or columns[0]
            columns.append([arm - base for arm, base in zip(columns[0], baseline, strict=True)])
            print("|", " | ".join([name, *map(cell, columns)]), "|", flush=True)


if __name__ == "__main__":
    main()
