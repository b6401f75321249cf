"""Marks that the parser took for lines of the figure: right-angle boxes, ticks and angle arcs."""

from __future__ import annotations

import itertools
import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from geotrace.figure.geometry import (
    Arc,
    Box,
    Point,
    Segment,
    angle_between,
    line_crossing,
    loose_ends,
    polar,
)
from geotrace.figure.trace import Symbol, Trace
from geotrace.perception.annotation.boxes import around, gap_to, grown, union
from geotrace.perception.annotation.ink import path_of
from geotrace.perception.ink import Ink

# As shares of the picture's longer side: the largest mark, and the gap that counts as touching.
LARGEST, TOUCHING = 0.17, 0.02
# Degrees by which a mark may be off square, or off parallel.
ASKEW = 12.0
# The sides of a box are within this ratio of each other, and its arms this many times as long.
SQUARISH, ARM = 1.5, 1.5
FULLY_INKED = 0.85
# An angle's arc bows out by at least this share of its chord.
BOWED = 0.035
# The largest radius of an angle's arc, without and with writing beside it, as shares of the
# picture's longer side.
BARE_ARC, WRITTEN_ARC = 0.13, 0.3
# Levels out of 255 by which a fill differs from what is around it.
OTHER_COLOUR = 15


def without_marks(ink: Ink, trace: Trace) -> Trace:
    """The trace with each short line that is really a mark turned into that symbol."""
    segments, symbols = [], list(trace.symbols)
    for segment in trace.segments:
        mark = None
        if segment.length <= LARGEST * ink.side and not any(segment.arrows):
            longer = [other for other in trace.segments if other.length >= ARM * segment.length]
            mark = _as_box(ink, segment, longer) or _as_tick(ink, segment, longer, trace)
            mark = mark or _as_arc(ink, segment, longer)
        if mark is None:
            is_stray = _is_writing(ink, segment, trace) or _is_decoration(ink, segment, trace)
            segments += [] if is_stray else [segment]
        elif not any(_repeats(mark, other) for other in symbols):
            symbols.append(mark)
    arcs = [arc for arc in trace.arcs if not _marks_an_angle(ink, arc, segments, symbols)]
    for arc in trace.arcs:
        if arc not in arcs:
            mark = Symbol("angle", _box_of(*map(Point._make, path_of(arc, 9)[0].tolist())))
            symbols += [] if any(_repeats(mark, other) for other in symbols) else [mark]
    return replace(trace, segments=tuple(segments), arcs=tuple(arcs), symbols=tuple(symbols))


def _marks_an_angle(
    ink: Ink, arc: Arc, lines: Sequence[Segment], symbols: Sequence[Symbol]
) -> bool:
    """An arc between two lines that go on well past it, near where they meet. So is a sector's in
    the corner of a polygon, but that is larger or shaded, or has no writing at its middle."""
    reach = TOUCHING * ink.side
    ends = [polar(arc.center, arc.radius, degrees) for degrees in (arc.start, arc.end)]
    middle = polar(arc.center, arc.radius, (arc.start + arc.end) / 2)
    arms = ([s for s in lines if s.distance_to(end) <= 2 * reach] for end in ends)
    for first, second in itertools.product(*arms):
        vertex = line_crossing(first, second) if first is not second else None
        if vertex is None or max(first.distance_to(vertex), second.distance_to(vertex)) > reach:
            continue
        radii = [math.dist(vertex, spot) for spot in (*ends, middle)]
        radius = radii[-1]
        if max(radii) > SQUARISH * min(radii) or min(first.length, second.length) < 2 * radius:
            continue
        crown = Segment(polar(arc.center, arc.radius, (arc.start + arc.end) / 2 + 5), middle)
        inside = Segment(vertex, middle).at(0.6)
        outside = Segment(vertex, middle).at(1 + 2 * reach / radius)
        if np.abs(ink.colour_at(inside) - ink.colour_at(outside)).max() > OTHER_COLOUR:
            continue
        is_written = any(s.kind == "text" and gap_to(s.box, middle) <= 3 * reach for s in symbols)
        if is_written and _is_accent(ink, crown, first):
            return True
        if radius <= (WRITTEN_ARC if is_written else BARE_ARC) * ink.side:
            return True
    return False


def _is_writing(ink: Ink, stroke: Segment, trace: Trace) -> bool:
    """A short line that runs mostly through writing, or that touches writing and nothing else."""
    if stroke.length > LARGEST * ink.side:
        return False
    boxes = [symbol.box for symbol in trace.symbols if symbol.kind == "text"]
    share = np.mean([any(gap_to(box, stroke.at(k / 8)) <= 1 for box in boxes) for k in range(9)])
    is_alone = len(loose_ends(stroke, trace.segments, TOUCHING * ink.side)) == 2
    return bool(share > 0.6 or (share > 0 and is_alone and not (trace.circles or trace.arcs)))


def _is_decoration(ink: Ink, stroke: Segment, trace: Trace) -> bool:
    """A short stroke of colour that stops in the open, in a figure whose long lines are all black,
    is a piece of an angle's arc or of writing."""
    if stroke.length > LARGEST * ink.side or stroke.dashed:
        return False
    lines = [line for line in trace.segments if line.length > LARGEST * ink.side]
    is_loose = bool(loose_ends(stroke, lines, TOUCHING * ink.side))
    is_apart = is_loose and not (trace.circles or trace.arcs) and len(lines) > 1
    return is_apart and all(_is_accent(ink, stroke, line) for line in lines)


def _is_accent(ink: Ink, stroke: Segment, line: Segment) -> bool:
    """Whether a stroke is in colour, beside a line that is black."""
    return bool((ink.tints(stroke) > 0).mean() > 0.5 and ink.tints(line).mean() < -0.5)


def _box_of(*points: Point) -> Box:
    return union(around(point, 1) for point in points)


def _repeats(mark: Symbol, other: Symbol) -> bool:
    reach = max(mark.box.width, mark.box.height) / 2
    return mark.kind == other.kind and math.dist(mark.box.center, other.box.center) <= reach


def _as_box(ink: Ink, side: Segment, lines: Sequence[Segment]) -> Symbol | None:
    """A side of a small square, two sides of which lie along lines that go on past it."""
    reach = TOUCHING * ink.side
    alongside = [line for line in lines if angle_between(line, side) <= ASKEW]
    for foot, free in ((side.start, side.end), (side.end, side.start)):
        if any(line.distance_to(free) <= reach for line in lines):
            continue
        bases = [
            b
            for b in lines
            if angle_between(b, side) >= 90 - ASKEW and b.distance_to(foot) <= reach
        ]
        for base, arm in itertools.product(bases, alongside):
            corner = line_crossing(base, arm)
            if corner is None or max(base.distance_to(corner), arm.distance_to(corner)) > reach:
                continue
            top = Segment(free, arm.at(arm.fraction_of(free)))
            is_square = 1 / SQUARISH <= top.length / side.length <= SQUARISH
            if is_square and arm.distance_to(top.end) <= reach and ink.coverage(top) >= FULLY_INKED:
                return Symbol("right_angle", _box_of(corner, foot, free, top.end))
    return None


def _as_tick(ink: Ink, tick: Segment, lines: Sequence[Segment], trace: Trace) -> Symbol | None:
    """A short line with its middle on a longer one, and its ends on nothing."""
    if len(loose_ends(tick, trace.segments, TOUCHING * ink.side)) < 2:
        return None
    crossed = (line for line in lines if angle_between(line, tick) >= 90 - ASKEW)
    if any(line.distance_to(tick.at(0.5)) <= tick.length / 6 for line in crossed):
        return Symbol("tick", _box_of(tick.start, tick.end))
    return None


def _as_arc(ink: Ink, chord: Segment, lines: Sequence[Segment]) -> Symbol | None:
    """A short line across a corner, whose ink bows away from the vertex."""
    reach = TOUCHING * ink.side
    arms = ([s for s in lines if s.distance_to(end) <= reach] for end in (chord.start, chord.end))
    for first, second in itertools.product(*arms):
        vertex = line_crossing(first, second) if first is not second else None
        if vertex is None or max(first.distance_to(vertex), second.distance_to(vertex)) > reach:
            continue
        near, far = sorted(math.dist(vertex, end) for end in (chord.start, chord.end))
        is_across = far <= min(SQUARISH * near, LARGEST * ink.side)
        is_accent = _is_accent(ink, chord, first)
        if is_across and ink.bow(chord, vertex) >= BOWED * chord.length * (not is_accent):
            box = _box_of(chord.start, chord.end)
            return Symbol("angle", grown(box, chord.length / 8))
    return None
