"""What the drawn figure can tell the reader, where the words leave something open."""

from __future__ import annotations

import math
from collections.abc import Iterator
from functools import cached_property
from itertools import combinations

from geotrace.figure.figure import Figure
from geotrace.figure.geometry import Arc, Circle, Point, Segment, bearing
from geotrace.figure.incidence import center_of, points_on_circle, points_on_segment

# A point that is said to be on a side is drawn this close to it, as a share of its length.
NEAR_SIDE = 0.06


class Drawing:
    """The named points and straight runs of a figure. With no figure, it is empty."""

    def __init__(self, figure: Figure | None) -> None:
        self._figure = figure or Figure(0, 0)
        self._curves: list[Circle | Arc] = [*self._figure.circles, *self._figure.arcs]
        self.points = {point.name: point.position for point in self._figure.points}

    @cached_property
    def runs(self) -> list[tuple[str, ...]]:
        """The points of each drawn line, in order."""
        runs = [points_on_segment(self._figure, segment) for segment in self._figure.segments]
        return [tuple(point.name for point in run) for run in runs if len(run) > 1]

    @cached_property
    def on_circles(self) -> set[str]:
        """The points that are drawn on a circle or an arc."""
        return {p.name for curve in self._curves for p in points_on_circle(self._figure, curve)}

    @cached_property
    def centers(self) -> set[str]:
        centers = (center_of(self._figure, curve) for curve in self._curves)
        return {center.name for center in centers if center}

    def has(self, *names: str) -> bool:
        return all(name in self.points for name in names)

    def joins(self, *names: str) -> bool:
        """Whether one drawn line passes through all these points."""
        return any(set(names) <= set(run) for run in self.runs)

    def is_between(self, name: str, start: str, end: str) -> bool:
        if not self.has(name, start, end) or name in (start, end):
            return False
        side = Segment(self.points[start], self.points[end])
        return side.distance_to(self.points[name]) <= NEAR_SIDE * side.length

    def near(self, spot: Point) -> str | None:
        """The point that is drawn at a spot, if there is one."""
        name = min(self.points, key=lambda name: math.dist(self.points[name], spot))
        reach = NEAR_SIDE * max(
            math.dist(self.points[name], other) for other in self.points.values()
        )
        return name if math.dist(self.points[name], spot) <= reach else None

    def length(self, start: str, end: str) -> float:
        return math.dist(self.points[start], self.points[end])

    def direction(self, start: str, end: str) -> float:
        """Degrees anticlockwise from the right, as seen."""
        return bearing(self.points[start], self.points[end])

    def angle(self, start: str, vertex: str, end: str) -> float:
        turn = abs(self.direction(vertex, start) - self.direction(vertex, end))
        return min(turn, 360 - turn)

    @cached_property
    def outline(self) -> tuple[str, ...]:
        """The corners of the figure, if it is one convex polygon with whatever lies within."""
        ends = [{run[0], run[-1]} for run in self.runs if self._has_all_on_one_side(run)]
        corners = [min(ends[0])] if ends else []
        while sides := [side for side in ends if corners[-1] in side]:
            ends.remove(sides[0])
            corners += sides[0] - {corners[-1]}
        return tuple(corners[:-1]) if len(corners) > 3 and corners[0] == corners[-1] else ()

    def _has_all_on_one_side(self, run: tuple[str, ...]) -> bool:
        heading = self.direction(run[0], run[-1])
        others = {name for other in self.runs for name in other} - set(run)
        return len({(self.direction(run[0], name) - heading) % 360 < 180 for name in others}) == 1

    def triangles(self) -> Iterator[tuple[str, str, str]]:
        """Every three points that drawn lines join in pairs."""
        joined = {frozenset(pair) for run in self.runs for pair in combinations(run, 2)}
        for corners in combinations(self.points, 3):
            sides = combinations(corners, 2)
            if all(frozenset(side) in joined for side in sides) and not self.joins(*corners):
                yield corners
