"""Each relation as incidences in the drawing and primitive facts."""

from __future__ import annotations

import itertools
from collections.abc import Callable
from fractions import Fraction

from geotrace.algebra.expression import Part, angle, apply, length, number
from geotrace.figure import plane
from geotrace.figure.drawing import (
    Unresolved,
    equal,
    parallel,
    perpendicular,
)
from geotrace.figure.facts import Equation, Fact, Relation
from geotrace.figure.problem import Run
from geotrace.solver.resolving import placements
from geotrace.solver.resolving.parts import Parts

# A drawn point is a regular polygon's centre if it is this near, as a share of the radius.
NEAR_CENTER = 0.15


def _alike(kind: str) -> Callable[[Parts, Part, Part], list[Fact]]:
    def lower(parts: Parts, first: Part, second: Part) -> list[Fact]:
        one, other = parts.pair(first, second)
        facts: list[Fact] = [Relation(kind, (Part("polygon", one), Part("polygon", other)))]
        facts += itertools.starmap(
            equal, zip(plane.corners(one), plane.corners(other), strict=True)
        )
        matches = list(zip(plane.sides(one), plane.sides(other), strict=True))
        if kind == "congruent":
            return [*facts, *itertools.starmap(equal, matches)]
        ratios = [apply("/", length(*a), length(*b)) for a, b in matches]
        return facts + [Equation(ratios[0], ratio) for ratio in ratios[1:]]

    return lower


def _vertices(parts: Parts, polygon: Part, count: int) -> Run:
    names = parts.polygon(polygon)
    if len(names) != count:
        raise Unresolved(f"{Part('polygon', names)} does not have {count} sides")
    return names


def _centroid(parts: Parts, point: Part, triangle: Part) -> list[Fact]:
    drawing, (name,) = parts.drawing, point.names
    facts: list[Fact] = []
    for start, apex, end in plane.corners(_vertices(parts, triangle, 3)):
        median, side = drawing.line_through(apex, name), drawing.line_through(start, end)
        middle = next((point for point in median or () if point in (side or ())), None)
        middle = middle or drawing.add_point("M", sum(drawing.at((start, end))) / 2, start, end)
        drawing.add_line(start, middle, end)
        drawing.add_line(apex, name, middle)
        facts.append(equal((start, middle), (middle, end)))
        facts.append(Equation(length(apex, name), apply("*", 2, length(name, middle))))
    return facts


def _incenter(parts: Parts, point: Part, polygon: Part) -> list[Fact]:
    return [
        fact
        for corner in plane.corners(parts.polygon(polygon))
        for fact in placements.bisects(
            parts, Part("ray", (corner[1], *point.names)), Part("angle", corner)
        )
    ]


def _circumcenter(parts: Parts, point: Part, polygon: Part) -> list[Fact]:
    return placements.center(parts, point, Part("circle", parts.polygon(polygon)))


def _orthocenter(parts: Parts, point: Part, triangle: Part) -> list[Fact]:
    corners = plane.corners(_vertices(parts, triangle, 3))
    return [perpendicular((b, *point.names), (a, c)) for a, b, c in corners if (b,) != point.names]


def _regular(parts: Parts, shape: Part) -> list[Fact]:
    drawing, polygon = parts.drawing, parts.polygon(shape)
    corner = number(Fraction(180 * (len(polygon) - 2), len(polygon)))
    facts: list[Fact] = [equal(polygon[:2], side) for side in plane.sides(polygon)[1:]]
    facts += [Equation(angle(*names), corner) for names in plane.corners(polygon)]
    middle = sum(drawing.at(polygon)) / len(polygon)
    center = min(drawing.spots, key=lambda name: abs(drawing.spots[name] - middle))
    reach = NEAR_CENTER * abs(drawing.spots[polygon[0]] - middle)
    unnamed = not shape.names or center in drawing.problem.unlabelled
    if unnamed and drawing.placed(center, *polygon) and abs(drawing.spots[center] - middle) < reach:
        drawing.assume(f"{center} is the center of {Part('polygon', polygon)}")
        facts += [equal((center, polygon[0]), (center, other)) for other in polygon[1:]]
    return facts


def _parallelogram(right: bool, equilateral: bool) -> Callable[[Parts, Part], list[Fact]]:
    def lower(parts: Parts, shape: Part) -> list[Fact]:
        a, b, c, d = polygon = _vertices(parts, shape, 4)
        facts: list[Fact] = [parallel((a, b), (d, c)), parallel((a, d), (b, c))]
        facts += [equal((a, b), (c, d)), equal((a, d), (b, c))]
        if right:
            facts += [perpendicular((p, q), (q, r)) for p, q, r in plane.corners(polygon)]
        if equilateral:
            facts.append(equal((a, b), (b, c)))
        return facts

    return lower


def _likeliest(parts: Parts, readings: list[list[Fact]]) -> list[Fact]:
    """Of several readings, one that the facts state, or else the one that is drawn."""
    return min(readings, key=lambda facts: parts.misfit(facts[0]))


def _trapezoid(isosceles: bool) -> Callable[[Parts, Part], list[Fact]]:
    def lower(parts: Parts, shape: Part) -> list[Fact]:
        names = _vertices(parts, shape, 4)
        readings: list[list[Fact]] = []
        for a, b, c, d in (names, names[1:] + names[:1]):
            legs = [equal((a, d), (b, c)), equal((d, a, b), (a, b, c))]
            readings.append([parallel((a, b), (d, c)), *legs * isosceles])
        return _likeliest(parts, readings)

    return lower


def _kite(parts: Parts, shape: Part) -> list[Fact]:
    a, b, c, d = _vertices(parts, shape, 4)
    diagonals = perpendicular((a, c), (b, d))
    readings: list[list[Fact]] = [
        [equal((a, b), (a, d)), equal((c, b), (c, d)), diagonals],
        [equal((b, a), (b, c)), equal((d, a), (d, c)), diagonals],
    ]
    return min(readings, key=lambda facts: sum(map(parts.misfit, facts)))


def _isosceles(parts: Parts, shape: Part) -> list[Fact]:
    if len(parts.polygon(shape)) == 4:
        return _trapezoid(isosceles=True)(parts, shape)
    corners = plane.corners(_vertices(parts, shape, 3))
    return _likeliest(parts, [[equal((b, a), (b, c))] for a, b, c in corners])


def _right(parts: Parts, shape: Part) -> list[Fact]:
    corners = plane.corners(_vertices(parts, shape, 3))
    return _likeliest(parts, [[perpendicular((a, b), (b, c))] for a, b, c in corners])


def _polygon(parts: Parts, shape: Part) -> list[Fact]:
    parts.polygon(shape)
    return []


# Those that place points come first, so that the others find every point where it belongs.
LOWERINGS: dict[str, Callable[..., list[Fact]]] = {
    "center": placements.center,
    "on": placements.on,
    "diameter": placements.diameter,
    "circumcenter": _circumcenter,
    "midpoint": placements.midpoint,
    "tangent_at": placements.tangent,
    "tangent": placements.tangent,
    "parallelogram": _parallelogram(right=False, equilateral=False),
    "rectangle": _parallelogram(right=True, equilateral=False),
    "rhombus": _parallelogram(right=False, equilateral=True),
    "square": _parallelogram(right=True, equilateral=True),
    "trapezoid": _trapezoid(isosceles=False),
    "isosceles_trapezoid": _trapezoid(isosceles=True),
    "kite": _kite,
    "isosceles": _isosceles,
    "right": _right,
    "regular": _regular,
    "polygon": _polygon,
    "incircle": placements.incircle,
    "centroid": _centroid,
    "incenter": _incenter,
    "orthocenter": _orthocenter,
    "bisects": placements.bisects,
    "congruent": _alike("congruent"),
    "similar": _alike("similar"),
    "parallel": lambda parts, a, b: [parallel(parts.line(a), parts.line(b))],
    "perpendicular": lambda parts, a, b: [perpendicular(parts.line(a), parts.line(b))],
}
