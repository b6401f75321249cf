"""`geotrace solve`: answer a question about a figure, or a file of them."""

from __future__ import annotations

import argparse
import functools
import os
import sys
from pathlib import Path
from typing import Any

from geotrace.cli import options
from geotrace.cli.batch import Record, answer_each, as_json
from geotrace.errors import DataError, GeotraceError
from geotrace.exports.worked import check_ending
from geotrace.perception.memory import limit_kernels
from geotrace.solving import ENGINES, solve


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_problem(parser)
    parser.add_argument(
        "--choices", nargs="+", metavar="VALUE", help="of a multiple-choice question"
    )
    options.add_facts(parser)
    parser.add_argument("--json", action="store_true", help="print JSON")
    parser.add_argument(
        "-o",
        "--output",
        metavar="FILE",
        help="also write a worked page (.html, .md or .tex) or its figure (.svg)",
    )
    parser.add_argument(
        "--batch",
        metavar="FILE",
        help='JSON lines of {"id", "image", "question", "choices", "facts"}; - is standard input',
    )
    parser.add_argument(
        "--engine",
        choices=ENGINES,
        default="auto",
        help="geox takes GeoX's first program that runs, unchecked",
    )
    parser.add_argument("--geox", metavar="ID_OR_FOLDER", help="a GeoX to propose programs too")
    options.add_reader(parser)
    options.add_reading(parser)
    options.add_time_limit(parser)
    options.add_jobs(parser)


def run(arguments: argparse.Namespace) -> int:
    limit_kernels()
    shared = ("engine", "geox", "parser", "ruler", "crop", "time_limit", "reader", "reader_model")
    settings = {name: getattr(arguments, name) for name in shared}
    if arguments.batch is None:
        if arguments.output is not None:
            check_ending(arguments.output, figure_too=True)
        image = sys.stdin.buffer.read() if arguments.image == "-" else arguments.image
        solution = solve(
            image, arguments.question, facts=arguments.facts, choices=arguments.choices, **settings
        )
        print(as_json(solution.to_dict()) if arguments.json else solution)
        if arguments.output is not None:
            solution.save(
                arguments.output, arguments.question or solution.question or arguments.image
            )
        return 0
    if arguments.output is not None:
        raise GeotraceError("-o writes one worked page; for an answer key, use `geotrace sheet -o`")
    if arguments.image is not None or arguments.facts or arguments.choices:
        raise GeotraceError(
            "with --batch, pictures, questions, facts and choices come from the file"
        )
    answer = functools.partial(_answer, folder=Path(arguments.batch).parent, settings=settings)
    return answer_each(arguments.batch, answer, arguments.jobs)


def _answer(record: Record, folder: Path, settings: dict[str, Any]) -> Record:
    image = _image(record.get("image"), folder)
    if image is None and record.get("question") is None:
        raise DataError('"question" is missing')
    facts, choices = record.get("facts") or (), record.get("choices") or None
    return solve(image, record.get("question"), facts=facts, choices=choices, **settings).to_dict()


def _image(name: Any, folder: Path) -> Path | None:
    if not isinstance(name, str | None):
        raise DataError('"image" must be a path or null')
    if name is None or not name.strip():
        return None
    as_typed_on_windows = folder / name.strip().replace("\\", "/")
    return folder / name if os.path.exists(folder / name) else as_typed_on_windows
