"""Construct one reading of a problem: as it is drawn, or from sketches."""

from __future__ import annotations

import numpy as np

from geotrace.algebra.budget import Budget
from geotrace.algebra.records import replace
from geotrace.errors import FactError
from geotrace.figure import plane
from geotrace.figure.drawing import Unresolved
from geotrace.figure.problem import Problem
from geotrace.solver.construction import starts
from geotrace.solver.construction.arrangement import MARGIN, UNCLEAR, openings
from geotrace.solver.construction.fitting import fit, fit_rigidly
from geotrace.solver.construction.outcome import (
    SAME_EXACT,
    Outcome,
    agree,
    firsts_of_each,
    together,
)
from geotrace.solver.construction.residuals import Array
from geotrace.solver.construction.settling import (
    UNKNOWN_STARTS,
    settled,
    spots_of,
    strain_of,
)
from geotrace.solver.construction.sketching import missing_points, sketches
from geotrace.solver.construction.soundness import EXACT, errors_of
from geotrace.solver.construction.system import System
from geotrace.solver.construction.undrawn import from_sketches
from geotrace.solver.resolving.lowering import resolve

# The most combinations of options that are tried.
MAX_OPTIONS = 36
# A picture chooses one root over another if that bends it by so much less.
CLEARLY_NEARER = 0.05


def build(
    problem: Problem, budget: Budget, rearrange: bool = False, thorough: bool = True
) -> Outcome:
    """Construct the figure. With `rearrange`, it need not keep the drawing's arrangement.

    Unless `thorough`, no second figure is looked for: it is enough to see if the facts can hold.
    """
    task = rearrange, thorough, problem
    return budget.once(task, lambda: _built(problem, budget, rearrange, thorough))


def _built(problem: Problem, budget: Budget, rearrange: bool, thorough: bool) -> Outcome:
    try:
        with np.errstate(all="ignore"):
            outcomes = [
                from_sketches(option, budget, thorough)
                if missing_points(option) or not option.points or option.is_sketch
                else _as_drawn(option, budget, rearrange, thorough)
                for option in _options(problem)
            ]
    except (Unresolved, FactError) as error:
        return Outcome("unresolved", problem, reason=str(error))
    outcome = together(outcomes)
    return outcome if outcome.value is not None else replace(outcome, problem=problem)


def _options(problem: Problem) -> list[Problem]:
    """The problem with each way of making the choices that no picture makes."""
    unplaced = frozenset(missing_points(problem))
    if not unplaced and not problem.is_sketch:
        return [problem]
    options = [problem]
    for given, count in resolve(next(sketches(problem, 1)), unplaced).choices:
        options = [
            replace(p, facts=tuple(replace(g, option=i) if g == given else g for g in p.facts))
            for p in options
            for i in range(count)
        ]
        if len(options) > MAX_OPTIONS:
            raise Unresolved(f"the facts leave too many choices, such as that of “{given}”")
    return options


def _as_drawn(problem: Problem, budget: Budget, rearrange: bool, thorough: bool) -> Outcome:
    resolved = resolve(problem)
    system = System(resolved, () if rearrange else openings(resolved), budget)
    figure = fit(
        system,
        fit_rigidly(system, system.start(UNKNOWN_STARTS[0])[None], budget.deadline),
        budget.deadline,
    )
    if system.unknowns and errors_of(system, figure)[0] > EXACT:
        others = np.array([system.start(unknown) for unknown in UNKNOWN_STARTS[1:]])
        figure = np.concatenate([figure, fit(system, others, budget.deadline)])
    best = figure[errors_of(system, figure).round(5).argmin()]
    if thorough and errors_of(system, best[None])[0] < EXACT and _has_swung(system, best):
        others = fit(system, starts.mirrored(system, best), budget.deadline)
        alike = [f for f in others[errors_of(system, others) < EXACT] if not _has_swung(system, f)]
        best = min(alike, key=lambda other: strain_of(system, other), default=best)
    outcome = settled(problem, system, best, budget)
    if rearrange and (not outcome.is_exact or _has_flat_corner(system, best)):
        return Outcome("impossible", problem, resolved, error=outcome.error)
    if thorough and outcome.value is not None and outcome.is_exact and system.has_roots:
        return _with_other_roots(outcome, system, best, budget)
    return outcome


def _with_other_roots(outcome: Outcome, system: System, figure: Array, budget: Budget) -> Outcome:
    """A picture chooses between roots by how they look; failing that, by which are positive."""
    others = fit(system, starts.with_other_roots(system, figure), budget.deadline)
    figures = np.concatenate([figure[None], others[errors_of(system, others) < EXACT]])
    strains = np.array([strain_of(system, each) for each in figures])
    figures = figures[strains < strains.min() + CLEARLY_NEARER]
    positive = (figures[:, 2 * system.count + 1 :] > 0).all(axis=1)
    count = len(firsts_of_each(system.values(figures).tolist(), SAME_EXACT))
    figures = figures[positive] if positive.any() else figures
    firsts = firsts_of_each(system.values(figures).tolist(), SAME_EXACT)
    if count == 1 and agree(system.values(figures)[0], system.values(figure[None])[0], SAME_EXACT):
        return outcome
    outcome = together([settled(outcome.problem, system, figures[i], budget) for i in firsts])
    if len(firsts) < count and outcome.resolved:
        assumed = (*outcome.resolved.assumed, "the unknowns are positive")
        return replace(outcome, resolved=replace(outcome.resolved, assumed=assumed))
    return outcome


def _has_swung(system: System, figure: Array) -> bool:
    """Whether a corner that is drawn acute was built obtuse, or the other way round."""
    figures = spots_of(system, system.start(0)), spots_of(system, figure)
    for polygon in system.resolved.polygons:
        for corner in plane.corners(polygon):
            drawn, built = (abs(plane.turn(*(at[n] for n in corner))) - 90 for at in figures)
            if drawn * built < 0 and min(abs(drawn), abs(built)) > UNCLEAR:
                return True
    return False


def _has_flat_corner(system: System, figure: Array) -> bool:
    spots = spots_of(system, figure)
    return any(
        plane.slant(spots[o.start] - spots[o.vertex], spots[o.end] - spots[o.vertex]) < MARGIN
        for o in openings(system.resolved)
        if o.high == 180 - MARGIN
    )
