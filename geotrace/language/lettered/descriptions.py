"""Things that a question describes by their role alone: "the diagonals", "the tangent at C"."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from geotrace.algebra.expression import Measure, Part, angle, apply, length, number
from geotrace.algebra.units import DEGREES
from geotrace.figure.facts import Equation, canonical, parts_of
from geotrace.figure.kinds import ARCS, LINES
from geotrace.language.discourse import (
    Discourse,
    Locus,
    Misfit,
    Thing,
    Things,
    corner_of,
    ends_of,
    only,
    parts_among,
    point,
    require,
    segment,
    sides_of,
    whole_line,
)
from geotrace.language.lettered.casting import Setting
from geotrace.language.lettered.line_roles import drop_perpendicular, full_angle
from geotrace.language.lettered.roles import ROLES, play
from geotrace.language.lettered.shapes import has_shape

# How far-fetched "the bisector of A and B" is as two bisectors, against one bisector and B.
SINGULAR_FOR_MANY = 0.3
# A corner that is drawn this near to 90 degrees is the one meant by "the right angle".
DRAWN_RIGHT_DEGREES = 8.0
_CENTERS = {"median": "centroid", "bisector": "incenter"} | dict.fromkeys(
    ("altitude", "height"), "orthocenter"
)


def describe(state: Discourse, role: str, plural: bool, setting: Setting) -> Things:
    """The things that play a role in a setting."""
    require(role in _DESCRIBERS)
    require(
        role not in ("side", "leg", "base", "hypotenuse") or state.names or state.drawing.points
    )
    require(all(getattr(owner, "kind", "locus") in ROLES[role].owners for owner in setting.owners))
    things = _DESCRIBERS[role](state, role, setting)
    if role == "tangent" and plural and len(setting.through) == 1 and not state.drawing.points:
        things = [*things, *_DESCRIBERS[role](state, role, setting)]
    if role != "diagonal" and plural != (len(things) > 1):
        state.doubt += SINGULAR_FOR_MANY
    return things


def extension(line: Part, backwards: bool = False) -> Locus:
    """What lies beyond the second end of a segment."""
    start, end = ends_of(line)[:: -1 if backwards else 1]

    def admit(state: Discourse, points: tuple[str, ...]) -> None:
        name = points[-1]
        require(name not in (start, end))
        if state.drawing.is_between(start, name, end):
            state.place(start, segment(name, end))
        else:
            state.place(end, segment(start, name))

    return Locus(admit)


def beyond(line: Thing, end: str) -> Locus:
    """What lies beyond one of a segment's ends."""
    require(end in ends_of(line))
    return extension(segment(*ends_of(line)), backwards=end == ends_of(line)[0])


def _line_playing(role: str, setting: Setting, known: tuple[str, ...]) -> Locus:
    """A line that takes its name, and plays its role, once two of its points are known."""

    def admit(state: Discourse, points: tuple[str, ...]) -> None:
        side = setting.owner("segment")
        if len(points) > 2:
            state.place(points[-1], whole_line(segment(*points[:2])))
        elif len(points) == 2:
            if side and role == "perpendicular_bisector":
                state.retract(Equation(*(length(points[0], end) for end in side.names)))
            play(state, role, [segment(*points)], replace(setting, through=()))
        elif side and role == "perpendicular_bisector":
            require(points[0] not in side.names)
            state.equate(length(points[0], side.names[0]), length(points[0], side.names[1]))
        elif role == "tangent":
            state.place(points[0], state.circle(setting.owners))

    return Locus(admit, known)


def _lines_through(state: Discourse, role: str, setting: Setting) -> Things:
    """Tangents, parallels and perpendiculars, one through each of some points."""
    names = setting.through or setting.at or state.through
    lines = parts_among(setting.owners, *LINES)
    require(names and (lines or role == "tangent"))
    if len(lines) > 1:
        names = names * len(lines) if len(names) == 1 else names
        require(len(names) == len(lines))
    settings = [Setting([line]) for line in lines] if len(lines) > 1 else None
    loci = []
    for index, name in enumerate(names):
        at = (name,) if role == "tangent" and setting.at else ()
        own = settings[index] if settings else Setting(setting.owners, at=at)
        loci.append(_line_playing(role, own, (name,)))
    if role == "perpendicular":
        state.footless += tuple(
            (locus, line) for locus, line in zip(loci, lines * len(loci), strict=False)
        )
    return loci


def _concurrent(state: Discourse, role: str, setting: Setting) -> Things:
    """All three of a triangle's medians, altitudes or bisectors. A point may be on all or none."""
    triangle = setting.polygon(state, 3)
    require(not setting.through and state.says("intersect", "intersection", "concur"))

    def admit(state: Discourse, points: tuple[str, ...]) -> None:
        state.relate(_CENTERS[role], point(only(points)), triangle)

    return [Locus(admit) for _ in triangle.names]


def _bisectors(state: Discourse, role: str, setting: Setting) -> Things:
    if role == "bisector" and not setting.owner("angle"):
        return _concurrent(state, role, setting)
    corners = [full_angle(state, c, setting) for c in parts_among(setting.owners, "angle")]
    require(corners and all(corner.points for corner in corners))
    return [_line_playing(role, Setting([c]), (c.names[len(c.names) // 2],)) for c in corners]


def _perpendicular_bisectors(state: Discourse, role: str, setting: Setting) -> Things:
    sides = parts_among(setting.owners, "segment") or sides_of(setting.polygon(state, 3))
    return [_line_playing(role, Setting([side]), ()) for side in sides]


def _diagonals(state: Discourse, role: str, setting: Setting) -> Things:
    a, b, c, d = setting.polygon(state, 4).names
    return [segment(a, c), segment(b, d)]


def _sides(state: Discourse, role: str, setting: Setting) -> Things:
    return sides_of(setting.polygon(state))


def _legs(state: Discourse, role: str, setting: Setting) -> Things:
    """A triangle's legs, or the sides of a trapezoid that are not drawn parallel."""
    polygon, drawn = setting.polygon(state), state.drawing
    if len(polygon.names) == 3:
        apex = apex_of(state, polygon)
        return [segment(apex, name) for name in polygon.names if name != apex]
    sides = sides_of(polygon)
    require(len(sides) == 4)
    stated = [set(map(canonical, fact.args)) for fact in state.relations("parallel")]
    for bases, legs in ((sides[::2], sides[1::2]), (sides[1::2], sides[::2])):
        if set(map(canonical, bases)) in stated:
            return legs
    require(drawn.has(*(name for side in sides for name in side.names)))

    def skew(pair: list[Part]) -> float:
        turn = (drawn.direction(*pair[0].names) - drawn.direction(*pair[1].names)) % 180
        return min(turn, 180 - turn)

    return max(sides[::2], sides[1::2], key=skew)


def apex_of(state: Discourse, triangle: Part) -> str:
    """The vertex between a triangle's equal sides, or else at its right angle."""
    equal = [
        {canonical(part) for part in parts_of(fact)}
        for fact in state.facts
        if isinstance(fact, Equation)
        and isinstance(fact.left, Measure)
        and isinstance(fact.right, Measure)
    ]
    for name in triangle.names:
        if {canonical(segment(name, other)) for other in triangle.names if other != name} in equal:
            return name
    if has_shape(state, triangle, "isosceles") and state.drawing.has(*triangle.names):
        drawn = state.drawing
        corners = [corner_of(triangle, name).names for name in triangle.names]
        return min(corners, key=lambda c: abs(drawn.length(*c[:2]) - drawn.length(*c[1:])))[1]
    return right_corner(state, triangle)


def _base(state: Discourse, role: str, setting: Setting) -> Things:
    triangle = setting.polygon(state, 3)
    require(has_shape(state, triangle, "isosceles"))
    apex = apex_of(state, triangle)
    return [segment(*(name for name in triangle.names if name != apex))]


def right_corner(state: Discourse, triangle: Part, is_right: bool = False) -> str:
    """The vertex of a triangle's right angle, as it is stated or, if it `is_right`, drawn."""
    square = {frozenset(map(canonical, fact.args)) for fact in state.relations("perpendicular")}
    right_angles = (number(90), apply("*", 90, DEGREES))
    for name in triangle.names:
        start, _, end = corner_of(triangle, name).names
        spellings = (angle(name), angle(start, name, end), angle(end, name, start))
        legs = frozenset(canonical(segment(name, other)) for other in (start, end))
        if legs in square or any(
            Equation(x, y) in state.facts for x in spellings for y in right_angles
        ):
            return name
    if (is_right or has_shape(state, triangle, "right")) and state.drawing.has(*triangle.names):
        for name in triangle.names:
            if (
                abs(state.drawing.angle(*corner_of(triangle, name).names) - 90)
                < DRAWN_RIGHT_DEGREES
            ):
                return name
    raise Misfit


def _hypotenuse(state: Discourse, role: str, setting: Setting) -> Things:
    triangle = setting.polygon(state, 3)
    corner = right_corner(state, triangle, is_right=True)
    return [segment(*(name for name in triangle.names if name != corner))]


def _cevians(state: Discourse, role: str, setting: Setting) -> Things:
    """Medians or altitudes from named vertices or to a named side, or a trapezoid's median."""
    side = setting.owner("segment")
    if setting.through:
        require(not side or len(setting.through) == 1)
        return [_cevian_from(state, role, vertex, setting) for vertex in setting.through]
    if side:
        triangle = setting.polygon(state, 3, *side.names)
        vertex = only([name for name in triangle.names if name not in side.names])
        return [_cevian_from(state, role, vertex, setting)]
    if len(setting.polygon(state).names) == 3:
        return _concurrent(state, role, setting)
    require(role == "median")
    ends = [_new_point(state, "midpoint", Setting([leg])) for leg in _legs(state, role, setting)]
    return [segment(*ends)]


def opposite_side(state: Discourse, vertex: str, setting: Setting) -> Part:
    """The side that is named, or else the one that faces a vertex of the triangle."""
    if side := setting.owner("segment"):
        return side
    others = [name for name in setting.polygon(state, 3, vertex).names if name != vertex]
    require(len(others) == 2)
    return segment(*others)


def _cevian_from(state: Discourse, role: str, vertex: str, setting: Setting) -> Part:
    side = opposite_side(state, vertex, setting)
    if role == "median":
        return segment(vertex, _new_point(state, "midpoint", Setting([side])))
    line = segment(vertex, state.new_point())
    drop_perpendicular(state, line, side, line.names[1])
    return line


def _new_point(state: Discourse, role: str, setting: Setting) -> str:
    wholes = [canonical(part) for part in parts_among(setting.owners, "segment")]
    for fact in state.relations("midpoint") if role == "midpoint" else ():
        if [canonical(fact.args[1])] == wholes:
            return fact.args[0].names[0]
    name = state.new_point()
    play(state, role, [point(name)], setting)
    return name


def _points(state: Discourse, role: str, setting: Setting) -> Things:
    circle = state.circle(setting.owners)
    if role == "center" and len(circle.names) == 1 and not setting.owner("polygon"):
        return [point(circle.names[0])]
    if role == "midpoint":
        wholes = parts_among(setting.owners, *LINES, *ARCS)
        require(wholes)
        return [point(_new_point(state, role, Setting([whole]))) for whole in wholes]
    return [point(_new_point(state, role, setting))]


def _circle(state: Discourse, role: str, setting: Setting) -> Things:
    polygon = setting.polygon(state)
    if role == "circumcircle":
        circle = Part("circle", polygon.names[:3])
    else:
        circle = Part("circle", () if state.drawing.points else (state.new_point(),))
    play(state, role, [state.mention(circle)], setting)
    return [circle]


_DESCRIBERS: dict[str, Callable[[Discourse, str, Setting], Things]] = {
    **dict.fromkeys(("tangent", "parallel", "perpendicular"), _lines_through),
    **dict.fromkeys(("bisector", "outer_bisector"), _bisectors),
    **dict.fromkeys(("median", "altitude", "height"), _cevians),
    **dict.fromkeys(("incircle", "circumcircle"), _circle),
    **dict.fromkeys(("center", "midpoint", "intersection", "centroid"), _points),
    **dict.fromkeys(("incenter", "circumcenter", "orthocenter"), _points),
    "perpendicular_bisector": _perpendicular_bisectors,
    "diagonal": _diagonals,
    "side": _sides,
    "leg": _legs,
    "base": _base,
    "hypotenuse": _hypotenuse,
}
