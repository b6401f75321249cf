"""A page's ink as blots: its connected pieces, each a character, a rule or part of a drawing."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Literal, TypeVar

import cv2
import numpy as np

from geotrace.figure.geometry import Box
from geotrace.perception.annotation.boxes import union, window
from geotrace.perception.darkness import pieces_of

# Ink is this much darker than its paper, out of 255, and this share of the darkest ink beside it.
FAINTEST, INK_SHARE = 30, 0.42
# The edge of a tinted area is a step of this much, out of 255, which may be blurred.
TINT_STEP = 12
# Pale ink stands out from its paper by less than this, out of 255, and this share of the print's.
PALE, PALE_SHARE = 56, 0.45
# Pixels. No smaller print can be read, and no pen is wider than the second on a small picture.
SMALLEST_LETTER, WIDEST_PEN = 5, 15
# A letter's greatest height to its width, and a capital's to the height of the middling letter.
THINNEST_LETTER, LARGEST_CAPITAL = 9, 1.7
# More blots than a page of print has are a photograph's texture.
MOST_BLOTS = 12_000

T = TypeVar("T")


@dataclass(eq=False)
class Blot:
    """`labels` are its numbers in `PageInk.labels`. A fraction, a root or a ring has the blots of
    its `inner` parts. A fraction's `box` is that of a letter on its line, not of all its ink."""

    box: Box
    labels: tuple[int, ...]
    area: int
    form: Literal["plain", "fraction", "root", "ring", "overline"] = "plain"
    inner: tuple[list[Blot], ...] = ()
    is_pale: bool = False


class PageInk:
    """`darkness` is how much darker each pixel is than the paper round it. `unit` is the height of
    a capital in the running text, or 0 if no two letters stand side by side."""

    def __init__(self, pixels: np.ndarray) -> None:
        grey = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)
        pen = max(WIDEST_PEN, min(grey.shape) // 80) | 1
        paper = cv2.morphologyEx(grey, cv2.MORPH_CLOSE, square(pen))
        self.paper = paper
        self.darkness = cv2.subtract(paper, grey)
        darkest = cv2.dilate(self.darkness, square(7))
        inked = self.darkness > cv2.max(cv2.convertScaleAbs(darkest, alpha=INK_SHARE), FAINTEST)
        # A fill counts by its outline, so that a tinted panel is a frame like any other.
        far = _spread(paper, 7)
        if far.max() > TINT_STEP:
            near = _spread(paper, 3)
            edges = (near > TINT_STEP // 4) & (far > TINT_STEP) & (near >= far // 4)
            # A shadow goes on darkening, and a watermark must not tie together the letters over it.
            inked |= edges & ((far > PALE) | (far > _spread(paper, 17) // 2) & (darkest < 2 * PALE))
        self.labels, stats = pieces_of(inked.view(np.uint8))
        self.count = len(stats)
        listed = stats[1:].tolist() if self.count <= MOST_BLOTS else []
        self.blots = [
            Blot(Box(x, y, x + width, y + height), (label,), area)
            for label, (x, y, width, height, area) in enumerate(listed, 1)
        ]
        if lettering := lettering_in(self.blots):
            spots = np.flatnonzero(inked)
            contrast = np.maximum(self.darkness.ravel()[spots], far.ravel()[spots])
            strengths = np.bincount(self.labels.ravel()[spots], contrast) / stats[:, 4].clip(1)
            usual = np.percentile(strengths[[blot.labels[0] for blot in lettering]], 80)
            for label in np.flatnonzero(strengths < min(PALE, PALE_SHARE * usual))[1:]:
                self.blots[label - 1].is_pale = True
        self.lettering = [blot for blot in lettering if not blot.is_pale]
        self.unit = _capital_height(self.lettering)

    def mask(self, blots: Iterable[Blot], box: Box) -> np.ndarray:
        """Which pixels of a box are these blots'."""
        wanted = np.zeros(self.count, bool)
        wanted[[label for blot in blots for label in blot.labels]] = True
        return wanted[self.labels[window(box)]]

    def shape(self, blot: Blot) -> np.ndarray:
        if len(blot.labels) > 1:
            return self.mask([blot], blot.box)
        return np.asarray(self.labels[window(blot.box)] == blot.labels[0])


def merged(blots: Sequence[Blot]) -> Blot:
    labels = tuple(label for blot in blots for label in blot.labels)
    box, area = union(blot.box for blot in blots), sum(blot.area for blot in blots)
    return Blot(box, labels, area, is_pale=all(blot.is_pale for blot in blots))


def square(side: int) -> np.ndarray:
    return np.ones((side, side), np.uint8)


def _spread(grey: np.ndarray, side: int) -> np.ndarray:
    return cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, square(side))


def corners(boxes: Iterable[Box]) -> np.ndarray:
    return np.fromiter(chain.from_iterable(boxes), float).reshape(-1, 4)


def overlapping(boxes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The pairs among (n, 4) boxes that overlap, each once, as two arrays of their indices."""
    order = np.argsort(boxes[:, 1], kind="stable")
    left, top, right, bottom = boxes[order].T
    pairs = [np.zeros((0, 2), int)]
    for start in range(0, len(order), 128):
        some = slice(start, start + 128)
        rest = slice(start, np.searchsorted(top, bottom[some].max(), "right"))
        meets = (left[some, None] <= right[rest]) & (left[rest] <= right[some, None])
        pairs.append(np.argwhere(np.triu(meets & (top[rest] <= bottom[some, None]), 1)) + start)
    first, second = order[np.concatenate(pairs)].T
    return first, second


def linked(items: Sequence[T], first: Iterable[int], second: Iterable[int]) -> list[list[T]]:
    """The groups of items that these pairs of indices join."""
    leaders = list(range(len(items)))

    def leader(index: int) -> int:
        while leaders[index] != index:
            leaders[index] = leaders[leaders[index]]
            index = leaders[index]
        return index

    for one, other in zip(first, second, strict=True):
        leaders[leader(one)] = leader(other)
    groups: dict[int, list[T]] = {}
    for index, item in enumerate(items):
        groups.setdefault(leader(index), []).append(item)
    return list(groups.values())


def level_pairs(boxes: np.ndarray, reach: np.ndarray | float) -> tuple[np.ndarray, np.ndarray]:
    """The pairs of boxes that share half the height of the lower, and are within the lesser of
    their reaches of each other."""
    reach = np.broadcast_to(reach, len(boxes))
    first, second = overlapping(boxes + reach[:, None] * [-0.5, 0, 0.5, 0])
    a, b = boxes[first].T, boxes[second].T
    heights = a[3] - a[1], b[3] - b[1]
    level = np.minimum(a[3], b[3]) - np.maximum(a[1], b[1]) >= 0.5 * np.minimum(*heights)
    gap = np.maximum(a[0], b[0]) - np.minimum(a[2], b[2])
    keep = level & (gap <= np.minimum(reach[first], reach[second]))
    keep &= np.maximum(*heights) <= 3 * np.minimum(*heights)
    return first[keep], second[keep]


def _capital_height(letters: Sequence[Blot]) -> float:
    """A bar code, or a title on a page with little else, must not set it."""
    heights = sorted(b.box.height for b in letters if b.box.height < THINNEST_LETTER * b.box.width)
    usual = [height for height in heights if height <= LARGEST_CAPITAL * heights[len(heights) // 2]]
    return float(usual[len(usual) * 4 // 5]) if usual else 0.0


def lettering_in(blots: Sequence[Blot]) -> list[Blot]:
    """The blots that look like letters in a word, whatever their size."""
    dense = [
        blot
        for blot in blots
        if SMALLEST_LETTER <= blot.box.height >= blot.box.width / 4
        and blot.area >= 0.17 * blot.box.width * blot.box.height
    ]
    boxes = corners(blot.box for blot in dense)
    pairs = level_pairs(boxes, 0.5 * (boxes[:, 3] - boxes[:, 1]))
    return [dense[index] for index in sorted(set(np.concatenate(pairs).tolist()))]
