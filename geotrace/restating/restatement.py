"""A chat model's reply, read as data, and solved as anyone's facts would be."""

from __future__ import annotations

import re
import time
from collections.abc import Sequence, Set
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from geotrace.algebra.expression import Expression, is_constant
from geotrace.algebra.units import units_in
from geotrace.errors import FactError, QuestionError
from geotrace.figure.facts import Fact, same_quantity, sides_of
from geotrace.figure.figure import Figure
from geotrace.figure.grammar import parse_facts
from geotrace.figure.problem import Problem
from geotrace.figure.statement import facts_in
from geotrace.language import Reading, read_question
from geotrace.language.discourse import Goal
from geotrace.language.posing import tasks_of
from geotrace.metrics.replies import final_part
from geotrace.restating.numbers import numbers_held, refuse_new_numbers
from geotrace.solver.solution import Solution
from geotrace.solver.solve import TIME_LIMIT, solve_problem
from geotrace.solver.verdict import out_of_time
from geotrace.writing import together, written

CAVEAT = "A chat model restated the problem, and nothing has checked its facts against the words."
# Far more than any problem needs, and a bound on the work that a babbling model can cause.
MOST_LINES, MOST_GOALS = 80, 8
_BULLET = re.compile(r"^(?:[-*•]|\d{1,2}[.)])\s+")
_FIND = re.compile(
    r"find:? (?:the )?(?:(greatest|least) (?:value of )?)?(.+?)(?: in (.+?))?[.?]?", re.I
)
_IGNORE = re.compile(r"ignore:? (.+?)\.?", re.I)


@dataclass(frozen=True)
class Restatement:
    """What a model says is given and is asked, and the figure less what it says to ignore."""

    facts: tuple[Fact, ...]
    goals: tuple[Goal, ...]
    figure: Figure | None


def solve_restated(
    reply: str,
    question: str,
    figure: Figure | None,
    facts: Sequence[str] = (),
    time_limit: float = TIME_LIMIT,
    **options: Any,
) -> Solution:
    """Solve a question as a reply restates it. `facts` are the user's, and the `options` those of
    `solve_problem`. No answer is verified, and a reply that cannot be taken is unsolved."""
    deadline = time.monotonic() + time_limit
    try:
        restated = read_restatement(reply, question, figure, facts)
        # How to round, and what to take π as, are the question's to say.
        told = read_question(question, figure, deadline).instructions
        reading = Reading(restated.facts, restated.goals, caveats=(CAVEAT,), instructions=told)
        tasks = tasks_of(reading, restated.figure, facts, deadline)
        solutions = [_solved(task.problem, deadline, **options) for task in tasks]
    except (FactError, QuestionError) as error:
        return Solution("unsolved", reason=str(error))
    except TimeoutError:
        return out_of_time(time_limit)
    return together(tasks, [written(*pair) for pair in zip(tasks, solutions, strict=True)])


def _solved(problem: Problem, deadline: float, **options: Any) -> Solution:
    left = max(deadline - time.monotonic(), 1e-9)
    return solve_problem(_from_the_model(problem), time_limit=left, **options)


def _from_the_model(problem: Problem) -> Problem:
    facts = (replace(g, origin="model") if g.origin == "question" else g for g in problem.facts)
    return replace(problem, facts=tuple(facts), cases=tuple(map(_from_the_model, problem.cases)))


def read_restatement(
    reply: str, question: str, figure: Figure | None, user_facts: Sequence[str] = ()
) -> Restatement:
    """Read a reply's lines. A FactError says what is wrong with them, in words for the model."""
    texts = final_part(reply).removeprefix("Reply:").splitlines()
    lines = [line for text in texts if (line := _BULLET.sub("", text.strip()).strip("`$ "))]
    if len(lines) > MOST_LINES:
        raise FactError(f"The reply has more than {MOST_LINES} lines.")
    seen = [*figure.facts, figure.prose, *(text.text for text in figure.texts)] if figure else []
    held = numbers_held([question, *user_facts, *seen])
    facts: list[Fact] = []
    goals: list[Goal] = []
    for number, line in enumerate(lines, 1):
        try:
            if asked := _FIND.fullmatch(line):
                goals.append(_goal(asked[1], asked[2], asked[3], held))
            elif ignored := _IGNORE.fullmatch(line):
                figure = _without(figure, ignored[1])
            else:
                facts += _facts(line, held)
        except FactError as error:
            raise FactError(f"Line {number}: {error}.") from None
    if not 0 < len(goals) <= MOST_GOALS:
        raise FactError(
            f"The reply must end in a line that begins with Find, or up to {MOST_GOALS}."
        )
    return Restatement(tuple(facts), tuple(goals), figure)


def _facts(line: str, held: Set[Fraction]) -> list[Fact]:
    facts = parse_facts(line, keep_units=True)
    for left, right in filter(None, map(sides_of, facts)):
        refuse_new_numbers(left, right, held)
        refuse_new_numbers(right, left, held)
    return facts


def _goal(extreme: Any, text: str, unit: str | None, held: Set[Fraction]) -> Goal:
    value = _expression(text)
    if is_constant(value):
        raise FactError("Find takes a measure or an unknown, and not a number")
    refuse_new_numbers(value, None, held)
    units = list(units_in([_expression(f"1 {unit}")])) if unit else [None]
    if len(units) != 1:
        raise FactError(f'"{unit}" is not one unit, such as cm or m²')
    return Goal(value, unit=units[0], extreme=extreme and extreme.lower())


def _expression(text: str) -> Expression:
    try:
        (fact,) = parse_facts(f"q = {text}", keep_units=True)
        return sides_of(fact)[1]
    except (FactError, ValueError, IndexError):
        raise FactError(
            f'cannot read "{text[:60]}" as an expression, such as AB or area(ABCD)'
        ) from None


def _without(figure: Figure | None, text: str) -> Figure | None:
    if figure is None or text.lower() in ("the picture", "the sketch", "the figure"):
        return None
    named = parse_facts(text)
    facts = {fact: facts_in(fact) for fact in figure.facts}
    # A fact as the sketch has it, or else whatever the sketch says of the same quantity.
    dropped = [fact for fact, read in facts.items() if read == named] or [
        fact
        for fact, read in facts.items()
        if any(same_quantity(a, b) for a in read for b in named)
    ]
    if not dropped:
        raise FactError(f'the sketch has no fact "{text[:60]}" to ignore')
    return replace(figure, facts=tuple(fact for fact in facts if fact not in dropped))
