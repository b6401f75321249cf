"""Find the kinds of relation whose lowering says more than they do.

A figure built to such a lowering meets every stated fact, so the check cannot see the fault in it.
It shows the other way round: some figure that the check accepts does not meet the lowering.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from geotrace.algebra.expression import number
from geotrace.figure import plane
from geotrace.figure.drawing import Unresolved
from geotrace.figure.facts import Fact, Relation, parts_of
from geotrace.figure.grammar import parse_fact
from geotrace.figure.problem import Given, Problem, Ring
from geotrace.solver import kinds
from geotrace.solver.checking.check import holds
from geotrace.solver.checking.specimens import SPECIMENS, Specimen
from geotrace.solver.construction.soundness import EXACT, errors_of
from geotrace.solver.construction.system import System
from geotrace.solver.resolved import Resolved
from geotrace.solver.resolving.lowering import resolve

# Turns a specimen off the axes, so that none of its lines is level by accident.
_TILT = 0.93 + 0.37j
# The records that have met all their specimens, so that each is tried once in a process.
_sound: set[tuple[str, kinds.Kind[list[Fact]]]] = set()


def excesses(*problems: Problem) -> tuple[str, ...]:
    """A sentence for each kind of relation in some problems that is lowered to too much."""
    givens = (given for each in problems for case in (each, *each.cases) for given in case.facts)
    examples = {given.fact.kind: given for given in givens if isinstance(given.fact, Relation)}
    return tuple(
        f"The solver takes “{given}” to say more than it does."
        for kind, given in examples.items()
        if not is_sound(kind)
    )


def is_sound(kind: str) -> bool:
    """Whether each of a kind's specimens that the check accepts meets its lowering too."""
    record = kind, kinds.RELATIONS[kind]
    if record not in _sound:
        try:
            problems = (problem for specimen in SPECIMENS[kind] for problem in posed(specimen))
            if all(_is_allowed(problem) for problem in problems if is_borne_out(problem)):
                _sound.add(record)
        except Unresolved:
            return False
    return record in _sound


def posed(specimen: Specimen) -> Iterator[Problem]:
    """A specimen as a problem, and then its mirror image."""
    facts = tuple(Given(parse_fact(text), "question") for text in specimen.facts.split(";"))
    parts = dict.fromkeys(part for given in facts for part in parts_of(given.fact))
    spots = {name: specimen.spots[name] * _TILT for part in parts for name in part.points}
    radii = (part.names for part in parts if part.kind == "circle" and len(part.names) == 2)
    rings = tuple(Ring(center, (rim,), abs(spots[rim] - spots[center])) for center, rim in radii)
    for figure in (spots, {name: spot.conjugate() for name, spot in spots.items()}):
        yield Problem(facts, number(1), plane.to_points(figure), circles=rings)


def is_borne_out(problem: Problem) -> bool:
    resolved = resolve(problem)
    return all(holds(given.fact, resolved) for given in problem.facts)


def _is_allowed(problem: Problem) -> bool:
    """Whether a figure meets its facts' lowering: as a picture, and in some option without one."""
    unplaced, (*others, last) = frozenset(problem.points), problem.facts
    undrawn = resolve(problem, unplaced)
    options = (
        resolve(replace(problem, facts=(*others, replace(last, option=option))), unplaced)
        for option in range(1, dict(undrawn.choices).get(last, 1))
    )
    return _is_met(resolve(problem)) and (_is_met(undrawn) or any(map(_is_met, options)))


def _is_met(resolved: Resolved) -> bool:
    system = System(resolved)
    with np.errstate(all="ignore"):
        return not resolved.ignored and bool(errors_of(system, system.start(1)[None])[0] < EXACT)
