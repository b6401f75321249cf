"""Learning a page's small letters from the rows that OCR has read, so that the plain words of later
rows are spelt without it. Numbers, names and signs always go to OCR."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import cv2
import numpy as np

from geotrace.perception.annotation.boxes import grown, union, window
from geotrace.perception.layout.blots import Blot, PageInk, corners, square

# A glyph's ink is gathered on a grid of this many cells a side, at this many to a capital's height.
CELLS, CELLS_TO_A_CAPITAL = 16, 8
# Pixels: under this height of a capital, e and c, or i and l, are too much alike.
SMALLEST_CAPITAL = 13
# Two glyphs are alike if their grids have this cosine, and no cell differs by this share of the
# darkest.
LEAST_COSINE, MOST_DIFFERENCE = 0.992, 0.18
# A glyph is known once this many that are like it were read in one way, and all but this share.
WITNESSES, DISSENT = 2, 0.2
# In capitals' heights: how far OCR may put a letter from its ink, and the width of two that touch.
ASTRAY, NARROWEST_PAIR = 0.3, 0.7
# Likewise, the least width that a letter adds to those that it touches, and that of some others.
LEAST_WIDTH, LEAST_WIDTHS = 0.58, dict.fromkeys("fijlrt.,I1", 0.34) | dict.fromkeys("mwMW", 0.95)
# Likewise, how far astray a letter must be before it is likelier that a glyph went unread.
UNMATCHED = 0.5
# Likewise, the least that a space adds to the gap between two letters.
LEAST_SPACE = 0.17
FEWEST_SPACES = 3  # that must have been seen before any gap is judged
# On the way from the usual gap in a word, 0, to the usual space, 1: where doubt begins and ends.
SURE_JOIN, SURE_SPACE = 0.42, 0.7
# An l may look just like an I, a 1 or a stroke of ∥, so it is believed only well inside a word.
LIKE_L = str.maketrans("I1", "ll")
PLAIN_WORD = re.compile(r"(?!l(?![aeiou][a-z]{2}|eg)|linch|.l\b)(?:[A-Za-z][a-z]+[.,]?|a)")

Characters = list[tuple[float, str]]


class Glyphs(NamedTuple):
    """A row's blots from left to right, with a dot and its stem as one. `looks` are their grids,
    and `gaps` the spaces between them at the height of the small letters, under any overhang."""

    blots: list[list[Blot]]
    boxes: np.ndarray
    looks: np.ndarray
    gaps: np.ndarray


class PrintedWord(NamedTuple):
    """`glyphs` are its indices in a row's. `text` is empty if it is not known."""

    glyphs: range
    text: str


class Typeface:
    """The glyphs that were read on one page, and the gaps of its text, narrowest first."""

    def __init__(self, ink: PageInk) -> None:
        self.ink = ink
        self.looks = np.zeros((0, CELLS * CELLS), np.float32)
        self.texts: list[str] = []
        self.gaps = np.zeros(0)

    def glyphs(self, blots: Sequence[Blot], baseline: tuple[float, float]) -> Glyphs:
        """`baseline` is its height at x = 0, and its slope."""
        groups, unit = _stacked(blots), self.ink.unit
        boxes = corners(union(blot.box for blot in group) for group in groups)
        numbers = np.zeros(self.ink.count, np.uint16)
        for number, group in enumerate(groups, 1):
            numbers[[label for blot in group for label in blot.labels]] = number
        rows, columns = window(grown(union(blot.box for blot in blots), 1))
        cores = numbers[self.ink.labels[rows, columns]]
        owners = np.where(cores, cores, cv2.dilate(cores, square(3)))
        y, x = np.divmod(np.flatnonzero(owners > 0), owners.shape[1])
        owner = owners[y, x].astype(int) - 1
        looks = _looks(owner, x, y, self.ink.darkness[rows, columns][y, x], unit)
        rise = baseline[0] + baseline[1] * (x + columns.start) - y - rows.start
        low = (cores[y, x] > 0) & (rise > -0.1 * unit) & (rise < 0.7 * unit)
        lefts, rights = np.full(len(groups), np.inf), np.full(len(groups), -np.inf)
        np.minimum.at(lefts, owner[low], x[low].astype(float))
        np.maximum.at(rights, owner[low], x[low] + 1.0)
        gaps = lefts[1:] - rights[:-1]
        return Glyphs(groups, boxes, looks, np.where(np.isfinite(gaps), gaps, np.nan))

    def note_gaps(self, glyphs: Glyphs) -> None:
        self.gaps = np.sort(np.append(self.gaps, glyphs.gaps[np.isfinite(glyphs.gaps)]))

    def words(self, glyphs: Glyphs) -> list[PrintedWord]:
        """A row cut at the gaps that are surely spaces."""
        joins, spaces = self._sorted_gaps(glyphs)
        cuts = [0, *(np.flatnonzero(spaces) + 1).tolist(), len(glyphs.blots)]
        letters, words = self._recall(glyphs.looks), []
        for start, stop in pairwise(cuts):
            text = "".join(letters[start:stop])
            # The arm of a T leaves a gap under it that is no space.
            tucked = text[0] in "FPTVWY" and stop > start + 1
            tucked = tucked and glyphs.boxes[start + 1, 0] - glyphs.boxes[start, 2] <= 2
            is_whole = joins[start + tucked : stop - 1].all()
            is_known = is_whole and self.ink.unit >= SMALLEST_CAPITAL and PLAIN_WORD.fullmatch(text)
            words.append(PrintedWord(range(start, stop), text if is_known else ""))
        return words

    def respaced(self, glyphs: Glyphs, indices: Sequence[int], read: Characters) -> Characters:
        """What OCR made of some of a row's glyphs, with its spaces held against the page's gaps.
        It may split a word, as in "wal l", or miss the space before a letter in italics."""
        joins, spaces = self._sorted_gaps(glyphs)
        shown = [k for k, (_, character) in enumerate(read) if character != " "]
        spots = np.array([read[k][0] for k in shown])
        words = np.cumsum([0, *~joins])[indices]
        found = _owners(spots, np.diff(shown) > 1, glyphs.boxes[indices], words, self.ink.unit)
        owners = [indices[k] for k in found]
        kept = [read[k] for k in shown[:1]]
        for (one, other), (first, last) in zip(pairwise(shown), pairwise(owners), strict=True):
            (left, before), (right, after) = read[one], read[other]
            is_spaced = other > one + 1
            if (
                before.isalpha()
                and after.islower()
                and last - first < 2
                and joins[first:last].all()
            ):
                is_spaced = False
            elif before.islower() and after.isalnum() and spaces[first:last].any():
                is_spaced = True
            middle = (glyphs.boxes[first, 2] + glyphs.boxes[last, 0]) / 2
            kept += [(min(max(left, middle), right), " ")] * is_spaced + [read[other]]
        return kept

    def _sorted_gaps(self, glyphs: Glyphs) -> tuple[np.ndarray, np.ndarray]:
        """Which of a row's gaps are surely within a word, and which are surely spaces. Most of a
        page's gaps are within words, and in justified text the narrower spaces are the guide."""
        join, large = (
            self.gaps[int(len(self.gaps) * k)] if len(self.gaps) else 0 for k in (0.5, 0.92)
        )
        wide = self.gaps[self.gaps > join + max(LEAST_SPACE * self.ink.unit, 0.45 * (large - join))]
        if len(wide) < FEWEST_SPACES:
            return np.zeros(len(glyphs.gaps), bool), np.zeros(len(glyphs.gaps), bool)
        space = wide[int(0.35 * len(wide))]
        shares = (glyphs.gaps - join) / (space - join)
        clear = glyphs.boxes[1:, 0] - glyphs.boxes[:-1, 2]
        return shares < SURE_JOIN, (shares > SURE_SPACE) & (clear > (join + space) / 4)

    def _recall(self, looks: np.ndarray) -> list[str]:
        """What each glyph says, or "?"."""
        # A matrix product would wake BLAS's threads, which then spin for longer than OCR runs.
        near = np.flatnonzero(np.einsum("ik,jk->ij", looks, self.looks) >= LEAST_COSINE)
        new, old = np.divmod(near, max(1, len(self.looks)))
        alike = np.abs(looks[new] - self.looks[old]).max(1) <= MOST_DIFFERENCE * looks.max(1)[new]
        said: list[list[str]] = [[] for _ in looks]
        for one, other in zip(new[alike].tolist(), old[alike].tolist(), strict=True):
            said[one].append(self.texts[other])
        usual = (max(set(texts), key=texts.count, default="?") for texts in said)
        return [
            text if texts.count(text) >= max(WITNESSES, (1 - DISSENT) * len(texts)) else "?"
            for text, texts in zip(usual, said, strict=True)
        ]

    def learn(self, glyphs: Glyphs, indices: Sequence[int], read: Characters) -> None:
        """Remember what OCR made of some of a row's glyphs, word by word."""
        middles = glyphs.boxes[indices][:, ::2].mean(1)
        spaces = [x for x, character in read if character == " "]
        words: list[Characters] = [[]]
        for x, character in read:
            if character == " ":
                words.append([])
            else:
                words[-1].append((x, character))
        texts: dict[int, str] = {}
        parts = np.split(np.array(indices), np.searchsorted(middles, spaces))
        for word, part in zip(words, parts, strict=True):
            shared = _shared_out(word, glyphs.boxes[part], self.ink.unit)
            texts.update(zip(part.tolist(), shared, strict=False))
        self.looks = np.concatenate([self.looks, glyphs.looks[list(texts)]])
        self.texts += [text.translate(LIKE_L) for text in texts.values()]


def _owners(
    spots: np.ndarray, spaced: np.ndarray, boxes: np.ndarray, words: np.ndarray, unit: float
) -> list[int]:
    """The glyph of each character that OCR put at one of these spots. That may be nearer to the
    next glyph, so they are matched in order, and one to one if they can be. `spaced` says which
    characters have a space after them, and `words` which word each glyph is in."""
    if not len(spots):
        return []
    outside = np.maximum(boxes[:, 0] - spots[:, None], spots[:, None] - boxes[:, 2]).clip(0) / unit
    steps = np.arange(len(boxes)) - np.arange(len(boxes))[:, None]
    moves = np.where(steps > 0, UNMATCHED * (steps - 1), np.inf)
    is_pair = boxes[:, 2] - boxes[:, 0] > NARROWEST_PAIR * unit
    np.fill_diagonal(moves, np.where(is_pair, UNMATCHED / 4, 2 * UNMATCHED))
    costs, sources = outside[0] + UNMATCHED * steps[0], []
    choices = [
        moves + UNMATCHED / 4 * ((words != words[:, None]) != said) for said in (False, True)
    ]
    for distances, said in zip(outside[1:], spaced.tolist(), strict=True):
        ways = costs[:, None] + choices[said]
        sources.append(ways.argmin(0))
        costs = ways.min(0) + distances
    path = [int((costs + UNMATCHED * steps[0, ::-1]).argmin())]
    for source in reversed(sources):
        path.append(int(source[path[-1]]))
    return path[::-1]


def _shared_out(word: Characters, boxes: np.ndarray, unit: float) -> list[str]:
    """Each glyph's part of a word, or nothing if that is in doubt. Letters may touch."""
    if not 0 < len(boxes) <= len(word):
        return []
    spots = np.array([x for x, _ in word])[:, None]
    outside = np.maximum(boxes[:, 0] - spots, spots - boxes[:, 2])
    if len(boxes) == len(word):
        return [c for _, c in word] if outside.diagonal().max() < ASTRAY * unit else []
    texts = [""] * len(boxes)
    for nearest, (_, character) in zip(outside.argmin(1).tolist(), word, strict=True):
        texts[nearest] += character
    fits = (
        len(text) == 1
        or (text and width > unit * sum(LEAST_WIDTHS.get(c, LEAST_WIDTH) for c in text))
        for text, width in zip(texts, boxes[:, 2] - boxes[:, 0], strict=True)
    )
    return texts if all(fits) else []


def _stacked(blots: Sequence[Blot]) -> list[list[Blot]]:
    groups: list[list[Blot]] = []
    left = right = -np.inf
    for blot in sorted(blots, key=lambda blot: blot.box.left):
        box = blot.box
        if right - box.left >= 0.6 * min(box.width, right - left):
            groups[-1].append(blot)
            right = max(right, box.right)
        else:
            groups.append([blot])
            left, right = box.left, box.right
    return groups


def _looks(
    owner: np.ndarray, x: np.ndarray, y: np.ndarray, darkness: np.ndarray, unit: float
) -> np.ndarray:
    """Each glyph's pixels shared out among the nearest cells of a grid about its centre of mass, so
    that it matters little where the page's own pixels fall. Each grid has a norm of 1."""
    mass = np.maximum(np.bincount(owner, darkness), 1)
    cells, shares = [], []
    for place in (x, y):
        centred = place - (np.bincount(owner, darkness * place) / mass)[owner]
        spot = np.clip(centred * CELLS_TO_A_CAPITAL / unit + (CELLS - 1) / 2, 0, CELLS - 1.001)
        cells.append(spot.astype(int))
        shares.append(spot - cells[-1])
    first = (owner * CELLS + cells[1]) * CELLS + cells[0]
    grids = np.zeros(len(mass) * CELLS * CELLS)
    for down, part in ((0, darkness * (1 - shares[1])), (CELLS, darkness * shares[1])):
        grids += np.bincount(first + down, part * (1 - shares[0]), len(grids))
        grids += np.bincount(first + down + 1, part * shares[0], len(grids))
    rows = grids.reshape(len(mass), -1)
    return (rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1)).astype(np.float32)
