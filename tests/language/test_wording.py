"""Kinds of wording that the grammar reads, and those that it must not call verified."""

# A table is easier to read with one problem to a line.
# ruff: noqa: E501

import pytest

import geotrace
from geotrace.language.chart import GRAMMAR
from geotrace.language.stories.choice import STORIES
from geotrace.language.terminals import SPELLER

# fmt: off
VERIFIED = [
    ("One diagonal of a rhombus is 20 cm and the other diagonal is 3/4 of it. Find its area.", 150),
    ("The midsegment of a trapezoid is 12 and one base is 8. By how much does the other base exceed this one?", 8),
    ("The width of a rectangle is 6 cm, which is 25% less than its length. Find the area.", 48),
    ("In triangle ABC, a = 5, b = 8 and c = 7. Find the smallest angle. Round to tenths of a degree.", 38.2132),
    ("Two 5 by 5 squares overlap in a 2 by 3 rectangle. What total area do they cover?", 44),
    ("Two square sheets with a side of 10 cm were pasted so that they overlap. If the overlapped part is a rectangle 4 cm wide and 3 cm long, what is the area of the whole shape?", 188),
    ("In right triangle JKL, the altitude to the hypotenuse divides the hypotenuse into segments of lengths 4 and 9. Find the length of this altitude.", 6),
    ("The altitude to the hypotenuse of a right triangle divides it into segments of 2 cm and 8 cm. Find the area of the triangle.", 20),
    ("The diagonal of a quadrilateral is 20 m and the perpendiculars drawn to it from the opposite vertices are 6 m and 9 m. Find its area.", 150),
    ("A triangle has sides of 6 m, 8 m and 10 m. If the 10 m side is taken as the base, what is the height?", 4.8),
    ("a polygon has 35 diagonals . the no . of sides of the polygon is", 10),
    ("Points A, B, C lie on a line in that order. AC = 17 and AB = 9. How far is it from B to C?", 8),
    ("How far is the point (1, 2) from the center of the circle (x − 4)² + (y − 6)² = 20?", 5),
    ("in the xy - plane , what is the area of the region bounded by the x - axis , the y - axis and the line 2 x + 3 y = 12 ?", 12),
    ("Two adjacent vertices of a square are at (1, 1) and (4, 5). What is the area of the square?", 25),
    ("The point (3, -4) lies on a circle centered at the origin. What is the radius of the circle?", 5),
    ("Two co-interior angles between a pair of parallel lines are (2x + 10)° and (3x − 30)°. Find x.", 40),
    ("If the radius of a circle goes up by 20%, by what percent does the area go up?", 44),
    ("Each side of a square is increased to 11 cm from 8 cm. Find the increase in its perimeter.", 12),
    ("The radius of a circle is 9 cm. It is decreased by 3 cm. Find the new circumference.", 37.699),
    ("The curved part of a semicircle is 5π cm long. Find the diameter.", 10),
    ("A semicircular rug has a straight edge 2 m long. Find its area.", 1.5708),
    ("The perimeter of a semicircle, including its diameter, is 36 cm. Find its radius.", 7.0017),
    ("A circle passes through all four corners of a 6 by 8 rectangle. What is its radius?", 5),
    ("A circle touches all three sides of a triangle with sides 6, 8 and 10. Find its radius.", 2),
    ("Parallel chords of lengths 6 and 8 lie on the same side of the centre of a circle of radius 5. How far apart are they?", 1),
    ("Circles of radii 7 and 2 have centres 13 apart. Find the length of the common external tangent.", 12),
    ("Three circles of radii 1, 2 and 3 are externally tangent to each other. Find the area of the triangle formed by their centers.", 6),
    ("A five-sided field has sides of 38 m, 45 m, 27 m, 51 m and 33 m. Find its perimeter.", 194),
    ("A square of side 12 cm is cut into 9 identical small squares. What is the sum of the perimeters of all the small squares?", 144),
    ("How many diagonals can be drawn from one vertex of a decagon?", 7),
    ("Trees are planted at intervals of 4 m around a rectangular park that is 20 m wide and 36 m long. How many trees are needed?", 28),
    ("A window is a rectangle 4 feet wide and 5 feet tall topped by a semicircle. How many feet of trim will go around the window?", 20.283),
    ("A window is a rectangle 80 cm wide and 120 cm high with a semicircle on its top edge as diameter. Find the perimeter of the window.", 445.66),
    ("A pizza 20 cm in diameter is cut into 8 equal slices and 3 are eaten. What area of pizza is left?", 196.35),
    ("Ana cut a 10 inch square napkin along its diagonal. What is the area of each piece?", 50),
    ("a hall 12 m by 9 m is to be covered with carpet 75 cm wide . how many metres of carpet is needed ?", 144),
    ("A circle has area 25π. What is the perimeter of the smallest square that can contain it?", 40),
    ("A toy train goes around a circular track that is 5 feet across. How far does it travel in 10 trips?", 157.08),
    ("The area of a circle is numerically three times its circumference. Find its diameter.", 12),
    ("The height of a triangle is 12 cm and its base is 5 cm. Find how many square centimeters the area is.", 30),
    ("A hallway is 18 feet long and 6 feet wide. How many square yards of carpet are needed to cover it?", 12),
    ("A cardboard is 25 cm in width and 20 cm in length. Find its area.", 500),
    ("How many times as large is the area of a circle of radius 4 as that of a circle of radius 2?", 4),
    ("A trapezoid has height 4. The sum of the lengths of its top and bottom bases is 9. Find its area.", 18),
    ("Two lines intersect, forming vertical angles that measure (5x − 10)° and (3x + 20)°. What is the measure of each of these angles?", 65),
    ("In triangle ABC, ∠A = 40° and ∠B is twice as large. Find ∠C.", 60),
    ("A wheel of radius 1 m makes half a turn. How far does it go?", 3.1416),
    ("A square's side was increased by 2 cm. Its area is now 49 cm². Find the side it had.", 5),
    ("A photo 6 cm by 8 cm is surrounded by a mat of uniform width. The photo and the mat together cover 120 square centimetres. How wide is the mat?", 2),
    ("A path of constant width 1 m runs around a circular pond of diameter 8 m. Find the area of the path.", 28.274),
    ("Zoé has a square napkin of side 9 cm. Find its area K.", 81),
    ("What is the complement of an angle of 34°?", 56),
    ("From a circular card of radius 6 cm, a circle of radius 2 cm is removed. Find the area of the remaining card.", 100.53),
    ("Each of the equal angles of an isosceles triangle is 35°. Find the other one.", 110),
    ("A circle of radius 3 cm is cut into 4 equal parts. Find the area of each part.", 7.0686),
    ("A pizza of radius 10 cm is cut into 8 equal slices. What is the area of 3 slices?", 117.81),
    ("In a parallelogram the sides are 10 and 6, and the height on the longer side is 3. Find the height on the shorter side.", 5),
    ("Two tangents are drawn to a circle from an external point and the angle between them is 50°. Find the measure of the minor arc between the points of tangency.", 130),
    ("Two chords intersect inside a circle. The intercepted arcs measure 70° and 50°. Find the angle between the chords.", 60),
    ("An inscribed angle intercepts an arc of 84°. Find the inscribed angle.", 42),
    ("The angle between a tangent and a chord is 35°. Find the measure of the intercepted arc.", 70),
    ("A tangent and a secant are drawn to a circle from an external point and intercept arcs of 190° and 60°. Find the angle formed by the tangent and the secant.", 65),
    ("An inscribed angle measures 110°. What is the measure of its intercepted arc?", 220),
    ("The shorter leg of a 30-60-90 triangle is 7. Find the hypotenuse.", 14),
    ("The bases of an isosceles trapezoid are 10 and 22 and the base angles are 45°. Find its area.", 96),
    ("Two circles of radii 5 and 5 intersect and the distance between their centres is 6. Find the length of the common chord.", 8),
    ("An angle turns through 1/5 of a circle. What is the measure of the angle?", 72),
    ("In triangle ABC, DE is parallel to BC with D on AB and E on AC. If AD = 2, DB = 3 and DE = 4, find BC.", 10),
    ("In rectangle ABCD, P is a point inside with PA = 3, PB = 4 and PC = 5. Find PD.", 4.2426),
    ("A square sandbox covers 49 square feet. How long is one of its edges?", 7),
    ("The incircle of △ABC touches AB, BC and CA at D, E and F. If AD = 5, BE = 8, and CF = 6, find BC.", 14),
    ("In △ABC, AB, BC and CA are tangent to circle O at D, E and F. If AD = 3, BE = 4, and CF = 5, find BC.", 9),
    ("The incircle of △ABC touches AB, BC and CA at D, E and F. If AB = 13, BC = 14, and CA = 11, find AD.", 5),
    ("Quadrilateral ABCD is circumscribed about a circle. AB = 6, BC = 7 and CD = 4. Find AD.", 3),
    ("A circle touches the sides AB, BC, CD and DA of quadrilateral ABCD at P, Q, R and S. If AP = 3, BQ = 4, CR = 5 and DS = 2, find the perimeter of ABCD.", 28),
    ("A circle is inscribed in triangle ABC, touching AB, BC, CA at D, E, F. If ∠A = 50°, find ∠DEF.", 65),
    ("PA and PB are tangent to circle O at A and B. CD touches the circle at E and meets PA at C and PB at D. If PA = 10, find the perimeter of triangle PCD.", 20),
    ("Two secants drawn to a circle from an external point form an angle of 25°. If the larger intercepted arc measures 130°, find the smaller intercepted arc.", 80),
    ("What is the smallest angle of rotation that maps a regular pentagon onto itself?", 72),
    ("How many lines of symmetry does a regular octagon have?", 8),
    ("What is the order of rotational symmetry of an equilateral triangle?", 3),
    ("One rug is 3 feet by 5 feet. Another rug is 4 feet by 6 feet. What is the total area of the two rugs?", 39),
    ("Find the area of a segment of a circle with radius 6 and central angle 60°.", 3.2611),
    ("A garden is made of two rectangles. One is 12 m by 8 m, and the other is 5 m by 4 m. What is the area of the garden?", 116),
    ("In △ABC, the bisector of ∠ABC and the bisector of the exterior angle at C meet at P. If ∠A = 74°, find ∠BPC.", 37),
    ("Two chords intersect in a circle and form an angle of 40°. One intercepted arc is 60°. Find the other intercepted arc.", 20),
    ("A kite has two sides of 5 cm and two sides of 12 cm. Find its perimeter.", 34),
    ("The median to the hypotenuse of a right triangle is 6.5 and one leg is 5. Find the other leg.", 12),
]
# These are right, but rest on something that nothing checks.
UNVERIFIED = [
    ("In trapezoid ABCD, AD is parallel to BC. The upper base AD is 4, the height is 5 and the area is 35. Find the length of the lower base BC.", 10),
    ("A pole stands on a hill that slopes at 10°. From a point 40 m down the hill, the angle of elevation to the top of the pole is 32°. Find the height of the pole.", 17.669),
    ("A pilot flies 120 km in a straight line. She then makes a course correction, heading 20° to the right of her original course, and flies 80 km. How far is she from her starting position?", 197.08),
    ("The sides of a triangle are whole numbers. Two of them are 4 and 9. What is the greatest possible length of the third side?", 12),
    ("A rectangle has whole-number sides and an area of 36. What is its least possible perimeter?", 24),
    ("Two sides of a triangle are 5 cm and 9 cm. How many whole numbers can be the length of the third side?", 9),
    ("Two sides of a triangle are 7 and 12. What is the greatest whole-number length the third side can have?", 18),
    ("Two sides of a triangle are 4 cm and 9 cm. The third side is an integer. Find the least possible perimeter.", 19),
    ("How far is the point (−7, 3) from the y-axis?", 7),
    ("A circle has radius 5 cm. A new circle has twice the area. Find its radius.", 7.0711),
    ("One square has side 3 and another square has side 4. A third square has an area equal to their areas combined. Find its perimeter.", 20),
    ("Lee wants to paint a wall 12 feet long and 9 feet high. The wall has a window that is 3 feet by 4 feet. How many square feet will he paint?", 96),
    ("The largest possible square is cut out from a rectangular cloth with a width of 30 cm and a length of 18 cm. What is the perimeter of the remaining cloth?", 60),
    ("At most how many 4 cm by 4 cm squares can be cut from a 19 cm by 11 cm sheet?", 8),
    ("From the top of a 50 m cliff the angle of depression of a boat is 30°. How far is the boat from the observer?", 100),
]
# Each has a word or a circumstance that changes what the plain reading would give.
DOUBTED = [
    "Find the smallest angle that turns a regular pentagon into itself.",
    "What is the smallest angle of rotation of a regular pentagon?",
    "What is the smallest angle of rotation that maps a rectangle onto itself?",
    "A garden is made of two rectangles. One is 12 m by 8 m, and the other is 5 m by 4 m. What is the perimeter of the garden?",
    "A garden is made of two rectangles. One is 12 m by 8 m, and the other is 5 m by 4 m. What is the area of the lawn?",
    "A regular hexagon has side 4. Find the angle of rotation.",
    "Two chords intersect outside a circle. The intercepted arcs measure 70° and 50°. Find the angle between the chords.",
    "Two secants intersect inside a circle. The intercepted arcs measure 70° and 50°. Find the angle between the secants.",
    "An inscribed angle intercepts an arc of 84°. Find the length of the arc.",
    "An inscribed angle intercepts an arc of 84°. Find the other arc.",
    "What is the complement of an angle of 104°?",
    "One angle has its arms parallel to those of another. The first is 35°. Find the second.",
    "Two angles are co-interior. One is 72°. Find the other one.",
    "A triangle has base 10 cm and height 6 cm. The base is changed to 15 cm, keeping the area the same. Find the height.",
    "A rectangle is 10 by 4. A copy is placed on it. Find the total area.",
    "A rectangular garden 8 m by 6 m has a pond in it. Find the area of the grass.",
    "A circular plate of radius 5 has a hole. Find the area of the metal.",
    "A wall is 5 m by 3 m. Sam paints the front and the back. What area does he paint?",
    "A room is 5 m by 4 m. Find the area of the floor and the ceiling.",
    "A circular track has radius 50 m. Ana runs around it and back again. How far does she run?",
    "A square field has side 50 m. Ben walks around it each day for a week. How far does he walk?",
    "Ben and Ana each have a square garden of side 5 m. Find the total area.",
    "Ana mistakenly thinks a square has side 5. Find its area.",
    "A square pen has side 10 m. It has a gate. How much fence is needed?",
    "A square garden of side 10 m is by a river. Find the length of the fence.",
    "Each of the tiles is a square of side 2. Find the total area.",
    "Points A and B are on a circle of radius 5 and AB is a diameter. Find the distance from A to B on the circle.",
    "In circle O, chord AB = 6 and the radius is 5. Find the distance from AB to the circle.",
    "A ball has radius 3 cm. Find its surface area.",
    "Carpet costs $5 per square metre. A room is 4 m by 3 m. Find the cost for each person.",
    "After each side was lengthened by 50%, a square has perimeter 60 cm. How long was a side originally?",
    "A chord is as long as the radius of its circle. Find the angle it subtends at a point on the circle.",
]
# fmt: on


@pytest.mark.parametrize(("question", "answer"), VERIFIED)
def test_a_wording_is_read_and_verified(question, answer):
    solution = geotrace.solve(question)
    assert (solution.answer, solution.status) == (pytest.approx(answer, rel=1e-3), "verified")


@pytest.mark.parametrize(("question", "answer"), UNVERIFIED)
def test_a_wording_is_answered(question, answer):
    assert geotrace.solve(question).answer == pytest.approx(answer, rel=1e-3)


@pytest.mark.parametrize("question", DOUBTED)
def test_a_plain_reading_that_would_be_wrong_is_not_verified(question):
    assert geotrace.solve(question).status != "verified"


@pytest.mark.parametrize("grammar", [GRAMMAR, *(story.grammar for story in STORIES)])
def test_no_phrase_can_begin_with_itself(grammar):
    """The chart would go round such a loop, and lose the readings of every phrase on it."""
    symbols = {symbol for layer in grammar.layers for symbol in layer.roots}
    assert not {symbol for symbol in symbols if symbol in grammar.opened_by(f"<{symbol}>")}


def test_quarter_circles_are_counted_only_in_the_plural():
    counted, share = map(SPELLER.spell, ["three quarter circles", "a three-quarter circle"])
    assert [(word.text, word.count) for word in counted] == [("quarter", 3), ("circle", None)]
    assert [word.text for word in share] == ["frac", "3", "4", "circle"]
