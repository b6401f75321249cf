"""A step's reason is why it holds, and is the one that a textbook would give."""

import math
from dataclasses import replace

import pytest

from geotrace import solve
from geotrace.figure.geometry import Arc, Point
from geotrace.solver.construction import construct
from geotrace.solver.derivation.claims import Claim
from geotrace.solver.derivation.givens import Givens
from geotrace.solver.derivation.naming import respell


def text_of(solution):
    return "\n".join(map(str, solution.steps))


@pytest.mark.parametrize(
    "question, answer, reason",
    [
        ("The largest possible square is cut from a 13 cm by 8 cm rectangle. "
         "Find the area of the square.", 64, "as wide as the rectangle's shorter side"),
        ("A wire 44 cm long is bent into a square. Find its area.", 121, "the wire goes all round"),
        ("A rectangular lawn is 9 m by 5 m. A path 1 m wide runs around the outside of it. "
         "Find the area of the path.", 32, "adds its width on both sides"),
        ("Find the area of the smallest square that will contain a circle of radius 3.",
         36, "just as wide as the circle"),
    ],
)  # fmt: skip
def test_what_the_words_only_imply_has_its_own_reason(question, answer, reason):
    solution = solve(question)
    text = text_of(solution)
    assert solution.answer == pytest.approx(answer) and reason in text, text
    assert "from the question" not in text and "[notation]" not in text, text


def test_a_semicircle_on_a_rectangle_needs_no_tangents(sketch):
    points = {"A": (0, 0), "B": (9, 0), "C": (9, 4), "D": (0, 4)}
    arc = Arc(Point(480, 260), 40, 270, 450)
    figure = sketch(points, "AB AD DC", facts=["AB = 9", "AD = 4"], arcs=(arc,))
    solution = solve(figure, "Find the area of the shape.")
    text = text_of(solution)
    assert solution.answer == pytest.approx(36 + 2 * math.pi)
    assert "the width of the rectangle" in text and "tangent" not in text, text


def test_crossed_diagonals_are_cut_by_similar_triangles(sketch):
    points = {"A": (0, 0), "B": (6, 0), "C": (0, 9), "D": (6, 6), "E": (3.6, 3.6)}
    facts = ["AB = 6", "AC = 9", "BD = 6", "BA ⊥ AC", "AB ⊥ BD"]
    solution = solve(sketch(points, "AB AC BD AD BC", facts=facts), "Find the area of △ABE.")
    text = text_of(solution)
    assert solution.answer == pytest.approx(10.8)
    assert "∼" in text and "Pythagoras" not in text and len(solution.steps) <= 4, text


def test_the_midpoints_of_the_bases_are_joined_by_medians_to_hypotenuses():
    solution = solve(
        "In trapezoid ABCD, BC ∥ AD, BC = 6 and AD = 20. ∠A = 28° and ∠D = 62°. "
        "M is the midpoint of BC and N is the midpoint of AD. Find MN."
    )
    text = text_of(solution)
    assert solution.answer == pytest.approx(7)
    assert "half their hypotenuses" in text and "Draw" not in text, text


def test_coordinates_show_where_an_equation_comes_from():
    question = "In rectangle ABCD, P is on BC, and M is the midpoint of CD. BP = 2 and CP = 3."
    text = text_of(solve(f"{question} tan ∠APM = 7. Find AB.", time_limit=60))
    assert "tan ∠APM = 8a/(a² − 12)" in text and "gradients" in text, text
    assert "distance formula" not in text and "from step" in text, text


def test_a_line_is_not_drawn_only_to_name_an_angle(stated):
    posed = stated("△ABC is a polygon; AB = 5; AC = 9; BC = 7", "∠BAC")
    built = construct(posed)
    givens = Givens(built.resolved, built.resolved.points, posed)
    foot = givens.sketch.drop("B", "A", "C")
    claim = Claim(None, (givens.goal,), spellings=(("B", "A", foot),))
    respell(givens.quantities, [claim], replace(posed, goal=None))
    assert givens.quantities[givens.goal].label == "∠BAC"
