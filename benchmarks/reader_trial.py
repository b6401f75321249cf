"""Measure a chat reader that is reached through files, on problems that the grammar fails.

    python benchmarks/reader_trial.py PROBLEMS.jsonl FOLDER

The first run draws the problems. Each run scores the replies so far, and writes what is still to be
asked: `guide.txt`, which opens every conversation, and `asked.md`. A reply goes in `replies.md`
under the heading of its request, such as `## 17.2` for the second try of problem 17. The folder
holds no answers, so whoever replies can be blind to them.
"""

from __future__ import annotations

import argparse
import json
import os
import random
import re
from collections import Counter
from itertools import islice
from pathlib import Path
from typing import Any

from PIL import Image
from solutions import is_right, load_rows

import geotrace
from geotrace.restating.asking import needs_reader
from geotrace.restating.prompt import opening_turns
from geotrace.restating.readers import NoReply, Turns

DRAWN = 100


def fails(row: dict[str, Any]) -> bool:
    figure = row["image"] and geotrace.parse(row["image"])
    solution = geotrace.solve(figure, row["question"])
    return not is_right(solution, row) and needs_reader(solution, row["question"], figure)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("problems", type=Path)
    parser.add_argument("folder", type=Path)
    arguments = parser.parse_args()
    folder, asked, counts = arguments.folder, list[str](), Counter[str]()
    rows = [row for row in load_rows(arguments.problems) if row.get("answer") is not None]
    random.Random(0).shuffle(rows)
    if not (draw := folder / "draw.json").exists():
        folder.mkdir(parents=True, exist_ok=True)
        failing = (place for place, row in enumerate(rows) if fails(row))
        draw.write_text(json.dumps(list(islice(failing, DRAWN))))
        (folder / "replies.md").touch()
    guide = os.path.commonprefix([opening_turns(text, None)[0]["content"] for text in "ab"])
    guide = guide.rpartition("\n\n")[0]
    (folder / "guide.txt").write_text(guide)
    pieces = re.split(r"(?m)^## (\S+)\n", (folder / "replies.md").read_text())
    replies = dict(zip(pieces[1::2], pieces[2::2], strict=True))
    for number, place in enumerate(json.loads(draw.read_text()), 1):

        def reader(turns: Turns, picture: Image.Image | None, number: int = number) -> str:
            tries = sum(turn["role"] == "user" for turn in turns)
            if (heading := f"{number}.{tries}") in replies:
                return replies[heading]
            request = turns[-1]["content"].removeprefix(guide).strip()
            asked.append(f"## {heading}\n{request}\n")
            if picture and tries == 1:
                picture.save(folder / f"{number}.png")
                asked.append(f"Picture: {number}.png\n")
            raise NoReply("it has not replied yet")

        row = rows[place]
        solution = geotrace.solve(row["image"], row["question"], reader=reader)
        outcome = "right" if is_right(solution, row) else "not right"
        counts.update([outcome, f"{row.get('set', 'all')}, {outcome}"])
    (folder / "asked.md").write_text("\n".join(asked))
    print(*(f"{outcome}: {count}" for outcome, count in sorted(counts.items())), sep="\n")
    print(f"waiting for a reply: {sum(text.startswith('##') for text in asked)}")


if __name__ == "__main__":
    main()
