"""Importing this registers geotrace's models, processors and pipelines with transformers."""

from __future__ import annotations

import importlib
from typing import Any, NamedTuple

import transformers
from transformers.pipelines import PIPELINE_REGISTRY

from geotrace.perception.tracing import SHIPPED
from geotrace.pipelines import GeometryParsingPipeline, GeometrySolvingPipeline

PIPELINES = {
    "geometry-parsing": GeometryParsingPipeline,
    "geometry-solving": GeometrySolvingPipeline,
}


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
    Family(
        "modeling.recognizer:RecognizerConfig",
        "modeling.recognizer:RecognizerModel",
        "processing.recognizer:RecognizerProcessor",
        "processing.recognizer:RecognizerProcessor",
    ),
    Family(
        "modeling.geox:GeoViTConfig",
        "modeling.geox:GeoViTModel",
        "processing.geox:GeoViTImageProcessor",
        "processing.geox:GeoViTImageProcessor",
    ),
    Family(
        "modeling.geox:GSFormerConfig",
        "modeling.geox:GSFormerModel",
        "processing.geox:GSFormerProcessor",
        "processing.geox:GeoViTImageProcessor",
    ),
    Family(
        "modeling.geox:GeoXConfig",
        "modeling.geox:GeoXForConditionalGeneration",
        "processing.geox:GeoXProcessor",
        "processing.geox:GeoViTImageProcessor",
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


def remote_classes(module: str) -> dict[str, type]:
    """The classes for a checkpoint's remote code, by name.

    Each is a subclass that belongs to `module`, so that saving a model copies that file with it.
    """
    bases = {_resolve(target) for family in FAMILIES for target in family if target}
    # A config class with no `__init__` of its own is given a generated one, in place of its base's.
    return {
        base.__name__: type(
            base.__name__, (base,), {"__module__": module, "__init__": base.__init__}
        )
        for base in bases
    }


for _family in FAMILIES:
    _register(_family)
for _task, _pipeline in PIPELINES.items():
    PIPELINE_REGISTRY.register_pipeline(
        _task, _pipeline, transformers.AutoModel, default={"model": (str(SHIPPED), "main")}
    )
