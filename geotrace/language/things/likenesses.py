"""Phrases that compare one attribute with another: "twice as long as it is wide"."""

from __future__ import annotations

from dataclasses import replace
from itertools import pairwise

from geotrace.algebra.expression import (
    Expression,
    Part,
    apply,
)
from geotrace.language.chart import rule
from geotrace.language.discourse import (
    Discourse,
    Predicate,
    Things,
    only,
    require,
)
from geotrace.language.equations import state_equal
from geotrace.language.measures import Values
from geotrace.language.phrases import Phrase
from geotrace.language.things.attributes import attribute_of
from geotrace.language.things.bodies import shapes_of
from geotrace.language.things.owners import embody
from geotrace.language.things.properties import EXTENTS, say_of
from geotrace.language.words import Word


@rule(
    "property",
    "<factor> as <adjective> as it is <adjective>",
    "<factor> as <adjective> as <adjective>",
)
def _as_long_as_wide(state: Discourse, factor: Expression, first: Word, second: Word) -> Predicate:
    def say(state: Discourse, things: Things) -> None:
        other = only(attribute_of(state, Phrase(EXTENTS[second.text]), things))
        say_of(state, things, Phrase(EXTENTS[first.text]), [apply("*", factor, other)])

    return say


@rule("property", "<value> longer than it is wide", "<value> longer than wide")
def _longer_than_wide(state: Discourse, gap: Values) -> Predicate:
    def say(state: Discourse, things: Things) -> None:
        width = only(attribute_of(state, Phrase("width"), things))
        say_of(state, things, Phrase("length"), [apply("+", width, only(gap))])

    return say


@rule("likeness", "[<factor>] as <adjective> as <thing>", cost=0.1)
def _as_long_as(
    state: Discourse, factor: Expression | None, adjective: Word, others: Things
) -> Predicate:
    phrase = Phrase(EXTENTS[adjective.text])

    def say(state: Discourse, things: Things) -> None:
        own = things or [only([part for part in state.focus if part not in others][:1])]
        size = only(attribute_of(state, phrase, others))
        say_of(state, own, phrase, [apply("*", factor, size) if factor else size])
        state.mention(embody(state, own[0], phrase.head))

    return say


@rule("property", "<factor> as <adjective>", cost=0.3)
def _times_as_long(state: Discourse, factor: Expression, adjective: Word) -> Predicate:
    require(state.words[state.span.stop : state.span.stop + 1] != ("as",))

    def say(state: Discourse, things: Things) -> None:
        own = things or state.focus[:1]
        others = [part for part in state.focus if part not in own]
        _as_long_as(state, factor, adjective, [only(others)])(state, own)

    return say


@rule("likeness", "same|equal <attribute> and <attribute> [as [that of] <thing>]", cost=-0.1)
def _same_in_both(state: Discourse, one: Phrase, two: Phrase, others: Things | None) -> Predicate:
    def say(state: Discourse, things: Things) -> None:
        for phrase in (one, two):
            _same_as(state, phrase, others)(state, things)

    return say


@rule("likeness", "<attribute> = that of <thing>", cost=-0.2)
@rule("likeness", "same|equal <attribute> [as [that of] <thing>]", "<attribute> = <thing>")
@rule("likeness", "equal in <attribute> [to <thing>]", "= in <attribute> [to <thing>]")
def _same_as(state: Discourse, phrase: Phrase, others: Things | None) -> Predicate:
    phrase = replace(phrase, plural=False)

    def say(state: Discourse, things: Things) -> None:
        both = list(dict.fromkeys([*things, *(others or ())]))
        both += [part for part in shapes_of(state) if part not in both][: 2 - len(both)] * (
            len(both) < 2
        )
        require(len(both) > 1)
        for pair in pairwise(only(attribute_of(state, phrase, [thing])) for thing in both):
            state_equal(state, *pair)
        if things and isinstance(things[0], Part):
            state.mention(things[0])

    return say


@rule("likeness", "<factor> [its|this] <attribute>", cost=0.5)
def _multiple_of_the_others(state: Discourse, factor: Expression, phrase: Phrase) -> Predicate:
    """ "A second circle has twice the area"."""
    require(state.words[state.span.stop :][:1] in ((), (".",), (",",), ("?",)))
    require(phrase.head in ("area", "perimeter", "circumference", "radius", "diameter", "side"))
    require({"twice", "double", "triple", "half", "times"} & {*state.words[state.span.start :][:9]})

    def say(state: Discourse, things: Things) -> None:
        own = things or state.focus[:1]
        other = only([part for part in shapes_of(state) if part not in own])
        _multiple_of_anothers(state, factor, phrase, [other])(state, own)

    return say


@rule("likeness", "<factor> [as much] <attribute> of|as [that of] <thing>")
def _multiple_of_anothers(
    state: Discourse, factor: Expression, phrase: Phrase, others: Things
) -> Predicate:
    def say(state: Discourse, things: Things) -> None:
        own = things or [only([part for part in state.focus if part not in others][:1])]
        say_of(state, own, phrase, [apply("*", factor, only(attribute_of(state, phrase, others)))])

    return say
