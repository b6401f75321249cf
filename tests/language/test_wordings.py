"""The many ways in which school books say one thing, and near misses that mean another."""

# A table is easier to read with one problem to a line.
# ruff: noqa: E501

import pytest

import geotrace

# fmt: off
VERIFIED = [
    ("A right triangle has hypotenuse 13 and one leg of length 5. Find sin θ, where θ is the angle opposite that leg.", 0.384615),
    ("One circle has radius 5. A second circle has twice that radius. Find the circumference of the second circle.", 62.832),
    ("Two corners of a triangular flag measure 52° and 71°. Find the angle at the third corner.", 57),
    ("Find the semiperimeter of a triangle with sides 7, 9 and 12.", 14),
    ("A rectangle is 5 by 12. Find the combined length of its diagonals.", 26),
    ("There are two squares, large and small. The sum of their perimeters is 64 cm and the difference in the lengths of one side is 4 cm. What is the area of the large square?", 100),
    ("The ratio of the length and width of a rectangular Bojagi is 5:4. Its length is 60 cm. What is the area of the Bojagi?", 2880),
    ("A surveyor works out that a circular pond has a circumference of 44 m. Find its radius.", 7.0028),
    ("A notice board covers 1200 square inches and is 30 inches high. What is the perimeter of the board?", 140),
    ("A rancher used 96 meters of wire to fence a pen with six equal sides. How long is one side of the pen?", 16),
    ("A washer has an outer diameter of 20 mm, and the hole has a diameter of 8 mm. Find the area of the washer.", 263.894),
    ("An L-shaped deck is formed by removing a 4 m by 3 m rectangle from one corner of a 10 m by 8 m rectangle. Find the area of the deck.", 68),
    ("Rosa sews ribbon around 3 napkins. Each napkin is 10 inches long and 8 inches wide. How many inches of ribbon does she use?", 108),
    ("Each of the six panels of a tent is a triangle with a base of 2 m and a height of 3 m. What is the total area of the panels?", 18),
    ("Each of the six panels of a tent is a triangle with a base of 2 m and a height of 3 m. What is the area of one panel?", 3),
    ("Two concentric circles form a ring. A chord of the outer circle is tangent to the inner circle and has length 10. Find the area of the ring.", 78.54),
    ("Three circles with radii 1, 2, 3 touch each other externally. Find the area of the triangle that joins their centres.", 6),
    ("A chord of length 10 cm is drawn in a circle of radius 10 cm. Find the area of the smaller segment that it cuts off.", 9.0586),
    ("A triangle has area 60. Its base is tripled and its height is divided by 2. Find the new area.", 90),
    ("When the base of a triangle is increased by 3 cm while keeping the height, the area increases by 12 cm². What is the height of the original triangle?", 8),
    ("The area of a square falls by 19%. By what percent does its side decrease?", 10),
    ("In △ABC, ∠A falls short of ∠B by 20°, and ∠C = 60°. Find ∠B.", 70),
    ("A photo 20 cm wide and 15 cm long is put in a frame whose border is 2 cm thick on all sides. Find the outer perimeter of the frame.", 86),
    ("A circular lawn measures 44 m around. Find its diameter.", 14.0056),
    ("A triangular field is bounded by fences 30 m, 40 m, and 50 m long. Find its area.", 600),
    ("A square measures 10 from one corner to the opposite corner. Find its area.", 50),
    ("A triangle inscribed in a circle has an angle of 30° opposite a side of length 9. Find the radius of the circle.", 9),
    ("A triangular bed has an area of 30 square feet. One edge is 12 feet long and meets a second edge at 30°. How long is the second edge?", 10),
    ("A patio is a regular hexagon, and each corner is 4 feet from the center. Find its perimeter.", 24),
    ("Two sides of a right triangle measure 6 and 10. Neither of them is the hypotenuse. Find the third side.", 11.6619),
    ("A right triangle has sides 5 and 13, and its third side is not the hypotenuse. Find the third side.", 12),
    ("Two parallel lines are cut by a transversal. The interior angles on the same side of the transversal measure 4x and x + 30. Find x.", 30),
    ("A trapezoid has midsegment 9 and height 4. Find its area.", 36),
    ("A convex polygon has 11 sides. Find the sum of its exterior angles, one at each vertex.", 360),
    ("Instead of walking along two sides of a rectangular park that is 80 m long and 60 m wide, Ali cuts straight across the diagonal. How many meters does he save?", 40),
    ("A rectangular lawn is 5 m by 12 m. How many meters are saved by walking along the diagonal instead of along two sides?", 4),
    ("Mina has 90 cm of wire. She made a square with a side of 12 cm, and made a regular hexagon using all the rest. How long is a side of the hexagon?", 7),
    ("A wire is bent into a regular pentagon with a side of 8 cm, then straightened to make the largest possible square. What is the side of the square?", 10),
    ("A figure is made of a rectangle 10 cm long and 4 cm wide, with a semicircle attached along one of the 4-cm sides. Find the area of the figure.", 46.283),
    ("A figure is made of a rectangle 10 cm long and 4 cm wide, with a semicircle attached along one of the 10-cm sides. Find the area of the figure.", 79.27),
    ("A rhombus is drawn by connecting the middle of the four sides of a rectangle that is 12 cm wide and 10 cm long. What is the area of the rhombus?", 60),
    ("Two square sheets of paper with a side of 9 cm are overlapped so that the overlapping part is a square with a side of 3 cm. What is the area of the entire figure?", 153),
    ("A 4 by 4 square lies inside a 10 by 7 rectangle. Find the area of the part of the rectangle that is not covered by the square.", 54),
    ("A quarter circle of radius 4 is cut from a corner of a square of side 7. The rest is shaded. Find the area of the shaded region.", 36.434),
    ("A 2 by 2 square is cut from one corner of a 12 by 7 rectangle. Find the perimeter of what remains.", 38),
    ("Dana wants to cut a square tile whose diagonal is 8 inches. Find its area.", 32),
    ("The circumference of a circle is 12π. What is the perimeter of the regular hexagon inscribed in it?", 36),
    ("A square is inscribed in a semicircle of radius 10, with one side on the diameter. Find the area of the square.", 80),
    ("Two circles have radii 3 and 6. Find the ratio of the larger area to the smaller area.", 4),
    ("Five squares of side 2 are placed side by side in a row to form a rectangle. Find its perimeter.", 24),
    ("What percentage of a circle's area is taken up by a 54° sector?", 15),
]
DOUBTED = [
    "A board is 8 cm by 5 cm and 2 cm thick. Find its area.",
    "A rectangle is 10 by 6. Sam cuts a rectangle 2 by 3. Find the area of the rectangle.",
    "Sam cuts a square of side 6 in half. Find the area.",
    "A right triangle has legs 3 and 4. Find the angle opposite that leg.",
    "One side of a square is 3 more than that of another square. Find the area of the large square.",
]
# fmt: on


@pytest.mark.parametrize(("question", "answer"), VERIFIED)
def test_a_wording_is_read_and_verified(question, answer):
    solution = geotrace.solve(question)
    assert (solution.answer, solution.status) == (pytest.approx(answer, rel=1e-3), "verified")


@pytest.mark.parametrize("question", DOUBTED)
def test_a_near_miss_is_not_verified(question):
    assert geotrace.solve(question).status != "verified"
