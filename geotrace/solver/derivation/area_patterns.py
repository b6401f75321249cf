"""Arrangements of points in which areas are found or compared."""

from __future__ import annotations

from itertools import combinations, product

from geotrace.solver.derivation.patterns import (
    Found,
    are_equal,
    cevian,
    corner,
    in_line,
    is_right,
    isosceles,
    parallel_lines,
    pattern,
    rotations,
)
from geotrace.solver.derivation.quadrilateral_patterns import parallelogram_corner
from geotrace.solver.derivation.sketch import Sketch


@pattern("ABCDEF")
def medial_triangle(s: Sketch) -> Found:
    """D, E and F seem to be the midpoints of BC, CA and AB."""
    for a, b, c in s.triangles():
        middles = [
            [m for m in s.inside(p, q) if are_equal(s, (p, m), (m, q))]
            for p, q in ((b, c), (c, a), (a, b))
        ]
        yield from ((a, b, c, *found) for found in product(*middles))


@pattern("ABCD")
def split_triangle(s: Sketch) -> Found:
    """D lies between B and C, and A is joined to at least two of the three."""
    for b, d, c in in_line.find(s):
        for a in s.at:
            if s.joined(a, b) + s.joined(a, c) + s.joined(a, d) > 1 and s.turn(b, a, c):
                yield a, b, c, d


@pattern("ABCD")
def altitude(s: Sketch) -> Found:
    """D lies on line BC, and AD seems to be a height of △ABC."""
    for run in s.lines:
        for d in run:
            other = run[0] if d != run[0] else run[1]
            for a in s.rays[d]:
                if is_right(s, a, d, other):
                    yield from ((a, b, c, d) for b, c in combinations(run, 2) if d not in (b, c))


@pattern("ABCD")
def between_parallels(s: Sketch) -> Found:
    """AB seems parallel to CD."""
    for first, second in parallel_lines(s):
        yield from (p + q for p, q in product(combinations(first, 2), combinations(second, 2)))


@pattern("ABCD")
def median(s: Sketch) -> Found:
    """D seems to be the midpoint of BC."""
    yield from (r for r in split_triangle.find(s) if are_equal(s, r[1::2], r[2:]))


@pattern("ABCDP")
def on_cevian(s: Sketch) -> Found:
    """D lies on BC, and P on AD is joined to B and C."""
    for a, b, c, d in cevian.find(s):
        yield from ((a, b, c, d, p) for p in s.inside(a, d) if s.joined(p, b) and s.joined(p, c))


@pattern("ABCDP")
def on_two_cevians(s: Sketch) -> Found:
    """D lies on BC, AD meets another cevian at P, and the area of △BPD matters."""
    measured = set(map(frozenset, s.measured))
    for a, first, second, d in cevian.find(s):
        for (b, c), p in product(((first, second), (second, first)), s.inside(a, d)):
            if frozenset((b, p, d)) in measured and s.crossing(b, p, a, c):
                yield a, b, c, d, p


@pattern("ABCDE")
def cut_corner(s: Sketch) -> Found:
    """D lies on AB and E on AC, and DE is drawn and not parallel to BC."""
    for a, b, c in corner.find(s):
        for d, e in product(s.inside(a, b), s.inside(a, c)):
            if s.joined(d, e) and not s.looks_parallel(d, e, b, c):
                yield a, b, c, d, e


@pattern("ABCDP")
def in_parallelogram(s: Sketch) -> Found:
    """ABCD seems a parallelogram, and P on line DC is joined to A and B."""
    for a, b, c, d in parallelogram_corner.find(s):
        apexes = (p for p in s.line(c, d) if p not in (c, d) and s.joined(p, a) and s.joined(p, b))
        yield from ((a, b, c, d, p) for p in apexes)


@pattern("ABCPHX")
def under_parallel(s: Sketch) -> Found:
    """The area of △ABC matters. AP seems parallel to line BHXC, and PH perpendicular to it."""
    for a, b, c in (run for p in s.measured if len(p) == 3 for run in rotations(p)):
        for p, h in product(s.rays[a], s.line(b, c)):
            x = b if h != b else c
            if s.joined(p, h) and s.looks_parallel(a, p, b, c) and is_right(s, p, h, x):
                yield a, b, c, p, h, x


@pattern("ABCDEPHX")
def apex_to_apex(s: Sketch) -> Found:
    """BD and CE cross at A, and the areas of △ABC and △ADE matter. PH seems perpendicular to line
    BHXC, and P is on line DE."""
    triangles = (run for p in s.measured if len(p) == 3 for run in rotations(p))
    for (a, b, c), (same, *ends) in combinations(triangles, 2):
        for d, e in (ends, ends[::-1]):
            if a == same and s.between(b, a, d) and s.between(c, a, e):
                for p, h in product(s.line(d, e), s.line(b, c)):
                    if s.joined(p, h) and is_right(s, p, h, x := b if h != b else c):
                        yield a, b, c, d, e, p, h, x


@pattern("ABCPDEF")
def three_distances(s: Sketch) -> Found:
    """△ABC seems equilateral, and D, E and F the feet on BC, CA and AB from P inside it."""
    for a, b, c in (run for run in isosceles.find(s) if are_equal(s, run[:2], run[1:])):
        for p in (p for p in s.at if s.turn(a, p, b) == s.turn(b, p, c) == s.turn(c, p, a)):
            feet = (
                [f for f in s.inside(q, r) if s.joined(p, f) and is_right(s, p, f, q)]
                for q, r in ((b, c), (c, a), (a, b))
            )
            yield from ((a, b, c, p, *found) for found in product(*feet))
