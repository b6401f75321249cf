"""Exact numbers that remember how they came of a problem's own, for a program to be written."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from geotrace.algebra.expression import ARITHMETIC, Expression, Operation, Unknown, apply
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
        if not value:
            return Reckoned.of(0)
        if self.formula is other.formula is None and value.terms:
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
        if not value:
            return Reckoned.of(0)
        is_plain = self.formula is None and value.terms
        return Reckoned(value, None if is_plain else apply(function, self.expression))


# A part whose normal form takes more characters than this is worked out in a step of its own.
MAX_KEY = 600
# A formula with more such parts than this is too long for any program.
MAX_PARTS = 60
# A program's other unknowns are numbered below this.
_FIRST_PART = 2000


class Tidier:
    """Brings formulas to their normal form, given the `values` of their leaves. A long part gets a
    name, and `zeros` say what each name means."""

    def __init__(self, values: Mapping[Expression, Real]) -> None:
        self.values = values
        self.zeros: list[Expression] = []
        self._done: dict[int, tuple[Expression, Formula]] = {}
        self._named: dict[str, Formula] = {}

    def normal(self, node: Expression) -> Formula:
        if id(node) not in self._done:
            self._done[id(node)] = node, self._shortened(self._worked(node))
        return self._done[id(node)][1]

    def _worked(self, node: Expression) -> Formula:
        if isinstance(node, Unknown):
            return Formula.opaque(node, self.values[node])
        if not isinstance(node, Operation):
            return Formula.of(node, Formula.constant)
        first, *rest = map(self.normal, node.args)
        return ARITHMETIC[node.op](first, *rest) if node.op in ARITHMETIC else first.call(node.op)

    def _shortened(self, formula: Formula) -> Formula:
        if len(formula.key) > MAX_KEY and formula.key not in self._named:
            if len(self.zeros) == MAX_PARTS:
                raise TooIntricateError
            name = Unknown(f"V{_FIRST_PART + len(self.zeros)}")
            self.zeros.append(apply("-", formula.expression, name))
            self._named[formula.key] = Formula.opaque(name, formula.value)
        return self._named.get(formula.key, formula)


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
