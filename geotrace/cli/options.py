"""Options that several subcommands share."""

from __future__ import annotations

import argparse
import math

# The most processes that Python can wait for on Windows.
MOST_JOBS = 61


def ruler(text: str) -> float:
    from geotrace.figure.strokes import RULERS

    value = math.inf if text == "∞" else float(text)
    if value not in RULERS:
        raise argparse.ArgumentTypeError(f"choose 4, 8, 10, 12 or inf, not {text}")
    return value


def seconds(text: str) -> float:
    if not float(text) > 0:
        raise argparse.ArgumentTypeError(f"give a positive number of seconds, not {text}")
    return float(text)


def jobs(text: str) -> int:
    if not (text.isdecimal() and 1 <= int(text) <= MOST_JOBS):
        raise argparse.ArgumentTypeError(f"give 1 to {MOST_JOBS} processes, not {text}")
    return int(text)


def add_jobs(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--jobs", type=jobs, default=1, metavar="N", help="processes to spread a batch over"
    )


def add_problem(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(intermixed=True)
    parser.add_argument(
        "image",
        nargs="?",
        metavar="IMAGE_OR_FIGURE_JSON",
        help="leave it out if the words are enough",
    )
    parser.add_argument(
        "question",
        nargs="?",
        metavar="QUESTION",
        help="leave it out to have it read from the picture",
    )


def add_reading(parser: argparse.ArgumentParser, crop: bool = True) -> None:
    parser.add_argument(
        "--ruler",
        type=ruler,
        metavar="4|8|10|12|inf",
        help="the longest stroke, in twentieths of the picture",
    )
    if crop:
        parser.add_argument(
            "--crop",
            nargs=4,
            type=float,
            metavar=("LEFT", "TOP", "RIGHT", "BOTTOM"),
            help="read only this part of the picture, in pixels",
        )
    parser.add_argument("--parser", metavar="ID_OR_FOLDER", help="in place of the shipped parser")


def add_facts(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--fact",
        action="append",
        default=[],
        dest="facts",
        metavar="FACT",
        help='add a fact, or correct what was read: "AB = 6", "join P6P8", "remove OA", "P1 is O"',
    )


def add_reader(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--reader",
        metavar="URL|HUB_ID|FOLDER",
        help="a chat model, to restate what the grammar cannot read; never verified",
    )
    parser.add_argument("--reader-model", metavar="NAME", help="which of that server's models")


def add_time_limit(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--time-limit",
        type=seconds,
        default=10.0,
        metavar="SECONDS",
        help="for each problem (default: 10)",
    )
