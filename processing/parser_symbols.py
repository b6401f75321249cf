"""Reading writing and marks off the parser's maps. Positions are in cells."""

from __future__ import annotations

import cv2
import numpy as np

from geotrace.figure.geometry import Box
from geotrace.figure.trace import SYMBOL_KINDS, Symbol

BOX_GROUP = dict.fromkeys(SYMBOL_KINDS, 2) | {"text": 0, "arrow": 1}
# Added to a distance to a box's side, in cells, before its logarithm is taken.
SIDE_FLOOR = 1.0
# The least heat of a symbol. Writing gets a second look when it is read, so it may be fainter.
THRESHOLDS = dict.fromkeys(SYMBOL_KINDS, 0.33) | {"text": 0.25}
# Two boxes are one symbol if this share of the smaller lies in the other.
SAME_SYMBOL = 0.6
MARKS = ("right_angle", "tick", "angle", "parallel")
MOST_SYMBOLS = 300


def read_symbols(heat: np.ndarray, sides: np.ndarray, counts: np.ndarray) -> list[Symbol]:
    """The peaks of `heat`, (kinds, height, width), with the boxes and counts found there."""
    found = []
    for kind, plane in zip(SYMBOL_KINDS, heat, strict=True):
        peaks = (plane >= THRESHOLDS[kind]) & (plane >= cv2.dilate(plane, np.ones((3, 3))))
        group = 4 * BOX_GROUP[kind]
        for row, column in np.argwhere(peaks)[:MOST_SYMBOLS]:
            y, x = np.mgrid[
                max(row - 1, 0) : min(row + 2, plane.shape[0]),
                max(column - 1, 0) : min(column + 2, plane.shape[1]),
            ].reshape(2, -1)
            weights = plane[y, x] ** 3 / (plane[y, x] ** 3).sum()
            left, top, right, bottom = (
                np.exp(sides[group : group + 4, y, x].clip(max=5)) - SIDE_FLOOR
            )
            edges = np.stack([x - left, y - top, x + right, y + bottom]) @ weights + 0.5
            count = int((counts[:, y, x] @ weights).argmax()) + 1 if kind in MARKS[1:] else 1
            box = Box(*edges.tolist())
            if box.width > 0 and box.height > 0:
                found.append(Symbol(kind, box, count, float(plane[row, column])))
    kept: list[Symbol] = []
    for symbol in sorted(found, key=lambda symbol: -symbol.score):
        if not any(_same(symbol, other) for other in kept):
            kept.append(symbol)
    return kept


def _same(first: Symbol, second: Symbol) -> bool:
    a, b = first.box, second.box
    width = min(a.right, b.right) - max(a.left, b.left)
    height = min(a.bottom, b.bottom) - max(a.top, b.top)
    shared = max(width, 0) * max(height, 0)
    areas = a.width * a.height, b.width * b.height
    if first.kind == second.kind:
        return shared > SAME_SYMBOL * min(areas)
    return first.kind in MARKS and second.kind in MARKS and shared > SAME_SYMBOL * max(areas)
