"""A triangle's excircles and their centres."""

from __future__ import annotations

from itertools import pairwise

from geotrace.algebra.expression import Measure, Part
from geotrace.language.chart import rule
from geotrace.language.discourse import (
    Discourse,
    Predicate,
    Things,
    corner_of,
    name_of,
    only,
    point,
    require,
    segment,
    sides_of,
)
from geotrace.language.lettered.casting import Setting
from geotrace.language.measures import distance

OPPOSITE = "[of <polygon>] opposite [to] <point>"


def _centre_opposite(state: Discourse, center: str, vertex: str, polygons: Things | None) -> Part:
    """State where an excentre is, and give the side that its circle touches."""
    triangle = Setting(polygons or ()).polygon(state, 3, vertex)
    start, _, end = corner_of(triangle, vertex).names
    require(center not in triangle.names)
    for pair in pairwise(distance(point(center), side) for side in sides_of(triangle)):
        state.equate(*pair)
    state.relate("opposite_sides", point(center), point(vertex), segment(start, end))
    for one, other in ((start, end), (end, start)):
        state.relate("same_side", point(center), point(one), segment(vertex, other))
    return segment(start, end)


@rule("circle", f"excircle {OPPOSITE}")
def _excircle(state: Discourse, polygons: Things | None, vertices: Things) -> Things:
    require(not state.drawing.points)
    circle = Part("circle", (center := state.new_point(),))
    side = _centre_opposite(state, center, name_of(only(vertices)), polygons)
    state.equate(Measure("radius", (circle,)), distance(point(center), side))
    return [state.mention(circle)]


@rule("predicate", f"is excenter {OPPOSITE}")
def _is_excentre(state: Discourse, polygons: Things | None, vertices: Things) -> Predicate:
    def say(state: Discourse, points: Things) -> None:
        _centre_opposite(state, name_of(only(points)), name_of(only(vertices)), polygons)

    return say


rule("circle", "<point> [-] excircle [of <polygon>]")(
    lambda state, vertices, polygons: _excircle(state, polygons, vertices)
)
rule("predicate", "is <point> [-] excenter [of <polygon>]")(
    lambda state, vertices, polygons: _is_excentre(state, polygons, vertices)
)
