"""What comes of fitting a problem, and of several figures that fit it."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from geotrace.figure.problem import Problem
from geotrace.solver.construction.soundness import EXACT, ROUNDED
from geotrace.solver.resolved import Resolved

State = Literal["determined", "open", "ambiguous", "impossible", "unresolved"]

# Fits from different starts agree on the goal to within this share: exact ones, and rounded ones.
SAME_EXACT, SAME_ROUNDED = 2e-5, 1e-3


@dataclass(frozen=True)
class Outcome:
    """What came of fitting a problem.

    `resolved` holds the constructed points, in the problem's units. `error` is the largest
    residual, and `strain` how far the drawing had to be bent. `variants` are other figures that
    fit, each with its value of the goal. An ambiguous outcome has the `possible` values.
    `agreeing` are the other cases and choices that give the same value.
    """

    state: State
    problem: Problem
    resolved: Resolved | None = None
    value: float | None = None
    error: float = math.inf
    strain: float = 0.0
    reason: str = ""
    variants: tuple[tuple[float, dict[str, complex]], ...] = field(default=(), repr=False)
    possible: tuple[float, ...] = ()
    agreeing: tuple[Outcome, ...] = field(default=(), repr=False)

    @property
    def is_exact(self) -> bool:
        return self.error < EXACT


def agree(first: float, second: float, share: float) -> bool:
    return abs(first - second) <= share * max(abs(first), abs(second), 1e-2)


def together(outcomes: Sequence[Outcome]) -> Outcome:
    """What follows when any of several figures may be the one that is meant."""
    for outcome in outcomes:
        if outcome.state == "unresolved":
            return outcome
    fitting = [outcome for outcome in outcomes if outcome.state != "impossible"]
    fitting = [outcome for outcome in fitting if outcome.is_exact] or fitting
    if len(fitting) < 2:
        return [*fitting, *outcomes][0]
    if loose := [outcome for outcome in fitting if outcome.value is None and not outcome.possible]:
        return loose[0]
    first, values = fitting[0], list[float]()
    for outcome in fitting:
        values += outcome.possible if outcome.value is None else [outcome.value]
    if first.problem.extreme:
        sign = 1 if first.problem.extreme == "greatest" else -1
        return max(fitting, key=lambda outcome: sign * (outcome.value or 0))
    distinct = [
        values[i] for i in firsts_of_each(values, SAME_EXACT if first.is_exact else ROUNDED)
    ]
    if len(distinct) == 1:
        others = (each for other in fitting[1:] for each in (other, *other.agreeing))
        return replace(first, agreeing=(*first.agreeing, *others))
    possible = tuple(sorted(round(value, 9) + 0.0 for value in distinct))
    listed = ", ".join(f"{value:.6g}" for value in possible[:-1]) + f" and {possible[-1]:.6g}"
    reason = f"the facts allow more than one figure, with the answers {listed}"
    return replace(first, state="ambiguous", value=None, reason=reason, possible=possible)


def firsts_of_each(values: Sequence[float], share: float) -> list[int]:
    """The index of the first of each set of values that agree."""
    firsts: list[int] = []
    for index, value in enumerate(values):
        if math.isfinite(value) and not any(agree(value, values[i], share) for i in firsts):
            firsts.append(index)
    return firsts
