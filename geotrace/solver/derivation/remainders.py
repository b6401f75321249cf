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
# Paths around the figure's faces are followed for at most this many sides.
MAX_FACE_SIDES = 12
# A polygon is seen as the faces that fill it if there are no more than so many.
MAX_TILES = 8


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


def tilings(s: Sketch) -> list[tuple[Run, list[tuple[int, Run]]]]:
    """Where three or more of the drawing's faces fill one of the problem's polygons: the whole as
    their sum, and each as the whole less the rest, if that area matters."""
    found, measured = [], list(map(set, s.measured))
    every = list({frozenset(face): face for face in faces(s)}.values()) if measured else []
    for whole in {frozenset(run): run for run in map(s.corners, s.polygons)}.values():
        outline = [s.at[name] for name in whole]
        tiles = [f for f in every if plane.contains(outline, sum(s.at[p] for p in f) / len(f))]
        edges = [edge for tile in tiles for edge in _edges(s, tile)]
        unshared = [edge for edge in edges if edge[::-1] not in edges]
        if 2 < len(tiles) <= MAX_TILES and sorted(unshared) == sorted(_edges(s, whole)):
            ways = [(t, [(1, whole), *((-1, u) for u in tiles if u != t)]) for t in tiles]
            ways.append((whole, [(1, tile) for tile in tiles]))
            found += [way for way in ways if set(way[0]) in measured]
    return found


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


def faces(sketch: Sketch) -> Iterator[Run]:
    """The convex faces of the drawing, found by always taking the sharpest left turn."""
    arms = {name: sketch.arms(name) for name in sketch.at}
    for start in sketch.at:
        for second in arms[start]:
            path = [start, second]
            while len(path) <= MAX_FACE_SIDES and path[-1] > start:
                before, here = path[-2:]
                onward = [
                    p
                    for p in arms[here]
                    if sketch.turn(before, here, p) < 0 or sketch.between(before, here, p)
                ]
                if not onward:
                    break
                path.append(min(onward, key=lambda p: sketch.angle(before, here, p)))
            if path[-1] == start and len(set(path)) == len(path) - 1:
                corners = sketch.corners(tuple(path[:-1]))
                turning = sum(
                    180 - sketch.angle(corners[i - 2], corners[i - 1], p)
                    for i, p in enumerate(corners)
                )
                if round(turning / 360) == 1:
                    yield corners
