"""A working uses what it already has, and the plainest means that will do."""

import pytest

from geotrace import solve

# The question, its answer, what the steps say, and what they do without.
# fmt: off
CASES = [
    ("In △ABC, AB = 5, AC = 8, BC = 7 and ∠A = 60°. Find the area of △ABC.", 10 * 3**0.5,
     "sin 60°", "Heron"),
    ("In △ABC, ∠B = 90°. P is on AC and BP bisects ∠ABC. AP = 2 and CP = 6. Find the area of △ABC.",
     9.6, "BC = 3x", "BC = √("),
    ("In △ABC, AB = 14, AC = 30, M is the midpoint of BC and AM = 20. Find the area of △ABC.", 168,
     "sin²θ + cos²θ = 1", "cos⁻¹"),
    ("49 squares with a side of 3 cm are joined to make a large square. Find the perimeter of the "
     "large square.", 84, "49 = 7 × 7", "√"),
    ("A rectangle is cut into two identical squares. The combined perimeter of the two squares is "
     "10 cm more than the perimeter of the rectangle. Find the side of each square.", 5,
     "a cut is a side of both pieces", "Let "),
    ("All sides of the convex pentagon PQRST are equal, and ∠P = ∠Q = 90°. Find ∠T.", 150,
     "equilateral", "base angles"),
    ("In △ABC, AB = 13, BC = 14 and CA = 15. H is on BC and AH ⊥ BC. Find BH × CH.", 45,
     "H lies on BC", "cos ∠CBA"),
]
# fmt: on


@pytest.mark.parametrize(("question", "answer", "said", "unsaid"), CASES)
def test_a_working_takes_the_plain_way(question, answer, said, unsaid):
    solution = solve(question, time_limit=99)
    steps = "\n".join(map(str, solution.steps))
    assert solution.answer == pytest.approx(answer)
    assert said in steps and unsaid not in steps, steps
