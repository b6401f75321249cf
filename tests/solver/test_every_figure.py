"""Problems posed as facts: conditions, choices, frames, and the search for a second figure."""

import math
from fractions import Fraction

import pytest

from geotrace import solve
from geotrace.solver.construction import construct
from geotrace.solver.solve import solve_problem

TRIANGLE = "ABC is a polygon; "
SINE = TRIANGLE + "sin(∠A) = 1/2"
SWING = TRIANGLE + "∠A = 30; AB = 10; BC = 6"
TOUCHING = "radius(⊙O) = 5; radius(⊙P) = 2; ⊙O is {} tangent to ⊙P"
FANS = "∠AOB = 50; ∠BOC = 20"


@pytest.mark.parametrize(
    ("facts", "goal", "values"),
    [
        (SINE, "∠A", [30, 150]),
        (SWING, "AC", [75**0.5 - 11**0.5, 75**0.5 + 11**0.5]),
        (TRIANGLE + "AB = 5; AC = 8; area(ABC) = 12", "BC", [5, 153**0.5]),
        (TRIANGLE + "AB = 5; AC = 8; area(ABC) = 0.5", "∠A", [1.4325437, 178.5674563]),
        ("C on line AB; AB = 10; BC = 4", "AC", [6, 14]),
        (FANS, "∠AOC", [30, 70]),
        ("x^2 + 6 = 5x", "x", [2, 3]),
        ("x^2 = 49", "x", [-7, 7]),
        ("a + b = 17; a × b = 60", "a", [5, 12]),
        ("ABC is isosceles; ∠A = 40", "∠B", [40, 70, 100]),
        ("ABC is isosceles; AB = 5; BC = 6", "perimeter(ABC)", [16, 17]),
        ("ABC is a right triangle; AB = 3; BC = 4", "AC", [7**0.5, 5]),
        ("ABCD is a square; ABE is equilateral", "∠ADE", [15, 75]),
        (TOUCHING.format(""), "OP", [3, 7]),
        (TRIANGLE + "AB = 15; AC = 13; D on line BC; AD ⊥ BC; AD = 12", "BC", [4, 14]),
        ("x(A) = 0; y(A) = 0; y(B) = 3; AB = 5", "x(B)", [-4, 4]),
        (
            "radius(⊙O) = 5; A on ⊙O; B on ⊙O; C on ⊙O; D on ⊙O; AB ∥ CD; AB = 6; CD = 8",
            "distance(A, CD)",
            [1, 7],
        ),
    ],
)
def test_every_value_that_fits_is_given_and_none_is_the_answer(stated, facts, goal, values):
    solution = solve_problem(stated(facts, goal))
    assert solution.answer is None
    assert solution.possible == pytest.approx(values)


@pytest.mark.parametrize(
    ("facts", "goal", "value"),
    [
        (SINE + "; 90 < ∠A", "∠A", 150),
        (SINE + "; ABC is acute", "∠A", 30),
        (SWING + "; BC < AC", "AC", 75**0.5 + 11**0.5),
        ("ABC is isosceles; ABC is obtuse; ∠A = 40; AB < AC", "∠B", 100),
        ("ABC is isosceles; AB = 4; BC = 9", "perimeter(ABC)", 22),
        ("ABC is isosceles; ∠A = 100", "∠B", 40),
        ("ABC is isosceles; AB = 2AC; AC = 3", "BC", 6),
        (FANS + "; A and C are on opposite sides of OB", "∠AOC", 70),
        (FANS + "; A and C are on the same side of OB", "∠AOC", 30),
        (FANS + "; OAB runs anticlockwise; OBC runs anticlockwise", "∠AOC", 70),
        ("ABCD is a square; ABE is equilateral; E is inside ABCD", "∠ADE", 75),
        ("ABCD is a square; ABE is equilateral; E is outside ABCD", "∠ADE", 15),
        (TOUCHING.format("internally"), "OP", 3),
        (TOUCHING.format("externally"), "OP", 7),
        ("x^2 = 49; 0 < x", "x", 7),
        ("(n - 2) × 180/n = 156", "n", 15),
        ("ABCDE is equiangular", "∠A", 108),
        ("ABCD is a polygon; reflex ∠BCD = 220; ∠A = 60; ∠B = 30", "∠D", 50),
        ("∠AOB = 70", "reflex ∠AOB", 290),
        ("AB = 4", "area(semicircle AB)", 2 * math.pi),
        ("radius(semicircle) = 2", "perimeter(semicircle)", 4 + 2 * math.pi),
        ("OA = 6; ∠AOB = 60", "area(major sector AOB)", 30 * math.pi),
        ("OA = 5; OB = 3", "area(⊙OA) - area(⊙OB)", 16 * math.pi),
        (
            "ABCD is a square; AB = 4; circle is inscribed in ABCD",
            "area(polygon) - area(circle)",
            16 - 4 * math.pi,
        ),
        ("bearing(AB) = 0; bearing(BC) = 90; AB = 12; BC = 5", "AC", 13),
        ("bearing(AB) = 70", "bearing(BA)", 250),
        ("bearing(AB) = 30; bearing(BC) = 120; AB = 3; BC = 4", "AC", 5),
        ("bearing(AB) = 0; bearing(BC) = 270; AB = 3; BC = 3", "bearing(AC)", 315),
        ("x(A) = 1; y(A) = -2; x(B) = 4; y(B) = 2", "AB", 5),
        ("x(A) = 1; y(A) = 2; x(B) = -7; y(B) = 4; M is the midpoint of AB", "x(M)", -3),
        ("x(A) = 0; y(A) = 0; x(B) = 4; y(B) = 0; x(C) = 1; y(C) = 3", "area(ABC)", 6),
        (TRIANGLE + "∠B = 90; ∠A = 2; AB = 1000", "BC", 1000 * math.tan(math.radians(2))),
        ("ABCD is a rectangle; AB = 500; BC = 2", "area(ABCD)", 1000),
        ("ABCD is a square; EFGH is a square; AB = 100000; EF = 0.5", "AB/EF", 200000),
    ],
)
def test_one_figure_fits_and_its_answer_is_verified(stated, facts, goal, value):
    solution = solve_problem(stated(facts, goal))
    assert (solution.answer, solution.reason) == (pytest.approx(value), None)


@pytest.mark.parametrize(
    ("facts", "goal"),
    [
        (TRIANGLE + "90 < ∠A", "∠A"),
        ("ABCD is a trapezoid; ∠A = 70", "∠D"),
        ("ABCD is a kite; ∠A = 70", "∠C"),
        ("ABC is scalene; ∠A = 40; ∠B = 70", "∠C"),
        (TRIANGLE + "AB = 3; BC = 4; AC = 7", "perimeter(ABC)"),
        ("ABCD is equilateral; AB = 2", "area(ABCD)"),
    ],
)
def test_open_or_impossible_facts_have_no_answer(stated, facts, goal):
    solution = solve_problem(stated(facts, goal))
    assert (solution.answer, solution.possible) == (None, ())


@pytest.mark.parametrize(
    ("facts", "goal"),
    [
        ("radius(⊙O) = 2; radius(⊙P) = 3", "area(circle)"),
        ("ABCD is a square; AB = 2; EFG is equilateral; EF = 3", "perimeter(polygon)"),
        (TRIANGLE + "AB = 13; BC = 14; AC = 15", "height(ABC)"),
        ("ABCD is a rectangle; AB = 2; BC = 3", "side(ABCD)"),
    ],
)
def test_a_mention_that_could_mean_several_things_is_not_verified(stated, facts, goal):
    assert solve_problem(stated(facts, goal)).status != "verified"


def test_a_root_can_be_ruled_out(stated):
    assert solve_problem(stated("x^2 + 6 = 5x; x ≠ 2", "x")).answer == pytest.approx(3)


def test_an_unknown_that_counts_is_whole(stated):
    count = frozenset("n")
    assert solve_problem(stated("n × (n - 3)/2 = 20", "n", whole=count)).answer == pytest.approx(8)
    assert solve_problem(stated("360/n = 50", "n", whole=count)).answer is None


def test_a_given_value_of_pi_is_used(stated):
    problem = stated("AB = 14", "area(semicircle AB)", pi=Fraction(22, 7))
    solution = solve_problem(problem)
    assert (solution.answer, solution.reason) == (pytest.approx(77), None)


def test_a_caveat_blocks_verification(stated):
    solution = solve_problem(stated("AB = 2", "3AB", caveats=("A 7 was not placed.",)))
    assert (solution.status, solution.reason) == ("unverified", "A 7 was not placed.")


def test_cases_that_are_impossible_drop_out(stated):
    def largest(angles):
        cases = tuple(
            stated(f"{TRIANGLE}{angles}; ∠{b} ≤ ∠{a}; ∠{c} ≤ ∠{a}", f"∠{a}")
            for a, b, c in ("ABC", "BCA", "CAB")
        )
        return solve_problem(stated(TRIANGLE + angles, "∠A", cases=cases))

    assert largest("∠A = 30; ∠B = 50").headline == "Answer: 100 (verified)"
    assert largest("∠A = 30").answer is None


@pytest.mark.parametrize(
    ("facts", "goal", "extreme", "value"),
    [
        ("ABCD is a rectangle; perimeter(ABCD) = 20", "area(ABCD)", "greatest", 25),
        (TRIANGLE + "AB = 3; AC = 4; ∠A = 90; P on BC", "AP", "least", 2.4),
        ("x(A) = 0; y(A) = 1; x(B) = 4; y(B) = 2; y(P) = 0", "AP + PB", "least", 5),
        ("radius(⊙O) = 2; A on ⊙O; OP = 5", "AP", "greatest", 7),
        (TRIANGLE + "AB = 3; AC = 4", "area(ABC)", "greatest", 6),
        ("ABCD is a rectangle; area(ABCD) = 20", "perimeter(ABCD)", "greatest", None),
    ],
)
def test_an_extreme_value_is_searched_for(stated, facts, goal, extreme, value):
    solution = solve_problem(stated(facts, goal, extreme=extreme))
    assert solution.answer == (value and pytest.approx(value, rel=1e-4))
    assert solution.status != "verified"


SQUARES = (
    "ABC is equilateral; AB = 1; ABDE is a square; BCHI is a square; CAFG is a square; "
    "C and D are on opposite sides of AB; A and H are on opposite sides of BC; "
    "B and F are on opposite sides of AC"
)
KISSING = "radius(⊙A) = 1; radius(⊙B) = 2; radius(⊙C) = 3; " + "; ".join(
    f"⊙{a} is externally tangent to ⊙{b}" for a, b in ("AB", "BC", "AC", "DA", "DB", "DC")
)
GROWN = "ABCD is a square; EFGH is a square; EF = AB + 4; area(EFGH) = area(ABCD) + 136"


@pytest.mark.parametrize(
    ("facts", "goal", "value"),
    [
        (SQUARES, "area(DEFGHI)", 3 + 3**0.5),
        (KISSING, "radius(⊙D)", 6 / 23),
        (GROWN, "AB", 15),
        ("radius(⊙O) = 20; OP = 20.5; PQ is tangent to ⊙O; OQ = 25; PQ < 15", "PQ", 10.5),
        ("∠ABC = 90; AB = 4; BC = 3; O on AB; AC is tangent to ⊙O; BC is tangent to ⊙O", "OB", 1.5),
        ("C on AE; C on BD; AB ∥ DE; AC = 4.2; CE = 6.3; BD = 12", "BC", 4.8),
        ("P is the centroid of JKL; M is the midpoint of KL; JM = 27", "JP", 18),
        ("k = 2000; d = 352000; d = k × circumference(⊙O)", "radius(⊙O)", 88 / math.pi),
        (
            "TA is tangent to circle at A; TB is tangent to circle at B; "
            "C on major arc AB; ∠ATB = 48",
            "∠ACB",
            66,
        ),
        ("ABC is equilateral; P is inside ABC; PA = 3; PB = 4; PC = 5", "∠APB", 150),
    ],
)
def test_a_figure_that_is_hard_to_sketch_is_built(stated, facts, goal, value):
    built = construct(stated(facts, goal))
    assert (built.value, built.caveats) == (pytest.approx(value), ())


def test_two_made_up_points_may_be_one(stated):
    facts = "ABCD is a rhombus; DP1 ⊥ AB; P1 on line AB; P2 is the midpoint of AB; P2 on line DP1"
    solution = solve_problem(stated(facts, "∠ABC", unlabelled=frozenset({"P1", "P2"})))
    assert solution.answer == pytest.approx(120)


def test_a_search_ends_by_its_count_of_work(monkeypatch, stated):
    monkeypatch.setattr("geotrace.solver.construction.search.MAX_WORK", 50)
    assert "too large" in solve_problem(stated(SQUARES, "area(DEFGHI)")).reason


def test_the_right_angles_of_an_l_shape_need_no_marks(sketch):
    corners = dict(zip("ABCDEF", [(0, 0), (8, 0), (8, 3), (3, 3), (3, 7), (0, 7)], strict=True))
    figure = sketch(corners, "AB BC CD DE EF FA", facts=["AB = 10", "BC = 2", "EF = 4", "FA = 6"])
    solution = solve(figure, "Find the area of the figure.")
    assert (solution.answer, solution.status) == (pytest.approx(36), "verified")
    assert "assumed" in {fact.origin for fact in solution.facts}


@pytest.mark.parametrize(
    ("facts", "goal", "values"),
    [
        (TRIANGLE + "∠A = 30; AB = 20; BC = 19.98", "AC", [0.0230978, 34.617918]),
        ("ABC is isosceles; AB = 800; BC = 400.001", "perimeter(ABC)", [1600.002, 2000.001]),
    ],
)
def test_a_thin_second_figure_counts(stated, facts, goal, values):
    assert solve_problem(stated(facts, goal)).possible == pytest.approx(values, rel=1e-4)


def test_a_figure_too_thin_to_be_mirrored_is_not_verified(stated):
    assert solve_problem(stated(TRIANGLE + "sin(∠A) = 0.001", "∠A")).status != "verified"
