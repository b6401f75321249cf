"""`geotrace release`: push the models, datasets, metrics and Space to the Hugging Face Hub."""

from __future__ import annotations

import argparse
import re
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from geotrace.cli import build
from geotrace.errors import DataError, GeotraceError

if TYPE_CHECKING:
    from geotrace.model_cards.hub import Hub
    from geotrace.model_cards.repos import Repo

PARTS = ("models", "datasets", "metrics", "space")
SAMPLE_ROWS = 200


def namespace(text: str) -> str:
    if not re.fullmatch(r"[A-Za-z0-9]+(?:[-_.][A-Za-z0-9]+)*", text):
        raise argparse.ArgumentTypeError(f"{text!r} is not the name of a user or an organisation")
    return text


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--namespace",
        required=True,
        type=namespace,
        metavar="NAME",
        help="a user or an organisation",
    )
    add("--dry-run", action="store_true", help="list what would go, with no network and no token")
    add("--private", action="store_true", help="make every repository private")
    add("--only", nargs="+", choices=PARTS, metavar="PART", help=", ".join(PARTS))
    add(
        "--model",
        action="append",
        default=[],
        type=Path,
        metavar="FOLDER",
        help="push a model of your own, under its folder's name, and only the parts in --only",
    )
    add("--hardware", metavar="NAME", help="for the app's Space; zero-a10g is ZeroGPU")
    add(
        "--datasets",
        type=Path,
        metavar="FOLDER",
        help=f"holds sp1, captions and programs from `geotrace build` "
        f"(default: a sample of {SAMPLE_ROWS} rows of each that is not on the Hub yet)",
    )


def run(arguments: argparse.Namespace) -> None:
    from huggingface_hub.utils import logging

    from geotrace.model_cards.cards import DATASETS
    from geotrace.model_cards.hub import Hub
    from geotrace.model_cards.repos import dataset_id

    arguments.only = arguments.only or (() if arguments.model else PARTS)
    _check_options(arguments)
    repos = list(_ready_repos(arguments))
    samples = DATASETS if "datasets" in arguments.only and arguments.datasets is None else ()
    if arguments.dry_run:
        for repo in repos:
            _report(repo, "would go" + ", private" * arguments.private)
            for name in sorted({re.sub("(?<=/).*", "…", name) for name in repo.files}):
                print(f"    {name}")
        for name in samples:
            print(
                f"dataset {dataset_id(arguments.namespace, name)}: a sample of {SAMPLE_ROWS} rows "
                "would go, unless the set is there already"
            )
        return
    logging.set_verbosity_error()
    hub = Hub()
    for repo in (repo for repo in repos if repo.sdk != "gradio"):
        _push(hub, repo, arguments.private)
    for name in samples:
        _push_sample(hub, name, arguments)
    # The app goes last, since it is the one thing that a free account may be refused.
    for repo in (repo for repo in repos if repo.sdk == "gradio"):
        _push(hub, repo, arguments.private)


def _check_options(arguments: argparse.Namespace) -> None:
    from huggingface_hub import SpaceHardware

    known = [hardware.value for hardware in SpaceHardware]
    if arguments.hardware and "space" not in arguments.only:
        raise GeotraceError("--hardware does not apply: the app's Space is not being released")
    if arguments.hardware and arguments.hardware not in known:
        raise GeotraceError(f"--hardware is one of {', '.join(known)}; not {arguments.hardware}")


def _ready_repos(arguments: argparse.Namespace) -> Iterator[Repo]:
    from geotrace.model_cards import repos
    from geotrace.model_cards.cards import DATASETS

    owner, folder = arguments.namespace, arguments.datasets
    yield from (repos.own_model_repo(owner, model) for model in arguments.model)
    if "models" in arguments.only:
        yield from repos.model_repos(owner)
    if "datasets" in arguments.only and folder is not None:
        built = [name for name in DATASETS if (folder / name).is_dir()]
        if not built:
            raise DataError(f"{folder}: holds none of the folders {', '.join(DATASETS)}")
        yield from (repos.dataset_repo(owner, name, folder / name) for name in built)
    if "metrics" in arguments.only:
        yield from repos.metric_repos(owner)
    if "space" in arguments.only:
        yield repos.space_repo(owner, arguments.hardware)


def _push_sample(hub: Hub, name: str, arguments: argparse.Namespace) -> None:
    """A sample never replaces a set that is on the Hub, which may have taken hours to build."""
    from geotrace.model_cards.repos import dataset_id, dataset_repo

    repo_id = dataset_id(arguments.namespace, name)
    if any(file.startswith("data/") for file in hub.files(repo_id, "dataset")):
        if arguments.private:
            hub.hide(repo_id, "dataset")
        print(f"dataset {repo_id}: unchanged; --datasets replaces it", flush=True)
        return
    print(f"Building {SAMPLE_ROWS} rows of {name}; --datasets takes a full build", file=sys.stderr)
    with tempfile.TemporaryDirectory() as folder:
        build.builder(name)(folder, size=SAMPLE_ROWS)
        _push(hub, dataset_repo(arguments.namespace, name, Path(folder)), arguments.private)


def _push(hub: Hub, repo: Repo, private: bool) -> None:
    from importlib.metadata import version

    changed = hub.push(repo, private, f"Release geotrace {version('geotrace')}")
    _report(repo, "uploaded" if changed else "unchanged")


def _report(repo: Repo, outcome: str) -> None:
    contents = f"{len(repo.files)} files, {repo.size / 1e6:.2f} MB"
    print(f"{repo.kind} {repo.id}: {contents}, {outcome}", flush=True)
