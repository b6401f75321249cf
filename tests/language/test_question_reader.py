"""The question reader: what a question says, in the one-line grammar of facts."""

import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from geotrace.algebra.units import LENGTH, bare
from geotrace.errors import FactError, QuestionError
from geotrace.figure.facts import with_sides
from geotrace.figure.figure import Figure, NamedPoint
from geotrace.figure.geometry import Point, Segment
from geotrace.figure.grammar import parse_fact
from geotrace.language import read_facts, read_question
from geotrace.language.posing import pose
from geotrace.language.terminals import GRAMMAR_WORDS


def said(facts, unit="cm"):
    plain = (with_sides(fact, lambda side: bare(side, {LENGTH: unit})) for fact in facts)
    return {str(fact) for fact in plain if getattr(fact, "kind", "") != "polygon"}


def drawn(lines, **points):
    return Figure(
        400,
        400,
        points=tuple(NamedPoint(name, *spot) for name, spot in points.items()),
        segments=tuple(Segment(Point(*points[a]), Point(*points[b])) for a, b in lines.split()),
    )


@pytest.mark.parametrize(
    "question",
    [
        "In △PQR, ∠PQR = 41°, QR = 2√3 cm and ST ∥ QR. Find ∠S.",
        r"In $\triangle PQR$, $m\angle PQR=41^\circ$, $\overline{QR}=2\sqrt{3}$ and "
        r"$\overline{ST}\parallel\overline{QR}$. What is $m\angle S$?",
        r"In \triangle P Q R, m \angle P Q R = 41, Q R = 2 \sqrt { 3 }, S T \parallel Q R. "
        r"Find m \angle S.",
        "In triangle PQR, angle PQR is 41 degrees, the length of QR is 2sqrt(3), and ST is "
        "parallel to QR. Calculate the measure of angle S.",
        "As shown in the figure, in triangle PQR, it is known that angle PQR = 41.0, "
        "QR = 2√{3.0}, ST parallel  QR, then the degree of angle S is ()",
        "In ΔPQR ，<PQR＝41º ，QR=2√3；ST||QR。\r\n\tFind  <S ?",
        "in triangle pqr, angle pqr = 41, qr = 2√3 and st || qr. find angle s",
        "IN TRIANGLE PQR, ANGLE PQR = 41, QR = 2√3 AND ST || QR. FIND ANGLE S.",
        "\ufeff“In △PQR, ∠PQR = 41°, QR = 2√3 and ST // QR. ∠S = ____”",
        "12. In △PQR, ∠PQR = 41°, QR = 2√3 and ST ∥ QR. Find ∠S. (3 marks)",
        "Q4: In △PQR, ∠PQR = 41°, QR = 2√3 and ST ∥ QR. Find ∠S.\nA. 30° B. 41° C. 49° D. 60°",
    ],
)
def test_the_way_of_writing_changes_nothing(question):
    reading = read_question(question)
    assert said(reading.facts) == {"∠PQR = 41", "QR = 2√3", "ST ∥ QR"}
    assert (str(reading.goal), reading.unread) == ("∠S", ())


CLAUSES = {
    # A comma parts two clauses, unless it can only be a list's.
    "KL parallel MN, KN bisects angle LKM": "KL ∥ MN; KN bisects ∠LKM",
    "KL ⊥ MN, PQ ⊥ MN": "KL ⊥ MN; PQ ⊥ MN",
    "connect KL, MN is tangent to circle O": "MN is tangent to ⊙O",
    "P, Q are on KL and KM of triangle KLM, and PQ parallel LM": "P on KL; Q on KM; PQ ∥ LM",
    "a ∥ b ∥ c": "line a ∥ line b; line b ∥ line c",
    "PQ meets KL at P and KM at Q": "P on KL; Q on KM",
    "the chords KL and MN of ⊙O meet at P": (
        "K on ⊙O; L on ⊙O; M on ⊙O; N on ⊙O; P on KL; P on MN"
    ),
    "TK and TL are tangents of circle O, the tangent points are K and L": (
        "TK is tangent to ⊙O at K; TL is tangent to ⊙O at L"
    ),
    "TK cuts circle O at K": "TK is tangent to ⊙O at K",
    "passing point K to draw the tangent of circle O and it intersects the extended line of "
    "LM at point T": "KT is tangent to ⊙O; M on LT",
    "⊙O is the circumcircle of △KLM": "K on ⊙O; L on ⊙O; M on ⊙O",
    "the circle with K as the center and KL as the radius intersects LM at P": (
        "L on ⊙K; P on ⊙K; P on LM"
    ),
    "KH is an altitude of △KLM": "KH ⊥ LM; H on line LM",
    "KP perpendicular LM, the foot of perpendicular is P": "KP ⊥ LM; P on line LM",
    "in Rttriangle KLM, MP is the midline on the hypotenuse KL": (
        "△KLM is a right triangle; MK ⊥ ML; P is the midpoint of KL"
    ),
    "the bisectors of ∠KLM and ∠KML intersect at I": "LI bisects ∠KLM; MI bisects ∠KML",
    "the perpendicular bisector of KL intersects KM at P": "PK = PL; P on KM",
    "the diagonals of diamond KLMN intersect at P": "KLMN is a rhombus; P on KM; P on LN",
    "G is the center of gravity of △KLM": "G is the centroid of △KLM",
    "extend KL to P so that LP = 2KL": "L on KP; LP = 2 × KL",
    "P divides KL in the ratio 2:3": "P on KL; KP/PL = 2/3",
    "∠K : ∠L : ∠M = 2 : 3 : 4": "∠K/∠L = 2/3; ∠L/∠M = 3/4",
    "KL is 3 cm longer than twice MN": "KL = 2 × MN + 3",
    "the radii of ⊙P and ⊙Q are 2 and 7, respectively": "radius(⊙P) = 2; radius(⊙Q) = 7",
    "∠1 and ∠2 are supplementary": "∠1 + ∠2 = 180",
    "S_{△KLM} = 6 and sinK = frac {3.0}{5.0}": "area(△KLM) = 6; sin(∠K) = 3/5",
    "arc KL = 2π": "length(arc KL) = 2π",
    "KL ≠ 5 and MN is at least 3": "KL ≠ 5; 3 ≤ MN",
    "KL = 3 \\mathrm{~cm}": "KL = 3",
    "K and L are points on the circumference of a circle, centre O": "K on ⊙O; L on ⊙O",
    "quadrilateral KLMN is drawn to circumscribe circle O": (
        "⊙O is inscribed in KLMN; KL is tangent to ⊙O; LM is tangent to ⊙O; "
        "MN is tangent to ⊙O; NK is tangent to ⊙O"
    ),
    "KL and MN, when produced, meet at P": "L on KP; N on MP",
    "sides KL and NM of quadrilateral KLMN are extended to meet at P": "P on line KL; P on line NM",
    "KL is extended through K to P": "K on LP",
    "P lies on the extension of KL past K": "K on LP",
    "in ⊙O, secant PKL is drawn from P": "K on PL; K on ⊙O; L on ⊙O",
    "KLMN has right angles at K and L": "∠NKL = 90; ∠KLM = 90",
    "KLMN is a rhombus of area 8": "KLMN is a rhombus; area(KLMN) = 8",
    "△KLM has side lengths KL = 5 and LM = 6": "KL = 5; LM = 6",
    "P is the midpoint of KL and Q the midpoint of KP": (
        "P is the midpoint of KL; Q is the midpoint of KP"
    ),
    "the medians of △KLM are concurrent at G": "G is the centroid of △KLM",
    "H is the foot of the perpendicular from K to LM": "KH ⊥ LM; H on line LM",
    "in △KLM, H is the foot of the altitude from K": "KH ⊥ ML; H on line ML",
    "P and Q are the projections of T onto lines KL and KM": (
        "TP ⊥ KL; P on line KL; TQ ⊥ KM; Q on line KM"
    ),
    "KL ∥ MN and P lies between the two lines": (
        "KL ∥ MN; P and M are on the same side of KL; P and K are on the same side of MN"
    ),
    "TK is tangent to ⊙O at K, ∠TKL = 50°, and M is in the alternate segment": (
        "TK is tangent to ⊙O at K; ∠TKL = 50; M and T are on opposite sides of KL"
    ),
    "△KLM ∼ △PQR, where K and L correspond to P and Q": "△KLM ∼ △PQR",
    "KL is a common external tangent of ⊙P and ⊙Q": (
        "KL is tangent to ⊙P; KL is tangent to ⊙Q; P and Q are on the same side of KL"
    ),
    "KL is the common chord of ⊙P and ⊙Q": "K on ⊙P; L on ⊙P; K on ⊙Q; L on ⊙Q",
    r"circles $\omega_1$ and $\Omega$ have centers P and Q, and K lies on $\Omega$": "K on ⊙Q",
    "square KLPQ is constructed externally on side KL of △KLM": (
        "KLPQ is a square; P and M are on opposite sides of KL"
    ),
    "trapezoid KLMN has base KL": "KLMN is a trapezoid; KL ∥ MN",
    "K is the point with coordinates (1, 2)": "x(K) = 1; y(K) = 2",
    "the line y = 2x + 1 meets the x-axis at K": "y(K) = 2x(K) + 1; y(K) = 0",
    "K lies on the circle x^2 + y^2 - 2x = 8": ("x(P1) = 1; y(P1) = 0; radius(⊙P1) = √9; K on ⊙P1"),
    "L is the reflection of K in P": "P is the midpoint of KL",
    "△PQR is the image of △KLM after a dilation with scale factor 3": (
        "△KLM ∼ △PQR; scale(△PQR, △KLM) = 3"
    ),
    "P is the point where the diagonals of quadrilateral KLMN meet": "P on KM; P on LN",
    "KL and MN meet in a point on ⊙O": "P1 on KL; P1 on MN; P1 on ⊙O",
    "equilateral △KLP is drawn on side KL of square KLMN, outside the square": (
        "△KLP is regular; KLMN is a square; P and M are on opposite sides of KL"
    ),
    "KL and LM are consecutive sides of a regular pentagon": "KLMP1P2 is regular",
    "segment PQ joins the midpoints of KL and KM": (
        "P is the midpoint of KL; Q is the midpoint of KM"
    ),
    "P is one third of the way from K to L": "P on KL; KP = 1/3 × KL",
    "P is on KL, closer to K": "P on KL; PK < PL",
    "KL subtends an angle of 40° at M": "∠KML = 40",
    "in isosceles △KLM, ∠K is the vertex angle": "△KLM is isosceles; KM = KL",
    "two chords, KL and MN, of ⊙O meet at P": (
        "K on ⊙O; L on ⊙O; M on ⊙O; N on ⊙O; P on KL; P on MN"
    ),
    "the parallel lines KL and MN are 3 cm apart": "KL ∥ MN; distance(KL, MN) = 3",
    "right △KLM has legs KL = 3 and LM = 4": "△KLM is a right triangle; KL = 3; LM = 4; KL ⊥ LM",
    "the tangents from T touch ⊙O at K and L": (
        "TK is tangent to ⊙O at K; TL is tangent to ⊙O at L"
    ),
    "KM and LN bisect each other at P": "P is the midpoint of KM; P is the midpoint of LN",
    "the perpendiculars from K and L to MN are 3 and 4": "distance(K, MN) = 3; distance(L, MN) = 4",
    "KL is a diameter of a circle and M is a point on it": (
        "KL is a diameter of circle; M on circle"
    ),
    "∠K and ∠L have the same measure": "∠K = ∠L",
    "KL and MN meet at P outside ⊙O": "P is outside ⊙O; P on KL; P on MN",
    "K is on the $y$-axis": "x(K) = 0",
    "M is on ⊙O and M is not on the minor arc KL": "M on ⊙O; M on major arc KL",
    "in △KLM, O is its circumcentre": "O is the circumcenter of △KLM",
    "quadrant OKL has OK = 3": "K on ⊙O; L on ⊙O; ∠KOL = 90; OK = 3",
    "KL = 1,5": "KL = 1.5",
    "KL is 50% longer than MN": "KL = (1 + 0.5) × MN",
    "⊙P and ⊙Q are externally tangent": "⊙P is externally tangent to ⊙Q",
    "KLMN is equiangular": "KLMN is equiangular",
    "KL = 2 m and MN = 50 cm": "KL = 200; MN = 50",
    "the height KL of the lamp post above the ground is 4": "KL = 4",
    "fold △KLM along PQ so that K falls at K′ on LM": "K′ on LM; △KPQ ≅ △K′PQ",
    "rotate KL by 40° about K to KL′": "KL = KL′; ∠LKL′ = 40",
    "with K and L as centers and the same radius, draw arcs. The arcs meet at P and Q": (
        "KP = LP; KQ = LQ; KP = KQ"
    ),
}


@pytest.mark.parametrize("clause", CLAUSES)
def test_a_clause_states_its_facts_and_no_others(clause):
    reading = read_question(f"{clause}. Find x.")
    assert said(reading.facts) == set(CLAUSES[clause].split("; "))
    assert (str(reading.goal), reading.unread) == ("x", ())


GOALS = {
    "How long is KL?": "KL",
    "Solve for y.": "y",
    "In what ratio does P divide KL?": "KP/PL",
    "How far is K from L?": "KL",
    "Find the area of the shaded quadrilateral KLMN.": "area(KLMN)",
    "Find the exterior angle KLM.": "∠KLM",
    "Find the area of the segment cut off by the chord KL.": "area(circular segment KL)",
    "then KL:MN = ()": "KL/MN",
    "then the value of tanangle KLM is": "tan(∠KLM)",
    "Find the length of arc KL.": "length(arc KL)",
    "Find the measure of major arc KL.": "major arc KL",
    "What is the circumference of ⊙O?": "circumference(⊙O)",
    "Find the area of the figure.": "area(figure)",
    "Find the area of the shaded region.": "area(shaded)",
    "Find the area of sector OKL.": "area(sector KOL)",
    "Find the distance from P to KL.": "distance(P, KL)",
    "Find the ratio of the area of △KLM to that of △PQR.": "area(△KLM)/area(△PQR)",
    "Find the sum of the two diagonals of rectangle KLMN.": "KM + LN",
    "Find the scale factor from △KLM to △PQR.": "scale(△PQR, △KLM)",
}


@pytest.mark.parametrize("question", GOALS)
def test_the_goal_is_what_is_asked(question):
    reading = read_question(question)
    assert (str(reading.goal), reading.unread) == (GOALS[question], ())


def test_rounding_is_an_instruction_and_no_clause_left_unread():
    reading = read_question("Find x. Round to the nearest hundredth, if necessary.")
    assert (reading.instructions[0].places, reading.unread) == (2, ())


@pytest.mark.parametrize(
    "clause",
    [
        "KL is not parallel to MN",
        "KL is 5 or 7",
        "the wibble of KL is 7",
        "the harmonic mean of KL and MN is 7",
        "the cube of KL = 8",
        "KL = 9^9^9^9",
        "KL = 5 +",
        "KL is 3 times",
        "fold △KLM",
    ],
)
def test_a_clause_that_is_not_understood_blocks_and_states_nothing(clause):
    reading = read_question(f"PQ = 2, {clause}. Find PQ.")
    assert said(reading.facts) == {"PQ = 2"}
    assert reading.unread


def test_a_measure_among_unknown_words_is_used_but_blocks():
    reading = read_question("The wibbly strut KL = 3. Find KL.")
    assert said(reading.facts) == {"KL = 3"}
    assert reading.unread == ("wibbly",)


@pytest.mark.parametrize("aside", ["Then double it", "It is not flat", "Take the other one"])
def test_prose_with_no_name_or_number_is_reported_too(aside):
    assert read_question(f"KL = 3. Find KL. {aside}.").unread


@pytest.mark.parametrize("question", ["Prove that KL = MN.", "Find the wibble of KL."])
def test_a_goal_that_is_not_understood_is_not_replaced_by_a_simpler_one(question):
    reading = read_question(question)
    assert (reading.goal, reading.facts) == (None, ())


def test_the_figure_says_which_sides_a_midsegment_joins():
    figure = drawn("KL LM MK PQ", K=(0, 0), L=(200, 0), M=(100, 160), P=(150, 80), Q=(100, 0))
    reading = read_question("PQ is a midsegment of △KLM. Find PQ.", figure)
    assert said(reading.facts) == {"P is the midpoint of LM", "Q is the midpoint of KL"}
    assert not reading.assumed


def test_a_set_square_has_the_angles_it_is_drawn_with_as_assumptions():
    figure = drawn("KL LM MK", K=(0, 0), L=(180, 0), M=(0, 100))
    reading = read_question("A set square with a 30° angle lies on a ruler. Find ∠1.", figure)
    assert said(reading.assumed) == {"∠LKM = 90", "∠MLK = 30"}
    assert not reading.unread


def test_the_shortest_way_to_a_line_is_assumed_perpendicular():
    reading = read_question("P is a moving point on KL. Find the minimum value of MP.")
    assert (said(reading.assumed), str(reading.goal)) == ({"MP ⊥ KL"}, "MP")


def test_a_users_fact_may_be_a_clause_but_not_a_question():
    assert read_facts("KL=3") == [parse_fact("KL = 3")]
    assert said(read_facts("KL and MN intersect at P")) == {"P on KL", "P on MN"}
    for text in ("Find KL", "KL = 3 and wibble", "KL = 9^9^9^9"):
        with pytest.raises(FactError):
            read_facts(text)


@pytest.mark.parametrize(
    ("question", "cause"), [(" \n", "empty"), ("x" * 4001, "4,000"), (None, "must be text")]
)
def test_an_unusable_question_is_refused(question, cause):
    with pytest.raises(QuestionError, match=cause):
        read_question(question)


def test_the_deadline_covers_the_search_for_instructions(monkeypatch):
    monkeypatch.setattr("geotrace.language.question.Terminals", None)  # It must not get so far.
    with pytest.raises(TimeoutError):
        read_question("Find " + "+".join("1" * 1000), deadline=0)


def test_reading_ends_by_a_count_where_no_phrase_makes_sense():
    with pytest.raises(QuestionError, match="too tangled"):
        read_question("the side of the square and " * 140 + "find it")


@pytest.mark.parametrize("piece", ["A, ", "(", "AB + ", "the sum of AB and ", "midpoint of "])
def test_a_longest_question_of_one_repeated_phrase_is_read_or_refused(piece):
    with contextlib.suppress(QuestionError):
        assert read_question(piece * (4000 // len(piece))).goal is None


COMMON = "A B C O AB BC AC AD ABC ABCD 1 30 x , . and is of"
PIECES = [*sorted(GRAMMAR_WORDS), *COMMON.split() * 12]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=12))
def test_any_words_give_a_reading_whose_facts_read_back(words):
    for fact in (each.fact for each in pose(None, " ".join(words)).facts):
        assert str(parse_fact(str(fact))) == str(fact)


@pytest.mark.parametrize(
    "pasted",
    [
        "**In △ABC, AB = x**2. Find ∠C.**",
        "> In **△ABC**, AB = x ** 2. Find **∠C**.",
        "<p>In <b>△ABC</b>, AB = x².<br/>Find <C.</p>",
    ],
)
def test_markup_that_came_with_a_paste_changes_nothing(pasted):
    plain, found = read_question("In △ABC, AB = x². Find ∠C."), read_question(pasted)
    assert (found.facts, found.goal, found.unread) == (plain.facts, plain.goal, ())
