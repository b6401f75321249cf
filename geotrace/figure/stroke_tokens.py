"""Stroke text at one token to a coordinate: the stroke writer's vocabulary."""

from __future__ import annotations

from geotrace.figure.strokes import FRAME

# The gap between two coordinates that have tokens, in frame units: a fifth of a right end's error.
STEP = 0.1
COORDINATES = [round(STEP * step - FRAME / 2, 1) + 0.0 for step in range(round(FRAME / STEP) + 1)]
PAD, START, END, NEW_ROW = "<pad>", "<s>", "</s>", "\n"
WORDS = (PAD, START, END, NEW_ROW, "Line:", "\nCircle:", " -- ")
# A number opens a bracket (x), closes one (a point's y, a radius), or neither (a centre's y).
SPELLINGS = ("({},", " {})", " {},")
OPENS, CLOSES, BETWEEN = range(len(SPELLINGS))
VOCABULARY = (*WORDS, *(form.format(value) for form in SPELLINGS for value in COORDINATES))


def rounded(number: float) -> str:
    """The nearest number that has a token.

    >>> rounded(3.27), rounded(-0.04), rounded(12)
    ('3.3', '0.0', '10.0')
    """
    return str(round(min(max(number, COORDINATES[0]), COORDINATES[-1]), 1) + 0.0)
