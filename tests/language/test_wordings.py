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
    ("A pickleball banner is in the shape of a rectangle 9 feet long by 2 feet high. What is its area?", 18),
    ("The sail of a toy boat is a triangle of area 40 sq. inches. Its height is 10 inches. Find the base of the sail.", 8),
    ("The gable of a barn is a triangle with area 36 square feet. Its base is 12 feet. How high is the gable?", 6),
    ("The ratio of the length to the width of a poster is 5:3. The width is 18 inches. What is the perimeter of the poster?", 96),
    ("The length of a rectangle is 4 times its width. If the width is increased by 9 cm, it becomes a square. What is the area of the original rectangle?", 36),
    ("Which is the difference between the area of a square with a side of 9 cm and the area of a rectangle with a width of 10 cm and a length of 7 cm?", 11),
    ("A square paper with a side of 12 cm was cut into 3 rectangles of the same shape and size. Find the perimeter of one of the cut rectangles.", 32),
    ("Find the area of a right triangle whose two sides forming the right angle are 7 cm and 6 cm.", 21),
    ("Two circles with radii of 4 cm and 9 cm touch each other from the outside. How long is the line segment connecting the centers of the two circles?", 13),
    ("A triangular tile has a base of 6 cm and a height of 4 cm. What is the area of 10 of these tiles?", 120),
    ("The sum of the upper side and the lower side of a trapezoid is 20 cm, and the distance between the two sides is 5 cm. Find its area.", 50),
    ("A trapezoid has parallel sides 12 cm and 8 cm. They are 5 cm apart. Find its area.", 50),
    ("A rhombus was made by putting together two equilateral triangles with a perimeter of 18 cm each. What is the perimeter of the rhombus?", 24),
    ("A regular hexagon was made by joining 6 equilateral triangles. If the perimeter of one equilateral triangle is 12 cm, find the perimeter of the regular hexagon.", 24),
    ("The difference between the width and the length of a rectangle is 3 cm, and the sum is 17 cm. Find the area of this rectangle.", 70),
    ("Lena cut a rectangle 8 cm by 6 cm along the diagonal into two triangles. What is the area of each triangle?", 24),
    ("A pizza with a diameter of 20 cm was shared equally by 4 people. What is the area of the pizza one person gets?", 78.54),
    ("A circle with an area of 60 square centimeters was divided into 5 equal parts and 2 of them were colored. What is the area of the colored part?", 24),
    ("In circle O, inscribed angle PQR measures (x + 10)° and its intercepted arc PR measures (3x - 15)°. Find the measure of arc PR.", 90),
    ("In circle O, inscribed angle PQR measures 105°. Find the measure of its intercepted arc PR.", 210),
    ("In circle O, central angle POR measures 50°. Find the measure of its intercepted arc.", 50),
    ("Jun opened a compass by 4 cm and drew a circle. What is the diameter of the circle?", 8),
    ("Mia made 2 regular pentagons with a side of 7 cm out of a 1 m long wire. How many centimeters of wire is left?", 30),
    ("Jun wanted to make a regular hexagon with a side of 10 cm with a wire, but he was short of 8 cm. How long is the wire he has?", 52),
    ("A rope is cut in two pieces. One piece forms a square of area 25 and the other forms an equilateral triangle of side 4. What was the length of the rope?", 32),
    ("When all the diagonals were drawn from one vertex of a polygon, it was divided into 6 triangles. How many sides does this polygon have?", 8),
    ("A window is made of a rectangle 2 feet wide and 5 feet tall with a semicircle on top whose diameter is the width of the rectangle. Find the area of the window.", 11.571),
    ("Sam has 12 square tiles with side 3 cm. He puts all of them in 2 equal rows to form a rectangle. What is the perimeter of the rectangle?", 48),
    ("Eli builds a rectangular pen against a long wall, using 30 metres of fence for the other three sides. The side parallel to the wall is 14 metres. What is the area of the pen?", 112),
    ("Jin planted onions in 1/4 of a rectangular field which is 10 m wide and 8 m long. What is the area of the field where nothing is planted?", 60),
    ("One side of a rectangle is taken 10% in excess and the other 20% in excess. What is the error percent in the calculated area?", 32),
    ("A baker measures a round cake and calculates that it has an area of 314.16 square inches. What is the cake's radius?", 10),
    ("A circle has raidus 5. Find its circumferance.", 31.416),
    ("The lenght of a rectangel is 8 and its width is 3. Find the perimiter.", 22),
    ("A rectangular field is 20 m by 5 m. What is the area of the feild?", 100),
    ("A wall is 4 m long and 3 m high, with a door that measures 1 m by 2 m. How many square meters of wallpaper are needed to cover the wall, not including the door?", 10),
    ("The circumference of a round plate is 62.8 cm. When the circular ratio is 3.14, what is the radius of the plate?", 10),
    ("A garden is in the shape of a rectangle. It is 12 m long and 5 m wide. Find its perimeter.", 34),
    ("A park is in the shape of a circle of radius 7 m. What is the area of the park?", 153.94),
    ("Find the perimeter of a tabletop in the shape of a square of side 80 cm.", 320),
    ("The top of a stool is in the shape of a regular octagon with sides of 5 inches. What is the perimeter of the stool?", 40),
    ("The floor of a treehouse is a square with sides of 6 feet. What is the area of the floor?", 36),
    ("The cover of a book is 9 inches long and 6 inches wide. What is the area of the cover?", 54),
    ("The face of a clock has a radius of 7 inches. What is the circumference of the face?", 43.98),
    ("The screen of a laptop is 12 inches wide and 9 inches high. What is the length of its diagonal?", 15),
    ("The ratio of horizontal to vertical of a rectangular flag is 3:2. The vertical is 40 cm. What is its perimeter?", 200),
    ("A straight angle was divided into 9 equal angles. How many degrees is the sum of 4 of those angles?", 80),
    ("The radius of a circle is shrunk by 20%. By what percent has its area shrunk?", 36),
    ("If the side of a square grows 2 metres, the area will grow 24 square metres. Find the side of the original square.", 5),
    ("A rectangle's width was stretched by 3 cm while leaving the length as it is, and the area increased by 24 square centimeters. What is the length of the original rectangle?", 8),
    ("if area of an equilateral triangle is 16 √ 3 cm 2 then its perimeter is -", 24),
    ("a wheel makes 100 revolutions in covering 220 m . find the dia of wheel in cm ( take pi = 22 / 7 )", 70),
    ("the ratio b / w length and breadth of a rectangle is 5 : 3 . its perimeter is 64 m . wat is its area ?", 240),
    ("In △PQR, ∠P = 2∠Q and ∠R = 60°, so ∠P equals to how many degrees?", 80),
    ("A regular hexagon has a perimeter of 42 cm. A side of the hexagon is how long?", 7),
    ("A polygon has 9 sides and 9 angles. How many diagonals does it have?", 27),
    ("4 equilateral triangles with a side of 5 cm were attached in a row, alternately upside down. Find the perimeter of the figure.", 30),
    ("Translate to a system of equations and solve. The difference of two complementary angles is 30 degrees. Find the measure of the larger.", 60),
    ("Find the total boundary of a rhombus with each side 12 inches.", 48),
    ("A towel lost 20% in length and 10% in breadth. What is the percentage decrease in its area?", 28),
    ("Diagram NOT accurately drawn. Find the area of a square of side 3.", 9),
    ("A square has side 0.3̅ m. Find its perimeter.", 1.33333),
    ("A square has side $1.1\\overline{6}$ m. Find its perimeter.", 4.66667),
    ("Give angles to 1 decimal place. A square has side 3 cm. Find its area.", 9),
    ("Kelly was painting a rectangular wall 4 m long and 2 m high. Find its area.", 8),
    ("The leng ths of two sides of a rectangle are 6 cm and 4 cm. Find t he perimeter.", 20),
    ("The point (3, 4) lies on a circle centered at the. origin. What is the radius of the circle?", 5),
    ("Study each figure and answer what is asked. Write your complete solution on a separate sheet of paper. A square has side 7 cm. Find its area.", 49),
    ("A rectangle is 11 cm long and 3 cm wide. Find (a) its perimeter, (b) its area.", 28),
    ("A circle has radius 5 cm. Calculate: (i) its diameter (ii) its area.", 10),
    ("A $13$-foot ladder leans against a wall with its foot $5$ feet from the wall. How high up the wall does it reach?", 12),
    ("Two sides of a triangle measure $6$ and $9$ inches, and the altitude to the $9$-inch side is $4$ inches. How long is the altitude to the $6$-inch side?", 6),
    ("A square yard has side 11 m. Ida puts a fence around it, leaving a gap of 3 m for a gate. How many metres of fencing does she use?", 41),
    ("If cos θ = 5/13, where θ is an acute angle, find sin θ.", 0.92308),
    ("A piece of wire encloses a square of side 9 cm. If it is bent into an equilateral triangle, what is the side of the triangle?", 12),
    ("The height of an equilateral triangle of side 14 is k√3, where k is a constant. What is the value of k?", 7),
    ("The area of a circle of diameter 18 can be written as kπ. What is k?", 81),
    ("Four angles in a revolution are 100°, 75°, 60° and x°. Find x.", 125),
    ("The ratio of the degrees of the three interior angles of a triangle is 1:3:5. How many degrees is the smallest angle?", 20),
    ("In the xy-plane, the graph of x² + y² + 4x − 2y = 31 is a circle. What is its radius?", 6),
    ("What is the area of the region enclosed by the graph of x² + y² = 6x + 16?", 78.5398),
    ("The diagonals of a rhombus differ in length by 2 and its area is 24. Find its perimeter.", 20),
    ("A manhole cover is 30 inches across. What is its circumference?", 94.2478),
    ("Ola jogs along the boundary of a rectangular park of length 90 m and breadth 60 m. Find the distance she covers in 3 rounds.", 900),
    ("One side of a parallelogram is 7 cm and its perimeter is 32 cm. How long is the side adjacent to it?", 9),
    ("A central angle in a circle of radius 9 m cuts off an arc of length 3π m. What is the measure of the angle in degrees?", 60),
    ("If the width of a rectangle is increased by 3 m and the length stays unchanged, the area increases by 33 m², and it becomes a square. What is the original area of the rectangle?", 88),
    ("Find the area of a circle of radius 14 cm. [Unless stated otherwise, take π = 22/7]", 616),
    ("For the following exercises, solve for x. Two angles on a straight line are 3x° and 72°.", 36),
    ("Three square cards with a side of 5 cm were attached in a row so as not to overlap, making a rectangle. Find the perimeter of the rectangle.", 40),
    ("A sector has radius 6 cm and angle 60°. Find its perimeter, including the two radii.", 18.2832),
    ("A canal has a trapezoid cross section with bases 4 m and 8 m and height 3 m. What is its cross-sectional area?", 18),
    ("The interior angles of a polygon add up to 1260°. How many sides has it got?", 9),
    ("A square mat has a side of half a metre. What is its perimeter in centimetres?", 200),
    ("A 14-inch pizza is cut into 7 equal slices. What is the area of one slice?", 21.9911),
    ("Find the distance of the point (-8; 15) from the origin.", 17),
    ("A photo 12 cm by 8 cm is mounted on a card leaving a margin of 2 cm all round. Find the area of the card.", 192),
    ("Ida was cutting out some felt for a costume. The felt was 7 inches wide and had an area of 84 square inches. How long was the felt?", 12),
    ("Ola has cleared out a sunny corner of her yard. Her new bed is a rectangle 9 feet long with an area of 54 square feet. How wide is it?", 6),
]
DOUBTED = [
    "A board is 8 cm by 5 cm and 2 cm thick. Find its area.",
    "A rectangle is 10 by 6. Sam cuts a rectangle 2 by 3. Find the area of the rectangle.",
    "Sam cuts a square of side 6 in half. Find the area.",
    "A right triangle has legs 3 and 4. Find the angle opposite that leg.",
    "One side of a square is 3 more than that of another square. Find the area of the large square.",
    "A rectangle has width 5 and weight 3. Find its area.",
    "The shadow of a tree is 5 m long and 2 m wide. Find the height of the shadow.",
    "The border of a garden is 40 m. Find the area of the border.",
    "A rope is cut in two pieces. One piece forms a square of side 6. What was the length of the rope?",
    "A trapezoid has two sides of 12 cm and 8 cm. They are 5 cm apart. Find its area.",
    "A rhombus was made by putting together two isosceles triangles with a base of 6 cm. What is the perimeter of the rhombus?",
    "Lena cut a trapezoid with bases 8 and 6 and height 4 along the diagonal into two triangles. What is the area of each triangle?",
    "In △ABC, D is on BC and BD = 2DC. The area of △ADC is 5. Find the area of the whole triangle.",
    "Kim was gluing beads around a square coaster. She did one side, which was 9 cm. How many centimeters does she still have to do?",
    "A lawn is a trapezium with parallel sides 8 m and 14 m that are 7 m apart. One box of seed covers 25 m² and costs £4. Work out the total cost of the boxes.",
    "A rectangle is 6.3 cm by 4.8 cm. Round each length to the nearest whole number and find the area.",
    "Ida cuts a corner off her card. The card is 5 cm by 4 cm. What is its area?",
    "The pen runs up to a barn. The pen is a rectangle 8 m by 5 m. How much fence is needed?",
]
# fmt: on


@pytest.mark.parametrize(("question", "answer"), VERIFIED)
def test_a_wording_is_read_and_verified(question, answer):
    solution = geotrace.solve(question)
    assert (solution.answer, solution.status) == (pytest.approx(answer, rel=1e-3), "verified")


@pytest.mark.parametrize("question", DOUBTED)
def test_a_near_miss_is_not_verified(question):
    assert geotrace.solve(question).status != "verified"


@pytest.mark.parametrize(
    ("given", "text"),
    [
        ("circumference 18.84 cm.", "radius = 3 cm"),
        ("area 50.24 cm².", "radius = 4 cm"),
        ("circumference 18.85 cm.", "radius = 3.00007 cm"),
        ("circumference 18.84 cm. Round to 3 decimal places.", "radius = 2.998 cm"),
    ],
)
def test_a_number_that_was_made_with_3_14_is_worked_with_it(given, text):
    assert geotrace.solve(f"A circle has {given} Find its radius.").text == text


def test_copies_of_a_drawn_figure_are_not_taken_for_the_one():
    picture = geotrace.example("isosceles").image
    question = "Two of these figures are arranged side by side. Find the area of the figure."
    assert "copies" in geotrace.solve(picture, question).reason


def test_the_shape_that_a_claim_is_about_is_given_and_not_claimed():
    assert not geotrace.solve("Prove that a square is a rhombus.").is_refuted
