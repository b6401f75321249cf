"""Find room for writing on a figure: beside a side, within an angle, or by a point."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from geotrace.figure import plane
from geotrace.figure.drafting import scene
from geotrace.figure.drafting.marks import wedge
from geotrace.figure.drafting.shapes import Curve, Dot, Fill, Pen, Polyline, Shape
from geotrace.figure.drafting.typesetting import extent
from geotrace.figure.figure import Figure, Guide, Text
from geotrace.figure.geometry import Box, Point, Segment, bearing, polar
from geotrace.figure.moving import Move

# In sizes of the writing: the gap that is left round it, and the least that will do.
GAP, LEAST_GAP = 0.35, 0.2
# Two pieces of writing that are nearer than this may be read as one.
APART = 0.6
# A point's letter wants no more room than the first, and ink beyond the second is not in its way.
ROOMY, NEARBY = 1.5, 6.0
# An angle's measure stands no further out than this share of its shorter arm.
ALONG_ARM = 0.7
# Ink is looked at every so many pixels.
STRIDE = 2.0


class Sheet:
    """A figure that takes writing piece by piece, each at the first of its spots that is clear.

    It `is_crowded` once some piece has had to make do with a spot that is not.
    """

    def __init__(self, figure: Figure, size: float) -> None:
        self.figure, self.size, self.is_crowded = figure, size, False
        pen = Pen(1.0)
        shapes = [*scene.ink(figure, pen, size), *scene.marks(figure, pen, size)]
        shapes += [Dot(point.position, 0) for point in figure.points]
        self._ink = np.concatenate([_samples(shape) for shape in shapes])

    def write(self, text: Text, spots: Iterable[Point]) -> None:
        """Add this text, wherever its own box is."""
        spots = list(spots)
        if not self.write_if_clear(text, spots):
            boxes = (self.box(text.text, spot) for spot in spots)
            self._add(replace(text, box=max(boxes, key=self.room)))
            self.is_crowded = True

    def write_if_clear(self, text: Text, spots: Iterable[Point]) -> bool:
        """Add this text only if one of the spots is clear, and tell whether one was."""
        boxes = (self.box(text.text, spot) for spot in spots)
        if box := next((box for box in boxes if self.room(box) >= LEAST_GAP), None):
            self._add(replace(text, box=box))
        return box is not None

    def _add(self, text: Text) -> None:
        self.figure = replace(self.figure, texts=(*self.figure.texts, text))

    def draw(self, line: Segment) -> None:
        """Add a line that explains the figure, such as a dimension line."""
        self.figure = replace(self.figure, guides=(*self.figure.guides, Guide(line, 1.2)))
        self._ink = np.concatenate([self._ink, _along(line.start, line.end)])

    def box(self, words: str, middle: Point) -> Box:
        width, above, below = extent(words)
        across, up = self.size * width / 2, self.size * (above + below) / 2
        return Box(middle.x - across, middle.y - up, middle.x + across, middle.y + up)

    def room(self, box: Box) -> float:
        """How clear of the ink and the other writing a box is, in sizes of the writing."""
        outside = np.maximum(np.abs(self._ink - box.center) - (box.width / 2, box.height / 2), 0)
        gaps = [float(np.hypot(*outside.T).min())]
        for other in (text.box for text in self.figure.texts):
            across = max(other.left - box.right, box.left - other.right)
            up = max(other.top - box.bottom, box.top - other.bottom)
            gaps.append(max(across - (APART - LEAST_GAP) * self.size, up - LEAST_GAP * self.size))
        return min(gaps) / self.size

    def is_clear(self, line: Segment) -> bool:
        spots = _along(line.start, line.end).tolist()
        return all(self.room(Box(*spot, *spot)) >= LEAST_GAP for spot in spots)

    def off(self, words: str, spot: Point, degrees: float, gap: float = GAP) -> Point:
        """Where writing stands just clear of a line through a spot, on the side of this bearing."""
        box, turn = self.box(words, spot), math.radians(degrees)
        reach = (abs(math.cos(turn)) * box.width + abs(math.sin(turn)) * box.height) / 2
        return polar(spot, reach + gap * self.size, degrees)

    def outward(self, segment: Segment) -> list[float]:
        """The bearings of a segment's two sides, first that with less of the figure beyond it."""
        left, middle = bearing(segment.start, segment.end) + 90, segment.at(0.5)
        across = (self._ink - middle) @ np.subtract(polar(middle, 1, left), middle)
        along = (self._ink - middle) @ np.subtract(polar(middle, 1, left - 90), middle)
        across = across[np.abs(along) < max(0.3 * segment.length, STRIDE)]
        is_left = (across > self.size / 2).sum() < (across < -self.size / 2).sum()
        return [left, left + 180] if is_left else [left + 180, left]

    def beside(self, words: str, segment: Segment) -> Iterator[Point]:
        sides = self.outward(segment)
        return (
            self.off(words, segment.at(share), side, gap)
            for shares in ((0.5, 0.44, 0.56), (0.36, 0.64))
            for side in sides
            for gap in (GAP, 2 * GAP)
            for share in shares
        )

    def within(self, words: str, corner: Sequence[Point], is_reflex: bool = False) -> list[Point]:
        """Spots on an angle's bisector, from the nearest that is beyond its marks."""
        start, end = wedge(*corner)
        middle = (start + end) / 2 + 180 * is_reflex
        arm = min(math.dist(corner[1], corner[0]), math.dist(corner[1], corner[2]))
        nearest = math.dist(corner[1], self.off(words, corner[1], middle, 0.9))
        count = max(4, int((ALONG_ARM * arm - nearest) / STRIDE))
        return [polar(corner[1], nearest + STRIDE * step, middle) for step in range(count)]

    def around(self, words: str, point: Point) -> Iterator[Point]:
        """Spots by a point, first those with the most room, and then those that face outwards."""
        written = [text.box.center for text in self.figure.texts]
        taken = np.concatenate([self._ink, np.reshape(written, (-1, 2))]) @ (1, 1j)
        here, middle = complex(*point), self._ink.mean(axis=0) @ (1, 1j)
        taken = taken[np.abs(taken - here) < NEARBY * self.size]
        box, headings = self.box(words, point), np.exp(-1j * np.radians(np.arange(0, 360, 15)))
        reach = (np.abs(headings.real) * box.width + np.abs(headings.imag) * box.height) / 2
        for gap in (GAP, APART):
            steps = headings * (reach + gap * self.size)
            rooms = np.abs(here + 2 * steps[:, None] - taken).min(axis=1, initial=ROOMY * self.size)
            ranks = np.lexsort((np.abs(here + steps - middle), (rooms / self.size).round(1)))
            yield from (plane.as_point(here + steps[rank]) for rank in ranks[::-1])


def cropped(figure: Figure, margin: int) -> Figure:
    """The figure on a page that just holds its ink and its writing, and this margin."""
    boxes = [scene.bounds(figure), *(text.box for text in figure.texts)]
    lines = (guide.shape for guide in figure.guides if isinstance(guide.shape, Segment))
    boxes += [Box(*end, *end) for line in lines for end in (line.start, line.end)]
    left, top = min(box.left for box in boxes), min(box.top for box in boxes)
    width, height = max(b.right for b in boxes) - left, max(b.bottom for b in boxes) - top
    moved = Move(dx=margin - left, dy=margin - top).figure(figure)
    return replace(moved, width=round(width) + 2 * margin, height=round(height) + 2 * margin)


def _samples(shape: Shape) -> np.ndarray:
    """Spots along a shape's ink, (count, 2)."""
    match shape:
        case Polyline(points, _):
            return np.concatenate([_along(*ends) for ends in itertools.pairwise(points)])
        case Curve(center, radius, _, angles):
            start, end = map(math.radians, angles or (0.0, 360.0))
            turns = np.linspace(start, end, 2 + int(radius * (end - start) / STRIDE))
            return np.add(center, radius * np.stack([np.cos(turns), -np.sin(turns)], axis=1))
        case Fill(outlines, _):
            return np.array(outlines[0])
        case _:
            return np.array([shape.center])


def _along(start: Point, end: Point) -> np.ndarray:
    count = 1 + int(math.dist(start, end) / STRIDE)
    return np.add(start, np.arange(count + 1)[:, None] / count * np.subtract(end, start))
