"""Two shapes that lie partly on each other."""

from __future__ import annotations

from geotrace.algebra.expression import Expression, apply, is_constant, number
from geotrace.algebra.units import AREA, dimension
from geotrace.language.chart import rule
from geotrace.language.discourse import Discourse, Predicate, Things, only, require
from geotrace.language.measures import Values, total
from geotrace.language.phrases import Phrase
from geotrace.language.things.bodies import body_of, introduce
from geotrace.language.things.making import make_abstract
from geotrace.language.things.owners import embody
from geotrace.language.uses.ledger import WHOLE, define, measure, noting, of_all, regions, settle

SHARED = "{overlap [part|region|portion|section|area] ; common part|region ; part , it overlap}"

noting(
    "lapped", "[paste|place|put|stick] [,] [it] [partly|partially] overlap [each_other]", cost=0.4
)


@rule("fragment", "[it] overlap in|at <thing>", f"{SHARED} is|form [shaped] <thing>", cost=-0.2)
def _share_a_shape(state: Discourse, things: Things) -> None:
    require(not state.drawing.points and not state.names and len(regions(state)) > 1)
    shared = embody(state, only(things), "area")
    state.describe(shared, name="the overlap")
    state.owe("shared", measure(state, "area", shared))


@rule("fragment", f"{SHARED} is|form [shaped] <polygon_phrase> <modifier>", cost=-0.3)
def _share_a_shape_like_them(state: Discourse, phrase: Phrase, described: Predicate) -> None:
    """The overlap of two like squares is a square, and yet is neither of them."""
    require(not state.drawing.points and body_of(state, only(regions(state))).count == number(2))
    shared = state.mention(introduce(state, phrase))
    described(state, [shared])
    _share_a_shape(state, [shared])


@rule("fragment", f"{SHARED} {{is ; has area [of]}} <formula>", cost=-0.2)
@rule("fragment", f"area of {SHARED} is <formula>", "[it] overlap by <formula>", cost=-0.2)
def _share_an_area(state: Discourse, size: Expression) -> None:
    require(dimension(size) == AREA and is_constant(size) and not state.drawing.points)
    state.owe("shared", size)


@rule("simple", "[total] area [it] cover [by it]", "total area", cost=-0.1)
@rule("simple", "[total] area of [new|combined] figure|shape", cost=-0.3)
def _area_covered(state: Discourse) -> Values:
    require(state.owed("shared"))
    return [measure(state, "area", make_abstract(state, "whole", ("figure",)))]


def lay_over(state: Discourse) -> None:
    """The two cover their own areas, less the part that would count twice."""
    shared = state.repay("shared")
    require(shared and WHOLE in state.bodies)
    assert shared is not None
    shapes = [part for part in regions(state) if body_of(state, part).name != "the overlap"]
    counts = [body_of(state, part).count for part in shapes]
    require(counts in ([number(2)], [None, None]))
    areas = total([of_all(state, "area", part) for part in shapes])
    define(state, measure(state, "area", WHOLE), apply("-", areas, shared.values[0]))
    settle(state, "lapped", "joined", "cover")
