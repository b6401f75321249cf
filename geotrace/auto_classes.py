"""Importing this registers geotrace's models and processors with transformers' Auto classes."""

from __future__ import annotations

import importlib
from typing import Any

import transformers
from transformers.models.auto.image_processing_auto import AutoImageProcessor

from geotrace.remote_code import FAMILIES, Family


def remote_classes(module: str) -> dict[str, type]:
    """The classes for a checkpoint's remote code, by name.

    Each is a subclass that belongs to `module`, so that saving a model copies that file with it.
    """
    bases = {_resolve(target) for family in FAMILIES.values() for target in family.classes}
    # A config class with no `__init__` of its own is given a generated one, in place of its base's.
    return {
        base.__name__: type(
            base.__name__, (base,), {"__module__": module, "__init__": base.__init__}
        )
        for base in bases
    }


def _resolve(target: str) -> Any:
    module, name = target.split(":")
    return getattr(importlib.import_module(f"geotrace.{module}"), name)


def _register(family: Family) -> None:
    config, model, processor, image_processor = map(_resolve, family.classes)
    transformers.AutoConfig.register(config.model_type, config, exist_ok=True)
    for auto in family.auto_models:
        getattr(transformers, auto).register(config, model, exist_ok=True)
    transformers.AutoProcessor.register(config, processor, exist_ok=True)
    AutoImageProcessor.register(
        config, image_processor_classes={"pil": image_processor}, exist_ok=True
    )


for _family in FAMILIES.values():
    _register(_family)
