"""Numbers and fractions that are written in words."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction

_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
CARDINALS = {word: value for value, word in enumerate(_SMALL.split())}
CARDINALS |= {word: 10 * value for value, word in enumerate(_TENS.split(), start=2)}
_SCALES = {"hundred": 100, "thousand": 1000, "dozen": 12, "lakh": 100_000, "million": 1_000_000}
_PARTS = "half third fourth fifth sixth seventh eighth ninth tenth"
_DENOMINATORS = {word: value for value, word in enumerate(_PARTS.split(), start=2)} | {"quarter": 4}
_DENOMINATORS |= {f"{word}s": value for word, value in _DENOMINATORS.items()}
# Whether one of these is in the plural tells a count from a share, so it keeps its ending.
ROUND = ("circle", "disc", "disk")
NUMBER_WORDS = frozenset([*CARDINALS, *_SCALES, *_DENOMINATORS])


def read_numeral(texts: Sequence[str], at: int) -> tuple[Fraction, int] | None:
    """The number that is spelt from a place in some words, and where it ends.

    >>> read_numeral("two and a half times".split(), 0), read_numeral("two - thirds".split(), 0)
    ((Fraction(5, 2), 4), (Fraction(2, 3), 3))
    >>> read_numeral("two quarter circles".split(), 0)
    (Fraction(2, 1), 1)
    """
    padded = [*texts[at : at + 12], *[""] * 6]
    whole, end = _whole(padded)
    if whole is None:
        # In "increased by a third." no noun follows, as one does in "cut by a third line".
        is_share = texts[at - 1] == "by" and padded[2] in (".", ",", "and", "of", "")
        return (part[0], at + part[1]) if is_share and (part := _share(padded, 0)) else None
    if part := _share(padded, 0):
        return part[0], at + part[1]
    if padded[end] == "and" and (part := _share(padded, end + 1)):
        return whole + part[0], at + part[1]
    return (whole, at + end) if padded[0] in CARDINALS or end > 1 else None


def _share(texts: Sequence[str], at: int) -> tuple[Fraction, int] | None:
    top = 1 if texts[at] == "a" else CARDINALS.get(texts[at])
    end = at + 1 + (texts[at + 1] == "-")
    if top is None or texts[end] not in _DENOMINATORS:
        return None
    after = [text for text in texts[end + 1 : end + 3] if text != "-"][:1]
    if top > 1 and texts[end] in ("quarter", "half") and after in ([n + "s"] for n in ROUND):
        return None  # "Three quarter circles" counts them; "a three-quarter circle" does not.
    return Fraction(top, _DENOMINATORS[texts[end]]), end + 1


def _whole(texts: Sequence[str]) -> tuple[Fraction | None, int]:
    if texts[0].replace(".", "", 1).isdecimal() and len(texts[0]) < 20:
        scaled = texts[1] in _SCALES
        return Fraction(texts[0]) * (_SCALES[texts[1]] if scaled else 1), 1 + scaled
    total, group, end, room = 0, 0, 0, 100
    for at, text in enumerate(texts):
        if text in CARDINALS and CARDINALS[text] < room:
            group += CARDINALS[text]
            room = 10 if CARDINALS[text] >= 20 else 0
        elif text in _SCALES and group:
            group, room = group * _SCALES[text], 100
            total, group = (total, group) if text == "hundred" else (total + group, 0)
        elif at == end > 0 and (text == "-" and room == 10 or text == "and" and room == 100):
            continue
        else:
            break
        end = at + 1
    return (Fraction(total + group), end) if end else (None, 0)
