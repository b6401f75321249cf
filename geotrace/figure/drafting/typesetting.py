"""Setting a piece of writing: which of it is italic, and at what size it fills its box."""

from __future__ import annotations

import re
import unicodedata

from geotrace.figure.geometry import Box

# Times Roman's advances, in ems, for the characters that are not half an em wide.
WIDTHS = {
    character: width
    for width, characters in {
        0.25: " .,′",
        0.28: "ijlt/:",
        0.34: "frI()-",
        0.4: "sJ°²³₀₁₂₃₄₅₆₇₈₉",
        0.44: "acez?xy",
        0.56: "+−=√FLPS",
        0.63: "ABCERTZ",
        0.72: "DGHKNOQUVXYw",
        0.78: "m",
        0.9: "MW①②③④⑤⑥",
    }.items()
    for character in characters
}
# How far characters reach above and below the baseline, in ems.
CAPITAL, SMALL, TAIL = 0.68, 0.46, 0.2
SHORT, TAILED = "acegmnopqrsuvwxyzαγπ+−=.,: ", "gjpqyβγφψ(),₀₁₂₃₄₅₆₇₈₉"
# The ink of a word is narrower than its advances by this much, in ems.
BEARINGS = 0.06
# Letters are drawn together, or spread, by at most this much of an em.
TIGHTEST, LOOSEST = -0.08, 0.3
_NAME = re.compile("[A-Za-z][′″₀-₉]*")
_FORMULA = re.compile(r"[A-Za-zα-ωℓ0-9₀-₉²³ .,:+−=/()√°′∠?-]+")
_WORD = re.compile(r"((?<![A-Z])[A-Z]?[a-z]{2,}|(?<=[\d ])m(?=²?$)|NOT)")


def is_formula(text: str) -> bool:
    """Whether text has only the characters of names and measures."""
    return _FORMULA.fullmatch(text) is not None


def runs_of(text: str) -> list[tuple[str, bool]]:
    """The text in runs, each with whether it is a variable or a name, and so italic.

    >>> runs_of("2x cm")
    [('2', False), ('x', True), (' ', False), ('cm', False)]
    """
    if _NAME.fullmatch(text) or not is_formula(text):
        return [(text, bool(_NAME.fullmatch(text)))]
    runs = []
    for index, piece in enumerate(_WORD.split(text)):
        parts = [piece] if index % 2 else re.split("([A-Za-zα-ορ-ωℓ]+)", piece)
        runs += [(part, bool(place % 2)) for place, part in enumerate(parts) if part]
    return runs


def extent(text: str) -> tuple[float, float, float]:
    """The width of some text's ink, and its reach above and below the baseline, in ems."""
    above = SMALL if set(text) <= set(SHORT) else CAPITAL
    below = TAIL * any(character in TAILED for character in text)
    wide = (unicodedata.east_asian_width(character) == "W" for character in text)
    ems = sum(1.0 if w else WIDTHS.get(c, 0.5) for c, w in zip(text, wide, strict=True)) - BEARINGS
    return ems, above, below


def fitted(text: str, box: Box, usual: float) -> tuple[float, float, float]:
    """The font size, the height of the baseline, and the added space between letters at which some
    text fills a box. `usual` is the size of the figure's other writing."""
    ems, above, below = extent(text)
    size = min(box.height / (above + below), 2 * usual)
    gaps = len(text) - 1
    if gaps:
        size = min(size, box.width / max(ems + TIGHTEST * gaps, 0.1))
    size = max(size, 0.4 * usual)
    spacing = (
        min(max((box.width - ems * size) / gaps, TIGHTEST * size), LOOSEST * size) if gaps else 0.0
    )
    return size, box.center.y + (above - below) * size / 2, spacing
