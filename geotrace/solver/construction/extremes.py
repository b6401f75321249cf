"""The greatest or least value of a goal, over a figure that is free to move."""

from __future__ import annotations

import numpy as np

from geotrace.algebra.budget import Budget
from geotrace.solver.construction.fitting import fit
from geotrace.solver.construction.residuals import Array
from geotrace.solver.construction.soundness import EXACT, errors_of
from geotrace.solver.construction.system import System

MAX_MOVES = 40
# Each move tries these multiples of the last one's length.
STRIDES = 2.0 ** np.arange(2, -8, -0.75)
# The search has arrived when a move gains less than this share of the value.
ARRIVED = 1e-9
# If it is cut short, or the figure degenerates, its last gain must have been below this share.
NEARLY = 1e-5
# A value that has grown or shrunk by this factor has no bound worth the name.
UNBOUNDED = 300.0
# Nor has one whose figure has grown by this factor, while its shortest step has fallen to this
# share of its longest.
GROWN, FLAT = 8.0, 0.002


def extreme(system: System, figure: Array, sign: int, budget: Budget) -> Array | None:
    """The figure in which `sign` times the goal is greatest nearby, or None if there is none."""
    first = value = sign * system.values(figure[None])[0]
    size = (np.abs(system.steps(figure)) * system.scale(figure)).max(initial=0)
    stride, gain = 0.1, np.inf
    for _ in range(MAX_MOVES):
        ascent = sign * _along_the_facts(system, figure)
        ascent /= np.linalg.norm(ascent) or 1.0
        trials = figure + (stride * STRIDES)[:, None] * ascent
        trials = fit(system, trials, budget.deadline, damping=1e-3, steps=15)
        values = sign * system.values(trials)
        values[~((errors_of(system, trials) < EXACT) & np.isfinite(values))] = -np.inf
        best = int(values.argmax())
        gain = (values[best] - value) / max(abs(value), abs(first) / UNBOUNDED, 1e-12)
        if gain < ARRIVED:
            break
        figure, value, stride = trials[best], values[best], stride * STRIDES[best]
    lengths = np.abs(system.steps(figure)) * system.scale(figure)
    is_flat = lengths.min(initial=np.inf) < FLAT * lengths.max(initial=0)
    is_stopped = not is_flat or lengths.max() < GROWN * size
    is_bounded = abs(first) / UNBOUNDED < abs(value) < UNBOUNDED * max(abs(first), 1)
    return figure if gain < NEARLY and is_stopped and is_bounded else None


def _along_the_facts(system: System, figure: Array) -> Array:
    """The direction in which the goal rises fastest while every fact still holds."""
    jacobian = system.linearized(figure[None])[1]()[0]
    slope = np.nan_to_num(system.goal_slopes(figure[None])[0])
    if len(jacobian):
        slope = slope - np.linalg.pinv(jacobian, rcond=1e-8) @ (jacobian @ slope)
    return slope
