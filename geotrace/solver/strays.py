"""The lines of a picture that are no part of its solution's figure."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

from geotrace.figure import plane
from geotrace.figure.facts import parts_of
from geotrace.figure.problem import Problem, Run
from geotrace.solver.derivation.naming import Additions
from geotrace.solver.resolved import Resolved

# A line that is shorter than this share of its picture may be no part of the figure.
STRAY = 0.25
# A line runs along an arc if it keeps within this share of the radius.
ALONG_ARC = 0.08


def strays_in(problem: Problem, resolved: Resolved, additions: Additions) -> Iterator[Run]:
    """The lines that nothing speaks of, and that are pieces of an arc, or have no letter and are
    short or stand apart: hatching, arrows, the arc of an angle, or a drawing beside the figure."""
    spots = plane.to_spots(problem.points)
    items = (resolved.goal, *(premise.fact for premise in resolved.premises))
    paths = [part.points for item in items for part in parts_of(item)]
    paths += [*additions.segments, *(p + p[:1] for p in resolved.polygons)]
    spoken = [set(pair) for path in paths for pair in pairwise(path)]
    joined = set(spots.keys() - problem.unlabelled).union(*spoken)
    joined.update(*(ring.points for ring in problem.circles))
    for _ in problem.lines:
        joined.update(*[run for run in problem.lines if not joined.isdisjoint(run)])
    for run in (run for run in problem.lines if not any(set(run) >= pair for pair in spoken)):
        is_short = abs(spots[run[0]] - spots[run[-1]]) < STRAY * plane.extent(spots.values())
        is_bare = problem.unlabelled >= set(run) and not problem.regions
        if is_bare and (is_short or run[0] not in joined) or _is_along_arc(run, problem, spots):
            yield run


def _is_along_arc(run: Run, problem: Problem, spots: plane.Spots) -> bool:
    start, end = spots[run[0]], spots[run[-1]]
    return not problem.unlabelled.isdisjoint((run[0], run[-1])) and any(
        all(
            abs(abs(spot - spots[arc.center]) - arc.radius) < ALONG_ARC * arc.radius
            for spot in (start, (start + end) / 2, end)
        )
        for arc in problem.circles
        if arc.ink and arc.center in spots
    )
