"""Telling a page's text from its figures. Lengths are in capitals' heights."""

from __future__ import annotations

import functools
import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import cv2
import numpy as np

from geotrace.figure.geometry import Box
from geotrace.perception.annotation.boxes import grown, share_inside, union, window
from geotrace.perception.annotation.recognition import crop_of, load_recognizer
from geotrace.perception.layout import wording
from geotrace.perception.layout.blots import (
    FAINTEST,
    Blot,
    PageInk,
    corners,
    linked,
    overlapping,
    square,
)
from geotrace.perception.layout.rows import TALLEST_LETTER, InkRow, sort_ink
from geotrace.perception.layout.transcribing import Transcriber
from geotrace.processing.pdf import Letter

# Letters. A row with fewer than the first is no word, and one with the second is seldom a label.
SHORTEST_WORD, LONG_ROW = 4, 12
# A label hugs a drawing's ink within the first, and is never farther from its box than the second.
HUGGING, LABEL_REACH = 1.3, 2.5
# The widest gap between the lines of a paragraph, and between the parts of one line.
LINE_GAP, WIDE_SPACE = 1.5, 3.0
# Anything drawn that is smaller than this is an icon, a button or a box to answer in.
SMALLEST_FIGURE = 4.6
# The share of a frame's ink that runs level or upright.
STRAIGHT_SHARE = 0.75
# With no text to part them, fewer drawings than this are one figure, such as two similar shapes.
LEAST_APART = 3
# A diagram reaches out by this many steps, as from dash to dash along a line.
MOST_STEPS = 8
# A ruled margin is at least this tall, and far taller than wide.
SHORTEST_MARGIN = 40
# A bar over a problem, or a space for working under it, is at least this wide.
NARROWEST_PANEL = 20
# With only a unit to show what it is for, a line to write on is longer than a label's blank.
SHORTEST_BLANK = 6
# Problems that stand over or beside one another have numbers that differ by no more than this.
NEAR_IN_SEQUENCE = 4
MOST_ROWS = 1500  # more than a page of print has


class Run(NamedTuple):
    """A stretch of text on one line."""

    box: Box
    text: str


@dataclass(eq=False)
class Diagram:
    """Drawn ink that hangs together, with the writing that belongs to it."""

    box: Box
    drawn: list[Blot]
    labels: list[InkRow] = field(default_factory=list)


class PageLayout(NamedTuple):
    """`foreign` is all the ink that is no diagram's."""

    runs: list[Run]
    diagrams: list[Diagram]
    foreign: list[Blot]


def lay_out(ink: PageInk, letters: Sequence[Letter] = ()) -> PageLayout | None:
    """A page's text and diagrams, or None if the picture is one figure and nothing else."""
    if not ink.unit:
        return None
    page = _Sorter(ink, letters)
    if len(page.rows) > MOST_ROWS:
        return None
    if page.may_have_text():
        page.find_text()
    if not page.text and len(page.drawn) < LEAST_APART:
        return None
    diagrams = page.find_diagrams()
    own = {blot for d in diagrams for blot in (*d.drawn, *(b for r in d.labels for b in r.blots))}
    if not page.text and not (own.issuperset(page.drawn) and _stand_apart(diagrams, ink.unit)):
        return None
    runs = page.runs(own) if page.text else []
    # Dots and dashes that no row took stay with whichever figure they lie in.
    written = [blot for row in page.rows if row.letters or row in page.text for blot in row.blots]
    foreign = [b for b in (*written, *page.rules, *page.drawn, *page.frames) if b not in own]
    return PageLayout(runs, diagrams, foreign)


def gap_between(first: Box, second: Box) -> float:
    across = max(first.left, second.left) - min(first.right, second.right)
    return max(across, max(first.top, second.top) - min(first.bottom, second.bottom))


def are_level(first: Box, second: Box) -> bool:
    shared = min(first.bottom, second.bottom) - max(first.top, second.top)
    return shared >= 0.5 * min(first.height, second.height)


def _stand_apart(diagrams: Sequence[Diagram], unit: float) -> bool:
    largest = max((d.box.width * d.box.height for d in diagrams), default=0)
    whole = [d for d in diagrams if len(d.labels) >= 2 and d.box.width * d.box.height > largest / 6]
    return len(whole) == len(diagrams) >= LEAST_APART and all(
        gap_between(a.box, b.box) > unit for a in whole for b in whole if a is not b
    )


class _Sorter:
    def __init__(self, ink: PageInk, letters: Sequence[Letter]) -> None:
        self.ink, self.unit = ink, ink.unit
        self.rows, self.sideways, self.rules, self.drawn = sort_ink(ink)
        self.frames: list[Blot] = []
        self.text: list[InkRow] = []
        transcriber = Transcriber(ink, letters)
        self.says = functools.cache(lambda row: transcriber.read(row.blots))
        self.hull = functools.cache(self._hull)
        self.is_straight = functools.cache(self._is_straight)

    def may_have_text(self) -> bool:
        """A cheap look for a word or a problem's number, which spares a bare figure the OCR."""
        rows = [row for row in self.rows if row.letters]
        if any(row.letters >= LONG_ROW for row in rows):
            return True
        first = min(rows, key=lambda row: row.box.left + row.box.top, default=None)
        rows = [r for r in rows if r.letters >= SHORTEST_WORD or (r is first and len(r.blots) > 1)]
        grey = cv2.bitwise_not(self.ink.darkness)
        crops = [crop_of(grey, grown(row.box, 0.15 * row.box.height)) for row in rows]
        return any(
            re.search(r"[A-Za-z][a-z]{3}|^F[i1lI]|^Q?\d+[.)]$", re.sub(wording.UNIT + "$", "", s))
            for s in (reading.spelling for reading in load_recognizer().read(crops))
        )

    def find_text(self) -> None:
        """First what is text by its wording, and then what is so by its place beside that."""
        sure = [row for row in self.rows if row.letters and self._reads_as_text(row)]
        body = [row.box for row in sure if not wording.CAPTION.fullmatch(self.says(row))]
        body += [blot.box for blot in self.sideways]
        self.frames = [
            blot
            for blot in self.drawn
            if self._is_backdrop(blot, body)
            or (
                any(share_inside(box, blot.box) > 0.9 for box in body)
                or (body and blot.box.height > max(SHORTEST_MARGIN * self.unit, 8 * blot.box.width))
                or self._is_mount(blot)
            )
            and self.is_straight(blot)
        ]
        self.drawn = [blot for blot in self.drawn if blot not in self.frames]
        self.text = list(sure)
        rest = [row for row in self.rows if row.letters and row not in sure]
        self.frames += [blot for blot in self.drawn if sure and self._is_panel(blot, rest)]
        self.drawn = [blot for blot in self.drawn if blot not in self.frames]
        rest = [row for row in rest if not self._is_enclosed(row, self.drawn)]
        hanging = self._bare_numbers(rest)
        self.text += hanging
        rest = [row for row in rest if row not in hanging]
        while sure:
            sure = [row for row in rest if any(self._goes_with(row, other) for other in sure)]
            self.text += sure
            rest = [row for row in rest if row not in sure]
        for rule in filter(self._is_blank, self.rules):
            self.text += [
                row
                for row in self._at_ends(rule)
                if row in rest and row not in self.text
                if self._is_unit(row)
                or (re.search("[=:]$|^m$", self.says(row)) and not self._hugs(row, HUGGING))
            ]

    def _is_backdrop(self, blot: Blot, text: Sequence[Box]) -> bool:
        """Whether it is pale and has text over it, as a watermark or a panel's broken edge has."""
        hull = self.hull(blot) if blot.is_pale else None
        return hull is not None and any(
            cv2.pointPolygonTest(hull, (x, box.center.y), False) > 0
            for box in text
            if share_inside(box, blot.box)
            for x in np.linspace(box.left, box.right, 9).tolist()
        )

    def _is_panel(self, blot: Blot, labels: Sequence[InkRow]) -> bool:
        """Whether it is a bar, a box or squared paper that is as wide as the text, and that none of
        the `labels` belongs to."""
        box, unit = blot.box, self.unit
        line = np.percentile([row.box.width for row in self.text], 75)
        if box.width < max(NARROWEST_PANEL * unit, 0.8 * line, 1.6 * box.height):
            return False
        others = [other.box for other in self.drawn if other is not blot]
        inside = [b for b in self.drawn if b is not blot and share_inside(b.box, box) > 0.9]
        # The ruling of squared paper may not quite touch its border.
        if not self._is_rectangle(blot) or any(b.box.width < 0.9 * box.width for b in inside):
            return False
        is_banner = box.width > max(2.5 * NARROWEST_PANEL * unit, 5 * box.height)
        return is_banner or not any(
            (gap := gap_between(row.box, box)) < LABEL_REACH * unit
            and all(gap < gap_between(row.box, other) for other in others)
            and not wording.word_count(self.says(row))
            and not (self._is_at_head(row) and self._inset_under(row.box) > -HUGGING * unit)
            and not row.is_pale
            for row in labels
        )

    def _is_mount(self, blot: Blot) -> bool:
        """Whether it is the edge of a white picture on a tinted panel, and no line of a figure."""
        box, ink = blot.box, self.ink
        if not any(b is not blot and share_inside(b.box, box) > 0.99 for b in self.drawn):
            return False
        is_inked = ink.darkness[window(box)][ink.shape(blot)].mean() > FAINTEST / 2
        around, within = (ink.paper[window(grown(box, margin))] for margin in (3, -6))
        return not is_inked and within.size > 0 and np.median(within[0]) > np.median(around[0])

    def _reads_as_text(self, row: InkRow) -> bool:
        curved = [b for b in self.drawn if share_inside(row.box, b.box) and not self.is_straight(b)]
        if len(row.blots) == 1 and row.blots[0].form != "ring" and row.letters < SHORTEST_WORD:
            return False
        if row.letters < LONG_ROW and self._is_enclosed(row, curved):
            return False
        text = self.says(row)
        numbered = (wording.NUMBERS[style] for style in ("word", "stop", "bracket"))
        if wording.is_sentence(text) or any(
            form.fullmatch(text) for form in (wording.CAPTION, wording.ANSWER)
        ):
            return True
        if not wording.word_count(text) and self._is_cut_short(row):
            return False
        if any(form.match(text) for form in (*numbered, wording.CHOICE)) and not text.endswith("°"):
            return True
        listed = (wording.NUMBERS["brackets"], wording.PART, wording.MARKS, wording.FURNITURE)
        return any(form.match(text) for form in listed) and not self._hugs(row, HUGGING / 2)

    def _is_cut_short(self, row: InkRow) -> bool:
        """Of a label in large print, one digit may be just tall enough to count as drawn. The rest
        of "11.3" is then no problem's number."""
        box = row.box
        return any(
            blot.box.height < 1.3 * box.height
            and are_level(box, blot.box)
            and gap_between(box, blot.box) < box.height / 2
            for blot in self.drawn
        )

    def _goes_with(self, row: InkRow, other: InkRow) -> bool:
        """Whether a row is text because `other` is."""
        box, line, unit = row.box, other.box, self.unit
        gap = gap_between(box, line)
        if wording.CAPTION.fullmatch(self.says(other)):
            return False
        if are_level(box, line):
            if gap > WIDE_SPACE * unit or self._labels_side(row, line):
                return False
            return not self._hugs(row, min(HUGGING, gap / unit))
        # A paragraph's later lines stand under its first word, or under the number before that.
        starts = [blot.box.left for blot in other.blots[:6]]
        numbered = any(form.match(self.says(other)) for form in wording.NUMBERS.values())
        if min(abs(box.left - x) for x in (starts if numbered else starts[:1])) > 0.5 * unit:
            return False
        text = self.says(row)
        if re.match(r"(?:[A-Z]{2,3}|[Aa]ngle \w+|m?∠\w+) ?[=:∥⊥]", text):
            return True
        if not 0 < box.center.y - line.center.y <= (1 + LINE_GAP) * unit + 0.2 * box.height:
            return self._opens_words(row)
        runs_on = not wording.is_finished(self.says(other)) and wording.word_count(text) > 0
        if runs_on or (wording.is_finished(text) and not re.search(r"\d ?(in|ft)\.$", text)):
            return True
        near = any(gap_between(box, blot.box) < LABEL_REACH * unit for blot in self.drawn)
        return not near or (wording.is_finished(text) and not wording.is_finished(self.says(other)))

    def _opens_words(self, row: InkRow) -> bool:
        """Whether it has words, or is a count or an icon before some, and is no figure's label."""
        box = row.box
        return not self._hugs(row, HUGGING) and any(
            are_level(box, other.box)
            and box.left <= other.box.left < box.right + WIDE_SPACE * self.unit
            and not self._hugs(other, HUGGING)
            and wording.word_count(self.says(other))
            for other in self.rows
            if other.letters
        )

    def _labels_side(self, row: InkRow, line: Box) -> bool:
        """Whether a few characters beside a line of text have a drawing beyond them."""
        box, reach = row.box, max(LABEL_REACH * self.unit, 1.5 * row.box.height)
        if row.letters >= 2 * SHORTEST_WORD or wording.word_count(self.says(row)):
            return False
        left = box.right if box.left > line.left else box.left - reach
        beyond = Box(left, box.top - self.unit, left + reach, box.bottom + self.unit)
        return not wording.is_finished(self.says(row)) and self._has_drawing(beyond)

    def _bare_numbers(self, rows: Sequence[InkRow]) -> list[InkRow]:
        """The problems' numbers that a figure might take for labels. One hangs to the left of its
        text and its figure. Or else it is in line with another of the sequence, and one of the two
        is at the text's edge or clear of all figures."""
        unit = self.unit
        heads = [row for row in rows if self._is_at_head(row)]
        values = {row: wording.number_in(self.says(row)) for row in (*heads, *self.text)}
        numbers = [row for row, value in values.items() if value]
        insets = {row: self._inset_under(row.box) for row in heads if row in numbers}
        firm = {
            row
            for row in numbers
            if insets.get(row, 0) > -HUGGING * unit or not self._drawn_beside(row.box)
        }

        def are_paired(one: InkRow, other: InkRow) -> bool:
            a, b, step = one.box, other.box, values[other] - values[one]
            if not 0 < abs(step) <= NEAR_IN_SEQUENCE or not firm & {one, other}:
                return False
            if abs(a.top - b.top) < unit / 2:
                return firm >= {one, other} and step * (b.left - a.left) > 0
            is_over = min(abs(a.left - b.left), abs(a.right - b.right)) < unit / 2
            return is_over and step * (b.top - a.top) > 0

        return [
            row
            for row, inset in insets.items()
            if inset > row.box.width or any(are_paired(row, other) for other in numbers)
        ]

    def _is_at_head(self, row: InkRow) -> bool:
        """Whether it is as short as a number, and no lower than the top of any figure by it."""
        box, unit = row.box, self.unit
        is_short = row.letters <= 3 and 0.7 * unit <= box.height <= TALLEST_LETTER * unit
        return is_short and all(box.top < other.top + unit for other in self._drawn_beside(box))

    def _drawn_beside(self, box: Box) -> list[Box]:
        return [b.box for b in self.drawn if gap_between(b.box, box) < WIDE_SPACE * self.unit]

    def _inset_under(self, box: Box) -> float:
        """How far to the right of a box's left the text and the figure under it begin."""
        below = [
            other.box
            for other in self.text
            if other.box.bottom > box.top
            and other.box.right > box.left
            and other.box.left < box.right + 2 * WIDE_SPACE * self.unit
        ]
        if not below:
            return -math.inf
        first = min(below, key=lambda other: other.top)
        return min(other.left for other in (first, *self._drawn_beside(box))) - box.left

    def _hugs(self, row: InkRow, reach: float) -> bool:
        return self._has_drawing(grown(row.box, reach * self.unit))

    def _has_drawing(self, box: Box) -> bool:
        near = [blot for blot in self.drawn if share_inside(box, blot.box)]
        return bool(near) and bool(self.ink.mask(near, box).any())

    def _is_enclosed(self, row: InkRow, drawn: Sequence[Blot]) -> bool:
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

    def _is_rectangle(self, blot: Blot) -> bool:
        area = blot.box.width * blot.box.height
        return self.is_straight(blot) and cv2.contourArea(self.hull(blot)) > 0.9 * area

    def find_diagrams(self) -> list[Diagram]:
        unit = self.unit
        pairs = overlapping(corners(grown(blot.box, unit / 2) for blot in self.drawn))
        diagrams = [Diagram(union(b.box for b in g), g) for g in linked(self.drawn, *pairs)]
        large = [d for d in diagrams if min(d.box.width, d.box.height) >= SMALLEST_FIGURE * unit]
        rows = [row for row in self.rows if row not in self.text]
        rules = [rule for rule in self.rules if not self._is_blank(rule)]
        small = [d for d in diagrams if d not in large]
        self._gather(large, rows, rules, small)
        # What is low and long is a figure only with labels round it, as a segment with its points.
        for diagram in [*small, *(Diagram(rule.box, [rule]) for rule in rules)]:
            around = [r for r in rows if 0 < gap_between(r.box, diagram.box) <= HUGGING * unit]
            around = [r for r in around if r.box.width > 0.25 * unit and not r.is_pale]
            labels = [
                r for r in around if 0 < r.letters < 6 and not wording.word_count(self.says(r))
            ]
            width, height = diagram.box.width, diagram.box.height
            if len(labels) >= 2 and max(width, height) > 8 * unit and height < 6 * width:
                self._gather([diagram], rows, [], [])
                large.append(diagram)
        large = [d for d in large if not self._is_notice(d)]
        return [d for d in large if not self._is_box(d) or self._is_labelled(d)]

    def _is_notice(self, diagram: Diagram) -> bool:
        """Whether it is only a box with a few lines of words in it."""
        (blot, *others), rows = diagram.drawn, [row for row in diagram.labels if row.letters]
        if others or not self.text or any(share_inside(row.box, blot.box) < 1 for row in rows):
            return False
        words = sum(wording.word_count(self.says(row)) for row in rows)
        return words >= 3 and self._is_rectangle(blot)

    def _is_labelled(self, diagram: Diagram) -> bool:
        """Words alone, by a box across the page, are its heading or what follows it."""
        rows = [row for row in diagram.labels if row.letters]
        if not self.text or diagram.box.width < 0.6 * self.ink.labels.shape[1]:
            return bool(rows)
        return any(not re.fullmatch(r"[A-Z][a-z]{2}[A-Za-z :]*", self.says(row)) for row in rows)

    def _is_box(self, diagram: Diagram) -> bool:
        """A rectangle that is empty or ruled, such as a space for working."""
        (blot, *others), wide = diagram.drawn, diagram.box.width > 2.5 * diagram.box.height
        ruled = all(b in self.rules and b.box.width > b.box.height for b in others)
        return ruled and (wide or len(others) > 2) and self.is_straight(blot)

    def _gather(
        self, diagrams: list[Diagram], rows: list[InkRow], rules: list[Blot], small: list[Diagram]
    ) -> None:
        """Move to each diagram the labels, dimension lines and loose strokes that are near it."""
        reach = LABEL_REACH * self.unit

        def nearest(box: Box, most: float) -> Diagram | None:
            best = min(diagrams, key=lambda d: gap_between(d.box, box), default=None)
            return best if best and gap_between(best.box, box) <= most else None

        for _ in range(MOST_STEPS):
            found: list[tuple[Diagram, Box]] = []
            for stroke in [*small, *(Diagram(rule.box, [rule]) for rule in rules)]:
                box = stroke.box
                host = nearest(box, 1.4 * reach)
                if host and self._fits(stroke, host.box) and not self._is_ruling(stroke, host):
                    host.drawn += stroke.drawn
                    found.append((host, box))
                    small[:] = [other for other in small if other is not stroke]
                    rules[:] = [rule for rule in rules if rule not in stroke.drawn]
            for row in list(rows):
                most = max(reach, 1.5 * row.box.height) if row.letters else self.unit
                if host := nearest(row.box, most):
                    host.labels.append(row)
                    found.append((host, row.box))
                    rows.remove(row)
            for host, box in found:
                host.box = union([host.box, box])
            if not found:
                break

    def _fits(self, stroke: Diagram, figure: Box) -> bool:
        """A dimension line is about as long as what it measures, and a button is no part of it."""
        box, slack = stroke.box, 0.25 * max(figure.width, figure.height) + 2 * self.unit
        if box.width > figure.width + slack or box.height > figure.height + slack:
            return False
        blot = stroke.drawn[0]
        # A digit in large print may be as square as a button, but it is narrower.
        hollow = box.width >= box.height > 1.5 * self.unit and self._is_rectangle(blot)
        return not (hollow and gap_between(box, figure) > 0 and blot.area > 1.8 * box.width)

    def _is_ruling(self, stroke: Diagram, figure: Diagram) -> bool:
        """Whether a plain line by a figure is the page's own. It runs on past the figure's end, and
        has no writing by it."""
        box, whole = stroke.box, union(blot.box for blot in figure.drawn)
        if not self.text or stroke.drawn[0] not in self.rules or gap_between(box, whole) <= 0:
            return False
        ends = (0, 2) if box.width > box.height else (1, 3)
        if max(whole[ends[0]] - box[ends[0]], box[ends[1]] - whole[ends[1]]) < HUGGING * self.unit:
            return False
        return max(box.width, box.height) > SHORTEST_BLANK * self.unit and not any(
            gap_between(row.box, box) < min(HUGGING * self.unit, gap_between(row.box, whole))
            for row in self.rows
            if row.letters and row not in self.text
        )

    def _is_blank(self, rule: Blot) -> bool:
        """Whether a level rule is for writing on, by the words before it or the unit after it."""
        is_long = rule.box.width > SHORTEST_BLANK * self.unit
        return any(
            row in self.text or re.search(r"[=:]$|^Ans", self.says(row))
            if row.box.left < rule.box.left
            else is_long and self._is_unit(row) and not self._hugs(row, HUGGING)
            for row in (self._at_ends(rule) if self.text else ())
        )

    def _at_ends(self, rule: Blot) -> list[InkRow]:
        """The rows that stand on a level rule's line, just before it and just after it."""
        box, unit = rule.box, self.unit
        return [
            row
            for row in (self.rows if box.width > box.height else ())
            if row.letters
            and -unit < max(box.left - row.box.right, row.box.left - box.right) < 2 * unit
            and abs(row.box.bottom - box.bottom) < 0.45 * unit
        ]

    def _is_unit(self, row: InkRow) -> bool:
        """One letter may as well name a line."""
        return len(text := self.says(row)) > 1 and bool(wording.ANSWER_UNIT.fullmatch(text))

    def _writing_space(self, rule: Blot) -> Box:
        return rule.box._replace(top=rule.box.bottom - self.unit)

    def runs(self, taken: set[Blot]) -> list[Run]:
        """All the writing that no diagram has taken, and the lines that are left to write on."""
        rows = [row for row in self.rows if row.letters and row.blots[0] not in taken]
        # What stands beside a frame round the whole page is the examiner's margin.
        for frame in (blot.box for blot in self.frames):
            held = sum(row.letters for row in rows if share_inside(row.box, frame))
            if held > 0.6 * sum(row.letters for row in rows):
                edge = frame.right if frame.width > 0.7 * self.ink.labels.shape[1] else np.inf
                rows = [row for row in rows if row.box.left < edge]
        rows = [row for row in rows if not row.is_pale or wording.word_count(self.says(row))]
        runs = [Run(row.box, text) for row in rows if (text := self.says(row))]
        for blot in self.drawn:
            box = blot.box
            within = (r for r in self.text if gap_between(r.box, box) < self.unit)
            if blot not in taken and any(
                box.top < r.box.center.y < box.bottom
                and not wording.is_finished(self.says(r))
                and r.box.left < box.left
                for r in within
            ):
                middle = box.center.y
                line = box._replace(top=middle - self.unit / 2, bottom=middle + self.unit / 2)
                is_field = box.width > 2 * box.height and self._is_rectangle(blot)
                runs.append(Run(line, wording.BLANK if is_field else wording.UNREAD))
        for rule in self.rules:
            space = self._writing_space(rule)
            underlines = any(share_inside(space, row.box) > 0.3 for row in rows)
            if rule not in taken and rule.box.width > rule.box.height and not underlines:
                runs.append(Run(space, wording.BLANK))
        return runs


def cut_out(pixels: np.ndarray, ink: PageInk, layout: PageLayout, box: Box) -> np.ndarray:
    """The pixels of a box, with paper in place of the text and the frames that reach into it."""
    part = pixels[window(box)].copy()
    foreign = cv2.dilate(ink.mask(layout.foreign, box).view(np.uint8), square(7)) > 0
    foreign &= ~ink.mask((blot for diagram in layout.diagrams for blot in diagram.drawn), box)
    part[foreign] = np.median(np.concatenate([part[0], part[-1], part[:, 0], part[:, -1]]), axis=0)
    return part
