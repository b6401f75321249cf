"""Diagrams as Geo-ViT takes them: trimmed to their ink, squared with white, and scaled."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
from PIL import Image, ImageOps
from transformers.image_processing_base import BatchFeature
from transformers.image_processing_utils import BaseImageProcessor

from geotrace.figure.geometry import Box
from geotrace.processing.loading import load_image
from geotrace.remote_code import SavesRemoteCode

IMAGENET_MEAN, IMAGENET_STD = (0.485, 0.456, 0.406), (0.229, 0.224, 0.225)
# Grey levels below white from which a pixel is ink, and not paper or JPEG noise.
INK = 64
_IS_INK = [255 * (level <= 255 - INK) for level in range(256)]
# Left around the ink, as a share of its longer side.
MARGIN = 0.03


def frame_of(image: Image.Image) -> Box:
    """The square of a picture that the encoder sees. It may reach past the edges."""
    ink = image.convert("L").point(_IS_INK).getbbox()
    box = Box(*(ink or (0, 0, *image.size)))
    side = round(max(box.width, box.height) * (1 + 2 * MARGIN))
    left, top = round(box.center.x - side / 2), round(box.center.y - side / 2)
    return Box(left, top, left + side, top + side)


class GeoViTImageProcessor(SavesRemoteCode, BaseImageProcessor):
    """Makes `pixel_values` of (batch, channels, side, side). None stands for a blank page.

    One mean and one deviation make it grey. The defaults are those of ViT-MAE.
    """

    model_input_names = ["pixel_values"]

    def __init__(
        self,
        image_size: int = 224,
        image_mean: Sequence[float] = IMAGENET_MEAN,
        image_std: Sequence[float] = IMAGENET_STD,
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        self.image_size = image_size
        self.image_mean = list(image_mean)
        self.image_std = list(image_std)

    @classmethod
    def for_encoder(cls, config: Any) -> GeoViTImageProcessor:
        """The processor for a `GeoViTConfig`. In grey, paper is 0 and ink is 1."""
        if config.num_channels == 1:
            return cls(config.image_size, image_mean=[1.0], image_std=[-1.0])
        return cls(config.image_size)

    def preprocess(
        self, images: Any, return_tensors: str | None = "pt", **kwargs: Any
    ) -> BatchFeature:
        """`images` is a path, bytes, a PIL image, an array or None, or a list of them."""
        batch = images if isinstance(images, list | tuple) else [images]
        levels = np.stack([np.atleast_3d(np.asarray(self._square(image))) for image in batch]) / 255
        pixels = ((levels - self.image_mean) / self.image_std).transpose(0, 3, 1, 2)
        pixels = np.ascontiguousarray(pixels, np.float32)
        return BatchFeature({"pixel_values": pixels}, tensor_type=return_tensors)

    def _square(self, source: Any) -> Image.Image:
        mode = "L" if len(self.image_mean) == 1 else "RGB"
        square = Image.new(mode, (self.image_size,) * 2, "white")
        if source is None:
            return square
        image = load_image(source).convert(mode)
        box = frame_of(image)
        scale = self.image_size / box.width
        inside = image.crop(
            (
                max(box.left, 0),
                max(box.top, 0),
                min(box.right, image.width),
                min(box.bottom, image.height),
            )
        )
        width, height = (max(1, round(side * scale)) for side in inside.size)
        # Thin lines fade as they shrink; stretching the levels brings them back.
        small = ImageOps.autocontrast(
            inside.resize((width, height), Image.Resampling.HAMMING), preserve_tone=True
        )
        square.paste(small, (round(max(-box.left, 0) * scale), round(max(-box.top, 0) * scale)))
        return square
