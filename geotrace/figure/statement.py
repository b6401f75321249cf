"""A figure's fact: text to its users, and a tree to the reader and the solver."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property

from geotrace.algebra.expression import Expression, Unit, Unknown, substitute, walk
from geotrace.algebra.units import unitless
from geotrace.figure.facts import Fact, sides_of, with_sides
from geotrace.figure.grammar import parse_facts


class Statement(str):
    """A line of the fact grammar that keeps what it states.

    One that is made `of` a tree is never parsed. Other text is parsed once, when it is first
    needed, so that a stored figure with a mistyped fact can still be opened and drawn.

    >>> line = Statement("AB = BC = 3 cm")
    >>> line, [str(fact) for fact in line.facts]
    ('AB = BC = 3 cm', ['AB = 3 cm', 'BC = 3 cm'])
    """

    @staticmethod
    def of(item: Fact | str) -> Statement:
        if isinstance(item, Statement):
            return item
        if isinstance(item, str):
            return Statement(item)
        statement = Statement(_spelling(item))
        statement.facts = (item,)
        return statement

    @cached_property
    def facts(self) -> tuple[Fact, ...]:
        return tuple(parse_facts(self, keep_units=True))


def _spelling(fact: Fact) -> str:
    """Text that reads back as the fact. Beside an unknown m, metres have to be spelt out."""

    def spelt_out(leaf: Expression) -> Expression:
        return Unit("meters", leaf.power) if isinstance(leaf, Unit) and leaf.symbol == "m" else leaf

    if any(Unknown("m") in walk(side) for side in sides_of(fact)):
        fact = with_sides(fact, lambda side: substitute(side, spelt_out))
    return str(fact)


def facts_in(text: str, keep_units: bool = False) -> list[Fact]:
    """What `parse_facts` gives, from the trees if the text is a figure's own."""
    facts = Statement.of(text).facts
    return [fact if keep_units else with_sides(fact, unitless) for fact in facts]


def edited(text: str, change: Callable[[Fact], Fact]) -> list[str]:
    """A figure's fact with its trees changed. If none does change, it keeps its own spelling."""
    old = facts_in(text, keep_units=True)
    new = [change(fact) for fact in old]
    return [text] if new == old else [Statement.of(fact) for fact in new]
