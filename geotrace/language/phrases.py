"""Noun phrases with no letters in them: "a rectangular flower bed", "one of the equal sides"."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from geotrace.algebra.units import UNITS
from geotrace.language.lexicon import COLOURS, NOUNS
from geotrace.language.words import PERSON, Word


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


CORNERS = {
    "triangle": 3,
    **dict.fromkeys(("quadrilateral", "parallelogram", "rectangle", "rhombus", "square"), 4),
    **dict.fromkeys(("trapezoid", "kite"), 4),
    **{"pentagon": 5, "hexagon": 6, "heptagon": 7, "octagon": 8, "nonagon": 9, "decagon": 10},
    "dodecagon": 12,
}
ROUND_KINDS = _words("circle semicircle quadrant sector circular_segment annulus")
# Each word that tells a thing's kind, as a noun or an adjective.
KINDS = {kind: kind for kind in (*CORNERS, *ROUND_KINDS, "polygon", "cone")} | {
    "triangular": "triangle",
    "rectangular": "rectangle",
    "trapezoidal": "trapezoid",
    "pentagonal": "pentagon",
    "hexagonal": "hexagon",
    "octagonal": "octagon",
    "circular": "circle",
    "round": "circle",
    "semicircular": "semicircle",
    "conical": "cone",
    "ring": "annulus",
}
TRAITS = _words(
    "regular equilateral equiangular isosceles scalene right acute obtuse convex cyclic major"
)
ALIKE = _words("identical congruent equal similar concentric")
ORDINALS = {"first": 0, "second": 1, "third": 2, "fourth": 3, "fifth": 4, "sixth": 5}
LARGER = _words("large larger largest big bigger biggest long longer longest greater greatest")
SMALLER = _words("small smaller smallest little short shorter shortest least lesser")
PLACES = _words("left upper lower top bottom inner outer middle")
SHADES = COLOURS | {"shaded", "unshaded"}
PICKERS = LARGER | SMALLER | PLACES | SHADES | _words("other new original remaining") | {*ORDINALS}
_QUANTIFIERS = _words("one each all both either")
_PIECES = _words("piece sheet plot roll strip patch tract parcel stretch")
_REGION_WORDS = _words("part portion region section zone area figure shape")

ATTRIBUTES = _words(
    """side side_length edge angle base_angle vertex_angle exterior_angle central_angle leg
    hypotenuse base height altitude depth length width diagonal radius diameter perimeter
    circumference area apothem arc_length dimension slant_height inradius circumradius median
    midsegment"""
)
_QUALIFIERS = _words(
    """equal congruent neighboring neighbouring straight adjacent consecutive parallel
    opposite interior acute obtuse reflex included
    missing marked total combined corresponding horizontal vertical perpendicular uniform
    constant last lateral curved surface internal external inside outside common slant sloping
    unequal"""
)
ATTRIBUTE_WORDS = ATTRIBUTES | _QUALIFIERS | _QUANTIFIERS | PICKERS
THING_WORDS = frozenset(
    [*KINDS, *TRAITS, *ALIKE, *PICKERS, *_REGION_WORDS, "composite", "irregular"]
)
_DESCRIBING = THING_WORDS - {"area", *KINDS}
_CHOOSING, _RANKING = PICKERS - SHADES, LARGER | SMALLER | {*ORDINALS, "other"}
PRONOUNS = ("his", "her", "your", "our", "my")
_BY_DIRECTION = {"horizontal": "width", "vertical": "length"}
_CUTS = ("cut", "remove", "fold", "sector", "quadrant")
_IN_A_SIZE = frozenset(["by", "-", *UNITS])
_LONGEST = 9  # words
# An unknown word with one of these endings tells what happens to a thing, and is no name for it.
_NO_NOUN = ("ed", "ing", "ly")


@dataclass(frozen=True)
class Phrase:
    """A noun and the words before it. `head` is empty in "the other" and in "one".

    For a thing, `head` is its kind if a word tells that, and `nouns` are its everyday names, the
    last one first. `strange` are the places of those that are in no list.
    """

    head: str
    words: frozenset[str] = frozenset()
    nouns: tuple[str, ...] = ()
    count: int | None = None
    plural: bool = False
    article: str = ""
    strange: tuple[int, ...] = ()
    start: int = 0
    owner: str = ""  # the person whose it is

    def has(self, *words: str) -> bool:
        return not self.words.isdisjoint(words)


class Chunker:
    """Finds the noun phrases that start at each word of a question."""

    def __init__(self, words: Sequence[Word], is_strange: Callable[[str], bool]) -> None:
        self._words = words
        self._is_strange = is_strange
        self._corners_are_angles = any(word.text in ("°", "degree", "degrees") for word in words)
        self._corners_are_angles &= not any(word.names or word.text in _CUTS for word in words)

    def _opening(self, at: int) -> tuple[int, set[str], int | None, str]:
        """Pass the quantifier and the count: "each of the 4", "one of its"."""
        first = self._words[at]
        words, count, article = set(), first.count, first.article
        for _ in range(3):
            word, after = self._words[at], self._words[at + 1 : at + 3]
            is_count = word.text.isdecimal() and len(word.text) < 5 and word.text != "0"
            if not after or not (word.text in _QUANTIFIERS or is_count and count is None):
                break
            if is_count and word.text != "1":
                count = int(word.text)
            else:
                words.add("one" if is_count else word.text)
            at += 1
            if after[0].text == "of" and len(after) > 1:
                at += 1 + (after[1].text in ("its", "this") and at + 2 < len(self._words))
                words.add("of")
            elif after[0].text == "its" and word.text in ("all", "both") and len(after) > 1:
                at += 1
            elif after[0].article and word.text not in ("all", "both"):
                return at - 1, set(), None, article
            count = count or self._words[at].count
        if words & {"one", "each", "either"}:
            count = None
        return at, words, 2 if "both" in words else count, article

    def attributes(self, at: int) -> Iterator[tuple[Phrase, int]]:
        if self._words[at].text in ("one", "each"):
            yield Phrase("", frozenset([self._words[at].text])), at + 1
        start, words, count, article = self._opening(at)
        for place, word in enumerate(self._words[start : start + _LONGEST], start):
            if place > start and word.article:
                return
            count = count or (None if words & {"one", "each"} else word.count)
            if word.text == "boundary" and (word.plural or words):
                word = replace(word, text="side")
            if word.text in _BY_DIRECTION and self._is_an_extent(place):
                word = replace(word, text=_BY_DIRECTION[word.text])
            if word.text == "corner" and self._corners_are_angles:
                word = replace(word, text="angle")
            if word.text in ATTRIBUTES:
                plural = word.plural and not words & {"one", "each", "either"}
                if plural or count is None:
                    yield (
                        Phrase(word.text, frozenset(words), (), count, plural, article, start=at),
                        place + 1,
                    )
                return
            if word.text.isdecimal() and words and count is None and len(word.text) < 3:
                count = int(word.text)
                continue
            if word.text not in ATTRIBUTE_WORDS:
                return
            if word.text != "one" or not words:
                words.add(word.text)
            if word.text in _CHOOSING or word.text == "one":
                yield Phrase("", frozenset(words), (), count, bool(count), article), place + 1

    def things(self, at: int) -> Iterator[tuple[Phrase, int]]:
        start, words, count, article = self._opening(at)
        if size := self._size_before(at):
            article, count = article or size.article, count or size.count
        kind, nouns, strange, plural = "", list[str](), list[int](), False
        found, owner = None, ""
        for place, word in enumerate(self._words[start : start + _LONGEST], start):
            text, last = word.text, self._words[place - 1]
            if place > start and (word.article or last.plural and text != "of"):
                break
            count = count or (None if words & {"one", "each"} else word.count)
            if text == "of" and nouns and (nouns[0] in _PIECES or nouns[0] == "area"):
                continue
            if text == PERSON and word.possessive and not (nouns or kind):
                owner = word.spelling if word.spelling not in PRONOUNS else ""
                continue
            if place > start and self._is_verb(place):
                break
            if text == "cut" and place == start and self._was_cut(place):
                continue
            if text == "shaped" and kind or self._is_purpose(place) and place > start:
                continue
            if text == "round" and word.plural:
                break  # "Four rounds" are laps.
            if text in KINDS and not (kind and text in NOUNS):
                if kind not in ("", KINDS[text], "polygon", "quadrilateral"):
                    break
                kind = KINDS[text]
            elif text in _REGION_WORDS and (text != "area" or kind or words & SHADES or nouns):
                if text == "area" and (nouns or last.text in ROUND_KINDS | set(CORNERS)) and found:
                    yield found
                nouns.insert(0, text)
            elif text == "corresponding" and place == start:
                continue
            elif text in _DESCRIBING and not nouns and not self._is_top(place):
                words.add(text)
                if not (text in SHADES or text in TRAITS):
                    continue
            elif text in NOUNS or nouns and self._ends_a_compound(place):
                nouns.insert(0, text)
            elif self._is_strange(text) and self._may_name(place, start, kind, nouns):
                nouns.insert(0, text.removesuffix("s"))
                strange.append(place)
            else:
                break
            if word.possessive and not word.plural:
                count = None  # "two of the triangle's angles"
            plural = (word.plural or bool(count) or plural) and not words & {"one", "each"}
            if kind or nouns or text in ("shaded", "unshaded"):
                phrase = Phrase(
                    kind,
                    frozenset(words),
                    tuple(nouns),
                    count,
                    plural,
                    article,
                    tuple(strange),
                    at,
                    owner,
                )
                found = phrase, place + 1
            if word.possessive and kind:
                break
        if found:
            yield found
        elif words & _RANKING and article == "the":
            end = start + len(words - _QUANTIFIERS)
            is_one = end < len(self._words) and self._words[end].text == "one"
            yield Phrase("", frozenset(words), ("one",), article=article, start=at), end + is_one

    def _is_an_extent(self, place: int) -> bool:
        """Whether "the horizontal" is a noun, as translations call a rectangle's sides."""
        after = [word.text for word in self._words[place + 1 : place + 2]]
        has_both = {*_BY_DIRECTION} <= {word.text for word in self._words}
        is_plain = not any(word.names or word.text in ("angle", "°") for word in self._words)
        return (
            has_both
            and is_plain
            and after in ([], *([w] for w in ("is", "of", "to", "and", ".", "?")))
        )

    def _size_before(self, at: int) -> Word | None:
        """The 7 of "a 7 m by 6 m rectangle", which holds the noun's article or its count."""
        for word in self._words[max(at - 6, 0) : at][::-1]:
            if word.kind == "number" and (word.article or word.count):
                return word
            if word.kind != "number" and word.text not in _IN_A_SIZE or word.text == "in":
                break
        return None

    def _was_cut(self, place: int) -> bool:
        """Whether "cut" only recalls where pieces came from: "one of the cut rectangles"."""
        word, *rest = self._words[place : place + 2]
        is_determined = word.article == "the" or self._words[place - 1].text in ("one", "each")
        is_recalled = any(each.text in ("cut", "divide") for each in self._words[:place])
        return is_determined and is_recalled and any(each.text in KINDS for each in rest)

    def _is_purpose(self, place: int) -> bool:
        """Whether a verb only tells what a thing is for: "a rectangular cutting board"."""
        word, *rest = self._words[place : place + 2]
        is_before_noun = any(each.text in NOUNS and not each.article for each in rest)
        follows_kind = self._words[place - 1].text.endswith(("ular", "round"))
        return word.spelling.endswith("ing") and is_before_noun and follows_kind

    def _is_verb(self, place: int) -> bool:
        """Whether a word that may be a noun has a measure for its object: "covers 63 m²"."""
        word, *rest = self._words[place : place + 2]
        has_object = any(each.kind == "number" or each.text in ("what", "area") for each in rest)
        ends_a_question = any(each.text == "?" for each in rest) and any(
            first.text == "how_many" and second.text in ("ground", "land", "space", "area")
            for first, second in pairwise(self._words)
        )
        return word.text == "cover" and (word.plural and has_object or ends_a_question)

    def _ends_a_compound(self, place: int) -> bool:
        """Whether a verb is a noun here, as in "the dog run is"."""
        word, *rest = self._words[place : place + 2]
        is_last = all(each.text in ("is", "has", "with", "if", ".", "?") for each in rest)
        return word.text in ("run", "stand") and not word.plural and is_last

    def _is_top(self, place: int) -> bool:
        """Whether "top" is a noun, as in "the top of the desk"."""
        after = self._words[place + 1].text if place + 1 < len(self._words) else ""
        return self._words[place].text == "top" and after in ("of", "is", "for")

    def _may_name(self, place: int, start: int, kind: str, nouns: Sequence[str]) -> bool:
        """Whether an unknown word stands where a noun would: "a circular Ttakji", "the gazebo"."""
        word, last = self._words[place], self._words[place - 1]
        after = self._words[place + 1] if place + 1 < len(self._words) else None
        leads = after is not None and after.text in NOUNS and not after.article
        if word.text.endswith(_NO_NOUN) and not leads:
            return False
        if place == start:
            return bool(word.article)
        follows_adjective = last.text not in NOUNS and (
            last.text not in CORNERS or last.text == "square"
        )
        is_verb = word.text.endswith("s") and not follows_adjective
        return not is_verb and (follows_adjective or last.text == "of" or leads or len(nouns) < 3)
