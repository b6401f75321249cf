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
from geotrace.algebra.expression import Expression, Measure, Part, apply, length, number, substitute
from geotrace.figure import plane
from geotrace.figure.facts import Equation, Fact, Relation, parts_of, stated_value, with_sides
from geotrace.figure.problem import Given, Problem
from geotrace.solver import verdict
from geotrace.solver.checking.check import holds
from geotrace.solver.construction import Construction, OutOfTime, construct
from geotrace.solver.derivation.claims import Claim
from geotrace.solver.derivation.derive import FAILURES, MAX_WORK
from geotrace.solver.derivation.givens import Givens
from geotrace.solver.derivation.implied import coordinates
from geotrace.solver.derivation.naming import Additions, respell
from geotrace.solver.derivation.narration import NOTATION
from geotrace.solver.derivation.planning import Planner
from geotrace.solver.derivation.printing import after, listed
from geotrace.solver.derivation.search import Search
from geotrace.solver.derivation.shortest import Route
from geotrace.solver.derivation.wording import stated
from geotrace.solver.methods import uses
from geotrace.solver.presenting import present
from geotrace.solver.proving import figures
from geotrace.solver.proving.chapters import chapter_of, restated, stages
from geotrace.solver.proving.columns import Needs, ProofWriter
from geotrace.solver.proving.coordinates import by_coordinates
from geotrace.solver.proving.counterexamples import SLACK, coincident, failing, most_general
from geotrace.solver.proving.criteria import Criterion, criteria
from geotrace.solver.proving.refuting import plainest, refuted
from geotrace.solver.proving.setting_up import is_in_letters, set_up
from geotrace.solver.resolved import Resolved
from geotrace.solver.resolving.naming import corrections, matchings, relabelled
from geotrace.solver.resolving.regions import total
from geotrace.solver.solution import Solution, Step

# A proof's lines must have been checked on at least this many figures.
FIGURES = 3
# After a first proof the search goes on by this much work, in the hope of a shorter.
SHORTENING_WORK = 12_000
# A proof that does more than cite its claim is sought for this much work, which takes a second.
FULLER_WORK = 80_000
# The formula that sets an equation up is among the first that a search finds.
SETTING_UP_WORK = 20_000
# Writing out a proof that was found takes far less work than this.
WRITING_WORK = 200_000
# The most ways of taking the facts that are told apart, as when a triangle is just "isosceles".
MAX_CASES = 9
# How a doubt about a picture's measures begins. It has no bearing on a proof that uses none.
_OF_THE_PICTURE = "In the picture,"


class _Proof(NamedTuple):
    """`restates` is the chapter of a theorem that the claim only restates."""

    steps: tuple[Step, ...]
    additions: Additions
    asserted: list[Fact]
    restates: int | None = None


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
    case, first = fitting[0]
    for each, construction in fitting[::-1]:
        if failure := _counterexample(posed, each, construction, deadline):
            claim, refuting = failure
            doubts += _other_placings(each, True, deadline)
            rivals = (pair for pair in fitting if pair[0].claims != each.claims)
            if not all(_counterexample(posed, *pair, deadline) for pair in rivals):
                doubts.append("It does not say which sides or angles are meant, and holds of some.")
            figure = plainest(claim, refuting, deadline)
            return refuted(posed, replace(construction, resolved=figure), claim, doubts)
    assert first.resolved is not None
    general = first.resolved
    if not posed.points and coincident(general):
        general = most_general([general, *figures.rearranged(case, deadline)])[0]
        first = replace(first, resolved=general)
    near = [general, *figures.nearby(general, deadline)]
    doubts += [*first.caveats, *_other_placings(case, False, deadline)]
    proof = None
    if not first.is_exact:
        doubts.insert(0, "The numbers fit no figure exactly, so nothing can be proved from them.")
    elif not any(all(holds(c, figure, SLACK) for c in first.problem.claims) for figure in near):
        doubts.insert(0, "The figures are too nearly degenerate to tell whether the claim holds.")
    elif len(fitting) > 1 or len(built) > MAX_CASES:
        doubts.insert(0, "The claim holds in every figure tried, but needs a proof by cases.")
    elif (proof := _proof(first, near, deadline)) is None:
        doubts.insert(0, "The claim holds in every figure tried, but no proof was found.")
    elif fault := _fault(proof, near):
        doubts.insert(0, fault)
    assumed = [Step(words, "assumed from the drawing") for words in first.assumed]
    solution = replace(
        verdict.unsolved(first.problem, " ".join(doubts), first.assumed),
        status="unverified" if doubts else "proved",
        steps=(*assumed, *after(_namings(posed), proof.steps)) if proof else (),
        reason=" ".join(doubts) or None,
        claims=tuple(map(stated, first.problem.claims)),
    )
    return present(solution, posed, first, proof.additions if proof else None)


def _namings(posed: Problem) -> Iterator[Step]:
    """A step for each crossing that a claim needs, and the question gives no letter."""
    claimed = {name for claim in posed.claims for part in parts_of(claim) for name in part.points}
    placing = [g.fact for g in posed.facts if isinstance(g.fact, Relation) and g.fact.kind == "on"]
    for name in sorted(claimed & posed.unlabelled):
        own = (fact.args[1] for fact in placing if fact.args[0].names == (name,))
        if len(lines := ["".join(part.names) for part in own if part.kind == "line"]) == 2:
            yield Step(f"Let {listed(lines)} meet at {name}", NOTATION)


def _counterexample(
    posed: Problem, case: Problem, built: Construction, deadline: float
) -> tuple[Fact, list[Resolved]] | None:
    """The first claim that fails in some figures that meet the facts, and those figures."""
    if built.resolved is None or not built.is_exact:
        return None
    tried = [built.resolved, *figures.nearby(built.resolved, deadline)]
    tried += [] if posed.points and not posed.is_sketch else figures.rearranged(case, deadline)
    for claim in built.problem.claims:
        if refuting := failing(claim, most_general(tried), deadline):
            return claim, refuting
    return None


def _other_placings(case: Problem, is_false: bool, deadline: float) -> list[str]:
    """A doubt, if letters that were not read fit other points as well, and change the verdict."""
    placings = matchings(case) if case.points and not case.is_sketch else []
    best = dict(placings[0][1]) if placings else {}
    for _, placing in placings if len(placings) > 1 else ():
        built = construct(relabelled(case, placing), deadline)
        fits = built.is_exact and not built.caveats
        if fits and (_counterexample(case, case, built, deadline) is not None) != is_false:
            moved = [name for name in {**best, **placing} if best.get(name) != placing.get(name)]
            return [
                f"The picture does not show which point is {listed(sorted(moved or best))}, and "
                f"the claim is {'true' if is_false else 'false'} for another choice."
            ]
    return []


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


def _proof(built: Construction, near: Sequence[Resolved], deadline: float) -> _Proof | None:
    """A proof that does without the theorem that the claim restates, if there is one."""
    if steps := by_coordinates(built.problem):
        return _Proof(steps, Additions(), list(built.problem.claims))
    try:
        proof = _set_up(built, deadline) or _searched(built, Budget(MAX_WORK, deadline))
    except FAILURES:
        if time.monotonic() > deadline:
            raise OutOfTime from None
        return None
    if proof and proof.restates is not None:
        with contextlib.suppress(*FAILURES):
            fuller = _searched(built, Budget(FULLER_WORK, deadline), proof.restates)
            return fuller if fuller and not _fault(fuller, near) else proof
    return proof


def _set_up(built: Construction, deadline: float) -> _Proof | None:
    claim, *others = built.problem.claims
    if built.resolved is None or others or not is_in_letters(claim):
        return None
    assert isinstance(claim, Equation)
    with contextlib.suppress(ExhaustedError):
        givens = Givens(built.resolved, built.resolved.points, built.problem)
        if steps := set_up(claim, givens, Search(givens, Budget(SETTING_UP_WORK, deadline))):
            return _Proof(steps, Additions(), [claim])
    return None


def _searched(built: Construction, budget: Budget, before: int | None = None) -> _Proof | None:
    """With `before`, only definitions and the theorems of earlier chapters are used."""
    resolved, claims = built.resolved, built.problem.claims
    assert resolved is not None
    givens = Givens(resolved, resolved.points, built.problem)
    options = [criteria(claim, givens, resolved) for claim in claims]
    givens.sketch.named = len(givens.sketch.lines)
    if before is not None:
        givens.claims = [claim for claim in givens.claims if chapter_of(claim) < before]
        options = [[way for way in ways if not way.is_theorem] for ways in options]
    # That "the longest side is the hypotenuse" may have come to AC = AC, which is no proof of it.
    is_empty = any(len(set(c.ids)) == 1 for ways in options for c in _lone_equalities(ways))
    if not all(options) or is_empty and built.problem.words:
        return None
    search = Search(givens, budget) if before is None else Search(givens, budget, stages(before))
    algebra = search.algebra
    algebra.may_look = False

    def met(criterion: Criterion) -> Needs | None:
        needs = [(condition, algebra.proof(condition)) for condition in criterion.conditions]
        found = [(condition, grounds) for condition, grounds in needs if grounds is not None]
        return found if len(found) == len(needs) else None

    if not search.run(lambda: all(any(map(met, ways)) for ways in options)):
        return None
    method = built.problem.method
    named = [way for ways in options for way in ways if method and way.reason.startswith(method)]
    budget.limit = budget.spent + SHORTENING_WORK
    with contextlib.suppress(ExhaustedError):
        while search.go_on() and not search.compares:
            continue
        search.run(lambda: not named or any(map(met, named)))
    budget.limit = budget.spent + WRITING_WORK
    planner = Planner(algebra)
    for quantity in givens.quantities:
        quantity.word *= not quantity.points or quantity.word.startswith("∠")

    def written(chosen: list[tuple[Fact, str, Needs]]) -> _Proof:
        route = Route(planner, search.claims, method=method, is_proof=True)
        route.find(None, [need for _, _, needs in chosen for need in needs])
        respell(
            givens.quantities,
            [condition for _, _, needs in chosen for condition, _ in needs],
            built.problem,
        )
        writer = ProofWriter(route, givens.style)
        for claim, reason, needs in chosen:
            ways = options[claims.index(claim)]
            alike = [way.conditions for way in ways if way.reason == reason]
            writer.conclude(claim, reason, needs, [one for one, *rest in alike if not rest])
        proof = _Proof(*writer.finish(), writer.asserted)
        # Where some given values have no part in the proof, a theorem is applied and not restated.
        measures = (g for g in built.problem.facts if stated_value(g.fact))
        if all(given in writer.given_at for given in measures):
            return proof._replace(restates=restated(options, search.claims))
        return proof

    def demerit(conclusion: tuple[Fact, str, Needs]) -> tuple[bool, bool, int]:
        steps = written([conclusion]).steps
        return not uses(steps, method), not steps[-1].reason.startswith(tests), len(steps)

    tests = tuple(way.reason for ways in options for way in ways)
    best = []
    for claim, ways in zip(claims, options, strict=True):
        ready = [(claim, way.reason, needs) for way in ways if (needs := met(way))]
        best.append(min(ready, key=demerit))
    return written(best)


def _lone_equalities(ways: Sequence[Criterion]) -> list[Claim]:
    return [c for way in ways if not way.reason for c in way.conditions if c.is_equality]


def _with_coordinates(fact: Fact, figure: Resolved) -> Fact:
    """A fact with the coordinates themselves in place of the letters for them, such as x₁."""
    meanings: dict[Expression, Expression] = {
        letter: Measure(axis, (Part("point", (name,)),))
        for name, letters in coordinates(figure).items()
        for letter, axis in zip(letters, ("abscissa", "ordinate"), strict=False)
    }
    return with_sides(fact, lambda side: substitute(side, lambda leaf: meanings.get(leaf, leaf)))


def _fault(proof: _Proof, near: Sequence[Resolved]) -> str | None:
    """Why a proof does not pass the check of its lines, if it does not."""
    if len(near) < FIGURES:
        return "Too few figures could be built to check the proof's lines on."
    for figure in near:
        points = plane.to_points(proof.additions.placed(plane.to_spots(figure.points)))
        for fact in proof.asserted:
            if not holds(_with_coordinates(fact, figure), replace(figure, points=points)):
                return (
                    f"The proof's line {stated(fact)} fails in another figure that meets the facts."
                )
    return None
