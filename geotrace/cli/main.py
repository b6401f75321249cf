"""The `geotrace` command. Only the chosen subcommand's module is imported.

Each module has `add_arguments(parser)` and `run(arguments)`, which may return an exit status.
"""

from __future__ import annotations

import argparse
import importlib
import io
import os
import re
import sys
from collections.abc import Sequence
from typing import Any, NoReturn

from geotrace.errors import GeotraceError

COMMANDS = {
    "parse": "trace the figure in a picture, as JSON, SVG, TikZ, GeoGebra and more",
    "solve": "answer a question about a figure, with steps",
    "sheet": "solve the numbered problems of a PDF or of pictures of pages",
    "vary": "write the same problem with other numbers, as a worksheet and its key",
    "run": "execute a solution program",
    "demo": "open the web app",
    "mcp": "serve these as tools for an agent, by the Model Context Protocol",
    "build": "write a training set",
    "train": "train a model by a recipe",
    "evaluate": "score a model or a file of predictions",
    "release": "push the models, datasets, metrics and Space to the Hugging Face Hub",
}
# The extra that installs each optional library.
EXTRAS = {
    "gradio": "demo",
    "mcp": "mcp",
    **dict.fromkeys(("accelerate", "datasets", "evaluate", "peft", "trl"), "train"),
    "pyarrow": "train",
}
BAD_INPUT, INTERRUPTED, PIPE_CLOSED = 2, 130, 141


class _Parser(argparse.ArgumentParser):
    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        # argparse takes -3 for a value, but -3x+20 and -√2 for options.
        self._negative_number_matcher = re.compile(r"-(?:[\d.(\\√π]|[a-z][-+*/ ])")

    def error(self, message: str) -> NoReturn:
        raise GeotraceError(f"{message} (see `{self.prog} --help`)")


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command line, and return its exit status."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        status = _dispatch(list(sys.argv[1:] if argv is None else argv))
        sys.stdout.flush()
        return status
    except BrokenPipeError:
        # Python flushes standard output once more as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return PIPE_CLOSED
    except SystemExit as stop:  # argparse's, after --help
        if not isinstance(stop.code, int):
            raise
        return stop.code
    except KeyboardInterrupt:
        return INTERRUPTED
    except GeotraceError as error:
        message = str(error)
    except OSError as error:
        message = f"{error.filename}: {error.strerror}" if error.filename else str(error)
    except ModuleNotFoundError as error:
        if error.name not in EXTRAS:
            raise
        extra = EXTRAS[error.name]
        message = f"this needs {error.name}; in geotrace's folder, run: pip install '.[{extra}]'"
    print("geotrace:", " ".join(message.splitlines()), file=sys.stderr)
    return BAD_INPUT


def _dispatch(argv: list[str]) -> int:
    if not argv or argv[0] not in COMMANDS:
        overview = _overview()
        if overview.parse_args(argv).version:
            from importlib.metadata import version

            print("geotrace", version("geotrace"))
        else:
            overview.print_help()
        return 0
    name, *rest = argv
    command = importlib.import_module(f"geotrace.cli.{name}")
    summary = COMMANDS[name]
    parser = _Parser(prog=f"geotrace {name}", description=f"{summary[0].upper()}{summary[1:]}.")
    command.add_arguments(parser)
    mixed = parser.get_default("intermixed")
    return (
        command.run(parser.parse_intermixed_args(rest) if mixed else parser.parse_args(rest)) or 0
    )


def _overview() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="geotrace",
        description="Read plane-geometry figures, and solve problems about them.",
        epilog="`geotrace COMMAND --help` tells more.",
    )
    parser.add_argument("--version", action="store_true", help="show the version and exit")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for name, summary in COMMANDS.items():
        commands.add_parser(name, help=summary)
    return parser
