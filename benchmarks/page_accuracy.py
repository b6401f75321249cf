"""How many problems that are answered rightly when typed still are on a typeset page.

    page_accuracy.py make PROBLEMS.jsonl FOLDER [--held-out]
    page_accuracy.py score FOLDER

A row of PROBLEMS has `question`, `image` (a path, or null), `answer` and `tolerance`.
"""

import argparse
import collections
import itertools
import json
import random
import shutil
import time
from pathlib import Path
from typing import Any

from page_styles import HELD_OUT, STYLES
from typeset_pages import photographed, scanned, typeset

import geotrace
from geotrace.processing.loading import load_pages

TIME_LIMIT = 60  # seconds: long enough that a busy machine changes no answer
# How a document reaches its reader: as it is, or as a picture of each page.
COPIES = {
    "pdf": None,
    "150 dpi": lambda page, rng: page.resize((page.width * 3 // 4, page.height * 3 // 4)),
    "scan": scanned,
    "200 dpi": lambda page, rng: page,
    "photo": photographed,
}


def make(source: Path, folder: Path, subset: str | None, held_out: bool) -> None:
    from playwright.sync_api import sync_playwright

    rows = [json.loads(line) for line in source.read_text("utf-8").splitlines()]
    rows = [row for row in rows if subset in (None, row.get("set"))]
    rng = random.Random(0)
    rng.shuffle(rows)
    for row in rows:
        row["image"] = row["image"] and str((source.parent / row["image"]).resolve())
    names = itertools.cycle(name for name in STYLES if (name in HELD_OUT) == held_out)
    copies = itertools.cycle(COPIES)
    folder.mkdir(parents=True, exist_ok=True)
    with sync_playwright() as driver, open(folder / "documents.jsonl", "w") as listing:
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
        for index, name in enumerate(names):
            style, first = STYLES[name], rng.choice([1, 1, 4, 9, 17])
            count = 1 if style.width else rng.randint(2, 4) * style.columns
            problems = [row | {"number": first + k} for k, row in enumerate(rows[:count])]
            if not (rows := rows[count:]) and not problems:
                break
            files = [typeset(browser, name, problems, rng, folder / f"{index}-{name}")]
            copy = "screenshot" if style.width else next(copies)
            if change := COPIES.get(copy):
                pages = [change(page.image, rng) for page in load_pages(files[0])]
                files = [folder / f"{index}-{name}-{k}.jpg" for k in range(len(pages))]
                for page, file in zip(pages, files, strict=True):
                    page.save(file, quality=85)
            entry = {"style": name, "copy": copy, "files": [file.name for file in files]}
            print(json.dumps(entry | {"problems": problems}), file=listing, flush=True)
            if index % len(COPIES) ** 2 == 0:
                next(copies)  # so that a style meets every kind of copy


def is_right(solution: Any, problem: dict[str, Any]) -> bool:
    answer = solution and solution.answer
    return answer is not None and abs(answer - problem["answer"]) <= problem["tolerance"] + 1e-9


def solved(*inputs: Any) -> Any:
    try:
        return geotrace.solve(*inputs, time_limit=TIME_LIMIT)
    except geotrace.GeotraceError:
        return None


def score(folder: Path, every: int) -> None:
    from geotrace.sheets import solve_sheet

    totals: dict[str, collections.Counter] = collections.defaultdict(collections.Counter)
    for line in (folder / "documents.jsonl").read_text().splitlines()[::every]:
        document = json.loads(line)
        files, problems = [folder / name for name in document["files"]], document["problems"]
        counts: collections.Counter = collections.Counter()
        if document["copy"] == "screenshot":
            found = {str(problems[0]["number"]): solved(files[0])}
        else:
            answers = list(solve_sheet(files, time_limit=TIME_LIMIT))
            # A style may print its section before each number, as in 2.4.
            labels = [answer.number.rpartition(".")[2] for answer in answers]
            found = {label: each.solution for label, each in zip(labels, answers, strict=True)}
            numbers = [str(problem["number"]) for problem in problems]
            counts.update(sheets=1, split=labels == numbers)
        for problem in problems:
            typed, read = (
                solved(problem["image"], problem["question"]),
                found.get(str(problem["number"])),
            )
            for name, solution in (("typed", typed), ("page", read)):
                right = is_right(solution, problem)
                counts[name] += right
                counts[f"{name} wrong"] += (
                    bool(solution) and solution.status == "verified" and not right
                )
            counts.update(problems=1, both=is_right(typed, problem) and is_right(read, problem))
        for group in ("all", document["copy"], f"style {document['style']}"):
            totals[group].update(counts)
    print(f"{'':16} problems  right: typed  page  both   verified but wrong: typed  page   split")
    for group, c in sorted(totals.items()):
        print(
            f"{group:16} {c['problems']:8} {c['typed']:13} {c['page']:5} {c['both']:5}"
            f" {c['typed wrong']:27} {c['page wrong']:5}   {c['split']} of {c['sheets']}"
        )
    print(f"{time.process_time():.0f} CPU s")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("step", choices=("make", "score"))
    parser.add_argument("paths", nargs="+", type=Path)
    parser.add_argument("--set", help="only the rows whose `set` is this")
    parser.add_argument("--held-out", action="store_true", help="the styles that were not tuned on")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="score each Nth document")
    arguments = parser.parse_args()
    if arguments.held_out and not HELD_OUT:
        parser.error("no style is held out; add new ones to page_styles/held_out.py")
    if arguments.step == "make":
        make(*arguments.paths, arguments.set, arguments.held_out)
    else:
        score(*arguments.paths, arguments.every)
