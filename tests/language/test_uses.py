"""What shapes are put to: fenced, bent from wire, bordered, tiled, cut, paid for and gone round."""

# A table is easier to read with one problem to a line.
# ruff: noqa: E501

from math import pi

import pytest

import geotrace

# A question, its answer, and the answer's `text` and `unit`.
# fmt: off
VERIFIED = [
    # Outlines
    ("A rectangular field is 30 m by 20 m. How much fencing is needed to enclose it?", 100, "length = 100 m", "m"),
    ("A square garden has side 12 m. It is fenced, leaving a gate 3 m wide. How much fencing is needed?", 45, "length = 45 m", "m"),
    ("A wire 40 cm long is bent into a square. Find its area.", 100, "area = 100 cm²", "cm²"),
    ("A wire in the shape of a square of side 11 cm is bent into a circle. Find the radius of the circle.", 22 / pi, "radius = 22/π cm", "cm"),
    ("A rectangular field is 40 m by 25 m. Posts are placed 5 m apart around it. How many posts are needed?", 26, "number = 26", None),
    ("A wire 9.4 cm long is bent into a circle. Find its diameter.", 9.4 / pi, "diameter = 2.99211 cm", "cm"),
    # Going round and across
    ("A wheel has diameter 70 cm. How far does it travel in 10 revolutions, in metres?", 7 * pi, "distance = 7π m", "m"),
    ("Mia runs 3 laps around a square park of side 150 m. How far does she run?", 1800, "distance = 1800 m", "m"),
    ("A rectangular field is 80 m by 60 m. Tom walks diagonally across it. How far does he walk?", 100, "distance = 100 m", "m"),
    # Borders and roads
    ("A path 1 m wide surrounds a rectangular pool 10 m by 5 m. Find the area of the path.", 34, "area = 34 m²", "m²"),
    ("A path 1 m wide runs inside a rectangular garden 10 m by 5 m. Find the area of the path.", 26, "area = 26 m²", "m²"),
    ("A circular pond of radius 6 m is surrounded by a path 2 m wide. Find the area of the path.", 28 * pi, "area = 28π m²", "m²"),
    ("A rectangular park is 50 m by 30 m. Two roads, each 2 m wide, run through its middle, one parallel to the length and the other parallel to the width. Find the area of the roads.", 156, "area = 156 m²", "m²"),
    ("A print 12 cm by 9 cm is glued on cardboard, leaving a margin of 2 cm on every side. What is the perimeter of the cardboard?", 58, "outer perimeter = 58 cm", "cm"),
    # Cutting and joining
    ("A rectangle is made of 5 identical squares in a row. Its perimeter is 48 cm. Find the area of one square.", 16, "area = 16 cm²", "cm²"),
    ("A square of side 12 cm is divided into 9 identical squares. Find the side of each small square.", 4, "side = 4 cm", "cm"),
    ("A rectangle is 30 m long and 14 m wide, with a semicircle at each end. Find the perimeter of the combined shape. Take π = 22/7.", 104, "perimeter = 104 m", "m"),
    ("A circular cake of radius 6 cm is cut into 4 equal slices. Find the perimeter of one slice.", 12 + 3 * pi, "perimeter of one part = (12 + 3π) cm", "cm"),
    ("A square has sides of 10 cm. The midpoints of its sides are joined to form a second square. Find the area of the second square.", 50, "area = 50 cm²", "cm²"),
    ("A square of side 2 cm is cut from each corner of a rectangle 12 cm by 9 cm. Find the perimeter of the remaining shape.", 42, "perimeter of what is left = 42 cm", "cm"),
    ("A square of side 3 cm is cut from a rectangle 10 cm by 8 cm. Find the remaining area.", 71, "area that is left = 71 cm²", "cm²"),
    ("Four squares of side 2 cm are cut from a rectangle 10 cm by 8 cm. Find the remaining area.", 64, "area that is left = 64 cm²", "cm²"),
    ("A pizza of diameter 12 inches is cut into 6 equal slices. Find the area of one slice.", 6 * pi, "area of one part = 6π in²", "in²"),
    # Covering
    ("A rectangular floor is 4 m by 3 m. How many square tiles of side 50 cm are needed?", 48, "number = 48", None),
    # Prices
    ("A rectangular garden is 10 m by 6 m. Find the cost of fencing it at $5 per metre.", 160, "cost = $160", "$"),
    ("A rectangular room is 5 m by 4 m. Carpet costs £12 per square metre. Find the cost of carpeting the room.", 240, "cost = £240", "£"),
    ("The cost of fencing a square field at $4 per metre is $400. Find the side of the field.", 25, "side = 25 m", "m"),
]
# These need not be read, but no other value may be verified.
MISLEADING = [
    ("A and B are on circle O of radius 12 and angle AOB = 60°. How much longer is minor arc AB than chord AB?", 4 * pi - 12),
    ("A rectangular rug is 2 m wide and half as long again as it is wide. Find its area in square metres.", 6),
    ("A man 2 m tall stands 8 m from a lamp post 6 m tall. How many metres is the tip of his shadow from the post?", 12),
    ("A wheel of diameter 1 m rolls 100 m. How many complete turns does it make?", 31),
    ("Both faces of a flat round sign of diameter 60 cm are painted. What area is painted in square centimetres?", 1800 * pi),
    ("A garden is 35 m long and its width is two fifths less than its length. Find its area, given that it is rectangular.", 735),
    ("Two angles of a triangle are each 37 degrees. By how many degrees does the third exceed one of them?", 69),
    ("A square has the same area as a triangle with base 18 cm and height 16 cm. Find the perimeter of the square.", 48),
    ("Eighteen squares are placed next to each other in two rows to make a rectangle. Each square has side 1 cm. Find the perimeter of the rectangle.", 22),
    ("Find the area of the largest circle that can be cut from a rectangle 4 cm by 6 cm.", 4 * pi),
    ("A square of side 2 is cut from each corner of a rectangle 10 by 8. Find the remaining area.", 64),
    ("A square of side 2 is cut from a corner of a rectangle 10 by 8. Find the perimeter of the remaining shape.", 36),
    ("A circle of radius 4 is cut in half. Find the perimeter of each piece.", 8 + 4 * pi),
    ("A floor is 5 m by 3 m. How many square tiles of side 2 m can be cut from it?", 2),
    ("A rectangular sheet is 9 cm by 4 cm. How many squares of side 3 cm can be cut from it?", 3),
    ("A wheel has radius 30 cm. How many complete turns does it make in 100 m?", 53),
]
WITHOUT_ONE_ANSWER = [
    "One dimension of a patio 9 m by 5 m is extended by 2 m. What is the new area?",
    "A tree casts a shadow 12 m long. On another day a 2 m post casts a shadow 3 m long. How tall is the tree?",
    "A bicycle's front wheel has a radius of 35 cm. What is the circumference of the wheel of a nearby cart?",
    "A rectangular pool is 25 m long and 2 m deep. What is the area of its water surface?",
    "A park measures 6 cm by 4 cm on a map. What is its real area in square metres?",
    "A square of side 4 is cut into 2 equal parts. Find the perimeter of one part.",
    "A pizza of diameter 12 inches is cut into 6 slices. Find the area of one slice.",
    "A wire 40 cm long is bent into a rectangle. Find its area.",
    "A rectangular garden 10 m by 6 m is fenced on three sides. How much fencing is needed?",
    "A path 3 m wide runs inside a rectangular garden 10 m by 5 m. Find the area of the path.",
    "A square of side 9 cm is cut from a rectangle 20 cm by 5 cm. Find the remaining area.",
    "A rectangular garden is 10 m by 6 m. Find the cost of fencing it.",
    "A triangle with sides 3, 5 and 6 is similar to a triangle with a side of 30. Find the second triangle's perimeter.",
    "Ann's lawn is a rectangle 9 m long. Ben's lawn is a rectangle 4 m wide. What is the area of Ann's lawn?",
    "Ann's rectangular lawn is 9 m long. Ben's rectangular lawn is 4 m wide. What is the area of Ann's lawn?",
    "A parallelogram has sides 9 and 3, and the height on the side of length 9 is 5. Find its area.",
    "A rectangle is divided into 5 squares. The sides of the grey squares are 6 cm. Find the side of the black square.",
]
# fmt: on


@pytest.mark.parametrize("question, answer, text, unit", VERIFIED)
def test_a_use_is_tied_to_its_shape(question, answer, text, unit):
    solution = geotrace.solve(question=question)
    assert (solution.answer, solution.status) == (pytest.approx(answer), "verified")
    assert (solution.text, solution.unit) == (text, unit)


@pytest.mark.parametrize("question, answer", MISLEADING)
def test_a_misleading_use_is_right_or_not_verified(question, answer):
    solution = geotrace.solve(question=question)
    assert solution.status != "verified" or solution.answer == pytest.approx(answer)


@pytest.mark.parametrize("question", WITHOUT_ONE_ANSWER)
def test_a_use_without_one_answer_is_not_verified(question):
    solution = geotrace.solve(question=question)
    assert solution.status != "verified" and solution.reason


@pytest.mark.parametrize("holder", ["bag", "can"])
def test_a_count_is_rounded_up_to_whole_pieces_and_says_so(holder):
    solution = geotrace.solve(
        question=f"A rectangular lawn is 5 m by 3 m. One {holder} of seed covers 4 m². How many {holder}s are needed?"
    )
    assert (solution.answer, solution.status) == (4, "unverified")
    assert "3.75 was rounded up" in solution.reason


@pytest.mark.parametrize(
    "question, answer",
    [
        ("A major arc is 44 cm long and subtends an angle of 200° at the centre. Find the radius. Take π = 22/7.", 12.6),
        ("A sector of a circle of diameter 12 cm has an area of 66 cm². Find the angle of the sector. Take π = 22/7.", 210),
        ("The perimeter of an isosceles triangle is 47 cm. Its shortest side is 11 cm. Find each of the other sides.", 18),
        ("A sector of a circle of radius 6 cm has an arc of length 11 cm. Find its area.", 33),
        ("The two legs of a right triangle are 90,120. Find the hypotenuse.", 150),
        ("Two circles of radii 9 cm and 2 cm touch internally. Find the distance between their centres.", 7),
        ("The centres of two circles of radii 10 cm and 2 cm are 17 cm apart. Find the length of the direct common tangent.", 15),
        ("The centres of two circles of radii 5 cm and 3 cm are 17 cm apart. Find the length of the transverse common tangent.", 15),
        ("A chord 16 cm long is drawn in a circle of radius 10 cm. How far is it from the centre?", 6),
        ("The longest chord of a circle is 10 cm. Find its circumference.", 10 * pi),
        ("One angle of a triangle is 100° and the other two are equal. How big is each of them?", 40),
        ("Two angles of a quadrilateral are 80° each, and the other two are in the ratio 2 : 3. Find the largest angle.", 120),
        ("The width of a rectangle is half its length, which is 14 cm. Find its area.", 98),
        ("A wheel has a radius of 14 cm. How many revolutions does it make in 88 m? Take π = 22/7.", 100),
        ("A parallelogram has sides 9 and 5, and the height on the side of length 9 is 4. Find its area.", 36),
        ("The side of a square is increased from 4 cm to 6 cm. Find the increase in its area.", 20),
        ("Find the radius of the largest circle that can be drawn inside a square with a perimeter of 40 cm.", 5),
        ("A polygon has 4 diagonals that can be drawn from one vertex. How many sides does it have?", 7),
        ("A right angle is split into two angles. One of them is 25 degrees. How big is the other?", 65),
        ("Find the area of a rhombus whose diagonals measure d₁ = 6 cm and d₂ = 5 cm.", 15),
        ("In circle O, inscribed angle PQR intercepts an arc of 84°. Find ∠PQR.", 42),
        ("The radii of two concentric circles are 9 m and 5 m. Find the width of the ring between them.", 4),
        ("How many metres of carpet 50 cm wide are needed to cover a floor 6 m long and 4 m wide?", 48),
        ("A 3-4-5 right triangle is inscribed in circle A, and a 6-8-10 right triangle is inscribed in circle B. Find the ratio of the area of circle A to the area of circle B.", 1 / 4),
        ("Two planes leave an airport. One flies at 300 mph on a heading of 020°, and the other at 400 mph on a heading of 110°. How far apart are they after 2 hours?", 1000),
        ("A ramp rises 3 feet over a horizontal run of 3 feet. What angle does the ramp make with the ground?", 45),
        ("Each side of a 5 cm square is increased by 2 cm. By how many cm² does the area grow?", 24),
        ("A gate is 4 m wide and 3 m high. Find the length of its diagonal brace.", 5),
        ("PQR and PST are straight lines. QS is parallel to RT. PQ = 2, QR = 4 and QS = 3. Find RT.", 9),
        ("ABCD is a parallelogram, AE ⊥ DC and CF ⊥ AD. AB = 9, AE = 4 and CF = 6. Find AD.", 6),
        ("Ann walks diagonally across a rectangular park that is 40 m by 30 m instead of walking along two of its sides. How many metres does she save?", 20),
        ("A circle fits exactly inside a square of side 2. What fraction of the square is covered by the circle?", pi / 4),
    ],
)  # fmt: skip
def test_a_word_that_ties_two_things_is_followed(question, answer):
    solution = geotrace.solve(question=question)
    assert (solution.answer, solution.status) == (pytest.approx(answer), "verified")
