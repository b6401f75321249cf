"""Give coordinates, with unknowns in them, to any figure: a point at a time, each by the facts that
tie it to those before. Facts that do not place a point become equations between the unknowns."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial, reduce
from typing import NamedTuple

from geotrace.algebra.polynomial import TooIntricateError
from geotrace.figure import plane
from geotrace.figure.problem import Run
from geotrace.solver.derivation.claims import quantities_in
from geotrace.solver.derivation.constraining import Balance, Constraint, Corner, Slant
from geotrace.solver.derivation.formulas import in_unknowns
from geotrace.solver.derivation.gauging import Gauge, Vector
from geotrace.solver.derivation.printing import listed
from geotrace.solver.derivation.rational import RationalFunction, Reckoning
from geotrace.solver.derivation.reckoning import Reckoned
from geotrace.solver.solution import Step

# What a curve is worth in placing a point, against a line: two still leave a square root.
CURVE = 0.45


class ChartedStep(NamedTuple):
    """A step that places a `point`, or else is an equation; the points that it rests on; and the
    unknowns in it. An equation may have been simplified by the steps that it `cites`."""

    step: Step
    parents: Run
    unknowns: frozenset[int]
    point: str = ""
    cites: tuple[Step, ...] = ()


class _Condition(NamedTuple):
    """Something that is zero once a point is placed. Those that put it on one `locus` are as good
    as one, and only a line has a number. `measures` are the quantities that it speaks of."""

    zero: Callable[[], RationalFunction]
    points: Run
    reason: str
    locus: object
    measures: tuple[int, ...] = ()


class Charting:
    """Places the points of a `gauge`, and keeps `entries` of how.

    The `frame` is the origin and a point on the x-axis. Unless it `is_eager`, equations that have
    no plain solution wait until all the points are placed.
    """

    def __init__(
        self, gauge: Gauge, constraints: list[Constraint], frame: Run, is_eager: bool
    ) -> None:
        self._is_eager = is_eager
        self.gauge, self.unknowns, self.sketch = gauge, gauge.unknowns, gauge.sketch
        self.points, self.entries = gauge.points, list[ChartedStep]()
        self._constraints, self._waiting = constraints, list[_Condition]()
        self._kept_at: dict[int, Step] = {}
        origin, ahead = (self.sketch.at[name] for name in frame)
        seen = {n: (z - origin) / plane.unit(ahead - origin) for n, z in self.sketch.at.items()}
        self._way = 1 if sum(z.imag for z in seen.values()) >= 0 else -1
        self._seen = {name: complex(z.real, z.imag * self._way) for name, z in seen.items()}
        self.place(frame[0], 0, "the origin")
        self.place(frame[1], 1, "on the x-axis")

    def next_point(self, among: Run, wanted: Run) -> str | None:
        """The point that is best tied down by those placed, and by lines rather than curves."""

        def hold(name: str) -> tuple[float, ...]:
            loci = {condition.locus for condition in self._conditions(name)}
            lines = sum(isinstance(locus, int) for locus in loci)
            curves = min(len(loci) - lines, 2)
            return min(2, lines + CURVE * curves), name in wanted, len(self.sketch.rays[name])

        return max((name for name in among if name not in self.points), key=hold, default=None)

    def place(self, name: str, freedom: int = 2, why: str = "") -> None:
        """Place a point, which starts with so many of its coordinates unknown."""
        factoring, seen = self.unknowns.factoring, self._seen[name]
        own = [self.unknowns.new(size) for size in (seen.real, seen.imag)[:freedom]]
        conditions = sorted(self._conditions(name), key=lambda c: not isinstance(c.locus, int))
        self.points[name] = Vector(
            *map(factoring.unknown, own), *[factoring.constant(0)] * (2 - freedom)
        )
        used, left = list[_Condition](), list[_Condition]()
        for condition in conditions:
            if not own:
                left.append(condition)
            elif equation := self._equation(condition):
                values = ((u, self.unknowns.linear(equation, u)) for u in own[::-1])
                unknown, value = next((pair for pair in values if pair[1]), (0, None))
                (used if value else left).append(condition)
                if value:
                    self._put(unknown, value)
                    own.remove(unknown)
        x, y = self.points[name]
        statement = f"{name}({self.unknowns.text(x)}, {self.unknowns.text(y)})"
        reasons = dict.fromkeys(filter(None, [why, *(condition.reason for condition in used)]))
        reasons = {r: None for r in reasons if not any(o.startswith(f"{r}, so") for o in reasons)}
        letters = listed([self.unknowns.name(unknown) for unknown in own] or [""])
        reason = "; ".join([*reasons, *[f"{letters} unknown"] * bool(own)])
        parents = tuple(point for condition in used for point in condition.points)
        self.entries.append(
            ChartedStep(Step(statement, reason), parents, x.unknowns | y.unknowns, name)
        )
        is_fixed = len({condition.locus for condition in left}) > 1
        for condition in left:
            if equation := self._equation(condition):
                is_own = is_fixed and equation.unknowns <= set(own)
                if self._is_eager or is_own or self.unknowns.outcome(equation).is_plain:
                    self._solve(equation, condition)
                else:
                    self._waiting.append(condition)

    def solve_next(self) -> bool:
        """Take up the simplest of the equations that were put off, if any still says something."""
        waiting, self._waiting = self._waiting, []
        found = [(each, equation) for each in waiting if (equation := self._equation(each))]
        found.sort(key=lambda pair: (len(pair[1].unknowns), pair[1].degree(), len(pair[1].terms)))
        self._waiting += [each for each, _ in found[1:]]
        for condition, equation in found[:1]:
            self._solve(equation, condition)
        return bool(found)

    @property
    def unsolved(self) -> tuple[Step, ...]:
        """The steps whose equations are kept, and simplify whatever comes after them."""
        return tuple(self._kept_at[key] for key in self.unknowns.kept if key in self._kept_at)

    def _equation(self, condition: _Condition) -> Reckoning | None:
        """None if it says nothing new, or is too intricate as yet and so is put off."""
        self.unknowns.forget_roots()
        with contextlib.suppress(TooIntricateError):
            return self.unknowns.equation(condition.zero())
        self._waiting.append(condition)
        return None

    def _solve(self, equation: Reckoning, condition: _Condition) -> None:
        unknowns = self.unknowns
        reason, cites = condition.reason, self.unsolved
        earlier = cites
        involved = equation.unknowns.union(*(rule.unknowns for rule in unknowns.kept.values()))
        for index in condition.measures:
            with contextlib.suppress(TooIntricateError):
                if step := in_unknowns(self.gauge, index):
                    self.entries.append(ChartedStep(step, condition.points, involved))
                    cites = (*cites, step)
        for outcome in unknowns.solve(equation):
            statement = unknowns.equation_text(outcome.equation)
            if outcome.value:
                self._put(outcome.unknown, outcome.value)
                solved = f"{unknowns.name(outcome.unknown)} = {unknowns.text(outcome.value)}"
                is_solved = len(outcome.equation.terms) < 3 and not outcome.is_chosen
                statement = solved if is_solved else f"{statement}, so {solved}"
                reason += "; the root that suits the figure" * outcome.is_chosen
            step = Step(statement, reason)
            self.entries.append(ChartedStep(step, condition.points, involved, cites=cites))
            if not outcome.value:
                self._kept_at[outcome.unknown] = step
            reason, cites = "substituting", (*earlier, step)

    def _put(self, unknown: int, value: RationalFunction) -> None:
        for name, (x, y) in self.points.items():
            self.points[name] = Vector(x.given(unknown, value), y.given(unknown, value))
        letters = self.gauge.letters
        letters.update({index: each.given(unknown, value) for index, each in letters.items()})

    def _conditions(self, name: str) -> Iterator[_Condition]:
        """What can be said once a point is placed, and not before."""
        order, gauge = [*self.points, name], self.gauge
        lines = [tuple(n for n in order if n in run) for run in self.sketch.lines]
        for each in self._constraints:
            if isinstance(each, Slant):
                bases = {line: lines[line][:2] for line in each.lines}
                own = [line for line, base in bases.items() if name in base]
                if own and all(len(base) == 2 for base in bases.values()):
                    locus = own[0] if len(own) == 1 == abs(each.lines[own[0]]) else tuple(own)
                    zero = partial(self._slanted, each, bases)
                    yield _Condition(zero, sum(bases.values(), ()), each.reason, locus)
            elif name in each.points and set(each.points) <= set(order):
                if isinstance(each, Balance):
                    zero = partial(gauge.value, each.zero)
                    measures = tuple(quantities_in(each.zero))
                    yield _Condition(zero, each.points, each.reason, each.reason, measures)
                    continue
                for axis in (0, 1):
                    zero = partial(self._turned, each, axis)
                    yield _Condition(zero, each.points, each.reason, -1 - axis)
            elif not each.points and not self.points and isinstance(each, Balance):
                yield _Condition(partial(gauge.value, each.zero), (), each.reason, each.reason)
        for index, run in enumerate(lines):
            if name in run[2:]:
                points = (*run[:2], name)
                zero = partial(self._in_line, points)
                yield _Condition(zero, points, f"{name} is on line {run[0]}{run[1]}", index)
        for center, ring in self.sketch.circles:
            first, *others = [n for n in order if n in ring] or [""]
            for other in (n for n in others if center in order and name in (center, n)):
                points = (center, first, other)
                reason = f"the radii {center}{first} and {center}{other} are equal"
                yield _Condition(partial(self._equidistant, points), points, reason, reason)

    def _in_line(self, points: Run) -> RationalFunction:
        return self.gauge.step(points[:2]).cross(self.gauge.step(points[::2]))

    def _equidistant(self, points: Run) -> RationalFunction:
        first, second = self.gauge.step(points[:2]), self.gauge.step(points[::2])
        return first.dot(first) - second.dot(second)

    def _turn(self, degrees: Reckoned | Fraction) -> Vector:
        turned = Reckoned.of(degrees)
        cos, sin = turned.call("cos"), turned.call("sin") * self._way
        return Vector(*map(self.unknowns.factoring.constant, (cos, sin)))

    def _turned(self, corner: Corner, axis: int) -> RationalFunction:
        before, after = self.gauge.step(corner.points[:2]), self.gauge.step(corner.points[1:])
        return before.turned(self._turn(corner.degrees))[axis] - after[axis]

    def _slanted(self, slant: Slant, bases: dict[int, Run]) -> RationalFunction:
        """Directions add up as complex numbers multiply."""
        ways = []
        for line, times in slant.lines.items():
            x, y = self.gauge.direction(bases[line])
            ways += [Vector(x, y if times > 0 else -y)] * abs(times)
        return reduce(Vector.turned, ways).cross(self._turn(slant.degrees))
