"""Closed paths of the drawing's segments and arcs: around the figure, or around its shading."""

from __future__ import annotations

import cmath
import itertools
import math
from collections.abc import Sequence
from typing import NamedTuple

from geotrace.figure import plane
from geotrace.figure.drawing import Drawing, Round
from geotrace.figure.figure import Region

# Shading is looked for this far to each side of an edge, as a share of the drawing's size.
BESIDE = 0.022
# Edges that leave a point together, as a tangent and its circle do, are told apart this many
# radians along an arc: more than a drawing's error in direction.
LOOK_AHEAD = 0.25


class Edge(NamedTuple):
    """A segment between neighbouring points, or an arc that sweeps so many degrees anticlockwise.

    A circle with no point on it is an edge from its centre to its centre.
    """

    start: str
    end: str
    circle: Round | None = None
    sweep: float = 0.0

    def reversed(self) -> Edge:
        return Edge(self.end, self.start, self.circle, -self.sweep)

    def at(self, drawing: Drawing, share: float) -> complex:
        start = drawing.spots[self.start]
        if self.circle is None:
            return plane.between(start, drawing.spots[self.end], share)
        center = drawing.spots[self.circle.center]
        bearing = cmath.phase(start - center) + share * math.radians(self.sweep)
        return center + cmath.rect(drawing.radius_of(self.circle), bearing)

    def is_inked(self, drawing: Drawing) -> bool:
        """Whether the middle of an arc is drawn."""
        if self.circle is None or not self.circle.ink:
            return True
        middle = math.degrees(
            cmath.phase(self.at(drawing, 0.5) - drawing.spots[self.circle.center])
        )
        return any((middle - start) % 360 <= end - start for start, end in self.circle.ink)

    def heading(self, drawing: Drawing) -> float:
        share = min(1.0, LOOK_AHEAD / abs(math.radians(self.sweep))) if self.sweep else 1.0
        return cmath.phase(self.at(drawing, share) - self.at(drawing, 0))


Loop = list[Edge]


def straight_edges(drawing: Drawing, solid: bool = False) -> list[Edge]:
    dashed = drawing.problem.dashed if solid else ()
    return [
        Edge(a, b)
        for run in drawing.problem.lines or drawing.lines
        for a, b in itertools.pairwise(run)
        if not any(a in other and b in other for other in dashed)
    ]


def curved_edges(drawing: Drawing) -> list[Edge]:
    edges = []
    for circle in drawing.circles:
        center = drawing.spots[circle.center]
        for a, b in plane.sides(plane.around(center, circle.points, drawing.spots) or [""]):
            a, b = a or circle.center, b or circle.center
            sweep = plane.turn(drawing.spots[a], center, drawing.spots[b]) % 360 if a != b else 360
            edge = Edge(a, b, circle, sweep)
            if sweep and edge.is_inked(drawing):
                edges.append(edge)
    return edges


def trace(drawing: Drawing, loop: Loop, step: float = 10) -> list[complex]:
    """A loop as a polygon that follows its arcs in steps of so many degrees."""
    counts = [1 + int(abs(edge.sweep) // step) for edge in loop]
    return [e.at(drawing, i / n) for e, n in zip(loop, counts, strict=True) for i in range(n)]


def enclosed(drawing: Drawing, loop: Loop) -> float:
    """The area inside a loop as drawn: negative if it runs clockwise."""
    return plane.signed_area(trace(drawing, loop))


def faces(drawing: Drawing, edges: Sequence[Edge]) -> list[Loop]:
    """The loops around every face, each with its face on the left. Loose ends are left out."""
    edges = list(edges)
    while True:
        ends = [name for edge in edges for name in (edge.start, edge.end)]
        kept = [e for e in edges if ends.count(e.start) > 1 and ends.count(e.end) > 1]
        if len(kept) == len(edges):
            return _chained(drawing, [*edges, *(edge.reversed() for edge in edges)])
        edges = kept


def outlines(drawing: Drawing, edges: Sequence[Edge]) -> list[Loop]:
    """The anticlockwise loop around each connected piece, the largest first."""
    sized = [(enclosed(drawing, loop), loop) for loop in faces(drawing, edges)]
    sized.sort(key=lambda item: item[0])
    return [[edge.reversed() for edge in loop[::-1]] for area, loop in sized if area < -1e-9]


def _chained(drawing: Drawing, edges: Sequence[Edge]) -> list[Loop]:
    """Join directed edges into loops by turning as far left as possible at each point."""
    heading = {edge: edge.heading(drawing) for edge in edges}
    loops, waiting = [], dict.fromkeys(edges)
    leaving: dict[str, list[Edge]] = {}
    for edge in itertools.filterfalse(_bare, edges):
        leaving.setdefault(edge.start, []).append(edge)
    while waiting:
        loop = [next(iter(waiting))]
        while True:
            last = loop[-1]
            del waiting[last]
            back = last.reversed().heading(drawing)
            onward = [last] if _bare(last) else leaving.get(last.end, [])
            step = min(onward, key=lambda e: (back - heading[e] - 1e-9) % math.tau, default=None)
            if step not in waiting:
                break
            loop.append(step)
        if step == loop[0]:
            loops.append(loop)
    return loops


def _bare(edge: Edge) -> bool:
    return edge.circle is not None and edge.start == edge.circle.center


def shaded_loops(drawing: Drawing, regions: Sequence[Region], edges: Sequence[Edge]) -> list[Loop]:
    """The loops around the shading: anticlockwise around it, and clockwise around its holes."""
    rims = [[*map(plane.to_spot, rim)] for r in regions for rim in (r.outline, *r.holes)]

    def shade_on_left(edge: Edge, face: Sequence[complex]) -> int:
        count = 0
        for share in (0.3, 0.5, 0.7):
            spot = edge.at(drawing, share)
            ahead = edge.at(drawing, share + 0.01) - spot
            step = BESIDE * drawing.size * 1j * ahead / (abs(ahead) or 1)
            # In a thin face, a whole step would land in the next one.
            spots = [spot + step * part for part in (1, 0.5, 0.25)]
            spot = next((each for each in spots if face and plane.contains(face, each)), spots[0])
            count += sum(plane.contains(rim, spot) for rim in rims) % 2
        return count

    shaded: list[Edge] = []
    for loop in faces(drawing, edges):
        weights = [abs(edge.at(drawing, 0.5) - edge.at(drawing, 0)) for edge in loop]
        face = trace(drawing, loop)
        face = face if plane.signed_area(face) > 0 else []
        votes = sum(w * shade_on_left(edge, face) for w, edge in zip(weights, loop, strict=True))
        if votes > 1.2 * sum(weights):
            shaded += loop
    return _chained(drawing, [edge for edge in shaded if edge.reversed() not in shaded])


def less(drawing: Drawing, whole: Sequence[Loop], taken: Sequence[Loop]) -> list[Loop]:
    """The loops around what is left of a region when a part of it is taken away."""
    edges = [edge for loop in whole for edge in loop]
    edges += [edge.reversed() for loop in taken for edge in loop]
    return _chained(drawing, [edge for edge in edges if edge.reversed() not in edges])


def shaded_area(regions: Sequence[Region]) -> float:
    """The area of the shading, in square pixels."""
    return sum(
        (-1 if place else 1) * abs(plane.signed_area([complex(*point) for point in rim]))
        for region in regions
        for place, rim in enumerate((region.outline, *region.holes))
    )
