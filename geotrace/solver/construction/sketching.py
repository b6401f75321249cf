"""Rough positions for the points that the facts name and no picture shows."""

from __future__ import annotations

import cmath
import itertools
import math
import random
from collections.abc import Iterator

from geotrace.algebra.records import replace
from geotrace.figure import plane
from geotrace.figure.facts import Relation
from geotrace.figure.problem import Problem, Run
from geotrace.figure.shapes import QUADRILATERALS
from geotrace.solver.resolving.lowering import named_parts

# Where the facts say on which side things lie, a sketch is the best of this many.
DRAFTS = 12
SETTLING_ROUNDS = 4
SIDED = ("same_side", "opposite_sides", "inside", "anticlockwise")
EVEN = ("regular", "square", "equilateral", "equiangular")


def missing_points(problem: Problem) -> list[str]:
    """The points that the problem names and its drawing lacks."""
    names = [name for part in named_parts(problem) for name in part.points]
    names += [name for run in (*problem.lines, *problem.turns) for name in run]
    names += [name for ring in problem.circles for name in (ring.center, *ring.points)]
    return [name for name in dict.fromkeys(names) if name not in problem.points]


def sketches(problem: Problem, count: int) -> Iterator[Problem]:
    """The problem with its missing points placed at random, but roughly where the facts say."""
    rng = random.Random(0)
    sketcher = _Sketcher(problem, rng)
    for _ in range(count):
        best, fewest = {}, math.inf
        for _ in range(DRAFTS):
            draft = sketcher.draft()
            if (faults := sketcher.wrong_sides(draft)) < fewest:
                best, fewest = draft, faults
            if not faults:
                break
        yield replace(problem, points=plane.to_points(best))


class _Sketcher:
    def __init__(self, problem: Problem, rng: random.Random) -> None:
        self.problem, self.rng = problem, rng
        self.drawn = plane.to_spots(problem.points)
        self.missing = missing_points(problem)
        self.size = plane.extent(self.drawn.values())
        self.middle = sum(self.drawn.values(), 0j) / max(len(self.drawn), 1)
        polygons = (p.names for p in named_parts(problem) if p.kind == "polygon" and p.names)
        relations = [given.fact for given in problem.facts if isinstance(given.fact, Relation)]
        self.sided = [f for f in relations if f.kind in SIDED and all(p.points for p in f.args)]
        self.even = {fact.args[0].names for fact in relations if fact.kind in EVEN}
        shaped = {fact.args[0].names for fact in relations if fact.kind in (*EVEN, *QUADRILATERALS)}
        # Shapes of a known kind come first, so that the looser ones take their points from them.
        self.polygons = sorted(
            dict.fromkeys(polygons), key=lambda p: 0 if p in shaped else 1 / len(p)
        )
        self.runs: list[Run] = [run for run in problem.lines if len(run) > 2]
        self.rims = {ring.center: list(ring.points) for ring in problem.circles}
        self.touches = {
            frozenset(fact.args[0].names): (fact.args[1].names, fact.args[2].names[0])
            for fact in relations
            if fact.kind in ("tangent", "tangent_at") and len(fact.args) == 3
        }
        for fact in relations:
            if fact.kind in ("on", "midpoint", "diameter"):
                one, other = fact.args
                if other.kind == "segment":
                    self.runs.append((other.names[0], *one.names, other.names[1]))
                elif other.kind == "circle" and len(other.names) == 1:
                    self.rims.setdefault(other.names[0], []).extend(one.names)
                    if fact.kind == "diameter":
                        self.runs.append((one.names[0], *other.names, one.names[1]))

    def draft(self) -> dict[str, complex]:
        rng, spots = self.rng, dict(self.drawn)
        for ring in self.problem.circles:
            self._spread(spots, ring.points, spots.setdefault(ring.center, self._anywhere()), 1)
        for polygon in self.polygons:
            sense = 1 if self.problem.turns else rng.choice((1, -1))
            self._attach(spots, polygon, sense)
        for name in self.missing:
            spots.setdefault(name, self.middle + 2 * (self._anywhere() - self.middle))
        shares = [self._gaps(len(run) - 1) for run in self.runs]
        for _ in range(SETTLING_ROUNDS):
            for center, rim in self.rims.items():
                self._settle_on_circle(spots, center, rim)
            for run, places in zip(self.runs, shares, strict=True):
                self._settle_on_line(spots, run, places)
        for polygon in self.polygons:
            self._inscribe(spots, polygon)
        return spots

    def wrong_sides(self, spots: plane.Spots) -> int:
        """How many of the things that are said to lie on some side are on the other."""
        count = sum(plane.turn(spots[c], spots[b], spots[a]) < 0 for a, b, c in self.problem.turns)
        for fact in self.sided:
            at = [[spots[name] for name in part.points] for part in fact.args]
            first, last = at[0], at[-1]
            if fact.kind == "anticlockwise":
                count += plane.signed_area(first) < 0
            elif fact.kind == "inside":
                count += fact.args[1].kind == "polygon" and not plane.contains(last, first[0])
            else:
                one, other = (plane.along(point[0], *last).imag for point in at[:2])
                count += (one * other > 0) != (fact.kind == "same_side")
        return count

    def _attach(self, spots: dict[str, complex], polygon: Run, sense: int) -> None:
        """Draw a polygon on those of its vertices that have a place already."""
        shape: dict[str, complex] = {}
        self._spread(shape, polygon, self._anywhere(), sense)
        placed = [name for name in polygon if name in spots]
        factor, shift = 1 + 0j, 0j
        if len(placed) > 1:
            first, second = self.rng.sample(placed, 2)
            factor = (spots[second] - spots[first]) / (shape[second] - shape[first])
            shift = spots[first] - factor * shape[first]
        elif placed:
            shift = spots[placed[0]] - shape[placed[0]]
        for name, spot in shape.items():
            # A little off, or two shapes on one side could fall on each other.
            spots.setdefault(name, shift + factor * (spot + (self._anywhere() - self.middle) / 20))

    def _inscribe(self, spots: dict[str, complex], polygon: Run) -> None:
        """Put a circle that touches every side within. From outside, a fit flattens the polygon."""
        sides = plane.sides(polygon)
        touches = [self.touches[key] for key in map(frozenset, sides) if key in self.touches]
        if len(touches) < len(sides) or len({circle for circle, _ in touches}) > 1:
            return
        corners = [spots[name] for name in polygon]
        middle = plane.incenter(*corners) if len(corners) == 3 else sum(corners) / len(corners)
        places = dict.fromkeys(touches[0][0][:1], middle)
        for (start, end), (_, contact) in zip(sides, touches, strict=True):
            places[contact] = plane.foot(middle, spots[start], spots[end])
        spots.update({name: spot for name, spot in places.items() if name in self.missing})

    def _anywhere(self) -> complex:
        return self.middle + self.size * complex(self.rng.gauss(0, 0.2), self.rng.gauss(0, 0.2))

    def _gaps(self, count: int) -> list[float]:
        """Uneven marks from 0 to 1, with so many gaps between them."""
        marks = [0.0, *itertools.accumulate(self.rng.uniform(0.3, 1.3) for _ in range(count))]
        return [mark / (marks[-1] or 1) for mark in marks]

    def _spread(self, spots: dict[str, complex], cycle: Run, center: complex, sense: int) -> None:
        first = self.rng.uniform(0, math.tau)
        even = [i / len(cycle) for i in range(len(cycle))]
        for name, share in zip(
            cycle, even if cycle in self.even else self._gaps(len(cycle)), strict=False
        ):
            bearing = first + sense * math.tau * share
            spots.setdefault(name, center + cmath.rect(self.size / 2, bearing))

    def _settle_on_circle(self, spots: dict[str, complex], center: str, rim: list[str]) -> None:
        known = [name for name in rim if name in self.drawn] or rim
        radius = sum(abs(spots[name] - spots[center]) for name in known) / max(len(known), 1)
        for name in rim:
            if name not in self.drawn:
                spots[name] = spots[center] + cmath.rect(
                    radius, cmath.phase(spots[name] - spots[center])
                )

    def _settle_on_line(self, spots: dict[str, complex], run: Run, places: list[float]) -> None:
        """Move a run's free points to their places on the line through its two firmest."""
        on_rim = {name for center, rim in self.rims.items() for name in (center, *rim)}
        firmness = [(n in self.drawn, n in on_rim, n in (run[0], run[-1])) for n in run]
        i, j = sorted(range(len(run)), key=firmness.__getitem__)[-2:]
        start, step = spots[run[i]], (spots[run[j]] - spots[run[i]]) / (places[j] - places[i])
        for name, place in zip(run, places, strict=True):
            if name not in self.drawn:
                spots[name] = start + step * (place - places[i])
