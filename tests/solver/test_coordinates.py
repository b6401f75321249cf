"""Workings by coordinates, where the theorems' would be long or there is none."""

import math
from dataclasses import replace

import pytest

from geotrace import solve
from geotrace.algebra.budget import Budget
from geotrace.figure.geometry import Point
from geotrace.language.posing import pose
from geotrace.solver.construction import construct
from geotrace.solver.derivation.analytic import by_coordinates
from geotrace.solver.derivation.cartesian import by_unknowns
from geotrace.solver.derivation.derive import _by_unknowns
from geotrace.solver.derivation.givens import Givens
from geotrace.solver.derivation.translating import UnsupportedError
from geotrace.solver.programs import execute


def plotted(question):
    built = construct(pose(None, question))
    givens = Givens(built.resolved, built.resolved.points, built.problem)
    value, steps, _ = by_coordinates(givens, built.resolved, Budget())
    return value.value.value, "\n".join(map(str, steps))


@pytest.mark.parametrize(
    "question, answer, words",
    [
        ("ABCD is a rectangle of area 48. E is the midpoint of CD. BE meets AC at F. "
         "Find the area of △CEF.", 4, ["where the lines meet", "across and up", "in proportion"]),
        ("ABCD is a square. AB = 4. E is the midpoint of AD. F is on BE, and CF ⊥ BE. Find CF.",
         8 / math.sqrt(5), ["CF ⊥ BE", "the distance formula"]),
        ("ABCDEF is a regular hexagon. AB = 2. M is the midpoint of DE. Find the area of △ABM.",
         2 * math.sqrt(3), ["turns 60°"]),
        ("ABCD is a square. E is the midpoint of BC and F is the midpoint of CD. Find ∠EAF.",
         math.degrees(math.acos(0.8)), ["the dot product"]),
        ("ABCD is a square. AB = 5. E is inside ABCD, AE = 3 and BE = 4. Find CE.",
         math.sqrt(17), ["= 3²", "= 4²"]),
    ],
)  # fmt: skip
def test_points_are_placed_by_the_facts_and_then_measured(question, answer, words):
    value, text = plotted(question)
    assert value == pytest.approx(answer) and all(word in text for word in words), text


@pytest.mark.parametrize(
    "question",
    [
        "ABCD is a rectangle of area 20. E is on AC, BE ⊥ AC, and AE = 4EC. Find BE.",
        "ABCD is a square. AB = 6. E is on CD. Find the area of △ABE.",
    ],
)
def test_no_length_comes_of_a_stretched_rectangle_and_no_point_of_the_figure(question):
    with pytest.raises(UnsupportedError):
        plotted(question)


def test_coordinates_take_the_place_of_a_long_working_by_theorems():
    solution = solve("ABCDEFGHIJKL is regular. AB = 2. Find the area of △ADH.", time_limit=99)
    assert (solution.answer, solution.status) == (pytest.approx(9 + 5 * 3**0.5), "verified")
    assert len(solution.steps) == 2


def with_unknowns(question, change=lambda resolved: resolved):
    built = construct(pose(None, question))
    resolved = change(built.resolved)
    givens = Givens(resolved, resolved.points, built.problem)
    return next(by_unknowns(givens, resolved, math.inf), None)


@pytest.mark.parametrize(
    "question, answer, words",
    [
        ("ABCD is a square. AB = 6. E is on CD. Find the area of △ABE.", 18, ["unknown"]),
        ("ABCD is a square. AB = 12. E is on BC, and AE = BE + 8. Find BE.", 5, ["AE = BE + 8"]),
        ("In △ABC, ∠B = 2∠A, BC = 4 and AC = 6. Find AB.", 5, ["∠B = 2∠A"]),
        ("In △ABC, D is on BC and BD = 2DC. E is the midpoint of AD. BE meets AC at F. "
         "Find AF/FC.", 2 / 3, ["is on line"]),
        ("ABCDE is a regular pentagon. AC meets BD at F. Find ∠AFB.", 72, ["regular"]),
        ("ABCD is a rectangle. Its area is 60 and AC = 13. Find its perimeter.", 34, ["root"]),
        ("In △ABC, ∠C = 90°, AB = 10 and the area of △ABC is 24. Find AC + BC.", 14, []),
    ],
)  # fmt: skip
def test_unknown_coordinates_are_solved_for_or_cancel(question, answer, words):
    worked = with_unknowns(question)
    text = "\n".join(map(str, worked.steps))
    assert worked.value.value.value == pytest.approx(answer), text
    assert all(word in text for word in words), text


def test_a_long_formula_is_written_in_parts_and_runs_to_the_same_value():
    built = construct(
        pose(None, "In △ABC, AB = 10, BC = 17 and CA = 21. I is its incenter. Find AI.")
    )
    givens = Givens(built.resolved, built.resolved.points, built.problem)
    found = _by_unknowns(givens, built.resolved, math.inf)
    assert execute(found.program, found.numbers).value == pytest.approx(math.hypot(7, 3.5))


def test_a_goal_that_the_facts_leave_free_is_not_read_from_the_figure():
    question = "ABCD is a square. AB = 6. E is on CD, and CE = 2. Find AE."

    def without_ce(resolved):
        return replace(resolved, premises=[p for p in resolved.premises if "CE" not in str(p.fact)])

    assert with_unknowns(question).value.value.closed_form() == "2√13"
    assert with_unknowns(question, without_ce) is None


def test_unknowns_take_no_value_from_a_figure_that_is_a_little_off():
    def nudged(resolved):
        points = {name: Point(x * (1 + 1e-7), y) for name, (x, y) in resolved.points.items()}
        return replace(resolved, points=points)

    worked = with_unknowns("In △ABC, ∠B = 2∠A, BC = 4 and AC = 6. Find AB.", nudged)
    assert worked.value.value.value == pytest.approx(5, rel=1e-12)


def test_unknowns_verify_what_neither_theorems_nor_plain_coordinates_reach():
    solution = solve("In △ABC, ∠C = 3∠A, BC = 8 and AB = 10. Find AC.", time_limit=99)
    assert (solution.answer, solution.status) == (pytest.approx(3), "verified")
    assert "N" in solution.program
