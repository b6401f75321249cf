"""The last resort for equations that elimination cannot solve: Newton's method from many starts."""

from __future__ import annotations

import math
from collections.abc import Callable

import numpy as np

from geotrace.algebra.budget import Budget
from geotrace.algebra.expression import OPERATIONS
from geotrace.algebra.real import Real
from geotrace.solver.programs.terms import EquationSystem

STARTS = 24
ITERATIONS = 60
# So many terms in decimals take as long as one in exact numbers, which is the unit of work.
TERMS_PER_WORK = 4
# Starts are spread between these sizes, which cover lengths and angles in degrees.
SMALLEST, LARGEST = 0.5, 180.0
# Unknowns are searched as logarithms, so that they stay positive. A step changes one by at most
# this, and one beyond the bound has run off to zero or infinity.
MAX_STEP, BOUND = 0.7, 16.0
DIFFERENCE = 1e-6
SOLVED = 1e-12
# A direction in which the residuals change less than this, relative to the steepest, is free.
FLAT = 1e-7
MOVES = 1e-4


def search(
    system: EquationSystem, known: dict[int, Real], goal: int, budget: Budget
) -> float | None:
    """The goal's smallest value with every unknown positive, or None if none is pinned down."""
    fixed = {unknown: value.value for unknown, value in known.items()}
    calls = [call for call in system.calls if not all(u in known for u in call.args)]
    results = {call.result for call in calls} - known.keys()
    free = sorted(set(system.names.values()) - known.keys() - results)
    rows = [row for _, row in system.rows if row.unknowns - known.keys()]
    angles = [call.args[0] for call in calls if call.function in ("sin", "cos", "tan")]
    work = 1 + (len(calls) + sum(len(row.terms) for row in rows)) // TERMS_PER_WORK

    def residuals(logs: np.ndarray) -> np.ndarray:
        budget.spend(work)
        values = fixed | dict(zip(free, np.exp(logs).tolist(), strict=True))
        errors = []
        for call in calls:
            result = OPERATIONS[call.function](*(values[u] for u in call.args))
            errors.append(values.setdefault(call.result, result) - result)
        for row in rows:
            terms = [c.value * math.prod(values[u] for u in m) for m, c in row.terms.items()]
            errors.append(sum(terms) / math.hypot(*terms))
        return np.array(errors)

    found = []
    random = np.random.default_rng(0)
    for _ in range(STARTS):
        logs = random.uniform(math.log(SMALLEST), math.log(LARGEST), len(free))
        try:
            solution = _newton(residuals, logs)
        except (ArithmeticError, ValueError):
            continue
        if solution is None:
            continue
        logs, jacobian = solution
        if any(math.exp(logs[free.index(angle)]) > 360 for angle in angles):
            continue
        _, steepness, directions = np.linalg.svd(jacobian)
        flat = directions[int((steepness > FLAT * steepness[0]).sum()) :]
        if np.abs(flat[:, free.index(goal)]).max(initial=0) > MOVES:
            return None
        found.append(math.exp(logs[free.index(goal)]))
    return min(found, default=None)


@np.errstate(all="ignore")
def _newton(
    residuals: Callable[[np.ndarray], np.ndarray], logs: np.ndarray
) -> tuple[np.ndarray, np.ndarray] | None:
    for _ in range(ITERATIONS):
        errors = residuals(logs)
        columns = []
        for nudge in np.eye(len(logs)) * DIFFERENCE:
            columns.append((residuals(logs + nudge) - residuals(logs - nudge)) / (2 * DIFFERENCE))
        jacobian = np.array(columns).T
        # Given an infinity, LAPACK complains on standard output, in the middle of the results.
        if not (np.isfinite(jacobian).all() and np.isfinite(errors).all()):
            break
        if np.abs(errors).max() < SOLVED:
            return logs, jacobian
        step = np.linalg.lstsq(jacobian, -errors, rcond=FLAT)[0]
        logs = logs + step / max(1.0, np.abs(step).max() / MAX_STEP)
        if np.abs(logs).max() > BOUND:
            break
    return None
