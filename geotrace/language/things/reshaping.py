"""A change that makes another shape of a trapezoid, or whose gain the picture shades."""

from __future__ import annotations

from collections.abc import Sequence

from geotrace.algebra.expression import Expression, Measure, Part, is_constant, number
from geotrace.language.chart import rule
from geotrace.language.discourse import Body, Discourse, Predicate, Things, only, require
from geotrace.language.equations import state_equal
from geotrace.language.measures import Values
from geotrace.language.phrases import Phrase
from geotrace.language.things.attributes import attribute_of
from geotrace.language.things.bodies import kind_of
from geotrace.language.things.changes import SUBJECT, Change
from geotrace.language.things.making import make_anew
from geotrace.language.things.owners import embody, owner_of

BECOMES = "[,] [then|and] [it|figure|trapezoid] become|get|form"
GAINED = Measure("area", (Part("shaded"),))


@rule("clause", f"{SUBJECT} <change> {BECOMES} <polygon_phrase> [<modifier>]", cost=-0.5)
def _becomes(
    state: Discourse,
    phrases: Sequence[Phrase],
    things: Things | None,
    change: Change,
    shape: Phrase,
    more: Predicate | None,
) -> None:
    """A base that grows to match the other makes a parallelogram. One that vanishes, a triangle."""
    phrase, kind = only(phrases), shape.head
    part = embody(state, only(things), "base") if things else owner_of(state, "base", ["trapezoid"])
    require(kind_of(state, part) == "trapezoid" and phrase.has("upper", "lower"))

    def its(word: str, *places: str, of: Part = part) -> Expression:
        return only(attribute_of(state, Phrase(word, frozenset(places)), [of]))

    new = change(only(attribute_of(state, phrase, [part])))
    other = its("base", "lower" if phrase.has("upper") else "upper")
    require(kind in ("triangle", "parallelogram", "rectangle", "square") and not shape.words)
    why = "a triangle has only one base" if kind == "triangle" else f"opposite sides of a {kind}"
    state.equate(new, number(0) if kind == "triangle" else other, because=why)
    if kind == "square":
        state.equate(its("height"), other, because="sides of a square")
    if more or state.words.count(kind) > 1:
        require(not state.drawing.points or more)
        made = make_anew(state, shape)
        state.add(made, Body(kind))
        state.equate(its("base", of=made), other, because="this base is unchanged")
        if kind != "square":
            state.equate(its("height", of=made), its("height"), because="the height is unchanged")
        if kind == "rectangle" and state.says("length", "width"):
            state.warn("The rectangle's length was taken to lie along the trapezoid's base.")
        if more:
            more(state, [made])
        state.mention(part)


def _gain(state: Discourse) -> Expression:
    require(state.drawing.regions and not state.changed and state.says("extend", "increase", "add"))
    state.warn("The area that is gained was taken to be the shaded part.")
    return GAINED


@rule("clause", "[its] area [is] increase by <value>", cost=0.2)
def _gains(state: Discourse, amount: Values) -> None:
    require(is_constant(only(amount)))
    state_equal(state, _gain(state), only(amount))


rule("simple", "area [is] add|increase", "add|increase area", cost=0.2)(
    lambda state: [_gain(state)]
)


@rule("simple", "original area [of <region_phrase>]", "area of original <shape>", cost=-0.4)
def _before_the_gain(state: Discourse, _: object) -> Values:
    require(any(getattr(fact, "left", None) == GAINED for fact in state.facts))
    require(state.says("extend", "increase"))
    return [Measure("area", (Part("unshaded"),))]
