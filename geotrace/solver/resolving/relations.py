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


def alike(kind: str) -> Callable[[Parts, Part, Part], list[Fact]]:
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


def centroid(parts: Parts, point: Part, triangle: Part) -> list[Fact]:
    drawing, (name,) = parts.drawing, point.names
    facts: list[Fact] = []
    for start, apex, end in plane.corners(_vertices(parts, triangle, 3)):
        median, side = drawing.line_through(apex, name), drawing.line_through(start, end)
        middle = next((point for point in median or () if point in (side or ())), None)
        middle = middle or parts.stated_midpoint(start, end)
        middle = middle or drawing.add_point("M", sum(drawing.at((start, end))) / 2, start, end)
        drawing.add_line(start, middle, end)
        drawing.add_line(apex, name, middle)
        facts.append(equal((start, middle), (middle, end)))
        facts.append(Equation(length(apex, name), apply("*", 2, length(name, middle))))
    return facts


def incenter(parts: Parts, point: Part, polygon: Part) -> list[Fact]:
    return [
        fact
        for corner in plane.corners(parts.polygon(polygon))
        for fact in placements.bisects(
            parts, Part("ray", (corner[1], *point.names)), Part("angle", corner)
        )
    ]


def circumcenter(parts: Parts, point: Part, polygon: Part) -> list[Fact]:
    return placements.center(parts, point, Part("circle", parts.polygon(polygon)))


def orthocenter(parts: Parts, point: Part, triangle: Part) -> list[Fact]:
    corners = plane.corners(_vertices(parts, triangle, 3))
    return [perpendicular((b, *point.names), (a, c)) for a, b, c in corners if (b,) != point.names]


def equilateral(parts: Parts, shape: Part) -> list[Fact]:
    first, *others = plane.sides(parts.polygon(shape))
    return [equal(first, side) for side in others]


def equiangular(parts: Parts, shape: Part) -> list[Fact]:
    polygon = parts.polygon(shape)
    corner = number(Fraction(180 * (len(polygon) - 2), len(polygon)))
    return [Equation(angle(*names), corner) for names in plane.corners(polygon)]


def regular(parts: Parts, shape: Part) -> list[Fact]:
    drawing, polygon = parts.drawing, parts.polygon(shape)
    facts = equilateral(parts, shape) + equiangular(parts, shape)
    middle = sum(drawing.at(polygon)) / len(polygon)
    center = min(drawing.spots, key=lambda name: abs(drawing.spots[name] - middle))
    reach = NEAR_CENTER * abs(drawing.spots[polygon[0]] - middle)
    unnamed = not shape.names or center in drawing.problem.unlabelled
    if unnamed and drawing.shows(center, *polygon) and abs(drawing.spots[center] - middle) < reach:
        drawing.assume(f"{center} is the center of {Part('polygon', polygon)}")
        facts += [equal((center, polygon[0]), (center, other)) for other in polygon[1:]]
    return facts


def parallelogram(right: bool, even: bool) -> Callable[[Parts, Part], list[Fact]]:
    def lower(parts: Parts, shape: Part) -> list[Fact]:
        a, b, c, d = polygon = _vertices(parts, shape, 4)
        facts: list[Fact] = [parallel((a, b), (d, c)), parallel((a, d), (b, c))]
        facts += [equal((a, b), (c, d)), equal((a, d), (b, c))]
        if right:
            facts += [perpendicular((p, q), (q, r)) for p, q, r in plane.corners(polygon)]
        if even:
            facts.append(equal((a, b), (b, c)))
        return facts

    return lower


def trapezoid(even: bool) -> Callable[[Parts, Part], list[Fact]]:
    def lower(parts: Parts, shape: Part) -> list[Fact]:
        names = _vertices(parts, shape, 4)
        readings: list[list[Fact]] = []
        for a, b, c, d in (names, names[1:] + names[:1]):
            legs = [equal((a, d), (b, c)), equal((d, a, b), (a, b, c))]
            readings.append([parallel((a, b), (d, c)), *legs * even])
        return parts.choose(readings)

    return lower


def kite(parts: Parts, shape: Part) -> list[Fact]:
    a, b, c, d = _vertices(parts, shape, 4)
    diagonals = perpendicular((a, c), (b, d))
    readings: list[list[Fact]] = [
        [equal((a, b), (a, d)), equal((c, b), (c, d)), diagonals],
        [equal((b, a), (b, c)), equal((d, a), (d, c)), diagonals],
    ]
    return parts.choose(readings)


def isosceles(parts: Parts, shape: Part) -> list[Fact]:
    if len(parts.polygon(shape)) == 4:
        return trapezoid(even=True)(parts, shape)
    corners = plane.corners(_vertices(parts, shape, 3))
    return parts.choose([[equal((b, a), (b, c))] for a, b, c in corners])


def right_angled(parts: Parts, shape: Part) -> list[Fact]:
    corners = plane.corners(_vertices(parts, shape, 3))
    return parts.choose([[perpendicular((a, b), (b, c))] for a, b, c in corners])


def any_polygon(parts: Parts, shape: Part) -> list[Fact]:
    parts.polygon(shape)
    return []


def parallel_lines(parts: Parts, first: Part, second: Part) -> list[Fact]:
    return [parallel(parts.line(first), parts.line(second))]


def perpendicular_lines(parts: Parts, first: Part, second: Part) -> list[Fact]:
    return [perpendicular(parts.line(first), parts.line(second))]
