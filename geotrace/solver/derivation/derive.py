"""Derive a problem's answer: search, choose the shortest route, then write it as a program and as
steps."""

from __future__ import annotations

import contextlib
import math
import time
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from geotrace.algebra.budget import Allowance, Budget, ExhaustedError
from geotrace.algebra.expression import number
from geotrace.errors import FactError, ProgramError
from geotrace.figure.geometry import Point
from geotrace.figure.problem import Given, Problem
from geotrace.solver.derivation.analytic import by_coordinates
from geotrace.solver.derivation.auxiliary import nothing
from geotrace.solver.derivation.cartesian import Worked, by_unknowns
from geotrace.solver.derivation.choosing import Contest
from geotrace.solver.derivation.compiling import compile_plan
from geotrace.solver.derivation.givens import Givens
from geotrace.solver.derivation.lemmas import lemmas_for
from geotrace.solver.derivation.naming import Additions, respell
from geotrace.solver.derivation.planning import SAME
from geotrace.solver.derivation.printing import cited
from geotrace.solver.derivation.quantities import Quantities
from geotrace.solver.derivation.remainders import tilings
from geotrace.solver.derivation.search import STAGES, Search, Stage
from geotrace.solver.derivation.shortest import Route
from geotrace.solver.derivation.substitution import Calculator
from geotrace.solver.derivation.translating import UnsupportedError
from geotrace.solver.derivation.vocabulary import settle_words
from geotrace.solver.derivation.writing import Equations
from geotrace.solver.programs import execute
from geotrace.solver.resolved import Resolved
from geotrace.solver.solution import Step

# The search gives up after the first amount of work. With choosing a route it may come to the
# second, which takes about two seconds.
MAX_WORK, MAX_TOTAL = 250_000, 320_000
# A working of more steps than this is compared with one by lemmas, which gets so much work.
# That may be longer by less than so many steps, since a lemma's argument is easier to follow.
ROUNDABOUT, LEMMA_WORK, ARGUED = 4, 60_000, 1.5
# Placing points by coordinates takes far less than this.
PLOTTING_WORK = 20_000
# A working of more steps than this is compared with those of so many routes. A step may plainly
# cite so many others.
LONG, COMPARED, PLAINLY_CITED = 7, 3, 3
# One of more steps than this is compared with one by coordinates, which must be shorter by so many.
LENGTHY, COORDINATES = 9, 2
# One of more steps than this is compared with coordinates that have unknowns, whose steps are
# heavier, and must be fewer by so many.
TEDIOUS, ALGEBRA = 13, 5
# An equation with one of these powers is harder than any number of theorems.
HIGH_POWERS = frozenset("⁵⁶⁷⁸⁹")
# A working of more steps than this takes too long to write for others to be tried.
ENDLESS = 30
FAILURES = (
    TimeoutError,
    ExhaustedError,
    UnsupportedError,
    FactError,
    ArithmeticError,
    ValueError,
    RecursionError,  # a route that argues in a circle cannot be written out
)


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
    found, posed = None, posed or Problem()
    with contextlib.suppress(*FAILURES):
        found = _by_theorems(Givens(problem, points, posed), budget)
    for way, bearable, saving in (
        (_by_lemmas, ROUNDABOUT, -ARGUED),
        (_by_plotting, LENGTHY, COORDINATES),
        (_by_unknowns, TEDIOUS, ALGEBRA),
    ):
        if found is None or _effort(found) > bearable and posed.method is None:
            with contextlib.suppress(*FAILURES, ProgramError):
                other = way(Givens(problem, points, posed), problem, deadline)
                if found is None or other and _is_shorter(other, found, saving):
                    found = other
    return found


def _is_shorter(other: Derivation, found: Derivation, saving: float) -> bool:
    is_same = math.isclose(other.value, found.value, rel_tol=SAME)
    is_plain = all(HIGH_POWERS.isdisjoint(step.statement) for step in other.steps)
    return is_same and is_plain and _effort(other) + saving < _effort(found)


def _effort(found: Derivation) -> float:
    """The steps of a working, counting one that gathers many others as several."""
    return sum(max(1, len(cited(step)) - PLAINLY_CITED) for step in found.steps)


def _by_lemmas(givens: Givens, _: Resolved, deadline: float) -> Derivation | None:
    """A search that starts from the well-known figures that the problem has, if it has any."""
    lemmas = lemmas_for(givens.sketch)
    if not lemmas:
        return None
    givens.sketch.dissections += tilings(givens.sketch)
    return _by_theorems(givens, Budget(LEMMA_WORK, deadline), (Stage(nothing, lemmas), *STAGES))


def _by_theorems(
    givens: Givens, budget: Budget, stages: Iterable[Stage] = STAGES
) -> Derivation | None:
    """The best route's working; if that comes out long, the shortest of the best few."""
    ceiling, budget.limit = budget.limit, budget.limit * MAX_WORK / MAX_TOTAL
    search = Search(givens, budget, stages)
    if not search.run(lambda: search.algebra.value(givens.goal) is not None):
        return None
    workings: list[Derivation] = []
    with contextlib.suppress(ExhaustedError):
        for route in Contest(search, givens, ceiling).routes():
            with contextlib.suppress(ArithmeticError, ValueError), _names_kept(givens.quantities):
                workings += filter(None, [_written(route, givens)])
            least = min(map(_effort, workings), default=None)
            if least and (not LONG < least <= ENDLESS or len(workings) == COMPARED):
                break
    return min(workings, key=_effort, default=None)


@contextlib.contextmanager
def _names_kept(quantities: Quantities) -> Iterator[None]:
    """Each working names the quantities in its own way."""
    names = [(quantity.label, quantity.word, quantity.points) for quantity in quantities]
    try:
        yield
    finally:
        for quantity, name in zip(quantities, names, strict=False):
            quantity.label, quantity.word, quantity.points = name


def _by_plotting(givens: Givens, problem: Resolved, deadline: float) -> Derivation | None:
    value, steps, x_axis = by_coordinates(givens, problem, Budget(PLOTTING_WORK, deadline))
    return _plotted(Worked(value, steps, x_axis=x_axis), givens, problem, deadline)


def _by_unknowns(givens: Givens, problem: Resolved, deadline: float) -> Derivation | None:
    """Of the workings that different axes give, the one that takes the least writing."""
    workings = by_unknowns(givens, problem, deadline)
    for worked in sorted(workings, key=lambda each: sum(len(s.statement) for s in each.steps)):
        with contextlib.suppress(ArithmeticError, ProgramError):
            return _plotted(worked, givens, problem, deadline)
    return None


def _plotted(worked: Worked, givens: Givens, problem: Resolved, deadline: float) -> Derivation:
    (value, steps, zeros, x_axis), equations = worked, Equations()
    for zero in zeros:
        equations.equate(zero, number(0))
    program, numbers = equations.program(value.expression), tuple(map(str, givens.numbers))
    result = execute(program, numbers, deadline - time.monotonic())
    if not math.isclose(result.value, value.value.value, rel_tol=SAME):
        raise ArithmeticError
    used = frozenset(premise.source for premise in problem.premises)
    added = Additions(x_axis=x_axis)
    return Derivation(program, numbers, tuple(steps), result.value, result.exact, added, used)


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
