"""Arrangements of points on and around a circle. O is always its centre."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations, permutations, product

from geotrace.solver.derivation.patterns import Found, are_equal, cevian, corner, is_right, pattern
from geotrace.solver.derivation.sketch import Sketch


def _inscribed(s: Sketch) -> Iterator[tuple[str, str, str, list[str]]]:
    """Each centre O and two points A and B of its circle, with the points joined to both."""
    for o, ring in s.circles:
        for a, b in combinations(ring, 2):
            yield (
                o,
                a,
                b,
                [c for c in ring if s.joined(c, a) and s.joined(c, b) and s.turn(a, c, b)],
            )


@pattern("OAB")
def two_radii(s: Sketch) -> Found:
    for o, ring in s.circles:
        yield from ((o, a, b) for a, b in combinations(ring, 2))


@pattern("OAB")
def diameter(s: Sketch) -> Found:
    yield from ((o, a, b) for o, a, b in two_radii.find(s) if s.between(a, o, b))


@pattern("OABC")
def on_major_arc(s: Sketch) -> Found:
    """C is on the major arc AB, and the radii to A and B are drawn."""
    for o, a, b, viewers in _inscribed(s):
        if s.joined(o, a) and s.joined(o, b) and not s.between(a, o, b):
            yield from ((o, a, b, c) for c in viewers if s.turn(a, c, b) != -s.turn(a, o, b))


@pattern("OABC")
def on_minor_arc(s: Sketch) -> Found:
    for o, a, b, viewers in _inscribed(s):
        if s.joined(o, a) and s.joined(o, b):
            yield from ((o, a, b, c) for c in viewers if s.turn(a, c, b) == -s.turn(a, o, b))


@pattern("OABC")
def on_semicircle(s: Sketch) -> Found:
    """AB is a diameter."""
    for o, a, b, viewers in _inscribed(s):
        if s.between(a, o, b):
            yield from ((o, a, b, c) for c in viewers)


@pattern("OABC")
def on_circle(s: Sketch) -> Found:
    for o, a, b, viewers in _inscribed(s):
        yield from ((o, a, b, c) for c in viewers)


@pattern("OABC")
def equilateral(s: Sketch) -> Found:
    """△ABC, on the circle, seems equilateral."""
    for o, a, b, c in on_circle.find(s):
        if c > max(a, b) and are_equal(s, (a, b), (a, c)) and are_equal(s, (a, b), (b, c)):
            yield o, a, b, c


@pattern("ABCD")
def on_same_arc(s: Sketch) -> Found:
    """C and D are on the same arc AB."""
    for _, a, b, viewers in _inscribed(s):
        for c, d in combinations(viewers, 2):
            if s.turn(a, c, b) == s.turn(a, d, b):
                yield a, b, c, d


@pattern("ABCD")
def cyclic_quadrilateral(s: Sketch) -> Found:
    for _, a, c, viewers in _inscribed(s):
        for b, d in combinations(viewers, 2):
            if s.turn(a, b, c) != s.turn(a, d, c):
                yield a, b, c, d


@pattern("OABM")
def point_on_chord(s: Sketch) -> Found:
    """M lies on the chord AB, which is no diameter, and OM is drawn."""
    for o, a, b in two_radii.find(s):
        if s.turn(a, o, b):
            yield from ((o, a, b, m) for m in s.inside(a, b) if s.joined(o, m))


@pattern("OABCD")
def two_chords(s: Sketch) -> Found:
    """The chords AB and CD seem equal, and the radii to their ends are drawn."""
    for o, ring in s.circles:
        chords = combinations([p for p in ring if s.joined(o, p)], 2)
        for (a, b), (c, d) in combinations([pair for pair in chords if s.joined(*pair)], 2):
            if abs(s.length(a, b) / s.length(c, d) - 1) <= 2 * s.tolerance and s.turn(a, o, b):
                yield o, a, b, c, d


@pattern("PABCD")
def two_secants(s: Sketch) -> Found:
    """The lines of the chords AB and CD meet at P."""
    for _, ring in s.circles:
        chords = [pair for pair in combinations(ring, 2) if s.joined(*pair)]
        for (a, b), (c, d) in combinations(chords, 2):
            p = s.crossing(a, b, c, d)
            if p is not None and p not in ring and len({a, b, c, d}) == 4:
                yield p, a, b, c, d


@pattern("PABCD")
def two_crossing_chords(s: Sketch) -> Found:
    yield from (run for run in two_secants.find(s) if s.between(run[1], run[0], run[2]))


@pattern("PABCD")
def two_outer_secants(s: Sketch) -> Found:
    yield from (run for run in two_secants.find(s) if not s.between(run[1], run[0], run[2]))


@pattern("ABCODEF")
def incircle(s: Sketch) -> Found:
    """The circle seems to touch BC at D, CA at E and AB at F. Each vertex is A once."""
    for (o, ring), (a, b, c) in product(s.circles, corner.find(s)):
        touches = [
            [
                t
                for t in s.inside(p, q)
                if t in ring and abs(s.angle(o, t, p) - 90) <= 180 * s.tolerance
            ]
            for p, q in ((b, c), (c, a), (a, b))
        ]
        yield from ((a, b, c, o, *points) for points in product(*touches))


def tangents(s: Sketch) -> Iterator[tuple[str, list[str], str, str]]:
    """Each centre and its points, with a line PT that seems to touch the circle at T."""
    for o, ring in s.circles:
        for t in ring:
            for p in s.rays[t]:
                if s.joined(o, t) and abs(s.angle(o, t, p) - 90) <= 180 * s.tolerance:
                    yield o, ring, p, t


@pattern("OPAB")
def two_tangents(s: Sketch) -> Found:
    for (o, ring, p, a), (_, other_ring, q, b) in combinations(tangents(s), 2):
        if p == q and ring is other_ring:
            yield o, p, a, b


@pattern("OPAB")
def quadrant_in_square(s: Sketch) -> Found:
    """OAPB seems a square that the drawing has, with A and B on the circle."""
    for o, p, a, b in two_tangents.find(s):
        if is_right(s, a, p, b) and all(s.line_of.get((o, t), s.drawn) < s.drawn for t in (a, b)):
            yield o, p, a, b


@pattern("OPABDET")
def third_tangent(s: Sketch) -> Found:
    """PA and PB seem to touch the circle, and so does DE at T, with D on PA and E on PB."""
    for o, p, a, b in two_tangents.find(s):
        for d, e in product(s.inside(p, a), s.inside(p, b)):
            for t in s.inside(d, e):
                if any(center == o and {a, t} <= set(ring) for center, ring in s.circles):
                    yield o, p, a, b, d, e, t


@pattern("OPAQB")
def opposite_tangents(s: Sketch) -> Found:
    """PA and QB seem to touch the circle at opposite points."""
    for (o, ring, p, a), (_, other_ring, q, b) in combinations(tangents(s), 2):
        if ring is other_ring and not s.turn(a, o, b) and s.angle(a, o, b) > 90:
            yield o, p, a, q, b


def _bridged(s: Sketch, ending: bool) -> Found:
    for o, p, a, q, b in opposite_tangents.find(s):
        if s.joined(p, q) and is_right(s, a, p, q):
            goes_on = any(s.between(x, y, z) for x, y in ((p, a), (q, b)) for z in s.line(x, y))
            if goes_on != ending:
                yield o, p, a, q, b


@pattern("OPAQB")
def bridged_tangents(s: Sketch) -> Found:
    """Lines PA and QB seem to touch the circle in passing, and PQ seems square to both."""
    return _bridged(s, ending=False)


@pattern("OPAQB")
def diameter_on_rectangle(s: Sketch) -> Found:
    """APQB seems to be a rectangle whose sides end at the diameter AB."""
    return _bridged(s, ending=True)


@pattern("OPTAB")
def tangent_and_secant(s: Sketch) -> Found:
    """PT seems tangent at T, and the line PAB cuts the circle."""
    for o, ring, p, t in tangents(s):
        yield from ((o, p, t, a, b) for a, b in permutations(ring, 2) if s.between(p, a, b))


@pattern("OPTAB")
def tangent_and_chord(s: Sketch) -> Found:
    """PT seems tangent at T, and B is on the other side of the chord TA."""
    for o, ring, p, t in tangents(s):
        for a, b in permutations([q for q in ring if s.joined(q, t)], 2):
            if s.joined(a, b) and s.turn(a, t, p) == -s.turn(a, t, b) != 0:
                yield o, p, t, a, b


def _is_minor(s: Sketch, o: str, a: str, b: str, outside: str) -> bool:
    """Whether the arc AB that avoids a third point is minor, and its radii are drawn."""
    drawn = s.joined(o, a) and s.joined(o, b)
    return drawn and (s.between(a, o, b) or s.turn(a, o, b) == s.turn(a, outside, b) != 0)


@pattern("OPTA")
def tangent_and_minor_arc(s: Sketch) -> Found:
    """PT seems tangent at T, and makes an acute angle with the chord TA."""
    for o, ring, p, t in tangents(s):
        for a in ring:
            if s.joined(t, a) and s.joined(o, a) and s.turn(t, o, a) and s.angle(p, t, a) < 90:
                yield o, p, t, a


@pattern("OPTAB")
def secant_over_minor_arcs(s: Sketch) -> Found:
    for o, p, t, a, b in tangent_and_secant.find(s):
        if _is_minor(s, o, t, a, b) and _is_minor(s, o, t, b, a):
            yield o, p, t, a, b


def _chord_pairs(s: Sketch) -> Found:
    """Chords AB and CD whose lines meet at P, named in each way that leaves AC and BD minor."""
    for p, *ends in two_secants.find(s):
        o = next(center for center, ring in s.circles if set(ends) <= set(ring))
        for (a, b), (c, d) in product(permutations(ends[:2]), permutations(ends[2:])):
            if _is_minor(s, o, a, c, b) and _is_minor(s, o, b, d, a):
                yield o, p, a, b, c, d


@pattern("OPABCD")
def crossing_chords(s: Sketch) -> Found:
    for o, p, a, b, c, d in _chord_pairs(s):
        if p != o and s.between(a, p, b):
            yield o, p, a, b, c, d


@pattern("OPABCD")
def meeting_secants(s: Sketch) -> Found:
    for o, p, a, b, c, d in _chord_pairs(s):
        if s.between(p, a, b) and s.between(p, c, d):
            yield o, p, a, b, c, d


@pattern("ABCD")
def center_over_centers(s: Sketch) -> Found:
    """A, B, C and D are centres, and D lies between B and C, as with circles that touch."""
    centers = {center for center, _ in s.circles}
    yield from (run for run in cevian.find(s) if centers >= set(run))
