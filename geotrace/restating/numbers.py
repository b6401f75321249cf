"""The numbers that a problem holds, so that a restatement can bring in no others."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Set
from fractions import Fraction

from geotrace.algebra.expression import Expression, Number, Operation, is_constant
from geotrace.algebra.notation import tokenize
from geotrace.algebra.units import AREA, LENGTH, dimension
from geotrace.errors import FactError
from geotrace.language.numerals import read_numeral

# Any problem may need these: the first as factors and terms, and the second in angles.
SMALL, ANGLES = frozenset([1, 2]), frozenset([90, 180, 360])
# Words that hold a number without being a numeral.
_WORDS = {
    r"\bunit (?!of)": [1],
    r"\b(?:thrice|tripl|trebl|trisect|third)": [3],
    r"\b(?:quarter|quadr|fourth)": [4],
    r"\b(?:cone|conical|pyramid|sphere|hemisphere|cube)": [3, 4, 6],
    r"\bpentagon": [5],
    r"\bhexagon": [6],
    r"\bheptagon": [7],
    r"\boctagon": [8],
    r"\bnonagon": [9],
    r"\bdecagon": [10],
    r"\bdodecagon|\bdozen": [12],
    r"%|\bper ?cent": [100],
    r"\b(?:north|south|east|west)": [45, 135, 225, 270, 315],
    r"\b(?:set squares?|triangular (?:rulers?|plates?|boards?))": [30, 45, 60],
    r"\bclock": [12, 60],
}


def numbers_held(texts: Iterable[str]) -> set[Fraction]:
    """The numbers in some texts, in figures or in words.

    >>> sorted(map(float, numbers_held(["A hexagon's side is twenty-one cm, or 1,250.5."])))
    [0.0, 6.0, 21.0, 1250.5]
    """
    held = {Fraction(0)}
    for text in texts:
        tokens = tokenize(text)
        words = [token.text for token in tokens]
        held |= {Fraction(token.text) for token in tokens if token.kind == "number"}
        at = 0
        while at < len(words):
            value, at = read_numeral(words, at) or (Fraction(0), at + 1)
            held.add(value)
            if value.denominator > 1 and not words[at - 1][0].isdigit():  # two thirds
                held |= {Fraction(n) for n in (value.numerator, value.denominator, int(value))}
        for pattern, numbers in _WORDS.items():
            held |= set(map(Fraction, numbers)) if re.search(pattern, text, re.I) else set()
    return held


def refuse_new_numbers(side: Expression, other: Expression | None, held: Set[Fraction]) -> None:
    """Raise FactError for a number that is not the problem's, in a goal or a side of a fact."""
    numbers = set(_numbers(side))
    free = set(SMALL | ANGLES)
    if is_constant(side) and not numbers & held:  # a value that nobody gave
        is_ratio = isinstance(other, Operation) and other.op in ("/", "sin", "cos", "tan")
        is_size = other is None or dimension(other) in (LENGTH, AREA)
        free = set(SMALL if is_ratio else () if is_size else ANGLES)
    for number in sorted(numbers - held - free):
        raise FactError(
            f"the number {float(number):g} is not in the problem; state what is given, "
            "and leave the calculation to the solver"
        )


def _numbers(value: Expression) -> Iterator[Fraction]:
    if isinstance(value, Number):
        yield abs(value.value)
    elif isinstance(value, Operation):
        is_cube = value.op == "^" and value.args[1] == Number(Fraction(3))
        for operand in value.args[:1] if is_cube else value.args:
            yield from _numbers(operand)
