"""Equations and inequalities as scale-free residuals, for many figures at once.

Each side is a weighted sum of leaves (measures and unknowns) and of terms that are not linear in
them. Only those terms are evaluated one by one; a tiny imaginary step gives their derivatives.
"""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Mapping, Sequence
from functools import partial, reduce
from typing import Any, NamedTuple

import numpy as np

from geotrace.algebra.expression import (
    ARITHMETIC,
    Expression,
    Measure,
    Operation,
    Unknown,
    apply,
    evaluate,
    is_constant,
    number,
    walk,
)
from geotrace.figure.facts import Equation, Inequality

Array = np.ndarray

DEGREE = math.pi / 180
# Below this ratio the logarithm gives way to its tangent, which also serves negative ratios.
KNEE = 0.2
IMAGINARY_STEP = 1e-30
ANGLES = ("angle", "turn", "bearing")
SIZES = ("length", "area")

_OPERATIONS: dict[str, Callable[..., Any]] = ARITHMETIC | {
    "^": np.power,
    "sqrt": np.sqrt,
    "sin": lambda degrees: np.sin(degrees * DEGREE),
    "cos": lambda degrees: np.cos(degrees * DEGREE),
    "tan": lambda degrees: np.tan(degrees * DEGREE),
}


def leaves(*expressions: Expression) -> list[Expression]:
    """The unknowns and measures in some expressions, each once."""
    nodes = (node for expression in expressions for node in walk(expression))
    return list(dict.fromkeys(node for node in nodes if isinstance(node, Measure | Unknown)))


class Sums:
    """Some expressions as functions of an array that has a column for each leaf."""

    def __init__(self, expressions: Sequence[Expression], slots: Mapping[Expression, int]) -> None:
        columns, count = dict(slots), len(slots)
        entries: list[tuple[int, int, float]] = []
        self._constants = np.zeros(len(expressions))
        for row, expression in enumerate(expressions):
            for term, weight in _terms(expression, 1.0):
                if term is None:
                    self._constants[row] += weight
                else:
                    entries.append((columns.setdefault(term, len(columns)), row, weight))
        weights = np.zeros((len(columns), len(expressions)))
        for column, row, weight in entries:
            weights[column, row] += weight
        self._weights, self._by_leaf, self._by_term = weights, weights[:count].T, weights[count:].T
        self.in_terms = set(leaves(*list(columns)[count:]))
        self._terms = []
        for term in list(columns)[count:]:
            own = leaves(term)
            nudges = 1j * IMAGINARY_STEP * np.eye(len(own))[:, None, :]
            self._terms.append((_formula(term, own), [slots[leaf] for leaf in own], nudges))

    def values(self, leaf_values: Array) -> Array:
        """Each expression's value in each figure; NaN where it has none."""
        if self._terms:
            columns = leaf_values.T
            terms = np.array([formula(columns[own]) for formula, own, _ in self._terms])
            leaf_values = np.concatenate([leaf_values, terms.T], axis=1)
        return leaf_values.dot(self._weights) + self._constants

    def slopes(self, leaf_values: Array) -> Array:
        """The derivatives by each leaf: (figures, expressions, leaves), or less the first axis."""
        if not self._terms:
            return self._by_leaf
        inner = np.zeros((len(leaf_values), len(self._terms), leaf_values.shape[1]))
        columns = leaf_values.T[:, :, None]
        for row, (formula, own, nudges) in enumerate(self._terms):
            inner[:, row, own] = formula(columns[own] + nudges).imag
        return self._by_leaf + self._by_term @ (inner / IMAGINARY_STEP)


class Residuals:
    """How far each comparison is from holding: in radians for angles, and otherwise as a ratio.

    That of an inequality is positive where its left side is the greater.
    """

    def __init__(
        self, facts: Sequence[Equation | Inequality], slots: Mapping[Expression, int]
    ) -> None:
        self._count = len(facts)
        rows = [_as_a_quotient(fact) for fact in facts]
        self._sides = Sums([row.top for row in rows] + [row.bottom for row in rows], slots)
        self._weights = np.array([[row.weight for row in rows]])
        self._is_ratio = np.array([[float(row.knee is not None) for row in rows]])
        # A gap is a quotient that is always on the tangent at 1, and has nothing taken off.
        self._knees = np.array([[row.knee or 1.0 for row in rows]])
        self._caps = np.array([[math.inf if row.knee else 1.0 for row in rows]])
        self._wrapped = [index for index, row in enumerate(rows) if row.wraps]

    def is_linear_in(self, unknowns: Sequence[Unknown]) -> bool:
        return self._sides.in_terms.isdisjoint(unknowns)

    def at(self, leaf_values: Array) -> tuple[Array, Callable[[], Array]]:
        """The residuals, (figures, facts), and how to get their derivatives by each leaf."""
        sides, count = self._sides.values(leaf_values), self._count
        tops, bottoms = sides[:, :count], sides[:, count:]
        if self._wrapped:
            tops[:, self._wrapped] = (tops[:, self._wrapped] + 180) % 360 - 180
        ratios = tops / bottoms
        bent = np.minimum(np.maximum(ratios, self._knees), self._caps)

        def slopes() -> Array:
            by_side = self._sides.slopes(leaf_values)
            by_leaf = by_side[..., :count, :] - ratios[:, :, None] * by_side[..., count:, :]
            return by_leaf * (self._weights / (bent * bottoms))[:, :, None]

        return (np.log(bent) + (ratios / bent - self._is_ratio)) * self._weights, slopes


class _Row(NamedTuple):
    """A comparison as a quotient. With a `knee` that is its sides' ratio, whose logarithm is the
    residual; and else it is their gap, against the sizes in it. A gap of bearings `wraps`."""

    top: Expression
    bottom: Expression
    weight: float
    knee: float | None = None
    wraps: bool = False


def _as_a_quotient(fact: Equation | Inequality) -> _Row:
    loose, firm = sorted((fact.left, fact.right), key=_sureness)
    sign, gap = 1.0 if loose is fact.left else -1.0, Operation("-", (loose, firm))
    measures = [leaf for leaf in leaves(gap) if isinstance(leaf, Measure)]
    kinds = {measure.kind for measure in measures}
    if _is_angular(gap):
        wraps = "bearing" in kinds and isinstance(fact, Equation)
        return _Row(gap, number(1), sign * DEGREE, wraps=wraps)
    if _is_positive(firm) and kinds <= {*SIZES, *ANGLES}:
        return _Row(loose, firm, sign, 1e-300 if _is_positive(loose) else KNEE)
    if sizes := list[Expression](measure for measure in measures if measure.kind in SIZES):
        return _Row(gap, reduce(partial(apply, "+"), sizes), sign)
    return _Row(gap, number(1), sign if kinds.intersection(ANGLES) else 0.1 * sign)


def _terms(expression: Expression, weight: float) -> list[tuple[Expression | None, float]]:
    """An expression as a weighted sum. The constant term is None."""
    if is_constant(expression):
        return [(None, weight * evaluate(expression))]
    if isinstance(expression, Operation):
        op, first, last = expression.op, expression.args[0], expression.args[-1]
        if op in ("+", "-"):
            return _terms(first, weight) + _terms(last, weight if op == "+" else -weight)
        if op == "neg":
            return _terms(first, -weight)
        if op == "*" and is_constant(first):
            return _terms(last, weight * evaluate(first))
        if op in ("*", "/") and is_constant(last) and (factor := evaluate(last)):
            return _terms(first, weight * factor if op == "*" else weight / factor)
    return [(expression, weight)]


def _formula(expression: Expression, own: list[Expression]) -> Callable[[Any], Any]:
    """An expression as a function of a sequence that holds the values of its `own` leaves."""
    if is_constant(expression):
        constant = evaluate(expression)
        return lambda values: constant
    if not isinstance(expression, Operation):
        return operator.itemgetter(own.index(expression))
    operate = _OPERATIONS[expression.op]
    first, *rest = (_formula(operand, own) for operand in expression.args)
    if not rest:
        return lambda values: operate(first(values))
    (second,) = rest
    return lambda values: operate(first(values), second(values))


def _sureness(side: Expression) -> tuple[bool, bool]:
    return _is_positive(side), is_constant(side)


def _is_positive(expression: Expression) -> bool:
    if is_constant(expression):
        return evaluate(expression) > 0
    if isinstance(expression, Operation):
        return expression.op in ("+", "*", "/", "^", "sqrt") and all(
            map(_is_positive, expression.args)
        )
    return isinstance(expression, Measure) and expression.kind in (*SIZES, "angle")


def _is_angular(expression: Expression) -> bool:
    """Whether an expression is a number of degrees."""
    if not isinstance(expression, Operation):
        return isinstance(expression, Measure) and expression.kind in ANGLES
    first, last = expression.args[0], expression.args[-1]
    if expression.op in ("+", "-", "neg"):
        return _is_angular(first) or _is_angular(last)
    if expression.op == "*" and is_constant(first):
        return _is_angular(last)
    return expression.op in ("*", "/") and is_constant(last) and _is_angular(first)
