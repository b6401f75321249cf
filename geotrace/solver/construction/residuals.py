"""Equations and inequalities as scale-free residuals, for many figures at once.

Each side is a weighted sum of leaves (measures and unknowns) and of terms that are not linear in
them. Only those terms are evaluated one by one; a tiny imaginary step gives their derivatives.
"""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from geotrace.algebra.expression import (
    ARITHMETIC,
    Expression,
    Measure,
    Operation,
    Unknown,
    evaluate,
    is_constant,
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
        return leaf_values @ self._weights + self._constants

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
        self._count = count = len(facts)
        pairs = [sorted((fact.left, fact.right), key=_sureness) for fact in facts]
        self._sides = Sums([pair[i] for i in (0, 1) for pair in pairs], slots)
        self._weights = np.ones(count)
        self._is_ratio = np.zeros(count, bool)
        self._knees = np.full(count, KNEE)
        self._sizes = np.zeros((len(slots), count))
        self._wrapped = []
        for row, (fact, (loose, firm)) in enumerate(zip(facts, pairs, strict=True)):
            measures = [leaf for leaf in leaves(loose, firm) if isinstance(leaf, Measure)]
            kinds = {measure.kind for measure in measures}
            sizes = [slots[measure] for measure in measures if measure.kind in SIZES]
            if _is_angular(loose) or _is_angular(firm):
                self._weights[row] = DEGREE
                self._wrapped += [row] * ("bearing" in kinds and isinstance(fact, Equation))
            elif _is_positive(firm) and kinds <= {*SIZES, *ANGLES}:
                self._is_ratio[row] = True
                self._knees[row] = 1e-300 if _is_positive(loose) else KNEE
            elif sizes:
                self._sizes[sizes, row] = 1
            elif not kinds.intersection(ANGLES):
                self._weights[row] = 0.1
            self._weights[row] *= 1 if loose is fact.left else -1
        self._unsized = ~self._sizes.any(axis=0)
        self._has_sizes = not self._unsized.all()
        self._has_ratios, self._has_gaps = self._is_ratio.any(), not self._is_ratio.all()

    def is_linear_in(self, unknowns: Sequence[Unknown]) -> bool:
        return self._sides.in_terms.isdisjoint(unknowns)

    def at(self, leaf_values: Array, with_slopes: bool) -> tuple[Array, Array | None]:
        """The residuals, (figures, facts), and if wanted their derivatives by each leaf."""
        sides = self._sides.values(leaf_values)
        loose, firm = sides[:, : self._count], sides[:, self._count :]
        sizes = leaf_values @ self._sizes + self._unsized if self._has_sizes else 1.0
        ratios = loose / firm
        bent = np.maximum(ratios, self._knees)
        errors = np.log(bent) + ratios / bent - 1 if self._has_ratios else ratios
        divisors = bent * firm
        if self._has_gaps:
            gaps = loose - firm
            if self._wrapped:
                gaps[:, self._wrapped] = (gaps[:, self._wrapped] + 180) % 360 - 180
            errors = np.where(self._is_ratio, errors, gaps / sizes)
            divisors = np.where(self._is_ratio, divisors, sizes)
            ratios = np.where(self._is_ratio, ratios, 1.0)
        errors = errors * self._weights
        if not with_slopes:
            return errors, None
        by_loose = self._weights / divisors
        by_side = self._sides.slopes(leaf_values)
        slopes = by_loose[:, :, None] * by_side[..., : self._count, :]
        slopes -= (by_loose * ratios)[:, :, None] * by_side[..., self._count :, :]
        if self._has_sizes:
            slopes -= (errors / sizes)[:, :, None] * self._sizes.T
        return errors, slopes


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
