"""The lines and points that are no part of a solution's figure."""

from __future__ import annotations

import math
import re
from collections.abc import Container, Iterator, Sequence
from itertools import pairwise

from geotrace.figure import plane
from geotrace.figure.facts import Equation, parts_of
from geotrace.figure.geometry import Segment
from geotrace.figure.problem import Given, Problem, Ring, Run
from geotrace.solver.captioning import measured_segments
from geotrace.solver.curves import recentred
from geotrace.solver.derivation.naming import Additions
from geotrace.solver.resolved import Resolved

# A line that is shorter than this share of its picture may be no part of the figure.
STRAY = 0.25
# A line runs along an arc if it keeps within this share of the radius.
ALONG_ARC = 0.08
# A bearing within so many degrees of a multiple of 90° is that.
DUE = 0.01
_NORTH = re.compile(r"N\d+")


def strays_in(
    problem: Problem,
    resolved: Resolved,
    additions: Additions,
    spots: plane.Spots,
    unused: Container[Given],
) -> Iterator[Run]:
    """The lines that nothing speaks of but the `unused` facts, and that are pieces of an arc, or
    have no letter and are short or stand apart: hatching, arrows, the arc of an angle, or a drawing
    beside the figure."""
    spoken = [set(pair) for path in _paths(resolved, additions, unused) for pair in pairwise(path)]
    joined = set(problem.points.keys() - problem.unlabelled).union(*spoken)
    joined.update(*(ring.points for ring in problem.circles))
    for _ in problem.lines:
        joined.update(*[run for run in problem.lines if not joined.isdisjoint(run)])
    measured = [set(ends) for ends in measured_segments(resolved.premises)]
    size = plane.extent(spots[name] for name in problem.points)
    rings = [ring for ring in resolved.circles if ring.center in spots]
    arcs = [ring for ring in (*problem.circles, *recentred(rings, problem, spots)) if ring.ink]
    for run in (run for run in problem.lines if not any(set(run) >= pair for pair in spoken)):
        is_short = abs(spots[run[0]] - spots[run[-1]]) < STRAY * size
        is_bare = problem.unlabelled >= set(run) and not _may_bound_shading(run, problem, spots)
        is_arrow = set(run) in measured and _hangs(run, problem)
        is_loose = is_short or is_arrow or run[0] not in joined
        if is_bare and is_loose or _is_along(run, arcs, problem, spots):
            yield run


def apart_in(
    problem: Problem,
    resolved: Resolved,
    additions: Additions,
    letters: Container[str],
    unused: Container[Given],
) -> set[str]:
    """The points of a drawing with circles in it that stands beside the figure, with no letter and
    no shading, and of which nothing speaks."""
    kept = {n for n in problem.points if n in letters or n not in problem.unlabelled}
    kept.update(*_paths(resolved, additions, unused))
    spots = plane.to_spots(problem.points)
    ties = [*resolved.lines, *((ring.center, *ring.points) for ring in resolved.circles)]
    reaches = [
        (spots[ring.center], ring.radius) for ring in problem.circles if ring.center in spots
    ]
    ties += [
        tuple(name for name in spots if abs(spots[name] - center) < (1 + ALONG_ARC) * radius)
        for center, radius in reaches
    ]
    for _ in ties:
        kept.update(*[tie for tie in ties if not kept.isdisjoint(tie)])
    rest, own = spots.keys() - kept, [spots[name] for name in kept if name in spots]
    own += [c + way * r for c, r in reaches if c in own for way in (1, -1)]
    if problem.regions or not own or all(ring.center not in rest for ring in problem.circles):
        return set()
    left, right = min(spot.real for spot in own), max(spot.real for spot in own)
    return rest if all(not left <= spots[name].real <= right for name in rest) else set()


def idle_norths(problem: Problem, resolved: Resolved, letters: Container[str]) -> set[str]:
    """The tips of north lines that only served to say what is due north, south, east or west, and
    that the steps do without."""
    fixed = (c for c in resolved.conditions if isinstance(c, Equation))
    tips = {name for c in fixed for part in parts_of(c) for name in part.points[1:]}
    tips = {name for name in tips if _NORTH.fullmatch(name) and name not in problem.points}
    spots = plane.to_spots(resolved.points)
    items = (resolved.goal, *(premise.fact for premise in resolved.premises))
    bearings = [
        plane.turn(*(spots[name] for name in part.points))
        for item in items
        for part in parts_of(item)
        if part.kind == "angle" and len(part.points) == 3 and not tips.isdisjoint(part.points)
    ]
    are_due = all(abs(math.remainder(bearing, 90)) < DUE for bearing in bearings)
    is_asked = any(not tips.isdisjoint(part.points) for part in parts_of(resolved.goal))
    return tips if are_due and not is_asked and not any(tip in letters for tip in tips) else set()


def _paths(resolved: Resolved, additions: Additions, unused: Container[Given]) -> list[Run]:
    """All that the facts, the goal and the steps speak of."""
    items = (resolved.goal, *(p.fact for p in resolved.premises if p.source not in unused))
    paths = [part.points for item in items for part in parts_of(item)]
    return [*paths, *additions.segments, *(p + p[:1] for p in resolved.polygons)]


def _hangs(run: Run, problem: Problem) -> bool:
    """Whether a line has an end that nothing else reaches."""
    others = [other for other in problem.lines if other != run]
    others += [(ring.center, *ring.points) for ring in problem.circles]
    return any(all(end not in other for other in others) for end in (run[0], run[-1]))


def _may_bound_shading(run: Run, problem: Problem, spots: plane.Spots) -> bool:
    """A line may, unless one of its ends hangs free and it is along no shaded outline."""
    middle = plane.as_point((spots[run[0]] + spots[run[-1]]).conjugate() / 2)
    reach = ALONG_ARC * abs(spots[run[0]] - spots[run[-1]])
    edges = (e for r in problem.regions for o in (r.outline, *r.holes) for e in plane.sides(o))
    return bool(problem.regions) and (
        not _hangs(run, problem)
        or any(Segment(*edge).distance_to(middle) < reach for edge in edges)
    )


def _is_along(run: Run, arcs: Sequence[Ring], problem: Problem, spots: plane.Spots) -> bool:
    start, end = spots[run[0]], spots[run[-1]]
    return not problem.unlabelled.isdisjoint((run[0], run[-1])) and any(
        all(
            abs(abs(spot - spots[arc.center]) - arc.radius) < ALONG_ARC * arc.radius
            for spot in (start, (start + end) / 2, end)
        )
        for arc in arcs
        if arc.center in spots
    )
