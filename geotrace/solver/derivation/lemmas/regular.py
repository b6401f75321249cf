"""Lemmas about the diagonals and the areas of regular hexagons and octagons."""

from __future__ import annotations

from itertools import product

from geotrace.solver.derivation.lemmas.arguing import argued
from geotrace.solver.derivation.lemmas.parallelograms import is_measured
from geotrace.solver.derivation.patterns import Found, Pattern, is_right, pattern, rotations
from geotrace.solver.derivation.polygons import looks_regular, regularity
from geotrace.solver.derivation.quadrilateral_patterns import midpoints
from geotrace.solver.derivation.sketch import Sketch


def _regular(letters: str) -> Pattern:
    """One of the problem's polygons seems regular. Each vertex is A once."""

    def find(s: Sketch) -> Found:
        for polygon in map(s.corners, s.polygons):
            if len(polygon) == len(letters) and looks_regular(s, polygon):
                yield from rotations(polygon)

    return Pattern(letters, find)


hexagon, octagon = _regular("ABCDEF"), _regular("ABCDEFGH")


def _halved(letters: str, *sides: int) -> Pattern:
    """These further points seem to be the midpoints of the hexagon's sides, counted from AB."""

    def find(s: Sketch) -> Found:
        for run in hexagon.find(s):
            middles = (midpoints(s, *(run * 2)[side : side + 2]) for side in sides)
            yield from ((*run, *points) for points in product(*middles))

    return Pattern(hexagon.letters + letters, find)


@pattern("ABCDEFGHOX")
def octagon_with_foot(s: Sketch) -> Found:
    """O seems to be the centre, and OX perpendicular to the diagonal AD at X."""
    for run in octagon.find(s):
        if (o := s.point_at(sum(s.at[name] for name in run) / len(run))) is not None:
            feet = (x for x in s.inside(run[0], run[3]) if s.joined(o, x))
            yield from ((*run, o, x) for x in feet if is_right(s, o, x, run[0]))


def _fan(whole: Pattern, sides: int, and_a_half: bool) -> tuple[str | Pattern, ...]:
    """The area matters that lies between the centre O and so many sides from A on, and perhaps
    half of the next, as far as X."""
    letters, count = whole.letters, len(whole.letters)

    def find(s: Sketch) -> Found:
        for run in (way for r in whole.find(s) for way in (r, r[::-1])) if s.measured else ():
            if (o := s.point_at(sum(s.at[name] for name in run) / count)) is not None:
                middles = [(x,) for x in midpoints(s, *run[sides : sides + 2])]
                for end in middles if and_a_half else [()]:
                    if is_measured(s, o, *run[: sides + 1], *end):
                        yield *run, o, *end

    part, number = f"O{letters[: sides + 1]}{'X' * and_a_half}", f"{sides}{'½' * and_a_half}"
    halved = f"; {letters[sides]}X = X{letters[sides + 1]}" * and_a_half
    share = f"{2 * sides + 1}/{2 * count}" if and_a_half else f"{sides}/{count}"
    why = "a median halves a triangle's area" if and_a_half else "one on each of its outer sides"
    return (
        f"{number} of {count} equal parts",
        Pattern(f"{letters}O{'X' * and_a_half}", find),
        f"{regularity(letters)}; OA = OB; OA = OC{halved}",
        f"area({part})/area({letters}) = {share}",
        f"The radii from {{O}} cut the polygon into {count} equal triangles [it is regular]",
        f"{{{part}}} is made of {number} of them [{why}]",
    )


_HEXAGON, _OCTAGON = regularity(hexagon.letters), regularity(octagon.letters)

# fmt: off
LEMMAS = argued(
    ("a long diagonal of a regular hexagon is twice its side", hexagon, _HEXAGON,
     "AD = 2AB; AD = 2BC; AD = 2FA; "
     "twice the height of an equilateral triangle on a side: AC = AB × √3; "
     "△{ABC} is half of two of the six equilateral triangles: area(ABCDEF) = 6 area(△ABC); "
     "a long diagonal halves the hexagon: area(ABCDEF) = 2 area(ABCD)"),
    ("twice the height of an equilateral triangle on a side", _halved("MN", 0, 3),
     f"{_HEXAGON}; AM = MB; DN = NE", "MN = AB × √3; MN = BC × √3; MN = FA × √3"),
    ("9/4 of one such triangle is 3/8 of six", _halved("LMN", 0, 2, 4),
     f"{_HEXAGON}; AL = LB; CM = MD; EN = NF", "area(△LMN) = (3/8) × area(ABCDEF)",
     "{LM} = ({BC} + {AD})/2 = (3/2) × {BC} [midsegment of the trapezoid {ABCD}, {AD} = 2{BC}]",
     "△{LMN} is equilateral, with 9/4 of the area of an equilateral triangle on {BC} "
     "[by symmetry; areas are as the squares of the sides]",
     "The hexagon is six equilateral triangles on its sides [it is regular]"),
    ("the perpendiculars from {B} and {C} to {AD} cut off 45°, 45°, 90° triangles", octagon,
     _OCTAGON, "AD = BC + 2 × (AB/√2)"),
    ("area of a trapezoid", octagon, _OCTAGON, "area(ABCD) = 1/2 × (BC + AD) × (AB/√2)",
     "The height of {ABCD} is {AB}/√2 [a 45°, 45°, 90° triangle with the hypotenuse {AB}]"),
    ("area from two sides and their angle", octagon, _OCTAGON,
     "area(△ADG) = 1/2 × AD^2 × sin(45)",
     "{DG} = {AD} [each cuts off three sides of the octagon]",
     "∠{ADG} = 90°/2 = 45° [an inscribed angle on a quarter of the circumcircle]"),
    *(_fan(whole, sides, half) for whole in (hexagon, octagon) for half in (False, True)
      for sides in range(2 - half, len(whole.letters) - 1)
      if half or 2 * sides != len(whole.letters)),
    ("{ADEH} is a rectangle with {O} as its centre", octagon_with_foot,
     f"{_OCTAGON}; OA = OB; OA = OC; ∠OXA = 90", "OX = HA/2; OX = DE/2"),
) + argued(
    ("comparing the two", octagon, _OCTAGON, "area(ABCDEFGH) = 4 area(ABCD)",
     "{AD} = {BC} + 2 × {AB}/√2 = (1 + √2) × {AB} "
     "[the perpendiculars from {B} and {C} to {AD} cut off 45°, 45°, 90° triangles]",
     "area({ABCD}) = ½ × ({BC} + {AD}) × {AB}/√2 = (1 + √2) × {AB}²/2 [area of a trapezoid]",
     "area({ABCDEFGH}) = {AD}² − {AB}² = 2 × (1 + √2) × {AB}² "
     "[a square as wide as {AD}, less four corners that make a square on {AB}]"),
    detour=1.5,
)
# fmt: on
