"""Lay a Figure out as shapes, once for SVG, TikZ and PNG alike."""

from __future__ import annotations

import math
import statistics
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from geotrace.exports.marks import MARKS, arrowhead, leader
from geotrace.exports.shapes import (
    Curve,
    Dot,
    Fill,
    Line,
    Pen,
    Scene,
    Shape,
    Writing,
    printable,
)
from geotrace.figure.figure import Figure, NamedPoint, Text
from geotrace.figure.geometry import Arc, Box, Circle, Point, Segment, polar
from geotrace.figure.incidence import center_of

# The size of the writing as a share of the drawing's longer side: the least, the usual, the most.
WRITING_SHARES = (0.035, 0.06, 0.13)
# A font's size over the height of its capitals.
SIZE_PER_HEIGHT = 1.25
# As multiples of the size of the writing. A label read further off than LABEL_REACH belongs to a
# point that has since been moved.
LINE_WIDTH, DOT_RADIUS, LABEL_DISTANCE, LABEL_REACH = 0.085, 0.12, 0.9, 2.5


def lay_out(figure: Figure) -> Scene:
    """The figure as a clean drawing."""
    size = writing_size(figure)
    pen, fine = Pen(LINE_WIDTH * size), Pen(0.7 * LINE_WIDTH * size)
    labelled = [point for point in figure.points if point.labelled]
    return {
        "regions": [Fill((r.outline, *r.holes), r.color) for r in figure.regions],
        "lines": list(ink(figure, pen, size)),
        "marks": [*marks(figure, fine, size), *_leaders(figure, fine, size)],
        "points": [Dot(point.position, DOT_RADIUS * size) for point in labelled],
        "labels": [
            Writing(printable(p.name), label_spot(figure, p, size), size, italic=True)
            for p in labelled
        ],
        "texts": [
            Writing(printable(t.text), t.box.center, 0.9 * size, italic=t.role == "line_name")
            for t in loose_texts(figure)
        ],
    }


def bounds(figure: Figure) -> Box:
    """The box round the drawing, without the picture's margins."""
    spots = [end for s in figure.segments for end in (s.start, s.end)]
    spots += [point.position for point in figure.points]
    spots += [polar(c.center, c.radius, turn) for c in figure.circles for turn in (0, 90, 180, 270)]
    spots += [
        polar(arc.center, arc.radius, arc.start + step * (arc.end - arc.start) / 8)
        for arc in figure.arcs
        for step in range(9)
    ]
    if len(set(spots)) < 2:
        return Box(0, 0, figure.width, figure.height)
    xs, ys = zip(*spots, strict=True)
    return Box(min(xs), min(ys), max(xs), max(ys))


def writing_size(figure: Figure) -> float:
    """A font size, in pixels, like that of the picture's own writing."""
    box = bounds(figure)
    least, usual, most = (share * max(box.width, box.height) for share in WRITING_SHARES)
    heights = [text.box.height for text in figure.texts]
    return min(most, max(least, SIZE_PER_HEIGHT * statistics.median(heights))) if heights else usual


def loose_texts(figure: Figure) -> list[Text]:
    """The writing that is not drawn as a point's name."""
    return [text for text in figure.texts if text.role != "label" or not text.points]


def positions(figure: Figure, names: Sequence[str]) -> list[Point]:
    """Where these points are, or nothing if the figure lacks one of them."""
    known = {point.name: point.position for point in figure.points}
    return [known[name] for name in names] if known.keys() >= set(names) else []


def label_spot(
    figure: Figure, point: NamedPoint, size: float, taken: Iterable[Point] = ()
) -> Point:
    """Where a point's name was read, or else the clearest place beside it."""
    for text in figure.texts:
        its_own = text.role == "label" and text.points == (point.name,)
        if its_own and math.dist(text.box.center, point.position) <= LABEL_REACH * size:
            return text.box.center
    rounds: list[Circle | Arc] = [*figure.circles, *figure.arcs]
    others = [*taken, *(text.box.center for text in figure.texts)]
    middle = bounds(figure).center

    def clearance(spot: Point) -> tuple[float, float]:
        gaps = [segment.distance_to(spot) for segment in figure.segments]
        gaps += [abs(math.dist(spot, circle.center) - circle.radius) for circle in rounds]
        gaps += [math.dist(spot, other) - size / 2 for other in others]
        gaps += [spot.x, spot.y, figure.width - spot.x, figure.height - spot.y]
        return round(min(gaps) / size, 1), math.dist(spot, middle)

    reach = (LABEL_DISTANCE + 0.15 * (len(point.name) - 1)) * size
    return max((polar(point.position, reach, turn) for turn in range(0, 360, 15)), key=clearance)


def ink(figure: Figure, pen: Pen, size: float) -> Iterator[Shape]:
    """The segments, circles and arcs."""
    for segment in figure.segments:
        yield Line((segment.start, segment.end), replace(pen, dashed=segment.dashed))
        yield from _arrowheads(segment, size, pen.color)
    for circle in figure.circles:
        yield Curve(circle.center, circle.radius, replace(pen, dashed=circle.dashed))
    for arc in figure.arcs:
        yield Curve(arc.center, arc.radius, replace(pen, dashed=arc.dashed), (arc.start, arc.end))


def marks(figure: Figure, pen: Pen, size: float) -> Iterator[Shape]:
    for mark in figure.marks:
        spots = positions(figure, mark.points)
        if draw := MARKS.get((mark.kind, len(spots))):
            yield from draw(spots, mark.count, size, pen)


def _arrowheads(segment: Segment, size: float, color: str) -> Iterator[Shape]:
    ends = (segment.start, segment.end)
    for present, tip, tail in zip(segment.arrows, ends, reversed(ends), strict=True):
        if present:
            yield arrowhead(tip, tail, size, color)


def _leaders(figure: Figure, pen: Pen, size: float) -> Iterator[Shape]:
    # Three points round a centre may stand for an arc, whose measure needs no leader.
    centers = {point.name for c in figure.circles if (point := center_of(figure, c))}
    for text in loose_texts(figure):
        corners = positions(figure, text.points)
        if len(corners) == 3 and text.points[1] not in centers:
            yield from leader(text.box.center, corners, size, pen)
