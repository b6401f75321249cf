"""Worked examples: a problem with the derivation's program, and the variants that it yields."""

from __future__ import annotations

import itertools
import math
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random

from geotrace.algebra.expression import (
    Measure,
    evaluate,
    is_constant,
    number,
)
from geotrace.dataset_builders.geox.formulas import ProgramFormula, inverted, renumbered, shortened
from geotrace.dataset_builders.geox.goals import telling_measures
from geotrace.figure.facts import Equation, parts_of
from geotrace.figure.problem import Given, Problem
from geotrace.solver.construction import OutOfTime, construct
from geotrace.solver.derivation import derive
from geotrace.solver.proposals.grammar import ProgramGrammar
from geotrace.solver.proposals.posing import (
    Posed,
    abridge_resolved,
    abridge_unresolved,
    goal_numbers,
    without_idle_letters,
)
from geotrace.solver.resolved import Premise, Resolved
from geotrace.solver.solution import Step

# A program gives the known answer if it is within this share of it, or rounds to its one decimal.
RIGHT = 0.01
# Longer programs teach a small model nothing, and cost the most to read.
MOST_WORDS = 32
# The other goals that are tried in one figure; each costs a derivation.
GOALS_TRIED = 3


@dataclass(frozen=True)
class ProgramExample:
    """A problem whose `program`, on `posed.numbers`, executes to `answer`.

    It `fits_picture` unless a number that is written in the picture has been taken away.
    """

    variant: str
    problem: Problem
    resolved: Resolved
    posed: Posed
    program: str
    answer: float
    steps: tuple[Step, ...] = ()
    fits_picture: bool = True

    @property
    def formula(self) -> ProgramFormula:
        return ProgramFormula(self.program, self.posed.numbers)


def is_right(value: float | None, known: float) -> bool:
    return value is not None and (
        math.isclose(value, known, rel_tol=RIGHT) or round(value, 1) == known
    )


def work(problem: Problem, known: float | None, time_limit: float) -> ProgramExample | None:
    """Derive a program. With no `known` answer, the constructed figure's is taken.

    The construction and the derivation may each take `time_limit` seconds.
    """
    try:
        built = construct(problem, time.monotonic() + time_limit)
    except OutOfTime:
        return None
    if built.resolved is None or built.value is None:
        return None
    known = built.value if known is None else known
    if not is_right(built.value, known):
        return None
    resolved = replace(without_idle_letters(built.resolved), unplaced=frozenset())
    if (found := derive(resolved, resolved.points, time.monotonic() + time_limit)) is None:
        return None
    formula = ProgramFormula(found.program, tuple(found.numbers))
    example = _checked("original", problem, resolved, formula, known)
    return example and replace(example, steps=tuple(found.steps))


def reversals(example: ProgramExample) -> Iterator[ProgramExample]:
    """The problems in which the answer is given, and one of the givens is asked for."""
    problem, resolved, numbers = example.problem, example.resolved, example.posed.numbers
    if problem.goal is None or not any(parts_of(problem.goal)):
        return
    answer = number(f"{example.answer:.4f}")
    told = Given(Equation(problem.goal, answer), "question")
    for premise in resolved.premises:
        fact, source = premise.fact, premise.source.fact
        if not (isinstance(fact, Equation) and isinstance(source, Equation)):
            continue
        places = [i for i in example.formula.used if numbers[i] == str(fact.right)]
        if len(places) != 1 or not is_constant(fact.right) or not isinstance(source.left, Measure):
            continue
        if (formula := inverted(example.formula, places[0], str(answer))) is None:
            continue
        facts = [given for given in problem.facts if given != premise.source]
        premises = [other for other in resolved.premises if other != premise]
        premises.append(Premise(Equation(resolved.goal, answer), told))
        found = _checked(
            "reversed",
            replace(problem, facts=(*facts, told), goal=source.left),
            replace(resolved, premises=tuple(premises), goal=fact.left),
            formula,
            evaluate(fact.right),
        )
        if found:
            yield replace(found, fits_picture=premise.source.origin != "picture")


def other_goals(
    example: ProgramExample, rng: Random, time_limit: float
) -> Iterator[ProgramExample]:
    """The problems that ask, of the same givens, for another angle or length."""
    resolved = example.resolved
    for goal, value in itertools.islice(telling_measures(resolved, rng), GOALS_TRIED):
        asked = replace(resolved, goal=goal)
        if found := derive(asked, asked.points, time.monotonic() + time_limit):
            formula = ProgramFormula(found.program, tuple(found.numbers))
            problem = replace(example.problem, goal=goal)
            other = _checked("other goal", problem, asked, formula, value)
            if other and other.formula.used:
                yield replace(other, steps=tuple(found.steps))


def in_outline(example: ProgramExample) -> ProgramExample | None:
    """The example as it is posed when its names cannot be found in the picture."""
    posed = abridge_unresolved(example.problem)
    formula = renumbered(example.formula, posed.numbers)
    if formula is None or not is_right((formula := shortened(formula)).value(), example.answer):
        return None
    return replace(example, variant="outline", posed=posed, program=formula.program)


def _checked(
    variant: str, problem: Problem, resolved: Resolved, formula: ProgramFormula, known: float
) -> ProgramExample | None:
    # What the construction had to assume is not known when GeoX is asked.
    stated = tuple(p for p in resolved.premises if p.source.origin != "assumed")
    posed = abridge_resolved(replace(resolved, premises=stated), goal_numbers(problem))
    if (own := renumbered(formula, posed.numbers)) is None:
        return None
    program, numbers = short = shortened(own)
    value = short.value()
    if value is None or not is_right(value, known) or len(program.split()) > MOST_WORDS:
        return None
    if not ProgramGrammar(numbers).admits(program):
        return None
    return ProgramExample(variant, problem, resolved, posed, program, value)
