"""`geotrace vary`: the same problem with other numbers, as a worksheet and its key."""

from __future__ import annotations

import argparse
import os
import sys
from pathlib import Path

from geotrace.cli import options
from geotrace.cli.batch import SOME_FAILED, as_json
from geotrace.errors import DataError
from geotrace.exports.worked import PAGES, KeyEntry, save_key
from geotrace.figure.files import read_records, write_whole
from geotrace.varying import vary

PROBLEMS, PREFIX = "problems.jsonl", "variant-"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_problem(parser)
    parser.add_argument("--count", type=int, default=3, metavar="N", help="how many (default: 3)")
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="for other numbers again")
    parser.add_argument(
        "-o",
        "--output",
        required=True,
        type=Path,
        metavar="FOLDER",
        help=f"for the pictures, {PROBLEMS}, the worksheet and its key",
    )
    parser.add_argument(
        "-f",
        "--format",
        choices=[ending[1:] for ending in PAGES],
        default="html",
        help="of the worksheet and its key (default: html)",
    )
    options.add_reading(parser)
    options.add_time_limit(parser)


def run(arguments: argparse.Namespace) -> int:
    folder, image = arguments.output, arguments.image
    worksheet, key = (folder / f"{name}.{arguments.format}" for name in ("worksheet", "key"))
    _check_folder(folder, [worksheet, key], image)
    shared = ("count", "seed", "parser", "ruler", "crop", "time_limit")
    variants = vary(
        sys.stdin.buffer.read() if image == "-" else image,
        arguments.question,
        **{name: getattr(arguments, name) for name in shared},
    )
    rows, asked, answered = [], [], []
    for number, variant in enumerate(variants, 1):
        name, question, solution = f"{PREFIX}{number}", variant.question, variant.solution
        row = {"id": name, "image": variant.figure and f"{name}.png", "question": question}
        parts = [{"label": p.label, "answer": p.answer, "text": p.text} for p in solution.parts]
        answers = {"answer": solution.answer, "text": solution.text}
        rows.append(as_json(row | answers | ({"parts": parts} if parts else {})) + "\n")
        asked.append(KeyEntry(str(number), question, None, variant.figure))
        answered.append(KeyEntry(str(number), question, solution))
    _clear(folder, "".join(rows), arguments.format)
    for number, variant in enumerate(variants, 1):
        if variant.figure:
            write_whole(folder / f"{PREFIX}{number}.png", variant.figure.to_png())
    write_whole(folder / PROBLEMS, "".join(rows))
    save_key(worksheet, asked, "Worksheet")
    save_key(key, answered)
    for number, variant in enumerate(variants, 1):
        print(f"{number}. {variant.question}\n   {variant.solution.headline}")
    if len(variants) < arguments.count:
        print(f"geotrace: only {len(variants)} of {arguments.count} were found", file=sys.stderr)
        return SOME_FAILED
    return 0


def _check_folder(folder: Path, pages: list[Path], image: str | None) -> None:
    """Earlier variants may be replaced, but not the input or the user's own files."""
    if folder.exists() and not folder.is_dir():
        raise DataError(f"{folder}: not a folder")
    source = Path(os.path.realpath(image)) if image and os.path.isfile(image) else None
    if source and source.parent == folder.resolve() and source.name.startswith(PREFIX):
        raise DataError(f"{image}: would be overwritten; write to another folder")
    listing = folder / PROBLEMS
    rows = [row for _, row in read_records(listing)] if listing.exists() else []
    is_ours = [isinstance(row, dict) and str(row.get("id")).startswith(PREFIX) for row in rows]
    taken = [path for path in (listing, *pages, *folder.glob(f"{PREFIX}*.png")) if path.exists()]
    if taken and not (rows and all(is_ours)):
        raise DataError(f"{taken[0]}: would be overwritten; write to another folder")


def _clear(folder: Path, rows: str, ending: str) -> None:
    """Leave nothing of other problems beside the new ones."""
    listing = folder / PROBLEMS
    if not listing.exists() or listing.read_bytes() == rows.encode():
        return
    others = (folder / f"key{other}" for other in PAGES if other != f".{ending}")
    if stale := next((path for path in others if path.exists()), None):
        raise DataError(f"{stale}: is the key of other problems; write to another folder")
    for number, _ in enumerate(list(read_records(listing)), 1):
        (folder / f"{PREFIX}{number}.png").unlink(missing_ok=True)
