"""A picture as the parser takes it: ink as positive values, at a size that it was trained on."""

from __future__ import annotations

import math

import cv2
import numpy as np

# Sides are padded to a multiple of this many pixels.
GRID = 16
# Blank pixels around the picture, so that a line's end is never in the outermost cell.
MARGIN = 6
# A long, low figure may grow to this many times the nominal size.
LONGEST = 1.6
# The darkest ink is taken at this percentile, and never as fainter than this, out of 1.
DARKEST_PERCENTILE, FAINTEST_INK = 99.7, 0.25


def resized(pixels: np.ndarray, width: int, height: int) -> np.ndarray:
    shrinking = width < pixels.shape[1]
    method = cv2.INTER_AREA if shrinking else cv2.INTER_CUBIC
    return cv2.resize(pixels, (max(1, width), max(1, height)), interpolation=method)


def ink_values(pixels: np.ndarray) -> np.ndarray:
    """(height, width, 3) bytes to (3, height, width): 0 for white and about 1 for the ink."""
    ink = 1 - np.ascontiguousarray(pixels.transpose(2, 0, 1), dtype=np.float32) / 255
    darkest = float(np.percentile(ink[:, ::2].max(0), DARKEST_PERCENTILE))
    return np.minimum(ink / max(darkest, FAINTEST_INK), 1.5)


def fitting_scale(width: float, height: float, size: float) -> float:
    """The scale at which a picture has the area of a square of this size."""
    return min(size / math.sqrt(width * height), LONGEST * size / max(width, height))


def padded(side: float) -> int:
    return GRID * math.ceil((side + 2 * MARGIN) / GRID)


def prepare(pixels: np.ndarray, size: int) -> tuple[np.ndarray, tuple[float, float]]:
    """The parser's input, and the scale in x and y at which the picture lies in it at `MARGIN`."""
    height, width = pixels.shape[:2]
    scale = fitting_scale(width, height, size)
    small = resized(pixels, round(width * scale), round(height * scale))
    rows, columns = small.shape[:2]
    canvas = np.full((padded(rows), padded(columns), 3), 255, np.uint8)
    canvas[MARGIN : MARGIN + rows, MARGIN : MARGIN + columns] = small
    return ink_values(canvas), (columns / width, rows / height)
