"""Phrases that give an attribute its value: "has width 4 cm", "9 m long", "4 by 9"."""

from __future__ import annotations

from dataclasses import replace
from itertools import pairwise
from typing import Any

from geotrace.algebra.expression import (
    Expression,
    Measure,
    Operation,
    Unknown,
    apply,
    evaluate,
    is_constant,
    number,
)
from geotrace.algebra.units import ANGLE, AREA, LENGTH, bare, dimension
from geotrace.language.cases import Slot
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
from geotrace.language.equations import IS, RATIO, deal, in_ratio, state_equal, with_shared_unit
from geotrace.language.lettered.nouns import AND
from geotrace.language.lexicon import BORDERS, CORDS, NOUNS
from geotrace.language.measures import Values
from geotrace.language.phrases import ATTRIBUTES, Phrase
from geotrace.language.things.attributes import attribute_of
from geotrace.language.things.bodies import kind_of
from geotrace.language.things.owners import embody
from geotrace.language.things.reference import refer
from geotrace.language.things.rules import all_of
from geotrace.language.words import Word

# The attribute that each adjective gives.
EXTENTS = {"long": "length", "wide": "width", "high": "height", "deep": "depth", "across": "width"}

SIZE = "{length ; measure}"
_SOLD_BY_DIAMETER = frozenset(["pizza", "pie", "tortilla"])
_LINES_WITHIN = ("diagonal", "altitude", "median", "height", "bisector")


def say_of(state: Discourse, things: Things, phrase: Phrase, values: Values) -> None:
    if (
        phrase.head in ("length", "side_length")
        and len(values) > 1
        and len(things) < 2
        and not state.says("trapezoid")
    ):
        phrase = replace(phrase, head="side", plural=True)
    quantities = attribute_of(state, phrase, things)
    if (
        phrase.plural
        and phrase.count is None
        and len(values) == 1
        and phrase.head in ("side", "side_length")
    ):
        require(
            isinstance(quantities, list)
            and (len(quantities) < 3 or not isinstance(quantities[0], Slot))
        )
    deal(state, quantities, values)


@rule("property", f"[it] <attribute> [{IS}|of|:|as] [of] [{SIZE}] [of] <values> [each]")
@rule(
    "property",
    "<attribute> it is|measure <values> [each]",
    f"<attribute> with {SIZE} [is|of] <values> [each]",
    cost=0.05,
)
@rule("property", "<attribute> [is|has] each [of] [length|measure] <values>", cost=0.05)
def _has_value(state: Discourse, phrase: Phrase, values: Values) -> Predicate:
    state.doubt += 0.4 * (not phrase.head)
    require(not (state.owed("ask") and isinstance(values[0], Unknown)))
    # In "the edges of 3 napkins", the number counts them.
    counts = (at for at in state.span[1:] if at in state.plurals and state.words[at] in NOUNS)
    require(
        not any(
            values == [number(state.words[at - 1])]
            for at in counts
            if state.words[at - 1].isdecimal()
        )
    )
    require(
        phrase.head != "angle"
        or phrase.article
        or phrase.words
        or phrase.plural
        or dimension(values[-1]) == ANGLE
    )
    return lambda state, things: say_of(state, things, phrase, values)


@rule("property", f"[it] <attribute> [of] [{SIZE}] <letter> = <value>", cost=-0.2)
def _has_lettered_value(
    state: Discourse, phrase: Phrase, letter: Word, values: Values
) -> Predicate:
    def say(state: Discourse, things: Things) -> None:
        require(phrase.head not in ("side", "angle") or not state.names)
        say_of(state, things, phrase, values)
        if state.words.count(letter.text) > 1:
            state.equate(Unknown(letter.text), only(values))

    return say


@rule("property", f"<attribute> [{SIZE}] <letter> = <value> and <letter> = <value>", cost=-0.2)
def _has_lettered_values(state: Discourse, phrase: Phrase, *pairs: Any) -> Predicate:
    """ "Diagonals d₁ = 13 and d₂ = 9"."""
    require(phrase.plural and not state.names)
    require(all(state.words.count(letter.text) == 1 for letter in pairs[::2]))
    return lambda state, things: say_of(state, things, phrase, [*map(only, pairs[1::2])])


@rule("modifier", "[,] one with|of <properties> [,] and one|other with|of <properties>", cost=-0.2)
def _one_and_the_other(state: Discourse, *described: Predicate) -> Predicate:
    def say(state: Discourse, things: Things) -> None:
        require(len(things) == 2)
        for thing, predicate in zip(things, described, strict=True):
            predicate(state, [thing])

    return say


@rule(
    "property",
    f"[it] <attribute> [it] {IS}|with <quantity>",
    "<attribute> [of] <quantity>",
    cost=0.45,
)
def _has_quantity(state: Discourse, phrase: Phrase, values: Values) -> Predicate:
    require(not is_constant(only(values)) and phrase.head)
    require(
        isinstance(values[0], Operation)
        or IS.split("|")[0] in state.words[state.span.start : state.span.stop]
        or "=" in state.words[state.span.start : state.span.stop]
    )
    return lambda state, things: say_of(state, things, phrase, values)


@rule(
    "property",
    "<values> [as] [it] <attribute>",
    "<values> in <attribute>",
    "<values> on|along <attribute>",
    cost=0.15,
)
def _value_first(state: Discourse, values: Values, phrase: Phrase) -> Predicate:
    require(all(is_constant(value) and (dimension(value) or not phrase.plural) for value in values))
    require(phrase.head or phrase.has("other", "second", "third"))
    return lambda state, things: say_of(
        state,
        things,
        replace(
            phrase,
            words=phrase.words | {"one"}
            if phrase.article == "a" and phrase.head == "side" and not phrase.words
            else phrase.words,
        ),
        values,
    )


@rule("property", f"<attribute> [is] {RATIO} <shares>")
def _has_ratio(state: Discourse, phrase: Phrase, shares: Values) -> Predicate:
    return lambda state, things: in_ratio(state, attribute_of(state, phrase, things), shares)


def _sequence_rule(words: str, step: int | None) -> None:
    @rule("clause", f"<quantities> is|form {words}", cost=0.1)
    def in_steps(state: Discourse, sizes: Values) -> None:
        require(len(sizes) > 2)
        rise = state.variable("common difference", "d") if step is None else number(step)
        for first, second in pairwise(sizes):
            state.equate(second, apply("+", first, rise))


_sequence_rule("consecutive whole_number|number", 1)
_sequence_rule("consecutive even|odd whole_number|number", 2)
_sequence_rule("[in] arithmetic sequence|progression", None)


@rule("extent", "<formula> <adjective>")
def _extent(state: Discourse, size: Expression, adjective: Word) -> tuple[Expression, str]:
    require(dimension(size) in (None, LENGTH))
    return size, EXTENTS[adjective.text]


@rule("extent", "<formula> in length|width|height|diameter", cost=0.3)
@rule("extent", "<formula>", cost=0.3)
def _bare_extent(state: Discourse, size: Expression) -> tuple[Expression, str]:
    require(dimension(size) in (None, LENGTH))
    return size, ""


@rule("property", "<formula> <adjective>")
def _so_long(state: Discourse, size: Expression, adjective: Word) -> Predicate:
    require(dimension(size) in (None, LENGTH))
    return lambda state, things: say_of(state, things, Phrase(EXTENTS[adjective.text]), [size])


@rule("property", "<formula> wide|across at|across [its] <level>")
@rule("property", "<formula> [long] along|across [its] <level>")
def _wide_at(state: Discourse, size: Expression, place: Word) -> Predicate:
    return lambda state, things: say_of(
        state, things, Phrase("base", frozenset([place.text])), [size]
    )


@rule("property", "<formula> apart", cost=0.3)
def _apart(state: Discourse, size: Expression) -> Predicate:
    require(
        state.attribute
        and state.attribute.plural
        and state.attribute.head in ("side", "edge", "base")
    )
    return lambda state, things: say_of(state, things, Phrase("height"), [size])


@rule(
    "property",
    f"[dimension|measure] [{IS}|of|:] <extent> by <extent>",
    "dimension [is|of] <extent> and <extent>",
    cost=-0.4,
)
def _by(
    state: Discourse, first: tuple[Expression, str], second: tuple[Expression, str]
) -> Predicate:
    sizes = with_shared_unit([first[0], second[0]])
    words = [first[1], second[1]]
    if not any(words) and all(map(is_constant, sizes)):
        sizes.sort(key=lambda size: -evaluate(bare(size, {})))
    for index in (0, 1):
        words[index] = words[index] or (
            "width" if words[1 - index] in ("length", "height") else "length"
        )

    def say(state: Discourse, things: Things) -> None:
        for size, word in zip(sizes, words, strict=True):
            say_of(state, things, Phrase(word), [size])
            things = things or state.focus[:1]

    return say


@rule("property", "<formula> square", cost=0.2)
def _square_of_side(state: Discourse, size: Expression) -> Predicate:
    def say(state: Discourse, things: Things) -> None:
        require(
            dimension(size) == LENGTH and (state.noun or things and isinstance(things[0], Phrase))
        )
        named = things[0] if things and isinstance(things[0], Phrase) else state.noun
        assert named is not None
        say_of(
            state, refer(state, replace(named, head="square", article="a")), Phrase("side"), [size]
        )

    return say


def own_size(state: Discourse, things: Things, size: Expression) -> None:
    """State a size that no attribute names: "a 60° sector", "a lawn of 300 m²", "a 5 cm square"."""
    kind, thing = dimension(size), only(things)
    require(is_constant(size))
    if isinstance(thing, Phrase) and kind == LENGTH:
        require(thing.nouns and thing.nouns[0] in CORDS | BORDERS | _SOLD_BY_DIAMETER)
        word = "length" if thing.nouns[0] in CORDS else "width"
        word = "diameter" if thing.nouns[0] in _SOLD_BY_DIAMETER else word
    elif kind == LENGTH:
        own = kind_of(state, embody(state, thing, ""))
        require(own in ("square", "cord", "chord", "arc", "border", "circle", "tangent"))
        word = {"square": "side", "border": "width", "circle": "diameter"}.get(own, "length")
        if own == "circle":
            state.warn(f"The circle's {size} was taken to be its diameter.")
    else:
        require(kind == AREA or kind == ANGLE and getattr(thing, "kind", "") in ("sector", "arc"))
        word = "area" if kind == AREA else "angle"
    say_of(state, things, Phrase(word), [size])


@rule("thing", "<formula> [roll|length|piece of] <head>", cost=0.3)
def _sized_thing(state: Discourse, size: Expression, things: Things) -> Things:
    own_size(state, things, size)
    return things


@rule("thing", "<formula> of <region>", cost=0.35)
def _amount_of(state: Discourse, size: Expression, things: Things) -> Things:
    require(dimension(size) == LENGTH and getattr(only(things), "kind", "cord") == "cord")
    return _sized_thing(state, size, things)


@rule("thing", "<property> <polygon>", "<property> <circle>", "<property> <region>", cost=-0.1)
def _described_before(state: Discourse, described: Predicate, things: Things) -> Things:
    require(
        state.words[state.span.start][0].isdigit()
        or any(w[0].isdigit() for w in state.words[state.span.start : state.span.stop])
    )
    described(state, things)
    return things


@rule("modifier", "of|measure <formula>", cost=0.4)
@rule("predicate", "is|measure|cover|occupy|enclose <formula>", cost=0.5)
def _of_size(state: Discourse, size: Expression) -> Predicate:
    return lambda state, things: own_size(state, things, size)


# After "as a triangle with base 6", "and height 4" is more likely said of the triangle.
@rule("properties", f"<likeness> {AND} [with|of|is|has] <properties>", cost=0.6)
@rule("properties", "<property>", "<likeness>")
@rule("properties", f"<property> {AND} [with|of|is|has] <properties>", cost=0.35)
@rule("properties", "<property> with <properties>", cost=0.2)
def _properties(state: Discourse, first: Predicate, rest: Predicate | None = None) -> Predicate:
    def say(state: Discourse, things: Things) -> None:
        first(state, things)
        if rest:
            rest(state, things)

    return say


@rule("modifier", "with|of [:] <properties>", "it has|is|measure <properties>")
@rule("modifier", "[measure] <properties>", "( <properties> )", cost=0.3)
@rule("predicate", "has <properties>")
@rule("predicate", "is|measure <properties>", cost=0.1)
def _having(state: Discourse, properties: Predicate) -> Predicate:
    def say(state: Discourse, things: Things) -> None:
        require(not parts_among(things, "point", "angle"))
        properties(state, things)

    return say


@rule("fragment", "<property>", "<likeness>", cost=0.75)
def _loose_property(state: Discourse, described: Predicate) -> None:
    # In "the diagonals cross, and have lengths of 3 and 4", those are no sides.
    start = max((at + 1 for at in range(state.span.start) if state.words[at] in ".?"), default=0)
    is_of_lines = start in state.plurals and state.words[start] in _LINES_WITHIN
    require(not (is_of_lines and state.words[state.span.start] == "length"))
    # "The lengths of AB and CD" are no sides of some other thing.
    opening = state.words[state.span.start : state.span.start + 3]
    require(not (opening[:2] == ("length", "of") and opening[-1].isupper()))
    # "Side AC" names a side, and does not say that some side is as long as AC.
    require(not (len(state.span) == 2 and opening[0] == "side" and opening[1].isupper()))
    # "The length of the lower base BC" is one thing, which is not to be read as two.
    before = state.words[: state.span.start][-2:]
    require(not (before[-1:] == ("of",) and before[0] in ATTRIBUTES))
    described(state, ())


def _how_rule(adjective: str) -> None:
    @rule("clause", f"how {adjective} is <thing>", f"how {adjective} <thing> is")
    def how_long_is_thing(state: Discourse, things: Things) -> None:
        phrase = Phrase(EXTENTS[adjective])
        is_line = parts_among(things, "segment") and things[0] not in state.bodies
        state.ask(
            Measure("length", (part_of(things[0], "segment"),))
            if is_line
            else only(attribute_of(state, phrase, things))
        )

    @rule("clause", f"how_many <unit> {adjective} is <thing>")
    def in_a_unit(state: Discourse, unit: Expression, things: Things) -> None:
        state.ask(only(attribute_of(state, Phrase(EXTENTS[adjective]), things)), unit)

    rule("clause", f"<thing> is what <unit> {adjective}")(
        lambda state, things, unit: in_a_unit(state, unit, things)
    )
    rule("clause", f"how_many <unit> {adjective} is it")(
        lambda state, unit: in_a_unit(state, unit, ())
    )

    @rule("clause", f"how {adjective} [is] it [is]", cost=0.05)
    def how_long_is_it(state: Discourse) -> None:
        state.ask(only(attribute_of(state, Phrase(EXTENTS[adjective]))))


for _adjective in EXTENTS:
    _how_rule(_adjective)


@rule("clause", "how_many <unit> long is <simple>", cost=0.1)
def _how_long_is_it(state: Discourse, unit: Expression | None, values: Values) -> None:
    require(dimension(only(values)) != ANGLE)
    state.ask(only(values), unit)


@rule(
    "clause", "<quantity> is what [<unit>] long", "<quantity> has length of what [<unit>]", cost=0.1
)
def _is_how_long(state: Discourse, values: Values, unit: Expression | None) -> None:
    said = state.words[state.span.start : state.span.stop]
    require("edge" not in said or "each" in said)  # That may be all the way round.
    _how_long_is_it(state, unit, values)


@rule("fragment", "it is <value>", cost=0.3)
def _which_is(state: Discourse, values: Values) -> None:
    """ "…its length, which is 16 cm"."""
    before = state.words[max(state.span.start - 2, 0) : state.span.start]
    require(state.attribute and before == (state.attribute.head, ",") and is_constant(only(values)))
    state_equal(state, only(state.last), values[0])


def _the_others(state: Discourse) -> Values:
    """ "The other two" are of the sort that was last spoken of."""
    count = next((state.counts[at] for at in state.span if at in state.counts), None)
    require(state.attribute and state.attribute.head in ("angle", "side") and count)
    assert state.attribute is not None
    phrase = Phrase(state.attribute.head, frozenset(["other"]), count=count, plural=True)
    return attribute_of(state, phrase)


@rule("clause", "other is =|congruent", cost=-0.2)
def _others_are_equal(state: Discourse) -> None:
    for pair in pairwise(_the_others(state)):
        state_equal(state, *pair)


@rule("quantity", "[measure of] each [one] of this|it", cost=-0.3)
def _each_of_those(state: Discourse) -> Values:
    require(len(state.last) > 1)
    return state.last


rule("clause", f"other is {RATIO} <shares>", cost=-0.2)(
    lambda state, shares: in_ratio(state, _the_others(state), shares)
)


@rule("fragment", "how_many <unit> long [is it]", "is [bound] what <unit> long", cost=0.35)
def _how_long_in(state: Discourse, unit: Expression) -> None:
    """Of a rope or a fence, which is asked of when the sentence ends."""
    require(not state.owed("ask") and not state.owed("value") and dimension(unit) == LENGTH)
    require(state.noun and state.noun.nouns[0] in CORDS or state.words[state.span.stop - 1] == "it")
    require(CORDS & {*state.words})
    state.owe("ask", unit)


@rule("fragment", "how long|wide|high", cost=0.5)
def _how_long(state: Discourse) -> None:
    require(not state.owed("ask"))
    state.owe("ask")


@rule("property", "<count> equal|congruent side* [of [length] <value>]", cost=-0.2)
def _all_sides_equal(state: Discourse, count: Expression, size: Values | None) -> Predicate:
    def say(state: Discourse, things: Things) -> None:
        sides = attribute_of(state, Phrase("side", frozenset(["each"])), things)
        require(number(len(sides)) == count)
        for pair in pairwise([*sides, *(size or ())]):
            state_equal(state, *pair)

    return say


@rule("property", "<attribute> to <attribute> ratio of|is <shares>")
def _attribute_ratio(state: Discourse, first: Phrase, second: Phrase, shares: Values) -> Predicate:
    return lambda state, things: in_ratio(state, all_of(state, [first, second], things), shares)


@rule("property", "<formula> thick")
def _thick(state: Discourse, size: Expression) -> Predicate:
    """Only a border's thickness is a width."""

    def say(state: Discourse, things: Things) -> None:
        part = embody(state, only(things), "width")
        require(part.kind in ("border", "annulus"))
        say_of(state, [part], Phrase("width"), [size])

    return say


@rule("predicate", "is|measure <formula> around", cost=-0.1)
def _so_far_round(state: Discourse, size: Expression) -> Predicate:
    require(dimension(size) == LENGTH and state.words[state.span.stop :][:1] in ((".",), (",",)))
    return lambda state, things: say_of(state, things, Phrase("perimeter"), [size])


@rule("predicate", "is bound|enclose by side*|fence*|wall*|road*|street* [of] [length] <values>")
def _bounded_by(state: Discourse, sizes: Values) -> Predicate:
    require(len(sizes) > 2)
    sides = Phrase("side", plural=True, count=len(sizes))
    return lambda state, things: say_of(state, things, sides, sizes)


@rule("property", "<formula> from [one] corner to opposite corner", cost=-0.1)
@rule("property", "<formula> {diagonally ; on|along|across [its] diagonal}")
def _corner_to_corner(state: Discourse, size: Expression) -> Predicate:
    require(dimension(size) in (None, LENGTH) and not state.says("walk", "run", "cross", "cut"))
    return lambda state, things: say_of(state, things, Phrase("diagonal"), [size])


@rule("predicate", "has <simple> as [its] <attribute>", cost=0.2)
def _anothers_as_its_own(state: Discourse, values: Values, phrase: Phrase) -> Predicate:
    """ "The circle has the side of the square as its radius"."""
    require(isinstance(only(values), Measure) and phrase.head in ("radius", "diameter", "side"))
    require(not state.names)
    return lambda state, things: say_of(state, [only(things)], phrase, values)


@rule("clause", "take|use|with <simple> as <attribute> [,] [to] draw <thing>", cost=-0.2)
def _drawn_on_anothers(state: Discourse, values: Values, phrase: Phrase, things: Things) -> None:
    _anothers_as_its_own(state, values, phrase)(state, things)
