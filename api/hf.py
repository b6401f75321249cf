"""Importing this registers geotrace's models, processors and pipelines with transformers."""

from __future__ import annotations

import importlib
from typing import Any, NamedTuple

import transformers


class Family(NamedTuple):
    """A model's classes, each as `module:name` below `geotrace`."""

    config: str
    model: str
    processor: str | None = None
    image_processor: str | None = None


FAMILIES: list[Family] = [
    Family(
        "modeling.parser_config:SlowPerceptionConfig",
        "modeling.parser:SlowPerceptionModel",
        "processing.parser_processor:SlowPerceptionProcessor",
        "processing.parser_processor:SlowPerceptionImageProcessor",
    ),
]


def _resolve(target: str) -> Any:
    module, name = target.split(":")
    return getattr(importlib.import_module(f"geotrace.{module}"), name)


def _register(family: Family) -> None:
    config = _resolve(family.config)
    transformers.AutoConfig.register(config.model_type, config, exist_ok=True)
    transformers.AutoModel.register(config, _resolve(family.model), exist_ok=True)
    if family.processor:
        transformers.AutoProcessor.register(config, _resolve(family.processor), exist_ok=True)
    if family.image_processor:
        from transformers.models.auto.image_processing_auto import AutoImageProcessor

        classes = {"pil": _resolve(family.image_processor)}
        AutoImageProcessor.register(config, image_processor_classes=classes, exist_ok=True)


for _family in FAMILIES:
    _register(_family)
