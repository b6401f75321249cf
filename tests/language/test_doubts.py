"""Questions in which a count, a plural or a small word is easily passed over."""

import math

import pytest

import geotrace

READ = [
    ("The longer sides of a rectangle 8 cm by 5 cm are increased by 2 cm. Find the new area.", 50),
    (
        "A rectangle is 8 cm long and 5 cm wide. The shorter sides are doubled. Find the new area.",
        80,
    ),
    (
        "A rectangular field is 30 m by 20 m. It is fenced except for two gates 2 m wide. How "
        "much fencing is needed?",
        96,
    ),
    (
        "Four identical square tiles have side 5 cm. How many square centimetres does each tile "
        "cover?",
        25,
    ),
    ("A rectangular lawn is 10 m by 5 m. Two bags cover 25 m². How many bags are needed?", 4),
    (
        "A car has 4 wheels of radius 30 cm. How far does the car travel in one revolution?",
        60 * math.pi,
    ),
    (
        "Tom walks along the edge of a square field of side 50 m from one corner to the opposite "
        "corner. How far does he walk?",
        100,
    ),
    ("A square of side 8 cm is cut along its two diagonals. Find the area of each part.", 16),
    ("A regular polygon has 20 sides of length 3 cm. Find the total length of 5 sides.", 15),
    ("A regular polygon has 20 sides. Find the total interior angle.", 3240),
    ("A circle has radius 5 cm. Find the total length of three radii.", 15),
    ("Six identical squares each have side 3 cm. Find the area of all the squares.", 54),
    (
        "In triangle ABC, ∠A = 50° and ∠B = 60°. Find the sum of the exterior angles at A and B.",
        250,
    ),
    ("In triangle ABC, ∠A = 50° and ∠B = 60°. Find the sum of the complements of ∠A and ∠B.", 70),
    ("In triangle ABC, ∠C = 90°, AC = 3 and BC = 4. Find the sum of the squares of AC and BC.", 25),
    ("In triangle ABC, ∠C = 90°, AC = 3 and BC = 4. Find the sum of the sines of ∠A and ∠B.", 1.4),
    (
        "In triangle ABC, ∠C = 90°, AC = 3 and BC = 4. Find the product of the tangents of ∠A and"
        " ∠B.",
        1,
    ),
    ("A rectangle is 4 cm long and 3 cm wide. Find the sum of its widths.", 6),
    ("The sum of the lengths of a rectangle is 20 cm. Its width is 4 cm. Find its area.", 40),
    (
        "A 10 m ladder has its foot 6 m from the wall. The foot is pulled 2 m further away. How "
        "high did it reach originally?",
        8,
    ),
    ("The interior angles of a polygon measure 140° each. Find the number of sides.", 9),
    (
        "Each interior angle of a polygon is twice its exterior angle. How many sides does it "
        "have?",
        6,
    ),
    ("A path 1 m wide borders a rectangular garden 10 m by 6 m. Find the area of the path.", 36),
    (
        "A square lawn of side 10 m has a path 1 m wide around it. Find the cost of fencing the "
        "lawn at $2 per m.",
        80,
    ),
    (
        "A wire is in the form of a circle of radius 7 cm. It is opened and a square is made from"
        " it. Find the side of the square.",
        3.5 * math.pi,
    ),
    ("A floor is 4 m by 3 m. Tiles have an area of 0.25 m². How many tiles are needed?", 48),
    (
        "A square field has side 20 m. Trees are planted around it 5 m apart. How many trees are "
        "needed?",
        16,
    ),
    (
        "A rectangular wall is 5 m by 4 m. One tin covers 4 m². Each tin costs $10. Find the cost.",
        50,
    ),
    (
        "If the two sides of a rectangle are increased by 10%, find the percentage increase in "
        "its area.",
        21,
    ),
    (
        "A farmer has a field 30 m by 20 m. Find the cost of fencing it with wire and posts at $2"
        " per m.",
        200,
    ),
]
# Each with its answer, or None where no one number is right.
DOUBTED = [
    ("A circle has radius 5 cm. Its radius is increased by 2 cm. What was its area?", 25 * math.pi),
    (
        "In triangle ABC, ∠C = 90°, AC = 3 and BC = 4. Find the ratio of the squares of AC and BC.",
        9 / 16,
    ),
    ("A square has side 3 cm. A rectangle is 4 cm by 5 cm. Find the area of the first shape.", 9),
    ("One side of a square of side 10 cm is increased by 2 cm. Find the new area.", 120),
    (
        "A rectangle is 8 cm long and 5 cm wide. Two sides are increased by 2 cm. Find the new "
        "area.",
        None,
    ),
    (
        "A circular pond of radius 7 m has a path 1 m wide around it. Find the length of fencing "
        "needed to go around the path.",
        16 * math.pi,
    ),
    (
        "A square pool of side 10 m has a deck 2 m wide around it. Find the cost of tiling the "
        "pool and the deck at $3 per m².",
        588,
    ),
    (
        "A rectangular field is 30 m by 20 m. It is fenced, leaving a gate 2 m wide on each side."
        " How much fencing is needed?",
        92,
    ),
    ("A wire 48 cm long is bent into a square and a circle. Find the side of the square.", None),
    ("A wire 48 cm long is bent into two squares. Find the side of each square.", None),
    (
        "Sam has 50 m of rope. He uses some of the rope to make a square. Find the side of the "
        "square.",
        None,
    ),
    ("A rectangular room is 5 m by 4 m. Find the cost of painting its walls at $2 per m².", None),
    (
        "A rectangular wall is 5 m by 3 m. One tin covers 4 m². Each tin costs $10. Find the cost.",
        40,
    ),
    (
        "A rectangular floor is 5 m by 3 m. Square tiles of side 50 cm cost $20 per box. Find the"
        " cost of tiling the floor.",
        None,
    ),
    (
        "A rectangular floor is 6 m by 4 m. How many boxes of square tiles of side 50 cm are "
        "needed?",
        None,
    ),
    (
        "A rectangular orchard is 30 m by 20 m. Trees are planted 5 m apart. How many trees are "
        "needed?",
        None,
    ),
    ("Two boys run 3 laps around a square field of side 50 m. Find the total distance.", 1200),
    ("Tom walks along a rectangular field 40 m by 30 m. How far does he walk?", None),
    ("Tom runs half a lap of a circular track of radius 50 m. How far is he from the start?", 100),
    (
        "A circular pizza of radius 10 cm is cut into 8 equal slices. Tom and Ann each eat 3 "
        "slices. Find the remaining area.",
        25 * math.pi,
    ),
    (
        "Two identical circular pizzas of radius 10 cm are shared equally among 4 people. Find "
        "the area of each share.",
        50 * math.pi,
    ),
    (
        "A trapezoid has bases 4 cm and 8 cm and height 5 cm. It is cut along a diagonal. Find "
        "the area of each piece.",
        None,
    ),
    (
        "A circle of radius 3 cm is cut from a square of side 10 cm. How much paper is removed?",
        9 * math.pi,
    ),
    ("A circle of radius 10 cm is cut from a square of side 4 cm. Find the remaining area.", None),
    ("A square of side 9 cm is cut from a circle of radius 5 cm. Find the remaining area.", None),
    (
        "A sector of a circle of radius 6 cm has angle 60°. Find the area of the other sector.",
        30 * math.pi,
    ),
    ("A polygon has 15 sides. Find each interior angle.", None),
    ("Each angle of a polygon is 150° and one side is 4 cm. Find its perimeter.", None),
    ("Five identical squares have an area of 80 cm². Find the side of each square.", 4),
    ("Six identical squares each have side 3 cm. What is their area?", 54),
    ("The model of a square garden has side 5 cm. Find the area of the garden.", None),
    ("A rectangular room is 5 m long and 3 m high. Find the area of the floor.", None),
    ("A square lawn has side 10 m. Find the cost of turfing it at $5 per metre.", None),
    ("A square lawn has side 10 m. Find the cost of fencing it at $5 per square metre.", None),
    (
        "A square lawn has side 10 m. Mowing costs $2 per m² each week. Find the cost for a year.",
        10400,
    ),
    ("Tom and Ann buy a square plot of side 10 m at $5 per m². How much does each pay?", 250),
    (
        "A circle has radius 5. Two tangents are drawn from a point 13 from the centre. Find the "
        "total length of the tangents.",
        24,
    ),
    (
        "A 10 m ladder stands on a platform. Its foot is 6 m from the wall. How high above the "
        "ground does it reach?",
        None,
    ),
    (
        "A wire runs from the top of a 12 m pole to a point 5 m from its base and back. Find the "
        "length of the wire.",
        26,
    ),
    (
        "A tree 8 m high breaks and its top touches the ground 4 m from the base. How high is the"
        " tree now?",
        3,
    ),
    ("A ramp is 5 m long and 3 m wide. Find its height.", None),
    ("A ramp is 13 m long and 5 m high. How wide is the ramp?", None),
    (
        "A 2 m pole casts a shadow of 3 m in summer. A tree casts a shadow of 12 m in winter. How"
        " tall is the tree?",
        None,
    ),
    (
        "Tom walks 3 km north, then 4 km east, and then does it again. How far is he from the "
        "start?",
        10,
    ),
    ("A ship sails 10 km from the north and then 4 km south. How far is it from the start?", 14),
    (
        "A map has a scale of 1:1000. A pond is 3 cm wide on the map. Find the actual length of "
        "the pond.",
        None,
    ),
    (
        "Two similar triangles have sides in the ratio 2:3. The area of one is 36. Find the area "
        "of the other.",
        None,
    ),
    ("A goat is tied by a 7 m rope to a gate. Find the area it can graze.", None),
    ("Find the acute angle between the hands of a clock at 5:00.", None),
    ("A(1, 2) and B(4, 6). Find the vertical distance from A to B.", 4),
    (
        "In triangle ABC, ∠C = 90°, AC = 3 and BC = 4. Find the sum of the medians to AC and BC.",
        math.sqrt(18.25) + math.sqrt(13),
    ),
    (
        "The equal sides of an isosceles triangle are 10 cm altogether, and its base is 6 cm. "
        "Find its area.",
        12,
    ),
    ("A square garden has side 10 m. Find the area of the neighbour's garden.", None),
    ("The front yard is 5 m by 4 m. Find the area of the back yard.", None),
    ("A parallelogram has an angle of 50°. Find the sum of the other angles.", 310),
    (
        "A square garden of side 10 m contains a path 2 m wide along its edge. Find the area of "
        "the path.",
        64,
    ),
    (
        "A square garden of side 10 m has a path 2 m wide around it. Find the side of the whole "
        "figure.",
        14,
    ),
    (
        "A path 2 m wide surrounds a circular pond. The diameter of the path is 14 m. Find the "
        "area of the pond.",
        25 * math.pi,
    ),
    (
        "A frame 2 cm wide surrounds a square picture. The total perimeter is 56 cm. Find the "
        "area of the picture.",
        100,
    ),
    (
        "A wire is bent into 3 identical squares of side 4 cm. Find the length of wire in each "
        "square.",
        16,
    ),
    (
        "A square of side 10 cm contains a circle of radius 2 cm. Find the total area of the "
        "figure.",
        100,
    ),
]


@pytest.mark.parametrize(("question", "answer"), READ)
def test_the_word_that_matters_is_read(question, answer):
    solution = geotrace.solve(question=question)
    assert (solution.answer, solution.status) == (pytest.approx(answer), "verified")


@pytest.mark.parametrize(("question", "answer"), DOUBTED)
def test_a_reading_that_passes_over_it_is_not_verified(question, answer):
    solution = geotrace.solve(question=question)
    if solution.status == "verified":
        assert answer is not None, solution.text
        assert solution.answer == pytest.approx(answer)
