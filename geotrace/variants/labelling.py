"""Set a redrawn figure on a page of its own, and write its letters and measures on it afresh."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from geotrace.algebra.expression import Measure, Number, angle, apply, walk
from geotrace.figure import incidence, plane
from geotrace.figure.drafting import scene
from geotrace.figure.drafting.fills import lightened
from geotrace.figure.drafting.marks import wedge
from geotrace.figure.drafting.placing import Sheet, cropped
from geotrace.figure.facts import Equation, Fact, parts_of
from geotrace.figure.figure import BLACK, Figure, Mark, NamedPoint, Text
from geotrace.figure.geometry import Arc, Box, Circle, Point, Segment, bearing, polar
from geotrace.figure.kinds import ARCS as ARC_KINDS
from geotrace.figure.moving import Move
from geotrace.figure.statement import facts_in

# In pixels: the size of the writing, the drawing's longer side (the next is tried if the writing
# does not fit), the room round it, and the lines' width.
WRITING, SIDES, MARGIN, LINE_WIDTH = 24, (320, 420, 540), 20, 2.0
# An angle's arc, and the one next to it at the same vertex, in sizes of the writing.
ARCS = (1.1, 1.45)
# The arc of an angle narrower than this is drawn further out, to be seen.
NARROW = 35
# A dimension line stands off by one of these, in sizes of the writing.
STAND_OFF = (0.8, 1.4, 2.2, 3.0)
_OF_A_CIRCLE = {"radius": "r", "diameter": "d"}
# Writing that gives one of these is tied to its points.
_PLAIN = ("length", "angle", "arc", "reflex_angle")


def labelled(moved: Figure, old: Figure) -> Figure | None:
    """The `moved` figure with the `old` one's writing, or None if there is no room for it."""
    for side in SIDES:
        sheet = Sheet(_bare(moved, old, side), WRITING)
        texts = [t for t in old.texts if t.role not in ("label", "other")]
        for text in sorted(texts, key=lambda text: (not text.points, len(text.points) == 2)):
            _write(sheet, replace(text, turn=0.0, color=BLACK), old)
        own = {text.points: text.text for text in old.texts if text.role == "label"}
        for point in (point for point in sheet.figure.points if point.labelled):
            name = own.get((point.name,), "")
            name = name if name.startswith(point.name + "(") else point.name
            label = Text(name, Box(0, 0, 0, 0), "label", (point.name,))
            sheet.write(label, sheet.around(name, point.position))
        if not sheet.is_crowded:
            return cropped(sheet.figure, MARGIN)
    return None


def _bare(moved: Figure, old: Figure, side: float) -> Figure:
    """The lines and marks alone, in black and at their new size."""
    box = scene.bounds(moved)
    scale = side / max(box.width, box.height)
    figure = Move(xx=scale, yy=scale).figure(moved)
    dotted = [p for p in figure.points if p.dot or (p.labelled and not _is_corner(figure, p))]
    figure = Figure(
        figure.width,
        figure.height,
        tuple(replace(p, dot=2 * LINE_WIDTH * (p in dotted)) for p in figure.points),
        figure.segments,
        figure.circles,
        figure.arcs,
        figure.facts,
        regions=lightened(figure.regions),
        line_width=LINE_WIDTH,
    )
    return replace(figure, marks=tuple(_marks(figure, old)))


def _is_corner(figure: Figure, point: NamedPoint) -> bool:
    """Whether the lines show where a point is: they end or meet there."""
    lines = [s for s in figure.segments if point in incidence.points_on_segment(figure, s)]
    rims = [c for c in _curves(figure) if point in incidence.points_on_circle(figure, c)]
    is_end = any(math.dist(point.position, end) < 1 for s in lines for end in (s.start, s.end))
    return is_end or len(lines) + len(rims) > 1


def _curves(figure: Figure) -> list[Circle | Arc]:
    return [*figure.circles, *figure.arcs]


def _marks(figure: Figure, old: Figure) -> Iterator[Mark]:
    """The old marks, and an arc in each angle that has a measure."""
    marks = [
        Mark(m.kind, m.points, m.count, reflex=m.reflex) for m in old.marks if _ends(figure, m)
    ]
    marked = {_rays(figure, mark.points) for mark in marks if len(mark.points) == 3}
    for text in old.texts:
        is_angle = text.role == "measure" and len(text.points) == 3 and not _arc_of(text, old)
        if is_angle and _rays(figure, text.points) not in marked:
            marks.append(Mark("angle", text.points, reflex=_is_reflex(text, old)))
    vertices: list[str] = []
    for mark in marks:
        if mark.kind == "angle":
            start, end = wedge(*_ends(figure, mark))
            radius = ARCS[vertices.count(mark.points[1]) % 2] * WRITING
            vertices.append(mark.points[1])
            widening = 1.0 if mark.reflex else min(2.5, max(1.0, NARROW / max(end - start, 1)))
            mark = replace(mark, size=radius * widening)
        yield replace(mark, size=0.65 * WRITING) if mark.kind == "right_angle" else mark


def _ends(figure: Figure, item: Mark | Text) -> list[Point]:
    return scene.positions(figure, item.points)


def _rays(figure: Figure, names: tuple[str, ...]) -> tuple[object, ...]:
    """What an angle's several names have in common."""
    return names[1], *(round(turn) % 360 for turn in wedge(*scene.positions(figure, names)))


def _facts(figure: Figure) -> list[Fact]:
    return [fact for text in figure.facts for fact in facts_in(text)]


def _subject(text: Text, figure: Figure) -> Measure | None:
    """What some writing measures, where that is more than the points that it stands by."""
    written = [Fraction(digits) for digits in re.findall(r"[0-9]+(?:\.[0-9]+)?", text.text)]
    for fact in _facts(figure):
        if isinstance(fact, Equation) and isinstance(subject := fact.left, Measure):
            names = {name for part in subject.args for name in part.names}
            is_about = names >= set(text.points) if text.points else subject.kind not in _PLAIN
            if is_about and written == [n.value for n in walk(fact.right) if isinstance(n, Number)]:
                return subject
    return None


def _is_reflex(text: Text, old: Figure) -> bool:
    rest = apply("-", 360, angle(*text.points))
    return any(isinstance(fact, Equation) and fact.left == rest for fact in _facts(old))


def _arc_of(text: Text, old: Figure) -> Circle | Arc | None:
    """The curve that a measure is written along, if it is an arc's."""
    parts = (part for fact in _facts(old) for part in parts_of(fact))
    if not any(part.kind in ARC_KINDS and part.names == text.points for part in parts):
        return None
    return min(
        _curves(old),
        key=lambda curve: abs(math.dist(curve.center, text.box.center) - curve.radius),
        default=None,
    )


def _write(sheet: Sheet, text: Text, old: Figure) -> None:
    figure, words = sheet.figure, text.text
    ends = _ends(figure, text)
    if curve := _arc_of(text, old):
        new = _curves(figure)[_curves(old).index(curve)]
        first, last = (bearing(new.center, end) for end in (ends[0], ends[-1]))
        was = [bearing(curve.center, p) for p in (*_ends(old, text), text.box.center)]
        is_ahead = (was[-1] - was[0]) % 360 < (was[-2] - was[0]) % 360
        middle = first + (last - first) % 360 / 2 + 180 * (not is_ahead)
        turns = (middle + step for step in (0, 8, -8, 16, -16))
        sheet.write(text, (sheet.off(words, polar(new.center, new.radius, t), t) for t in turns))
    elif len(ends) == 3:
        sheet.write(text, sheet.within(words, ends, _is_reflex(text, old)))
    elif len(ends) == 1:
        sheet.write(text, sheet.around(words, ends[0]))
    elif text.role == "line_name" and ends:
        near = min((0, 1), key=lambda i: math.dist(_ends(old, text)[i], text.box.center))
        sheet.write(text, sheet.around(words, ends[near]))
    elif ends:
        _write_length(sheet, text, Segment(ends[0], ends[1]))
    else:
        _write_statement(sheet, text, old)


def _write_length(sheet: Sheet, text: Text, span: Segment) -> None:
    """Beside its side, or on a dimension line if that would leave a doubt where it ends."""
    figure = sheet.figure
    centers = [incidence.center_of(figure, curve) for curve in _curves(figure)]
    inner = incidence.points_on_segment(figure, span)[1:-1]
    between = [p for p in inner if p not in centers and (p.dot or _is_corner(figure, p))]
    reach = incidence.tolerance(figure)
    is_drawn = any(
        max(line.distance_to(span.start), line.distance_to(span.end)) <= reach
        for line in figure.segments
    )
    if between or not is_drawn:
        lines = (
            Segment(polar(span.start, off * WRITING, side), polar(span.end, off * WRITING, side))
            for off in (0.0,) * (not is_drawn) + STAND_OFF
            for side in sheet.outward(span)
        )
        clear = (line for line in lines if sheet.is_clear(Segment(line.at(0.08), line.at(0.92))))
        if line := next(clear, None):
            span = replace(line, arrows=(True, True))
            sheet.draw(span)
        sheet.is_crowded |= not (line or is_drawn)
    sheet.write(text, sheet.beside(text.text, span))


def _write_statement(sheet: Sheet, text: Text, old: Figure) -> None:
    """Writing that is tied to no points keeps its place among the lines."""
    figure, subject = sheet.figure, _subject(text, old)
    if subject and subject.kind == "distance":
        names = [name for part in subject.args for name in part.points]
        apex, *base = (complex(*point) for point in scene.positions(figure, names))
        foot = plane.foot(apex, *base[-2:])
        _write_length(sheet, text, Segment(plane.as_point(apex), plane.as_point(foot)))
        return
    if subject and "=" not in text.text and (letter := _OF_A_CIRCLE.get(subject.kind)):
        text = replace(text, text=f"{letter} = {text.text}")
    spots, middle = [], text.box.center
    pairs = zip(old.segments, figure.segments, strict=False)
    if nearest := min(pairs, key=lambda pair: pair[0].distance_to(middle), default=None):
        is_beside = nearest[0].distance_to(middle) < 2 * text.box.height
        spots = [*sheet.beside(text.text, nearest[1])] * (is_beside and text.text[0].islower())
    was, now = scene.bounds(old), scene.bounds(figure)
    carried = Point(
        now.left + now.width * (middle.x - was.left) / (was.width or 1),
        now.top + now.height * (middle.y - was.top) / (was.height or 1),
    )
    steps = (polar(carried, WRITING * n / 2, t) for n in range(5) for t in range(0, 360, 45))
    sheet.write(text, [*spots, *steps])
