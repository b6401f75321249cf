"""The clauses that equate or compare quantities."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

from geotrace.algebra.expression import (
    Expression,
    Measure,
    Number,
    Operation,
    Part,
    Pi,
    Unit,
    apply,
    evaluate,
    is_constant,
    number,
    walk,
)
from geotrace.algebra.units import ANGLE, AREA, LENGTH, PERCENT, UNITS, dimension, units_in
from geotrace.figure.facts import Equation, Inequality, parts_of
from geotrace.figure.grammar import equate
from geotrace.figure.problem import ONE_SHARE
from geotrace.language.chart import rule
from geotrace.language.discourse import Discourse, only, paired, require
from geotrace.language.lettered.nouns import Names
from geotrace.language.measures import Several, Values, own_measure, total

IS = "is|="


def state_equal(state: Discourse, left: Expression, right: Expression, because: str = "") -> None:
    """State an equation, in which π makes an arc a length and an angle radians."""
    if is_constant(left) and not is_constant(right):
        left, right = right, left
    found, given = dimension(left), dimension(right)
    is_length = given == LENGTH or Pi() in walk(right) and not given
    if isinstance(left, Measure) and left.kind == "arc" and is_constant(right) and is_length:
        left, found = Measure("arc_length", left.args), LENGTH
    if found == ANGLE and is_constant(right) and Pi() in walk(right) and not given:
        right = apply("*", right, Unit("rad"))
    if {found, given} == {AREA, LENGTH} and not is_constant(right):
        state.doubt += 1  # "The area is 18 times the width" compares their numbers.
    elif found and given and found != given:
        # An area is often given in plain centimetres, by a slip or through lost markup.
        require(found == AREA and given == LENGTH and isinstance(right, Operation))
        assert isinstance(right, Operation)
        amount, unit = right.args[0], right.args[-1]
        require(isinstance(unit, Unit))
        assert isinstance(unit, Unit)
        right = apply("*", amount, Unit(unit.symbol, 2))
        if state.is_proving:
            state.warn(f"An area cannot be in {unit}, so the claim was taken to say {right}.")
        state.doubt += 1
    state.equate(left, right, because=because)
    _keep_the_subject(state, left)


def _keep_the_subject(state: Discourse, subject: Expression) -> None:
    """What a quantity is compared with does not become what "its" means."""
    points = {name for part in parts_of(subject) for name in part.points}
    owners = [p for p in state.focus if p in state.bodies and points and points <= set(p.points)]
    state.focus = tuple(dict.fromkeys([*owners[:1], *state.focus]))


def with_shared_unit(values: Values) -> list[Expression]:
    """In "7 and 16 yards", the last number's unit is that of them all."""
    last = values[-1]
    if isinstance(last, Operation) and last.op == "*" and isinstance(last.args[1], Unit):
        return [v if dimension(v) else apply("*", v, last.args[1]) for v in values]
    return list(values)


def deal(state: Discourse, quantities: Values, values: Values) -> None:
    """Give each quantity its value, or all of them the one value."""
    if isinstance(quantities, Several) and 1 < len(values) < len(quantities):
        quantities = quantities[: len(values)]
    require(len(values) in (1, len(quantities)))
    state.doubt += 0.6 * (len(values) < len(quantities))
    for pair in paired(quantities, with_shared_unit(values)):
        state_equal(state, *pair)


def in_ratio(state: Discourse, quantities: Values, shares: Values) -> None:
    if isinstance(quantities, Several):
        quantities = quantities[: len(shares)]
    if len(shares) == 1 and len(quantities) == 2:
        shares = [*shares, number(1)]
    require(len(quantities) == len(shares) > 1)
    if len(shares) > 2 and all(isinstance(share, Number) for share in shares):
        # Books call one share k.
        part = state.variable(f"{ONE_SHARE} of {':'.join(map(str, shares))}", "k")
        for quantity, share in zip(quantities, shares, strict=True):
            state_equal(state, quantity, part if share == number(1) else apply("*", share, part))
    else:
        _equation(state, quantities, [shares])


@rule("ratio", "<quantity> [: <ratio>]")
def _ratio_terms(state: Discourse, first: Values, rest: Values | None) -> Values:
    return [only(first), *(rest or ())]


@rule("shares", "<value> :|to <shares>", "<value>")
def _shares(state: Discourse, first: Values, rest: Values = ()) -> Values:
    return [only(first), *rest]


@rule("chain", "<ratio> [=|congruent <chain>]")
def _chain(state: Discourse, side: Values, rest: list[Values] | None) -> list[Values]:
    return [side, *(rest or ())]


@rule("clause", f"[draw|take] <ratio> {IS}|congruent [i =] <chain>")
@rule("clause", "<ratio> is congruent to <chain>", cost=0.2)
def _equation(state: Discourse, first: Values, rest: Sequence[Values]) -> None:
    for fact in equate([first, *rest]):
        assert isinstance(fact, Equation)
        state_equal(state, fact.left, fact.right)


RATIO = "{in [this] ratio ; in proportion} [of] [:]"


@rule("clause", f"ratio of|between <quantities> {IS} <shares>", f"<quantities> is {RATIO} <shares>")
@rule("clause", "<quantities> is proportional to <shares>")
def _in_ratio(state: Discourse, quantities: Values, shares: Values) -> None:
    in_ratio(state, quantities, shares)


@rule("clause", f"ratio of <quantity> to <quantity> {IS} <shares>", cost=-0.1)
def _ratio_to(state: Discourse, top: Values, bottom: Values, shares: Values) -> None:
    in_ratio(state, [only(top), only(bottom)], shares)


@rule("fragment", f"[is] {RATIO} <shares>", cost=0.3)
def _waiting_in_ratio(state: Discourse, shares: Values) -> None:
    waiting = state.repay("value")
    require(waiting)
    assert waiting is not None
    in_ratio(state, Several(waiting.values), shares)


@rule("clause", "<quantities> is|measure [measure] [:] <values> [each]", cost=0.1)
@rule("clause", "<quantities> has length*|measure*|length|measure [of] <values> [each]", cost=0.2)
@rule("clause", "<quantities> = <values>", cost=0.8)
def _equations(state: Discourse, left: Values, right: Values) -> None:
    is_said = "is" in state.words[state.span.start : state.span.stop] or "=" in state.words
    require(
        is_said
        and "measure" not in state.words[state.span.start + 1 : state.span.stop]
        or not any(isinstance(value, Measure) for value in right)
    )
    require(len(left) > 1 or len(right) == 1)
    deal(state, left, right)


@rule("clause", "<quantity> is <quantity> each", "<quantity> is each <quantity>", cost=0.1)
@rule("clause", "<quantity> is <quantity>", cost=0.6)
def _each_is(state: Discourse, left: Values, right: Values) -> None:
    deal(state, left, [only(right)])


@rule("clause", "<quantities> is [all] =|congruent [in length|measure] [to each_other]")
def _all_equal(state: Discourse, values: Values) -> None:
    require(len(values) > 1)
    for pair in pairwise(values):
        state_equal(state, *pair)


@rule("clause", "<quantities> differ [in length|measure] by <value>")
def _differ(state: Discourse, values: Values, gap: Values) -> None:
    state_equal(state, difference(values[0], only(values[1:])), only(gap))


@rule("clause", "<quantities> {add [up] to ; sum to ; total} <value>")
def _add_up(state: Discourse, values: Values, whole: Values) -> None:
    require(len(values) > 1 or isinstance(values, Several))
    state_equal(state, total(list(values)), only(whole))


def difference(first: Expression, second: Expression) -> Expression:
    """How far apart two quantities are, whichever is the larger."""
    return apply("sqrt", apply("^", apply("-", first, second), 2))


def shifted(state: Discourse, sign: str, base: Expression, gap: Expression) -> Expression:
    """A quantity with so much, or a share of itself, added or taken away."""
    is_fraction = isinstance(gap, Operation) and gap.op == "/" and is_constant(gap)
    is_fraction = is_fraction and not dimension(gap) and evaluate(gap) < 1
    if is_fraction and UNITS.keys().isdisjoint(set(state.words) - {"in"}):
        state.warn(f"{gap} was taken to be a share, and not an amount.")
    if is_fraction or PERCENT in units_in([gap]):
        return apply("*", apply(sign, 1, gap), base)
    require(not (dimension(base) and dimension(gap)) or dimension(base) == dimension(gap))
    return apply(sign, base, gap)


@rule("clause", "<quantity> exceed <quantity> by <value>")
def _exceeds(state: Discourse, larger: Values, smaller: Values, gap: Values) -> None:
    state_equal(state, only(larger), shifted(state, "+", only(smaller), only(gap)))


rule("clause", "<quantity> fall short of <quantity> by <value>")(
    lambda state, smaller, larger, gap: _exceeds(state, larger, smaller, gap)
)


@rule("continuation", f"{IS} <quantity>", cost=0.5)
def _is_also(state: Discourse, values: Values) -> None:
    """The last words of "the radius of ⊙A is twice that of ⊙B and is four times that of ⊙C"."""
    last = state.facts[-1] if state.facts else None
    require(isinstance(last, Equation) and not is_constant(only(values)) and not state.debts)
    assert isinstance(last, Equation)
    require(state.words[state.span.start - 1] == "and")
    state_equal(state, last.left, values[0])


@rule("clause", "<name1> = <value>", cost=0.2)
def _lettered_measure(state: Discourse, names: Names, values: Values) -> None:
    """Textbooks give an area as A = 165."""
    require(names == ("A",) and state.names == {"A"} and state.drawing.points)
    require(dimension(only(values)) != ANGLE and not state.drawing.has("A"))
    state.equate(Measure("area", (Part("figure"),)), only(values))


def _order_rules(pattern: str, op: str, is_reversed: bool) -> None:
    @rule("bounds", f"{pattern} <quantity> [<bounds>]")
    def bounds(state: Discourse, values: Values, rest: list[object] | None) -> list[object]:
        return [(op, is_reversed, only(values)), *(rest or ())]


_order_rules("{< ; is less than}", "<", False)
_order_rules("{> ; is more than}", "<", True)
_order_rules("≤", "≤", False)
_order_rules("≥", "≤", True)
_order_rules("≠", "≠", False)


@rule("clause", "<quantity> <bounds>", cost=0.3)
def _bounded(state: Discourse, first: Values, bounds: list[tuple[str, bool, Expression]]) -> None:
    left = only(first)
    for op, is_reversed, right in bounds:
        require(not (is_constant(left) and is_constant(right)))
        state.state(Inequality(right, op, left) if is_reversed else Inequality(left, op, right))  # type: ignore[arg-type]
        left = right


def restrict(state: Discourse, size: Expression, kind: str) -> None:
    """State that an angle is acute or obtuse."""
    require(dimension(size) in (None, ANGLE))
    low, high = {"acute": (0, 90), "obtuse": (90, 180)}[kind]
    is_free = not isinstance(size, Measure) or not size.args[0].points[1:]
    if low or is_free:
        state.state(Inequality(number(low), "<", size))
    if not low or is_free:
        state.state(Inequality(size, "<", number(high)))


def _kind_of_angle_rules(kind: str) -> None:
    @rule("clause", f"<quantities> is {kind} [angle]", f"{kind} <quantity>", cost=0.3)
    @rule("clause", f"<value> is {kind} angle", cost=-0.1)
    def are(state: Discourse, sizes: Values) -> None:
        for size in sizes:
            restrict(state, size, kind)

    @rule("simple", f"{kind} <angle>")
    def named(state: Discourse, angles: Sequence[Part]) -> Values:
        sizes = [own_measure(angle) for angle in angles]
        are(state, sizes)
        return sizes


_kind_of_angle_rules("acute")
_kind_of_angle_rules("obtuse")
