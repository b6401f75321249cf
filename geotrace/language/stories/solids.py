"""A cone's base, and the sector that is rolled into it."""

from __future__ import annotations

from geotrace.language.chart import rule
from geotrace.language.discourse import Discourse, Things, only, parts_among, require
from geotrace.language.measures import Values
from geotrace.language.phrases import Phrase
from geotrace.language.things.attributes import attribute_of
from geotrace.language.things.reference import refer


@rule("simple", "<attribute> of [its] base|bottom [circle|surface] [of <thing>]", cost=-0.2)
@rule("simple", "[its] base|bottom [circle|surface] <attribute> [of <thing>]", cost=-0.2)
def _of_its_base(state: Discourse, phrase: Phrase, things: Things | None) -> Values:
    require(state.says("cone", "conical") and phrase.head != "area")
    return attribute_of(
        state, phrase, parts_among(things or (), "cone") or refer(state, Phrase("cone"))
    )


@rule("property", "base|bottom [circle|surface] <attribute> [of|is] <value>", cost=-0.2)
def _has_base(state: Discourse, phrase: Phrase, values: Values) -> object:
    return lambda state, things: state.equate(
        only(_of_its_base(state, phrase, things)), only(values)
    )


rule("fragment", "roll|enclose|side", cost=0.6)(
    lambda state: require(state.says("cone", "conical"))
)


def roll_up(state: Discourse) -> None:
    """A sector's radius is the slant height of its cone, and its arc goes round the base."""
    cones, sectors = (
        parts_among(list(state.bodies), *kinds)
        for kinds in (["cone"], ["sector", "major_sector", "semicircle"])
    )
    if cones and sectors:
        for flat, solid in (("radius", "slant_height"), ("arc_length", "perimeter")):
            sizes = (
                attribute_of(state, Phrase(flat), sectors[:1]),
                attribute_of(state, Phrase(solid), cones[:1]),
            )
            state.equate(*map(only, sizes))
