"""Roles such as chord, altitude or midpoint, and the facts that follow from playing one.

"AD is a median of △ABC", "the median AD of △ABC" and "△ABC has the median AD" all come here.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from geotrace.algebra.expression import Measure, Part, angle, apply, length, number
from geotrace.figure.facts import Equation, Relation
from geotrace.figure.kinds import ARCS, LINES
from geotrace.language.discourse import (
    Discourse,
    Locus,
    Misfit,
    Thing,
    Things,
    as_drawn,
    corner_of,
    ends_of,
    name_of,
    only,
    paired,
    part_of,
    parts_among,
    point,
    require,
    segment,
    sides_of,
    whole_line,
)
from geotrace.language.lettered.shapes import has_shape
from geotrace.language.measures import own_measure

# Mirror images are drawn as far from the ends of their axis to within this share of its length.
MIRROR_SLACK = 0.15
_TRAPEZOIDS = ("trapezoid", "isosceles_trapezoid")


@dataclass(frozen=True)
class Setting:
    """What a role is played in: "of △ABC", "on BC", "through P", "at A"."""

    owners: Things = ()
    through: tuple[str, ...] = ()
    at: tuple[str, ...] = ()

    def polygon(self, state: Discourse, corners: int | None = None, *having: str) -> Part:
        named = [part for part in parts_among(self.owners, "polygon") if part.names]
        require(not named or corners in (None, len(named[0].names)))
        return named[0] if named else state.polygon(corners, having)

    def owner(self, *kinds: str) -> Part | None:
        return next(iter(parts_among(self.owners, *kinds)), None)


Cast = Callable[[Discourse, Thing, Setting], None]


@dataclass(frozen=True)
class Role:
    """How to state that one thing plays a role, and the kinds of thing that it is played in.

    Several owners of the `shared` kinds are shared out, one to each player.
    """

    cast: Cast
    owners: tuple[str, ...]
    shared: tuple[str, ...] = ()


def play(state: Discourse, role: str, players: Things, setting: Setting) -> None:
    """State that some things play a role."""
    kinds = ROLES[role].owners
    require(all(getattr(owner, "kind", "locus") in kinds for owner in setting.owners))
    require(not setting.at or role in _ROLES_AT_A_POINT)
    if role in _TEAM_ROLES and _TEAM_ROLES[role](state, players, setting):
        return
    if role == "midpoint" and len(sides := parts_among(setting.owners, "segment")) > 1:
        setting = Setting(_sides_halved(state, list(map(name_of, players)), sides))
    for player, own in share_out(role, players, setting):
        ROLES[role].cast(state, player, own)
        for name in own.through:
            state.place(name, whole_line(player))


def _sides_halved(state: Discourse, names: list[str], sides: list[Part]) -> list[Part]:
    """In "M and N are midpoints of the sides", the picture shows which sides they are."""
    if 1 < len(names) < len(sides):
        return [only([s for s in sides if state.drawing.is_between(n, *s.names)]) for n in names]
    return as_drawn(state, names, sides)


def share_out(role: str, players: Things, setting: Setting) -> list[tuple[Thing, Setting]]:
    """Each player with its own part of the setting, as "respectively" gives them."""
    shared = parts_among(setting.owners, *ROLES[role].shared)
    common = [owner for owner in setting.owners if owner not in shared]
    cast = [(player, setting) for player in players]
    if len(shared) > 1:
        cast = [(p, replace(setting, owners=[one, *common])) for p, one in paired(players, shared)]
    if len(setting.at) > 1:
        require(len(setting.at) == len(cast))
        cast = [(p, replace(own, at=(at,))) for (p, own), at in zip(cast, setting.at, strict=True)]
    if len(setting.through) == len(cast) > 1:
        pairs = zip(cast, setting.through, strict=True)
        cast = [(player, replace(own, through=(name,))) for (player, own), name in pairs]
    return cast


def _chord(state: Discourse, line: Thing, setting: Setting) -> None:
    for end in ends_of(line):
        state.place(end, state.circle(setting.owners))


def _common_chord(state: Discourse, line: Thing, setting: Setting) -> None:
    circles = parts_among(setting.owners, "circle") or state.circles
    require(len(circles) == 2)
    for circle in circles:
        _chord(state, line, Setting([circle]))


def _diameter(state: Discourse, line: Thing, setting: Setting) -> None:
    circle = state.circle(setting.owners)
    require(not set(ends_of(line)) & set(circle.names) or len(circle.names) == 3)
    state.relate("diameter", segment(*ends_of(line)), circle)


def _radius(state: Discourse, line: Thing, setting: Setting) -> None:
    circle, ends = state.circle(setting.owners), ends_of(line)
    if not circle.names and (
        centers := [n for n in ends if n == "O" or n in state.drawing.centers]
    ):
        circle = state.mention(Part("circle", (centers[0],)))
    if len(circle.names) == 1 and circle.names[0] in ends:
        state.place(ends[ends[0] == circle.names[0]], circle)
    else:
        state.equate(length(*ends), Measure("radius", (circle,)))


def _center(state: Discourse, thing: Thing, setting: Setting) -> None:
    owner, name = setting.owner("polygon") or state.circle(setting.owners), name_of(thing)
    if owner.names != (name,):
        require(len(owner.names) != 1)
        state.relate("center", thing, owner)
        if owner.kind == "circle" and not owner.names:
            state.mention(Part("circle", (name,)))


def touch(state: Discourse, line: Thing, circle: Part, at: str | None) -> None:
    """State that a line or a circle is tangent to a circle, perhaps at a known point."""
    line = part_of(line, *LINES, "circle")
    if at is None:
        state.relate("tangent", line, circle)
        return
    require(circle.names != (at,))
    state.retract(Relation("tangent", (line, circle)))
    state.relate("tangent_at", line, circle, point(at))


def _tangent(state: Discourse, line: Thing, setting: Setting) -> None:
    touch(state, line, state.circle(setting.owners), next(iter(setting.at), None))


def _tangent_points(state: Discourse, points: Things, setting: Setting) -> bool:
    """Give the points of contact to the tangents that have none yet."""
    for locus, each in zip(state.topic, points, strict=False):
        if isinstance(locus, Locus):
            state.place(name_of(each), locus)
    lines = parts_among(setting.owners, *LINES)
    open_ones = [fact.args for fact in state.relations("tangent")][-len(points) :]
    tangents = [(line, state.circle(setting.owners)) for line in lines] or open_ones
    names = list(map(name_of, points))
    require(len(tangents) == len(names))
    if all(name in line.names for name, (line, _) in zip(names[::-1], tangents, strict=True)):
        names.reverse()
    circles = {each[0]: each[1] for each in tangents}
    for name, line in zip(names, as_drawn(state, names, [t[0] for t in tangents]), strict=True):
        touch(state, line, circles[line], name)
    return True


def drop_perpendicular(state: Discourse, line: Thing, base: Thing, foot: str | None) -> None:
    state.relate("perpendicular", line, base)
    if foot is None:
        state.footless += ((line, base),)
        return
    for each in (line, base):
        state.place(foot, whole_line(each))


def _perpendicular(state: Discourse, line: Thing, setting: Setting) -> None:
    """A perpendicular that is dropped from one of its ends has the other for its foot."""
    base, ends = only(setting.owners), part_of(line, *LINES).points
    is_dropped = set(setting.through) & set(ends) - set(part_of(base, *LINES).names)
    feet = [end for end in ends if is_dropped and end not in setting.through]
    is_segment = part_of(line, *LINES).kind == "segment" and not state.says("through")
    drop_perpendicular(state, line, base, next(iter(setting.at or feet * is_segment), None))


def _feet_from(state: Discourse, points: Things, setting: Setting) -> bool:
    """The feet of the perpendiculars from some points to some lines, or to a triangle's sides."""
    lines = parts_among(setting.owners, *LINES)
    for name in () if lines else setting.through:
        start, _, end = corner_of(setting.polygon(state, 3, name), name).names
        lines.append(segment(start, end))
    drops = paired(setting.through, lines)
    require(len(drops) == len(points))
    for foot, (start, base) in zip(map(name_of, points), drops, strict=True):
        drop_perpendicular(state, segment(start, foot), base, foot)
    return True


def _feet(state: Discourse, points: Things, setting: Setting) -> bool:
    if setting.through:
        return _feet_from(state, points, setting)
    require(len(state.footless) >= len(points) and not setting.owners)
    for foot, lines in zip(points, state.footless[-len(points) :], strict=True):
        for line in lines:
            state.place(name_of(foot), whole_line(line))
    state.footless = state.footless[: -len(points)]
    return True


def _parallel(state: Discourse, line: Thing, setting: Setting) -> None:
    state.relate("parallel", line, only(setting.owners))


def _cevian(state: Discourse, line: Thing, setting: Setting) -> tuple[str, str, Part]:
    """The vertex that a triangle's line starts from, its other end, and the side opposite."""
    ends, side = ends_of(line), setting.owner("segment")
    if side and len(setting.through) == 1 and setting.through[0] in ends:
        return setting.through[0], ends[ends[0] == setting.through[0]], side
    if side and not setting.owner("polygon"):
        corners = {
            name for p in state.polygons if set(side.names) < set(p.names) for name in p.names
        }
        vertex, foot = ends[::-1] if ends[1] in corners and ends[0] not in corners else ends
        return vertex, foot, side
    polygons = [
        p for p in parts_among(setting.owners, "polygon") if p.names
    ] or state.known_polygons()
    for polygon in polygons:
        inside = [end for end in ends if end in polygon.names]
        if len(inside) == 1 and (side or len(polygon.names) == 3):
            others = [name for name in polygon.names if name not in inside]
            return inside[0], ends[ends[0] == inside[0]], side or segment(*others)
    raise Misfit


def _to_opposite_side(state: Discourse, line: Thing, setting: Setting) -> None:
    _, foot, side = _cevian(state, line, setting)
    state.place(foot, side)


def _altitude(state: Discourse, line: Thing, setting: Setting) -> None:
    polygon = setting.owner("polygon")
    if polygon and len(polygon.names) == 4 and not setting.owner("segment"):
        feet = [name for name in ends_of(line) if name not in polygon.names]
        drawn = state.side_with(feet[0], polygon) if len(feet) == 1 else None
        setting = replace(setting, owners=[*setting.owners, *filter(None, [drawn])])
    _, foot, side = _cevian(state, line, setting)
    drop_perpendicular(state, line, side, foot)


def _median(state: Discourse, line: Thing, setting: Setting) -> None:
    """Translations say "median" and "midline" for both a median and a midsegment."""
    try:
        _, foot, side = _cevian(state, line, setting)
    except Misfit:
        _midsegment(state, ends_of(line), setting.polygon(state))
    else:
        state.relate("midpoint", point(foot), side)


def _midsegment(state: Discourse, ends: tuple[str, str], polygon: Part) -> None:
    require(not set(ends) & set(polygon.names))
    sides = [state.side_with(end, polygon) for end in ends]
    if sides[0] and sides[1]:
        state.relate("midpoint", point(ends[0]), sides[0])
        state.relate("midpoint", point(ends[1]), sides[1])
        return
    require(len(polygon.names) == 3)
    apex, *others = polygon.names
    for end, other in zip(ends, others, strict=True):
        state.assume(Relation("midpoint", (point(end), segment(apex, other))))


def full_angle(state: Discourse, corner: Part, setting: Setting | None = None) -> Part:
    """An angle by three points, if it is a vertex of a polygon that the question names."""
    if len(corner.points) != 1:
        return corner
    polygons = [*parts_among(setting.owners if setting else (), "polygon"), *state.polygons]
    return next(
        (corner_of(p, corner.names[0]) for p in polygons if corner.names[0] in p.names), corner
    )


def _bisector(state: Discourse, line: Thing, setting: Setting) -> None:
    if corner := setting.owner("angle"):
        vertex = corner.points[len(corner.points) // 2 :][:1]
        ends = part_of(line, *LINES).points
        state.relate("bisects", line, full_angle(state, corner, setting))
        if vertex and ends and vertex[0] not in ends:
            state.place(vertex[0], whole_line(line))
        return
    vertex_name, foot, side = _cevian(state, line, setting)
    state.relate("bisects", line, Part("angle", (side.names[0], vertex_name, side.names[1])))
    if (
        setting.owner("polygon")
        and not state.drawing.has(foot, *side.names)
        or state.drawing.is_between(foot, *side.names)
    ):
        state.place(foot, side)


def _outer_bisector(state: Discourse, line: Thing, setting: Setting) -> None:
    corner = full_angle(state, only(parts_among(setting.owners, "angle")), setting)
    require(len(corner.names) == 3 and corner.names[1] in ends_of(line))
    start, vertex, end = corner.names
    far = only([name for name in ends_of(line) if name != vertex])
    total = apply("+", angle(start, vertex, far), angle(end, vertex, far))
    state.equate(total, number(180))


def _perpendicular_bisector(state: Discourse, line: Thing, setting: Setting) -> None:
    names = part_of(line, *LINES).points
    if not (side := setting.owner("segment")):
        sides = [state.side_with(name, setting.polygon(state, 3)) for name in names]
        side = only([found for found in sides if found])
    require(not set(names) & set(side.names))
    drop_perpendicular(state, line, side, next(iter(setting.at), None))
    for name in (*names, *setting.at):
        state.equate(length(name, side.names[0]), length(name, side.names[1]))
        if name in setting.at or state.drawing.is_between(name, *side.names):
            state.retract(Equation(length(name, side.names[0]), length(name, side.names[1])))
            state.relate("midpoint", point(name), side)
    if not names:
        middle = state.new_point()
        state.relate("midpoint", point(middle), side)
        state.place(middle, line)


def _hypotenuse(state: Discourse, line: Thing, setting: Setting) -> None:
    start, end = ends_of(line)
    triangle = setting.polygon(state, 3, start, end)
    corner = only([name for name in triangle.names if name not in (start, end)])
    state.relate("perpendicular", segment(corner, start), segment(corner, end))


def _legs(state: Discourse, lines: Things, setting: Setting) -> bool:
    if len(lines) != 2 or not state.polygons:
        return False
    polygon = setting.polygon(state, None, *ends_of(lines[0]), *ends_of(lines[1]))
    if has_shape(state, polygon, "right"):
        state.relate("perpendicular", *lines)
    if has_shape(state, polygon, "isosceles", "isosceles_trapezoid"):
        state.equate(length(*ends_of(lines[0])), length(*ends_of(lines[1])))
    return True


def _bases(state: Discourse, lines: Things, setting: Setting) -> bool:
    if len(lines) == 2:
        state.relate("parallel", *lines)
    return len(lines) == 2


def _base_angles(state: Discourse, corners: Things, setting: Setting) -> bool:
    if len(corners) == 2:
        state.equate(*map(own_measure, corners))
    return len(corners) == 2


def _base(state: Discourse, line: Thing, setting: Setting) -> None:
    ends = ends_of(line)
    for polygon in state.polygons:
        if set(ends) < set(polygon.names) and has_shape(state, polygon, *_TRAPEZOIDS):
            others = [name for name in polygon.names if name not in ends]
            state.relate("parallel", segment(*ends), segment(*others))
            return
        if set(ends) < set(polygon.names) and has_shape(state, polygon, "isosceles"):
            apex = only([name for name in polygon.names if name not in ends])
            state.equate(length(apex, ends[0]), length(apex, ends[1]))
            return


def _apex(state: Discourse, vertex: Thing, setting: Setting) -> None:
    names = part_of(vertex, "point", "angle").names
    name = names[len(names) // 2]
    start, _, end = corner_of(setting.polygon(state, 3, name), name).names
    _base(state, segment(start, end), setting)


def _axis_of_symmetry(state: Discourse, line: Thing, setting: Setting) -> None:
    """The picture shows which vertex is the mirror image of which."""
    polygon, ends, drawn = setting.polygon(state), ends_of(line), state.drawing
    require(drawn.has(*ends, *polygon.names))

    def unlikeness(name: str, other: str) -> float:
        return sum(abs(drawn.length(end, name) - drawn.length(end, other)) for end in ends)

    for name in polygon.names:
        others = [other for other in polygon.names if other != name]
        twin = min(others, key=partial(unlikeness, name))
        if unlikeness(name, twin) > MIRROR_SLACK * drawn.length(*ends):
            require(name in ends or drawn.joins(name, *ends))
        elif name < twin:
            _perpendicular_bisector(state, line, Setting([segment(name, twin)]))


def _midpoint(state: Discourse, thing: Thing, setting: Setting) -> None:
    owner = setting.owner(*LINES, *ARCS)
    whole = owner or state.side_with(name_of(thing), setting.polygon(state))
    if whole is None:
        raise Misfit
    require(name_of(thing) not in (whole.names[0], whole.names[-1]))
    state.relate("midpoint", thing, segment(*ends_of(whole)) if whole.kind in LINES else whole)


def _golden_point(state: Discourse, thing: Thing, setting: Setting) -> None:
    name, (start, end) = name_of(thing), ends_of(only(setting.owners))
    state.place(name, segment(start, end))
    drawn = state.drawing
    if drawn.has(name, start, end) and drawn.length(name, start) < drawn.length(name, end):
        start, end = end, start
    ratio = apply("/", apply("-", apply("sqrt", 5), 1), 2)
    state.assume(Equation(length(start, name), apply("*", ratio, length(start, end))))


def _trisection_points(state: Discourse, points: Things, setting: Setting) -> bool:
    whole, names = only(parts_among(setting.owners, "segment", "arc")), list(map(name_of, points))
    start, end, drawn = whole.names[0], whole.names[-1], state.drawing
    if drawn.has(start, end, *names):
        names.sort(key=lambda name: drawn.length(start, name))
    for name in names:
        state.place(name, whole)
    if len(names) == 2:
        state.equate(length(start, names[0]), length(*names))
        state.equate(length(*names), length(names[1], end))
        return True
    name = only(names)
    require(drawn.has(start, end, name) and whole.kind == "segment")
    near = min(start, end, key=lambda other: drawn.length(name, other))
    state.assume(Equation(length(start, end), apply("*", 3, length(near, name))))
    return True


def _intersection(state: Discourse, thing: Thing, setting: Setting) -> None:
    curves = [owner for owner in setting.owners if getattr(owner, "kind", "") != "polygon"]
    require(len(curves) > 1)
    for curve in curves:
        state.place(name_of(thing), curve)


def _incircle(state: Discourse, circle: Thing, setting: Setting) -> None:
    polygon = setting.owner("polygon") or state.polygon()
    state.relate("incircle", circle, polygon)
    for side in sides_of(polygon):
        touch(state, side, part_of(circle, "circle"), None)


def inscribe(state: Discourse, polygon: Part, circle: Part) -> None:
    """State that a polygon's vertices are on a circle. An unnamed one's are drawn there."""
    for name in polygon.names:
        if (name,) != circle.names:
            state.place(name, circle)


def _circumcircle(state: Discourse, circle: Thing, setting: Setting) -> None:
    inscribe(state, setting.owner("polygon") or state.polygon(), part_of(circle, "circle"))


def _center_of_polygon(kind: str) -> Cast:
    return lambda state, thing, setting: state.relate(kind, thing, setting.polygon(state))


def _right_angle(state: Discourse, corner: Thing, setting: Setting) -> None:
    if parts_among([corner], "point"):
        corner = corner_of(setting.polygon(state, None, name_of(corner)), name_of(corner))
    state.equate(Measure("angle", (part_of(corner, "angle"),)), number(90))


def _inscribed_angle(state: Discourse, corner: Thing, setting: Setting) -> None:
    for name in part_of(corner, "angle").points:
        state.place(name, state.circle(setting.owners))


def _central_angle(state: Discourse, corner: Thing, setting: Setting) -> None:
    names = part_of(corner, "angle").points
    circle = Part("circle", names[1:2])
    for name in names[::2] if circle in state.circles and not state.drawing.points else ():
        state.place(name, circle)


def _semicircle(state: Discourse, arc: Thing, setting: Setting) -> None:
    names = part_of(arc, "arc").names
    state.relate("diameter", segment(names[0], names[-1]), state.circle(setting.owners))


def _is_a(*kinds: str) -> Cast:
    """A role that adds no fact to what its player's name says."""

    def cast(state: Discourse, thing: Thing, setting: Setting) -> None:
        part_of(thing, *kinds)

    return cast


_POLYGON, _CIRCLE = ("polygon",), ("circle",)
_SIDE = ("segment", "polygon")
_CURVES = (*LINES, *ARCS, "circle", "locus", "polygon")
_ANY_POINT = _is_a("point")

ROLES = {
    "chord": Role(_chord, _CIRCLE, _CIRCLE),
    "common_chord": Role(_common_chord, _CIRCLE),
    "cevian": Role(_to_opposite_side, _SIDE, ("segment",)),
    "vertex_angle": Role(_apex, _POLYGON),
    "apex": Role(_apex, _POLYGON),
    "axis_of_symmetry": Role(_axis_of_symmetry, _POLYGON),
    "diameter": Role(_diameter, _CIRCLE, _CIRCLE),
    "radius": Role(_radius, (*_CIRCLE, "sector"), _CIRCLE),
    "center": Role(_center, (*_CIRCLE, *_POLYGON), _CIRCLE),
    "tangent": Role(_tangent, _CIRCLE, _CIRCLE),
    "tangent_point": Role(_ANY_POINT, (*LINES, *_CIRCLE)),
    "perpendicular": Role(_perpendicular, LINES, LINES),
    "foot": Role(_ANY_POINT, (*LINES, *_POLYGON)),
    "projection": Role(_ANY_POINT, LINES),
    "parallel": Role(_parallel, LINES, LINES),
    "altitude": Role(_altitude, _SIDE, ("segment",)),
    "height": Role(_altitude, _SIDE, ("segment",)),
    "median": Role(_median, _SIDE, ("segment",)),
    "bisector": Role(_bisector, ("angle", *_POLYGON), ("angle",)),
    "outer_bisector": Role(_outer_bisector, ("angle", *_POLYGON), ("angle",)),
    "perpendicular_bisector": Role(_perpendicular_bisector, _SIDE, ("segment",)),
    "hypotenuse": Role(_hypotenuse, _POLYGON),
    "leg": Role(_is_a("segment"), _POLYGON),
    "base": Role(_base, _POLYGON),
    "base_angle": Role(_is_a("angle"), _POLYGON),
    "side": Role(_is_a("segment"), (*_POLYGON, "angle")),
    "opposite_side": Role(_is_a("segment"), _POLYGON),
    "diagonal": Role(_is_a("segment"), _POLYGON),
    "midpoint": Role(_midpoint, (*LINES, *ARCS, *_POLYGON), (*LINES, *ARCS)),
    "golden_point": Role(_golden_point, ("segment",)),
    "trisection_point": Role(_ANY_POINT, ("segment", "arc")),
    "intersection": Role(_intersection, _CURVES),
    "incircle": Role(_incircle, _POLYGON),
    "circumcircle": Role(_circumcircle, _POLYGON),
    "semicircle": Role(_semicircle, _CIRCLE),
    "right_angle": Role(_right_angle, _POLYGON),
    "inscribed_angle": Role(_inscribed_angle, (*_CIRCLE, *ARCS, "segment")),
    "central_angle": Role(_central_angle, (*_CIRCLE, *ARCS, "segment", "sector")),
    "exterior_angle": Role(_is_a("angle"), _POLYGON),
    **{
        kind: Role(_center_of_polygon(kind), _POLYGON, _POLYGON)
        for kind in ("centroid", "incenter", "circumcenter", "orthocenter")
    },
}
_ROLES_AT_A_POINT = ("tangent", "perpendicular", "perpendicular_bisector")
# Roles whose players are cast together. Each says whether it could be.
_TEAM_ROLES: dict[str, Callable[[Discourse, Things, Setting], bool]] = {
    "tangent_point": _tangent_points,
    "foot": _feet,
    "projection": _feet_from,
    "leg": _legs,
    "base": _bases,
    "base_angle": _base_angles,
    "trisection_point": _trisection_points,
}
