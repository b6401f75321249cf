"""The working drawing, which grows as the facts add points, lines and circles to it."""

from __future__ import annotations

import cmath
import itertools
import statistics
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from geotrace.algebra.expression import Part, angle, length
from geotrace.figure import plane
from geotrace.figure.facts import Equation, Fact, Relation
from geotrace.figure.problem import Problem, Ring, Run

# Runs that share two points are one line unless they slant apart by more degrees than this.
SAME_LINE = 12.0
# A point this near to a circle, as a share of its radius, may be meant to lie on it.
NEAR_RIM = 0.15
# In a drawing that was built to the facts, things meet only if they are this near.
COINCIDENT = 1e-5


class Unresolved(Exception):
    """A fact or a goal that speaks of something which the figure lacks."""


@dataclass(eq=False)
class Round:
    """A circle of the working drawing."""

    center: str
    points: list[str] = field(default_factory=list)
    radius: float = 0.0
    ink: tuple[tuple[float, float], ...] = ()


def segment(start: str, end: str) -> Part:
    return Part("segment", (start, end))


def parallel(first: Run, second: Run) -> Relation:
    return Relation("parallel", (segment(*first), segment(*second)))


def perpendicular(first: Run, second: Run) -> Relation:
    return Relation("perpendicular", (segment(*first), segment(*second)))


def equal(first: Run, second: Run) -> Equation:
    """Two segments, or two angles, of one size."""
    measure = length if len(first) == 2 else angle
    return Equation(measure(*first), measure(*second))


class Drawing:
    """Points, lines and circles. The positions of `unplaced` points are only a guess."""

    def __init__(self, problem: Problem, unplaced: frozenset[str] = frozenset()) -> None:
        self.problem = problem
        self.spots = plane.to_spots(problem.points)
        self.unplaced = set(unplaced)
        self.lines: list[Run] = list(problem.lines)
        self.circles = [Round(c.center, list(c.points), c.radius, c.ink) for c in problem.circles]
        self.polygons: list[Run] = []
        self.assumed: list[str] = []
        self.doubts: list[str] = []
        self.size = plane.extent(self.spots.values())
        # The polygons' outlines, by the lines that they were traced from. Points never move.
        self.traced: dict[tuple[Run, ...], list[Run]] = {}

    @classmethod
    def of_placed(cls, problem: Problem) -> Drawing:
        """The drawing alone, without the points of its lines and circles that have no position."""

        def placed(names: Run) -> Run:
            return tuple(name for name in names if name in problem.points)

        lines = tuple(run for run in map(placed, problem.lines) if len(run) > 1)
        rings = (
            replace(c, points=placed(c.points)) for c in problem.circles if placed((c.center,))
        )
        return cls(replace(problem, lines=lines, circles=tuple(rings)))

    def at(self, names: Iterable[str]) -> list[complex]:
        return [self.spots[name] for name in names]

    def placed(self, *names: str) -> bool:
        return self.unplaced.isdisjoint(names)

    def direction(self, line: Run) -> complex:
        return self.spots[line[-1]] - self.spots[line[0]]

    def assume(self, words: str) -> None:
        if words not in self.assumed:
            self.assumed.append(words)

    def doubt(self, words: str) -> None:
        if words not in self.doubts:
            self.doubts.append(words)

    def shows(self, *names: str) -> bool:
        """Whether a picture shows these points, so that how they look can decide something."""
        return self.placed(*names) and not self.problem.is_sketch

    def near(self, share: float) -> float:
        """A tolerance for a picture's errors. A drawing that was made from the words has none."""
        return COINCIDENT if self.problem.is_sketch else share

    def add_point(self, letter: str, spot: complex, *parents: str) -> str:
        """Make up a point, which is as well placed as the points that it comes from."""
        names = (f"{letter}{n}" for n in itertools.count(1))
        name = next(name for name in names if name not in self.spots)
        self.spots[name] = spot
        if not self.placed(*parents):
            self.unplaced.add(name)
        return name

    def line_through(self, *names: str) -> Run | None:
        return next(filter(set(names).issubset, self.lines), None)

    def add_line(self, *names: str) -> None:
        """Put points on one line: in the drawing's order, or else in the order given."""
        run = tuple(dict.fromkeys(names))
        if len(run) < 2 or self.line_through(*run):
            return
        if self.placed(*run):
            run = plane.in_order(run, self.spots)
            while other := next((line for line in self.lines if self._joins(run, line)), None):
                self.lines.remove(other)
                run = plane.in_order(other + run, self.spots)
        self.lines.append(run)

    def _joins(self, run: Run, other: Run) -> bool:
        return (
            len(set(run) & set(other)) >= 2
            and self.placed(*other)
            and (
                set(other) <= set(run)
                or len(run) == 3
                or plane.slant(self.direction(run), self.direction(other)) < SAME_LINE
            )
        )

    def put_on_line(self, point: str, line: Run) -> list[Fact]:
        """Put a point anywhere on a line. Where its place in the run is unknown, a fact says so."""
        if point in line or self.line_through(point, *line):
            return []
        if self.placed(point, *line):
            self.add_line(point, *line)
            return []
        return [parallel((line[0], point), line)]

    def rays(self, vertex: str) -> list[Run]:
        """The rays drawn from a point, anticlockwise, each as its points going outwards."""
        found: list[Run] = []
        taken: set[str] = set()
        for run in self.lines:
            if vertex in run:
                place = run.index(vertex)
                for ray in (run[:place][::-1], run[place + 1 :]):
                    if ray and taken.isdisjoint(ray):
                        found.append(ray)
                        taken.update(ray)
        return sorted(found, key=lambda ray: cmath.phase(self.direction((vertex, ray[-1]))))

    def radius_of(self, circle: Round) -> float:
        if circle.radius:
            return circle.radius
        center = self.spots[circle.center]
        distances = [abs(spot - center) for spot in self.at(circle.points)]
        return statistics.median(distances or [self.size / 3])

    def off_rim(self, circle: Round, spot: complex) -> float:
        """How far a point is from a circle, as a share of its radius."""
        return abs(abs(spot - self.spots[circle.center]) / (self.radius_of(circle) or 1.0) - 1)

    def put_on_circle(self, circle: Round, *names: str) -> None:
        if circle.center in names:
            raise Unresolved(f"{circle.center} is the circle's centre, so it is not on the circle")
        circle.points += [name for name in dict.fromkeys(names) if name not in circle.points]

    def rim_point(self, circle: Round) -> str:
        """A point on the circle: one that a radius is drawn to, if there is one."""
        if not circle.points:
            spot = self.spots[circle.center] + self.radius_of(circle) * cmath.exp(0.4j)
            circle.points.append(self.add_point("R", spot, circle.center))
        return min(circle.points, key=lambda name: not self.line_through(circle.center, name))

    def circle(self, part: Part, *through: str) -> Round:
        """The circle that a part names; of several, the one that best passes `through` points."""
        if missing := [name for name in through if name not in self.spots]:
            raise Unresolved(f"the figure has no point {missing[0]}")
        if len(part.names) > 2:
            return self._circle_through(part.names)
        if len(part.names) == 2:
            return self._circle_about(*part.names)
        found = [c for c in self.circles if not part.names or c.center == part.names[0]]
        if found:
            return self._likeliest_circle(part, found, through)
        if part.names:
            self.circles.append(Round(part.names[0]))
        elif len(through) >= 3:
            return self._circle_through(through)
        elif self.problem.lines and not through:
            raise Unresolved("the figure has no circle")
        else:
            middle = sum(self.at(through), 0j) / max(len(through), 1)
            center = self.add_point("O", middle + 0.1j * self.size * (len(through) != 2))
            self.unplaced.add(center)
            self.circles.append(Round(center))
        return self.circles[-1]

    def _likeliest_circle(self, part: Part, found: list[Round], through: Run) -> Round:
        def rank(circle: Round) -> tuple[float, bool, float]:
            return self._misses(circle, through), bool(circle.ink), -self.radius_of(circle)

        best, *others = sorted(found, key=rank)
        if through and set(through) <= set(best.points):
            others = [c for c in others if set(through) <= set(c.points)]
        elif through and self.placed(*through):
            others = [c for c in others if self._misses(c, through) < self.near(NEAR_RIM)]
        others = [c for c in others if len(set(c.points) & set(best.points)) < 3]
        if any(bool(circle.ink) == bool(best.ink) for circle in others):
            self.doubt(f"“{part}” could be more than one circle")
        return best

    def _circle_about(self, center: str, point: str) -> Round:
        """Of the circles about a centre, the one through a point; a new one if none is."""
        about = [circle for circle in self.circles if circle.center == center]
        drawn = [
            c
            for c in about
            if c.radius and self.off_rim(c, self.spots[point]) < self.near(NEAR_RIM)
        ]
        found = [c for c in about if point in c.points] or drawn * self.placed(center, point)
        found = found or [c for c in about if not c.points and not c.radius]
        if not found:
            self.circles.append(Round(center))
        circle = min(found or self.circles[-1:], key=lambda c: self._misses(c, (point,)))
        self.put_on_circle(circle, point)
        return circle

    def _misses(self, circle: Round, names: Run) -> float:
        return sum(self.off_rim(circle, self.spots[n]) for n in names if n not in circle.points)

    def _circle_through(self, names: Run) -> Round:
        best = min(self.circles, key=lambda c: self._misses(c, names), default=None)
        if not (best and best.radius and self.placed(*names)):
            best = next((c for c in self.circles if len(set(names) & set(c.points)) > 2), best)
            if best and len(set(names) & set(best.points)) < 3 and not best.radius:
                best = None
        is_on = best is not None and len(set(names) & set(best.points)) > 2
        if best is None or (
            not is_on and self._misses(best, names) > self.near(NEAR_RIM) * len(names)
        ):
            best = Round(self.add_point("O", plane.circumcenter(*self.at(names[:3])), *names))
            self.circles.append(best)
        self.put_on_circle(best, *names)
        return best

    def rings(self) -> tuple[Ring, ...]:
        """The circles as they stand, each with at least one point."""
        rings = []
        for circle in self.circles:
            self.rim_point(circle)
            points = tuple(circle.points)
            if self.placed(circle.center, *points):
                points = plane.around(self.spots[circle.center], points, self.spots)
            rings.append(Ring(circle.center, points, self.radius_of(circle), circle.ink))
        return tuple(rings)
