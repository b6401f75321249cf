"""How dark a picture's ink is, whatever its colour. Pale blue is nearly white in grey."""

from __future__ import annotations

import cv2
import numpy as np


def shades(pixels: np.ndarray) -> list[np.ndarray]:
    """A picture in grey and, if it has colours, in each pixel's darkest channel too. Pale ink shows
    only in the second, and black ink on a strong colour only in the first."""
    grey = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)
    red, green, blue = cv2.split(pixels)
    darkest = cv2.min(cv2.min(red, green), blue)
    return [grey, darkest] if cv2.subtract(grey, darkest).any() else [grey]


def ridges_of(pixels: np.ndarray, widest: int) -> np.ndarray:
    """How much darker each pixel is than its surroundings. Anything wider than `widest` pixels is
    a fill, and stays blank."""
    window = np.ones((widest, widest), np.uint8)
    return np.maximum.reduce(
        [cv2.morphologyEx(s, cv2.MORPH_BLACKHAT, window) for s in shades(pixels)]
    )


def edges_of(pixels: np.ndarray) -> np.ndarray:
    """How much the picture changes at each pixel."""
    window = np.ones((3, 3), np.uint8)
    return np.maximum.reduce(
        [cv2.morphologyEx(s, cv2.MORPH_GRADIENT, window) for s in shades(pixels)]
    )
