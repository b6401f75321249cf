"""A resolved problem as residuals, and their Jacobian, over one vector of variables.

The variables are the points' x, their y, the logarithm of the scale, and the unknowns. Everything
is a function of the complex logarithms of the steps between points, whose real parts are log
lengths and whose imaginary parts are directions; so no residual changes with the figure's size.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Sequence

import numpy as np

from geotrace.algebra.expression import Expression, Measure, Unknown
from geotrace.figure import plane
from geotrace.figure.facts import Equation, Relation
from geotrace.figure.problem import Resolved, Run
from geotrace.solver.construction.arrangement import Opening
from geotrace.solver.construction.residuals import DEGREE, formula, leaves, residual

Vector = np.ndarray
STEP = 1e-30
# The residual of an equation that has no value where the variables are.
UNDEFINED = 1e3


class System:
    """The residuals of a problem's facts, followed by those of the arrangement."""

    def __init__(self, resolved: Resolved, arrangement: Sequence[Opening] = ()) -> None:
        self.resolved = resolved
        self.spots = plane.to_spots(resolved.points)
        self.names = list(self.spots)
        self.index = {name: i for i, name in enumerate(self.names)}
        self._steps: dict[tuple[int, int], int] = {}
        self._turns: list[tuple[int, int, float, float, float, float]] = []
        facts = [premise.fact for premise in resolved.premises]
        equations = [fact for fact in facts if isinstance(fact, Equation)]
        found = leaves(resolved.goal, *(side for e in equations for side in (e.left, e.right)))
        measures = [leaf for leaf in found if isinstance(leaf, Measure)]
        lengths, angles, areas = (
            [leaf for leaf in measures if leaf.kind == kind] for kind in ("length", "angle", "area")
        )
        self.unknowns = [leaf for leaf in found if isinstance(leaf, Unknown)]
        order: list[Expression] = [*lengths, *angles, *areas, *self.unknowns]
        slot = {leaf: i for i, leaf in enumerate(order)}.__getitem__
        self.goal = formula(resolved.goal, slot)
        self._equations = [
            (residual(e, slot), [slot(leaf) for leaf in leaves(e.left, e.right)]) for e in equations
        ]
        self._lengths = np.array([self._step(*m.args[0].names)[0] for m in lengths], int)
        self._senses = np.array([self._add_angle(m.args[0].names) for m in angles])
        self._areas = [self._outline(m.args[0].names) for m in areas]
        radii = [
            (self._step(ring.center, ring.points[0])[0], self._step(ring.center, name)[0])
            for ring in resolved.circles
            for name in ring.points[1:]
        ]
        self._radii = np.array(radii, int).reshape(-1, 2).T
        self._add_directions([fact for fact in facts if isinstance(fact, Relation)])
        self.fact_count = len(equations) + len(radii) + len(self._turns) - len(angles)
        for start, vertex, end, low, high in arrangement:
            self._add_turn((vertex, start), (vertex, end), (low + high) / 2, 360, (high - low) / 2)
        self._freeze()

    def _step(self, start: str, end: str) -> tuple[int, float]:
        """The row of the step between two points, and the half turn if it is stored reversed."""
        i, j = self.index[start], self.index[end]
        return self._steps.setdefault((min(i, j), max(i, j)), len(self._steps)), math.pi * (i > j)

    def _add_turn(
        self, first: Run, second: Run, target: float, period: float = 360, slack: float = 0
    ) -> None:
        (a, a_flip), (b, b_flip) = self._step(*first), self._step(*second)
        offset = target * DEGREE + a_flip - b_flip
        self._turns.append((a, b, offset, period * DEGREE, -slack * DEGREE, slack * DEGREE))

    def _add_angle(self, names: Run) -> int:
        """Measure an angle in the sense that is drawn: 1 or -1, or 0 if that is unknown."""
        start, vertex, end = names
        sense = 0
        if self.resolved.unplaced.isdisjoint(names):
            sense = 1 if plane.turn(*(self.spots[name] for name in names)) >= 0 else -1
        elif (end, vertex, start) in self.resolved.turns:
            sense = 1
        elif names in self.resolved.turns:
            sense = -1
        self._add_turn((vertex, start), (vertex, end), 90 * sense)
        return sense

    def _outline(self, names: Run) -> tuple[Vector, Vector, Vector]:
        here = np.array([self.index[name] for name in names])
        return np.roll(here, 1), here, np.roll(here, -1)

    def _add_directions(self, relations: list[Relation]) -> None:
        for run in self.resolved.lines:
            for pair in itertools.pairwise(run):
                self._step(*pair)
                if len(run) > 2:
                    self._add_turn((run[0], run[-1]), pair, 0)
        for fact in relations:
            if fact.kind in ("parallel", "perpendicular"):
                first, second = (part.names for part in fact.args)
                self._add_turn(first, second, 0 if fact.kind == "parallel" else 90, period=180)

    def _freeze(self) -> None:
        self.count = len(self.names)
        self.size = 2 * self.count + 1 + len(self.unknowns)
        self._incidence = np.zeros((len(self._steps), self.count))
        for (i, j), row in self._steps.items():
            self._incidence[row, i] -= 1
            self._incidence[row, j] += 1
        table = np.array(self._turns).reshape(-1, 6).T
        self._from, self._to = table[:2].astype(int)
        self._offset, self._period, self._low, self._high = table[2:]

    def start(self, unknown: float) -> Vector:
        """The variables as drawn, at unit size, with one value for every unknown."""
        spots = np.array(list(self.spots.values()), complex)
        spots = (spots - spots.sum() / max(self.count, 1)) / plane.extent(spots)
        return np.concatenate([spots.real, spots.imag, [2.5], [unknown] * len(self.unknowns)])

    def positions(self, variables: Vector) -> Vector:
        return variables[: self.count] + 1j * variables[self.count : 2 * self.count]

    def scale(self, variables: Vector) -> float:
        return math.exp(min(variables[2 * self.count], 100))

    def steps(self, variables: Vector) -> Vector:
        """The step between each two points that a line or a fact joins."""
        return self._incidence @ self.positions(variables) + 1e-150

    def _measure(self, variables: Vector) -> tuple[Vector, Vector, list[complex]]:
        """The steps, the turns' distances from their targets, and the leaves' values."""
        steps, scale = self.steps(variables), self.scale(variables)
        bearings = np.angle(steps)
        turns = bearings[self._to] - bearings[self._from] - self._offset
        turns -= self._period * np.rint(turns / self._period)
        degrees = turns[: len(self._senses)] / DEGREE
        angles = np.where(self._senses, 90 + self._senses * degrees, np.abs(degrees))
        values = (np.abs(steps[self._lengths]) * scale).tolist() + angles.tolist()
        values += [abs(area) * scale**2 for area in self._signed_areas(variables)]
        return steps, turns, values + variables[2 * self.count + 1 :].tolist()

    def _signed_areas(self, variables: Vector) -> list[float]:
        y = variables[self.count :]
        return [
            float(variables[at] @ (y[after] - y[before])) / 2 for before, at, after in self._areas
        ]

    def value(self, variables: Vector) -> float:
        """The goal, or NaN where it has no value."""
        try:
            result = complex(self.goal(self._measure(variables)[2]))
        except (ArithmeticError, ValueError):
            return math.nan
        return math.nan if result.imag else result.real

    def residuals(self, variables: Vector) -> Vector:
        steps, turns, values = self._measure(variables)
        errors = []
        for equation, _ in self._equations:
            try:
                error = equation(values)
                errors.append(UNDEFINED if error.imag else error.real)
            except (ArithmeticError, ValueError):
                errors.append(UNDEFINED)
        radii = np.log(np.abs(steps[self._radii[1]] / steps[self._radii[0]]))
        beyond = turns - np.minimum(np.maximum(turns, self._low), self._high)
        return np.concatenate([errors, radii, beyond[len(self._senses) :]])

    def jacobian(self, variables: Vector) -> Vector:
        steps, turns, values = self._measure(variables)
        n, lengths, angles = self.count, len(self._lengths), len(self._senses)
        slopes = np.zeros((len(steps), self.size), complex)
        slopes[:, :n] = self._incidence / steps[:, None]
        slopes[:, n : 2 * n] = 1j * slopes[:, :n]
        stretch, spin = slopes.real, slopes.imag[self._to] - slopes.imag[self._from]

        by_leaf = np.zeros((len(values), self.size))
        by_leaf[:lengths] = stretch[self._lengths]
        by_leaf[:lengths, 2 * n] = 1
        by_leaf[:lengths] *= np.array(values[:lengths])[:, None]
        senses = np.where(self._senses, self._senses, np.sign(turns[:angles]))
        by_leaf[lengths : lengths + angles] = spin[:angles] * (senses / DEGREE)[:, None]
        row = lengths + angles
        for (before, at, after), area in zip(
            self._areas, self._signed_areas(variables), strict=True
        ):
            factor = math.copysign(self.scale(variables) ** 2 / 2, area)
            by_leaf[row, at] = factor * (variables[n + after] - variables[n + before])
            by_leaf[row, n + at] = factor * (variables[before] - variables[after])
            by_leaf[row, 2 * n] = 2 * values[row].real
            row += 1
        by_leaf[row:, 2 * n + 1 :] = np.eye(len(self.unknowns))

        is_bound = (turns <= self._low) | (turns >= self._high)
        return np.concatenate(
            [
                self._equation_slopes(values) @ by_leaf,
                stretch[self._radii[1]] - stretch[self._radii[0]],
                (spin * is_bound[:, None])[angles:],
            ]
        )

    def _equation_slopes(self, values: list[complex]) -> Vector:
        slopes = np.zeros((len(self._equations), len(values)))
        for row, (equation, slots) in enumerate(self._equations):
            for slot in slots:
                value = values[slot]
                values[slot] = complex(value.real, STEP)
                try:
                    slopes[row, slot] = equation(values).imag / STEP
                except (ArithmeticError, ValueError):
                    slopes[row, slot] = 0.0
                values[slot] = value
        return slopes
