"""Questions in everyday English, about shapes whose sides have no names."""

import math

import pytest

from geotrace import solve


@pytest.mark.parametrize(
    "question, answer",
    [
        ("Triangle ABC has a right angle at B. AB = 3 and BC = 4. Find AC.", 5),
        ("Triangle ABC is right-angled at C. AC = 5 cm, BC = 12 cm. Work out AB.", 13),
        ("A rectangle has length 8 and width 6. Find the length of its diagonal.", 10),
        ("A right triangle has hypotenuse 10 and leg 6. Find its area.", 24),
        ("The legs of a right triangle are 6 and 8. Find the hypotenuse.", 10),
        ("The diagonals of a rhombus are 6 and 8. Find its perimeter.", 20),
        ("Two angles of a triangle are 50° and 60°. Find the third angle.", 70),
        ("The angles of a triangle are x, 2x and 3x. Find x.", 30),
        ("Find the sum of the interior angles of a hexagon.", 720),
        ("A trapezoid has bases 6 and 10 and height 4. Find its area.", 32),
        ("An isosceles triangle has sides 4 and 9. Find its perimeter.", 22),
        ("A sector has radius 6 and central angle 60°. Find its arc length.", 2 * math.pi),
        ("In △ABC, ∠A = 50° and ∠B = 60°. Find the exterior angle at C.", 110),
        ("ABC is a straight line. Angle ABD = 130°. Work out angle DBC.", 50),
        ("∠A and ∠B are complementary. ∠A = 35°. Find ∠B.", 55),
    ],
)
def test_the_words_are_enough(question, answer):
    solution = solve(None, question)
    assert (solution.answer, solution.status) == (pytest.approx(answer), "verified")


@pytest.mark.parametrize(
    "question",
    [
        "A right triangle has sides 3 and 4. Find the third side.",
        "An isosceles triangle has sides 5 and 8. Find its perimeter.",
        "A triangle has sides 3 and 4 and angles 90° and 30°. Find its area.",
        "Triangle ABC has sides 3, 4 and 5. Find AB.",
    ],
)
def test_measures_that_could_lie_either_way_round_give_no_answer(question):
    assert solve(None, question).answer is None
