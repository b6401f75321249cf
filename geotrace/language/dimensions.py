"""A shape's sides and angles, told without their names: "legs 6 and 8", "the third angle"."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from geotrace.algebra.expression import Measure, Part, apply, number
from geotrace.language.chart import rule
from geotrace.language.descriptions import describe
from geotrace.language.discourse import (
    Discourse,
    Predicate,
    Things,
    corner_of,
    only,
    part_of,
    point,
    require,
    segment,
    sides_of,
)
from geotrace.language.measures import own_measure, total
from geotrace.language.predicates import is_shape
from geotrace.language.quantities import IS, Values, state_equal
from geotrace.language.roles import Setting
from geotrace.language.shapes import has_shape
from geotrace.language.things import AND
from geotrace.language.words import Word

OF = f"[of|{IS}]"
PARALLELOGRAMS = ("parallelogram", "rectangle")


def _corners(polygon: Part) -> list[Part]:
    return [corner_of(polygon, name) for name in polygon.names]


def _unmarked(state: Discourse, things: Things) -> Part:
    """Measures may be dealt out in any order only over a shape of which no more is known."""
    polygon = part_of(only(things), "polygon")
    require(state.is_unmarked(polygon))
    return polygon


def _deal(state: Discourse, parts: Things, values: Values) -> None:
    require(len(values) <= len(parts))
    for part, value in zip(parts, values, strict=False):
        state_equal(state, own_measure(part), value)


def _list_rules(noun: str, parts: Callable[[Part], list[Part]]) -> None:
    @rule("property", f"{noun} {OF} <values>", cost=-0.2)
    def has(state: Discourse, values: Values) -> Predicate:
        def say(state: Discourse, things: Things) -> None:
            polygon = _unmarked(state, things)
            is_adjacent = len(values) == 2 and has_shape(state, polygon, *PARALLELOGRAMS)
            require(len(values) > 1 and (len(polygon.names) == 3 or is_adjacent))
            _deal(state, parts(polygon), values)

        return say

    @rule("clause", f"[measure of] {noun} of|in <polygon> is|measure <values>", cost=-0.2)
    def are(state: Discourse, polygons: Things, values: Values) -> None:
        state.topic = polygons
        has(state, values)(state, polygons)


_list_rules("{side* ; side_length ; side* of length}", sides_of)
_list_rules("angle*", _corners)


def _third_rule(noun: str, parts: Callable[[Part], list[Part]]) -> None:
    @rule("simple", f"[measure|length of] third|remaining {noun} [of <polygon>]")
    def third(state: Discourse, polygons: Things | None) -> Values:
        triangle = part_of(only(polygons or state.polygons), "polygon")
        given = [getattr(fact, "left", None) for fact in state.facts]
        sizes = [size for size in map(own_measure, parts(triangle)) if size not in given]
        require(len(triangle.names) == 3)
        return [only(sizes)]


_third_rule("side", sides_of)
_third_rule("angle", _corners)


@rule("property", f"<role> {OF} [length] <values>", cost=0.1)
def _role_measures(state: Discourse, role: Word, values: Values) -> Predicate:
    def say(state: Discourse, things: Things) -> None:
        polygon = part_of(only(things), "polygon")
        require(
            polygon == state.invented and role.text in ("leg", "hypotenuse", "diagonal", "base")
        )
        parts = describe(state, role.text, role.plural, Setting([polygon]))
        given = [getattr(fact, "left", None) for fact in state.facts]
        require(not any(own_measure(part) in given for part in parts))
        _deal(state, parts, list(values) * (len(parts) if role.plural and len(values) == 1 else 1))

    return say


@rule("property", f"length {OF} <value> {AND} width {OF} <value>")
@rule("property", f"width {OF} <value> {AND} length|height {OF} <value>")
def _length_and_width(state: Discourse, first: Values, second: Values) -> Predicate:
    def say(state: Discourse, things: Things) -> None:
        polygon = _unmarked(state, things)
        require(has_shape(state, polygon, "rectangle"))
        _deal(state, sides_of(polygon), [*first, *second])

    return say


@rule("property", f"base {OF} <values> {AND} height|altitude {OF} <value>", cost=-0.2)
def _base_and_height(state: Discourse, bases: Values, height: Values) -> Predicate:
    def say(state: Discourse, things: Things) -> None:
        polygon = _unmarked(state, things)
        a, b, c, *rest = polygon.names
        sides = [segment(a, b)]
        if has_shape(state, polygon, "trapezoid", "isosceles_trapezoid"):
            sides.append(segment(c, rest[0]))
            state.relate("parallel", *sides)
        else:
            is_plain = has_shape(state, polygon, "polygon") and not rest
            require(is_plain or has_shape(state, polygon, *PARALLELOGRAMS))
        require(len(bases) == len(sides))
        _deal(state, sides, bases)
        state.equate(Measure("distance", (point(c), sides[0])), only(height))

    return say


@rule("property", "right_angle [is] at <point>")
@rule("predicate", "is right at <point>")
@rule("modifier", "right at <point>")
def _right_angle_at(state: Discourse, points: Things) -> Predicate:
    def say(state: Discourse, things: Things) -> None:
        polygon = part_of(only(things), "polygon")
        corner = corner_of(polygon, part_of(only(points), "point").names[0])
        state.equate(own_measure(corner), number(90))

    return say


@rule("predicate", "is <shape> with|of <properties>", cost=0.1)
def _shape_with(state: Discourse, words: Sequence[Word], properties: Predicate) -> Predicate:
    return is_shape(state, words, None, properties)


@rule("simple", "sum of [measure of] angle* of|in <polygon>")
def _angle_sum(state: Discourse, polygons: Things) -> Values:
    return [total([own_measure(c) for c in _corners(part_of(only(polygons), "polygon"))])]


@rule("simple", "[measure of] exterior_angle at <point> [of <polygon>]")
def _exterior_angle_at(state: Discourse, points: Things, polygons: Things | None) -> Values:
    (name,) = part_of(only(points), "point").names
    polygon = part_of(only(polygons), "polygon") if polygons else state.polygon(having=[name])
    return [apply("-", 180, own_measure(corner_of(polygon, name)))]
