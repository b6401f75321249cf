"""The operands of equations: quotients of polynomials in a program's unknowns."""

from __future__ import annotations

import operator
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from geotrace.algebra.expression import Expression, Number, Pi, Unknown, calculate
from geotrace.algebra.polynomial import MAX_DEGREE, Polynomial, Quotient
from geotrace.algebra.real import ONE, ZERO, Real, exactly

FUNCTIONS: dict[str, Callable[..., Real]] = {
    "sin": Real.sin,
    "cos": Real.cos,
    "tan": Real.tan,
    "sqrt": Real.sqrt,
    "^": operator.pow,
}


class StepEquation(NamedTuple):
    """A polynomial that is zero, and the step that says so."""

    step: int
    polynomial: Polynomial[Real]


class Call(NamedTuple):
    """An unknown that is one of `FUNCTIONS` of other unknowns."""

    step: int
    function: str
    result: int
    args: tuple[int, ...]


@dataclass
class EquationSystem:
    """Equations as they are collected. `divisors` must not be zero."""

    rows: list[StepEquation] = field(default_factory=list)
    calls: list[Call] = field(default_factory=list)
    divisors: list[StepEquation] = field(default_factory=list)
    names: dict[str, int] = field(default_factory=dict)
    step: int = 0

    def constant(self, value: Real) -> Term:
        return Term(self, Quotient(Polynomial([((), value)])))

    def unknown(self, name: str) -> Term:
        index = self.names.setdefault(name, len(self.names))
        return Term(self, Quotient(Polynomial([((index,), ONE)])))

    def require(self, left: Term, right: Term | int) -> None:
        self.rows.append(StepEquation(self.step, (left - right).quotient.top))

    def named(self, term: Term) -> int:
        """An unknown that equals the term. Equal terms share one."""
        name = repr(
            [
                sorted((m, c.value) for m, c in polynomial.terms.items())
                for polynomial in (term.quotient.top, term.quotient.bottom)
                if polynomial
            ]
        )
        if name not in self.names:
            self.require(self.unknown(name), term)
        return self.names[name]

    def call(self, function: str, *operands: Term) -> Term:
        values = [operand.value for operand in operands]
        if None not in values:
            return self.constant(FUNCTIONS[function](*values))
        args = tuple(map(self.named, operands))
        name = f"{function}{args}"
        if name not in self.names:
            self.calls.append(Call(self.step, function, len(self.names), args))
        return self.unknown(name)

    def read(self, expression: Expression) -> Term:
        """The term for an expression with no measure of a figure in it."""
        return calculate(expression, self._leaf, lambda term, name: self.call(name, term))

    def _leaf(self, leaf: Number | Pi | Unknown) -> Term:
        if isinstance(leaf, Unknown):
            return self.unknown(leaf.name)
        return self.constant(exactly(leaf))


@dataclass(frozen=True, eq=False)
class Term:
    """An operand: a quotient, whose divisors and functions are recorded in its system."""

    system: EquationSystem
    quotient: Quotient[Real]

    @property
    def value(self) -> Real | None:
        """The term's value, if it has no unknown."""
        top = self.quotient.top
        return None if top.unknowns or self.quotient.bottom else top.terms.get((), ZERO)

    def _lift(self, other: Term | Real | int) -> Term:
        return other if isinstance(other, Term) else self.system.constant(Real.of(other))

    def __neg__(self) -> Term:
        return Term(self.system, -self.quotient)

    def __add__(self, addend: Term | int) -> Term:
        return Term(self.system, self.quotient + self._lift(addend).quotient)

    def __sub__(self, other: Term | int) -> Term:
        return self + -other

    def __mul__(self, factor: Term | Real | int) -> Term:
        return Term(self.system, self.quotient * self._lift(factor).quotient)

    def __truediv__(self, divisor: Term | int) -> Term:
        other = self._lift(divisor)
        if other.value is None:
            self.system.divisors.append(StepEquation(self.system.step, other.quotient.top))
        return Term(self.system, self.quotient / other.quotient)

    def __rtruediv__(self, dividend: int) -> Term:
        return self._lift(dividend) / self

    def __pow__(self, exponent: Term | int) -> Term:
        power = self._lift(exponent)
        whole = None if power.value is None else power.value.rational
        if self.value is not None or whole not in range(-MAX_DEGREE, MAX_DEGREE + 1):
            return self.system.call("^", self, power)
        assert whole is not None
        result = self._lift(1)
        for _ in range(abs(int(whole))):
            result = result * self
        return result if whole >= 0 else 1 / result

    def sin(self) -> Term:
        return self.system.call("sin", self)

    def cos(self) -> Term:
        return self.system.call("cos", self)

    def tan(self) -> Term:
        return self.system.call("tan", self)
