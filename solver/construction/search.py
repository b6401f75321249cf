"""Choose between the readings of a problem, and mend one that is open or impossible."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from geotrace.figure.expression import Number, walk
from geotrace.figure.facts import Equation, Fact
from geotrace.solver.construction import assumptions
from geotrace.solver.construction.building import Outcome, agree, build
from geotrace.solver.construction.explaining import lost_unknowns, what_is_missing
from geotrace.solver.construction.sketching import missing_points
from geotrace.solver.problem import Given, Problem, Resolved
from geotrace.solver.resolving.misfit import misfit
from geotrace.solver.resolving.naming import matchings, relabelled

# Answers within this share of each other are the same answer.
SAME_ANSWER = 0.005
# Each other reading that is taken must bend the drawing this much less than the first one did.
SECOND_READING = 0.06
# The price of facts that hold only roughly, in the same units.
INEXACT = 0.04
# Of two readings with different answers, the better is a toss-up unless it leads by this much.
CLEAR_LEAD = 0.12
MAX_READINGS = 16
MAX_ASSUMPTIONS = 14


@dataclass(frozen=True)
class Construction:
    """The constructed figure and the goal's value in it, or the `reason` that there is none.

    `problem` is the reading that was built, assumptions included, and `resolved` holds the
    constructed points. `assumed` tells of further choices, in words. Each of the `caveats` is a
    doubt that no program can lift. A figure `is_exact` unless its numbers are rounded ones.
    A problem `is_understood` unless it speaks of something that was not found in the figure.
    """

    problem: Problem
    resolved: Resolved | None = None
    value: float | None = None
    reason: str = ""
    is_exact: bool = False
    assumed: tuple[str, ...] = ()
    caveats: tuple[str, ...] = ()
    is_understood: bool = True


@dataclass(frozen=True)
class _Attempt:
    outcome: Outcome
    price: float = 0.0
    assumed: tuple[str, ...] = ()
    caveats: tuple[str, ...] = ()

    @property
    def rank(self) -> tuple[bool, bool, float]:
        outcome = self.outcome
        price = self.price + outcome.strain + INEXACT * (not outcome.is_exact)
        return outcome.value is None, outcome.state != "open", price

    def then(self, outcome: Outcome, price: float = 0.0, caveat: str = "") -> _Attempt:
        caveats = (*self.caveats, caveat) if caveat else self.caveats
        return _Attempt(outcome, self.price + price, self.assumed, caveats)


def construct(problem: Problem, deadline: float = math.inf) -> Construction:
    """Build the figure to the facts and measure the goal. Raises `OutOfTime` at the deadline."""
    if problem.goal is None:
        reason = "The question asks for nothing that was understood."
        return Construction(problem, reason=reason, is_understood=False)
    attempts = [
        _Attempt(build(reading, deadline), price, assumed)
        for reading, price, assumed in itertools.islice(_readings(problem), MAX_READINGS)
    ]
    first = attempts[0]
    for mend in (_with_drawn_incidences, _without_a_misreading, _with_lost_marks):
        if all(attempt.outcome.value is None for attempt in attempts):
            likeliest = [first, *sorted(attempts[1:], key=lambda attempt: attempt.rank)[:1]]
            attempts += [new for old in likeliest for new in mend(old, deadline)]
    best = min(attempts, key=lambda attempt: attempt.rank)
    outcome = best.outcome
    if outcome.value is None:
        return _failure(first, deadline)
    assert outcome.resolved is not None
    rivals = [
        f"Another reading of the picture gives {other.outcome.value:.6g}."
        for other in attempts
        if other.outcome.value is not None
        and not agree(other.outcome.value, outcome.value, SAME_ANSWER)
        and other.rank[2] < best.rank[2] + CLEAR_LEAD
    ]
    ignored = [f"{words}." for words in outcome.resolved.ignored]
    return Construction(
        outcome.problem,
        outcome.resolved,
        outcome.value,
        is_exact=outcome.is_exact,
        assumed=(*best.assumed, *outcome.resolved.assumed),
        caveats=(*best.caveats, *ignored, *rivals[:1]),
    )


def _readings(problem: Problem) -> Iterator[tuple[Problem, float, tuple[str, ...]]]:
    """The ways to match missing letters and to attach doubtful measures, the likeliest first."""
    named = []
    for cost, matching in matchings(problem):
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


def _assuming(problem: Problem, facts: Iterable[Fact]) -> Problem:
    return replace(problem, facts=(*problem.facts, *(Given(fact, "assumed") for fact in facts)))


def _without(problem: Problem, *dropped: Given) -> Problem:
    return replace(problem, facts=tuple(given for given in problem.facts if given not in dropped))


def _fewest(start: Outcome, candidates: list[Fact], deadline: float) -> tuple[Outcome, list[Fact]]:
    """Assume candidates in turn until the goal is fixed, then take back those not needed."""
    outcome, taken, tried = start, [], 0
    for fact in candidates:
        if _is_implied(fact, outcome) or (tried := tried + 1) > MAX_ASSUMPTIONS:
            continue
        trial = build(_assuming(start.problem, [*taken, fact]), deadline)
        if trial.state in ("open", "determined") and trial.error < max(3 * start.error, 5e-3):
            outcome, taken = trial, [*taken, fact]
        if outcome.value is not None:
            break
    for fact in taken[-2::-1] if outcome.value is not None else ():
        fewer = [other for other in taken if other != fact]
        trial = build(_assuming(start.problem, fewer), deadline)
        if trial.value is not None:
            outcome, taken = trial, fewer
    return outcome, taken


def _is_implied(fact: Fact, outcome: Outcome) -> bool:
    is_checkable = isinstance(fact, Equation) or fact.kind in ("parallel", "perpendicular")
    return is_checkable and all(misfit(fact, spots) < 1e-4 for _, spots in outcome.variants)


def _with_drawn_incidences(attempt: _Attempt, deadline: float) -> Iterator[_Attempt]:
    if attempt.outcome.state == "open" and attempt.outcome.problem.points:
        candidates = assumptions.incidences(attempt.outcome.problem)
        outcome, _ = _fewest(attempt.outcome, candidates, deadline)
        if outcome.value is not None:
            yield attempt.then(outcome)


def _with_lost_marks(attempt: _Attempt, deadline: float) -> Iterator[_Attempt]:
    """Assume what looks marked, where a mark or a clause may have gone unread."""
    problem = attempt.outcome.problem
    if attempt.outcome.state != "open" or not problem.points or not problem.may_lack_facts:
        return
    candidates = assumptions.incidences(problem) + assumptions.lost_marks(problem)
    outcome, taken = _fewest(attempt.outcome, candidates, deadline)
    if outcome.value is None:
        return
    # An answer that needs none of the problem's numbers would only be read off the drawing.
    numbered = [given for given in problem.facts if _holds_a_number(given.fact)]
    if build(_without(outcome.problem, *numbered), deadline).value is None:
        listed = "; ".join(map(str, taken))
        caveat = f"It rests on what is drawn but neither marked nor stated: {listed}."
        yield attempt.then(outcome, SECOND_READING * len(taken), caveat)


def _holds_a_number(fact: Fact) -> bool:
    sides = (fact.left, fact.right) if isinstance(fact, Equation) else ()
    return any(isinstance(node, Number) for side in sides for node in walk(side))


def _without_a_misreading(attempt: _Attempt, deadline: float) -> Iterator[_Attempt]:
    """Mend an impossible figure by doubting one thing that was read from the picture."""
    problem = attempt.outcome.problem
    if attempt.outcome.state != "impossible" or not problem.points:
        return
    outcome = build(problem, deadline, rearrange=True)
    if outcome.value is not None:
        yield attempt.then(outcome, 0.0, "The facts do not fit the figure as it is arranged.")
    for given in problem.facts:
        if given.origin in ("picture", "assumed"):
            caveat = f"{given.fact} contradicts the other facts, and was left out."
            mended = attempt.then(build(_without(problem, given), deadline), 0.0, caveat)
            yield mended
            yield from _with_drawn_incidences(mended, deadline)


def _failure(attempt: _Attempt, deadline: float) -> Construction:
    outcome = attempt.outcome
    problem, resolved = outcome.problem, outcome.resolved
    if outcome.state == "impossible":
        return Construction(problem, reason=_contradiction(problem, deadline))
    if outcome.state != "open" or resolved is None:
        reason = f"{problem.goal} cannot be found: {outcome.reason}."
        return Construction(problem, reason=reason, is_understood=outcome.state == "ambiguous")
    reasons = [what_is_missing(outcome), *(f"{words}." for words in resolved.ignored)]
    if problem.points and (absent := missing_points(problem)):
        reasons.append(f"The picture has no point {', '.join(absent)}.")
    is_understood = len(reasons) == 1 and not lost_unknowns(resolved)
    return Construction(problem, reason=" ".join(reasons), is_understood=is_understood)


def _contradiction(problem: Problem, deadline: float) -> str:
    """Name a smallest set of the facts that cannot hold together."""
    for given in problem.facts[::-1]:
        if build(_without(problem, given), deadline, thorough=False).state == "impossible":
            problem = _without(problem, given)
    facts = "; ".join(str(given.fact) for given in problem.facts)
    if not facts:
        return "The lines and circles that were read from the picture contradict each other."
    if len(problem.facts) == 1:
        return f"This fact contradicts {'the figure' if problem.points else 'itself'}: {facts}."
    return f"These facts contradict each other{' in this figure' * bool(problem.points)}: {facts}."
