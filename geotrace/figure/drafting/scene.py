"""Lay a Figure out as shapes, once for SVG, TikZ and PNG alike."""

from __future__ import annotations

import math
import statistics
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from geotrace.figure.drafting.fills import fill_of
from geotrace.figure.drafting.marks import MARKS, arrowhead, leader
from geotrace.figure.drafting.shapes import (
    BASELINE,
    Curve,
    Dot,
    Inscription,
    Pen,
    Polyline,
    Scene,
    Shape,
    printable,
)
from geotrace.figure.drafting.typesetting import fitted
from geotrace.figure.figure import BLACK, Figure, Guide, NamedPoint, Text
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
    pen = figure_pen(figure)
    fine = Pen(0.7 * pen.width)
    return {
        "regions": [fill_of(figure, region) for region in figure.regions],
        "guides": [shape for guide in figure.guides for shape in _guide(guide, size)],
        "lines": list(ink(figure, pen, size)),
        "marks": [*marks(figure, fine, size), *leaders(figure, fine, size)],
        "points": [
            Dot(point.position, radius, pen.color)
            for point in figure.points
            if (radius := dot_radius(point, size))
        ],
        "labels": [label(figure, point, size) for point in figure.points if point.labelled],
        "texts": [set_text(text, size) for text in loose_texts(figure)],
    }


def figure_pen(figure: Figure) -> Pen:
    return Pen(figure.line_width or LINE_WIDTH * writing_size(figure), figure.line_color)


def dot_radius(point: NamedPoint, size: float) -> float:
    return DOT_RADIUS * size * point.labelled if point.dot is None else point.dot


def set_text(text: Text, size: float) -> Inscription:
    """Writing at the place and the size that it was read at."""
    words = printable(text.text)
    own, baseline, spacing = fitted(words or " ", text.box, size)
    drop = baseline - BASELINE * own - text.box.center.y
    center = polar(text.box.center, drop, text.turn - 90)
    return Inscription(words, center, own, True, text.color, text.turn, spacing)


def label(figure: Figure, point: NamedPoint, size: float) -> Inscription:
    """A point's name, with whatever was written after it, such as its coordinates."""
    if text := _own_label(figure, point, size):
        is_longer = text.text.startswith(point.name + "(")
        if is_longer or len(text.text) == len(point.name):
            return set_text(text if is_longer else replace(text, text=point.name), size)
    return Inscription(printable(point.name), label_spot(figure, point, size), size, italic=True)


def _own_label(figure: Figure, point: NamedPoint, size: float) -> Text | None:
    for text in figure.texts:
        reach = LABEL_REACH * size + text.box.width / 2
        its_own = text.role == "label" and text.points == (point.name,)
        if its_own and math.dist(text.box.center, point.position) <= reach:
            return text
    return None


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
    if text := _own_label(figure, point, size):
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
    strokes: list[Segment | Circle | Arc] = [*figure.segments, *figure.circles, *figure.arcs]
    for stroke in strokes:
        yield from _stroke(stroke, pen, size)


def _guide(guide: Guide, size: float) -> Iterator[Shape]:
    return _stroke(guide.shape, Pen(guide.width, guide.color), size)


def _stroke(stroke: Segment | Circle | Arc, pen: Pen, size: float) -> Iterator[Shape]:
    pen = replace(pen, dashed=stroke.dashed)
    if isinstance(stroke, Segment):
        ends = stroke.start, stroke.end
        yield Polyline(ends, pen)
        for present, tip, tail in zip(stroke.arrows, ends, reversed(ends), strict=True):
            if present:
                yield arrowhead(tip, tail, min(size, 10 * pen.width + 4), pen.color)
    else:
        angles = (stroke.start, stroke.end) if isinstance(stroke, Arc) else None
        yield Curve(stroke.center, stroke.radius, pen, angles)


def marks(figure: Figure, pen: Pen, size: float) -> Iterator[Shape]:
    """The marks, in their own colours unless the pen has one."""
    for mark in figure.marks:
        spots = positions(figure, mark.points)
        if draw := MARKS.get((mark.kind, len(spots))):
            yield from draw(
                spots, mark, size, replace(pen, color=mark.color) if pen.color == BLACK else pen
            )


def leaders(figure: Figure, pen: Pen, size: float) -> Iterator[Shape]:
    """Arrows from measures into their angles. A figure that was read from a picture has the width
    of its lines, and has among its guides any leaders that were drawn."""
    if figure.line_width is not None:
        return
    # Three points round a centre may stand for an arc, whose measure needs no leader.
    centers = {point.name for c in figure.circles if (point := center_of(figure, c))}
    for text in loose_texts(figure):
        corners = positions(figure, text.points)
        if len(corners) == 3 and text.points[1] not in centers:
            yield from leader(text.box.center, corners, size, pen)
