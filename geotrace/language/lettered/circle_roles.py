"""The facts that follow from a role in a circle: chord, tangent, incircle, central angle."""

from __future__ import annotations

from geotrace.algebra.expression import Measure, Part, length
from geotrace.figure.facts import Relation
from geotrace.figure.kinds import LINES
from geotrace.language.discourse import (
    Discourse,
    Locus,
    Thing,
    Things,
    as_drawn,
    ends_of,
    name_of,
    part_of,
    parts_among,
    point,
    require,
    segment,
    sides_of,
)
from geotrace.language.lettered.casting import Setting


def cast_chord(state: Discourse, line: Thing, setting: Setting) -> None:
    for end in ends_of(line):
        state.place(end, state.circle(setting.owners))


def cast_common_chord(state: Discourse, line: Thing, setting: Setting) -> None:
    circles = parts_among(setting.owners, "circle") or state.circles
    require(len(circles) == 2)
    for circle in circles:
        cast_chord(state, line, Setting([circle]))


def cast_diameter(state: Discourse, line: Thing, setting: Setting) -> None:
    circle = state.circle(setting.owners)
    require(not set(ends_of(line)) & set(circle.names) or len(circle.names) == 3)
    state.relate("diameter", segment(*ends_of(line)), circle)


def cast_radius(state: Discourse, line: Thing, setting: Setting) -> None:
    circle, ends = state.circle(setting.owners), ends_of(line)
    if not circle.names and (
        centers := [n for n in ends if n == "O" or n in state.drawing.centers]
    ):
        circle = state.mention(Part("circle", (centers[0],)))
    if len(circle.names) == 1 and circle.names[0] in ends:
        state.place(ends[ends[0] == circle.names[0]], circle)
    else:
        state.equate(length(*ends), Measure("radius", (circle,)))


def cast_center(state: Discourse, thing: Thing, setting: Setting) -> None:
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


def cast_tangent(state: Discourse, line: Thing, setting: Setting) -> None:
    touch(state, line, state.circle(setting.owners), next(iter(setting.at), None))


def cast_tangent_points(state: Discourse, points: Things, setting: Setting) -> bool:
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


def cast_incircle(state: Discourse, circle: Thing, setting: Setting) -> None:
    polygon = setting.owner("polygon") or state.polygon()
    state.relate("incircle", circle, polygon)
    for side in sides_of(polygon):
        touch(state, side, part_of(circle, "circle"), None)


def inscribe(state: Discourse, polygon: Part, circle: Part) -> None:
    """State that a polygon's vertices are on a circle. An unnamed one's are drawn there."""
    for name in polygon.names:
        if (name,) != circle.names:
            state.place(name, circle)


def cast_circumcircle(state: Discourse, circle: Thing, setting: Setting) -> None:
    inscribe(state, setting.owner("polygon") or state.polygon(), part_of(circle, "circle"))


def cast_inscribed_angle(state: Discourse, corner: Thing, setting: Setting) -> None:
    for name in part_of(corner, "angle").points:
        state.place(name, state.circle(setting.owners))


def cast_central_angle(state: Discourse, corner: Thing, setting: Setting) -> None:
    names = part_of(corner, "angle").points
    circle = Part("circle", names[1:2])
    for name in names[::2] if circle in state.circles and not state.drawing.points else ():
        state.place(name, circle)


def cast_semicircle(state: Discourse, arc: Thing, setting: Setting) -> None:
    names = part_of(arc, "arc").names
    state.relate("diameter", segment(names[0], names[-1]), state.circle(setting.owners))
