"""The one unit of length in which a question's measures are to be compared and its answer given."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction

from geotrace.algebra.arithmetic import UNITS
from geotrace.language.words import Word


def unit_of_answer(words: Sequence[Word]) -> Fraction | None:
    """The unit that the question asks for, or else the first that it uses, in metres."""
    given, asked = [], []
    for at, word in enumerate(words[1:], start=1):
        if word.text == "in" and not all(after.kind == "sign" for after in words[at + 1 : at + 2]):
            continue
        if size := UNITS.get(word.text):
            before = words[at - 1 - (words[at - 1].text == "square")]
            if before.kind == "number" or before.text in (")", "}", "pi"):
                given.append(size)
            elif before.text in ("what", "in"):
                asked.append(size)
    return next(iter(asked[-1:] + given), None)
