"""Lemmas about what is drawn in rectangles, parallelograms and other quadrilaterals."""

from __future__ import annotations

from itertools import combinations, pairwise, permutations, product

from geotrace.figure import plane
from geotrace.figure.problem import Run
from geotrace.solver.derivation import quadrilateral_patterns as quads
from geotrace.solver.derivation.lemmas.arguing import argued
from geotrace.solver.derivation.patterns import (
    Found,
    Pattern,
    are_equal,
    is_right,
    pattern,
    rotations,
)
from geotrace.solver.derivation.sketch import Sketch
from geotrace.solver.derivation.theorems import HAS_PARALLELS, IS_RECTANGLE

# A zigzag is taken as a whole if it has no more triangles than this.
MAX_TEETH = 6
_SIDES = ("AB × AD", "DC × AD", "AB × BC", "DC × BC")


def _either_way(runs: Found) -> list[Run]:
    return [way for a, b, c, d in runs for way in ((a, b, c, d), (a, d, c, b))]


def rectangles(s: Sketch) -> list[Run]:
    """Whatever seems a rectangle, in each of the eight ways to name it."""
    return _either_way(quads.rectangle.find(s))


def is_measured(s: Sketch, *corners: str) -> bool:
    return set(corners) in map(set, s.measured)


@pattern("ABCDEFGH")
def midpoint_quadrilateral(s: Sketch) -> Found:
    """E, F, G and H seem to be the midpoints of the sides of a convex ABCD that the problem has."""
    for polygon in (p for p in s.polygons if len(p) == 4 and s.measured):
        if len({s.turn(*corner) for corner in plane.corners(polygon)}) == 1:
            for run in rotations(polygon):
                middles = (quads.midpoints(s, *side) for side in pairwise((*run, run[0])))
                yield from ((*run, *points) for points in product(*middles))


@pattern("ABCDEFGHP")
def in_midpoint_quadrilateral(s: Sketch) -> Found:
    """As a midpoint quadrilateral, with P on GH."""
    return ((*run, p) for run in midpoint_quadrilateral.find(s) for p in s.inside(*run[6:]))


@pattern("ABCDEF")
def perpendicular_to_slant(s: Sketch) -> Found:
    """In the rectangle ABCD, E is on AD, and CF seems perpendicular to BE at F."""
    for a, b, c, d in rectangles(s):
        for e in s.inside(a, d):
            feet = (f for f in s.inside(b, e) if s.joined(c, f) and is_right(s, c, f, b))
            yield from ((a, b, c, d, e, f) for f in feet)


def _zigzag(count: int) -> tuple[str | Pattern, ...]:
    """In a rectangle, triangles whose areas matter have their bases end to end along the line
    between the midpoints of AD and BC, and their apexes on AB or DC."""
    stops, apexes = "EFGHIJK"[: count + 1], "PQRSTU"[:count]

    def find(s: Sketch) -> Found:
        for a, b, c, d in rectangles(s) if len(s.measured) >= count else ():
            for m, n in product(quads.midpoints(s, a, d), quads.midpoints(s, b, c)):
                row = [m, *sorted(s.inside(m, n), key=lambda p: s.length(m, p)), n]
                sides = s.line(a, b) + s.line(d, c)
                tips = ([p for p in sides if is_measured(s, p, *base)] for base in pairwise(row))
                if len(row) == count + 1:
                    yield from ((a, b, c, d, *row, *points) for points in product(*tips))

    teeth = (f"area(△{p}{q}{tip})" for (p, q), tip in zip(pairwise(stops), apexes, strict=True))
    return (
        "together they are ½ × {AB} × {AD}/2",
        Pattern(f"ABCD{stops}{apexes}", find),
        f"{IS_RECTANGLE}; AE = ED; B{stops[-1]} = {stops[-1]}C",
        " + ".join(teeth) + " = area(ABCD)/4",
        "Each triangle has the height {AD}/2 [its base is on the line between the midpoints]",
        f"The bases add up to {{E{stops[-1]}}} = {{AB}} [opposite sides of a rectangle]",
    )


def _comb(count: int) -> tuple[str | Pattern, ...]:
    """In a rectangle, triangles whose areas matter have their bases end to end along AB, and their
    apexes on DC."""
    stops, apexes = "A" + "EFGHI"[: count - 1] + "B", "PQRSTU"[:count]

    def find(s: Sketch) -> Found:
        for a, b, c, d in quads.rectangle.find(s) if len(s.measured) >= count else ():
            row = [a, *sorted(s.inside(a, b), key=lambda p: s.length(a, p)), b]
            tips = ([p for p in s.line(d, c) if is_measured(s, p, *base)] for base in pairwise(row))
            if len(row) == count + 1:
                yield from ((a, b, c, d, *row[1:-1], *points) for points in product(*tips))

    teeth = (f"area(△{p}{q}{tip})" for (p, q), tip in zip(pairwise(stops), apexes, strict=True))
    return (
        "each triangle has the height {AD}, and their bases add up to {AB}",
        Pattern(f"ABCD{stops[1:-1]}{apexes}", find),
        IS_RECTANGLE,
        "; ".join(f"{total} = 1/2 × {sides}" for total in [" + ".join(teeth)] for sides in _SIDES),
    )


@pattern("ABCDH")
def right_kite(s: Sketch) -> Found:
    """ABCD seems a kite about AC, with a right angle at B. DH seems perpendicular to AB at H."""
    corners = ((p, q, r) for q in s.at for p, r in permutations(s.rays[q], 2) if s.inside(p, q))
    for a, b, c in corners:
        for h in s.inside(a, b) if is_right(s, a, b, c) else ():
            for d in (d for d in s.rays[h] if is_right(s, d, h, a) and s.turn(a, d, c)):
                is_kite = are_equal(s, (a, b), (a, d)) and are_equal(s, (c, b), (c, d))
                if is_kite and s.turn(a, d, c) != s.turn(a, b, c):
                    yield a, b, c, d, h


@pattern("ABCDEF")
def to_opposite_side(s: Sketch) -> Found:
    """In a parallelogram whose areas matter, E is on CD, and BE crosses AC at F."""
    for a, b, c, d in _either_way(quads.parallelogram_corner.find(s)) if s.measured else ():
        for e in s.inside(c, d):
            yield from ((a, b, c, d, e, f) for f in s.inside(b, e) if s.between(a, f, c))


@pattern("ABCDEFGHJ")
def cut_by_diagonal(s: Sketch) -> Found:
    """In a parallelogram, E is on CD, and F and G are on AB. AC crosses EF at H and EG at J."""
    for a, b, c, d in _either_way(quads.parallelogram_corner.find(s)) if s.measured else ():
        for e, (f, g) in product(s.inside(c, d), combinations(s.inside(a, b), 2)):
            crossings = ([p for p in s.inside(e, end) if s.between(a, p, c)] for end in (f, g))
            yield from ((a, b, c, d, e, f, g, *points) for points in product(*crossings))


@pattern("ABCDMNP")
def across_diagonal(s: Sketch) -> Found:
    """In a parallelogram, M is on AB and N on AD, and MN crosses the diagonal AC at P."""
    for a, b, c, d in quads.parallelogram_corner.find(s):
        for m, n in product(s.inside(a, b), s.inside(a, d)):
            yield from ((a, b, c, d, m, n, p) for p in s.inside(m, n) if s.between(a, p, c))


@pattern("ABCDP")
def apex_on_side(s: Sketch) -> Found:
    """P is on the side BC of a rectangle, and ∠APD is drawn and is no right angle."""
    for a, b, c, d in quads.rectangle.find(s):
        for p in s.inside(b, c):
            if s.joined(p, a) and s.joined(p, d) and not is_right(s, a, p, d):
                yield a, b, c, d, p


_HALVED = "AE = EB; BF = FC; CG = GD; DH = HA"
_KITE = "AB = AD; CB = CD; ∠ABC = 90"
_THIRDS = to_opposite_side, f"{HAS_PARALLELS}; CE = ED"
_TO_A_TWELFTH = (
    "△{ABF} ∼ △{CEF}, so {BF}/{FE} = {AB}/{CE} = 2 [AA, {AB} ∥ {DC}]",
    "area(△{BCE}) = area({ABCD})/4 [it has half the base and the same height]",
    "area(△{CEF}) = area(△{BCE})/3 = area({ABCD})/12 "
    "[triangles of the same height are as their bases]",
)

# fmt: off
LEMMAS = argued(
    ("the midpoints of the sides make a parallelogram of half the area", midpoint_quadrilateral,
     _HALVED, "area(ABCD) = 2 area(EFGH)"),
    ("a triangle is half the parallelogram with its base and height", in_midpoint_quadrilateral,
     _HALVED, "area(EFGH) = 2 area(△EFP)"),
    *map(_zigzag, range(2, MAX_TEETH + 1)),
    *map(_comb, range(2, MAX_TEETH + 1)),
    ("{ABCD} is a kite, with the area ½ × {AC} × {BD}, and is twice right △{ABC}", right_kite,
     _KITE, "BD = 2 × AB × BC/AC; Pythagoras, ∠{ABC} = 90°: AC^2 = AB^2 + BC^2"),
    ("corresponding sides", right_kite, f"{_KITE}; ∠DHA = 90", "DH/BD = AB/AC",
     "∠{BDH} = ∠{BAC} [both are 90° − ∠{ABD}, as a kite's diagonals are perpendicular]",
     "△{DHB} ∼ △{ABC} [AA, with the right angles at {H} and {B}]"),
    ("triangles of the same height are as their bases", *_THIRDS, "area(△CEF) = area(ABCD)/4/3",
     *_TO_A_TWELFTH[:2]),
    ("triangles of the same height are as their bases", to_opposite_side, HAS_PARALLELS,
     "area(△CEF) = (CE/(CE + AB)) × area(△BCE)",
     "△{ABF} ∼ △{CEF}, so {EF}/{EB} = {CE}/({CE} + {AB}) [AA, {AB} ∥ {DC}]"),
    *(("subtracting", *_THIRDS, f"area({part}) = ({share}) × area(ABCD)", *_TO_A_TWELFTH,
       f"area({shown}) = ({difference}) × area({{ABCD}}) [{why}]")
      for part, shown, share, difference, why in (
          ("AFED", "{AFED}", "5/12", "1/2 − 1/12", "△{ACD} less △{CEF}"),
          ("△BCF", "△{BCF}", "1/6", "1/4 − 1/12", "△{BCE} less △{CEF}"),
          ("△ABF", "△{ABF}", "1/3", "1/2 − 1/4 + 1/12", "△{ABC} less △{BCF}"),
      )),
    ("triangles with a common angle are as the products of its sides", cut_by_diagonal,
     HAS_PARALLELS, "area(△EHJ) = (EC/(EC + AF)) × (EC/(EC + AG)) × area(△EFG)",
     "△{ECH} ∼ △{FAH}, so {EH}/{EF} = {EC}/({EC} + {AF}) [AA, {AB} ∥ {DC}]",
     "△{ECJ} ∼ △{GAJ}, so {EJ}/{EG} = {EC}/({EC} + {AG}) [AA, {AB} ∥ {DC}]"),
    ("it has the same height as {ABCD}", cut_by_diagonal, HAS_PARALLELS,
     "area(△EFG) = 1/2 × (FG/AB) × area(ABCD)"),
    ("adding them, and dividing by {AP}", across_diagonal, HAS_PARALLELS, "AC/AP = AB/AM + AD/AN",
     "The parallels to {MN} through {B} and {D} meet {AC} at {AP} × {AB}/{AM} and "
     "{AP} × {AD}/{AN} from {A} [a parallel cuts the sides in proportion]",
     "These two lengths add up to {AC} [by symmetry, they are equally far from {A} and {C}]"),
    ("tan(α + β) = (tan α + tan β)/(1 − tan α tan β)", apex_on_side, IS_RECTANGLE,
     "tan(∠APD) = (BP/AB + CP/AB)/(1 - (BP/AB) × (CP/AB))",
     "∠{APD} = ∠{BAP} + ∠{CDP} [alternate angles with the parallel through {P}]",
     "tan ∠{BAP} = {BP}/{AB} and tan ∠{CDP} = {CP}/{AB} [tan = opposite/adjacent, {CD} = {AB}]"),
    ("areas are as the squares of the sides", perpendicular_to_slant,
     f"{IS_RECTANGLE}; ∠CFB = 90", "area(△FCB)/area(△ABE) = (BC/BE)^2",
     "△{FCB} ∼ △{ABE} [AA: right angles, and the alternate angles {FBC} and {AEB}]"),
)
# fmt: on
