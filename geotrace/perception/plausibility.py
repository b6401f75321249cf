"""Telling a geometry figure from a picture of something else."""

from __future__ import annotations

import cv2
import numpy as np

from geotrace.figure.geometry import Arc, Circle, polar
from geotrace.figure.moving import Move
from geotrace.figure.trace import Trace
from geotrace.perception.darkness import EDGE, SURVEY, edges_of, hatching_of
from geotrace.perception.page import shrunk

# A stroke accounts for the edges within this share of the picture's longer side.
STROKE_WIDTH = 0.03
# In a figure, lines and circles account for at least the first share of the edges, and together
# with writing and marks for the second.
LEAST_STROKES, LEAST_ALL = 0.15, 0.4
# A drawing is mostly paper and a few fills: this many colours cover this share of it.
FLAT_COLOURS, LEAST_FLAT = 6, 0.75


def accounted_for(pixels: np.ndarray, trace: Trace, hatching: bool = True) -> tuple[float, float]:
    """The share of a picture's edges that lie on its strokes, and on its strokes or symbols. With
    `hatching`, the edges of that are left out."""
    small = shrunk(pixels, SURVEY)
    down, across = (small.shape[axis] / pixels.shape[axis] for axis in (0, 1))
    trace = Move(xx=across, yy=down).trace(trace)
    edges = edges_of(small) > EDGE
    if not edges.any():
        return 1.0, 1.0
    paths = [[segment.start, segment.end] for segment in trace.segments]
    rounds: list[Circle | Arc] = [*trace.circles, *trace.arcs]
    for circle in rounds:
        start, end = (circle.start, circle.end) if isinstance(circle, Arc) else (0.0, 360.0)
        paths.append([polar(circle.center, circle.radius, a) for a in np.linspace(start, end, 40)])
    covered = np.zeros(edges.shape, np.uint8)
    width = max(4, round(STROKE_WIDTH * max(edges.shape)))
    cv2.polylines(covered, [np.array(path, np.int32) for path in paths], False, 1, width)
    # Hatching is a fill. What lies on a stroke still counts, so that some edges are always left.
    if hatching and (edges & (covered > 0)).any():
        hatched = cv2.dilate(hatching_of(small, edges), np.ones((2 * width,) * 2, np.uint8))
        edges &= (covered > 0) | (hatched == 0)
    strokes = float(covered[edges].mean())
    for symbol in trace.symbols:
        left, top, right, bottom = (round(side) for side in symbol.box)
        cv2.rectangle(covered, (left - 1, top - 1), (right + 1, bottom + 1), 1, cv2.FILLED)
    return strokes, float(covered[edges].mean())


def is_figure(pixels: np.ndarray, trace: Trace) -> bool:
    if not (trace.segments or trace.circles or trace.arcs):
        return False
    smooth = cv2.medianBlur(shrunk(pixels, 300), 5)
    colours = cv2.calcHist([smooth], [0, 1, 2], None, [16] * 3, [0, 256] * 3).ravel()
    if np.sort(colours)[-FLAT_COLOURS:].sum() < LEAST_FLAT * colours.sum():
        return False
    shares = (accounted_for(pixels, trace, hatching) for hatching in (False, True))
    return any(strokes >= LEAST_STROKES and whole >= LEAST_ALL for strokes, whole in shares)
