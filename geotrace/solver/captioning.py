"""A problem's facts as the marks and the writing of its figure."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from geotrace.algebra.expression import Expression, Measure, Operation, is_constant, number, walk
from geotrace.figure import plane
from geotrace.figure.facts import Equation, Relation
from geotrace.figure.figure import Figure, Mark, Text
from geotrace.figure.geometry import Arc, Box, Circle, Point, Segment, bearing, polar
from geotrace.figure.problem import Run
from geotrace.solver.derivation.quantities import number_label
from geotrace.solver.resolved import Premise

# The height of the writing and the width of a character, in pixels.
HEIGHT, WIDTH = 13, 7.5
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
            if len(pair[0]) == len(pair[1]) > 0:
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
    """Each length or angle that is given a value, and whether as a `reflex` one or a `diameter`."""
    seen = set()
    for premise in premises:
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


def with_measures(
    figure: Figure, premises: Sequence[Premise], at: Mapping[str, Point], unit: str | None
) -> Figure:
    """The figure with each given length and angle written where there is most room."""
    spelt = {point.position: point.name for point in figure.points}
    for names, value, how in _measures(premises):
        text, points = number_label(value), [at[name] for name in names]
        named = () if how else tuple(spelt[point] for point in points)
        if how == "diameter":
            points[0] = Segment(points[0], points[1]).at(-1)
            figure = replace(figure, segments=(*figure.segments, Segment(points[0], points[1])))
        if len(names) == 2:
            text += f" {unit}" * bool(unit and is_constant(value))
            spots = _beside(Segment(points[0], points[1]), len(text))
        elif value != number(90):
            is_sum = isinstance(value, Operation) and value.op in "+-"
            text = f"({text})°" if is_sum else text + "°" * is_constant(value)
            spots = _within(points, len(text), how == "reflex")
        else:
            continue
        boxes = [_box_at(spot, len(text)) for spot in spots]
        # A length reads best outside the figure.
        ends = [end for segment in figure.segments for end in (segment.start, segment.end)]
        outside = [len(names) == 2 and not _is_surrounded(spot, ends) for spot in spots]
        box = boxes[max(range(len(boxes)), key=lambda i: (_room(figure, boxes[i]), outside[i]))]
        figure = replace(figure, texts=(*figure.texts, Text(text, box, "measure", named)))
    return figure


def _box_at(middle: Point, characters: int) -> Box:
    half = WIDTH * characters / 2
    return Box(middle.x - half, middle.y - HEIGHT / 2, middle.x + half, middle.y + HEIGHT / 2)


def _beside(segment: Segment, characters: int) -> list[Point]:
    across = bearing(segment.start, segment.end) + 90
    sine, cosine = (abs(f(math.radians(across))) for f in (math.sin, math.cos))
    gap = 7 + (cosine * WIDTH * characters + sine * HEIGHT) / 2
    return [
        polar(segment.at(share), side * gap, across)
        for share in (0.5, 0.38, 0.62)
        for side in (1, -1)
    ]


def _within(corner: list[Point], characters: int, is_reflex: bool) -> list[Point]:
    """Spots on an angle's bisector, from the nearest at which its writing may fit."""
    start, vertex, end = (complex(point.x, -point.y) for point in corner)
    half = plane.turn(start, vertex, end) / 2
    middle = bearing(corner[1], corner[0]) + half + 180 * is_reflex
    nearest = 18 + WIDTH * characters / 2 * abs(math.cos(math.radians(middle)))
    return [polar(corner[1], nearest + step, middle) for step in range(0, 60, 8)]


def _room(figure: Figure, box: Box) -> float:
    """How clear of the ink and the other writing a box is, up to enough."""
    y = box.center.y
    probes = [Point(box.left + 4, y), box.center, Point(box.right - 4, y)]
    gaps = [segment.distance_to(probe) for segment in figure.segments for probe in probes]
    curves: list[Circle | Arc] = [*figure.circles, *figure.arcs]
    for curve in curves:
        gaps += [abs(math.dist(probe, curve.center) - curve.radius) for probe in probes]
    for other in (text.box for text in figure.texts):
        apart = max(
            other.left - box.right, box.left - other.right, abs(other.center.y - y) - HEIGHT
        )
        gaps.append(apart + HEIGHT / 2)
    return min([*gaps, 0.7 * HEIGHT])


def _is_surrounded(spot: Point, points: list[Point]) -> bool:
    """Whether a spot lies within the points' convex hull."""
    turns = sorted(bearing(spot, point) for point in points)
    return (
        bool(turns)
        and max(b - a for a, b in zip(turns, [*turns[1:], turns[0] + 360], strict=True)) < 180
    )
