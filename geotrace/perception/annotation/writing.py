"""One piece of writing in a figure, and how well it was read."""

from __future__ import annotations

from dataclasses import dataclass, field

from geotrace.figure.geometry import Box
from geotrace.perception.annotation.recognition import Transcript
from geotrace.perception.annotation.spelling import (
    COORDINATES,
    LINE_NAME,
    POINT_NAME,
    quantity_of,
    written,
)

# The paper left round the ink of a crop, as a share of the height of the figure's capitals.
MARGIN = 0.17
# A reading less sure than this is tried again from other crops.
SURE = 0.9
# The widest gap between the characters of one piece of writing, and beside a sign, in heights of a
# capital.
WORD_GAP, SIGN_GAP = 0.55, 0.9
# Of a capital's height: small letters such as x and c are about 0.7, so this parts the cases.
SMALL_LETTER = 0.86
PART_NUMBERS = tuple("①②③④⑤⑥")


@dataclass(eq=False)
class Writing:
    """One label, measure or note. `glyphs` has the chance of each character that it might be, when
    it is only one. `boxed` tells whether the parser saw it. Writing that runs `turn` degrees from
    level would fill the box `level` if it did not."""

    box: Box
    text: str
    confidence: float = 1.0
    glyphs: dict[str, float] = field(default_factory=dict)
    boxed: bool = True
    turn: float = 0.0
    level: Box | None = None


def writing_of(box: Box, reading: Transcript) -> Writing:
    return Writing(box, written(reading.spelling), reading.confidence, reading.glyphs)


def beside(first: Box, second: Box, size: float) -> bool:
    """Whether two boxes are on one row, no more than a word's gap apart."""
    gap = max(first.left, second.left) - min(first.right, second.right)
    shared = min(first.bottom, second.bottom) - max(first.top, second.top)
    return gap <= WORD_GAP * size and shared >= 0.4 * min(first.height, second.height)


def _meaningful(text: str) -> bool:
    return bool(
        POINT_NAME.fullmatch(text)
        or LINE_NAME.fullmatch(text)
        or "=" in text
        or quantity_of(text)
        or COORDINATES.fullmatch(text)
        or text in PART_NUMBERS
    )


def merit(writing: Writing) -> float:
    sure = writing.confidence
    if len(writing.text) == 1:
        cases = {writing.text.lower(), writing.text.upper()}
        sure = max(sure, sum(writing.glyphs.get(case, 0.0) for case in cases))
    return sure if _meaningful(writing.text) else 0.3 * sure * bool(writing.text)
