import itertools
import json
import math
import time
from dataclasses import replace

import pytest

import geotrace
from geotrace.errors import FactError, QuestionError
from geotrace.figure.figure import Doubt, Region
from geotrace.figure.geometry import Arc, Point, polar
from geotrace.language.posing import pose
from geotrace.solver import solve
from geotrace.solver.solution import ListedFact, Solution, Step
from geotrace.solver.solve import solve_by_proposals, solve_problem

QUESTION = "∠A = 50°, ∠B = 60°. Find ∠C."
RIGHT = ("g_minus C_3 N_0 g_minus V_0 N_1", ["50", "60"])
WRONG = ("g_add N_0 N_1", ["50", "60"])
BROKEN = ("g_add N_0", ["50", "60"])


def solve_question(figure, question, facts=(), **options):
    return solve_problem(pose(figure, question, facts), **options)


@pytest.fixture
def triangle(sketch):
    return lambda **more: sketch({"A": (0, 0), "B": (10, 0), "C": (3, 7)}, "AB BC CA", **more)


@pytest.fixture
def no_derivation(monkeypatch):
    monkeypatch.setattr(solve, "derive", lambda *arguments: None)


def never():
    raise AssertionError("GeoX was asked")


def test_two_routes_that_agree_verify_and_geox_is_not_asked(triangle):
    solution = solve_question(triangle(), QUESTION, proposals=never)
    assert (solution.answer, solution.status, solution.reason) == (70, "verified", None)
    assert solution.steps and solution.program


def test_construction_alone_is_unverified(triangle, no_derivation):
    solution = solve_question(triangle(), "AB = 8, AC = 4, ∠C = 90°. Find BC.")
    assert (solution.status, solution.exact, solution.program) == ("unverified", "4√3", None)


def test_the_first_beam_that_executes_is_a_witness(triangle, no_derivation):
    solution = solve_question(triangle(), QUESTION, proposals=lambda: [BROKEN, RIGHT, WRONG])
    assert (solution.answer, solution.status, solution.program) == (70, "verified", RIGHT[0])
    assert [step.reason for step in solution.steps] == ["proposed by GeoX"] * 2


def test_a_later_beam_is_only_a_proposal(triangle, no_derivation):
    solution = solve_question(triangle(), QUESTION, proposals=lambda: [WRONG, RIGHT])
    assert (solution.answer, solution.status, solution.program) == (70, "unverified", RIGHT[0])
    assert "110" in solution.reason and "proposal" in solution.reason


def test_when_the_routes_disagree_both_values_are_shown(triangle, no_derivation):
    solution = solve_question(triangle(), QUESTION, proposals=lambda: [WRONG])
    assert (solution.answer, solution.status, solution.program) == (70, "unverified", None)
    assert "70" in solution.reason and "110" in solution.reason


def test_geox_cannot_answer_what_the_facts_leave_open(triangle):
    assert solve_question(triangle(), "∠A = 50°. Find ∠C.", proposals=never).status == "unsolved"


def test_geox_alone_gives_its_first_beam_that_executes():
    solution = solve_by_proposals([BROKEN, WRONG, RIGHT], [70, 110])
    assert (solution.answer, solution.status, solution.choice) == (110, "unverified", 1)
    assert solve_by_proposals([BROKEN]).status == "unsolved"


def test_an_unread_clause_with_a_number_bars_verification(triangle):
    solution = solve_question(triangle(), f"B wobbles gently 7 times. {QUESTION}")
    assert (solution.answer, solution.status) == (70, "unverified")
    assert "wobbles" in solution.reason


@pytest.mark.parametrize(
    ("choices", "index"),
    [([60, 70, 80], 1), (["none of these", "140/2"], 1), ([60, 72], None), ([70.5, 70.1], 1)],
)
def test_choices_only_set_the_choice(triangle, choices, index):
    solution = solve_question(triangle(), QUESTION, choices=choices)
    assert (solution.answer, solution.choice) == (70, index)


def test_choices_are_no_answer(triangle):
    solution = solve_question(triangle(), "∠A = 50°. Find ∠C.", choices=[70])
    assert (solution.answer, solution.choice) == (None, None)


@pytest.mark.parametrize("name", ["∠CAB", "∠BAC", "∠A"])
def test_a_users_fact_replaces_the_one_that_was_read(triangle, name):
    figure = triangle(facts=["∠CAB = 80"])
    solution = solve_question(figure, "∠B = 60°. Find ∠C.", facts=[f"{name} = 50"])
    assert (solution.answer, solution.status) == (70, "verified")
    assert [(f.fact, f.origin) for f in solution.facts] == [
        ("∠B = 60", "question"),
        (f"{name} = 50", "user"),
    ]


def test_a_misread_measure_is_named_and_never_verified(triangle):
    solution = solve_question(triangle(facts=["∠ACB = 10"]), "∠A = 50°, ∠B = 60°. Find ∠C.")
    assert (solution.answer, solution.status) == (70, "unverified")
    assert "∠ACB = 10 contradicts" in solution.reason


def test_a_doubt_that_changes_the_answer_is_assumed_and_unverified(sketch):
    figure = sketch(
        {"A": (0, 0), "B": (10, 0), "C": (5, 7)},
        "AB BC CA",
        facts=["∠CAB = 50"],
        doubts=(Doubt("∠CAB = 50", ("∠ABC = 50",)),),
    )
    solution = solve_question(figure, "∠C = 70°. Find ∠B.")
    assert solution.status == "unverified" and "Another reading" in solution.reason
    assert "assumed" in solution.steps[0].reason
    assert "assumed" in [fact.origin for fact in solution.facts]


def test_past_the_time_limit_the_result_is_unsolved(triangle):
    solution = solve_question(triangle(), QUESTION, time_limit=1e-9)
    assert solution.status == "unsolved" and "time limit" in solution.reason


def test_a_slow_machine_does_not_change_which_proposal_is_first(monkeypatch):
    ticks = itertools.count()
    monkeypatch.setattr(time, "monotonic", lambda: next(ticks) * 0.3)
    assert solve_by_proposals([RIGHT, WRONG]).answer == 70


def test_bad_input_is_refused(triangle):
    with pytest.raises(QuestionError, match="time limit"):
        solve_question(triangle(), QUESTION, time_limit=0)
    with pytest.raises(FactError):
        solve_question(triangle(), QUESTION, facts=["AB = = 3"])
    with pytest.raises(FactError, match="figure's facts"):
        solve_question(triangle(facts=["AB ="]), QUESTION)


def test_a_solution_shows_itself_and_text_stays_text():
    solution = Solution(
        "unverified",
        2.5,
        "5/2",
        steps=(Step("x = 2.5", "<i>"),),
        facts=(ListedFact("<script>", "user"),),
        reason="a & b",
    )
    assert str(solution).startswith("Answer: 5/2 ≈ 2.5 (unverified)\na & b")
    assert "<script>" not in solution._repr_html_() and "<i>" not in solution._repr_html_()
    assert json.loads(json.dumps(solution.to_dict()))["facts"] == [
        {"fact": "<script>", "origin": "user"}
    ]


def test_the_sine_of_a_length_is_refused():
    solution = solve_question(None, "In △ABC, AB = 3, BC = 2 and ∠C = 90°. Find sin(AB).")
    assert solution.status == "unsolved" and "AB is not an angle" in solution.reason


def test_a_mirror_image_is_lettered_the_other_way_round():
    question = "Triangle ABC is mirror congruent to triangle DEF, AB = 4 and AC = 5. Find DE."
    assert solve_question(None, question).answer == 5


def test_an_answer_on_four_guessed_letters_is_not_verified(sketch):
    corners = {"P1": (0, 0), "P2": (8, 0), "P3": (8, 6), "P4": (0, 6)}
    figure = sketch(corners, "P1P2 P2P3 P3P4 P4P1 P1P3")
    solution = solve_question(figure, "ABCD is a rectangle, AB = 8 and BC = 6. Find AC.")
    assert (solution.answer, solution.status) == (10, "unverified")
    assert "letters were not found" in solution.reason


def test_a_model_that_sees_only_what_was_understood_does_not_answer_alone(sketch):
    scalene = sketch({"A": (0, 0), "B": (10, 0), "C": (2, 4.6)}, "AB BC CA")
    problem = pose(scalene, "∠A = 50°, and B wibbles by 60°. Find ∠C.")
    assert solve.solve_problem(problem, proposals=never, may_stand_alone=False).answer is None
    assert solve.solve_problem(problem, proposals=lambda: [RIGHT]).answer == 70


def test_rounded_numbers_that_part_the_routes_get_the_derivations_answer():
    question = (
        "Q is the incenter of △JKL. P is on JL, QP ⊥ JL, JP = 20, JQ = 25, ∠PLQ = 26° and "
        "∠LKQ = 29°. Find QP."
    )
    solution = solve_question(None, question)
    assert (solution.answer, solution.status) == (15, "unverified") and "14.5" in solution.reason


def test_the_hypotenuse_is_found_in_a_picture_with_no_letters(sketch):
    facts = ["P1P2 = 4", "P1P3 = 3", "P2P1 ⊥ P1P3"]
    figure = sketch({"P1": (0, 0), "P2": (8, 0), "P3": (0, 6)}, "P1P2 P2P3 P3P1", facts=facts)
    assert solve_question(figure, "Find the hypotenuse of the right triangle.").answer == 5


def test_a_dashed_line_across_a_hollow_adds_nothing_to_the_area(sketch):
    corners = {"A": (0, 0), "B": (10, 0), "C": (10, 4), "D": (0, 4), "O": (0, 2)}
    hollow = [polar((300, 260), 40, degrees) for degrees in range(90, -91, -10)]
    filled = Region((Point(500, 300), Point(500, 220), *hollow))
    arc = Arc(Point(300, 260), 40, 270, 450)
    figure = sketch(corners, "AB BC CD", dashed="DA", arcs=(arc,), regions=(filled,))
    question = "ABCD is a rectangle, AB = 10 and BC = 4. Find the area of the shaded region."
    shaded = solve_question(figure, question).answer
    whole = solve_question(figure, question.replace("shaded region", "figure")).answer
    assert shaded == pytest.approx(40 - 2 * math.pi) == whole


@pytest.mark.parametrize(
    ("more", "caveats", "words"),
    [("", ("It is a guess.",), "It is a guess."), ("; m ∥ n", (), "could not be used")],
)
def test_a_doubt_about_any_of_the_cases_that_agree_is_kept(stated, more, caveats, words):
    facts = "ABC is a polygon; ∠A = 50; ∠B = 60"
    plain, doubtful = stated(facts, "∠C"), stated(facts + more, "∠C", caveats=caveats)
    solution = solve_problem(replace(plain, cases=(plain, doubtful)))
    assert (solution.answer, solution.status) == (70, "unverified") and words in solution.reason


def test_marks_that_go_with_a_picture_that_is_set_aside_are_named(triangle):
    figure = triangle(facts=["AB = AC", "AB ⊥ BC"])
    solution = solve_question(figure, "In △ABC, AB = 4, AC = 6, BC = 5. Find its perimeter.")
    assert (solution.answer, solution.status) == (15, "unverified") and "AB = AC" in solution.reason


def test_an_answer_from_the_words_alone_is_in_doubt_if_the_picture_has_marks(triangle):
    question = "A square has sides of 4. Find its area."
    assert geotrace.solve(triangle(), question).status == "verified"
    solution = geotrace.solve(triangle(facts=["AB = AC"]), question)
    assert (solution.answer, solution.status) == (16, "unverified")


@pytest.mark.parametrize(
    ("question", "words"),
    [
        ("∠A and ∠B are complementary. ∠A = 110°. Find ∠B.", "∠B negative"),
        ("∠1 and ∠2 are complementary. ∠1 = 3x and ∠2 = x - 10. Find x.", None),
        ("∠1 and ∠2 are complementary. ∠1 = 3x and ∠2 = x - 70. Find x.", "∠2 negative"),
        (
            "The sum of the interior angles of a polygon is 1081°. Find the number of sides.",
            "whole",
        ),
    ],
)
def test_no_angle_is_negative_and_no_count_is_broken(question, words):
    solution = geotrace.solve(None, question)
    assert words in solution.reason if words else solution.status == "verified"
