"""Rough positions for the points that the facts name and no picture shows."""

from __future__ import annotations

import cmath
import itertools
import math
import random
from collections.abc import Iterator
from dataclasses import replace

from geotrace.figure import plane
from geotrace.figure.facts import Relation
from geotrace.figure.problem import Problem, Run
from geotrace.solver.resolving.lowering import named_parts

# Where the senses of some corners are known, a sketch is the best of this many.
DRAFTS = 12
SETTLING_ROUNDS = 4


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
        drafts = (sketcher.draft() for _ in range(DRAFTS if problem.turns else 1))
        best = min(
            drafts, key=lambda s: sum(plane.turn(s[c], s[b], s[a]) < 0 for a, b, c in problem.turns)
        )
        yield replace(problem, points=plane.to_points(best))


class _Sketcher:
    def __init__(self, problem: Problem, rng: random.Random) -> None:
        self.problem, self.rng = problem, rng
        self.drawn = plane.to_spots(problem.points)
        self.missing = missing_points(problem)
        self.size = plane.extent(self.drawn.values())
        self.middle = sum(self.drawn.values(), 0j) / max(len(self.drawn), 1)
        polygons = (p.names for p in named_parts(problem) if p.kind == "polygon" and p.names)
        self.polygons = sorted(dict.fromkeys(polygons), key=len, reverse=True)
        self.runs: list[Run] = [run for run in problem.lines if len(run) > 2]
        self.rims = {ring.center: list(ring.points) for ring in problem.circles}
        for fact in (given.fact for given in problem.facts):
            if isinstance(fact, Relation) and fact.kind in ("on", "midpoint", "diameter"):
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
            self._spread(spots, polygon, self._anywhere(), sense)
        for name in self.missing:
            spots.setdefault(name, self.middle + 2 * (self._anywhere() - self.middle))
        shares = [self._gaps(len(run) - 1) for run in self.runs]
        for _ in range(SETTLING_ROUNDS):
            for center, rim in self.rims.items():
                self._settle_on_circle(spots, center, rim)
            for run, places in zip(self.runs, shares, strict=True):
                self._settle_on_line(spots, run, places)
        return spots

    def _anywhere(self) -> complex:
        return self.middle + self.size * complex(self.rng.gauss(0, 0.2), self.rng.gauss(0, 0.2))

    def _gaps(self, count: int) -> list[float]:
        """Uneven marks from 0 to 1, with so many gaps between them."""
        marks = [0.0, *itertools.accumulate(self.rng.uniform(0.3, 1.3) for _ in range(count))]
        return [mark / (marks[-1] or 1) for mark in marks]

    def _spread(self, spots: dict[str, complex], cycle: Run, center: complex, sense: int) -> None:
        first = self.rng.uniform(0, math.tau)
        for name, share in zip(cycle, self._gaps(len(cycle)), strict=False):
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
