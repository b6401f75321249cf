"""What does each part of GeoX add? Train an arm without it, all alike, and score `--engine geox`.

It starts from what the shipped recipes leave in `runs/`: the sets, Geo-ViT, Geo-LLM and GS-Former.
"""

import argparse
import json
import subprocess
import sys
from pathlib import Path

# Each arm's flags for alignment, where it needs a GS-Former of its own, and for tuning.
ARMS = {
    "whole": ("", ""),
    "no alignment": ("", "--unaligned_encoder runs/geo-vit"),
    "no query generator": ("--use_query_generator false", ""),
    "no sampler": ("--use_sampler false", ""),
    "no sketch": ("", "--use_sketch false"),
    "blank picture": ("", "--use_picture false"),
}
SETS = ("geoqa", "geometry3k")
TUNING_STEPS = 1000


def geotrace(*words: object) -> str:
    command = [sys.executable, "-m", "geotrace", *map(str, words)]
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout


def train(recipe: str, folder: Path, flags: str) -> Path:
    if not (folder / "config.json").is_file():
        geotrace("train", recipe, "--output_dir", folder, *flags.split())
    return folder


def train_arm(name: str, output: Path) -> tuple[Path, Path]:
    """An arm's GS-Former and its GeoX."""
    aligning, tuning = ARMS[name]
    folder, former = output / name.replace(" ", "-"), Path("runs/gs-former")
    if aligning:
        former = train("geox-2-alignment", folder / "gs-former", aligning)
    flags = f"--gs_former {former} --max_steps {TUNING_STEPS} {tuning}"
    return former, train("geox-3-tuning", folder / "geox", flags)


def first_score(*words: object) -> str:
    row = json.loads(geotrace("evaluate", *words, "--json"))["results"][0]
    return f"{row['value']:.1f} ({row['low']:.1f}–{row['high']:.1f})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", help="the folder of the public sets")
    parser.add_argument("--split", default="test")
    parser.add_argument("--output", type=Path, default=Path("runs/geox-ablation"))
    arguments = parser.parse_args()
    models = {name: train_arm(name, arguments.output) for name in ARMS}
    source = ["--data", arguments.data, "--split", arguments.split]
    figures = {name: arguments.output / f"{name}-{arguments.split}.jsonl" for name in SETS}
    for name, file in figures.items():
        if not file.is_file():
            geotrace("evaluate", "parse", name, *source, "--save", file)
    print("| arm |", " | ".join(SETS), "| recall at 1 |")
    for arm, (former, geox) in models.items():
        engine = ["--engine", "geox", "--geox", geox]
        cells = [first_score("solve", n, *source, "--figures", figures[n], *engine) for n in SETS]
        if arm == "whole" or ARMS[arm][0]:
            cells.append(first_score("retrieval", "textbook", "--gs-former", former))
        print("|", " | ".join([arm, *cells]), "|", flush=True)


if __name__ == "__main__":
    main()
