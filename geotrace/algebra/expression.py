"""Expressions over exact numbers, unknowns and the measures of a figure's parts.

`str()` of anything here is its form in the one-line grammar, which `grammar` reads back.
"""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Any, TypeVar

from geotrace.algebra.records import RECENT, Unique, unique
from geotrace.errors import FactError

T = TypeVar("T")

# The operations that every kind of number has as Python's operators.
ARITHMETIC: dict[str, Callable[..., Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "^": operator.pow,
    "neg": operator.neg,
}
OPERATIONS: dict[str, Callable[..., float]] = ARITHMETIC | {
    "^": math.pow,
    "sqrt": math.sqrt,
    "sin": lambda degrees: math.sin(math.radians(degrees)),
    "cos": lambda degrees: math.cos(math.radians(degrees)),
    "tan": lambda degrees: math.tan(math.radians(degrees)),
}

_PREFIXES = {
    "ray": "ray ",
    "line": "line ",
    "angle": "∠",
    "arc": "arc ",
    "major_arc": "major arc ",
    "circle": "⊙",
    "sector": "sector ",
    "circular_segment": "circular segment ",
    "semicircle": "semicircle ",
    "major_sector": "major sector ",
    "major_segment": "major segment ",
    "figure": "figure",
    "shaded": "shaded ",
    "unshaded": "unshaded",
}
# The kind of part that is a polygon known only by the unknown that counts its sides.
COUNTED = "counted_polygon"
_FUNCTION_NAMES = {"arc_length": "length", "abscissa": "x", "ordinate": "y"}
_SUM, _PRODUCT, _SIGN, _POWER, _ATOM = range(5)
_BINDING = {"+": _SUM, "-": _SUM, "*": _PRODUCT, "/": _PRODUCT, "neg": _SIGN, "^": _POWER}


@dataclass(frozen=True, init=False, eq=False)
class Part(Unique):
    """Something in a figure, by the names of its points. `figure.kinds` lists the kinds."""

    kind: str
    names: tuple[str, ...] = ()

    def __new__(cls, kind: str, names: tuple[str, ...] = ()) -> Part:
        return RECENT.get((cls, kind, names)) or unique(cls, kind, names)

    @cached_property
    def points(self) -> tuple[str, ...]:
        """The names that are points': not the 1 of ∠1, nor the m of line m."""
        return tuple(name for name in self.names if name[0].isupper())

    def __str__(self) -> str:
        letters = (" " if self.kind == "shaded" else "").join(self.names)
        if self.kind == "polygon":
            return {0: "polygon", 3: f"△{letters}"}.get(len(self.names), letters)
        if self.kind == COUNTED:
            return f"{letters}-gon"
        if self.kind == "circle" and not letters:
            return "circle"
        return (_PREFIXES.get(self.kind, "") + letters).strip()


@dataclass(frozen=True)
class Number:
    """An exact rational number."""

    value: Fraction

    def __hash__(self) -> int:
        # A fraction's own hash takes a modular inverse.
        return hash(self.value.as_integer_ratio())

    def __str__(self) -> str:
        top, bottom = self.value.numerator, self.value.denominator
        if bottom == 1:
            return str(top)
        places = next((n for n in range(1, bottom.bit_length() + 1) if 10**n % bottom == 0), None)
        if places is None:
            return f"{top}/{bottom}"
        whole, rest = divmod(abs(top) * 10**places // bottom, 10**places)
        return f"{'-' * (top < 0)}{whole}.{rest:0{places}}"


@dataclass(frozen=True)
class Pi:
    """The number π."""

    def __str__(self) -> str:
        return "π"


@dataclass(frozen=True)
class Unit:
    """A unit, which multiplies what it follows. `units.bare` takes them out before solving."""

    symbol: str
    power: int = 1

    def __str__(self) -> str:
        return self.symbol + "²" * (self.power == 2)


@dataclass(frozen=True)
class Unknown:
    """A letter that stands for a number: x, α, r₁."""

    name: str

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True, init=False, eq=False)
class Measure(Unique):
    """A quantity of the figure. `figure.kinds` lists the kinds."""

    kind: str
    args: tuple[Part, ...]

    def __new__(cls, kind: str, args: tuple[Part, ...]) -> Measure:
        return RECENT.get((cls, kind, args)) or unique(cls, kind, args)

    def __str__(self) -> str:
        if self.kind in ("length", "angle", "arc"):
            return str(self.args[0])
        if self.kind == "reflex_angle":
            return f"reflex {self.args[0]}"
        name = _FUNCTION_NAMES.get(self.kind, self.kind.replace("_", " "))
        if name == "perimeter" and self.args[0].kind == "circle":
            name = "circumference"
        return f"{name}({', '.join(map(str, self.args))})"


@dataclass(frozen=True)
class Operation:
    """One of `OPERATIONS` on one or two operands. Trigonometry is in degrees."""

    op: str
    args: tuple[Expression, ...]

    def __str__(self) -> str:
        first = self.args[0]
        if self.op == "neg":
            return f"-{_bracketed(first, _POWER)}"
        if self.op == "sqrt":
            return f"√{first}" if _is_plain(first) else f"√({first})"
        if len(self.args) == 1:
            return f"{self.op}({first})"
        second, binding = self.args[1], _BINDING[self.op]
        if self.op == "^":
            return f"{_bracketed(first, _ATOM)}^{_bracketed(second, _ATOM)}"
        left, right = _bracketed(first, binding), _bracketed(second, binding + 1)
        if self.op == "*" and isinstance(second, Unit):
            return left + right if right in ("°", "%") else f"{left} {right}"
        if self.op == "*":
            is_coefficient = isinstance(first, Number) and "/" not in left
            needs_sign = right[0] in "0123456789-m" or len(right) > 1 and right[:2].isalpha()
            return f"{left}{right}" if is_coefficient and not needs_sign else f"{left} × {right}"
        return f"{left}/{right}" if self.op == "/" else f"{left} {self.op} {right}"


Expression = Number | Pi | Unit | Unknown | Measure | Operation


def _is_plain(expression: Expression) -> bool:
    return isinstance(expression, Number) and str(expression).replace(".", "").isdigit()


def _bracketed(expression: Expression, needed: int) -> str:
    text = str(expression)
    if isinstance(expression, Operation):
        binding = _POWER if expression.op == "sqrt" else _BINDING.get(expression.op, _ATOM)
    elif isinstance(expression, Number):
        binding = _PRODUCT if "/" in text else _SIGN if expression.value < 0 else _ATOM
    else:
        binding = _ATOM
    return text if binding >= needed else f"({text})"


@lru_cache(maxsize=1024)
def number(value: int | str | Fraction) -> Number:
    """An exact number from an integer, a fraction or a decimal's digits."""
    return Number(Fraction(value))


def apply(op: str, *operands: Expression | int) -> Operation:
    """An operation whose operands may be plain integers."""
    return Operation(op, tuple(number(x) if isinstance(x, int) else x for x in operands))


@lru_cache(maxsize=1024)
def length(start: str, end: str) -> Measure:
    """The length of the segment between two points."""
    return Measure("length", (Part("segment", (start, end)),))


def angle(*names: str) -> Measure:
    """The size of an angle, given by three points, its vertex or its number."""
    return Measure("angle", (Part("angle", names),))


def walk(expression: Expression) -> Iterator[Expression]:
    """The expression and everything inside it, left to right."""
    nodes, waiting = [], [expression]
    while waiting:
        nodes.append(node := waiting.pop())
        if type(node) is Operation:
            waiting += node.args[::-1]
        elif type(node) is Measure and node.args[0].kind == COUNTED:
            nodes.append(Unknown(node.args[0].names[0]))
    return iter(nodes)


def substitute(expression: Expression, change: Callable[[Expression], Expression]) -> Expression:
    """The expression with `change` applied to each of its leaves."""
    if isinstance(expression, Operation):
        return Operation(expression.op, tuple([substitute(x, change) for x in expression.args]))
    return change(expression)


def is_constant(expression: Expression) -> bool:
    """Whether the expression holds neither an unknown nor a measure."""
    if isinstance(expression, Operation):
        return all(map(is_constant, expression.args))
    return not isinstance(expression, (Unknown, Measure))


def _method(operand: T, name: str) -> T:
    return getattr(operand, name)()


def calculate(
    expression: Expression, leaf: Callable[[Any], T], call: Callable[[T, str], T] = _method
) -> T:
    """An expression worked out in any kind of number, given what each `leaf` is in that kind.

    `call` takes a root or a trigonometric function by its name, by default as the number's method.

    >>> calculate(apply("-", 1, apply("/", 1, 3)), lambda number: number.value)
    Fraction(2, 3)
    """
    if not isinstance(expression, Operation):
        return leaf(expression)
    first, *rest = [calculate(operand, leaf, call) for operand in expression.args]
    operate = ARITHMETIC.get(expression.op)
    return operate(first, *rest) if operate else call(first, expression.op)


def evaluate(expression: Expression, values: Mapping[Expression, float] | None = None) -> float:
    """The expression's value, given those of its unknowns and measures, and perhaps of π."""
    if isinstance(expression, Number):
        return float(expression.value)
    if isinstance(expression, Pi):
        return values.get(expression, math.pi) if values else math.pi
    if isinstance(expression, Unit):
        return 1.0
    if isinstance(expression, Operation):
        operands = [evaluate(operand, values) for operand in expression.args]
        try:
            return OPERATIONS[expression.op](*operands)
        except ZeroDivisionError:
            raise FactError(f"{expression} divides by zero") from None
        except OverflowError:
            raise FactError(f"{expression} is too large") from None
        except ValueError:
            raise FactError(f"{expression} is not a real number") from None
    if values is None or expression not in values:
        raise FactError(f"{expression} has no value")
    return values[expression]
