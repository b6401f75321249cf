"""A problem's facts as the marks and the writing of its figure."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from geotrace.algebra.expression import (
    Expression,
    Measure,
    Number,
    Operation,
    Pi,
    is_constant,
    number,
    walk,
)
from geotrace.figure import plane
from geotrace.figure.drafting import scene
from geotrace.figure.drafting.marks import wedge
from geotrace.figure.drafting.placing import Sheet
from geotrace.figure.facts import Equation, Relation, stated_value
from geotrace.figure.figure import Figure, Mark, NamedPoint, Text
from geotrace.figure.geometry import Box, Point, Segment, bearing
from geotrace.figure.problem import Run
from geotrace.solver.derivation.quantities import number_label
from geotrace.solver.resolved import Premise

# The size of the writing, in pixels.
WRITING = 17.0
# A point this near to a line, in pixels, is on it.
ON_THE_LINE = 2.0
# Rays within so many degrees of each other are one.
SAME_RAY = 3.0
# In sizes of the writing: the arcs of the angles at one vertex, by turns; the furthest that an
# angle's measure stands from its vertex; and the spacing of what is written under the figure.
ARCS, FURTHEST, ROW = (0.9, 1.2), 6.0, 1.6
# A length is taken for the side's that it is so many times nearer to than to any other.
CLEARLY = 1.3
# More ticks, arcs or arrows than this cannot be told apart.
MAX_COUNT = 3
# The relations whose right angles, and whose equal parts, a textbook marks.
_SQUARED = ("", "perpendicular", "right", "rectangle", "square")
_TICKED = ("", "midpoint", "isosceles", "bisects")


def measured_segments(premises: Sequence[Premise]) -> list[Run]:
    """The segments whose lengths are given."""
    return [names for names, _, _ in _measures(premises) if len(names) == 2]


def marks_of(premises: Sequence[Premise], lines: list[Run]) -> Iterator[Mark]:
    """Boxes, ticks, arcs and arrows for what the facts state."""
    groups: dict[str, list[list[Run]]] = {"tick": [], "angle": [], "parallel": []}
    for premise in premises:
        fact, source = premise.fact, getattr(premise.source.fact, "kind", "")
        if isinstance(fact, Relation) and fact.kind == source == "parallel":
            _join(groups["parallel"], [part.points for part in fact.args])
        elif isinstance(fact, Relation) and fact.kind == "perpendicular" and source in _SQUARED:
            yield from _box(fact.args[0].points, fact.args[1].points, lines)
        elif isinstance(fact, Equation) and source in _TICKED:
            pair = [_names(side) for side in (fact.left, fact.right)]
            if len(pair[0]) == len(pair[1]) > 0 and pair[0] not in (pair[1], pair[1][::-1]):
                _join(groups["tick" if len(pair[0]) == 2 else "angle"], pair)
    for names, value, _ in _measures(premises):
        if len(names) == 3 and value == number(90):
            yield Mark("right_angle", names)
    for kind, found in groups.items():
        for count, group in enumerate(found[:MAX_COUNT], 1):
            yield from (Mark(kind, names, count) for names in group if len(names) > 1)  # type: ignore[arg-type]


def _join(groups: list[list[Run]], pair: list[Run]) -> None:
    pair = [min(names, names[::-1]) for names in pair]
    if (group := next((g for g in groups if set(g) & set(pair)), None)) is None:
        groups.append(pair)
    else:
        group += [names for names in pair if names not in group]


def _box(first: Run, second: Run, lines: list[Run]) -> Iterator[Mark]:
    one, other = (next((r for r in lines if set(p) <= set(r)), p) for p in (first, second))
    if len(shared := set(one) & set(other)) == 1 and len(first) == len(second) == 2:
        start, end = (next(name for name in ends if name not in shared) for ends in (first, second))
        yield Mark("right_angle", (start, *shared, end))


def _names(side: Expression) -> Run:
    """The points of a plain length or angle."""
    is_plain = isinstance(side, Measure) and side.kind in ("length", "angle")
    names = side.args[0].points if isinstance(side, Measure) and is_plain else ()
    return names if len(names) > 1 else ()


def _measures(premises: Sequence[Premise]) -> Iterator[tuple[Run, Expression, str]]:
    """Each length or angle that is given a value, and whether as a `reflex` one or a `diameter`.
    A number comes before a letter for the same measure."""
    seen = set()
    for premise in sorted(premises, key=lambda each: stated_value(each.fact) is None):
        fact, source = premise.fact, premise.source.fact
        if not (isinstance(fact, Equation) and isinstance(source, Equation)):
            continue
        side, how = fact.left, ""
        if isinstance(side, Operation) and (side.op, side.args[0]) == ("-", number(360)):
            side, how = side.args[1], "reflex"
        elif isinstance(side, Operation) and getattr(source.left, "kind", "") == "diameter":
            side, how = side.args[-1], "diameter"
        names = _names(side)
        key = min(names, names[::-1]), how
        if names and key not in seen and not any(isinstance(n, Measure) for n in walk(fact.right)):
            seen.add(key)
            yield names, fact.right, how


class Caption(NamedTuple):
    """Writing for the side or the angle on some points. `how` tells of a `reflex` angle, a
    `diameter` that is given by one of its radii, or an angle's `name`."""

    words: str
    points: tuple[NamedPoint, ...]
    how: str = ""

    @property
    def corners(self) -> list[Point]:
        return [point.position for point in self.points]

    @property
    def side(self) -> Segment:
        side = Segment(*self.corners[:2])  # type: ignore[arg-type]
        return Segment(side.at(-1), side.end) if self.how == "diameter" else side

    @property
    def in_full(self) -> str:
        """What it says, in words that hold wherever they stand; none if its points lack letters."""
        letters = [point.name for point in self.points]
        if self.words.startswith("∠") or self.how == "diameter":
            return "diameter = " * (self.how == "diameter") + self.words
        if not all(point.labelled for point in self.points):
            return ""
        name = "".join(sorted(letters)) if len(letters) == 2 else "∠" + "".join(letters)
        return (
            f"{'reflex ' * (self.how == 'reflex')}{name} = {'∠' * (self.how == 'name')}{self.words}"
        )

    def text(self, words: str) -> Text:
        names = tuple(point.name for point in self.points if self.how in ("", "name"))
        return Text(
            words, Box(0, 0, 0, 0), "angle_name" if self.how == "name" else "measure", names
        )


def captions(
    premises: Sequence[Premise],
    at: Mapping[str, NamedPoint],
    unit: str | None,
    numbered: Mapping[str, Run],
) -> list[Caption]:
    """One for each given angle and each of the `numbered` ones, and then for each given length."""
    found: dict[Hashable, Caption] = {}

    def key(points: Sequence[NamedPoint], how: str = "") -> Hashable:
        spots = [point.position for point in points]
        rays = (round(bearing(spots[1], end) / SAME_RAY) % (360 / SAME_RAY) for end in spots[::2])
        return how, frozenset(spots) if len(spots) == 2 else (spots[1], frozenset(rays))

    for names, value, how in _measures(premises):
        words, points = _label(value), tuple(at[name] for name in names)
        if len(names) == 2:
            words += f" {unit}" * bool(unit and is_constant(value))
        elif value == number(90):
            continue
        elif not words.endswith("rad"):
            words = f"({words})°" if " " in words else words + "°" * is_constant(value)
        found.setdefault(key(points, how), Caption(words, points, how))
    for name, corner in numbered.items():
        points = tuple(at[point] for point in corner)
        if name.isdigit() and (given := found.get(key(points))):
            found[key(points)] = given._replace(words=f"∠{name} = {given.words}")
        elif name.isdigit():
            found[key(points)] = Caption(name, points, "name")
    return sorted(found.values(), key=lambda caption: -len(caption.points))


def _label(value: Expression) -> str:
    """A mixed number as one number, and an angle that was given in radians as that."""
    match value:
        case Operation("+", (Number(whole), Operation("/", (Number(top), Number(bottom))))):
            return str(Number(whole + top / bottom))
        case Operation("*", (radians, Operation("/", (Number(180), Pi())))):
            return f"{number_label(radians)} rad"
    return number_label(value)


def with_measures(figure: Figure, premises: Sequence[Premise]) -> Figure:
    """A figure that has its letters already, with some given lengths and angles written on it."""
    sheet = Sheet(figure, WRITING)
    for caption in captions(premises, {point.name: point for point in figure.points}, None, {}):
        sheet.write(caption.text(caption.words), _spots(sheet, caption, caption.words))
    return sheet.figure


def captioned(figure: Figure, wanted: Sequence[Caption]) -> tuple[Figure, int]:
    """A bare figure with its letters and captions, and how many of those had no clear place.

    A caption that would touch something, or could be taken for another part's, is written out in
    full under the figure.
    """
    diameters = (caption.side for caption in wanted if caption.how == "diameter")
    marks = (*figure.marks, *_arcs(figure, wanted))
    sheet = Sheet(replace(figure, segments=(*figure.segments, *diameters), marks=marks), WRITING)
    misses, notes = 0, []
    for point in (point for point in figure.points if point.labelled):
        label = Text(point.name, Box(0, 0, 0, 0), "label", (point.name,))
        spots = (s for s in sheet.around(point.name, point.position) if _is_by(point, s, figure))
        if not sheet.write_if_clear(label, spots):
            sheet.write(label, sheet.around(point.name, point.position))
            misses += 1
    for caption in wanted:
        is_split = _is_divided(caption, figure) and bool(caption.in_full)
        words = caption.in_full if is_split else caption.words
        own = (s for s in _spots(sheet, caption, words) if _is_its_own(caption, s, sheet, words))
        is_confusing = is_split and (len(caption.points) == 3 or _spans_another(caption, wanted))
        if is_confusing or not sheet.write_if_clear(caption.text(words), own):
            notes += [caption] * bool(caption.in_full)
            misses += not is_split
    _write_beneath(sheet, notes)
    return sheet.figure, misses


def _arcs(figure: Figure, wanted: Sequence[Caption]) -> Iterator[Mark]:
    """An arc in each angle that is written in, unless arcs are in use for equal angles."""
    vertices: Counter[NamedPoint] = Counter()
    for caption in () if any(mark.kind == "angle" for mark in figure.marks) else wanted:
        if len(caption.points) == 3 and not _is_divided(caption, figure):
            radius = ARCS[vertices[caption.points[1]] % len(ARCS)] * WRITING
            vertices[caption.points[1]] += 1
            names = tuple(point.name for point in caption.points)
            yield Mark("angle", names, size=radius, reflex=caption.how == "reflex")


def _spots(sheet: Sheet, caption: Caption, words: str) -> Iterable[Point]:
    if len(caption.points) == 2:
        return sheet.beside(words, caption.side)
    return sheet.within(words, caption.corners, caption.how == "reflex")


def _is_by(point: NamedPoint, spot: Point, figure: Figure) -> bool:
    """Whether a letter there is nearer to its own point than to any other that has a letter."""
    reach = math.dist(spot, point.position)
    return all(math.dist(spot, p.position) >= reach for p in figure.points if p.labelled)


def _is_its_own(caption: Caption, spot: Point, sheet: Sheet, words: str) -> bool:
    """Whether writing there is nearer to its side than to any other line; or is in plain sight of
    its angle's vertex."""
    lines = sheet.figure.segments
    if len(caption.points) == 3:
        vertex = caption.corners[1]
        others = (line for line in lines if line.distance_to(vertex) > ON_THE_LINE)
        sight = Segment(vertex, spot)
        return sight.length < FURTHEST * WRITING and not any(_cross(sight, o) for o in others)
    side, box = caption.side, sheet.box(words, spot)
    edge = [Point(x, y) for x in (box.left, spot.x, box.right) for y in (box.top, box.bottom)]
    others = (o for o in lines if max(map(side.offset_of, (o.start, o.end))) > ON_THE_LINE)
    reach = min(map(side.distance_to, edge))
    return all(CLEARLY * reach < min(map(other.distance_to, edge)) for other in others)


def _cross(first: Segment, second: Segment) -> bool:
    (a, b), (c, d) = first.spots, second.spots
    return all(
        plane.cross(q - p, r - p) * plane.cross(q - p, s - p) < 0
        for p, q, r, s in ((a, b, c, d), (c, d, a, b))
    )


def _is_divided(caption: Caption, figure: Figure) -> bool:
    """Whether a lettered point lies within a side, or a line within an angle, so that a bare
    number could be a part's."""
    corners = caption.corners
    if len(corners) == 2:
        inner = (p.position for p in figure.points if p.labelled and p not in caption.points)
        return not caption.how and any(caption.side.distance_to(p) < ON_THE_LINE for p in inner)
    start, end = wedge(*corners)
    lines = (line for line in figure.segments if line.distance_to(corners[1]) < ON_THE_LINE)
    tips = (p for s in lines for p in (s.start, s.end) if math.dist(p, corners[1]) > WRITING)
    turns = ((bearing(corners[1], tip) - start) % 360 for tip in tips)
    return caption.how != "reflex" and any(SAME_RAY < t < end - start - SAME_RAY for t in turns)


def _spans_another(caption: Caption, others: Sequence[Caption]) -> bool:
    parts = (other for other in others if other is not caption and len(other.points) == 2)
    return any(covers(caption.side, part.side) for part in parts)


def covers(line: Segment, part: Segment) -> bool:
    """Whether a shorter segment lies along a line."""
    is_shorter = part.length < line.length - ON_THE_LINE
    return is_shorter and max(map(line.distance_to, (part.start, part.end))) < ON_THE_LINE


def divides(point: Point, line: Segment) -> bool:
    """Whether a point lies on a segment, and at neither end."""
    ends = (math.dist(point, end) for end in (line.start, line.end))
    return line.distance_to(point) < ON_THE_LINE < min(ends)


def _write_beneath(sheet: Sheet, notes: Sequence[Caption]) -> None:
    """Write captions in full, in rows under the figure."""
    bounds = scene.bounds(sheet.figure)
    bottom = max([bounds.bottom, *(text.box.bottom for text in sheet.figure.texts)])
    x, y = bounds.left, bottom + ROW * WRITING
    for note in notes:
        width = sheet.box(note.in_full, Point(x, y)).width
        if x > bounds.left and x + width > bounds.right:
            x, y = bounds.left, y + ROW * WRITING
        sheet.write(note.text(note.in_full), [Point(x + width / 2, y)])
        x += width + ROW * WRITING
