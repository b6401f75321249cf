"""The slow-perception parser's processor: pictures and a ruler in, traces out."""

from __future__ import annotations

from typing import Any

import numpy as np
from tokenizers import Tokenizer, models, pre_tokenizers
from transformers import BaseImageProcessor, BatchFeature, PreTrainedTokenizerFast, ProcessorMixin

from geotrace.figure.strokes import RULERS
from geotrace.figure.trace import Trace
from geotrace.processing.loading import load_image
from geotrace.processing.parser_images import prepare
from geotrace.processing.parser_traces import read_trace, ruler_id
from geotrace.remote_code import SavesRemoteCode

RULER_TOKENS = [f"<ruler_{ruler:g}>" for ruler in RULERS]


def ruler_tokenizer() -> PreTrainedTokenizerFast:
    """The parser's whole vocabulary: a token for each ruler."""
    vocabulary = {token: index for index, token in enumerate([*RULER_TOKENS, "<pad>"])}
    tokenizer = Tokenizer(models.WordLevel(vocabulary, unk_token="<pad>"))
    tokenizer.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
    return PreTrainedTokenizerFast(tokenizer_object=tokenizer, pad_token="<pad>")


class SlowPerceptionImageProcessor(BaseImageProcessor):
    """Scales each picture to the area of a square `side` pixels wide, and pads the batch."""

    model_input_names = ["pixel_values", "input_sizes", "input_scales"]

    def __init__(self, side: int = 224, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.side = side

    def preprocess(self, images: Any, return_tensors: str | None = "pt", **_: Any) -> BatchFeature:
        batch = images if isinstance(images, list | tuple) else [images]
        prepared = [prepare(np.asarray(load_image(image)), self.side) for image in batch]
        sizes = np.array([values.shape[:0:-1] for values, _ in prepared])
        pixel_values = np.zeros((len(batch), 3, *sizes.max(0)[::-1]), np.float32)
        for canvas, (values, _scale), (width, height) in zip(
            pixel_values, prepared, sizes, strict=True
        ):
            canvas[:, :height, :width] = values
        scales = np.array([scale for _, scale in prepared], np.float32)
        inputs = {"pixel_values": pixel_values, "input_sizes": sizes, "input_scales": scales}
        return BatchFeature(inputs, tensor_type=return_tensors)


class SlowPerceptionProcessor(SavesRemoteCode, ProcessorMixin):
    """`processor.post_process(model.generate(**inputs), inputs)` gives each picture's trace."""

    def __init__(self, image_processor: Any, tokenizer: Any, ruler: float = 4.0) -> None:
        self.ruler = ruler
        super().__init__(image_processor, tokenizer)

    def __call__(
        self, images: Any, ruler: float | None = None, return_tensors: str | None = "pt"
    ) -> BatchFeature:
        inputs = self.image_processor.preprocess(images, return_tensors=None)
        token = RULER_TOKENS[ruler_id(self.ruler if ruler is None else ruler)]
        ids = np.full((len(inputs["input_sizes"]), 1), self.tokenizer.convert_tokens_to_ids(token))
        return BatchFeature({**inputs, "input_ids": ids}, tensor_type=return_tensors)

    def post_process(self, outputs: Any, inputs: Any) -> list[Trace]:
        """The lines, circles and symbols that were traced, in each picture's own pixels."""
        stride = inputs["pixel_values"].shape[-1] // outputs.maps["lines"].shape[-1]
        traces = []
        for index, walks in enumerate(outputs.walks):
            width, height = (inputs["input_sizes"][index] // stride).tolist()
            maps = {k: v[index, :, :height, :width].cpu().numpy() for k, v in outputs.maps.items()}
            paths = [(walk.points.cpu().numpy() / stride, walk.score) for walk in walks]
            traces.append(read_trace(maps, paths, stride, inputs["input_scales"][index].tolist()))
        return traces
