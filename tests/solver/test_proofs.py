"""Two-column proofs, and figures that refute false claims."""

import math
from dataclasses import replace

import pytest

from geotrace import solve
from geotrace.figure.grammar import parse_fact
from geotrace.figure.problem import Given, Problem
from geotrace.solver.derivation import search, theorems
from geotrace.solver.derivation.printing import cited
from geotrace.solver.solve import solve_problem

ISOSCELES = "△ABC is a polygon; AB = AC; D is the midpoint of BC"
QUADRILATERAL = "ABCD is a polygon; E on AC; E on BD"


def prove(facts, claim):
    givens = tuple(Given(fact, "question") for fact in map(parse_fact, facts.split("; ")))
    return solve_problem(Problem(facts=givens, claims=(parse_fact(claim),)))


@pytest.mark.parametrize(
    "facts, claim, last_reason",
    [
        (ISOSCELES, "△ABD ≅ △ACD", "congruence"),
        (ISOSCELES, "AD ⊥ BC", "right angle"),
        (ISOSCELES, "AD bisects ∠BAC", "bisector"),
        ("ABCD is a parallelogram", "△ABD ≅ △CDB", "congruence"),
        ("△ABC is a polygon; D on AB; E on AC; DE ∥ BC", "△ADE ∼ △ABC", "AA similarity"),
        ("△ABC is a polygon; D on AB; E on AC; DE ∥ BC", "AD × AC = AE × AB", ""),
        ("△ABC is a polygon; D is the midpoint of AB; E is the midpoint of AC", "DE ∥ BC",
         "midsegment"),
        (f"{QUADRILATERAL}; AE = EC; BE = ED", "ABCD is a parallelogram", "diagonals"),
        ("ABCD is a parallelogram; AB = BC", "ABCD is a rhombus", ""),
        ("ABCD is a parallelogram; ∠ABC = 90", "ABCD is a rectangle", "right angle"),
        ("ABCD is a rhombus", "AC ⊥ BD", "right angle"),
        ("△ABC is a polygon; ∠ABC = 50; ∠BAC = 80", "△ABC is isosceles", "equal"),
        ("△ABC is a polygon; AB = 5; BC = 12; AC = 13", "∠ABC = 90", "converse of Pythagoras"),
        ("△ABC is a polygon; ∠BAC = 2x; ∠ABC = 3x; ∠ACB = 4x", "x = 20", "equation"),
        ("A on ⊙O; B on ⊙O; PA is tangent to ⊙O at A; PB is tangent to ⊙O at B; ∠APB = 40",
         "PA = PB", "tangents"),
    ],
)  # fmt: skip
def test_a_true_claim_is_proved_line_by_line(facts, claim, last_reason):
    solution = prove(facts, claim)
    assert (solution.status, solution.answer, solution.reason) == ("proved", None, None)
    assert claim in solution.steps[-1].statement and last_reason in solution.steps[-1].reason
    assert all(step.reason for step in solution.steps)
    assert all(n < own for own, step in enumerate(solution.steps, 1) for n in cited(step))
    used = {n for step in solution.steps for n in cited(step)}
    idle = [s for n, s in enumerate(solution.steps[:-1], 1) if n not in used]
    assert [step for step in idle if step.reason != "construction"] == []


@pytest.mark.parametrize(
    "facts, claim",
    [
        (ISOSCELES, "△ABD ≅ △CAD"),
        (ISOSCELES, "AB = BC"),
        ("ABCD is a parallelogram", "AC = BD"),
        ("ABCD is a polygon; AB ∥ DC; AD = BC", "ABCD is a parallelogram"),
        ("△ABC is a polygon; AB = 70; BC = 70; AC = 99", "△ABC is a right triangle"),
        ("△ABC is a polygon; AB = 70; BC = 70; AC = 99", "∠ABC = 90"),
        ("△ABC is isosceles", "∠ABC = ∠ACB"),
        ("△ABC is a polygon; ∠BAC = 30; AB = 10; BC = 5√2", "∠ACB = 45"),
    ],
)
def test_a_false_claim_is_refuted(facts, claim):
    solution = prove(facts, claim)
    assert (solution.status, solution.steps) == ("unsolved", ()) and "is false" in solution.reason


def test_the_refuting_figure_meets_the_facts_and_not_the_claim(sketch):
    """The picture shows a square, but only a parallelogram is given."""
    figure = sketch({"A": (0, 0), "B": (5, 0), "C": (5, 5), "D": (0, 5)}, "AB BC CD DA AC BD")
    solution = solve(figure, "ABCD is a parallelogram. Prove that AC = BD.")
    at = {point.name: point.position for point in solution.figure.points}
    ab, cd, ac, bd = (math.dist(at[p], at[q]) for p, q in ("AB", "CD", "AC", "BD"))
    assert solution.status == "unsolved" and ab == pytest.approx(cd) and abs(ac / bd - 1) > 0.01


def test_a_proof_from_a_picture_uses_its_marks_only_if_it_needs_them(sketch):
    points = {"A": (0, 0), "B": (8, 0), "C": (10, 4), "D": (2, 4)}
    figure = sketch(points, "AB BC CD DA BD", facts=["AD = BC"])
    marked = solve(figure, "Given AB = CD. Prove that △ABD ≅ △CDB.")
    assert marked.status == "proved" and "marked in the figure" in [s.reason for s in marked.steps]
    worded = solve(figure, "Given AB = CD and AB ∥ CD. Prove that △ABD ≅ △CDB.")
    assert worded.status == "proved" and "picture" not in [fact.origin for fact in worded.facts]


def test_a_claim_that_is_true_only_with_a_letter_moved_is_not_proved(sketch):
    """Y is on the transversal, though VY would be parallel to SU if Y were the unlettered point."""
    points = {"S": (0, 4), "T": (5, 4), "U": (9, 4), "V": (0, 0), "W": (4, 0), "P1": (9, 0)}
    figure = sketch(points | {"Y": (3.5, -2), "R": (5.5, 6)}, "SU VP1 RY")
    solution = solve(figure, "Given ∠STW + ∠TWV = 180°. Prove that SU ∥ VY.")
    assert solution.status != "proved" and "is false" in solution.reason


def test_a_true_claim_with_no_proof_is_unverified():
    solution = prove("△ABC is a polygon; H is the orthocenter of △ABC; G is the centroid of △ABC; "
                     "O is the circumcenter of △ABC", "G on OH")  # fmt: skip
    assert solution.status == "unverified" and "no proof was found" in solution.reason


def test_a_false_line_keeps_a_true_claim_from_being_proved(monkeypatch):
    """Two wrong theorems lead to a right conclusion."""
    true = next(t for t in theorems.ELEMENTARY if t.name == "base angles of an isosceles triangle")
    wrong = replace(true, gives="∠ABC = 2∠BAC; ∠ACB = 2∠BAC")
    stages = [search.STAGES[0]._replace(theorems=(wrong,))]
    monkeypatch.setattr(search.Search.__init__, "__defaults__", (stages,))
    solution = prove("△ABC is a polygon; AB = AC", "∠ABC = ∠ACB")
    assert solution.status == "unverified" and "fails in another figure" in solution.reason
