"""Read arithmetic from tokens: numbers, unknowns, operators, roots, fractions and units."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from fractions import Fraction

from geotrace.algebra.expression import (
    Expression,
    Measure,
    Number,
    Operation,
    Pi,
    Unknown,
    angle,
    apply,
    evaluate,
    is_constant,
    number,
    walk,
)
from geotrace.algebra.notation import Token
from geotrace.errors import FactError

# Far beyond any textbook's expression, and far below what would exhaust time or the stack.
MAX_NESTING = 30
MAX_NODES = 200
MAX_DIGITS = 40
MAX_EXPONENT = 12
MAX_MAGNITUDE = 1e40

# Each unit of length in metres, and its spellings. Bare "units" have no size.
_UNIT_SPELLINGS = {
    "0.001": "mm millimeter millimeters millimetre millimetres",
    "0.01": "cm centimeter centimeters centimetre centimetres",
    "0.1": "dm decimeter decimeters decimetre decimetres",
    "1": "m meter meters metre metres",
    "1000": "km kilometer kilometers kilometre kilometres",
    "0.0254": "in inch inches",
    "0.3048": "ft foot feet",
    "0.9144": "yd yds yard yards",
    "1609.344": "mi mile miles",
    "0": "unit units",
}
UNITS = {word: Fraction(size) for size, words in _UNIT_SPELLINGS.items() for word in words.split()}
_DEGREES = ("°", "degree", "degrees", "deg")
_BRACKETS = {"(": ")", "{": "}", "[": "]"}
_LETTER = re.compile("[a-zα-ω][₀-₉]*")

Parsed = tuple[Expression, int]


def is_letter(text: str) -> bool:
    """Whether a word is one letter, perhaps indexed, such as names an unknown or a line."""
    return _LETTER.fullmatch(text) is not None


class Arithmetic:
    """Reads the longest expression at a place in some tokens, and says where it ends.

    `measure` reads a quantity of the figure in the same way, in the caller's own grammar.
    Units are dropped, after converting to `unit`, a size in metres, if one is given.
    """

    def __init__(
        self,
        tokens: Sequence[Token],
        measure: Callable[[int], Parsed | None],
        unit: Fraction | None = None,
    ) -> None:
        self._tokens = tokens
        self._measure = measure
        self._nesting = 0
        self._factors: dict[int, Parsed | None] = {}
        self._m_is_unknown = any(map(self._is_unknown_m, range(len(tokens))))
        self._wanted_unit = unit
        self._units_passed: set[int] = set()

    def expression(self, at: int) -> Parsed | None:
        """The expression that starts at a token, or None. One that is too large is an error."""
        parsed = self._term(at)
        while parsed and (sign := self._text(parsed[1])) in ("+", "-"):
            if not (right := self._term(parsed[1] + 1)):
                break
            parsed = _bounded(apply(sign, parsed[0], right[0])), right[1]
        return parsed

    def _text(self, at: int) -> str:
        return self._tokens[at].text if 0 <= at < len(self._tokens) else ""

    def _kind(self, at: int) -> str:
        return self._tokens[at].kind if 0 <= at < len(self._tokens) else ""

    def _is_unknown_m(self, at: int) -> bool:
        """In `2m + 3` and in `m = 4`, m is no unit."""
        if self._text(at) != "m" or self._kind(at + 1) == "name":
            return False
        before, after = self._text(at - 1), self._text(at + 1)
        if after in ("angle", "arc"):
            return False
        in_sum = self._text(at - 2) in ("+", "-") and self._kind(at - 3) == "number"
        return in_sum or after in ("+", "-", "°") or before in ("+", "-", "*", "=", "find")

    def _term(self, at: int) -> Parsed | None:
        parsed = self._factor(at)
        while parsed:
            left, at = parsed
            if (sign := self._text(at)) in ("*", "/"):
                right = self._factor(at + 1)
            else:
                sign, right = "*", self._factor(at) if self._multiplies(left, at) else None
            if not right:
                break
            parsed = _bounded(apply(sign, left, right[0])), right[1]
        return parsed

    def _multiplies(self, left: Expression, at: int) -> bool:
        """Whether what stands at a token is a factor with no sign before it, as in 4√3 and 2AB."""
        last = left.args[-1] if isinstance(left, Operation) and left.op in "*/" else left
        if isinstance(last, Measure) or self._kind(at) == "number" or self._text(at) in "+-":
            return False
        if at - 1 in self._units_passed:
            return False
        is_article = self._text(at) == "a" and self._kind(at + 1) == "word"
        return not is_article or self._text(at + 1) in ("and", "is", "then", "if", *_DEGREES)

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
        if self._text(at) == "%":
            return apply("/", base, 100), at + 1
        return self._unit(base, at)

    def _unit(self, value: Expression, at: int) -> Parsed:
        if self._text(at) in _DEGREES:
            at += 1
            for mark, parts in ((("′",), 60), (("′", "′"), 3600)):
                marks = tuple(self._text(at + 1 + i) for i in range(len(mark)))
                if self._kind(at) == "number" and marks == mark:
                    value = apply("+", value, apply("/", self._number(at), parts))
                    at += 1 + len(mark)
            return value, at
        unit = at + (self._text(at) in ("square", "sq"))
        word = self._text(unit)
        if word not in UNITS or isinstance(value, Measure):
            return value, at
        if word == "m" and (self._m_is_unknown or self._text(unit + 1) in ("angle", "arc")):
            return value, at
        if word == "in" and self._kind(unit + 1) in ("word", "name"):
            return value, at
        power = "".join(self._text(unit + i) for i in range(1, 5))
        end = unit + (5 if power == "^{2}" else 3 if power.startswith("^2") else 1)
        self._units_passed.add(end - 1)
        if self._wanted_unit and UNITS[word] not in (0, self._wanted_unit):
            factor = (UNITS[word] / self._wanted_unit) ** (1 if end == at + 1 else 2)
            value = apply("*", value, Number(factor))
        return value, end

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
        if text == "sqrt" and self._text(at + 1) != "[":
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
        return (apply(function, inner[0]), inner[1]) if inner else None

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


def _bounded(expression: Expression) -> Expression:
    if sum(1 for _ in walk(expression)) > MAX_NODES:
        raise FactError(f"the expression has more than {MAX_NODES} terms and operators")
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
