"""Every measure as an expression over lengths, angles of three points and polygons' areas."""

from __future__ import annotations

from collections.abc import Callable

from geotrace.algebra.expression import (
    Expression,
    Measure,
    Operation,
    Part,
    Unknown,
    angle,
    apply,
    length,
    substitute,
    walk,
)
from geotrace.figure import plane
from geotrace.figure.drawing import Unresolved
from geotrace.figure.facts import Relation
from geotrace.solver.resolving import regions
from geotrace.solver.resolving.parts import Parts


def lower(parts: Parts, expression: Expression) -> Expression:
    """The expression in primitive measures alone."""

    def lower_leaf(leaf: Expression) -> Expression:
        return _MEASURES[leaf.kind](parts, *leaf.args) if isinstance(leaf, Measure) else leaf

    for node in walk(expression):
        match node:
            case Operation(op="sin" | "cos" | "tan", args=(Measure(kind=kind) as measure,)):
                if kind not in ("angle", "arc"):
                    raise Unresolved(f"{measure} is not an angle")
    return substitute(expression, lower_leaf)


def _length(parts: Parts, part: Part) -> Expression:
    return length(*parts.line(part))


def _angle(parts: Parts, part: Part) -> Expression:
    if not part.points and part.names[0] not in parts.angles:
        return Unknown(str(part))
    drawing = parts.drawing
    if len(part.points) == 1 and not drawing.problem.lines and not drawing.rays(part.points[0]):
        return Unknown(str(part))
    return angle(*parts.angle(part))


def _distance(parts: Parts, origin: Part, target: Part) -> Expression:
    line = parts.line(target)
    points = origin.names if origin.kind == "point" else parts.line(origin)
    for point in points:
        if foot := parts.stated_foot(point, line):
            return length(point, foot)
    return apply("/", apply("*", 2, regions.polygon_area((points[0], *line))), length(*line))


def _height(parts: Parts, part: Part) -> Expression:
    drawing, polygon = parts.drawing, parts.polygon(part)
    level = sorted(plane.sides(polygon), key=lambda s: plane.slant(drawing.direction(s), 1) // 10)
    feet = [(apex, parts.stated_foot(apex, base)) for base in level for apex in polygon]
    # A height that is drawn for the purpose comes before a side that happens to be one.
    for apex, foot in sorted(feet, key=lambda found: found[1] in polygon):
        if foot:
            return length(apex, foot)
    offsets = {name: abs(plane.along(*drawing.at((name, *level[0]))).imag) for name in polygon}
    apex = max(polygon, key=offsets.__getitem__)
    return _distance(parts, Part("point", (apex,)), Part("segment", level[0]))


def _side(parts: Parts, part: Part) -> Expression:
    return length(*parts.polygon(part)[:2])


def _radius(parts: Parts, part: Part) -> Expression:
    if part.kind == "polygon":
        circle = parts.drawing.circle(Part("circle", parts.polygon(part)))
    else:
        names = part.names[1:2] if part.kind == "sector" else part.names
        circle = parts.drawing.circle(Part("circle", names))
    return regions.radius(parts.drawing, circle)


def _apothem(parts: Parts, part: Part) -> Expression:
    half_angle = apply("/", 180, len(parts.polygon(part)))
    return apply("/", _side(parts, part), apply("*", 2, apply("tan", half_angle)))


def _scale(parts: Parts, first: Part, second: Part) -> Expression:
    one, other = parts.pair(first, second)
    return apply("/", length(*one[:2]), length(*other[:2]))


def _other_of_pair(parts: Parts, part: Part) -> Part:
    """Of two similar figures, "the figure" is the one whose area or perimeter is not given."""
    is_vague = part.kind in ("polygon", "figure", "shaded") and not part.names
    unnamed = Relation("similar", (Part("polygon"), Part("polygon")))
    if not is_vague or unnamed not in parts.relations:
        return part
    given = [set(polygon) for polygon in parts.drawing.polygons]
    others = [polygon for polygon in parts.pair(*unnamed.args) if set(polygon) not in given]
    return Part("polygon", others[0]) if len(others) == 1 else part


def _area(parts: Parts, part: Part) -> Expression:
    part = _other_of_pair(parts, part)
    if part.kind == "polygon":
        return regions.polygon_area(parts.polygon(part))
    return regions.area(parts.drawing, parts.loops(part))


def _perimeter(parts: Parts, part: Part) -> Expression:
    part = _other_of_pair(parts, part)
    if part.kind == "polygon":
        return regions.total([length(*side) for side in plane.sides(parts.polygon(part))])
    return regions.perimeter(parts.drawing, parts.loops(part))


_MEASURES: dict[str, Callable[..., Expression]] = {
    "length": _length,
    "angle": _angle,
    "arc": lambda parts, part: regions.sweep_of(parts.arc(part)),
    "arc_length": lambda parts, part: regions.edge_length(parts.drawing, parts.arc(part)),
    "radius": _radius,
    "diameter": lambda parts, part: apply("*", 2, _radius(parts, part)),
    "perimeter": _perimeter,
    "area": _area,
    "distance": _distance,
    "height": _height,
    "side": _side,
    "apothem": _apothem,
    "scale": _scale,
}
