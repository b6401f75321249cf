"""Things that have no letters, and their attributes: "a patio", "its width", "the other leg"."""

# A table is easier to read with one problem to a line.
# ruff: noqa: E501

from itertools import combinations
from math import pi, sqrt
from string import ascii_uppercase

import pytest

import geotrace
from geotrace.figure.figure import Figure, NamedPoint
from geotrace.figure.geometry import Point, Segment

# A question, its answer, and the answer's `text` and `unit`.
# fmt: off
VERIFIED = [
    # Polygons
    ("A rectangular patio is 9 m long and 4 m wide. Find its perimeter.", 26, "perimeter = 26 m", "m"),
    ("A rectangle has area 54 cm² and width 6 cm. How long is it?", 9, "length = 9 cm", "cm"),
    ("The length of a rectangle is 3 less than twice its width. Its perimeter is 24. Find the length.", 7, "length = 7", None),
    ("A rectangle is three times as long as it is wide. Its area is 48 m². Find its width.", 4, "width = 4 m", "m"),
    ("The width of a rectangle is 25% less than its length. The length is 8. Find the area.", 48, "area = 48", None),
    ("The diagonal of a square is 10 cm. Find its area.", 50, "area = 50 cm²", "cm²"),
    ("The hypotenuse of a right triangle is 17 cm and one leg is 8 cm. Find the other leg.", 15, "other leg = 15 cm", "cm"),
    ("The legs of a right triangle are 6 and 8. Find the shortest altitude.", 4.8, "shortest altitude = 4.8", None),
    ("A triangle has base 14 cm and height 5 cm. Find its area.", 35, "area = 35 cm²", "cm²"),
    ("The sides of a triangle are 13 m, 14 m and 15 m. Find its area.", 84, "area = 84 m²", "m²"),
    ("An equilateral triangle has side 6. Find its height.", 3 * sqrt(3), "height = 3√3", None),
    ("An isosceles triangle has sides 4 and 9. Find its perimeter.", 22, "perimeter = 22", None),
    ("One angle of an isosceles triangle is 100°. Find a base angle.", 40, "base angle = 40°", "°"),
    ("The angles of a triangle are in the ratio 2:3:4. Find the largest angle.", 80, "largest angle = 80°", "°"),
    ("The diagonals of a rhombus are 10 cm and 24 cm. Find its perimeter.", 52, "perimeter = 52 cm", "cm"),
    ("The parallel sides of a trapezium are 7 cm and 11 cm, and they are 4 cm apart. Find its area.", 36, "area = 36 cm²", "cm²"),
    ("A regular hexagon has side 2. Find its area.", 6 * sqrt(3), "area = 6√3", None),
    ("In a trapezoid, the lower base is 15 cm. If the upper base is extended by 6 cm, it becomes a parallelogram. Find the upper base.", 9, "upper base = 9 cm", "cm"),
    ("Rectangle A is 4 cm by 9 cm. Square B has the same area as rectangle A. Find the perimeter of square B.", 24, "perimeter = 24 cm", "cm"),
    ("The number of diagonals from one vertex of a polygon is 8. Find the number of sides.", 11, "number of sides = 11", None),
    ("Find the area of the largest triangle that can be inscribed in a semicircle of radius 13 cm.", 169, "area = 169 cm²", "cm²"),
    # Similar shapes of no stated kind
    ("Shapes A and B are similar. The height of A is 4 cm and the height of B is 10 cm. The area of A is 12 cm². Find the area of B.", 75, "area = 75 cm²", "cm²"),
    ("Two similar polygons have areas 200 and 32. The perimeter of the smaller is 26. Find the perimeter of the larger.", 65, "perimeter = 65", None),
    ("A circle is cut into equal parts and rearranged into a rectangle with a length of 4π cm. Find the area of the circle.", 16 * pi, "area = 16π cm²", "cm²"),
    # Circles and their pieces
    ("The circumference of a circle is 18π cm. Find its radius.", 9, "radius = 9 cm", "cm"),
    ("Find the area of a semicircle with diameter 12 cm.", 18 * pi, "area = 18π cm²", "cm²"),
    ("Find the perimeter of a semicircle with radius 7.", 14 + 7 * pi, "perimeter = 14 + 7π", None),
    ("Find the length of the curved edge of a semicircle of radius 4.", 4 * pi, "arc length = 4π", None),
    ("Find the area of a quarter circle of radius 6 m.", 9 * pi, "area = 9π m²", "m²"),
    ("A sector has radius 9 cm and angle 40°. Find its arc length.", 2 * pi, "arc length = 2π cm", "cm"),
    ("A sector has radius 6 and angle 240°. Find its area.", 24 * pi, "area = 24π", None),
    ("A ring has inner radius 3 cm and outer radius 5 cm. Find its area.", 16 * pi, "area = 16π cm²", "cm²"),
    ("A chord is 5 cm from the centre of a circle of radius 13 cm. Find the length of the chord.", 24, "length = 24 cm", "cm"),
    # Two things
    ("A square and a circle have the same perimeter. The square has side 5. Find the radius of the circle.", 10 / pi, "radius = 10/π", None),
    ("A square is inscribed in a circle of radius 5. Find the area of the square.", 50, "area = 50", None),
    ("A rectangle is 4 by 9. A square has the same area. Find the perimeter of the square.", 24, "perimeter = 24", None),
    # Changes
    ("A square has side 10. Its side is increased by 20%. Find the new area.", 144, "area = 144", None),
    ("A square has side 10. Its area is increased by 21%. Find the new side.", 11, "side = 11", None),
    ("A square has side 10. Its side is decreased by 2. Find the original area.", 100, "area = 100", None),
    ("The radius of a circle is increased by 10%. By what percent does its area increase?", 21, "21%", "%"),
    # Counting
    ("Each interior angle of a regular polygon is 156°. How many sides does it have?", 15, "number of sides = 15", None),
    ("A polygon has 9 diagonals. How many sides does it have?", 6, "number of sides = 6", None),
]
POSSIBLE = [
    ("Two sides of a right triangle are 3 and 4. Find the third side.", [sqrt(7), 5]),
    ("A right triangle has sides 6 and 10. Find its area.", [24, 30]),
    ("An isosceles triangle has sides 5 and 8. Find its perimeter.", [18, 21]),
    ("One angle of an isosceles triangle is 40°. Find the vertex angle.", [40, 100]),
    ("An isosceles triangle has an angle of 50°. Find the base angle.", [50, 65]),
    ("An isosceles triangle has perimeter 20 and one side is 6. Find the base.", [6, 8]),
    ("One angle of a rhombus is 60° and its side is 4. Find the diagonal.", [4, 4 * sqrt(3)]),
    ("Two parallel chords of a circle of radius 5 have lengths 6 and 8. Find the distance between them.", [1, 7]),
]
WITHOUT_ONE_ANSWER = [
    "A rectangle has perimeter 20. Find its area.",
    "A parallelogram has sides 5 and 8. Find its area.",
    "A hexagon has side 4. Find its area.",
    "A triangle has sides 3, 4 and 5. Find its height.",
    "A triangle that is not right has sides 3 and 4. Find the third side.",
    "A rectangle has length at most 8 and width 3. Find its area.",
    "A square has side 3 and a rectangle has length 5 and width 2. Find the perimeter.",
    "A triangle has sides 1, 2 and 5. Find its perimeter.",
    "A circle has radius -3. Find its area.",
    "Each interior angle of a regular polygon is 100°. How many sides does it have?",
    "A parallelogram has sides 5 and 8 and height 4. Find its area.",
]
# These need not be read, but no other value may be verified.
MISLEADING = [
    ("A rectangle has sides 3 and 8. Find its width.", 3),
    ("Two squares have sides 3 and 4. Find their total area.", 25),
    ("Three circles each have radius 2. Find the total area.", 12 * pi),
    ("A circle is inscribed in a square of side 10. Find the area outside the circle but inside the square.", 100 - 25 * pi),
]
# fmt: on


@pytest.mark.parametrize("question, answer, text, unit", VERIFIED)
def test_a_thing_is_measured(question, answer, text, unit):
    solution = geotrace.solve(question=question)
    assert (solution.answer, solution.status) == (pytest.approx(answer), "verified")
    assert (solution.text, solution.unit) == (text, unit)


@pytest.mark.parametrize("question, values", POSSIBLE)
def test_words_that_allow_two_figures_give_both_values(question, values):
    solution = geotrace.solve(question=question)
    assert (solution.answer, solution.status) == (None, "unsolved")
    assert sorted(solution.possible) == pytest.approx(values)


@pytest.mark.parametrize("question", WITHOUT_ONE_ANSWER)
def test_a_question_without_one_answer_is_not_verified(question):
    solution = geotrace.solve(question=question)
    assert solution.status != "verified" and solution.reason


@pytest.mark.parametrize("question, answer", MISLEADING)
def test_a_misleading_question_is_right_or_not_verified(question, answer):
    solution = geotrace.solve(question=question)
    assert solution.status != "verified" or solution.answer == pytest.approx(answer)


@pytest.mark.parametrize("sides, name", [(5, "pentagon"), (6, "hexagon"), (8, "octagon")])
def test_the_formulas_for_any_polygon_agree_with_a_built_one(sides, name):
    """A polygon whose sides are to be counted has formulas and no figure, so nothing checks them."""
    corners = ascii_uppercase[:sides]
    built = geotrace.solve(question=f"{corners} is a regular {name}. Find ∠ABC.")
    outside = geotrace.solve(
        question=f"{corners} is a regular {name}. AB is extended to X. Find ∠CBX."
    )
    assert (built.status, outside.status) == ("verified", "verified")
    diagonals = sum(1 < b - a < sides - 1 for a, b in combinations(range(sides), 2))
    for said in (
        f"Each interior angle of a regular polygon is {built.answer:g}°.",
        f"Each exterior angle of a regular polygon is {outside.answer:g}°.",
        f"The sum of the interior angles of a polygon is {sides * built.answer:g}°.",
        f"A polygon has {diagonals} diagonals.",
    ):
        counted = geotrace.solve(question=f"{said} How many sides does it have?")
        assert (counted.answer, counted.status) == (pytest.approx(sides), "verified"), said


def two_squares():
    """A square of side 3, and to its right one of side 5."""
    spots = {"A": (0, 0), "B": (3, 0), "C": (3, 3), "D": (0, 3)}
    spots |= {"E": (5, 0), "F": (10, 0), "G": (10, 5), "H": (5, 5)}
    at = {name: Point(50 + 40 * x, 300 - 40 * y) for name, (x, y) in spots.items()}
    return Figure(
        500,
        400,
        points=tuple(NamedPoint(name, *spot) for name, spot in at.items()),
        segments=tuple(
            Segment(at[a], at[b]) for a, b in ("AB", "BC", "CD", "DA", "EF", "FG", "GH", "HE")
        ),
        facts=("AB = 3", "EF = 5"),
    )


@pytest.mark.parametrize("which, area", [("larger", 25), ("smaller", 9), ("left", 9)])
def test_a_thing_is_picked_from_the_picture(which, area):
    solution = geotrace.solve(two_squares(), f"Find the area of the {which} square.")
    assert (solution.answer, solution.status) == (pytest.approx(area), "verified")


def test_a_thing_that_could_be_either_of_two_is_not_verified():
    assert geotrace.solve(two_squares(), "Find the area of the square.").status != "verified"
