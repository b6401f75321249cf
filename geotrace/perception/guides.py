"""Dimension lines and leaders that the parser took for lines of the figure."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from geotrace.figure.geometry import Arc, Circle, Point, Segment, loose_ends
from geotrace.perception.ink import Ink

# As shares of the picture's longer side: the gap that counts as touching, how far a dimension
# line's stop reaches to each side of it, and the shortest piece worth cutting off a line.
TOUCHING, STOP, SHORTEST_TAIL = 0.02, 0.018, 0.035
# A line is coloured, or black, if this share of it is.
MOSTLY = 0.7
# A guide is at most this share as wide as the figure's lines.
THINNER = 0.85
FULLY_INKED = 0.9


def without_guides(
    ink: Ink, segments: Sequence[Segment], rounds: Sequence[Circle | Arc]
) -> list[Segment]:
    """The segments, less those that only measure or point, and cut back where one runs on."""
    return _without_dimensions(ink, _without_black_hairlines(ink, segments, rounds))


def _without_black_hairlines(
    ink: Ink, segments: Sequence[Segment], rounds: Sequence[Circle | Arc]
) -> list[Segment]:
    """Textbooks draw a figure in colour, and its guides thinner and in the black of its writing."""
    tints = {segment: ink.tints(segment) for segment in segments}
    coloured = [s for s in segments if (tints[s] > 0).mean() >= MOSTLY]
    if len(coloured) < (1 if rounds else 3):
        return list(segments)
    widest = THINNER * float(np.median([ink.width(segment) for segment in coloured]))
    kept = []
    for segment in segments:
        places = np.flatnonzero(tints[segment] > 0)
        if (tints[segment] < 0).mean() >= MOSTLY:
            kept += [segment] if ink.width(segment) > widest else []
            continue
        ends, arrows = [segment.start, segment.end], list(segment.arrows)
        last = len(tints[segment]) - 1
        for side, place in enumerate(places[[0, -1]] if len(places) > 1 else ()):
            tail = Segment(ends[side], segment.at(place / last))
            is_guide = tail.length >= SHORTEST_TAIL * ink.side and ink.width(tail) <= widest
            if is_guide and (ink.tints(tail) < 0).mean() >= MOSTLY / 2:
                ends[side], arrows[side] = tail.end, False
        kept.append(replace(segment, start=ends[0], end=ends[1], arrows=(arrows[0], arrows[1])))
    return kept


def _without_dimensions(ink: Ink, segments: Sequence[Segment]) -> list[Segment]:
    """A ray's arrow ends in the open, and a dimension line's against a stop."""
    reach = TOUCHING * ink.side
    kept, tips = [], []
    for segment in segments:
        stops = _stops(ink, segment)
        # One that its measure interrupts is traced as two halves, each with a loose end.
        loose = loose_ends(segment, segments, reach) if stops else []
        if stops and all(end in stops or end in loose for end in (segment.start, segment.end)):
            tips += stops
        else:
            kept.append(segment)

    def is_extension(segment: Segment) -> bool:
        others = [other for other in kept if other is not segment]
        loose = loose_ends(segment, kept, reach)
        touched = sum(segment.distance_to(end) <= reach for o in others for end in (o.start, o.end))
        return touched <= 2 and any(
            segment.distance_to(tip) <= reach and math.dist(tip, end) <= 4 * reach
            for tip in tips
            for end in loose
        )

    return [segment for segment in kept if not (tips and is_extension(segment))]


def _stops(ink: Ink, segment: Segment) -> list[Point]:
    """The tips of a segment's arrows that have a line across them."""
    found = []
    for tip, tail, arrow in zip(
        (segment.start, segment.end), (segment.end, segment.start), segment.arrows, strict=True
    ):
        way = np.subtract(tip, tail) / segment.length * STOP * ink.side
        across = np.array([-way[1], way[0]])
        for ahead in np.linspace(-0.5, 1, 7) if arrow else ():
            middle = tip + ahead * way
            bar = Segment(Point(*(middle - 1.6 * across)), Point(*(middle + 1.6 * across)))
            if ink.coverage(bar, reach=0.2) >= FULLY_INKED:
                found.append(tip)
                break
    return found
