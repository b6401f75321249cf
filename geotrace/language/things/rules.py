"""Phrases that name things and their attributes, and that give attributes their values."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from geotrace.algebra.expression import (
    Expression,
    Measure,
    Number,
    Operation,
    Part,
    Unknown,
    angle,
    apply,
    evaluate,
    is_constant,
    number,
    walk,
)
from geotrace.algebra.units import ANGLE, AREA, LENGTH, bare, dimension
from geotrace.language.cases import Relative, Slot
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
from geotrace.language.lettered.shapes import state_shape
from geotrace.language.lexicon import BORDERS, BRACES, CORDS
from geotrace.language.measures import Values, total
from geotrace.language.phrases import KINDS, Phrase
from geotrace.language.things.attributes import attribute_of
from geotrace.language.things.bodies import kind_of, shapes_of
from geotrace.language.things.making import make_abstract
from geotrace.language.things.owners import embody
from geotrace.language.things.picking import marked
from geotrace.language.things.polygons import Polygon, altitude_to, included_angle
from geotrace.language.things.reference import refer
from geotrace.language.words import Word

Phrases = Sequence[Phrase]
# The attribute that each adjective gives.
EXTENTS = {"long": "length", "wide": "width", "high": "height", "deep": "depth", "across": "width"}
SIZE = "{length ; measure}"


def _referring_rule(symbol: str, cost: float) -> None:
    @rule(symbol, f"<{symbol}_phrase>", cost=cost)
    def referring(state: Discourse, phrase: Phrase) -> Things:
        state.strange += phrase.strange
        return refer(state, phrase)


_referring_rule("polygon", 0.15)
_referring_rule("circle", 0.1)
_referring_rule("region", 0.1)


@rule("fragment", "<thing>", cost=0.5)
def _mention(state: Discourse, things: Things) -> None:
    """A thing on its own is what the next words are about."""
    if isinstance(things[0], Phrase):
        state.noun = things[0]
        if state.noun.count:
            state.owe("count", number(state.noun.count))
    else:
        require(
            all(
                part in state.bodies
                or part.kind in ("figure", "polygon", "circle", "shaded", "sector")
                for part in parts_among(things, *{getattr(t, "kind", "") for t in things})
            )
            and all(isinstance(t, Part) for t in things)
        )
    state.topic = things


@rule("attributes", "<attribute>")
def _one_attribute(state: Discourse, phrase: Phrase) -> Phrases:
    state.doubt += 0.4 * (not phrase.head)
    return [phrase]


@rule("attributes", f"<attribute> {AND} [it] <attributes>", cost=0.25)
def _more_attributes(state: Discourse, phrase: Phrase, rest: Phrases) -> Phrases:
    """In "the upper and lower bases", the first takes the noun of the second."""
    if not phrase.head and rest[0].head and rest[0].plural:
        rest = [replace(rest[0], plural=False), *rest[1:]]
        phrase = replace(phrase, head=rest[0].head)
    return [phrase, *rest]


rule("attributes", "<attribute> of <attribute>", cost=0.05)(
    lambda state, outer, inner: _within(outer, inner)
)


def _within(outer: Phrase, inner: Phrase) -> Phrases:
    """ "The length of each side" is the side, and "the longer of the legs" is a leg."""
    require(
        inner.head
        and (
            outer.head == "length"
            and not outer.words - {"total"}
            or not outer.head
            and inner.plural
        )
    )
    if outer.head:
        return [replace(inner, words=inner.words | outer.words)]
    return [replace(inner, words=inner.words | outer.words, plural=False, count=None)]


def _all_of(state: Discourse, phrases: Phrases, things: Things | None) -> Values:
    if len(phrases) == 1:
        return attribute_of(state, phrases[0], things)
    values = [value for phrase in phrases for value in attribute_of(state, phrase, things)]
    state.last = tuple(values)
    return values


@rule("simple", "<attributes> of outside of <thing>", cost=-0.1)
@rule("simple", "<attributes> of|in|for <thing>", "<attributes> <polygon>")
@rule("simple", "<attributes> of <thing> [,] and [of] <thing>", cost=0.35)
def _attribute_of(state: Discourse, phrases: Phrases, things: Things, more: Things = ()) -> Values:
    state.topic = [*things, *more]
    return _all_of(state, phrases, state.topic)


@rule("simple", "<attributes> <letter> of <thing>", cost=0.1)
def _lettered_attribute_of(
    state: Discourse, phrases: Phrases, letter: Word, things: Things
) -> Values:
    values = _attribute_of(state, phrases, things)
    if letter.text in state.drawing.unknowns:
        return [Unknown(letter.text)]
    if state.words.count(letter.text) > 1:
        state.equate(only(values), Unknown(letter.text))
    return values


@rule("simple", "<head> <attributes>", cost=0.25)
def _attribute_after(state: Discourse, things: Things, phrases: Phrases) -> Values:
    require(not phrases[0].article and phrases[0].head)
    if state.span.start in state.counts and phrases[0].count:
        phrases = [replace(phrases[0], count=state.counts[state.span.start])]
    return _attribute_of(state, phrases, things)


@rule("simple", "[its] <attributes>", "<attributes> of it", cost=0.3)
def _implied(state: Discourse, phrases: Phrases) -> Values:
    require(
        not state.names
        or not all(p.head in ("angle", "length") and not p.words for p in phrases)
        or shapes_of(state)
    )
    return _all_of(state, phrases, None)


@rule("standard", "that of <thing>", "those of <thing>")
@rule("standard", "<polygon>", "<circle>", "<region>", cost=0.4)
def _same_attribute_of(state: Discourse, things: Things) -> Values:
    require(state.attribute)
    assert state.attribute is not None
    return attribute_of(state, state.attribute, things)


rule("quantity", "that of <thing>", cost=0.1)(_same_attribute_of)


@rule("simple", "ratio of|between <attribute> of <thing> to|and <thing>", cost=0.1)
@rule("simple", "<attribute> ratio of|between <thing> to|and <thing>")
def _ratio_of_attributes(state: Discourse, phrase: Phrase, top: Things, bottom: Things) -> Values:
    return [
        apply(
            "/",
            *(
                only(attribute_of(state, replace(phrase, plural=False), each))
                for each in (top, bottom)
            ),
        )
    ]


@rule("simple", "<attribute> [of] <simple>", cost=0.35)
def _named_attribute(state: Discourse, phrase: Phrase, values: Values) -> Values:
    """ "Side x" is x, and "the missing angle ABC" is ∠ABC."""
    require(phrase.head in ("side", "length", "angle", "side_length", "dimension"))
    require(
        phrase.words <= {"missing", "marked"} and all(type(value) is Unknown for value in values)
    )
    require(
        state.drawing.points
        or phrase.head != "length"
        and not shapes_of(state)
        or state.names
        or state.says("=")
    )
    return values


@rule("simple", "<attribute> marked [as|with|by] [letter] <values>")
def _marked_with(state: Discourse, phrase: Phrase, values: Values) -> Values:
    require(not any(map(is_constant, values)))
    return values


@rule(
    "simple",
    "{missing [value|measure|letter|variable] ; pronumeral ; variable ; marked value}",
    cost=0.3,
)
@rule("simple", "[each] {pronumeral ; variable ; missing} [<letter>]", cost=0.3)
def _the_unknown(state: Discourse, letter: Word | None = None) -> Values:
    require(letter or state.drawing.unknowns)
    return [Unknown(name) for name in ([letter.text] if letter else state.drawing.unknowns)]


@rule("simple", "angle marked", cost=0.3)
def _the_marked_angle(state: Discourse) -> Values:
    return [only(marked(state, "angle"))]


def _polygon(state: Discourse, things: Things | None = None) -> Polygon:
    part = (
        part_of(only(things), "polygon")
        if things
        else next(iter(parts_among(shapes_of(state), "polygon")), None)
    )
    if part is None:
        is_named = state.phrases or state.drawing.points
        attribute_of(state, Phrase("area") if is_named else Phrase("hypotenuse"))
        part = only(parts_among(shapes_of(state), "polygon")[:1])
    return Polygon(state, part, kind_of(state, part))


BETWEEN = "{between ; form by ; contain by ; enclose by ; include between|by}"


@rule("simple", f"[included] angle {BETWEEN} {{it ; [this] side* ; [this] distance*}}", cost=0.1)
@rule("simple", "angle between [equal|congruent] side* of <polygon>", cost=0.1)
@rule("simple", "angle between equal|congruent side*", cost=0.1)
def _angle_between_sides(state: Discourse, things: Things | None = None) -> Values:
    return [included_angle(_polygon(state, things))]


@rule(
    "simple",
    "[perpendicular] distance between {it ; [it|this] base* ; [it|this] parallel side*} [of <polygon>]",
)
def _distance_between_sides(state: Discourse, things: Things | None) -> Values:
    return attribute_of(state, Phrase("height"), things)


@rule(
    "simple",
    "[length of] [corresponding] height|altitude|perpendicular [draw] to|on|corresponding [to] <simple>",
    cost=0.1,
)
def _altitude(state: Discourse, sides: Values) -> Values:
    side, shape = only(sides), _polygon(state)
    require(dimension(side) in (None, LENGTH))
    return [altitude_to(shape, side)]


@rule("simple", "[this] <attribute> opposite [to] <simple> [in|of <polygon>]", cost=0.1)
def _opposite(state: Discourse, phrase: Phrase, values: Values, things: Things | None) -> Values:
    shape, other = _polygon(state, things), only(values)
    require(shape.kind == "triangle" and phrase.head in ("side", "leg", "angle"))
    return [
        Relative(
            f"opposite {phrase.head}",
            shape.names,
            (_member(state, shape, other, phrase.head == "angle"),),
        )
    ]


@rule("simple", "side|leg adjacent [to] <simple>", "adjacent side|leg to <simple>", cost=0.1)
def _adjacent(state: Discourse, values: Values) -> Values:
    shape = _polygon(state)
    corner, size = shape.right_corner(), _member(state, shape, only(values), False)
    require(corner and isinstance(size, Measure))
    assert isinstance(size, Measure)
    return shape.named(shape.side(corner or "", size.args[0].names[len(size.args[0].names) // 2]))


def _member(state: Discourse, shape: Polygon, value: Expression, is_side: bool) -> Expression:
    """The side or the angle that has a value: "the 30° angle", "θ"."""
    if isinstance(value, Measure | Slot):
        require(
            (dimension(value.members[0] if isinstance(value, Slot) else value) == ANGLE) != is_side
        )
        return value
    for fact in state.facts:
        left = getattr(fact, "left", None)
        if getattr(fact, "right", None) == value and isinstance(left, Measure | Slot):
            return _member(state, shape, left, is_side)
    require(shape.is_invented and shape.right_corner() and not is_side)
    state_equal(state, shape.angles[0], value)
    return shape.named(shape.angles[0])[0]


def _say(state: Discourse, things: Things, phrase: Phrase, values: Values) -> None:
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
    require(
        phrase.head != "angle"
        or phrase.article
        or phrase.words
        or phrase.plural
        or dimension(values[-1]) == ANGLE
    )
    return lambda state, things: _say(state, things, phrase, values)


@rule("property", f"[it] <attribute> [of {SIZE}] <letter> = <value>", cost=-0.2)
def _has_lettered_value(
    state: Discourse, phrase: Phrase, letter: Word, values: Values
) -> Predicate:
    def say(state: Discourse, things: Things) -> None:
        require(phrase.head not in ("side", "angle") or not state.names)
        _say(state, things, phrase, values)
        if state.words.count(letter.text) > 1:
            state.equate(Unknown(letter.text), only(values))

    return say


@rule(
    "property", f"[it] <attribute> [it] {IS}|with <quantity>", "<attribute> [of] <quantity>", cost=0.45
)
def _has_quantity(state: Discourse, phrase: Phrase, values: Values) -> Predicate:
    require(not is_constant(only(values)) and phrase.head)
    require(
        isinstance(values[0], Operation)
        or IS.split("|")[0] in state.words[state.span.start : state.span.stop]
        or "=" in state.words[state.span.start : state.span.stop]
    )
    return lambda state, things: _say(state, things, phrase, values)


@rule(
    "property",
    "<values> [as] [it] <attribute>",
    "<values> in <attribute>",
    "<values> on|along <attribute>",
    cost=0.15,
)
def _value_first(state: Discourse, values: Values, phrase: Phrase) -> Predicate:
    require(all(is_constant(value) and (dimension(value) or not phrase.plural) for value in values))
    require(phrase.head or phrase.has("other"))
    return lambda state, things: _say(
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
    return lambda state, things: _say(state, things, Phrase(EXTENTS[adjective.text]), [size])


@rule("property", "<formula> wide|across at|across [its] <level>")
def _wide_at(state: Discourse, size: Expression, place: Word) -> Predicate:
    return lambda state, things: _say(
        state, things, Phrase("base", frozenset([place.text])), [size]
    )


@rule("property", "<formula> apart", cost=0.3)
def _apart(state: Discourse, size: Expression) -> Predicate:
    require(state.attribute and state.attribute.plural and state.attribute.head in ("side", "base"))
    return lambda state, things: _say(state, things, Phrase("height"), [size])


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
            _say(state, things, Phrase(word), [size])
            things = things or state.focus[:1]

    return say


@rule(
    "property",
    "<factor> as <adjective> as it is <adjective>",
    "<factor> as <adjective> as <adjective>",
)
def _as_long_as_wide(state: Discourse, factor: Expression, first: Word, second: Word) -> Predicate:
    def say(state: Discourse, things: Things) -> None:
        other = only(attribute_of(state, Phrase(EXTENTS[second.text]), things))
        _say(state, things, Phrase(EXTENTS[first.text]), [apply("*", factor, other)])

    return say


@rule("property", "<value> longer than it is wide", "<value> longer than wide")
def _longer_than_wide(state: Discourse, gap: Values) -> Predicate:
    def say(state: Discourse, things: Things) -> None:
        width = only(attribute_of(state, Phrase("width"), things))
        _say(state, things, Phrase("length"), [apply("+", width, only(gap))])

    return say


@rule("likeness", "[<factor>] as <adjective> as <thing>", cost=0.1)
def _as_long_as(
    state: Discourse, factor: Expression | None, adjective: Word, others: Things
) -> Predicate:
    phrase = Phrase(EXTENTS[adjective.text])

    def say(state: Discourse, things: Things) -> None:
        own = things or [only([part for part in state.focus if part not in others][:1])]
        size = only(attribute_of(state, phrase, others))
        _say(state, own, phrase, [apply("*", factor, size) if factor else size])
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


@rule("property", "<formula> square", cost=0.2)
def _square_of_side(state: Discourse, size: Expression) -> Predicate:
    def say(state: Discourse, things: Things) -> None:
        require(
            dimension(size) == LENGTH and (state.noun or things and isinstance(things[0], Phrase))
        )
        named = things[0] if things and isinstance(things[0], Phrase) else state.noun
        assert named is not None
        _say(
            state, refer(state, replace(named, head="square", article="a")), Phrase("side"), [size]
        )

    return say


def own_size(state: Discourse, things: Things, size: Expression) -> None:
    """State a size that no attribute names: "a 60° sector", "a lawn of 300 m²", "a 5 cm square"."""
    kind, thing = dimension(size), only(things)
    require(is_constant(size))
    if isinstance(thing, Phrase) and kind == LENGTH:
        require(thing.nouns and thing.nouns[0] in CORDS | BORDERS)
        word = "length" if thing.nouns[0] in CORDS else "width"
    elif kind == LENGTH:
        own = kind_of(state, embody(state, thing, ""))
        require(own in ("square", "cord", "chord", "arc", "border", "circle", "tangent"))
        word = {"square": "side", "border": "width", "circle": "diameter"}.get(own, "length")
        if own == "circle":
            state.warn(f"The circle's {size} was taken to be its diameter.")
    else:
        require(kind == AREA or kind == ANGLE and getattr(thing, "kind", "") in ("sector", "arc"))
        word = "area" if kind == AREA else "angle"
    _say(state, things, Phrase(word), [size])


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

    @rule("clause", f"how {adjective} [is] it [is]", cost=0.05)
    def how_long_is_it(state: Discourse) -> None:
        state.ask(only(attribute_of(state, Phrase(EXTENTS[adjective]))))


for _adjective in EXTENTS:
    _how_rule(_adjective)


@rule("fragment", "how long|wide|high", cost=0.5)
def _how_long(state: Discourse) -> None:
    require(not state.owed("ask"))
    state.owe("ask")


@rule("thing", "top|face|surface|front|floor|lid of <thing>", "one face of <thing>", cost=-0.1)
def _its_face(state: Discourse, things: Things) -> Things:
    """A thing's top or face has the thing's own shape."""
    require(not state.story)
    return things


@rule("property", "<count> equal|congruent side*", cost=-0.2)
def _all_sides_equal(state: Discourse, count: Expression) -> Predicate:
    def say(state: Discourse, things: Things) -> None:
        sides = attribute_of(state, Phrase("side", frozenset(["each"])), things)
        require(number(len(sides)) == count)
        for pair in pairwise(sides):
            state_equal(state, *pair)

    return say


@rule("simple", "[perpendicular] distance between [its] <attribute> [of <polygon>]", cost=0.1)
def _distance_between_a_pair(state: Discourse, phrase: Phrase, things: Things | None) -> Values:
    """ "The distance between the longer sides" of a parallelogram is the height on one."""
    shape = _polygon(state, things)
    require(phrase.head == "side" and phrase.plural and shape.kind in ("parallelogram", "rhombus"))
    side = attribute_of(state, replace(phrase, plural=False, count=None), [shape.part])
    return [altitude_to(shape, only(side))]


@rule(
    "fragment",
    "[it] intersect|meet at [angle of] <value>",
    "[it] form|make|enclose|include [angle of] <value> [angle]",
    cost=0.3,
)
def _meeting_at(state: Discourse, sizes: Values) -> None:
    """The two sides, or the two diagonals, that have just been measured."""
    require(
        dimension(only(sizes)) == ANGLE and state.attribute and not state.names and not state.story
    )
    assert state.attribute is not None
    shape = _polygon(state)
    state.repay("value")
    if state.attribute.head == "diagonal":
        a, b, c, d = shape.names
        crossing = state.new_point()
        for ends in ((a, c), (b, d)):
            state.place(crossing, Part("segment", ends))
        state_equal(state, angle(a, crossing, b), sizes[0])
    else:
        require(state.attribute.head in ("side", "edge"))
        state_equal(state, included_angle(shape), sizes[0])


@rule("fragment", "it is =", cost=0.2)
def _they_are_equal(state: Discourse) -> None:
    require(len(state.last) > 1)
    for pair in pairwise(state.last):
        state_equal(state, *pair)


@rule("simple", "[its] [interior] angle sum [of <polygon>]")
def _angle_sum(state: Discourse, things: Things | None) -> Values:
    phrase = Phrase("angle", plural=True, start=state.span.stop)
    return [total(list(attribute_of(state, phrase, things)))]


@rule("property", "<attribute> to <attribute> ratio of|is <shares>")
def _attribute_ratio(state: Discourse, first: Phrase, second: Phrase, shares: Values) -> Predicate:
    return lambda state, things: in_ratio(state, _all_of(state, [first, second], things), shares)


@rule("simple", "side perpendicular to {it ; [parallel] side* ; base*}")
def _perpendicular_side(state: Discourse) -> Values:
    shape = _polygon(state)
    require(shape.kind == "trapezoid" and shape.is_invented)
    state.equate(shape.angles[0], number(90))
    return shape.named(shape.sides[-1])


@rule("likeness", "<factor> [as much] <attribute> of|as [that of] <thing>")
def _multiple_of_anothers(
    state: Discourse, factor: Expression, phrase: Phrase, others: Things
) -> Predicate:
    def say(state: Discourse, things: Things) -> None:
        own = things or [only([part for part in state.focus if part not in others][:1])]
        _say(state, own, phrase, [apply("*", factor, only(attribute_of(state, phrase, others)))])

    return say


@rule("polygon", "<formula> <polygon>", cost=-0.1)
def _named_by_its_angles(state: Discourse, sizes: Expression, things: Things) -> Things:
    """ "A 30-60-90 triangle", or "a 3-4-5 triangle" whose size nothing else gives."""
    numbers = sorted(node.value for node in walk(sizes) if isinstance(node, Number))
    shape = _polygon(state, things)
    require(len(numbers) == 3 and shape.kind == "triangle" and shape.is_invented)
    require(all(node.op in "-*" for node in walk(sizes) if isinstance(node, Operation)))
    small, middle, large = numbers
    if sum(numbers) == 180 and large == 90:
        state_shape(state, ["triangle", "right"], shape.part)
        measures, numbers = shape.named(*shape.angles), [small, large, middle]
    else:
        require(small**2 + middle**2 == large**2 and not state.says("similar"))
        require(not state.says("side", "leg", "hypotenuse", "perimeter"))
        measures = shape.sides
    for measure, value in zip(measures, numbers, strict=True):
        state.equate(measure, number(value))
    return things


rule("simple", "area [of <region>] [it] [is] outside [of] <thing> [,|and] [is] inside <thing>")(
    lambda state, _, inner, outer: _inside_but_outside(state, _, outer, inner)
)


@rule("simple", "area [of <region>] [it] [is] inside <thing> [,|and] [is] outside [of] <thing>")
def _inside_but_outside(state: Discourse, _: object, outer: Things, inner: Things) -> Values:
    if not state.says("inscribed_in", "inscribed", "circumscribe", "concentric", "incircle"):
        state.warn("The one shape was taken to lie wholly inside the other.")
    areas = [only(attribute_of(state, Phrase("area"), things)) for things in (outer, inner)]
    return [apply("-", *areas)]


@rule("fragment", "[by|with] diagonal <region>", cost=0.2)
def _brace(state: Discourse, things: Things) -> None:
    """ "A diagonal brace" is as long as the diagonal of what it is set in."""
    brace = only(things)
    require(isinstance(brace, Phrase) and brace.nouns[0] in BRACES)
    assert isinstance(brace, Phrase)
    diagonal = only(attribute_of(state, Phrase("diagonal"), shapes_of(state)[:1]))
    cord = make_abstract(state, "brace", brace.nouns)
    state.defined = {**state.defined, only(attribute_of(state, Phrase("length"), [cord])): diagonal}


@rule("head", "other|second [one]", cost=0.3)
def _another(state: Discourse) -> Things:
    """ "One circle has radius 3, and another has radius 5"."""
    require(state.words[state.span.start] in ("other", "second") and state.focus)
    require("has" in state.words[state.span.start + 1 : state.span.start + 3])
    kind = kind_of(state, state.focus[0])
    require(state.focus[0] in state.bodies and kind in KINDS and not state.drawing.points)
    return refer(state, Phrase(kind, frozenset(["other"])))
