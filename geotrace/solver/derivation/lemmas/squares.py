"""Lemmas about what is drawn in and on squares."""

from __future__ import annotations

from itertools import pairwise, permutations, product

from geotrace.figure.problem import Run
from geotrace.solver.derivation.lemmas.arguing import argued
from geotrace.solver.derivation.lemmas.parallelograms import (
    is_measured,
    perpendicular_to_slant,
    rectangles,
)
from geotrace.solver.derivation.patterns import (
    Found,
    are_equal,
    is_angle,
    is_right,
    pattern,
)
from geotrace.solver.derivation.sketch import Sketch
from geotrace.solver.derivation.theorems import IS_SQUARE


def squares(s: Sketch) -> list[Run]:
    return [run for run in rectangles(s) if are_equal(s, run[:2], run[1:3])]


@pattern("ABCDEFGH")
def turned_square(s: Sketch) -> Found:
    """ABCD seems a square, and E, F, G and H equally far along AB, BC, CD and DA."""
    for run in squares(s):
        for e in s.inside(*run[:2]):
            alike = (
                [p for p in s.inside(a, b) if are_equal(s, (a, p), (run[0], e))]
                for a, b in pairwise((*run[1:], run[0]))
            )
            yield from ((*run, e, *others) for others in product(*alike))


@pattern("ABCDEFGHO")
def turned_square_with_center(s: Sketch) -> Found:
    """As a turned square, whose diagonals EG and FH meet at O."""
    for run in turned_square.find(s):
        if (o := s.crossing(run[4], run[6], run[5], run[7])) is not None:
            yield *run, o


@pattern("ABCDEFGH")
def midpoint_square(s: Sketch) -> Found:
    """As a turned square, with E seemingly the midpoint of AB."""
    return (r for r in turned_square.find(s) if are_equal(s, (r[0], r[4]), (r[4], r[1])))


@pattern("ABCDEFGHJKLM")
def nested_squares(s: Sketch) -> Found:
    """EFGH seems the midpoint square of ABCD, and JKLM that of EFGH."""
    for outer, inner in permutations(midpoint_square.find(s), 2):
        if outer[4:] == inner[:4]:
            yield *outer, *inner[4:]


@pattern("ABCDEF")
def wedge(s: Sketch) -> Found:
    """In the square ABCD, B is joined to E on AD and to F on CD."""
    for a, b, c, d in squares(s):
        ends = ([p for p in s.inside(end, d) if s.joined(b, p)] for end in (a, c))
        yield from ((a, b, c, d, *pair) for pair in product(*ends))


@pattern("ABCDEF")
def even_wedge(s: Sketch) -> Found:
    """BE seems equal to BF. Its mirror image is the same match."""
    return (r for r in wedge.find(s) if r[0] < r[2] and are_equal(s, (r[1], r[4]), (r[1], r[5])))


@pattern("ABCDEF")
def equilateral_wedge(s: Sketch) -> Found:
    """△BEF seems equilateral, and the areas of △DEF and △ABE matter."""
    for a, b, c, d, e, f in wedge.find(s) if s.measured else ():
        is_even = are_equal(s, (b, e), (b, f)) and are_equal(s, (b, e), (e, f))
        if is_even and is_measured(s, d, e, f) and is_measured(s, a, b, e):
            yield a, b, c, d, e, f


@pattern("ABCDEF")
def half_right_wedge(s: Sketch) -> Found:
    return (r for r in wedge.find(s) if is_angle(s, (r[4], r[1], r[5]), 45))


@pattern("ABCDEFG")
def crossing_slants(s: Sketch) -> Found:
    """As a perpendicular to a slant, in a square; CF goes on to G on AB."""
    for a, b, c, d, e, f in perpendicular_to_slant.find(s):
        if are_equal(s, (a, b), (b, c)):
            yield from ((a, b, c, d, e, f, g) for g in s.inside(a, b) if s.between(c, f, g))


@pattern("ABCDE")
def between_squares(s: Sketch) -> Found:
    """Round A, the right angles BAD and CAE seem to have equal arms, and to lie between △ABC and
    △ADE, whose area matters."""
    corners = {(a, b, d) for a, b, _, d in squares(s)} if s.measured else set()
    for (a, b, d), (same, c, e) in permutations(sorted(corners), 2):
        way = s.turn(b, a, d)
        if a == same and s.turn(d, a, e) == s.turn(e, a, c) == s.turn(c, a, b) == way > 0:
            yield a, b, c, d, e


@pattern("ABEF")
def under_square(s: Sketch) -> Found:
    """△ABF seems right-angled at A, and FE a side of the square on BF. The area of △AFE matters."""
    for f, b, _, e in squares(s) if s.measured else ():
        for a in s.rays[b]:
            if is_measured(s, a, f, e) and s.joined(a, f) and is_right(s, b, a, f):
                yield a, b, e, f


@pattern("ABCDEF")
def side_by_side(s: Sketch) -> Found:
    """Squares on EF and on CD stand side by side on ED, and FBAC steps from one to the other. The
    area of △BCE matters."""

    def square_to(start: str, corner: str) -> list[str]:
        return [p for p in s.rays[corner] if is_right(s, start, corner, p)]

    for b, c, e in (order for p in s.measured if len(p) == 3 for order in permutations(p)):
        for f in (f for f in s.rays[e] if s.joined(f, b) and e in square_to(b, f)):
            for d, a in product(square_to(f, e), square_to(f, b)):
                is_closed = c in square_to(e, d) and a in square_to(d, c)
                are_square = are_equal(s, (e, f), (f, b)) and are_equal(s, (a, c), (c, d))
                ways = {s.turn(f, e, d), s.turn(e, d, c), s.turn(d, c, a), -s.turn(e, f, b)}
                if is_closed and are_square and len(ways) == 1:
                    yield a, b, c, d, e, f


@pattern("ABCDEFGH")
def squares_in_angle(s: Sketch) -> Found:
    """Squares stand on AB, BC and CD, which are in one line. Their corners E, F and G, above A, B
    and C, are in one line too, and H is the other top corner of the first."""
    standing = squares(s)
    for (a, b, h, e), (same, c, _, f) in product(standing, repeat=2):
        for other, d, _, g in standing if b == same and s.between(a, b, c) else ():
            if other == c and s.between(b, c, d) and s.between(e, f, g) and s.between(b, h, f):
                yield a, b, c, d, e, f, g, h


@pattern("ABCDEF")
def on_opposite_sides(s: Sketch) -> Found:
    """Outside a square, △ABE seems right-angled at E, and △CDF congruent to it. EF is drawn."""
    for a, b, c, d in squares(s):
        for e in (e for e in s.rays[a] if s.joined(e, b) and is_right(s, a, e, b)):
            f = s.point_at(s.at[a] + s.at[c] - s.at[e])
            if f and s.joined(e, f) and s.turn(e, a, b) == -s.turn(d, a, b):
                yield a, b, c, d, e, f


_SECOND_SQUARE = "EF = FG; FG = GH; GH = HE; ∠HEF = 90"
_NESTED = f"{IS_SQUARE}; {_SECOND_SQUARE}; JK = KL; KL = LM; LM = MJ; ∠MJK = 90; AE = EB"
_TURNED = f"{IS_SQUARE}; AE = BF; BF = CG; CG = DH"
_HALF = "the square on the midpoints of a square's sides has half its area"

# fmt: off
LEMMAS = argued(
    ("the four corner triangles are congruent (SAS), and leave a square", turned_square, _TURNED,
     "area(EFGH) = area(ABCD) - 4 area(△AEH); as {DH} = {AE}: AH = EB"),
    ("the diagonals of the square {EFGH} cut it into quarters", turned_square_with_center, _TURNED,
     "area(EFGH) = 4 area(△EFO); area(EFGH) = 4 area(△FGO); area(EFGH) = 4 area(△GHO); "
     "area(EFGH) = 4 area(△HEO)"),
    (_HALF, midpoint_square, f"{IS_SQUARE}; {_SECOND_SQUARE}; AE = EB",
     "area(ABCD) = 2 area(EFGH)"),
    *((_HALF, nested_squares, f"{_NESTED}; {side} ∥ {other}", "area(EFGH) = 2 area(JKLM)")
      for side, other in (*product(("JK", "LM"), ("BC", "AD")),
                          *product(("KL", "MJ"), ("AB", "DC")))),
    ("the first is ½ × {DE}², and the second ½ × {AB} × {AE}", equilateral_wedge,
     f"{IS_SQUARE}; BE = BF; BE = EF", "area(△DEF) = 2 area(△ABE)",
     "△{ABE} ≅ △{CBF}, so {AE} = {CF} and {DE} = {DF} [HL, {BE} = {BF}, {AB} = {BC}]",
     "2{DE}² = {EF}² = {BE}² = {AB}² + {AE}² [Pythagoras in △{DEF} and △{ABE}]",
     "{DE}² = ({AB} − {AE})² = {AB}² + {AE}² − 2 × {AB} × {AE} [{E} lies on {AD}, {AD} = {AB}]",
     "{DE}² = 2{DE}² − 2 × {AB} × {AE}, so {DE}² = 2 × {AB} × {AE} [substituting]"),
    ("equal sides less equal parts", even_wedge, f"{IS_SQUARE}; BE = BF",
     "DE = DF; equal angles share what is left of 90°: ∠ABE = (90 - ∠EBF)/2; "
     "equal angles share what is left of 90°: ∠CBF = (90 - ∠EBF)/2",
     "△{ABE} ≅ △{CBF}, so {AE} = {CF} and ∠{ABE} = ∠{CBF} [HL, {BE} = {BF}, {AB} = {BC}]"),
    ("corresponding sides", half_right_wedge, f"{IS_SQUARE}; ∠EBF = 45", "EF = AE + CF",
     "∠{ABE} + ∠{CBF} = 90° − 45° = 45° [adjacent angles]",
     "Turned 90° about {B}, △{BAE} joins △{BCF} in a triangle congruent to △{BEF} [SAS]"),
    ("corresponding sides", crossing_slants, f"{IS_SQUARE}; ∠CFB = 90", "CG = BE; BG = AE",
     "∠{BCG} = ∠{ABE} [both are 90° − ∠{CBF}]", "△{BCG} ≅ △{ABE} [ASA, {BC} = {AB}]"),
    ("½ab sin C is the same for equal sides and supplementary angles, {AD} = {AB}, {AE} = {AC}, "
     "∠{DAE} + ∠{BAC} = 360° − 2 × 90° = 180°", between_squares,
     "AB = AD; AC = AE; ∠BAD = 90; ∠CAE = 90", "area(△ADE) = area(△ABC)"),
    ("area of a triangle: ½ × base × height", under_square, "∠BAF = 90; ∠BFE = 90; BF = FE",
     "area(△AFE) = 1/2 × AF^2",
     "The height from {E} to {AF} equals {AF} "
     "[with {EF} it makes a right triangle congruent to △{ABF}, by AAS]"),
    ("half of a square", side_by_side,
     "∠EFB = 90; ∠FED = 90; ∠EDC = 90; ∠DCA = 90; ∠CAB = 90; EF = FB; AC = CD",
     "area(△BCE) = 1/2 × EF^2",
     "Let {G=AB,ED} be the squares' common corner on {ED}. Then {EB} ∥ {GC} "
     "[both diagonals are at 45° to {ED}]",
     "area(△{BCE}) = area(△{BGE}), which is half the square on {EF} "
     "[the triangles have the base {EB}, and {C} and {G} are on a parallel to it]"),
    ("the right triangles that stand on the squares are similar", squares_in_angle,
     "AE = AB; BF = BC; CG = CD; ∠EAB = 90; ∠FBC = 90; ∠GCD = 90", "(CD - BC)/BC = (BC - AB)/AB"),
    ("the diagonal of that square", on_opposite_sides,
     f"{IS_SQUARE}; ∠AEB = 90; AE = CF; BE = DF", "EF = (AE + BE) × √2",
     "Extend {EA} and {FD} to meet at {G=EA,FD}, and {EB} and {FC} to meet at {H=EB,FC} "
     "[construction]",
     "{EGFH} is a square of side {AE} + {BE} "
     "[the four right triangles round {ABCD} are congruent, by ASA]"),
)
# fmt: on
