"""Gathering what is drawn on a page into diagrams, each with its labels. Lengths are in capitals'
heights."""

from __future__ import annotations

import math
import re

import numpy as np

from geotrace.figure.geometry import Box
from geotrace.perception.annotation.boxes import grown, share_inside, union, window
from geotrace.perception.layout import wording
from geotrace.perception.layout.blots import (
    TINT_STEP,
    Blot,
    corners,
    linked,
    overlapping,
)
from geotrace.perception.layout.parts import (
    HUGGING,
    LABEL_REACH,
    SHORTEST_BLANK,
    SMALLEST_FIGURE,
    Diagram,
    PageParts,
    gap_between,
)
from geotrace.perception.layout.relevance import is_of_shapes
from geotrace.perception.layout.rows import TALLEST_LETTER, InkRow

# A diagram reaches out by this many steps, as from dash to dash along a line.
MOST_STEPS = 8
# A line across the smallest QR code goes from black to white, or back, at least this often.
LEAST_CHANGES = 8


def find_diagrams(page: PageParts) -> list[Diagram]:
    unit = page.unit
    pairs = overlapping(corners(grown(blot.box, unit / 2) for blot in page.drawn))
    diagrams = [Diagram(union(b.box for b in g), g) for g in linked(page.drawn, *pairs)]
    large = [d for d in diagrams if min(d.box.width, d.box.height) >= SMALLEST_FIGURE * unit]
    rows = [row for row in page.rows if row not in page.text]
    rules = [rule for rule in page.rules if not page.is_blank(rule)]
    small = [d for d in diagrams if d not in large]
    _gather(page, large, rows, rules, small)
    # What is low and long is a figure only with labels round it, as a segment with its points.
    for diagram in [*small, *(Diagram(rule.box, [rule]) for rule in rules)]:
        if any(diagram.drawn[0] in other.drawn for other in large):
            continue
        is_flat_shape = diagram in small and not all(map(page.is_straight, diagram.drawn))
        least = -math.inf if is_flat_shape and diagram.box.height > TALLEST_LETTER * unit else 0
        around = [r for r in rows if least < gap_between(r.box, diagram.box) <= HUGGING * unit]
        around = [r for r in around if r.box.width > 0.25 * unit and not r.is_pale]
        labels = [r for r in around if 0 < r.letters < 6 and not wording.word_count(page.says(r))]
        width, height = diagram.box.width, diagram.box.height
        if len(labels) >= 2 and max(width, height) > 8 * unit and height < 6 * width:
            # It may be one of a pair of small shapes.
            others = [d for d in small if d is not diagram and d not in large and is_flat_shape]
            _gather(page, [diagram], rows, [], others)
            large.append(diagram)
    large = [_unbordered(page, d) for d in large if not (_is_notice(page, d) or _is_code(page, d))]
    for diagram in large if page.text and len(large) > 1 else ():
        if all(map(page.is_straight, diagram.drawn)):
            said = " ".join(page.says(row) for row in diagram.labels if row.letters)
            diagram.may_be_panel = wording.word_count(said) > 1 and not is_of_shapes(said)
    return [d for d in large if not _is_box(page, d) or _is_labelled(page, d)]


def _unbordered(page: PageParts, diagram: Diagram) -> Diagram:
    """Without the border round a picture: a rectangle on plain paper that holds all the rest,
    and that no label belongs to."""
    border = max(diagram.drawn, key=lambda blot: blot.box.width * blot.box.height)
    rest = [blot for blot in diagram.drawn if blot is not border]
    labels = [row.box for row in diagram.labels if row.letters]
    if not (page.text and rest and len(labels) > 1 and border.box == diagram.box):
        return diagram
    if min(border.box.width, border.box.height) < SMALLEST_FIGURE * page.unit:
        return diagram
    held, inner = union(blot.box for blot in rest), grown(border.box, -page.unit / 2)
    papers = [np.median(page.ink.paper[window(b)][0]) for b in (inner, grown(border.box, 4))]
    if (
        abs(papers[0] - papers[1]) > TINT_STEP / 2
        or any(gap_between(box, held) > max(HUGGING * page.unit, box.height) for box in labels)
        or border.area > 0.4 * page.unit * (border.box.width + border.box.height)
        or page.ink.mask([border], inner).any()
        or not page.is_rectangle(border)
    ):
        return diagram
    return Diagram(union([held, *(row.box for row in diagram.labels)]), rest, diagram.labels)


def _is_notice(page: PageParts, diagram: Diagram) -> bool:
    """Whether it is only a box with a few lines of words in it."""
    (blot, *others), rows = diagram.drawn, [row for row in diagram.labels if row.letters]
    if others or not page.text or any(share_inside(row.box, blot.box) < 1 for row in rows):
        return False
    words = sum(wording.word_count(page.says(row)) for row in rows)
    return words >= 3 and page.is_rectangle(blot)


def _is_code(page: PageParts, diagram: Diagram) -> bool:
    """Whether it is a square of black and white cells, for a phone to scan."""
    box = max((blot.box for blot in diagram.drawn), key=lambda box: box.width * box.height)
    if not page.text or not 0.9 < box.width / box.height < 1.1:
        return False
    dark = (page.ink.paper[window(box)] - page.ink.darkness[window(box)]) < 128
    changes = min(np.diff(dark, axis=axis).sum(axis).mean() for axis in (0, 1))
    return bool(0.35 < dark.mean() < 0.7 and changes >= LEAST_CHANGES)


def _is_labelled(page: PageParts, diagram: Diagram) -> bool:
    """Words alone, by a box across the page, are its heading or what follows it."""
    rows = [row for row in diagram.labels if row.letters]
    if not page.text or diagram.box.width < 0.6 * page.ink.labels.shape[1]:
        return bool(rows)
    texts = (wording.MARKS.sub("", page.says(row)) for row in rows)
    return any(
        not re.fullmatch(r"|[A-Z][a-z]{2}[A-Za-z :]*|your|method|work\w*", text) for text in texts
    )


def _is_box(page: PageParts, diagram: Diagram) -> bool:
    """A rectangle that is empty or ruled, such as a space for working."""
    (blot, *others), wide = diagram.drawn, diagram.box.width > 2.5 * diagram.box.height
    ruled = all(b in page.rules and b.box.width > b.box.height for b in others)
    if wide and page.text and diagram.box.width > 0.6 * page.ink.labels.shape[1]:
        # Squared paper breaks up in a copy, and may have a box for the answer on it.
        return page.is_straight(max(diagram.drawn, key=lambda b: b.box.width * b.box.height))
    return ruled and (wide or len(others) > 2) and page.is_straight(blot)


def _gather(
    page: PageParts,
    diagrams: list[Diagram],
    rows: list[InkRow],
    rules: list[Blot],
    small: list[Diagram],
) -> None:
    """Move to each diagram the labels, dimension lines and loose strokes that are near it."""
    reach = LABEL_REACH * page.unit

    def nearest(box: Box, most: float) -> Diagram | None:
        best = min(diagrams, key=lambda d: gap_between(d.box, box), default=None)
        is_near = best and gap_between(best.box, box) <= most
        return best if best and is_near and not _is_walled_off(page, box, best) else None

    for _ in range(MOST_STEPS):
        found: list[tuple[Diagram, Box]] = []
        for stroke in [*small, *(Diagram(rule.box, [rule]) for rule in rules)]:
            box = stroke.box
            host = nearest(box, 1.4 * reach)
            if host and _fits(page, stroke, host.box) and not _is_ruling(page, stroke, host):
                host.drawn += stroke.drawn
                found.append((host, box))
                small[:] = [other for other in small if other is not stroke]
                rules[:] = [rule for rule in rules if rule not in stroke.drawn]
        for row in list(rows):
            most = max(reach, 1.5 * row.box.height) if row.letters else page.unit
            if host := nearest(row.box, most):
                host.labels.append(row)
                found.append((host, row.box))
                rows.remove(row)
        for host, box in found:
            host.box = union([host.box, box])
        if not found:
            break


def _is_walled_off(page: PageParts, box: Box, figure: Diagram) -> bool:
    """Whether a frame runs between something and a figure."""
    walls = [blot for blot in page.frames if not blot.is_pale]
    if not walls or gap_between(box, figure.box) <= 0:
        return False
    nearest = np.clip(box.center, figure.box[:2], figure.box[2:])
    start = np.clip(nearest, box[:2], box[2:])
    x, y = np.linspace(start, nearest, round(math.dist(start, nearest)) + 2).astype(int).T
    crossed = set(page.ink.labels[y - (y > 0), x - (x > 0)].tolist())
    return any(crossed.intersection(wall.labels) for wall in walls)


def _fits(page: PageParts, stroke: Diagram, figure: Box) -> bool:
    """A dimension line is about as long as what it measures, and a button is no part of it."""
    box, slack = stroke.box, 0.25 * max(figure.width, figure.height) + 2 * page.unit
    if box.width > figure.width + slack or box.height > figure.height + slack:
        return False
    blot = stroke.drawn[0]
    # A digit in large print may be as square as a button, but it is narrower.
    hollow = box.width >= box.height > 1.5 * page.unit and page.is_rectangle(blot)
    return not (hollow and gap_between(box, figure) > 0 and blot.area > 1.8 * box.width)


def _is_ruling(page: PageParts, stroke: Diagram, figure: Diagram) -> bool:
    """Whether a plain line by a figure is the page's own. It runs on past the figure's end, and
    has no writing by it."""
    box, whole = stroke.box, union(blot.box for blot in figure.drawn)
    if not page.text or stroke.drawn[0] not in page.rules or gap_between(box, whole) <= 0:
        return False
    ends = (0, 2) if box.width > box.height else (1, 3)
    if max(whole[ends[0]] - box[ends[0]], box[ends[1]] - whole[ends[1]]) < HUGGING * page.unit:
        return False
    return max(box.width, box.height) > SHORTEST_BLANK * page.unit and not any(
        gap_between(row.box, box) < min(HUGGING * page.unit, gap_between(row.box, whole))
        for row in page.rows
        if row.letters and row not in page.text
    )
