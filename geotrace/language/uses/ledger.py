"""The quantities that uses share, and the helpers that tie them to shapes."""

from __future__ import annotations

from typing import NamedTuple

from geotrace.algebra.expression import Expression, Measure, Operation, Part, Unknown, apply
from geotrace.figure.kinds import REGIONS
from geotrace.language.chart import rule
from geotrace.language.discourse import Discourse, only, parts_among, require
from geotrace.language.phrases import Phrase
from geotrace.language.things.attributes import attribute_of
from geotrace.language.things.bodies import body_of, shapes_of

BORDER, CORD, WHOLE = (Part(kind, ("1",)) for kind in ("border", "cord", "whole"))


class Variable(NamedTuple):
    """A quantity that no figure holds, with its letter."""

    label: str
    letter: str

    def of(self, state: Discourse) -> Unknown:
        return state.variable(*self)

    def is_in(self, state: Discourse) -> bool:
        return self.label in state.labels.values()


COST, RATE = Variable("cost", "c"), Variable("price", "p")
DISTANCE, LAPS = Variable("distance", "d"), Variable("number of turns", "k")
PACE, DURATION = Variable("speed", "v"), Variable("time", "t")
REST, SPARE = Variable("area that is left", "r"), Variable("length that is left", "e")
SEAMS = Variable("change in the perimeter", "s")
SLICE, NUMBER = Variable("area of one part", "a"), Variable("number", "n")


def noting(kind: str, *patterns: str, cost: float = 0.5) -> None:
    """Read some words as a debt: they tell of a use, and must be made use of."""

    @rule("fragment", *patterns, cost=cost)
    def note(state: Discourse) -> None:
        require(state.counts.keys().isdisjoint(state.span) and not state.story)
        state.owe(kind)


def settle(state: Discourse, *kinds: str) -> bool:
    """Repay every debt of some kinds, and say whether there was any."""
    was_owed = any(debt.kind in kinds for debt in state.debts)
    state.debts = tuple(debt for debt in state.debts if debt.kind not in kinds)
    return was_owed


def define(state: Discourse, variable: Expression, meaning: Expression) -> None:
    state.defined = {**state.defined, variable: meaning}


def regions(state: Discourse) -> list[Part]:
    """The things that enclose an area, in their order, less those that others are parts of."""
    known = dict.fromkeys([*state.bodies, *shapes_of(state)])
    found = [part for part in known if part.kind in (*REGIONS, "annulus")]
    bases = {body_of(state, part).base for part in found if part not in state.changed}
    bases |= {
        Part("circle", part.names[1:2]) for part in parts_among(found, "sector") if part.names
    }
    found = [part for part in found if Measure("area", (part,)) not in state.defined or part.names]
    inner = [*parts_among(found, "annulus"), BORDER]
    found = [part for part in found if part not in bases and body_of(state, part).base not in inner]
    is_drawn = any(not set(part.names) & set(state.invented) for part in found)
    return [Part("figure")] * bool(state.drawing.points and not is_drawn) + found


def measure(state: Discourse, word: str, part: Part, *qualifiers: str) -> Expression:
    return only(attribute_of(state, Phrase(word, frozenset(qualifiers)), [part]))


def of_all(state: Discourse, word: str, part: Part) -> Expression:
    """A measure of all the things that a counted one stands for."""
    size, count = measure(state, word, part), body_of(state, part).count
    if count:
        settle(state, "count")
    is_counted = isinstance(size, Operation) and size.op == "*" and size.args[0] == count
    return apply("*", count, size) if count and not is_counted else size
