"""Construction alone: each answer is known from school geometry, and no figure is to scale."""

import math
from dataclasses import replace

import pytest

from geotrace.figure.figure import Doubt, Region
from geotrace.figure.geometry import Arc, Point, polar
from geotrace.figure.grammar import parse_expression, parse_facts
from geotrace.figure.problem import Given, Problem
from geotrace.language.posing import problem_of
from geotrace.solver.construction import construct

TRIANGLE = {"A": (0, 0), "B": (10, 0), "C": (3, 7)}
SLANTED = {"A": (0, 0), "B": (8, 0), "C": (11, 5), "D": (3, 5)}


def rim(**bearings):
    turned = {name: math.radians(degrees) for name, degrees in bearings.items()}
    return {"O": (0, 0)} | {n: (5 * math.cos(t), 5 * math.sin(t)) for n, t in turned.items()}


def built(figure, facts, goal):
    problem = problem_of(figure) if figure else Problem()
    stated = [Given(f, "question") for text in facts.split(";") if text for f in parse_facts(text)]
    return construct(replace(problem, facts=(*stated, *problem.facts), goal=parse_expression(goal)))


def assumed(construction):
    return [str(g.fact) for g in construction.problem.facts if g.origin == "assumed"]


@pytest.mark.parametrize(
    ("facts", "goal", "answer"),
    [
        ("∠A = 50; ∠B = 60", "∠C", 70),
        ("AC = 3; BC = 4; AC ⊥ BC", "AB", 5),
        ("AB = 13; BC = 14; AC = 15", "area(△ABC)", 84),
        ("AB = 13; BC = 14; AC = 15", "distance(A, BC)", 12),
        ("∠A = 3x; ∠B = 2x + 5; ∠C = x - 5", "x", 30),
        ("△ABC is regular; perimeter(△ABC) = 6", "area(figure)", math.sqrt(3)),
        ("∠C = 90; tan(∠A) = 3/4", "sin(∠B)", 0.8),
        ("AB = 1000; AC = 20; ∠A = 90", "BC", math.hypot(1000, 20)),
        ("G is the centroid of △ABC; area(△ABC) = 12", "area(△ABG)", 4),
        ("I is the incenter of △ABC; ∠A = 80", "∠BIC", 130),
        ("H is the orthocenter of △ABC; ∠A = 70; ∠B = 50", "∠BHC", 110),
        ("⊙I is inscribed in △ABC; AB = 5; BC = 4; AC = 3", "radius(⊙I)", 1),
        ("AB = 6; ∠C = 30", "radius(⊙ABC)", 6),
        ("D on BC; AD bisects ∠A; AB = 6; AC = 4; BC = 5", "BD", 3),
    ],
)
def test_triangle(sketch, facts, goal, answer):
    assert built(sketch(TRIANGLE, "AB BC CA"), facts, goal).value == pytest.approx(answer)


@pytest.mark.parametrize(
    ("facts", "goal", "answer"),
    [
        ("∠AOB = 100", "∠ACB", 50),
        ("arc ACB = 250", "∠ACB", 55),
        ("arc AB = 200", "∠AOB", 160),
        ("∠ACB = 30; OA = 6", "length(arc AB)", 2 * math.pi),
        ("∠ACB = 45; diameter(circle) = 8", "area(sector AOB)", 4 * math.pi),
        ("∠AOB = 90; OA = 2", "area(circular segment AB)", math.pi - 2),
        ("circumference(circle) = 10π", "area(circle)", 25 * math.pi),
        ("C is the midpoint of major arc AB; ∠AOB = 80", "∠OAC", 20),
    ],
)
def test_circle(sketch, facts, goal, answer):
    figure = sketch(rim(A=205, B=330, C=80), "OA OB CA CB", "OA")
    assert built(figure, facts, goal).value == pytest.approx(answer)


def test_the_drawing_says_which_arc_a_point_is_on(sketch):
    figure = sketch(rim(A=205, B=330, C=260), "OA OB CA CB", "OA")
    assert built(figure, "∠AOB = 100", "∠ACB").value == pytest.approx(130)


@pytest.mark.parametrize(
    ("facts", "goal", "answer"),
    [
        ("ABCD is a parallelogram; ∠A = 65", "∠B", 115),
        ("ABCD is a rhombus; AC = 8; BD = 6", "perimeter(ABCD)", 20),
        ("ABCD is a square; AC = 4", "area(ABCD)", 8),
        ("ABCD is a kite; AC = 10; BD = 3", "area(ABCD)", 15),
        ("ABCD is an isosceles trapezoid; AB ∥ CD; AB = 10; CD = 4; AD = 5", "area(ABCD)", 28),
    ],
)
def test_quadrilateral(sketch, facts, goal, answer):
    assert built(sketch(SLANTED, "AB BC CD DA"), facts, goal).value == pytest.approx(answer)


@pytest.mark.parametrize("is_dashed", [True, False])
def test_a_height_outside_a_parallelogram_is_no_part_of_it(sketch, is_dashed):
    lines, extra = "AB BC CD DA", "BE CE"
    figure = sketch(
        SLANTED | {"E": (11, 0)},
        lines if is_dashed else f"{lines} {extra}",
        dashed=extra * is_dashed,
        facts=["AB = 10", "CE = 4", "BE ⊥ CE"],
    )
    found = built(figure, "polygon is a parallelogram", "area(polygon)")
    assert found.value == pytest.approx(40)


def test_unnamed_similar_polygons_correspond_as_drawn(sketch):
    points = TRIANGLE | {"D": (18, 0), "E": (13, 0), "F": (16.5, 3.5)}
    figure = sketch(points, "AB BC CA DE EF FD", facts=["AB = 12", "AC = 9", "DE = 4", "DF = x"])
    assert built(figure, "polygon ∼ polygon", "x").value == pytest.approx(3)


def test_a_figure_with_a_semicircular_end(sketch):
    points = {"A": (0, 0), "B": (8, 0), "C": (8, 4), "D": (0, 4)}
    figure = sketch(points, "AB CD DA", dashed="BC", facts=["ABCD is a rectangle", "AB = 10"])
    figure = replace(figure, arcs=(Arc(Point(460, 260), 40, 270, 450),))
    found = built(figure, "BC = 6", "area(figure)")
    assert found.value == pytest.approx(60 + 4.5 * math.pi)


def test_shading_between_a_circle_and_its_square(sketch):
    figure = sketch(rim(A=45, B=135, C=225, D=315), "AB BC CD DA", "OA")
    outline = tuple(polar((300, 300), 100, degrees) for degrees in range(0, 360, 5))
    hole = tuple(point.position for point in figure.points[1:])
    figure = replace(figure, regions=(Region(outline, (hole,)),))
    found = built(figure, "ABCD is a square; OA = 3", "area(shaded)")
    assert found.value == pytest.approx(9 * math.pi - 18)


def test_the_shading_says_which_sector_is_meant(sketch):
    figure = sketch(rim(A=0, B=70), "OA OB", "OA", facts=["∠AOB = 60", "OA = 6"])
    outline = (Point(300, 300), *(polar((300, 300), 100, d) for d in range(70, 361, 5)))
    found = built(replace(figure, regions=(Region(outline),)), "", "area(sector)")
    assert found.value == pytest.approx(30 * math.pi)


def test_a_tangent_that_is_only_drawn_is_assumed_and_listed(sketch):
    figure = sketch({"O": (0, 0), "T": (0, 5), "P": (9, 5)}, "OT TP OP", "OT")
    found = built(figure, "OT = 5; TP = 12", "OP")
    assert found.value == pytest.approx(13)
    assert assumed(found) == ["PT is tangent to ⊙O"] or assumed(found) == ["TP is tangent to ⊙O"]


def test_nothing_is_assumed_when_the_facts_are_enough(sketch):
    figure = sketch({"O": (0, 0), "T": (0, 5), "P": (9, 5)}, "OT TP OP", "OT")
    found = built(figure, "OT = 5; TP = 5; ∠T = 60", "OP")
    assert (found.value, assumed(found)) == (pytest.approx(5), [])


def test_a_right_angle_that_is_only_drawn_is_not_read_off(sketch):
    figure = sketch({"A": (0, 0), "B": (4, 0), "C": (0, 3)}, "AB BC CA")
    assert built(figure, "AB = 4; AC = 3", "BC").value is None
    assert built(replace(figure, facts=("AB = 4",)), "", "∠A").value is None


def test_a_lost_mark_is_assumed_with_a_caveat(sketch):
    figure = sketch({"A": (0, 0), "B": (5, 0), "C": (0, 3)}, "AB BC CA", facts=["AB = 4", "AC = 3"])
    found = built(figure, "", "BC")
    assert found.value == pytest.approx(5)
    assert "neither marked nor stated" in found.caveats[0]


def test_consistency_decides_where_a_measure_belongs(sketch):
    facts = ["AB = 5", "∠C = 90", "AC = 13"]
    doubts = (Doubt("AB = 5", ("BC = 5",)),)
    found = built(sketch(TRIANGLE, "AB BC CA", facts=facts, doubts=doubts), "", "area(△ABC)")
    assert found.value == pytest.approx(32.5)


def test_a_letter_that_was_not_read_goes_to_the_point_that_fits(sketch):
    points = {"A": (0, 0), "B": (10, 0), "P1": (3, 7), "P2": (4, 0)}
    found = built(sketch(points, "AB BP1 P1A P1P2"), "D on AB; ∠A = 50; ∠ACD = 30", "∠CDB")
    assert found.value == pytest.approx(80)
    assert set(found.assumed) >= {
        "C is the point that was read as P1",
        "D is the point that was read as P2",
    }


def test_named_lines_that_were_not_read_are_those_drawn_parallel(sketch):
    points = {"P1": (0, 0), "P2": (10, 0), "P3": (0, 4), "P4": (10, 4), "P5": (3, 0), "P6": (6, 4)}
    figure = sketch(points, "P1P2 P3P4 P5P6", facts=["∠1 = ∠P2P5P6", "∠2 = ∠P4P6P5"])
    assert built(figure, "line a ∥ line b; ∠1 = 40", "∠2").value == pytest.approx(140)


def test_rounded_numbers_are_accepted(sketch):
    found = built(sketch(TRIANGLE, "AB BC CA"), "AC = BC = 5; AB = 7.1; ∠C = 90", "area(△ABC)")
    assert (found.value, found.is_exact) == (pytest.approx(12.5, rel=0.01), False)


@pytest.mark.parametrize("drawn", [True, False])
@pytest.mark.parametrize(
    ("facts", "named"),
    [
        ("∠BAC = 100; AB = 3; ∠ABC = 95", "∠BAC = 100; ∠ABC = 95"),
        ("∠BAC = 100; ∠ABC = 80", "∠BAC = 100; ∠ABC = 80"),
        ("AB = 3; BC = 4; AC = 10", "AB = 3; BC = 4; AC = 10"),
        ("AB = 3; BC = 4; AB = 5", "AB = 3; AB = 5"),
    ],
)
def test_contradictory_facts_are_named(sketch, drawn, facts, named):
    figure = sketch(TRIANGLE, "AB BC CA") if drawn else None
    found = built(figure, f"△ABC is a polygon; {facts}", "∠ACB")
    assert found.value is None
    assert "contradict" in found.reason and named in found.reason


@pytest.mark.parametrize(
    ("facts", "goal", "words"),
    [
        ("∠A = 50; ∠B = 60", "AB", "no length is given"),
        ("∠A = 50", "∠B", "a measure is missing"),
        ("∠A = 50", "∠2", "∠2 was not found"),
        ("AB = 4", "area(circle)", "no circle"),
        ("AB = 4", "area(shaded)", "no shading"),
    ],
)
def test_an_open_goal_says_what_is_missing(sketch, facts, goal, words):
    found = built(sketch(TRIANGLE, "AB BC CA"), facts, goal)
    assert found.value is None and words in found.reason


@pytest.mark.parametrize(
    ("facts", "goal", "answer"),
    [
        ("ABCD is a rectangle; AB = 6; BC = 8", "AC", 10),
        ("ABCDEF is regular; AB = 2", "area(ABCDEF)", 6 * math.sqrt(3)),
        ("AB is a diameter of ⊙O; C on ⊙O; ∠CAB = 35", "∠ABC", 55),
        ("PA is tangent to ⊙O at A; OP = 10; radius(⊙O) = 6", "PA", 8),
        ("△ABC ∼ △DEF; AB = 2; DE = 6; area(△ABC) = 1", "area(△DEF)", 9),
        ("radius(circle) = 3", "area(circle)", 9 * math.pi),
        ("2x + 3 = 11", "x", 4),
        ("", "2 + 3", 5),
    ],
)
def test_text_alone(facts, goal, answer):
    assert built(None, facts, goal).value == pytest.approx(answer)


@pytest.mark.parametrize(
    ("facts", "goal"),
    [
        ("A on ⊙O; B on ⊙O; C on ⊙O; ∠AOB = 100", "∠ACB"),
        ("△ABC is a polygon; ∠A = 30; AB = 10; BC = 6", "AC"),
        ("C on line AB; AB = 5; BC = 3", "AC"),
        ("△ABC is isosceles; AB = 5; BC = 6", "perimeter(△ABC)"),
        ("△ABC is a right triangle; AB = 3; BC = 4", "AC"),
    ],
)
def test_text_that_allows_two_answers_gives_none(facts, goal):
    found = built(None, facts, goal)
    assert found.value is None and "more than one figure" in found.reason
