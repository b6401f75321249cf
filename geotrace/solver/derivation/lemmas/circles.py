"""Lemmas about circles that touch lines and each other, and about their chords."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations, pairwise, permutations, product

from geotrace.figure import plane
from geotrace.solver.derivation import circle_patterns as circle
from geotrace.solver.derivation.lemmas.arguing import argued
from geotrace.solver.derivation.lemmas.parallelograms import rectangles
from geotrace.solver.derivation.lemmas.squares import squares
from geotrace.solver.derivation.patterns import (
    Found,
    Pattern,
    are_equal,
    is_angle,
    is_right,
    pattern,
)
from geotrace.solver.derivation.sketch import Sketch
from geotrace.solver.derivation.theorems import IS_RECTANGLE, IS_SQUARE

_Circle = tuple[str, list[str]]


def _contact(s: Sketch, first: _Circle, second: _Circle, outside: bool = True) -> str | None:
    """The point where two circles are known to touch, from `outside` or from inside."""
    common = (p for p in s.line(first[0], second[0]) if p in first[1] and p in second[1])
    return next((p for p in common if s.between(first[0], p, second[0]) == outside), None)


def _touching(s: Sketch, own: _Circle, a: str, b: str) -> list[str]:
    """The point between two others at which their line seems to touch a circle."""
    on_both = (t for t in s.inside(a, b) if t in own[1] and s.joined(own[0], t))
    return [t for t in on_both if is_right(s, own[0], t, a)]


def _in_corner(degrees: int) -> Pattern:
    """PA and PB seem to touch the circle, and to meet at this angle."""

    def find(s: Sketch) -> Found:
        for o, p, a, b in circle.two_tangents.find(s):
            if is_angle(s, (a, p, b), degrees):
                yield o, p, a, b

    return Pattern("OPAB", find)


def _common_tangents(s: Sketch, sides: int, equal: bool) -> Found:
    for (o, ring), (q, other) in combinations(s.circles, 2):
        for a, b in product(ring, other):
            are_drawn = s.joined(a, b) and s.joined(o, a) and s.joined(q, b)
            if are_drawn and is_right(s, o, a, b) and is_right(s, q, b, a):
                is_placed = s.turn(o, a, b) == sides * s.turn(q, a, b)
                if is_placed and (sides < 0 or are_equal(s, (o, a), (q, b)) == equal):
                    yield (o, q, a, b) if s.length(o, a) < s.length(q, b) else (q, o, b, a)


@pattern("OQAB")
def outer_tangent(s: Sketch) -> Found:
    """AB seems to touch a smaller circle O and a larger Q, which are on one side of it."""
    return _common_tangents(s, 1, False)


@pattern("OQAB")
def inner_tangent(s: Sketch) -> Found:
    """AB seems to touch the circles O and Q, which are on either side of it."""
    return _common_tangents(s, -1, False)


@pattern("OQAB")
def level_tangent(s: Sketch) -> Found:
    """AB seems to touch two equal circles O and Q, which are on one side of it."""
    return _common_tangents(s, 1, True)


@pattern("ABCDOQTUVW")
def in_opposite_corners(s: Sketch) -> Found:
    """In a square, circle O seems to touch AB at T and AD at U, and Q to touch CB at V and CD at W.
    O is the nearer to A."""
    for (a, b, c, d), (one, other) in product(
        squares(s) if s.circles[1:] else (), permutations(s.circles, 2)
    ):
        if s.length(a, one[0]) < s.length(a, other[0]):
            sides = (one, a, b), (one, a, d), (other, c, b), (other, c, d)
            for points in product(*(_touching(s, *side) for side in sides)):
                yield a, b, c, d, one[0], other[0], *points


@pattern("ABCDOQTUVWX")
def touching_in_corners(s: Sketch) -> Found:
    """The circles in opposite corners touch at X."""
    rings = dict(s.circles)
    for *square, o, q, t, u, v, w in in_opposite_corners.find(s):
        if x := _contact(s, (o, rings[o]), (q, rings[q])):
            yield *square, o, q, t, u, v, w, x


@pattern("ABCDEF")
def three_touching(s: Sketch) -> Found:
    """Circles B and C touch at D, C and A at E, and A and B at F. They seem not all equal."""
    for a, b, c in combinations(s.circles, 3):
        contacts = [_contact(s, *pair) for pair in ((b, c), (c, a), (a, b))]
        is_even = all(is_angle(s, corner, 60) for corner in plane.corners((a[0], b[0], c[0])))
        if all(contacts) and not is_even:
            yield a[0], b[0], c[0], *filter(None, contacts)


@pattern("POQRABCD")
def three_in_corner(s: Sketch) -> Found:
    """Three circles touch each other. From P, one line seems to touch O at A and then Q at C, and
    another O at B and then R at D."""
    for one, second, third in permutations(s.circles, 3):
        if all(_contact(s, *pair) for pair in combinations((one, second, third), 2)):
            for o, p, a, b in circle.two_tangents.find(s):
                for c, d in product(second[1], third[1]) if o == one[0] else ():
                    if s.between(p, a, c) and s.between(p, b, d):
                        yield p, o, second[0], third[0], a, b, c, d


def _ring(count: int) -> Pattern:
    """Circles A, B, … each touch the next, at W, X, …, and all touch circle O in the same way."""

    def find(s: Sketch) -> Found:
        for middle, outside in product(s.circles, (True, False)):
            around = [each for each in s.circles if _contact(s, middle, each, outside)]
            for order in permutations(around) if len(around) == count else ():
                contacts = [_contact(s, *pair) for pair in plane.sides(order)]
                if all(contacts) and s.turn(order[0][0], middle[0], order[1][0]) > 0:
                    yield middle[0], *(center for center, _ in order), *filter(None, contacts)

    return Pattern("O" + "ABCD"[:count] + "WXYZ"[:count], find)


def _row(count: int) -> tuple[str, Pattern, str, str]:
    """Equal circles O, P, … each touch the next, at K, L, …, and meet both AB and DC. The first
    seems to touch AD at T, AB at U and DC at V, and the last BC at W."""
    centers, contacts = "OPQR"[:count], "KLM"[: count - 1]

    def rows(s: Sketch, a: str, b: str, c: str, d: str) -> Iterator[list[_Circle]]:
        sides = s.line(a, b), s.line(d, c)
        row = [each for each in s.circles if all({*each[1]} & {*side} for side in sides)]
        if len(row) == count:
            yield sorted(row, key=lambda each: s.length(a, each[0]))

    def find(s: Sketch) -> Found:
        for a, b, c, d in rectangles(s) if len(s.circles) >= count else ():
            for row in rows(s, a, b, c, d):
                between = [_contact(s, *pair) for pair in pairwise(row)]
                sides = (row[0], a, d), (row[0], a, b), (row[0], d, c), (row[-1], b, c)
                for points in product(*(_touching(s, *side) for side in sides)):
                    if all(between):
                        yield a, b, c, d, *(o for o, _ in row), *filter(None, between), *points

    equal = [f"{o}{k} = {q}{k}" for (o, q), k in zip(pairwise(centers), contacts, strict=True)]
    touches = ["∠OTA = 90", "∠OUA = 90", "∠OVD = 90", f"∠{centers[-1]}WB = 90"]
    return (
        f"the {count} circles lie in a row, so their diameters make up the length",
        Pattern(f"ABCD{centers}{contacts}TUVW", find),
        "; ".join([IS_RECTANGLE, *touches, *equal]),
        f"AB = {count} × AD; the width is one diameter: AD = 2OT",
    )


@pattern("OQA")
def through_centers(s: Sketch) -> Found:
    """Circles O and Q pass through each other's centres, and meet at A."""
    for (o, ring), (q, other) in combinations(s.circles, 2):
        yield from ((o, q, a) for a in ring if a in other and q in ring and o in other)


@pattern("ABCDO")
def on_diameter(s: Sketch) -> Found:
    """ABCD seems a rectangle, with C and D on a circle whose centre O is on AB."""
    for (a, b, c, d), (o, ring) in product(rectangles(s) if s.circles else (), s.circles):
        if c in ring and d in ring and s.between(a, o, b):
            yield a, b, c, d, o


@pattern("ABCDOEF")
def facing_diameter(s: Sketch) -> Found:
    """ABCD seems a rectangle on a diameter EF, which C and D seem to see at right angles."""
    for (o, e, f), (a, b, c, d) in product(circle.diameter.find(s), rectangles(s)):
        are_seen = all(s.joined(p, e) and s.joined(p, f) and is_right(s, e, p, f) for p in (c, d))
        if are_seen and s.between(a, o, b) and e in s.line(a, b):
            yield a, b, c, d, o, e, f


@pattern("ABCGHJ")
def parallel_chords(s: Sketch) -> Found:
    """The chords BC and HJ go on to A and G, and AG seems perpendicular to both."""
    for a, g, other, far in rectangles(s) if s.circles else ():
        for _, ring in s.circles:
            first, second = (
                sorted(set(ring) & set(s.inside(end, to)), key=lambda p: s.length(end, p))
                for end, to in ((a, far), (g, other))
            )
            if len(first) == len(second) == 2:
                yield a, *first, g, *second


@pattern("ABCGHJFEDMLK")
def two_across_a_strip(s: Sketch) -> Found:
    """Two circles cut the sides AF and GM of a rectangle, in the orders ABCDEF and GHJKLM."""
    for near, far in combinations(parallel_chords.find(s) if s.circles[1:] else (), 2):
        rows = ((near[i], near[i + 2], far[i + 2], far[i]) for i in (0, 3))
        if all(s.between(*row[:3]) and s.between(*row[1:]) for row in rows):
            yield *near, *far


@pattern("ABCDOPRTUV")
def incircle_of_half(s: Sketch) -> Found:
    """A circle O seems to touch AB at T, AD at U and the diagonal BD at V. OPCR seems a rectangle,
    with P on BC and R on CD."""
    for (a, b, c, d), own in product(rectangles(s) if s.circles else (), s.circles):
        o, touches = own[0], [_touching(s, own, *side) for side in ((a, b), (a, d), (b, d))]
        feet = [
            [p for p in s.inside(c, end) if s.joined(o, p) and is_right(s, o, p, c)]
            for end in (b, d)
        ]
        yield from ((a, b, c, d, o, *points) for points in product(*feet, *touches))


_TANGENTS, _COMMON = "∠OAP = 90; ∠OBP = 90", "∠OAB = 90; ∠QBA = 90"
_TRAPEZOID = "area of a trapezoid, as both radii are ⊥ {AB}: area(OABQ) = 1/2 × (OA + QB) × AB"

# fmt: off
LEMMAS = argued(
    ("{PO} bisects the 60° between the tangents, so △{OAP} has angles 30°, 60°, 90°",
     _in_corner(60), f"{_TANGENTS}; ∠APB = 60", "PA = OA × √3; PO = 2OA"),
    ("{PO} bisects the 60° between the tangents, so △{OBP} has angles 30°, 60°, 90°",
     _in_corner(60), f"{_TANGENTS}; ∠APB = 60", "PB = OB × √3"),
    ("the diagonal of the square {OAPB}, whose side is the radius", _in_corner(90),
     f"{_TANGENTS}; ∠APB = 90", "PO = OA × √2"),
    ("Pythagoras, with the parallel to the tangent {AB} through {O}", outer_tangent, _COMMON,
     f"OQ^2 = AB^2 + (QB - OA)^2; {_TRAPEZOID}"),
    ("Pythagoras, with the parallel to the tangent {AB} through {O}", inner_tangent, _COMMON,
     "OQ^2 = AB^2 + (QB + OA)^2"),
    ("the equal radii are ⊥ {AB}, so {OABQ} is a rectangle", level_tangent, f"{_COMMON}; OA = QB",
     "AB = OQ"),
    ("each centre is equally far from two sides, so it lies on the diagonal", in_opposite_corners,
     f"{IS_SQUARE}; ∠OTA = 90; ∠OUA = 90; ∠QVC = 90; ∠QWC = 90",
     "AC = AO + OQ + QC; the diagonal of a square: AC = AB × √2"),
    ("dividing by 1 + √2", touching_in_corners,
     f"{IS_SQUARE}; ∠OTA = 90; ∠OUA = 90; ∠QVC = 90; ∠QWC = 90", "OQ = AC/(1 + √2)",
     "{AO} = {OT} × √2 and {QC} = {QV} × √2 [diagonals of the squares {OTAU} and {QVCW}]",
     "{OQ} = {OT} + {QV} [the circles touch, so it is the sum of the radii]",
     "{AC} = {AO} + {OQ} + {QC} = {OQ} + ({OT} + {QV}) × √2 = (1 + √2) × {OQ} "
     "[each centre is equally far from two sides, so it lies on the diagonal]"),
    ("substituting", two_across_a_strip,
     "∠GAB = 90; ∠AGH = 90; ∠MFE = 90; ∠FML = 90", "CD - JK = (AB - GH) + (EF - LM)",
     "{AC} − {GJ} = {GH} − {AB} and {FD} − {MK} = {LM} − {EF} "
     "[parallel chords have one perpendicular bisector, so one overhangs the other equally at each "
     "end]",
     "{AC} + {CD} + {FD} = {GJ} + {JK} + {MK} [opposite sides of a rectangle]"),
    ("the centres make an equilateral triangle, and the tangents are parallel to its sides",
     three_in_corner, f"{_TANGENTS}; ∠QCP = 90; ∠RDP = 90; OA = QC; OB = RD", "∠APB = 60"),
    ("by symmetry the centres make an equilateral △{ABC}, with {O} as its centre", _ring(3),
     "AW = BX; BX = CY", "AB = OA × √3"),
    ("by symmetry the centres make a square {ABCD}, with {O} as its centre", _ring(4),
     "AW = BX; BX = CY; CY = DZ", "AB = OA × √2"),
    ("a triangle whose sides are all radii is equilateral", through_centers, "",
     "∠AOQ = 60; ∠OQA = 60; ∠OAQ = 60; area of an equilateral triangle: area(△OQA) = √3/4 × OQ^2"),
    *map(_row, (2, 3, 4)),
    ("by symmetry, the centre {O} is the midpoint of {AB}", on_diameter, IS_RECTANGLE,
     "OA = AB/2; OB = AB/2; Pythagoras in △{OBC}: OC^2 = OB^2 + BC^2"),
    ("by symmetry, the centre {O} is the midpoint of {AB}", facing_diameter,
     f"{IS_RECTANGLE}; ∠ECF = 90; ∠EDF = 90",
     "OA = AB/2; OB = AB/2; Pythagoras in △{OBC}, where {OC} is a radius: OE^2 = OB^2 + BC^2"),
    ("parallel chords have one perpendicular bisector, so {BC} overhangs {HJ} equally at each end",
     parallel_chords, "∠GAB = 90; ∠AGH = 90", "BC - HJ = 2(GH - AB)"),
    ("exchanging the congruent triangles", incircle_of_half,
     f"{IS_RECTANGLE}; ∠OTA = 90; ∠OUA = 90; ∠OVB = 90; ∠OPC = 90; ∠ORC = 90",
     "area(OPCR) = area(△BCD)",
     "{BP} = {DR} = {OV} [each is as long as a radius]",
     "Let {BD} meet {OP} at {X=BD,OP} and {OR} at {Y=BD,OR}. Then △{OVX} ≅ △{BPX} and "
     "△{OVY} ≅ △{DRY} [AAS, with right angles and vertically opposite angles]"),
    ("all three radii, less the other two", three_touching, "",
     "AF = (AB + BC + CA)/2 - BC; BD = (AB + BC + CA)/2 - CA; CE = (AB + BC + CA)/2 - AB",
     "The three radii add up to ({AB} + {BC} + {CA})/2 "
     "[the circles touch, so each side of △{ABC} is the sum of two radii]"),
)
# fmt: on
