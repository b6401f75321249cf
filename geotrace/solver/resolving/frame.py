"""Bearings and coordinates, which tie a figure to north and to the axes.

The construction measures them directly. For the derivation, a bearing becomes an angle with a north
line, and a coordinate an unknown that the formulas of coordinate geometry speak of.
"""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence

from geotrace.algebra.expression import (
    Expression,
    Measure,
    Part,
    Unknown,
    angle,
    apply,
    length,
    number,
    walk,
)
from geotrace.figure import plane
from geotrace.figure.drawing import parallel, segment
from geotrace.figure.facts import Equation, Fact, Relation, canonical, parts_of, sides_of
from geotrace.figure.problem import Run
from geotrace.solver.resolving import regions
from geotrace.solver.resolving.parts import Parts

AXES = ("abscissa", "ordinate")
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
# A drawn ray is a north line if it is within this many degrees of upright.
UPRIGHT = 2.0
# A course is due north or south if it strays by less than this share of its length.
DUE = 1e-7
# A north line that is made up is this share of the drawing's size.
NORTH_LINE = 0.37


def bearing(parts: Parts, part: Part) -> Expression:
    drawing, (start, end) = parts.drawing, parts.line(part)
    if drawing.unplaced:
        return Measure("bearing", (part,))
    drawing.add_line(start, end)
    north = _north_of(parts, start)
    if north == end:
        return number(0)
    step = drawing.direction((start, end))
    is_east = step.real > -DUE * abs(step)
    for degrees in (0, 180, 360):
        if Equation(Measure("bearing", (part,)), number(degrees)) in parts.facts:
            drawing.add_line(north, start, end)
            drawing.add_line(_north_of(parts, end), start, end)
            is_east = degrees < 360
    opening = angle(north, start, end)
    return opening if is_east else apply("-", 360, opening)


def _north_of(parts: Parts, point: str) -> str:
    drawing = parts.drawing
    if point not in parts.norths:
        drawn = [
            ray[-1]
            for ray in drawing.rays(point)
            if abs(plane.turn(1j, 0, drawing.direction((point, ray[-1])))) < UPRIGHT
            and len(drawing.rays(ray[-1])) == 1
            and not any(ray[-1] in part.names for fact in parts.facts for part in parts_of(fact))
        ]
        spot = drawing.spots[point] + 1j * NORTH_LINE * drawing.size
        north = drawn[0] if drawn else drawing.add_point("N", spot, point)
        drawing.add_line(point, north)
        parts.implied.append(Equation(Measure("bearing", (segment(point, north),)), number(0)))
        parts.implied += [parallel(line, (point, north)) for line in parts.norths.items()]
        parts.norths[point] = north
    return parts.norths[point]


def abscissa(parts: Parts, point: Part) -> Expression:
    return _coordinates(parts, point.names[0])[0]


def ordinate(parts: Parts, point: Part) -> Expression:
    return _coordinates(parts, point.names[0])[1]


def _coordinates(parts: Parts, name: str) -> list[Expression]:
    """The unknowns x₁ and y₁ for the first point, x₂ and y₂ for the next, and so on."""
    if name not in parts.plotted:
        taken = {node for fact in parts.facts for side in sides_of(fact) for node in walk(side)}
        taken.update(*parts.plotted.values())
        indices = (str(n).translate(_SUBSCRIPTS) for n in itertools.count(1))
        pairs = ([Unknown(f"x{index}"), Unknown(f"y{index}")] for index in indices)
        parts.plotted[name] = [*next(pair for pair in pairs if taken.isdisjoint(pair))]
        for unknown, axis in zip(parts.plotted[name], AXES, strict=True):
            parts.implied.append(Equation(unknown, Measure(axis, (Part("point", (name,)),))))
    return parts.plotted[name]


def formulas(parts: Parts, mentions: Sequence[Fact | Expression]) -> Iterator[tuple[Fact, str]]:
    """What coordinates say of the lengths, areas and lines mentioned, and by which rule."""
    if not parts.plotted or parts.drawing.unplaced:
        return
    named = dict.fromkeys(canonical(part) for item in mentions for part in parts_of(item))
    pairs: dict[Run, None] = {}
    for part in named:
        if set(part.names) <= set(parts.plotted):
            pairs |= dict.fromkeys(itertools.combinations(sorted(part.names), 2))
            if part.kind == "polygon":
                yield _shoelace(parts, part.names), "the shoelace formula"
    for pair in pairs:
        squares = [apply("^", gap, 2) for gap in _gaps(parts, pair)]
        yield Equation(apply("^", length(*pair), 2), apply("+", *squares)), "the distance formula"
    for run in parts.drawing.lines:
        for a, m, b in itertools.combinations([name for name in run if name in parts.plotted], 3):
            yield from _section(parts, a, m, b)
    for fact in mentions:
        is_plotted = all(set(part.names) <= set(parts.plotted) for part in parts_of(fact))
        if is_plotted and isinstance(fact, Relation) and fact.kind in ("parallel", "perpendicular"):
            yield _slopes(parts, fact), f"slopes, {fact}"


def _gaps(parts: Parts, pair: Run) -> list[Expression]:
    start, end = (_coordinates(parts, name) for name in pair)
    return [apply("-", far, near) for near, far in zip(start, end, strict=True)]


def _shoelace(parts: Parts, polygon: Run) -> Fact:
    order = polygon if plane.signed_area(parts.drawing.at(polygon)) > 0 else polygon[::-1]
    terms = [
        apply("*", _coordinates(parts, b)[0], _gaps(parts, (a, c))[1])
        for a, b, c in plane.corners(order)
    ]
    return Equation(regions.polygon_area(polygon), apply("/", regions.total(terms), 2))


def _section(parts: Parts, start: str, inner: str, end: str) -> Iterator[tuple[Fact, str]]:
    halved = any(
        fact.kind == "midpoint"
        and fact.args[0].names == (inner,)
        and {start, end} == set(fact.args[1].names)
        for fact in parts.relations
    )
    for before, after in zip(_gaps(parts, (start, inner)), _gaps(parts, (inner, end)), strict=True):
        if halved:
            yield Equation(before, after), "the midpoint formula"
        else:
            products = (
                apply("*", before, length(inner, end)),
                apply("*", after, length(start, inner)),
            )
            yield Equation(*products), "the section formula"


def _slopes(parts: Parts, fact: Relation) -> Fact:
    (a, b), (c, d) = (_gaps(parts, part.names) for part in fact.args)
    if fact.kind == "parallel":
        return Equation(apply("*", a, d), apply("*", b, c))
    return Equation(apply("+", apply("*", a, c), apply("*", b, d)), number(0))
