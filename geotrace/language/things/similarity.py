"""Two similar shapes of no stated kind. Nothing is known of them but how their sizes compare."""

from __future__ import annotations

from geotrace.algebra.expression import Expression, Part, apply, number
from geotrace.figure.facts import Inequality
from geotrace.language.chart import rule
from geotrace.language.discourse import Discourse, Predicate, Things, parts_among, require
from geotrace.language.measures import Values
from geotrace.language.phrases import LARGER, SMALLER, Phrase

FIRST, SECOND = (Part("form", (place,)) for place in "12")
LETTERS = {"area": "a", "perimeter": "p", "height": "h", "width": "w", "base": "b", "diagonal": "d"}
LETTERS |= dict.fromkeys(("side", "side_length", "length"), "l")


def size_of_form(state: Discourse, form: Part, phrase: Phrase) -> Values:
    """An unknown, which is tied to the other shape's by the scale factor."""
    require(form in (FIRST, SECOND) and phrase.words <= {"corresponding", "of", *LARGER, *SMALLER})
    rank = "longest " if phrase.words & LARGER else "shortest " if phrase.words & SMALLER else ""
    word = "side" if phrase.head == "side_length" else phrase.head
    first, second = (
        state.variable(f"{rank}{word} of the {place} shape", LETTERS[word])
        for place in ("first", "second")
    )
    scale = scale_of_forms(state)
    state.equate(second, apply("*", apply("^", scale, 2) if word == "area" else scale, first))
    return [first if form == FIRST else second]


def scale_of_forms(state: Discourse) -> Expression:
    scale = state.variable("scale factor", "k")
    state.state(Inequality(number(0), "<", scale))
    return scale


@rule("predicate", "is similar [figure]", cost=-0.1)
def _are_similar(state: Discourse) -> Predicate:
    return lambda state, things: require(parts_among(things, "form") == [FIRST, SECOND])


@rule("predicate", "has scale [of] <shares>", cost=-0.1)
@rule("modifier", "with scale [of] <shares>", cost=-0.1)
def _in_a_ratio(state: Discourse, shares: Values) -> Predicate:
    def say(state: Discourse, things: Things) -> None:
        require(parts_among(things, "form") == [FIRST, SECOND] and len(shares) == 2)
        state.equate(scale_of_forms(state), apply("/", *shares[::-1]))

    return say


@rule("simple", "[it] scale [between it]", "scale of|between <thing>", cost=-0.1)
def _their_ratio(state: Discourse, _: Things | None = None) -> Values:
    """As books give it: the first's size to the second's."""
    require(SECOND in state.bodies)
    if not state.says(":"):
        state.warn("The scale factor was taken to go from the second shape to the first.")
    sides = (size_of_form(state, form, Phrase("side"))[0] for form in (FIRST, SECOND))
    return [apply("/", *sides)]
