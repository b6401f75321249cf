"""Weigh the routes' results against each other: verified, unverified or unsolved."""

from __future__ import annotations

import time
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from geotrace.errors import ProgramError
from geotrace.figure.facts import Relation
from geotrace.figure.problem import Given, Problem
from geotrace.solver.construction import Construction, OutOfTime
from geotrace.solver.construction.outcome import agree
from geotrace.solver.construction.search import RIVAL
from geotrace.solver.derivation.wording import stated
from geotrace.solver.programs import OPERATORS, closed_form, execute
from geotrace.solver.solution import ListedFact, Solution, Step

# A program agrees with a figure to within this share: an exact figure, and one of rounded numbers.
AGREE_EXACT, AGREE_ROUNDED = 1e-4, 1e-2
PROPOSED = "proposed by GeoX"


@dataclass(frozen=True)
class Witness:
    """A program that ran, with its result and its steps."""

    program: str
    numbers: tuple[str, ...]
    steps: tuple[Step, ...]
    value: float
    exact: str | None


def executed(beams: Iterable[tuple[str, Sequence[str]]], deadline: float) -> Iterator[Witness]:
    """The beams that execute, in order."""
    for program, numbers in beams:
        if (left := deadline - time.monotonic()) <= 0:
            raise OutOfTime
        try:
            result = execute(program, numbers, left)
        except ProgramError:
            if time.monotonic() > deadline:
                raise OutOfTime from None
            continue
        steps: list[list[str]] = []
        for token in program.split():
            if token in OPERATORS[result.language] or not steps:
                steps.append([])
            steps[-1].append(token)
        shown = tuple(Step(" ".join(step), PROPOSED) for step in steps)
        yield Witness(program, tuple(map(str, numbers)), shown, result.value, result.exact)


def confirms(witness: Witness | None, built: Construction) -> bool:
    if witness is None or built.value is None:
        return False
    return agree(witness.value, built.value, AGREE_EXACT if built.is_exact else AGREE_ROUNDED)


def judge(built: Construction, derived: Witness | None, proposed: Sequence[Witness]) -> Solution:
    """The verdict on a construction, the derivation's program, and GeoX's that executed.

    Only the first of GeoX's is a witness: picking a later one for its value would be circular.
    """
    problem, first = built.problem, proposed[0] if proposed else None
    doubts = [
        *(f"This was not understood: “{text}”." for text in problem.unread),
        *problem.caveats,
        *built.caveats,
    ]
    if built.value is None:
        if first is None:
            solution = unsolved(problem, " ".join([built.reason, *doubts]))
            return replace(solution, possible=built.possible)
        reasons = ["GeoX's program alone gives this answer.", built.reason, *doubts]
        return _from_program(built, first, reasons)
    for witness in (derived, first):
        if witness and confirms(witness, built):
            if witness is first and derived:
                doubts.append(f"The derivation gives {derived.value:.6g} instead.")
            return _from_program(built, witness, doubts)
    if derived:
        opening = f"The routes disagree: the constructed figure gives {built.value:.6g}"
        opening += f", and the derivation {derived.value:.6g}."
        # They part where a textbook's numbers cannot all hold, and its key follows the theorems.
        if not built.is_exact:
            return _from_program(built, derived, [opening, *doubts])
    elif first:
        opening = f"The routes disagree: the constructed figure gives {built.value:.6g}"
        opening += f", and GeoX's first program {first.value:.6g}."
    else:
        opening = "The constructed figure alone gives this answer; no program was found for it."
    if later := next((witness for witness in proposed if confirms(witness, built)), None):
        note = "The program shown is a later proposal of GeoX's, picked for its value."
        return _from_program(built, later, [opening, note, *doubts])
    measured = Step(
        f"{problem.goal} = {built.value:.6g}", "measured in a figure built to the facts"
    )
    # Adding zero turns the negative zero that rounding can leave into a plain one.
    return Solution(
        "unverified",
        answer=round(built.value, 10) + 0.0,
        exact=closed_form(built.value) if built.is_exact else None,
        steps=(*_assumptions(built), measured),
        facts=_listed(problem, built.assumed),
        reason=" ".join([opening, *doubts]),
    )


def unsolved(problem: Problem, reason: str, assumed: Sequence[str] = ()) -> Solution:
    return Solution("unsolved", facts=_listed(problem, assumed), reason=reason)


def out_of_time(time_limit: float, problem: Problem | None = None) -> Solution:
    return unsolved(problem or Problem(), f"The time limit of {time_limit:g} s was reached.")


def by_program_alone(problem: Problem, witness: Witness | None) -> Solution:
    """GeoX's answer with no help from the other routes."""
    if witness is None:
        return unsolved(problem, "None of GeoX's programs executes.")
    solution = _from_program(Construction(problem), witness, ["GeoX's program was not checked."])
    return replace(solution, steps=witness.steps)


def _from_program(built: Construction, witness: Witness, doubts: Sequence[str]) -> Solution:
    return Solution(
        "unverified" if doubts else "verified",
        answer=witness.value,
        exact=witness.exact,
        program=witness.program,
        numbers=witness.numbers,
        steps=(*_assumptions(built), *witness.steps),
        facts=_listed(built.problem, built.assumed),
        reason=" ".join(doubts) or None,
    )


def _listed(problem: Problem, assumed: Sequence[str] = ()) -> tuple[ListedFact, ...]:
    facts = [
        ListedFact(str(given), "assumed" if given.alternatives else given.origin)
        for given in problem.facts
    ]
    return tuple(dict.fromkeys([*facts, *(ListedFact(words, "assumed") for words in assumed)]))


def _assumptions(built: Construction) -> list[Step]:
    """What was assumed. The picture's other readings matter only if one gives another answer."""
    in_doubt = any(caveat.startswith(RIVAL) for caveat in built.caveats)
    steps = [Step(words, "assumed from the drawing") for words in built.assumed]
    for given in built.problem.facts:
        if given.alternatives and in_doubt:
            others = " or ".join(map(stated, given.alternatives))
            steps.append(Step(stated(given), f"assumed; the picture could also mean {others}"))
        elif given.origin == "assumed" and not given.alternatives:
            grounds = f": {given.reason}" if given.reason else ""
            steps += [Step(stated(given), f"assumed{grounds}")] * (not _only_names(given))
    return steps


def _only_names(given: Given) -> bool:
    """Whether a fact says no more than that three points are a triangle's corners."""
    fact = given.fact
    return isinstance(fact, Relation) and fact.kind == "polygon" and len(fact.args[0].names) == 3
