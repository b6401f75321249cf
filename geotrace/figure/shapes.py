"""Which polygon of the drawing is meant by "the parallelogram" or "the two similar figures"."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator, Sequence

from geotrace.figure import plane
from geotrace.figure.drawing import Drawing, Unresolved
from geotrace.figure.facts import Equation, Fact, parts_of
from geotrace.figure.outlines import outlines, straight_edges
from geotrace.figure.problem import Run

QUADRILATERALS = {
    "parallelogram": 2,
    "rectangle": 2,
    "rhombus": 2,
    "square": 2,
    "trapezoid": 1,
    "isosceles_trapezoid": 1,
    "kite": 0,
}
# Sides drawn within this many degrees of parallel, or of square, may be meant so.
LOOKS_SO = 7.0
# Two polygons look alike if their corners differ by fewer degrees than this, on average.
LOOKS_SIMILAR = 12.0


def the_polygon(drawing: Drawing, kinds: Sequence[str]) -> Run:
    """The figure's own polygon, given the kinds of shape that it is said to be."""
    found = polygon_outlines(drawing)
    if kind := next((kind for kind in kinds if kind in QUADRILATERALS), None):
        fitting = [q for q in cycles(drawing, 4) if _parallels(drawing, q) == QUADRILATERALS[kind]]
        if not (found and len(found[0]) == 4 and (found[0] in fitting or not fitting)):
            fitting = [q for q in fitting if _is_convex(drawing, q)] or fitting
            fitting.sort(key=lambda q: (_dashed_sides(drawing, q), -area_of(drawing, q)))
            found = fitting or found
    elif {"right", "isosceles"} & set(kinds) and found and len(found[0]) != 3:
        found = sorted(cycles(drawing, 3), key=lambda t: -area_of(drawing, t))
    elif found and not drawing.problem.dashed:
        found = [_without_outside_height(drawing, found[0])]
    if not found:
        raise Unresolved("the figure has no polygon")
    return found[0]


def polygon_outlines(drawing: Drawing) -> list[Run]:
    """The outline of each separate piece of the drawing's lines, the largest first."""
    if (lines := tuple(drawing.lines)) not in drawing.traced:
        drawing.traced[lines] = _traced(drawing)
    return list(drawing.traced[lines])


def _traced(drawing: Drawing) -> list[Run]:
    for solid in (True, False):
        loops = outlines(drawing, straight_edges(drawing, solid))
        if found := [corners_of(drawing, [edge.start for edge in loop]) for loop in loops]:
            return [polygon for polygon in found if len(polygon) >= 3]
    return []


def corners_of(drawing: Drawing, names: Sequence[str]) -> Run:
    """A closed path without the points at which it goes straight on."""
    return tuple(b for a, b, c in plane.corners(names) if not drawing.line_through(a, b, c))


def area_of(drawing: Drawing, polygon: Run) -> float:
    return abs(plane.signed_area(drawing.at(polygon)))


def cycles(drawing: Drawing, count: int) -> Iterator[Run]:
    """Every simple triangle or quadrilateral whose sides are drawn."""
    joined: dict[str, list[str]] = {name: [] for name in drawing.spots}
    for run in drawing.lines:
        for a, b in itertools.permutations(run, 2):
            joined[a].append(b)
    paths: list[Run] = [(name,) for name in joined]
    for _ in range(count - 1):
        paths = [(*p, n) for p in paths for n in joined[p[-1]] if n > p[0] and n not in p]
    for path in paths:
        if path[1] < path[-1] and path[0] in joined[path[-1]]:
            lefts = sum(plane.turn(*corner) > 0 for corner in plane.corners(drawing.at(path)))
            if 2 * lefts != count and corners_of(drawing, path) == path:
                yield path


def _is_convex(drawing: Drawing, polygon: Run) -> bool:
    return len({plane.turn(*corner) > 0 for corner in plane.corners(drawing.at(polygon))}) == 1


def _parallels(drawing: Drawing, polygon: Run) -> int:
    a, b, c, d = drawing.at(polygon)
    return (plane.slant(b - a, c - d) < LOOKS_SO) + (plane.slant(d - a, c - b) < LOOKS_SO)


def _dashed_sides(drawing: Drawing, polygon: Run) -> int:
    dashed = drawing.problem.dashed
    return sum(any(a in run and b in run for run in dashed) for a, b in plane.sides(polygon))


def _without_outside_height(drawing: Drawing, polygon: Run) -> Run:
    """Cut off the right triangle that a height makes with its base extended."""
    for place, (before, corner, after) in enumerate(plane.corners(polygon)):
        if abs(abs(plane.turn(*drawing.at((before, corner, after)))) - 90) > LOOKS_SO / 2:
            continue
        for apex, far in ((before, after), (after, before)):
            base = drawing.line_through(corner, far) or ()
            for point in base:
                share = plane.along(*drawing.at((point, corner, far))).real
                if 0 < share < 1 and drawing.line_through(apex, point):
                    cut = (*polygon[:place], point, *polygon[place + 1 :])
                    if len(polygon) == 3 or (len(cut) == 4 and _parallels(drawing, cut) == 2):
                        return cut
    return polygon


def the_pair(drawing: Drawing, facts: Sequence[Fact] = ()) -> tuple[Run, Run]:
    """The two polygons that look alike, left one first, with their vertices in matching order."""
    found = [*polygon_outlines(drawing), *drawing.polygons]
    pairs = [
        (a, b)
        for a, b in itertools.combinations(found, 2)
        if len(a) == len(b) and len(set(a) & set(b)) < 2
    ][:1]
    limit = math.inf if pairs else LOOKS_SIMILAR
    for count in (3, 4):
        pairs = pairs or list(itertools.combinations(cycles(drawing, count), 2))
    equal_corners = {
        frozenset(part.names[1] for part in parts_of(fact))
        for fact in facts
        if isinstance(fact, Equation)
        and [len(part.names) for part in parts_of(fact) if part.kind == "angle"] == [3, 3]
    }

    def score(first: Run, second: Run) -> float:
        marked = sum(frozenset(pair) in equal_corners for pair in zip(first, second, strict=True))
        is_drawn = drawing.placed(*first, *second)
        return (unlikeness(drawing, first, second) if is_drawn else 0) - marked * LOOKS_SIMILAR

    matches = [
        (first, order[i:] + order[:i])
        for first, second in pairs
        for order in (second, second[::-1])
        for i in range(len(order))
    ]
    best = min(matches, key=lambda match: score(*match), default=None)
    if best is None or score(*best) > limit:
        raise Unresolved("the figure has no two polygons that look alike")
    if not drawing.placed(*best[0], *best[1]):
        return best
    left, right = sorted(best, key=lambda polygon: sum(drawing.at(polygon), 0j).real)
    return left, right


def unlikeness(drawing: Drawing, first: Run, second: Run) -> float:
    """The mean difference between matching corners and sides' shares of the outline, in degrees."""
    profiles = []
    for polygon in (first, second):
        spots = drawing.at(polygon)
        lengths = [abs(a - b) for a, b in plane.sides(spots)]
        angles = [abs(plane.turn(*corner)) for corner in plane.corners(spots)]
        profiles.append(angles + [180 * side / (sum(lengths) or 1) for side in lengths])
    gap = sum(abs(a - b) for a, b in zip(*profiles, strict=True)) / len(first)
    # Of equally good matches, a textbook means the one that is drawn the same way up.
    first_side, second_side = drawing.direction(first[:2]), drawing.direction(second[:2])
    return gap + plane.slant(first_side, second_side) / 90
