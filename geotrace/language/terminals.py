"""The grammar's smallest phrases: names, numbers and formulas, and words from the tables."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterator, Sequence
from functools import cache, lru_cache
from typing import Any

from geotrace.algebra.arithmetic import Arithmetic, Parsed, is_letter
from geotrace.algebra.expression import Measure, Part, Unknown, length, number
from geotrace.algebra.records import replace
from geotrace.algebra.units import UNITS
from geotrace.errors import FactError
from geotrace.language import equations, goals, instructions, quantities, remarks, theorems
from geotrace.language.chart import GRAMMAR, Terminal
from geotrace.language.lettered import (
    comparisons,
    constructions,
    coordinates,
    creases,
    crossings,
    excircles,
    extents,
    extremes,
    features,
    graphs,
    images,
    incidences,
    inclinations,
    loose,
    motions,
    orders,
    predicates,
    triangles,
    whereabouts,
)
from geotrace.language.lettered.circles import is_circle_letter
from geotrace.language.lettered.nouns import arc_part
from geotrace.language.lettered.roles import ROLES
from geotrace.language.lettered.shapes import SHAPE_ADJECTIVES, SHAPES
from geotrace.language.lexicon import NOUNS
from geotrace.language.measures import MEASURE_WORDS, size_of_angle
from geotrace.language.phrases import ATTRIBUTE_WORDS, CORNERS, THING_WORDS, Chunker, Phrase
from geotrace.language.stories import solids
from geotrace.language.things import (
    angles,
    assemblies,
    changes,
    circles,
    counting,
    heights,
    likenesses,
    members,
    pairs,
    properties,
    reshaping,
    rules,
    symmetries,
    whole_sides,
)
from geotrace.language.uses import notches, tying
from geotrace.language.vocabulary import PROSE
from geotrace.language.words import PERSON, Speller, Word

Found = Iterator[tuple[Any, int]]

# Importing these fills the grammar.
_RULE_MODULES = (
    *(equations, goals, quantities, comparisons, constructions, coordinates, extents, extremes),
    *(incidences, loose, motions, predicates, triangles, changes, circles, counting, rules, tying),
    *(notches, pairs, remarks, theorems),
    *(heights, likenesses, members, properties, reshaping, symmetries, whole_sides),
    *(
        angles,
        assemblies,
        creases,
        crossings,
        features,
        graphs,
        excircles,
        images,
        inclinations,
        orders,
        whereabouts,
    ),
    solids,
)
GRAMMAR_WORDS = frozenset(
    [*GRAMMAR.words, *ROLES, *SHAPES, *MEASURE_WORDS, *ATTRIBUTE_WORDS, *THING_WORDS, *PROSE]
) | {*properties.EXTENTS, "frac", "sqrt", "pi", "per", "sq", "set_square"}
SPELLER = Speller(GRAMMAR_WORDS, instructions.GRAMMAR.words)
_LONGEST_DESCRIPTION = 4
_LONGEST_PROSE = 14
# Chinese textbooks write S△ABC for a triangle's area and C△ABC for its perimeter.
_REGION_LETTERS = {"S": "area", "C": "perimeter"}
_SUBSCRIPT_MARKS = ("_", "what", "similar", "{")
# These may describe a lettered point or line, as nouns may.
_DESCRIPTIONS = frozenset(
    ["circular", "horizontal", "inclined", "large", "small", "long", "short", "straight"]
    + ["new", "original", "upper"]
)
# The terminals that begin with one of a few words.
_OPENED_BY = {
    "role": frozenset(ROLES),
    "measure": frozenset(MEASURE_WORDS),
    "adjective": frozenset(properties.EXTENTS),
    "level": frozenset(["top", "bottom"]),
    "shape": frozenset([*SHAPES, *SHAPE_ADJECTIVES]),
    "unit": frozenset([*UNITS, "square", "sq"]),
    "everyday": frozenset([*NOUNS, *_DESCRIPTIONS, PERSON]),
    "pointed": frozenset([".", ",", "and"]),
}


class Terminals:
    """Recognises the smallest phrases in one question. `table` is what the chart needs."""

    def __init__(self, words: Sequence[Word], story: str = "") -> None:
        self._words = words
        self._points = {name for word in words for name in word.names}
        self._arithmetic = Arithmetic(words, self._measure, keep_units=True)
        self._chunker = Chunker(words, is_strange)
        self._things = cache(lambda at: [] if story else list(self._chunker.things(at)))
        self.table: dict[str, Terminal] = {
            "name": self._names(range(1, 27)),
            "name1": self._names((1,)),
            "name2": self._names((2,)),
            "arc_name": self._names((2, 3)),
            "polygon_name": self._names(range(3, 27)),
            "angle_name": self._angle_name,
            "letter": self._word(is_letter),
            "circle_letter": self._word(is_circle_letter),
            "unit": self._unit,
            **{
                symbol: self._word(_OPENED_BY[symbol].__contains__)
                for symbol in ("role", "measure", "adjective", "level")
            },
            "shape": self._shape,
            "formula": self._formula,
            "count": self._count,
            "attribute": (lambda at: []) if story else self._chunker.attributes,
            "polygon_phrase": self._phrase(lambda kind: kind in CORNERS or kind == "polygon"),
            "circle_phrase": self._phrase(lambda kind: kind == "circle"),
            "region_phrase": self._phrase(lambda kind: kind not in (*CORNERS, "polygon", "circle")),
            "everyday": self._run(_OPENED_BY["everyday"].__contains__),
            "strange": self._run(is_strange),
            "words": self._prose,
            "pointed": self._pointed,
        }

    def unlikely(self, at: int) -> list[str]:
        """The terminals that a glance at a word rules out."""
        word = self._words[at]
        found = list(_unlikely(word.kind, word.keys, word.count is None))
        if not self._points:
            found.append("words")
        if not self._things(at):
            found += ("polygon_phrase", "circle_phrase", "region_phrase")
        return found

    def kinded_phrases(self) -> tuple[Phrase, ...]:
        """The phrases that tell a thing's kind and give it no letters."""
        found, at = [], 0
        while at < len(self._words):
            phrase, end = next(iter(self._things(at)[-1:]), (None, at + 1))
            if phrase and phrase.head and not self._is_named(phrase, end):
                found.append(phrase)
            at = end
        return tuple(found)

    def _is_named(self, phrase: Phrase, end: int) -> bool:
        count = len(self._names_at(end))
        is_unit = (
            self._text(end - 1) == "square" and self._text(end) in UNITS and self._text(end) != "in"
        )
        return (
            is_unit
            or count > 2
            or count == 1
            and phrase.head in ("circle", "semicircle")
            or count > 0
            and not phrase.head
        )

    def _phrase(self, fits: Callable[[str], bool]) -> Terminal:
        return lambda at: [
            (p, end) for p, end in self._things(at) if fits(p.head) and not self._is_named(p, end)
        ]

    def _text(self, at: int) -> str:
        return self._words[at].text if at < len(self._words) else ""

    def _names_at(self, at: int) -> tuple[str, ...]:
        return self._words[at].names if at < len(self._words) else ()

    def _names(self, counts: Container[int]) -> Terminal:
        return lambda at: [(names, at + 1)] if len(names := self._names_at(at)) in counts else []

    def _word(self, fits: Callable[[str], bool]) -> Terminal:
        def read(at: int) -> Found:
            word = self._words[at]
            if key := next(filter(fits, word.keys), None):
                yield word if key == word.text else replace(word, text=key), at + 1

        return read

    def _unit(self, at: int) -> Found:
        if (found := self._arithmetic.unit(at)) and self._text(at) != "in":
            yield found

    def _count(self, at: int) -> Found:
        """A number of things, in figures, as a letter, or in words that the next word holds."""
        word = self._words[at]
        if word.count is not None:
            yield number(word.count), at
        elif word.kind == "number" and len(word.text) < 12:
            yield number(word.text), at + 1
        elif word.text == "n":
            yield Unknown(word.text), at + 1

    def _pointed(self, at: int) -> Found:
        """No words, at the end of a clause whose last ones pointed at the picture."""
        before = self._words[at - 1]
        is_pointed = at and (before.is_shown or before.text in ("is", "given", "marked"))
        if is_pointed and self._text(at) in _OPENED_BY["pointed"]:
            yield None, at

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
            is_known = word.text in PROSE or word.text in NOUNS or word.text == PERSON
            if not (is_known or is_strange(word.text) or len(word.names) == 1):
                return
            if self._points:
                yield tuple(i for i in range(at, end) if is_strange(self._text(i))), end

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
        elif is_letter(text) or _is_angle_number(text) and UNITS.get(self._text(at + 1)) != "°":
            yield (text.removesuffix(".0"),), at + 1

    def _formula(self, at: int) -> Found:
        try:
            if parsed := self._arithmetic.expression(at):
                yield parsed
        except FactError:
            return

    def _measure(self, at: int) -> Parsed | None:
        """A measure as formulas write it: AB, m∠ABC, arc AB, S△ABC, area(ABC), [ABC]."""
        if self._text(at) in _REGION_LETTERS and (region := self._region(at + 1)):
            return Measure(_REGION_LETTERS[self._text(at)], (region[0],)), region[1]
        opening = at + (self._text(at) in ("area", "ar", "perimeter"))
        if self._text(opening) == ("(" if opening > at else "["):
            named = opening + 1 + (self._text(opening + 1) in SHAPES)
            if len(names := self._names_at(named)) > 2 and self._text(named + 1) in (")", "]"):
                kind = "perimeter" if self._text(at) == "perimeter" else "area"
                return Measure(kind, (Part("polygon", names),)), named + 2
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


@lru_cache(maxsize=4096)
def _unlikely(kind: str, keys: tuple[str, ...], is_uncounted: bool) -> tuple[str, ...]:
    found = [symbol for symbol, words in _OPENED_BY.items() if words.isdisjoint(keys)]
    if kind != "name":
        found += ("name", "name1", "name2", "arc_name", "polygon_name")
    if kind == "word" and is_uncounted and not any(map(is_letter, keys)):
        found += ("letter", "count") + ("angle_name",) * (len(keys[0]) > 1)
    found += ["strange"] * (not is_strange(keys[0]))
    found += ["circle_letter"] * (not any(map(is_circle_letter, keys)))
    return tuple(found)


def _is_angle_number(text: str) -> bool:
    return text.removesuffix(".0").isdigit() and len(text.removesuffix(".0")) <= 2


def is_strange(text: str) -> bool:
    """Whether a word is in no list and in no rule."""
    return text.isalpha() and text.islower() and len(text) > 2 and not SPELLER.knows(text)
