"""Ink that passes for something else: an arc or a dash for a character, a ringed digit for a
measure, an arrow for a dot."""

from __future__ import annotations

import math
from dataclasses import replace

import cv2
import numpy as np

from geotrace.figure.geometry import Box, Point
from geotrace.figure.trace import Symbol, Trace
from geotrace.perception.annotation.boxes import around, grown, share_inside, window
from geotrace.perception.annotation.ink import Blob, TracedInk, sample
from geotrace.perception.annotation.writing import PART_NUMBERS, SURE, Writing
from geotrace.perception.ink import MIN_INK_LEVELS

# An arc's ink is at most this many line widths thick, and a pixel, along its box's diagonal. Its
# two ends are at least this share of that diagonal apart.
THICKEST_ARC, ENDS_APART = 2.0, 0.7
# These stand as high as a capital, so one under this share of that height is a dash or a barb.
TALL_STROKES, STUNTED = set("17IJLTl/"), 0.62
# Ink this share of its box deep is a solid arrowhead: even a bold letter's is thinner.
SOLID = 0.22
# A dash's middle is within this many heights of a capital of its line.
IN_LINE = 0.3
# A ring is inked along this share of its length. Its radius is between these shares of the
# height of its box.
WHOLE_RING, RING_RADII = 0.92, (0.38, 0.7)
# A solid arrow's width follows the way along its line with at least this correlation.
TAPERING = 0.6
# So many sevens in a row are the strokes along a wall or the ground.
HACHURES = 4
_TURNS = np.radians(np.arange(0, 360, 7.5))
_CIRCLE = np.stack([np.cos(_TURNS), np.sin(_TURNS)], -1)


def is_an_arc(blob: Blob, ink: TracedInk) -> bool:
    """Whether a piece of ink is one thin stroke that runs from a line to a line."""
    diagonal = math.hypot(blob.box.width, blob.box.height)
    if blob.area > (THICKEST_ARC * ink.line_width + 1) * diagonal:
        return False
    spot = window(grown(blob.box, 3))
    touched = cv2.dilate(ink.leftover[spot], np.ones((3, 3), np.uint8)) & ink.band[spot]
    ends = cv2.connectedComponentsWithStats(touched)[3][1:]
    return len(ends) == 2 and math.dist(*ends) >= ENDS_APART * diagonal


def is_a_stray_stroke(writing: Writing, size: float, ink: TracedInk, trace: Trace) -> bool:
    """A dash beyond the end of its line, an arrowhead, or an angle's arc that reads as a c."""
    box = writing.box
    if writing.text in set("cC()"):
        arcs = (symbol.box for symbol in trace.symbols if symbol.kind == "angle")
        own = [blob for blob in ink.blobs if share_inside(blob.box, grown(box, 2)) > 0.7]
        is_boxed = any(share_inside(box, grown(arc, 2)) > 0.7 for arc in arcs)
        return is_boxed and any(is_an_arc(blob, ink) for blob in own)
    if len(writing.text) == 1 and writing.confidence < SURE:
        is_solid = ink.depth[window(box)].max(initial=0) >= SOLID * max(box.width, box.height)
        if is_solid and min(box.width, box.height) >= 0.6 * size:
            return True
    if writing.text not in TALL_STROKES or box.height >= STUNTED * size:
        return False
    heads = (s.box for s in trace.symbols if s.kind in ("head", "tick", "parallel"))
    return (
        writing.text.isupper()
        or any(s.dashed and s.offset_of(box.center) <= IN_LINE * size for s in trace.segments)
        or any(share_inside(box, grown(head, 2)) > 0.3 for head in heads)
    )


def with_ring(writing: Writing, ink: TracedInk) -> Writing:
    """A digit in a ring numbers a part, and is no measure."""
    if writing.text in set("123456") and (ring := _ring_round(writing.box, ink)):
        writing.box, writing.text = ring, PART_NUMBERS[int(writing.text) - 1]
        writing.glyphs = {}
    return writing


def _ring_round(box: Box, ink: TracedInk) -> Box | None:
    """The ring may be a piece of ink round the digit's box, or have been boxed with the digit."""
    for ring in [*(b.box for b in ink.blobs if share_inside(box, b.box) > 0.99), box]:
        longer, shorter = max(ring.width, ring.height), min(ring.width, ring.height)
        if longer <= min(1.25 * shorter, 3 * box.height) and _is_a_ring(ring, ink):
            return ring
    return None


def _is_a_ring(box: Box, ink: TracedInk) -> bool:
    """Ink all the way round, that is not the figure's lines, with paper on both sides of it."""
    centers = box.center + 0.05 * box.height * (np.indices((5, 5)).reshape(2, -1).T - 2)[:, None]
    for radius in np.arange(RING_RADII[0] * box.height, RING_RADII[1] * box.height, 0.25):
        inside, on, outside = (
            (sample(ink.darkness, centers + k * radius * _CIRCLE) > MIN_INK_LEVELS).mean(1)
            for k in (0.7, 1, 1.35)
        )
        on_lines = sample(ink.band, centers + radius * _CIRCLE).mean(1)
        if ((on >= WHOLE_RING) & (inside < 0.6) & (outside < 0.5) & (on_lines < 0.25)).any():
            return True
    return False


def is_in_hatching(writing: Writing, ink: TracedInk) -> bool:
    """Whether some writing was read out of the slanting strokes of a hatching."""
    if len(writing.text) >= HACHURES and set(writing.text) <= set("7/l"):
        return True
    is_slanted = set(writing.text) <= set("zZ∠/")
    return is_slanted and bool(ink.hatching[window(grown(writing.box, 2))].any())


def as_solid_arrow(symbol: Symbol, size: float, ink: TracedInk, trace: Trace) -> Symbol:
    """A small solid arrow part of the way along a line is often boxed as a dot or a tick. It is
    told by its ink, which tapers one way on both sides of the line."""
    center = symbol.box.center
    near = [line for line in trace.segments if line.distance_to(center) <= size]
    if symbol.kind not in ("dot", "tick") or len(near) != 1 or near[0].dashed:
        return symbol
    line = near[0]
    foot = line.at(line.fraction_of(center))
    if min(math.dist(foot, end) for end in (line.start, line.end)) < size:
        return symbol
    way = np.subtract(line.end, line.start) / line.length
    along, aside = np.arange(-size, size, 0.5), np.arange(0, size / 2, 0.5)
    halves = []
    for normal in np.array([[-way[1], way[0]], [way[1], -way[0]]]):
        spots = foot + along[:, None, None] * way + aside[:, None] * normal
        halves.append(sample(ink.mask, spots).cumprod(1).sum(1) / 2)
    swell = np.sum([half - np.median(half) for half in halves], axis=0)
    wide = np.flatnonzero(swell >= 1)
    wide = max(np.split(wide, np.flatnonzero(np.diff(wide) > 1) + 1), key=len)
    if len(wide) < 8 or len(wide) / 2 < 0.7 * swell.max():
        return symbol
    slope = np.corrcoef(along[wide], swell[wide])[0, 1] if np.ptp(swell[wide]) >= 1.5 else 0.0
    if abs(slope) < TAPERING or min(half[wide].max() - np.median(half) for half in halves) < 1:
        return symbol
    middle = Point(*(foot + along[wide].mean() * way).tolist())
    return replace(symbol, kind="parallel", box=around(middle, len(wide) / 4 + 1), count=1)
