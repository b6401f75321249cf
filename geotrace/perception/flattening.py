"""Undoing a scan's turn and tilt, and the perspective of a photo that shows a sheet's edges."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import replace

import cv2
import numpy as np

from geotrace.figure.geometry import Box
from geotrace.perception.darkness import pieces_of
from geotrace.perception.layout.blots import PageInk, lettering_in
from geotrace.perception.page import shrunk

# The sheet is looked for on a copy with a longer side of this many pixels.
SURVEY = 600
# On that copy a word is one blot, so a sheet with few is looked at again at this size.
CLOSER = 2000
# A sheet fills at least this share of its photo, and is this much lighter than the desk, of 255.
LEAST_SHARE, LEAST_CONTRAST = 0.2, 30
# A corner of a sheet is seen at no more than this many degrees from square.
MOST_SKEW = 32.0
# In diagonals of the photo: the focal length of a phone's camera, and the range of any camera's.
USUAL_FOCUS, FOCUS_RANGE = 0.75, (0.45, 2.5)
# Opposite edges whose lengths differ by less than this share say nothing of the focal length.
PARALLEL = 0.03
# The share of the sheet, at each edge, that is left out: an edge is never quite straight.
TRIM = 0.008
# Degrees: the tilts of text that are tried, and the least that is worth turning a page for.
TILTS, LEAST_TILT = np.arange(-120, 121) / 10, 0.25
LEAST_LETTERS = 24  # fewer are a figure's labels, which may slant with its sides
# A page is turned only on the word of this many letters, and right over only if their heads are
# more level than their feet by this factor: a line of capitals is as level either way.
LEAST_TO_TURN, UPSIDE_DOWN = 100, 1.1


def flattened(pixels: np.ndarray) -> tuple[np.ndarray, np.ndarray] | None:
    """A photographed sheet as if seen from straight above, and the homography from that to the
    photo; or None if the picture shows no sheet on a darker ground."""
    corners = _sheet_corners(pixels)
    if corners is None:
        return None
    aspect = _aspect(corners, pixels.shape[1::-1])
    width = math.sqrt(cv2.contourArea(corners) * aspect)
    size = round(width), round(width / aspect)
    outline = (np.array([[0, 0], [1, 0], [1, 1], [0, 1]]) * (1 + 2 * TRIM) - TRIM) * size
    back = cv2.getPerspectiveTransform(outline.astype(np.float32), corners)
    flags, edge = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP, cv2.BORDER_REPLICATE
    return cv2.warpPerspective(pixels, back, size, flags=flags, borderMode=edge), back


def _sheet_corners(pixels: np.ndarray) -> np.ndarray | None:
    """Clockwise from the top left. A corner may lie outside the photo."""
    rim = np.concatenate([pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]])
    if np.median(rim) > 255 - LEAST_CONTRAST:
        return None
    grey = cv2.cvtColor(shrunk(pixels, SURVEY), cv2.COLOR_RGB2GRAY)
    paper = cv2.morphologyEx(grey, cv2.MORPH_CLOSE, np.ones((7, 7), np.uint8))
    light = cv2.threshold(paper, 0, 1, cv2.THRESH_BINARY | cv2.THRESH_OTSU)[1]
    outlines = cv2.findContours(light, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0]
    outline = max(outlines, key=cv2.contourArea, default=None)
    if outline is None or cv2.contourArea(outline) < LEAST_SHARE * grey.size:
        return None
    corners = _four_corners(outline, grey.shape)
    if corners is None or abs(cv2.contourArea(outline) / cv2.contourArea(corners) - 0.96) > 0.07:
        return None
    sheet = cv2.fillConvexPoly(np.zeros_like(grey), corners.round().astype(np.int32), 1)
    inner = cv2.erode(sheet, np.ones((13, 13), np.uint8))
    outer = cv2.dilate(sheet, np.ones((13, 13), np.uint8))
    desk, margin = grey[outer > sheet], grey[sheet > inner]
    if not desk.size or np.median(margin) - np.median(desk) < LEAST_CONTRAST:
        return None
    # A pale shape on a dark ground is a figure: a sheet has print on it, clear of its edges.
    marked = (cv2.subtract(paper, grey) > LEAST_CONTRAST / 2).view(np.uint8)
    stats = pieces_of(marked & inner)[1][1:]
    if (stats[:, 2:4].max(1) >= 3).sum() < 4 or marked[sheet > inner].mean() > 0.004 * 4:
        return None
    is_sparse = stats[:, 2:4].max() < 0.12 * SURVEY and len(stats) < LEAST_LETTERS
    if is_sparse and len(PageInk(shrunk(pixels, CLOSER)).lettering) < LEAST_LETTERS:
        return None
    return ((corners + 0.5) * pixels.shape[0] / grey.shape[0] - 0.5).astype(np.float32)


def _four_corners(outline: np.ndarray, shape: Sequence[int]) -> np.ndarray | None:
    """Where an outline's four long edges meet, leaving out those along the photo's own."""
    hull = cv2.convexHull(outline)
    polygon = cv2.approxPolyDP(hull, 0.012 * cv2.arcLength(hull, True), True)[:, 0].astype(float)
    edges = np.stack([polygon, np.roll(polygon, -1, 0)], 1)
    on_rim = ((edges < 2).all(1) | (edges > np.array(shape[::-1]) - 3).all(1)).any(-1)
    edges = edges[~on_rim]
    if len(edges) < 4:
        return None
    lengths = np.linalg.norm(edges[:, 1] - edges[:, 0], axis=1)
    lines, points = [], outline[:, 0].astype(np.float32)
    for index in np.sort(np.argsort(-lengths)[:4]):
        start, end = edges[index]
        along = (end - start) / lengths[index]
        way, off = (
            (points - start) @ along / lengths[index],
            (points - start) @ [-along[1], along[0]],
        )
        near = points[(way > 0.05) & (way < 0.95) & (np.abs(off) < 0.03 * lengths[index] + 2)]
        if len(near) < 2:
            return None
        dx, dy, x, y = cv2.fitLine(near, cv2.DIST_HUBER, 0, 0.01, 0.01).ravel()
        lines.append([-dy, dx, dy * x - dx * y])
    meets = np.cross(lines, np.roll(lines, 1, 0))
    if np.abs(meets[:, 2]).min() < math.cos(math.radians(MOST_SKEW)):
        return None
    corners = meets[:, :2] / meets[:, 2:]
    corners = corners[np.argsort(np.arctan2(*(corners - corners.mean(0)).T[::-1]))]
    return np.roll(corners, -int(corners.sum(1).argmin()), 0).astype(np.float32)


def _aspect(corners: np.ndarray, size: Sequence[int]) -> float:
    """The width to height of the rectangle that a camera saw as these corners. Its sides are at
    right angles, which gives the focal length where both pairs of edges converge."""
    square = np.array([[0, 0], [1, 0], [1, 1], [0, 1]], np.float32)
    centred = ((corners - np.divide(size, 2)) / math.hypot(*size)).astype(np.float32)
    across, down = cv2.getPerspectiveTransform(square, centred).T[:2]
    focus = USUAL_FOCUS
    if min(abs(across[2]), abs(down[2])) > PARALLEL:
        found = math.sqrt(max(-(across[:2] @ down[:2]) / (across[2] * down[2]), 0))
        focus = found if FOCUS_RANGE[0] <= found <= FOCUS_RANGE[1] else focus
    width, height = (np.linalg.norm(side * (1, 1, focus)) for side in (across, down))
    return float(width / height)


def tilt_of(letters: Sequence[Box]) -> float:
    """The degrees, clockwise, by which lines of these letters slope; 0 if too little to matter."""
    if len(letters) < LEAST_LETTERS:
        return 0.0
    sharpness = _sharpness(np.array(letters, float))
    best = float(max(TILTS, key=sharpness))
    return best if abs(best) >= LEAST_TILT and sharpness(best) > 1.15 * sharpness(0) else 0.0


def _sharpness(boxes: np.ndarray) -> Callable[[float], float]:
    """How well the feet of (n, 4) boxes fall into lines, at a tilt."""
    x, y = (boxes[:, 0] + boxes[:, 2]) / 2, boxes[:, 3]
    step = max(1.0, float(np.median(y - boxes[:, 1])) / 6)

    def at(degrees: float) -> float:
        levels = (y - x * math.tan(math.radians(degrees))) / step
        counts = np.convolve(np.bincount((levels - levels.min()).astype(int)), [1, 2, 1])
        return float(counts @ counts)

    return at


def quarter_turns(ink: PageInk) -> int:
    """How many, anticlockwise, set a page of text upright. Its letters follow one another along
    the lines, and their feet are more level than their heads."""
    letters, boxes = ink.lettering, np.array([blot.box for blot in ink.lettering], float)
    turns = 0
    if len(ink.blots) >= LEAST_TO_TURN and len(letters) < 0.6 * len(ink.blots):
        turned = _turned(np.array([blot.box for blot in ink.blots], float)).tolist()
        across = [replace(b, box=Box(*box)) for b, box in zip(ink.blots, turned, strict=True)]
        if len(sideways := lettering_in(across)) > 2 * len(letters):
            turns, boxes = 1, np.array([blot.box for blot in sideways], float)
    if len(boxes) < LEAST_TO_TURN:
        return 0
    feet, heads = (
        max(map(_sharpness(way), TILTS[::3])) for way in (boxes, _turned(_turned(boxes)))
    )
    return turns + 2 * (heads > (1 if turns else UPSIDE_DOWN) * feet)


def _turned(boxes: np.ndarray) -> np.ndarray:
    """After a quarter turn anticlockwise about the origin."""
    return boxes[:, [1, 2, 3, 0]] * (1, -1, 1, -1)
