"""Equations as scale-free residuals. They take complex numbers, so that a tiny imaginary step
gives a derivative to full precision."""

from __future__ import annotations

import cmath
import math
import operator
from collections.abc import Callable, Sequence

from geotrace.algebra.expression import (
    Expression,
    Measure,
    Operation,
    Unknown,
    evaluate,
    is_constant,
    walk,
)
from geotrace.figure.facts import Equation

Formula = Callable[[Sequence[complex]], complex]
Slot = Callable[[Expression], int]

DEGREE = math.pi / 180
# Below this ratio the logarithm gives way to its tangent, which also serves negative ratios.
KNEE = 0.2

_OPERATIONS: dict[str, Callable[..., complex]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "^": operator.pow,
    "neg": operator.neg,
    "sqrt": cmath.sqrt,
    "sin": lambda degrees: cmath.sin(degrees * DEGREE),
    "cos": lambda degrees: cmath.cos(degrees * DEGREE),
    "tan": lambda degrees: cmath.tan(degrees * DEGREE),
}


def leaves(*expressions: Expression) -> list[Expression]:
    """The unknowns and measures in some expressions, each once."""
    nodes = (node for expression in expressions for node in walk(expression))
    return list(dict.fromkeys(node for node in nodes if isinstance(node, Measure | Unknown)))


def formula(expression: Expression, slot: Slot) -> Formula:
    """An expression as a function of a list that holds each leaf's value in its slot."""
    if is_constant(expression):
        constant = evaluate(expression)
        return lambda values: constant
    if not isinstance(expression, Operation):
        return operator.itemgetter(slot(expression))
    operate = _OPERATIONS[expression.op]
    first, *rest = (formula(operand, slot) for operand in expression.args)
    if not rest:
        return lambda values: operate(first(values))
    (second,) = rest
    return lambda values: operate(first(values), second(values))


def residual(equation: Equation, slot: Slot) -> Formula:
    """How far an equation is from holding: in radians for angles, and otherwise as a ratio."""
    sides = sorted((equation.left, equation.right), key=_sureness)
    loose, firm = (formula(side, slot) for side in sides)
    measures = [leaf for leaf in leaves(*sides) if isinstance(leaf, Measure)]
    if any(map(_is_angular, sides)):
        return lambda values: (loose(values) - firm(values)) * DEGREE
    if _is_positive(sides[1]):
        return lambda values: _log(loose(values) / firm(values))
    sizes = [slot(leaf) for leaf in measures if leaf.kind != "angle"]
    if sizes:
        return lambda values: (loose(values) - firm(values)) / sum(values[i] for i in sizes)
    weight = 1.0 if measures else 0.1
    return lambda values: (loose(values) - firm(values)) * weight


def _log(ratio: complex) -> complex:
    return cmath.log(ratio) if ratio.real > KNEE else math.log(KNEE) + ratio / KNEE - 1


def _sureness(side: Expression) -> tuple[bool, bool]:
    return _is_positive(side), is_constant(side)


def _is_positive(expression: Expression) -> bool:
    if is_constant(expression):
        return evaluate(expression) > 0
    if isinstance(expression, Operation):
        return expression.op in ("+", "*", "/", "^", "sqrt") and all(
            map(_is_positive, expression.args)
        )
    return isinstance(expression, Measure)


def _is_angular(expression: Expression) -> bool:
    """Whether an expression is a number of degrees."""
    if not isinstance(expression, Operation):
        return isinstance(expression, Measure) and expression.kind == "angle"
    first, last = expression.args[0], expression.args[-1]
    if expression.op in ("+", "-", "neg"):
        return _is_angular(first) or _is_angular(last)
    if expression.op == "*" and is_constant(first):
        return _is_angular(last)
    return expression.op in ("*", "/") and is_constant(last) and _is_angular(first)
