"""The steps of a solution, as a teacher would read them."""

import math
import re
from dataclasses import replace

import pytest

from geotrace import solve
from geotrace.algebra.budget import Budget, ExhaustedError
from geotrace.algebra.expression import Pi, apply, number
from geotrace.errors import ProgramError
from geotrace.figure.geometry import Arc, Point
from geotrace.language.posing import pose
from geotrace.solver.construction import construct
from geotrace.solver.derivation import derive
from geotrace.solver.derivation.polygons import polygon_claims
from geotrace.solver.derivation.printing import cited
from geotrace.solver.derivation.quantities import Quantities
from geotrace.solver.derivation.sketch import Sketch
from geotrace.solver.derivation.translating import _halved
from geotrace.solver.programs import execute
from geotrace.solver.resolved import Resolved
from geotrace.solver.solve import solve_problem

L_SHAPE = {"P1": (0, 7), "P2": (4, 7), "P3": (4, 3), "P4": (10, 3), "P5": (10, 0), "P6": (0, 0)}
L_FACTS = ["P1P2 = 4", "P1P6 = 7", "P4P5 = 3", "P5P6 = 10"]
L_CORNERS = ["P6P1 ⊥ P1P2", "P1P2 ⊥ P2P3", "P3P4 ⊥ P4P5", "P4P5 ⊥ P5P6", "P5P6 ⊥ P6P1"]


@pytest.fixture
def l_shape(sketch):
    return sketch(L_SHAPE, "P1P2 P2P3 P3P4 P4P5 P5P6 P6P1", facts=L_FACTS + L_CORNERS)


def measures_on(figure):
    return [text.text for text in figure.texts if text.role != "label"]


def text_of(solution):
    return "\n".join(map(str, solution.steps))


@pytest.mark.parametrize(
    "question, most, lines",
    [
        ("In △ABC, ∠B = 90°, AB = 7 and BC = 11. Find ∠C.", 1, ["tan⁻¹(7/11) ≈ 32.471°"]),
        ("In △ABC, AB = 7, BC = 10 and ∠B = 115°. Find its area.", 1, ["½ × ", " × sin 115° ≈"]),
        ("ABCDEFGH is a regular octagon. Find ∠ABC.", 1, ["(8 − 2) × 180°/8 = 135°"]),
        ("The diagonals of a rhombus are 16 cm and 12 cm. Find its perimeter.", 5,
         ["Pythag", "40 cm"]),
        ("A circle has a diameter of 14 cm. Find its area.", 2,
         ["πr² = π × 7² = 49π ≈ 153.94 cm²"]),
        ("A trapezoid has bases 6 and 10 and height 4. Find its area.", 2, ["area of a trapezoid"]),
        ("In △ABC, AB = 5, BC = 6 and CA = 7. Find its area.", 2, ["Heron's formula"]),
        ("In △ABC, AB = 7, BC = 9 and AC = 12. Find ∠B.", 1, ["− 12²)/(2 × ", "cos⁻¹(−1/9)"]),
        ("The angles of a quadrilateral are in the ratio 2:3:4:6. Find the largest angle.", 4,
         ["2k + 3k + 4k + 6k = 360", "k = 24"]),
        ("A triangle has base 9 cm and height 4 cm. Find its area.", 1, ["½ × base × height ="]),
        ("The length and width of a rectangle are each increased by 10%. By what percent does "
         "its area increase?", 5,
         ["new area = new width × new length = 1.1x × 1.1y = 1.21xy", "= 21%"]),
        ("The angles of a triangle are x, 2x and 3x. Find x.", 2, ["6x = 180 and x = 30"]),
        ("In △ABC, ∠B = 90°, AC = 13.5 and AB = 7.2. Find BC.", 1, ["√(13.5² − 7.2²) ≈ 11.42 "]),
        ("A rectangle has length 120 m and width 50 m. Find its perimeter.", 1,
         ["length", "340 m"]),
        ("The length of a rectangle is 5 more than its width. Its area is 126. Find the width.", 3,
         ["Let width = x", "x² + 5x − 126 = 0", "width = x = 9", "the root −14 is not positive"]),
        ("A rectangle is 3 times as long as it is wide. Its perimeter is 64 cm. Find its area.", 5,
         ["Let width = x", "8x = 64", "3x = 3 × 8 = 24 cm", "192 cm²"]),
        ("In △ABC, ∠A = 80°. BO bisects ∠ABC and CO bisects ∠ACB. Find ∠BOC.", 4,
         ["= 100° − 2x", "180° − x − (50° − x) = 130°"]),
        ("In △ABC, AB = 13, AC = 15 and BC = 14. D is on BC, and AD ⊥ BC. Find BD.", 4, ["= 5"]),
        ("In △ABC, D is the midpoint of BC. The area of △ABC is 30. Find the area of △ABD.", 1,
         ["30/2 = 15", "a median halves"]),
        ("ABCD is a rectangle. E is on AB, F is on BC, G is on CD and H is on DA. AE = 2, EB = 6, "
         "BF = 1, FC = 4, CG = 3, GD = 5, DH = 2 and HA = 3. Find the area of EFGH.", 8,
         ["the whole less the other parts", "= 23"]),
        ("In △ABC, AB = 13, BC = 14 and CA = 15. Find the radius of its inscribed circle.", 3,
         ["Heron", "2 × 84/(13 + 14 + 15) = 4"]),
        ("The sum of the four sides of a square is 50 cm. Find the length of a side.", 2,
         ["perimeter/4 = 50/4 = 12.5 cm"]),
        ("A rectangle is 250 cm long and 150 cm wide. Find its perimeter in metres.", 2,
         ["perimeter = 800/100 = 8 m (changing cm to m)"]),
        ("Each exterior angle of a regular polygon is 40°. How many sides does it have?", 2,
         ["exterior angles add up to 360°", "= 9"]),
        ("The points (0, 1) and (4, 3) are opposite vertices of a square. Find its area.", 3,
         ["the coordinates of", "the distance formula", "= 10"]),
        ("In △ABC, AB = 7, AC = 9 and BC = 8. M is the midpoint of BC. Find AM.", 1,
         ["Apollonius", "= 7 "]),
        ("ABCD is a parallelogram. AB = 7, BC = 9 and AC = 14. Find BD.", 1,
         ["the parallelogram law", "= 8 "]),
        ("P is inside rectangle ABCD. PA = 1, PB = 4 and PC = 8. Find PD.", 1, ["British", "= 7 "]),
        ("In △ABC, ∠B = 90°, AB = 6 and BC = 8. D is on BC, and AD bisects ∠BAC. Find BD.", 2,
         ["angle bisector theorem", "= 3 "]),
        ("A circle has radius 4 cm. Find its area. Use π = 3.14.", 1,
         ["area = π", "= 3.14 × 4² = 50.24 cm²"]),
        ("In △ABC, ∠B = 90°, AB = 1/4 and BC = 1/3. Find AC.", 1, ["(1/4)²", "= 5/12"]),
        ("A farmer uses a 36-meter fence to enclose a square pen against a wall. Find its area.", 2,
         ["36 = 3 × side", "= 144 m²"]),
        ("A circle has radius 5 cm. Find the length of the arc intercepted by a central angle of "
         "0.8 rad.", 1, ["radius × θ = 5 × 0.8 = 4 cm"]),
        ("Find the perimeter of a square whose side length is 1/4 times of 30 cm.", 2,
         ["1/4 × 30", "= 7.5 cm"]),
        ("A sector has radius 8 cm and arc length 5 cm. Find its area.", 1, ["½ × 8 × 5 = 20 cm²"]),
        ("A circle has diameter 3.5 m. Find its circumference.", 1, ["π × diameter = π × 3.5"]),
        ("A circle has radius 6. A sector has a central angle of 30°. Find its perimeter.", 1,
         ["= 2 × 6 + 2π × 6 × 30°/360° = 12 + π"]),
        ("In △ABC, ∠B = 64°. Find ∠A + ∠C.", 1, ["= 180° − 64° = 116° (angle sum"]),
        ("ABCD is a trapezoid. AB ∥ CD, ∠B = 90°, BC = 5 and AB + BC + CD = 19. Find its area.", 2,
         ["= 19 − 5 = 14", "½ × 14 × 5 = 35"]),
        ("A rectangle is 3 m long and 40 cm wide. Find its area in square metres.", 2,
         ["40 cm = 0.4 m (changing to m)", "= 1.2 m²"]),
        ("One angle of a right triangle is 28°. Find the other angle.", 1,
         ["other angle = ", "62°"]),
        ("In △ABC, ∠C = 90°, ∠A = t, BC = 9 and AB = 41. Find sin t.", 1, ["sin t = ", "9/41"]),
        ("In △ABC, D is on BC. BD = 2 and DC = 7. The area of △ADC is 21. Find the area of △ABD.",
         1, ["(2/7) × 21 = 6"]),
        ("ABCD is a parallelogram with area 52. M is the midpoint of AB, and N is the midpoint of "
         "CD. Find the area of AMCN.", 1, ["52/2 = 26", "half the base"]),
        ("ABCD is a parallelogram with area 52. M is the midpoint of AB. Find the area of △AMD.", 1,
         ["52/4 = 13"]),
        ("Each exterior angle of a regular polygon is 45°. Find the sum of its interior angles.", 3,
         ["= 1080°"]),
        ("The points (0, 1) and (4, -3) are opposite vertices of a square. Find its area.", 3,
         ["(0, 1) and", "(4, −3)", "= 16"]),
        ("ABCD is a square. P is on BC. C is on BE. CF bisects ∠DCE. PF ⊥ AP. "
         "PA = 7. Find PF.", 7, ["PF = PA = 7"]),
        ("ABCD is a square with area 96. E is the midpoint of CD, and BE meets AC at F. "
         "Find the area of AFED.", 5, ["△ABF ∼ △CEF", "= 40"]),
        ("ABCD is a quadrilateral. Find ∠A + ∠B + ∠C + ∠D.", 1, ["= 360° (angle sum"]),
    ],
)  # fmt: skip
def test_the_method_is_the_one_that_is_taught(question, most, lines):
    solution = solve(question)
    assert solution.status == "verified" and len(solution.steps) <= most, text_of(solution)
    assert [line for line in lines if line not in text_of(solution)] == [], text_of(solution)


def test_a_composite_shape_is_cut_into_the_fewest_pieces(l_shape):
    solution = solve(l_shape, "Work out the area of the shape.")
    assert (solution.answer, solution.status) == (46, "verified")
    assert len(solution.steps) <= 5 and solution.steps[0].statement.startswith("Extend")
    assert text_of(solution).count("area of a rectangle") == 2
    assert not re.search(r"[A-Z]\d", text_of(solution))
    assert solution.letters == {f"P{n}": letter for n, letter in enumerate("ABCDEF", 1)}


def test_the_figure_has_the_letters_and_the_construction_lines_of_the_steps(l_shape):
    solution = solve(l_shape, "Work out the area of the shape.")
    names = {point.name for point in solution.figure.points if point.labelled}
    assert names == set("ABCDEFH") and any(line.dashed for line in solution.figure.segments)
    assert sorted(measures_on(solution.figure)) == ["10", "3", "4", "AF = 7"]


def test_a_staircases_perimeter_needs_only_its_width_and_height(sketch):
    facts = ["P1P6 = 7", "P5P6 = 10", *L_CORNERS]
    figure = sketch(L_SHAPE, "P1P2 P2P3 P3P4 P4P5 P5P6 P6P1", facts=facts)
    solution = solve(figure, "Find the perimeter of the shape.")
    assert (solution.answer, solution.status, len(solution.steps)) == (34, "verified", 1)


def test_a_question_with_no_picture_gets_the_constructed_figure():
    figure = solve("In △ABC, ∠B = 90°, AB = 3 and BC = 4. Find AC.").figure
    a, b, c = (complex(p.x, p.y) for p in sorted(figure.points, key=lambda point: point.name))
    assert (abs(b - c) / abs(a - b), abs(a - c) / abs(a - b)) == pytest.approx((4 / 3, 5 / 3))


def test_a_method_that_the_question_names_is_used():
    problem = "In △ABC, ∠B = 90°, ∠A = 35° and AC = 10. "
    assert "sine rule" not in text_of(solve(problem + "Find BC."))
    assert "sine rule" in text_of(solve(problem + "Use the sine rule to find BC."))


def test_a_step_is_cited_by_its_own_number_after_an_assumption(sketch):
    points = {"A": (0, 0), "B": (8, 0), "C": (7, 4), "D": (2, 4)}
    figure = sketch(points, "AB BC CD DA", facts=["∠BAD = 2x", "∠ADC = 3x + 10"])
    steps = solve(figure, "Find x.").steps
    assert steps[0].reason.startswith("assumed")
    assert ["co-interior" in steps[n - 1].reason for n in cited(steps[-1])] == [True]


def built(question):
    return construct(pose(None, question)).resolved


def test_the_program_is_found_without_the_goals_value():
    """A figure that was built to other numbers, and so has another answer, does as well."""
    asked, other = (built(f"In △ABC, ∠B = 90°, AB = {a} and BC = 12. Find AC.") for a in (5, 9))
    larger = {name: Point(7 * x, 7 * y) for name, (x, y) in other.points.items()}
    found = derive(replace(asked, points=larger), larger)
    assert (found.value, found.program) == (13, derive(asked, asked.points).program)


def test_the_search_ends_at_a_count_and_never_looks_at_the_clock(monkeypatch):
    resolved = built("In △ABC, AB = 7, BC = 9 and AC = 12. Find ∠B.")
    spent, spend = [], Budget.spend

    def counting(budget, work=1):
        spent[-1] += work
        spend(budget, work)

    monkeypatch.setattr(Budget, "spend", counting)
    for seconds_per_look in (0, 1000):
        clock = iter(range(10**9))
        monkeypatch.setattr("time.monotonic", lambda c=clock, s=seconds_per_look: next(c) * s)
        spent.append(0)
        assert derive(resolved, resolved.points).value == pytest.approx(96.37937)
    assert spent[0] == spent[1]
    monkeypatch.setitem(derive.__globals__, "MAX_WORK", 50)
    monkeypatch.setattr("geotrace.solver.derivation.cartesian.ATTEMPT_WORK", 5)
    assert derive(resolved, resolved.points) is None


def test_the_executor_gives_up_at_a_count(monkeypatch):
    monkeypatch.setitem(execute.__globals__, "MAX_WORK", 3)
    with pytest.raises(ProgramError, match="too intricate"):
        execute("Sum V0 V1 C10 Multiple V0 V1 C21 Get V0")


def test_a_parallel_is_not_shown_by_angles_that_follow_from_it():
    question = "ABCD is a rectangle of area 18. M and N are the midpoints of AD and BC."
    solution = solve(f"{question} Find the area of quadrilateral MBND.")
    assert solution.answer == 9 and "co-interior" not in text_of(solution)


def test_a_given_height_is_written_on_the_figure():
    figure = solve("A trapezoid has bases 6 m and 10 m and height 4 m. Find its area.").figure
    assert set(measures_on(figure)) == {"6 m", "10 m", "4 m"}


def test_a_trapezoid_is_built_leaning_the_way_that_it_is_drawn(sketch):
    points = {"A": (28, 185), "B": (324, 185), "C": (434, 0), "D": (0, 0)}
    facts = ["AB ∥ DC", "AB = 40", "AD = 13", "BC = 20"]
    figure = sketch(points, "AB BC CD DA", facts=facts)
    assert solve(figure, "The height of trapezoid ABCD is 12. Find CD.").answer == 61


@pytest.mark.parametrize("bound, root", [("x ≠ 2", 3), ("x < 3", 2), ("x > 2.5", 3)])
def test_an_inequality_picks_the_root(stated, bound, root):
    solution = solve_problem(stated(f"AB = x^2 + 6; CD = 5x; AB = CD; {bound}", "x"))
    assert (solution.answer, solution.status) == (root, "verified")


def test_a_share_of_an_area_is_a_fraction():
    question = "In △ABC, D is the midpoint of BC and E is the midpoint of AD."
    solution = solve(f"{question} What fraction of the area of △ABC is the area of △ABE?")
    assert solution.text.endswith("1/4") and solution.steps[-1].statement.endswith("= 1/4")


def test_a_round_end_between_parallel_tangents_is_a_semicircle(sketch):
    points = {"A": (0, 0), "B": (7, 0), "C": (7, 4), "D": (0, 4), "O": (7, 2)}
    facts = ["AB = 7", "AD = 4", "AB ⊥ AD", "AD ⊥ DC", "AB is tangent to ⊙O", "DC is tangent to ⊙O"]
    figure = sketch(points, "AB AD DC", facts=facts, arcs=(Arc(Point(440, 260), 40, 270, 450),))
    solution = solve(figure, "Find the area of the shape.")
    assert solution.answer == pytest.approx(28 + 2 * math.pi) and len(solution.steps) <= 5
    assert "½ × πr²" in text_of(solution) and "semicircle" in text_of(solution)


def test_the_figure_has_the_numbered_angles_and_says_which_length_is_meant(sketch):
    points = {"A": (0, 0), "B": (4, 0), "C": (9, 0), "D": (6, 4)}
    figure = sketch(points, "AC BD", facts=["BD = 2", "∠1 = ∠ABD", "∠DBC = 65"])
    texts = set(measures_on(solve(figure, "AC = 9. Find ∠1.").figure))
    assert texts == {"AC = 9", "65°", "1"}


@pytest.mark.parametrize(
    "question, reason",
    [
        ("In △ABC, AB = AC. D is on BC, and AD bisects ∠BAC. Prove that BD = DC.", "SAS"),
        ("In △ABC, AB ⊥ AC. D is on BC, and AD ⊥ BC. Prove that △ABD ∼ △CAD.", "AA similarity"),
    ],
)
def test_a_proof_does_not_lean_on_the_theorem_that_it_is_an_exercise_for(question, reason):
    solution = solve(question)
    assert solution.status == "proved" and reason in text_of(solution), text_of(solution)


def test_half_a_right_angle_is_found_at_once_on_the_way_to_a_condition(sketch):
    points = {"A": (0, 8), "B": (0, 0), "C": (8, 0), "D": (8, 8), "P": (5, 0), "E": (14, 0)}
    figure = sketch(points | {"F": (13, 5), "P1": (8, 15 / 8)}, "AB BE CD DA AP PF CF")
    question = "ABCD is a square and P is on BC. CF bisects ∠DCE, PF ⊥ AP and PA = 7. Find PF."
    solution = solve(figure, question)
    assert solution.answer == pytest.approx(7) and len(solution.steps) <= 10
    assert "90°/2 = 45°" in text_of(solution) and "2x = 90°" not in text_of(solution)


def test_the_leg_of_an_isosceles_trapezoid_takes_one_step(sketch):
    points = {"A": (0, 0), "B": (11, 0), "C": (8, 4), "D": (3, 4)}
    figure = sketch(points, "AB BC CD DA", facts=["AB = 11", "CD = 5"])
    solution = solve(figure, "ABCD is an isosceles trapezoid with perimeter 26. Find BC.")
    assert (solution.answer, len(solution.steps)) == (5, 1)


def test_no_step_says_which_side_is_the_top_base(sketch):
    points = {"A": (0, 0), "B": (9, 0), "C": (5, 4), "D": (0, 4)}
    figure = sketch(points, "AB BC CD DA", facts=["AD = 4", "AD ⊥ AB", "AB ∥ DC"])
    question = "The sum of the top base and the bottom base of the trapezoid is 14. Find its area."
    solution = solve(figure, question)
    assert solution.answer == 28 and "Let" not in text_of(solution)


def test_a_diagonal_of_a_regular_polygon_has_a_working(sketch):
    turns = {name: math.radians(30 * i) for i, name in enumerate("ABCDEFGHJKLM")}
    points = {name: (9 * math.cos(turn), 9 * math.sin(turn)) for name, turn in turns.items()}
    figure = sketch(points, "AB BC CD DE EF FG GH HJ JK KL LM MA AE")
    solution = solve(figure, "ABCDEFGHJKLM is a regular polygon. Find ∠BAE.")
    assert (solution.answer, solution.status) == (45, "verified")
    assert "3 × 180°/12" in text_of(solution)


def test_a_join_is_the_reason_for_a_change_in_perimeter(sketch):
    points = {"A": (0, 0), "B": (4, 0), "C": (9, 0), "D": (8, 3), "E": (4, 3), "F": (1, 3)}
    question = "Two trapezoids are joined. The total perimeter decreased by 6 cm. Find BE."
    solution = solve(sketch(points, "AC CD DF FA BE"), question)
    assert solution.answer == 3 and "a side of both pieces" in solution.steps[-1].reason


def test_a_semicircle_is_half_its_circle_whichever_way_it_turns():
    half = apply("/", apply("*", Pi(), _halved(apply("-", 360, 180))), 360)
    assert _halved(half) == apply("*", apply("/", 1, 2), Pi())


def test_a_percentage_has_its_sign_on_every_side():
    question = "The length and width of a rectangle are each increased by 10%."
    last = solve(f"{question} By what percent does its area increase?").steps[-1].statement
    assert all(side.endswith("%") for side in last.split(" = ")) and last.endswith("100% = 21%")


def test_the_last_step_rounds_to_the_answer():
    solution = solve("A circle has radius 3 m. Find its circumference to 1 decimal place.")
    assert solution.text.endswith("18.8 m") and solution.steps[-1].statement.endswith("18.8496 m")


def test_a_page_lists_facts_as_a_teacher_would():
    page = solve("In △ABC, ∠A = 50° and ∠B = 60°. Find ∠C.")._repr_html_()
    assert "= 50° [question]" in page and "polygon" not in page


def test_a_torn_corner_is_drawn_where_its_sides_meet(sketch):
    points = {"A": (0, 0), "B": (12, 0), "P1": (3, 3), "P2": (5, 1), "P3": (10, 2)}
    figure = sketch(points, "AB AP1 P1P2 P2P3 P3B", facts=["∠BAP1 = 30", "∠ABP3 = 55"])
    solution = solve(figure, "A corner of the triangle is torn off. Find the missing angle.")
    at = {point.name: complex(point.x, point.y) for point in solution.figure.points}
    a, b, top = at["A"], at["B"], min(at.values(), key=lambda spot: spot.imag)
    assert solution.answer == 95
    assert top == pytest.approx(a + (b - a) * (1 - 1j) / 2, abs=2)


def test_a_construction_takes_no_letter_of_the_unread_words(l_shape):
    solution = solve(l_shape, "Work out the area of the shape. HM wobbles.")
    assert solution.answer == 46 and re.search(r"Extend .* at [^HM] ", text_of(solution))


def test_a_polygon_of_many_sides_is_not_cut_into_a_fan_from_every_point():
    def fans(count, budget):
        turns = {f"P{i}": math.tau * i / count for i in range(count)}
        points = {name: Point(math.cos(turn), math.sin(turn)) for name, turn in turns.items()}
        outline = Sketch(Resolved(points, (), (), (), number(0), ()), points)
        outline.measured = [tuple(points)]
        return len(list(polygon_claims(Quantities(outline), budget)))

    assert (fans(8, Budget()), fans(40, Budget())) == (8, 0)
    with pytest.raises(ExhaustedError):
        fans(8, Budget(5))


def test_a_trapezoid_with_an_axis_needs_no_congruent_triangles(sketch):
    points = {"A": (0, 0), "E": (6, 0), "B": (12, 0), "C": (9, 4), "F": (6, 4), "D": (3, 4)}
    facts = ["AE = EB", "DF = FC", "EF ⊥ AB", "EF ⊥ DC", "AD = 5"]
    solution = solve(sketch(points, "AB BC CD DA EF", facts=facts), "Find BC.")
    assert solution.answer == 5 and text_of(solution) == "BC = AD = 5 (symmetry about EF)"


def test_the_one_radius_of_a_circles_area_is_not_introduced(sketch):
    points = {"O": (0, 0), "A": (3, 0), "Q": (9, 0), "B": (11, 0)}
    figure = sketch(points, "OA QB", "OA QB", facts=["OA = 3", "QB = 2"])
    solution = solve(figure, "Find the area of circle O.")
    assert solution.answer == pytest.approx(9 * math.pi) and len(solution.steps) == 1


def test_a_root_is_turned_down_for_what_it_would_make_negative(stated):
    solution = solve_problem(stated("AB = x - 3; BC = x - 1; AB × BC = 8", "x"))
    assert solution.answer == 5 and "the root −1 would not make" in text_of(solution)


def test_triangles_are_congruent_by_what_is_given_and_not_by_the_answer(sketch):
    points = {"A": (0, 0), "B": (8, 0), "C": (8, 8), "D": (0, 8), "E": (14, 0), "F": (0, 2)}
    question = "ABCD is a square of area 64. CE ⊥ CF, and the area of △CEF is 50. Find BE."
    solution = solve(sketch(points, "AE BC CD DA CE CF EF"), question)
    assert solution.answer == pytest.approx(6) and len(solution.steps) <= 6, text_of(solution)


def test_an_assumption_that_the_working_does_without_gets_no_step(stated):
    problem = stated("AB ⊥ BC; AB = 3; BC = 4; CD ⊥ AC", "AC")
    facts = (*problem.facts[:-1], replace(problem.facts[-1], origin="assumed"))
    solution = solve_problem(replace(problem, facts=facts))
    assert solution.answer == 5 and "assumed" not in text_of(solution)


def test_equations_whose_formulas_outgrow_their_limit_are_solved_by_values(monkeypatch):
    monkeypatch.setattr("geotrace.solver.derivation.planning.MAX_NODES", 0)
    solution = solve("A rectangle has perimeter 26 and area 36. Find the length of its diagonal.")
    assert (solution.answer, solution.status) == (pytest.approx(math.sqrt(97)), "verified")


def test_a_sum_of_angles_is_found_as_a_whole():
    solution = solve("In △ABC, ∠A = ∠C and ∠B = 40°. Find ∠A + ∠C.")
    assert solution.answer == 140 and "isosceles" not in text_of(solution), text_of(solution)


def test_a_step_that_was_taken_back_is_written_again_where_it_is_needed():
    given = "In rectangle ABCD, AD = 3, P is on AB, and DP and DB trisect ∠ADC."
    solution = solve(f"{given} Find the perimeter of △BDP.")
    assert (solution.answer, solution.status) == (pytest.approx(6 + 4 * math.sqrt(3)), "verified")


def test_cutting_corners_is_said_to_keep_the_perimeter():
    solution = solve(
        "A square of side 2 cm is cut from each corner of a 13 cm by 9 cm rectangle. "
        "What is the perimeter of the remaining shape?"
    )
    assert solution.steps[-1].statement == "perimeter of what is left = 44 cm"
    assert "each cut corner" in solution.steps[-1].reason


def test_the_vertex_that_faces_side_b_is_called_b(sketch):
    points = {"P1": (0, 6), "P2": (0, 0), "P3": (8, 0)}
    facts = ["P1P2 = 6", "P1P3 = 10", "P2P3 = b", "P1P2 ⊥ P2P3"]
    solution = solve(sketch(points, "P1P2 P2P3 P3P1", facts=facts), "Find b.")
    assert (solution.answer, solution.letters["P1"]) == (8, "B")
    assert solution.steps[0].statement.startswith("b = AC")


def test_identical_rectangles_need_no_chain_of_congruences(sketch):
    xs = {"A": 0, "E": 2, "F": 4, "B": 6}
    points = {name: (x, 5) for name, x in xs.items()} | {"D": (0, 0), "N": (3, 0), "C": (6, 0)}
    points |= {"G": (0, 2), "H": (2, 2), "M": (3, 2), "J": (4, 2), "K": (6, 2)}
    figure = sketch(points, "AB BC CD DA GK EH FJ MN")
    question = "Rectangle ABCD is made up of 5 congruent rectangles. Find AB/BC."
    solution = solve(figure, question)
    assert solution.answer == pytest.approx(6 / 5) and len(solution.steps) <= 7, text_of(solution)


def test_coordinates_with_an_unknown_replace_a_tedious_working():
    solution = solve("In rectangle ABCD, P is on BC. BP = 3, CP = 2 and tan ∠APD = 1. Find AB.")
    assert (solution.answer, solution.status) == (pytest.approx(6), "verified")
    assert len(solution.steps) <= 8 and "solving the equations together" not in text_of(solution)
