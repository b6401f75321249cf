"""The phrases that ask for something, and the end of a sentence, which settles what hangs."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from geotrace.algebra.expression import Expression, Operation, Unknown, apply, is_constant
from geotrace.algebra.units import ANGLE, AREA, DEGREES, LENGTH, PERCENT, PURE, dimension
from geotrace.language.chart import rule
from geotrace.language.discourse import Discourse, Misfit, Things, only, part_of, require
from geotrace.language.equations import IS, deal, difference
from geotrace.language.lettered.nouns import Names
from geotrace.language.lettered.shapes import state_shape
from geotrace.language.measures import Values, total
from geotrace.language.phrases import Phrase
from geotrace.language.things.attributes import attribute_of
from geotrace.language.things.bodies import shapes_of
from geotrace.language.uses.ledger import LAPS
from geotrace.language.uses.tying import implied_goal
from geotrace.language.vocabulary import SENSES
from geotrace.language.words import Word

FIND = f"{{find ; approximate ; what {IS} ; what measure is}}"
SPREAD = "{cover ; occupy ; take up}"


def ask(state: Discourse, values: Values, unit: Expression | None = None) -> None:
    """Ask for each of some quantities."""
    asking = state.owed("ask")
    unit = unit or (asking.values[0] if asking and asking.values else None)
    for value in values:
        require(not is_constant(value))
        if isinstance(value, Operation) and value.op in ("-", "/"):
            require(value.args[0] != value.args[-1])  # Two things were taken for one.
        if isinstance(value, Operation) and value.op in ("+", "-"):
            require(not {ANGLE, LENGTH} <= set(map(dimension, value.args)))
        wanted, found = unit and dimension(unit), dimension(value)
        state.doubt += 1.5 * bool(wanted and found and wanted != found)
        state.ask(value, unit)


@rule("clause", f"{FIND} <quantities> [<unit>]", "for what <quantity> [<unit>]")
@rule("clause", f"<quantity> {IS} what|how_many [<unit>]", "<quantity> what [<unit>]", cost=0.05)
@rule("clause", "<quantity> = ? [<unit>]")
@rule("question_end", f"<quantity> {IS} - [<unit>]")
@rule("question_end", f"<quantity> {IS} [?|:] [<unit>]")
def _ask(state: Discourse, values: Values, unit: Expression | None) -> None:
    ask(state, values, unit)


@rule("clause", f"{FIND} [ratio] <quantity> : <quantity>", f"<quantity> : <quantity> {IS} what|?")
@rule("question_end", f"<quantity> : <quantity> {IS} [?|:]")
def _ask_ratio(state: Discourse, top: Values, bottom: Values) -> None:
    ask(state, [apply("/", only(top), only(bottom))])


@rule("clause", "<quantity> = <quantity> = what [<unit>]", "<quantity> = <quantity> = ? [<unit>]")
def _ask_equal(state: Discourse, first: Values, second: Values, unit: Expression | None) -> None:
    deal(state, first, second)
    ask(state, first, unit)


@rule("clause", "what <quantities> add up to [<unit>]", "<quantities> add up to what [<unit>]")
@rule("question_end", "<quantities> add up to [?|:] [<unit>]")
def _ask_for_the_sum(state: Discourse, values: Values, unit: Expression | None) -> None:
    require(len(values) > 1)
    ask(state, [total(list(values))], unit)


@rule("clause", "<thing> add up to what <unit>", cost=0.1)
def _ask_for_the_whole_area(state: Discourse, things: Things, unit: Expression) -> None:
    require(dimension(unit) == AREA)
    ask(state, attribute_of(state, Phrase("area", frozenset(["total"])), things), unit)


rule("clause", "<quantity> is how long|large|big")(lambda state, values: ask(state, values))


@rule("clause", "<quantity> is bound what [<unit>]")
def _ask_bound(state: Discourse, values: Values, unit: Expression | None) -> None:
    state.warn("The limit that is asked for was taken to be reached.")
    ask(state, values, unit)


@rule("clause", "what|how_many <unit> is [in] <quantity>", "how_many <unit> in <quantity>")
def _ask_in_unit(state: Discourse, unit: Expression, values: Values) -> None:
    ask(state, values, unit)


@rule("clause", "<thing> has <attribute> of what [<unit>]", cost=-0.1)
def _has_what(state: Discourse, things: Things, phrase: Phrase, unit: Expression | None) -> None:
    ask(state, attribute_of(state, phrase, things), unit)


@rule("clause", f"<thing> {SPREAD} what|how_many <unit>", cost=-0.1)
@rule("clause", "<thing> has|is what|how_many <unit>", cost=0.3)
def _covers_what(state: Discourse, things: Things, unit: Expression | None = None) -> None:
    require(unit is None or dimension(unit) == AREA)
    ask(state, attribute_of(state, Phrase("area"), things), unit)


rule("clause", f"how_many <unit> <thing> {SPREAD}", "how_many <unit> is <thing>", cost=0.2)(
    lambda state, unit, things: _covers_what(state, things, unit)
)
rule("clause", "what is measure of <region>", "what is measure of <polygon>", cost=0.6)(
    _covers_what
)


@rule("fragment", FIND, "what", cost=0.5)
@rule("fragment", "how_many <unit>", f"{FIND} number of <unit>", "what <unit>", cost=0.3)
@rule("fragment", "how_many", cost=0.9)
def _asking(state: Discourse, unit: Expression | None = None) -> None:
    require(not state.owed("ask"))
    state.owe("ask", *filter(None, [unit]))


@rule("fragment", "find", "at least|most", "up to", cost=0.1)
def _find_out(state: Discourse) -> None:
    require(state.words[state.span.stop :][:1] in (("how_many",), ("what",), ("how",)))


rule("fragment", "at most", cost=0.3)(lambda state: require(state.goals and state.says("how_many")))


@rule("fragment", "in total|all", cost=0.1)
def _in_all(state: Discourse) -> None:
    """Of several like things, that would be all of theirs together."""
    is_summed = LAPS.is_in(state) or state.owed("rate")
    if is_summed and state.owed("ask") and len(shapes_of(state)) < 2:
        return
    require(len(state.goals) == 1 and len(shapes_of(state)) < 2)
    require(state.says("diagonal") or not state.says("each", "side"))
    require(not any(body.count for body in state.bodies.values()) and not state.counts)


@rule("fragment", "<quantities>", cost=0.7)
def _quantities(state: Discourse, values: Values) -> None:
    """A quantity on its own is what is asked for, or else waits to be told its value."""
    require(not any(map(is_constant, values)))
    if state.owed("ask"):
        ask(state, values)
    else:
        state.doubt += 0.4
        state.owe("value", *values)


@rule(
    "fragment",
    f"{IS} [measure] <quantities>",
    "measure|as <values>",
    "has length|measure [of] <values>",
    cost=0.3,
)
def _their_values(state: Discourse, values: Values) -> None:
    waiting = state.repay("value")
    require(waiting and state.words[state.span.start - 1] != "one")
    assert waiting is not None
    deal(state, waiting.values, values)


@rule("fragment", f"{IS} what|how_many [<unit>]", "of what [<unit>]", cost=0.3)
@rule("question_end", f"{IS} [?|:] [<unit>]", cost=0.3)
def _ask_waiting(state: Discourse, unit: Expression | None) -> None:
    waiting = state.repay("value")
    require(waiting)
    assert waiting is not None
    ask(state, waiting.values, unit)


@rule("clause", "what %|percentage of <quantity> is <quantity>")
def _ask_percentage(state: Discourse, whole: Values, part: Values) -> None:
    ask(state, [apply("/", only(part), only(whole))], PERCENT)


@rule("clause", "what fraction|part|proportion of <quantity> is <quantity>")
def _ask_fraction(state: Discourse, whole: Values, part: Values) -> None:
    require(len({dimension(only(each)) for each in (whole, part)} - {None}) < 2)
    ask(state, [apply("/", only(part), only(whole))])


rule(
    "clause",
    "<quantity> is what %|percentage of <quantity>",
    "find <quantity> as %|percentage of <quantity>",
)(lambda state, part, whole: _ask_percentage(state, whole, part))
rule(
    "clause",
    "<quantity> is what fraction|part of <quantity>",
    "find <quantity> as fraction of <quantity>",
    "<quantity> is how_many|what times [of] <quantity>",
    "how_many times is <quantity> [as long|large as] <quantity>",
)(lambda state, part, whole: _ask_fraction(state, whole, part))


@rule("clause", "[by] how_many [<unit>] more is <quantity> than <quantity>")
@rule("clause", "by how_many [<unit>] <quantity> exceed <standard>")
@rule("clause", "how_many more [,] [<unit>] [,] is <quantity> than <standard>")
def _ask_excess(state: Discourse, unit: Expression | None, larger: Values, smaller: Values) -> None:
    require(not unit or dimension(unit) != PURE)
    ask(state, [apply("-", only(larger), only(smaller))], unit)


rule("clause", "[by] how_many [<unit>] less is <quantity> than <quantity>")(
    lambda state, unit, smaller, larger: _ask_excess(state, unit, larger, smaller)
)


@rule("clause", "[by] how_many [<unit>] <quantities> differ")
def _ask_difference(state: Discourse, unit: Expression | None, values: Values) -> None:
    ask(state, [difference(values[0], only(values[1:]))], unit)


@rule("clause", "[by] how_many [<unit>] more|less is <quantity> than <standard>", cost=0.05)
@rule("clause", "<quantity> is how_many|what [<unit>] more|less than <standard>", cost=0.05)
@rule("clause", "[by] how_many [<unit>] is <quantity> more|less than <standard>", cost=0.05)
@rule("clause", "[by] how_many [<unit>] more|less is <quantity>", cost=0.5)
def _ask_gap(state: Discourse, *words: Expression | Values | None) -> None:
    """With no "than", the quantity is set against that of the one other thing."""
    unit = next((word for word in words if word and not isinstance(word, Sequence)), None)
    sizes = [only(word) for word in words if isinstance(word, Sequence)]
    if len(sizes) == 1:
        require(state.attribute and state.words[state.span.stop : state.span.stop + 1] != ("than",))
        assert state.attribute is not None
        sizes += attribute_of(state, state.attribute, [only(shapes_of(state)[1:])])
    said = state.words[state.span.start : state.span.stop]
    is_less = any(word == "less" or "less" in SENSES.get(word, ()) for word in said)
    is_more = any(word == "more" or "more" in SENSES.get(word, ()) for word in said)
    require(is_less != is_more and (not unit or dimension(unit) != PURE))
    ask(state, [apply("-", *sizes[:: -1 if is_less else 1])], unit)


@rule("clause", "<thing> is what|how_many <unit> more|less than <thing>", cost=0.1)
def _ask_gap_in_area(state: Discourse, first: Things, unit: Expression, second: Things) -> None:
    require(dimension(unit) == AREA)
    _ask_gap(state, unit, *(attribute_of(state, Phrase("area"), each) for each in (first, second)))


@rule("clause", "[by] how_many <unit> is <thing> more|less than <thing>", cost=0.1)
@rule("clause", "[by] how_many <unit> more|less is <thing> than <thing>", cost=0.1)
def _ask_how_much_wider(state: Discourse, unit: Expression, first: Things, second: Things) -> None:
    _ask_gap_in_area(state, first, unit, second)


rule("clause", "how_many times <quantity> is <quantity>", cost=-0.1)(_ask_fraction)


@rule("clause", "how_many times as large|big|great|long is <quantity> as <standard>")
@rule("clause", "how_many times larger|greater|bigger|longer is <quantity> than <standard>")
@rule("clause", "<quantity> is how_many|what times larger|greater|bigger|longer than <standard>")
@rule("clause", "<quantity> is how_many|what times as large|big|great|long as <standard>")
def _ask_how_many_times(state: Discourse, first: Values, second: Values) -> None:
    _ask_fraction(state, second, first)


@rule("clause", "find [value of] <name1>", cost=0.3)
def _ask_capital(state: Discourse, names: Names) -> None:
    """ "Find X", where X is no point."""
    require(names[0] in "XYZ" and not state.drawing.has(*names) and len(state.names) == 1)
    ask(state, [Unknown(names[0].lower())])


@rule("clause", "for what value of <letter> is <things> <shape>")
def _ask_for_shape(state: Discourse, letter: Word, things: Things, shape: Sequence[Word]) -> None:
    ask(state, [Unknown(letter.text)])
    state_shape(state, [word.text for word in shape], part_of(only(things), "polygon"))


@rule("fragment", "prove", "show", cost=0.1)
def _prove(state: Discourse) -> None:
    """What is stated from here to the end of the sentence is to be proved."""
    is_first = state.span.start == 0 or state.words[state.span.start - 1] in ".,:"
    require(state.words[state.span.start] == "prove" or is_first)
    state.is_proving = True
    state.owe("claim")


def end_sentence(state: Discourse) -> Iterator[range]:
    """Settle what the sentence asked for in so many words. Gives the words that stay unread."""
    if asking := state.owed("ask"):
        with suppress(Misfit):
            kind = dimension(asking.values[0]) if asking.values else None
            state.ask(implied_goal(state, kind, asking.span.start))
    if state.claims:
        state.repay("claim")
    state.is_proving, state.noun, state.compared = False, None, None
    state.sentence += 1
    for hanging in ("ask", "value", "claim", "greatest", "least"):
        while debt := state.repay(hanging):
            yield debt.span


@rule("fragment", "what <unit>", cost=0.1)
def _blank(state: Discourse, unit: Expression) -> None:
    """A blank for the answer after the question, with its unit: "What is AB? ( ) cm"."""
    require(state.goals and not state.owed("value") and state.goals[-1].unit in (None, unit))
    state.goals = (*state.goals[:-1], replace(state.goals[-1], unit=unit))


rule("question_end", "what", cost=0.1)(
    lambda state: require(state.goals and not state.owed("value"))
)


@rule(
    "clause",
    "what %|percentage|fraction of <thing> is <thing>",
    "what %|percentage|fraction of <thing> area is [take up by] <thing>",
    f"what %|percentage|fraction of <thing> <thing> {SPREAD}",
)
def _ask_share_of_area(state: Discourse, whole: Things, part: Things) -> None:
    sizes = [attribute_of(state, Phrase("area"), things) for things in (whole, part)]
    is_fraction = "fraction" in state.words[state.span.start : state.span.stop]
    (_ask_fraction if is_fraction else _ask_percentage)(state, *sizes)


@rule("clause", "what %|percentage|fraction of <thing> is [not] cover by <thing>")
def _ask_share_covered(state: Discourse, whole: Things, part: Things) -> None:
    words = state.words[state.span.start : state.span.stop]
    area, covered = (only(attribute_of(state, Phrase("area"), each)) for each in (whole, part))
    share = apply("-", area, covered) if "not" in words else covered
    (_ask_fraction if "fraction" in words else _ask_percentage)(state, [area], [share])


@rule("clause", "solve <polygon>")
def _solve_the_triangle(state: Discourse, things: Things) -> None:
    for word in ("side", "angle"):
        with suppress(Misfit):
            ask(
                state,
                attribute_of(state, Phrase(word, frozenset(["remaining"]), plural=True), things),
            )
    require(state.goals)


@rule("clause", "how_many bigger|larger|smaller is <thing> than <thing>", cost=0.5)
def _ask_how_much_bigger(state: Discourse, *both: Things) -> None:
    state.warn("The two were compared by their areas.")
    _ask_gap(state, *(attribute_of(state, Phrase("area"), each) for each in both))


@rule("clause", f"how_many ground|land|space|area|floor <thing> {SPREAD}", cost=-0.3)
def _how_much_ground(state: Discourse, things: Things) -> None:
    _covers_what(state, things)


@rule("clause", "how far {is it ; it is} around <thing>", cost=-0.3)
def _how_far_around(state: Discourse, things: Things) -> None:
    ask(state, attribute_of(state, Phrase("perimeter"), things))


@rule("clause", "<quantity> is what fraction|part of [full] circle", cost=-0.2)
def _ask_share_of_a_turn(state: Discourse, values: Values) -> None:
    require(dimension(only(values)) == ANGLE)
    ask(state, [apply("/", values[0], apply("*", 360, DEGREES))])
