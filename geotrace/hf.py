"""Importing this registers geotrace's models, processors and pipelines with transformers."""

from __future__ import annotations

from transformers import AutoModel
from transformers.pipelines import PIPELINE_REGISTRY

from geotrace.auto_classes import remote_classes
from geotrace.pipelines import GeometryParsingPipeline, GeometrySolvingPipeline
from geotrace.shipped import checkpoint

__all__ = ["GeometryParsingPipeline", "GeometrySolvingPipeline", "remote_classes"]

PIPELINES = {
    "geometry-parsing": GeometryParsingPipeline,
    "geometry-solving": GeometrySolvingPipeline,
}

for _task, _pipeline in PIPELINES.items():
    PIPELINE_REGISTRY.register_pipeline(
        _task, _pipeline, AutoModel, default={"model": (checkpoint("parser"), "main")}
    )
