"""Give coordinates to a figure that is built on a rectangle, a regular polygon or a right angle.

Each point is placed by a given fact from those before it. The constructed figure says only on which
side of a line a point lies.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations, permutations, product
from typing import NamedTuple

from geotrace.algebra.budget import Budget
from geotrace.algebra.expression import Number, Unknown, apply, calculate
from geotrace.figure import plane
from geotrace.figure.facts import Relation
from geotrace.figure.problem import Given, Run
from geotrace.solver.derivation.algebra import Algebra
from geotrace.solver.derivation.claims import Claim, Form, leaf
from geotrace.solver.derivation.givens import Givens
from geotrace.solver.derivation.patterns import in_line
from geotrace.solver.derivation.planning import Planner
from geotrace.solver.derivation.printing import listed
from geotrace.solver.derivation.reckoning import Pair, Reckoned
from geotrace.solver.derivation.wording import described, stated
from geotrace.solver.resolved import Resolved

# The regular polygons whose corners have coordinates in plain roots.
PLAIN_POLYGONS = (3, 4, 6, 8, 12)
# A ratio of lengths is taken as a fraction only if its denominator is no more than this.
MAX_DENOMINATOR = 10_000
# A reader sees at once what follows from no more than so many sums and equalities.
MAX_CLAIMS = 7
_PARTS = Form(apply("+", leaf(0), leaf(1)), leaf(2))
_ZERO = Reckoned.of(0)


class PlottedLine(NamedTuple):
    """A line by a point and a step along it, with the points that it was found from."""

    name: str
    start: Pair
    step: Pair
    parents: Run
    reason: str = ""


class Placing(NamedTuple):
    """Where a point is, why, and from which others; and the `lines` that meet there, or how far it
    `reaches` from those, if that is how it was found."""

    at: Pair
    reason: str
    parents: Run = ()
    lines: tuple[PlottedLine, ...] = ()
    reaches: tuple[Reckoned, ...] = ()


class Lengths:
    """What the given facts say of lengths by adding and subtracting alone."""

    def __init__(self, givens: Givens, budget: Budget) -> None:
        self.quantities = quantities = givens.quantities
        self._algebra = Algebra(quantities, quantities.constants, budget)
        self._planner = Planner(self._algebra)
        for claim in givens.claims:
            self._algebra.add(claim)
        for a, middle, b in in_line.find(givens.sketch):
            ids = (quantities.find("length", ends) for ends in ((a, middle), (middle, b), (a, b)))
            self._algebra.add(Claim(_PARTS, tuple(ids), cost=0.1))

    def number(self, index: int) -> Reckoned:
        token = self.quantities[index].token
        return Reckoned(self.quantities.exact_constants()[index], Unknown(token) if token else None)

    def value(self, ends: Run) -> Reckoned | None:
        index, known = self.quantities.find("length", ends), self.quantities.exact_constants()
        if self._algebra.value(index) is None:
            return None
        claims = self._planner.tracer.support(self._algebra.reason_for(index))
        plan = self._planner.plan(claims, known, {index})

        def worked(node: Number | Unknown) -> Reckoned:
            if isinstance(node, Number):
                return Reckoned.of(node.value)
            if int(node.name) in known:
                return self.number(int(node.name))
            if (found := plan.get(int(node.name))) is None or found.expression is None:
                raise ArithmeticError
            return calculate(found.expression, worked)

        return worked(leaf(index))

    def ratio(self, part: Run, whole: Run) -> tuple[Reckoned, str] | None:
        """One length over another, and the facts that say so."""
        sums, ids = self._algebra.sums, [self.quantities.find("length", e) for e in (part, whole)]
        above, below = map(sums.form, ids)
        if not below or above.keys() != below.keys():
            return None
        share = above[max(below)] / below[max(below)]
        if not sums.holds(vector := {ids[0]: 1.0, ids[1]: -share}):
            return None
        claims = self._planner.tracer.support([sums.implied(vector)])
        if len(claims) > MAX_CLAIMS:
            return None
        if share != 1 / 2 and (top := self.value(part)) and (bottom := self.value(whole)):
            return top / bottom, self.why(part)
        fraction = Fraction(share).limit_denominator(MAX_DENOMINATOR)
        is_plain = math.isclose(fraction, share, rel_tol=1e-12)
        return (Reckoned.of(fraction), _facts(claims)) if is_plain else None

    def why(self, ends: Run) -> str:
        grounds = self._algebra.reason_for(self.quantities.find("length", ends))
        return _facts(self._planner.tracer.support(grounds))


def _facts(claims: list[Claim]) -> str:
    """The facts behind some claims. What one shape says of its own sides goes without saying."""
    sources = list(dict.fromkeys(claim.given for claim in claims if claim.given))
    others = [given for given in sources if _shape(given) is None]
    telling = others if others and len(sources) == len(others) + 1 else sources
    return listed([stated(described(given)) for given in telling] or [""])


def _slants(problem: Resolved) -> list[Relation]:
    relations = (p.fact for p in problem.premises if isinstance(p.fact, Relation))
    return [fact for fact in relations if fact.kind in ("parallel", "perpendicular")]


class Plot:
    """The `points` that can be placed from a shape's corner at the origin.

    It is `to_scale` if the shape's sides are known. Otherwise they are so many `units`, and those
    across and those up are one length only if it `is_even`.
    """

    def __init__(
        self, givens: Givens, problem: Resolved, lengths: Lengths, units: tuple[int, int] = (1, 1)
    ) -> None:
        self.sketch, self.lengths = givens.sketch, lengths
        self.points: dict[str, Placing] = {}
        self.frame: Run = ()
        self._is_drawn = bool(givens.posed.points)
        self.to_scale = self.is_even = False
        sources = dict.fromkeys(premise.source for premise in problem.premises)
        self._shapes = {given: names for given in sources if (names := _shape(given))}
        self._centers = [g for g in sources if getattr(g.fact, "kind", "") == "center"]
        self._slants = _slants(problem)
        self._start(*map(Reckoned.of, units))
        while self.points and (found := next(self._next(), None)):
            self.points[found[0]] = found[1]

    def regular(self, polygon: Run) -> bool:
        return any(
            set(names) == set(polygon) and _is_regular(g) for g, names in self._shapes.items()
        )

    def _start(self, across: Reckoned, up: Reckoned) -> None:
        at, lengths = self.sketch.at, self.lengths
        shapes = sorted(self._shapes.items(), key=lambda s: -abs(self.sketch.signed_area(s[1])))
        sized = [s for s in shapes if _is_regular(s[0]) and lengths.value(s[1][:2])]
        for given, names in (sized or shapes)[:1]:
            names = names if self.sketch.signed_area(names) > 0 else names[::-1]
            ways = [plane.unit(at[b] - at[a]).real for a, b in plane.sides(names)]
            first = ways.index(max(ways)) if self._is_drawn else names.index(min(names))
            self.frame = names = names[first:] + names[:first]
            width, height = lengths.value(names[:2]), lengths.value(names[1:3])
            share = lengths.ratio(names[1:3], names[:2])
            self.is_even, self.to_scale = bool(share), bool(width and height)
            across = width if width and height else across
            up = height if width and height else across * share[0] if share else up
            corners = [Pair(_ZERO, _ZERO), Pair(across, _ZERO), Pair(across, up), Pair(_ZERO, up)]
            reason = "axes along two sides"
            if _is_regular(given):
                corners = list(_regular(corners[0], corners[1], len(names), 1))
            elif share and not self.to_scale:
                reason += f", {share[1]}"
            if len(names) != 4:
                reason = f"each side turns {360 // len(names)}° from the one before"
            self.points = {n: Placing(c, reason) for n, c in zip(names, corners, strict=True)}
            return
        for fact in (fact for fact in self._slants if fact.kind == "perpendicular"):
            for (vertex, a), (same, b) in product(*(permutations(p.names) for p in fact.args)):
                a, b = (a, b) if self.sketch.turn(a, vertex, b) > 0 else (b, a)
                x, y = (lengths.value((vertex, end)) if vertex == same else None for end in (a, b))
                if x and y:
                    self.frame, self.is_even, self.to_scale = (vertex, a, b), True, True
                    legs = {vertex: Pair(_ZERO, _ZERO), a: Pair(x, _ZERO), b: Pair(_ZERO, y)}
                    self.points = {n: Placing(c, f"axes along {fact}") for n, c in legs.items()}
                    return

    def _next(self) -> Iterator[tuple[str, Placing]]:
        """The points that can be placed now, by the plainest rule first."""
        for rule in (self._dividing, self._corners, self._along, self._meeting, self._reaching):
            yield from (found for found in rule() if found[0] not in self.sketch.made)

    def _dividing(self) -> Iterator[tuple[str, Placing]]:
        at = self.sketch.at
        for run in self.sketch.lines:
            pairs = list(combinations([name for name in run if name in self.points], 2))
            pairs.sort(key=lambda pair: -self.sketch.length(*pair))
            for name in (name for name in run if name not in self.points):
                for a, b in pairs[:1]:
                    a, b = sorted((a, b), key=lambda end: self.lengths.why((end, name)).count("="))
                    if found := self.lengths.ratio((a, name), (a, b)):
                        share = found[0] * (
                            1 if plane.along(at[name], at[a], at[b]).real > 0 else -1
                        )
                        start, end = self.points[a].at, self.points[b].at
                        yield name, Placing(start.moved(start.to(end), share), found[1], (a, b))

    def _corners(self) -> Iterator[tuple[str, Placing]]:
        for given, names in self._shapes.items():
            for turned in (names[i:] + names[:i] for i in range(len(names))):
                if self.is_even and _is_regular(given) and self.points.keys() >= set(turned[:2]):
                    way = 1 if self.sketch.signed_area(turned) > 0 else -1
                    first, second = (self.points[name].at for name in turned[:2])
                    corners = _regular(first, second, len(turned), way)
                    for name, corner in zip(turned, corners, strict=True):
                        if name not in self.points:
                            yield name, Placing(corner, described(given), turned[:2])
        for given in self._centers:
            (name,), polygon = (part.names for part in given.fact.args)  # type: ignore[union-attr]
            if (
                name not in self.points
                and self.regular(polygon)
                and self.points.keys() >= set(polygon)
            ):
                total = Pair(_ZERO, _ZERO)
                for vertex in polygon:
                    total = total.moved(
                        self.points[vertex].at, Reckoned.of(Fraction(1, len(polygon)))
                    )
                yield name, Placing(total, described(given), polygon)

    def _along(self) -> Iterator[tuple[str, Placing]]:
        """A point at a known distance along a line that is square or parallel to another."""
        for run, line in self._lines() if self.to_scale else ():
            for name in (name for name in run if name not in self.points and line.reason):
                if distance := self.lengths.value(ends := (line.parents[0], name)):
                    origin, x = (self.sketch.at[corner] for corner in self.frame[:2])
                    seen = (self.sketch.at[name] - self.sketch.at[ends[0]]) / (x - origin)
                    ahead = (
                        seen.real * line.step.x.value.value + seen.imag * line.step.y.value.value
                    )
                    times = distance / line.step.size * (1 if ahead > 0 else -1)
                    reason = f"{line.reason} and {self.lengths.why(ends)}"
                    yield name, Placing(line.start.moved(line.step, times), reason, line.parents)

    def _meeting(self) -> Iterator[tuple[str, Placing]]:
        for (run, one), (other_run, other) in combinations(list(self._lines()), 2):
            for name in (n for n in run if n in other_run and n not in self.points):
                if (turn := one.step.cross(other.step)).value:
                    at = one.start.moved(
                        one.step, one.start.to(other.start).cross(other.step) / turn
                    )
                    reason = ", ".join(
                        filter(None, ["where the lines meet", one.reason, other.reason])
                    )
                    yield name, Placing(at, reason, one.parents + other.parents, (one, other))

    def _reaching(self) -> Iterator[tuple[str, Placing]]:
        """A point at known distances from two others."""
        for name in (n for n in self.sketch.at if n not in self.points and self.to_scale):
            joined = (other for other in self.points if self.sketch.joined(other, name))
            known = [(other, far) for other in joined if (far := self.lengths.value((other, name)))]
            for (a, first), (b, second) in combinations(known, 2):
                start, step = self.points[a].at, self.points[a].at.to(self.points[b].at)
                square = step.x**2 + step.y**2
                share = (first**2 - second**2 + square) / (square * 2)
                off = (first**2 / square - share**2).sqrt() * self.sketch.turn(b, a, name)
                at = start.moved(step, share).moved(step.turned(90), off)
                facts = " and ".join(self.lengths.why((end, name)) for end in (a, b))
                reason = f"{facts}, on the side of {a}{b} that the figure shows"
                yield name, Placing(at, reason, (a, b), reaches=(first, second))

    def _lines(self) -> Iterator[tuple[list[str], PlottedLine]]:
        """The lines that have two placed points, or one and a known direction."""
        for run in self.sketch.lines:
            if line := self._through(run):
                yield run, line
            elif placed := [name for name in run if name in self.points]:
                for fact in self._slants:
                    for own, other in permutations(part.names for part in fact.args):
                        guide = set(own) <= set(run) and self._through(self.sketch.line(*other))
                        if guide and (step := self._slanted(guide.step, fact.kind)):
                            start, parents = self.points[placed[0]].at, (placed[0], *guide.parents)
                            yield run, PlottedLine("".join(own), start, step, parents, str(fact))

    def _through(self, run: list[str]) -> PlottedLine | None:
        earliest = [name for name in self.points if name in run][:2]
        if len(earliest) < 2:
            return None
        start, end = (self.points[name].at for name in earliest)
        return PlottedLine("".join(earliest), start, start.to(end), tuple(earliest))

    def _slanted(self, step: Pair, kind: str) -> Pair | None:
        """Stretching keeps parallels, but only those right angles that lie along the axes."""
        if kind == "parallel":
            return step
        return step.turned(90) if self.is_even or not (step.x.value and step.y.value) else None


def _shape(given: Given) -> Run | None:
    """The corners of the rectangle or the regular polygon that a fact speaks of."""
    fact = given.fact
    if not isinstance(fact, Relation) or fact.kind not in ("rectangle", "square", "regular"):
        return None
    return fact.args[0].names if len(fact.args[0].names) in PLAIN_POLYGONS else None


def _is_regular(given: Given) -> bool:
    return getattr(given.fact, "kind", "") != "rectangle"


def _regular(first: Pair, second: Pair, count: int, way: int) -> Iterator[Pair]:
    """The corners of the regular polygon on a side, anticlockwise if `way` is 1."""
    side, reach = first.to(second), Pair(_ZERO, _ZERO)
    for index in range(count):
        yield first.moved(side, reach.x).moved(side.turned(90), reach.y)
        reach = reach.moved(Pair(Reckoned.of(1), _ZERO).turned(way * index * Fraction(360, count)))
