"""Answers as they are asked for: in a unit, rounded, in parts, and with the user's corrections."""

# A table is easier to read with one problem to a line.
# ruff: noqa: E501

import gc
import re
from math import pi, sqrt
from pathlib import Path

import pytest

import geotrace

RIGHT = "In △ABC, ∠C = 90°, AC = 3 cm and BC = 4 cm."
# A question, its answer, and the answer's `text` and `unit`.
# fmt: off
IN_UNITS = [
    (f"{RIGHT} Find AB.", 5, "AB = 5 cm", "cm"),
    (f"{RIGHT} Find AB in millimetres.", 50, "AB = 50 mm", "mm"),
    (f"{RIGHT} Find sin A.", 0.8, "sin(∠A) = 0.8", None),
    ("In △ABC, ∠C = 90°, AC = 3 and BC = 4. Find AB.", 5, "AB = 5", None),
    ("A rectangle is 2 m long and 50 cm wide. Find its area.", 1, "area = 1 m²", "m²"),
    ("A rectangle is 2 m long and 50 cm wide. Find its area in square centimetres.", 10_000, "area = 10000 cm²", "cm²"),
    ("A field is 200 m by 150 m. Find its area in hectares.", 3, "area = 3 ha", "ha"),
    ("A square field has area 4 hectares. Find its side in metres.", 200, "side = 200 m", "m"),
    ("A rectangle is 1,200 m by 500 m. Find its area in km².", 0.6, "area = 0.6 km²", "km²"),
    ("A square has area 1 m². Find its side in cm.", 100, "side = 100 cm", "cm"),
    ("A rectangle is 3 feet by 18 inches. Find its perimeter in yards.", 3, "perimeter = 3 yd", "yd"),
    ("A circle has radius 3 inches. Find its diameter in centimetres.", 15.24, "diameter = 15.24 cm", "cm"),
    ("In △ABC, ∠A = 30° and ∠B = 60°. Find ∠C in radians.", pi / 2, "∠C = π/2 rad", "rad"),
    ("A sector has radius 5 m and angle 2 radians. Find its area.", 25, "area = 25 m²", "m²"),
]
ROUNDED = [
    ("Find the area of a circle of radius 5, to the nearest tenth.", 25 * pi, "area = 78.5", None),
    ("Find the area of a circle of radius 15 to the nearest hundred.", 225 * pi, "area = 700", None),
    ("Find the area of a circle of radius 15 cm, correct to 2 significant figures.", 225 * pi, "area = 710 cm²", "cm²"),
    ("A rectangle is 7 cm by 9 cm. Find its diagonal to 2 decimal places.", sqrt(130), "diagonal = 11.40 cm", "cm"),
    ("A rectangle is 2.5 by 1. Find its area to the nearest whole number.", 2.5, "area = 3", None),
    ("Find the circumference of a circle with radius 1.3 m to the nearest centimetre.", 260 * pi, "circumference = 817 cm", "cm"),
    (f"{RIGHT} Find ∠A to the nearest degree.", 53.130102, "∠A = 53°", "°"),
    (f"{RIGHT} Find ∠A.", 53.130102, "∠A = 53.1301°", "°"),
    ("Find the area of a circle of radius 6 in terms of π.", 36 * pi, "area = 36π", None),
    ("A square has side 5. Find its diagonal in simplest radical form.", 5 * sqrt(2), "diagonal = 5√2", None),
    ("Find the area of a circle of radius 5. Use 3.14 for π.", 78.5, "area = 78.5", None),
    ("A circle has circumference 44 cm. Find its radius. Use π = 22/7.", 7, "radius = 7 cm", "cm"),
    ("A circle has radius 50 cm. Find its area in m², to 2 decimal places. Use π = 3.14.", 0.785, "area = 0.79 m²", "m²"),
]
# A question, and the label and `text` of each part.
IN_PARTS = [
    ("A rectangle is 8 cm by 6 cm. (a) Find its area. (b) Find its diagonal.", {"a": "area = 48 cm²", "b": "diagonal = 10 cm"}),
    ("Find the area and perimeter of a square of side 5 m.", {"area": "area = 25 m²", "perimeter": "perimeter = 20 m"}),
    ("A circle has radius 3. (a) Find its area. (b) If the radius is doubled, find the new area.", {"a": "area = 9π", "b": "area = 36π"}),
    ("In △ABC, AB = AC. (i) If ∠A = 40°, find ∠B. (ii) If ∠A = 80°, find ∠B.", {"i": "∠B = 70°", "ii": "∠B = 50°"}),
    ("A square has side 2 m. (a) Find its perimeter in cm. (b) Find its area.", {"a": "perimeter = 800 cm", "b": "area = 4 m²"}),
    ("A circle has radius 2. (a) Find its area. (b) Find its circumference. Give your answers to 1 decimal place.", {"a": "area = 12.6", "b": "circumference = 12.6"}),
]
# fmt: on


@pytest.mark.parametrize("question, answer, text, unit", IN_UNITS + ROUNDED)
def test_the_text_is_as_asked_and_the_answer_is_unrounded(question, answer, text, unit):
    solution = geotrace.solve(question=question)
    assert (solution.answer, solution.status) == (pytest.approx(answer), "verified")
    assert (solution.text, solution.unit) == (text, unit)
    assert geotrace.run_program(solution.program, solution.numbers) == pytest.approx(answer)


@pytest.mark.parametrize(
    "question",
    [
        f"{RIGHT} Find AB in degrees.",
        f"{RIGHT} Find ∠A in metres.",
        "A square has side 6 cm². Find its area.",
        "In △ABC, AB = 1 m, BC = 80 cm and AC = 90. Find the perimeter of △ABC.",
    ],
)
def test_a_unit_that_does_not_fit_or_is_guessed_is_not_verified(question):
    solution = geotrace.solve(question=question)
    assert solution.status != "verified" and solution.reason


def test_rounding_up_is_not_taken_for_rounding_off():
    solution = geotrace.solve(
        question="A rectangle is 3 by 4. Find its area, rounded up to the nearest ten."
    )
    assert solution.status != "verified" or solution.text == "area = 20"


@pytest.mark.parametrize("question, texts", IN_PARTS)
def test_each_part_has_its_own_answer(question, texts):
    solution = geotrace.solve(question=question)
    assert {part.label: part.text for part in solution.parts} == texts
    assert (solution.answer, solution.status) == (solution.parts[0].answer, "verified")


def test_the_whole_has_the_first_answer_and_the_weakest_status():
    stored = geotrace.solve(
        question="In △ABC, ∠A = 50° and ∠B = 60°. (a) Find ∠C. (b) Find AB."
    ).to_dict()
    assert [part["status"] for part in stored["parts"]] == ["verified", "unsolved"]
    assert (stored["answer"], stored["status"]) == (pytest.approx(70), "unsolved")
    assert stored["reason"].startswith("(b) ")


def test_one_question_has_no_parts():
    assert not {"parts", "label"} & geotrace.solve(question=f"{RIGHT} Find AB.").to_dict().keys()


@pytest.mark.parametrize(
    "fact, answer, replaced",
    [
        ("BC = 8", sqrt(73), ["BC = 4 cm"]),
        ("CB = 8", sqrt(73), ["BC = 4 cm"]),
        ("BC = 80 mm", sqrt(73), ["BC = 4 cm"]),
        ("BC = 4 cm", 5, []),
        ("M is the midpoint of AB", 5, []),
    ],
)
def test_a_fact_that_replaces_the_questions_says_so(fact, answer, replaced):
    solution = geotrace.solve(question=f"{RIGHT} Find AB.", facts=[fact])
    assert (solution.answer, solution.status) == (pytest.approx(answer), "verified")
    notices = [each.fact for each in solution.facts if "is replaced" in each.fact]
    assert notices == [f"{old} is replaced by the user's fact" for old in replaced]


def test_the_command_prints_the_notice(cli):
    printed = cli("solve", f"{RIGHT} Find AB.", "--fact", "BC = 8").out
    assert "AB = √73 cm" in printed and "BC = 4 cm is replaced by the user's fact" in printed


def test_unread_words_are_quoted_with_a_wording_that_works():
    solution = geotrace.solve(question="A square has side 4. Find its wibble.")
    assert solution.status == "unsolved" and "wibble" in solution.reason
    suggested = solution.reason.rpartition("“")[2].rstrip("”")
    assert geotrace.solve(question=suggested).status == "verified"


def test_a_picture_that_is_only_an_illustration_is_set_aside():
    figure = geotrace.Figure(400, 400)
    solution = geotrace.solve(figure, "A circle has radius 3 cm. Find its diameter.")
    assert (solution.text, solution.status) == ("diameter = 6 cm", "verified")


MANUAL = (Path(__file__).parent.parent / "docs" / "questions.md").read_text("utf-8")


@pytest.mark.parametrize("question, text", re.findall(r"^\| (.+[.?]) \| `(.+)` \|$", MANUAL, re.M))
def test_the_manuals_examples_hold(question, text):
    solution = geotrace.solve(question=question)
    assert (solution.text, solution.status) == (text, "verified")


def test_a_letter_in_a_sum_of_degrees_is_a_plain_number():
    solution = geotrace.solve("The angles of a triangle are x, 2x + 10 and 3x - 4 degrees. Find x.")
    assert (solution.text, solution.unit) == ("x = 29", None)


def test_garbage_collection_is_left_as_it_was_found():
    assert geotrace.solve(f"{RIGHT} Find AB.").answer == 5 and gc.isenabled()
    gc.disable()
    try:
        assert geotrace.solve(f"{RIGHT} Find AB.").answer == 5 and not gc.isenabled()
    finally:
        gc.enable()


def test_a_price_is_not_called_a_change_of_unit():
    question = "A lawn is 20 m long and 10 m wide. Fencing costs £3 per metre. Find the cost of fencing it."
    solution = geotrace.solve(question)
    assert solution.text == "cost = £180" and "changing" not in str(solution)
