"""Derive a problem's answer: search, trace back, then write the program and the steps."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass

from geotrace.algebra.budget import Budget, ExhaustedError
from geotrace.algebra.real import exactly
from geotrace.errors import FactError
from geotrace.figure.geometry import Point
from geotrace.solver.derivation.compiling import compile_plan
from geotrace.solver.derivation.givens import Givens, UnsupportedError
from geotrace.solver.derivation.naming import respell
from geotrace.solver.derivation.narration import Narrator
from geotrace.solver.derivation.planning import Planner
from geotrace.solver.derivation.quantities import Quantities
from geotrace.solver.derivation.search import Search
from geotrace.solver.derivation.sketch import Sketch
from geotrace.solver.resolved import Resolved
from geotrace.solver.solution import Step

# How closely, relatively, the figure must bear out a condition for it to be worth proving: a
# margin over how closely it meets its own facts, within these bounds.
TIGHTEST, LOOSEST, MARGIN = 1e-4, 0.02, 5.0
# The search gives up after this much work, which takes about two seconds.
MAX_WORK = 250_000


@dataclass(frozen=True)
class Derivation:
    """An answer that follows from theorems. `program`, run on `numbers`, gives `value`."""

    program: str
    numbers: tuple[str, ...]
    steps: tuple[Step, ...]
    value: float
    exact: str | None


def derive(
    problem: Resolved, points: Mapping[str, Point], deadline: float = math.inf
) -> Derivation | None:
    """Derive the goal, or give None if the work or the `time.monotonic` deadline runs out.

    `points` are a figure that meets the facts. It shows how things are arranged and what is
    worth proving; no value is taken from it.
    """
    try:
        return _derive(problem, points, Budget(MAX_WORK, deadline))
    except (ExhaustedError, TimeoutError, UnsupportedError, FactError, ArithmeticError, ValueError):
        return None


def _derive(problem: Resolved, points: Mapping[str, Point], budget: Budget) -> Derivation | None:
    sketch = Sketch(problem, points)
    sketch.tolerance = TIGHTEST
    quantities = Quantities(sketch)
    givens = Givens(problem, quantities)
    sketch.tolerance = min(LOOSEST, max(TIGHTEST, MARGIN * givens.misfit()))
    search = Search(givens, budget)
    if not search.run():
        return None

    goal, planner = givens.goal, Planner(search.algebra)
    known = {}
    for index in quantities.constants:
        expression = quantities[index].expression
        assert expression is not None
        known[index] = exactly(expression)
    grounds = search.algebra.reason_for(goal)
    claims = planner.fewest(grounds, lambda algebra: algebra.value(goal) is not None)
    plan = planner.plan(claims, known, {goal})
    if goal not in plan:
        return None
    numbers = tuple(map(str, givens.numbers))
    compiled = compile_plan(plan, goal, known, quantities, numbers, budget)
    if compiled is None:
        return None
    program, result = compiled
    respell(quantities, planner.tracer.closure(claims))
    steps = Narrator(planner, known).tell(plan, goal)
    return Derivation(program, numbers, steps, result.value, result.exact)
