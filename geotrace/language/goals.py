"""The clauses that ask for something, and the instructions around them."""

from __future__ import annotations

from collections.abc import Sequence

from geotrace.algebra.expression import Expression, Number, Unknown, apply
from geotrace.language.chart import rule
from geotrace.language.discourse import Discourse, Things, only, part_of, require
from geotrace.language.quantities import IS, Values
from geotrace.language.shapes import state_shape
from geotrace.language.things import Names
from geotrace.language.words import Word

_PLACES = {
    "whole number": 0,
    "integer": 0,
    "degree": 0,
    "tenth": 1,
    "hundredth": 2,
    "thousandth": 3,
}


@rule("goal_unit", "[in] [square|sq] <unit> [^ <formula>]", "[in] degree|° [<formula>] [<formula>]")
def _unit(state: Discourse, *words: object) -> None:
    return None


@rule("clause", f"{{find ; what {IS}}} <ratio> [<goal_unit>] [for|in|of|on|at <thing>]")
@rule("clause", f"<ratio> {IS} what [<goal_unit>]", "<ratio> what [<goal_unit>]", cost=0.05)
@rule("clause", "<ratio> = ? [<goal_unit>]", "for what <ratio> [<goal_unit>]")
@rule("question_end", f"<ratio> {IS} [?|:]")
def _ask(state: Discourse, terms: Values, *context: object) -> None:
    require(state.goal is None and len(terms) <= 2)
    goal = terms[0] if len(terms) == 1 else apply("/", *terms)
    require(not isinstance(goal, Number))
    state.goal = goal


@rule("clause", "what degree|° is <ratio>", "what <goal_unit> is <ratio>")
def _ask_in_unit(state: Discourse, *words: Values) -> None:
    _ask(state, words[-1])


@rule("clause", "find [value of] <name1>", cost=0.3)
def _ask_capital(state: Discourse, names: Names) -> None:
    """ "Find X", where X is no point."""
    require(names[0] in "XYZ" and not state.drawing.has(*names) and len(state.names) == 1)
    _ask(state, [Unknown(names[0].lower())])


@rule("clause", "for what value of <letter> is <things> <shape>")
def _ask_for_shape(state: Discourse, letter: Word, things: Things, shape: Sequence[Word]) -> None:
    _ask(state, [Unknown(letter.text)])
    state_shape(state, shape, part_of(only(things), "polygon"))


def _rounding_rule(words: str, places: int) -> None:
    @rule("clause", f"nearest {words} [of] [<goal_unit>]")
    def round_to(state: Discourse, unit: object) -> None:
        state.decimals = places


for _words, _places in _PLACES.items():
    _rounding_rule(_words, _places)


@rule("clause", "nearest <goal_unit>", cost=0.1)
def _round_to_unit(state: Discourse, unit: object) -> None:
    state.decimals = 0


@rule("clause", "nearest <formula>")
def _round_to_step(state: Discourse, step: Expression) -> None:
    require(isinstance(step, Number) and set(str(step)) <= set("0.1"))
    state.decimals = len(str(step).partition(".")[2])


@rule("clause", "{circle ; find} [answer] to <formula> decimal place")
def _round_to_places(state: Discourse, places: Expression) -> None:
    require(str(places).isdigit())
    state.decimals = int(str(places))


@rule(
    "clause",
    "[any] segment|line this appear [to is] tangent is tangent",
    "[leave|find] answer in term of pi",
    "{result ; value} keep|retain pi|sqrt [sign]",
    "figure is not [draw] to scale",
    "not draw to scale",
    "polygon this appear [to is] regular is regular",
    "hint",
    "draw auxiliary line",
    "figure",
    "it is figure",
)
def _aside(state: Discourse) -> None:
    """Remarks that add no fact. What is drawn as a tangent is assumed to be one in any case."""
