"""Leader arrows and dimension lines: ink that ties writing to something further off."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from geotrace.figure.geometry import Box, Point, Segment, bearing
from geotrace.figure.trace import Symbol
from geotrace.perception.annotation.boxes import gap_to, grown, reach_of, share_inside, window
from geotrace.perception.annotation.ink import TracedInk
from geotrace.perception.annotation.spelling import quantity_of
from geotrace.perception.annotation.writing import Writing
from geotrace.perception.darkness import pieces_of
from geotrace.processing.parser_symbols import MARKS

# All in heights of a capital.
SHORTEST_LEADER = 0.6
PLAIN_LEADER = 1.7  # too long for any character
TAIL_GAP = 0.9  # from a leader's tail to its writing
SHAFT_GAP = 1.0  # from a dimension line to writing that stands beside it
SHAFT_BREAK = 0.7  # the blank on each side of writing that interrupts a dimension line
LONGEST_HEAD = 1.6
BAR = 0.5  # the shortest stop that ends a dimension line
# An arrowhead holds this many times the ink of as long a piece of its shaft.
HEAD_WEIGHT = 1.6
MAX_LEADERS = 60
# A line of the figure that crosses a shaft aslant hides this many times its own width of it.
CROSSING = 3.0
# Ink no lighter than this grey level is black, whatever fringe of colour it has.
BLACK = 60


class Leader(NamedTuple):
    """Where an arrow from some writing ends, and the bearing in which it points."""

    tip: Point
    heading: float
    box: Box


def pointer_ink(
    ink: TracedInk, writings: Sequence[Writing], symbols: Sequence[Symbol]
) -> np.ndarray:
    """The leftover ink that is neither writing nor a mark."""
    rest = ink.without(writing.box for writing in writings)
    for symbol in symbols:
        if symbol.kind in MARKS:
            spot = window(grown(symbol.box, 1))
            mark, coloured = rest[spot], ink.coloured[spot]
            if (mark & coloured).sum() > 0.3 * mark.sum():
                mark[cv2.dilate(coloured.astype(np.uint8), np.ones((3, 3), np.uint8)) > 0] = 0
            else:
                mark[:] = 0
    return rest


def find_leaders(
    ink: TracedInk,
    rest: np.ndarray,
    writings: Sequence[Writing],
    symbols: Sequence[Symbol],
    size: float,
    shortest: float = SHORTEST_LEADER,
) -> dict[Writing, Leader]:
    """The arrow that leads from each piece of writing that has one."""
    side = 2 * math.ceil(0.7 * ink.line_width + 0.5) + 1
    bridged = rest | cv2.dilate(rest, np.ones((side, side), np.uint8)) & ink.band
    labels, stats = pieces_of(bridged)
    arrows = [symbol.box for symbol in symbols if symbol.kind == "arrow"]
    long = 1 + np.flatnonzero(np.hypot(stats[1:, 2], stats[1:, 3]) >= shortest * size)
    leaders: dict[Writing, tuple[float, Leader]] = {}
    for label in long[:MAX_LEADERS] if writings else ():
        x, y, width, height, _ = stats[label].tolist()
        box = Box(x, y, x + width, y + height)
        spot = window(box)
        pixels = np.argwhere((labels[spot] == label) & (rest[spot] > 0))[:, ::-1] + (
            x + 0.5,
            y + 0.5,
        )
        boxed = any(share_inside(box, grown(arrow, 0.3 * size)) > 0.7 for arrow in arrows)
        for tail, tip, heading in _arrow_ends(pixels, size, boxed) if len(pixels) else ():
            writing = min(writings, key=lambda w: gap_to(w.box, tail) + _name_bias(w, size))  # noqa: B023
            gap = gap_to(writing.box, tail)
            leads = gap <= TAIL_GAP * size and gap_to(writing.box, tip) > gap + 0.3 * size
            if leads and gap < leaders.get(writing, (math.inf,))[0]:
                leaders[writing] = gap, Leader(tip, heading, box)
                break
    return {writing: leader for writing, (_, leader) in leaders.items()}


def without_arrowheads(
    ink: TracedInk, writings: Sequence[Writing], symbols: Sequence[Symbol], size: float
) -> tuple[list[Writing], list[Symbol]]:
    """The writing and the marks, less those that are really part of a long leader."""
    if not any(quantity_of(writing.text) for writing in writings):
        return list(writings), list(symbols)
    rest = ink.without(writing.box for writing in writings if len(writing.text) > 1)
    coloured = cv2.dilate(ink.coloured.astype(np.uint8) & rest, np.ones((3, 3), np.uint8))
    rest[(coloured > 0) & (ink.grey > BLACK)] = 0
    leaders = find_leaders(ink, rest, writings, symbols, size, PLAIN_LEADER)

    def is_part(box: Box, reach: float) -> bool:
        spot = window(box)
        return bool(rest[spot].sum() > 0.7 * ink.leftover[spot].sum()) and any(
            gap_to(box, leader.tip) <= reach
            and share_inside(box, grown(leader.box, 0.3 * size)) > 0.6
            for source, leader in leaders.items()
            if quantity_of(source.text) and source.box != box
        )

    return (
        [w for w in writings if len(w.text) > 1 or not is_part(w.box, 0.2 * size)],
        [s for s in symbols if s.kind not in MARKS or not is_part(s.box, math.inf)],
    )


def _name_bias(writing: Writing, size: float) -> float:
    """A leader is far more often a measure's than a letter's."""
    return 0.4 * size if writing.text[0].isupper() else 0.0


def _arrow_ends(pixels: np.ndarray, size: float, boxed: bool) -> list[tuple[Point, Point, float]]:
    """The ways in which a thin piece of ink could be an arrow: its tail, tip and heading."""
    first = pixels[np.hypot(*(pixels - pixels.mean(0)).T).argmax()]
    second = pixels[np.hypot(*(pixels - first).T).argmax()]
    length = math.dist(first, second)
    if length < SHORTEST_LEADER * size or len(pixels) > 0.45 * size * length:
        return []
    reach = min(0.5 * size, length / 2)
    ends = [(end, pixels[np.hypot(*(pixels - end).T) <= reach]) for end in (first, second)]
    ends.sort(key=lambda end: len(end[1]))
    ways = []
    for (tail, shaft), (tip, head) in (ends, ends[::-1]):
        if len(head) >= (0.7 if boxed else HEAD_WEIGHT) * len(shaft):
            ways.append((Point(*tail.tolist()), Point(*tip.tolist()), bearing(head.mean(0), tip)))
    return ways


def find_dimension(
    pixels: np.ndarray, box: Box, directions: Sequence[float], size: float, width: float
) -> Segment | None:
    """The dimension line, in one of some directions, that writing stands in or beside.
    `pixels` (n, 2) are those of `pointer_ink`, and `width` is that of the figure's lines."""
    offsets = pixels - box.center
    if (np.abs(offsets) < (box.width / 2 + 1.5 * size, box.height / 2 + 1.5 * size)).all(
        1
    ).sum() < size:
        return None
    best: tuple[float, Segment] | None = None
    for degrees in directions:
        along = np.array([math.cos(math.radians(degrees)), -math.sin(math.radians(degrees))])
        normal = np.array([-along[1], along[0]])
        u, v = offsets @ along, offsets @ normal
        half, depth = reach_of(box, (along[0], along[1])), reach_of(box, (normal[0], normal[1]))
        limit = depth + SHAFT_GAP * size
        near = (np.abs(v) < limit) & (np.abs(u) < half + 2.5 * size)
        if near.sum() < size:
            continue
        rows = np.convolve(np.bincount((v[near] + limit).astype(int)), [1, 2, 1])[1:-1]
        level = float(rows.argmax()) + 0.5 - limit
        blank = half + SHAFT_BREAK * size if abs(level) < depth else 0.0
        ends = [_dimension_end(sign * u, v - level, blank, size, width) for sign in (-1, 1)]
        if ends[0] and ends[1] and (best is None or abs(level) < best[0]):
            middle = np.array(box.center) + level * normal
            start, end = middle - ends[0] * along, middle + ends[1] * along
            best = abs(level), Segment(Point(*start.tolist()), Point(*end.tolist()))
    return best[1] if best else None


def _dimension_end(
    u: np.ndarray, v: np.ndarray, blank: float, size: float, width: float
) -> float | None:
    """How far along u a shaft on v = 0 runs to its stop or its arrow's tip, if it has either."""
    kept = (u >= 0) & (np.abs(v) <= 0.6 * size)
    steps, v = u[kept].astype(int), v[kept]
    length = int(steps.max(initial=0)) + 3
    shaft = np.bincount(steps[np.abs(v) <= max(1.3, 0.07 * size)], minlength=length)
    inked = np.flatnonzero(shaft)
    slack = max(3.0, 0.3 * size)
    if not len(inked) or inked[0] > max(blank, slack):
        return None
    breaks = np.flatnonzero((np.diff(inked) > max(slack, CROSSING * width)) & (inked[1:] > blank))
    first, last = inked[0], inked[breaks[0]] if len(breaks) else inked[-1]
    sides = [np.bincount(steps[side], minlength=length) for side in (v > 0, v <= 0)]
    outer = [
        np.bincount(steps[side], minlength=length) for side in (v > 0.27 * size, v < -0.27 * size)
    ]
    spread = sides[0] + sides[1]
    thin = max(1.0, float(np.percentile(spread[first : last + 1][shaft[first : last + 1] > 0], 25)))
    crossed = (np.minimum(*outer) > 0) | (np.maximum(*outer) >= 0.25 * size)
    stops = np.flatnonzero((spread >= BAR * size) & crossed)
    stops = stops[(stops >= first + 0.2 * size) & (stops <= last + slack)]
    heads = np.minimum(*sides) >= max(0.08 * size, 0.9 * thin, 1.5)
    stops = _past_crossings(stops, heads, size)
    if len(stops):
        # The back of a large head is as wide as a stop, but it tapers on to the tip.
        beyond = spread[
            stops[0] + max(3, round(0.25 * size)) : stops[0] + round(LONGEST_HEAD * size)
        ]
        if len(beyond) and beyond[0] > 1.5 * thin:
            return float(stops[0] + max(3, round(0.25 * size)) + beyond.argmin())
        return float(stops[0]) + 1.0
    tip = slice(max(first, last - round(0.8 * size)), last + 1)
    return float(last) + 1.0 if heads[tip].sum() >= 2 and last - first >= 0.4 * size else None


def _past_crossings(stops: np.ndarray, heads: np.ndarray, size: float) -> np.ndarray:
    """The stops along a shaft from the first that has an arrowhead beside it, if one has. A bare
    line before that is another dimension's extension, which only crosses this one."""
    bars = np.split(stops, np.flatnonzero(np.diff(stops) > 1) + 1) if len(stops) else []
    for bar in bars:
        near = heads[max(0, bar[0] - round(0.8 * size)) : bar[-1] + round(0.8 * size)]
        if near.sum() >= min(len(bar), 3) + 2:
            return stops[stops >= bar[0]]
    return stops
