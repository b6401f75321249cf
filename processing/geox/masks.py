"""The sampler's masks, drawn over the figure that they were chosen for."""

from __future__ import annotations

import math
from typing import Any

import numpy as np
from PIL import Image, ImageDraw

from geotrace.errors import ModelError
from geotrace.processing.geox.pictures import frame_of
from geotrace.processing.loading import ImageSource, load_image

VEIL = (70, 90, 130)
VEIL_OPACITY = 0.6
PANEL_PIXELS, TITLE_PIXELS, GAP_PIXELS = 320, 24, 8


def draw_masks(gs_former: Any, image_processor: Any, source: ImageSource) -> Image.Image:
    """A panel for each stage of the sampler, in which the dropped patches are veiled."""
    image = load_image(source)
    pixels = image_processor(image)["pixel_values"].to(gs_former.device)
    masks = gs_former(pixels).masks
    if masks is None:
        raise ModelError("this GS-Former has no sampler, and so no masks")
    masks = masks[0].detach().float().cpu().numpy()
    box = frame_of(image)
    page = Image.new("RGB", (round(box.width), round(box.height)), "white")
    page.paste(image, (-round(box.left), -round(box.top)))
    panel = (PANEL_PIXELS, PANEL_PIXELS)
    page = page.resize(panel, Image.Resampling.LANCZOS)
    step = PANEL_PIXELS + GAP_PIXELS
    sheet = Image.new("RGB", (step * len(masks) - GAP_PIXELS, PANEL_PIXELS + TITLE_PIXELS), "white")
    for index, (layer, mask) in enumerate(zip(gs_former.config.sampler_layers, masks, strict=True)):
        dropped = (1 - mask).reshape(math.isqrt(len(mask)), -1) * 255 * VEIL_OPACITY
        veil = Image.fromarray(dropped.astype(np.uint8)).resize(panel, Image.Resampling.NEAREST)
        veiled = Image.composite(Image.new("RGB", panel, VEIL), page, veil)
        sheet.paste(veiled, (step * index, TITLE_PIXELS))
        title = f"from layer {layer}: {int(mask.sum())} of {len(mask)} patches kept"
        ImageDraw.Draw(sheet).text((step * index, 4), title, "black", font_size=14)
    return sheet
