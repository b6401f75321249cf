"""Where the points of a solution's figure go: as the picture has them, or as they were built."""

from __future__ import annotations

import cmath
import math
from collections.abc import Container, Mapping, Sequence
from itertools import product

from geotrace.figure import plane
from geotrace.figure.problem import Problem, Run
from geotrace.solver.curves import radius_of
from geotrace.solver.derivation.naming import Additions
from geotrace.solver.derivation.sketch import COINCIDENT
from geotrace.solver.resolved import Resolved
from geotrace.solver.standing import set_apart, stood_up

# A constructed figure that is thinner than this, against its length, has no room for writing.
THIN = 0.15
# A line within so many degrees of level or upright was meant to be so.
SQUARE = 2.0
# Drawn lines that meet at fewer degrees than this do not show where a point on both is.
GLANCING = 10.0
# A constructed point that a picture would put further than this from its true place along its line,
# as a share of the line's length, makes the figure contradict the steps.
MISPLACED = 0.25
# As shares of a picture's size: a point that is further than the first from its true place looks
# wrong, and a picture with none further than the second was meant to be to scale.
NOTICED, SLIP = 0.006, 0.04
# A line within so many degrees of level or upright looks so.
LEVEL = 0.7
# Three lettered points within this share of a figure's size of each other are one blot.
BLOT = 0.03


def spots_of(
    problem: Problem, resolved: Resolved | None, additions: Additions
) -> dict[str, complex]:
    """Where each point goes: as drawn if there is a picture, and else as constructed."""
    drawn = plane.to_spots(problem.points)
    if resolved is None:
        return additions.placed(drawn)
    built = plane.to_spots(resolved.points)
    if len(drawn.keys() & built.keys()) < 2:
        return stood_up(additions.placed(built), problem, resolved, additions)
    return set_apart(additions.placed(_as_drawn(problem, resolved)), problem, resolved, additions)


def misleads(
    spots: plane.Spots, problem: Problem, resolved: Resolved, additions: Additions
) -> bool:
    """Whether a picture is so far out of scale that a construction would fall elsewhere in it, and
    can be drawn afresh. Shading and arcs are known only where the picture has them."""
    if problem.regions or any(ring.ink or not ring.points for ring in resolved.circles):
        return False
    true = additions.placed(plane.to_spots(resolved.points))
    for name, (*_, a, b) in additions.points.items():
        shown, due = (plane.along(at[name], at[a], at[b]).real for at in (spots, true))
        if (0 < shown < 1) != (0 < due < 1) or abs(shown - due) > MISPLACED and not _is_thin(true):
            return True
    return False


def trued(
    spots: dict[str, complex],
    problem: Problem,
    resolved: Resolved,
    additions: Additions,
    strays: Container[str],
) -> dict[str, complex]:
    """A picture that is all but to scale, put to scale, so that what touches or is equal looks so.
    Shading is known only where the picture has it."""
    built = plane.to_spots(resolved.points)
    own = {n: spot for n, spot in plane.to_spots(problem.points).items() if n not in strays}
    if problem.regions or len(own) < 3 or not own.keys() <= built.keys():
        return spots
    true = turned_like(additions.placed(built), own, problem.lines)
    source, target = (sum(each[name] for name in own) / len(own) for each in (true, own))
    spread = sum(abs(true[name] - source) for name in own) or 1.0
    scale = sum(abs(spot - target) for spot in own.values()) / spread
    true = {name: target + scale * (spot - source) for name, spot in true.items()}
    slip, size = max(abs(true[name] - own[name]) for name in own), plane.extent(own.values())
    ends = [(run[0], run[-1]) for run in problem.lines if own.keys() >= set(run)]
    is_tilted = any(
        plane.slant(own[b] - own[a], way) < LEVEL < plane.slant(true[b] - true[a], way)
        for (a, b), way in product(ends, (1, 1j))
    )
    if is_tilted or not NOTICED * size < slip < SLIP * size:
        return spots
    moved = {name: spot for name, spot in true.items() if name in own or name not in problem.points}
    return set_apart(spots | moved, problem, resolved, additions)


def is_blot(spots: plane.Spots, hidden: Container[str]) -> bool:
    """Whether a figure to scale has its letters too close together to be read."""
    lettered = [spot for name, spot in spots.items() if name not in hidden]
    size = plane.extent(spots.values()) if spots else 0.0
    return any(
        sum(COINCIDENT * size < abs(spot - other) < BLOT * size for other in lettered) > 1
        for spot in lettered
    )


def _as_drawn(problem: Problem, resolved: Resolved) -> dict[str, complex]:
    """The drawing's points, and among them those that only the construction has."""
    drawn, built = plane.to_spots(problem.points), plane.to_spots(resolved.points)
    shared = [name for name in built if name in drawn]
    source, target = (sum(spots[name] for name in shared) / len(shared) for spots in (built, drawn))
    spread = sum(abs(built[name] - source) ** 2 for name in shared) or 1.0
    turn = sum((drawn[n] - target) * (built[n] - source).conjugate() for n in shared) / spread
    fitted = {name: target + turn * (spot - source) for name, spot in built.items()}
    if problem.is_sketch and not _is_thin(fitted):
        return turned_like(fitted, drawn, problem.lines)
    for name in built.keys() - drawn.keys():
        through = ([p for p in run if p in drawn] for run in resolved.lines if name in run)
        runs = [run for run in through if len(run) > 1]
        run, ends = runs[0] if runs else [], [drawn[p] for r in runs[:2] for p in (r[0], r[-1])]
        if len(runs) > 1 and plane.slant(ends[1] - ends[0], ends[3] - ends[2]) > GLANCING:
            fitted[name] = plane.meet(*ends)
        elif run:
            share = plane.along(built[name], built[run[0]], built[run[-1]]).real
            fitted[name] = drawn[run[0]] + share * (drawn[run[-1]] - drawn[run[0]])
        for ring in resolved.circles:
            if name in ring.points and ring.center in drawn and ring.ink:
                middle = math.radians(sum(ring.ink[0]) / 2)
                fitted[name] = drawn[ring.center] + cmath.rect(
                    radius_of(ring, problem, drawn), middle
                )
            elif name in ring.points and ring.center in drawn and not run:
                heading = cmath.phase(fitted[name] - drawn[ring.center])
                fitted[name] = drawn[ring.center] + cmath.rect(
                    radius_of(ring, problem, drawn), heading
                )
    return fitted | drawn


def turned_like(spots: plane.Spots, drawn: plane.Spots, lines: Sequence[Run]) -> dict[str, complex]:
    """A figure turned so that the longest line that was drawn level, or else upright, is so again.
    With no such line, it is turned to fit the drawing best."""
    shared = [name for name in spots if name in drawn]
    steps = [
        (drawn[run[-1]] - drawn[run[0]], spots[run[-1]] - spots[run[0]])
        for run in lines
        if run[0] in shared and run[-1] in shared
    ]
    source, target = (sum(each[name] for name in shared) / len(shared) for each in (spots, drawn))
    turn = sum((drawn[name] - target) * (spots[name] - source).conjugate() for name in shared)
    for way in (1j, 1):
        if square := [pair for pair in steps if plane.slant(pair[0], way) < SQUARE]:
            was, now = max(square, key=lambda pair: abs(pair[0]))
            turn = math.copysign(1, (was / way).real) * way * now.conjugate()
    return {name: spot * cmath.rect(1, cmath.phase(turn)) for name, spot in spots.items()}


def _is_thin(spots: Mapping[str, complex]) -> bool:
    order = plane.in_order(spots, spots)
    offsets = [plane.along(spot, spots[order[0]], spots[order[-1]]).imag for spot in spots.values()]
    return 1e-6 < max(offsets) - min(offsets) < THIN
