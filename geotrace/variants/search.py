"""Put proposed numbers to the solver, draw them, and read the drawing back."""

from __future__ import annotations

import math
import random
from collections.abc import Callable
from dataclasses import dataclass

from geotrace.figure.figure import Figure
from geotrace.solver.solution import Solution
from geotrace.variants.choosing import Chooser
from geotrace.variants.drawing import picture_of
from geotrace.variants.numerals import Values
from geotrace.variants.plainness import is_as_plain, works_alike
from geotrace.variants.template import Template

# The search is bounded by counts: the draws of numbers and the solver's trials that it starts with,
# and those that each variant adds.
DRAWS, TRIALS = (4000, 300), (20, 6)
# Why numbers were turned down, the latest stage first.
MISREAD, CROWDED, NOT_PLAIN, UNVERIFIED = REFUSALS = (
    "its redrawn picture does not solve to the same answer",
    "its figure has no room for its labels when it is drawn to scale",
    "no other numbers that were tried give as plain an answer",
    "no other numbers that were tried give a verified answer",
)

Solve = Callable[[Figure | bytes | None, str], Solution]


@dataclass(frozen=True)
class Variant:
    """A problem with other numbers. It has a `figure` if the original had a picture."""

    question: str
    figure: Figure | None
    solution: Solution


def confirms(solution: Solution, other: Solution) -> bool:
    """Whether a solution is verified, with the other's answers."""
    ours, theirs = ([part.answer or 0.0 for part in s.parts or (s,)] for s in (solution, other))
    is_same = len(ours) == len(theirs) and all(map(math.isclose, ours, theirs))
    return solution.status == "verified" and is_same


class VariantSearch:
    """The variants of one template, which get pictures if it `is_pictured`."""

    def __init__(self, template: Template, is_pictured: bool, solve: Solve) -> None:
        self._template, self._is_pictured, self._solve = template, is_pictured, solve
        self._original = solve(template.figure, template.question)
        self._refusals: set[str] = set()

    @property
    def refusal(self) -> str:
        """Why the numbers that came furthest were turned down."""
        return min(self._refusals, key=REFUSALS.index, default=NOT_PLAIN)

    def run(self, count: int, rng: random.Random, time_limit: float) -> list[Variant]:
        """Numbers that repeat an answer, or make the working less plain, are a last resort."""
        chooser = Chooser(self._template, self._original, rng, time_limit)
        found, reserve = list[Variant](), list[Values]()
        trials, answers = TRIALS[0] + count * TRIALS[1], {round(self._original.answer or 0, 6)}
        for values, foreseen in chooser.proposals(DRAWS[0] + count * DRAWS[1]):
            if foreseen is not None and round(foreseen, 6) in answers:
                reserve.append(values)
                continue
            if solution := self._solved(values):
                answer = round(solution.answer or 0, 6)
                # Answers that differ may be the same once they are rounded as asked.
                is_repeat = solution.text in (
                    self._original.text,
                    *(v.solution.text for v in found),
                )
                if answer in answers or is_repeat or not works_alike(solution, self._original):
                    reserve.append(values)
                elif variant := self._drawn(values, solution):
                    found.append(variant)
                    answers.add(answer)
            if len(found) == count or not (trials := trials - 1):
                break
        for values in reserve[: TRIALS[1] + 2 * count]:
            if len(found) < count and (solution := self._solved(values)):
                found += filter(None, [self._drawn(values, solution)])
        return found

    def _solved(self, values: Values) -> Solution | None:
        question, figure = self._template.filled(values)
        solution = self._solve(figure, question)
        new, old = (each.parts or (each,) for each in (solution, self._original))
        if solution.status != "verified" or len(new) != len(old):
            self._refusals.add(UNVERIFIED)
        elif all(is_as_plain(p.answer or 0, p.exact, o) for p, o in zip(new, old, strict=True)):
            return solution
        else:
            self._refusals.add(NOT_PLAIN)
        return None

    def _drawn(self, values: Values, solution: Solution) -> Variant | None:
        question, figure = self._template.filled(values)
        if not self._is_pictured:
            return Variant(question, None, solution)
        if (picture := picture_of(question, figure)) is None:
            self._refusals.add(CROWDED)
        elif confirms(read_back := self._solve(picture.to_png(), question), solution):
            return Variant(question, picture, read_back)
        else:
            self._refusals.add(MISREAD)
        return None
