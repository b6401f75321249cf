"""The arrangement that a construction must keep: what lies between what, and on which side."""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from typing import NamedTuple

from geotrace.figure import plane
from geotrace.figure.problem import Run
from geotrace.solver.resolved import Resolved

# An opening must stay at least this many degrees wide, and as far from straight.
MARGIN = 0.5
# The same for a polygon that is only named, which may be very thin.
THIN = 0.2
# The same for a figure that THIN alone stopped. Below this a flat one fits its sides' lengths too.
THINNEST = 0.01
# A drawing does not show which way an opening turns if it is within this many degrees of flat.
UNCLEAR = 3.0
# Neighbouring rays drawn less than this many degrees apart may not open past a straight line.
CLEARLY_CONVEX = 150.0


class Opening(NamedTuple):
    """Bounds, in degrees, on the anticlockwise angle at `vertex` from `start` to `end`.

    With a `polygon`, the angle is clockwise in a figure where that polygon runs clockwise.
    """

    start: str
    vertex: str
    end: str
    low: float = MARGIN
    high: float = 180 - MARGIN
    polygon: Run = ()


def openings(resolved: Resolved, thin: float = THIN) -> list[Opening]:
    """Triangles keep their sense, and rays and points on a circle keep their order.

    No corner of a polygon that is only named is within `thin` degrees of flat.
    """
    spots = plane.to_spots(resolved.points)
    is_sketch = resolved.parts is not None and resolved.parts.drawing.problem.is_sketch
    found = [Opening(c, b, a) for a, b, c in resolved.turns]
    for polygon in resolved.polygons:
        if resolved.unplaced.isdisjoint(polygon):
            found += _as_drawn(polygon, spots, thin if is_sketch else UNCLEAR)
        else:
            found += _convex(polygon, resolved, thin)
    lines = [tuple(n for n in run if n not in resolved.unplaced) for run in resolved.lines]
    for triangle in _triangles(lines):
        found += _as_drawn(triangle, spots)
    arms: dict[str, list[str]] = {}
    for run in lines:
        for name in run:
            arms.setdefault(name, []).extend(end for end in (run[0], run[-1]) if end != name)
    for vertex, ends in arms.items():
        found += _in_order(vertex, ends, spots, CLEARLY_CONVEX)
    for ring in resolved.circles:
        if ring.center not in resolved.unplaced:
            rim = [name for name in ring.points if name not in resolved.unplaced]
            found += _in_order(ring.center, rim, spots, 0)
    return list(dict.fromkeys(found))


def _as_drawn(polygon: Run, spots: plane.Spots, unclear: float = UNCLEAR) -> Iterator[Opening]:
    for a, b, c in plane.corners(polygon):
        turn = plane.turn(spots[a], spots[b], spots[c])
        if unclear < abs(turn) < 180 - unclear:
            margin = min(MARGIN, unclear)
            yield (
                Opening(a, b, c, margin, 180 - margin)
                if turn > 0
                else Opening(c, b, a, margin, 180 - margin)
            )


def _convex(polygon: Run, resolved: Resolved, thin: float) -> Iterator[Opening]:
    """A polygon that is named but not drawn is convex, but for the corners said to be reflex.

    Where `turns` describe the figure, they say how it runs.
    """
    if not resolved.turns:
        for a, b, c in plane.corners(polygon):
            is_reflex = len(polygon) > 3 and not resolved.reflex.isdisjoint([(a, b, c), (c, b, a)])
            start, end = (a, c) if is_reflex else (c, a)
            yield Opening(start, b, end, thin, 180 - thin, polygon)
        # A star turns the same way at every corner too, but its diagonals do not fan out in order.
        if len(polygon) > 4 and not resolved.reflex:
            for before, name in itertools.pairwise(polygon[1:]):
                yield Opening(polygon[1], polygon[0], name, 0, 180 - thin, polygon)
                yield Opening(before, polygon[0], name, 0, 180 - thin, polygon)


def _triangles(lines: list[Run]) -> Iterator[Run]:
    for trio in itertools.combinations(map(set, lines), 3):
        meets = [a & b for a, b in plane.sides(trio)]
        if all(len(meet) == 1 for meet in meets) and len(set.union(*meets)) == 3:
            yield tuple(meet.pop() for meet in meets)


def _in_order(vertex: str, ends: list[str], spots: plane.Spots, convex: float) -> Iterator[Opening]:
    for a, b in plane.sides(plane.around(spots[vertex], ends, spots)):
        gap = plane.turn(spots[a], spots[vertex], spots[b]) % 360
        if UNCLEAR < gap < convex:
            yield Opening(a, vertex, b)
        elif UNCLEAR < gap < CLEARLY_CONVEX:
            yield Opening(a, vertex, b, high=gap + 150)
