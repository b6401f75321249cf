"""Exact numbers that remember how they came of a problem's own, for a program to be written."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from geotrace.algebra.expression import ARITHMETIC, Expression, Operation, Unknown, apply, walk
from geotrace.algebra.formula import Formula
from geotrace.algebra.polynomial import TooIntricateError
from geotrace.algebra.real import Real
from geotrace.figure.grammar import parse_expression

_parsed = lru_cache(maxsize=1024)(parse_expression)


@dataclass(frozen=True)
class Reckoned:
    """A value, and the `formula` that gives it. One with no formula is a plain constant."""

    value: Real
    formula: Expression | None = None

    @staticmethod
    def of(number: Reckoned | Fraction | int) -> Reckoned:
        return number if isinstance(number, Reckoned) else Reckoned(Real.of(number))

    @property
    def expression(self) -> Expression:
        if self.formula is not None:
            return self.formula
        if (text := self.value.closed_form()) is None:
            raise ArithmeticError
        return _parsed(text)

    def __bool__(self) -> bool:
        return bool(self.value)

    def spelt_out(self) -> Reckoned:
        """The same, such that what is done with it shows in a formula."""
        return Reckoned(self.value, self.expression) if self.value else self

    def _with(self, op: str, number: Reckoned | int) -> Reckoned:
        other = Reckoned.of(number)
        value = ARITHMETIC[op](self.value, other.value)
        if not value or self.formula is other.formula is None and value.terms:
            return Reckoned(value)
        if other.formula is None and other.value.rational == (op in "*/^"):
            return self
        if op in "+*" and self.formula is None and self.value.rational == (op == "*"):
            return other
        return Reckoned(value, apply(op, self.expression, other.expression))

    def __add__(self, other: Reckoned | int) -> Reckoned:
        return self._with("+", other)

    def __sub__(self, other: Reckoned | int) -> Reckoned:
        return self._with("-", other)

    def __mul__(self, other: Reckoned | int) -> Reckoned:
        return self._with("*", other)

    def __truediv__(self, other: Reckoned | int) -> Reckoned:
        return self._with("/", other)

    def __pow__(self, other: Reckoned | int) -> Reckoned:
        return self._with("^", other)

    def __neg__(self) -> Reckoned:
        return Reckoned.of(0) - self

    def __abs__(self) -> Reckoned:
        return -self if self.value.value < 0 else self

    def sqrt(self) -> Reckoned:
        return self.call("sqrt")

    def call(self, function: str) -> Reckoned:
        """Its root, or a trigonometric function of it."""
        value = getattr(self.value, function)()
        is_plain = self.formula is None and value.terms or not value
        return Reckoned(value, None if is_plain else apply(function, self.expression))


# A part whose normal form takes more characters than this is left as it is.
MAX_KEY = 1500
# A formula of more numbers and operations than this is too long for any program.
MAX_NODES = 4000


def tidied(expression: Expression, values: Mapping[Expression, Real]) -> Expression:
    """A formula in its normal form, given the values of its leaves. Shared parts are done once."""
    done: dict[int, Formula] = {}

    def normal(node: Expression) -> Formula:
        if id(node) not in done:
            if isinstance(node, Operation):
                first, *rest = map(normal, node.args)
                found = (
                    ARITHMETIC[node.op](first, *rest)
                    if node.op in ARITHMETIC
                    else first.call(node.op)
                )
            elif isinstance(node, Unknown):
                found = Formula.opaque(node, values[node])
            else:
                found = Formula.of(node, done.__getitem__)
            if len(found.key) > MAX_KEY:
                found = Formula.opaque(_bounded(found.expression), found.value, f"~~~~{len(done)}")
            done[id(node)] = found
        return done[id(node)]

    return _bounded(normal(expression).expression)


def _bounded(expression: Expression) -> Expression:
    if next(islice(walk(expression), MAX_NODES, None), None):
        raise TooIntricateError
    return expression


class Pair(NamedTuple):
    """A point's coordinates, or a step from one point to another."""

    x: Reckoned
    y: Reckoned

    def to(self, other: Pair) -> Pair:
        return Pair(other.x - self.x, other.y - self.y)

    def moved(self, step: Pair, times: Reckoned | int = 1) -> Pair:
        return Pair(self.x + step.x * times, self.y + step.y * times)

    def turned(self, degrees: Fraction | int) -> Pair:
        cos, sin = Reckoned(Real.of(degrees).cos()), Reckoned(Real.of(degrees).sin())
        return Pair(self.x * cos - self.y * sin, self.x * sin + self.y * cos)

    def cross(self, other: Pair) -> Reckoned:
        return self.x * other.y - self.y * other.x

    @property
    def size(self) -> Reckoned:
        if not (self.x.value and self.y.value):
            return abs(self.x + self.y)
        return (self.x**2 + self.y**2).sqrt()
