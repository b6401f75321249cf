"""Headings: of a set of exercises, which asks for nothing once a question of its own follows, and
of a question's parts, which asks for each."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from geotrace.language.instructions import NEW_PART
from geotrace.language.words import Word

_REQUESTS = frozenset(["solve", "find", "calculate", "determine"])
_VAGUE = frozenset(["solve", "missing", "unknown", "indicated", "required", "requested"])
_WORDS = _REQUESTS | _VAGUE
_WORDS |= {"side", "angle", "length", "measure", "value", "part", "triangle", "problem", "case"}
_WORDS |= {"for", "of", "in", "or", "and", "to", "each", "this", "following", "given", ",", "."}
_WORDS |= {"oblique", "ambiguous", "application", "word", ":"}
_ASKING = _REQUESTS | {"what", "how"}
# With one of these, the later request is a further one, and the heading's own still stands.
_FURTHER = frozenset(["then", "also", "hence", "next", "area", "perimeter"])


def without_rubrics(words: Sequence[Word]) -> list[Word]:
    """Leave out "Solve for the unknown side." where the data and a particular request follow."""
    data = next((at for at, word in enumerate(words) if word.kind == "number"), 0)
    stops = [0, *(at + 1 for at, word in enumerate(words[:data]) if word.text in ".:")]
    for start, stop in pairwise(stops):
        heading, rest = ({w.text for w in each} for each in (words[start:stop], words[stop:]))
        is_general = heading <= _WORDS and heading & {*_REQUESTS, "for"} and heading & _VAGUE
        has_parts = any(text.startswith(NEW_PART) for text in rest)
        if is_general and rest & _ASKING and not rest & _FURTHER and not has_parts:
            return [*words[:start], *without_rubrics(words[stop:])]
    return list(words)


def with_shared_request(words: Sequence[Word]) -> list[Word]:
    """ "Find (a) its area, (b) its perimeter" says "find" for each part."""
    signs = [at for at, word in enumerate(words) if word.text.startswith(NEW_PART)]
    stem = [*words[: signs[0]]] if signs else []
    while stem and stem[-1].text in ",:":
        del stem[-1]
    if not stem or stem[-1].text != "find":
        return list(words)
    request, told = stem.pop(), stem
    for start, stop in pairwise([*signs, len(words)]):
        sign, *part = words[start:stop]
        is_asked = any(word.text in (*_ASKING, "how_many", "prove") for word in part)
        told += [sign, *[replace(request, start=sign.start, end=sign.end)] * (not is_asked), *part]
    return told
