"""The lines and points that a person would add to a figure. Each gives its right angles."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import combinations, islice

from geotrace.figure.problem import Run
from geotrace.solver.derivation import patterns, quadrilateral_patterns
from geotrace.solver.derivation.sketch import Sketch

# Joining every pair of more points than this gives more triangles than can be searched in time.
MAX_JOINED = 11
# How many points one kind of construction may add.
MAX_ADDED = 6
# Lines that meet further off than this many times the figure's size are left alone.
NEARBY = 2.0


def nothing(s: Sketch) -> list[Run]:
    return []


def radii(s: Sketch) -> list[Run]:
    for center, ring in s.circles:
        for point in ring:
            s.join(center, point)
    return []


def diagonals(s: Sketch) -> list[Run]:
    """Where a named quadrilateral's diagonals cross, if the problem has one of them."""
    for a, b, c, d in (polygon for polygon in s.polygons if len(polygon) == 4):
        is_convex = s.turn(a, b, c) == s.turn(b, c, d) == s.turn(c, d, a) == s.turn(d, a, b) != 0
        if is_convex and (s.joined(a, c) or s.joined(b, d)):
            s.join(a, c)
            s.join(b, d)
            s.cross(a, c, b, d)
    return []


def chords(s: Sketch) -> list[Run]:
    """Chords, the line from a centre to where two tangents meet, the hypotenuse of a lone right
    angle, and named polygons' diagonals."""
    for center, ring in s.circles:
        for pair in combinations(ring[:MAX_JOINED], 2):
            s.join(*pair)
        for point in list(s.at):
            if sum(s.joined(point, other) for other in ring) > 1:
                s.join(center, point)
    for first, second in combinations(s.lines[: s.drawn], 2):
        ends = {first[0], first[-1]}, {second[0], second[-1]}
        for corner in ends[0] & ends[1]:
            a, b = sorted(ends[0] ^ ends[1]) if ends[0] != ends[1] else (corner, corner)
            if patterns.is_right(s, a, corner, b) and not any(corner in p for p in s.polygons):
                s.join(a, b)
    for polygon in s.polygons:
        for pair in combinations(polygon, 2) if len(polygon) <= MAX_JOINED else ():
            s.join(*pair)
    return []


def heights(s: Sketch) -> list[Run]:
    """Perpendiculars from a centre to its chords, and in isosceles triangles and trapezoids."""
    wanted = [
        (center, a, b)
        for center, ring in s.circles
        for a, b in combinations(ring, 2)
        if _drawn(s, a, b)
    ]
    for a, b, c in patterns.corner.find(s):
        equal = abs(s.length(a, b) / s.length(a, c) - 1) <= 2 * s.tolerance
        if equal and _drawn(s, a, b, c, a):
            wanted.append((a, b, c))
    for run in quadrilateral_patterns.proper_trapezoid.find(s):
        a, b, c, d = run if s.length(*run[:2]) > s.length(*run[2:]) else run[::-1]
        if _drawn(s, a, b, c, d, a):
            wanted += [(d, a, b), (c, a, b)]
    return _drop(s, wanted)


def all_heights(s: Sketch) -> list[Run]:
    """Perpendiculars to the drawn lines from the points where most lines meet."""
    busiest = sorted((p for p in s.at if p not in s.made), key=lambda p: -len(s.rays[p]))
    return _drop(s, ((p, run[0], run[-1]) for p in busiest for run in s.lines[: s.drawn]))


def all_segments(s: Sketch) -> list[Run]:
    own = sorted((p for p in s.at if p not in s.made), key=lambda p: -len(s.rays[p]))
    for pair in combinations(own[:MAX_JOINED], 2):
        s.join(*pair)
    return []


def crossings(s: Sketch) -> list[Run]:
    """The points where drawn lines meet, or would if they were extended; the nearest first."""
    middle = sum(s.at.values()) / max(1, len(s.at))
    found = []
    for first, second in combinations(s.lines[: s.drawn], 2):
        ends = first[0], first[-1], second[0], second[-1]
        if s.crossing(*ends) is None and (place := s.meeting_place(*ends)) is not None:
            found.append((abs(place - middle), ends))
    near = [item for item in sorted(found, key=lambda item: item[0]) if item[0] < NEARBY * s.size]
    for _, ends in islice(near, MAX_ADDED):
        s.cross(*ends)
    return []


def _drawn(s: Sketch, *path: str) -> bool:
    return all(s.line_of.get(pair, s.drawn) < s.drawn for pair in zip(path, path[1:], strict=False))


def _drop(s: Sketch, wanted: Iterable[Run]) -> list[Run]:
    right_angles: list[Run] = []
    limit = len(s.made) + MAX_ADDED
    for point, a, b in list(wanted):
        if len(s.made) >= limit or point in s.line(a, b):
            continue
        foot = s.point_at(s.foot_place(point, a, b))
        if foot is None and (foot := s.drop(point, a, b)) is not None:
            right_angles += [(point, foot, arm) for arm in s.arms(foot) if arm != point]
        elif foot is not None and foot in s.line(a, b):
            s.join(point, foot)
    return right_angles
