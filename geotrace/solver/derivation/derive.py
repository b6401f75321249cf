"""Derive a problem's answer: search, choose the shortest route, then write it as a program and as
steps."""

from __future__ import annotations

import contextlib
import math
from collections.abc import Mapping
from dataclasses import dataclass

from geotrace.algebra.budget import Allowance, Budget, ExhaustedError
from geotrace.errors import FactError
from geotrace.figure.geometry import Point
from geotrace.figure.problem import Given, Problem
from geotrace.solver.derivation.choosing import Contest
from geotrace.solver.derivation.compiling import compile_plan
from geotrace.solver.derivation.givens import Givens
from geotrace.solver.derivation.naming import Additions, respell
from geotrace.solver.derivation.search import Search
from geotrace.solver.derivation.shortest import Route
from geotrace.solver.derivation.substitution import Calculator
from geotrace.solver.derivation.translating import UnsupportedError
from geotrace.solver.derivation.vocabulary import settle_words
from geotrace.solver.resolved import Resolved
from geotrace.solver.solution import Step

# The search gives up after the first amount of work. With choosing a route it may come to the
# second, which takes about two seconds.
MAX_WORK, MAX_TOTAL = 250_000, 320_000
FAILURES = (TimeoutError, ExhaustedError, UnsupportedError, FactError, ArithmeticError, ValueError)


@dataclass(frozen=True)
class Derivation:
    """An answer that follows from theorems. `program`, run on `numbers`, gives `value`.

    `used` are the facts that it rests on.
    """

    program: str
    numbers: tuple[str, ...]
    steps: tuple[Step, ...]
    value: float
    exact: str | None
    additions: Additions
    used: frozenset[Given]


def derive(
    problem: Resolved,
    points: Mapping[str, Point],
    deadline: float = math.inf,
    posed: Problem | None = None,
    allowance: Allowance | None = None,
) -> Derivation | None:
    """Derive the goal, or give None if the work or the `time.monotonic` deadline runs out.

    `points` are a figure that meets the facts. It shows how things are arranged and what is
    worth proving; no value is taken from it. The steps use the words, the unit and the method of
    the problem as it was `posed`.
    """
    budget = (allowance or Allowance()).budget(MAX_TOTAL, deadline)
    try:
        return _derive(Givens(problem, points, posed or Problem()), budget)
    except FAILURES:
        return None


def _derive(givens: Givens, budget: Budget) -> Derivation | None:
    ceiling, budget.limit = budget.limit, budget.limit * MAX_WORK / MAX_TOTAL
    search = Search(givens, budget)
    if not search.run(lambda: search.algebra.value(givens.goal) is not None):
        return None
    for route in Contest(search, givens, ceiling).routes():
        with contextlib.suppress(ArithmeticError, ValueError):
            if (found := _written(route, givens)) is not None:
                return found
    return None


def _written(route: Route, givens: Givens) -> Derivation | None:
    goal, quantities = givens.goal, givens.quantities
    known, numbers = quantities.exact_constants(), tuple(map(str, givens.numbers))
    # Where rounded numbers say one thing twice, two routes may differ, but only by the rounding.
    value, expected = route.work_out(goal).value, route.algebra.value(goal) or 0.0
    if not math.isclose(value, expected, rel_tol=quantities.sketch.tolerance, abs_tol=1e-9):
        return None
    compiled = compile_plan(route.plan, goal, known, quantities, numbers, route.algebra.budget)
    if compiled is None:
        return None
    program, result = compiled
    used = [claim for deduction in route.plan.values() for claim in deduction.claims]
    respell(quantities, used, givens.posed)
    word = quantities[goal].word
    meanings = settle_words(quantities, used, goal) | givens.coordinates
    narrator = Calculator(route, givens.style)
    steps, added = narrator.tell(goal, word, meanings)
    behind = route.planner.tracer.closure([*used, *narrator.claims])
    facts = frozenset(claim.given for claim in behind if claim.given)
    return Derivation(program, numbers, steps, result.value, result.exact, added, facts)
