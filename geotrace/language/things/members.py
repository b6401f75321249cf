"""Sides, angles and heights that are told by where they lie: "the side opposite the 30° angle"."""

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
    angle,
    is_constant,
    length,
    number,
    walk,
)
from geotrace.algebra.units import ANGLE, LENGTH, bare, dimension
from geotrace.figure.facts import Equation, Inequality
from geotrace.language.cases import Relative, Slot, placeholders
from geotrace.language.chart import rule
from geotrace.language.discourse import (
    Discourse,
    Predicate,
    Things,
    name_of,
    only,
    part_of,
    parts_among,
    require,
    segment,
)
from geotrace.language.equations import restrict, state_equal
from geotrace.language.lettered.shapes import state_shape
from geotrace.language.measures import Values
from geotrace.language.phrases import Phrase
from geotrace.language.things.attributes import attribute_of
from geotrace.language.things.bodies import kind_of, pickers_of, shapes_of
from geotrace.language.things.polygons import Base, Polygon, altitude_to, included_angle


def polygon_meant(state: Discourse, things: Things | None = None) -> Polygon:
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


@rule("clause", "midpoint of base [of <polygon>] is <point>", cost=-0.3)
def _middle_of_the_base(state: Discourse, things: Things | None, points: Things) -> None:
    shape = polygon_meant(state, things)
    side = state.side_with(name_of(only(points)), shape.part)
    state.relate("midpoint", points[0], side or segment(*shape.base()))
    state.mention(shape.part)


rule("clause", "<point> is midpoint of base [of <polygon>]", cost=-0.3)(
    lambda state, points, things: _middle_of_the_base(state, things, points)
)


@rule("simple", "<attribute> {it is not ; other than ; except ; exclude} right_angle", cost=-0.1)
def _not_the_right_angle(state: Discourse, phrase: Phrase) -> Values:
    require(phrase.head == "angle" and polygon_meant(state).right_corner())
    return attribute_of(state, replace(phrase, words=phrase.words | {"acute"}))


BETWEEN = "{between ; form by ; contain by ; enclose by ; include|included between|by}"


@rule("simple", f"[included] angle {BETWEEN} {{it ; [this] side* ; [this] distance*}}", cost=0.1)
@rule("simple", "angle between [equal|congruent] side* of <polygon>", cost=0.1)
@rule("simple", "angle between equal|congruent side*", cost=0.1)
def _angle_between_sides(state: Discourse, things: Things | None = None) -> Values:
    return [included_angle(polygon_meant(state, things))]


@rule("simple", "[length of] {side between {it ; [this] angle*} ; included side}", cost=0.1)
def _side_between_angles(state: Discourse) -> Values:
    shape = polygon_meant(state)
    require(shape.kind == "triangle" and not state.says("α", "β", "γ", "="))
    angles = shape.choose(shape.angles, Phrase("angle", count=2, plural=True, article="the"))
    return [Relative("included side", shape.names, tuple(angles))]


def _kind_between_rule(kind: str) -> None:
    @rule("simple", f"{kind} [included] angle {BETWEEN} {{it ; [this] side*}}", cost=0.1)
    def between(state: Discourse) -> Values:
        sizes = _angle_between_sides(state)
        restrict(state, sizes[0], kind)
        return sizes


_kind_between_rule("acute")
_kind_between_rule("obtuse")


@rule(
    "simple",
    "{[perpendicular] distance ; height} between {it ; [it|this] base* ; [it|this] parallel side*}"
    " [of <polygon>]",
)
def _distance_between_sides(state: Discourse, things: Things | None) -> Values:
    return attribute_of(state, Phrase("height"), things)


@rule("simple", "distance between [this] side*", cost=0.1)
def _distance_between_those_sides(state: Discourse) -> Values:
    """Those that were just spoken of, which must be a trapezoid's parallel ones."""
    was = state.attribute
    require(was and (was.head == "base" or was.has("parallel")))
    require(polygon_meant(state).kind == "trapezoid")
    return attribute_of(state, Phrase("height"))


rule("clause", "it is <value> [in] apart", "between [this] side* is <value>", cost=0.1)(
    lambda state, size: state_equal(state, only(_distance_between_those_sides(state)), only(size))
)


@rule(
    "simple",
    "[length of] [corresponding] height|altitude|perpendicular [draw] to|on|corresponding"
    " [to] <simple>",
    cost=0.1,
)
def _altitude(state: Discourse, sides: Values) -> Values:
    side, shape = only(sides), polygon_meant(state)
    require(dimension(side) in (None, LENGTH))
    return [altitude_to(shape, side)]


@rule("simple", "[this] <attribute> opposite [to] <simple> [in|of <polygon>]", cost=0.1)
def _opposite(state: Discourse, phrase: Phrase, values: Values, things: Things | None) -> Values:
    shape, other = polygon_meant(state, things), only(values)
    require(shape.kind == "triangle" and phrase.head in ("side", "leg", "angle"))
    said = pairwise(
        word for word in state.words[state.span.start : state.span.stop] if word != "to"
    )
    if isinstance(other, Slot) and {("opposite", "that"), ("opposite", "this")} & set(said):
        given = placeholders(fact.left for fact in state.facts if isinstance(fact, Equation))
        other = only([each for each in given if getattr(each, "members", ()) == other.members])
    return [
        Relative(
            f"opposite {phrase.head}",
            shape.names,
            (_member(state, shape, other, phrase.head == "angle"),),
        )
    ]


@rule(
    "property",
    "<attribute> [of|measure] <value> opposite [to] <attribute> [of|measure] [length] <value>",
    cost=-0.2,
)
def _sized_opposites(
    state: Discourse, first: Phrase, size: Values, second: Phrase, other_size: Values
) -> Predicate:
    """ "An angle of 40° opposite a side of length 7"."""
    require({first.head, second.head} == {"angle", "side"})

    def say(state: Discourse, things: Things) -> None:
        member = attribute_of(state, first, things)
        state_equal(state, only(member), only(size))
        state_equal(state, only(_opposite(state, second, member, things)), only(other_size))

    return say


@rule("fragment", "intersect <attribute> at [angle of] <value> [angle]", cost=0.1)
def _meets_another(state: Discourse, phrase: Phrase, sizes: Values) -> None:
    require(phrase.head in ("side", "edge") and phrase.has("second", "other"))
    _meeting_at(state, sizes)


def _from_the_center_rules(part: str, attribute: str) -> None:
    @rule("simple", f"distance from [its] center [of <polygon>] to [each|one] [of] [its] {part}")
    def reach(state: Discourse, things: Things | None) -> Values:
        shape = polygon_meant(state, things)
        require(shape.is_regular and not state.circles)
        return attribute_of(state, Phrase(attribute), [shape.part])

    rule("clause", f"[each] {part} is <value> from [its] center [of <polygon>]", cost=-0.2)(
        lambda state, size, things: state_equal(state, only(reach(state, things)), only(size))
    )


_from_the_center_rules("corner|vertex", "radius")
_from_the_center_rules("side", "apothem")


@rule("clause", "{neither [of it] is ; <attribute> is not} hypotenuse", cost=-0.2)
def _not_the_hypotenuse(state: Discourse, phrase: Phrase | None = None) -> None:
    """The hypotenuse is the longest side."""
    shape = polygon_meant(state)
    corner = shape.right_corner()
    require(corner and (not phrase or phrase.has("third")))
    given = [f.left for f in state.facts if isinstance(f, Equation) and isinstance(f.left, Slot)]
    sides = [slot for slot in given if slot.members == tuple(shape.sides)]
    require(len(sides) == 2)
    for side in attribute_of(state, phrase) if phrase else sides:
        state.state(Inequality(side, "<", shape.around(corner or "")[1]))


@rule("simple", "side|leg adjacent [to] <simple>", "adjacent side|leg to <simple>", cost=0.1)
def _adjacent(state: Discourse, values: Values) -> Values:
    shape = polygon_meant(state)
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
    for member in () if is_side or not is_constant(value) else shape.angles:
        if Equation(member, bare(value, {})) in state.facts:
            return member
    require(shape.is_invented and shape.right_corner() and not is_side)
    state_equal(state, shape.angles[0], value)
    return shape.named(shape.angles[0])[0]


@rule("simple", "[perpendicular] distance between [its] <attribute> [of <polygon>]", cost=0.1)
def _distance_between_a_pair(state: Discourse, phrase: Phrase, things: Things | None) -> Values:
    """ "The distance between the longer sides" of a parallelogram is the height on one."""
    shape = polygon_meant(state, things)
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
    require(state.words[state.span.stop :][:1] != ("with",) or state.attribute.plural)
    shape = polygon_meant(state)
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


@rule("clause", "<attributes> [of <polygon>] intersect at [angle of] <value> [angle]", cost=-0.2)
def _meet_at(
    state: Discourse, phrases: Sequence[Phrase], things: Things | None, sizes: Values
) -> None:
    require(only(phrases).plural)
    members = attribute_of(state, phrases[0], things)
    _meeting_at(state, sizes)
    if state.words[state.span.stop : state.span.stop + 2] in (("and", "has"), ("and", "is")):
        state.owe("value", *members)


@rule("simple", "side perpendicular to {it ; [parallel] side* ; base*}")
def _perpendicular_side(state: Discourse) -> Values:
    shape = polygon_meant(state)
    require(shape.kind == "trapezoid" and shape.is_invented)
    state.equate(shape.angles[0], number(90))
    return shape.named(shape.sides[-1])


@rule("polygon", "<formula> <polygon>", cost=-0.1)
def _named_by_its_angles(state: Discourse, sizes: Expression, things: Things) -> Things:
    """ "A 30-60-90 triangle", or "a 3-4-5 triangle" whose size nothing else gives."""
    numbers = sorted(node.value for node in walk(sizes) if isinstance(node, Number))
    shape = polygon_meant(state, things)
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


@rule(
    "simple",
    "[corresponding] height|altitude [draw|corresponding] to|on side|base [of|with] [length]"
    " <formula>",
    "[corresponding] height|altitude [draw] to|on <formula> side|base",
)
def _altitude_to_a_length(state: Discourse, size: Expression) -> Values:
    shape = polygon_meant(state)
    _member(state, shape, size, is_side=True)
    return [altitude_to(shape, size)]


@rule("simple", "<attribute> {adjacent to ; next to} {it ; this angle|side}", cost=-0.1)
def _next_to_it(state: Discourse, phrase: Phrase) -> Values:
    """A parallelogram's sides and angles come in two sizes, and neighbours have one of each."""
    require(state.attribute and state.attribute.head == phrase.head and not phrase.words)
    require(polygon_meant(state).kind in ("parallelogram", "rectangle", "rhombus"))
    return attribute_of(state, replace(phrase, words=frozenset(["adjacent"])))


@rule("fragment", "angle of <value> between it", "<value> angle between it", cost=0.1)
def _with_an_angle_between(state: Discourse, sizes: Values) -> None:
    _meeting_at(state, sizes)


@rule(
    "clause",
    "[its] diagonal [of <polygon>] make|form <opening> with [its] <attribute>",
    "angle between [its] diagonal [of <polygon>] and [its] <attribute> is <opening>",
    cost=-0.5,
)
def _diagonal_slants(state: Discourse, things: Things | None, *rest: Expression | Phrase) -> None:
    size, side = sorted(rest, key=lambda each: isinstance(each, Phrase))
    assert isinstance(side, Phrase) and not isinstance(size, Phrase)
    shape = polygon_meant(state, things)
    require(shape.kind == "rectangle" and shape.is_invented)
    require(side.head in ("length", "width") or side.head == "side" and pickers_of(side))
    a, b, c, _ = shape.names
    is_long = side.head == "length" or "larger" in pickers_of(side)
    state_equal(state, angle(c, a, b) if is_long else angle(a, c, b), size)
    if side.head == "side":
        state.state(Inequality(length(b, c), "≤", length(a, b)))
        shape.named(length(a, b), length(b, c))
    attribute_of(state, side, [shape.part])


@rule("clause", "<attribute> [of <polygon>] is [take|use] as [its] base", cost=-0.3)
def _taken_as_the_base(state: Discourse, phrase: Phrase, things: Things | None) -> None:
    """The height that is spoken of from here on is the one to that side."""
    shape = polygon_meant(state, things)
    require(phrase.head in ("side", "hypotenuse") and not shape.is_drawn)
    state.links += (Base(shape.part, only(attribute_of(state, phrase, [shape.part]))),)


@rule("clause", "<name2> is take|use as base [of <polygon>]", cost=-0.3)
@rule("clause", "take|use <name2> as base [of <polygon>]", cost=-0.3)
def _lettered_base(state: Discourse, ends: tuple[str, ...], things: Things | None) -> None:
    shape = polygon_meant(state, things)
    require(len(shape.names) == 3 and {*ends} < {*shape.names})
    state.links += (Base(shape.part, shape.side(*ends)),)
