"""Names of points that are cut short with dots: A₁A₂…A₁₂, ABC…H."""

from __future__ import annotations

import re

# A polygon with more corners than this is too slow to build point by point.
MOST_CORNERS = 24

_DOTS = r"\s*,?\s*(?:\\[lc]?dots[bc]?|…|⋯|\.\s?\.\s?\.)\s*,?\s*"
_INDEX = r"\s*(?:_\s*\{\s*\d+\s*\}|_\d+|[₀-₉]+|\d+)"
_NUMBERED = re.compile(rf"([A-Z]){_INDEX}(?:\s*,?\s*\1{_INDEX})+{_DOTS}(?:\s*,?\s*\1{_INDEX})+")
_LETTERED = re.compile(rf"\b([A-Z]{{3,}}){_DOTS}([A-Z]+)\b")
_DIGITS = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")


def with_names_in_full(text: str) -> str:
    """The text with the points that dots stand for, where they run on one by one.

    >>> with_names_in_full("A_1A_2…A_4 and ABC...F")
    'A_{1}A_{2}A_{3}A_{4} and ABCDEF'
    """
    return _LETTERED.sub(_lettered, _NUMBERED.sub(_numbered, text))


def _filled(places: list[int]) -> range | None:
    """All from the first to the last, if those that are written skip only once."""
    whole = range(places[0], places[-1] + 1)
    skips = sum(after != before + 1 for before, after in zip(places, places[1:], strict=False))
    is_run = skips <= 1 and places == sorted(places) and places[1] == places[0] + 1
    return whole if is_run and len(whole) <= MOST_CORNERS else None


def _numbered(found: re.Match[str]) -> str:
    whole = _filled([int(n) for n in re.findall("[0-9]+", found[0].translate(_DIGITS))])
    joint = ", " * ("," in found[0])
    return joint.join(f"{found[1]}_{{{n}}}" for n in whole) if whole else found[0]


def _lettered(found: re.Match[str]) -> str:
    whole = _filled(list(map(ord, found[1] + found[2])))
    return "".join(map(chr, whole)) if whole else found[0]
