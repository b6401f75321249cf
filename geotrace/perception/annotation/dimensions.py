"""Gives the measure on a dimension line to what its ends line up with."""

from __future__ import annotations

import math
from collections.abc import Iterator
from itertools import combinations, product
from operator import attrgetter

from geotrace.algebra.expression import Expression, Measure, Part, apply
from geotrace.figure.facts import Equation
from geotrace.figure.geometry import Arc, Segment, bearing
from geotrace.perception.annotation.circle_names import measure_of
from geotrace.perception.annotation.findings import Findings
from geotrace.perception.annotation.measures import open_measures
from geotrace.perception.annotation.scene import ParsedScene
from geotrace.perception.annotation.skeleton import Node, Round, Span

# A dimension line's end lines up with its point to within this many heights of a capital.
LINED_UP = 0.45
# A miss beyond its end counts for this much, since the tip of an arrow is often too faint to see.
UNSEEN_TIP = 0.5
# Degrees by which the two points of a dimension may be askew to its line.
ASKEW = 4.0

# What a line may measure: a cost, the measure, and the points that it is between.
Option = tuple[float, Expression, tuple[str, ...]]


def attach_dimensions(scene: ParsedScene, findings: Findings) -> None:
    """Give the measure of each dimension line to what its ends line up with."""
    for writing, quantity in open_measures(scene, findings).items():
        if writing in scene.dimensions:
            options = _dimensioned(scene, scene.dimensions[writing])
            if options:
                _, subject, points = min(options, key=lambda option: (option[0], str(option[1])))
                if findings.state(Equation(subject, quantity.tree), unit=quantity.unit):
                    findings.place(writing, "measure", points)


def _dimensioned(scene: ParsedScene, line: Segment) -> list[Option]:
    """What a dimension line may measure."""
    gauge = _Gauge(scene, line)
    return [*_between_points(gauge), *_to_a_side(gauge), *_of_circles(gauge), *_from_rims(gauge)]


class _Gauge:
    """A dimension line, with the points and the rims that line up with each of its ends."""

    def __init__(self, scene: ParsedScene, line: Segment) -> None:
        self.scene, self.skeleton, self.line = scene, scene.skeleton, line
        self.points = [self._points_at(end) for end in (0, 1)]
        self.rims = [self._rims_at(end) for end in (0, 1)]

    def miss(self, fraction: float, end: int) -> float:
        """How far a place along the line is from its start (0) or its end (1), in capitals."""
        beyond = (fraction - end) * (2 * end - 1) * self.line.length / self.scene.size
        return beyond * UNSEEN_TIP if beyond > 0 else -beyond

    def away(self, node: Node) -> float:
        return self.line.offset_of(node.position) / self.scene.size

    def is_askew(self, first: Node, second: Node, turn: float = 0.0) -> bool:
        slope = bearing(self.line.start, self.line.end) + turn
        return abs(math.remainder(bearing(first.position, second.position) - slope, 180)) > ASKEW

    def is_drawn(self, first: Node, second: Node) -> bool:
        return any(first in run and second in run for run in self.skeleton.runs)

    def sides_at(self, end: int) -> list[Span]:
        """The drawn sides that cross the line's direction squarely, level with one of its ends."""
        pairs = combinations(self.points[end], 2)
        return [Span(*two) for two in pairs if not self.is_askew(*two, 90) and self.is_drawn(*two)]

    def _points_at(self, end: int) -> dict[Node, float]:
        misses = {n: self.miss(self.line.fraction_of(n.position), end) for n in self.skeleton.nodes}
        return {node: miss for node, miss in misses.items() if miss <= LINED_UP}

    def _rims_at(self, end: int) -> list[Round]:
        line = self.line
        return [
            circle
            for circle, side in product(self.skeleton.rounds, (-1, 1))
            for reach in [line.fraction_of(circle.center) + side * circle.radius / line.length]
            if abs(self.miss(reach, end)) <= LINED_UP and _is_drawn(circle, line, side)
        ]


def _between_points(gauge: _Gauge) -> Iterator[Option]:
    starts, ends = gauge.points
    for start, end in product(starts, ends):
        if start is not end and not gauge.is_askew(start, end):
            cost = 4 * (starts[start] + ends[end]) + 0.1 * (gauge.away(start) + gauge.away(end))
            span = Span(start, end)
            yield cost + 0.7 * (not gauge.is_drawn(start, end)), span.measure, span.names


def _to_a_side(gauge: _Gauge) -> Iterator[Option]:
    for end in (0, 1):
        for side, (point, missed) in product(gauge.sides_at(1 - end), gauge.points[end].items()):
            yield 6 + missed + 0.1 * gauge.away(point), _distance(point, side), ()


def _of_circles(gauge: _Gauge) -> Iterator[Option]:
    for circle in gauge.skeleton.rounds:
        middle, half = gauge.line.fraction_of(circle.center), circle.radius / gauge.line.length
        reaches = {"diameter": [(-half, half)], "radius": [(-half, 0.0), (0.0, half)]}
        for measure, extents in reaches.items():
            worst = min(
                max(gauge.miss(middle + a, 0), gauge.miss(middle + b, 1)) for a, b in extents
            )
            if worst <= LINED_UP and (subject := measure_of(gauge.skeleton, circle, measure)):
                yield 2.5 + 4 * worst, subject, ()


def _from_rims(gauge: _Gauge) -> Iterator[Option]:
    """The width of a ring, and the height from a side to the top of an arch."""
    skeleton, line = gauge.skeleton, gauge.line
    for first, second in product(*gauge.rims):
        inner, outer = (
            measure_of(skeleton, circle, "radius")
            for circle in sorted((first, second), key=attrgetter("radius"))
        )
        is_a_ring = first != second and skeleton.center_of(first) is skeleton.center_of(second)
        if is_a_ring and inner and outer and line.length < max(first.radius, second.radius):
            yield 3.0, apply("-", outer, inner), ()
    for end in (0, 1):
        for circle, side in product(gauge.rims[end], gauge.sides_at(1 - end)):
            center = _level_with_center(gauge.scene, circle, line)
            radius = measure_of(skeleton, circle, "radius")
            if center and radius and line.length > circle.radius + gauge.scene.size:
                yield 5.0, apply("+", _distance(center, side), radius), ()


def _distance(point: Node, side: Span) -> Measure:
    return Measure("distance", (Part("point", (point.name,)), side.part))


def _is_drawn(circle: Round, line: Segment, side: int) -> bool:
    """Whether a circle has ink where it reaches furthest along a line, forwards or backwards."""
    way = bearing(line.start, line.end) + 180 * (side < 0)
    return not isinstance(circle, Arc) or (way - circle.start) % 360 <= circle.end - circle.start


def _level_with_center(scene: ParsedScene, circle: Round, line: Segment) -> Node | None:
    """A circle's centre, or a point on its rim that is as far along a line."""
    skeleton, middle = scene.skeleton, line.fraction_of(circle.center)
    level = (
        node
        for node in skeleton.rims[skeleton.rounds.index(circle)]
        if abs(line.fraction_of(node.position) - middle) * line.length <= LINED_UP * scene.size
    )
    return skeleton.center_of(circle) or next(level, None)
