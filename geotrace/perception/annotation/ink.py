"""What is left of a picture's ink once the traced lines and circles are taken away."""

from __future__ import annotations

import math
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image

from geotrace.figure.figure import BLACK
from geotrace.figure.geometry import Arc, Box, Circle, Point, Segment
from geotrace.figure.trace import Trace
from geotrace.perception.annotation.boxes import around, grown, window
from geotrace.perception.darkness import pieces_of
from geotrace.perception.ink import (
    COLOURED_LEVELS,
    MIN_INK_LEVELS,
    OTHER_INK_LEVELS,
    Ink,
    shares_of,
)

Stroke = Segment | Circle | Arc

# Hues this far apart, of the 180 that OpenCV counts, are different colours.
HUE = 15
# A thin black line is blurred to a grey as light as this level.
THIN_BLACK_LEVEL = 125
_FRACTION_BITS = 3


class Blob(NamedTuple):
    """A connected piece of leftover ink."""

    box: Box
    area: int


def path_of(stroke: Stroke, steps: int) -> tuple[np.ndarray, np.ndarray]:
    """Evenly spaced points along a stroke, and its unit normal at each, both (steps, 2)."""
    shares = shares_of(steps)
    if isinstance(stroke, Segment):
        run = np.subtract(stroke.end, stroke.start)
        normal = np.array([-run[1], run[0]]) / max(stroke.length, 1e-9)
        return np.array(stroke.start) + shares * run, np.broadcast_to(normal, (steps, 2))
    start, end = (stroke.start, stroke.end) if isinstance(stroke, Arc) else (0, 360)
    turns = np.radians(start + shares * (end - start))
    normals = np.hstack([np.cos(turns), -np.sin(turns)])
    return np.array(stroke.center) + stroke.radius * normals, normals


def sample(array: np.ndarray, points: np.ndarray) -> np.ndarray:
    """An array's values at points (..., 2). Those outside it take the nearest edge's."""
    spots = np.maximum(points.astype(int), 0)
    columns = np.minimum(spots[..., 0], array.shape[1] - 1)
    return array[np.minimum(spots[..., 1], array.shape[0] - 1), columns]


def runs_of_ink(inked: np.ndarray) -> int:
    return int((np.diff(inked.astype(int), prepend=0) > 0).sum())


def _blanked(mask: np.ndarray, boxes: Iterable[Box]) -> np.ndarray:
    for box in boxes:
        mask[window(grown(box, 1))] = 0
    return mask


class TracedInk(Ink):
    """`band` is the pixels under the strokes, and `leftover` the ink that they do not explain:
    writing, marks and arrows."""

    def __init__(self, image: Image.Image, trace: Trace) -> None:
        super().__init__(np.asarray(image))
        self.band = np.zeros_like(self.mask)
        floor = np.zeros_like(self.rgb)
        strokes: list[Stroke] = [*trace.segments, *trace.circles, *trace.arcs]
        widths = [self._cover(stroke, floor) for stroke in strokes]
        self.line_width = float(np.median(widths)) if widths else 1.0
        unexplained = cv2.inRange(cv2.subtract(floor, self.rgb), (0, 0, 0), (0, 0, 0)) == 0
        self.leftover = self.mask & ((self.band == 0) | unexplained)

    def _cover(self, stroke: Stroke, floor: np.ndarray) -> float:
        """Paint a stroke into `band`, and its darkest into `floor`. Gives its width."""
        points, normals = path_of(stroke, 33)
        reach = len(self.kernel) / 4 + 1
        offsets = np.arange(-reach, reach + 0.1, 0.5)
        spots = points[2:-2, None] + offsets[None, :, None] * normals[2:-2, None]
        across = sample(self.darkness, spots)
        profile = np.sort(across, axis=0)[len(across) * (3 if stroke.dashed else 2) // 4]
        width = max(1.0, float((profile > 0.4 * profile.max()).sum()) / 2)
        core = sample(self.rgb, spots[:, profile.argmax()])
        colour = np.sort(core, axis=0)[len(core) // 5].astype(int) - OTHER_INK_LEVELS
        outline = points[[0, -1]] if isinstance(stroke, Segment) else path_of(stroke, 73)[0]
        corners = [np.round((outline - 0.5) * 2**_FRACTION_BITS).astype(np.int32)]
        thickness = math.ceil(1.15 * width + 0.3)
        cv2.polylines(self.band, corners, False, 1, thickness, shift=_FRACTION_BITS)
        shade = np.maximum(colour, 0).tolist()
        cv2.polylines(floor, corners, False, shade, thickness, shift=_FRACTION_BITS)
        return width

    @cached_property
    def blobs(self) -> list[Blob]:
        stats = pieces_of(self.leftover)[1][1:]
        speck = max(2.0, 0.3 * self.line_width**2)
        stats = stats[stats[:, 4] >= speck].tolist()
        return [Blob(Box(x, y, x + w, y + h), area) for x, y, w, h, area in stats]

    @cached_property
    def accented(self) -> np.ndarray:
        """Where the picture has a strong colour other than that of the figure's lines."""
        hues = cv2.cvtColor(self.rgb, cv2.COLOR_RGB2HSV)[..., 0].astype(np.int16)
        lines = (self.band & self.mask) > 0
        own = hues[lines & self.coloured]
        if len(own) <= lines.sum() / 3:
            return self.coloured
        return self.coloured & (np.abs((hues - np.bincount(own).argmax() + 90) % 180 - 90) > HUE)

    def without(self, boxes: Iterable[Box]) -> np.ndarray:
        """The leftover ink outside some boxes."""
        return _blanked(self.leftover.copy(), boxes)

    def marks_outside(self, boxes: Iterable[Box]) -> np.ndarray:
        """As `without`, but with ink in a colour of its own too, however pale it is."""
        rest = self.leftover | (self.accented & (self.darkness > MIN_INK_LEVELS) & (self.band == 0))
        return _blanked(rest, boxes)

    def colour_in(self, box: Box, mask: np.ndarray | None = None) -> str:
        """The colour of the darkest of the leftover ink in a box, or of a mask's."""
        spot = window(box)
        inked = np.nonzero((self.leftover if mask is None else mask)[spot] > 0)
        if not len(inked[0]):
            return BLACK
        levels = self.darkness[spot][inked]
        darkest = levels >= np.sort(levels)[math.ceil(0.7 * (len(levels) - 1))]
        colour = np.median(self.rgb[spot][inked][darkest], axis=0)
        is_black = np.ptp(colour) < COLOURED_LEVELS / 2 and colour.max() < THIN_BLACK_LEVEL
        return BLACK if is_black else "#" + bytes(colour.astype(np.uint8)).hex()

    def dot_radius(self, point: Point, reach: float) -> float:
        """The radius of the largest disc of ink that is centred within reach of a point."""
        return float(self.depth[window(around(point, reach))].max(initial=0.0))

    def is_hollow(self, box: Box) -> bool:
        """Whether the ink in a box is paler in its middle, as a ring is."""
        patch = self.darkness[window(box)]
        return bool(patch.size and patch[len(patch) // 2, patch.shape[1] // 2] < 0.5 * patch.max())

    def dot_in(self, box: Box) -> Point | None:
        """The centre of a disc in a box: ink thicker than the lines, even where they meet."""
        rows, columns = window(box)
        patch = self.darkness[rows, columns]
        if not patch.size or not self.mask[rows, columns].any():
            return None
        side = round(1.5 * self.line_width + 1) | 1
        mean = cv2.blur(patch, (side, side), borderType=cv2.BORDER_CONSTANT)
        if mean.max() < 0.72 * patch.max():
            return None
        ys, xs = np.nonzero(mean >= 0.97 * mean.max())
        middle = len(ys) // 2
        near = np.hypot(xs - xs[middle], ys - ys[middle]) <= 2 * side
        x, y = columns.start + xs[near].mean(), rows.start + ys[near].mean()
        return Point(float(x) + 0.5, float(y) + 0.5)
