"""Arrangements of points in and around a quadrilateral."""

from __future__ import annotations

from itertools import combinations, permutations, product

from geotrace.figure import plane
from geotrace.solver.derivation.patterns import (
    Found,
    are_equal,
    halved,
    is_right,
    parallel_lines,
    pattern,
    rotations,
)
from geotrace.solver.derivation.sketch import FLAT, Sketch


@pattern("ABCD")
def quadrilateral(s: Sketch) -> Found:
    """ABCD is convex, with its sides drawn."""
    for a, c in combinations(sorted(s.at), 2):
        both = [p for p in s.rays[a] if p > a and s.joined(p, c)]
        turns = {p: s.turn(a, p, c) for p in both}
        for b, d in product([p for p in both if turns[p] > 0], [p for p in both if turns[p] < 0]):
            if s.turn(d, a, b) > 0 and s.turn(b, c, d) > 0:
                yield a, b, c, d


@pattern("ABCD")
def trapezoid(s: Sketch) -> Found:
    """AB seems parallel to DC, in each way that ABCD can be named so."""
    for first, second in parallel_lines(s):
        for (a, b), (d, c) in product(combinations(first, 2), combinations(second, 2)):
            if s.joined(a, d) and s.joined(b, c):
                yield a, b, c, d


@pattern("ABCD")
def parallelogram(s: Sketch) -> Found:
    yield from ((a, b, c, d) for a, b, c, d in trapezoid.find(s) if s.looks_parallel(a, d, b, c))


@pattern("ABCD")
def parallelogram_corner(s: Sketch) -> Found:
    """ABCD seems a parallelogram. Each vertex is A once."""
    for run in {frozenset(run): run for run in parallelogram.find(s)}.values():
        yield from rotations(run)


@pattern("ABCD")
def rectangle(s: Sketch) -> Found:
    """ABCD seems a rectangle. Each vertex is A once."""
    yield from (run for run in parallelogram_corner.find(s) if is_right(s, *run[:3]))


@pattern("ABCD")
def oblique_parallelogram(s: Sketch) -> Found:
    """ABCD seems a parallelogram, but no rectangle or rhombus. Each vertex is A once."""
    for a, b, c, d in parallelogram_corner.find(s):
        if not is_right(s, a, b, c) and not are_equal(s, (a, b), (b, c)):
            yield a, b, c, d


@pattern("PQKH")
def two_heights(s: Sketch) -> Found:
    """PH and QK seem perpendicular to HK, and PQ parallel to it."""
    yield from rectangle.find(s)


@pattern("ABCDO")
def parallelogram_with_center(s: Sketch) -> Found:
    for a, b, c, d in parallelogram.find(s):
        if (o := s.crossing(a, c, b, d)) is not None:
            yield a, b, c, d, o


@pattern("ABCDO")
def rectangle_with_center(s: Sketch) -> Found:
    yield from (run for run in parallelogram_with_center.find(s) if is_right(s, *run[:3]))


@pattern("ABCDO")
def quadrilateral_with_diagonals(s: Sketch) -> Found:
    for a, b, c, d in quadrilateral.find(s):
        if (o := s.crossing(a, c, b, d)) is not None:
            yield a, b, c, d, o


@pattern("ABCDO")
def kite(s: Sketch) -> Found:
    """The diagonals of ABCD meet at O. Each is AC once."""
    for a, b, c, d, o in quadrilateral_with_diagonals.find(s):
        yield from ((a, b, c, d, o), (b, c, d, a, o))


@pattern("ABCD")
def proper_trapezoid(s: Sketch) -> Found:
    for a, b, c, d in trapezoid.find(s):
        if not s.looks_parallel(a, d, b, c):
            yield a, b, c, d


@pattern("ABCDEF")
def trapezoid_with_axis(s: Sketch) -> Found:
    """EF seems to be the axis of the trapezoid ABCD, with E on AB and F on DC."""
    for (a, e, b), (d, f, c) in permutations(halved.find(s), 2):
        if s.joined(e, f) and is_right(s, a, e, f) and is_right(s, d, f, e):
            d, c = (d, c) if s.turn(e, f, d) == s.turn(e, f, a) else (c, d)
            if s.joined(a, d) and s.joined(b, c) and not s.looks_parallel(a, d, b, c):
                yield a, b, c, d, e, f


@pattern("ABCDPHX")
def trapezoid_with_height(s: Sketch) -> Found:
    """AB seems parallel to DC, P is on line DC, and PH seems perpendicular to line AHXB."""
    for run in trapezoid.find(s):
        for a, b, c, d in (run, run[::-1]):
            for p, h in product(s.line(c, d), s.line(a, b)):
                x = a if h != a else b
                if s.joined(p, h) and is_right(s, p, h, x):
                    yield a, b, c, d, p, h, x


@pattern("ABCDH")
def trapezoid_with_foot(s: Sketch) -> Found:
    """AB seems parallel to DC and is the longer, and CH perpendicular to it at H within it."""
    for *run, p, h, _ in trapezoid_with_height.find(s):
        for a, b, c, d in (run, [run[1], run[0], run[3], run[2]]):
            if p == c and s.between(a, h, b) and s.length(a, b) > (1 + FLAT) * s.length(c, d):
                yield a, b, c, d, h


@pattern("ABCDHK")
def trapezoid_with_feet(s: Sketch) -> Found:
    """As with one foot, and DK seems perpendicular to AB at K within it."""
    for a, b, c, d, h in trapezoid_with_foot.find(s):
        feet = (k for k in s.inside(a, h) if s.joined(d, k) and is_right(s, d, k, a))
        yield from ((a, b, c, d, h, k) for k in feet)


@pattern("ABCDPHX")
def parallelogram_with_height(s: Sketch) -> Found:
    for run in trapezoid_with_height.find(s):
        if s.looks_parallel(run[0], run[3], run[1], run[2]):
            yield run


@pattern("ABCDEF")
def cut_trapezoid(s: Sketch) -> Found:
    """E lies on AD and F on BC, and AB, EF and DC seem parallel."""
    for a, b, c, d in trapezoid.find(s):
        for e, f in product(s.inside(a, d), s.inside(b, c)):
            if s.joined(e, f) and s.looks_parallel(a, b, e, f):
                yield a, b, c, d, e, f


@pattern("ABCDEFPHX")
def cut_trapezoid_with_height(s: Sketch) -> Found:
    """As a cut trapezoid whose areas matter, with PH seemingly a height between AB and DC."""
    for a, b, c, d, e, f in cut_trapezoid.find(s) if s.measured else ():
        for top, base in (((c, d), (a, b)), ((a, b), (c, d))):
            for p, h in product(s.line(*top), s.line(*base)):
                if s.joined(p, h) and is_right(s, p, h, x := base[h == base[0]]):
                    yield a, b, c, d, e, f, p, h, x


@pattern("ABCDEFK")
def halved_height(s: Sketch) -> Found:
    """As a cut trapezoid, with EK seemingly perpendicular to AB at K within it."""
    for a, b, c, d, e, f in cut_trapezoid.find(s):
        for run in ((a, b, c, d, e, f), (d, c, b, a, e, f)):
            feet = (k for k in s.inside(*run[:2]) if s.joined(e, k) and is_right(s, e, k, run[1]))
            yield from ((*run, k) for k in feet)


@pattern("ABCDP")
def rectangle_and_point(s: Sketch) -> Found:
    """ABCD seems a rectangle. P is on none of its sides, and is joined to every corner."""
    for run in {frozenset(run): run for run in rectangle.find(s)}.values():
        sides = {name for ends in plane.sides(run) for name in s.line(*ends)}
        for p in (p for p in s.at if p not in sides):
            lines = [s.line_of.get((p, corner), s.named) for corner in run]
            if max(lines) < s.named and len(set(lines)) > 2:
                yield *run, p


def midpoints(s: Sketch, a: str, b: str) -> list[str]:
    return [m for m in s.inside(a, b) if are_equal(s, (a, m), (m, b))]


@pattern("ABCDM")
def halved_side(s: Sketch) -> Found:
    """ABCD seems a parallelogram, and M the midpoint of AB, which is joined to C or D."""
    for a, b, c, d in parallelogram_corner.find(s) if s.measured else ():
        yield from ((a, b, c, d, m) for m in midpoints(s, a, b) if {c, d} & s.rays[m].keys())


@pattern("ABCDMN")
def halved_across(s: Sketch) -> Found:
    """ABCD seems a parallelogram, and M and N the midpoints of AB and DC."""
    for a, b, c, d in parallelogram_corner.find(s) if s.measured else ():
        yield from ((a, b, c, d, *both) for both in product(midpoints(s, a, b), midpoints(s, d, c)))


@pattern("ABCDMNO")
def quartered(s: Sketch) -> Found:
    """ABCD seems a parallelogram, M and N the midpoints of AB and AD, and O its centre."""
    for a, b, c, d in parallelogram_corner.find(s) if s.measured else ():
        for m, n in product(midpoints(s, a, b), midpoints(s, a, d)):
            if (o := s.point_at((s.at[a] + s.at[c]) / 2)) and s.joined(o, m) and s.joined(o, n):
                yield a, b, c, d, m, n, o
