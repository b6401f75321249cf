"""Claims that a quantity has a value, exactly or as it is rounded."""

import pytest

from geotrace import solve

RIGHT = "In triangle ABC, ∠B = 90°, AB = 5 cm and BC = 7 cm. "
NEAR_MISS = "In triangle ABC, AB = 70, BC = 70 and AC = 99. "


@pytest.mark.parametrize(
    "question, shown",
    [
        (RIGHT + "Show that AC = 8.6 cm, correct to 1 d.p.", "AC = 8.6 cm to 1 decimal place"),
        (RIGHT + "Show that AC is 8.60 cm to 3 significant figures.", "8.60 cm to 3 significant"),
        (RIGHT + "Show that AC = 8.6 cm to the nearest millimetre.", "AC = 86 mm"),
        (RIGHT + "Show that ∠A = 54°. Give your answer to the nearest degree.", "∠A = 54°"),
        (RIGHT + "Show that AC ≈ 8.60 cm.", "AC = 8.60 cm to 2 decimal places"),
        ("A circle has radius 5 cm. Show that its area is 78.5 cm² to 1 decimal place.", "78.5"),
        ("A circle has radius 5 cm. Show that its area is 25π cm².", "area = 25π cm²"),
        ("Two angles of a triangle are 50° and 60°. Show that the third angle is 70°.", "70°"),
        ("A ladder 5 m long leans against a wall. Its foot is 2 m from the wall. Show that the "
         "angle between the ladder and the ground is 66.4° to 1 decimal place.", "66.4°"),
    ],
)  # fmt: skip
def test_a_value_that_rounds_to_the_claim_proves_it(question, shown):
    solution = solve(question)
    assert (solution.status, solution.answer, solution.reason) == ("proved", None, None)
    assert shown in solution.headline and len(solution.steps) > 1


@pytest.mark.parametrize(
    "question",
    [
        RIGHT + "Show that AC = 8.7 cm, correct to 1 decimal place.",
        RIGHT + "Show that AC = 8.61 cm.",
        RIGHT + "Show that AC = 8.600 cm.",
        RIGHT + "Show that AC = 9 cm.",
        "In triangle ABC, AB = 5 cm and BC = 7 cm. Show that AC = 8.6 cm to 1 decimal place.",
        NEAR_MISS + "Show that ∠ABC = 90°.",
        NEAR_MISS + "Show that ∠ABC = 90°. Find ∠BAC to the nearest degree.",
        NEAR_MISS + "(a) Show that ∠ABC = 90°. (b) Find ∠BAC. Give it to the nearest degree.",
    ],
)
def test_a_value_that_does_not_round_to_the_claim_or_is_not_rounded_refutes_it(question):
    solution = solve(question)
    assert solution.status == "unsolved" and "is false" in solution.reason


def test_a_decimal_whose_rounding_is_not_stated_is_neither_proved_nor_false():
    solution = solve(RIGHT + "Show that AC = 8.6 cm.")
    assert solution.status == "unverified"
    assert "8.6023" in solution.reason and "only to 1 decimal place" in solution.reason


def test_a_value_that_rests_on_how_the_picture_looks_is_not_proved(sketch):
    corners = {"A": (0, 0), "B": (10, 0), "C": (10, 3), "D": (4, 3), "E": (4, 8), "F": (0, 8)}
    figure = sketch(corners, "AB BC CD DE EF FA", facts=["AB = 10", "BC = 3", "EF = 4", "AF = 8"])
    solution = solve(figure, "Show that the area of the shape is 50.0, to 1 decimal place.")
    assert solution.status == "unverified" and "drawn but not stated" in solution.reason


def test_a_claim_belongs_to_its_own_part_and_has_no_later_facts():
    solution = solve(RIGHT + "(a) Show that AC = 8.6 cm to 1 d.p. (b) Find the area of ABC.")
    assert [(part.label, part.status) for part in solution.parts] == [
        ("a", "proved"),
        ("b", "verified"),
    ]
    assert solution.answer == 17.5
    early = solve("In △ABC, ∠A = 40°. (a) Prove that ∠B = ∠C. (b) If AB = AC, find ∠B.")
    assert [part.status for part in early.parts] == ["unsolved", "verified"]
