"""Solve a problem by every route, and give the verdict."""

from __future__ import annotations

import math
import time
from collections.abc import Callable, Iterable, Sequence

from geotrace.algebra.budget import Allowance
from geotrace.algebra.expression import evaluate
from geotrace.algebra.records import replace
from geotrace.errors import FactError, QuestionError
from geotrace.figure.grammar import parse_expression
from geotrace.figure.problem import Problem
from geotrace.solver import verdict
from geotrace.solver.construction import Construction, OutOfTime, construct
from geotrace.solver.derivation import Derivation, derive
from geotrace.solver.excess import excesses
from geotrace.solver.presenting import present
from geotrace.solver.proving import prove
from geotrace.solver.solution import Solution
from geotrace.solver.verdict import Witness

TIME_LIMIT = 10.0  # seconds
# An answer matches a choice within this share of it, or if it rounds to the choice's one decimal.
MATCHES = 0.01

Beams = Iterable[tuple[str, Sequence[str]]]
Choices = Sequence[float | str] | None


def solve_problem(
    problem: Problem,
    *,
    choices: Choices = None,
    time_limit: float = TIME_LIMIT,
    proposals: Callable[[], Beams] | None = None,
    may_stand_alone: bool = True,
    allowance: Allowance | None = None,
) -> Solution:
    """Solve a problem that is already posed.

    If the `proposals` `may_stand_alone`, they can answer a problem that was not all understood.
    The problems of one question share an `allowance` of work.
    """
    if not time_limit > 0:
        raise QuestionError(f"the time limit must be more than 0 seconds, not {time_limit}")
    values = _values_of(choices)
    deadline, allowance = time.monotonic() + time_limit, allowance or Allowance()
    try:
        if problem.claims:
            doubted = replace(problem, caveats=(*problem.caveats, *excesses(problem)))
            return prove(doubted, deadline)
        built = construct(problem, deadline, allowance)
        found = _derived(built, deadline, allowance)
        derived = _witness(found) if found else None
        proposed: list[Witness] = []
        if proposals and _could_matter(built, derived, may_stand_alone):
            # Loading and running the model is not solving time.
            left = deadline - time.monotonic()
            beams = list(proposals())
            proposed = list(verdict.executed(beams, time.monotonic() + left))
    except OutOfTime:
        return verdict.out_of_time(time_limit, problem)
    built = replace(built, caveats=(*built.caveats, *excesses(built.problem, problem)))
    solution = _with_choice(verdict.judge(built, derived, proposed), values)
    is_derived = found is not None and solution.program == found.program
    if found is None or not is_derived:
        return present(solution, problem, built)
    return present(solution, problem, built, found.additions, found.used)


def solve_by_proposals(
    beams: Beams,
    choices: Choices = None,
    *,
    problem: Problem | None = None,
    time_limit: float = TIME_LIMIT,
) -> Solution:
    """The first of GeoX's beams that executes, unchecked. The `problem`'s facts are only listed."""
    values, problem = _values_of(choices), problem or Problem()
    try:
        first = next(verdict.executed(beams, time.monotonic() + time_limit), None)
    except OutOfTime:
        return verdict.out_of_time(time_limit, problem)
    return _with_choice(verdict.by_program_alone(problem, first), values)


def _derived(built: Construction, deadline: float, allowance: Allowance) -> Derivation | None:
    if built.resolved is None or built.value is None:
        return None
    found = derive(built.resolved, built.resolved.points, deadline, built.problem, allowance)
    if time.monotonic() > deadline:
        raise OutOfTime
    return found


def _witness(found: Derivation) -> Witness:
    return Witness(found.program, found.numbers, found.steps, found.value, found.exact)


def _could_matter(built: Construction, derived: Witness | None, may_stand_alone: bool) -> bool:
    """Whether to ask GeoX. It has no say where facts that were all understood give no answer."""
    if built.value is None:
        return may_stand_alone and (bool(built.problem.unread) or not built.is_understood)
    return not verdict.confirms(derived, built)


def _values_of(choices: Choices) -> list[float]:
    """Each choice's value, or NaN for one that is no number, such as "none of these"."""
    values = []
    for choice in choices or ():
        try:
            text = isinstance(choice, str)
            values.append(evaluate(parse_expression(str(choice))) if text else float(choice))
        except (FactError, OverflowError):
            values.append(math.nan)
        except TypeError:
            raise QuestionError(f"a choice must be a number or text, not {choice!r}") from None
    return values


def _with_choice(solution: Solution, values: Sequence[float]) -> Solution:
    answer = solution.answer
    if answer is None:
        return solution
    matches = [
        (abs(answer - value), index)
        for index, value in enumerate(values)
        if math.isfinite(value)
        and (abs(answer - value) <= MATCHES * abs(value) or round(answer, 1) == value)
    ]
    return replace(solution, choice=min(matches)[1]) if matches else solution
