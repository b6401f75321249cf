"""Shaded regions: the faces between a figure's strokes that are filled or hatched."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from geotrace.figure.figure import Region
from geotrace.figure.geometry import Box, Point, Segment
from geotrace.perception.annotation.boxes import grown, window
from geotrace.perception.annotation.ink import Ink, Stroke, path_of

# Grey levels, in the channel that differs most, between a fill and the paper or another fill.
FILL_LEVELS = 18
# A face is hatched when leftover ink covers this share of it, spread over most of it.
HATCH_SHARE = 0.14
HATCH_SPREAD = 0.75
HATCH_COLOUR = (204, 204, 204)
# The smallest face, as a share of the picture. Smaller ones are slivers between strokes.
MIN_FACE = 0.0015
OUTLINE_PIXELS = 0.9  # how far an outline may stray from the ink

Colour = tuple[int, ...]


def find_regions(ink: Ink, strokes: Sequence[Stroke], writing: Sequence[Box]) -> tuple[Region, ...]:
    """Neighbouring faces of one colour make one region."""
    if not strokes:
        return ()
    fills: dict[Colour, np.ndarray] = {}
    for colour, spot, face in _shaded_faces(ink, strokes, writing):
        alike = (
            known for known in fills if np.abs(np.subtract(known, colour)).max() <= FILL_LEVELS
        )
        fills.setdefault(next(alike, colour), np.zeros_like(ink.mask))[spot] |= face
    return tuple(region for colour, fill in fills.items() for region in _outlined(fill, colour))


def _shaded_faces(
    ink: Ink, strokes: Sequence[Stroke], writing: Sequence[Box]
) -> Iterator[tuple[Colour, tuple[slice, slice], np.ndarray]]:
    open_space = np.ones_like(ink.mask)
    for stroke in strokes:
        path = path_of(stroke, 2 if isinstance(stroke, Segment) else 91)[0]
        cv2.polylines(open_space, [path.astype(np.int32)], False, 0, 2)
    count, faces, stats, _ = cv2.connectedComponentsWithStats(open_space, connectivity=4)
    rim = np.concatenate([ink.rgb[0], ink.rgb[-1], ink.rgb[:, 0], ink.rgb[:, -1]])
    paper = np.median(rim, axis=0)
    hatching = ink.without(grown(box, 1) for box in writing)
    outside = {faces[0, 0], faces[0, -1], faces[-1, 0], faces[-1, -1]}
    for label in range(1, count):
        x, y, width, height, area = stats[label].tolist()
        if area < MIN_FACE * faces.size:
            continue
        spot = window(Box(x, y, x + width, y + height))
        face = faces[spot] == label
        step = max(1, round((area / 300) ** 0.5))
        clear = (face & (ink.band[spot] == 0))[::step, ::step]
        pixels = ink.rgb[spot][::step, ::step][clear]
        if len(pixels) < 12:
            continue
        tinted = (paper - pixels).max(1) > FILL_LEVELS
        if label in outside:
            yield from _unbounded_fill(ink, spot, face, paper) if tinted.mean() > 0.1 else ()
        elif _is_hatched(hatching[spot], face):
            yield HATCH_COLOUR, spot, face
        elif tinted.mean() > 0.75:
            yield _usual(pixels[tinted]), spot, face


def _usual(pixels: np.ndarray) -> Colour:
    return tuple(np.median(pixels, axis=0).astype(int).tolist())


def _is_hatched(leftover: np.ndarray, face: np.ndarray) -> bool:
    inked = leftover & face
    if inked.sum() < HATCH_SHARE * face.sum():
        return False
    side = max(3, round(face.sum() ** 0.5 / 5)) | 1
    reached = cv2.dilate(inked, np.ones((side, side), np.uint8)) & face
    pieces = max(
        cv2.connectedComponents(part, connectivity=4)[0] for part in (inked, face & (1 - inked))
    )
    return reached.sum() >= HATCH_SPREAD * face.sum() and pieces > 5


def _unbounded_fill(
    ink: Ink, spot: tuple[slice, slice], face: np.ndarray, paper: np.ndarray
) -> Iterator[tuple[Colour, tuple[slice, slice], np.ndarray]]:
    """A fill whose edge is not wholly traced, taken from its pixels."""
    pixels = ink.rgb[spot]
    tinted = ((paper - pixels).max(-1) > 2 * FILL_LEVELS) & face
    solid = cv2.morphologyEx(tinted.astype(np.uint8), cv2.MORPH_OPEN, ink.kernel) > 0
    if solid.any() and not (solid[[0, -1]].any() or solid[:, [0, -1]].any()):
        yield _usual(pixels[solid]), spot, solid


def _outlined(fill: np.ndarray, colour: Colour) -> Iterator[Region]:
    # The faces stop short of the strokes between them, so they are grown to meet.
    joined = cv2.morphologyEx(fill, cv2.MORPH_CLOSE, np.ones((5, 5), np.uint8))
    joined = cv2.dilate(joined, np.ones((3, 3), np.uint8))
    contours, tree = cv2.findContours(joined, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    outlines = {
        index: tuple(Point(x + 0.5, y + 0.5) for x, y in corners.reshape(-1, 2).tolist())
        for index, contour in enumerate(contours)
        if cv2.contourArea(contour) >= MIN_FACE * fill.size
        and len(corners := cv2.approxPolyDP(contour, OUTLINE_PIXELS, True)) >= 3
    }
    for index, outline in outlines.items():
        if tree[0, index, 3] < 0:
            holes = tuple(hole for other, hole in outlines.items() if tree[0, other, 3] == index)
            yield Region(outline, holes, "#{:02x}{:02x}{:02x}".format(*colour))
