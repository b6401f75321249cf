"""`geotrace train`: train a model by a recipe."""

from __future__ import annotations

import argparse
import contextlib
import os
import sys


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("recipe", help="a YAML file, or the name of a bundled recipe")
    parser.add_argument(
        "flags",
        nargs=argparse.REMAINDER,
        metavar="--FIELD VALUE",
        help="any field of the stage's config; run the same command again to resume",
    )


def run(arguments: argparse.Namespace) -> None:
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    from geotrace.trainers.recipe import run_recipe

    with contextlib.redirect_stdout(sys.stderr):
        run_recipe(arguments.recipe, arguments.flags)
