"""Least values, where one point moves on a line and a theorem says where it must stop."""

from __future__ import annotations

from geotrace.algebra.expression import Expression, Measure, Operation, Part, angle
from geotrace.figure.facts import Equation, Relation, parts_of
from geotrace.figure.kinds import LINES
from geotrace.language.chart import rule
from geotrace.language.discourse import Discourse, ends_of, only, require, segment
from geotrace.language.measures import Values


@rule("simple", "minimum [possible] [value] [of] <quantity>")
def _least(state: Discourse, values: Values) -> Values:
    """The shortest way to a line is the perpendicular; that by way of a line is a reflection."""
    legs = _lengths_in(only(values))
    mover, track = only([(name, line) for name, line in _movers(state) if name in legs[0].names])
    moving = [leg for leg in legs if mover in leg.names]
    others = [name for leg in moving for name in leg.names if name != mover]
    require(
        not {name for leg in legs for name in leg.names} & dict(_movers(state)).keys() - {mover}
    )
    if len(others) == 1:
        state.assume(
            Relation("perpendicular", (segment(others[0], mover), track)),
            because="the shortest way to a line is the perpendicular",
        )
        return values
    start, end = track.names
    drawn = state.drawing
    require(len(others) == 2 and drawn.has(start, end, *others))
    turns = [(drawn.direction(start, name) - drawn.direction(start, end)) % 360 for name in others]
    require((turns[0] < 180) == (turns[1] < 180))
    near, far = sorted(
        others, key=lambda n: drawn.length(start, n) ** 2 - drawn.length(end, n) ** 2
    )
    state.assume(
        Equation(angle(near, mover, start), angle(far, mover, end)),
        because="the shortest way by a line meets it at equal angles",
    )
    return values


def _lengths_in(total: Expression) -> list[Part]:
    """The segments whose lengths an expression adds up."""
    if isinstance(total, Operation) and total.op == "+":
        return [leg for term in total.args for leg in _lengths_in(term)]
    require(isinstance(total, Measure) and total.kind == "length")
    return list(parts_of(total))


def _movers(state: Discourse) -> list[tuple[str, Part]]:
    """The points of which nothing is known but the line that they are on."""
    mentions = [name for fact in state.facts for part in parts_of(fact) for name in part.points]
    return [
        (fact.args[0].names[0], segment(*ends_of(fact.args[1])))
        for fact in state.relations("on")
        if fact.args[1].kind in LINES
        and fact.args[1].points
        and mentions.count(fact.args[0].names[0]) == 1
    ]


def _extreme_rule(word: str, kind: str) -> None:
    @rule(
        "simple", f"{word} possible [value of] <quantity>", f"{word} value of <quantity>", cost=0.3
    )
    @rule("simple", f"{word} <quantity>", cost=0.9)
    def extreme(state: Discourse, values: Values) -> Values:
        """Its goal takes the debt over. Anywhere else, the words stay unread."""
        require(len(values) == 1 and not state.owed(kind))
        state.owe(kind)
        return values


_extreme_rule("maximum", "greatest")
_extreme_rule("minimum", "least")
