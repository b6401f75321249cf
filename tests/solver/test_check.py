"""The check shares no formula with the lowering: break any one, and no wrong answer is verified."""

import math
import runpy
from dataclasses import replace

import pytest

import geotrace
from geotrace.algebra.expression import angle, apply, length, number
from geotrace.figure import kinds as written
from geotrace.figure.drawing import equal, perpendicular
from geotrace.figure.facts import Equation, Inequality
from geotrace.figure.grammar import parse_expression, parse_fact
from geotrace.solver import excess, kinds
from geotrace.solver.checking.check import holds, measure
from geotrace.solver.checking.specimens import SPECIMENS
from geotrace.solver.construction import construct
from geotrace.solver.resolving import regions
from geotrace.solver.solve import solve_problem

RIGHT = "ABC is a polygon; AB = 3; BC = 4; AC = 5"
SQUARE = "ABCD is a square; AB = 2"
PLOTTED = "x(A) = 1; y(A) = 2"
MEASURED = {
    "length": ("area(ABCD) = 4; ABCD is a square", "AB", 2),
    "angle": ("ABC is equilateral", "∠ABC", 60),
    "reflex_angle": ("∠AOB = 70", "reflex ∠AOB", 290),
    "bearing": ("x(A) = 0; y(A) = 0; x(B) = 1; y(B) = 1", "bearing(AB)", 45),
    "abscissa": (PLOTTED, "x(A)", 1),
    "ordinate": (PLOTTED, "y(A)", 2),
    "arc": ("A on ⊙O; B on ⊙O; ∠AOB = 50", "major arc AB", 310),
    "arc_length": ("A on ⊙O; B on ⊙O; OA = 3; ∠AOB = 60", "length(arc AB)", math.pi),
    "radius": ("A on ⊙O; OA = 3", "radius(⊙O)", 3),
    "diameter": ("A on ⊙O; OA = 3", "diameter(⊙O)", 6),
    "perimeter": (SQUARE, "perimeter(ABCD)", 8),
    "area": ("OA = 2", "area(⊙OA)", 4 * math.pi),
    "distance": (RIGHT, "distance(B, AC)", 2.4),
    "height": (SQUARE, "height(ABCD)", 2),
    "side": (SQUARE, "side(ABCD)", 2),
    "apothem": (SQUARE, "apothem(ABCD)", 1),
    "scale": (SQUARE + "; EFGH is a square; EF = 8", "scale(ABCD, EFGH)", 0.25),
    "exterior": ("ABC is equilateral", "exterior(∠ABC)", 120),
    "altitude": (RIGHT, "altitude(ABC, AC)", 2.4),
    "interior_sum": ("n = 20", "interior sum(n-gon)", 3240),
    "exterior_sum": ("n = 20", "exterior sum(n-gon)", 360),
    "each_interior": ("n = 20", "each interior(n-gon)", 162),
    "each_exterior": ("n = 20", "each exterior(n-gon)", 18),
    "each_central": ("n = 2", "each central(n-gon)", 180),
    "diagonals": ("n = 10", "diagonals(n-gon)", 35),
    "fan_diagonals": ("n = 10", "fan diagonals(n-gon)", 7),
    "fan_triangles": ("n = 10", "fan triangles(n-gon)", 8),
}
# Questions whose words lean on a formula: the measure that holds it, and the answer.
WORDED = [
    ("interior_sum", "Find the sum of the interior angles of a 20-gon.", 3240),
    (
        "interior_sum",
        "Three angles of a polygon are 90° and the remaining angles are 150° each. "
        "How many sides does it have?",
        6,
    ),
    ("exterior_sum", "Find the sum of the exterior angles of a polygon.", 360),
    (
        "each_interior",
        "Each interior angle of a regular polygon is 150°. How many sides has it?",
        12,
    ),
    ("each_exterior", "Find each exterior angle of a regular 20-gon.", 18),
    ("each_central", "Find the central angle of a regular hexagon.", 60),
    ("each_central", "A pizza is cut into 8 equal slices. Find the angle of each slice.", 45),
    ("each_central", "Find the angle of rotational symmetry of a regular pentagon.", 72),
    ("diagonals", "How many diagonals does an octagon have?", 20),
    ("fan_diagonals", "How many diagonals can be drawn from one vertex of a decagon?", 7),
    ("exterior", "In △ABC, ∠A = 50° and ∠B = 60°. Find the exterior angle at C.", 110),
    (
        "exterior",
        "One exterior angle of an isosceles triangle is 80°. Find its smallest angle.",
        40,
    ),
    ("altitude", "A triangle has sides 3, 4 and 5. Find its shortest height.", 2.4),
    ("altitude", "A triangle has sides 13, 14 and 15. Find the height on the side 14.", 12),
]
# One figure, (y up) with the 3-4-5 triangle ABC and what goes with it.
POINTS = {
    **{"A": (0, 0), "B": (4, 0), "C": (4, 3), "D": (0, 3), "O": (2, 1.5), "I": (3, 1), "M": (2, 0)},
    **{"G": (8 / 3, 1), "T": (3, 0), "E": (4, 4), "F": (0, 4), "H": (2, 12**0.5), "K": (6, 3)},
    **{"L": (2, 3), "N": (1, 3), "Q": (3, 3), "R": (2, -1.5), "S": (4, 1), "U": (2, -5)},
}
# For each relation: a fact that holds in that figure, and one that does not.
RELATED = {
    "parallel": ("AB ∥ CD", "AB ∥ AC"),
    "perpendicular": ("AB ⊥ BC", "AC ⊥ BD"),
    "on": ("M on AB", "B on AM"),
    "center": ("O is the center of ⊙ABC", "I is the center of ⊙ABC"),
    "midpoint": ("M is the midpoint of AB", "O is the midpoint of AB"),
    "bisects": ("AI bisects ∠BAC", "AO bisects ∠BAD"),
    "diameter": ("AC is a diameter of ⊙ABD", "AB is a diameter of ⊙ACD"),
    "tangent": ("AC is tangent to ⊙IT", "AD is tangent to ⊙IT"),
    "tangent_at": ("AB is tangent to ⊙IT at T", "AB is tangent to ⊙IT at S"),
    "tangent_inside": ("⊙MB is internally tangent to ⊙TB", "⊙AT is internally tangent to ⊙BT"),
    "tangent_outside": ("⊙AT is externally tangent to ⊙BT", "⊙MB is externally tangent to ⊙TB"),
    "inside": ("I is inside ABC", "D is inside ABC"),
    "outside": ("K is outside ⊙ABC", "I is outside ⊙ABC"),
    "same_side": ("B and I are on the same side of AC", "B and D are on the same side of AC"),
    "opposite_sides": (
        "B and D are on opposite sides of AC",
        "C and D are on opposite sides of AB",
    ),
    "anticlockwise": ("ABC runs anticlockwise", "ACB runs anticlockwise"),
    "incircle": ("⊙IT is inscribed in ABC", "⊙OA is inscribed in ABC"),
    "congruent": ("ABC ≅ CDA", "ABC ≅ AMO"),
    "similar": ("ABC ∼ AMO", "ABC ∼ AOM"),
    "centroid": ("G is the centroid of ABC", "I is the centroid of ABC"),
    "incenter": ("I is the incenter of ABC", "G is the incenter of ABC"),
    "circumcenter": ("O is the circumcenter of ABC", "G is the circumcenter of ABC"),
    "orthocenter": ("B is the orthocenter of ABC", "O is the orthocenter of ABC"),
    "polygon": ("ABC is a polygon", "AMB is a polygon"),
    "regular": ("ABH is regular", "ABCD is regular"),
    "equilateral": ("AOBR is equilateral", "ABCD is equilateral"),
    "equiangular": ("ABCD is equiangular", "AOBR is equiangular"),
    "acute": ("ABL is acute", "ABC is acute"),
    "obtuse": ("ABO is obtuse", "ABC is obtuse"),
    "scalene": ("ABC is scalene", "ABO is scalene"),
    "parallelogram": ("ABKL is a parallelogram", "ABQN is a parallelogram"),
    "rectangle": ("ABCD is a rectangle", "ABKL is a rectangle"),
    "rhombus": ("AOBR is a rhombus", "AOBU is a rhombus"),
    "square": ("ABEF is a square", "ABCD is a square"),
    "trapezoid": ("ABCN is a trapezoid", "AOBU is a trapezoid"),
    "isosceles_trapezoid": ("ABQN is an isosceles trapezoid", "ABKL is an isosceles trapezoid"),
    "kite": ("AOBU is a kite", "ABCD is a kite"),
    "isosceles": ("ABO is isosceles", "ABC is isosceles"),
    "right": ("ABC is a right triangle", "ABO is a right triangle"),
}


@pytest.fixture(scope="module")
def plotted(stated):
    facts = "; ".join(f"x({n}) = {x:.13f}; y({n}) = {y:.13f}" for n, (x, y) in POINTS.items())
    return construct(stated(facts, "x(B)")).resolved


def test_every_kind_is_written_lowered_checked_and_tested():
    assert set(written.RELATIONS) == set(kinds.RELATIONS) == set(RELATED) == set(SPECIMENS)
    assert set(written.MEASURES) == set(kinds.MEASURES) == set(MEASURED)


@pytest.mark.parametrize("table, known", [("RELATIONS", "kite"), ("MEASURES", "apothem")])
def test_half_a_kind_fails_at_import(monkeypatch, table, known):
    rows = getattr(written, table)
    monkeypatch.setitem(rows, "novel", rows[known])
    monkeypatch.delitem(rows, known)
    with pytest.raises(ImportError, match=f"{known}, novel: a kind needs a row in both"):
        runpy.run_path(kinds.__file__)


@pytest.mark.parametrize("kind", RELATED)
def test_a_relation_is_told_from_its_near_miss(plotted, kind):
    true, false = map(parse_fact, RELATED[kind])
    assert true.kind == false.kind == kind
    assert holds(true, plotted) and not holds(false, plotted)


@pytest.mark.parametrize("kind", MEASURED)
def test_a_broken_measure_is_never_verified(monkeypatch, stated, kind):
    facts, goal, value = MEASURED[kind]
    built = construct(stated(facts, goal))
    assert (built.value, built.caveats) == (pytest.approx(value), ())
    assert measure(parse_expression(goal), built.resolved) == pytest.approx(value, rel=1e-6)
    sound = kinds.MEASURES[kind]
    broken = replace(sound, lower=lambda *args: apply("*", number("1.01"), sound.lower(*args)))
    monkeypatch.setitem(kinds.MEASURES, kind, broken)
    solution = solve_problem(stated(facts, goal))
    assert solution.status != "verified" and "figure that was built" in solution.reason


@pytest.mark.parametrize("kind, question, value", WORDED)
def test_the_reader_leaves_its_formulas_to_the_check(monkeypatch, kind, question, value):
    solution = geotrace.solve(question)
    assert (solution.answer, solution.status) == (pytest.approx(value), "verified")
    sound = kinds.MEASURES[kind]
    broken = replace(sound, lower=lambda *args: apply("*", number("1.125"), sound.lower(*args)))
    monkeypatch.setitem(kinds.MEASURES, kind, broken)
    assert geotrace.solve(question).status != "verified"


@pytest.mark.parametrize("formula", ["disc", "sweep_of", "radius", "edge_length", "polygon_area"])
def test_a_broken_formula_of_a_region_is_never_verified(monkeypatch, stated, formula):
    goal = "area(circular segment AB) + perimeter(sector AOB)"
    problem = stated("A on ⊙O; B on ⊙O; OA = 2; ∠AOB = 90", goal)
    assert solve_problem(problem).headline == "Answer: 2 + 2π ≈ 8.28319 (verified)"
    sound = getattr(regions, formula)
    monkeypatch.setattr(regions, formula, lambda *args: apply("*", 2, sound(*args)))
    assert solve_problem(problem).status != "verified"


@pytest.mark.parametrize("kind", sorted(RELATED.keys() - {"polygon"}))
def test_a_relation_that_is_lowered_to_too_little_is_caught(monkeypatch, stated, kind):
    """The figure is pinned by coordinates, and said to have a property that it lacks."""
    false = RELATED[kind][1]
    named = sorted({name for part in parse_fact(false).args for name in part.points})
    pins = [f"x({n}) = {POINTS[n][0]:.13f}; y({n}) = {POINTS[n][1]:.13f}" for n in named]
    broken = replace(kinds.RELATIONS[kind], lower=lambda *args: [])
    monkeypatch.setitem(kinds.RELATIONS, kind, broken)
    solution = solve_problem(stated("; ".join([*pins, false]), f"x({named[0]})"))
    assert solution.status == "unverified"
    assert f"does not bear out {parse_fact(false)}" in solution.reason


def _adding(monkeypatch, kind, extra):
    """Make a kind's lowering say what `extra` gives for its parts too."""
    sound = kinds.RELATIONS[kind]
    broken = replace(sound, lower=lambda *args: [*sound.lower(*args), *extra(*args)])
    monkeypatch.setitem(kinds.RELATIONS, kind, broken)


@pytest.mark.parametrize("kind", RELATED)
def test_a_kind_s_specimens_have_it_and_meet_its_lowering(kind):
    for specimen in SPECIMENS[kind]:
        problem = next(excess.posed(specimen))
        assert problem.facts[-1].fact.kind == kind and excess.is_borne_out(problem)
    assert excess.is_sound(kind)


@pytest.mark.parametrize("kind", RELATED)
def test_a_relation_that_is_lowered_to_too_much_is_caught(monkeypatch, stated, kind):
    """The lowering also fixes a length, at its value in a figure that has the relation."""
    true = RELATED[kind][0]
    named = list(dict.fromkeys(name for part in parse_fact(true).args for name in part.points))
    pins = [f"x({n}) = {POINTS[n][0]:.13f}; y({n}) = {POINTS[n][1]:.13f}" for n in named]
    problem = stated("; ".join([*pins, true]), f"x({named[0]})")
    assert "more than it does" not in (solve_problem(problem).reason or "")
    size = number(f"{math.dist(*(POINTS[name] for name in named[:2])):.13f}")

    def first_length(parts, *args):
        names = list(dict.fromkeys(name for part in args for name in part.points))
        return [Equation(length(*names[:2]), size)]

    _adding(monkeypatch, kind, first_length)
    solution = solve_problem(problem)
    assert solution.status == "unverified"
    assert f"takes “{parse_fact(true)}” to say more than it does" in solution.reason


# A kind, what its lowering wrongly adds for its points, a question, and the answer that follows.
OVERSTATED = [
    (
        "rectangle",
        lambda a, b, c, d: equal((a, b), (b, c)),
        "ABCD is a rectangle and AB = 5. Find its area.",
        25,
    ),
    (
        "parallelogram",
        lambda a, b, c, d: perpendicular((a, b), (b, c)),
        "ABCD is a parallelogram with AB = 3 and BC = 4. Find AC.",
        5,
    ),
    (
        "trapezoid",
        lambda a, b, c, d: equal((a, d), (b, c)),
        "In trapezoid ABCD, AB ∥ CD and AD = 7. Find BC.",
        7,
    ),
    (
        "similar",
        lambda a, b, c, d, e, f: equal((a, b), (d, e)),
        "△ABC ∼ △DEF and BC = 6. Find EF.",
        6,
    ),
    (
        "on",
        lambda m, a, b: equal((a, m), (m, b)),
        "M is on segment AB, and AB = 8. Find AM.",
        4,
    ),
    (
        "isosceles",
        lambda a, b, c: Inequality(angle(a, b, c), "<", number(45)),
        "△ABC is isosceles and ∠A = 80°. Find ∠B.",
        20,
    ),
    (
        "right",
        lambda a, b, c: perpendicular((a, b), (b, c)),
        "△ABC is a right triangle with AB = 3 and BC = 4. Find AC.",
        5,
    ),
]


@pytest.mark.parametrize("kind, extra, question, value", OVERSTATED, ids=[o[0] for o in OVERSTATED])
def test_an_answer_that_only_an_extra_fact_fixes_is_not_verified(
    monkeypatch, kind, extra, question, value
):
    assert geotrace.solve(question).answer is None
    _adding(monkeypatch, kind, lambda _, *args: [extra(*(n for a in args for n in a.points))])
    solution = geotrace.solve(question)
    assert (solution.answer, solution.status) == (pytest.approx(value), "unverified")
    assert "to say more than it does" in solution.reason


def test_a_line_that_is_lowered_as_a_segment_hides_no_second_figure(monkeypatch, stated):
    problem = stated("C on line AB; AB = 5; AC = 2", "BC")
    assert solve_problem(problem).possible == (3, 7)
    sound = kinds.RELATIONS["on"]
    broken = replace(
        sound, lower=lambda parts, at, line: sound.lower(parts, at, replace(line, kind="segment"))
    )
    monkeypatch.setitem(kinds.RELATIONS, "on", broken)
    solution = solve_problem(problem)
    assert (solution.answer, solution.status) == (pytest.approx(3), "unverified")


def test_a_claim_that_only_an_extra_fact_makes_true_is_not_proved(monkeypatch):
    question = "ABCD is a parallelogram. Prove that AC = BD."
    assert geotrace.solve(question).status == "unsolved"
    monkeypatch.setitem(
        kinds.RELATIONS,
        "parallelogram",
        replace(kinds.RELATIONS["parallelogram"], lower=kinds.RELATIONS["rectangle"].lower),
    )
    solution = geotrace.solve(question)
    assert solution.status == "unverified" and "to say more than it does" in solution.reason
