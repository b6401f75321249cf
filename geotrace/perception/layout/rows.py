"""Sorting a page's blots into rows of characters, rules and drawings. Lengths are in capitals'
heights."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from geotrace.figure.geometry import Box
from geotrace.perception.annotation.boxes import grown, union
from geotrace.perception.layout.blots import (
    Blot,
    PageInk,
    corners,
    level_pairs,
    linked,
    merged,
    overlapping,
)
from geotrace.perception.layout.maths import with_compounds

# Less than the first is a dot, a dash or the like, and more than the second is drawn.
LOWEST_LETTER, TALLEST_LETTER = 0.45, 2.6
# The widest space within a row: less than the narrowest gutter between two columns.
WORD_SPACE = 0.95
TYPED_SPACE = 1.6  # the same, where every character is of one width
# In a justified line, the widest space, and the most letters that are not parted by a wide one.
JUSTIFIED_SPACE, LONGEST_PHRASE = 2.4, 18
# A rule is longer than any dash, and no thicker than this.
SHORTEST_RULE, THICKEST_RULE = 2.2, 0.4
# This many dots or dashes in a row are a rule too.
LEAST_DOTS = 6
# A dashed border is longer than the first, and its round corner is within the second of its end.
SHORTEST_BORDER, CORNER = 9, 3
PALE_GAP = 2.5  # the most that is lost between two pieces of a pale line
# Pale lines no longer than the first, with this many specks between them, are one broken outline.
LARGEST_PALE, LEAST_SPECKS = 30, 12
# This many letters packed over one another are a line that is set sideways.
LEAST_SIDEWAYS = 12
# The margins are farther than this share of the page's width from its middle.
MARGINS_BEYOND = 0.3


class InkRow:
    """Characters that follow one another closely, left to right."""

    def __init__(self, blots: Sequence[Blot], unit: float) -> None:
        self.blots = sorted(blots, key=lambda blot: blot.box.left)
        self.box = union(blot.box for blot in blots)
        self.is_pale = all(blot.is_pale for blot in blots)
        # Small print runs together, so a wide blot counts for several letters.
        self.letters = sum(
            max(1, round(blot.box.width / max(unit, blot.box.height) / 0.9))
            for blot in blots
            if blot.box.height >= LOWEST_LETTER * unit
        )


class SortedInk(NamedTuple):
    rows: list[InkRow]
    sideways: list[Blot]
    rules: list[Blot]
    drawn: list[Blot]


def sort_ink(ink: PageInk) -> SortedInk:
    unit = ink.unit
    characters, rules, drawn = [], [], []
    sideways = _sideways(ink)
    upright = [blot for blot in ink.blots if blot not in sideways]
    for blot in _with_dotted_rules(with_compounds(ink, upright), unit):
        box = blot.box
        short, long = sorted((box.width, box.height))
        thin = short <= THICKEST_RULE * unit + 0.02 * long and blot.area <= 0.4 * unit * long
        wiry = box.width > 3 * box.height and blot.area < 0.17 * box.width * box.height
        if blot.form != "plain":
            characters.append(blot)
        elif thin and long > (SHORTEST_RULE if long == box.width else TALLEST_LETTER) * unit:
            rules.append(blot)
        elif box.height > TALLEST_LETTER * unit or (wiry and box.width > 3 * unit):
            drawn.append(blot)
        else:
            characters.append(blot)
    pale = [blot for blot in characters if blot.is_pale]
    characters = [blot for blot in characters if not blot.is_pale]
    strokes = [
        b
        for b in (*rules, *drawn)
        if b.is_pale and max(b.box.width, b.box.height) < LARGEST_PALE * unit
    ]
    specks = _clear_of(pale, characters, unit) if strokes else []
    for group in _pale_groups(specks + strokes, unit) if specks else ():
        is_upright = any(blot.box.height > TALLEST_LETTER * unit for blot in group)
        if is_upright and sum(blot in pale for blot in group) >= LEAST_SPECKS:
            rules, drawn, pale = (
                [b for b in kind if b not in group] for kind in (rules, drawn, pale)
            )
            drawn.append(merged(group))
    for group in _pale_groups(pale, unit):
        # A pale outline breaks up in a grainy copy, but has more ink than a few specks.
        short, long = sorted(((whole := merged(group)).box.width, whole.box.height))
        if short > TALLEST_LETTER * unit and whole.area > long:
            drawn.append(whole)
            pale = [blot for blot in pale if blot not in group]
    rows = _rows(characters, unit)
    if _is_typewritten(rows, unit):
        rows = _rows(characters, unit, TYPED_SPACE)
    rows = _with_justified_lines(rows, unit) + _rows(pale, unit)
    return SortedInk(rows, sideways, rules, drawn)


def _clear_of(specks: Sequence[Blot], letters: Sequence[Blot], unit: float) -> list[Blot]:
    """Without those that are the fringe of some print."""
    boxes = corners(blot.box for blot in letters)
    reaches = (grown(blot.box, unit / 2) for blot in specks)
    near = (((boxes[:, :2] < b[2:]) & (boxes[:, 2:] > b[:2])).all(1).any() for b in reaches)
    return [blot for blot, is_near in zip(specks, near, strict=True) if not is_near]


def _pale_groups(blots: Sequence[Blot], unit: float) -> list[list[Blot]]:
    return linked(blots, *overlapping(corners(grown(b.box, PALE_GAP / 2 * unit) for b in blots)))


def _is_typewritten(rows: Sequence[InkRow], unit: float) -> bool:
    """Whether most rows came out as single words, with others just beside them."""
    words = [row for row in rows if row.letters]
    pairs = level_pairs(corners(row.box for row in words), TYPED_SPACE * unit)
    letters = sum(row.letters for line in linked(words, *pairs) if len(line) >= 4 for row in line)
    return letters > sum(row.letters for row in words) / 2


def _with_justified_lines(rows: list[InkRow], unit: float) -> list[InkRow]:
    """A narrow column may spread a line's words far apart, but it spreads them evenly."""
    words = [r for r in rows if r.letters <= LONGEST_PHRASE and (r.letters or _is_sign(r, unit))]
    boxes = corners(row.box if row.letters else grown(row.box, unit / 6) for row in words)
    pairs = level_pairs(boxes, JUSTIFIED_SPACE * unit)
    lines = []
    for line in linked(words, *pairs):
        if len(line) < 4:
            continue
        line.sort(key=lambda row: row.box.left)
        gaps = np.array([b.box.left - a.box.right for a, b in pairwise(line)])
        # A problem's number may stand before the line, and a figure's label after it.
        even = np.flatnonzero(np.abs(gaps - np.median(gaps)) < 0.3 * unit)
        if len(even) > 2 and np.ptp(even) < len(even):
            lines.append(line[even[0] : even[-1] + 2])
    lines = [line for line in lines if _are_words([row.letters for row in line])]
    rows = [row for row in rows if not any(row in line for line in lines)]
    return rows + [InkRow([blot for row in line for blot in row.blots], unit) for line in lines]


def _are_words(letters: Sequence[int]) -> bool:
    """By their lengths: a row of labels or of choices has only short ones."""
    return sum(letters) >= 3 * len(letters) or (len(letters) > 5 and sorted(letters)[-2] > 3)


def _is_sign(row: InkRow, unit: float) -> bool:
    """Of a row too low for letters: whether it is as wide as an equals sign or a minus."""
    return 0.45 * unit <= row.box.width <= 1.3 * unit


def _sideways(ink: PageInk) -> list[Blot]:
    """The letters of text that runs up or down a margin, packed as no lines of text are."""
    unit, width = ink.unit, ink.labels.shape[1]
    letters = [
        blot
        for blot in ink.blots
        if 0.5 * unit < blot.box.width < 1.8 * unit
        and abs(blot.box.center.x / width - 0.5) > MARGINS_BEYOND
    ]
    turned = corners(blot.box for blot in letters)[:, [1, 0, 3, 2]]
    found = []
    for column in linked(letters, *level_pairs(turned, WORD_SPACE * unit)):
        boxes = corners(sorted((blot.box for blot in column), key=lambda box: box.top))
        if len(column) >= LEAST_SIDEWAYS and np.ptp(boxes[:, ::2]) < 2 * unit:
            found += column * bool(0 <= np.median(boxes[1:, 1] - boxes[:-1, 3]) <= 0.25 * unit)
    return found


def _with_dotted_rules(blots: Sequence[Blot], unit: float) -> list[Blot]:
    """Level ones, and upright ones that are longer than a few lines' first letters could be."""
    for upright in (False, True):
        plain = [blot for blot in blots if blot.form == "plain"]
        boxes = corners(blot.box for blot in plain)[:, [1, 0, 3, 2] if upright else [0, 1, 2, 3]]
        thin = np.flatnonzero(boxes[:, 3] - boxes[:, 1] <= 0.33 * unit)
        pairs = level_pairs(boxes[thin] + [0, -1, 0, 1], (0.7 if upright else WORD_SPACE) * unit)
        rules, used = [], set[Blot]()
        for dots in linked([plain[index] for index in thin], *pairs):
            if len(dots) < LEAST_DOTS:
                continue
            box = union(dot.box for dot in dots)
            is_border = max(box.width, box.height) > SHORTEST_BORDER * unit
            if is_border or not upright:
                dots += _round_corners(dots, plain, unit) if is_border else []
                rules.append(replace(merged(dots), box=box))
                used.update(dots)
        blots = [blot for blot in blots if blot not in used] + rules
    return list(blots)


def _round_corners(dots: Sequence[Blot], blots: Sequence[Blot], unit: float) -> list[Blot]:
    """The like dashes that go on from the ends of a border, and turn aside from its line."""
    usual = np.median([dot.area for dot in dots])
    ordered = sorted(dots, key=lambda dot: dot.box.left + dot.box.top)
    pitch = np.median([math.dist(a.box.center, b.box.center) for a, b in pairwise(ordered)])
    like = [
        blot
        for blot in blots
        if 0.4 * usual < blot.area < 2 * usual
        and max(blot.box.width, blot.box.height) < 1.2 * pitch
    ]
    found: list[Blot] = []
    for end in (ordered[0], ordered[-1]):
        near = [b for b in like if math.dist(b.box.center, end.box.center) < CORNER * unit]
        near = [blot for blot in near if blot not in dots]
        while following := [
            b for b in near if math.dist(b.box.center, end.box.center) < 1.4 * pitch
        ]:
            found.append(end := following[0])
            near.remove(end)
    return found


def _rows(blots: Sequence[Blot], unit: float, space: float = WORD_SPACE) -> list[InkRow]:
    """Letters link into rows. Then each dot, sign and raised figure joins the one row that it suits
    best, so that it cannot tie two lines together, and rows that it brought near are joined."""
    letters = [blot for blot in blots if blot.box.height >= LOWEST_LETTER * unit]
    rows = _joined([[blot] for blot in letters], unit, space)
    rows += [[blot] for blot in blots if blot.box.height < LOWEST_LETTER * unit]
    for is_last in (False, True):
        boxes = corners(union(blot.box for blot in row) for row in rows)
        heights = boxes[:, 3] - boxes[:, 1]
        sizes = np.array([len(row) for row in rows])
        dots = heights < LOWEST_LETTER * unit
        minor = dots | (heights < np.where(sizes == 1, 0.88, 0.8) * unit) & (sizes <= 2)
        # A short row of small letters that no longer row took may take a sign or a power itself.
        takes = ~(dots if is_last else minor)
        reach = np.maximum(heights, unit)[:, None] * [-space, -0.5, space, 0.2]
        most = (space + 0.25) * unit
        pairs = np.array(overlapping(boxes + reach.clip(-most, most) * takes[:, None]))
        small, host = np.concatenate([pairs, pairs[::-1]], 1)
        middles = (boxes[:, 1] + boxes[:, 3]) / 2
        # An overline belongs with the letters under it, though it may be nearer those above.
        middles += [0.6 * unit * (row[0].form == "overline" and len(row) == 1) for row in rows]
        hosts: dict[int, int] = {}
        for index in np.argsort(np.abs(middles[small] - middles[host]), kind="stable"):
            one, other = small[index], host[index]
            suits = dots[one] or not minor[other] or middles[one] < middles[other] - 0.3 * unit
            # A short word that clears a row altogether is on the line above, and is no power.
            is_clear = boxes[one, 3] < boxes[other, 1] and not dots[one] and sizes[one] > 1
            if minor[one] and takes[other] and suits and not is_clear:
                hosts.setdefault(one, other)
        rows = [sum(group, []) for group in linked(rows, hosts, hosts.values())]
        low = [max(b.box.height for b in row) < LOWEST_LETTER * unit for row in rows]
        rows = [row for row, is_low in zip(rows, low, strict=True) if is_low] + _joined(
            [row for row, is_low in zip(rows, low, strict=True) if not is_low], unit, space
        )
    return [InkRow(row, unit) for row in rows]


def _joined(rows: list[list[Blot]], unit: float, space: float) -> list[list[Blot]]:
    boxes = corners(_band(row) for row in rows)
    reach = space * np.maximum(unit, 0.8 * (boxes[:, 3] - boxes[:, 1]))
    return [sum(group, []) for group in linked(rows, *level_pairs(boxes, reach))]


def _band(row: Sequence[Blot]) -> Box:
    """A row's whole width, at the height of its tallest blot."""
    if len(row) == 1:
        return row[0].box
    whole, tallest = union(b.box for b in row), max((b.box for b in row), key=lambda b: b.height)
    return Box(whole.left, tallest.top, whole.right, tallest.bottom)
