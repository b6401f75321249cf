"""`geotrace parse`: trace pictures, and write their figures."""

from __future__ import annotations

import argparse
import contextlib
import functools
import itertools
import os
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import IO, Any, NamedTuple

from geotrace.cli import options
from geotrace.cli.batch import SOME_FAILED, as_json, attempt, with_progress
from geotrace.cli.jobs import in_order
from geotrace.errors import GeotraceError
from geotrace.exports.formats import FORMATS, format_for
from geotrace.figure.files import whole_file, write_whole
from geotrace.perception.memory import limit_kernels
from geotrace.reading import corrected, expanded, read

# What to print for a picture (nothing, if its figure went to a file of its own), and its notes.
Exported = tuple[bytes, tuple[str, ...]]


class _Task(NamedTuple):
    """One picture: its name, its bytes if it was piped in, and the file that is for it alone."""

    name: str
    piped: bytes | None
    target: Path | None


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(intermixed=True)
    parser.add_argument(
        "images",
        nargs="+",
        metavar="IMAGE",
        help="a picture, a folder of them, a figure's JSON, or - for standard input",
    )
    parser.add_argument(
        "-f",
        "--format",
        choices=FORMATS,
        type=str.lower,
        metavar="FORMAT",
        help=f"{', '.join(FORMATS)} (default: what -o ends in, else json)",
    )
    parser.add_argument(
        "-o", "--output", metavar="PATH", help="a file, or a folder for a file for each picture"
    )
    options.add_facts(parser)
    options.add_reading(parser)
    parser.add_argument(
        "--no-snap", action="store_true", help="leave the parser's strokes unfitted to the ink"
    )
    options.add_jobs(parser)


def run(arguments: argparse.Namespace) -> int:
    limit_kernels()
    batch = len(arguments.images) > 1 or os.path.isdir(arguments.images[0])
    items = expanded(arguments.images) if batch else arguments.images
    output = None if arguments.output == "-" else arguments.output
    implied = format_for(output) if output else None
    name = arguments.format or (implied if implied not in (None, "caption") else "json")
    kind = FORMATS[name]
    inputs = {os.path.realpath(item) for item in items}
    targets: Iterator[Path] | None = None
    if output is None:
        if kind.binary and (batch or sys.stdout.isatty()):
            raise GeotraceError(f"--format {name} needs -o {'FOLDER' if batch else 'FILE'}")
    elif (
        os.path.isdir(output)
        or output.endswith(("/", os.sep))
        or (batch and not Path(output).suffix and not os.path.exists(output))
    ):
        targets = _targets(items, Path(output), kind.suffix, inputs)
    elif batch and not kind.streams:
        raise GeotraceError(f"{output}: a file holds one {name}; give -o a folder")
    elif os.path.realpath(output) in inputs:
        raise GeotraceError(f"{output}: is also an input; write to another file")

    tasks = (
        _Task(
            item,
            sys.stdin.buffer.read() if item == "-" else None,
            next(targets) if targets else None,
        )
        for item in items
    )
    settings = {"ruler": arguments.ruler, "crop": arguments.crop, "parser": arguments.parser}
    settings["facts"] = arguments.facts
    export = functools.partial(_export, name=name, snap=not arguments.no_snap, **settings)
    if batch:
        results = in_order(functools.partial(_attempt, export), tasks, arguments.jobs)
    else:
        results = map(export, tasks)
    status = 0
    with _sink(None if targets else output) as sink:
        counted = with_progress(results, output is not None, len(items))
        for item, result in zip(items, counted, strict=True):
            if isinstance(result, GeotraceError):
                print(f"geotrace: {result}", file=sys.stderr)
                status = SOME_FAILED
                result = _encoded(as_json({"image": item, "error": str(result)})), ()
            content, notes = result
            for note in notes:
                print(f"geotrace: {item}: {note}", file=sys.stderr)
            sink.write(content)
            sink.flush()
    return status


def _targets(items: list[str], folder: Path, suffix: str, inputs: set[str]) -> Iterator[Path]:
    """A file for each picture, which is neither a picture itself nor another's file."""
    taken = {path.casefold() for path in inputs}
    for item in items:
        stem = Path(item).stem
        for count in itertools.count(1):
            target = folder / f"{stem}{f'-{count}' if count > 1 else ''}{suffix}"
            if (key := os.path.realpath(target).casefold()) not in taken:
                break
        taken.add(key)
        yield target


def _sink(path: str | None) -> contextlib.AbstractContextManager[IO[bytes]]:
    return contextlib.nullcontext(sys.stdout.buffer) if path is None else whole_file(path)


def _attempt(export: Callable[[_Task], Exported], task: _Task) -> Exported | GeotraceError:
    return attempt(lambda: export(task))


def _export(task: _Task, name: str, facts: list[str], **settings: Any) -> Exported:
    figure, picture = read(task.name if task.piped is None else task.piped, **settings)
    figure = corrected(figure, facts)
    content = _encoded(figure.export(name, original=picture, ruler=settings["ruler"]))
    if task.target is None:
        return content, figure.notes
    write_whole(task.target, content)
    return b"", figure.notes


def _encoded(content: str | bytes) -> bytes:
    return f"{content}\n".encode(errors="backslashreplace") if isinstance(content, str) else content
