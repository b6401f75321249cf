"""Test a problem's claims on random figures, search for their proof, and check its every line."""

from __future__ import annotations

import contextlib
import itertools
import math
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from geotrace.algebra.budget import Budget, ExhaustedError
from geotrace.algebra.expression import Expression, apply, length, number
from geotrace.figure import plane
from geotrace.figure.facts import Equation, Fact, parts_of
from geotrace.figure.problem import Given, Problem
from geotrace.solver import verdict
from geotrace.solver.checking.check import holds, measure
from geotrace.solver.construction import Construction, OutOfTime, construct
from geotrace.solver.construction.sketching import missing_points
from geotrace.solver.derivation.derive import FAILURES, MAX_WORK
from geotrace.solver.derivation.givens import Givens
from geotrace.solver.derivation.naming import Additions, respell
from geotrace.solver.derivation.planning import Planner
from geotrace.solver.derivation.search import Search
from geotrace.solver.derivation.shortest import Route
from geotrace.solver.derivation.wording import stated
from geotrace.solver.presenting import present
from geotrace.solver.proving import figures
from geotrace.solver.proving.columns import Needs, ProofWriter
from geotrace.solver.proving.criteria import Criterion, criteria
from geotrace.solver.resolved import Resolved
from geotrace.solver.resolving.naming import corrections
from geotrace.solver.resolving.regions import total
from geotrace.solver.solution import Solution, Step

# A claim is false if it misses by more than this share in a figure that meets the facts exactly.
SLACK = 3e-6
# A proof's lines must have been checked on at least this many figures.
FIGURES = 3
# After a first proof the search goes on by this much work, in the hope of a shorter.
SHORTENING_WORK = 12_000
# The most ways of taking the facts that are told apart, as when a triangle is just "isosceles".
MAX_CASES = 9
# How a doubt about a picture's measures begins. It has no bearing on a proof that uses none.
_OF_THE_PICTURE = "In the picture,"


class _Proof(NamedTuple):
    steps: tuple[Step, ...]
    additions: Additions
    asserted: list[Fact]


def prove(problem: Problem, deadline: float = math.inf) -> Solution:
    """Prove a problem's claims, or show a figure that refutes one. Raises `OutOfTime`.

    The question's own facts are tried alone first, so that a misread mark spoils no proof that
    does not need it.
    """
    worded = tuple(given for given in problem.facts if not _is_a_mark(given))
    caveats = tuple(words for words in problem.caveats if not words.startswith(_OF_THE_PICTURE))
    if (worded, caveats) != (problem.facts, problem.caveats):
        solution = _judged(problem, replace(problem, facts=worded, caveats=caveats), deadline)
        if solution.status == "proved":
            return solution
    solution = _judged(problem, problem, deadline)
    if solution.status == "unsolved" and problem.points and not problem.is_sketch:
        # Moving a letter may mend a misreading, but may as well turn a false claim into a true one.
        for moved, note in corrections(replace(problem, goal=_idle_goal(problem)))[:1]:
            doubt = f"The claim is false as the picture was read, and true if {note.split()[0]}"
            doubt += " is another point."
            other = _judged(problem, replace(moved, caveats=(doubt, *problem.caveats)), deadline)
            if other.steps:
                return other
    return solution


def _idle_goal(problem: Problem) -> Expression:
    """A constant, which gives the construction no cause to assume anything. It mentions the lines
    that the claims speak of, so that their letters are found in the picture."""
    paths = [
        part.points for claim in problem.claims for part in parts_of(claim) if part.kind != "circle"
    ]
    lengths: list[Expression] = [
        length(*pair) for path in paths for pair in itertools.pairwise(path)
    ]
    return apply("+", 1, apply("*", 0, total(lengths))) if lengths else number(1)


def _is_a_mark(given: Given) -> bool:
    """Whether a fact is a measure or a mark of the picture's, and not the name of a part of it."""
    is_naming = any(not part.points for part in parts_of(given.fact))
    return given.origin in ("picture", "assumed") and not is_naming


def _judged(posed: Problem, problem: Problem, deadline: float) -> Solution:
    cases = [
        replace(case, goal=_idle_goal(posed), claims=case.claims or posed.claims)
        for case in problem.cases or [problem]
    ]
    built = [each for case in cases for each in _constructions(case, deadline)]
    fitting = [each for each in built if each[1].resolved is not None]
    doubts = [*(f"This was not understood: “{text}”." for text in posed.unread), *problem.caveats]
    if not fitting:
        reason = built[0][1].reason.replace(f"{cases[0].goal} cannot be found", "No figure fits")
        return present(verdict.unsolved(problem, " ".join([reason, *doubts])), posed, built[0][1])
    near: list[Resolved] = []
    for case, first in fitting[::-1]:
        assert first.resolved is not None
        near = [first.resolved, *figures.nearby(first.resolved, deadline)]
        others = [] if posed.points and not posed.is_sketch else figures.rearranged(case, deadline)
        for claim, figure in itertools.product(first.problem.claims, [*near, *others]):
            if first.is_exact and not holds(claim, figure, SLACK):
                return _refuted(posed, replace(first, resolved=figure), claim, doubts)
    doubts += first.caveats
    proof = None
    if not first.is_exact:
        doubts.insert(0, "The numbers fit no figure exactly, so nothing can be proved from them.")
    elif len(fitting) > 1 or len(built) > MAX_CASES:
        doubts.insert(0, "The claim holds in every figure tried, but needs a proof by cases.")
    elif (proof := _proof(first, deadline)) is None:
        doubts.insert(0, "The claim holds in every figure tried, but no proof was found.")
    elif fault := _fault(proof, near):
        doubts.insert(0, fault)
    assumed = [Step(words, "assumed from the drawing") for words in first.assumed]
    solution = replace(
        verdict.unsolved(first.problem, " ".join(doubts), first.assumed),
        status="unverified" if doubts else "proved",
        steps=(*assumed, *proof.steps) if proof else (),
        reason=" ".join(doubts) or None,
    )
    return present(solution, posed, first, proof.additions if proof else None)


def _constructions(problem: Problem, deadline: float) -> Iterator[tuple[Problem, Construction]]:
    """The figure for each way of making the choices that the facts leave open."""
    built = construct(problem, deadline)
    if all(given.option is None for given in built.problem.facts):
        yield problem, built
        return
    counts = figures.choices(problem)
    for options in itertools.islice(itertools.product(*map(range, counts.values())), MAX_CASES + 1):
        picks = dict(zip(counts, options, strict=True))
        case = replace(problem, facts=tuple(replace(g, option=picks.get(g)) for g in problem.facts))
        yield case, construct(case, deadline)


def _refuted(posed: Problem, built: Construction, claim: Fact, doubts: Sequence[str]) -> Solution:
    assert built.resolved is not None
    values = []
    for side in (claim.left, claim.right) if isinstance(claim, Equation) else ():
        if any(parts_of(side)):
            values.append(f"{side} = {round(measure(side, built.resolved), 9):.7g}")
    if any(value.endswith("nan") for value in values):
        reason = f"{stated(claim)} speaks of something that the figure lacks."
    else:
        where = f", where {' and '.join(values)}" if values else ""
        reason = f"The claim that {stated(claim)} is false: this figure meets the facts{where}."
    absent = [n for n in missing_points(posed) if n not in " ".join(built.assumed).split()]
    if posed.points and not posed.is_sketch and absent:
        reason += f" The picture has no point {', '.join(absent)}."
    solution = verdict.unsolved(built.problem, " ".join([reason, *built.caveats, *doubts]))
    # The picture is not what refutes the claim, so the constructed figure is shown in its place.
    redrawn = replace(built.problem, is_sketch=True)
    return present(solution, posed, replace(built, problem=redrawn))


def _proof(built: Construction, deadline: float) -> _Proof | None:
    try:
        return _searched(built, Budget(MAX_WORK, deadline))
    except FAILURES:
        if time.monotonic() > deadline:
            raise OutOfTime from None
        return None


def _searched(built: Construction, budget: Budget) -> _Proof | None:
    resolved, claims = built.resolved, built.problem.claims
    assert resolved is not None
    givens = Givens(resolved, resolved.points, built.problem)
    options = [criteria(claim, givens, resolved) for claim in claims]
    givens.sketch.named = len(givens.sketch.lines)
    if not all(options):
        return None
    search = Search(givens, budget)
    algebra = search.algebra
    algebra.may_look = False

    def met(criterion: Criterion) -> Needs | None:
        needs = [(condition, algebra.proof(condition)) for condition in criterion.conditions]
        found = [(condition, grounds) for condition, grounds in needs if grounds is not None]
        return found if len(found) == len(needs) else None

    if not search.run(lambda: all(any(map(met, ways)) for ways in options)):
        return None
    budget.limit = budget.spent + SHORTENING_WORK
    with contextlib.suppress(ExhaustedError):
        while search.go_on() and not search.compares:
            continue
    budget.limit = math.inf
    planner = Planner(algebra)
    for quantity in givens.quantities:
        quantity.word *= not quantity.points or quantity.word.startswith("∠")

    def written(chosen: list[tuple[Fact, str, Needs]]) -> _Proof:
        route = Route(planner, search.claims, method=built.problem.method, is_proof=True)
        route.find(None, [need for _, _, needs in chosen for need in needs])
        respell(
            givens.quantities,
            [condition for _, _, needs in chosen for condition, _ in needs],
            built.problem,
        )
        writer = ProofWriter(route, givens.style)
        for conclusion in chosen:
            writer.conclude(*conclusion)
        return _Proof(*writer.finish(), writer.asserted)

    best = []
    for claim, ways in zip(claims, options, strict=True):
        ready = [(claim, way.reason, needs) for way in ways if (needs := met(way))]
        best.append(min(ready, key=lambda conclusion: len(written([conclusion]).steps)))
    return written(best)


def _fault(proof: _Proof, near: Sequence[Resolved]) -> str | None:
    """Why a proof does not pass the check of its lines, if it does not."""
    if len(near) < FIGURES:
        return "Too few figures could be built to check the proof's lines on."
    for figure in near:
        points = plane.to_points(proof.additions.placed(plane.to_spots(figure.points)))
        for fact in proof.asserted:
            if not holds(fact, replace(figure, points=points)):
                return (
                    f"The proof's line {stated(fact)} fails in another figure that meets the facts."
                )
    return None
