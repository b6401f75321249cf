import pytest

import geotrace

TRIANGLE = "In triangle ABC, AB = 6 and BC = 8. {} Find AC."


@pytest.mark.parametrize(
    "sentence",
    [
        "Is angle B = 90°?",
        "Does angle B equal 90°?",
        "Is it true that AB is perpendicular to BC?",
        "Angle B = 90°?",
        "Decide if angle B = 90°.",
        "Do not assume that angle B = 90°.",
        "It is not known that angle B = 90°.",
    ],
)
def test_what_is_only_asked_or_left_open_is_quoted_and_not_used(sentence):
    solution = geotrace.solve(TRIANGLE.format(sentence))
    assert solution.answer is None
    assert sentence[:-1] in solution.reason


@pytest.mark.parametrize("sentence", ["Tom says that angle B = 90°.", "Angle B could be 90°."])
def test_hearsay_is_not_verified(sentence):
    assert geotrace.solve(TRIANGLE.format(sentence)).status == "unverified"


def test_a_part_that_asks_yes_or_no_does_not_contradict_the_rest():
    question = "In triangle ABC, ∠A = 40° and ∠B = 60°. (a) Is AB = AC? (b) Find ∠C."
    solution = geotrace.solve(question)
    assert (solution.answer, solution.status) == (80, "unverified")


@pytest.mark.parametrize(
    "asking",
    [
        "Can you find its area?",
        "How many square centimeters (cm2) is its area?",
        "Its area is ( )?",
    ],
)
def test_a_question_for_a_value_may_open_like_one_for_yes_or_no(asking):
    solution = geotrace.solve(f"A square has side 4 cm. {asking}")
    assert (solution.answer, solution.status) == (16, "verified")
