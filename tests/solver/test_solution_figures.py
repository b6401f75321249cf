"""The figure of a solution can be read: nothing in it collides, and each number has one meaning."""

import dataclasses
import itertools
import math
import pickle
import re

import pytest

from geotrace import solve
from geotrace.figure import plane
from geotrace.figure.drafting import scene
from geotrace.figure.drafting.fills import lightened
from geotrace.figure.drafting.placing import Sheet
from geotrace.figure.figure import Region
from geotrace.figure.geometry import Arc, Point
from geotrace.solver import presenting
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


def test_a_sector_has_both_its_radii():
    figure = solve("A sector has radius 8 cm and arc length 5 cm. Find its area.").figure
    (arc,) = figure.arcs
    assert [line.length for line in figure.segments] == pytest.approx([arc.radius] * 2)


def test_a_rug_lies_within_its_border():
    figure = solve(
        "A rectangular room measures 9 m by 7 m. A rug leaves a border 1 m wide all around it. "
        "What is the area of the border?"
    ).figure
    xs = sorted({round(point.x, 3) for point in figure.points})
    assert [(x - xs[0]) / (xs[-1] - xs[0]) for x in xs] == pytest.approx([0, 1 / 9, 8 / 9, 1], 1e-3)


def test_a_shape_that_only_the_question_has_stands_beside_the_picture(sketch):
    points = {"A": (0, 0), "B": (9, 0), "C": (9, 5), "D": (0, 5)}
    picture = sketch(points, "AB BC CD DA", facts=["AB = 9", "BC = 5"])
    question = "ABCD is a rectangle. The largest possible square is cut from it. Find its side."
    solution = solve(picture, question)
    at = spots_of(solution.figure)
    square = [spot for name, spot in at.items() if name not in points]
    assert solution.answer == 5 and min(spot.real for spot in square) > at["B"].real
    assert len({round(spot.imag) for spot in square}) == 2


def test_a_figure_stands_on_the_x_axis_of_its_steps():
    solution = solve(
        "ABCD is a square with area 96. E is the midpoint of BC, F is the midpoint of AE, "
        "G is the midpoint of DF and H is the midpoint of CG. Find the area of EFGH."
    )
    origin, along = re.search(r"(\w)\(0, 0\), (\w)\(\d+, 0\)", solution.steps[0].statement).groups()
    at = spots_of(solution.figure)
    lowest = max(spot.imag for spot in at.values())
    assert (at[origin].imag, at[along].imag) == pytest.approx((lowest, lowest))
    assert at[origin].real < at[along].real


def test_an_arc_ends_at_its_points_and_has_no_stub_of_a_line_along_it(sketch):
    points = {"O": (0, 0), "A": (8, 0), "B": (0, 8), "P1": (7.4, 3)}
    arcs = (Arc(Point(300, 300), 158.5, -4, 93),)
    picture = sketch(points, "OA OB AP1", facts=["OA = 8", "OA ⊥ OB"], arcs=arcs)
    figure = solve(picture, "Find the area of the sector.").figure
    (arc,), at = figure.arcs, spots_of(figure)
    assert arc.radius == pytest.approx(abs(at["A"] - at["O"]), rel=0.002)
    assert (arc.end - arc.start) % 360 == pytest.approx(90) and len(figure.segments) == 2


def test_a_drawing_beside_the_figure_is_left_out(sketch):
    points = {"A": (0, 0), "B": (4, 0), "C": (4, 3), "P1": (-9, 0), "P2": (-2, 0), "P3": (-9, 6)}
    picture = sketch(points, "AB BC CA P1P2 P1P3", facts=["AB = 4", "BC = 3", "AB ⊥ BC"])
    figure = solve(picture, "Find AC.").figure
    assert (len(figure.segments), len(figure.points)) == (3, 3)


def test_a_radius_along_a_diameter_has_the_centre_lettered(sketch):
    points = {"P1": (0, 0), "A": (5, 0), "B": (-5, 0)}
    picture = sketch(points, "AB", circles="P1A", facts=["radius(circle) = 5"])
    figure = solve(picture, "Find the area of the circle.").figure
    assert "O" in writing_of(figure)


def test_the_figure_is_drawn_once_when_it_is_first_wanted_and_travels_with_the_solution(
    monkeypatch,
):
    drawn, illustrate = [], presenting.illustrate
    monkeypatch.setattr(presenting, "illustrate", lambda *a: drawn.append(a) or illustrate(*a))
    solution = solve("In triangle ABC, ∠A = 50° and ∠B = 60°. Find ∠C.")
    assert not drawn
    copies = pickle.loads(pickle.dumps(solution)), dataclasses.replace(solution, label="a")
    assert [len(each.figure.points) for each in (solution, *copies)] == [3, 3, 3]
    assert len(drawn) == 1


def test_a_semicircle_goes_round_what_is_inscribed_in_it():
    figure = solve("A square of area 20 is inscribed in a semicircle. Find the radius.").figure
    (arc,) = figure.arcs
    middle = math.radians((arc.start + arc.end) / 2)
    top = arc.center.x + arc.radius * math.cos(middle), arc.center.y - arc.radius * math.sin(middle)
    assert min(math.dist(top, point.position) for point in figure.points) < arc.radius / 2


def test_sides_that_are_only_listed_get_no_ticks():
    question = "Sides AB, BC and CA of triangle ABC have lengths 5, 6 and 7, respectively."
    solution = solve(f"{question} Find its perimeter.")
    assert solution.answer == 18 and not solution.figure.marks


def test_a_trapezoid_stands_on_the_side_that_is_said_to_be_its_bottom():
    question = "A trapezium is 14 m wide at the top and 8 m wide at the bottom, and 5 m deep."
    figure = solve(f"{question} Find its area.").figure
    heights = {text.text: text.box.top for text in figure.texts}
    assert heights["14 m"] < heights["8 m"]


def test_a_rectangle_stands_as_high_as_it_is_said_to_be():
    figure = solve(
        "A door has an area of 21 square feet. It is 3 feet wide. How tall is it?"
    ).figure
    xs, ys = zip(*(point.position for point in figure.points), strict=True)
    assert (max(ys) - min(ys)) / (max(xs) - min(xs)) == pytest.approx(7 / 3, 1e-3)


def test_a_length_that_a_lettered_point_divides_gets_no_tick():
    question = "In △ABC, AB = AC and ∠A = 40°. D is on AB and CD = CB. Find ∠ACD."
    ticks = [set(mark.points) for mark in solve(question).figure.marks if mark.kind == "tick"]
    assert sorted(map(sorted, ticks)) == [["B", "C"], ["C", "D"]]


def test_a_dark_shading_stays_darker_than_a_light_one():
    dark, light = lightened([Region((), color="#202020"), Region((), color="#b0b0b0")])
    assert 100 < int(dark.color[1:3], 16) < int(light.color[1:3], 16) - 60


@pytest.mark.parametrize(("which", "left"), [("each corner", 101), ("one corner", 113)])
def test_cut_corners_are_drawn_cut(which, left):
    figure = solve(
        f"A square of side 2 cm is cut from {which} of a 13 cm by 9 cm rectangle. "
        "What is the perimeter of the remaining shape?"
    ).figure
    (rest,), at = figure.regions, list(spots_of(figure).values())
    outline = [complex(*corner) for corner in rest.outline]
    assert plane.signed_area(outline) / plane.signed_area(at) == pytest.approx(left / 117, 1e-3)
    assert plane.contains(outline, sum(at) / 4)


def test_a_foot_that_falls_on_a_lettered_point_takes_its_letter(sketch):
    points = {"A": (0, 0), "B": (10, 0), "C": (7, 4), "D": (3, 4), "E": (7.05, 0)}
    question = "In trapezoid ABCD, AB ∥ CD, AB = 10, CD = 4 and AD = BC = 5. Find its area."
    solution = solve(sketch(points, "AB BC CD DA"), question)
    assert solution.answer == 28 and "CE" in solution.steps[0].statement
    assert {p.name for p in solution.figure.points if p.labelled} == set(points)


def test_a_letter_beside_a_corner_goes_to_the_corner(sketch):
    points = {"A": (0, 0), "B": (8, 0), "C": (8, 5.5), "P1": (8, 6)}
    question = "In △ABC, AB = 8, BC = 6 and ∠ABC = 90°. Find AC."
    figure = solve(sketch(points, "AB BP1 P1A"), question).figure
    at = spots_of(figure)
    assert abs(at["C"] - at["B"]) / abs(at["A"] - at["B"]) == pytest.approx(6 / 8)
    assert not any(line.dashed for line in figure.segments)


def test_a_picture_that_is_all_but_to_scale_is_put_to_scale(sketch):
    points = {"A": (0, 0), "B": (10.5, 0), "C": (10.5, 10), "D": (0, 10)}
    figure = solve(sketch(points, "AB BC CD DA"), "ABCD is a square. AB = 4. Find its area.").figure
    at = spots_of(figure)
    assert abs(at["A"] - at["B"]) == pytest.approx(abs(at["B"] - at["C"]), 1e-3)


def test_an_arrow_whose_length_is_not_used_is_left_out(sketch):
    points = {"A": (0, 0), "B": (8, 0), "C": (8, 6), "P1": (7, 0), "P2": (7, 4)}
    facts = ["AB = 8", "BC = 6", "AB ⊥ BC", "P1P2 = 4"]
    figure = solve(sketch(points, "AB BC CA P1P2", facts=facts), "Find AC.").figure
    assert len(figure.segments) == 3 and set(writing_of(figure)) == {*"ABC", "8", "6"}


def test_a_round_drawing_beside_the_figure_is_left_out(sketch):
    points = {"O": (0, 0), "A": (3, 0), "P1": (9, 0), "P2": (12, 0)}
    picture = sketch(points, "OA P1P2", circles="OA P1P2", facts=["OA = 3"])
    figure = solve(picture, "Find the area of circle O.").figure
    assert (len(figure.circles), len(figure.segments)) == (1, 1)


def test_what_is_due_east_and_due_south_needs_no_north_lines(sketch):
    picture = sketch({"A": (0, 0), "B": (5, 5), "C": (5, 0)}, "AB BC CA", facts=["AC ⊥ BC"])
    question = "C is directly east of A, C is directly south of B, and AC = BC. Find ∠BAC."
    figure = solve(picture, question).figure
    assert [mark.points[1] for mark in figure.marks if mark.kind == "right_angle"] == ["C"]
    assert len(figure.segments) == 3 and "180°" not in writing_of(figure)


def test_an_arch_ends_where_its_sides_begin_and_stands_on_its_diameter(sketch):
    points = {"A": (-4, 0), "B": (-4, -9), "C": (4, -9), "D": (4, 0), "O": (0, 0)}
    arcs = (Arc(Point(300, 300), 80, -24, 205),)
    picture = sketch(points, "AB BC CD", facts=["AB = 9", "BC = 8", "AB ⊥ BC"], arcs=arcs)
    figure = solve(picture, "Find AC.").figure
    assert [arc.end - arc.start for arc in figure.arcs] == pytest.approx([180])
    at, dashed = spots_of(figure), [line.length for line in figure.segments if line.dashed]
    assert pytest.approx(abs(at["A"] - at["D"]), 1e-3) in dashed


def test_the_points_that_an_argument_names_are_drawn():
    solution = solve(
        "ABCD is a square of side 17. E and F are outside the square, with AE = CF = 15 and "
        "BE = DF = 8. Find EF."
    )
    at = spots_of(solution.figure)
    assert any("EGFH is a square" in step.statement for step in solution.steps)
    sides = [abs(at[a] - at[b]) / abs(at["A"] - at["B"]) for a, b in plane.sides("EGFH")]
    assert sides == pytest.approx([23 / 17] * 4, 1e-3)


def test_no_figure_is_better_than_one_whose_letters_fall_in_a_blot():
    question = (
        "In △ABC, D is on AB, E is on AC and DE ∥ BC. AB = 900, AC = 600 and AD = {}. Find AE."
    )
    assert solve(question.format(6)).figure is None
    assert solve(question.format(300)).figure is not None
