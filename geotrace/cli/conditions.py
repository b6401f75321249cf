"""For `geotrace evaluate`: the options that change what is measured.

Each is named wherever a result is shown or stored, so one that would do nothing is refused.
"""

from __future__ import annotations

import argparse
import os
import shlex
from collections.abc import Iterator
from pathlib import Path

from geotrace.errors import GeotraceError
from geotrace.shipped import checkpoint

# Each option, and its default.
CONDITIONS: dict[str, object] = {
    "predictions": None,
    "figures": None,
    "limit": None,
    "photos": False,
    "ruler": None,
    "parser": None,
    "engine": "auto",
    "geox": None,
    "no_geox": False,
    "reader": None,
    "reader_model": None,
    "gs_former": None,
    "time_limit": 10.0,
}
# Where an option does nothing, these values of it only say what happens anyway.
RESTATED: dict[str, object] = {"ruler": 4, "no_geox": True}
GOLD_SETS = ("unigeo", "unigeo-proofs", "pgps9k")
DEFAULT_MODELS = ("parser", "recognizer", "gs-former", "geox")
PARSING = ("parser", "ruler")
SOLVING = ("engine", "geox", "no_geox")


def is_gold(arguments: argparse.Namespace) -> bool:
    """Whether the set's own programs are scored, to test the executor, and no model's."""
    no_model = not (arguments.geox or arguments.predictions)
    return arguments.task == "programs" and arguments.set in GOLD_SETS and no_model


def _idle(arguments: argparse.Namespace) -> Iterator[tuple[tuple[str, ...], str]]:
    """The options that would do nothing in this run, and why."""
    task = arguments.task
    idle: tuple[str, ...]
    if task != "solve" or arguments.predictions or arguments.engine == "geox":
        yield ("reader", "reader_model"), "only `solve`, run with its usual engine, asks a reader"
    if task != "retrieval":
        yield ("gs_former",), "only `retrieval` runs a GS-Former"
    else:
        idle = (*PARSING, *SOLVING, "photos", "predictions", "figures", "save", "time_limit")
        yield idle, "`retrieval` runs GS-Former alone, on figures of its own"
    if arguments.predictions:
        idle = (*PARSING, *SOLVING, "figures", "time_limit")
        yield idle + ("photos",) * (task != "parse"), "--predictions runs no model"
    if is_gold(arguments):
        idle = (*PARSING, *SOLVING, "photos", "figures", "record")
        yield idle, "without --geox, this scores the set's gold programs and no model"
    if task == "parse":
        yield ("figures",), "to score a file, use --predictions"
        yield (*SOLVING, "time_limit"), "`parse` solves nothing"
    if task == "annotated":
        yield (*PARSING, *SOLVING, "photos", "figures"), "`annotated` reads no picture or question"
    if task == "programs":
        yield ("time_limit",), "`programs` runs no search"
    if arguments.figures:
        yield PARSING, "the pictures of --figures are parsed already"
    if arguments.no_geox:
        yield ("engine", "geox"), "--no-geox leaves GeoX out"


def refuse_idle_options(arguments: argparse.Namespace) -> None:
    """Refuse an option that would be ignored. One that restates a default is set back to it."""
    for names, reason in _idle(arguments):
        for name in names:
            default = CONDITIONS.get(name)
            if getattr(arguments, name) not in (default, RESTATED.get(name, default)):
                raise GeotraceError(f"{_flag(name)} does not apply: {reason}")
            setattr(arguments, name, default)
    if arguments.task == "programs" and arguments.no_geox:
        raise GeotraceError("--no-geox does not apply: `programs` scores GeoX")


def refuse_another_models_record(arguments: argparse.Namespace) -> None:
    """Refuse to store a default model's score beside the weights of one that was not run."""
    named = arguments.parser or arguments.geox or arguments.gs_former
    if not arguments.record or named or arguments.predictions or arguments.figures:
        return
    folder = Path(arguments.record).resolve()
    defaults = {Path(checkpoint(name)).resolve() for name in DEFAULT_MODELS}
    if (folder / "model.safetensors").is_file() and folder not in defaults:
        raise GeotraceError(
            f"--record does not apply: the model in {arguments.record} would not be run; "
            "name it with --parser, --geox or --gs-former"
        )


def command(arguments: argparse.Namespace) -> str:
    """The command that measures the same again. Files are named without their folders."""
    words = ["geotrace", "evaluate", arguments.task, os.path.basename(arguments.set)]
    words += ["--split", arguments.split] if arguments.split else []
    for name, default in CONDITIONS.items():
        if (value := getattr(arguments, name)) != default:
            text = f"{value:g}" if isinstance(value, float) else str(value)
            text = os.path.basename(text) if name in ("predictions", "figures") else text
            text = "URL" if name == "reader" and "://" in text else text  # it may hold a key
            words += [_flag(name), *([] if value is True else [text])]
    return shlex.join(words)


def _flag(name: str) -> str:
    return f"--{name.replace('_', '-')}"
