"""Questions whose sentences cannot be read, and that are about one shape."""

import pytest

import geotrace


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("A puppy gnawed a mat that use to be 12 inches long and 96 square inches. How wide?", 8),
        ("Ida chalks a circle, paces it and grumbles its 44 m around. What radius did she do?", 7),
        (
            "A sign has 8 equal edges. Jo winds 80 cm of shimmery tape on it. How long is an edge?",
            10,
        ),
        ("In a scalene triangle two of the angle are 40° and 75°. Find the left over angle.", 65),
        (
            "A crow zooms from one corner of a 30 m by 40 m rectangle to the far corner. How far?",
            50,
        ),
    ],
)
def test_a_garbled_question_is_answered_and_its_plain_wording_is_shown(question, answer):
    solution = geotrace.solve(question)
    assert (solution.answer, solution.status) == (pytest.approx(answer, rel=1e-3), "unverified")
    plain = solution.reason.split("“")[1].rstrip("”")
    assert geotrace.solve(plain).answer == solution.answer


def test_rounding_and_the_value_of_pi_are_kept():
    question = "A press squishes dough to a radius of 3 cm. Find the area of a bun. Use π = 3.14."
    assert geotrace.solve(question).answer == pytest.approx(28.26)


@pytest.mark.parametrize(
    "question",
    [
        "Sphere O has radius 3. Find its area.",
        "Circle P has radius 9. Find the area of circle Q.",
        "A puppy gnawed 3 mats that use to be 12 inches long and 96 square inches. How wide?",
        "A puppy gnawed half of a mat that use to be 12 in long and 96 square inches. How wide?",
        "A puppy gnawed a mat that use to be 12 inches long. What did it cost?",
    ],
)
def test_what_skimming_would_lose_is_not_skimmed(question):
    assert "It was taken to be" not in (geotrace.solve(question).reason or "")
