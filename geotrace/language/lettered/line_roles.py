"""The facts that follow from a role among lines and in polygons: altitude, bisector, base."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

from geotrace.algebra.expression import Part, angle, apply, length, number
from geotrace.figure.facts import Equation, Relation
from geotrace.figure.kinds import LINES
from geotrace.language.discourse import (
    Discourse,
    Misfit,
    Thing,
    Things,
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
    whole_line,
)
from geotrace.language.lettered.casting import Setting
from geotrace.language.lettered.shapes import has_shape
from geotrace.language.measures import own_measure

# Mirror images are drawn as far from the ends of their axis to within this share of its length.
MIRROR_SLACK = 0.15
_TRAPEZOIDS = ("trapezoid", "isosceles_trapezoid")


def drop_perpendicular(state: Discourse, line: Thing, base: Thing, foot: str | None) -> None:
    state.relate("perpendicular", line, base)
    if foot is None:
        state.footless += ((line, base),)
        return
    for each in (line, base):
        state.place(foot, whole_line(each))


def cast_perpendicular(state: Discourse, line: Thing, setting: Setting) -> None:
    """A perpendicular that is dropped from one of its ends has the other for its foot."""
    base, ends = only(setting.owners), part_of(line, *LINES).points
    is_dropped = set(setting.through) & set(ends) - set(part_of(base, *LINES).names)
    feet = [end for end in ends if is_dropped and end not in setting.through]
    is_segment = part_of(line, *LINES).kind == "segment" and not state.says("through")
    drop_perpendicular(state, line, base, next(iter(setting.at or feet * is_segment), None))


def cast_feet_from(state: Discourse, points: Things, setting: Setting) -> bool:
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


def cast_feet(state: Discourse, points: Things, setting: Setting) -> bool:
    if setting.through:
        return cast_feet_from(state, points, setting)
    require(len(state.footless) >= len(points) and not setting.owners)
    for foot, lines in zip(points, state.footless[-len(points) :], strict=True):
        for line in lines:
            state.place(name_of(foot), whole_line(line))
    state.footless = state.footless[: -len(points)]
    return True


def cast_parallel(state: Discourse, line: Thing, setting: Setting) -> None:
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


def cast_to_opposite_side(state: Discourse, line: Thing, setting: Setting) -> None:
    _, foot, side = _cevian(state, line, setting)
    state.place(foot, side)


def cast_altitude(state: Discourse, line: Thing, setting: Setting) -> None:
    polygon = setting.owner("polygon")
    if polygon and len(polygon.names) == 4 and not setting.owner("segment"):
        feet = [name for name in ends_of(line) if name not in polygon.names]
        drawn = state.side_with(feet[0], polygon) if len(feet) == 1 else None
        setting = replace(setting, owners=[*setting.owners, *filter(None, [drawn])])
    _, foot, side = _cevian(state, line, setting)
    drop_perpendicular(state, line, side, foot)


def cast_median(state: Discourse, line: Thing, setting: Setting) -> None:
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


def cast_bisector(state: Discourse, line: Thing, setting: Setting) -> None:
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


def cast_outer_bisector(state: Discourse, line: Thing, setting: Setting) -> None:
    corner = full_angle(state, only(parts_among(setting.owners, "angle")), setting)
    require(len(corner.names) == 3 and corner.names[1] in ends_of(line))
    start, vertex, end = corner.names
    far = only([name for name in ends_of(line) if name != vertex])
    total = apply("+", angle(start, vertex, far), angle(end, vertex, far))
    state.equate(total, number(180))


def cast_perpendicular_bisector(state: Discourse, line: Thing, setting: Setting) -> None:
    names = part_of(line, *LINES).points
    if not (side := setting.owner("segment")):
        sides = [state.side_with(name, setting.polygon(state, 3)) for name in names]
        side = only([found for found in sides if found])
    require(not set(names) & set(side.names))
    drop_perpendicular(state, line, side, next(iter(setting.at), None))
    if state.is_proving and names:
        drawn = (n for n in state.drawing.points if state.drawing.is_between(n, *side.names))
        crossings = (n for n in drawn if n in names or state.drawing.is_between(n, *names))
        middle = next(iter((*setting.at, *crossings)), None) or state.new_point()
        state.relate("midpoint", point(middle), side)
        state.place(middle, whole_line(line))
        return
    for name in (*names, *setting.at):
        state.equate(length(name, side.names[0]), length(name, side.names[1]))
        if name in setting.at or state.drawing.is_between(name, *side.names):
            state.retract(Equation(length(name, side.names[0]), length(name, side.names[1])))
            state.relate("midpoint", point(name), side)
    if not names:
        middle = state.new_point()
        state.relate("midpoint", point(middle), side)
        state.place(middle, line)


def cast_hypotenuse(state: Discourse, line: Thing, setting: Setting) -> None:
    start, end = ends_of(line)
    triangle = setting.polygon(state, 3, start, end)
    corner = only([name for name in triangle.names if name not in (start, end)])
    state.relate("perpendicular", segment(corner, start), segment(corner, end))


def cast_legs(state: Discourse, lines: Things, setting: Setting) -> bool:
    if len(lines) != 2 or not state.polygons:
        return False
    polygon = setting.polygon(state, None, *ends_of(lines[0]), *ends_of(lines[1]))
    if has_shape(state, polygon, "right"):
        state.relate("perpendicular", *lines)
    if has_shape(state, polygon, "isosceles", "isosceles_trapezoid"):
        state.equate(length(*ends_of(lines[0])), length(*ends_of(lines[1])))
    return True


def cast_bases(state: Discourse, lines: Things, setting: Setting) -> bool:
    if len(lines) == 2:
        state.relate("parallel", *lines)
    return len(lines) == 2


def cast_base_angles(state: Discourse, corners: Things, setting: Setting) -> bool:
    if len(corners) == 2:
        state.equate(*map(own_measure, corners))
    return len(corners) == 2


def cast_base(state: Discourse, line: Thing, setting: Setting) -> None:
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


def cast_apex(state: Discourse, vertex: Thing, setting: Setting) -> None:
    names = part_of(vertex, "point", "angle").names
    name = names[len(names) // 2]
    start, _, end = corner_of(setting.polygon(state, 3, name), name).names
    cast_base(state, segment(start, end), setting)


def cast_axis_of_symmetry(state: Discourse, line: Thing, setting: Setting) -> None:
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
            cast_perpendicular_bisector(state, line, Setting([segment(name, twin)]))
