"""Exact numbers that remember how they came of a problem's own, for a program to be written."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from geotrace.algebra.expression import ARITHMETIC, Expression, apply
from geotrace.algebra.real import Real
from geotrace.figure.grammar import parse_expression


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
        return parse_expression(text)

    def spelt_out(self) -> Reckoned:
        """The same, such that what is done with it shows in a formula."""
        return Reckoned(self.value, self.expression) if self.value else self

    def _with(self, op: str, number: Reckoned | int) -> Reckoned:
        other = Reckoned.of(number)
        value = ARITHMETIC[op](self.value, other.value)
        if not value or self.formula is other.formula is None:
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
        return Reckoned(self.value.sqrt(), self.formula and apply("sqrt", self.formula))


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
