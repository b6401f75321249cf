"""The stroke writer: Slow Perception's parser, small enough to train on a CPU."""

from geotrace.modeling.stroke_writer.writer import (
    StrokeWriterConfig,
    StrokeWriterForConditionalGeneration,
)

__all__ = ["StrokeWriterConfig", "StrokeWriterForConditionalGeneration"]
