"""Well-known figures are worked as a textbook works them, and not by coordinates."""

import math

import pytest

from geotrace import solve

ROOT2, ROOT3 = math.sqrt(2), math.sqrt(3)

# fmt: off
WORKED = [
    ("ABCDEFGH is a regular octagon. AB = 4. Find the area of △ACF.", 16 + 12 * ROOT2,
     "a quarter of the circumcircle"),
    ("ABCDEFGH is a regular octagon. The area of ABCD is 7. Find the area of ABCDEFGH.", 28,
     "less four corners"),
    ("ABCDEF is a regular hexagon of area 64. L is the midpoint of AB, M is the midpoint of CD and "
     "N is the midpoint of EF. Find the area of △LMN.", 24, "midsegment"),
    ("ABCD is a parallelogram of area 96. E is the midpoint of CD. BE meets AC at F. "
     "Find the area of AFED.", 40, "△ABF ∼ △CEF"),
    ("ABCD is a square. AB = 2. E is on AD and F is on CD. △BEF is equilateral. "
     "Find the area of △DEF.", 8 - 4 * ROOT3, "HL"),
    ("△ABC is equilateral. AB = 2. ABDE, BCHI and CAFG are squares outside △ABC. "
     "Find the area of hexagon DEFGHI.", 12 + 4 * ROOT3, "adding up the pieces"),
    ("In △ABC, ∠C = 3∠A, BC = 8 and AB = 10. Find AC.", 3, "sine rule"),
    ("In parallelogram ABCD, M is on AB and N is on AD. AB = 3AM and AD = 4AN. MN meets AC at P. "
     "Find AC/AP.", 7, "The parallels to"),
    ("In rectangle ABCD, P is on BC. BP = 2 and CP = 3. tan ∠APD = 1. Find AB.", 6, "tan(α + β)"),
    ("In △ABC, D is on BC. AD = BD and AD = CD. ∠C = 35°. Find ∠BAC.", 90, "base angles"),
    ("In trapezoid ABCD, AB ∥ CD, AB = 6, CD = 10 and the height is 8. E is the midpoint of AD and "
     "F is the midpoint of BC. Find the area of EFCD.", 36, "× (8/2)"),
    ("ABCD is a square. E is on AD and F is on CD. △BEF is equilateral. The area of △ABE is 5. "
     "Find the area of △DEF.", 10, "area(△DEF) = 2 × area(△ABE)"),
    ("In rectangle ABCD, AB = 9 and AD = 4. E is on AB. F is on EB. G is on CD. "
     "Find area(△AED) + area(△EFG) + area(△FBC).", 18, "their bases add up to"),
    ("ABCDEFGH is a regular octagon with centre O. M is the midpoint of EF. Find the ratio of the "
     "area of OCDEM to the area of ABCDEFGH.", 5 / 16, "2½ of"),
    ("ABCDEFGHIJKL is a regular polygon. Find ∠BAD.", 30, "isosceles trapezoid ABCD"),
]
# fmt: on


@pytest.mark.parametrize(("question", "answer", "words"), WORKED)
def test_a_well_known_figure_gets_its_own_argument(question, answer, words):
    solution = solve(question, time_limit=99)
    assert (solution.answer, solution.status) == (pytest.approx(answer), "verified")
    assert words in str(solution) and "coordinates" not in str(solution), str(solution)


def test_circles_in_opposite_corners_of_a_square_have_a_working(sketch):
    r, s = 3.6, 10 * (2 - ROOT2) - 3.6
    points = {"A": (0, 0), "B": (10, 0), "C": (10, 10), "D": (0, 10), "O": (r, r)}
    points |= {
        "Q": (10 - s, 10 - s),
        "T": (r, 0),
        "U": (0, r),
        "V": (10, 10 - s),
        "W": (10 - s, 10),
    }
    facts = ["ABCD is a square", "AB = 10", "⊙O is externally tangent to ⊙Q"]
    facts += [
        f"{side} is tangent to ⊙{o}"
        for side, o in zip(("AB", "AD", "BC", "CD"), "OOQQ", strict=True)
    ]
    solution = solve(sketch(points, "AB BC CD DA", "OT QV", facts), "Find OQ.", time_limit=99)
    assert (solution.answer, solution.status) == (pytest.approx(20 - 10 * ROOT2), "verified")
    assert "lies on the diagonal" in str(solution)
