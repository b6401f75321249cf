"""A story's quantities. Each stands in the facts as an unknown until the story has been drawn."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeVar

from geotrace.algebra.expression import Expression, Unknown, evaluate, is_constant, walk
from geotrace.algebra.units import Dimension, bare, dimension
from geotrace.figure.facts import Equation, sides_of
from geotrace.language.discourse import Discourse, Misfit, require
from geotrace.language.stories.sites import Site

Item = TypeVar("Item")


@dataclass(frozen=True)
class Told(Unknown):
    """A quantity of a story. `at` is the place of its words, and `sentence` their sentence.

    `is_second` marks the second of two that are named together: "the angles of elevation".
    """

    kind: str = ""
    sites: tuple[Site | None, ...] = ()
    at: int = 0
    sentence: int = 0
    is_second: bool = False

    @property
    def site(self) -> Site | None:
        return self.sites[0] if self.sites else None


Meanings = dict[Told, Expression]


def need(item: Item | None) -> Item:
    if item is None:
        raise Misfit
    return item


def note(state: Discourse, *items: object) -> None:
    state.links += items


def notes(state: Discourse, kind: type[Item]) -> list[Item]:
    return [item for item in state.links if isinstance(item, kind)]


def here(state: Discourse) -> tuple[str, ...]:
    """The words that are being read."""
    return state.words[state.span.start : state.span.stop]


def measured(size: Expression, *kinds: Dimension | None) -> Expression:
    """A size, which must be of one of some dimensions."""
    require(dimension(size) in kinds)
    return size


def amount(size: Expression) -> float:
    """A constant in metres, degrees and seconds."""
    require(is_constant(size))
    return evaluate(bare(size, {}))


def quantities_of(state: Discourse) -> list[Told]:
    """All that the story has given or asked for, in the order of their words."""
    sides = [side for fact in state.facts for side in sides_of(fact)]
    nodes = (node for each in (*sides, *(g.value for g in state.goals)) for node in walk(each))
    found = dict.fromkeys(node for node in nodes if isinstance(node, Told))
    return sorted(found, key=lambda each: (each.at, each.is_second))


def value_of(state: Discourse, quantity: Told) -> Expression | None:
    """The constant that a quantity is said to be."""
    for fact in state.facts:
        if isinstance(fact, Equation) and fact.left == quantity and is_constant(fact.right):
            return fact.right
    return None


def take_value(state: Discourse, quantity: Told) -> Expression:
    """The constant that a quantity is said to be, which will stand in its place."""
    value = need(value_of(state, quantity))
    index = state.facts.index(Equation(quantity, value))
    state.parts = tuple((label, start - (start > index)) for label, start in state.parts)
    state.retract(Equation(quantity, value))
    return value


def state_first(state: Discourse, *facts: Equation) -> None:
    """State facts that hold in every part of the question."""
    state.facts = (*facts, *state.facts)
    state.parts = tuple((label, start + len(facts)) for label, start in state.parts)


def define(state: Discourse, meanings: Mapping[Told, Expression]) -> None:
    """Give each quantity its measure. If what is given is also asked for, it was mistaken."""
    known = {meaning for each, meaning in meanings.items() if value_of(state, each)}
    defined: dict[Expression, Expression] = {each: meanings[each] for each in meanings}
    require(not any(defined.get(goal.value) in known for goal in state.goals))
    state.defined = {**state.defined, **defined}
    labels = {meaning: each.name for each, meaning in meanings.items() if not is_constant(meaning)}
    state.labels = {**labels, **state.labels}
