"""Claims as books word them: what is given, what is shown, and when one is called false."""

from dataclasses import replace

import pytest

from geotrace import solve
from geotrace.algebra.expression import number
from geotrace.figure.geometry import Point
from geotrace.language.posing import pose
from geotrace.solver.construction import construct
from geotrace.solver.derivation.printing import cited
from geotrace.solver.proving.counterexamples import failing

KITE = "In quadrilateral KLMN, KL = KN and ML = MN."
PLOTTED = "K(1, 0), L(6, 2), M(7, 6) and N(2, 4)."


def statements(solution):
    return [step.statement for step in solution.steps]


@pytest.mark.parametrize(
    "question",
    [
        "KLMN is a rhombus. Prove that KM and LN bisect each other at right angles.",
        "KLMN is a parallelogram. Prove that KM and LN bisect each other at X.",
        f"{KITE} Prove that KM bisects LN.",
        "In triangle KLM, KL = KM. Prove that the altitude KN bisects LM.",
        "In triangle KLM, KL = KM. Prove that KN ⊥ LM, where N is the midpoint of LM.",
        "Prove that in triangle KLM, if ∠L = ∠M, then KL = KM.",
        "Prove that the diagonals of rectangle KLMN are equal.",
        "Prove that a square is a rhombus.",
        "Prove that a cyclic parallelogram is a rectangle.",
        "Prove that the opposite angles of a cyclic quadrilateral are supplementary.",
        "Prove that a parallelogram that has equal diagonals is a rectangle.",
        "Prove that a quadrilateral whose opposite sides are equal is a parallelogram.",
        "Prove that if the diagonals of a rectangle are perpendicular, it is a square.",
        "Show that a triangle with sides 8 cm, 15 cm and 17 cm is right-angled.",
        "Show that the points K(0, 1), L(3, 5) and M(7, 2) form an isosceles triangle.",
        "Show that the points (0, 0), (3, 3), (3, 0) and (0, 3) are the vertices of a square.",
        "Show that K(0, 1), L(2, 4) and M(6, 10) are collinear.",
        "K(0, 0), L(8, 0), M(4, 7). Show that ∠MKL = ∠MLK.",
        "K(0, 0), L(1, 2), M(7, 0), N(1, -2). Show that KM is the perpendicular bisector of LN.",
        "PT is tangent to circle O at T, and a secant from P meets the circle at A and B. "
        "Prove that PT² = PA × PB.",
    ],
)
def test_a_textbook_theorem_is_proved(question):
    solution = solve(question)
    assert (solution.status, solution.reason) == ("proved", None)
    assert all(n < own for own, step in enumerate(solution.steps, 1) for n in cited(step))


@pytest.mark.parametrize(
    "question",
    [
        f"{KITE} Prove that LN bisects KM.",
        "In quadrilateral KLMN, KM ⊥ LN. Prove that KM is the perpendicular bisector of LN.",
        "In triangle KLM, prove that the median KN is perpendicular to LM.",
        "KLMN is a parallelogram. Prove that KLMN is a rhombus with KL = MN.",
        "KLMN is a parallelogram. Prove that KLMN is a cyclic quadrilateral.",
        "Prove that the opposite sides of a trapezium are parallel.",
        "Prove that a quadrilateral with equal diagonals is a rectangle.",
        "Show that the points K(0, 1), L(3, 5) and M(9, 2) form an isosceles triangle.",
        "K(1, 2) and L(7, 6). M is the midpoint of KL. Show that M = (4, 5).",
        "A rectangle has length (x + 5) m and width x m. Its area is 24 m². "
        "Show that x² + 5x − 25 = 0.",
    ],
)
def test_a_false_claim_is_called_false(question):
    assert solve(question).is_refuted


@pytest.mark.parametrize(
    "question",
    [
        "Prove that two sides of a kite are equal.",
        "Prove that two angles of an isosceles triangle are equal.",
        "Prove that the medians of a triangle are concurrent.",
        "Prove that the hypotenuse is the longest side of a right triangle.",
        "KLMN is a rectangle. Prove that K, L, M and N are concyclic.",
    ],
)
def test_a_true_claim_with_no_proof_is_not_called_false(question):
    solution = solve(question)
    assert solution.status != "proved" and "is false" not in solution.reason


@pytest.mark.parametrize("shift, count", [(1e-4, 0), (0.1, 1)])
def test_a_figure_refutes_a_claim_only_by_far_more_than_noise(shift, count):
    problem = pose(None, "KLMN is a parallelogram. Prove that KL = MN.")
    figure = construct(replace(problem, goal=number(1))).resolved
    k, far = figure.points["K"], figure.points["L"]
    moved = Point(k.x + shift * (k.x - far.x), k.y + shift * (k.y - far.y))
    noisy = replace(figure, points={**figure.points, "K": moved})
    assert len(failing(problem.claims[0], [figure, noisy], float("inf"))) == count


def test_pieces_of_one_line_are_not_proved_parallel_by_their_gradients():
    question = "A(0, 0), B(1, 2), C(2, 4) and D(3, 6). Prove that AB is parallel to CD."
    assert not any(step.reason == "equal gradients" for step in solve(None, question).steps)


def test_a_perpendicular_bisector_is_shown_to_be_both():
    shown = statements(solve(f"{KITE} Prove that KM is the perpendicular bisector of LN."))
    crossing = shown[0].removeprefix("Let LN and KM meet at ")
    assert "KM ⊥ LN" in shown and f"{crossing} is the midpoint of LN" in shown
    assert sum(statement.endswith("= 90°") for statement in shown) == 1


def test_a_proof_stops_when_it_is_done():
    question = "W, X, Y and Z are the midpoints of the sides KL, LM, MN and NK of quadrilateral "
    shown = statements(solve(question + "KLMN. Prove that WXYZ is a parallelogram."))
    assert [s for s in shown if "parallelogram" in s] == shown[-1:]
    shown = statements(solve("Chords KL and MN of a circle meet at X. Prove XK × XL = XM × XN."))
    assert sum("∼" in statement for statement in shown) == 1


def test_an_area_in_a_unit_of_length_is_not_proved():
    solution = solve("A square has side 7 m. Show that its area is 49 m.")
    assert solution.status == "unverified" and "49 m²" in solution.reason


@pytest.mark.parametrize(
    "question, expanded",
    [
        ("A rectangle has length (x + 5) m and width x m. Its area is 24 m². "
         "Show that x² + 5x − 24 = 0.", "24 = x² + 5x"),
        ("A right triangle has legs x and x + 1 and hypotenuse 29. Show that x² + x − 420 = 0.",
         "841 = 2x² + 2x + 1"),
        ("In triangle KLM, KL = x, KM = x + 1, LM = 13 and ∠K = 120°. Show that x² + x − 56 = 0.",
         "169 = 3x² + 3x + 1"),
    ],
)  # fmt: skip
def test_an_equation_is_set_up_and_multiplied_out(question, expanded):
    solution = solve(question)
    assert solution.status == "proved" and statements(solution)[-2] == expanded


@pytest.mark.parametrize(
    "question, reason",
    [
        ("In △KLM, ∠L = 90°, ∠K = 30° and KM = 14. Use the sine rule to find LM.", "sine rule"),
        ("In △KLM, ∠M = 90°, KM = 5 and LM = 12. Use Heron's formula to find the area.", "Heron"),
        ("K(2, 1) and L(7, 13). Use the distance formula to find KL.", "distance formula"),
        ("KLMN is a parallelogram. Prove that △KLN ≅ △MNL by ASA.", "ASA"),
        ("KLMN is a parallelogram. Prove that △KLN ≅ △MNL using the SAS rule.", "SAS"),
        (f"{PLOTTED} Show that KLMN is a parallelogram.", "sides are parallel"),
        (f"{PLOTTED} Use the distance formula to show that KLMN is a parallelogram.", "are equal"),
    ],
)
def test_a_named_method_is_used(question, reason):
    solution = solve(question)
    assert solution.status in ("verified", "proved") and reason in solution.steps[-1].reason
    assert "does not use" not in solution.steps[0].statement


@pytest.mark.parametrize(
    "question, name",
    [
        ("KLMN is a parallelogram. Prove that △KLN ≅ △MNL by RHS.", "HL"),
        ("In △KLM, ∠K = 35° and ∠L = 65°. Use the cosine rule to find ∠M.", "the cosine rule"),
        ("In △KLM, ∠L = 90°, KL = 5, LM = 12. Use similar triangles to find sin K.", "similarity"),
    ],
)
def test_a_solution_says_that_it_does_without_a_named_method(question, name):
    assert f"does not use {name}" in solve(question).steps[0].statement
