"""Fill the card templates from each checkpoint's `results.json` and `training.json`."""

from __future__ import annotations

import json
import math
import re
from collections.abc import Sequence
from pathlib import Path
from string import Template
from typing import Any

import yaml
from huggingface_hub import EvalResult, ModelCardData
from safetensors import safe_open

from geotrace import checkpoints
from geotrace.errors import DataError

VERSION = 1
TEMPLATES = Path(__file__).parent / "templates"
CHECKPOINTS = Path(checkpoints.__file__).parent
DATASETS = ("sp1", "captions", "programs")
TRAINING_ROWS = {
    "data": "Data",
    "recipe": "Recipe",
    "steps": "Steps",
    "cpu_hours": "CPU hours",
    "hardware": "Hardware",
}


def shipped_models(folder: Path = CHECKPOINTS) -> dict[str, Path]:
    return {path.parent.name: path.parent for path in sorted(folder.glob("*/config.json"))}


def model_card(folder: Path, source: str, template: str | None = None) -> str:
    """The card of a checkpoint that is loaded by the name `source`; by default a shipped one's."""
    metadata, body = _split(TEMPLATES / f"{template or folder.name}.md")
    results = _stored(folder / "results.json").get("results", [])
    training = _stored(folder / "training.json")
    try:
        measured = [_eval_result(result) for result in results]
    except (KeyError, TypeError) as error:
        raise DataError(f"{folder / 'results.json'}: a result lacks {error}") from error
    name = source.rpartition("/")[2] if template else f"geotrace-{folder.name}"
    data = ModelCardData(model_name=name, eval_results=measured or None, **metadata)
    rows = [(label, training[key]) for key, label in TRAINING_ROWS.items() if key in training]
    cost = _table(("", ""), [("Parameters", f"{_parameters(folder):,}"), *rows])
    filled = Template(body).substitute(source=source, results=_results(results), training=cost)
    return _join(data.to_dict(), filled)


def dataset_card(name: str, source: str, folder: Path | None = None) -> str:
    """The card of a dataset. A built one's configurations and counts come from its own card."""
    metadata, body = _split(TEMPLATES / f"{name}.md")
    content = "The card that `geotrace build` writes lists the columns, the splits and their sizes."
    if folder is not None:
        built, described = _split(folder / "README.md")
        metadata, content = built | metadata, re.sub(r"\A# .*", "", described).strip()
    return _join(metadata, Template(body).substitute(source=source, content=content))


def local_cards() -> dict[str, str]:
    """The cards that are kept in the repository, by file name."""
    models = {
        f"{n}.md": model_card(path, f"checkpoints/{n}") for n, path in shipped_models().items()
    }
    return models | {f"{name}.md": dataset_card(name, "FOLDER") for name in DATASETS}


def _split(card: Path) -> tuple[dict[str, Any], str]:
    try:
        _, front, body = re.split(r"^---$", card.read_text("utf-8"), maxsplit=2, flags=re.M)
        return dict(yaml.safe_load(front)), body.strip()
    except (OSError, ValueError, TypeError, yaml.YAMLError) as error:
        raise DataError(f"{card}: missing, or not a card with metadata") from error


def _join(metadata: dict[str, Any], body: str) -> str:
    return f"---\n{yaml.safe_dump(metadata, sort_keys=False, allow_unicode=True)}---\n\n{body}\n"


def _stored(path: Path) -> dict[str, Any]:
    if not path.is_file():
        return {}
    try:
        stored: dict[str, Any] = json.loads(path.read_bytes())
    except ValueError as error:
        raise DataError(f"{path}: not JSON") from error
    if not isinstance(stored, dict) or stored.get("version") != VERSION:
        raise DataError(f"{path}: not of version {VERSION}")
    return stored


def _slug(name: str) -> str:
    return re.sub("[^a-z0-9]+", "-", name.lower()).strip("-")


def _eval_result(result: dict[str, Any]) -> EvalResult:
    """The Hub shows a result by its dataset's name alone, so that says what was measured."""
    split, *notes = result["split"].split(", ")
    part = f"{result['count']} items of {split}" if "count" in result else split
    given = [f"from {result['input']}"] if "input" in result else []
    subset = ", ".join([part, *notes])
    return EvalResult(
        task_type=result["task"],
        dataset_type=_slug(result["dataset"]),
        dataset_name=f"{result['dataset']} ({'; '.join([subset, *given])})",
        dataset_config=_slug(subset),
        dataset_split=split,
        metric_type=_slug(result["metric"]),
        metric_name=result["metric"],
        metric_value=result["value"],
    )


def _results(results: list[dict[str, Any]]) -> str:
    if not results:
        return "No score has been recorded for this checkpoint."
    rows = [
        (
            f"{r['dataset']}, {r['split']}",
            r["metric"],
            f"{r['value']:.1f} {r.get('unit', '%')}",
            r.get("count", ""),
        )
        for r in results
    ]
    table = _table(("measured on", "metric", "value", "items"), rows)
    if inputs := dict.fromkeys(r["input"] for r in results if "input" in r):
        table = f"From {'; or from '.join(inputs)}.\n\n{table}"
    commands = "\n".join(dict.fromkeys(r["command"] for r in results if r.get("command")))
    return f"{table}\n\nMeasured by:\n\n```\n{commands}\n```" if commands else table


def _parameters(folder: Path) -> int:
    total = 0
    for path in folder.glob("*.safetensors"):
        with safe_open(path, "numpy") as weights:
            names = weights.keys()
            total += sum(math.prod(weights.get_slice(name).get_shape()) for name in names)
    return total


def _table(heading: Sequence[str], rows: Sequence[Sequence[object]]) -> str:
    lines = [heading, ["---"] * len(heading), *rows]
    return "\n".join(
        "| " + " | ".join(str(c).replace("|", "\\|") for c in line) + " |" for line in lines
    )
