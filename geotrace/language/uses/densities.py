"""So much of something to each unit of area: paint, seed, a harvest, plants or people."""

from __future__ import annotations

from geotrace.algebra.expression import Expression, Unknown, apply, is_constant
from geotrace.algebra.units import AREA, dimension
from geotrace.language.chart import rule
from geotrace.language.discourse import Discourse, only, require
from geotrace.language.lexicon import WEIGHTS
from geotrace.language.uses.ledger import BORDER, Variable, define, measure, of_all, regions, settle

AMOUNT = Variable("amount", "q")
WEIGHT = "|".join(WEIGHTS)
# "Produce" has become "extend" by now.
VERB = "[is] [use|need|take|yield|extend|hold|has|get|apply|plant|weigh] [mass|weight of]"


@rule("stuff", f"{WEIGHT} [of <everyday>]", f"{WEIGHT} of <strange>")
@rule("stuff", "<everyday>", "<strange>")
def _stuff(state: Discourse, words: range | None) -> Expression:
    """What an amount is counted in: a weight, a volume, or the things themselves."""
    said = (
        WEIGHTS[word] for word in state.words[state.span.start : state.span.stop] if word in WEIGHTS
    )
    return Unknown(next(said, None) or state.words[words[-1] if words else 0])


@rule("fragment", f"{VERB} <formula> <stuff> {VERB} [on|for|in] per|each <unit>", cost=-0.3)
def _to_each_unit(state: Discourse, size: Expression, stuff: Expression, unit: Expression) -> None:
    require(dimension(unit) == AREA and is_constant(size) and not dimension(size))
    require(not state.story and not state.owed("density"))
    state.owe("density", apply("/", size, apply("*", 1, unit)), stuff)


@rule("fragment", f"[it] {VERB} <formula> <stuff> to|for|per [paint|cover] <formula>", cost=-0.3)
def _to_so_much(state: Discourse, size: Expression, stuff: Expression, area: Expression) -> None:
    require(dimension(area) == AREA and is_constant(size) and not dimension(size))
    require(not state.story and not state.owed("density"))
    state.owe("density", apply("/", size, area), stuff)


rule(
    "fragment",
    f"[on|for|in] each|per <unit> [of <everyday>] [,] {VERB} <formula> <stuff>",
    cost=-0.3,
)(lambda state, unit, _, size, stuff: _to_each_unit(state, size, stuff, unit))


@rule("fragment", f"how_many <stuff> {VERB} [in total]", cost=-0.2)
@rule("fragment", "find [total] mass|weight [of <_everyday>] in <stuff>", cost=-0.2)
def _how_much(state: Discourse, stuff: Expression) -> None:
    density = state.owed("density")
    require(density and density.values[1] == stuff)
    state.ask(AMOUNT.of(state))


def spread(state: Discourse) -> None:
    density = state.repay("density")
    require(density and AMOUNT.is_in(state))
    assert density is not None
    is_border = BORDER in state.bodies
    area = (
        measure(state, "area", BORDER) if is_border else of_all(state, "area", only(regions(state)))
    )
    if is_border:
        state.warn("The amount was taken to be that for the path.")
    define(state, AMOUNT.of(state), apply("*", density.values[0], area))
    settle(state, "cover")
