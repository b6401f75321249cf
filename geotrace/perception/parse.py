"""From a picture to a Figure."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from PIL import Image

from geotrace.figure.figure import Figure
from geotrace.figure.geometry import Box
from geotrace.figure.moving import Move
from geotrace.perception import memory
from geotrace.perception.annotation import annotate, find_prose, read_prose
from geotrace.perception.page import as_print, ink_box, shrunk, undithered
from geotrace.perception.plausibility import is_figure
from geotrace.perception.snapping import snap_to_ink
from geotrace.perception.tracing import find_parser

# Longer sides, in pixels, at which a whole page and then its figure are worked on.
PAGE_SIDE, FIGURE_SIDE = 2400, 900
BLANK = "The picture is blank."
NO_FIGURE = "This does not look like a geometry figure."


@dataclass(frozen=True)
class View:
    """Part of a picture, perhaps smaller, and the move from its pixels to the picture's."""

    pixels: np.ndarray
    back: Move = Move()

    def cropped(self, box: Box) -> View:
        left, top, right, bottom = (round(side) for side in box)
        x, y = self.back.point((left, top))
        pixels = np.ascontiguousarray(self.pixels[top:bottom, left:right])
        return View(pixels, self.back._replace(dx=x, dy=y))

    def without(self, boxes: list[Box]) -> View:
        pixels = self.pixels.copy() if boxes else self.pixels
        for box in boxes:
            left, top, right, bottom = (max(0, round(side)) for side in box)
            pixels[top:bottom, left:right] = 255
        return View(pixels, self.back)

    def within(self, side: int) -> View:
        small = shrunk(self.pixels, side)
        down, across = (self.pixels.shape[axis] / small.shape[axis] for axis in (0, 1))
        return View(small, self.back._replace(xx=self.back.xx * across, yy=self.back.yy * down))


def figure_view(image: Image.Image, crop: Box | None = None) -> tuple[View | None, str]:
    """The figure alone, as print, or None if there is no ink; and the running text beside it."""
    view = View(undithered(np.asarray(image)))
    if crop is not None:
        view = view.cropped(crop)
    view = view.within(PAGE_SIDE)
    view = replace(view, pixels=as_print(view.pixels))
    page = Image.fromarray(view.pixels)
    lines = find_prose(page)
    prose = read_prose(page, lines) if lines else ""
    view = view.without(lines)
    box = ink_box(view.pixels)
    return (view.cropped(box).within(FIGURE_SIDE) if box else None), prose


def parse_image(
    image: Image.Image,
    *,
    ruler: float | None = None,
    crop: Box | None = None,
    parser: str | tuple[Any, Any] | None = None,
    snap: bool = True,
) -> Figure:
    """Read an RGB picture's figure. Coordinates are the whole picture's, with `crop` too."""
    memory.release_now_and_then()
    tracer = find_parser(parser)
    view, prose = figure_view(image, crop)
    if view is None:
        return Figure(*image.size, prose=prose, notes=(NO_FIGURE if prose else BLANK,))
    picture = Image.fromarray(view.pixels)
    trace = tracer.trace(picture, ruler)
    if snap:
        if not is_figure(view.pixels, trace):
            return Figure(*image.size, prose=prose, notes=(NO_FIGURE,))
        trace = snap_to_ink(view.pixels, trace)
    figure = view.back.figure(replace(annotate(picture, trace), strokes=trace.strokes))
    return replace(figure, width=image.width, height=image.height, prose=prose)
