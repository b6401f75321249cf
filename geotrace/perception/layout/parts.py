"""The rows, rules and drawings of a page, as they are sorted into its text and its figures.
Lengths are in capitals' heights."""

from __future__ import annotations

import functools
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import cv2
import numpy as np

from geotrace.figure.geometry import Box
from geotrace.perception.annotation.boxes import grown, share_inside
from geotrace.perception.layout import wording
from geotrace.perception.layout.blots import (
    Blot,
    PageInk,
    square,
)
from geotrace.perception.layout.rows import InkRow, sort_ink
from geotrace.perception.layout.transcribing import Transcriber
from geotrace.processing.pdf import Letter

# A label hugs a drawing's ink within the first, and is never farther from its box than the second.
HUGGING, LABEL_REACH = 1.3, 2.5
# The widest gap between the lines of a paragraph, and between the parts of one line.
LINE_GAP, WIDE_SPACE = 1.5, 3.0
# Anything drawn that is smaller than this is an icon, a button or a box to answer in.
SMALLEST_FIGURE = 4.6
# The share of a frame's ink that runs level or upright.
STRAIGHT_SHARE = 0.75
# With only a unit to show what it is for, a line to write on is longer than a label's blank.
SHORTEST_BLANK = 6


class Run(NamedTuple):
    """A stretch of text on one line."""

    box: Box
    text: str


@dataclass(eq=False)
class Diagram:
    """Drawn ink that hangs together, with the writing that belongs to it. It `may_be_panel` if
    it is all boxes, with words and no measure."""

    box: Box
    drawn: list[Blot]
    labels: list[InkRow] = field(default_factory=list)
    may_be_panel: bool = False


def gap_between(first: Box, second: Box) -> float:
    across = max(first.left, second.left) - min(first.right, second.right)
    return max(across, max(first.top, second.top) - min(first.bottom, second.bottom))


def are_level(first: Box, second: Box) -> bool:
    shared = min(first.bottom, second.bottom) - max(first.top, second.top)
    return shared >= 0.5 * min(first.height, second.height)


class PageParts:
    """`text`, `frames` and `emblems` start empty. `says` reads a row, once."""

    def __init__(self, ink: PageInk, letters: Sequence[Letter]) -> None:
        self.ink, self.unit = ink, ink.unit
        self.rows, self.sideways, self.rules, self.drawn = sort_ink(ink)
        self.frames: list[Blot] = []
        self.text: list[InkRow] = []
        self.emblems: list[Box] = []
        self.said: dict[InkRow, str] = {}
        self._transcriber = Transcriber(ink, letters)
        self.hull = functools.cache(self._hull)
        self.is_straight = functools.cache(self._is_straight)

    def says(self, row: InkRow) -> str:
        if row not in self.said:
            self.said[row] = self._transcriber.read(row.blots)
        return self.said[row]

    def hugs(self, row: InkRow, reach: float) -> bool:
        return self.has_drawing(grown(row.box, reach * self.unit))

    def has_drawing(self, box: Box) -> bool:
        near = [blot for blot in self.drawn if share_inside(box, blot.box)]
        return bool(near) and bool(self.ink.mask(near, box).any())

    def is_enclosed(self, row: InkRow, drawn: Sequence[Blot]) -> bool:
        return any(
            share_inside(row.box, blot.box) > 0.5
            and cv2.pointPolygonTest(self.hull(blot), row.box.center, False) > 0
            for blot in drawn
        )

    def _hull(self, blot: Blot) -> np.ndarray:
        points = cv2.findNonZero(self.ink.shape(blot).view(np.uint8))
        return np.asarray(cv2.convexHull(points) + np.array(blot.box[:2], np.int32))

    def _is_straight(self, blot: Blot) -> bool:
        shape = self.ink.shape(blot).view(np.uint8)
        thick = cv2.dilate(shape, square(3))
        length = max(5, round(min(4 * self.unit, 0.6 * min(shape.shape))))
        level, upright = (
            cv2.morphologyEx(thick, cv2.MORPH_OPEN, np.ones(size, np.uint8), borderValue=0)
            for size in ((1, length), (length, 1))
        )
        return bool(cv2.countNonZero((level | upright) & shape) >= STRAIGHT_SHARE * blot.area)

    def is_rectangle(self, blot: Blot) -> bool:
        area = blot.box.width * blot.box.height
        return self.is_straight(blot) and cv2.contourArea(self.hull(blot)) > 0.9 * area

    def is_blank(self, rule: Blot) -> bool:
        """Whether a level rule is for writing on, by the words before it or the unit after it."""
        is_long = rule.box.width > SHORTEST_BLANK * self.unit
        return any(
            row in self.text or re.search(r"[=:]$|^Ans", self.says(row))
            if row.box.left < rule.box.left
            else is_long and self.is_unit(row) and not self.hugs(row, HUGGING)
            for row in (self.at_ends(rule) if self.text else ())
        )

    def at_ends(self, rule: Blot) -> list[InkRow]:
        """The rows that stand on a level rule's line, just before it and just after it."""
        box, unit = rule.box, self.unit
        return [
            row
            for row in (self.rows if box.width > box.height else ())
            if row.letters
            and -unit < max(box.left - row.box.right, row.box.left - box.right) < 2 * unit
            and abs(row.box.bottom - box.bottom) < 0.45 * unit
        ]

    def is_unit(self, row: InkRow) -> bool:
        """One letter may as well name a line."""
        return len(text := self.says(row)) > 1 and bool(wording.ANSWER_UNIT.fullmatch(text))
