"""Where ticks, arcs, boxes, arrowheads and leader lines go."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence

from geotrace.figure.drafting.shapes import Curve, Fill, Pen, Polyline, Shape
from geotrace.figure.figure import Mark
from geotrace.figure.geometry import Point, Segment, bearing, polar

# Sizes, as multiples of the size of the writing.
TICK, BOX, ANGLE_ARC, SPACING, HEAD = 0.3, 0.6, 0.9, 0.22, 0.6
HEAD_HALF_ANGLE_DEGREES = 20.0
# Parallel arrows stand this far along their segment, clear of ticks at its middle.
PARALLEL_AT = 0.62


def wedge(first: Point, vertex: Point, last: Point) -> tuple[float, float]:
    """The bearings between which an angle of at most 180° runs, anticlockwise.

    >>> wedge(Point(0, -1), Point(0, 0), Point(1, 0))
    (0.0, 90.0)
    """
    start, end = bearing(vertex, first), bearing(vertex, last)
    if (end - start) % 360 > 180:
        start, end = end, start
    return start, start + (end - start) % 360


def arrowhead(tip: Point, tail: Point, size: float, color: str) -> Fill:
    back = bearing(tip, tail)
    barbs = (polar(tip, HEAD * size, back + side * HEAD_HALF_ANGLE_DEGREES) for side in (-1, 1))
    return Fill(((tip, *barbs),), color)


def leader(text: Point, corners: Sequence[Point], size: float, pen: Pen) -> Iterator[Shape]:
    """An arrow from writing that stands outside its angle, into the angle."""
    start, end = wedge(*corners)
    tip = polar(corners[1], 1.2 * size, (start + end) / 2)
    outside = (bearing(corners[1], text) - start) % 360 > end - start
    if outside and math.dist(text, tip) > 2 * size:
        tail = polar(text, 1.1 * size, bearing(text, tip))
        yield Polyline((tail, tip), pen)
        yield arrowhead(tip, tail, 0.7 * size, pen.color)


def _spread(middle: Point, along: float, count: int, gap: float) -> list[Point]:
    return [polar(middle, gap * (index - (count - 1) / 2), along) for index in range(count)]


def _ticks(ends: Sequence[Point], mark: Mark, size: float, pen: Pen) -> Iterator[Shape]:
    along, half = bearing(*ends), mark.size / 2 if mark.size else TICK * size
    middle = Segment(ends[0], ends[1]).at(0.5 if mark.at is None else mark.at)
    for spot in _spread(middle, along, mark.count, SPACING * size):
        yield Polyline(tuple(polar(spot, half, along + turn) for turn in (-90, 90)), pen)


def _chevrons(ends: Sequence[Point], mark: Mark, size: float, pen: Pen) -> Iterator[Shape]:
    # Unless it is known, parallel segments point the same way, whichever end is named first.
    is_ahead = mark.at is not None or (bearing(*ends) + 65) % 360 < 180
    start, end = ends if is_ahead else reversed(ends)
    along, barb = bearing(start, end), 0.85 * mark.size if mark.size else 1.5 * TICK * size
    middle = Segment(start, end).at(PARALLEL_AT if mark.at is None else mark.at)
    for tip in _spread(polar(middle, 0.4 * barb, along), along, mark.count, 0.75 * barb):
        left, right = (polar(tip, barb, along + turn) for turn in (-145, 145))
        yield Polyline((left, tip, right), pen)


def box_side(mark: Mark, size: float) -> float:
    return mark.size or BOX * size


def arc_radii(mark: Mark, size: float) -> list[float]:
    """The radius of each of an angle's arcs."""
    first = mark.size - SPACING * size * (mark.count - 1) / 2 if mark.size else ANGLE_ARC * size
    return [max(first, SPACING * size) + index * SPACING * size for index in range(mark.count)]


def _box(corners: Sequence[Point], mark: Mark, size: float, pen: Pen) -> Iterator[Shape]:
    (first, second), side = wedge(*corners), box_side(mark, size)
    near, far = (polar(corners[1], side, arm) for arm in (first, second))
    yield Polyline((near, polar(near, side, second), far), pen)


def _arcs(corners: Sequence[Point], mark: Mark, size: float, pen: Pen) -> Iterator[Shape]:
    start, end = wedge(*corners)
    for radius in arc_radii(mark, size):
        yield Curve(corners[1], radius, pen, (end, start + 360) if mark.reflex else (start, end))


# By a mark's kind and the number of its points.
MARKS: dict[tuple[str, int], Callable[[Sequence[Point], Mark, float, Pen], Iterator[Shape]]] = {
    ("tick", 2): _ticks,
    ("parallel", 2): _chevrons,
    ("right_angle", 3): _box,
    ("angle", 3): _arcs,
}
