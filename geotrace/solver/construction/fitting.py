"""Damped least squares that bends a drawing as little as it can."""

from __future__ import annotations

import time

import numpy as np

from geotrace.solver.construction.system import System, Vector

# The sum of squared residuals at which a fit is as exact as floating point allows.
CONVERGED = 1e-27
MAX_ITERATIONS = 80
# A fit has stalled when its cost falls by less than this share in a nearly undamped step.
STALLED = 1e-5
# A fit whose cost is above this, and falls by under SLOW in ten steps, will not reach zero.
HOPELESS, SLOW = 2e-3, 0.1
# No step changes the scale by more than this power of e.
MAX_RESCALE = 1.5


class OutOfTime(Exception):
    """The time limit has passed."""


def fit(
    system: System, start: Vector, deadline: float, damping: float = 1.0, rigid: bool = False
) -> Vector:
    """Levenberg-Marquardt from a start. If `rigid`, only the scale and the unknowns move."""
    variables, errors = start, system.residuals(start)
    costs = [float(errors @ errors)]
    first = 2 * system.count if rigid else 0
    for _ in range(8 if rigid else MAX_ITERATIONS):
        if time.monotonic() > deadline:
            raise OutOfTime
        cost = costs[-1]
        if cost < CONVERGED or (len(costs) > 15 and cost > max(HOPELESS, (1 - SLOW) * costs[-11])):
            break
        jacobian = system.jacobian(variables)
        normal, gradient = jacobian.T @ jacobian, jacobian.T @ errors
        stiffness = _stiffness(system, variables, normal)
        while damping < 1e7:
            trial = variables.copy()
            try:
                damped = (normal + damping * stiffness)[first:, first:]
                step = np.linalg.solve(damped, gradient[first:])
            except np.linalg.LinAlgError:
                return variables
            trial[first:] -= step / max(1.0, abs(step[2 * system.count - first]) / MAX_RESCALE)
            trial_errors = system.residuals(trial)
            if trial_errors @ trial_errors < cost:
                break
            if cost < 1e-20:
                return variables
            damping *= 6
        else:
            break
        variables, errors = trial, trial_errors
        costs.append(float(errors @ errors))
        if costs[-1] > (1 - STALLED) * cost and (rigid or damping < 1e-2):
            break
        damping = max(damping / (10 if costs[-1] < cost / 10 else 3), 1e-11)
    return variables


def _stiffness(system: System, variables: Vector, normal: Vector) -> Vector:
    """The price of a step: the mean squared relative change of the steps between all points.

    Near points are stiffer than far ones, so the figure neither collapses nor tangles.
    """
    n, spots = system.count, system.positions(variables)
    weights = 1 / (np.abs(spots[:, None] - spots) ** 2 + 1e-4) / max(n, 1)
    springs = np.diag(weights.sum(axis=1) + 1e-2) - weights
    stiffness = np.diag(0.02 * normal.diagonal() + 1e-12)
    stiffness[2 * n, 2 * n] += 1e-2
    stiffness[:n, :n] = stiffness[n : 2 * n, n : 2 * n] = springs
    return stiffness
