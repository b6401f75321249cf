"""Phrases that name things and their attributes."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from geotrace.algebra.expression import (
    Measure,
    Operation,
    Part,
    Unknown,
    angle,
    apply,
    is_constant,
    number,
)
from geotrace.figure import plane
from geotrace.figure.facts import Equation, parts_of
from geotrace.figure.shapes import polygon_outlines
from geotrace.language.chart import rule
from geotrace.language.discourse import (
    Discourse,
    Predicate,
    Things,
    corner_of,
    ends_of,
    name_of,
    only,
    part_of,
    parts_among,
    point,
    require,
    segment,
)
from geotrace.language.equations import difference, state_equal
from geotrace.language.lettered.nouns import AND, Names
from geotrace.language.lexicon import BORDERS, BRACES, CORDS
from geotrace.language.measures import Values, total
from geotrace.language.phrases import KINDS, LARGER, SMALLER, Phrase
from geotrace.language.things.attributes import attribute_of
from geotrace.language.things.bodies import body_of, in_order, is_asking, kind_of, shapes_of
from geotrace.language.things.making import make_abstract
from geotrace.language.things.picking import marked
from geotrace.language.things.reference import refer, relate_alike
from geotrace.language.words import PERSON, Word

Phrases = Sequence[Phrase]
_WITH_STRAIGHT_SIDES = ("semicircle", "sector", "quadrant")
_OWNED = (("area", "of"), ("perimeter", "of"))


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
        before = state.words[: state.span.start][-1:]
        # In "the area of the floor and the ceiling", the second is asked for too.
        require(not (before == ("and",) and state.goals and _follows_an_owner(state)))
        if things[0].article == "a" and before in (("has",), ("contain",), ("with",)):
            is_owned = PERSON in state.words[: state.span.start][-2:]
            state.inmates += things[0].nouns[:1] * bool(state.measured and not is_owned)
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
    if state.goals and is_asking(state) and "distance" in state.words[: state.span.start]:
        # The distance on a circle is not the straight one.
        is_curved = parts_among(things, "circle", "polygon")
        require(not (is_curved and state.words[state.span.start - 1] in ("on", "to", "from")))
    asked = {part for goal in state.goals for part in parts_of(goal.value)}
    if asked and is_asking(state) and not asked & {*parts_among(things, "shaded", "unshaded")}:
        # After "find the area", a shade says which area.
        require(not parts_among(things, "shaded", "unshaded"))
    state.topic = things


def _follows_an_owner(state: Discourse) -> bool:
    clause = state.words[: state.span.start][-6:]
    return is_asking(state) and any(pair in _OWNED for pair in pairwise(clause))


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


rule("attributes", "<attribute> of [this|its] <attribute>", cost=0.05)(
    lambda state, outer, inner: _within(outer, inner)
)


def _within(outer: Phrase, inner: Phrase) -> Phrases:
    """ "The length of each side" is the side, and "the longer of the legs" is a leg."""
    require(
        inner.head
        and (
            outer.head == "length"
            and not outer.words - {"total", "combined"}
            or not outer.head
            and inner.plural
        )
    )
    if outer.plural and inner.words == {"one"}:  # "The lengths of one side", of several squares
        return [replace(inner, words=frozenset(), plural=True)]
    if outer.head:
        return [replace(inner, words=inner.words | outer.words)]
    return [replace(inner, words=inner.words | outer.words, plural=False, count=None)]


def all_of(state: Discourse, phrases: Phrases, things: Things | None) -> Values:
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
    values = _spoken_of(state, phrases, state.topic)
    if more and len(set(values)) < len(values):
        state.warn("Two things that are named together were taken to be one.")
    return values


def _spoken_of(state: Discourse, phrases: Phrases, things: Things | None) -> Values:
    values = all_of(state, phrases, things)
    state.compared = state.attribute
    return values


def _shade_rules(shade: str) -> None:
    @rule("region", f"part|portion|region|section [of figure] [it] [is] {shade}", cost=-0.1)
    def part(state: Discourse) -> Things:
        return refer(state, Phrase("", frozenset([shade])))

    @rule("simple", f"area [of figure] [it] [is] {shade}", cost=-0.1)
    def area(state: Discourse) -> Values:
        return attribute_of(state, Phrase("area"), part(state))

    rule("clause", f"how_many [<unit>] of <thing> is {shade}", cost=0.2)(
        lambda state, unit, _: state.ask(only(area(state)), unit)
    )


_shade_rules("shaded")
_shade_rules("unshaded")


def _called_by_its_shade(shade: str) -> None:
    @rule("region", f"<region_phrase> ( [in] {shade} [part|region] )", cost=-0.2)
    @rule("clause", f"{shade} part|region|portion is <region_phrase>", cost=-0.2)
    def called(state: Discourse, phrase: Phrase) -> Things:
        require(state.drawing.regions and phrase.nouns and not phrase.head)
        return refer(state, replace(phrase, words=phrase.words | {shade}, plural=False))


for _shade in ("shaded", "unshaded", "white", "grey", "gray"):
    _called_by_its_shade(_shade)


@rule("region", "overlap part|region|portion ( shaded [part] )", cost=-0.3)
@rule(
    "region",
    "{leaf|petal|flower|star|heart|moon ; <_name1>} shaped shaded region|figure|part|area",
    cost=-0.3,
)
@rule("region", "shaded <_name1> shaped region|figure|part|area", cost=-0.3)
@rule("region", "shaded corner*|piece*|strip*", cost=-0.1)
def _shaded_whatever_else(state: Discourse) -> Things:
    require(state.drawing.regions)
    return refer(state, Phrase("", frozenset(["shaded"])))


@rule("region", "shadow", cost=0.2)
def _the_shadow(state: Discourse) -> Things:
    """Translations call the shading so."""
    require(state.drawing.regions and not state.story)
    return refer(state, Phrase("", frozenset(["shaded"])))


@rule("simple", "height|altitude of <polygon> on|to|corresponding [to] <line>", cost=-0.1)
def _height_on(state: Discourse, things: Things, sides: Things) -> Values:
    polygon, side = part_of(only(things), "polygon"), ends_of(only(sides))
    require(set(side) < set(polygon.names))
    top = next(name for name in polygon.names if name not in side)
    require(kind_of(state, polygon) in ("triangle", "parallelogram", "rhombus"))
    return [Measure("distance", (point(top), segment(*side)))]


@rule("simple", "<attribute> of <polygon> at <point>", cost=-0.2)
def _angle_at(state: Discourse, phrase: Phrase, things: Things, points: Things) -> Values:
    require(phrase.head in ("angle", "exterior_angle") and phrase.words <= {"interior"})
    size = angle(*corner_of(part_of(only(things), "polygon"), name_of(only(points))).names)
    return [size if phrase.head == "angle" else Measure("exterior", size.args)]


@rule("clause", "all [of] corner*|angle* [of <thing>] is {right_angle* ; square ; 90 °}")
@rule(
    "clause",
    "[all] adjacent|neighboring|neighbouring side* [of <thing>] is perpendicular [to each_other]",
)
def _all_square(state: Discourse, _: Things | None) -> None:
    for before, corner, after in plane.corners(only(polygon_outlines(state.drawing.working)))[1:]:
        state.relate("perpendicular", segment(before, corner), segment(corner, after))


@rule("simple", "<attributes> <name1> of <thing>", cost=0.1)
def _radius_in_capitals(state: Discourse, phrases: Phrases, names: Names, things: Things) -> Values:
    """The R of a circumcircle."""
    require(state.words.count(names[0]) == 1 and only(phrases).head == "radius")
    return _attribute_of(state, phrases, things)


@rule("simple", "<attributes> <letter> of <thing>", cost=0.1)
def _lettered_attribute_of(
    state: Discourse, phrases: Phrases, letter: Word, things: Things
) -> Values:
    values = _attribute_of(state, phrases, things)
    is_by_an_arc = any(
        isinstance(fact, Equation)
        and isinstance(fact.left, Measure)
        and fact.left.kind == "arc"
        and fact.right == Unknown(letter.text)
        for fact in state.drawing.facts
    )
    if letter.text in state.drawing.unknowns:
        return values if is_by_an_arc else [Unknown(letter.text)]
    if state.words.count(letter.text) > 1:
        state.equate(only(values), Unknown(letter.text))
    return values


@rule("predicate", "has total|combined area of <value>", cost=-0.2)
def _area_together(state: Discourse, values: Values) -> Predicate:
    phrase = Phrase("area", frozenset(["total"]))
    return lambda state, things: state_equal(
        state, only(attribute_of(state, phrase, things)), only(values)
    )


@rule("simple", "<head> <attributes>", cost=0.25)
def _attribute_after(state: Discourse, things: Things, phrases: Phrases) -> Values:
    require(not phrases[0].article and phrases[0].head)
    if state.span.start in state.counts and phrases[0].count:
        phrases = [replace(phrases[0], count=state.counts[state.span.start])]
    return _attribute_of(state, phrases, things)


@rule("simple", "[its] <attributes>", "<attributes> of it", cost=0.3)
def _implied(state: Discourse, phrases: Phrases) -> Values:
    require(state.words[state.span.stop - 1] != "its")
    require(
        not state.names
        or not all(p.head in ("angle", "length") and not p.words for p in phrases)
        or shapes_of(state)
    )
    return _spoken_of(state, phrases, None)


@rule("simple", "this <attribute>", cost=-0.2)
def _the_one_given(state: Discourse, phrase: Phrase) -> Values:
    """ "That leg" is the leg that was given a size, and never a further one."""
    require(phrase.head and not (phrase.words or phrase.plural or state.drawing.points))
    given = [
        fact.left
        for fact in state.facts
        if isinstance(fact, Equation)
        and phrase.head.replace("_", " ") in state.labels.get(fact.left, "").split(" of ")[0]
    ]
    require(given and state.words[state.span.stop :][:1] != ("of",))
    if len(set(given)) > 1:
        state.warn(f"“That {phrase.head}” was taken to be the last that was given.")
    return given[-1:]


@rule("simple", "angle at <attribute>", cost=-0.1)
def _angle_at_a_corner(state: Discourse, phrase: Phrase) -> Values:
    require(phrase.head == "angle" and "corner" in state.words[phrase.start :][:3])
    return attribute_of(state, phrase)


@rule("simple", "semiperimeter [of <thing>]")
def _half_way_round(state: Discourse, things: Things | None) -> Values:
    return [apply("/", only(attribute_of(state, Phrase("perimeter"), things)), 2)]


@rule("simple", "its <attribute> combined|together", cost=-0.1)
def _theirs_together(state: Discourse, phrase: Phrase) -> Values:
    """ "A third square has their areas combined"."""
    require(phrase.plural and state.bodies and len(shapes_of(state)) in (2, 3))
    newest = list(state.bodies)[-1]
    others = [part for part in shapes_of(state) if part != newest or len(shapes_of(state)) == 2]
    sum_ = total(list(attribute_of(state, phrase, others)))
    state.mention(newest)
    return [sum_]


@rule("simple", "[length of] curved part|portion|boundary [of <thing>]", cost=-0.1)
def _curved_part(state: Discourse, things: Things | None) -> Values:
    require(state.says("semicircle", "semicircular", "sector", "quadrant"))
    return attribute_of(state, Phrase("arc_length"), things)


@rule("property", "straightedge [of] [length] <value>", cost=-0.1)
def _has_a_straight_edge(state: Discourse, values: Values) -> Predicate:
    require(state.says("semicircle", "semicircular"))
    return lambda state, things: state_equal(
        state, only(attribute_of(state, Phrase("diameter"), things)), only(values)
    )


@rule(
    "fragment",
    "include|including [its] {diameter ; straightedge ; straight part|side|base ; [both] radius*}",
    cost=0.1,
)
def _with_its_straight_side(state: Discourse) -> None:
    """The perimeter of a semicircle or a sector has it anyway."""
    require(len(state.phrases) == 1 and state.phrases[0].head in _WITH_STRAIGHT_SIDES)
    require(not state.says("arc", "arc_length", "curved"))


@rule("modifier", "( include|including [its] diameter )", cost=-0.1)
def _whole_way_round(state: Discourse) -> Predicate:
    _with_its_straight_side(state)
    return lambda state, things: None


@rule("standard", "that of <thing>", "those of <thing>")
@rule("standard", "<polygon>", "<circle>", "<region>", cost=0.4)
def _same_attribute_of(state: Discourse, things: Things) -> Values:
    phrase = state.compared or state.attribute
    require(phrase)
    assert phrase is not None
    return attribute_of(state, phrase, things)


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


@rule("simple", "difference in|of <attribute> between|of <thing> and <thing>", cost=-0.1)
def _difference_in(state: Discourse, phrase: Phrase, first: Things, second: Things) -> Values:
    ratio = only(_ratio_of_attributes(state, phrase, first, second))
    assert isinstance(ratio, Operation)
    return [difference(*ratio.args)]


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
@rule("simple", "[each] {pronumeral ; variable ; missing} [[of] <letter>]", cost=0.3)
def _the_unknown(state: Discourse, letter: Word | None = None) -> Values:
    require(letter or state.drawing.unknowns)
    require(state.words[state.span.stop : state.span.stop + 1] != ("of",))
    return [Unknown(name) for name in ([letter.text] if letter else state.drawing.unknowns)]


@rule("simple", "<attribute> neighboring|neighbouring|adjacent [to] it", cost=0.1)
def _next_to_it(state: Discourse, phrase: Phrase) -> Values:
    kinds = {kind_of(state, part) for part in shapes_of(state)}
    require(phrase.head in ("side", "angle") and kinds in ({"parallelogram"}, {"rectangle"}))
    return attribute_of(state, replace(phrase, words=phrase.words | {"other"}))


@rule("simple", "angle marked [with letter]", cost=0.3)
def _the_marked_angle(state: Discourse) -> Values:
    return [only(marked(state, "angle"))]


@rule("thing", "top|face|surface|front|floor|lid of <thing>", "one face of <thing>", cost=-0.1)
def _its_face(state: Discourse, things: Things) -> Things:
    """A thing's top or face has the thing's own shape."""
    require(not state.story and state.span.start not in state.plurals)
    return things


@rule("modifier", "of same measure [and shape]", "of same shape and measure", cost=-0.2)
@rule("predicate", "is|has [of] same measure and shape", "is|has [of] same shape and measure")
def _of_one_size(state: Discourse) -> Predicate:
    def say(state: Discourse, things: Things) -> None:
        parts = parts_among(things, "polygon", "circle")
        require(len(parts) == len(things) and (len(parts) > 1 or body_of(state, parts[0]).count))
        relate_alike(state, Phrase("", frozenset(["identical"])), parts)

    return say


@rule("fragment", "[one] large|big and [one] small", "[one] small and [one] large|big", cost=0.2)
def _of_two_sizes(state: Discourse) -> None:
    require(len(state.topic) == 2 and (state.drawing.points or not state.measured))


@rule("fragment", "it is =", cost=0.2)
def _they_are_equal(state: Discourse) -> None:
    require(len(state.last) > 1)
    for pair in pairwise(state.last):
        state_equal(state, *pair)


@rule("simple", "[its] [interior] angle sum [of <polygon>]")
def _angle_sum(state: Discourse, things: Things | None) -> Values:
    phrase = Phrase("angle", plural=True, start=state.span.stop)
    return [total(list(attribute_of(state, phrase, things)))]


@rule("simple", "area [of <region>] [it] [is] inside <thing> [,|and] [is] outside [of] <thing>")
def _inside_but_outside(state: Discourse, _: object, outer: Things, inner: Things) -> Values:
    if not state.says("inscribed_in", "inscribed", "circumscribe", "concentric", "incircle"):
        state.warn("The one shape was taken to lie wholly inside the other.")
    areas = [only(attribute_of(state, Phrase("area"), things)) for things in (outer, inner)]
    return [apply("-", *areas)]


@rule("simple", "area [of <region>] [it] [is] between <thing> and <thing>")
def _between_two(state: Discourse, _: object, first: Things, second: Things) -> Values:
    require(len(parts_among([*first, *second], "circle", "polygon")) == 2)
    gap = only(_inside_but_outside(state, None, first, second))
    assert isinstance(gap, Operation)
    return [difference(*gap.args)]


@rule("simple", "length of [its] diagonal <region>")
@rule("fragment", "[by|with] diagonal <region>", cost=0.2)
@rule("fragment", "<region> [it] run|go|stretch from [one] corner to opposite corner", cost=-0.1)
def _brace(state: Discourse, things: Things) -> Values:
    """ "A diagonal brace" is as long as the diagonal of what it is set in."""
    brace = only(things)
    require(isinstance(brace, Phrase) and brace.nouns[0] in BRACES)
    assert isinstance(brace, Phrase)
    diagonal = only(attribute_of(state, Phrase("diagonal"), shapes_of(state)[:1]))
    cord = make_abstract(state, "brace", brace.nouns)
    state.defined = {**state.defined, only(attribute_of(state, Phrase("length"), [cord])): diagonal}
    return [diagonal]


@rule("head", "other|second [one]", cost=0.3)
def _another(state: Discourse) -> Things:
    """ "One circle has radius 3, and another has radius 5"."""
    require(state.words[state.span.start] in ("other", "second") and state.focus)
    require("has" in state.words[state.span.start + 1 : state.span.start + 3])
    kind = kind_of(state, state.focus[0])
    require(state.focus[0] in state.bodies and kind in KINDS and not state.drawing.points)
    return refer(state, Phrase(kind, frozenset(["other"])))


@rule(
    "clause", "one is|has|measure <properties> [,] and other is|has|measure <properties>", cost=-0.3
)
def _one_and_the_other(state: Discourse, *described: Predicate) -> None:
    pair = in_order(state, shapes_of(state))
    require(len(pair) == 2 and not state.measured and not state.drawing.points)
    for part, say in zip(pair, described, strict=True):
        say(state, [part])


@rule("clause", "one is|has|measure <properties>", cost=0.1)
def _one_of_two(state: Discourse, say: Predicate) -> None:
    """Of two things that nothing has told apart, "one" may as well be the first."""
    pair = in_order(state, shapes_of(state))
    require(len(pair) == 2 and not state.drawing.points and not state.names)
    stated = [set(parts_of(fact)) & set(pair) for fact in state.facts if isinstance(fact, Equation)]
    require(state.says("other") and not any(len(parts) == 1 for parts in stated))
    require(kind_of(state, pair[0]) == kind_of(state, pair[1]) == "circle")
    say(state, pair[:1])


rule("simple", "area [of <region>] [it] [is] outside [of] <thing> [,|and] [is] inside <thing>")(
    lambda state, _, inner, outer: _inside_but_outside(state, _, outer, inner)
)


@rule("circle", "its <circle_phrase>", cost=0.1)
def _its_circle(state: Discourse, phrase: Phrase) -> Things:
    """That of a sector or a chord."""
    require(any(body.base and body.base.kind == "circle" for body in state.bodies.values()))
    return refer(state, replace(phrase, article="the"))


def _both_sizes_rule(symbol: str) -> None:
    @rule(symbol, f"larger|large|bigger|big|smaller|small and <{symbol}_phrase>", cost=-0.1)
    def both(state: Discourse, phrase: Phrase) -> Things:
        """ "The larger and the smaller circles"."""
        first, second = state.words[phrase.start - 2], phrase.words & (LARGER | SMALLER)
        require(second and (first in LARGER) != (second <= LARGER) and not phrase.count)
        single = replace(phrase, plural=False, article="the")
        other = replace(single, words=phrase.words - second | {first})
        return [only(refer(state, each)) for each in (other, single)]


_both_sizes_rule("circle")
_both_sizes_rule("polygon")


@rule(
    "region",
    "<region_phrase> {in|at|from|on|behind|near|beside|outside ; in front of} [person]"
    " <region_phrase>",
    cost=0.05,
)
def _placed_somewhere(state: Discourse, thing: Phrase, place: Phrase) -> Things:
    """In "the woods behind the house are 6 miles wide", the size is not the house's."""
    at = state.span.start
    require(thing.start == at and state.words[:at][-1:] in ((), (".",), (",",)))
    require(thing.nouns and place.nouns and not (thing.head or place.head or place.count))
    require(state.words.count(place.nouns[0]) == 1 and not state.drawing.points)
    require(thing.nouns[0] not in BORDERS | CORDS and not thing.count)
    verb = state.words.index(place.nouns[0]) + 1
    require(state.words[verb : verb + 1] in (("is",), ("has",), ("measure",)))
    state.strange += thing.strange + place.strange
    return refer(state, thing)


@rule("region", "<region_phrase> of [person] <region_phrase>", cost=0.0)
def _part_of_something(state: Discourse, piece: Phrase, whole: Phrase) -> Things:
    """In "the sail of a boat is a triangle", the boat is no triangle."""
    require(piece.nouns and whole.nouns and not (piece.head or whole.head or whole.count))
    require(state.words.count(whole.nouns[0]) == 1 and not state.drawing.points)
    verb = state.words.index(whole.nouns[0]) + 1
    require(state.words[verb : verb + 1] in (("is",), ("has",), ("measure",)))
    require(piece.has("each") or state.words.count(piece.nouns[0]) > 1)
    require(piece.nouns[0] not in BORDERS | CORDS and not is_asking(state))
    state.strange += piece.strange + whole.strange
    return refer(state, piece)
