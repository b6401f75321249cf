"""The stroke writer's processor: square pictures, and stroke text at a token to a coordinate."""

from __future__ import annotations

import re
from typing import Any

import numpy as np
from tokenizers import Regex, Tokenizer, decoders, models, pre_tokenizers
from transformers import BaseImageProcessor, BatchFeature, PreTrainedTokenizerFast, ProcessorMixin

from geotrace.figure.stroke_tokens import END, PAD, START, VOCABULARY, rounded
from geotrace.processing.loading import load_image
from geotrace.processing.parser_images import ink_values, resized
from geotrace.processing.text_parser import pad_picture
from geotrace.remote_code import SavesRemoteCode

# The picture takes no place in the text, and what a user says is not read.
CHAT_TEMPLATE = (
    "{{ bos_token }}{% for message in messages if message.role == 'assistant' %}"
    "{% if message.content is string %}{{ message.content }}"
    "{% else %}{{ message.content | selectattr('type', 'eq', 'text') | join('', 'text') }}"
    "{% endif %}{{ eos_token }}{% endfor %}"
)


def stroke_tokenizer() -> PreTrainedTokenizerFast:
    r"""
    >>> stroke_tokenizer().tokenize("Line:\n(-6.0, 3.5) -- (0.0, 3.5)")
    ['Line:', '\n', '(-6.0,', ' 3.5)', ' -- ', '(0.0,', ' 3.5)']
    """
    core = Tokenizer(models.WordLevel({word: i for i, word in enumerate(VOCABULARY)}, PAD))
    words = Regex(r"\nCircle:|\n| -- |[( ]-?[\d.]+[,)]")
    core.pre_tokenizer = pre_tokenizers.Split(words, "isolated")
    core.decoder = decoders.Fuse()
    return PreTrainedTokenizerFast(
        tokenizer_object=core, pad_token=PAD, bos_token=START, eos_token=END
    )


class StrokeWriterImageProcessor(BaseImageProcessor):
    """Pads each picture to a square, which is stroke text's frame, of `side` pixels."""

    model_input_names = ["pixel_values"]

    def __init__(self, side: int = 240, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.side = side

    def preprocess(self, images: Any, return_tensors: str | None = "pt", **_: Any) -> BatchFeature:
        squares = (np.asarray(pad_picture(load_image(image), 0)[0]) for image in _flat(images))
        pixels = np.stack([ink_values(resized(each, self.side, self.side)) for each in squares])
        return BatchFeature({"pixel_values": pixels}, tensor_type=return_tensors)


def _flat(images: Any) -> list[Any]:
    if isinstance(images, list | tuple):
        return [image for part in images for image in _flat(part)]
    return [images]


class StrokeWriterProcessor(SavesRemoteCode, ProcessorMixin):
    """`processor(images=picture)` is all that `generate` needs. Numbers in `text` are rounded to
    the nearest that has a token."""

    def __init__(self, image_processor: Any, tokenizer: Any, chat_template: str | None = None):
        super().__init__(image_processor, tokenizer, chat_template=chat_template or CHAT_TEMPLATE)

    def __call__(
        self, images: Any = None, text: Any = None, return_tensors: str | None = "pt", **kwargs: Any
    ) -> BatchFeature:
        batch = {} if images is None else dict(self.image_processor(images, return_tensors=None))
        if text is None:
            text = [START] * len(batch["pixel_values"])
        texts = [
            re.sub(r"-?\d+(?:\.\d+)?", lambda number: rounded(float(number[0])), each)
            for each in ([text] if isinstance(text, str) else text)
        ]
        padding = {name: kwargs[name] for name in ("padding", "padding_side") if name in kwargs}
        batch |= self.tokenizer(texts, return_token_type_ids=False, **padding)
        return BatchFeature(batch, tensor_type=return_tensors)
