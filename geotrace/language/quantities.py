"""Quantities in words or formulas, and the clauses that equate them."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

from geotrace.algebra.expression import (
    Expression,
    Measure,
    Operation,
    Part,
    Pi,
    angle,
    apply,
    is_constant,
    length,
    number,
    walk,
)
from geotrace.figure.facts import Equation, Relation
from geotrace.figure.geometry import Point
from geotrace.figure.grammar import equate
from geotrace.figure.kinds import ARCS
from geotrace.language.chart import rule
from geotrace.language.descriptions import describe
from geotrace.language.discourse import (
    THE_POLYGON,
    Discourse,
    Predicate,
    Things,
    corner_of,
    ends_of,
    name_of,
    only,
    paired,
    part_of,
    parts_among,
    require,
    segment,
)
from geotrace.language.measures import (
    angle_between,
    distance,
    implied_owner,
    measure_of,
    own_measure,
    total,
)
from geotrace.language.roles import Setting, play
from geotrace.language.shapes import has_shape
from geotrace.language.things import AND, Names, list_rules
from geotrace.language.words import Word

# A phrase may name several quantities: "the lengths of AB and CD".
Values = Sequence[Expression]

IS = "is|="


@rule("value", "<formula> [long|wide|high|tall|deep|away]", "<formula> in length")
def _formula(state: Discourse, formula: Expression) -> Values:
    return [formula]


@rule("simple", "<value>", "value|measure of <simple>", "value|measure <value>", "( <quantity> )")
@rule("quantity", "<simple>", "this <simple>")
def _same(state: Discourse, values: Values) -> Values:
    return values


list_rules("quantities", "quantity")
list_rules("values", "value")


@rule("simple", "<thing>", cost=0.2)
def _own_measures(state: Discourse, things: Things) -> Values:
    return [own_measure(thing) for thing in things]


@rule("simple", "<measure> [of] <things>")
def _measures(state: Discourse, word: Word, things: Things) -> Values:
    state.doubt += 0.3 * (len(things) > 1 and not word.plural)
    if word.text in ("area", "perimeter", "radius", "diameter", "side_length"):
        state.topic = things
    return [measure_of(word.text, thing) for thing in things]


@rule("simple", "[length of] [it] diagonal|leg [length] [of <polygon>]", cost=0.3)
def _either_of_two(state: Discourse, polygons: Things | None) -> Values:
    """ "The diagonal" of a rectangle or "the leg" of an isosceles triangle, which has two alike."""
    named = parts_among(polygons or state.polygons, "polygon")
    polygon = only([p for p in named if has_shape(state, p, "rectangle", "square", "isosceles")])
    role = "leg" if len(polygon.names) == 3 else "diagonal"
    return [own_measure(describe(state, role, True, Setting([polygon]))[0])]


@rule("simple", "<head> <measure>", cost=0.2)
def _measures_after(state: Discourse, things: Things, word: Word) -> Values:
    return _measures(state, word, things)


@rule("simple", "<measure> [of [this] <everyday>]", cost=0.3)
def _implied_measure(state: Discourse, word: Word, thing: range | None) -> Values:
    require(not thing or word.text in ("radius", "diameter"))
    return [measure_of(word.text, implied_owner(state, word.text))]


@rule("simple", "it <measure>", cost=0.5)
def _its_measure(state: Discourse, word: Word) -> Values:
    """ "Its area", where the last subject was only a part of the shape."""
    return _implied_measure(state, word, None)


@rule("simple", "<everyday> radius|diameter <name2>", cost=0.1)
def _everyday_radius(state: Discourse, words: range, names: Names) -> Values:
    return [length(*names)]


@rule("simple", "<everyday> <measure> [of] <name2> [of|on|from <everyday>]", cost=0.1)
def _everyday_measure(state: Discourse, _: range, word: Word, names: Names, of: object) -> Values:
    return [measure_of(word.text, Part("segment", names))]


@rule("simple", "<measure> <name2> [of <place>] from|between|to|on <place> [to|and|on <place>]")
@rule("simple", "<measure> <name2> of <place> [of <place>] [of <place>]", cost=0.1)
def _named_extent(state: Discourse, word: Word, names: Names, *places: object) -> Values:
    return [measure_of(word.text, Part("segment", names))]


@rule("place", "[this] <everyday> [of <place>]", "<head> [of <place>]")
def _place(state: Discourse, *words: object) -> None:
    return None


@rule("simple", "<measure> of <place> <name2>", "<measure> of <place> of <place> <name2>", cost=0.2)
def _extent_named_last(state: Discourse, word: Word, *rest: Names) -> Values:
    return [measure_of(word.text, Part("segment", rest[-1]))]


@rule("simple", "arc length of <thing>", "length of arc of <thing>", "<head> arc length")
def _arc_length(state: Discourse, things: Things) -> Values:
    part = part_of(only(things), "sector", "segment", *ARCS)
    require(part.names)
    arc = part if part.kind in ARCS else Part("arc", (part.names[0], part.names[-1]))
    return [Measure("arc_length", (arc,))]


@rule("simple", "distance from|of <thing> to|from <thing>", "distance between <thing> and <thing>")
def _distance(state: Discourse, first: Things, second: Things) -> Values:
    return [distance(*pair) for pair in paired(first, second)]


@rule("simple", "distance between|of <things>", cost=0.1)
def _distance_between(state: Discourse, things: Things) -> Values:
    return [distance(things[0], only(things[1:]))]


@rule("simple", "[measure|degree of] angle {between ; form by ; of} <thing> and|with <thing>")
def _angle_between(state: Discourse, first: Things, second: Things) -> Values:
    return [angle_between(state, only(first), only(second))]


@rule("simple", "[measure|degree of] central_angle {of ; subtend by ; to} <thing>")
def _central_angle(state: Discourse, things: Things) -> Values:
    part = part_of(only(things), "segment", "sector", "polygon", *ARCS)
    require(part.names)
    if part.kind == "polygon":
        require(has_shape(state, part, "regular", "square"))
        return [apply("/", 360, len(part.names))]
    if part.kind == "sector":
        return [angle(*part.names)]
    return [Measure("arc", (part if part.kind in ARCS else Part("arc", part.names),))]


@rule("simple", "[measure|degree of] [each] angle of <polygon>", cost=0.1)
def _interior_angle(state: Discourse, polygons: Things) -> Values:
    polygon = part_of(only(polygons), "polygon")
    require(polygon.names and has_shape(state, polygon, "regular"))
    return [own_measure(corner_of(polygon, polygon.names[1]))]


@rule("simple", "[measure|degree of] [each] exterior_angle of <polygon>", cost=0.1)
def _exterior_angle(state: Discourse, polygons: Things) -> Values:
    return [apply("-", 180, *_interior_angle(state, polygons))]


@rule("simple", "scale [of|from|between] [similar] <polygon> to|and <polygon>")
@rule("simple", "ratio of similar <polygon> and <polygon>")
def _scale(state: Discourse, first: Things, second: Things) -> Values:
    return [Measure("scale", (part_of(only(first), "polygon"), part_of(only(second), "polygon")))]


@rule("simple", "[it] scale")
def _implied_scale(state: Discourse) -> Values:
    pairs = [fact.args for fact in state.relations("similar")]
    return [Measure("scale", only(pairs) if pairs else (THE_POLYGON, THE_POLYGON))]


def _trigonometry_rules(function: str, *words: str) -> None:
    @rule("simple", *(f"{word} [of] <simple>" for word in (function, *words)), cost=0.1)
    def of_angle(state: Discourse, values: Values) -> Values:
        require(getattr(only(values), "kind", "angle") == "angle")
        return [apply(function, values[0])]


_trigonometry_rules("sin")
_trigonometry_rules("cos")
_trigonometry_rules("tan", "tangent")


@rule("simple", "complement [angle] of <simple>", "complementary <simple>")
def _complement(state: Discourse, values: Values) -> Values:
    return [apply("-", 90, only(values))]


@rule("simple", "supplement [angle] of <simple>", "supplementary <simple>")
def _supplement(state: Discourse, values: Values) -> Values:
    return [apply("-", 180, only(values))]


@rule("simple", "sum of <quantities>")
def _sum(state: Discourse, values: Values) -> Values:
    return [total(list(values))]


@rule("simple", "product of <quantities>")
def _product(state: Discourse, values: Values) -> Values:
    return [total(list(values), "*")]


@rule("simple", "difference between|of|in <quantities>")
def _difference(state: Discourse, values: Values) -> Values:
    return [apply("-", values[0], only(values[1:]))]


@rule("simple", "ratio of <quantity> to <quantity>", "ratio of|between <quantity> and <quantity>")
def _ratio(state: Discourse, top: Values, bottom: Values) -> Values:
    kinds = {getattr(value, "kind", None) for value in (*top, *bottom)} - {None}
    require(len(kinds) < 2 or kinds <= {"length", "radius", "diameter", "perimeter", "arc_length"})
    return [apply("/", only(top), only(bottom))]


@rule("simple", "ratio of <measure> of <thing> to [this of] <thing>", cost=0.1)
@rule("simple", "ratio of|between <measure> of <thing> and <thing>")
@rule("simple", "<measure> ratio of|between <thing> to|and <thing>")
def _ratio_of_measures(state: Discourse, word: Word, top: Things, bottom: Things) -> Values:
    return [apply("/", measure_of(word.text, only(top)), measure_of(word.text, only(bottom)))]


@rule("simple", "[value of] ratio [of] <formula>", cost=0.2)
def _ratio_written(state: Discourse, formula: Expression) -> Values:
    require(isinstance(formula, Operation))
    return [formula]


@rule("simple", "value|ratio of <simple> : <simple>")
@rule("quantity", "<simple> / <simple>", cost=0.3)
def _quotient(state: Discourse, top: Values, bottom: Values) -> Values:
    require(not _is_sum(only(top)) and not _is_sum(only(bottom)))
    return [apply("/", top[0], bottom[0])]


@rule("simple", "<formula> times|of <simple>")
def _multiple(state: Discourse, factor: Expression, values: Values) -> Values:
    require(not _is_sum(factor) and not is_constant(only(values)))
    return [apply("*", factor, values[0])]


@rule("simple", "twice [of] <simple>")
def _twice(state: Discourse, values: Values) -> Values:
    return _multiple(state, number(2), values)


@rule("simple", "half [of] <simple>")
def _half(state: Discourse, values: Values) -> Values:
    return [apply("/", only(values), 2)]


@rule("simple", "square of <simple>")
def _square(state: Discourse, values: Values) -> Values:
    return [apply("^", only(values), 2)]


def _is_sum(value: Expression) -> bool:
    return isinstance(value, Operation) and value.op in ("+", "-")


def _sign_rules(sign: str, comparative: str) -> None:
    @rule("terms", f"{sign} <simple> [<terms>]")
    def terms(state: Discourse, values: Values, rest: list[object] | None) -> list[object]:
        require(not _is_sum(only(values)))
        return [(sign, values[0]), *(rest or ())]

    @rule("quantity", f"<value> {comparative} than <simple>")
    def offset(state: Discourse, gap: Values, base: Values) -> Values:
        return [apply(sign, only(base), only(gap))]

    rule("quantity", f"{comparative} than <simple> by <value>")(
        lambda state, base, gap: offset(state, gap, base)
    )


_sign_rules("+", "more")
_sign_rules("-", "less")


@rule("quantity", "<simple> <terms>", cost=0.3)
def _signed_sum(state: Discourse, first: Values, rest: list[tuple[str, Expression]]) -> Values:
    result = only(first)
    for sign, term in rest:
        result = apply(sign, result, term)
    return [result]


@rule("ratio", "<quantity> [: <ratio>]")
def _ratio_terms(state: Discourse, first: Values, rest: Values | None) -> Values:
    return [only(first), *(rest or ())]


@rule("chain", "<ratio> [=|congruent <chain>]")
def _chain(state: Discourse, side: Values, rest: list[Values] | None) -> list[Values]:
    return [side, *(rest or ())]


@rule("clause", f"[draw|take] <ratio> {IS}|congruent [i =] <chain>")
def _equation(state: Discourse, first: Values, rest: list[Values]) -> None:
    for fact in equate([first, *rest]):
        assert isinstance(fact, Equation)
        state_equal(state, fact.left, fact.right)


@rule("clause", "ratio of <quantity> , <quantity> [,] and <quantity> is <ratio>")
def _triple_ratio(state: Discourse, *sides: Values) -> None:
    _equation(state, [only(side) for side in sides[:3]], [sides[3]])


@rule("clause", "<quantities> is <values>", cost=0.1)
@rule("clause", "<quantities> = <values>", cost=0.8)
def _equations(state: Discourse, left: Values, right: Values) -> None:
    require(len(left) > 1 and len(right) in (1, len(left)))
    state.doubt += 0.3 * (len(right) == 1)
    for pair in paired(left, right):
        state_equal(state, *pair)


@rule("clause", "<quantities> is =")
def _all_equal(state: Discourse, values: Values) -> None:
    require(len(values) > 1)
    _equation(state, values[:1], [[value] for value in values[1:]])


@rule("continuation", f"{IS} <quantity>", cost=0.5)
def _is_also(state: Discourse, values: Values) -> None:
    """The last words of "the radius of ⊙A is twice that of ⊙B and is four times that of ⊙C"."""
    last = state.facts[-1] if state.facts else None
    require(isinstance(last, Equation) and not is_constant(only(values)))
    assert isinstance(last, Equation)
    state_equal(state, last.left, values[0])


@rule("clause", "<name1> = <value>", cost=0.2)
def _lettered_measure(state: Discourse, names: Names, values: Values) -> None:
    """Textbooks give an area as A = 165."""
    require(names == ("A",) and state.names == {"A"})
    state.equate(Measure("area", (Part("figure"),)), only(values))


def state_equal(state: Discourse, left: Expression, right: Expression) -> None:
    """State an equation, in which π makes an arc a length and an angle radians."""
    kind = getattr(left, "kind", "")
    if is_constant(right) and Pi() in walk(right) and isinstance(left, Measure):
        if kind == "arc":
            left = Measure("arc_length", left.args)
        elif kind == "angle":
            right = apply("/", apply("*", right, 180), Pi())
    kinds = {kind, getattr(right, "kind", "")}
    require(not (kinds & {"angle", "arc"} and kinds - {"angle", "arc", ""}))
    state.equate(left, right)


@rule("property", f"[it] <measure> [of|{IS}] <value>")
def _measure_property(state: Discourse, word: Word, values: Values) -> Predicate:
    def say(state: Discourse, things: Things) -> None:
        for thing in things:
            state_equal(state, measure_of(word.text, thing), only(values))

    return say


@rule("property", "<value> [as] <measure>", cost=0.1)
def _measure_property_after(state: Discourse, values: Values, word: Word) -> Predicate:
    return _measure_property(state, word, values)


@rule("property", f"side [of|{IS}] <value>", "<value> side", "<formula> - <unit> side")
def _side_property(state: Discourse, value: Values | Expression, unit: object = None) -> Predicate:
    side = only(value) if isinstance(value, Sequence) else value
    require(is_constant(side))

    def say(state: Discourse, things: Things) -> None:
        polygon = part_of(only(things), "polygon", "figure")
        require(len(polygon.names) != 3 or has_shape(state, polygon, "regular"))
        state.equate(measure_of("side_length", polygon), side)

    return say


@rule("property", f"central_angle [of|{IS}] <value>")
def _angle_property(state: Discourse, values: Values) -> Predicate:
    return lambda state, things: state.equate(_central_angle(state, things)[0], only(values))


@rule("property", "<role> [is|at] <labels>")
def _role_property(state: Discourse, role: Word, players: Things) -> Predicate:
    return lambda state, things: play(state, role.text, players, Setting(things))


@rule("property", "<labels> as [it] <role>")
def _role_property_after(state: Discourse, players: Things, role: Word) -> Predicate:
    return _role_property(state, role, players)


@rule("properties", f"<property> [{AND} <properties>]")
def _properties(state: Discourse, first: Predicate, rest: Predicate | None) -> Predicate:
    def say(state: Discourse, things: Things) -> None:
        first(state, things)
        if rest:
            rest(state, things)

    return say


@rule("modifier", "with|of <properties>")
@rule("predicate", "has <properties>")
def _having(state: Discourse, properties: Predicate) -> Predicate:
    return properties


@rule("predicate", "divide <thing> in [part|segment] [of|with|in] [ratio [of]] <ratio> [part]")
def _divides(state: Discourse, wholes: Things, shares: Values) -> Predicate:
    def say(state: Discourse, points: Things) -> None:
        start, end = ends_of(only(wholes))
        stops = [start, *map(name_of, points), end]
        if state.drawing.has(*stops):
            stops.sort(key=lambda name: state.drawing.length(start, name))
        require(len(stops) == len(shares) + 1)
        for name in stops:
            state.place(name, segment(start, end))
        _equation(state, [length(*pair) for pair in pairwise(stops)], [shares])

    return say


@rule("simple", "slope [i] of [<prose>] <name2>", "<everyday> <name2> slope", cost=0.1)
def _slope(state: Discourse, _: object, names: Names) -> Values:
    """Rise over run, to the drawn point that is level with one end and plumb with the other."""
    drawn = state.drawing
    require(drawn.has(*names))
    low, high = sorted(names, key=lambda name: -drawn.points[name].y)
    foot = drawn.near(Point(drawn.points[high].x, drawn.points[low].y)) or state.new_point("H")
    state.assume(Relation("perpendicular", (segment(high, foot), segment(low, foot))))
    return [apply("/", length(high, foot), length(low, foot))]


@rule("predicate", "measure <value>", "is <value> from <thing>")
def _measures_value(state: Discourse, values: Values, other: Things | None = None) -> Predicate:
    def say(state: Discourse, things: Things) -> None:
        for thing in things:
            size = distance(thing, only(other)) if other else own_measure(thing)
            state_equal(state, size, only(values))

    return say
