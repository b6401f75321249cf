"""How dark a picture's ink is, whatever its colour. Pale blue is nearly white in grey."""

from __future__ import annotations

import cv2
import numpy as np

# Edges are found on a copy no longer than this, in pixels, since enlarging a picture softens them.
SURVEY = 400
# An edge is a change of this much, out of 255, between neighbouring pixels.
EDGE = 50
# Grey levels: a fill is black under the first, and is shown to the parser as the second.
BLACK_FILL, HOLLOW = 70, 200
# As shares of the picture's longer side: the narrowest black fill, and the outline left round it.
NARROWEST_FILL, OUTLINE = 0.05, 0.008
# Hatching is judged in a window of this share of that side. This share of the window is edges, and
# this share of their strength runs one way.
HATCH_WINDOW, HATCH_EDGES, HATCH_ORDER = 0.06, 0.4, 0.7
# Cross-hatching runs two ways, but repeats: a window of it correlates this well with the picture
# at this many separate places nearby. Writing and photographs match only where they stand.
REPEAT_MATCH, LEAST_REPEATS = 0.7, 5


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


def pieces_of(mask: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The labels of a mask's connected pieces, and each one's left, top, width, height and area
    after a row for the ground. OpenCV's own statistics visit every pixel, and ink is sparse.

    >>> pieces_of(np.array([[1, 0, 0], [0, 0, 1], [0, 1, 1]], np.uint8))[1][1:].tolist()
    [[0, 0, 1, 1, 1], [1, 1, 2, 2, 3]]
    """
    count, labels = cv2.connectedComponents(mask)
    inked = np.flatnonzero(mask > 0)
    owners = labels.ravel()[inked]
    stats = np.zeros((5, count), np.intp)
    for axis, places in enumerate(np.divmod(inked, mask.shape[1])[::-1]):
        stats[axis, 1:] = max(mask.shape)
        np.minimum.at(stats[axis], owners, places)
        np.maximum.at(stats[axis + 2], owners, places + 1)
    stats[2:4] -= stats[:2]
    stats[4] = np.bincount(owners, minlength=count)
    return labels, stats.T


def hatching_of(pixels: np.ndarray, edges: np.ndarray) -> np.ndarray:
    """1 where edges lie close together, and all run one way or make a pattern that repeats."""
    grey, side = shades(pixels)[-1], max(9, round(HATCH_WINDOW * max(edges.shape)))
    dx, dy = (cv2.Scharr(grey, cv2.CV_32F, *order) for order in ((1, 0), (0, 1)))
    parts = edges.astype(np.float32), dx * dx + dy * dy, dx * dx - dy * dy, 2 * dx * dy
    share, energy, *way = (cv2.blur(part, (side, side)) for part in parts)
    dense = (share > HATCH_EDGES).astype(np.uint8)
    cores = dense & (np.hypot(*way) > HATCH_ORDER * energy) | _repeating(grey, dense, side)
    # Two thick lines side by side make a narrow strip of it.
    return cv2.morphologyEx(cores, cv2.MORPH_OPEN, np.ones((side, side), np.uint8))


def _repeating(grey: np.ndarray, dense: np.ndarray, side: int) -> np.ndarray:
    """1 on the patches of a mask in whose middle the picture repeats itself."""
    wide = cv2.morphologyEx(dense, cv2.MORPH_OPEN, np.ones((side, side), np.uint8))
    count, patches = cv2.connectedComponents(wide)
    depth = cv2.distanceTransform(np.pad(wide, 1), cv2.DIST_C, 3)[1:-1, 1:-1]
    found, half = np.zeros_like(dense), side // 2
    for label in range(1, count):
        y, x = divmod(int(np.where(patches == label, depth, 0).argmax()), grey.shape[1])
        near, middle = (
            grey[max(y - reach, 0) : y + reach + 1, max(x - reach, 0) : x + reach + 1]
            for reach in (3 * half, half)
        )
        matches = cv2.matchTemplate(near, middle, cv2.TM_CCOEFF_NORMED) > REPEAT_MATCH
        if cv2.connectedComponents(matches.astype(np.uint8))[0] > LEAST_REPEATS:
            found[patches == label] = 1
    return found


def hollowed(pixels: np.ndarray) -> np.ndarray:
    """A picture whose black fills are grey within a black outline, as other fills are drawn."""
    side = max(pixels.shape[:2])
    dark = (cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY) < BLACK_FILL).astype(np.uint8)
    narrowest = np.ones((max(9, round(NARROWEST_FILL * side)),) * 2, np.uint8)
    cores = cv2.erode(dark, narrowest, borderValue=0)
    if not cores.any():
        return pixels
    depth = cv2.distanceTransform(np.pad(dark, 1), cv2.DIST_L2, 5)[1:-1, 1:-1]
    insides = cv2.connectedComponents((depth > max(2.0, OUTLINE * side)).astype(np.uint8))[1]
    return np.where(np.isin(insides, insides[cores > 0])[..., None], np.uint8(HOLLOW), pixels)
