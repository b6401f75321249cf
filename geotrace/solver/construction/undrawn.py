"""Find every figure that fits, where no picture shows which is meant."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from geotrace.algebra.budget import Budget
from geotrace.algebra.records import replace
from geotrace.figure import plane
from geotrace.figure.facts import parts_of
from geotrace.figure.problem import Problem, Run
from geotrace.solver.construction import starts
from geotrace.solver.construction.arrangement import THIN, THINNEST, openings
from geotrace.solver.construction.fitting import fit, fit_rigidly
from geotrace.solver.construction.outcome import (
    SAME_EXACT,
    Outcome,
    firsts_of_each,
    together,
)
from geotrace.solver.construction.residuals import Array
from geotrace.solver.construction.settling import (
    UNKNOWN_STARTS,
    as_built,
    settled,
    spots_of,
)
from geotrace.solver.construction.sketching import missing_points, sketches
from geotrace.solver.construction.soundness import EXACT, ROUNDED, errors_of, has_parallels_in_line
from geotrace.solver.construction.system import System
from geotrace.solver.resolving.lowering import named_parts, resolve
from geotrace.solver.resolving.naming import merged

# The same for a drawing that was made from the words, where any figure so arranged may be meant.
WIDE_SHAKES = [0.3] * 6 + [0.6] * 6
# Undrawn points are sketched in rounds of so many, until ENOUGH sketches have led to a figure.
ROUNDS, ENOUGH = (12, 36), 3
# The most figures with different answers that are told apart.
MAX_FIGURES = 8
# A mirror image lies near its figure, if it has one, and needs no more steps than this.
SECOND_STEPS = 20
# The search for a second figure ends soon after this share of its starts have come to rest.
MOST = 0.75
# A sketch is not worth keeping close to, so its fits start with little damping.
SKETCH_DAMPING = 0.1
# Figures are as clear as each other if their clearness agrees to so many decimals.
CLEARNESS_PLACES = 2
# A thin figure must fit to this residual, which one that is really flat cannot reach.
THIN_EXACT = 1e-11


class Fit(NamedTuple):
    """A figure that fits, its largest residual, and its value of the goal."""

    system: System
    figure: Array
    error: float
    value: float


def from_sketches(problem: Problem, budget: Budget, thorough: bool) -> Outcome:
    """Find every figure that fits, from sketches and then from their mirror images."""
    found: list[Fit] = []
    failure = None
    for count in ROUNDS[: None if thorough else 1]:
        for system, figures in _sketched(problem, count, budget):
            failure = failure or Outcome("impossible", problem, system.resolved)
            # Fitting the scale to a shape that is far off can send it the wrong way.
            if system.unknowns or count > ROUNDS[0]:
                figures[::2] = fit_rigidly(system, figures[::2], budget.deadline)
            figures = fit(system, figures, budget.deadline, SKETCH_DAMPING, enough=len(figures) / 2)
            found += _sound(system, figures) + _thinner(system, figures, budget)
        if sum(each.error < EXACT or not thorough for each in found) >= ENOUGH:
            break
    assert failure is not None
    firsts = _one_of_each(found)
    if thorough and not problem.turns and len(firsts) < ENOUGH:
        for system, figure in firsts:
            others = [starts.mirrored(system, figure)]
            others += [starts.with_other_roots(system, figure)] * system.has_roots
            if len(figures := np.concatenate(others)):
                enough = len(figures) * MOST
                figures = fit(
                    system, figures, budget.deadline, SKETCH_DAMPING, SECOND_STEPS, enough
                )
                found += _sound(system, figures, EXACT) + _thinner(system, figures, budget)
        firsts = _one_of_each(found)
    outcomes = []
    for system, figure in firsts[:MAX_FIGURES]:
        outcomes.append(_redrawn(problem, system, figure, budget))
        if outcomes[-1].state == "open" and outcomes[-1].is_exact and not problem.extreme:
            return outcomes[-1]
    outcome = together(outcomes or [failure])
    if not problem.whole and any(each.state == "impossible" for each in outcomes):
        outcome = _doubted(outcome, "A second figure seems to fit, but could not be built")
    if any(each.resolved.unplaced and _least_corner(each, at) < THIN for each, at in firsts):
        outcome = _doubted(outcome, "The figure is so thin that a second one may have been missed")
    if len(firsts) > MAX_FIGURES and outcome.state == "ambiguous":
        return replace(outcome, possible=(), reason="the facts allow many figures")
    return outcome


def _doubted(outcome: Outcome, doubt: str) -> Outcome:
    if not outcome.is_exact or outcome.resolved is None:
        return outcome
    doubts = (*outcome.resolved.doubts, doubt)
    return replace(outcome, resolved=replace(outcome.resolved, doubts=doubts))


def _sketched(problem: Problem, count: int, budget: Budget) -> Iterator[tuple[System, Array]]:
    """Starts for fits, grouped by the equations that their sketches resolve to."""
    unplaced = frozenset(missing_points(problem))
    if not unplaced:
        resolved = resolve(problem)
        whole = System(resolved, openings(resolved), budget)
        figure = whole.start(UNKNOWN_STARTS[0])
        wide = starts.shaken(
            whole, figure, WIDE_SHAKES * (count // ROUNDS[0]) * bool(problem.points)
        )
        yield whole, np.concatenate([figure[None], wide, starts.with_other_roots(whole, figure)])
        return
    if len(unplaced) < 3:
        count //= 2
    groups: dict[object, tuple[System, list[Array]]] = {}
    system: System | None = None
    for number, sketch in enumerate(sketches(problem, count)):
        spots = plane.to_spots(sketch.points)
        # Resolving is the slow part, and only circles and pictures make it turn on the sketch.
        if system is None or system.resolved.circles or len(spots) < system.count or problem.points:
            budget.spend(len(spots))
            resolved = resolve(sketch, unplaced)
            spots = plane.to_spots(resolved.points)
            rims = tuple((ring.center, frozenset(ring.points)) for ring in resolved.circles)
            key = (resolved.premises, resolved.goal, resolved.lines, rims, tuple(spots))
            if key not in groups:
                groups[key] = System(resolved, openings(resolved), budget), []
            system, figures = groups[key]
        figures.append(system.start(UNKNOWN_STARTS[number % len(UNKNOWN_STARTS)], spots))
    yield from ((each, np.array(rows)) for each, rows in groups.values())


def _sound(system: System, figures: Array, limit: float = ROUNDED) -> list[Fit]:
    errors = np.where(has_parallels_in_line(system, figures), np.inf, errors_of(system, figures))
    rows = zip(figures, errors, system.values(figures).tolist(), strict=True)
    return [Fit(system, figure, error, value) for figure, error, value in rows if error <= limit]


def _thinner(system: System, figures: Array, budget: Budget) -> list[Fit]:
    """The figures that fit once those that only a thin corner stopped may go thinner still."""
    if not system.resolved.polygons:
        return []
    errors = np.abs(system.residuals(figures)).max(axis=1, initial=0.0)
    near = figures[(errors > THIN_EXACT) & (errors < math.radians(THIN))]
    stopped = np.array([figure for figure in near if _least_corner(system, figure) < 2 * THIN])
    if not len(stopped):
        return []
    freer = System(system.resolved, openings(system.resolved, THINNEST), budget)
    return _sound(freer, fit(freer, stopped, budget.deadline, 1e-2), THIN_EXACT)


def _least_corner(system: System, figure: Array) -> float:
    """The degrees by which the flattest corner of a named polygon is not flat."""
    at = spots_of(system, figure)
    corners = (corner for polygon in system.resolved.polygons for corner in plane.corners(polygon))
    return min((plane.slant(at[a] - at[b], at[c] - at[b]) for a, b, c in corners), default=90.0)


def _one_of_each(found: list[Fit]) -> list[tuple[System, Array]]:
    """One figure for each value of the goal: of the exact ones, or else of those that fit best."""
    least = min((each.error for each in found), default=0.0)
    kept = [each for each in found if each.error < max(EXACT, 2 * least)]
    clearness: list[float] = []
    for system, fits in itertools.groupby(kept, key=lambda each: each.system):
        clearness += _clearness(system, np.array([each.figure for each in fits]))
    kept = [kept[i] for i in sorted(range(len(kept)), key=clearness.__getitem__, reverse=True)]
    firsts = firsts_of_each([each.value for each in kept], SAME_EXACT if least < EXACT else ROUNDED)
    return [(kept[i].system, kept[i].figure) for i in firsts]


def _clearness(system: System, figures: Array) -> list[float]:
    """How far each figure is from having two points together, a flat corner or a bisected angle
    that is shut; and a quadrilateral from seeming to have a right angle that it has not."""
    positions, resolved, gaps = system.positions(figures), system.resolved, []

    def spots(runs: Iterable[Run]) -> Array:
        """(points of a run, figures, runs)."""
        indices = [[system.index[name] for name in run] for run in runs]
        return positions[:, indices].transpose(2, 0, 1)

    for polygon in resolved.polygons:
        a, vertex, b = spots(plane.corners(polygon))
        corners = (b - vertex) * (a - vertex).conjugate()
        gaps.append(np.abs(corners.imag / (b - a)) / _extents(vertex))
        if len(polygon) == 4:
            leans = np.abs(np.cos(np.angle(corners)))
            gaps.append(np.where(leans > SAME_EXACT, leans, np.inf))
    halved = (p.fact for p in resolved.premises if getattr(p.source.fact, "kind", "") == "bisects")
    if halves := [part.names for fact in halved for part in parts_of(fact) if part.kind == "angle"]:
        a, vertex, b = spots(halves)
        gaps.append(np.abs(np.angle((b - vertex) * (a - vertex).conjugate())))
    runs = (*resolved.lines, *(ring.points for ring in resolved.circles))
    if pairs := [pair for run in runs for pair in itertools.combinations(run, 2)]:
        a, b = spots(pairs)
        gaps.append(np.abs(a - b) / _extents(positions))
    least = np.fmin.reduce(np.concatenate(gaps, axis=1), 1) if gaps else np.zeros(len(figures))
    return least.round(CLEARNESS_PLACES).tolist()


def _extents(spots: Array) -> Array:
    """The longer side of the box round each row's points."""
    return np.maximum(np.ptp(spots.real, 1), np.ptp(spots.imag, 1))[:, None]


def _without_doubles(problem: Problem, spots: plane.Spots, size: float) -> Problem:
    """Where the reader made up two points for one place, as a foot and a midpoint, keep one."""
    named = missing_points(problem)
    for one, other in itertools.permutations(named, 2):
        if other not in problem.unlabelled or abs(spots[one] - spots[other]) > EXACT * size:
            continue
        is_joined = any({one, other} <= set(part.names) for part in named_parts(problem))
        if not is_joined:
            return merged(problem, other, one)
    return problem


def _redrawn(problem: Problem, system: System, figure: Array, budget: Budget) -> Outcome:
    """Take a figure that fits as the problem's drawing, which settles what a sketch left open."""
    if not missing_points(problem):
        return replace(settled(problem, system, figure, budget), strain=0.0)
    spots, old = spots_of(system, figure), system.resolved
    size = plane.extent(spots.values())
    problem = problem if problem.claims else _without_doubles(problem, spots, size)
    factor = plane.extent(system.spots.values()) / size
    shift = (sum(system.spots.values()) - factor * sum(spots.values())) / len(spots)
    kept = {*problem.points, *missing_points(problem), *(ring.center for ring in old.circles)}
    rings = tuple(
        replace(
            ring,
            points=tuple(name for name in ring.points if name in kept),
            radius=factor * abs(spots[ring.points[0]] - spots[ring.center]),
        )
        for ring in old.circles
    )
    points = plane.to_points({n: shift + factor * spot for n, spot in spots.items() if n in kept})
    drawn = replace(
        problem, points=points, circles=rings, is_sketch=problem.is_sketch or not problem.points
    )
    resolved = resolve(drawn)
    resolved = replace(resolved, doubts=tuple(dict.fromkeys(old.doubts + resolved.doubts)))
    known = as_built(system, figure).unknowns
    system = System(resolved, openings(resolved), budget)
    at = np.array([(spot - shift) / factor / size for spot in system.spots.values()])
    unknowns = [known.get(unknown.name, UNKNOWN_STARTS[0]) for unknown in system.unknowns]
    start = np.concatenate([at.real, at.imag, [math.log(size)], unknowns])
    outcome = settled(
        problem, system, fit(system, start[None], budget.deadline, damping=1e-2)[0], budget
    )
    return replace(outcome, strain=0.0)
