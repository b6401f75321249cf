"""Telling a page's text from its figures. Lengths are in capitals' heights."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from geotrace.figure.geometry import Box
from geotrace.perception.annotation.boxes import grown, share_inside, union, window
from geotrace.perception.annotation.recognition import crop_of, load_recognizer
from geotrace.perception.layout import wording
from geotrace.perception.layout.blots import (
    FAINTEST,
    TINT_STEP,
    Blot,
    PageInk,
    corners,
    linked,
    overlapping,
    square,
)
from geotrace.perception.layout.diagrams import find_diagrams
from geotrace.perception.layout.emblems import take_emblems
from geotrace.perception.layout.false_labels import false_labels, inset_under, is_at_head
from geotrace.perception.layout.parts import (
    HUGGING,
    LABEL_REACH,
    LINE_GAP,
    WIDE_SPACE,
    Diagram,
    PageParts,
    Run,
    are_level,
    gap_between,
)
from geotrace.perception.layout.rows import InkRow
from geotrace.processing.pdf import Letter

# Letters. A row with fewer than the first is no word, and one with the second is seldom a label.
SHORTEST_WORD, LONG_ROW = 4, 12
# With no text to part them, fewer drawings than this are one figure, such as two similar shapes.
LEAST_APART = 3
# A ruled margin is at least this tall, and far taller than wide.
SHORTEST_MARGIN = 40
# A bar over a problem, or a space for working under it, is at least this wide.
NARROWEST_PANEL = 20
# The most across, and the least along, of a strip that has a number at its start.
WIDEST_STRIP, SHORTEST_STRIP = 4.0, 15.0
_OPTION = re.compile(r"\([1-5a-eA-E]\)")  # one of a row of choices
MOST_ROWS = 1500  # more than a page of print has


class PageLayout(NamedTuple):
    """`foreign` is all the ink that is no diagram's. `dividers` are the long level lines of its
    rules and frames, and `emblems` are small drawings that stand before lines of text."""

    runs: list[Run]
    diagrams: list[Diagram]
    foreign: list[Blot]
    dividers: Sequence[Box] = ()
    emblems: Sequence[Box] = ()


def lay_out(ink: PageInk, letters: Sequence[Letter] = ()) -> PageLayout | None:
    """A page's text and diagrams, or None if the picture is one figure and nothing else."""
    if not ink.unit:
        return None
    page = PageParts(ink, letters)
    if len(page.rows) > MOST_ROWS:
        return None
    if _may_have_text(page):
        _find_text(page)
    if not page.text and len(page.drawn) < LEAST_APART:
        return None
    diagrams = find_diagrams(page)
    own = {blot for d in diagrams for blot in (*d.drawn, *(b for r in d.labels for b in r.blots))}
    if not page.text and not (own.issuperset(page.drawn) and _stand_apart(diagrams, ink.unit)):
        return None
    runs = _runs(page, own) if page.text else []
    # Dots and dashes that no row took stay with whichever figure they lie in.
    written = [blot for row in page.rows if row.letters or row in page.text for blot in row.blots]
    foreign = [b for b in (*written, *page.rules, *page.drawn, *page.frames) if b not in own]
    return PageLayout(runs, diagrams, foreign, _dividers(page, own), page.emblems)


def _dividers(page: PageParts, own: set[Blot]) -> list[Box]:
    least = NARROWEST_PANEL * page.unit
    found = [rule.box for rule in page.rules if rule.box.width > least and rule not in own]
    for frame in (blot for blot in page.frames if blot.box.width > least):
        box = frame.box
        rows = np.flatnonzero(page.ink.shape(frame).sum(1) > box.width / 3)
        tops = rows[np.diff(rows, prepend=-page.unit) >= page.unit].tolist()
        found += [box._replace(top=box.top + y, bottom=box.top + y + 1) for y in tops]
    return found


def _stand_apart(diagrams: Sequence[Diagram], unit: float) -> bool:
    largest = max((d.box.width * d.box.height for d in diagrams), default=0)
    whole = [d for d in diagrams if len(d.labels) >= 2 and d.box.width * d.box.height > largest / 6]
    return len(whole) == len(diagrams) >= LEAST_APART and all(
        gap_between(a.box, b.box) > unit for a in whole for b in whole if a is not b
    )


def _may_have_text(page: PageParts) -> bool:
    """A cheap look for a word or a problem's number, which spares a bare figure the OCR."""
    rows = [row for row in page.rows if row.letters]
    if any(row.letters >= LONG_ROW for row in rows):
        return True
    first = min(rows, key=lambda row: row.box.left + row.box.top, default=None)
    rows = [r for r in rows if r.letters >= SHORTEST_WORD or (r is first and len(r.blots) > 1)]
    grey = cv2.bitwise_not(page.ink.darkness)
    crops = [crop_of(grey, grown(row.box, 0.15 * row.box.height)) for row in rows]
    return any(
        re.search(r"[A-Za-z][a-z]{3}|^F[i1lI]|^Q?\d+[.)]$", re.sub(wording.UNIT + "$", "", s))
        for s in (reading.spelling for reading in load_recognizer().read(crops))
    )


def _find_text(page: PageParts) -> None:
    """First what is text by its wording, and then what is so by its place beside that."""
    sure = [row for row in page.rows if row.letters and _reads_as_text(page, row)]
    body = [row.box for row in sure if not wording.CAPTION.fullmatch(page.says(row))]
    body += [blot.box for blot in page.sideways]
    strips = {blot: _numbers_on(page, blot, body) for blot in page.drawn}
    page.frames = [
        blot
        for blot in page.drawn
        if _is_backdrop(page, blot, body)
        or (
            any(share_inside(box, blot.box) > 0.9 for box in body)
            or (body and blot.box.height > max(SHORTEST_MARGIN * page.unit, 8 * blot.box.width))
            or _is_mount(page, blot)
            or strips[blot]
        )
        and page.is_straight(blot)
    ]
    page.drawn = [blot for blot in page.drawn if blot not in page.frames]
    sure += [row for blot in page.frames for row in strips[blot] if row not in sure]
    page.text = list(sure)
    take_emblems(page)
    rest = [row for row in page.rows if row.letters and row not in page.text]
    page.frames += [blot for blot in page.drawn if sure and _is_panel(page, blot, rest)]
    page.drawn = [blot for blot in page.drawn if blot not in page.frames]
    rest = [row for row in rest if not page.is_enclosed(row, page.drawn)]
    hanging = false_labels(page, rest, bool(sure))
    page.text += hanging
    rest = [row for row in rest if row not in hanging]
    while sure:
        sure = [row for row in rest if any(_goes_with(page, row, other) for other in sure)]
        page.text += sure
        rest = [row for row in rest if row not in sure]
    for rule in filter(page.is_blank, page.rules):
        page.text += [
            row
            for row in page.at_ends(rule)
            if row in rest and row not in page.text
            if page.is_unit(row)
            or (re.search("[=:]$|^m$", page.says(row)) and not page.hugs(row, HUGGING))
        ]


def _is_backdrop(page: PageParts, blot: Blot, text: Sequence[Box]) -> bool:
    """Whether it is pale and has text over it, as a watermark or a panel's broken edge has."""
    hull = page.hull(blot) if blot.is_pale else None
    return hull is not None and any(
        cv2.pointPolygonTest(hull, (x, box.center.y), False) > 0
        for box in text
        if share_inside(box, blot.box)
        for x in np.linspace(box.left, box.right, 9).tolist()
    )


def _is_panel(page: PageParts, blot: Blot, labels: Sequence[InkRow]) -> bool:
    """Whether it is a bar, a box or squared paper that is as wide as the text, and that none of
    the `labels` belongs to."""
    box, unit = blot.box, page.unit
    line = np.percentile([row.box.width for row in page.text], 75)
    if box.width < max(NARROWEST_PANEL * unit, 0.8 * line, 1.6 * box.height):
        return False
    others = [other.box for other in page.drawn if other is not blot]
    inside = [b for b in page.drawn if b is not blot and share_inside(b.box, box) > 0.9]
    # The ruling of squared paper may not quite touch its border.
    if not page.is_rectangle(blot) or any(b.box.width < 0.9 * box.width for b in inside):
        return False
    is_banner = box.width > max(2.5 * NARROWEST_PANEL * unit, 5 * box.height)
    return is_banner or not any(
        (gap := gap_between(row.box, box)) < LABEL_REACH * unit
        and all(gap < gap_between(row.box, other) for other in others)
        and not wording.word_count(page.says(row))
        and not (is_at_head(page, row) and inset_under(page, row.box) > -HUGGING * unit)
        and not row.is_pale
        for row in labels
    )


def _numbers_on(page: PageParts, blot: Blot, text: Sequence[Box]) -> list[InkRow]:
    """The problem's number that opens a bar over the text, or a band down its left."""
    box, unit = blot.box, page.unit
    short, long = sorted((box.width, box.height))
    if short > WIDEST_STRIP * unit or long < SHORTEST_STRIP * unit:
        return []
    reach = WIDEST_STRIP * unit
    if box.width > box.height:
        fits = any(abs(line.left - box.left) < reach for line in text)
    else:
        fits = any(0 < line.left - box.right < WIDE_SPACE * unit for line in text)
    start = Box(box.left - reach, box.top, box.left + reach, box.top + 2 * short)
    if box.width < box.height:
        start = start._replace(left=box.left, right=box.right)
    rows = [r for r in page.rows if 0 < r.letters <= 3 and share_inside(r.box, start) > 0.9]
    # A long, thin rectangle may be a figure with its width beside it, but that is not filled.
    is_strip = fits and rows and _is_filled(page, box)
    return [row for row in rows if is_strip and wording.number_in(page.says(row))]


def _is_filled(page: PageParts, box: Box) -> bool:
    paper = page.ink.paper
    return bool(
        np.median(paper[window(box)]) < paper[window(grown(box, page.unit))].max() - TINT_STEP
    )


def _is_mount(page: PageParts, blot: Blot) -> bool:
    """Whether it is the edge of a white picture on a tinted panel, and no line of a figure."""
    box, ink = blot.box, page.ink
    if not any(b is not blot and share_inside(b.box, box) > 0.99 for b in page.drawn):
        return False
    is_inked = ink.darkness[window(box)][ink.shape(blot)].mean() > FAINTEST / 2
    around, within = (ink.paper[window(grown(box, margin))] for margin in (3, -6))
    return not is_inked and within.size > 0 and np.median(within[0]) > np.median(around[0])


def _reads_as_text(page: PageParts, row: InkRow) -> bool:
    curved = [b for b in page.drawn if share_inside(row.box, b.box) and not page.is_straight(b)]
    if len(row.blots) == 1 and row.blots[0].form != "ring" and row.letters < SHORTEST_WORD:
        return False
    if row.letters < LONG_ROW and page.is_enclosed(row, curved):
        return False
    text = page.says(row)
    if row.is_pale and not wording.word_count(text):
        return False
    numbered = (
        wording.NUMBERS[style] for style in ("word", "example", "stop", "bracket", "dashes")
    )
    if wording.is_sentence(text) or any(
        form.fullmatch(text) for form in (wording.CAPTION, wording.ANSWER)
    ):
        return True
    if not wording.word_count(text) and _is_cut_short(page, row):
        return False
    if any(form.match(text) for form in (*numbered, wording.CHOICE)) and not text.endswith("°"):
        return True
    listed = (wording.NUMBERS["brackets"], wording.PART, wording.MARKS)
    is_listed = any(form.match(text) for form in listed) or wording.FURNITURE.fullmatch(text)
    # OCR may see a stop after the foot of a lone letter.
    reach = HUGGING if re.fullmatch(r"[d-h]\.", text) else HUGGING / 2
    return bool(is_listed) and not page.hugs(row, reach)


def _is_cut_short(page: PageParts, row: InkRow) -> bool:
    """Of a label in large print, one digit may be just tall enough to count as drawn. The rest
    of "11.3" is then no problem's number."""
    box = row.box
    return any(
        blot.box.height < 1.3 * box.height
        and are_level(box, blot.box)
        and gap_between(box, blot.box) < box.height / 2
        for blot in page.drawn
    )


def _goes_with(page: PageParts, row: InkRow, other: InkRow) -> bool:
    """Whether a row is text because `other` is."""
    box, line, unit = row.box, other.box, page.unit
    gap = gap_between(box, line)
    if wording.CAPTION.fullmatch(page.says(other)):
        return False
    if are_level(box, line):
        if all(_OPTION.match(page.says(each)) for each in (row, other)):
            return True
        if gap > WIDE_SPACE * unit or _labels_side(page, row, line):
            return False
        return not page.hugs(row, min(HUGGING, gap / unit))
    # A paragraph's later lines stand under its first word, or under the number before that.
    starts = [blot.box.left for blot in other.blots[:6]]
    numbered = any(form.match(page.says(other)) for form in wording.NUMBERS.values())
    if min(abs(box.left - x) for x in (starts if numbered else starts[:1])) > 0.5 * unit:
        return _ends_centred(page, row, other)
    text = page.says(row)
    if re.match(r"(?:[A-Z]{2,3}|[Aa]ngle \w+|m?∠\w+) ?[=:∥⊥]", text):
        return True
    if not 0 < box.center.y - line.center.y <= (1 + LINE_GAP) * unit + 0.2 * box.height:
        return _opens_words(page, row)
    runs_on = not wording.is_finished(page.says(other)) and wording.word_count(text) > 0
    if runs_on or (wording.is_finished(text) and not re.search(r"\d ?(in|ft)\.$", text)):
        return True
    near = any(gap_between(box, blot.box) < LABEL_REACH * unit for blot in page.drawn)
    return not near or (wording.is_finished(text) and not wording.is_finished(page.says(other)))


def _ends_centred(page: PageParts, row: InkRow, other: InkRow) -> bool:
    """Whether it finishes the sentence of the line that it is centred under."""
    box, line, unit = row.box, other.box, page.unit
    is_next = 0 < box.center.y - line.center.y <= (1 + LINE_GAP) * unit + 0.2 * box.height
    if not is_next or abs(box.center.x - line.center.x) > 0.5 * unit:
        return False
    return wording.is_finished(page.says(row)) and not wording.is_finished(page.says(other))


def _opens_words(page: PageParts, row: InkRow) -> bool:
    """Whether it has words, or is a count or an icon before some, and is no figure's label."""
    box = row.box
    return not page.hugs(row, HUGGING) and any(
        are_level(box, other.box)
        and box.left <= other.box.left < box.right + WIDE_SPACE * page.unit
        and not page.hugs(other, HUGGING)
        and wording.word_count(page.says(other))
        for other in page.rows
        if other.letters
    )


def _labels_side(page: PageParts, row: InkRow, line: Box) -> bool:
    """Whether a few characters beside a line of text have a drawing beyond them."""
    box, reach = row.box, max(LABEL_REACH * page.unit, 1.5 * row.box.height)
    if row.letters >= 2 * SHORTEST_WORD or wording.word_count(page.says(row)):
        return False
    left = box.right if box.left > line.left else box.left - reach
    beyond = Box(left, box.top - page.unit, left + reach, box.bottom + page.unit)
    return not wording.is_finished(page.says(row)) and page.has_drawing(beyond)


def _writing_space(page: PageParts, rule: Blot) -> Box:
    return rule.box._replace(top=rule.box.bottom - page.unit)


def _is_cropped(page: PageParts, row: InkRow) -> bool:
    """Whether it is the sliver of a line that a screenshot's top or bottom cuts through."""
    box = row.box
    is_at_edge = box.top < 1 or box.bottom > len(page.ink.labels) - 1
    return is_at_edge and box.height < 0.8 * page.unit


def _lone_signs(page: PageParts, words: Sequence[InkRow], taken: set[Blot]) -> list[Run]:
    """In a justified line, the spaces round "=" or "-" may be too wide for it to join a row."""
    unit, reach = page.unit, WIDE_SPACE * page.unit
    bars = []
    for row in page.rows:
        box = row.box
        if box.width < max(unit / 2, 3 * box.height) or row.letters or row.blots[0] in taken:
            continue
        line = [other.box for other in words if other.box.top < box.top < other.box.bottom]
        if any(0 < box.left - other.right < reach for other in line) and any(
            0 < other.left - box.right < reach for other in line
        ):
            bars.append(box)
    signs = linked(bars, *overlapping(corners(grown(box, unit / 4) for box in bars)))
    return [Run(union(sign), "=" if len(sign) == 2 else "-") for sign in signs if len(sign) < 3]


def _runs(page: PageParts, taken: set[Blot]) -> list[Run]:
    """All the writing that no diagram has taken, and the lines that are left to write on."""
    rows = [row for row in page.rows if row.letters and row.blots[0] not in taken]
    # What stands beside a frame round the whole page is the examiner's margin.
    for frame in (blot.box for blot in page.frames):
        held = sum(row.letters for row in rows if share_inside(row.box, frame))
        if held > 0.6 * sum(row.letters for row in rows):
            edge = frame.right if frame.width > 0.7 * page.ink.labels.shape[1] else np.inf
            rows = [row for row in rows if row.box.left < edge]
    rows = [row for row in rows if not row.is_pale or wording.word_count(page.says(row))]
    rows = [row for row in rows if not _is_cropped(page, row)]
    runs = [Run(row.box, text) for row in rows if (text := page.says(row))]
    runs += _lone_signs(page, rows, taken)
    for blot in page.drawn:
        box = blot.box
        within = (r for r in page.text if gap_between(r.box, box) < page.unit)
        if blot not in taken and any(
            box.top < r.box.center.y < box.bottom
            and not wording.is_finished(page.says(r))
            and r.box.left < box.left
            for r in within
        ):
            middle = box.center.y
            line = box._replace(top=middle - page.unit / 2, bottom=middle + page.unit / 2)
            is_field = box.width > 2 * box.height and page.is_rectangle(blot)
            runs.append(Run(line, wording.BLANK if is_field else wording.UNREAD))
    for rule in page.rules:
        space = _writing_space(page, rule)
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
