"""Lemmas about triangles and the lines that are drawn across them."""

from __future__ import annotations

from itertools import permutations, product

from geotrace.solver.derivation import patterns as on
from geotrace.solver.derivation.lemmas.arguing import argued
from geotrace.solver.derivation.patterns import (
    Found,
    Pattern,
    are_equal,
    is_angle,
    is_right,
    pattern,
)
from geotrace.solver.derivation.sketch import Sketch
from geotrace.solver.derivation.theorems import IS_EQUILATERAL


def _is_equilateral(s: Sketch, a: str, b: str, c: str) -> bool:
    return are_equal(s, (a, b), (a, c)) and are_equal(s, (a, b), (b, c))


@pattern("ABCDE")
def cut_equilateral(s: Sketch) -> Found:
    """△ABC seems equilateral, and DE parallel to BC, with D on AB and E on AC."""
    return (run for run in on.cut_triangle.find(s) if _is_equilateral(s, *run[:3]))


@pattern("ABCDEFGHJ")
def without_corners(s: Sketch) -> Found:
    """DE, FG and HJ cut the corners A, B and C off a triangle, and leave the hexagon EFGHJD."""
    cuts = list(cut_equilateral.find(s))
    for a, b, c, e, d in cuts:
        at_b, at_c = (
            [
                (p, q) if first == start else (q, p)
                for apex, first, _, p, q in cuts
                if apex == corner
            ]
            for corner, start in ((b, a), (c, b))
        )
        for (f, g), (h, j) in product(at_b, at_c):
            if s.between(a, e, f) and s.between(b, g, h) and s.between(c, j, d):
                yield a, b, c, d, e, f, g, h, j


def _half_of_apex(degrees: int) -> Pattern:
    """AB and AC seem equal and at this angle. D and E are on BC in that order, and ∠DAE seems to
    be half of it."""

    def find(s: Sketch) -> Found:
        for a, b, c in (
            r for r in on.isosceles.find(s) if is_angle(s, (r[1], r[0], r[2]), degrees)
        ):
            for d, e in permutations(s.inside(b, c), 2):
                if s.between(b, d, e) and is_angle(s, (d, a, e), degrees / 2):
                    yield a, b, c, d, e

    return Pattern("ABCDE", find)


def _multiple(times: int) -> Pattern:
    """In one of the problem's triangles, ∠C seems to be so many times ∠A, and none is right."""

    def find(s: Sketch) -> Found:
        for a, b, c in (order for p in s.polygons if len(p) == 3 for order in permutations(p)):
            is_oblique = not is_right(s, a, b, c) and not is_right(s, a, c, b)
            if is_oblique and is_angle(s, (a, c, b), times * s.angle(b, a, c)):
                yield a, b, c

    return Pattern("ABC", find)


@pattern("ABCDEG")
def perpendicular_medians(s: Sketch) -> Found:
    """AD and BE seem to be medians, and at right angles where they meet at G."""
    for a, b, c, d, e, g in on.two_cevians.find(s):
        if are_equal(s, (b, d), (d, c)) and are_equal(s, (a, e), (e, c)) and is_right(s, a, g, b):
            yield a, b, c, d, e, g


@pattern("ABCDEFG")
def across_median(s: Sketch) -> Found:
    """AD seems a median. F is on AB and E on AC, and EF crosses AD at G."""
    for a, b, c, d in on.cevian.find(s):
        for e, f in product(s.inside(a, c), s.inside(a, b)) if are_equal(s, (b, d), (d, c)) else ():
            crossings = (g for g in s.inside(e, f) if g in s.line(a, d))
            yield from (
                (a, b, c, d, e, f, g) for g in crossings if not s.looks_parallel(e, f, b, c)
            )


@pattern("ABCDEFP")
def through_a_point(s: Sketch) -> Found:
    """AD, BE and CF meet at P, inside △ABC."""
    for a, b, c, d, e, f in on.three_cevians.find(s):
        yield from ((a, b, c, d, e, f, p) for p in s.inside(a, d) if s.between(b, p, e))


@pattern("ABCD")
def measured_by_median(s: Sketch) -> Found:
    """AD seems a median of △ABC, and some area matters."""
    for a, b, c, d in on.cevian.find(s) if s.measured else ():
        if are_equal(s, (b, d), (d, c)):
            yield a, b, c, d


@pattern("ABCD")
def median_square_to_side(s: Sketch) -> Found:
    """AD seems a median of △ABC, and perpendicular to AB. Some area matters."""
    for a, first, second, d in measured_by_median.find(s):
        ends = (first, second), (second, first)
        yield from ((a, b, c, d) for b, c in ends if is_right(s, b, a, d))


@pattern("ABCDE")
def isogonal(s: Sketch) -> Found:
    """D and E are on BC, and ∠BAD seems equal to ∠CAE, though AB is not to AC."""
    for (a, b, c, d), (*same, e) in permutations(on.cevian.find(s), 2):
        is_uneven = same == [a, b, c] and not are_equal(s, (a, b), (a, c))
        if is_uneven and is_angle(s, (b, a, d), s.angle(c, a, e)):
            yield a, b, c, d, e


@pattern("ABCD")
def split_angle(s: Sketch) -> Found:
    """D is on BC, and the areas of △ABD and △ACD matter."""
    measured = list(map(set, s.measured))
    for a, b, c, d in on.cevian.find(s) if measured else ():
        if {a, b, d} in measured and {a, c, d} in measured:
            yield a, b, c, d


_FOLDED = (
    "Folded along {AD} and {AE}, the corners {B} and {C} meet at one point "
    "[{AB} = {AC}, and ∠{BAD} + ∠{EAC} = ∠{DAE}]"
)
_DOUBLED = (
    "△{ABC} has the area of a triangle with sides {AB}, {AC} and 2{AD} "
    "[doubling the median makes a parallelogram, and each triangle is half of it]"
)
_MADE = "{BD} and {EC} then make a triangle with {DE}, and the angle between them is"
_BOTH = "[the triangles have the same height, and equal angles at {A}]"
_COMMON_ANGLE = "triangles with a common angle are as the products of its sides"

# fmt: off
LEMMAS = argued(
    ("a parallel to one side cuts off an equilateral triangle", cut_equilateral,
     f"{IS_EQUILATERAL}; DE ∥ BC",
     "DE = AD; DE = AE; AD = AE; a parallel to one side leaves an isosceles trapezoid: DB = EC; "
     "△{ADE} is equilateral: perimeter(△ADE) = 3DE; "
     "△{ADE} is equilateral, so each leg is {BC} − {DE}: perimeter(DBCE) = BC + DE + 2(BC - DE)"),
    ("each cut takes two sides of a small triangle from the outline, and puts one in their place",
     without_corners, "AD = DE; AE = DE; BF = FG; BG = FG; CH = HJ; CJ = HJ",
     "perimeter(△ABC) - perimeter(DEFGHJ) = DE + FG + HJ"),
    ("cosine rule, with cos 120° = −½", _half_of_apex(60), "AB = AC; ∠BAC = 60; ∠DAE = 30",
     "DE^2 = BD^2 + EC^2 + BD × EC", _FOLDED, f"{_MADE} 120° [∠{{ABC}} = ∠{{ACB}} = 60°]"),
    ("Pythagoras", _half_of_apex(90), "AB = AC; ∠BAC = 90; ∠DAE = 45",
     "DE^2 = BD^2 + EC^2", _FOLDED, f"{_MADE} 90° [∠{{ABC}} = ∠{{ACB}} = 45°]"),
    ("cancelling sin θ", _multiple(2), "∠ACB = 2∠BAC",
     "AB/BC = 2 × cos(∠BAC); AC/BC = 4 × cos(∠BAC)^2 - 1",
     "Let ∠{BAC} = θ, so ∠{ACB} = 2θ and ∠{ABC} = 180° − 3θ [angle sum of △{ABC}]",
     "{BC}/sin θ = {AB}/sin 2θ = {AC}/sin 3θ [sine rule]",
     "sin 2θ = 2 sin θ cos θ and sin 3θ = sin θ (4cos²θ − 1) [multiple angles]"),
    ("cancelling sin θ", _multiple(3), "∠ACB = 3∠BAC",
     "AB/BC = 4 × cos(∠BAC)^2 - 1; AC = 4 × BC × cos(∠BAC) × (2 × cos(∠BAC)^2 - 1)",
     "Let ∠{BAC} = θ, so ∠{ACB} = 3θ and ∠{ABC} = 180° − 4θ [angle sum of △{ABC}]",
     "{BC}/sin θ = {AB}/sin 3θ = {AC}/sin 4θ [sine rule]",
     "sin 3θ = sin θ (4cos²θ − 1) and sin 4θ = 4 sin θ cos θ (2cos²θ − 1) [multiple angles]"),
    ("adding, as {AG}² + {BG}² = {AB}²", perpendicular_medians, "BD = DC; AE = EC; ∠AGB = 90",
     "AE^2 + BD^2 = (5/4) × AB^2",
     "{GD} = {AG}/2 and {GE} = {BG}/2 [the centroid cuts a median 2 : 1]",
     "{AE}² = {AG}² + {BG}²/4 and {BD}² = {BG}² + {AG}²/4 [Pythagoras in △{AGE} and △{BGD}]"),
    ("dividing", across_median, "BD = DC", "EG/GF = (AE/AF) × (AB/AC)",
     "area(△{ACD}) = area(△{ABD}) [a median halves a triangle's area]",
     f"area(△{{AEG}})/area(△{{ACD}}) = ({{AE}}/{{AC}}) × ({{AG}}/{{AD}}) [{_COMMON_ANGLE}]",
     f"area(△{{AFG}})/area(△{{ABD}}) = ({{AF}}/{{AB}}) × ({{AG}}/{{AD}}) [{_COMMON_ANGLE}]",
     "{EG}/{GF} = area(△{AEG})/area(△{AFG}) [triangles of the same height are as their bases]"),
    ("these are the shares of △{ABC} that △{PBC}, △{PCA} and △{PAB} have", through_a_point, "",
     "PD/AD + PE/BE + PF/CF = 1"),
    ("triangles on the same base {BC} are as their heights", through_a_point, "",
     "area(△PBC)/area(△ABC) = PD/AD"),
    ("△{PAB} and △{PAC} are {PF}/{CF} and {PE}/{BE} of △{ABC}, and are as {BD} to {DC}",
     through_a_point, "PF/CF = PE/BE", "BD = DC"),
    ("area of a right triangle", median_square_to_side, "BD = DC; AB^2 + (2AD)^2 = AC^2",
     "area(△ABC) = 1/2 × AB × (2AD)", _DOUBLED,
     "That triangle is right-angled, as {AB}² + (2{AD})² = {AC}² [converse of Pythagoras]"),
    ("multiplying", isogonal, "∠BAD = ∠CAE", "(BD/CE) × (BE/CD) = (AB/AC)^2",
     "{BD}/{CE} = area(△{ABD})/area(△{ACE}) = ({AB} × {AD})/({AC} × {AE}) " + _BOTH,
     "{BE}/{CD} = area(△{ABE})/area(△{ACD}) = ({AB} × {AE})/({AC} × {AD}) " + _BOTH),
    ("each area is ½ × two sides × the sine of their angle, and {AD} is common", split_angle, "",
     "area(△ABD)/area(△ACD) = (AB × sin(∠BAD))/(AC × sin(∠CAD))"),
) + argued(
    ("Heron's formula", measured_by_median, "BD = DC",
     "16 × area(△ABC)^2 = (AB + AC + 2AD) × (AB + AC - 2AD) × (2AD + AB - AC) × (2AD + AC - AB)",
     _DOUBLED),
    detour=1.5,
)
# fmt: on
