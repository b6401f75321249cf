"""Arrangements of points that theorems apply to, and how to find each in a sketch."""

from __future__ import annotations

import cmath
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import chain, combinations, islice, permutations, product

from geotrace.algebra.budget import Budget
from geotrace.figure.problem import Run
from geotrace.solver.derivation.sketch import Sketch

Found = Iterator[Run]
# A pattern with more matches than this finds the rest only as the budget allows.
MAX_KEPT = 1000


@dataclass(frozen=True, eq=False)
class Pattern:
    """`search` gives the points of each match, in the order of `letters`."""

    letters: str
    search: Callable[[Sketch], Found]

    def find(self, sketch: Sketch) -> Found:
        """Many patterns build on one, so its matches are kept while the sketch is held still."""
        if sketch.seen is None:
            return self.search(sketch)
        if self not in sketch.seen:
            found = list(islice(rest := self.search(sketch), MAX_KEPT))
            if len(found) == MAX_KEPT:
                return chain(found, rest)
            sketch.seen[self] = found
        return iter(sketch.seen[self])

    def matches(self, sketch: Sketch, budget: Budget) -> list[Run]:
        found = []
        for match in self.find(sketch):
            budget.spend()
            found.append(match)
        return found


def pattern(letters: str) -> Callable[[Callable[[Sketch], Found]], Pattern]:
    return lambda find: Pattern(letters, find)


def rotations(run: Run) -> list[Run]:
    return [run[i:] + run[:i] for i in range(len(run))]


def is_right(s: Sketch, a: str, vertex: str, b: str) -> bool:
    return abs(s.angle(a, vertex, b) - 90) <= 180 * s.tolerance


def is_angle(s: Sketch, angle: Run, degrees: float) -> bool:
    return abs(s.angle(*angle) - degrees) <= 180 * s.tolerance


def are_equal(s: Sketch, first: Run, second: Run) -> bool:
    return abs(s.length(*first) - s.length(*second)) <= 2 * s.tolerance * s.length(*first)


@pattern("AMB")
def in_line(s: Sketch) -> Found:
    """M lies between A and B."""
    for run in s.lines:
        yield from combinations(run, 3)


@pattern("AMB")
def halved(s: Sketch) -> Found:
    """M seems to be the midpoint of AB."""
    yield from (run for run in in_line.find(s) if are_equal(s, run[:2], run[1:]))


@pattern("AMBCND")
def halved_pair(s: Sketch) -> Found:
    """M and N seem to be the midpoints of AB and CD, which seem equal."""
    for first, second in combinations(halved.find(s), 2):
        if are_equal(s, first[::2], second[::2]) and len({*first, *second}) > 4:
            yield first + second


@pattern("AOBX")
def seemingly_in_line(s: Sketch) -> Found:
    """O seems to lie between A and B, but that is not given. X is off their line."""
    for o in s.at:
        for a, b in permutations(s.rays[o], 2):
            if not s.between(a, o, b) and not s.turn(a, o, b) and s.angle(a, o, b) > 90:
                yield from ((a, o, b, x) for x in s.at if s.turn(a, o, x))


@pattern("AOBC")
def adjacent_angles(s: Sketch) -> Found:
    """Ray OB lies inside ∠AOC."""
    for o in s.at:
        arms = s.arms(o)
        after = {a: [b for b in arms if s.turn(a, o, b) > 0] for a in arms}
        for a in arms:
            yield from ((a, o, b, c) for b in after[a] for c in after[b] if c in after[a])


@pattern("AOBC")
def bisected(s: Sketch) -> Found:
    """Ray OB seems to bisect ∠AOC."""
    for a, o, b, c in adjacent_angles.find(s):
        if abs(s.angle(a, o, b) - s.angle(b, o, c)) <= 180 * s.tolerance:
            yield a, o, b, c


@pattern("AMNB")
def in_thirds(s: Sketch) -> Found:
    """M and N seem to cut AB into three equal parts."""
    for (a, m, n), second in permutations(halved.find(s), 2):
        if second[:2] == (m, n):
            yield a, *second


@pattern("ALMNB")
def in_quarters(s: Sketch) -> Found:
    """L, M and N seem to cut AB into four equal parts."""
    for first, second in permutations(in_thirds.find(s), 2):
        if first[1:] == second[:3]:
            yield first[0], *second


@pattern("AOBCD")
def trisected(s: Sketch) -> Found:
    """Rays OB and OC seem to trisect ∠AOD."""
    for (a, o, b, c), second in permutations(bisected.find(s), 2):
        if second[:3] == (b, o, c) and s.turn(a, o, second[3]) > 0:
            yield a, o, b, c, second[3]


@pattern("AOBC")
def full_turn(s: Sketch) -> Found:
    """Rays OA, OB and OC lie in no one half-plane."""
    for o in s.at:
        for a, b, c in combinations(s.arms(o), 3):
            if s.turn(a, o, b) == s.turn(b, o, c) == s.turn(c, o, a) != 0:
                yield a, o, b, c


@pattern("AOBC")
def linear_pair(s: Sketch) -> Found:
    """Ray OC stands on the line AOB."""
    for o in s.at:
        arms = s.arms(o)
        for a, b in combinations(arms, 2):
            if s.between(a, o, b):
                yield from ((a, o, b, c) for c in arms if s.turn(a, o, c))


@pattern("AOBCD")
def straight_fan(s: Sketch) -> Found:
    """Rays OC and OD stand, in that order, on one side of the line AOB."""
    for a, o, b, c in linear_pair.find(s):
        way = s.turn(a, o, c)
        yield from ((a, o, b, c, d) for d in s.arms(o) if s.turn(c, o, d) == s.turn(a, o, d) == way)


@pattern("AOBCD")
def four_ways(s: Sketch) -> Found:
    """Just four rays leave O, with less than a half turn between each and the next."""
    for o in s.at:
        arms = sorted(s.arms(o), key=lambda p: cmath.phase(s.at[p] - s.at[o]))
        if len(arms) == 4 and all(s.turn(arms[i - 1], o, arms[i]) > 0 for i in range(4)):
            yield arms[0], o, *arms[1:]


@pattern("AOBC")
def upright(s: Sketch) -> Found:
    """Ray OC seems perpendicular to the line AOB. Each end of that is A once."""
    for a, o, b, c in linear_pair.find(s):
        if is_right(s, a, o, c):
            yield from ((a, o, b, c), (b, o, a, c))


@pattern("AOBCD")
def crossing_lines(s: Sketch) -> Found:
    """Lines AB and CD cross at O."""
    for o in s.at:
        lines = [(a, b) for a, b in combinations(s.arms(o), 2) if s.between(a, o, b)]
        yield from ((a, o, b, c, d) for (a, b), (c, d) in combinations(lines, 2))


@pattern("ABC")
def triangle(s: Sketch) -> Found:
    yield from s.triangles()


@pattern("ABC")
def corner(s: Sketch) -> Found:
    """A triangle, once for each vertex as A."""
    for run in s.triangles():
        yield from rotations(run)


@pattern("ABC")
def isosceles(s: Sketch) -> Found:
    """AB seems equal to AC."""
    yield from ((a, b, c) for a, b, c in corner.find(s) if are_equal(s, (a, b), (a, c)))


@pattern("ABC")
def right_triangle(s: Sketch) -> Found:
    """∠C seems right. Each acute vertex is A once."""
    for c, a, b in corner.find(s):
        if is_right(s, a, c, b):
            yield from ((a, b, c), (b, a, c))


def _square_to_hypotenuse(s: Sketch) -> Found:
    for a, b, c in right_triangle.find(s):
        yield from ((a, b, c, d) for d in s.arms(a) if is_right(s, b, a, d))


@pattern("ABCD")
def leg_in_right_angle(s: Sketch) -> Found:
    """∠C of △ABC seems right, and so does ∠BAD, in which AC lies."""
    yield from (r for r in _square_to_hypotenuse(s) if s.angle(r[2], r[0], r[3]) < 90)


@pattern("ABCDE")
def leg_beyond_right_angle(s: Sketch) -> Found:
    """∠C of △ABC seems right, and so does ∠BAD, beyond which CA goes on to E."""
    for a, b, c, d in _square_to_hypotenuse(s):
        if s.angle(c, a, d) > 90:
            yield from ((a, b, c, d, e) for e in s.arms(a) if s.between(c, a, e))


@pattern("AOBCD")
def overlapping_right_angles(s: Sketch) -> Found:
    """∠AOC and ∠BOD seem right, and have ∠BOC in common."""
    for a, o, b, c in (
        run for run in adjacent_angles.find(s) if is_right(s, run[0], run[1], run[3])
    ):
        beyond = (d for d in s.arms(o) if s.turn(c, o, d) > 0 and s.turn(b, o, d) > 0)
        yield from ((a, o, b, c, d) for d in beyond if is_right(s, b, o, d))


@pattern("ABCD")
def exterior_angle(s: Sketch) -> Found:
    """Side BC of △ABC goes on to D."""
    arms = {name: s.arms(name) for name in s.at}
    for c, first, second in corner.find(s):
        for a, b in ((first, second), (second, first)):
            yield from ((a, b, c, d) for d in arms[c] if s.between(b, c, d))


@pattern("ABCD")
def cevian(s: Sketch) -> Found:
    """D lies on side BC of △ABC, and AD is drawn."""
    for a, b, c in corner.find(s):
        yield from ((a, b, c, d) for d in s.inside(b, c) if s.joined(a, d))


@pattern("ABCD")
def even_median(s: Sketch) -> Found:
    """D seems to be the midpoint of BC, and as far from A."""
    for b, d, c in halved.find(s):
        apexes = (a for a in s.rays[d] if s.joined(a, b) and s.joined(a, c) and s.turn(a, d, b))
        yield from ((a, b, c, d) for a in apexes if are_equal(s, (a, d), (b, d)))


@pattern("ABCD")
def hypotenuse_altitude(s: Sketch) -> Found:
    """∠BAC seems right, and AD seems perpendicular to BC at D."""
    for a, b, c, d in cevian.find(s):
        if is_right(s, b, a, c) and is_right(s, a, d, b):
            yield a, b, c, d


@pattern("ABCDE")
def cut_triangle(s: Sketch) -> Found:
    """D lies on AB and E on AC, and DE seems parallel to BC."""
    for a, b, c in corner.find(s):
        for d, e in product(s.inside(a, b), s.inside(a, c)):
            if s.joined(d, e) and s.looks_parallel(d, e, b, c):
                yield a, b, c, d, e


@pattern("ABCDEF")
def cut_triangle_pair(s: Sketch) -> Found:
    """△ABC and △DEF share the vertex A = D and the lines of its sides; EF seems parallel to BC."""
    for first, second in parallel_lines(s):
        for (b, c), (p, q) in product(combinations(first, 2), combinations(second, 2)):
            for e, f in ((p, q), (q, p)):
                if (a := s.crossing(b, e, c, f)) is not None:
                    yield a, b, c, a, e, f


@pattern("ABCEF")
def crossed_diagonals(s: Sketch) -> Found:
    """BE and CF cross at A, whole lines BC and EF seem parallel, and the figure itself has BF."""
    for a, b, c, _, e, f in cut_triangle_pair.find(s):
        ends = {s.line(*pair)[at] for pair in ((b, c), (e, f)) for at in (0, -1)}
        if s.between(b, a, e) and ends == {b, c, e, f}:
            ways = (b, c, e, f), (c, b, f, e), (e, f, b, c), (f, e, c, b)
            yield from ((a, *w) for w in ways if s.line_of.get((w[0], w[3]), s.drawn) < s.drawn)


@pattern("ABCDEMN")
def nested_medians(s: Sketch) -> Found:
    """DE cuts △ABC, which seems right-angled at A, and MN joins a point of BC to one of DE."""
    for a, b, c, d, e in cut_triangle.find(s):
        if is_right(s, b, a, c):
            pairs = product(s.inside(b, c), s.inside(d, e))
            yield from ((a, b, c, d, e, m, n) for m, n in pairs if s.joined(m, n))


@pattern("ABCDEG")
def two_cevians(s: Sketch) -> Found:
    """D lies on BC and E on AC, and AD meets BE at G."""
    for a, first, second, d in cevian.find(s):
        for b, c in ((first, second), (second, first)):
            for e in s.inside(a, c):
                if (g := s.crossing(a, d, b, e)) is not None:
                    yield a, b, c, d, e, g


@pattern("ABCDEF")
def three_cevians(s: Sketch) -> Found:
    """AD, BE and CF meet in a point, with D on BC, E on AC and F on AB."""
    for a, b, c, d, e, g in two_cevians.find(s):
        yield from ((a, b, c, d, e, f) for f in s.inside(a, b) if s.between(c, g, f))


@pattern("ABCP")
def inner_point(s: Sketch) -> Found:
    """P lies inside △ABC and is joined to B and C."""
    for p, b, c in corner.find(s):
        for a in s.rays[b]:
            if s.joined(a, c) and s.turn(a, p, b) == s.turn(b, p, c) == s.turn(c, p, a):
                yield a, b, c, p


@pattern("ABCDEF")
def two_transversals(s: Sketch) -> Found:
    """AD, BE and CF seem parallel, and cut the lines ABC and DEF."""
    long = [run for run in s.lines if len(run) > 2]
    for first, second in combinations(long, 2):
        rungs = [
            (p, q)
            for p, q in product(first, second)
            if s.joined(p, q) and p not in second and q not in first
        ]
        for (a, d), (b, e), (c, f) in combinations(rungs, 3):
            distinct = len({a, b, c, d, e, f}) == 6
            if distinct and s.looks_parallel(a, d, b, e) and s.looks_parallel(b, e, c, f):
                yield a, b, c, d, e, f


def parallel_lines(s: Sketch) -> Iterator[tuple[list[str], list[str]]]:
    """Pairs of lines that seem parallel, both with their points listed the same way."""
    for first, second in combinations(s.lines, 2):
        a, b, c, d = first[0], first[-1], second[0], second[-1]
        if s.looks_parallel(a, b, c, d) and s.turn(b, a, c) and s.turn(a, b, d):
            same_way = ((s.at[b] - s.at[a]) / (s.at[d] - s.at[c])).real > 0
            yield first, second if same_way else second[::-1]


def _rays_of_parallels(s: Sketch) -> Iterator[tuple[str, str, str, str, bool]]:
    """Rays EA and FC on lines that seem parallel, and whether they point the same way."""
    for first, second in parallel_lines(s):
        for (i, e), (j, f) in product(enumerate(first), enumerate(second)):
            for k, m in product((-1, 1), repeat=2):
                if 0 <= i + k < len(first) and 0 <= j + m < len(second):
                    yield first[i + k], e, f, second[j + m], k == m


@pattern("AEFC")
def alternate_angles(s: Sketch) -> Found:
    """EF crosses from ray EA to ray FC, which point opposite ways."""
    yield from (r[:4] for r in _rays_of_parallels(s) if not r[4] and s.joined(r[1], r[2]))


@pattern("AEFC")
def co_interior_angles(s: Sketch) -> Found:
    """EF crosses from ray EA to ray FC, which point the same way."""
    yield from (r[:4] for r in _rays_of_parallels(s) if r[4] and s.joined(r[1], r[2]))


@pattern("AEFCG")
def corresponding_angles(s: Sketch) -> Found:
    """FE goes on to G, and rays EA and FC point the same way."""
    for run in co_interior_angles.find(s):
        for a, e, f, c in (run, run[::-1]):
            beyond = [g for g in s.line(e, f) if s.between(f, e, g)]
            yield from ((a, e, f, c, g) for g in beyond[:1])


def _bends(s: Sketch) -> Iterator[tuple[Run, tuple[int, int]]]:
    """Paths A, E, P, F, C from a ray to a parallel one, with how they turn at E and F against P."""
    for a, e, f, c, same_way in _rays_of_parallels(s):
        for p in s.rays[e] if same_way else ():
            if s.joined(p, f) and (bend := s.turn(e, p, f)):
                yield (a, e, p, f, c), (s.turn(a, e, p) * bend, s.turn(p, f, c) * bend)


@pattern("AEPFC")
def inward_bend(s: Sketch) -> Found:
    """P lies between the parallels EA and FC, on the side to which they point."""
    yield from (run for run, turns in _bends(s) if turns == (-1, -1))


@pattern("AEPFC")
def outward_bend(s: Sketch) -> Found:
    """P lies between the parallels EA and FC, on the side from which they point."""
    yield from (run for run, turns in _bends(s) if turns == (1, 1))


@pattern("ABCDEF")
def same_shape(s: Sketch) -> Found:
    """△ABC and △DEF seem similar, once for each pair of matching vertices as A and D."""
    slack = 180 * s.tolerance
    shapes = []
    for run in s.triangles():
        angles = {a: s.angle(b, a, c) for a, b, c in rotations(run)}
        shapes.append((sorted(angles.values()), angles))
    shapes.sort(key=lambda shape: shape[0])
    later = defaultdict(list)
    for i, (sizes, _) in enumerate(shapes):
        for other_sizes, other in shapes[i + 1 :]:
            if other_sizes[0] - sizes[0] > slack:
                break
            if abs(other_sizes[1] - sizes[1]) <= slack:
                later[i].append(other)
    for i, others in later.items():
        angles = shapes[i][1]
        for other in others:
            for match in permutations(other):
                if all(
                    abs(angles[p] - other[q]) <= slack for p, q in zip(angles, match, strict=True)
                ):
                    pairs = zip(rotations(tuple(angles)), rotations(match), strict=True)
                    yield from (first + second for first, second in pairs)


@pattern("ABCDEF")
def parallel_arms(s: Sketch) -> Found:
    """△ABC and △DEF seem similar, and neither AB nor AC has a line through D."""
    yield from (r for r in same_shape.find(s) if r[3] not in s.line(*r[:2]) + s.line(r[0], r[2]))


@pattern("ABCDEF")
def same_size(s: Sketch) -> Found:
    """△ABC and △DEF seem congruent."""
    for run in same_shape.find(s):
        first, second = s.length(*run[:2]), s.length(*run[3:5])
        if abs(first - second) <= 2 * s.tolerance * first:
            yield run


@pattern("ABCD")
def same_view(s: Sketch) -> Found:
    """C and D lie on one side of AB, and seem to see it at the same angle."""
    for a, b in combinations(s.at, 2):
        seen = [(s.angle(a, p, b), s.turn(a, p, b), p) for p in s.rays[a] if s.joined(p, b)]
        for (first, side, c), (second, other_side, d) in combinations(seen, 2):
            if side == other_side != 0 and abs(first - second) <= 180 * s.tolerance:
                yield (a, b, c, d) if s.angle(b, a, c) < s.angle(b, a, d) else (a, b, d, c)
