"""A resolved problem as residuals, and their Jacobian, for many figures at once.

A figure is a row of variables: the points' x, their y, the logarithm of the scale, and the
unknowns. Nearly everything is a function of the complex logarithms of the steps between points,
whose real parts are log lengths and whose imaginary parts are directions; so no residual changes
with the figure's size.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from geotrace.algebra.budget import Budget
from geotrace.algebra.expression import (
    Expression,
    Measure,
    Number,
    Unknown,
    evaluate,
    is_constant,
    substitute,
    walk,
)
from geotrace.figure import plane
from geotrace.figure.facts import Equation, Fact, Inequality, Relation, sides_of, with_sides
from geotrace.figure.problem import Run
from geotrace.solver.construction.arrangement import Opening
from geotrace.solver.construction.residuals import DEGREE, Array, Residuals, Sums, leaves
from geotrace.solver.resolved import Resolved
from geotrace.solver.resolving.frame import AXES

# The residual of an equation that has no value where the variables are.
UNDEFINED = 1e3
# A strict inequality must hold by this much, in the units of its residual.
STRICT = 1e-5
# A unit of work is one evaluation, and one more for so many entries of the matrices that it fills.
ENTRIES_PER_UNIT = 9000
_KINDS = ("length", "angle", "turn", "bearing", "abscissa", "ordinate", "area")


def _with_known_values(equations: list[Equation]) -> dict[Expression, Expression]:
    """Put each unknown that is given outright into the other equations, and give those values.

    A product of a count and a length is then known to be positive, and is fitted as a ratio.
    """
    known: dict[Expression, Expression] = {}
    for _ in range(2):
        for index, fact in enumerate(equations):
            if known and not (fact.left in known and is_constant(fact.right)):
                sides = (
                    substitute(side, lambda leaf: known.get(leaf, leaf)) for side in sides_of(fact)
                )
                equations[index] = fact = Equation(*sides)
            if isinstance(fact.left, Unknown) and is_constant(fact.right):
                known.setdefault(fact.left, fact.right)
    return known


def _constants(equations: list[Equation]) -> list[Expression]:
    sides = [side for fact in equations for side in sides_of(fact)]
    numbers = [node for side in sides for node in walk(side) if isinstance(node, Number)]
    return [*filter(is_constant, sides), *numbers]


def pieces(count: int, pairs: list[tuple[int, int]]) -> list[int]:
    """For each of so many points, a number that it shares with those that `pairs` join it to."""
    labels = list(range(count))
    for i, j in pairs:
        if labels[i] != labels[j]:
            old, new = labels[i], labels[j]
            labels = [new if label == old else label for label in labels]
    return labels


class _Measured(NamedTuple):
    """Of some figures: the steps between points, the turns' distances from their targets, the
    leaves' values, the polygons' signed areas, and the steps `across` their vertices."""

    scale: Array
    steps: Array
    turns: Array
    leaves: Array
    areas: Array
    across: Array


class System:
    """The residuals of a problem's facts, followed by those of its inequalities and arrangement."""

    def __init__(
        self, resolved: Resolved, arrangement: Sequence[Opening] = (), budget: Budget | None = None
    ) -> None:
        self._budget = budget or Budget()
        self._budget.spend(2 * len(resolved.points))
        self.resolved = resolved
        self.spots = plane.to_spots(resolved.points)
        self.names = list(self.spots)
        self.index = {name: i for i, name in enumerate(self.names)}
        self.count = len(self.names)
        self.pairs: dict[tuple[int, int], int] = {}
        self._turns: list[tuple[int, int, float, float, float]] = []
        self._outlines: dict[Run, int] = {}
        self._last: tuple[bytes, _Measured] | None = None
        goal, equations, inequalities = self._comparisons()
        self._known = _with_known_values(equations)
        self.largest = max([1.0, *(abs(evaluate(side)) for side in _constants(equations))])
        bounds = [fact for fact in inequalities if fact.op != "≠"]
        unequal = [fact for fact in inequalities if fact.op == "≠"]
        compared: list[Fact] = [*equations, *inequalities]
        found = leaves(goal, *(side for fact in compared for side in sides_of(fact)))
        named = {
            kind: [leaf for leaf in found if isinstance(leaf, Measure) and leaf.kind == kind]
            for kind in _KINDS
        }
        self.unknowns = [leaf for leaf in found if isinstance(leaf, Unknown)]
        self.size = 2 * self.count + 1 + len(self.unknowns)
        order: list[Expression] = [*itertools.chain(*named.values()), *self.unknowns]
        slots = {leaf: i for i, leaf in enumerate(order)}
        self._goal = Sums([goal], slots)
        self._comparing = Residuals([*equations, *bounds], slots)
        self._unequal = Residuals(unequal, slots) if unequal else None
        self._equation_count = len(equations)
        self._margins = np.array([STRICT * (fact.op == "<") for fact in bounds])
        self.has_roots = not self._comparing.is_linear_in(self.unknowns)
        self.has_bounds = bool(bounds)
        self._add_measures({kind: [m.args[0].names for m in named[kind]] for kind in _KINDS})
        radii = [
            (self._step(ring.center, ring.points[0])[0], self._step(ring.center, name)[0])
            for ring in resolved.circles
            for name in ring.points[1:]
        ]
        self._first_radii, self._radii = np.array(radii, int).reshape(-1, 2).T
        self._add_directions()
        self.fact_count = len(equations) + len(radii) + len(self._turns) - len(self._senses)
        self._add_arrangement(arrangement)
        self._freeze()

    def _comparisons(self) -> tuple[Expression, list[Equation], list[Inequality]]:
        """The goal and the facts, with each coordinate's unknown replaced by the coordinate."""
        resolved = self.resolved
        tied: dict[Expression, Expression] = {
            fact.left: fact.right
            for fact in resolved.conditions
            if isinstance(fact.left, Unknown)
            and isinstance(fact, Equation)
            and getattr(fact.right, "kind", "") in AXES
        }
        facts = [premise.fact for premise in resolved.premises]
        facts += [fact for fact in resolved.conditions if tied.get(fact.left) != fact.right]

        def direct(expression: Expression) -> Expression:
            return substitute(expression, lambda leaf: tied.get(leaf, leaf))

        facts = [with_sides(fact, direct) for fact in facts] if tied else facts
        return (
            direct(resolved.goal),
            [fact for fact in facts if isinstance(fact, Equation)],
            [fact for fact in facts if isinstance(fact, Inequality)],
        )

    def _add_measures(self, named: dict[str, list[Run]]) -> None:
        self._lengths = np.array([self._step(*names)[0] for names in named["length"]], int)
        senses = [*map(self._sense, named["angle"]), *[1] * len(named["turn"])]
        for (start, vertex, end), sense in zip(named["angle"] + named["turn"], senses, strict=True):
            self._add_turn((vertex, start), (vertex, end), 90 * sense)
        self._senses, self._is_sensed = np.array(senses, float), all(senses)
        courses = np.array([self._step(*names) for names in named["bearing"]]).reshape(-1, 2).T
        self._courses, self._course_flips = courses[0].astype(int), courses[1]
        places = [self.index[name] for (name,) in named["abscissa"]]
        places += [self.count + self.index[name] for (name,) in named["ordinate"]]
        self._places = np.array(places, int)
        self._outlines = {names: row for row, names in enumerate(named["area"])}
        self._area_count = len(self._outlines)
        self.is_framed = bool(places or named["bearing"])

    def _step(self, start: str, end: str) -> tuple[int, float]:
        """The row of the step between two points, and the half turn if it is stored reversed."""
        i, j = self.index[start], self.index[end]
        return self.pairs.setdefault((min(i, j), max(i, j)), len(self.pairs)), math.pi * (i > j)

    def _add_turn(
        self, first: Run, second: Run, target: float, period: float = 360, slack: float = 0
    ) -> None:
        (a, a_flip), (b, b_flip) = self._step(*first), self._step(*second)
        self._turns.append(
            (a, b, target * DEGREE + a_flip - b_flip, period * DEGREE, slack * DEGREE)
        )

    def _sense(self, names: Run) -> int:
        """The sense in which an angle is drawn: 1 or -1, or 0 if that is unknown."""
        if self.resolved.unplaced.isdisjoint(names):
            return 1 if plane.turn(*(self.spots[name] for name in names)) >= 0 else -1
        return (names[::-1] in self.resolved.turns) - (names in self.resolved.turns)

    def _add_directions(self) -> None:
        for run in self.resolved.lines:
            for pair in itertools.pairwise(run):
                self._step(*pair)
                if len(run) > 2:
                    self._add_turn((run[0], run[-1]), pair, 0)
        for fact in (premise.fact for premise in self.resolved.premises):
            if isinstance(fact, Relation) and fact.kind in ("parallel", "perpendicular"):
                first, second = (part.names for part in fact.args)
                self._add_turn(first, second, 0 if fact.kind == "parallel" else 90, period=180)

    def _add_arrangement(self, arrangement: Sequence[Opening]) -> None:
        following = []
        for start, vertex, end, low, high, polygon in arrangement:
            if polygon:
                row = self._outlines.setdefault(polygon, len(self._outlines))
                following.append((len(self._turns), row))
            self._add_turn((vertex, start), (vertex, end), (low + high) / 2, 360, (high - low) / 2)
        self._following, self._followed = np.array(following, int).reshape(-1, 2).T

    def _freeze(self) -> None:
        self._incidence = np.zeros((len(self.pairs), self.count), complex)
        for (i, j), row in self.pairs.items():
            self._incidence[row, i] -= 1
            self._incidence[row, j] += 1
        self._by_unknown = np.eye(len(self.unknowns))
        table = np.array(self._turns).reshape(-1, 5).T
        self._from, self._to = table[:2].astype(int)
        self._offset, self._period = table[2:4].copy()
        self._slack = table[4, len(self._senses) :].copy()
        # For each polygon and point: the step from the vertex before that point to the one after.
        across = np.zeros((self.count, len(self._outlines), self.count))
        for names, row in self._outlines.items():
            for before, at, after in plane.corners([self.index[name] for name in names]):
                across[after, row, at] += 1
                across[before, row, at] -= 1
        self._across = across.reshape(self.count, len(self._outlines) * self.count).astype(complex)

    def start(self, unknown: float, spots: plane.Spots | None = None) -> Array:
        """The variables of a drawing, at unit size, with one value for every unknown."""
        at = np.array([(spots or self.spots)[name] for name in self.names], complex)
        at = (at - at.sum() / max(self.count, 1)) / plane.extent(at.tolist())
        values = [evaluate(self._known[u]) if u in self._known else unknown for u in self.unknowns]
        return np.concatenate([at.real, at.imag, [2.5], values])

    def positions(self, variables: Array) -> Array:
        return variables[..., : self.count] + 1j * variables[..., self.count : 2 * self.count]

    def scale(self, variables: Array) -> Array:
        return np.exp(np.minimum(variables[..., 2 * self.count, None], 100))

    def steps(self, variables: Array) -> Array:
        """The step between each two points that a line or a fact joins."""
        return self.positions(variables) @ self._incidence.T + 1e-150

    @cached_property
    def drawn_steps(self) -> Array:
        return self.steps(self.start(0))

    @cached_property
    def shapes(self) -> list[Array]:
        """The steps of each separate shape, since shapes may differ in size by any factor."""
        labels = pieces(self.count, list(self.pairs))
        owners = np.array([labels[i] for i, _ in self.pairs])
        return [np.flatnonzero(owners == label) for label in set(owners.tolist())]

    def values(self, figures: Array) -> Array:
        """The goal in each figure, or NaN where it has no value."""
        return self._goal.values(self._measure(figures).leaves)[:, 0]

    def goal_slopes(self, figures: Array) -> Array:
        measured = self._measure(figures)
        return (self._goal.slopes(measured.leaves) @ self._slopes(measured)[2])[:, 0]

    def differ(self, figures: Array) -> Array:
        """Whether, in each figure, all differ that are said to."""
        if self._unequal is None:
            return np.ones(len(figures), bool)
        gaps = self._unequal.at(self._measure(figures).leaves, False)[0]
        return (np.abs(gaps) > STRICT).all(axis=1)

    def _measure(self, figures: Array) -> _Measured:
        """A fitted figure is asked many things in a row, so the last measurement is kept."""
        key = figures.tobytes()
        if self._last is None or self._last[0] != key:
            self._last = key, self._measure_afresh(figures)
        return self._last[1]

    def _measure_afresh(self, figures: Array) -> _Measured:
        n, spots, scale = self.count, self.positions(figures), self.scale(figures)
        steps = spots @ self._incidence.T + 1e-150
        directions = np.arctan2(steps.imag, steps.real)
        turns = directions[:, self._to] - directions[:, self._from] - self._offset
        areas = across = figures[:, :0]
        if self._outlines:
            across = (spots @ self._across).reshape(len(figures), -1, n)
            areas = (across.imag @ figures[:, :n, None])[:, :, 0] / 2
            if len(self._following):
                turns[:, self._following] += math.pi * (areas[:, self._followed] < 0)
        turns -= self._period * np.rint(turns / self._period)
        columns = [np.abs(steps[:, self._lengths]) * scale]
        if len(self._senses):
            degrees = turns[:, : len(self._senses)] / DEGREE
            sizes = 90 + self._senses * degrees
            columns += [sizes if self._is_sensed else np.where(self._senses, sizes, abs(degrees))]
        if self.is_framed:
            courses = 90 - (directions[:, self._courses] + self._course_flips) / DEGREE
            columns += [(courses + 1e-9) % 360 - 1e-9, figures[:, self._places] * scale]
        if self._area_count:
            columns += [np.abs(areas[:, : self._area_count]) * scale**2]
        leaf_values = np.concatenate([*columns, figures[:, 2 * n + 1 :]], axis=1)
        return _Measured(scale, steps, turns, leaf_values, areas, across)

    def _slopes(self, measured: _Measured) -> tuple[Array, Array, Array]:
        """The derivatives, by each variable, of the log lengths, the turns and the leaves."""
        n, (scale, steps, turns, values, areas, across) = self.count, measured
        slopes = np.zeros((*steps.shape, self.size), complex)
        slopes[:, :, :n] = by_x = self._incidence / steps[:, :, None]
        slopes[:, :, n : 2 * n] = 1j * by_x
        stretch, swing = slopes.real, slopes.imag
        spin = swing[:, self._to] - swing[:, self._from]
        by_leaf = np.zeros((*values.shape, self.size))
        if row := len(self._lengths):
            by_leaf[:, :row] = stretch[:, self._lengths] * values[:, :row, None]
            by_leaf[:, :row, 2 * n] = values[:, :row]
        if angles := len(self._senses):
            senses = self._senses
            senses = (
                senses if self._is_sensed else np.where(senses, senses, np.sign(turns[:, :angles]))
            )
            by_leaf[:, row : row + angles] = spin[:, :angles] * (senses / DEGREE)[..., None]
            row += angles
        if self.is_framed:
            by_leaf[:, row : row + len(self._courses)] = -swing[:, self._courses] / DEGREE
            rows = row + len(self._courses) + np.arange(len(self._places))
            by_leaf[:, rows, self._places] = scale
            by_leaf[:, rows, 2 * n] = values[:, rows]
            row += len(self._courses) + len(self._places)
        if count := self._area_count:
            pulls = across[:, :count] * np.copysign(scale**2 / 2, areas[:, :count])[:, :, None]
            block = by_leaf[:, row : row + count]
            block[:, :, :n], block[:, :, n : 2 * n] = pulls.imag, -pulls.real
            block[:, :, 2 * n] = 2 * values[:, row : row + count]
        if self.unknowns:
            by_leaf[:, row + count :, 2 * n + 1 :] = self._by_unknown
        return stretch, spin, by_leaf

    def residuals(self, figures: Array, clearance: float = 0.0) -> Array:
        """(figures, residuals). With a `clearance`, inequalities are to hold by that much more."""
        return self._evaluate(figures, clearance, with_jacobian=False)[0]

    def linearized(self, figures: Array, clearance: float = 0.0) -> tuple[Array, Array]:
        """The residuals, and their Jacobian: (figures, residuals, variables)."""
        return self._evaluate(figures, clearance, with_jacobian=True)

    def _evaluate(
        self, figures: Array, clearance: float, with_jacobian: bool
    ) -> tuple[Array, Array]:
        entries = len(figures) * self.size * (self.size + len(self.pairs) + len(self._turns))
        self._budget.spend(1 + with_jacobian * entries // ENTRIES_PER_UNIT)
        measured = self._measure(figures)
        compared, by_value = self._comparing.at(measured.leaves, with_jacobian)
        equations, angles = self._equation_count, len(self._senses)
        steps, turns = measured.steps, measured.turns[:, angles:]
        columns = [compared[:, :equations]]
        if len(self._radii):
            columns += [np.log(np.abs(steps[:, self._radii] / steps[:, self._first_radii]))]
        columns += [turns - np.minimum(np.maximum(turns, -self._slack), self._slack)]
        if self.has_bounds:
            columns += [np.maximum(compared[:, equations:] + (self._margins + clearance), 0)]
        errors = np.concatenate(columns, axis=1)
        errors[~np.isfinite(errors)] = UNDEFINED
        if by_value is None:
            return errors, errors[:, :0]
        stretch, spin, by_leaf = self._slopes(measured)
        by_variable = by_value @ by_leaf
        blocks = [by_variable[:, :equations]]
        if len(self._radii):
            blocks += [stretch[:, self._radii] - stretch[:, self._first_radii]]
        blocks += [spin[:, angles:] * (np.abs(turns) >= self._slack)[:, :, None]]
        if self.has_bounds:
            blocks += [by_variable[:, equations:] * (columns[-1] > 0)[:, :, None]]
        jacobian = np.concatenate(blocks, axis=1)
        jacobian[~np.isfinite(jacobian)] = 0
        return errors, jacobian
