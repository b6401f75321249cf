"""Counting a polygon's sides and diagonals."""

from __future__ import annotations

from collections.abc import Callable

from geotrace.algebra.expression import Expression, Unknown, apply, is_constant, number
from geotrace.language.chart import rule
from geotrace.language.discourse import (
    Discourse,
    Predicate,
    Things,
    only,
    part_of,
    parts_among,
    require,
)
from geotrace.language.equations import state_equal
from geotrace.language.measures import Values
from geotrace.language.phrases import CORNERS, Phrase
from geotrace.language.things.bodies import name_for
from geotrace.language.things.making import by_sides, count_of_sides
from geotrace.language.things.owners import owner_of
from geotrace.language.things.reference import refer

FROM_A_CORNER = "[it] [is] [draw] from [one|single|each|same] [single] point [of <polygon>]"


def sides_counted(state: Discourse, things: Things | None) -> Unknown:
    things = things or [owner_of(state, "side", ["ngon", *CORNERS])]
    polygon = only(parts_among(things, "ngon", "polygon"))
    if polygon.kind == "ngon":
        return count_of_sides(state, polygon)
    count = state.variable(f"number of sides of {name_for(state, polygon)}", "n")
    state.measured |= {polygon}
    state.equate(count, number(len(polygon.names)))
    return count


def _diagonals(state: Discourse, things: Things | None) -> Expression:
    return by_sides(state, "diagonals", sides_counted(state, things))


@rule(
    "simple",
    "number of [it] side*|point*|angle* [of|in <polygon>]",
    "number of side* <polygon> has",
)
def _number_of_sides(state: Discourse, things: Things | None) -> Values:
    return [sides_counted(state, things)]


@rule("simple", "[total] number of diagonal* [it is draw] [of|in <polygon>]")
def _number_of_diagonals(state: Discourse, things: Things | None) -> Values:
    return [_diagonals(state, things)]


@rule(
    "clause",
    "how_many side*|point* [has] [it|person] [has]",
    "how_many side*|point* [has|is in] <polygon> [has]",
)
def _how_many_sides(state: Discourse, things: Things | None = None) -> None:
    state.ask(sides_counted(state, things))


@rule(
    "clause",
    "how_many diagonal* [has] [it] [has]",
    "how_many diagonal* [has|is] [draw] [in] <polygon> [has]",
)
def _how_many_diagonals(state: Discourse, things: Things | None = None) -> None:
    state.ask(_diagonals(state, things))


@rule("clause", f"how_many diagonal* [is] [person] [draw] {FROM_A_CORNER}", cost=-0.1)
def _how_many_at_a_corner(state: Discourse, things: Things | None) -> None:
    state.ask(only(_number_at_a_corner(state, things)))


@rule("simple", f"number of diagonal* {FROM_A_CORNER}", cost=-0.1)
def _number_at_a_corner(state: Discourse, things: Things | None) -> Values:
    return [by_sides(state, "fan_diagonals", sides_counted(state, things))]


rule("clause", "<polygon> has what|how_many side*")(_how_many_sides)
rule("clause", "<polygon> has what|how_many diagonal*")(_how_many_diagonals)


@rule("property", "<count> side*|point*", cost=-0.1)
def _has_sides(state: Discourse, count: Expression) -> Predicate:
    def say(state: Discourse, things: Things) -> None:
        require(
            not things
            or parts_among(things, "ngon")
            or is_constant(count)
            and count == number(len(getattr(things[0], "names", ())))
        )
        state_equal(state, sides_counted(state, things), count)

    return say


@rule("property", "<count> side* and <count> angle*|point*", cost=-0.2)
def _has_sides_and_corners(state: Discourse, sides: Expression, corners: Expression) -> Predicate:
    require(sides == corners)
    return _has_sides(state, sides)


@rule("property", "[total of] <count> diagonal*")
def _has_diagonals(state: Discourse, count: Expression) -> Predicate:
    require("from" not in state.words[state.span.stop : state.span.stop + 4])
    return lambda state, things: state_equal(state, _diagonals(state, things), count)


@rule("property", f"<count> diagonal* {FROM_A_CORNER}", cost=-0.2)
def _has_diagonals_at_a_corner(state: Discourse, count: Expression, _: object) -> Predicate:
    require(not state.drawing.points)  # A picture may show only some of them.
    return lambda state, things: state_equal(state, only(_number_at_a_corner(state, things)), count)


@rule(
    "polygon",
    "[regular] [convex] <count> {sided [regular] [convex] polygon|figure ; gon}",
    cost=-0.1,
)
def _n_sided(state: Discourse, count: Expression) -> Things:
    is_regular = "regular" in state.words[state.span.start : state.span.stop]
    named = next((kind for kind, corners in CORNERS.items() if number(corners) == count), "polygon")
    things = refer(state, Phrase(named, frozenset(["regular"] * is_regular), article="a"))
    if named == "polygon":
        state_equal(state, sides_counted(state, things), count)
    return things


@rule("polygon", "[regular] [convex] polygon with|of <count> side*", cost=-0.3)
def _of_so_many_sides(state: Discourse, count: Expression) -> Things:
    require(count in [*map(number, CORNERS.values())] and state.span.start in state.indefinite)
    return _n_sided(state, count)


@rule(
    "clause",
    "how_many triangle* is <polygon> divide|split|cut in if|by [all] diagonal*"
    " [is] [draw] from one [of] [its] point",
    cost=-0.5,
)
def _how_many_triangles(state: Discourse, things: Things) -> None:
    state.ask(by_sides(state, "fan_triangles", sides_counted(state, things)))


@rule(
    "clause",
    "[all] diagonal* [is] [draw] from one|single point of <polygon> [,] [it is] divide|split|cut"
    " [it] in <count> triangle*",
    cost=-0.5,
)
def _fanned(state: Discourse, things: Things, count: Expression) -> None:
    state_equal(state, by_sides(state, "fan_triangles", sides_counted(state, things)), count)


@rule("polygon", "[regular] <count> sided <everyday>", cost=-0.05)
def _many_sided_thing(state: Discourse, count: Expression, nouns: range) -> Things:
    things = _n_sided(state, count)
    state.describe(part_of(only(things), "polygon"), nouns=(state.words[nouns[-1]],))
    return things


@rule(
    "clause",
    "<count> [of] [interior] angle* [of <polygon>] is <value> [each] [,] and {remaining ;"
    " other} [interior] [angle*] is <value> [each]",
    cost=-0.3,
)
def _two_kinds_of_angle(
    state: Discourse, count: Expression, things: Things | None, first: Values, rest: Values
) -> None:
    sides = sides_counted(state, things)
    others = apply("*", apply("-", sides, count), only(rest))
    whole = by_sides(state, "interior_sum", sides)
    require(not things or parts_among(things, "ngon"))
    state.equate(apply("+", apply("*", count, only(first)), others), whole)


@rule("fragment", "[take] one at each point", cost=0.1)
def _one_at_each_corner(state: Discourse) -> None:
    """A corner has two exterior angles, and only one is ever counted."""
    require(state.says("exterior_angle"))


def _more_rule(noun: str, count: Callable[[Discourse, Things], Expression]) -> None:
    @rule("clause", f"how_many more {noun} <polygon> has than <polygon> [has]")
    def how_many_more(state: Discourse, *polygons: Things) -> None:
        state.ask(apply("-", *(count(state, each) for each in polygons)))


_more_rule("diagonal*", _diagonals)
_more_rule("side*|point*|angle*", sides_counted)
