"""Facts about a figure: equations, inequalities, and relations between its parts."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from geotrace.algebra.expression import (
    COUNTED,
    Expression,
    Measure,
    Operation,
    Part,
    Unknown,
    is_constant,
    substitute,
    walk,
)
from geotrace.figure.kinds import RELATIONS


@dataclass(frozen=True)
class Equation:
    """Two expressions that are equal."""

    left: Expression
    right: Expression

    def __str__(self) -> str:
        return f"{self.left} = {self.right}"


@dataclass(frozen=True)
class Inequality:
    """A condition on the figure or on unknowns, which rules figures out."""

    left: Expression
    op: Literal["<", "≤", "≠"]
    right: Expression

    def __str__(self) -> str:
        return f"{self.left} {self.op} {self.right}"


@dataclass(frozen=True)
class Relation:
    """Something that holds between parts of a figure. `RELATIONS` lists the kinds."""

    kind: str
    args: tuple[Part, ...]

    def __str__(self) -> str:
        return RELATIONS[self.kind].template.format(*self.args)


Fact = Equation | Inequality | Relation


def sides_of(fact: Fact) -> tuple[Expression, ...]:
    """The two sides of an equation or an inequality. A relation has none."""
    return () if isinstance(fact, Relation) else (fact.left, fact.right)


def stated_value(fact: Fact) -> tuple[Expression, Expression] | None:
    """The quantity and the value of a fact that one is the other."""
    if not isinstance(fact, Equation) or is_constant(fact.left) == is_constant(fact.right):
        return None
    return (fact.left, fact.right) if is_constant(fact.right) else (fact.right, fact.left)


def with_sides(fact: Fact, change: Callable[[Expression], Expression]) -> Fact:
    """The fact with `change` applied to each of its sides."""
    if isinstance(fact, Relation):
        return fact
    if isinstance(fact, Equation):
        return Equation(change(fact.left), change(fact.right))
    return Inequality(change(fact.left), fact.op, change(fact.right))


def parts_of(item: Fact | Expression) -> Iterator[Part]:
    """Every part of the figure that a fact or an expression mentions."""
    if isinstance(item, Relation):
        return iter(item.args)
    parts: list[Part] = []
    waiting = [item.right, item.left] if isinstance(item, (Equation, Inequality)) else [item]
    while waiting:
        if isinstance(node := waiting.pop(), Measure):
            parts += node.args
        elif isinstance(node, Operation):
            waiting += node.args[::-1]
    return iter(parts)


@lru_cache(maxsize=4096)
def canonical(part: Part) -> Part:
    """One spelling for all those of a part: BA is AB, and △BCA is △ABC."""
    names = part.names
    if part.kind == "ray" or (part.kind == "circle" and len(names) == 2):
        return part
    if part.kind == "circle":
        return Part(part.kind, tuple(sorted(names)))
    turns = range(len(names)) if part.kind == "polygon" else range(1)
    spellings = [order[i:] + order[:i] for order in (names, names[::-1]) for i in turns]
    return Part(part.kind, min(spellings, default=names))


def same_quantity(first: Fact, second: Fact) -> bool:
    """Whether two facts speak of the same thing, so that one corrects the other.

    `AB = 6` and `BA = 2x` do, as do `AB ⊥ BC` and `∠CBA = 80`. `AB = 6` and `AB = CD` do not.
    """
    return _subject(first) == _subject(second)


def _subject(fact: Fact) -> Hashable:
    if isinstance(fact, Relation):
        return _relation_subject(fact)
    if isinstance(fact, Inequality):
        return fact
    nodes = [*walk(_respelt(fact.left)), *walk(_respelt(fact.right))]
    # Each measure of an n-gon is another way to give n.
    if measures := frozenset(
        node for node in nodes if isinstance(node, Measure) and node.args[0].kind != COUNTED
    ):
        return measures
    return frozenset(node for node in nodes if isinstance(node, Unknown)) or fact


def _relation_subject(fact: Relation) -> Hashable:
    if fact.kind == "perpendicular":
        first, second = (set(part.points) for part in fact.args)
        if len(first & second) == 1 and len(first ^ second) == 2:
            (vertex,), (start, end) = first & second, sorted(first ^ second)
            return frozenset([Measure("angle", (Part("angle", (start, vertex, end)),))])
    parts = [canonical(part) for part in fact.args]
    return fact.kind, frozenset(parts) if RELATIONS[fact.kind].symmetric else tuple(parts)


def _respelt(expression: Expression) -> Expression:
    def respell(leaf: Expression) -> Expression:
        if not isinstance(leaf, Measure):
            return leaf
        if leaf.kind == "bearing":
            return leaf
        kind = "radius" if leaf.kind == "diameter" else leaf.kind
        return Measure(kind, tuple(map(canonical, leaf.args)))

    return substitute(expression, respell)
