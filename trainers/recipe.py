"""Recipes: YAML files that name a stage and fill in its config."""

from __future__ import annotations

import copy
import dataclasses
import difflib
import importlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple, NoReturn

from geotrace.errors import ModelError

RECIPES = Path(__file__).parent / "recipes"


class TrainingStage(NamedTuple):
    """Where a stage's config dataclass and its `train(config)` live, as `module:name`."""

    config: str
    train: str


STAGES = {
    "text-parser": TrainingStage(
        "text_parser_config:TextParserTrainingConfig", "text_parser_trainer:train"
    ),
    "stroke-writer": TrainingStage(
        "stroke_writer_config:StrokeWriterTrainingConfig", "stroke_writer_trainer:train"
    ),
    "geo-vit": TrainingStage(
        "geox.geo_vit_config:GeoViTTrainingConfig", "geox.geo_vit_trainer:train"
    ),
    "geo-llm": TrainingStage(
        "geox.geo_llm_config:GeoLLMTrainingConfig", "geox.geo_llm_trainer:train"
    ),
    "alignment": TrainingStage(
        "geox.alignment_config:AlignmentTrainingConfig", "geox.alignment_trainer:train"
    ),
    "tuning": TrainingStage("geox.tuning_config:TuningConfig", "geox.tuning_trainer:train"),
    "grpo": TrainingStage("geox.grpo_config:GRPOTrainingConfig", "geox.grpo_trainer:train"),
    "parser": TrainingStage("parser_config:ParserTrainingConfig", "parser_trainer:train"),
    "recognizer": TrainingStage(
        "recognizer_config:RecognizerTrainingConfig", "recognizer_trainer:train"
    ),
    "attachment": TrainingStage(
        "attachment_config:AttachmentTrainingConfig", "attachment_trainer:train"
    ),
}


def run_recipe(recipe: str | Path, flags: Sequence[str] = ()) -> None:
    """Train by a recipe, a path or the name of a bundled one. `flags` override its fields."""
    from geotrace.trainers.resuming import hold_settings

    name, config, fields = _load(recipe, flags)
    hold_settings(name, config, fields)
    _resolve(STAGES[name].train)(config)


def load_recipe(recipe: str | Path, flags: Sequence[str] = ()) -> tuple[TrainingStage, Any]:
    """A recipe's stage and its filled-in config."""
    name, config, _ = _load(recipe, flags)
    return STAGES[name], config


def _load(recipe: str | Path, flags: Sequence[str]) -> tuple[str, Any, dict[str, Any]]:
    fields = _read_fields(Path(recipe))
    name = fields.pop("stage", None)
    if not isinstance(name, str) or name not in STAGES:
        raise ModelError(f"{recipe}: `stage` must be one of {', '.join(STAGES)}")
    config_class = _resolve(STAGES[name].config)
    known = {field.name: field for field in dataclasses.fields(config_class) if field.init}
    fields |= _read_flags(flags)
    for key, value in fields.items():
        if key not in known:
            near = difflib.get_close_matches(str(key), known, n=1)
            hint = f"; did you mean {near[0]}?" if near else ""
            raise ModelError(f"{recipe}: the {name} stage has no field {key}{hint}")
        fields[key] = _typed(known[key], value, recipe)
    try:
        return name, config_class(**copy.deepcopy(fields)), fields
    except (TypeError, ValueError) as error:
        raise ModelError(f"{recipe}: {' '.join(str(error).split())}") from error


def _resolve(target: str) -> Any:
    module, name = target.split(":")
    return getattr(importlib.import_module(f"geotrace.trainers.{module}"), name)


def _read_fields(path: Path) -> dict[str, Any]:
    import yaml

    bundled = RECIPES / f"{str(path).removesuffix('.yaml')}.yaml"
    source = bundled if not path.is_file() and bundled.is_file() else path
    try:
        fields = yaml.safe_load(source.read_bytes())
    except OSError as error:
        names = ", ".join(sorted(file.stem for file in RECIPES.glob("*.yaml")))
        raise ModelError(f"{path}: {error.strerror}; the bundled recipes are {names}") from error
    except yaml.YAMLError as error:
        raise ModelError(f"{path}: not YAML: {' '.join(str(error).split())}") from error
    if not isinstance(fields, dict):
        raise ModelError(f"{path}: a recipe is a list of `field: value` lines")
    return fields


def _read_flags(flags: Sequence[str]) -> dict[str, Any]:
    """`--field value`, `--field=value`, `--field a b` for a list, and `--field` for true."""
    words: dict[str, list[str]] = {}
    values: list[str] | None = None
    for flag in flags:
        if flag.startswith("--"):
            key, equals, value = flag[2:].partition("=")
            values = words[key.replace("-", "_")] = [value] if equals else []
        elif values is None:
            raise ModelError(f"{flag}: a field is given as --name VALUE")
        else:
            values.append(flag)
    return {key: v[0] if len(v) == 1 else v or True for key, v in words.items()}


def _typed(field: dataclasses.Field[Any], value: Any, recipe: str | Path) -> Any:
    """Fit a flag's text, or YAML's reading (`1e-4` is text to it, `no` is false), to its field."""
    import yaml

    kind = field.type.__name__ if isinstance(field.type, type) else str(field.type)

    def refuse() -> NoReturn:
        raise ModelError(f"{recipe}: {field.name} cannot be {value!r}; it takes {kind}")

    def read(item: Any) -> Any:
        if not isinstance(item, str):
            return item
        for number in (int, float):
            try:
                return number(item)
            except ValueError:
                continue
        try:
            return yaml.safe_load(item)
        except yaml.YAMLError:
            return item

    if kind in ("str", "str | None") and not isinstance(value, list | dict | bool):
        return None if value in (None, "null") else str(value)
    if field.name.endswith("_strategy"):
        return "no" if value is False else value
    result = read(value)
    if kind.startswith(("list", "tuple")) and result is not None:
        result = [read(item) for item in (result if isinstance(result, list) else [result])]
    plain = {"int": (int,), "float": (int, float), "bool": (bool,)}.get(kind.split(" |")[0])
    if plain and "str" not in kind and result is not None and not isinstance(result, plain):
        refuse()
    return result
