"""Fit one reading of a problem, and find out whether its facts fix the goal."""

from __future__ import annotations

import math
from dataclasses import dataclass, field, replace
from typing import Literal

import numpy as np

from geotrace.algebra.expression import Measure
from geotrace.figure import plane
from geotrace.figure.problem import Problem, Resolved
from geotrace.solver.construction.arrangement import MARGIN, openings
from geotrace.solver.construction.fitting import fit
from geotrace.solver.construction.sketching import missing_points, sketches
from geotrace.solver.construction.system import System, Vector
from geotrace.solver.resolving import Unresolved, resolve

State = Literal["determined", "open", "ambiguous", "impossible", "unresolved"]

# Residuals, in radians or as ratios: of facts that hold exactly, and of rounded textbook numbers.
EXACT = 1e-7
ROUNDED = 0.012
# Fits from different starts agree on the goal to within this share: exact ones, and rounded ones.
SAME_EXACT, SAME_ROUNDED = 2e-5, 1e-3
# A restart moves each point by this share of the way to its nearest neighbour.
SHAKE = 0.12
RESTARTS = 3
# Two points have run together if this share of the figure's size parts them; or, in a fit that is
# not exact, if they have closed to SHRUNK of their drawn distance.
COLLAPSED, SHRUNK = 2e-4, 0.08
# Starting values for the unknowns, and whether the drawing may first improve on them.
UNKNOWN_STARTS = ((10.0, True), (1.0, False), (40.0, False))
# Sketches to try for points that are not drawn, and how many that fit are enough to compare.
MAX_SKETCHES, ENOUGH_SKETCHES = 24, 8


@dataclass(frozen=True)
class Outcome:
    """What came of fitting a problem.

    `resolved` holds the constructed points, in the problem's units. `error` is the largest
    residual, and `strain` how far the drawing had to be bent. `variants` are other figures that
    fit, each with its value of the goal.
    """

    state: State
    problem: Problem
    resolved: Resolved | None = None
    value: float | None = None
    error: float = math.inf
    strain: float = 0.0
    reason: str = ""
    variants: tuple[tuple[float, dict[str, complex]], ...] = field(default=(), repr=False)

    @property
    def is_exact(self) -> bool:
        return self.error < EXACT


def build(
    problem: Problem, deadline: float, rearrange: bool = False, thorough: bool = True
) -> Outcome:
    """Construct the figure. With `rearrange`, it need not keep the drawing's arrangement.

    Unless `thorough`, undrawn points get a few sketches only: enough to see if the facts can hold.
    """
    try:
        if missing_points(problem):
            return _build_from_sketches(problem, deadline, thorough)
        return _build_as_drawn(problem, deadline, rearrange)
    except Unresolved as error:
        return Outcome("unresolved", problem, reason=str(error))


def agree(first: float, second: float, share: float) -> bool:
    return abs(first - second) <= share * max(abs(first), abs(second), 1e-2)


def _build_as_drawn(problem: Problem, deadline: float, rearrange: bool = False) -> Outcome:
    resolved = resolve(problem)
    system = System(resolved, () if rearrange else openings(resolved))
    variables, error = _best_fit(system, deadline)
    if error > ROUNDED or (rearrange and (error > EXACT or _has_flat_corner(system, variables))):
        return Outcome("impossible", problem, resolved, error=error)
    value = system.value(variables)
    variants = [(value, _spots(system, variables))]
    random = np.random.default_rng(0)
    tolerance = SAME_EXACT if error < EXACT else SAME_ROUNDED
    for attempt in range(2 * RESTARTS):
        shaken = _shaken(system, variables, random, SHAKE / (1 + attempt // RESTARTS))
        other = fit(system, shaken, deadline, damping=1e-2)
        if _error(system, other) < max(EXACT, 1.05 * error):
            variants.append((system.value(other), _spots(system, other)))
        if len(variants) == RESTARTS:
            break
    is_fixed = len(variants) > 1 and all(agree(value, v, tolerance) for v, _ in variants)
    if is_fixed and abs(value) < EXACT and isinstance(problem.goal, Measure):
        return Outcome("unresolved", problem, reason="in the figure as read it is zero")
    if isinstance(resolved.goal, Measure) and resolved.goal.kind == "angle" and value > 180:
        value = value if _asks_for_arc(problem) else 360 - value
    return Outcome(
        "determined" if is_fixed else "open",
        problem,
        replace(resolved, points=plane.to_points(variants[0][1])),
        (abs(value) if isinstance(resolved.goal, Measure) else value) if is_fixed else None,
        error,
        _strain(system, variables),
        variants=tuple(variants),
    )


def _asks_for_arc(problem: Problem) -> bool:
    goal = problem.goal
    return isinstance(goal, Measure) and goal.kind == "arc" and len(goal.args[0].names) > 2


def _best_fit(system: System, deadline: float) -> tuple[Vector, float]:
    fits = []
    with np.errstate(all="ignore"):
        for unknown, from_drawing in UNKNOWN_STARTS[: None if system.unknowns else 1]:
            start = system.start(unknown)
            if from_drawing:
                start = fit(system, start, deadline, rigid=True)
            variables = fit(system, start, deadline)
            fits.append((variables, _error(system, variables)))
            if fits[-1][1] < EXACT:
                break
    return min(fits, key=lambda found: round(found[1], 5))


def _error(system: System, variables: Vector) -> float:
    """The largest residual; infinite for a figure that fits only by falling flat or collapsing."""
    errors = np.abs(system.residuals(variables))
    error = float(errors.max(initial=0.0))
    if not math.isfinite(error) or error > ROUNDED:
        return error if math.isfinite(error) else math.inf
    lengths = np.abs(system.steps(variables))
    if not len(lengths):
        return error
    if lengths.min() < COLLAPSED * lengths.max():
        return math.inf
    if error > EXACT:
        shrinking = lengths / np.abs(system.steps(system.start(0)))
        is_drawn = not system.resolved.unplaced
        if errors[system.fact_count :].any() or (
            is_drawn and shrinking.min() < SHRUNK * np.median(shrinking)
        ):
            return math.inf
    return error


def _has_flat_corner(system: System, variables: Vector) -> bool:
    spots = _spots(system, variables)
    return any(
        plane.slant(spots[start] - spots[vertex], spots[end] - spots[vertex]) < MARGIN
        for start, vertex, end, _, high in openings(system.resolved)
        if high == 180 - MARGIN
    )


def _spots(system: System, variables: Vector) -> dict[str, complex]:
    positions = system.positions(variables) * system.scale(variables)
    return dict(zip(system.names, positions.tolist(), strict=True))


def _shaken(system: System, variables: Vector, random: np.random.Generator, share: float) -> Vector:
    spots = system.positions(variables)
    gaps = np.abs(spots[:, None] - spots) + 1e9 * np.eye(system.count)
    room = np.clip(gaps.min(axis=1, initial=1.0), 0.02, None)
    unknowns = np.abs(variables[2 * system.count + 1 :]) / 2 + 0.1
    reach = np.concatenate([room, room, [2.0], unknowns])
    return variables + share * reach * random.standard_normal(system.size)


def _strain(system: System, variables: Vector) -> float:
    """The root mean square change of log length and direction, beyond a turn and a resizing."""
    change = system.steps(variables) / system.steps(system.start(0))
    if not len(change):
        return 0.0
    logs = np.log(change / (change / np.abs(change)).mean())
    return float(np.sqrt(np.mean(np.abs(logs - logs.mean()) ** 2)))


def _build_from_sketches(problem: Problem, deadline: float, thorough: bool) -> Outcome:
    """Place the undrawn points from several sketches. The figures that fit must all agree."""
    unplaced = frozenset(missing_points(problem))
    found: list[Outcome] = []
    failure: Outcome | None = None
    # Drawn points leave the others few places to go.
    anchored = 3 if len(problem.points) > 2 else 1
    enough = (2 if problem.turns else ENOUGH_SKETCHES // anchored + 1) if thorough else 1
    for sketch in sketches(problem, MAX_SKETCHES // (1 if thorough else 3) // anchored):
        resolved = resolve(sketch, unplaced)
        system = System(resolved, openings(resolved))
        variables, error = _best_fit(system, deadline)
        failure = failure or Outcome("impossible", problem, resolved, error=error)
        if error > ROUNDED:
            continue
        spots = _spots(system, variables)
        factor = plane.extent(system.spots.values()) / system.scale(variables)
        middle = sum(system.spots.values()) / len(spots)
        points = plane.to_points({name: middle + factor * spots[name] for name in sketch.points})
        circles = tuple(replace(c, radius=0.0) if c.points else c for c in problem.circles)
        drawn = replace(problem, points=points, circles=circles)
        outcome = replace(_build_as_drawn(drawn, deadline), problem=problem, strain=0.0)
        if outcome.state == "open" and outcome.is_exact:
            return outcome
        if outcome.value is not None:
            found.append(outcome)
            found = [other for other in found if other.is_exact] or found
            first, tolerance = found[0], SAME_EXACT if found[0].is_exact else 10 * SAME_ROUNDED
            if first.value is not None and not agree(first.value, found[-1].value or 0, tolerance):
                values = " and ".join(f"{o.value:.6g}" for o in (first, found[-1]))
                reason = f"the facts allow more than one figure, with the answers {values}"
                return replace(first, state="ambiguous", value=None, reason=reason)
            if len(found) >= enough:
                break
        elif outcome.state == "open":
            failure = outcome
    assert failure is not None
    return found[0] if found else failure
