"""The numbers that a text or an expression holds, and either with others in their places."""

from __future__ import annotations

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from geotrace.algebra.expression import Expression, Number, Operation

# The digits of a name, a power, a root or a fraction belong to the form of a problem.
_FORM = (
    r"[A-Z∠][0-9]+|[_^]\s*(?:\{[^{}]*\}|[0-9])|(?:√|sqrt)\s*[({]?[0-9.]+"
    r"|frac\s*(?:\{[^{}]*\}|[0-9]){2}|(?:[0-9.]+\s*)?/\s*[0-9.]+"
)
_DIGITS = r"[0-9]{1,3}(?:,[0-9]{3})+(?![0-9°])|[0-9]{1,12}(?:\.[0-9]{1,8})?"
_NUMERAL = re.compile(f"{_FORM}|(?P<digits>{_DIGITS})")
_RATIO = re.compile(r"[0-9]+(?:\s*:\s*[0-9]+)+")
_TIME = re.compile(r"\b([0-9]{1,2}):([0-9]{2})\b(?!:)")
_ARTICLE = re.compile(r"\ban?\s+\$?$", re.IGNORECASE)
# Eight, eighty, eleven and eighteen begin with a vowel.
_TAKES_AN = re.compile(r"8|1[18](?:[.,]|$)")

Values = Mapping[Fraction, Fraction]


@dataclass(frozen=True)
class Numeral:
    """A number as it is written, from `start` in its text."""

    start: int
    digits: str

    @property
    def end(self) -> int:
        return self.start + len(self.digits)

    @property
    def value(self) -> Fraction:
        return Fraction(self.digits.replace(",", ""))

    @property
    def places(self) -> int:
        return len(self.digits.partition(".")[2])

    def spelling(self, value: Fraction) -> str:
        """Another number, written as this one is.

        >>> Numeral(0, "065").spelling(Fraction(40)), Numeral(0, "1,250").spelling(Fraction(2100))
        ('040', '2,100')
        """
        width = f"0{len(self.digits)}" if re.match("0[0-9]", self.digits) else ""
        places = next((n for n in range(self.places, 9) if (value * 10**n).denominator == 1), 9)
        return f"{float(value):{width}{',' * (',' in self.digits)}.{places}f}"


def numerals_in(text: str) -> list[Numeral]:
    """
    >>> [numeral.digits for numeral in numerals_in("∠1 = 40°, AP2 = 2.5√3 and x^2 = 1/2")]
    ['40', '2.5']
    """
    return [Numeral(m.start(), m[0]) for m in _NUMERAL.finditer(text) if m["digits"]]


def rewritten(text: str, values: Values, only: frozenset[Numeral] | None = None) -> str:
    """The text with new values for its numerals, or for `only` some of them."""
    for numeral in reversed(numerals_in(text)):
        if numeral.value in values and (only is None or numeral in only):
            spelling = numeral.spelling(values[numeral.value])
            text = text[: numeral.start] + spelling + text[numeral.end :]
    return text


def revalued(expression: Expression, values: Values) -> Expression:
    """The expression with new values for those of its numbers that would be numerals in a text.

    >>> from geotrace.figure.grammar import parse_expression
    >>> str(revalued(parse_expression("2x^2 + 2√2 + 2/3"), {Fraction(2): Fraction(5)}))
    '5x^2 + 5√2 + 2/3'
    """
    if isinstance(expression, Number):
        if (size := values.get(abs(expression.value))) is None:
            return expression
        return Number(-size if expression.value < 0 else size)
    if not isinstance(expression, Operation):
        return expression
    op = expression.op
    operands = (
        operand
        if isinstance(operand, Number) and (op in ("sqrt", "/") or (op, place) == ("^", 1))
        else revalued(operand, values)
        for place, operand in enumerate(expression.args)
    )
    return Operation(op, tuple(operands))


def reads_well(new: str, old: str) -> bool:
    """Whether the words still suit the numbers: not "a 8 m ladder", 4 : 6 or 3:75.

    >>> [reads_well(new, "a 5 m ladder") for new in ("a 7 m ladder", "a 8 m ladder")]
    [True, False]
    """
    for now, before in zip(numerals_in(new), numerals_in(old), strict=False):
        changes_article = bool(_TAKES_AN.match(now.digits)) != bool(_TAKES_AN.match(before.digits))
        if changes_article and _ARTICLE.search(new, 0, now.start):
            return False
    if times := _times(old):
        return _times(new) == times
    return all(
        _common_factor(now) == 1 or _common_factor(before) > 1
        for now, before in zip(_RATIO.findall(new), _RATIO.findall(old), strict=False)
    )


def _times(text: str) -> int:
    return sum(int(hour) <= 12 and int(minute) < 60 for hour, minute in _TIME.findall(text))


def _common_factor(ratio: str) -> int:
    return math.gcd(*map(int, ratio.split(":")))
