"""Derive a problem's answer: search, choose the shortest route, then write it as a program and as
steps."""

from __future__ import annotations

import contextlib
import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import pairwise, zip_longest

from geotrace.algebra.budget import Budget, ExhaustedError
from geotrace.errors import FactError
from geotrace.figure.geometry import Point
from geotrace.figure.problem import Given, Problem
from geotrace.solver.derivation.claims import Inference
from geotrace.solver.derivation.compiling import compile_plan
from geotrace.solver.derivation.givens import Givens, UnsupportedError
from geotrace.solver.derivation.naming import Additions, respell
from geotrace.solver.derivation.planning import Deduction, Planner
from geotrace.solver.derivation.search import Search
from geotrace.solver.derivation.shortest import Route
from geotrace.solver.derivation.substitution import Calculator
from geotrace.solver.derivation.trials import Block
from geotrace.solver.derivation.vocabulary import settle_words
from geotrace.solver.resolved import Resolved
from geotrace.solver.solution import Step

# The search gives up after this much work, which takes two or three seconds.
MAX_WORK = 250_000
# A route of no more than this many steps is taken at once. For a longer one the search goes on
# by this much work for each step, up to so many steps, in the hope of a shorter.
SHORT, WORK_PER_STEP, MAX_STEPS = 4.3, 1500, 20
# For a route of more steps than this, tracing back through the algebra may give a shorter.
LONG = 6.5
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
) -> Derivation | None:
    """Derive the goal, or give None if the work or the `time.monotonic` deadline runs out.

    `points` are a figure that meets the facts. It shows how things are arranged and what is
    worth proving; no value is taken from it. The steps use the words, the unit and the method of
    the problem as it was `posed`.
    """
    try:
        return _derive(Givens(problem, points, posed or Problem()), Budget(MAX_WORK, deadline))
    except FAILURES:
        return None


def _derive(givens: Givens, budget: Budget) -> Derivation | None:
    search = Search(givens, budget)
    if not search.run(lambda: search.algebra.value(givens.goal) is not None):
        return None
    budget.limit = math.inf
    for route in _routes(search, givens):
        with contextlib.suppress(ArithmeticError, ValueError):
            if (found := _written(route, givens)) is not None:
                return found
    return None


def _routes(search: Search, givens: Givens) -> Iterator[Route]:
    """Routes to the goal, the best first."""
    algebra, goal, method = search.algebra, givens.goal, givens.posed.method
    planner, budget, grounds = Planner(algebra), algebra.budget, algebra.reason_for(goal)
    ranked: list[tuple[bool, float, int, Route]] = []

    @cache
    def traced() -> list[Deduction]:
        claims = planner.fewest(grounds, lambda trial: trial.value(goal) is not None)
        return list(planner.plan(claims, givens.quantities.exact_constants(), {goal}).values())

    def rank(blocks: list[Deduction | Block]) -> float:
        """Add the shortest route that there is now. Gives the best one's cost."""
        route = Route(planner, search.claims, blocks, method)
        if (bill := route.find(goal)) is not None:
            methods = {item.method for item in bill if isinstance(item, Inference)}
            is_other = method is not None and method not in methods
            ranked.append((is_other, round(sum(bill.values()), 6), len(ranked), route))
        is_other, cost, *_ = min(ranked, default=(True, 0))
        return MAX_STEPS if is_other else min(cost, MAX_STEPS)

    def blocks(earlier: list[Block], is_thorough: bool) -> list[Block]:
        """What comes of unknowns: the problem's own, or else also any that the tracer used."""
        route = Route(planner, search.claims, earlier, method)
        firsts = [i for i in _natural_unknowns(givens) if is_thorough or algebra.value(i)]
        if not is_thorough:
            return route.blocks(goal, firsts)
        used = route.commonest(claim for deduction in traced() for claim in deduction.claims)
        mixed = dict.fromkeys(
            i for pair in zip_longest(used, firsts) for i in pair if i is not None
        )
        sides = [
            givens.quantities.find("length", side)
            for polygon in givens.sketch.polygons[:1]
            for side in pairwise(polygon[:3])
        ]
        return [*earlier, *route.blocks(goal, dict.fromkeys([*sides, *mixed]), [*sides, *mixed])]

    cost, start, more = rank([]), budget.spent, list[Deduction]()
    found: list[Block] = []
    thorough: list[Block] = []
    with contextlib.suppress(ExhaustedError):
        while cost > SHORT:
            budget.limit = start + WORK_PER_STEP * cost
            is_more = search.go_on()
            if is_more or len(ranked) < 2:
                found = blocks([], False)
                cost = rank([*more, *thorough, *found])
            if cost > LONG and not more:
                budget.limit, before = math.inf, budget.spent
                thorough = blocks(found, True)
                cost = rank([*(more := traced()), *thorough])
                start += budget.spent - before
            if not is_more:
                break
    budget.limit = math.inf
    if cost > LONG:
        rank([*traced(), *blocks([*thorough, *found], True)])
    if cost > SHORT:
        rank(list(more))
    yield from (route for *_, route in sorted(ranked))
    route = Route(planner, [], traced())
    if route.find(goal) is not None:
        yield route


def _natural_unknowns(givens: Givens) -> list[int]:
    """The problem's letters, its goal, and the other measures that it speaks of."""
    quantities = list(enumerate(givens.quantities))
    letters = [i for i, q in quantities if q.kind == "letter"]
    asked = [i for i, q in quantities if q.asked and q.expression is None or q.kind == "radius"]
    asked.sort(key=lambda index: givens.quantities[index].dimension > 1)
    is_measure = givens.quantities[givens.goal].expression is None
    return list(dict.fromkeys([*letters, *[givens.goal] * is_measure, *asked]))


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
    word, meanings = quantities[goal].word, settle_words(quantities, used) | givens.coordinates
    narrator = Calculator(route, givens.style)
    steps, added = narrator.tell(goal, word, meanings)
    behind = route.planner.tracer.closure([*used, *narrator.claims])
    facts = frozenset(claim.given for claim in behind if claim.given)
    return Derivation(program, numbers, steps, result.value, result.exact, added, facts)
