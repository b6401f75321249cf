"""A question's numbers, and its words in the few spellings that a small vocabulary holds."""

from __future__ import annotations

import itertools
import re
import string

_PLAIN = r"\d+(?:\.\d+)?"
_ROOT = rf"(?:√|\\?sqrt)\s*[{{(]*\s*{_PLAIN}[)}}]*"
_TERM = rf"(?:{_PLAIN}\s*\*?)?{_ROOT}|{_PLAIN}(?:\s*\*?(?:π|\\?pi\b))?"
# The digits of ∠1, A2 and cm^2 belong to names, and match the first group.
_NUMBER = re.compile(
    rf"((?:∠|\bangle|\^)\s*\{{?\d(?![\d°]|\.\d)|(?<=[A-Zl_])\d+)"
    rf"|\\?frac\s*\{{\s*(?:{_TERM})\s*\}}\s*\{{\s*(?:{_TERM})\s*\}}"
    rf"|(?<!:)(?:{_TERM})\s*[:/]\s*(?:{_TERM})(?![:\d]|\.\d)|{_TERM}"
)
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
_WORD = re.compile(r"[NE]_\d+|[<>]90|[A-Z]+(?![a-z])|[A-Za-z][a-z]*|\d+|[,=+*/-]")
# Sizes that theorems single out. Any other is told only as under or over a right angle.
_TELLING = ("30", "45", "60", "90", "120")
_FRESH = string.ascii_uppercase.replace("O", "")


def numbers_in(question: str) -> tuple[str, ...]:
    """What a program calls N_0, N_1, …

    >>> numbers_in("angle 1 = 50.0, AD:DB = 2.0:3.0, and BC = 2√{3.0}. Find A2B.")
    ('50', '2/3', '2√3')
    """
    return tuple(_value(match[0]) for match in _NUMBER.finditer(question) if not match[1])


def plain_words(question: str) -> list[str]:
    """The question without its filler, each number by its place, and each letter a word.

    The points are lettered afresh from the end, where the goal is, so that problems which differ
    only in their letters read alike. O stays, as it mostly names a centre.

    >>> " ".join(plain_words("In ⊙O, ∠POQ = 100°. Find the measure of ∠QRP."))
    'circle O , angle B O C N_0 >90 , find angle B A C'
    """
    places = itertools.count()

    def placed(match: re.Match[str]) -> str:
        if match[1]:
            return match[0]
        value = _value(match[0])
        large = re.fullmatch(_PLAIN, value) and float(value) > 90
        return f" N_{next(places)} {value if value in _TELLING else '>90' if large else '<90'} "

    text, _, listed = question.partition("Elements:")
    text = re.sub(r"=\s*(?=N_|\(\s*\))", "", _NUMBER.sub(placed, text))
    text += "".join(f" E_{i} {entry}" for i, entry in enumerate(re.findall(r"\w*[^,)]+", listed)))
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


def _value(text: str) -> str:
    text = re.sub(r"\\?sqrt", "√", re.sub(r"\\?pi", "π", re.sub(r"\}\s*\{|:", "/", text)))
    text = re.sub(r"\\?frac|[\s{}()*]", "", text)
    return re.sub(r"/(\d[\d.]*[√π][\d.]*)$", r"/(\1)", re.sub(r"\.0+(?!\d)", "", text))
