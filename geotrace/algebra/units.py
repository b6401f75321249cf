"""Units: their spellings and sizes, the dimension of an expression, and conversion."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from geotrace.algebra.expression import (
    Expression,
    Measure,
    Number,
    Operation,
    Pi,
    Unit,
    apply,
    walk,
)


class Dimension(NamedTuple):
    """The power of each kind of unit in a quantity."""

    length: int = 0
    angle: int = 0
    money: int = 0
    time: int = 0


LENGTH, AREA, ANGLE = Dimension(length=1), Dimension(length=2), Dimension(angle=1)
MONEY, TIME, SPEED = Dimension(money=1), Dimension(time=1), Dimension(length=1, time=-1)
PURE = Dimension()

# Each unit's dimension, its size in metres, seconds or whole coins, and its other spellings.
_TABLE: dict[str, tuple[Dimension, str, str]] = {
    "mm": (LENGTH, "0.001", "millimeter millimeters millimetre millimetres"),
    "cm": (LENGTH, "0.01", "cms centimeter centimeters centimetre centimetres"),
    "dm": (LENGTH, "0.1", "decimeter decimeters decimetre decimetres"),
    "m": (LENGTH, "1", "meter meters metre metres mtr mtrs mts"),
    "km": (LENGTH, "1000", "kms kilometer kilometers kilometre kilometres"),
    "in": (LENGTH, "0.0254", "inch inches"),
    "ft": (LENGTH, "0.3048", "foot feet"),
    "yd": (LENGTH, "0.9144", "yds yard yards"),
    "mi": (LENGTH, "1609.344", "mile miles"),
    "nmi": (LENGTH, "1852", ""),
    "units": (LENGTH, "0", "unit"),  # of no size: they are whatever the other lengths are in
    "ha": (AREA, "10000", "hectare hectares"),
    "acres": (AREA, "4046.8564224", "acre"),
    "°": (ANGLE, "1", "degree degrees deg"),
    "rad": (ANGLE, "0", "radian radians rads"),
    "%": (PURE, "0.01", "percent"),
    "$": (MONEY, "1", "dollar dollars"),
    "£": (MONEY, "1", "pound pounds"),
    "€": (MONEY, "1", "euro euros"),
    "₹": (MONEY, "1", "rupee rupees"),
    "₦": (MONEY, "1", "naira"),
    "yuan": (MONEY, "1", ""),
    "cents": (MONEY, "0.01", "cent paise paisa pence kobo"),
    "seconds": (TIME, "1", "second sec secs"),
    "minutes": (TIME, "60", "minute min mins"),
    "hours": (TIME, "3600", "hour hr hrs"),
}
UNITS = {word: symbol for symbol, row in _TABLE.items() for word in (symbol, *row[2].split())}
DEGREES, PERCENT = Unit("°"), Unit("%")

_MEASURED = {
    "area": AREA,
    **dict.fromkeys(("scale", "diagonals", "fan_diagonals", "fan_triangles"), PURE),
    **dict.fromkeys(("angle", "arc", "reflex_angle", "bearing", "exterior"), ANGLE),
    **dict.fromkeys(("interior_sum", "exterior_sum"), ANGLE),
    **dict.fromkeys(("each_interior", "each_exterior", "each_central"), ANGLE),
}


def dimension(expression: Expression) -> Dimension | None:
    """An expression's dimension, or None if neither a unit nor a measure in it tells.

    >>> dimension(apply("/", apply("*", 5, Unit("km")), Unit("hours"))) == SPEED
    True
    """
    if isinstance(expression, Unit):
        return _dimension_of(expression.symbol, expression.power)
    if isinstance(expression, Measure):
        return _MEASURED.get(expression.kind, LENGTH)
    if not isinstance(expression, Operation):
        return None
    if expression.op in ("sin", "cos", "tan"):
        return PURE
    found = [dimension(operand) for operand in expression.args]
    if expression.op in ("+", "-", "neg") or not any(found):
        return next(filter(None, found), None)
    first, last = found[0] or PURE, found[-1] or PURE
    if expression.op == "sqrt":
        return Dimension(*(n // 2 for n in first))
    if expression.op == "^":
        power = expression.args[1]
        return (
            Dimension(*(int(n * power.value) for n in first)) if isinstance(power, Number) else None
        )
    sign = 1 if expression.op == "*" else -1
    return Dimension(*(a + sign * b for a, b in zip(first, last, strict=True)))


@cache
def _dimension_of(symbol: str, power: int) -> Dimension:
    return Dimension(*(power * n for n in _TABLE[symbol][0]))


def units_in(expressions: Iterable[Expression], kind: Dimension | None = None) -> Iterator[Unit]:
    """The units in some expressions, in order: all, or those that are powers of one kind."""
    for expression in expressions:
        for node in walk(expression):
            if isinstance(node, Unit) and kind in (None, _TABLE[node.symbol][0]):
                yield node


@cache
def size_of(symbol: str) -> Fraction:
    return Fraction(_TABLE[symbol][1])


def bare(expression: Expression, base: Mapping[Dimension, str]) -> Expression:
    """An expression with no units, its numbers converted to the base unit of each dimension.

    Angles are always in degrees. Where no base is named, it is the metre, the second or the coin.

    >>> str(bare(apply("*", 75, Unit("cm")), {LENGTH: "m"}))
    '0.75'
    """
    if isinstance(expression, Unit):
        return _factor(expression, base)
    if not isinstance(expression, Operation):
        return expression
    operands = tuple(bare(operand, base) for operand in expression.args)
    if expression.op in ("*", "/") and isinstance(expression.args[1], Unit):
        value, factor = operands
        if isinstance(factor, Number):
            scale = factor.value if expression.op == "*" else 1 / factor.value
            if isinstance(value, Number):
                return Number(value.value * scale)
            if scale == 1:
                return value
            if scale.numerator == 1:
                return apply("/", value, scale.denominator)
            return apply("*", Number(scale), value)
    return Operation(expression.op, operands)


def unitless(expression: Expression) -> Expression:
    """An expression with its units left out, and nothing converted but percentages.

    >>> str(unitless(apply("*", 75, Unit("cm"))))
    '75'
    """
    if not isinstance(expression, Operation):
        return expression
    first, last = expression.args[0], expression.args[-1]
    if isinstance(last, Unit):
        return apply("/", unitless(first), 100) if last == PERCENT else unitless(first)
    return Operation(expression.op, tuple(map(unitless, expression.args)))


def _factor(unit: Unit, base: Mapping[Dimension, str]) -> Expression:
    if unit.symbol == "rad":
        return apply("/", 180, Pi())
    kind, size = _TABLE[unit.symbol][0], size_of(unit.symbol)
    root, power = (LENGTH, 2) if kind == AREA else (kind, 1)
    wanted = size_of(base[root]) ** power if root in base else 1
    return Number((size / wanted) ** unit.power if size and wanted else Fraction(1))
