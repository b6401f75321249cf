"""Damped least squares that bends a drawing as little as it can, from many starts at once."""

from __future__ import annotations

import math
import time
from functools import lru_cache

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


class _Descent:
    """How one row of a batch is getting on: its cost after each step, and its damping."""

    __slots__ = ("cost", "damping", "history", "is_settled", "row")

    def __init__(self, row: int, cost: float, damping: float) -> None:
        self.row, self.cost, self.damping = row, cost, damping
        self.history: list[float] = []
        self.is_settled = cost < CONVERGED

    def accepts(self, cost: float, is_rigid: bool) -> bool:
        """Take note of a trial step that has this cost, and say whether to keep it."""
        if is_better := cost < self.cost:
            is_stalled = cost > (1 - (RIGID_STALLED if is_rigid else STALLED)) * self.cost
            self.is_settled = cost < CONVERGED or is_stalled and (is_rigid or self.damping < 1e-2)
            self.damping = max(self.damping * (0.1 if cost < self.cost / 10 else 1 / 3), 1e-11)
            self.cost = cost
        else:
            self.is_settled = self.cost < 1e-20 or self.damping > 1e6
            self.damping *= 6
        self.history.append(self.cost)
        if len(self.history) > PATIENCE + 5:
            self.is_settled |= self.cost > max(HOPELESS, (1 - SLOW) * self.history[-1 - PATIENCE])
        return is_better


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
    fitted, figures = starts.copy(), starts
    errors, slopes = system.linearized(figures, clearance)
    batch = [_Descent(row, cost, first_damping) for row, cost in enumerate(_costs(errors))]
    arrived, steps_left = 0, steps
    jacobian, refused = errors, list[int]()
    while steps_left > 0:
        if time.monotonic() > deadline:
            raise OutOfTime
        if not (going := [i for i, each in enumerate(batch) if not each.is_settled]):
            break
        if len(refused) < len(batch):
            jacobian, old = slopes(), jacobian
            if refused:
                jacobian[refused] = old[refused]
        if len(going) < len(batch):
            fitted[[each.row for each in batch]] = figures
            batch, kept = [batch[i] for i in going], np.array(going)
            figures, errors, jacobian = (a.take(kept, 0) for a in (figures, errors, jacobian))
        trials, damping = figures.copy(), np.array([[each.damping] for each in batch])
        trials[:, first:] -= _step(system, figures, errors, jacobian, damping, first)
        new_errors, slopes = system.linearized(trials, clearance)
        refused = []
        for i, (each, cost) in enumerate(zip(batch, _costs(new_errors), strict=True)):
            if not each.accepts(cost, first > 0):
                refused.append(i)
                trials[i], new_errors[i] = figures[i], errors[i]
            arrived += each.cost < CONVERGED
        figures, errors = trials, new_errors
        steps_left = (min(steps_left, GRACE) if arrived >= enough else steps_left) - 1
    fitted[[each.row for each in batch]] = figures
    return fitted


def _costs(errors: Array) -> list[float]:
    return np.add.reduce(errors * errors, axis=1).tolist()


def _step(
    system: System, figures: Array, errors: Array, jacobian: Array, damping: Array, first: int
) -> Array:
    jacobian = jacobian[:, :, first:]
    transposed = np.ascontiguousarray(jacobian.transpose(0, 2, 1))
    damped, gradient = transposed @ jacobian, transposed @ errors[:, :, None]
    _stiffen(damped, figures, damping, 0 if first else system.count)
    try:
        step = np.linalg.solve(damped, gradient)[:, :, 0]
    except np.linalg.LinAlgError:
        # One figure that has fallen flat must not stop the others.
        step = np.array([_alone(a, b[:, 0]) for a, b in zip(damped, gradient, strict=True)])
    rescaling = step[:, 2 * system.count - first]
    if max(map(abs, rescaling.tolist())) <= MAX_RESCALE:
        return step
    return step / np.maximum(1.0, np.abs(rescaling[:, None]) / MAX_RESCALE)


def _alone(matrix: Array, vector: Array) -> Array:
    try:
        return np.linalg.solve(matrix, vector)
    except np.linalg.LinAlgError:
        return np.zeros(len(vector))


def _stiffen(normal: Array, figures: Array, damping: Array, n: int) -> None:
    """Add the price of a step that moves `n` points, the scale and the unknowns: the mean squared
    relative change of the steps between all points, times the damping.

    Near points are stiffer than far ones, so the figure neither collapses nor tangles.
    """
    diagonal = normal.reshape(len(normal), -1)[:, :: normal.shape[1] + 1]
    by_own, least = _least_stiffness(n, normal.shape[1])
    diagonal += damping * (diagonal * by_own + least)
    if n:
        places = figures[:, : 2 * n].reshape(len(figures), 2, n)
        squares = np.square(places[:, :, :, None] - places[:, :, None, :])
        pulls = (damping / -n)[:, :, None] / (squares[:, 0] + squares[:, 1] + 1e-4)
        pulls.reshape(len(normal), -1)[:, :: n + 1] -= np.add.reduce(pulls, 2)
        normal[:, :n, :n] += pulls
        normal[:, n : 2 * n, n : 2 * n] += pulls


@lru_cache(maxsize=256)
def _least_stiffness(n: int, size: int) -> tuple[Array, Array]:
    """What each variable has in any case: a share of its own curvature, and a constant."""
    index = np.arange(size)
    return 0.02 * (index >= 2 * n), 1e-2 * (index <= 2 * n) + 1e-12 * (index >= 2 * n)
