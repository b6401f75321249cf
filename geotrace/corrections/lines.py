"""Draw a line that was missed, and rub out a line or a curve that is not there."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from operator import and_

from geotrace.corrections import points, statements
from geotrace.errors import FactError
from geotrace.figure import incidence, plane
from geotrace.figure.drawing import Drawing
from geotrace.figure.facts import Fact, parts_of
from geotrace.figure.figure import Figure
from geotrace.figure.geometry import Arc, Circle, Point, Segment, circle_crossings, line_crossing
from geotrace.figure.kinds import ARCS, LINES, SLICES
from geotrace.figure.merging import merge_collinear
from geotrace.figure.shapes import polygon_outlines
from geotrace.language.pictured import problem_of

# A line is tested at so many places for whether it leaves a shape.
_SAMPLES = 20
_ROUND_PARTS = ("circle", *ARCS, *SLICES)


def joined(figure: Figure, start: str, end: str) -> Figure:
    """The figure with a line between two points, and a point wherever that crosses another.

    A line across a hollow of a closed shape is dashed, so that it leaves the shape as it was.
    """
    at, reach = points.places(figure), incidence.tolerance(figure)
    line = Segment(at[start], at[end])
    if line.length <= reach:
        raise FactError(f"{start} and {end} are at one place")
    if _through(figure, start, end):
        return figure
    line = replace(line, dashed=_spans_a_hollow(figure, line, reach))
    for spot in _crossings(figure, line, reach):
        if all(math.dist(spot, point.position) > 2 * reach for point in figure.points):
            spot = Point(round(spot.x, 2), round(spot.y, 2))
            figure = points.added(figure, points.next_name(figure), spot, labelled=False)
    apart = []
    for other in figure.segments:
        merged = merge_collinear([line, other], reach)
        if len(merged) == 1 and not (other.dashed or line.dashed):
            line = merged[0]
        else:
            apart.append(other)

    def is_on(*spots: Point) -> bool:
        return all(line.distance_to(spot) <= 2 * reach for spot in spots)

    explained = [u for u in figure.unread if u.kind == "line" and is_on(u.box.center)]
    return replace(
        figure,
        segments=(*(s for s in apart if not (s.dashed and is_on(s.start, s.end))), line),
        guides=tuple(
            guide
            for guide in figure.guides
            if not (isinstance(guide.shape, Segment) and is_on(guide.shape.start, guide.shape.end))
        ),
        unread=tuple(each for each in figure.unread if each not in explained),
        notes=tuple(note for note in figure.notes if note not in map(str, explained)),
        rulings=replace(figure.rulings, joined=(*figure.rulings.joined, (start, end))),
    )


def _spans_a_hollow(figure: Figure, line: Segment, reach: float) -> bool:
    """Whether a line has both its ends on one closed outline, and passes outside it."""
    at, drawing = points.places(figure), Drawing(problem_of(figure))
    start, end = plane.to_spot(line.start), plane.to_spot(line.end)
    along = [plane.between(start, end, (n + 0.5) / _SAMPLES) for n in range(_SAMPLES)]
    for polygon in polygon_outlines(drawing):
        sides = [Segment(at[a], at[b]) for a, b in plane.sides(polygon)]
        gaps = [
            min(side.distance_to((spot.real, -spot.imag)) for side in sides)
            for spot in (start, end, *along)
        ]
        outside = (not plane.contains(drawing.at(polygon), spot) for spot in along)
        if max(gaps[:2]) <= reach and any(map(and_, outside, (gap > reach for gap in gaps[2:]))):
            return True
    return False


def _crossings(figure: Figure, line: Segment, reach: float) -> Iterator[Point]:
    found = [
        spot
        for other in figure.segments
        if not incidence.in_line(figure, line, other)
        and (spot := line_crossing(line, other))
        and other.distance_to(spot) <= reach
    ]
    # A tangent that is drawn a little inside its circle does not cross it.
    for circle in figure.circles:
        if circle.radius - line.offset_of(circle.center) > reach:
            found += circle_crossings(line, circle)
    return (spot for spot in found if line.distance_to(spot) <= reach)


def cut(figure: Figure, start: str, end: str) -> Figure:
    """The figure without the ink between two points, and without what was written on it."""
    if start == end or not (found := _through(figure, start, end)):
        raise FactError(f"no line joins {start} and {end}")
    at, reach = points.places(figure), incidence.tolerance(figure)
    left = [segment for segment in figure.segments if segment not in found]
    for whole in found:
        near, far = sorted((at[start], at[end]), key=whole.fraction_of)
        stubs = (
            Segment(whole.start, near, whole.dashed, (whole.arrows[0], False)),
            Segment(far, whole.end, whole.dashed, (False, whole.arrows[1])),
        )
        left += [stub for stub in stubs if stub.length > reach]
    after = replace(figure, segments=tuple(left))

    def has_gone(names: Sequence[str]) -> bool:
        return any(_through(figure, *p) and not _through(after, *p) for p in pairwise(names))

    def is_about_it(fact: Fact) -> bool:
        return any(has_gone(p.points) for p in parts_of(fact) if p.kind in (*LINES, "angle"))

    # The writing and marks of a fact are found by the lines that were there.
    return replace(
        (plain := statements.without(figure, is_about_it)),
        segments=after.segments,
        rulings=replace(
            plain.rulings, joined=tuple(e for e in plain.rulings.joined if not has_gone(e))
        ),
        marks=tuple(mark for mark in plain.marks if not has_gone(mark.points)),
    )


def without_ends_at(figure: Figure, name: str) -> Figure:
    """Cut each line that ends at a point back to its next point."""
    for segment in figure.segments:
        run = [point.name for point in incidence.points_on_segment(figure, segment)]
        if len(run) > 1 and name in (run[0], run[-1]):
            ends = run[:2] if name == run[0] else run[-2:]
            figure = cut(figure, *ends) if _through(figure, *ends) else figure
    return figure


def without_curve(figure: Figure, names: Sequence[str], is_arc: bool) -> Figure:
    """Remove the one circle or arc that has a point as its centre, or passes through some."""
    kind = "arc" if is_arc else "circle"
    curves: list[Circle | Arc] = [*figure.arcs] if is_arc else [*figure.circles]

    def center(curve: Circle | Arc) -> set[str]:
        return {point.name for point in [incidence.center_of(figure, curve)] if point}

    def named(curve: Circle | Arc) -> set[str]:
        return center(curve) | {point.name for point in incidence.points_on_circle(figure, curve)}

    found = [c for c in curves if center(c) == set(names)] if names else []
    found = found or [curve for curve in curves if named(curve) >= set(names)]
    if len(found) != 1:
        raise FactError(
            f"it could be {len(found)} {kind}s; name more of its points"
            if found
            else f"the figure has no such {kind}"
        )
    rest: list[Circle | Arc] = [*figure.circles, *figure.arcs]
    rest.remove(found[0])

    def is_about_it(fact: Fact) -> bool:
        parts = [set(part.points) for part in parts_of(fact) if part.kind in _ROUND_PARTS]
        return any(p <= named(found[0]) and not any(p <= named(c) for c in rest) for p in parts)

    return replace(
        statements.without(figure, is_about_it),
        circles=tuple(curve for curve in rest if isinstance(curve, Circle)),
        arcs=tuple(curve for curve in rest if isinstance(curve, Arc)),
    )


def _through(figure: Figure, start: str, end: str) -> list[Segment]:
    return [
        segment
        for segment in figure.segments
        if {start, end} <= {point.name for point in incidence.points_on_segment(figure, segment)}
    ]
