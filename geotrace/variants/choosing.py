"""Propose new numbers for a template.

A solution's program runs on other numbers hundreds of times faster than the solver does, so it
sifts thousands of draws for the few with a plain answer. The solver has the last word on each.
"""

from __future__ import annotations

import itertools
import math
import random
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from geotrace.algebra.expression import Number
from geotrace.algebra.units import ANGLE
from geotrace.errors import ProgramError
from geotrace.figure.facts import Equation
from geotrace.language.posing import pose
from geotrace.solver.programs import execute
from geotrace.solver.programs.executor import Result
from geotrace.solver.solution import Solution
from geotrace.solver.solve import solve_problem
from geotrace.variants.numerals import Values, numerals_in, reads_well, rewritten
from geotrace.variants.plainness import is_as_plain, places_of
from geotrace.variants.template import Blank, Template

# A number changes by up to the first factor at the first draw, and the second at the last.
FACTORS = (1.4, 3.0)
# Likewise an angle, by degrees. It keeps this far from a multiple of 90°, unless it was nearer.
DEGREES, CLEAR_OF_RIGHT = (15, 40), 12
# Likewise a small number may move by so many of its last digit, whatever factor that is.
LEAST_REACH = (1.5, 10)
# The chance that a number stays, as the 30° must that gives a whole answer.
STAYS = 0.15
# The share of draws that enlarge the whole figure, by a fraction with terms up to LARGEST_TERM.
ENLARGED, LARGEST_TERM = 0.2, 12
# Numbers stay multiples of the largest of these that they share, if they are at least four of it.
ROUND_STEPS = (1000, 500, 100, 50, 10, 5)
# A rounded measure is within this share of what the others make it.
ROUNDED = 0.01


class Chooser:
    """Draws numbers like a template's. One that follows from the others is worked out instead."""

    def __init__(
        self, template: Template, original: Solution, rng: random.Random, time_limit: float
    ) -> None:
        self._template, self._rng = template, rng
        self._parts = original.parts or (original,)
        self._dependent = _dependent(template, time_limit)
        self._free = [blank for blank in template.blanks if blank not in self._dependent]
        # A program that holds a converted number, as 1.25 for 1250 m, cannot be given a new one.
        held = {n.value for part in self._parts for t in part.numbers for n in numerals_in(t)}
        self._can_predict = held >= {blank.value for blank in self._free}

    def proposals(self, draws: int) -> Iterator[tuple[Values, float | None]]:
        """New values for the old, the nearest first, each with its answer if that is foreseen."""
        seen = {tuple(blank.value for blank in self._template.blanks)}
        for draw in range(draws):
            progress = draw / draws
            values = (self._enlarged if self._rng.random() < ENLARGED else self._drawn)(progress)
            key = tuple(values.get(blank.value, blank.value) for blank in self._free)
            if key in seen or key == tuple(blank.value for blank in self._free):
                continue
            seen.add(key)
            try:
                if not (self._complete(values) and self._suits(values)):
                    continue
                results = [_run(part, values) for part in self._parts if self._can_predict]
            except ProgramError:
                continue
            pairs = zip(results, self._parts, strict=False)
            if all(is_as_plain(result.value, result.exact, part) for result, part in pairs):
                yield values, results[0].value if results else None

    def _drawn(self, progress: float) -> dict[Fraction, Fraction]:
        values = {}
        for blank in self._free:
            old, step = blank.value, self._step(blank, keeps_round=progress < 0.5)
            if blank.kind == ANGLE:
                reach = _between(DEGREES, progress)
                low, high = old - reach, old + reach
            else:
                factor, least = _between(FACTORS, progress), step * _between(LEAST_REACH, progress)
                low, high = min(old / factor, old - least), max(old * factor, old + least)
            lowest = max(1, math.ceil(low / step))
            new = step * self._rng.randint(lowest, max(lowest, math.floor(high / step)))
            values[old] = old if self._rng.random() < STAYS * min(1.0, 50 * progress) else new
        return values

    def _step(self, blank: Blank, keeps_round: bool) -> Fraction:
        alike = [other.value for other in self._template.blanks if other.kind == blank.kind]
        for step in ROUND_STEPS if keeps_round else ():
            if all(value % step == 0 and value >= 4 * step for value in alike):
                return Fraction(step)
        return Fraction(1, 10**blank.places)

    def _enlarged(self, progress: float) -> dict[Fraction, Fraction]:
        factor = Fraction(*(self._rng.randint(1, LARGEST_TERM) for _ in range(2)))
        if max(factor, 1 / factor) > 1 + progress * (LARGEST_TERM / 2 - 1):
            factor = Fraction(1)
        return {blank.value: blank.value * factor**blank.kind.length for blank in self._free}

    def _complete(self, values: dict[Fraction, Fraction]) -> bool:
        """Work out the dependent numbers. They may be rounded only where the original's were."""
        for blank, solution in reversed(self._dependent.items()):
            value = _run(solution, values).value
            values[blank.value] = Fraction(f"{value:.{blank.places}f}")
            was_exact = math.isclose(solution.answer or 0, blank.value)
            if was_exact and not math.isclose(value, values[blank.value]):
                return False
        return True

    def _suits(self, values: Values) -> bool:
        """Each number is like the old one, and the larger of two is still the larger."""
        blanks, question = self._template.blanks, self._template.question
        return (
            all(_is_like(values[blank.value], blank) for blank in blanks)
            and all(
                (values[one.value] - values[other.value]) * (one.value - other.value) > 0
                for one, other in itertools.combinations(blanks, 2)
                if one.kind == other.kind
            )
            and reads_well(rewritten(question, values, self._template.numerals), question)
        )


def _between(ends: tuple[float, float], progress: float) -> float:
    return ends[0] + progress * (ends[1] - ends[0])


def _is_like(new: Fraction, blank: Blank) -> bool:
    old, places = blank.value, places_of(float(new))
    if new <= 0 or places is None or not (places_of(float(old)) or 0) <= places <= blank.places:
        return False
    if blank.kind != ANGLE:
        return (new != 1 or old == 1) and (old >= 100 or new < 100 or blank.kind.length > 0)
    clearance = min(CLEAR_OF_RIGHT, abs(math.remainder(old, 90)))
    return new // 90 == old // 90 and abs(math.remainder(new, 90)) >= clearance


def _run(solution: Solution, values: Values) -> Result:
    return execute(solution.program or "", [rewritten(text, values) for text in solution.numbers])


def _dependent(template: Template, time_limit: float) -> dict[Blank, Solution]:
    """The numbers that the others determine, such as a right triangle's third side, each with the
    solution that finds it."""
    problem, found = pose(template.figure, template.question), {}
    for blank in template.blanks[::-1] if len(template.blanks) > 1 and not problem.cases else ():
        match blank.facts:
            case [Equation(measure, Number(blank.value))]:
                facts = tuple(given for given in problem.facts if given.fact not in blank.facts)
                rest = replace(problem, facts=facts, goal=measure, method=None)
            case _:
                continue
        solution = solve_problem(rest, time_limit=time_limit)
        is_found = solution.status == "verified" and solution.answer is not None
        if is_found and math.isclose(solution.answer or 0, blank.value, rel_tol=ROUNDED):
            problem, found[blank] = rest, solution
    return found
