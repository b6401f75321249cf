"""What school books do to shapes, and the headings and remarks that they wrap a problem in."""

# A table is easier to read with one problem to a line.
# ruff: noqa: E501

from math import pi, sqrt

import pytest

import geotrace

# fmt: off
VERIFIED = [
    ("How many more diagonals does a decagon have than a heptagon?", 21),
    ("A rectangular piece of paper 30 centimeters (cm) wide and 18 centimeters (cm) long is cut to make the largest square. What is the area of the remaining paper?", 216),
    ("If the length of each side of a square is tripled, how many times greater is the area than that of the original square?", 9),
    ("The perimeter of a parallelogram is 46 centimeters (cm), and one side is 14 centimeters (cm). What is the length of the side adjacent to it?", 9),
    ("One angle of a parallelogram is 65 degrees. How many degrees is the angle next to it?", 115),
    ("How many times larger is the circumference of a circle with a radius of 12 centimeters (cm) than the circumference of a circle with a radius of 4 centimeters (cm)?", 3),
    ("Three circles with a radius of 5 centimeters (cm) are placed in a row touching each other inside a rectangle so that they fit exactly. What is the perimeter of the rectangle?", 80),
    ("Rachel bought a round tablecloth whose edge measures 18.84 feet. What is its radius? Use 3.14 for pi.", 3),
    ("A dog is tied to a stake with a 10-foot leash. What is the area of the yard that the dog can reach?", 100 * pi),
    ("A TV screen measures 40 inches diagonally and is 32 inches wide. How tall is it?", 24),
    ("The diagonal of a rectangle makes an angle of 30° with the longer side, which is 12 cm. Find the shorter side.", 4 * sqrt(3)),
    ("A surveyor measures two sides of a triangular field as 200 m and 260 m, with an angle of 48° between them. Find the area of the field.", 19321.8),
    ("A pendulum 20 cm long swings through an angle of 15°. How long is the arc that its tip travels?", 5.236),
    ("The angles in a triangle are such that one angle is twice the smallest angle, while the third angle is three times as large as the smallest angle. Find the largest angle.", 90),
    ("A rectangular frame with a length of 12 cm and a width of 8 cm is stretched into a parallelogram. What is the perimeter of the parallelogram in cm?", 40),
    ("A sheep is tied to a stake with a rope 5 m long. What is the maximum area of grass that the sheep can eat? (π = 3.14)", 78.5),
    ("The minute hand of the clock is 10 cm long. After 30 minutes, how many centimeters has the tip of the minute hand traveled? (π = 3.14)", 31.4),
    ("From 3:00 to 6:00, the hour hand rotates clockwise by ( ) degrees.", 90),
    ("A circular piece of paper is folded in half three times. The central angle of the resulting sector is ( )°.", 45),
    ("A square piece of paper with a side length of 8 cm is folded in half twice to get a small square. What is the perimeter of the small square?", 16),
    ("The area of the parallelogram is 48 cm². The triangle has the same base and height as the parallelogram. What is the area of the triangle?", 24),
    ("If the lower base of a right-angled trapezoid is reduced by 3 cm, it becomes a square with a side length of 5 cm. The area of the trapezoid is ( ) cm².", 32.5),
    ("Grandpa Li used a fence to enclose a semicircular chicken coop against a wall. The diameter is 8 m. How long is the fence in meters? (π = 3.14)", 12.56),
    ("A rectangular vegetable garden is 12 m long and 8 m wide, with one long side against the wall. How many meters of fence are needed at least?", 28),
    ("The red scarf worn by young pioneers is an isosceles triangle with a base angle of 30°. Its apex angle is ( )°.", 120),
    ("∠1 and ∠2 form a straight angle. If ∠1 = 35°, then ∠2 = ( )°.", 145),
    ("∠1, ∠2 and ∠3 together form a full angle. ∠1 = 100° and ∠2 = 120°. What is the measure of ∠3?", 140),
    ("∠1 and ∠2 together make a right angle, and ∠1 is twice ∠2. What is ∠1?", 60),
    ("The area of a sector is 1/4 of the area of its circle. What is the central angle of the sector?", 90),
    ("Xiao Ming walks along the edge of a square flower bed for one lap, a total of 120 meters. What is the side length of the flower bed?", 30),
    ("Xiaohong ran two laps around a rectangular playground that is 80 m long and 40 m wide. How many meters did she run in total?", 480),
    ("Two squares with side lengths of 4 cm are joined to form a rectangle. Compared with the sum of the perimeters of the two squares, the perimeter of the rectangle is reduced by ( ) cm.", 8),
    ("Using 12 small squares with a side length of 1 cm to form a rectangle, the area of the rectangle is ( ) cm².", 12),
    ("In a rectangle 8 cm long and 6 cm wide, draw the largest circle. The area of this circle is ( ) cm². (π = 3.14)", 28.26),
    ("After a circle is cut into two semicircles, the perimeter increases by 12 cm. What is the area of the original circle? (π = 3.14)", 28.26),
    ("A parallelogram is cut along its height and translated to form a rectangle with a length of 9 cm and a width of 5 cm. The area of the original parallelogram is ( ) cm².", 45),
    ("Line segment OA is 4 cm long. It rotates 90° clockwise around point O. What is the area swept by OA? (π = 3.14)", 12.56),
    ("Line segment OA = 6 cm is rotated 60° around point O to OB. What is the length of the path traveled by point A? (π = 3.14)", 6.28),
    ("A rectangle is enlarged at a ratio of 3:1. The original length is 4 cm and the width is 2 cm. What is the area of the enlarged rectangle?", 72),
    ("A square with a side length of 12 cm is reduced by a scale of 1:3. What is the perimeter of the reduced square?", 16),
    ("The area of a square is 20 cm². A circle has the side of the square as its radius. The area of the circle is ( ) cm². (π = 3.14)", 62.8),
    ("Taking the side length of a square as the radius, draw a circle. If the perimeter of the square is 12 cm, what is the circumference of the circle? (π = 3.14)", 18.84),
    ("The length of a rectangle is reduced by 4 cm and it turns into a square with an area of 36 cm². What is the perimeter of the original rectangle?", 32),
    ("The total length of three sides of a square is 12 cm. Find its area.", 16),
    ("A regular hexagon is rotated about its centre. Find the minimum angle of rotation to map it onto itself.", 60),
    ("A right triangle has three sides of 15 centimeters (cm), 20 centimeters (cm), and 25 centimeters (cm). When the longest side is taken as the base, how many centimeters (cm) is the height?", 12.0),
    ("A round skating rink has a radius of 23.5 meters. How long is the rail that goes around it?", 147.58),
    ("Find the length of the missing side if side a is opposite angle A, side b is opposite angle B, and side c is the hypotenuse. \\tan A=\\frac{7}{9}, b=27. Find c.", 34.2053),
    ("Eunji rolled a hoop with a radius of 35 centimeters (cm) for 6 turns in a straight line. How many meters (m) did the hoop move? (The circumference ratio is 3.1.)", 13.02),
    ("A volleyball court is 59 feet by 29.5 feet. Coach Ruiz marks the outside boundary with tape. How many feet of tape does she use?", 177.0),
    ("What is the area of the quadrilateral whose vertices, in order, are $(−2,1)$, $(3,−2)$, $(6,3)$, and $(1, 5)$?", 30.0),
    ("Use the Law of Cosines to solve for the missing angle of the oblique triangle. Round to the nearest tenth. a=17.2, b=9.5, c=12.4; find angle B.", 32.6016),
    ("Yoongi unfolded a wire that was bent into a regular octagon with a side of 4.5 centimeters (cm), and made an equilateral triangle using all of it. How many centimeters (cm) is one side of the equilateral triangle?", 12.0),
    ("A square chess board has an area of 196 square inches. How far is it around the board?", 56.0),
    ("A circle has a diameter with endpoints $(-4,7)$ and $(2,-1)$. What is the circumference of the circle?", 31.4159),
    ("Mrs. Ortega stitched lace along all four edges of a square pillow cover. She used 68 inches of lace. How long is one edge of the cover?", 17.0),
    ("Seokjin had 2 meters (m) of ribbon. He made two squares with a side length of 17 centimeters (cm) each. How many centimeters (cm) of ribbon are remaining?", 64.0),
    ("A square was cut into 3 rectangles with the same shape and size. If the sum of the four sides of one cut rectangle is 40 centimeters (cm), what is the sum of the four sides of the square?", 60.0),
    ("Jimin is trying to cut a drawing paper 54 centimeters (cm) wide and 36 centimeters (cm) long into square cards with a side of 6 centimeters (cm) without any left over. How many cards can be made?", 54.0),
    ("A postage stamp is 26 millimeters tall and 21 millimeters across. What is the stamp's area?", 546.0),
    ("A yoga mat is in the shape of a rectangle 68 inches long by 24 inches wide. How many square inches of floor does it cover?", 1632.0),
    ("The perimeter of a rectangular dog run is 112 feet. The length is two and a half times the width. Find the length of the dog run.", 40.0),
    ("Priya is replacing the rear window of her camper, which is shaped like a trapezoid. It measures 34 inches along the top and 47 inches along the bottom, and it is 16 inches high. How many square inches of glass will she need?", 648.0),
    ("What is the area of the region enclosed by the lines $y=2x+6$, $y=9-x$, and the $x$-axis?", 48.0),
    ("Taehyung walked 4 laps along the edge of a square park, and it was 2.4 kilometers (km). How many meters (m) is one side of the park?", 150.0),
    ("One side of a square-shaped cushion is 0.45 meters (m). Write its area in square centimeters (cm2).", 2025.0),
    ("The points $(-3,2)$ and $(5, 8)$ are two vertices of an equilateral triangle. What is the length of an altitude of the triangle?", 8.6603),
    ("Find the area $K$ of the segment formed by a chord that subtends a central angle of $\\theta = 1.9$ rad in a circle of radius $8$ cm.", 30.5184),
    ("In a circle with center $O$, the length of minor arc $AB$ is $\\frac{5 \\pi}{2}$ and central angle $AOB$ measures $k$ degrees. If the area of the circle is $81 \\pi$, what is the value of $k$ ?", 50.0),
    ("There is a circular pot stand with a circumference of 56.52 centimeters (cm). Find the area of the pot stand when pi is calculated as 3.14.", 254.34),
    ("A sector of area $54$ in$^2$ has an angle of $\\theta = 0.75$ rad. Find the perimeter of the sector.", 33.0),
    ("Nadia was cutting felt for a puppet. She cut a piece that was 7 inches wide and had an area of 63 in2. How long was the piece?", 9.0),
    ("A pattern has 24 identical triangles, each with a base of 7 inches and a height of 5 inches. How many square inches of fabric are in the triangles?", 420),
    ("The shortest side of a triangle is 2 less than the next longer side. The longest side is 9 and the perimeter is 21. Find the shortest side.", 5),
    ("The pond behind Mia's house is 6 m wide and has an area of 48 square metres. What is the length of the pond?", 8),
    ("Three of the four angles of a quadrilateral are said to be 72 degrees, 118 degrees, and a right angle. How many degrees is the remaining one angle?", 80.0),
    ("A farmer put 4 strands of barbed wire around his rectangle paddock, which is 55 meters long and 35 meters wide. How much wire did he use?", 720.0),
    ("Triangle ABC has AB = 11, BC = 13 and CA = 20. Its incircle has center I. Compute $CI^{2}$.", 130.0),
    ("The perimeter of the figure made by attaching 5 equilateral triangles of the same size side by side in one line without overlapping is 63 centimeters (cm). What is the perimeter of one equilateral triangle?", 27.0),
    ("There is a rhombus-shaped kite whose sum of the two diagonals is 74 centimeters (cm) and whose difference is 10 centimeters (cm). Find the area of this kite in square centimeters (cm2).", 672.0),
    ("There is a triangular pennant with an area of 43.2 square centimeters (cm2) and a height of 9.6 centimeters (cm). If only the base is lengthened by 2.5 centimeters (cm), what will the area be?", 55.2),
    ("The Lakeside Mall's skylight is in the shape of regular hexagon. Each side of the skylight measures 14 feet. Find the total length of the frame around it.", 84.0),
    ("The height of a trapezoid whose upper side is 6.8 centimeters (cm) and lower side is 11.2 centimeters (cm) is unknown. When the area is 67.5 square centimeters (cm2), find the height.", 7.5),
    ("Three of the four angles of a quadrilateral are 80°. Find the other angle.", 120),
    ("[4] The height of a trapezoid is 7. Its bases are 3 and 5. What is the area?", 28),
    ("4.2 The height of a trapezoid is 7. Its bases are 3 and 5. What is the area?", 28),
    ("The width of a rectangle is 2/3 the length. The length is 9. Find the area.", 54),
    ("The side of a square is reduced to 80%. By what percent does its area decrease?", 36),
    ("Find the area of a three-quarter circle of radius 4.", 37.699),
    ("A circle is circumscribed by a square of side 4. Find the area of the circle.", 12.566),
    ("A square of side 4 is enlarged by scale factor -2. Find the perimeter of the image.", 32),
    ("A square has side 6 cm. Its side is increased by a third. Find the new area.", 64),
    ("Two circles touch externally. Their centres are 8 cm apart. One has radius 5 cm. Find the radius of the other.", 3),
]
# The plain reading of each of these gives a wrong number.
DOUBTED = [
    "In triangle ABC, ∠BAC = 30°. Triangle ABC is rotated 50° about A to triangle ADE. Find ∠BAE.",
    "A square pyramid has side 3. Find its area.",
    "An oval pond has diameter 6. Find its area.",
    "A square sheet of side 10 has a hole. Find the area of the sheet.",
    "A rectangle is 8 by 5. Find the area of a miniature copy.",
    "ABCD is a quadrilateral. AB = 2 m, BC = AB + 50, CD = 200 cm. Find BC.",
    "A trapezoid is drawn. 4 The height of the trapezoid is 7. Its bases are 3 and 5. Find its area.",
    "The length of 3 sides of a square is 12. Find its area.",
    "The side of a square is increased from 4 to 6. Find the increase in area as a fraction.",
    "A square of side 1 is cut from each corner of two rectangles that are 5 by 4. Find the remaining area.",
    "A lighthouse on a cliff is 20 m tall. The angle of depression of a boat from its top is 45°. How far is the boat from the foot of the cliff?",
    "A wall is 5 m long. The fence is 2 m high. Find the area of the wall.",
    "A floor is 4 m by 3 m. How many square tiles of side 50 cm are needed for the wall?",
    "A goat in a pen is tied to a post with a rope 5 m long. Find the area it can graze.",
    "A rectangle is made of 5 identical squares in a row. Their perimeter is 48 cm. Find the area of one square.",
]
# fmt: on


@pytest.mark.parametrize(("question", "answer"), VERIFIED)
def test_a_situation_is_read_and_verified(question, answer):
    solution = geotrace.solve(question)
    assert (solution.answer, solution.status) == (pytest.approx(answer, rel=1e-3), "verified")


@pytest.mark.parametrize("question", DOUBTED)
def test_a_doubtful_situation_is_not_verified(question):
    assert geotrace.solve(question).status != "verified"


def test_a_bare_correction_is_in_the_unit_of_what_it_replaces():
    question = "ABCD is a rectangle. AB = 4 m and BC = 30 cm. Find its area in m²."
    assert geotrace.solve(question, facts=["AB = 6"]).answer == pytest.approx(1.8)


@pytest.mark.parametrize("fact", ["AB = 3 cm²", "AB = 30°"])
def test_a_length_in_a_unit_of_another_kind_is_not_verified(fact):
    solution = geotrace.solve("ABCD is a square. Find its area.", facts=[fact])
    assert "not of one kind" in solution.reason


def test_two_circles_that_touch_may_do_so_either_way():
    question = "Two circles of radii 5 and 3 touch. Find the distance between their centres."
    assert sorted(geotrace.solve(question).possible) == [2, 8]


def test_a_shape_enlarged_by_a_percentage_has_its_lengths_scaled_with_a_doubt():
    solution = geotrace.solve("A square has side 10. It is enlarged by 50%. Find the new side.")
    assert (solution.answer, solution.status) == (15, "unverified")
