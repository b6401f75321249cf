"""Writing that runs along a slanting or an upright line."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from geotrace.figure.geometry import Box, Segment, bearing
from geotrace.perception.annotation.boxes import around, grown, share_inside, union
from geotrace.perception.annotation.ink import TracedInk
from geotrace.perception.annotation.recognition import Recognizer, crop_of
from geotrace.perception.annotation.spelling import quantity_of
from geotrace.perception.annotation.writing import MARGIN, SURE, Writing, writing_of

# The slope in degrees below which writing along a line reads as it is.
LEVEL = 10.0
# In heights of a capital: how far slanted writing may stand from its line, and how far apart the
# middles of its characters may be, along it and across it.
FURTHEST, ALONG, ACROSS = 3.5, 1.5, 0.5
MOST_CROPS = 12


def with_slanted_measures(
    writings: list[Writing],
    ink: TracedInk,
    segments: Sequence[Segment],
    size: float,
    recognizer: Recognizer,
) -> list[Writing]:
    """The parser boxes slanted writing in pieces, if at all. So rows of characters along each line
    are turned level, and one that surely reads as a measure with a unit replaces its pieces."""
    known = [
        w.box for w in writings if len(w.text) > 2 and w.confidence >= SURE and quantity_of(w.text)
    ]
    glyphs = [
        blob.box
        for blob in ink.blobs
        if 0.4 * size <= max(blob.box.width, blob.box.height) <= 2.2 * size
        and all(share_inside(blob.box, box) < 0.5 for box in known)
    ]
    trials = [
        (row, *turned)
        for line in segments
        for row in _rows_along(line, glyphs, size)
        for turned in turned_crops(row, ink, [line], size)
    ][:MOST_CROPS]
    readings = recognizer.read([crop for _, crop, _, _ in trials])
    for (row, _, turn, level), reading in zip(trials, readings, strict=True):
        whole = writing_of(row, reading)
        quantity = quantity_of(whole.text)
        if quantity and quantity.value and quantity.unit and whole.confidence >= SURE:
            whole.turn, whole.level = turn, level
            writings = [w for w in writings if share_inside(w.box, grown(row, 2)) < 0.6] + [whole]
    return writings


def _rows_along(line: Segment, glyphs: Sequence[Box], size: float) -> Iterator[Box]:
    near = [box for box in glyphs if line.distance_to(box.center) <= FURTHEST * size]
    rows: list[list[Box]] = []
    for box in sorted(near, key=lambda box: line.fraction_of(box.center)):
        for row in rows:
            is_near = math.dist(row[-1].center, box.center) <= ALONG * size
            if (
                is_near
                and abs(line.offset_of(row[-1].center) - line.offset_of(box.center))
                <= ACROSS * size
            ):
                row.append(box)
                break
        else:
            rows.append([box])
    return (union(row) for row in rows if len(row) > 1)


def turned_crops(
    box: Box, ink: TracedInk, segments: Sequence[Segment], size: float
) -> list[tuple[np.ndarray, float, Box]]:
    """Crops turned level, of writing that may run along the nearest line: each with the degrees
    that it was turned from, and the box that it would fill."""
    line = min(segments, key=lambda segment: segment.distance_to(box.center), default=None)
    if line is None or box.height < 1.15 * size and box.width < 1.15 * size:
        return []
    slope = (bearing(line.start, line.end) + 90) % 180 - 90
    if abs(slope) < LEVEL:
        return []
    frame = around(box.center, math.hypot(box.width, box.height) / 2 + MARGIN * size)
    grey, mask = crop_of(ink.grey, frame), np.zeros_like(ink.leftover)
    inside = (
        slice(max(0, int(box.top)), int(box.bottom)),
        slice(max(0, int(box.left)), int(box.right)),
    )
    mask[inside] = ink.leftover[inside]
    blank = crop_of(1 - mask, frame)
    crops = []
    for turn in [slope, slope - 180] if abs(slope) > 80 else [slope]:
        warp = cv2.getRotationMatrix2D((grey.shape[1] / 2, grey.shape[0] / 2), -turn, 1.0)
        x, y, width, height = cv2.boundingRect(cv2.warpAffine(1 - blank, warp, grey.shape[::-1]))
        if width > 0.9 * height and height < box.height:
            level = cv2.warpAffine(grey, warp, grey.shape[::-1], borderMode=cv2.BORDER_REPLICATE)
            found = Box(x, y, x + width, y + height)
            left, top = box.center.x - width / 2, box.center.y - height / 2
            filled = Box(left, top, left + width, top + height)
            crops.append((crop_of(level, grown(found, MARGIN * height)), turn, filled))
    return crops
