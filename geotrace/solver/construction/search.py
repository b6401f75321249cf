"""Choose between the readings of a problem, and construct the likeliest."""

from __future__ import annotations

import contextlib
import itertools
import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

from geotrace.algebra.budget import Allowance, Budget, ExhaustedError
from geotrace.figure.facts import parts_of
from geotrace.figure.problem import Given, Problem
from geotrace.solver.checking.check import faults
from geotrace.solver.construction.building import build
from geotrace.solver.construction.explaining import lost_unknowns, what_is_missing
from geotrace.solver.construction.fitting import OutOfTime
from geotrace.solver.construction.mending import MENDS, SECOND_READING, Attempt, overrules, without
from geotrace.solver.construction.outcome import Outcome, agree, together
from geotrace.solver.construction.rounding import is_only_rounded
from geotrace.solver.construction.sectors import minor_and_major
from geotrace.solver.construction.sketching import missing_points
from geotrace.solver.resolved import Resolved
from geotrace.solver.resolving.naming import matchings, relabelled

# Answers within this share of each other are the same answer.
SAME_ANSWER = 0.005
# Of two readings with different answers, the better is a toss-up unless it leads by this much.
CLEAR_LEAD = 0.3
MAX_READINGS = 16
# With more of the question's letters placed by guesswork, another placing is too likely to fit.
MAX_GUESSED = 3
# The work that constructing may do, and the share of it again for saying which facts contradict
# each other. A unit of work is about a quarter of a millisecond.
MAX_WORK, EXPLAINING = 9000, 1 / 6
RIVAL = "Another reading of the picture gives"


@dataclass(frozen=True)
class Construction:
    """The constructed figure and the goal's value in it, or the `reason` that there is none.

    `problem` is the reading that was built, assumptions included, and `resolved` holds the
    constructed points. `assumed` tells of further choices, in words. Each of the `caveats` is a
    doubt that no program can lift. A figure `is_exact` unless its numbers are rounded ones.
    A problem `is_understood` unless it speaks of something that was not found in the figure.
    Where the facts allow a few figures, their values are `possible`.
    """

    problem: Problem
    resolved: Resolved | None = None
    value: float | None = None
    reason: str = ""
    is_exact: bool = False
    assumed: tuple[str, ...] = ()
    caveats: tuple[str, ...] = ()
    is_understood: bool = True
    possible: tuple[float, ...] = ()


def construct(
    problem: Problem, deadline: float = math.inf, allowance: Allowance | None = None
) -> Construction:
    """Build the figure to the facts and measure the goal. Raises `OutOfTime` at the deadline."""
    if problem.goal is None:
        reason = "The question asks for nothing that was understood."
        return Construction(problem, reason=reason, is_understood=False)
    attempts: list[Attempt] = []
    budget = (allowance or Allowance()).budget(MAX_WORK, deadline)
    try:
        try:
            for attempt in _attempts(problem, budget):
                attempts.append(attempt)
        except ExhaustedError:
            if not attempts:
                return Construction(problem, reason="The figure is too large to construct.")
            caveat = "Not every reading of the picture could be tried."
            attempts = [attempt.then(attempt.outcome, caveat=caveat) for attempt in attempts]
        return _concluded(attempts, Budget(EXPLAINING * budget.limit, deadline))
    except TimeoutError:
        raise OutOfTime from None


def _attempts(problem: Problem, budget: Budget) -> Iterator[Attempt]:
    """Each reading as built, and then mended ones, until one gives an answer."""
    cases = [way for case in problem.cases or [problem] for way in minor_and_major(case)]
    if problem.cases or len(cases) > 1:
        yield Attempt(together([build(case, budget) for case in cases]))
        return
    attempts = []
    for reading, price, assumed in itertools.islice(_readings(problem), MAX_READINGS):
        attempts.append(
            Attempt(build(reading, budget), price, assumed, _renamings(problem, reading))
        )
        yield attempts[-1]
    for mend in MENDS if problem.points and not problem.is_sketch else ():
        if any(attempt.outcome.value is not None for attempt in attempts):
            break
        for old in [attempts[0], *sorted(attempts[1:], key=lambda attempt: attempt.rank)[:1]]:
            for attempt in mend(old, budget):
                if not overrules(attempt, old):
                    attempts.append(attempt)
                    yield attempt


def _concluded(attempts: list[Attempt], budget: Budget) -> Construction:
    """The best of the attempts, checked, with the doubts that the others raise."""
    best = min(attempts, key=lambda attempt: attempt.rank)
    outcome = best.outcome
    if outcome.value is None:
        return _failure(attempts[0], budget)
    assert outcome.resolved is not None
    rivals = [
        f"{RIVAL} {other.outcome.value:.6g}."
        for other in attempts
        if other.outcome.value is not None
        and not agree(other.outcome.value, outcome.value, SAME_ANSWER)
        and other.rank[2] < best.rank[2] + CLEAR_LEAD
    ]
    cases = (outcome, *outcome.agreeing)
    # The verdict adds the caveats of the problem that was built.
    doubts = dict.fromkeys(doubt for case in cases for doubt in _doubts(case))
    ignored = [doubt for doubt in doubts if doubt not in outcome.problem.caveats]
    if not outcome.is_exact and not any(is_only_rounded(case, budget.deadline) for case in cases):
        ignored.append(
            "The facts contradict each other slightly, and rounding does not explain it."
        )
    if outcome.problem.extreme:
        ignored.append(f"The {outcome.problem.extreme} value was found by a numerical search.")
    if len(best.assumed) > MAX_GUESSED:
        ignored.append("Several of the question's letters were not found in the picture.")
    return Construction(
        outcome.problem,
        outcome.resolved,
        outcome.value,
        is_exact=outcome.is_exact,
        assumed=(*best.assumed, *outcome.resolved.assumed),
        caveats=(*best.caveats, *ignored, *rivals[:1]),
    )


def _doubts(outcome: Outcome) -> Iterator[str]:
    """What tells against one built figure: in its reading, in its resolving and in the check."""
    problem, built = outcome.problem, outcome.resolved
    assert built is not None and outcome.value is not None
    yield from problem.caveats
    yield from (f"{words}." for words in (*built.ignored, *built.doubts))
    yield from itertools.islice(faults(problem, built, outcome.value, outcome.is_exact), 2)


def _readings(problem: Problem) -> Iterator[tuple[Problem, float, tuple[str, ...]]]:
    """The ways to match missing letters and to attach doubtful measures, the likeliest first."""
    named = []
    for cost, matching in [(0.0, {})] if problem.is_sketch else matchings(problem):
        notes = tuple(f"{new} is the point that was read as {old}" for new, old in matching.items())
        named.append((relabelled(problem, matching), cost * SECOND_READING * 3, notes))
    yield from named
    best, price, notes = named[0]
    doubtful = [i for i, given in enumerate(best.facts) if given.alternatives]
    for count in (1, 2):
        for places in itertools.combinations(doubtful, count):
            for choice in itertools.product(*(best.facts[i].alternatives for i in places)):
                facts = list(best.facts)
                for place, fact in zip(places, choice, strict=True):
                    facts[place] = Given(fact, "picture", (facts[place].fact,))
                yield replace(best, facts=tuple(facts)), price + count * SECOND_READING, notes


def _renamings(problem: Problem, reading: Problem) -> tuple[str, ...]:
    """A letter that only the goal has gives no ground for overruling one that the picture has."""
    told = {
        n for g in problem.facts if g.origin != "picture" for p in parts_of(g.fact) for n in p.names
    }
    was = {spot: name for name, spot in problem.points.items() if name not in problem.unlabelled}
    return tuple(
        f"The picture has no point {name}, and {was[spot]} was taken for it."
        for name, spot in reading.points.items()
        if name not in (*told, *problem.points) and spot in was
    )


def _failure(attempt: Attempt, budget: Budget) -> Construction:
    outcome = attempt.outcome
    problem, resolved = outcome.problem, outcome.resolved
    if outcome.state == "impossible":
        return Construction(problem, reason=_contradiction(problem, budget))
    if outcome.state != "open" or resolved is None:
        reason = f"{problem.goal} cannot be found: {outcome.reason}."
        return Construction(
            problem,
            reason=reason,
            is_understood=outcome.state == "ambiguous",
            possible=outcome.possible,
        )
    reasons = [what_is_missing(outcome), *(f"{words}." for words in resolved.ignored)]
    if problem.points and (absent := missing_points(problem)):
        reasons.append(f"The picture has no point {', '.join(absent)}.")
    is_understood = len(reasons) == 1 and not lost_unknowns(resolved)
    return Construction(problem, reason=" ".join(reasons), is_understood=is_understood)


def _contradiction(problem: Problem, budget: Budget) -> str:
    """Name a smallest set of the facts that cannot hold together."""
    with contextlib.suppress(ExhaustedError):
        for given in problem.facts[::-1]:
            if build(without(problem, given), budget, thorough=False).state == "impossible":
                problem = without(problem, given)
    facts = "; ".join(map(str, problem.facts))
    if not facts:
        return "The lines and circles that were read from the picture contradict each other."
    if len(problem.facts) == 1:
        return f"This fact contradicts {'the figure' if problem.points else 'itself'}: {facts}."
    return f"These facts contradict each other{' in this figure' * bool(problem.points)}: {facts}."
