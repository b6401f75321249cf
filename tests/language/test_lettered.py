"""Lettered figures with no picture, as contests and school exams word them."""

# A table is easier to read with one problem to a line.
# ruff: noqa: E501

from math import sqrt

import pytest

import geotrace
from geotrace.language.ellipses import with_names_in_full
from geotrace.language.question import read_question

# fmt: off
VERIFIED = [
    ("TA and TB touch circle O at A and B. If ∠T = 64°, find ∠AOB.", 116),
    ("TA and TB are tangent to circle O at A and B. C is on major arc AB and ∠T = 70°. Find ∠ACB.", 55),
    ("TA and TB are tangent to circle O at A and B. OT = 14 and the radius is 7. Find ∠T.", 60),
    ("AB is a diameter of ⊙O. The tangent at C meets the extension of AB at D. If ∠A = 21°, find ∠D.", 48),
    ("In △ABC, the bisectors of ∠ABC and ∠ACB meet at K. If ∠A = 64°, find ∠K.", 122),
    ("K is a point on line AB. KD bisects ∠AKC and KE bisects ∠BKC. Find ∠DKE.", 90),
    ("A, K and B lie on a line. Rays KC and KD are on the same side of it, and KC ⊥ KD. KC is inside ∠AKD. ∠AKC = 24°. Find ∠BKD.", 66),
    ("In △ABC, AB = 13, BC = 14 and CA = 15. The circle with diameter AC meets BC at D ≠ C. Find CD.", 9),
    ("In △ABC, AB = 13, BC = 14 and CA = 15. The circle with diameter AB meets BC at a second point D. Find AD.", 12),
    (r"Let $B_1B_2\dots B_{10}$ be a regular decagon. Find $\angle B_1B_3B_5$.", 108),
    ("Square ABCD and equilateral triangle ABE lie on opposite sides of AB. Find ∠DEC.", 30),
    ("Square ABCD and equilateral triangle ABE lie on the same side of AB. Find ∠DEC.", 150),
    ("In △ABC, squares ABDE and ACFG are drawn outside the triangle. If ∠BAC = 65°, find ∠EAG.", 115),
    ("Rectangle ABCD with AB = 6, BC = 12 is folded so that C falls on A. The crease meets BC at E. Find BE.", 4.5),
    ("A square sheet of paper ABCD of side 16 is folded so that D lands on the midpoint E of BC. The crease meets CD at N. Find CN.", 6),
    ("△ABC is rotated 35° about C so that A maps to D and B maps to E. Find ∠BCE.", 35),
    ("In a circle with center O, arc AB is 1/5 of the circumference. Find ∠OAB.", 54),
    ("Points A, B, C, D, E are equally spaced around a circle. Find ∠ABD.", 72),
    ("P and Q are opposite vertices of a regular hexagon of side 7. Find PQ.", 14),
    ("D and E are on segment BC, in the order B, D, E, C. BE = 7, DC = 8 and BC = 11. Find DE.", 4),
    ("Two circles of radii 4 and 9 are externally tangent. A line touches the circles at A and B. Find AB.", 12),
    ("Two circles of radii 1 and 5 have centers 10 apart. A common internal tangent touches them at A and B. Find AB.", 8),
    ("Triangle ABC is inscribed in circle O, and ∠A = 44°. M is the midpoint of the arc BC not containing A. Find ∠MCB.", 22),
    ("P is on circle O of radius 13, and Q is diametrically opposite P. R is on the circle and PR = 10. Find QR.", 24),
    ("In △ABC, cevians AD, BE and CF are concurrent. BD = 1, DC = 2, CE = 3, EA = 2 and AF = 2. Find FB.", 1.5),
    ("In parallelogram ABCD, AC = 12 and BD = 8. Diagonals AC and BD form a 30° angle. Find its area.", 24),
    ("In regular hexagon ABCDEF, find the obtuse angle formed by diagonals AC and BD.", 120),
    ("Segment DE divides △ABC into two regions of equal area. D is on AB, E is on AC, DE ∥ BC and BC = 6. Find DE.", 3 * sqrt(2)),
    ("In △ABC, AB = 6, BC = 8 and CA = 10. Find the radius of the excircle opposite C.", 4),
    ("In △PQR, S is the point on QR closest to P. PQ = 10, PR = 17 and QR = 21. Find PS.", 8),
    ("ABCD is a unit square. E is symmetric to A with respect to BC. Find DE.", sqrt(5)),
    ("Find the area of the region bounded by y = 3x + 6, the x-axis and the y-axis.", 6),
    ("Find the area of the quadrilateral bounded by the lines x = 0, x = 4, y = 0 and y = x + 1.", 12),
    ("The line y = x + k, where k < 0, is tangent to the circle x^2 + y^2 = 18. Find k.", -6),
    ("Point P is on the negative y-axis and is 13 units from (5, 0). Find the y-coordinate of P.", -12),
    ("P(a, 8) is in the second quadrant. O is the origin and OP = 17. Find a.", -15),
    ("A circle has center (1, 2). Line k is tangent to this circle at (4, 8). What is the slope of line k?", -0.5),
    ("The point (2, 7) is rotated 90° clockwise about the origin. What is the y-coordinate of its image?", -2),
]
OPEN = [
    "∠APB = 30° and ∠BPC = 40°. Find ∠P.",
    "Square ABCD and equilateral triangle ABE share side AB. Find ∠DEC.",
    "Two circles of radii 1 and 5 have centers 10 apart. A line touches the circles at A and B. Find AB.",
    "The line y = x + k is tangent to the circle x^2 + y^2 = 18. Find k.",
    "Find the area of the region bounded by the lines y = x, y = x + 1 and y = 3.",
    "K is on line AB. KA = 3, KB = 5 and ∠AKC = 40°. Find ∠BKC.",
    "Segment DE divides △ABC into two regions of equal area. BC = 6. Find DE.",
]
# fmt: on


@pytest.mark.parametrize("question, answer", VERIFIED)
def test_the_answer_is_verified(question, answer):
    solution = geotrace.solve(question, time_limit=99)
    assert (solution.answer, solution.status) == (pytest.approx(answer), "verified"), (
        solution.reason
    )


@pytest.mark.parametrize("question", OPEN)
def test_what_the_words_leave_open_is_not_verified(question):
    assert geotrace.solve(question, time_limit=99).status != "verified"


@pytest.mark.parametrize("text", ["A_1A_3…A_9", "A_1A_2…A_n", "A_1A_2…A_{99}", "ACE...K"])
def test_dots_are_filled_only_in_a_short_unbroken_run(text):
    assert with_names_in_full(text) == text


def test_a_side_that_is_named_is_not_equated_with_another():
    reading = read_question("In triangle ABC, BH is the height from side AC. Find ∠BHC.")
    assert [str(fact) for fact in reading.facts] == ["△ABC is a polygon", "BH ⊥ AC", "H on line AC"]
