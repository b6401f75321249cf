"""Numbers that nearly fit: rounded ones, and ones that are simply wrong."""

import pytest

from geotrace import solve

RIGHT = "In △ABC, ∠C = 90°, AC = {}, BC = {} and AB = {}. Find the area of △ABC."


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        (RIGHT.format(2, 7, 7.28), 7),
        (RIGHT.format(2, 7, 7.3), 7),
        (RIGHT.format(40, 70, 81), 1400),
        ("In △ABC, ∠C = 90°, AC = 5, BC = 12 and ∠A = 67°. Find the area of △ABC.", 30),
        ("In △ABC, ∠A = 41.3°, ∠B = 52.3° and ∠C = 86.3°. Find ∠A + ∠B.", 93.6),
    ],
)
def test_numbers_that_were_rounded_are_verified(question, answer):
    solution = solve(None, question)
    assert (solution.answer, solution.status) == (pytest.approx(answer, rel=0.01), "verified")


@pytest.mark.parametrize(
    "question",
    [
        "In △ABC, ∠A = 90°, ∠B = 45° and ∠C = 46°. Find ∠B + ∠C.",
        "ABCD is a square. AB = 100 and BC = 101. Find CD.",
        "ABCD is a square. AB = 8.1 and BC = 8.2. Find CD.",
        "M is the midpoint of AB. AM = 120 and MB = 121. Find AB.",
        "A rectangle has length 30, width 10 and area 301. Find its perimeter.",
        "△ABC ∼ △DEF. AB = 3, DE = 6, BC = 4, EF = 8.05 and AC = 5. Find DF.",
        RIGHT.format(2, 7, 7.4),
        RIGHT.format(60, 80, 100.5),
    ],
)
def test_a_small_contradiction_is_not_taken_for_rounding(question):
    solution = solve(None, question)
    assert solution.status == "unverified" and "rounding does not explain" in solution.reason
