"""Each step reads as a teacher's: no idle lines, one name for one thing, and formulas as learnt."""

from dataclasses import replace

import pytest

from geotrace import solve
from geotrace.figure.figure import Doubt, Figure
from geotrace.solver.solve import solve_problem


def text_of(solution):
    return "\n".join(map(str, solution.steps))


@pytest.mark.parametrize(
    "question, answer, words",
    [
        ("A 13 m ladder leans against a wall, with its foot 5 m from the wall. "
         "How high up the wall does it reach?", 12, "assumed: the ground is level"),
        ("In triangle PQR, PQ = 6, QR = 8, PR = 10 and RS bisects ∠PRQ. Find QS.",
         8 / 3, "assumed: a triangle's bisector ends on the opposite side"),
        ("A rectangle has perimeter 38 cm and width 7 cm. Find its length.",
         12, "perimeter = 2 × (length + width), so length = perimeter/2 − width"),
        ("In triangle PQR, PQ = 7, PR = 9, QR = 8 and M is the midpoint of QR. Find PM.",
         7, "= 2PM² + QR²/2, so PM = "),
        ("How much greater is the area of a circle of radius 5 than a circle of diameter 6?",
         50.26548, "area of the first circle − area of the second circle"),
        ("Tom runs 4 laps of a circular track of radius 35 m. How far does he run?",
         879.6459, "4 × circumference"),
    ],
)  # fmt: skip
def test_a_step_says_what_a_teacher_would(question, answer, words):
    solution = solve(question)
    assert solution.answer == pytest.approx(answer) and words in text_of(solution), solution


@pytest.mark.parametrize(
    "question, answer, words",
    [
        ("The diagonals of a rhombus are 10 cm and 24 cm. Find its perimeter.", 52, "first diag"),
        ("A right triangle has hypotenuse 17 and a leg 8. Find the other leg.", 15, ", so "),
        ("A triangle has sides 13, 14 and 15. Use Heron's formula to find its area.", 84, ", so "),
        ("Find the area of the triangle of three towns if the distance from Ayr to Bury is 40 "
         "miles, the distance from Cork to Bury is 60 miles, and the angle created by the two "
         "distances is 30°.", 600, "assumed"),
    ],
)  # fmt: skip
def test_what_goes_without_saying_is_not_said(question, answer, words):
    solution = solve(question)
    assert solution.answer == pytest.approx(answer) and words not in text_of(solution), solution
    assert "be the included (" not in text_of(solution)


def test_an_angle_is_worked_out_rather_than_assumed(stated):
    problem = stated("ABCD is a rectangle; E on CD; ∠DAE = 45; ∠AED = 45", "∠BAE")
    facts = (*problem.facts[:-1], replace(problem.facts[-1], origin="assumed"))
    solution = solve_problem(replace(problem, facts=facts))
    assert solution.answer == pytest.approx(45) and "assumed" not in text_of(solution)


def test_another_reading_that_gives_no_other_answer_gets_no_step(sketch):
    doubts = (Doubt("∠CAB = 50", ("AB = 50",)),)
    points = {"A": (0, 0), "B": (10, 0), "C": (5, 7)}
    figure = sketch(points, "AB BC CA", facts=["∠CAB = 50"], doubts=doubts)
    solution = solve(figure, "∠C = 70°. Zorbly quonks are flarn. Find ∠B.")
    assert (solution.answer, solution.status) == (pytest.approx(60), "unverified")
    assert "could also mean" not in text_of(solution)
    assert "assumed" in [fact.origin for fact in solution.facts]


def test_an_area_on_the_grid_is_told_from_the_true_one():
    solution = solve(
        "ABCD is a square with area 96. E is the midpoint of BC, F is the midpoint of AE, "
        "G is the midpoint of DF and H is the midpoint of CG. Find the area of EFGH."
    )
    assert solution.answer == pytest.approx(21)
    assert solution.steps[-2].statement.startswith("On this grid, area(EFGH)")
    assert solution.steps[-1].statement.startswith("The true area(EFGH)")


def test_a_proof_keeps_the_one_letter_by_which_an_angle_is_given(sketch):
    points = {"A": (0, 0), "B": (8, 0), "C": (4, 8), "D": (2, 4), "E": (6, 4)}
    question = "Given ∠A = ∠B and DE ∥ AB. Prove that ∠CDE = ∠CED."
    solution = solve(sketch(points, "AB BC CA DE"), question)
    names = {side for step in solution.steps for side in step.statement.split(" = ")}
    assert solution.status == "proved"
    assert {name for name in names if name[0] == "∠"} == {"∠A", "∠B", "∠CDE", "∠CED"}


def test_a_square_is_proved_to_be_a_rhombus():
    assert solve("Prove that a square is a rhombus").status == "proved"


def test_a_figure_with_a_centre_of_its_own_beside_a_lettered_one_can_be_loaded(sketch):
    points = {"O₁": (0, 0), "A": (3, 0), "B": (0, 4), "O1": (9, 9), "P1": (9, 7)}
    figure = sketch(points, "AB", circles="O1P1")
    figure = solve(figure, "O₁A = 3, O₁B = 4 and ∠AO₁B = 90°. Find AB.").figure
    assert len(Figure.from_dict(figure.to_dict()).points) == len(figure.points)


@pytest.fixture
def arc_ends(sketch):
    """A right triangle whose angle is named by the points where its arc meets the sides."""
    points = {"A": (0, 0), "B": (8, 0), "C": (8, 6), "P1": (2, 0), "P2": (1.6, 1.2)}
    return sketch(points, "AB BC CA", facts=["∠P1AP2 = 37", "AC = 10", "AB ⊥ BC"])


def test_a_point_that_only_names_an_arm_gets_no_letter(arc_ends):
    solution = solve(arc_ends, "Find BC.")
    assert solution.answer == pytest.approx(6.01815)
    assert {point.name for point in solution.figure.points if point.labelled} == {*"ABC"}
    assert "∠BAC = 37" in [fact.fact for fact in solution.facts]


def test_an_angle_can_be_removed_as_it_is_listed(arc_ends):
    assert solve(arc_ends, "Find BC.", facts=["remove ∠BAC = 37"]).answer is None


def test_a_centre_with_no_letter_is_introduced_as_o():
    solution = solve(
        "A chord of length 16 cm is 6 cm from the centre of a circle. Find the radius."
    )
    assert solution.answer == pytest.approx(10)
    assert solution.steps[0].statement == "Let O be the centre of the circle. Draw OH ⊥ AB"


@pytest.mark.parametrize(
    "question, text",
    [
        ("A circle has radius 4.5 cm. Find its circumference.", "circumference = 28.2743 cm"),
        ("A circle has radius 4.5 cm. Find its circumference in terms of π.",
         "circumference = 9π cm"),
        ("A circle has radius 4 cm. Find its circumference.", "circumference = 8π cm"),
    ],
)  # fmt: skip
def test_a_question_in_decimals_gets_a_decimal(question, text):
    assert solve(question).text == text


def test_a_rule_for_a_polygon_says_what_it_counts():
    solution = solve(
        "Find the total number of diagonals in a polygon with 5 diagonals from a single vertex."
    )
    assert solution.answer == 20
    assert solution.steps[-1].statement.startswith("number of diagonals = n × (n − 3)/2")


def test_a_side_is_not_called_by_its_number_after_a_formula():
    solution = solve(
        "The sum of the 4 sides of a rectangle is 26 cm. If the width of this rectangle is 4 cm, "
        "how many centimeters is the length?"
    )
    assert solution.answer == 9 and "side 1" not in text_of(solution), solution


@pytest.mark.parametrize(
    "question, answer, words",
    [
        ("Two sides of an isosceles triangle are 4 cm and 9 cm. Find its perimeter.",
         22, "The equal sides are 9 cm, not 4 cm (4 + 4 < 9"),
        ("One angle of an isosceles triangle is 100°. Find a base angle.",
         40, "The angle of 100° lies between the equal sides"),
        ("In triangle ABC, AB = 7, AC = 15 and BC = 20. Find sin A.",
         0.8, "√(1 − (−0.6)²) = 0.8 (sin² + cos² = 1)"),
        ("In triangle ABC, ∠C = 90°, ∠A = 15° and AC = 2. Find BC.",
         4 - 2 * 3**0.5, "tan 15° = tan(45° − 30°) = 2 − √3"),
        ("In triangle PQR, QR = 12 and ∠R = 30°. The perpendicular bisector of QR meets QR at M "
         "and PR at N. Find MN.", 12**0.5, "M is the midpoint of QR"),
        ("PQRS is a parallelogram with PQ = 6, QR = 5 and ∠SPQ = 50°. Find its area.",
         22.98133, "PQ × PS × sin"),
        ("PQRSTUVW is a regular octagon of side 2. Find the area of trapezoid PQRS.",
         2 + 8**0.5, "½ × (QR + PS)"),
        ("G is the centroid of triangle PQR and GP^2 + GQ^2 + GR^2 = 20. Find PQ^2 + QR^2 + PR^2.",
         60, "3 × (x² + y² + z²) = 3 × 20"),
        ("In quadrilateral PQRS, ∠PQR = ∠PSR = 90°, PS = SR and PQ + QR = 6. Find its area.",
         9, "(x + y)²/4 = 6²/4"),
        ("A man whose eyes are 2 m above the ground stands 20 m from a tree. The angle of "
         "elevation of its top is 45°. Find the height of the tree.", 22, "the person’s eyes"),
    ],
)  # fmt: skip
def test_a_step_shows_what_it_rests_on(question, answer, words):
    solution = solve(question)
    assert solution.answer == pytest.approx(answer) and words in text_of(solution), solution


def test_equal_sides_that_the_question_names_are_not_argued_for():
    solution = solve("An isosceles triangle has base 4 cm and legs 9 cm. Find its perimeter.")
    assert solution.answer == pytest.approx(22) and "no triangle" not in text_of(solution)


def test_an_assumption_from_the_picture_is_said_to_be_as_drawn(sketch):
    points = {"A": (0, 0), "B": (8, 0), "C": (8, 6)}
    solution = solve(sketch(points, "AB BC CA", facts=["AB = 8", "BC = 6"]), "Find AC.")
    assert solution.answer == pytest.approx(10)
    assert solution.steps[0].reason == "assumed, as drawn"


def test_radii_that_are_given_equal_have_one_letter(stated):
    facts = "radius(⊙O) = 3; radius(⊙Q) = 3; OQ = 10"
    solution = solve_problem(stated(facts, "area(⊙O) + area(⊙Q)"))
    assert solution.answer == pytest.approx(56.54867)
    assert "r be the radius of each of" in text_of(solution) and "r₁" not in text_of(solution)


def test_two_triangles_form_the_parallelogram_that_has_their_corners(sketch):
    points = {"P": (0, 0), "Q": (6, 0), "R": (2, 3), "S": (8, 3), "T": (-4, 3), "U": (4, -3)}
    figure = sketch(points, "TS TU US PQ PR QR", facts=["PQ = 6", "PR = 4", "QR = 5"])
    question = (
        "△PQR and △QRS together form a parallelogram. Find the perimeter of this parallelogram."
    )
    assert solve(figure, question).answer == pytest.approx(20)


def test_co_interior_angles_are_not_proved_by_themselves(sketch):
    points = {
        "A": (-4, 3),
        "E": (1, 3),
        "B": (6, 3),
        "C": (-4, 0),
        "F": (0, 0),
        "D": (6, 0),
        "G": (2, 6),
        "H": (-1, -3),
    }
    solution = solve(sketch(points, "AB CD GH"), "AB ∥ CD. Prove that ∠BEF + ∠EFD = 180°.")
    assert solution.status == "proved" and "co-interior" not in text_of(solution)


def test_a_chord_is_halved_by_the_theorem_for_chords():
    solution = solve("AB is a chord of circle O, OM ⊥ AB at M, OA = 13 and OM = 5. Find AB.")
    assert solution.answer == pytest.approx(24) and "bisects a chord" in text_of(solution)
