"""The recogniser's processor: crops to tensors, and its frames back to writing.

Writing is spelt in tokens with no spaces. `^2` is a raised character and `_1` a lowered one, so
`O_1` has a subscript, `x^2` a power, and `^1_2` is a stacked half.
"""

from __future__ import annotations

import re
import string
from collections.abc import Sequence
from typing import Any

import numpy as np
from PIL import Image
from transformers.image_processing_base import BatchFeature
from transformers.image_processing_utils import BaseImageProcessor

from geotrace.processing.recognizer_crops import crop_batch, spell_paths
from geotrace.remote_code import SavesRemoteCode

RAISED = string.digits + "xyab+-√π"
LOWERED = string.digits + "xy"
VOCABULARY = (
    "",
    *(string.digits + string.ascii_letters + "+-=().,°′√παβγθ∠?/:"),
    *(f"^{character}" for character in RAISED),
    *(f"_{character}" for character in LOWERED),
    # New tokens go last, so that training can go on from a recogniser that lacks them.
    *"φψδ①②③④⑤⑥",
)


def tokens_of(spelling: str) -> list[str]:
    """
    >>> tokens_of("^1_2x + 3")
    ['^1', '_2', 'x', '+', '3']
    """
    return re.findall(r"[\^_]?\S", spelling)


class RecognizerProcessor(SavesRemoteCode, BaseImageProcessor):
    """Scales each crop to one height, with its paper at 0 and its darkest ink at 1."""

    model_input_names = ["pixel_values", "widths"]

    def __init__(
        self,
        height: int = 32,
        max_width: int = 384,
        vocabulary: Sequence[str] = VOCABULARY,
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        self.height = height
        self.max_width = max_width
        self.vocabulary = list(vocabulary)

    def preprocess(
        self,
        images: Any,
        text: Sequence[str] | None = None,
        return_tensors: str | None = "pt",
        **kwargs: Any,
    ) -> BatchFeature:
        """Crops are PIL images or grey arrays, dark on light. `text` spells their labels."""
        crops = images if isinstance(images, list | tuple) else [images]
        greys = [np.asarray(c.convert("L")) if isinstance(c, Image.Image) else c for c in crops]
        batch = crop_batch(greys, self.height, self.max_width)
        if text is not None:
            batch["labels"] = self.encode(text)
        return BatchFeature(batch, tensor_type=return_tensors)

    def encode(self, spellings: Sequence[str]) -> np.ndarray:
        """Token numbers, a row for each spelling, padded with the blank."""
        number = {token: index for index, token in enumerate(self.vocabulary)}
        rows = [[number[token] for token in tokens_of(spelling)] for spelling in spellings]
        longest = max(1, *map(len, rows))
        return np.array([row + [0] * (longest - len(row)) for row in rows])

    def batch_decode(self, logits: Any) -> list[str]:
        """The spelling along each crop's likeliest frames."""
        return spell_paths(np.asarray(logits.argmax(-1).tolist()), self.vocabulary)
