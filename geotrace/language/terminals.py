"""The grammar's smallest phrases: names, numbers and formulas, and words from the tables."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterator, Sequence
from fractions import Fraction
from typing import Any

from geotrace.algebra.arithmetic import UNITS, Arithmetic, Parsed, is_letter
from geotrace.algebra.expression import Measure, Part, length
from geotrace.errors import FactError
from geotrace.language import (
    comparisons,
    constructions,
    dimensions,
    extremes,
    goals,
    incidences,
    loose,
    motions,
    predicates,
    quantities,
)
from geotrace.language.chart import GRAMMAR, Terminal
from geotrace.language.measures import MEASURE_WORDS, size_of_angle
from geotrace.language.roles import ROLES
from geotrace.language.shapes import SHAPE_ADJECTIVES, SHAPES
from geotrace.language.things import arc_part
from geotrace.language.vocabulary import EVERYDAY, GUARDS, PROSE, SEPARATORS
from geotrace.language.words import Word

Found = Iterator[tuple[Any, int]]

_RULE_MODULES = (
    comparisons,
    constructions,
    dimensions,
    extremes,
    goals,
    incidences,
    loose,
    motions,
    predicates,
    quantities,
)  # fill the grammar
GRAMMAR_WORDS = frozenset(
    [*GRAMMAR.words, *ROLES, *SHAPES, *SHAPE_ADJECTIVES, *MEASURE_WORDS, "frac", "sqrt", "pi"]
)
_LONGEST_DESCRIPTION = 4
_LONGEST_PROSE = 14
# Chinese textbooks write S△ABC for a triangle's area and C△ABC for its perimeter.
_REGION_LETTERS = {"S": "area", "C": "perimeter"}
_SUBSCRIPT_MARKS = ("_", "what", "similar", "{")


class Terminals:
    """Recognises the smallest phrases in one question. `table` is what the chart needs."""

    def __init__(self, words: Sequence[Word], unit: Fraction | None) -> None:
        self._words = words
        self._points = {name for word in words for name in word.names}
        self._arithmetic = Arithmetic(words, self._measure, unit)
        self.table: dict[str, Terminal] = {
            "name": self._names(range(1, 27)),
            "name1": self._names((1,)),
            "name2": self._names((2,)),
            "arc_name": self._names((2, 3)),
            "polygon_name": self._names(range(3, 27)),
            "angle_name": self._angle_name,
            "letter": self._word(is_letter),
            "unit": self._word(UNITS.__contains__),
            "role": self._word(ROLES.__contains__),
            "measure": self._word(MEASURE_WORDS.__contains__),
            "shape": self._shape,
            "formula": self._formula,
            "everyday": self._run(lambda text: text in EVERYDAY),
            "strange": self._run(_is_strange),
            "words": self._prose,
        }

    def _text(self, at: int) -> str:
        return self._words[at].text if at < len(self._words) else ""

    def _names_at(self, at: int) -> tuple[str, ...]:
        return self._words[at].names if at < len(self._words) else ()

    def _names(self, counts: Container[int]) -> Terminal:
        return lambda at: [(names, at + 1)] if len(names := self._names_at(at)) in counts else []

    def _word(self, fits: Callable[[str], bool]) -> Terminal:
        return lambda at: [(self._words[at], at + 1)] if fits(self._text(at)) else []

    def _run(self, fits: Callable[[str], bool]) -> Terminal:
        def read(at: int) -> Found:
            for end in range(at + 1, at + 1 + _LONGEST_DESCRIPTION):
                if not fits(self._text(end - 1)):
                    return
                yield range(at, end), end

        return read

    def _prose(self, at: int) -> Found:
        """Words that say nothing of the figure. Its value is their places, if any is unknown."""
        for end in range(at + 1, min(at + _LONGEST_PROSE, len(self._words)) + 1):
            word = self._words[end - 1]
            if not (
                word.text in PROSE
                or word.text in EVERYDAY
                or _is_strange(word.text)
                or len(word.names) == 1
            ):
                return
            texts = [word.text for word in self._words[at:end]]
            is_known = all(text in PROSE or text in EVERYDAY or text.isupper() for text in texts)
            yield () if is_known else tuple(range(at, end)), end

    def _shape(self, at: int) -> Found:
        """A shape's noun with its adjectives: "isosceles right triangle"."""
        end = at
        while self._text(end) in SHAPE_ADJECTIVES:
            end += 1
        if self._text(end) in SHAPES:
            yield self._words[at : end + 1], end + 1
        elif end > at:
            yield self._words[at:end], end

    def _angle_name(self, at: int) -> Found:
        text = self._text(at)
        if len(self._names_at(at)) in (1, 3):
            yield self._names_at(at), at + 1
        elif len(text) == 1 and text.isascii() and text.upper() in self._points:
            yield (text.upper(),), at + 1
        elif is_letter(text) or _is_angle_number(text) and self._text(at + 1) != "°":
            yield (text.removesuffix(".0"),), at + 1

    def _formula(self, at: int) -> Found:
        try:
            if parsed := self._arithmetic.expression(at):
                yield parsed
        except FactError:
            return

    def _measure(self, at: int) -> Parsed | None:
        """A measure as formulas write it: AB, m∠ABC, arc AB, S△ABC."""
        if self._text(at) in _REGION_LETTERS and (region := self._region(at + 1)):
            return Measure(_REGION_LETTERS[self._text(at)], (region[0],)), region[1]
        at += self._text(at) == "m" and len(self._names_at(at + 1)) == 2
        if len(names := self._names_at(at)) == 2:
            return length(*names), at + 1
        if self._text(at) == "angle":
            return next(((size_of_angle(n), end) for n, end in self._angle_name(at + 1)), None)
        if self._text(at) in ("arc", "major_arc") and len(self._names_at(at + 1)) in (2, 3):
            return Measure("arc", (arc_part(self._text(at), self._names_at(at + 1)),)), at + 2
        return None

    def _region(self, at: int) -> tuple[Part, int] | None:
        start = at
        while self._text(at) in _SUBSCRIPT_MARKS:
            at += 1
        closes = self._text(at - 1) in ("similar", "{") and at > start
        if self._text(at) == "shaded":
            return Part("shaded"), at + 1 + closes
        has_noun = self._text(at) in SHAPES
        if (has_noun or at > start) and len(names := self._names_at(at + has_noun)) > 2:
            return Part("polygon", names), at + has_noun + 1 + closes
        return None


def _is_angle_number(text: str) -> bool:
    return text.removesuffix(".0").isdigit() and len(text.removesuffix(".0")) <= 2


def _is_strange(text: str) -> bool:
    known = (
        text in GRAMMAR_WORDS
        or text in GUARDS
        or text in SEPARATORS
        or text in UNITS
        or text in EVERYDAY
    )
    return text.isalpha() and text.islower() and len(text) > 2 and not known
