"""The measures of a polygon that follow from its number of sides, as formulas in that number."""

from __future__ import annotations

from geotrace.algebra.expression import Expression, Part, Unknown, angle, apply
from geotrace.figure import plane
from geotrace.solver.resolving.parts import Parts


def _sides(part: Part) -> Unknown:
    return Unknown(part.names[0])


def interior_sum(parts: Parts, part: Part) -> Expression:
    return apply("*", apply("-", _sides(part), 2), 180)


def exterior_sum(parts: Parts, part: Part) -> Expression:
    return apply("*", _sides(part), each_exterior(parts, part))


def each_interior(parts: Parts, part: Part) -> Expression:
    return apply("/", interior_sum(parts, part), _sides(part))


def each_exterior(parts: Parts, part: Part) -> Expression:
    return apply("/", 360, _sides(part))


def each_central(parts: Parts, part: Part) -> Expression:
    if part.kind == "polygon":
        return apply("-", 180, angle(*plane.corners(parts.polygon(part))[0]))
    return apply("/", 360, _sides(part))


def diagonals(parts: Parts, part: Part) -> Expression:
    return apply("/", apply("*", _sides(part), fan_diagonals(parts, part)), 2)


def fan_diagonals(parts: Parts, part: Part) -> Expression:
    return apply("-", _sides(part), 3)


def fan_triangles(parts: Parts, part: Part) -> Expression:
    return apply("-", _sides(part), 2)
