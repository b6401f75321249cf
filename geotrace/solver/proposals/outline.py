"""A problem's clauses with no points in them, for when its names cannot be found in the figure."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from geotrace.algebra.expression import (
    Expression,
    Measure,
    Operation,
    Part,
    Unknown,
    is_constant,
    number,
)
from geotrace.figure.facts import Equation, Fact, Relation
from geotrace.figure.problem import Given
from geotrace.solver.proposals.clauses import (
    EQUAL,
    GOAL,
    MOST_CLAUSES,
    VALUE,
    number_words,
    numbers_in,
)
from geotrace.solver.proposals.lettering import Clause, WordTemplate

# Relations that go by another's word, and those that say nothing without their points.
ALIASES = {"tangent_at": "tangent", "right": "perpendicular"}
SILENT = ("polygon", "on", "center")


def outline_clauses(
    goal: Expression | None, facts: Sequence[Given], letters: Mapping[str, str]
) -> list[Clause]:
    """The kind of the goal, the kinds of the measures that are given, and the relations."""
    asked = []
    if isinstance(goal, Unknown):
        asked = [WordTemplate(letters.get(goal.name, "?"))]
    elif goal is not None and not is_constant(goal):
        asked = _words(goal, letters)
    clauses = [Clause(GOAL, [[WordTemplate("unplaced"), *asked]])]
    for given in facts[:MOST_CLAUSES]:
        if words := _fact_words(given.fact, letters):
            rank = VALUE if any(word.number for word in words) else EQUAL
            clauses.append(Clause(rank, [words], given.origin == "picture"))
    return clauses


def _fact_words(fact: Fact, letters: Mapping[str, str]) -> list[WordTemplate]:
    if isinstance(fact, Relation):
        return [] if fact.kind in SILENT else [WordTemplate(ALIASES.get(fact.kind, fact.kind))]
    if not isinstance(fact, Equation) or _names_an_angle(fact):
        return []
    if isinstance(fact.left, Measure) and fact.left.kind == "angle" and fact.right == number(90):
        return [WordTemplate("perpendicular")]
    return [WordTemplate("="), *_words(fact.left, letters), *_words(fact.right, letters)]


def _names_an_angle(fact: Equation) -> bool:
    parts: list[Part] = [s.args[0] for s in (fact.left, fact.right) if isinstance(s, Measure)]
    return sorted(len(part.points) for part in parts if part.kind == "angle") == [0, 3]


def _words(expression: Expression, letters: Mapping[str, str]) -> list[WordTemplate]:
    if list(numbers_in(expression)) == [expression]:
        return number_words(expression, letters)
    if isinstance(expression, Operation):
        operands = [word for operand in expression.args for word in _words(operand, letters)]
        return [WordTemplate(expression.op), *operands]
    return [WordTemplate(expression.kind)] if isinstance(expression, Measure) else []
