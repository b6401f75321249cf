"""Composite and shaded regions, drawn far from scale."""

import cmath
import math
from dataclasses import replace
from fractions import Fraction

import pytest

from geotrace.figure.figure import Region
from geotrace.figure.geometry import Arc, Point
from geotrace.language.pictured import problem_of
from geotrace.solver.solve import solve_problem

BOX = {"A": (0, 0), "B": (8, 0), "C": (8, 8), "D": (0, 8)}
SIDES = "AB BC CD DA"


def pixels(outline):
    return tuple(Point(300 + 20 * x, 300 - 20 * y) for x, y in outline)


def round_about(center, radius, start=0, end=360):
    spots = (
        complex(*center) + cmath.rect(radius, math.radians(d)) for d in range(start, end + 1, 5)
    )
    return [(spot.real, spot.imag) for spot in spots]


def arc(center, radius, start, end):
    return Arc(pixels([center])[0], 20 * radius, start, end)


@pytest.fixture
def ask(stated):
    def solved(figure, facts, goal, **more):
        asked = stated(facts, goal)
        drawn = problem_of(figure)
        return solve_problem(
            replace(drawn, facts=(*asked.facts, *drawn.facts), goal=asked.goal, **more),
            time_limit=120,
        )

    return solved


@pytest.fixture
def corners(sketch):
    """A square with a diagonal cross, whose bottom and left quarters are shaded."""
    quarters = [(0, 0), (8, 0), (4, 4)], [(0, 0), (4, 4), (0, 8)]
    regions = tuple(Region(pixels(quarter)) for quarter in quarters)
    return sketch(BOX | {"O": (4, 4)}, SIDES + " AC BD", regions=regions)


@pytest.mark.parametrize(
    ("goal", "value"),
    [
        ("area(shaded)", 24),
        ("area(shaded 1)", 12),
        ("perimeter(shaded 0)", 18),
        ("perimeter(unshaded)", 24),
    ],
)
def test_shading_is_measured_whole_or_in_part(ask, corners, goal, value):
    solution = ask(corners, "ABCD is a rectangle; AB = 8; BC = 6", goal)
    assert (solution.answer, solution.reason) == (pytest.approx(value), None)


def test_what_a_shaded_disc_leaves_of_its_square(ask, sketch):
    points = BOX | {"O": (4, 4), "E": (4, 0), "F": (8, 4), "G": (4, 8), "H": (0, 4)}
    figure = sketch(points, SIDES, "OE", regions=(Region(pixels(round_about((4, 4), 4))),))
    solution = ask(figure, "ABCD is a square; AB = 14", "area(unshaded)", pi=Fraction(22, 7))
    assert (solution.answer, solution.reason) == (pytest.approx(42), None)


def test_a_ring_between_concentric_circles(ask, sketch):
    ring = Region(pixels(round_about((0, 0), 6)), (pixels(round_about((0, 0), 4)),))
    figure = sketch({"O": (0, 0), "A": (6, 0), "B": (0, 4)}, "OA OB", "OA OB", regions=(ring,))
    solution = ask(figure, "OA = 10; OB = 3", "area(shaded)")
    assert (solution.answer, solution.reason) == (pytest.approx(91 * math.pi), None)
    assert ask(figure, "OA = 10; OB = 3", "area(circle)").status == "unverified"


@pytest.mark.parametrize(
    ("goal", "value"),
    [
        ("area(figure)", 120 + 4.5 * math.pi),
        ("perimeter(figure)", 46 + 3 * math.pi),
        ("area(semicircle)", 4.5 * math.pi),
    ],
)
def test_a_window_with_a_half_circle_on_top(ask, sketch, goal, value):
    figure = sketch(BOX, "AB BC DA", arcs=(arc((4, 8), 4, 0, 180),))
    solution = ask(figure, "ABCD is a rectangle; AB = 6; BC = 20", goal)
    assert (solution.answer, solution.reason) == (pytest.approx(value), None)


def test_a_running_track_with_no_marks(ask, sketch):
    points = {"A": (0, 0), "B": (9, 0), "C": (9, 4), "D": (0, 4)}
    ends = (arc((9, 2), 2, 270, 450), arc((0, 2), 2, 90, 270))
    figure = sketch(points, "AB CD", dashed="BC", arcs=ends)
    solution = ask(figure, "AB = 100; BC = 60", "perimeter(figure)")
    assert solution.answer == pytest.approx(200 + 60 * math.pi)


def test_a_leaf_between_two_quarter_circles(ask, sketch):
    leaf = Region(pixels(round_about((0, 0), 8, 0, 90) + round_about((8, 8), 8, 180, 270)))
    arcs = (arc((0, 0), 8, 0, 90), arc((8, 8), 8, 180, 270))
    solution = ask(
        sketch(BOX, SIDES, arcs=arcs, regions=(leaf,)), "ABCD is a square; AB = 2", "area(shaded)"
    )
    assert (solution.answer, solution.reason) == (pytest.approx(2 * math.pi - 4), None)


def test_two_shapes_side_by_side_are_not_one_figure(ask, sketch):
    other = {"E": (10, 0), "F": (14, 0), "G": (14, 4), "H": (10, 4)}
    figure = sketch(BOX | other, SIDES + " EF FG GH HE")
    assert ask(figure, "ABCD is a square; AB = 2", "area(figure)").status == "unverified"


def test_a_picture_chooses_between_two_roots(ask, sketch):
    figure = sketch({"A": (-5, 0), "O": (0, 0), "B": (5, 0), "C": (3, 4)}, "AB OC")
    solution = ask(figure, "∠BOC = x^2; ∠AOC = 131", "x")
    assert solution.answer == pytest.approx(7)
    assert "the unknowns are positive" in [fact.fact for fact in solution.facts]
