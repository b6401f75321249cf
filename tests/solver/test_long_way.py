"""Angles, arcs and sectors of more than 180°."""

import math

import pytest

from geotrace import solve

RADIUS = "In circle O with radius 3, ∠AOB = 240°. "


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("In circle O, arc AB = 210°. Find the measure of arc AB.", 210),
        ("In circle O, major arc AB = 210°. Find the measure of minor arc AB.", 150),
        ("In circle O, arc AB = 210°. C is on arc AB. Find ∠ACB.", 75),
        ("∠AOB = 210° and ∠AOB = 3x. Find x.", 70),
        (RADIUS + "Find the area of sector AOB.", 6 * math.pi),
        (RADIUS + "Find the length of arc AB.", 4 * math.pi),
        ("In quadrilateral ABCD, ∠A = 210°, ∠C = 50° and ∠A = 3∠B. Find ∠D.", 30),
        ("A sector has radius 4 and perimeter 28. Find its area.", 40),
        ("A sector has perimeter 20 and area 25. Find its radius.", 5),
    ],
)
def test_what_is_over_half_a_turn_stays_so_wherever_it_is_named(question, answer):
    solution = solve(None, question)
    assert (solution.answer, solution.status) == (pytest.approx(answer, rel=1e-4), "verified")


@pytest.mark.parametrize(
    "question",
    [
        "In circle O, OA = 2 and arc AB = 210°. A and B are on circle O. Find ∠AOB.",
        "∠AOB = 210°. OC bisects ∠AOB. Find ∠AOC.",
        "In circle O, arc AB = 210°. Find the measure of minor arc AB.",
        "In circle O, arc AB = 210°. C is on the circle, but not on arc AB. Find ∠ACB.",
    ],
)
def test_a_mention_that_could_go_either_way_round_is_not_verified(question):
    assert solve(None, question).status != "verified"


def test_a_sector_known_by_its_perimeter_and_area_may_be_minor_or_major():
    solution = solve(None, "A sector has perimeter 18 and area 18. Find its radius.")
    assert (solution.answer, solution.possible) == (None, pytest.approx((3, 6)))


@pytest.fixture
def wide(sketch):
    points = {"O": (0, 0), "A": (5, 0), "B": (-2.5, 4.33)}
    return sketch(points, "OA OB", "OA", facts=["∠AOB = 240", "OA = 3"])


def test_a_reflex_angle_in_a_picture_leaves_its_name_to_the_other(wide):
    solution = solve(wide, "Find ∠AOB.")
    assert (solution.answer, solution.status) == (pytest.approx(120), "verified")


def test_a_whole_circle_does_not_show_that_the_measured_sector_is_meant(wide):
    solution = solve(wide, "Find the area of sector AOB.")
    assert (solution.answer, solution.status) == (pytest.approx(6 * math.pi), "unverified")
