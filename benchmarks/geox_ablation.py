"""What does each part of GeoX add? Train `geox-text` without it, all arms alike, and score them.

It starts from what the `geox-text` recipes leave in `runs/text`: the sets, Geo-ViT and Geo-LLM.
"""

import argparse
import json
import subprocess
import sys
from pathlib import Path

# Each arm's flags for alignment, where it needs a GS-Former of its own, and for tuning.
ARMS = {
    "whole": ("", ""),
    "GS-Former tuned too": ("", "--freeze_gs_former false"),
    "no alignment": ("", "--freeze_gs_former false --unaligned_encoder runs/text/geo-vit"),
    "blank picture": ("", "--use_picture false"),
    "no query generator": ("--use_query_generator false", ""),
    "no sampler": ("--use_sampler false", ""),
}
ALIGNMENT_STEPS, TUNING_STEPS, FIGURES = 500, 500, 200
ANSWERS, RECALL, CAPTIONS = "First program that runs", "Recall at 1", "Caption F1"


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
    folder = output / name.replace(" ", "-")
    former = (folder if aligning else output / "whole") / "gs-former"
    train("geox-text-2-alignment", former, f"--max_steps {ALIGNMENT_STEPS} {aligning}")
    flags = f"--gs_former {former} --max_steps {TUNING_STEPS} {tuning}"
    return former, train("geox-text-3-tuning", folder / "geox", flags)


def scores(metrics: list[str], *words: object) -> list[str]:
    rows = json.loads(geotrace("evaluate", *words, "--json"))["results"]
    found = (next(row for row in rows if row["metric"].startswith(name)) for name in metrics)
    return [f"{row['value']:.1f} ({row['low']:.1f}–{row['high']:.1f})" for row in found]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", help="the folder of the public sets")
    parser.add_argument("--split", default="test")
    parser.add_argument("--output", type=Path, default=Path("runs/geox-ablation"))
    arguments = parser.parse_args()
    source = ["geoqa", "--data", arguments.data, "--split", arguments.split]
    print(f"| arm | GeoQA | {RECALL} | {CAPTIONS} |")
    for arm, (_, tuning) in ARMS.items():
        former, geox = train_arm(arm, arguments.output)
        cells = scores([ANSWERS], "programs", *source, "--geox", geox)
        figures = ["textbook", "--limit", FIGURES, "--gs-former", former]
        cells += ["", ""] if tuning else scores([RECALL, CAPTIONS], "retrieval", *figures)
        print("|", " | ".join([arm, *cells]), "|", flush=True)


if __name__ == "__main__":
    main()
