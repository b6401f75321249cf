"""Measures in word problems, whose clauses wrap one named segment or angle in everyday prose.

"The distance CD from the top of the arch to the water is 8" gives CD = 8. If any of the prose is
unknown to the reader, the clause is still reported as not understood.
"""

from __future__ import annotations

from itertools import pairwise

from geotrace.algebra.expression import Expression, Part
from geotrace.language.chart import rule
from geotrace.language.discourse import Discourse, Things, only, require
from geotrace.language.equations import state_equal
from geotrace.language.lettered.nouns import Names
from geotrace.language.measures import Values, own_measure

EXTENT = "length|height|width|depth|distance|span"
LOOSE_COST = 1.5


@rule("prose", "<words>")
def _prose(state: Discourse, words: tuple[int, ...]) -> None:
    state.strange += words


@rule("wrapped", f"[<prose>] {EXTENT} [<prose>] <name2> [<prose>]")
def _extent(state: Discourse, _: None, __: None, names: Names, ___: None) -> Values:
    return [own_measure(Part("segment", names))]


@rule("wrapped", "[<prose>] <angle> [<prose>]")
def _angle(state: Discourse, _: None, angles: Things, __: None) -> Values:
    return [own_measure(only(angles))]


@rule("clause", "<wrapped> is|=|as <value> [<prose>]", cost=LOOSE_COST)
def _measured(state: Discourse, measure: Values, values: Values, _: None) -> None:
    state_equal(state, measure[0], only(values))


@rule("clause", "[<prose>] <name2> <prose> is <value> long|high|wide|tall|deep", cost=LOOSE_COST)
def _so_long(state: Discourse, _: None, names: Names, __: None, values: Values) -> None:
    state_equal(state, own_measure(Part("segment", names)), only(values))


@rule("clause", "<wrapped> is|= what [<unit>]", "{find ; what is} <wrapped>", cost=LOOSE_COST)
@rule("question_end", "<wrapped> is|=", cost=LOOSE_COST)
def _asked(state: Discourse, measure: Values, unit: Expression | None = None) -> None:
    said = state.words[state.span.start : state.span.stop]
    # The distance from AB to something is not AB.
    require(not any(a == "from" and len(b) == 2 and b.isupper() for a, b in pairwise(said)))
    state.ask(measure[0], unit)
