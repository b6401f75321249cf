"""Find figures in which a claim truly fails, and not by the noise of their fit."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import combinations, pairwise

from geotrace.figure import plane
from geotrace.figure.facts import Fact, parts_of
from geotrace.solver.checking.check import holds
from geotrace.solver.construction.soundness import COLLAPSED
from geotrace.solver.proving import figures
from geotrace.solver.resolved import Resolved

# A claim holds in a figure if it misses by no more than this share.
SLACK = 3e-6
# A miss of this share is no noise: where two roots meet, a fit is out by the square root of its
# residual, which is up to 3e-4.
PLAIN_MISS = 3e-3
# A smaller miss counts only if it is the same in other figures, to within this factor.
STEADY = 1.2
# A figure is degenerate if a line that the claim speaks of is less than this share of its size,
# since a fit's error grows as that line shrinks.
SHORTEST = 0.01


def coincident(figure: Resolved) -> list[tuple[str, str]]:
    """The pairs of points that have run together."""
    spots = plane.to_spots(figure.points)
    least = COLLAPSED * plane.extent(spots.values()) if spots else 0.0
    return [(a, b) for a, b in combinations(spots, 2) if abs(spots[a] - spots[b]) < least]


def most_general(tried: Sequence[Resolved]) -> list[Resolved]:
    """Those of some figures in which no more points have run together than have to."""
    counts = [len(coincident(figure)) for figure in tried]
    return [figure for figure, count in zip(tried, counts, strict=True) if count == min(counts)]


def failing(claim: Fact, tried: Sequence[Resolved], deadline: float) -> list[Resolved]:
    """Those of some figures that refute a claim."""
    missed = [figure for figure in tried if not holds(claim, figure, SLACK)]
    plain = [f for f in missed if not holds(claim, f, PLAIN_MISS) and not _is_degenerate(claim, f)]
    if plain or not missed:
        return plain
    alike = [missed[0], *figures.nearby(missed[0], deadline)]
    misses = [_miss(claim, figure) for figure in alike]
    return missed[:1] if len(alike) > 1 and max(misses) <= STEADY * min(misses) else []


def _miss(claim: Fact, figure: Resolved) -> float:
    """The share by which a claim misses, if that is between `SLACK` and 1."""
    if holds(claim, figure, SLACK):
        return 0.0
    low, high = SLACK, 1.0
    while high > low * STEADY**0.25:
        middle = math.sqrt(low * high)
        low, high = (low, middle) if holds(claim, figure, middle) else (middle, high)
    return high


def _is_degenerate(claim: Fact, figure: Resolved) -> bool:
    spots = plane.to_spots(figure.points)
    pairs = (pair for part in parts_of(claim) for pair in pairwise(part.points))
    gaps = [abs(spots[a] - spots[b]) for a, b in pairs if a in spots and b in spots]
    return bool(gaps) and min(gaps) < SHORTEST * plane.extent(spots.values())
