"""A question that was read from a page is tried again without what may be no part of it."""

import pytest

import geotrace
from geotrace.figure.figure import Figure
from geotrace.retrying import with_retries

STEM = ["A rectangle is 7 m long and its width is", "3 m. Find the area of the rectangle."]


def solved(*lines):
    return with_retries(lines, lambda question: geotrace.solve(None, question))


@pytest.mark.parametrize(
    "lines",
    [
        ["Warm-up · 5 min", *STEM, "Which door opens next? Tell Agent 9."],
        [STEM[0], "3 m. Find the ar\ufffdea of the 景 rectangle."],
    ],
)
def test_an_answer_without_the_asides_is_unverified_and_says_what_was_read(lines):
    solution = solved(*lines)
    assert (solution.answer, solution.status) == (21, "unverified")
    assert f"“{' '.join(STEM)}”" in solution.reason


def test_a_question_that_is_printed_in_a_picture_is_tried_without_its_asides():
    prose = "Level half term A square has a side of 7 m. Find its area."
    solution = geotrace.solve(Figure(400, 300, prose=prose))
    assert (solution.answer, solution.status) == (49, "unverified")
    assert solution.reason.startswith("Other print may stand")


def test_a_question_that_is_read_whole_is_solved_once():
    asked = []
    solution = with_retries(STEM, lambda text: asked.append(text) or geotrace.solve(None, text))
    assert (solution.status, len(asked)) == ("verified", 1)


def test_what_says_how_to_give_the_answer_is_never_left_out():
    solution = solved(STEM[0], "3 m. Find the ar\ufffdea of the rectangle.", "Give it in cm².")
    assert solution.answer == pytest.approx(210_000)
