"""Points in their order, evenly spaced, or opposite each other."""

from __future__ import annotations

from geotrace.algebra.expression import Expression, Measure, Part, apply, is_constant
from geotrace.figure.kinds import LINES
from geotrace.language.chart import rule
from geotrace.language.discourse import (
    Discourse,
    Predicate,
    Things,
    only,
    part_of,
    parts_among,
    point,
    require,
)
from geotrace.language.lettered.circle_roles import inscribe
from geotrace.language.lettered.incidences import straight_line
from geotrace.language.lettered.predicates import names_of
from geotrace.language.lettered.shapes import state_shape
from geotrace.language.phrases import CORNERS, Phrase


@rule("clause", "{[with] order [is] ; in_order ; in order} [:] <points>", cost=-0.1)
def _in_the_order(state: Discourse, points: Things) -> None:
    """Of points that have all been put on one line or circle."""
    names, places = names_of(points), [fact.args for fact in state.relations("on")]
    holding = [
        place
        for _, place in places
        if all(name in place.names or (point(name), place) in places for name in names)
    ]
    require(len(names) > 2 and holding)
    if holding[0].kind in LINES:
        straight_line(state, names)
    else:
        state.relate("polygon", Part("polygon", tuple(names)))


SPACED = "equally|evenly space [point]"


@rule("predicate", f"is [in_order] {SPACED} [in_order] around|on|along <circle> [[,] in_order]")
@rule("predicate", "[in_order] divide <circle> in equal arc*|part*")
def _evenly_round(state: Discourse, circles: Things) -> Predicate:
    def say(state: Discourse, points: Things) -> None:
        polygon, circle = Part("polygon", tuple(names_of(points))), state.circle(circles)
        counts = {count for at, count in state.counts.items() if at in state.span}
        require(len(points) > 2 and counts <= {len(points)})
        require(state.drawing.in_turn(polygon.names) == polygon.names)
        require(state.drawing.on_circles <= set(polygon.names))
        state.relate("regular", polygon)
        inscribe(state, polygon, circle)
        state.mention(circle)

    return say


@rule("clause", "<points> is opposite vertex*|corner* of <polygon_phrase> [<modifier>]", cost=-0.2)
def _opposite_corners(
    state: Discourse, points: Things, phrase: Phrase, more: Predicate | None
) -> None:
    count = CORNERS.get(phrase.head, 1)
    require(len(points) == 2 and count % 2 == 0 and (state.located or not state.drawing.points))
    names = [n for name in names_of(points) for n in (name, *state.invent(count // 2 - 1))]
    state.topic = [polygon := Part("polygon", tuple(names))]
    state_shape(state, [phrase.head, *phrase.words], polygon)
    if more:
        more(state, state.topic)


@rule("predicate", "is opposite vertex*|corner* of <polygon>")
def _are_opposite(state: Discourse, polygons: Things) -> Predicate:
    """The polygon's name, or its picture, says so already."""
    names = part_of(only(polygons), "polygon").names
    pairs = [{name, names[at - len(names) // 2]} for at, name in enumerate(names)]
    return lambda state, points: require(len(names) % 2 == 0 and set(names_of(points)) in pairs)


WAY_ROUND = "{perimeter [of <circle>] ; <circle> perimeter ; <circle>}"


@rule("clause", f"[length of] <arc> is|= <formula> of {WAY_ROUND}", cost=-0.4)
def _share_of_the_circle(
    state: Discourse, arcs: Things, share: Expression, circles: Things | None
) -> None:
    require(is_constant(share))
    state.equate(_degrees(state, arcs, circles), apply("*", share, 360))


@rule("clause", f"what fraction of {WAY_ROUND} is [length of] <arc>", cost=-0.4)
def _what_share(state: Discourse, circles: Things | None, arcs: Things) -> None:
    state.ask(apply("/", _degrees(state, arcs, circles), 360))


def _degrees(state: Discourse, arcs: Things, circles: Things | None) -> Expression:
    arc = only(parts_among(arcs, "arc", "major_arc"))
    require(len(arcs) == 1 and (circles or state.says("circle", "circumference")))
    for name in arc.names:
        state.place(name, state.circle(circles or ()))
    return Measure("arc", (arc,))
