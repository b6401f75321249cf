"""Two circles that have no letters: how far apart their centres are, and their common tangents."""

from __future__ import annotations

from itertools import combinations, product

from geotrace.algebra.expression import Expression, Measure, Part, length
from geotrace.language.chart import rule
from geotrace.language.discourse import (
    Discourse,
    Predicate,
    Things,
    only,
    parts_among,
    point,
    require,
    segment,
)
from geotrace.language.equations import difference, state_equal
from geotrace.language.measures import Values
from geotrace.language.things.bodies import body_of, in_order, shapes_of

CENTERS = "[its|this] center* [of <thing>]"


def _pair(state: Discourse, named: Things | None) -> list[Part]:
    circles = parts_among(named or shapes_of(state), "circle")
    require(len(circles) == 2 and not state.drawing.points)
    require(all(len(each.names) == 1 and not body_of(state, each).count for each in circles))
    return circles


@rule("simple", f"distance between {CENTERS}", f"[length of] segment connect {CENTERS}")
def _between_centers(state: Discourse, named: Things | None) -> Values:
    gap = length(*(circle.names[0] for circle in _pair(state, named)))
    state.labels = {**state.labels, gap: "distance between the centres"}
    return [gap]


@rule("clause", f"{CENTERS} is <value> apart")
def _centers_apart(state: Discourse, named: Things | None, gap: Values) -> None:
    state_equal(state, only(_between_centers(state, named)), only(gap))


@rule("predicate", "has [its] center* <value> apart")
@rule("modifier", "with [its] center* <value> apart")
def _with_centers_apart(state: Discourse, gap: Values) -> Predicate:
    return lambda state, circles: _centers_apart(state, circles, gap)


@rule(
    "polygon",
    "triangle [it] [is] form|draw|make by [connect]"
    " {its|this center* ; center* of <_circle_phrase>}",
    cost=-0.2,
)
@rule("polygon", "triangle [it] connect its|this center*", cost=-0.2)
@rule("polygon", "triangle with vertex* is|at [its|this] center*", cost=-0.2)
def _triangle_of_centers(state: Discourse) -> Things:
    circles = in_order(state, parts_among(shapes_of(state), "circle"))
    require(len(circles) == 3 and all(len(circle.names) == 1 for circle in circles))
    triangle = Part("polygon", tuple(circle.names[0] for circle in circles))
    state.relate("polygon", triangle)
    return [state.mention(triangle)]


@rule("clause", "it tangent each_other", cost=-0.2)
def _three_touch(state: Discourse) -> None:
    """Three circles that touch, and whose centres make a triangle, touch on the outside."""
    circles = parts_among(shapes_of(state), "circle")
    require(len(circles) == 3 and state.says("triangle") and not state.drawing.points)
    require(not state.says("inside", "internally", "within"))
    for pair in combinations(circles, 2):
        state.relate("tangent_outside", *pair)


@rule("clause", f"how_many <unit> apart is {CENTERS}")
def _how_many_apart(state: Discourse, unit: Expression | None, named: Things | None) -> None:
    state.ask(only(_between_centers(state, named)), unit)


rule("clause", f"how far apart is {CENTERS}")(
    lambda state, named: _how_many_apart(state, None, named)
)


@rule("simple", "width of [circular] annulus|ring|track|path between|by {it ; <circle>}", cost=-0.2)
def _width_between(state: Discourse, named: Things | None = None) -> Values:
    require(state.says("concentric"))
    circles = parts_among(named or shapes_of(state), "circle")
    require(len(circles) == 2)
    return [difference(*(Measure("radius", (circle,)) for circle in circles))]


@rule("simple", "[length of] [its] common_chord [of <thing>]", cost=-0.2)
def _common_chord(state: Discourse, named: Things | None) -> Values:
    circles = _pair(state, named)
    ends = state.new_point(), state.new_point()
    for circle, name in product(circles, ends):
        state.place(name, circle)
    state.relate("opposite_sides", *map(point, ends), segment(*(c.names[0] for c in circles)))
    state.labels = {**state.labels, length(*ends): "common chord"}
    return [length(*ends)]


def _common_tangent_rule(words: str, sides: str) -> None:
    name = f"{{{words} common tangent ; common {words} tangent}}"

    @rule("simple", f"[length of] [its] {name} [of|to <thing>]", cost=-0.1)
    def between_the_touches(state: Discourse, named: Things | None) -> Values:
        circles = _pair(state, named)
        touch = state.new_point(), state.new_point()
        for circle, name in zip(circles, touch, strict=True):
            state.relate("tangent_at", segment(*touch), circle, point(name))
        state.relate(sides, *(point(circle.names[0]) for circle in circles), segment(*touch))
        return [length(*touch)]


_common_tangent_rule("direct|external|exterior", "same_side")
_common_tangent_rule("transverse|internal|interior", "opposite_sides")
