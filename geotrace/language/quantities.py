"""Quantities composed of others: "3 cm less than twice the width", "the sum of AB and CD"."""

from __future__ import annotations

from collections.abc import Callable

from geotrace.algebra.expression import (
    Expression,
    Number,
    Operation,
    Unknown,
    apply,
    evaluate,
    is_constant,
    number,
)
from geotrace.algebra.units import ANGLE, PURE, UNITS, dimension
from geotrace.figure.facts import Equation, Inequality, Relation
from geotrace.language.chart import rule
from geotrace.language.discourse import Discourse, only, require
from geotrace.language.equations import difference, shifted, state_equal
from geotrace.language.lettered.nouns import list_rules
from geotrace.language.measures import Several, Values, total
from geotrace.language.words import Word

_ENDS = ((), (".",), (",",))
AS_LARGE = "as long|large|big|great|wide|high|much as"


@rule("value", "[about] <formula> [long|wide|high|deep|away]", "<formula> in length")
def _formula(state: Discourse, formula: Expression) -> Values:
    return [formula]


@rule("simple", "<value>", "value|measure of <simple>", "value|measure <value>", "( <quantity> )")
@rule("simple", "length of <simple>", cost=0.1)
@rule("quantity", "<simple>", "this <simple>")
@rule("standard", "<simple>", "this of <simple>")
def _same(state: Discourse, values: Values) -> Values:
    return values


list_rules("quantities", "quantity")
list_rules("values", "value")


@rule(
    "quantity",
    "<simple> [marked] [as] <letter> [<unit>]",
    "<simple> ,|( <letter> [<unit>] ,|)",
    cost=0.4,
)
def _lettered(state: Discourse, values: Values, letter: Word, unit: Expression | None) -> Values:
    """ "The height h", in which h is the height."""
    value = only(values)
    require((dimension(value) or type(value) is not Unknown) and not is_constant(value))
    require(not isinstance(value, Operation) and state.words[state.span.stop - 1] != "=")
    name = Unknown(letter.text)
    if letter.text in state.drawing.unknowns:
        return [name]
    if state.words.count(letter.text) > 1:
        state_equal(state, value, apply("*", name, unit) if unit else name)
    return values


def _of_each(noun: str, of_one: Callable[[Discourse, Values], Values]) -> None:
    """In "the squares of AC and BC", the plural goes with every item of the list."""

    @rule("simple", f"{noun}* of <quantities>", cost=-0.3)
    def of_several(state: Discourse, values: Values) -> Values:
        require(len(values) > 1)
        return [only(of_one(state, [value])) for value in values]


def _trigonometry_rules(function: str, *words: str) -> None:
    @rule("simple", *(f"{word} [of] <simple>" for word in (function, *words)), cost=0.1)
    def of_angle(state: Discourse, values: Values) -> Values:
        require(dimension(only(values)) in (None, ANGLE))
        return [apply(function, values[0])]

    for word in (function, *words):
        _of_each(word, of_angle)


_trigonometry_rules("sin")
_trigonometry_rules("cos")
_trigonometry_rules("tan", "tangent")


def _angle_sum_rules(noun: str, adjective: str, whole: int) -> None:
    @rule("simple", f"{noun}|{adjective} [angle] of <simple>", f"{adjective} <simple>")
    @rule("simple", f"angle [it is] {adjective} to|with <simple>")
    def rest(state: Discourse, values: Values) -> Values:
        require(dimension(only(values)) in (None, ANGLE))
        if is_constant(size := values[0]):
            require(evaluate(size) < whole)
            size = state.variable("angle", "α")
            state.equate(size, values[0])
        return [apply("-", whole, size)]

    @rule("simple", f"[it] {noun}|{adjective} [angle]", cost=0.3)
    def its_rest(state: Discourse) -> Values:
        return rest(state, state.last)

    _of_each(noun, rest)


_angle_sum_rules("complement", "complementary", 90)
_angle_sum_rules("supplement", "supplementary", 180)


@rule("simple", "sum|total of <quantities>")
def _sum(state: Discourse, values: Values) -> Values:
    require(len(values) > 1 or isinstance(values, Several))
    _require_no_foot(state, values[-1])
    return [total(list(values))]


def _require_no_foot(state: Discourse, last: Expression) -> None:
    """In "the medians to AC and BC", BC is where a median ends, and is no item of the list."""
    nouns = {state.words[at] for at in state.plurals & set(state.span)}
    if nouns & {"median", "height", "altitude", "distance"}:
        for at in state.span:
            word, *rest = state.words[at : at + 4]
            is_foot = word in ("on", "to") and rest[1:2] == ["and"]
            require(not (is_foot and str(last) in (rest[-1], rest[-1][::-1])))


@rule("simple", "average of <quantities>")
def _average(state: Discourse, values: Values) -> Values:
    return [apply("/", *_sum(state, values), len(values))]


@rule("simple", "product of <quantities>")
def _product(state: Discourse, values: Values) -> Values:
    require(len(values) > 1)
    return [total(list(values), "*")]


@rule("simple", "[positive] difference between|of|in <quantities>")
def _difference(state: Discourse, values: Values) -> Values:
    first, second = values[0], only(values[1:])
    _require_no_foot(state, second)
    names = [state.labels.get(each, "").partition(" ")[0] for each in values]
    return [
        apply("-", first, second) if names == ["length", "width"] else difference(first, second)
    ]


@rule("simple", "its measure|value", cost=0.3)
def _its_measure(state: Discourse) -> Values:
    last = [
        fact.left if not is_constant(fact.left) else fact.right
        for fact in state.facts
        if not isinstance(fact, Relation)
    ]
    require(last)
    return last[-1:]


@rule("standard", "it", "this [one]", cost=0.25)
def _the_one_just_given(state: Discourse) -> Values:
    """ "One diagonal is 18, and the other is half of it"."""
    last = state.facts[-1] if state.facts else None
    require(isinstance(last, Equation) and is_constant(last.right))
    assert isinstance(last, Equation)
    require(state.words[state.span.stop - 1] != "its" and not state.story)
    # After "the area is 40", "a quarter of it" may as well be a part of the thing.
    is_alike = state.last and dimension(state.last[0]) == dimension(last.left)
    require(is_alike and state.last[0] != last.left)
    return [last.left]


@rule("continuation", "it is <quantity>", cost=0.3)
def _which_is_also(state: Discourse, values: Values) -> None:
    """ "The width is 12, which is 3 less than the length"."""
    last, start = state.facts[-1] if state.facts else None, state.span.start
    require(isinstance(last, Equation) and is_constant(last.right) and not state.debts)
    assert isinstance(last, Equation)
    follows_it = state.words[start - 1] == "," and state.words[start - 2][0].isdigit()
    require(follows_it or state.words[start - 1] == "," and state.words[start - 2] in UNITS)
    require(not is_constant(only(values)) and isinstance(values[0], Operation))
    state_equal(state, last.left, values[0])


@rule("simple", "it sum", cost=0.2)
@rule("simple", "sum", cost=0.6)
def _their_sum(state: Discourse) -> Values:
    require(state.words[state.span.stop :][:1] != ("of",))
    return _sum(state, state.last)


@rule("simple", "it difference", cost=0.2)
@rule("simple", "difference", cost=0.6)
def _their_difference(state: Discourse) -> Values:
    require(
        state.last and state.words[state.span.stop :][:1] not in (("of",), ("between",), ("in",))
    )
    return _difference(state, state.last)


@rule("simple", "ratio of <quantity> to <standard>", "ratio of|between <quantity> and <standard>")
def _ratio(state: Discourse, top: Values, bottom: Values) -> Values:
    kinds = {dimension(value) for value in (*top, *bottom)} - {None}
    require(ANGLE not in kinds or len(kinds) == 1)
    if any(state.words[at : at + 2] == ("square", "of") for at in state.plurals & {*state.span}):
        require(isinstance(only(top), Operation) == isinstance(only(bottom), Operation))
    return [apply("/", only(top), only(bottom))]


@rule("simple", "ratio of|between <quantity>", cost=0.2)
def _ratio_of_pair(state: Discourse, values: Values) -> Values:
    return _ratio(state, values[:1], values[1:])


@rule("simple", "[value of] ratio [of] <formula>", cost=0.2)
def _ratio_written(state: Discourse, formula: Expression) -> Values:
    require(isinstance(formula, Operation) and not is_constant(formula))
    return [formula]


@rule("simple", "value|ratio of <simple> : <simple>")
@rule("quantity", "<simple> / <simple>", cost=0.3)
def _quotient(state: Discourse, top: Values, bottom: Values) -> Values:
    require(not _is_sum(only(top)) and not _is_sum(only(bottom)))
    return [apply("/", top[0], bottom[0])]


@rule("factor", "<formula> times|of", "<formula> times of")
def _factor(state: Discourse, factor: Expression) -> Expression:
    require(not _is_sum(factor) and dimension(factor) in (None, PURE))
    return factor


@rule("factor", "<formula>", cost=0.5)
def _bare_factor(state: Discourse, factor: Expression) -> Expression:
    """Only a share needs no "times": another number before a noun may be the question's own."""
    require(not isinstance(factor, Number) or factor.value < 1)
    return _factor(state, factor)


for _word, _times in {
    "twice": "2",
    "thrice": "3",
    "triple": "3",
    "half": "1/2",
    "quarter": "1/4",
}.items():
    rule("factor", f"{_word} [of]")(lambda state, times=_times: number(times))


@rule("simple", f"<factor> [{AS_LARGE}] <standard>")
def _multiple(state: Discourse, factor: Expression, values: Values) -> Values:
    require(not is_constant(only(values)) or dimension(values[0]))
    return [apply("*", factor, values[0])]


@rule("quantity", f"{AS_LARGE} <standard>")
def _as_large(state: Discourse, values: Values) -> Values:
    return values


@rule("quantity", "<formula> times more than <standard>")
def _times_more(state: Discourse, factor: Expression, values: Values) -> Values:
    state.warn(f"“{factor} times more” was taken to mean {factor} times as much.")
    return _multiple(state, _factor(state, factor), values)


@rule("simple", "square of <simple>")
def _square(state: Discourse, values: Values) -> Values:
    return [apply("^", only(values), 2)]


_of_each("square", _square)


def _is_sum(value: Expression) -> bool:
    return isinstance(value, Operation) and value.op in ("+", "-")


def _with_no_than(state: Discourse) -> Values:
    """What "and the length is 2 longer" compares with: the sentence's one other quantity."""
    given = [f for f in state.facts if isinstance(f, Equation) and is_constant(f.right)]
    start = state.span.start
    require(given and state.facts[-1] == given[-1] and not state.changed and not state.story)
    require(state.words[start - 1] in ("and", ",") and state.words[state.span.stop :][:1] in _ENDS)
    return [given[-1].left]


rule("quantity", "<factor> as long|large|big|great", cost=0.4)(
    lambda state, factor: _multiple(state, factor, _with_no_than(state))
)


def _sign_rules(sign: str, comparative: str) -> None:
    @rule("terms", f"{sign} <simple> [<terms>]")
    def terms(state: Discourse, values: Values, rest: list[object] | None) -> list[object]:
        require(not _is_sum(only(values)))
        return [(sign, values[0]), *(rest or ())]

    @rule("quantity", f"<value> {comparative} than <standard>")
    def offset(state: Discourse, gap: Values, base: Values) -> Values:
        return [shifted(state, sign, only(base), only(gap))]

    rule("quantity", f"<value> {comparative}", cost=0.4)(
        lambda state, gap: offset(state, gap, _with_no_than(state))
    )
    rule("quantity", f"{comparative} than <standard> by <value>")(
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


@rule("simple", "<value> angle", "angle of|measure <value>", cost=0.7)
def _angle_of_size(state: Discourse, sizes: Values) -> Values:
    """ "A 23° angle" is its size, where something is said of it: its complement, its opposite."""
    require(dimension(only(sizes)) == ANGLE and is_constant(sizes[0]))
    require(state.says("opposite", "adjacent", "complement", "supplement"))
    return sizes


@rule("simple", "positive [value of] <letter>")
def _positive(state: Discourse, letter: Word) -> Values:
    state.state(Inequality(number(0), "<", Unknown(letter.text)))
    return [Unknown(letter.text)]
