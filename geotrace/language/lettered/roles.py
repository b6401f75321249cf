"""Roles such as chord, altitude or midpoint, and the facts that follow from playing one.

"AD is a median of △ABC", "the median AD of △ABC" and "△ABC has the median AD" all come here.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace

from geotrace.algebra.expression import Measure, Part, apply, length, number
from geotrace.figure.facts import Equation
from geotrace.figure.kinds import ARCS, LINES
from geotrace.language.discourse import (
    Discourse,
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
    require,
    segment,
    whole_line,
)
from geotrace.language.lettered import circle_roles, line_roles
from geotrace.language.lettered.casting import Setting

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


def _center_of_polygon(kind: str) -> Cast:
    return lambda state, thing, setting: state.relate(kind, thing, setting.polygon(state))


def _right_angle(state: Discourse, corner: Thing, setting: Setting) -> None:
    if parts_among([corner], "point"):
        corner = corner_of(setting.polygon(state, None, name_of(corner)), name_of(corner))
    state.equate(Measure("angle", (part_of(corner, "angle"),)), number(90))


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
    "chord": Role(circle_roles.cast_chord, _CIRCLE, _CIRCLE),
    "common_chord": Role(circle_roles.cast_common_chord, _CIRCLE),
    "cevian": Role(line_roles.cast_to_opposite_side, _SIDE, ("segment",)),
    "vertex_angle": Role(line_roles.cast_apex, _POLYGON),
    "apex": Role(line_roles.cast_apex, _POLYGON),
    "axis_of_symmetry": Role(line_roles.cast_axis_of_symmetry, _POLYGON),
    "diameter": Role(circle_roles.cast_diameter, _CIRCLE, _CIRCLE),
    "radius": Role(circle_roles.cast_radius, (*_CIRCLE, "sector"), _CIRCLE),
    "center": Role(circle_roles.cast_center, (*_CIRCLE, *_POLYGON), _CIRCLE),
    "tangent": Role(circle_roles.cast_tangent, _CIRCLE, _CIRCLE),
    "tangent_point": Role(_ANY_POINT, (*LINES, *_CIRCLE)),
    "perpendicular": Role(line_roles.cast_perpendicular, LINES, LINES),
    "foot": Role(_ANY_POINT, (*LINES, *_POLYGON)),
    "projection": Role(_ANY_POINT, LINES),
    "parallel": Role(line_roles.cast_parallel, LINES, LINES),
    "altitude": Role(line_roles.cast_altitude, _SIDE, ("segment",)),
    "height": Role(line_roles.cast_altitude, _SIDE, ("segment",)),
    "median": Role(line_roles.cast_median, _SIDE, ("segment",)),
    "bisector": Role(line_roles.cast_bisector, ("angle", *_POLYGON), ("angle",)),
    "outer_bisector": Role(line_roles.cast_outer_bisector, ("angle", *_POLYGON), ("angle",)),
    "perpendicular_bisector": Role(line_roles.cast_perpendicular_bisector, _SIDE, ("segment",)),
    "hypotenuse": Role(line_roles.cast_hypotenuse, _POLYGON),
    "leg": Role(_is_a("segment"), _POLYGON),
    "base": Role(line_roles.cast_base, _POLYGON),
    "base_angle": Role(_is_a("angle"), _POLYGON),
    "side": Role(_is_a("segment"), (*_POLYGON, "angle")),
    "opposite_side": Role(_is_a("segment"), _POLYGON),
    "diagonal": Role(_is_a("segment"), _POLYGON),
    "midpoint": Role(_midpoint, (*LINES, *ARCS, *_POLYGON), (*LINES, *ARCS)),
    "golden_point": Role(_golden_point, ("segment",)),
    "trisection_point": Role(_ANY_POINT, ("segment", "arc")),
    "intersection": Role(_intersection, _CURVES),
    "incircle": Role(circle_roles.cast_incircle, _POLYGON),
    "circumcircle": Role(circle_roles.cast_circumcircle, _POLYGON),
    "semicircle": Role(circle_roles.cast_semicircle, _CIRCLE),
    "right_angle": Role(_right_angle, _POLYGON),
    "inscribed_angle": Role(circle_roles.cast_inscribed_angle, (*_CIRCLE, *ARCS, "segment")),
    "central_angle": Role(circle_roles.cast_central_angle, (*_CIRCLE, *ARCS, "segment", "sector")),
    "exterior_angle": Role(_is_a("angle"), _POLYGON),
    **{
        kind: Role(_center_of_polygon(kind), _POLYGON, _POLYGON)
        for kind in ("centroid", "incenter", "circumcenter", "orthocenter")
    },
}
_ROLES_AT_A_POINT = ("tangent", "perpendicular", "perpendicular_bisector")
# Roles whose players are cast together. Each says whether it could be.
_TEAM_ROLES: dict[str, Callable[[Discourse, Things, Setting], bool]] = {
    "tangent_point": circle_roles.cast_tangent_points,
    "foot": line_roles.cast_feet,
    "projection": line_roles.cast_feet_from,
    "leg": line_roles.cast_legs,
    "base": line_roles.cast_bases,
    "base_angle": line_roles.cast_base_angles,
    "trisection_point": _trisection_points,
}
