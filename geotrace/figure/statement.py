"""A figure's fact: text to its users, and a tree to the reader and the solver."""

from __future__ import annotations

from functools import cached_property

from geotrace.algebra.units import unitless
from geotrace.figure.facts import Fact, with_sides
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
        statement = Statement(item)
        if not isinstance(item, str):
            statement.facts = (item,)
        return statement

    @cached_property
    def facts(self) -> tuple[Fact, ...]:
        return tuple(parse_facts(self, keep_units=True))


def facts_in(text: str, keep_units: bool = False) -> list[Fact]:
    """What `parse_facts` gives, from the trees if the text is a figure's own."""
    facts = Statement.of(text).facts
    return [fact if keep_units else with_sides(fact, unitless) for fact in facts]
