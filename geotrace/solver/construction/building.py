"""Fit one reading of a problem, and find out whether its facts fix the goal."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

import numpy as np

from geotrace.algebra.expression import Measure
from geotrace.errors import FactError
from geotrace.figure import plane
from geotrace.figure.drawing import Unresolved
from geotrace.figure.problem import Problem
from geotrace.solver.construction import starts
from geotrace.solver.construction.arrangement import MARGIN, openings
from geotrace.solver.construction.extremes import extreme
from geotrace.solver.construction.fitting import fit, fit_rigidly
from geotrace.solver.construction.residuals import Array
from geotrace.solver.construction.sketching import missing_points, sketches
from geotrace.solver.construction.soundness import EXACT, ROUNDED, errors_of, is_rigid
from geotrace.solver.construction.system import System
from geotrace.solver.resolved import Resolved
from geotrace.solver.resolving.lowering import resolve

State = Literal["determined", "open", "ambiguous", "impossible", "unresolved"]

# Fits from different starts agree on the goal to within this share: exact ones, and rounded ones.
SAME_EXACT, SAME_ROUNDED = 2e-5, 1e-3
# Each restart moves the points by this share of the way to their nearest neighbours.
SHAKES = [0.12, 0.12, 0.12, 0.06, 0.06]
# The same for a drawing that was made from the words, where any figure so arranged may be meant.
WIDE_SHAKES = [0.3] * 6 + [0.6] * 6
# Starting values for the unknowns. The drawing may improve on the first.
UNKNOWN_STARTS = (10.0, 1.0, 40.0)
# Undrawn points are sketched in rounds of so many, until ENOUGH sketches have led to a figure.
ROUNDS, ENOUGH = (12, 36), 3
# The most figures with different answers that are told apart, and the most options that are tried.
MAX_FIGURES, MAX_OPTIONS = 8, 36
# An unknown that counts things may be this far from a whole number, for rounded measures.
NEARLY_WHOLE = 0.02
# A picture chooses one root over another if that bends it by so much less.
CLEARLY_NEARER = 0.05
# A mirror image lies near its figure, if it has one, and needs no more steps than this.
SECOND_STEPS = 20
# The search for a second figure ends soon after this share of its starts have come to rest.
MOST = 0.75
# A sketch is not worth keeping close to, so its fits start with little damping.
SKETCH_DAMPING = 0.1
# The measures that can be zero or negative.
SIGNED = ("abscissa", "ordinate", "bearing")


@dataclass(frozen=True)
class Outcome:
    """What came of fitting a problem.

    `resolved` holds the constructed points, in the problem's units. `error` is the largest
    residual, and `strain` how far the drawing had to be bent. `variants` are other figures that
    fit, each with its value of the goal. An ambiguous outcome has the `possible` values.
    """

    state: State
    problem: Problem
    resolved: Resolved | None = None
    value: float | None = None
    error: float = math.inf
    strain: float = 0.0
    reason: str = ""
    variants: tuple[tuple[float, dict[str, complex]], ...] = field(default=(), repr=False)
    possible: tuple[float, ...] = ()

    @property
    def is_exact(self) -> bool:
        return self.error < EXACT


class Fit(NamedTuple):
    """A figure that fits, its largest residual, and its value of the goal."""

    system: System
    figure: Array
    error: float
    value: float


def build(
    problem: Problem, deadline: float, rearrange: bool = False, thorough: bool = True
) -> Outcome:
    """Construct the figure. With `rearrange`, it need not keep the drawing's arrangement.

    Unless `thorough`, no second figure is looked for: it is enough to see if the facts can hold.
    """
    try:
        with np.errstate(all="ignore"):
            outcomes = [
                _from_sketches(option, deadline, thorough)
                if missing_points(option) or not option.points or option.is_sketch
                else _as_drawn(option, deadline, rearrange, thorough)
                for option in _options(problem)
            ]
    except (Unresolved, FactError) as error:
        return Outcome("unresolved", problem, reason=str(error))
    outcome = together(outcomes)
    return outcome if outcome.value is not None else replace(outcome, problem=problem)


def agree(first: float, second: float, share: float) -> bool:
    return abs(first - second) <= share * max(abs(first), abs(second), 1e-2)


def together(outcomes: Sequence[Outcome]) -> Outcome:
    """What follows when any of several figures may be the one that is meant."""
    for outcome in outcomes:
        if outcome.state == "unresolved":
            return outcome
    fitting = [outcome for outcome in outcomes if outcome.state != "impossible"]
    fitting = [outcome for outcome in fitting if outcome.is_exact] or fitting
    if len(fitting) < 2:
        return [*fitting, *outcomes][0]
    if loose := [outcome for outcome in fitting if outcome.state == "open"]:
        return loose[0]
    first, values = fitting[0], []
    for outcome in fitting:
        values += outcome.possible if outcome.value is None else [outcome.value]
    if first.problem.extreme:
        sign = 1 if first.problem.extreme == "greatest" else -1
        return max(fitting, key=lambda outcome: sign * (outcome.value or 0))
    distinct = [values[i] for i in _distinct(values, SAME_EXACT if first.is_exact else ROUNDED)]
    if len(distinct) == 1:
        return first
    possible = tuple(sorted(round(value, 9) + 0.0 for value in distinct))
    listed = ", ".join(f"{value:.6g}" for value in possible[:-1]) + f" and {possible[-1]:.6g}"
    reason = f"the facts allow more than one figure, with the answers {listed}"
    return replace(first, state="ambiguous", value=None, reason=reason, possible=possible)


def _distinct(values: Sequence[float], share: float) -> list[int]:
    """The index of the first of each set of values that agree."""
    firsts: list[int] = []
    for index, value in enumerate(values):
        if math.isfinite(value) and not any(agree(value, values[i], share) for i in firsts):
            firsts.append(index)
    return firsts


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


def _as_drawn(problem: Problem, deadline: float, rearrange: bool, thorough: bool) -> Outcome:
    resolved = resolve(problem)
    system = System(resolved, () if rearrange else openings(resolved))
    figure = fit(
        system, fit_rigidly(system, system.start(UNKNOWN_STARTS[0])[None], deadline), deadline
    )
    if system.unknowns and errors_of(system, figure)[0] > EXACT:
        others = np.array([system.start(unknown) for unknown in UNKNOWN_STARTS[1:]])
        figure = np.concatenate([figure, fit(system, others, deadline)])
    best = figure[errors_of(system, figure).round(5).argmin()]
    outcome = _settled(problem, system, best, deadline)
    if rearrange and (not outcome.is_exact or _has_flat_corner(system, best)):
        return Outcome("impossible", problem, resolved, error=outcome.error)
    if thorough and outcome.value is not None and outcome.is_exact and system.has_roots:
        return _with_other_roots(outcome, system, best, deadline)
    return outcome


def _with_other_roots(outcome: Outcome, system: System, figure: Array, deadline: float) -> Outcome:
    """A picture chooses between roots by how they look; failing that, by which are positive."""
    others = fit(system, starts.with_other_roots(system, figure), deadline)
    figures = np.concatenate([figure[None], others[errors_of(system, others) < EXACT]])
    strains = np.array([_strain(system, each) for each in figures])
    figures = figures[strains < strains.min() + CLEARLY_NEARER]
    positive = (figures[:, 2 * system.count + 1 :] > 0).all(axis=1)
    count = len(_distinct(system.values(figures).tolist(), SAME_EXACT))
    figures = figures[positive] if positive.any() else figures
    firsts = _distinct(system.values(figures).tolist(), SAME_EXACT)
    if count == 1 and agree(system.values(figures)[0], system.values(figure[None])[0], SAME_EXACT):
        return outcome
    outcome = together([_settled(outcome.problem, system, figures[i], deadline) for i in firsts])
    if len(firsts) < count and outcome.resolved:
        assumed = (*outcome.resolved.assumed, "the unknowns are positive")
        return replace(outcome, resolved=replace(outcome.resolved, assumed=assumed))
    return outcome


def _settled(problem: Problem, system: System, figure: Array, deadline: float) -> Outcome:
    """Judge a fitted figure: shake it, to see whether the goal comes back to the same value."""
    error = float(errors_of(system, figure[None])[0])
    if error > ROUNDED:
        return Outcome("impossible", problem, system.resolved, error=error)
    if error < EXACT and is_rigid(system, figure):
        others = figure[None]
    else:
        others = fit(system, starts.shaken(system, figure, SHAKES), deadline, 1e-2, enough=ENOUGH)
        others = others[errors_of(system, others) < max(EXACT, 1.05 * error)]
    figures = np.concatenate([figure[None], others])
    values = system.values(figures).tolist()
    tolerance = SAME_EXACT if error < EXACT else SAME_ROUNDED
    is_fixed = len(values) > 1 and all(agree(values[0], value, tolerance) for value in values)
    if not is_fixed and problem.extreme and error < EXACT:
        best = extreme(system, figure, 1 if problem.extreme == "greatest" else -1, deadline)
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
    is_signed = isinstance(problem.goal, Measure) and problem.goal.kind in SIGNED
    if is_fixed and abs(value) < EXACT and isinstance(problem.goal, Measure) and not is_signed:
        return Outcome("unresolved", problem, reason="in the figure as read it is zero")
    if isinstance(goal, Measure) and not is_signed:
        is_other_way = goal.kind == "angle" and value > 180 and not _asks_for_arc(problem)
        value = 360 - value if is_other_way else abs(value)
    return Outcome(
        "determined" if is_fixed else "open",
        problem,
        _built(system, figure),
        value if is_fixed else None,
        error,
        _strain(system, figure),
        variants=tuple(zip(values, (_spots(system, each) for each in figures), strict=True)),
    )


def _asks_for_arc(problem: Problem) -> bool:
    goal = problem.goal
    return isinstance(goal, Measure) and goal.kind == "arc" and len(goal.args[0].names) > 2


def _built(system: System, figure: Array) -> Resolved:
    values = figure[2 * system.count + 1 :].tolist()
    unknowns = {unknown.name: value for unknown, value in zip(system.unknowns, values, strict=True)}
    return replace(
        system.resolved, points=plane.to_points(_spots(system, figure)), unknowns=unknowns
    )


def _spots(system: System, figure: Array) -> dict[str, complex]:
    positions = system.positions(figure) * system.scale(figure)
    return dict(zip(system.names, positions.tolist(), strict=True))


def _has_flat_corner(system: System, figure: Array) -> bool:
    spots = _spots(system, figure)
    return any(
        plane.slant(spots[o.start] - spots[o.vertex], spots[o.end] - spots[o.vertex]) < MARGIN
        for o in openings(system.resolved)
        if o.high == 180 - MARGIN
    )


def _strain(system: System, figure: Array) -> float:
    """The root mean square change of log length and direction, beyond a turn and a resizing."""
    change = system.steps(figure) / system.steps(system.start(0))
    if not len(change):
        return 0.0
    logs = np.log(change / (change / np.abs(change)).mean())
    return float(np.sqrt(np.mean(np.abs(logs - logs.mean()) ** 2)))


def _from_sketches(problem: Problem, deadline: float, thorough: bool) -> Outcome:
    """Find every figure that fits, from sketches and then from their mirror images."""
    found: list[Fit] = []
    failure = None
    for count in ROUNDS[: None if thorough else 1]:
        for system, figures in _sketched(problem, count):
            failure = failure or Outcome("impossible", problem, system.resolved)
            # Fitting the scale to a shape that is far off can send it the wrong way.
            figures[::2] = fit_rigidly(system, figures[::2], deadline)
            found += _sound(
                system, fit(system, figures, deadline, SKETCH_DAMPING, enough=len(figures) / 2)
            )
        if sum(each.error < EXACT or not thorough for each in found) >= ENOUGH:
            break
    assert failure is not None
    firsts = _one_of_each(found)
    if thorough and not problem.turns and len(firsts) < ENOUGH:
        for system, figure in firsts:
            others = [starts.mirrored(system, figure)]
            others += [starts.with_other_roots(system, figure)] * system.has_roots
            if len(figures := np.concatenate(others)):
                found += _sound(
                    system,
                    fit(
                        system, figures, deadline, SKETCH_DAMPING, SECOND_STEPS, len(figures) * MOST
                    ),
                    EXACT,
                )
        firsts = _one_of_each(found)
    outcomes = []
    for system, figure in firsts[:MAX_FIGURES]:
        outcomes.append(_redrawn(problem, system, figure, deadline))
        if outcomes[-1].state == "open" and outcomes[-1].is_exact and not problem.extreme:
            return outcomes[-1]
    outcome = together(outcomes or [failure])
    if len(firsts) > MAX_FIGURES and outcome.state == "ambiguous":
        return replace(outcome, possible=(), reason="the facts allow many figures")
    return outcome


def _sketched(problem: Problem, count: int) -> Iterator[tuple[System, Array]]:
    """Starts for fits, grouped by the equations that their sketches resolve to."""
    unplaced = frozenset(missing_points(problem))
    if not unplaced:
        resolved = resolve(problem)
        system = System(resolved, openings(resolved))
        figure = system.start(UNKNOWN_STARTS[0])
        wide = starts.shaken(
            system, figure, WIDE_SHAKES * (count // ROUNDS[0]) * bool(problem.points)
        )
        yield system, np.concatenate([figure[None], wide, starts.with_other_roots(system, figure)])
        return
    groups: dict[object, tuple[System, list[Array]]] = {}
    system = None
    for number, sketch in enumerate(sketches(problem, count)):
        spots = plane.to_spots(sketch.points)
        # Resolving is the slow part, and only circles and pictures make it turn on the sketch.
        if system is None or system.resolved.circles or len(spots) < system.count or problem.points:
            resolved = resolve(sketch, unplaced)
            spots = plane.to_spots(resolved.points)
            rims = tuple((ring.center, frozenset(ring.points)) for ring in resolved.circles)
            key = (resolved.premises, resolved.goal, resolved.lines, rims, tuple(spots))
            if key not in groups:
                groups[key] = System(resolved, openings(resolved)), []
            system, figures = groups[key]
        figures.append(system.start(UNKNOWN_STARTS[number % len(UNKNOWN_STARTS)], spots))
    yield from ((system, np.array(figures)) for system, figures in groups.values())


def _sound(system: System, figures: Array, limit: float = ROUNDED) -> list[Fit]:
    rows = zip(figures, errors_of(system, figures), system.values(figures).tolist(), strict=True)
    return [Fit(system, figure, error, value) for figure, error, value in rows if error <= limit]


def _one_of_each(found: list[Fit]) -> list[tuple[System, Array]]:
    """One figure for each value of the goal: of the exact ones, or else of those that fit best."""
    least = min((each.error for each in found), default=0.0)
    kept = [each for each in found if each.error < max(EXACT, 2 * least)]
    firsts = _distinct([each.value for each in kept], SAME_EXACT if least < EXACT else ROUNDED)
    return [(kept[i].system, kept[i].figure) for i in firsts]


def _redrawn(problem: Problem, system: System, figure: Array, deadline: float) -> Outcome:
    """Take a figure that fits as the problem's drawing, which settles what a sketch left open."""
    if not missing_points(problem):
        return replace(_settled(problem, system, figure, deadline), strain=0.0)
    spots, old = _spots(system, figure), system.resolved
    size = plane.extent(spots.values())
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
    known = _built(system, figure).unknowns
    system = System(resolved, openings(resolved))
    at = np.array([(spot - shift) / factor / size for spot in system.spots.values()])
    unknowns = [known.get(unknown.name, UNKNOWN_STARTS[0]) for unknown in system.unknowns]
    start = np.concatenate([at.real, at.imag, [math.log(size)], unknowns])
    outcome = _settled(
        problem, system, fit(system, start[None], deadline, damping=1e-2)[0], deadline
    )
    return replace(outcome, strain=0.0)
