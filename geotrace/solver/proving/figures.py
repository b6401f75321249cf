"""Random figures that meet a problem's facts."""

from __future__ import annotations

import math
from dataclasses import replace

import numpy as np

from geotrace.figure import plane
from geotrace.figure.problem import Given, Problem
from geotrace.solver.construction import starts
from geotrace.solver.construction.arrangement import openings
from geotrace.solver.construction.fitting import fit, fit_rigidly
from geotrace.solver.construction.residuals import Array
from geotrace.solver.construction.sketching import missing_points, sketches
from geotrace.solver.construction.soundness import EXACT, errors_of
from geotrace.solver.construction.system import System
from geotrace.solver.resolved import Resolved
from geotrace.solver.resolving.lowering import resolve

# Each figure starts with its points moved this share of the way to their nearest neighbours.
SHAKES = [0.2] * 4 + [0.1] * 4 + [0.04] * 2
# How many fresh sketches are tried for points that no picture shows.
SKETCHES = 10
UNKNOWN_START = 10.0


@np.errstate(all="ignore")
def nearby(built: Resolved, deadline: float, shakes: list[float] = SHAKES) -> list[Resolved]:
    """Other figures that meet the facts, with their points in the same order as this one's."""
    system = System(built, openings(built))
    figure = system.start(UNKNOWN_START)
    figure[2 * system.count] = math.log(plane.extent(system.spots.values()))
    figure[2 * system.count + 1 :] = [built.unknowns[unknown.name] for unknown in system.unknowns]
    return _fitting(system, fit(system, starts.shaken(system, figure, shakes), deadline))


@np.errstate(all="ignore")
def rearranged(problem: Problem, deadline: float) -> list[Resolved]:
    """Figures with the undrawn points arranged in any way that the facts allow."""
    unplaced, found = frozenset(missing_points(problem)), []
    for sketch in sketches(problem, SKETCHES) if unplaced else ():
        resolved = resolve(sketch, unplaced)
        system = System(resolved, openings(resolved))
        start = fit_rigidly(system, system.start(UNKNOWN_START)[None], deadline)
        found += _fitting(system, fit(system, start, deadline))
    return found


def choices(problem: Problem) -> dict[Given, int]:
    """The facts that may mean one of several things, as "isosceles" does, and how many."""
    unplaced = frozenset(missing_points(problem))
    return dict(resolve(next(sketches(problem, 1)), unplaced).choices)


def _fitting(system: System, figures: Array) -> list[Resolved]:
    found = []
    for figure in figures[errors_of(system, figures) < EXACT]:
        spots = (system.positions(figure) * system.scale(figure)).tolist()
        values = figure[2 * system.count + 1 :].tolist()
        found.append(
            replace(
                system.resolved,
                points=plane.to_points(dict(zip(system.names, spots, strict=True))),
                unknowns={u.name: value for u, value in zip(system.unknowns, values, strict=True)},
            )
        )
    return found
