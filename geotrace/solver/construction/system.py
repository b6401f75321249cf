"""A resolved problem as residuals, and their Jacobian, for many figures at once.

A figure is a row of variables: the points' x, their y, the logarithm of the scale, and the
unknowns. No residual changes with the figure's size.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Sequence
from functools import cached_property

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
from geotrace.solver.construction.dials import Dial, Dials, Measured, Panel, course
from geotrace.solver.construction.residuals import DEGREE, Array, Residuals, Sums, leaves
from geotrace.solver.resolved import Resolved
from geotrace.solver.resolving.frame import AXES

# The residual of an equation that has no value where the variables are.
UNDEFINED = 1e3
# A strict inequality must hold by this much, in the units of its residual.
STRICT = 1e-5
# A unit of work is one evaluation, and one more for so many entries of the matrices that it fills.
ENTRIES_PER_UNIT = 9000
# A fit that has run off is measured at no larger a scale, so that its sizes stay finite.
MAX_LOG_SCALE = 100
_KINDS = ("length", "area", "abscissa", "ordinate", "angle", "turn", "bearing")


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
        self._dials: list[Dial] = []
        self._slacks: dict[int, float] = {}
        self._found: tuple[object, Array] | None = None
        self._last: tuple[bytes, Measured] | None = None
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
        panel = self._add_leaves({kind: [m.args[0].names for m in named[kind]] for kind in _KINDS})
        self._leaf_count = len(order)
        self._dials += [
            Dial(
                less=self._step(ring.center, ring.points[0])[0], step=self._step(ring.center, n)[0]
            )
            for ring in resolved.circles
            for n in ring.points[1:]
        ]
        self._add_directions()
        self.fact_count = len(equations) + len(self._dials) - len(order)
        panel = self._add_arrangement(arrangement, panel)
        self._reader = Dials(self._dials, panel, self.pairs, self.count, self.size)
        self._slack = np.array([[self._slacks.get(i, 0.0) for i in range(len(self._dials))]])
        self._limits = -self._slack[:, len(order) :], self._slack[:, len(order) :]
        turns = sum(dial.period > 0 for dial in self._dials) - len(named["bearing"])
        self._entries = self.size * (self.size + len(self.pairs) + turns)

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

    def _add_leaves(self, named: dict[str, list[Run]]) -> Panel:
        """A dial for each measure, in the order of their kinds, and for each unknown."""
        dials, scale, unsensed = self._dials, 2 * self.count, []
        places = [self.index[name] for (name,) in named["abscissa"]]
        places += [self.count + self.index[name] for (name,) in named["ordinate"]]
        dials += [Dial(self._step(*n)[0], variable=scale, weight=1) for n in named["length"]]
        dials += [Dial(variable=scale, weight=2)] * len(named["area"])
        dials += [Dial(variable=scale, weight=1)] * len(places)
        senses = [*map(self._sense, named["angle"]), *[1] * len(named["turn"])]
        for (start, vertex, end), sense in zip(named["angle"] + named["turn"], senses, strict=True):
            unsensed += [len(dials)] * (not sense)
            turn = self._turn((vertex, start), (vertex, end), 90 * sense)
            dials.append(turn._replace(gain=(sense or 1) / DEGREE, base=90 * abs(sense)))
        dials += [course(*self._step(*names)) for names in named["bearing"]]
        dials += [Dial(variable=variable, weight=1) for variable in range(scale + 1, self.size)]
        self.is_framed = bool(places or named["bearing"])
        outlines = [[self.index[name] for name in names] for names in named["area"]]
        return Panel(len(named["length"]), len(outlines), places, unsensed, outlines, ())

    def _step(self, start: str, end: str) -> tuple[int, float]:
        """The row of the step between two points, and the half turn if it is stored reversed."""
        i, j = self.index[start], self.index[end]
        pair, flip = ((j, i), math.pi) if i > j else ((i, j), 0.0)
        return self.pairs.setdefault(pair, len(self.pairs)), flip

    def _turn(self, first: Run, second: Run, target: float, period: float = 360) -> Dial:
        """How far, in radians, the turn from one step to another is from so many degrees."""
        (a, a_flip), (b, b_flip) = self._step(*first), self._step(*second)
        return Dial(b, a, target * DEGREE + a_flip - b_flip, period * DEGREE)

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
                    self._dials.append(self._turn((run[0], run[-1]), pair, 0))
        for fact in (premise.fact for premise in self.resolved.premises):
            if isinstance(fact, Relation) and fact.kind in ("parallel", "perpendicular"):
                first, second = (part.names for part in fact.args)
                target = 0 if fact.kind == "parallel" else 90
                self._dials.append(self._turn(first, second, target, period=180))

    def _add_arrangement(self, arrangement: Sequence[Opening], panel: Panel) -> Panel:
        outlines, following = list(panel.outlines), []
        for start, vertex, end, low, high, polygon in arrangement:
            if outline := [self.index[name] for name in polygon]:
                outlines += [outline] * (outline not in outlines)
                following.append((len(self._dials), outlines.index(outline)))
            self._slacks[len(self._dials)] = (high - low) / 2 * DEGREE
            self._dials.append(self._turn((vertex, start), (vertex, end), (low + high) / 2))
        return panel._replace(outlines=outlines, following=following)

    def start(self, unknown: float, spots: plane.Spots | None = None) -> Array:
        """The variables of a drawing, at unit size, with one value for every unknown."""
        at = [(spots or self.spots)[name] for name in self.names]
        middle, size = sum(at) / max(self.count, 1), plane.extent(at)
        at = [(spot - middle) / size for spot in at]
        values = [evaluate(self._known[u]) if u in self._known else unknown for u in self.unknowns]
        return np.array([*[spot.real for spot in at], *[spot.imag for spot in at], 2.5, *values])

    def positions(self, variables: Array) -> Array:
        return variables[..., : self.count] + 1j * variables[..., self.count : 2 * self.count]

    def scale(self, variables: Array) -> Array:
        return np.exp(np.minimum(variables[..., 2 * self.count, None], MAX_LOG_SCALE))

    def steps(self, variables: Array) -> Array:
        """The step between each two points that a line or a fact joins."""
        return self._reader.steps(variables)[..., :-1]

    @cached_property
    def drawn_steps(self) -> Array:
        return self.steps(self.start(0))

    @cached_property
    def shapes(self) -> list[Array]:
        """The steps of each separate shape, since shapes may differ in size by any factor."""
        labels = pieces(self.count, list(self.pairs))
        shapes: dict[int, list[int]] = {}
        for (i, _), row in self.pairs.items():
            shapes.setdefault(labels[i], []).append(row)
        return [np.array(rows) for rows in shapes.values()]

    def recalled(self, figures: Array, find: Callable[[System, Array], Array]) -> Array:
        """What was found of the same figures last time, for the work of one evaluation."""
        key = find, figures.tobytes()
        if self._found is not None and self._found[0] == key:
            self._budget.spend()
        else:
            self._found = key, find(self, figures)
        return self._found[1]

    def values(self, figures: Array) -> Array:
        """The goal in each figure, or NaN where it has no value."""
        return self._goal.values(self._leaves(figures))[:, 0]

    def goal_slopes(self, figures: Array) -> Array:
        by_leaf = self._reader.slopes(self._measure(figures))[:, : self._leaf_count]
        return (self._goal.slopes(self._leaves(figures)) @ by_leaf)[:, 0]

    def differ(self, figures: Array) -> Array:
        """Whether, in each figure, all differ that are said to."""
        if self._unequal is None:
            return np.ones(len(figures), bool)
        return (np.abs(self._unequal.at(self._leaves(figures))[0]) > STRICT).all(axis=1)

    def _measure(self, figures: Array) -> Measured:
        """A fitted figure is asked many things in a row, so the last measurement is kept."""
        key = figures.tobytes()
        if self._last is None or self._last[0] != key:
            self._last = key, self._reader.measure(figures)
        return self._last[1]

    def _leaves(self, figures: Array) -> Array:
        return self._measure(figures).readings[:, : self._leaf_count]

    def residuals(self, figures: Array, clearance: float = 0.0) -> Array:
        """(figures, residuals). With a `clearance`, inequalities are to hold by that much more."""
        self._budget.spend()
        return self._evaluate(figures, clearance)[0]

    def linearized(
        self, figures: Array, clearance: float = 0.0
    ) -> tuple[Array, Callable[[], Array]]:
        """The residuals, and how to get their Jacobian: (figures, residuals, variables)."""
        self._budget.spend(1 + len(figures) * self._entries // ENTRIES_PER_UNIT)
        return self._evaluate(figures, clearance)

    def _evaluate(self, figures: Array, clearance: float) -> tuple[Array, Callable[[], Array]]:
        measured, count, equations = self._measure(figures), self._leaf_count, self._equation_count
        compared, by_value = self._comparing.at(measured.readings[:, :count])
        turns, (low, high) = measured.readings[:, count:], self._limits
        columns = [compared, turns - np.minimum(np.maximum(turns, low), high)]
        if self.has_bounds:
            columns[0] = compared[:, :equations]
            columns += [np.maximum(compared[:, equations:] + (self._margins + clearance), 0)]

        def jacobian() -> Array:
            slopes = self._reader.slopes(measured, np.abs(measured.readings) >= self._slack)
            blocks = [by_variable := by_value() @ slopes[:, :count], slopes[:, count:]]
            if self.has_bounds:
                blocks[0] = by_variable[:, :equations]
                blocks += [by_variable[:, equations:] * (columns[-1] > 0)[:, :, None]]
            return _joined(blocks, 0.0)

        return _joined(columns, UNDEFINED), jacobian


def _joined(blocks: list[Array], undefined: float) -> Array:
    joined = np.concatenate(blocks, axis=1)
    flat = joined.ravel()
    if not math.isfinite(flat.dot(flat)):
        joined[~np.isfinite(joined)] = undefined
    return joined
