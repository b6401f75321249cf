"""Damped least squares that bends a drawing as little as it can, from many starts at once."""

from __future__ import annotations

import math
import time

import numpy as np

from geotrace.solver.construction.residuals import Array
from geotrace.solver.construction.system import System

# The sum of squared residuals at which a fit is as exact as floating point allows.
CONVERGED = 1e-26
# Steps that a fit may try; and one that moves only the scale and the unknowns.
MAX_STEPS, MAX_RIGID_STEPS = 110, 10
# A fit has stalled when its cost falls by less than this share in a nearly undamped step. A rigid
# one is only a start for another, and stalls sooner.
STALLED, RIGID_STALLED = 1e-5, 1e-2
# A fit whose cost is above this, and falls by under SLOW in PATIENCE steps, will not reach zero.
HOPELESS, SLOW, PATIENCE = 2e-3, 0.1, 14
# The steps that the slower fits have left, once enough of their batch have arrived.
GRACE = 4
# No step changes the scale by more than this power of e.
MAX_RESCALE = 1.5
# Inequalities are first steered to hold by this much, in radians or as a ratio, so that a figure
# does not come to rest on their very edge.
CLEARANCE, STEERING_STEPS = 0.08, 12


class OutOfTime(Exception):
    """The time limit has passed."""


def fit(
    system: System,
    starts: Array,
    deadline: float,
    damping: float = 1.0,
    steps: int = MAX_STEPS,
    enough: float = math.inf,
) -> Array:
    """Levenberg-Marquardt from each row of `starts`. Once `enough` fit, the rest are hurried."""
    if system.has_bounds:
        starts = _descend(system, starts, deadline, damping, STEERING_STEPS, clearance=CLEARANCE)
    return _descend(system, starts, deadline, damping, steps, enough=enough)


def fit_rigidly(system: System, starts: Array, deadline: float) -> Array:
    """Fit the scale and the unknowns alone."""
    return _descend(system, starts, deadline, 1.0, MAX_RIGID_STEPS, first=2 * system.count)


def _descend(
    system: System,
    starts: Array,
    deadline: float,
    first_damping: float,
    steps: int,
    first: int = 0,
    clearance: float = 0.0,
    enough: float = math.inf,
) -> Array:
    """Move the variables from the `first` on. A row leaves the batch when it has settled."""
    fitted, figures, rows = starts.copy(), starts, np.arange(len(starts))
    errors, jacobian = system.linearized(figures, clearance)
    costs = (errors * errors).sum(axis=1)
    damping, settled = np.full(len(rows), first_damping), costs < CONVERGED
    history = np.full((steps + PATIENCE, len(rows)), np.inf)
    arrived, steps_left = 0, steps
    for count in range(steps):
        if time.monotonic() > deadline:
            raise OutOfTime
        if settled.any():
            fitted[rows] = figures
            kept = (array[~settled] for array in (rows, figures, errors, jacobian, costs, damping))
            rows, figures, errors, jacobian, costs, damping = kept
            if not len(rows):
                break
        trials = figures.copy()
        trials[:, first:] -= _step(system, figures, errors, jacobian, damping, first)
        new_errors, new_jacobian = system.linearized(trials, clearance)
        new_costs = (new_errors * new_errors).sum(axis=1)
        better = new_costs < costs
        stalled = (new_costs > (1 - STALLED) * costs) & (damping < 1e-2)
        if first:
            stalled = new_costs > (1 - RIGID_STALLED) * costs
        settled = np.where(
            better, stalled | (new_costs < CONVERGED), (costs < 1e-20) | (damping > 1e6)
        )
        easing = np.where(new_costs < costs / 10, 0.1, 1 / 3)
        damping = np.maximum(damping * np.where(better, easing, 6), 1e-11)
        if not better.all():
            worse = ~better
            trials[worse], new_costs[worse] = figures[worse], costs[worse]
            new_errors[worse], new_jacobian[worse] = errors[worse], jacobian[worse]
        figures, errors, jacobian, costs = trials, new_errors, new_jacobian, new_costs
        history[count + PATIENCE, rows] = costs
        arrived += int((costs < CONVERGED).sum())
        if arrived >= enough:
            steps_left = min(steps_left, GRACE)
        if (steps_left := steps_left - 1) <= 0:
            break
        if count > PATIENCE + 4:
            settled |= costs > np.maximum(HOPELESS, (1 - SLOW) * history[count, rows])
    fitted[rows] = figures
    return fitted


def _step(
    system: System, figures: Array, errors: Array, jacobian: Array, damping: Array, first: int
) -> Array:
    transposed = jacobian.transpose(0, 2, 1)
    normal, gradient = transposed @ jacobian, transposed @ errors[:, :, None]
    damped = normal + damping[:, None, None] * _stiffness(system, figures, normal)
    try:
        step = np.linalg.solve(damped[:, first:, first:], gradient[:, first:])[:, :, 0]
    except np.linalg.LinAlgError:
        # One figure that has fallen flat must not stop the others.
        step = np.array(
            [_alone(a[first:, first:], b[first:, 0]) for a, b in zip(damped, gradient, strict=True)]
        )
    return step / np.maximum(1.0, np.abs(step[:, 2 * system.count - first, None]) / MAX_RESCALE)


def _alone(matrix: Array, vector: Array) -> Array:
    try:
        return np.linalg.solve(matrix, vector)
    except np.linalg.LinAlgError:
        return np.zeros(len(vector))


def _stiffness(system: System, figures: Array, normal: Array) -> Array:
    """The price of a step: the mean squared relative change of the steps between all points.

    Near points are stiffer than far ones, so the figure neither collapses nor tangles.
    """
    n, spots = system.count, system.positions(figures)
    gaps = spots[:, :, None] - spots[:, None, :]
    weights = 1 / max(n, 1) / (gaps.real**2 + gaps.imag**2 + 1e-4)
    stiffness = np.zeros(normal.shape)
    stiffness[:, :n, :n] = stiffness[:, n : 2 * n, n : 2 * n] = -weights
    diagonal = stiffness.reshape(len(figures), -1)[:, :: system.size + 1]
    held = weights.sum(axis=2) + 1e-2
    diagonal[:, :n] += held
    diagonal[:, n : 2 * n] += held
    diagonal[:, 2 * n :] = 0.02 * normal.diagonal(axis1=1, axis2=2)[:, 2 * n :] + 1e-12
    diagonal[:, 2 * n] += 1e-2
    return stiffness
