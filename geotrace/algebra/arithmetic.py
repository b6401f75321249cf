"""Read arithmetic from tokens: numbers, unknowns, operators, roots, fractions and units."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence

from geotrace.algebra.expression import (
    Expression,
    Measure,
    Number,
    Operation,
    Pi,
    Unit,
    Unknown,
    angle,
    apply,
    evaluate,
    is_constant,
    number,
)
from geotrace.algebra.notation import Token
from geotrace.algebra.units import DEGREES, LENGTH, PERCENT, UNITS, dimension, size_of, units_in
from geotrace.errors import FactError

# Far beyond any textbook's expression, and far below what would exhaust time or the stack.
MAX_NESTING = 30
MAX_NODES = 200
MAX_DIGITS = 40
MAX_EXPONENT = 12
MAX_MAGNITUDE = 1e40

_BRACKETS = {"(": ")", "{": "}", "[": "]"}
_LETTER = re.compile("[a-zα-ω][₀-₉]*")
_SQUARED = ("^ { 2 }", "^ 2", "squared")
# These are units only below the line, as in km/h.
_PER_TIME = {"h": "hours", "s": "seconds"}
_AFTER_INCHES = ("long", "wide", "high", "deep", "by", "and", "across", "from", "more", "less")
_FEET_MARKS = {"′": "ft", "′ ′": "in"}

Parsed = tuple[Expression, int]


def is_letter(text: str) -> bool:
    """Whether a word is one letter, perhaps indexed, such as names an unknown or a line."""
    return _LETTER.fullmatch(text) is not None


class Arithmetic:
    """Reads the longest expression at a place in some tokens, and says where it ends.

    `measure` reads a quantity of the figure in the same way, in the caller's own grammar.
    Units are dropped unless `keep_units`.
    """

    def __init__(
        self,
        tokens: Sequence[Token],
        measure: Callable[[int], Parsed | None],
        keep_units: bool = False,
    ) -> None:
        self._tokens = tokens
        self._texts = {at: token.text for at, token in enumerate(tokens)}
        self._measure = measure
        self._nesting = 0
        self._factors: dict[int, Parsed | None] = {}
        self._m_is_unknown = any(self._is_unknown_m(i) for i, t in self._texts.items() if t == "m")
        self._keep_units = keep_units
        self._units_passed: set[int] = set()

    def expression(self, at: int) -> Parsed | None:
        """The expression that starts at a token, or None. One that is too large is an error."""
        parsed, size = self._term(at), 0
        while parsed and (sign := self._text(parsed[1])) in ("+", "-"):
            if not (right := self._term(parsed[1] + 1)):
                break
            _check_size(size := (size or _size(parsed[0])) + 1 + _size(right[0]))
            parsed = _summed(sign, parsed[0], right[0]), right[1]
        return parsed

    def unit(self, at: int) -> tuple[Unit, int] | None:
        """The unit that is spelt at a token, and where it ends: m, sq ft, cm²."""
        start = at + (self._text(at) in ("square", "sq"))
        start += start > at and self._text(start) == "."
        if (symbol := UNITS.get(self._text(start))) is None:
            return None
        if dimension(Unit(symbol)) != LENGTH:
            return (Unit(symbol), at + 1) if start == at else None
        for spelling in _SQUARED:
            if self._spells(start + 1, spelling):
                return Unit(symbol, 2), start + 1 + len(spelling.split())
        if self._text(start + 1) == "2" and self._is_bare_square(start + 1):
            return Unit(symbol, 2), start + 2
        return Unit(symbol, 1 + (start > at)), start + 1

    def _is_bare_square(self, at: int) -> bool:
        """Whether a 2 after a unit is the one of cm2, and starts no number of its own."""
        is_joined = self._tokens[at].start <= self._tokens[at - 1].end
        return is_joined or self._text(at + 1) in ("", ".", ",", "?", ")", "and", "is", "then")

    def _spells(self, at: int, spelling: str) -> bool:
        return all(self._text(at + i) == text for i, text in enumerate(spelling.split()))

    def _text(self, at: int) -> str:
        return self._texts.get(at, "")

    def _kind(self, at: int) -> str:
        return self._tokens[at].kind if 0 <= at < len(self._tokens) else ""

    def _is_unknown_m(self, at: int) -> bool:
        """In `2m + 3` and in `m = 4`, m is no unit."""
        if self._kind(at + 1) == "name":
            return False
        before, after = self._text(at - 1), self._text(at + 1)
        if after in ("angle", "arc"):
            return False
        in_sum = self._text(at - 2) in ("+", "-") and self._kind(at - 3) == "number"
        return in_sum or after in ("+", "-", "°") or before in ("+", "-", "*", "=", "find")

    def _term(self, at: int) -> Parsed | None:
        """A product. A unit belongs to all that stands before it: 2/3 cm is (2/3) cm."""
        parsed = self._factor(at)
        while parsed:
            left, at = parsed = self._with_unit(*parsed)
            if (sign := self._text(at)) in ("*", "/"):
                right = self._factor(at + 1)
            else:
                sign, right = "*", self._factor(at) if self._multiplies(left, at) else None
            if not right:
                break
            if dimension(left):
                right = self._with_unit(*right)
            parsed = _bounded(apply(sign, left, right[0])), right[1]
        return parsed

    def _multiplies(self, left: Expression, at: int) -> bool:
        """Whether what stands at a token is a factor with no sign before it, as in 4√3 and 2AB."""
        last = left.args[-1] if isinstance(left, Operation) and left.op in "*/" else left
        if isinstance(last, Measure) or self._kind(at) == "number" or self._text(at) in "+-":
            return False
        if at - 1 in self._units_passed:
            return False
        if self._unit_after(at) and self._text(at) != "m":
            return False
        is_article = self._text(at) == "a" and self._kind(at + 1) == "word"
        return not is_article or self._text(at + 1) in ("and", "is", "then", "if", *UNITS)

    def _factor(self, at: int) -> Parsed | None:
        if at not in self._factors:
            if self._nesting >= MAX_NESTING:
                raise FactError(f"the expression is nested more than {MAX_NESTING} deep")
            self._nesting += 1
            try:
                self._factors[at] = self._signed(at)
            finally:
                self._nesting -= 1
        return self._factors[at]

    def _signed(self, at: int) -> Parsed | None:
        if (sign := self._text(at)) in ("+", "-"):
            inner = self._factor(at + 1)
            return (apply("neg", inner[0]), inner[1]) if inner and sign == "-" else inner
        if not (parsed := self._atom(at)):
            return None
        base, at = parsed
        if self._text(at) == "^" and (exponent := self._factor(at + 1)):
            base, at = _power(base, exponent[0]), exponent[1]
        return base, at

    def _with_unit(self, value: Expression, at: int) -> Parsed:
        if at - 1 in self._units_passed or isinstance(value, Measure) and self._text(at) != "°":
            return value, at
        if found := self._unit_after(at):
            unit, at = found
            value, at = self._smaller_parts(value, unit, at)
            self._units_passed.add(at - 1)
            if self._keep_units:
                value = apply("*", value, unit)
            elif unit == PERCENT:
                value = apply("/", value, 100)
        return self._per(value, at) if self._keep_units else (value, at)

    def _unit_after(self, at: int) -> tuple[Unit, int] | None:
        word, after = self._text(at), self._text(at + 1)
        if word == "′" and self._kind(at - 1) == "number":
            return Unit(_FEET_MARKS["′ ′" if after == "′" else "′"]), at + 1 + (after == "′")
        if word == "m" and (self._m_is_unknown or after in ("angle", "arc")):
            return None
        if word == "in" and self._kind(at + 1) in ("word", "name") and after not in _AFTER_INCHES:
            return None
        return self.unit(at)

    def _smaller_parts(self, value: Expression, unit: Unit, at: int) -> Parsed:
        """Add the 30′ of 50°30′, and the 6 in of 5 ft 6 in."""
        while self._kind(at) == "number" and (found := self._unit_after(at + 1)):
            if unit == DEGREES:
                parts = {"ft": 60, "minutes": 60, "in": 3600, "seconds": 3600}.get(found[0].symbol)
            elif dimension(found[0]) == dimension(unit) and size_of(found[0].symbol):
                parts = int((size_of(unit.symbol) / size_of(found[0].symbol)) ** unit.power)
            else:
                break
            if not parts or parts < 2:
                break
            value, at = apply("+", value, apply("/", self._number(at), parts)), found[1]
        return value, at

    def _per(self, value: Expression, at: int) -> Parsed:
        """A rate: 5 km/h, $3 per 100 m²."""
        word = self._text(at)
        if word != "per" and not (word == "/" and at - 1 in self._units_passed):
            return value, at
        if word == "per" and self._kind(at + 1) == "number" and self.unit(at + 2):
            value, at = apply("/", value, self._number(at + 1)), at + 1
        symbol = _PER_TIME.get(self._text(at + 1))
        if not (found := (Unit(symbol), at + 2) if symbol else self.unit(at + 1)):
            return value, at
        self._units_passed.add(found[1] - 1)
        return apply("/", value, found[0]), found[1]

    def _atom(self, at: int) -> Parsed | None:
        text = self._text(at)
        if self._kind(at) == "number":
            return self._mixed_number(at) or (self._number(at), at + 1)
        if measured := self._measure(at):
            return measured
        if text in _BRACKETS or text == "|":
            inner = self.expression(at + 1)
            if text == "|" and not (inner and isinstance(inner[0], Measure)):
                return None
            closed = inner and self._text(inner[1]) == _BRACKETS.get(text, "|")
            return (inner[0], inner[1] + 1) if inner and closed else None
        if text == "frac":
            top = self._operand(at + 1)
            bottom = top and self._operand(top[1])
            return (apply("/", top[0], bottom[0]), bottom[1]) if top and bottom else None
        if text == "sqrt" and self._text(at + 1) == "[" and self._text(at + 3) == "]":
            inner = self._operand(at + 4) if self._text(at + 2) in ("3", "4") else None
            root = inner and apply("^", inner[0], apply("/", 1, self._number(at + 2)))
            return (root, inner[1]) if inner and root else None
        if text == "sqrt":
            inner = self._operand(at + 1)
            return (apply("sqrt", inner[0]), inner[1]) if inner else None
        if text in ("sin", "cos", "tan"):
            return self._trigonometric(text, at + 1)
        if text == "pi":
            return Pi(), at + 1
        return (Unknown(text), at + 1) if is_letter(text) else None

    def _operand(self, at: int) -> Parsed | None:
        if self._kind(at) == "number":
            return self._number(at), at + 1
        return self._factor(at) if self._text(at) in ("sqrt", "frac") else self._atom(at)

    def _trigonometric(self, function: str, at: int) -> Parsed | None:
        bracketed = self._text(at) == "(" and self._text(at + 2) == ")"
        if self._kind(at + bracketed) == "name":
            names = self._tokens[at + bracketed].names
            if len(names) in (1, 3):
                return apply(function, angle(*names)), at + 1 + 2 * bracketed
        inner = self._atom(at) if self._text(at) in _BRACKETS else self._factor(at)
        if not inner:
            return None
        size, at = inner
        if isinstance(size, Number) and len(names := self._names_at(at)) == 1:
            size, at = apply("*", size, angle(*names)), at + 1
        elif isinstance(size, Number) and is_letter(self._text(at)):
            size, at = apply("*", size, Unknown(self._text(at))), at + 1
        return apply(function, size), at + (UNITS.get(self._text(at)) == "°")

    def _names_at(self, at: int) -> tuple[str, ...]:
        return self._tokens[at].names if at < len(self._tokens) else ()

    def _number(self, at: int) -> Number:
        if len(self._text(at)) > MAX_DIGITS:
            raise FactError(f"a number has more than {MAX_DIGITS} digits")
        return number(self._text(at))

    def _mixed_number(self, at: int) -> Parsed | None:
        """2 1/2 and 2\\frac{1}{2} are two and a half."""
        for shape in ("# / #", "frac # #", "frac { # } { # }"):
            places = range(at + 1, at + 1 + len(shape.split()))
            if shape.split() == [
                "#" if self._kind(i) == "number" else self._text(i) for i in places
            ]:
                whole, top, bottom = (
                    self._number(i) for i in (at, *places) if self._kind(i) == "number"
                )
                are_whole = all(n.value.denominator == 1 for n in (whole, top, bottom))
                if are_whole and top.value < bottom.value:
                    return apply("+", whole, apply("/", top, bottom)), places.stop
        return None


def _summed(sign: str, left: Expression, right: Expression) -> Expression:
    """In x + 3 cm, the unit is that of the whole sum."""
    if isinstance(right, Operation) and right.op == "*" and dimension(left) is None:
        amount, unit = right.args
        if isinstance(unit, Unit) and unit != PERCENT and not any(units_in([amount])):
            return apply("*", apply(sign, left, amount), unit)
    return apply(sign, left, right)


def _size(expression: Expression) -> int:
    return 1 + sum(map(_size, expression.args)) if isinstance(expression, Operation) else 1


def _check_size(size: int) -> None:
    if size > MAX_NODES:
        raise FactError(f"the expression has more than {MAX_NODES} terms and operators")


def _bounded(expression: Expression) -> Expression:
    _check_size(_size(expression))
    return expression


def _power(base: Expression, exponent: Expression) -> Expression:
    if not is_constant(exponent) or abs(evaluate(exponent)) > MAX_EXPONENT:
        raise FactError(f"an exponent must be a number no larger than {MAX_EXPONENT}")
    power = _bounded(apply("^", base, exponent))
    if _degree(power) > MAX_EXPONENT or is_constant(power) and abs(evaluate(power)) > MAX_MAGNITUDE:
        raise FactError("a power is too large")
    return power


def _degree(expression: Expression) -> float:
    """The largest product of nested exponents."""
    if not isinstance(expression, Operation):
        return 1.0
    if expression.op == "^":
        return _degree(expression.args[0]) * abs(evaluate(expression.args[1]))
    return max(map(_degree, expression.args))
