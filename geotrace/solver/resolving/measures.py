"""Each measure as an expression over lengths, angles of three points and polygons' areas."""

from __future__ import annotations

from geotrace.algebra.expression import Expression, Part, Unknown, angle, apply, length
from geotrace.figure import plane
from geotrace.solver.resolving import regions
from geotrace.solver.resolving.parts import Parts


def segment_length(parts: Parts, part: Part) -> Expression:
    return length(*parts.line(part))


def opening(parts: Parts, part: Part) -> Expression:
    return angle(*parts.angle(part)) if parts.has_angle(part) else Unknown(str(part))


def reflex_angle(parts: Parts, part: Part) -> Expression:
    if parts.has_angle(part):
        parts.reflex.add(parts.angle(part))
    return apply("-", 360, opening(parts, part))


def exterior(parts: Parts, part: Part) -> Expression:
    return apply("-", 180, opening(parts, part))


def arc(parts: Parts, part: Part) -> Expression:
    return regions.sweep_of(parts.arc(part))


def arc_length(parts: Parts, part: Part) -> Expression:
    return regions.edge_length(parts.drawing, parts.arc(part))


def distance(parts: Parts, origin: Part, target: Part) -> Expression:
    line = parts.line(target)
    points = origin.names if origin.kind == "point" else parts.line(origin)
    for point in points:
        if foot := parts.stated_foot(point, line):
            return length(point, foot)
    return apply("/", apply("*", 2, regions.polygon_area((points[0], *line))), length(*line))


def height(parts: Parts, part: Part) -> Expression:
    apex, base = parts.height(part)
    return distance(parts, Part("point", (apex,)), Part("segment", base))


def altitude(parts: Parts, shape: Part, base: Part) -> Expression:
    polygon = parts.polygon(shape)
    size = regions.polygon_area(polygon)
    whole = apply("*", 2, size) if len(polygon) == 3 else size
    return apply("/", whole, segment_length(parts, base))


def side(parts: Parts, part: Part) -> Expression:
    return length(*parts.polygon(part)[:2])


def radius(parts: Parts, part: Part) -> Expression:
    return regions.radius(parts.drawing, parts.circle_of(part))


def diameter(parts: Parts, part: Part) -> Expression:
    return apply("*", 2, radius(parts, part))


def apothem(parts: Parts, part: Part) -> Expression:
    half_angle = apply("/", 180, len(parts.polygon(part)))
    return apply("/", side(parts, part), apply("*", 2, apply("tan", half_angle)))


def scale(parts: Parts, first: Part, second: Part) -> Expression:
    one, other = parts.pair(first, second)
    return apply("/", length(*one[:2]), length(*other[:2]))


def area(parts: Parts, part: Part) -> Expression:
    part = parts.region(part)
    if part.kind == "polygon":
        return regions.polygon_area(parts.polygon(part))
    if part.kind == "semicircle":
        return apply("/", regions.disc(radius(parts, part)), 2)
    return regions.area(parts.drawing, parts.loops(part))


def perimeter(parts: Parts, part: Part) -> Expression:
    part = parts.region(part)
    if part.kind == "polygon":
        return regions.total([length(*side) for side in plane.sides(parts.polygon(part))])
    return regions.perimeter(parts.drawing, parts.loops(part))
