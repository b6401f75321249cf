"""A shape that is changed and then measured: "the length is increased by 20%"."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace

from geotrace.algebra.expression import (
    Expression,
    Measure,
    Part,
    apply,
    evaluate,
    is_constant,
    number,
)
from geotrace.algebra.units import PERCENT, PURE, bare, dimension, units_in
from geotrace.figure.facts import Equation, sides_of
from geotrace.language.chart import rule
from geotrace.language.discourse import Body, Discourse, Predicate, Things, only, part_of, require
from geotrace.language.equations import shifted, state_equal, with_shared_unit
from geotrace.language.lettered.shapes import has_shape, state_shape
from geotrace.language.measures import Values
from geotrace.language.phrases import LARGER, SMALLER, Phrase
from geotrace.language.things.attributes import attribute_of
from geotrace.language.things.bodies import kind_of, shapes_of
from geotrace.language.things.making import make_anew
from geotrace.language.things.owners import embody, owner_of

Change = Callable[[Expression], Expression]
Phrases = Sequence[Phrase]
# The attributes that fix each kind of shape. Those that are not changed stay as they were.
_DEFINING = {
    "rectangle": ("length", "width"),
    "triangle": ("base", "height"),
    "parallelogram": ("base", "height"),
    "square": ("side",),
    "circle": ("radius",),
}
_RESULTS = ("area", "perimeter", "circumference", "diagonal")


def _before(state: Discourse, phrase: Phrase, things: Things | None) -> Part:
    part = (
        embody(state, only(things), phrase.head)
        if things
        else owner_of(
            state,
            phrase.head,
            [*_DEFINING, "rhombus"]
            if phrase.head not in ("length", "width")
            else ["rectangle", "square"],
        )
    )
    return state.bodies[part].base or part if part in state.changed else part


def _after(state: Discourse, before: Part, is_anew: bool = False) -> Part:
    """The thing as changed."""
    known = [part for part in state.changed if state.bodies[part].base == before]
    if known and not is_anew:
        return known[-1]
    kind = kind_of(state, before)
    is_shown = state.drawing.regions and state.says("extend")
    require(kind in _DEFINING and not is_shown)
    require(not (state.drawing.points and state.says("divide", "cut")))
    is_stretched = kind == "square" and state.says("width", "rectangle", "other")
    traits = frozenset(t for t in ("regular", "right") if has_shape(state, before, t))
    after = make_anew(state, Phrase("rectangle" if is_stretched else kind, traits, plural=True))
    nouns = state.bodies.get(before, Body(kind)).nouns
    body = Body("rectangle" if is_stretched else kind, nouns, frozenset(["new"]), base=before)
    state.bodies, state.changed = (
        {**state.bodies, after: body},
        {**state.changed, after: frozenset()},
    )
    return after


def _pairs(
    state: Discourse, phrase: Phrase, before: Part, after: Part
) -> list[tuple[Expression, Expression]]:
    """An attribute as it was and as it is. "Each side" of a rectangle is its length and width."""
    words = [phrase.head]
    if (
        phrase.head in ("side", "dimension", "side_length", "edge")
        and kind_of(state, after) == "rectangle"
    ):
        is_ranked = phrase.words & (LARGER | SMALLER)
        is_every = (phrase.plural or phrase.has("each", "all")) and not is_ranked
        if is_every and phrase.head == "side" and _is_some(phrase):
            state.warn("Every side was taken to change.")
        is_width = phrase.has("other", *SMALLER)
        words = ["length", "width"] if is_every else ["width" if is_width else "length"]
        is_told = is_every or is_ranked or kind_of(state, before) == "square"
        if not is_told and any(is_constant(side) for f in state.facts for side in sides_of(f)):
            state.warn("The side that is changed first was taken to be the length.")
    elif phrase.head in ("side", "side_length", "edge"):
        require(kind_of(state, after) == "square" or has_shape(state, after, "regular"))
        if _is_some(phrase):
            state.warn("Every side was taken to change.")
    return [
        (
            only(attribute_of(state, Phrase(word), [before])),
            only(attribute_of(state, Phrase(word), [after])),
        )
        for word in words
    ]


def _is_some(phrase: Phrase) -> bool:
    """Whether only some of a shape's sides are spoken of."""
    is_pair = phrase.count == 2 and phrase.article != "the" and not phrase.has("both", "adjacent")
    return is_pair or phrase.has("one", "opposite")


def _change(state: Discourse, phrases: Phrases, things: Things | None, change: Change) -> None:
    for phrase in phrases:
        phrase = phrase if phrase.head else replace(phrase, head="side")
        before = _before(state, phrase, things)
        after = _after(state, before)
        if state.changed[after] & {new for _, new in _pairs(state, phrase, before, after)}:
            require(state.words[state.span.start - 1] in ("if", ".", ",") or state.says("if"))
            after = _after(state, before, is_anew=True)
        for old, new in _pairs(state, phrase, before, after):
            state_equal(state, new, change(old))
            state.changed = {**state.changed, after: state.changed[after] | {new}}
        # Once a change's outcome is told, the question goes back to the thing as it was.
        has_cause = len(state.changed[after]) > 1
        is_kept = change(old) == old
        is_back = phrase.head in _RESULTS and has_cause and not is_kept
        state.topic = [state.mention(before if is_back else after)]


SUBJECT = "[it] <attributes> [of <thing>]"


def _shift_rules(verb: str, sign: str) -> None:
    @rule(
        "change",
        f"[is|get] {verb} by <value>",
        f"is make <value> {'more' if sign == '+' else 'less'}",
    )
    @rule("change", f"is <value> {'more' if sign == '+' else 'less'}", cost=1.2)
    @rule("change", f"{verb} <value>", cost=0.2)
    def by(state: Discourse, gap: Values) -> Change:
        return lambda old: shifted(state, sign, old, only(gap))

    @rule("clause", f"{verb} [both] {SUBJECT} by <value>")
    def doing(state: Discourse, phrases: Phrases, things: Things | None, gap: Values) -> None:
        _change(state, phrases, things, by(state, gap))

    @rule("clause", f"<value> {verb} in {SUBJECT}", f"{verb} of <value> in {SUBJECT}")
    def named(state: Discourse, gap: Values, phrases: Phrases, things: Things | None) -> None:
        _change(state, phrases, things, by(state, gap))

    @rule("change", f"[is] {verb} to <value>", cost=0.1)
    def to(state: Discourse, values: Values) -> Change:
        require(dimension(only(values)) != PURE)
        return lambda old: values[0]

    @rule("change", f"[is] {verb} to <value> [of [its] [original] [length|size|value]]")
    def to_a_share(state: Discourse, shares: Values) -> Change:
        require(PERCENT in units_in(shares))
        return lambda old: apply("*", only(shares), old)

    @rule("change", f"[is] {verb} from <value> to <value>")
    def from_to(state: Discourse, first: Values, second: Values) -> Change:
        def change(old: Expression) -> Expression:
            state_equal(state, old, with_shared_unit([only(first), only(second)])[0])
            return second[0]

        return change

    rule("change", f"[is] {verb} to <value> from <value>")(
        lambda state, second, first: from_to(state, first, second)
    )

    @rule("simple", f"{verb} in|of {SUBJECT}")
    def amount(state: Discourse, phrases: Phrases, things: Things | None) -> Values:
        old, new = _compared(state, only(phrases), things)
        return [apply("-", *((new, old) if sign == "+" else (old, new)))]

    @rule(
        "simple", f"%|percentage [of] {verb} in|of {SUBJECT}", f"{verb} %|percentage in {SUBJECT}"
    )
    def share(state: Discourse, phrases: Phrases, things: Things | None) -> Values:
        old, new = _compared(state, only(phrases), things)
        gain = apply("-", *((new, old) if sign == "+" else (old, new)))
        return [apply("*", apply("/", gain, old), PERCENT_OF)]

    @rule("clause", f"[by] what|how_many %|percentage [is|has] {SUBJECT} [is] {verb}")
    @rule("clause", f"{SUBJECT} [is] {verb} by what|how_many %|percentage")
    @rule(
        "clause",
        f"{verb} {SUBJECT} by what|how_many %|percentage",
        f"find %|percentage by it {SUBJECT} [is] {verb}",
    )
    @rule("question_end", f"{SUBJECT} [is] {verb} by [:|?|what]")
    def ask_share(state: Discourse, phrases: Phrases, things: Things | None) -> None:
        require(state.says("%", "percentage"))
        state.ask(only(share(state, phrases, things)))

    @rule("clause", f"{SUBJECT} [is] {verb} by what|how_many [<unit>]", cost=0.05)
    def ask_gain(
        state: Discourse, phrases: Phrases, things: Things | None, unit: Expression | None
    ) -> None:
        require(state.changed and not state.says("%", "percentage"))
        ask_amount(state, unit, phrases, things)

    @rule("clause", f"[by] how_many [<unit>] [is] {SUBJECT} [is] {verb}")
    def ask_amount(
        state: Discourse, unit: Expression | None, phrases: Phrases, things: Things | None
    ) -> None:
        require(unit != PERCENT)
        state.ask(only(amount(state, phrases, things)), unit)


# A share in per cent is a hundred times the fraction, and says so in its unit.
PERCENT_OF = apply("*", 100, PERCENT)
_shift_rules("{increase ; go up}", "+")
_shift_rules("{decrease ; go down ; drop ; shrink}", "-")
rule(
    "simple",
    f"%|percentage change in|of {SUBJECT}",
)(lambda state, phrases, things: _percentage_change(state, only(phrases), things))


def _percentage_change(state: Discourse, phrase: Phrase, things: Things | None) -> Values:
    old, new = _compared(state, phrase, things)
    return [apply("*", apply("/", apply("-", new, old), old), PERCENT_OF)]


def _compared(
    state: Discourse, phrase: Phrase, things: Things | None
) -> tuple[Expression, Expression]:
    before = _before(state, phrase, things)
    after = _after(state, before)
    old, new = only(_pairs(state, phrase, before, after))
    state.changed = {**state.changed, after: state.changed[after] | {new}}
    return old, new


def _scale_rules(verb: str, factor: str) -> None:
    @rule("change", f"[is|get] {verb}")
    def scaled(state: Discourse) -> Change:
        return lambda old: apply("*", number(factor), old)

    @rule("clause", f"{verb} {SUBJECT}", cost=0.6)
    def doing(state: Discourse, phrases: Phrases, things: Things | None) -> None:
        _change(state, phrases, things, scaled(state))


for _verb, _factor in {"double": "2", "triple": "3", "quadruple": "4", "halve": "1/2"}.items():
    _scale_rules(_verb, _factor)


@rule(
    "change",
    "[is] {remain ; stay ; keep} {same ; constant ; unchanged}",
    "[is] unchanged|same|constant",
    "[is] not change",
)
def _unchanged(state: Discourse) -> Change:
    require(state.changed or state.says("increase", "decrease"))
    return lambda old: old


@rule("clause", f"{SUBJECT} [each|both] <change>", f"{SUBJECT} is each|both <change>")
def _changes(state: Discourse, phrases: Phrases, things: Things | None, change: Change) -> None:
    _change(state, phrases, things, change)


@rule(
    "clause",
    f"how_many times [is] {SUBJECT} [increase|become|is]",
    f"{SUBJECT} is|increase how_many times",
    f"how_many times {SUBJECT} [new] <_attribute> is|become",
)
def _how_many_times(state: Discourse, phrases: Phrases, things: Things | None) -> None:
    require(state.changed)
    old, new = _compared(state, only(phrases), things)
    state.ask(apply("/", new, old))


def keep_the_rest(state: Discourse) -> None:
    """State that what a change did not touch stays as it was."""
    for after, changed in state.changed.items():
        before = part_of(state.bodies[after].base or after, "polygon", "circle")
        words = _DEFINING[kind_of(state, after)]
        if has_shape(state, after, "regular") or len(words) == 1:
            continue
        pairs = [pair for word in words for pair in _pairs(state, Phrase(word), before, after)]
        untouched = [(old, new) for old, new in pairs if new not in changed]
        results = {Measure(kind, (after,)) for kind in ("area", "perimeter")}
        is_pinned = any(getattr(fact, "left", None) in results & changed for fact in state.facts)
        asked = {goal.value for goal in state.goals}
        untouched = [(old, new) for old, new in untouched if not (is_pinned and new in asked)]
        require(len(untouched) < len(pairs))
        state.state(*(Equation(new, old) for old, new in untouched))


@rule("change", "by <value>", cost=0.3)
def _likewise(state: Discourse, gap: Values) -> Change:
    """ "The length is increased by 2 and the width by 3"."""
    before = state.words[: state.span.start]
    verbs = [word for word in before[-9:] if word in ("increase", "decrease")]
    require(verbs and before[-1] == "and")
    return lambda old: shifted(state, "+" if verbs[-1] == "increase" else "-", old, only(gap))


def _made_rule(word: str, attribute: str, sign: str) -> None:
    @rule("clause", f"[person] make it <value> {word}", f"it is make <value> {word}")
    def made(state: Discourse, gap: Values) -> None:
        shape = [only(shapes_of(state))]
        _change(state, [Phrase(attribute)], shape, lambda old: shifted(state, sign, old, only(gap)))


_made_rule("longer", "length", "+")
_made_rule("shorter", "length", "-")
_made_rule("wider", "width", "+")
_made_rule("narrower", "width", "-")


@rule("clause", "it <change>", cost=0.2)
def _it_changes(state: Discourse, change: Change) -> None:
    """ "The radius is 9. It is doubled": "it" is what the only sentence so far has measured."""
    require(state.attribute and len(state.last) == 1 and not state.changed)
    assert state.attribute is not None
    require(sum(isinstance(fact, Equation) for fact in state.facts) == 1)
    require(state.attribute.head in state.words[: state.phrases[0].start] if state.phrases else 0)
    _change(state, [state.attribute], None, change)


@rule("clause", f"extend {SUBJECT} by <value>", cost=0.1)
def _extends(state: Discourse, phrases: Phrases, things: Things | None, gap: Values) -> None:
    require(not state.names and only(phrases).head in ("length", "width", "height", "radius"))
    _change(state, phrases, things, _grows(state, gap))


@rule("change", "[is] stretch|raise by <value>", "grow <value>", cost=0.1)
@rule("change", "grow by <value>", "[is] [take|measure] <value> in excess", "is extend by <value>")
def _grows(state: Discourse, gap: Values) -> Change:
    return lambda old: shifted(state, "+", old, only(gap))


@rule(
    "change",
    "shrink by <value>",
    "[is] [take|measure] <value> in deficit",
    "is cut|trim by <value>",
)
def _shrinks(state: Discourse, gap: Values) -> Change:
    return lambda old: shifted(state, "-", old, only(gap))


@rule(
    "change",
    "[is] {increase [to] ; become ; make ; extend} <formula> times",
    "is times <formula>",
    cost=-0.1,
)
def _multiplied(state: Discourse, factor: Expression) -> Change:
    require(dimension(factor) is None)
    return lambda old: apply("*", factor, old)


@rule("change", "is make <formula> times longer|larger|bigger|wider", cost=-0.1)
def _made_times_longer(state: Discourse, factor: Expression) -> Change:
    state.warn(f"“{factor} times longer” was taken to mean {factor} times as long.")
    return _multiplied(state, factor)


@rule("change", "is / <formula>")
def _divided(state: Discourse, divisor: Expression) -> Change:
    require(dimension(divisor) is None and is_constant(divisor))
    return lambda old: apply("/", old, divisor)


def _error_rule(word: str, sign: str) -> None:
    @rule("clause", f"error [of] <value> in {word} is make [,|in] measure {SUBJECT}")
    def mismeasured(state: Discourse, gap: Values, phrases: Phrases, things: Things | None) -> None:
        _change(state, phrases, things, lambda old: shifted(state, sign, old, only(gap)))

    rule("clause", f"[in] measure {SUBJECT} , error [of] <value> in {word} is make")(
        lambda state, phrases, things, gap: mismeasured(state, gap, phrases, things)
    )


_error_rule("excess", "+")
_error_rule("deficit", "-")


@rule("losses", "<value> {of its ; in [its]} <attribute> [and <losses>]")
def _losses(state: Discourse, gap: Values, phrase: Phrase, rest: None) -> None:
    _change(state, [phrase], None, _shrinks(state, gap))


rule("clause", "[has] lose|lost <losses>")(lambda state, _: None)


@rule(
    "clause",
    "to keep|maintain same <attribute>",
    "leave [its] <attribute> {as it is ; unchanged}",
    "keeping|maintaining [its] [same] <attribute> [same|constant|unchanged]",
    "to keep|maintain [its] <attribute> same|constant|unchanged",
)
def _to_keep(state: Discourse, phrase: Phrase) -> None:
    _change(state, [phrase], None, lambda old: old)


@rule(
    "simple", "{%|percentage [of] error ; error %|percentage} in [find] <attributes> [of <thing>]"
)
def _percentage_error(state: Discourse, phrases: Phrases, things: Things | None) -> Values:
    return _percentage_change(state, only(phrases), things)


@rule("predicate", "is increase|dilate|scale by|with|use scale [of] <value>")
def _enlarged(state: Discourse, factors: Values) -> Predicate:
    def say(state: Discourse, things: Things) -> None:
        before = embody(state, only(things), "length")
        phrases = [Phrase(word) for word in _DEFINING.get(kind_of(state, before), ())]
        require(phrases and (before in state.bodies or state.drawing.points))
        factor = only(factors)
        if is_constant(factor) and evaluate(factor) < 0:  # the image is also turned round
            factor = apply("neg", factor)
        _change(state, phrases, [before], _multiplied(state, factor))

    return say


def _resize_rule(verb: str, sign: str) -> None:
    @rule("predicate", f"is {verb} by <value>", cost=0.5)
    def resized(state: Discourse, shares: Values) -> Predicate:
        require(PERCENT in units_in(shares))
        state.warn("The percentage was taken to be that of each length.")
        return _enlarged(state, [apply(sign, 1, bare(only(shares), {}))])


_resize_rule("increase", "+")
_resize_rule("decrease", "-")


@rule("predicate", "is increase|decrease at|by|in|to ratio|scale [of] <value> : <value>")
def _scaled_in_a_ratio(state: Discourse, first: Values, second: Values) -> Predicate:
    """The verb tells which way the ratio runs."""
    terms = [only(first), only(second)]
    require(all(is_constant(term) and not dimension(term) for term in terms))
    is_enlarged = "increase" in state.words[state.span.start : state.span.stop]
    top, bottom = sorted(terms, key=evaluate, reverse=is_enlarged)
    return _enlarged(state, [top if bottom == number(1) else apply("/", top, bottom)])


@rule("region", "enlargement|image", "increase|decrease {<_polygon_phrase> ; <_circle_phrase>}")
@rule("region", "increase|decrease figure")
def _the_enlargement(state: Discourse) -> Things:
    return [state.mention(only(list(state.changed)))]


@rule(
    "clause",
    f"[person] [is] measure|take {SUBJECT} as|is <value> instead of <value>",
    f"{SUBJECT} is [measure|take] [as] <value> instead of <value>",
)
def _mistaken(
    state: Discourse, phrases: Phrases, things: Things | None, wrong: Values, right: Values
) -> None:
    state_equal(state, only(attribute_of(state, only(phrases), things)), only(right))
    _change(state, phrases, things, lambda old: only(wrong))


@rule("clause", f"{SUBJECT} [is] increase|decrease|change from <value> to <value>")
def _from_to(
    state: Discourse, phrases: Phrases, things: Things | None, old: Values, new: Values
) -> None:
    _mistaken(state, phrases, things, new, old)


rule("fragment", "keeping", cost=0.45)(lambda state: require(not state.changed))


@rule("clause", "[it] become <polygon_phrase>", cost=-0.3)
def _becomes_a_square(state: Discourse, phrase: Phrase) -> None:
    """What a thing becomes is said of it as it is changed, whatever was spoken of last."""
    require(phrase.head == "square" and not phrase.words)
    require(state.words[state.span.start - 1] in ("and", ",", "then"))
    state_shape(state, ["square"], state.mention(only(list(state.changed))))
