"""Dimension lines and leaders that the parser took for lines of the figure."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import product

import numpy as np

from geotrace.figure.geometry import Arc, Circle, Point, Segment, angle_between, loose_ends
from geotrace.figure.trace import Trace
from geotrace.perception.annotation.ink import Stroke, path_of
from geotrace.perception.ink import Ink

# As shares of the picture's longer side: the gap that counts as touching, how far a dimension
# line's stop reaches to each side of it, and the shortest piece worth cutting off a line.
TOUCHING, STOP, SHORTEST_TAIL = 0.02, 0.018, 0.035
# A dimension line is no further than this share of that side from the line that it measures.
BESIDE = 0.08
# A line is coloured, or black, if this share of it is.
MOSTLY = 0.7
# A guide is at most this share as wide as the figure's lines.
THINNER = 0.85
FULLY_INKED = 0.9
# The slopes by which a stop may be off square: it may be level though its line is not.
LEANS = (0.0, -0.35, 0.35, -0.7, 0.7)


def without_guides(ink: Ink, trace: Trace) -> list[Segment]:
    """The segments, less those that only measure or point, and cut back where one runs on."""
    segments = _without_black_hairlines(ink, trace.segments, [*trace.circles, *trace.arcs])
    return _without_dimensions(ink, segments, trace)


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


def _without_dimensions(ink: Ink, segments: Sequence[Segment], trace: Trace) -> list[Segment]:
    """A ray's arrow ends in the open, and a dimension line's against a stop."""
    reach = TOUCHING * ink.side
    kept, tips = [], []
    for segment in segments:
        whole = _to_its_tips(segment, trace)
        if _spans_a_gap(ink, whole, trace):
            tips += [whole.start, whole.end]
            continue
        stops = _stops(ink, segment)
        # One that its measure interrupts is traced as two halves, each with a loose end.
        loose = loose_ends(segment, segments, reach) if stops else []
        if stops and all(end in stops or end in loose for end in (segment.start, segment.end)):
            tips += stops
        else:
            kept.append(segment)

    trimmed = (_less_extensions(segment, kept, tips, reach) for segment in kept)
    return [segment for segment in trimmed if segment]


def _to_its_tips(line: Segment, trace: Trace) -> Segment:
    """A line with large arrowheads may be traced only as far as their backs."""
    ends, arrows = [line.start, line.end], list(line.arrows)
    for box in (symbol.box for symbol in trace.symbols if symbol.kind == "head"):
        size, place = max(box.width, box.height), line.fraction_of(box.center)
        if not 0 <= place <= 1 and line.offset_of(box.center) <= size / 4:
            side = int(place > 1)
            if math.dist(ends[side], box.center) <= size:
                ends[side], arrows[side] = line.at(place + (side - 0.5) * size / line.length), True
    return replace(line, start=ends[0], end=ends[1], arrows=(arrows[0], arrows[1]))


def _runs_beside(ink: Ink, line: Segment, others: Sequence[Segment]) -> bool:
    """Whether a line keeps close beside another all the way, as a dimension does by its side."""
    nearest, furthest = TOUCHING * ink.side, BESIDE * ink.side
    return any(
        all(nearest < other.distance_to(end) < furthest for end in (line.start, line.end))
        for other in others
        if angle_between(line, other) < 3
    )


def _spans_a_gap(ink: Ink, line: Segment, trace: Trace) -> bool:
    """A line with two heads and writing at its middle, which abuts on something at both ends or
    touches nothing at all. The parser often misses the heads of a small one."""
    ways = (line.start, line.end), (line.end, line.start)
    middle = Segment(line.at(0.3), line.at(0.7))
    boxes = [symbol.box for symbol in trace.symbols if symbol.kind == "text"]
    if not any(middle.distance_to(box.center) <= max(box.width, 2 * box.height) for box in boxes):
        return False
    heads = [arrow or ink.has_head(*way) for arrow, way in zip(line.arrows, ways, strict=True)]
    if not all(heads) and not (any(heads) and _runs_beside(ink, line, trace.segments)):
        return False
    strokes: list[Stroke] = [*trace.segments, *trace.circles, *trace.arcs]
    inner = Segment(line.at(0.06), line.at(0.94))
    spots = (
        spot for s in strokes if not _is_within(s, line) for spot in path_of(s, 48)[0].tolist()
    )
    if all(heads) and all(inner.distance_to(Point(*spot)) > ink.astray for spot in spots):
        return True
    return all(any(_has_bar(ink, *way, reach) for reach in ((0, 1.6), (-1.6, 0))) for way in ways)


def _is_within(stroke: Stroke, line: Segment) -> bool:
    return (
        isinstance(stroke, Segment) and max(map(line.distance_to, (stroke.start, stroke.end))) < 1
    )


def _less_extensions(
    segment: Segment, segments: Sequence[Segment], tips: Sequence[Point], reach: float
) -> Segment | None:
    """A line that runs on past a dimension line's tip ends where it last meets the figure. If it
    meets the figure in only one place, it is all extension."""
    loose = loose_ends(segment, segments, reach)
    near = [tip for tip in tips if segment.distance_to(tip) <= reach]
    extended = [end for end in loose if any(math.dist(tip, end) <= 5 * reach for tip in near)]
    if not extended:
        return segment
    others = (end for s in segments if s is not segment for end in (s.start, s.end))
    met = [segment.fraction_of(end) for end in others if segment.distance_to(end) <= reach]
    met += [at for at, end in enumerate((segment.start, segment.end)) if end not in extended]
    start, end = min(met, default=0), max(met, default=0)
    if (end - start) * segment.length <= 3 * reach or len(loose) > len(extended) >= len(met) - 1:
        return None
    return replace(segment, start=segment.at(start), end=segment.at(end))


def _stops(ink: Ink, segment: Segment) -> list[Point]:
    """The tips of a segment's arrows that have a line across them."""
    ways = (segment.start, segment.end), (segment.end, segment.start)
    headed = (way for way, arrow in zip(ways, segment.arrows, strict=True) if arrow)
    return [tip for tip, tail in headed if _has_bar(ink, tip, tail, (-1.6, 1.6))]


def _has_bar(ink: Ink, tip: Point, tail: Point, reach: tuple[float, float]) -> bool:
    """Whether a line runs across an arrow's tip, between two distances to its side, in `STOP`s."""
    way = np.subtract(tip, tail) / math.dist(tip, tail) * STOP * ink.side
    for ahead, lean in product(np.linspace(-0.5, 1, 7), LEANS):
        middle, across = tip + ahead * way, np.array([-way[1], way[0]]) + lean * way
        start, end = (Point(*(middle + aside * across)) for aside in reach)
        if ink.coverage(Segment(start, end), reach=0.2) >= FULLY_INKED:
            return True
    return False
