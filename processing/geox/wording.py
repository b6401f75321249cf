"""A question's words in the few spellings that a small vocabulary holds.

Stored models were trained on exactly these spellings, so they must not change.
"""

from __future__ import annotations

import itertools
import re
import string

from geotrace.processing.geox.numbers import DECIMAL, NUMBER, value_of

_SPELLINGS = {
    r"∠|\bm ?\\angle": " angle ",
    r"△": " triangle ",
    r"⊙|\\odot": " circle ",
    r"▱": " parallelogram ",
    r"⌒|\\widehat": " arc ",
    r"∥|//": " parallel ",
    r"⊥|丄|\\perp\b|perpendicularly": " perpendicular ",
    r"≅|≌|\\cong\b": " congruent ",
    r"∼|∽|\\sim\b": " similar ",
    r"[′’]": "'",
    r"\bRt": " right ",
    r"\bdiamond\b": "rhombus",
    r"(sin|cos|tan)(?:angle)?(?=[A-Z ])": r"\1 ",
    r"\\?frac\s*\{([^{}]*)\}\s*\{([^{}]*)\}": r" \1 / \2 ",
    r"(?<=[A-Z])\s*:\s*(?=[A-Z]{2})": " / ",
    r"\b(?:[Tt]hen|[Ww]hat)\b": " find ",
    r"\b[Cc]onnect(?:ing)? [A-Z]{2}\b(?:(?:,| and|, and) [A-Z]{2}\b(?! [a-z=]))*": " ",
    r"[,.;](?:\s*and\b)?": ",",
}
# Words that say nothing of the figure.
_FILLER = re.compile(
    r"a|an|the|as|shown|in|figure|diagram|is|are|it|that|known|given|if|of|to|at|with|equals?"
    r"|degrees?|size|measure|value|length|points?|straight|lines?|segment|two|three|four|all"
)
_WORD = re.compile(r"[NE]_\d+|[<>]90|[A-Z]+(?![a-z])|[A-Za-z][a-z]*|\d+|[αβγθ,=+*/'-]")
# Sizes that theorems single out. Any other is told only as under or over a right angle.
_TELLING = ("30", "45", "60", "90", "120")
_FRESH = string.ascii_uppercase.replace("O", "")


def plain_words(question: str) -> list[str]:
    """The question without its filler, each number by its place, and each letter a word.

    The points are lettered afresh from the end, where the goal is, so that problems which differ
    only in their letters read alike. O stays, as it mostly names a centre.

    >>> " ".join(plain_words("In ⊙O, ∠POQ = 100°. Find the measure of ∠QRP."))
    'circle O , angle B O C N_0 >90 , find angle B A C'
    >>> " ".join(plain_words("PQ=8. Find QR."))
    'C A N_0 <90 , find A B'
    """
    places = itertools.count()

    def placed(match: re.Match[str]) -> str:
        if match[1]:
            return match[0]
        value = value_of(match[0])
        large = re.fullmatch(DECIMAL, value) and float(value) > 90
        return f" N_{next(places)} {value if value in _TELLING else '>90' if large else '<90'} "

    # UniGeo, Geometry3K and PGPS9K put spaces between the letters of a name.
    text, _, listed = re.sub(r"(?<=\b[A-Z]) (?=[A-Z]\b)", "", question).partition("Elements:")
    text = re.sub(r"=\s*(?=N_|\(\s*\))", " ", NUMBER.sub(placed, text))
    entries = re.findall(r"[^\s,)][^,)]*", listed)
    text += "".join(f" E_{i} {entry}" for i, entry in enumerate(entries))
    for pattern, spelling in _SPELLINGS.items():
        text = re.sub(pattern, spelling, text)
    words = [word if word.isupper() else word.lower() for word in _WORD.findall(text)]
    kept = [word for word in words if not _FILLER.fullmatch(word)]
    once = [b for a, b in zip([",", *kept], kept, strict=False) if a != b or b.isupper()]
    return _relettered(once[:-1] if once[-1:] == [","] else once)


def _relettered(words: list[str]) -> list[str]:
    names = [word for word in words if word.isalpha() and word.isupper()]
    vertex_first = (name[1] + name if len(name) == 3 else name for name in reversed(names))
    letters = dict.fromkeys("".join(vertex_first).replace("O", ""))
    table = str.maketrans(dict(zip(letters, _FRESH, strict=False)))
    spelt: list[str] = []
    for word in words:
        if word in names:
            name = word.translate(table)
            spelt += min(name, name[::-1]) if spelt[-1:] == ["angle"] else name
        else:
            spelt.append(word)
    return spelt
