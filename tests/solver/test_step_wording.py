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
