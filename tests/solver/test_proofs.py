"""Two-column proofs, and figures that refute false claims."""

import math
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from geotrace import Figure, example, solve
from geotrace.figure.grammar import parse_fact
from geotrace.figure.problem import Given, Problem
from geotrace.solver.derivation import search, theorems
from geotrace.solver.derivation.printing import cited
from geotrace.solver.proving.chapters import CHAPTERS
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
         "angles"),
        (f"{QUADRILATERAL}; AE = EC; BE = ED", "ABCD is a parallelogram", "parallel"),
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


@pytest.mark.parametrize(
    "facts, claim, restated, used",
    [
        ("ABCD is a rectangle", "AC = BD", "diagonals", "SAS congruence"),
        ("ABCD is a parallelogram", "AB = CD", "opposite sides", "ASA congruence"),
        ("ABCD is a kite; AB = AD; CB = CD", "AC ⊥ BD", "by definition", "congruence"),
        (ISOSCELES, "AD ⊥ BC", "coincide", "SSS congruence"),
        ("△ABC is a polygon; AB = AC", "∠ABC = ∠ACB", "base angles", "congruence"),
        ("AB is a diameter of ⊙O; C on ⊙O", "∠ACB = 90", "semicircle", "base angles"),
        (
            "ABCD is a polygon; AB = CD; AD = BC",
            "ABCD is a parallelogram",
            "sides are equal",
            "SSS",
        ),
    ],
)
def test_a_theorem_is_not_proved_by_citing_it(facts, claim, restated, used):
    solution = prove(facts, claim)
    reasons = " ".join(step.reason for step in solution.steps)
    assert solution.status == "proved" and used in reasons and restated not in reasons


def test_a_theorem_is_cited_where_it_is_only_applied_or_has_no_other_proof():
    applied = prove("AB is a diameter of ⊙O; C on ⊙O; AB = 10; AC = 6", "∠ACB = 90")
    assert applied.status == "proved" and "semicircle" in applied.steps[-1].reason
    facts = "△ABC is a polygon; ∠ABP = ∠PBC; ∠ACP = ∠PCB; P is inside △ABC"
    cited_only = prove(facts, "∠BAP = ∠PAC")
    assert cited_only.status == "proved" and "meet in a point" in str(cited_only)


def test_the_chapters_name_theorems_that_there_are():
    rows = [theorem for stage in search.STAGES for theorem in stage.theorems]
    known = " ".join(f"{theorem.name}: {theorem.gives}" for theorem in rows)
    assert [name for names in CHAPTERS for name in names if f"{name}:" not in known] == []


@pytest.mark.parametrize(
    "question, first, second",
    [
        ("ABCD is a parallelogram. Prove that AC = BD.", "AC", "BD"),
        ("In triangles ABC and DEF, AB = DE, BC = EF and ∠A = ∠D. Prove that △ABC ≅ △DEF.",
         "AC", "DF"),
    ],
)  # fmt: skip
def test_a_refuting_figure_draws_the_claim_and_plainly_fails_it(question, first, second):
    solution = solve(question)
    at = {point.name: point.position for point in solution.figure.points}
    drawn = [{line.start, line.end} for line in solution.figure.segments]
    sizes = sorted(math.dist(at[p], at[q]) for p, q in (first, second))
    assert sizes[1] > 1.3 * sizes[0] and all({at[p], at[q]} in drawn for p, q in (first, second))
    assert solution.headline == "The claim is false (unsolved)" and ", where " in solution.reason


def test_a_near_miss_is_shown_to_as_many_figures_as_it_takes():
    solution = prove("△ABC is a polygon; AB = 70; BC = 70; AC = 99", "△ABC is a right triangle")
    assert "45°, 45° and 90.01°" in solution.reason


def test_a_claim_is_not_called_false_where_words_were_not_understood():
    solution = solve("ABCD is a parallelogram that is orthodiagonalish. Prove that AC ⊥ BD.")
    assert solution.status == "unsolved" and "false" not in str(solution)
    assert solution.reason.startswith("This was not understood") and solution.figure is None


def test_a_proof_of_two_claims_is_headed_by_both():
    solution = solve("ABCD is a parallelogram. Prove that AB = CD and AD = BC.")
    assert solution.headline == "Proved: AB = CD and AD = BC"


@pytest.mark.parametrize("claim", ["OA = OP", "OA = OB"])
def test_a_claim_that_depends_on_which_point_an_unread_letter_names_has_no_verdict(claim):
    """B is on the circle and P outside it, on one line from the centre."""
    figure = replace(Figure.load(Path(example("tangent").image).with_suffix(".json")), facts=())
    solution = solve(figure, f"Prove that {claim}.", facts=["remove letter B", "remove letter P"])
    assert solution.status != "proved" and not solution.is_refuted
    assert f"which point is {claim[-1]}" in solution.reason


@pytest.mark.parametrize(
    "wording",
    [
        "Given: {given}. Prove: {claim}. Complete the proof.",
        "Write a two-column proof. Given: {given}. Prove: {claim}.",
        "Given {given}, write a two-column proof that {claim}.",
        "{given}. Write a paragraph proof to show that {claim}.",
        "Fill in the missing reasons in the proof below. Given: {given}. Prove: {claim}.",
    ],
)
def test_how_to_lay_a_proof_out_is_understood(wording):
    question = wording.format(given="ABCD is a parallelogram", claim="△ABD ≅ △CDB")
    assert solve(question).headline == "Proved: △ABD ≅ △CDB"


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


def test_a_congruence_sign_that_was_copied_from_a_pdf_is_read():
    assert solve("ABCD is a parallelogram. Prove that △ABD ∼= △CDB.").status == "proved"


def test_writing_a_proof_out_is_bounded_by_work(monkeypatch):
    monkeypatch.setattr(sys.modules["geotrace.solver.proving.prove"], "WRITING_WORK", 0)
    solution = prove(ISOSCELES, "AD ⊥ BC")
    assert solution.status == "unverified" and "no proof was found" in solution.reason
