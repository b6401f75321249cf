"""The constructed figure as the search sees it: what is joined to what, and in which order.

Coordinates decide arrangements and which theorems are worth trying. They never supply a value.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import combinations, count, permutations

from geotrace.figure import plane
from geotrace.figure.geometry import Point
from geotrace.figure.problem import Run
from geotrace.solver.resolved import Resolved

# A ray is its line's index, and whether it runs the way the line's points are listed.
Ray = tuple[int, bool]

# Points this close, as a share of the figure's size, are at one place; rays whose angle has a
# sine this small are in one line.
COINCIDENT = 1e-4
FLAT = 1e-3


class Sketch:
    """Points, lines and circles, to which auxiliary ones can be added.

    `made` says how each auxiliary point was made, and from which others. The lines from index
    `drawn` on are not in the drawing, and from `named` on not in the problem either.
    `tolerance` is how closely, relatively, the figure meets its facts. `measured` are the polygons
    whose areas matter, and `dissections` give them as pieces, each added or taken away. `coined`
    points were made up in resolving the problem, and `unlabelled` ones have no letter in it.
    """

    def __init__(self, problem: Resolved, points: Mapping[str, Point]) -> None:
        self.at = plane.to_spots(points)
        self.size = max((abs(p - q) for p, q in combinations(self.at.values(), 2)), default=1.0)
        self.lines: list[list[str]] = []
        self.line_of: dict[tuple[str, str], int] = {}
        self.rays: dict[str, dict[str, Ray]] = {name: {} for name in self.at}
        self.circles = [(ring.center, list(ring.points)) for ring in problem.circles]
        self.polygons = list(problem.polygons)
        self.made: dict[str, tuple[str, Run]] = {}
        self.tolerance = 0.0
        self.seen: dict[Hashable, list] | None = None
        self._turns: dict[Run, int] = {}
        self._triangles: list[Run] | None = None
        for run in problem.lines:
            self.join(*run)
        self.drawn = self.named = len(self.lines)
        self.measured: list[Run] = []
        self.dissections: list[tuple[Run, list[tuple[int, Run]]]] = []
        self.coined: set[str] = set()
        self.unlabelled: frozenset[str] = frozenset()

    @contextmanager
    def held_still(self) -> Iterator[None]:
        """While nothing is added to the sketch, what has been `seen` in it is remembered."""
        self.seen = {}
        try:
            yield
        finally:
            self.seen = None

    def apart(self, a: str, b: str) -> bool:
        return abs(self.at[a] - self.at[b]) > COINCIDENT * self.size

    def join(self, *names: str) -> None:
        """Put these points on one line, which extends the line through two of them if any."""
        known = [self.line_of[pair] for pair in combinations(names, 2) if pair in self.line_of]
        index = known[0] if known else len(self.lines)
        run = list(self.lines[index]) if known else []
        for name in names:
            if all(self.apart(name, other) for other in run):
                run.append(name)
        if len(run) < 2 or (known and run == self.lines[index]):
            return
        along = self.at[run[1]] - self.at[run[0]]
        run.sort(key=lambda name: (self.at[name] / along).real)
        self.lines[index : index + 1], self._triangles = [run], None
        for (i, a), (j, b) in permutations(enumerate(run), 2):
            self.line_of[a, b] = index
            self.rays[a][b] = (index, j > i)

    def add_point(self, place: complex, how: str, parents: Iterable[str]) -> str | None:
        """Name a new point, unless one is there already. `how` has {} for its name."""
        if self.point_at(place) is not None:
            return None
        name = next(name for n in count(1) if (name := f"H{n}") not in self.at)
        self.at[name], self.rays[name] = place, {}
        self.made[name] = (how.replace("{}", name), tuple(parents))
        return name

    def cross(self, a: str, b: str, c: str, d: str) -> str | None:
        """The point where lines ab and cd meet, which is added if need be and if it can be."""
        name = self.crossing(a, b, c, d)
        if name is not None or (place := self.meeting_place(a, b, c, d)) is None:
            return name
        shares = {
            (p, q): plane.along(place, self.at[p], self.at[q]).real for p, q in ((a, b), (c, d))
        }
        sides = {"".join(pair[:: 1 if t > 0 else -1]): 0 < t < 1 for pair, t in shares.items()}
        short, long = sorted(sides, key=sides.__getitem__)
        how = f"Let {a}{b} and {c}{d} meet at {{}}"
        if not sides[short]:
            meeting = f"to meet {long}" if sides[long] else f"and {long} to meet"
            how = f"Extend {short} {meeting} at {{}}"
        if (name := self.add_point(place, how, (a, b, c, d))) is not None:
            self.join(a, b, name)
            self.join(c, d, name)
        return name

    def drop(self, point: str, a: str, b: str) -> str | None:
        """Add the foot of the perpendicular to line ab, unless a point is there already."""
        how = f"Draw {point}{{}} ⊥ {a}{b}"
        if (foot := self.add_point(self.foot_place(point, a, b), how, (point, a, b))) is not None:
            self.join(a, b, foot)
            self.join(point, foot)
        return foot

    def point_at(self, place: complex) -> str | None:
        reach = max(FLAT, self.tolerance) * self.size
        return next((name for name, at in self.at.items() if abs(at - place) < reach), None)

    def joined(self, a: str, b: str) -> bool:
        return b in self.rays[a]

    def between(self, a: str, middle: str, b: str) -> bool:
        """Whether the three are known to be in one line, in this order."""
        first, second = self.rays[middle].get(a), self.rays[middle].get(b)
        return first is not None and second == (first[0], not first[1])

    def inside(self, a: str, b: str) -> list[str]:
        """The points between two points of a line."""
        if (a, b) not in self.line_of:
            return []
        run = self.lines[self.line_of[a, b]]
        first, last = sorted((run.index(a), run.index(b)))
        return run[first + 1 : last]

    def line(self, a: str, b: str) -> list[str]:
        return self.lines[self.line_of[a, b]] if (a, b) in self.line_of else []

    def arms(self, vertex: str) -> list[str]:
        """One point on each ray from the vertex: the nearest, and with a letter if possible."""
        seen = {} if self.seen is None else self.seen
        if vertex in seen:
            return seen[vertex][:]
        here, made, plain = self.at[vertex], self.made, self.unlabelled
        ranked = sorted(
            self.rays[vertex], key=lambda p: (p in made, p in plain, abs(self.at[p] - here))
        )
        chosen: dict[Ray, str] = {}
        for name in ranked:
            chosen.setdefault(self.rays[vertex][name], name)
        return seen.setdefault(vertex, list(chosen.values()))[:]

    def turn(self, a: str, vertex: str, b: str) -> int:
        """1 if the short way from ray a to ray b is anticlockwise, -1 if not, 0 if in line."""
        if (way := self._turns.get((a, vertex, b))) is None:
            first, second = self.at[a] - self.at[vertex], self.at[b] - self.at[vertex]
            cross = plane.cross(first, second)
            way = 0 if abs(cross) <= FLAT * abs(first) * abs(second) else 1 if cross > 0 else -1
            self._turns[a, vertex, b], self._turns[b, vertex, a] = way, -way
        return way

    def angle(self, a: str, vertex: str, b: str) -> float:
        return abs(plane.turn(self.at[a], self.at[vertex], self.at[b]))

    def length(self, a: str, b: str) -> float:
        return abs(self.at[a] - self.at[b])

    def signed_area(self, corners: Run) -> float:
        return plane.signed_area([self.at[name] for name in corners])

    def looks_parallel(self, a: str, b: str, c: str, d: str) -> bool:
        return plane.is_parallel(self.at[b] - self.at[a], self.at[d] - self.at[c], self.tolerance)

    def crossing(self, a: str, b: str, c: str, d: str) -> str | None:
        """The point that lines ab and cd are known to share."""
        other = self.line(c, d)
        return next((name for name in self.line(a, b) if name in other), None)

    def meeting_place(self, a: str, b: str, c: str, d: str) -> complex | None:
        p, q, r, s = self.at[a], self.at[b], self.at[c], self.at[d]
        is_parallel = plane.is_parallel(q - p, s - r, max(FLAT, self.tolerance))
        return None if is_parallel else plane.meet(p, q, r, s)

    def foot_place(self, point: str, a: str, b: str) -> complex:
        return plane.foot(self.at[point], self.at[a], self.at[b])

    def corners(self, polygon: Run) -> Run:
        """A polygon's vertices without those at which it goes straight on."""
        return tuple(b for a, b, c in plane.corners(polygon) if not self.between(a, b, c))

    def triangles(self) -> list[Run]:
        if self._triangles is None:
            self._triangles = [
                (a, b, c)
                for a in self.at
                for b, c in combinations(sorted(name for name in self.rays[a] if name > a), 2)
                if self.joined(b, c) and self.turn(b, a, c) and self.turn(a, b, c)
            ]
        return self._triangles
