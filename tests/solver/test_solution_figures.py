"""The figure of a solution can be read: nothing in it collides, and each number has one meaning."""

import itertools
import math

import pytest

from geotrace import solve
from geotrace.figure.drafting import scene
from geotrace.figure.drafting.placing import Sheet
from geotrace.figure.figure import Region
from geotrace.figure.geometry import Point
from geotrace.solver.captioning import WRITING


def spots_of(figure):
    return {point.name: complex(point.x, point.y) for point in figure.points}


def writing_of(figure):
    return {text.text: text.box for text in figure.texts}


@pytest.mark.parametrize(
    "question",
    [
        "In △ABC, AK is an altitude, AC = 17, BK = 9 and BC = 17. Find AK.",
        "Medians AD and BE of △ABC are perpendicular. AD = 9 and BE = 12. Find the area of △ABC.",
        "In △ABC, ∠A = 7°, ∠B = 11° and AB = 140.25 cm. Find BC.",
    ],
)
def test_no_writing_touches_a_line_or_other_writing_or_leaves_the_page(question):
    figure = solve(question).figure
    boxes = [text.box for text in figure.texts]
    bare = Sheet(type(figure)(1, 1, figure.points, figure.segments), WRITING)
    assert len(boxes) > 4 and min(map(bare.room, boxes)) > 0.1
    for one, other in itertools.permutations(boxes, 2):
        assert not (one.left <= other.left < one.right and abs(one.top - other.top) < one.height)
    assert all(0 < b.left < b.right < figure.width and b.bottom < figure.height for b in boxes)


def test_a_length_whose_part_has_a_number_is_written_under_the_figure():
    figure = solve("In △ABC, AK is an altitude, AC = 17, BK = 9 and BC = 17. Find AK.").figure
    assert writing_of(figure)["BC = 17"].top > writing_of(figure)["9"].bottom


def test_shapes_that_are_only_compared_stand_side_by_side():
    question = "ABCD is a square and △EFG is equilateral. AB = 6 and EF = AB + 2. Find FG."
    at = spots_of(solve(question).figure)
    assert max(at[name].real for name in "ABCD") < min(at[name].real for name in "EFG")
    assert max(at[n].imag for n in "ABCD") == pytest.approx(max(at[n].imag for n in "EFG"))


def test_a_triangle_stands_on_the_base_of_its_height():
    figure = solve("A triangle has base 9 cm and height 14 cm. Find its area.").figure
    (height,) = (line for line in figure.segments if line.dashed)
    assert height.start.x == pytest.approx(height.end.x)


def test_a_parallelogram_does_not_look_like_a_rectangle():
    at = spots_of(solve("ABCD is a parallelogram. AB = 9 and BC = 5. Find CD.").figure)
    corner = (at["A"] - at["B"]) / (at["C"] - at["B"])
    assert abs(corner.real) > math.sin(math.radians(10)) * abs(corner)


def test_an_angle_with_two_names_is_written_once(sketch):
    points = {"A": (3, 5), "B": (0, 0), "C": (8, 0), "D": (4, 0)}
    figure = sketch(points, "AB BC CA", facts=["∠ABD = 55"])
    figure = solve(figure, "∠ABC = 55° and ∠ACB = 45°. Find ∠BAC.").figure
    assert [text.text for text in figure.texts].count("55°") == 1


def test_a_height_is_not_drawn_outside_a_triangle_that_it_falls_within(sketch):
    points = {"A": (2, 2), "B": (10, 0), "C": (0, 0)}
    figure = sketch(points, "AB BC CA", facts=["AC = 6", "AB = 9", "BC = 9"])
    at = spots_of(solve(figure, "Find ∠C.").figure)
    assert at["H"] == pytest.approx((at["A"] + at["C"]) / 2)


def test_a_short_line_that_nothing_speaks_of_is_left_out(sketch):
    points = {"A": (0, 0), "B": (12, 0), "C": (12, 9), "P1": (2, 0), "P2": (1.6, 1.2)}
    figure = sketch(points, "AB BC CA P1P2", facts=["AB = 12", "BC = 9", "AB ⊥ BC"])
    assert len(solve(figure, "Find AC.").figure.segments) == 3


def test_black_shading_is_lightened(sketch):
    black = Region((Point(300, 300), Point(380, 300), Point(380, 240)), color="#000000")
    points = {"A": (0, 0), "B": (4, 0), "C": (4, 3)}
    figure = sketch(points, "AB BC CA", facts=["AB = 4", "BC = 3", "AB ⊥ BC"], regions=(black,))
    (fill,) = scene.lay_out(solve(figure, "Find AC.").figure)["regions"]
    assert fill.color == "#b8b8b8"


def test_no_tick_floats_where_no_line_is_drawn(sketch):
    points = {"A": (0, 0), "B": (8, 0), "C": (8, 6), "D": (0, 6)}
    picture = sketch(points, "AB BC CD DA", facts=["AB = 8", "AC = BD", "AB = CD", "∠1 = ∠BAD"])
    figure = solve(picture, "Find CD.").figure
    assert {"".join(mark.points) for mark in figure.marks if mark.kind == "tick"} == {"AB", "CD"}
    assert "1" not in writing_of(figure)
