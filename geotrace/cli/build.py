"""`geotrace build`: write a training set that `load_dataset` reads."""

from __future__ import annotations

import argparse
import importlib
import inspect
import sys
from collections.abc import Callable

from geotrace.errors import GeotraceError

# Each is `module:function` under `geotrace.dataset_builders`. The function takes the folder, and
# those of `OPTIONS` that apply to it.
SETS = {
    "sp1": "sp1:build_sp1",
    "diagrams": "geox.captions:build_diagrams",
    "captions": "geox.captions:build_captions",
    "programs": "geox.programs:build_programs",
    "questions": "geox.questions:build_questions",
    "corpus": "geox.corpus:build_corpus",
}
OPTIONS = ("size", "seed", "workers", "overwrite", "data", "configurations", "ruler", "time_limit")


def positive(text: str) -> int:
    """A count as people type it: 200000, 200,000 or 200_000."""
    digits = text.replace(",", "").replace("_", "")
    if not digits.isdecimal() or int(digits) < 1:
        raise argparse.ArgumentTypeError(f"{text} is not a whole number above 0")
    return int(digits)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("set", type=str.lower, choices=SETS, help="which set to write")
    add("-o", "--output", required=True, metavar="FOLDER", help="a stopped build there goes on")
    add("--size", type=positive, metavar="N", help="generated rows, over all the splits")
    add("--seed", type=int, metavar="N", help="the same seed gives the same rows (default: 0)")
    add("--workers", type=positive, metavar="N", help="processes to use (default: 1)")
    add("--overwrite", action="store_const", const=True, help="replace an earlier build")
    add(
        "--data",
        metavar="FOLDER",
        help="public sets to take real examples from; corpus: a program set",
    )
    add("--time-limit", type=float, metavar="SECONDS", help="programs, questions: to derive one")
    add("--configurations", nargs="+", metavar="NAME", help="sp1: paper, textbook (default: both)")
    add("--ruler", type=float, choices=(4, 8, 10, 12, float("inf")), help="sp1 (default: 4)")


def builder(name: str) -> Callable[..., None]:
    """The function that writes one of `SETS`."""
    module, function = SETS[name].split(":")
    return getattr(importlib.import_module(f"geotrace.dataset_builders.{module}"), function)


def run(arguments: argparse.Namespace) -> None:
    build = builder(arguments.set)
    options = {key: value for key in OPTIONS if (value := getattr(arguments, key)) is not None}
    for key in options.keys() - inspect.signature(build).parameters.keys():
        raise GeotraceError(f"--{key} does not apply to {arguments.set}")
    build(arguments.output, **options)
    print(f"Ready: datasets.load_dataset({arguments.output!r})", file=sys.stderr)
