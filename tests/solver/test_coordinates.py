"""Workings by coordinates, where the theorems' would be long or there is none."""

import math

import pytest

from geotrace import solve
from geotrace.algebra.budget import Budget
from geotrace.language.posing import pose
from geotrace.solver.construction import construct
from geotrace.solver.derivation.analytic import by_coordinates
from geotrace.solver.derivation.givens import Givens
from geotrace.solver.derivation.translating import UnsupportedError


def plotted(question):
    built = construct(pose(None, question))
    givens = Givens(built.resolved, built.resolved.points, built.problem)
    value, steps = by_coordinates(givens, built.resolved, Budget())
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


def test_coordinates_verify_what_the_theorems_do_not_reach():
    solution = solve("ABCDEFGH is a regular octagon. AB = 4. Find the area of △ACF.", time_limit=99)
    assert (solution.answer, solution.status) == (pytest.approx(16 + 12 * 2**0.5), "verified")
    assert len(solution.steps) == 2
