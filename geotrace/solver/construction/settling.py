"""Judge a fitted figure: whether its facts fix the goal, and at what value."""

from __future__ import annotations

import math

import numpy as np

from geotrace.algebra.budget import Budget
from geotrace.algebra.expression import Measure
from geotrace.algebra.records import replace
from geotrace.figure import plane
from geotrace.figure.problem import Problem
from geotrace.solver.construction import starts
from geotrace.solver.construction.extremes import extreme
from geotrace.solver.construction.fitting import fit
from geotrace.solver.construction.outcome import (
    SAME_EXACT,
    SAME_ROUNDED,
    Outcome,
    agree,
)
from geotrace.solver.construction.residuals import Array
from geotrace.solver.construction.soundness import EXACT, ROUNDED, errors_of, is_rigid
from geotrace.solver.construction.system import MAX_LOG_SCALE, System
from geotrace.solver.resolved import Resolved

# Each restart moves the points by this share of the way to their nearest neighbours.
SHAKES = [0.12, 0.12, 0.12, 0.06, 0.06]
ENOUGH_SHAKES = 3
# Starting values for the unknowns. The drawing may improve on the first.
UNKNOWN_STARTS = (10.0, 1.0, 40.0)
# An unknown that counts things may be this far from a whole number, for rounded measures.
NEARLY_WHOLE = 0.02
# The significant digits to which a greatest or least value is found, at best.
EXTREME_DIGITS = 8
# The measures that can be zero or negative.
SIGNED = ("abscissa", "ordinate", "bearing")


def settled(problem: Problem, system: System, figure: Array, budget: Budget) -> Outcome:
    """Judge a fitted figure: shake it, to see whether the goal comes back to the same value."""
    error = float(errors_of(system, figure[None])[0])
    if error > ROUNDED:
        return Outcome("impossible", problem, system.resolved, error=error)
    if error < EXACT and is_rigid(system, figure):
        others = figure[None]
    else:
        others = fit(
            system,
            starts.shaken(system, figure, SHAKES),
            budget.deadline,
            1e-2,
            enough=ENOUGH_SHAKES,
        )
        others = others[errors_of(system, others) < max(EXACT, 1.05 * error)]
    figures = np.concatenate([figure[None], others])
    values = system.values(figures).tolist()
    tolerance = SAME_EXACT if error < EXACT else SAME_ROUNDED
    is_fixed = len(values) > 1 and all(agree(values[0], value, tolerance) for value in values)
    if not is_fixed and problem.extreme and error < EXACT:
        best = extreme(system, figure, 1 if problem.extreme == "greatest" else -1, budget)
        if best is not None:
            figure, is_fixed = best, True
    unknowns = figures[:, 2 * system.count + 1 :]
    for unknown, column in zip(system.unknowns, unknowns.T, strict=True):
        is_settled = np.ptp(column) < NEARLY_WHOLE * SAME_ROUNDED
        if (
            unknown.name in problem.whole
            and is_settled
            and abs(math.remainder(column[0], 1)) > NEARLY_WHOLE
        ):
            return Outcome("impossible", problem, system.resolved)
    value, goal = float(system.values(figure[None])[0]), system.resolved.goal
    if problem.extreme:
        value = float(f"{value:.{EXTREME_DIGITS}g}")
    is_signed = isinstance(problem.goal, Measure) and problem.goal.kind in SIGNED
    if is_fixed and abs(value) < EXACT and isinstance(problem.goal, Measure) and not is_signed:
        return Outcome("unresolved", problem, reason="in the figure as read it is zero")
    if isinstance(goal, Measure) and not is_signed:
        is_other_way = goal.kind == "angle" and value > 180 and not _asks_for_arc(problem)
        value = 360 - value if is_other_way else abs(value)
    return Outcome(
        "determined" if is_fixed else "open",
        problem,
        as_built(system, figure),
        value if is_fixed else None,
        error,
        strain_of(system, figure),
        variants=tuple(zip(values, (spots_of(system, each) for each in figures), strict=True)),
    )


def _asks_for_arc(problem: Problem) -> bool:
    goal = problem.goal
    return isinstance(goal, Measure) and goal.kind == "arc" and len(goal.args[0].names) > 2


def as_built(system: System, figure: Array) -> Resolved:
    values = figure[2 * system.count + 1 :].tolist()
    unknowns = {unknown.name: value for unknown, value in zip(system.unknowns, values, strict=True)}
    return replace(
        system.resolved, points=plane.to_points(spots_of(system, figure)), unknowns=unknowns
    )


def spots_of(system: System, figure: Array) -> dict[str, complex]:
    values, count = figure.tolist(), system.count
    scale = math.exp(min(values[2 * count], MAX_LOG_SCALE))
    return {
        name: complex(values[i] * scale, values[count + i] * scale)
        for i, name in enumerate(system.names)
    }


def strain_of(system: System, figure: Array) -> float:
    """The root mean square change of log length and direction, beyond a turn and a resizing."""
    change = system.steps(figure) / system.drawn_steps
    if not len(change):
        return 0.0
    logs = np.log(change / np.add.reduce(change / np.abs(change)))
    logs -= np.add.reduce(logs) / len(logs)
    return math.sqrt(np.vdot(logs, logs).real / len(logs))
