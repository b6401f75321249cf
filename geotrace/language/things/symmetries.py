"""The turns and the mirror lines that take a regular polygon onto itself."""

from __future__ import annotations

from geotrace.algebra.expression import Unknown
from geotrace.language.chart import rule
from geotrace.language.discourse import Discourse, Things, only, parts_among, require
from geotrace.language.lettered.shapes import has_shape
from geotrace.language.measures import Values
from geotrace.language.things.bodies import shapes_of
from geotrace.language.things.counting import sides_counted
from geotrace.language.things.making import by_sides

LEAST = "smallest|minimum|least [positive]"
LEAST_TURN = "least angle of rotation"
ONTO_ITSELF = "{carry|map {it ; <_polygon_phrase>} on ; fall with|on}"


def _order(state: Discourse, things: Things | None) -> Unknown:
    polygon = only(parts_among(things or shapes_of(state), "polygon"))
    is_equilateral = len(polygon.names) == 3 and has_shape(state, polygon, "equilateral")
    require(is_equilateral or has_shape(state, polygon, "regular", "square"))
    return sides_counted(state, [polygon])


@rule("simple", f"{LEAST} angle of rotation [it|that] map|carry {{<polygon> ; it}} on", cost=-0.5)
@rule("simple", f"[{LEAST}] angle of rotational symmetry [of|for <polygon>]", cost=-0.5)
def _least_turn(state: Discourse, things: Things | None = None) -> Values:
    turn = by_sides(state, "each_central", _order(state, things))
    state.labels = {**state.labels, turn: LEAST_TURN}
    return [turn]


@rule(
    "clause",
    "{find ; what is} minimum [positive] {measure ; angle [of rotation]} [,] to|it " + ONTO_ITSELF,
    "it turn|rotate at least what <_unit> to " + ONTO_ITSELF,
    cost=-0.5,
)
def _ask_for_the_least_turn(state: Discourse) -> None:
    require(state.says("rotate", "rotation"))
    state.motions = ()
    state.ask(only(_least_turn(state)))


@rule("simple", "order of rotational symmetry [of|for <polygon>]", cost=-0.5)
@rule("simple", "number of axis_of_symmetry [of|in <polygon>]", cost=-0.5)
def _so_many(state: Discourse, things: Things | None) -> Values:
    name = "order" if state.says("rotational") else "lines of symmetry"
    state.equate(count := state.variable(name, "k"), _order(state, things))
    return [count]


@rule("clause", "how_many axis_of_symmetry [has|is in] <polygon> [has]", cost=-0.3)
@rule("clause", "how_many axis_of_symmetry [has] it [has]", cost=-0.3)
def _how_many_axes(state: Discourse, things: Things | None = None) -> None:
    state.ask(only(_so_many(state, things)))
