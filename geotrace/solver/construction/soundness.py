"""Whether a fitted figure meets its facts, or only seems to by falling flat or collapsing."""

from __future__ import annotations

import numpy as np

from geotrace.figure.facts import Relation
from geotrace.solver.construction.residuals import Array
from geotrace.solver.construction.system import System

# Residuals, in radians or as ratios: of facts that hold exactly, and of rounded textbook numbers.
EXACT = 1e-7
ROUNDED = 0.012
# Two points have run together if this share of their shape's size parts them; or, in a fit that
# is not exact, if they have closed to SHRUNK of their drawn distance.
COLLAPSED, SHRUNK = 2e-4, 0.08
# An unknown past this size has run off towards infinity, where its equations only nearly hold.
RUNAWAY = 1e13
# So has a figure that is this many times the largest of its numbers.
SWOLLEN = 2e4
# The facts hardly hold a figure in a direction where their residuals change by less than this.
LOOSE = 1e-3
# The ways in which any figure can move: two shifts, a turn, and its size against its scale.
IDLE = 4

_largest, _least = np.maximum.reduce, np.minimum.reduce


def errors_of(system: System, figures: Array) -> Array:
    """Each figure's largest residual; infinite for one that fits only in an unsound way."""
    return system.recalled(figures, _errors_of)


def _errors_of(system: System, figures: Array) -> Array:
    residuals = np.abs(system.residuals(figures))
    errors = _largest(residuals, 1, initial=0.0)
    is_rough, unsound = errors > EXACT, ~system.differ(figures)
    if has_rough := np.count_nonzero(is_rough):
        unsound |= is_rough & residuals[:, system.fact_count :].any(axis=1)
    if system.unknowns:
        unsound |= ~(_largest(np.abs(figures[:, 2 * system.count + 1 :]), 1) < RUNAWAY)
    if system.pairs:
        lengths = np.abs(system.steps(figures))
        unsound |= _largest(lengths, 1) * system.scale(figures)[:, 0] > SWOLLEN * system.largest
        for own in (lengths.take(shape, 1) for shape in system.shapes):
            unsound |= _least(own, 1) < COLLAPSED * _largest(own, 1)
        if has_rough and not system.resolved.unplaced:
            kept = np.sort(lengths / np.abs(system.drawn_steps))
            count = kept.shape[1]
            medians = (kept[:, count // 2] + kept[:, (count - 1) // 2]) / 2
            unsound |= is_rough & (kept[:, 0] < SHRUNK * medians)
    return np.where(unsound & (errors <= ROUNDED), np.inf, errors)


def has_parallels_in_line(system: System, figures: Array) -> Array:
    """Whether, in each figure, two lines are parallel only by having become one line."""
    spots, found = system.positions(figures), np.zeros(len(figures), bool)
    for premise in system.resolved.premises:
        if isinstance(premise.fact, Relation) and premise.fact.kind == "parallel":
            names = [name for part in premise.fact.args for name in part.names]
            if len(set(names)) == 4 and not any(
                set(names) <= set(r) for r in system.resolved.lines
            ):
                a, b, c, _ = (spots[:, system.index[name]] for name in names)
                found |= np.abs(((c - a) / (b - a)).imag) < COLLAPSED
    return found


def is_rigid(system: System, figure: Array) -> bool:
    """Whether the facts leave a figure no way to move that could change the goal."""
    if system.count < 2 or system.is_framed or not system.fact_count:
        return False
    jacobian = system.linearized(figure[None])[1]()[0, : system.fact_count]
    freedom = system.size - int((np.linalg.svd(jacobian, compute_uv=False) > LOOSE).sum())
    scale = 2 * system.count
    if not jacobian[:, scale].any() and not system.goal_slopes(figure[None])[0, scale]:
        freedom -= 1
    return freedom <= IDLE
