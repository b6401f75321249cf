"""A shape's area as that of a larger one less what is left over, as a shaded triangle is its
rectangle less the corners."""

from __future__ import annotations

import cmath
import math
from collections.abc import Iterator
from itertools import pairwise

from geotrace.figure import plane
from geotrace.figure.problem import Run
from geotrace.solver.derivation import quadrilateral_patterns
from geotrace.solver.derivation.sketch import FLAT, Sketch

MAX_PIECES = 4
# So many of the drawing's rectangles are tried as the whole, the largest first.
MAX_WHOLES = 6


def remainders(s: Sketch) -> Iterator[tuple[Run, Run, list[Run]]]:
    """Each polygon whose area matters, a whole that it lies in, and the pieces that are left."""
    if not s.measured:
        return
    boxes = {frozenset(run): run for run in quadrilateral_patterns.rectangle.find(s)}.values()
    largest = sorted(boxes, key=lambda run: -abs(s.signed_area(run)))[:MAX_WHOLES]
    wholes = {frozenset(run): run for run in map(s.corners, [*largest, *s.polygons])}
    for polygon in s.measured:
        inner = _edges(s, polygon)
        for whole in wholes.values():
            outer = _edges(s, whole)
            left = [edge for edge in outer if edge not in inner]
            pieces = _loops(s, left + [edge[::-1] for edge in inner if edge not in outer])
            are_inside = all(s.signed_area(piece) > FLAT * s.size**2 for piece in pieces)
            are_plain = all(len(p) < 5 or frozenset(p) in wholes for p in pieces)
            if 0 < len(pieces) <= MAX_PIECES and are_inside and are_plain:
                yield polygon, whole, pieces


def _edges(s: Sketch, polygon: Run) -> list[Run]:
    """The outline anticlockwise, from each point on it to the next."""
    edges: list[Run] = []
    for a, b in plane.sides(polygon if s.signed_area(polygon) > 0 else polygon[::-1]):
        edges += pairwise([a, *sorted(s.inside(a, b), key=lambda p: s.length(a, p)), b])
    return edges


def _loops(s: Sketch, edges: list[Run]) -> list[Run]:
    """The outlines that some edges make up, by always taking the sharpest left turn."""
    loops = []
    while edges:
        path = list(edges.pop())
        while path[-1] != path[0]:
            before, here = (s.at[name] for name in path[-2:])
            onward = {
                edge: cmath.phase((before - here) * (s.at[edge[1]] - here).conjugate()) % math.tau
                for edge in edges
                if edge[0] == path[-1]
            }
            edges.remove(edge := min(onward, key=onward.__getitem__))
            path.append(edge[1])
        if len(set(path)) < len(path) - 1:
            return []
        loops.append(s.corners(tuple(path[:-1])))
    return loops
