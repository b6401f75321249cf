"""Relations that only rule figures out: which side, inside or outside, acute or obtuse."""

from __future__ import annotations

import itertools

from geotrace.algebra.expression import Expression, Measure, Part, angle, apply, length, number
from geotrace.figure import plane
from geotrace.figure.facts import Fact, Inequality
from geotrace.figure.problem import Run
from geotrace.solver.resolving import regions
from geotrace.solver.resolving.parts import Parts


def _leftness(point: str, line: Run) -> Expression:
    """Positive where a point is on the left of a line, and negative on its right."""
    return apply("sin", Measure("turn", (Part("angle", (line[1], line[0], point)),)))


def _sided(first: str, second: str, line: Run, is_same: bool) -> Fact:
    product = apply("*", _leftness(first, line), _leftness(second, line))
    return Inequality(number(0), "<", product) if is_same else Inequality(product, "<", number(0))


def same_side(parts: Parts, first: Part, second: Part, line: Part) -> list[Fact]:
    return [_sided(first.names[0], second.names[0], parts.line(line), is_same=True)]


def opposite_sides(parts: Parts, first: Part, second: Part, line: Part) -> list[Fact]:
    return [_sided(first.names[0], second.names[0], parts.line(line), is_same=False)]


def _convex_corners(parts: Parts, polygon: Run) -> list[tuple[str, str, str]]:
    drawing = parts.drawing
    if not drawing.placed(*polygon):
        return plane.corners(polygon)
    sense = plane.signed_area(drawing.at(polygon))
    return [c for c in plane.corners(polygon) if plane.turn(*drawing.at(c)) * sense < 0]


def anticlockwise(parts: Parts, shape: Part) -> list[Fact]:
    corners = _convex_corners(parts, parts.polygon(shape))
    return [Inequality(number(0), "<", _leftness(c, (a, b))) for a, b, c in corners]


def _reach_and_radius(parts: Parts, point: Part, shape: Part) -> tuple[Expression, Expression]:
    circle = parts.drawing.circle(shape)
    is_center = point.names == (circle.center,)
    reach = number(0) if is_center else length(circle.center, *point.names)
    return reach, regions.radius(parts.drawing, circle)


def inside(parts: Parts, point: Part, shape: Part) -> list[Fact]:
    if shape.kind == "circle":
        reach, radius = _reach_and_radius(parts, point, shape)
        return [Inequality(reach, "<", radius)]
    polygon = parts.polygon(shape)
    if len(_convex_corners(parts, polygon)) < len(polygon):
        return []
    return [_sided(point.names[0], c, (a, b), is_same=True) for a, b, c in plane.corners(polygon)]


def outside(parts: Parts, point: Part, shape: Part) -> list[Fact]:
    if shape.kind == "circle":
        reach, radius = _reach_and_radius(parts, point, shape)
        return [Inequality(radius, "<", reach)]
    corners = plane.corners(parts.polygon(shape))
    return parts.choose([[_sided(point.names[0], c, (a, b), is_same=False)] for a, b, c in corners])


def acute(parts: Parts, shape: Part) -> list[Fact]:
    return [Inequality(angle(*c), "<", number(90)) for c in plane.corners(parts.polygon(shape))]


def obtuse(parts: Parts, shape: Part) -> list[Fact]:
    corners = plane.corners(parts.polygon(shape))
    return parts.choose([[Inequality(number(90), "<", angle(*corner))] for corner in corners])


def scalene(parts: Parts, shape: Part) -> list[Fact]:
    pairs = itertools.combinations(plane.sides(parts.polygon(shape)), 2)
    return [Inequality(length(*one), "≠", length(*other)) for one, other in pairs]
