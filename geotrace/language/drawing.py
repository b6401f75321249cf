"""What the drawn figure can tell the reader, where the words leave something open."""

from __future__ import annotations

import math
from functools import cached_property
from itertools import combinations

from geotrace.algebra.expression import Part, Unknown, walk
from geotrace.figure import drawing, plane, shapes
from geotrace.figure.facts import sides_of
from geotrace.figure.figure import Figure
from geotrace.figure.geometry import Point, Segment, bearing
from geotrace.figure.problem import Problem, Run
from geotrace.language.pictured import problem_of

# A point that is said to be on a side is drawn this close to it, as a share of its length.
NEAR_SIDE = 0.06
# Drawn sides may be meant as parallel, and an arc as a half circle, within this many degrees.
LOOKS_PARALLEL, LOOKS_HALF = 7.0, 20.0


class Depiction:
    """The named points and straight runs of a figure. With no figure, it is empty."""

    def __init__(self, figure: Figure | None) -> None:
        problem = problem_of(figure) if figure else Problem()
        self.working = drawing.Drawing(problem)
        self.points = dict(problem.points)
        self.runs, self.rings, self.regions = problem.lines, problem.circles, problem.regions
        self.facts = [given.fact for given in problem.facts]
        self.on_circles = {name for ring in self.rings for name in ring.points}
        self.centers = {ring.center for ring in self.rings}
        marks = figure.marks if figure else ()
        self.arcs = [
            mark.points for mark in marks if mark.kind == "angle" and len(mark.points) == 3
        ]
        written = {text.text for text in figure.texts if text.role == "other"} if figure else set()
        self.has_axes = "North" in written or {"x", "y"} <= written
        leaves = (node for fact in self.facts for side in sides_of(fact) for node in walk(side))
        self.unknowns = sorted({leaf.name for leaf in leaves if isinstance(leaf, Unknown)})
        self._polygons: dict[int, list[Run]] = {}

    def polygons(self, corners: int) -> list[Run]:
        """Every triangle, or every quadrilateral, whose sides are drawn."""
        if corners not in self._polygons:
            self._polygons[corners] = list(shapes.cycles(self.working, corners))
        return self._polygons[corners]

    @cached_property
    def sector(self) -> Run:
        """The points of the one sector that is drawn, with its centre in the middle, or none."""
        ring = self.rings[0] if len(self.rings) == 1 else None
        ends = [name for name in ring.points if self.joins(ring.center, name)] if ring else []
        return (ends[0], ring.center, ends[1]) if ring and len(ends) == 2 else ()

    @property
    def is_reflex_sector(self) -> bool:
        sweeps = [end - start for ring in self.rings for start, end in ring.ink]
        return bool(self.sector) and 180 + LOOKS_HALF < sum(sweeps) < 360 - LOOKS_HALF

    @property
    def semicircles(self) -> list[Run]:
        """The ends of each arc that is drawn as half a circle."""
        return [
            (start, end)
            for ring in self.rings
            if any(abs(stop - first - 180) < LOOKS_HALF for first, stop in ring.ink)
            for start, end in combinations(ring.points, 2)
            if self.angle(start, ring.center, end) > 180 - LOOKS_HALF
        ]

    def _slant(self, first: Run, second: Run) -> float:
        return plane.slant(self.working.direction(first), self.working.direction(second))

    def lowest(self, sides: list[tuple[str, str]], among_parallels: bool) -> tuple[str, str]:
        """The side that a polygon stands on: the lowest of the most nearly level."""
        if among_parallels:
            paired = [
                s
                for s in sides
                if any(o != s and self._slant(s, o) < LOOKS_PARALLEL for o in sides)
            ]
            sides = paired or sides

        def rank(side: tuple[str, str]) -> tuple[float, float, float]:
            tilt = plane.slant(self.working.direction(side), 1)
            return tilt // 15, -sum(self.points[name].y for name in side) // 10, -self.length(*side)

        return min(sides, key=rank)

    def across_and_upright(self, corners: Run) -> list[tuple[str, str]]:
        """Two neighbouring sides of a rectangle, the more nearly level first."""
        sides = plane.sides(corners)[:2]
        return sorted(sides, key=lambda side: plane.slant(self.working.direction(side), 1))

    def matched(self, first: Part, second: Part) -> tuple[Part, Part]:
        """Two polygons, with the second's corners in the order in which they match the first's."""
        if not self.has(*first.names, *second.names) or len(first.names) != len(second.names):
            return first, second
        names = second.names
        orders = [way[i:] + way[:i] for way in (names, names[::-1]) for i in range(len(names))]
        return first, Part(
            "polygon",
            min(orders, key=lambda order: shapes.unlikeness(self.working, first.names, order)),
        )

    def in_turn(self, names: Run) -> Run:
        """A quadrilateral's letters in their order round it, which some books do not keep to."""
        if len(names) != 4 or len(set(names)) < 4 or not self.has(*names):
            return names
        a, b, c, d = names
        for corners in (names, (a, b, d, c), (a, c, b, d)):
            spots = self.working.at(corners)
            is_convex = len({plane.turn(*each) > 0 for each in plane.corners(spots)}) == 1
            is_drawn = all(self.joins(*side) for side in plane.sides(corners))
            if is_drawn and (is_convex or corners == names) or is_convex and corners == names:
                return corners
        return names

    def has(self, *names: str) -> bool:
        return all(name in self.points for name in names)

    def joins(self, *names: str) -> bool:
        """Whether one drawn line passes through all these points."""
        return any(set(names) <= set(run) for run in self.runs)

    def is_dashed(self, *names: str) -> bool:
        return any(set(names) <= set(run) for run in self.working.problem.dashed)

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
