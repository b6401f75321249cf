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
    parallel_lines,
    pattern,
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
