"""The one-line grammar of facts and expressions."""

import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from geotrace.algebra.expression import (
    COUNTED,
    Measure,
    Operation,
    Part,
    Pi,
    Unknown,
    angle,
    evaluate,
    length,
    number,
)
from geotrace.errors import FactError
from geotrace.figure.facts import Equation, Relation, same_quantity
from geotrace.figure.grammar import parse_expression, parse_fact, parse_facts, point_name
from geotrace.figure.kinds import MEASURES, RELATIONS

SPELLINGS = {
    "∠ABC = 50": [
        "∠ABC=50°",
        "<ABC = 50º",
        "angle ABC is 50 degrees",
        "m∠ABC = 50˚.",
        r"$m \angle A B C = 50^{\circ}$",
        r"\(\angle ABC=50^\circ\)",
        "∠ＡＢＣ＝５０°",
        "“∠ABC\u00a0=\u200b 50”",
        "&ang;ABC = 50&deg;",
    ],
    "AB = 4√3": ["AB=4sqrt(3)", r"\overline{AB} = 4\sqrt{3}\text{ cm}", "|AB| = 4 √{3} in."],
    "AB ∥ CD": ["AB || CD", "AB//CD", r"AB \parallel CD", "AB is parallel to CD"],
    "AB ⊥ CD": ["AB _|_ CD", r"\overline{AB}\perp\overline{CD}", "AB perpendicular CD"],
    "arc AB = 3x + 20": [r"m \widehat{AB} = (3x+20)^\circ", r"\overset{\frown}{AB}=3 x + 20"],
    "A′O₁ = 2y - 5": ["A'O1 = 2y−5", "A’O_1 = 2y – 5", r"A^{\prime}O_{1} = 2y-5"],
    "△ABC ∼ △DEF": ["ΔABC ~ ΔDEF", "triangle ABC is similar to triangle DEF"],
    "area(△ABC) = 1200": ["area of ABC = 1,200 cm²", "Area(ABC) = 1200 square feet"],
    "line l ∥ line m": ["ℓ ∥ m", r"\ell \parallel m"],
    "AB = 5": ["AB = 5m", "AB = 5 m"],
    "AB = 5 × m + 1": ["AB = 5m + 1"],
    "AB = CD": [r"\overline{AB} \cong \overline{CD}"],
    "90 < ∠A": ["∠A > 90°"],
    "AB ≤ 2x": ["AB <= 2x", "2x ≥ AB"],
    "AB ≠ CD": ["AB != CD"],
    "y(A) = -2": ["y(A)=−2"],
    "area(shaded 0 2) = area(⊙OA)": ["area of shaded 0 2 = area(circle OA)"],
    "α = 40": ["∠α = 40°"],
}


@pytest.mark.parametrize(
    ("standard", "typed"), [(key, text) for key, texts in SPELLINGS.items() for text in texts]
)
def test_every_spelling_gives_the_same_fact(standard, typed):
    assert str(parse_fact(typed)) == standard
    assert parse_fact(typed) == parse_fact(standard)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        (r"2\frac{1}{2}", 2.5),
        ("2 1/2", 2.5),
        ("2½", 2.5),
        (r"\frac34", 0.75),
        (r"\frac{3\sqrt{2}}{2}", 3 / math.sqrt(2)),
        ("25π/2", 12.5 * math.pi),
        ("8 - 2 - 1", 5),
        ("8 ÷ 2 ÷ 2", 2),
        ("-2²", -4),
        ("2^3^2", 512),
        ("3 : 4", 0.75),
        ("35°30′", 35.5),
        ("2 sin 30°", 1),
        ("2(1 + .5)", 3),
        ("1e-05", 0.00001),
    ],
)
def test_numbers_have_their_values(text, value):
    assert evaluate(parse_expression(text)) == pytest.approx(value)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("AB =", "cannot read|incomplete"),
        ("AB = 1,5", 'cannot read ",5"'),
        ("AB = 9^9^9^9", "exponent"),
        ("AB = ((9^9)^9)^9", "too large"),
        ("AB = 1/0", "divides by zero"),
        ("AB = √(1 - 2)", "not a real number"),
        ("AB = " + "(" * 99 + "1" + ")" * 99, "nested"),
        ("AB = " + "1+" * 200 + "1", "terms"),
        ("AB = " + "9" * 99, "digits"),
        ("AB = " + "1" * 600, "500 characters"),
        (r"AB = \sqrt[x]{8}", "cannot read"),
        ("AB = __import__('os')", "cannot read"),
        ("∠ABA = 3", "twice"),
        ("3 = 3", "names nothing"),
        ("ABC is a square", "4 corners"),
        ("AB = BC = 3", "2 facts"),
    ],
)
def test_a_bad_fact_is_refused_in_one_line(text, cause):
    with pytest.raises(FactError, match=cause) as refusal:
        parse_fact(text)
    assert "\n" not in str(refusal.value)


def test_chains_and_ratios_give_several_facts():
    assert list(map(str, parse_facts("AB = BC = 3"))) == ["AB = 3", "BC = 3"]
    assert list(map(str, parse_facts("a : b : c = 1 : 2 : 3"))) == ["a/b = 1/2", "b/c = 2/3"]


def test_unlabelled_points_keep_plain_digits():
    assert [point_name(x) for x in ("P12", "P_1", "O1", "B''")] == ["P12", "P₁", "O₁", "B′′"]


def _example(kind, letters):
    if kind == COUNTED:
        return Part(kind, ("n",))
    sizes = {"point": 1, "circle": 1, "angle": 3, "sector": 3, "major_sector": 3}
    sizes |= {"figure": 0, "shaded": 0, "unshaded": 0}
    return Part(kind, tuple(letters[: sizes.get(kind, 2)]))


def _examples(slots, corners=3):
    """Arguments that try each kind of part in each slot."""
    for turn in range(max(map(len, slots))):
        kinds = [slot[turn % len(slot)] for slot in slots]
        yield tuple(
            Part(kind, tuple(letters[:corners])) if kind == "polygon" else _example(kind, letters)
            for kind, letters in zip(kinds, ("ABCD", "EFGH", "KLMN"), strict=False)
        )


def test_every_relation_and_measure_reads_back():
    facts = [
        Relation(kind, args)
        for kind, form in RELATIONS.items()
        for args in _examples(form.args, form.corners or 3)
    ]
    facts += [
        Equation(Measure(kind, args), number(2))
        for kind, slots in MEASURES.items()
        for args in _examples(slots)
    ]
    assert [parse_fact(str(fact)) for fact in facts] == facts


LEAVES = st.sampled_from(
    [number(2), number("0.25"), Pi(), length("A", "B′"), length("P1", "P2"), angle("1")]
    + [angle("A", "B", "C"), *map(Unknown, "xamθ")]
)
EXPRESSIONS = st.recursive(
    LEAVES,
    lambda inner: (
        st.builds(Operation, st.sampled_from("+-*/"), st.tuples(inner, inner))
        | st.builds(Operation, st.sampled_from(["neg", "sqrt", "sin"]), st.tuples(inner))
        | st.builds(Operation, st.just("^"), st.tuples(LEAVES, st.just(number(2))))
    ),
    max_leaves=8,
)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(EXPRESSIONS)
def test_any_expression_reads_back(expression):
    try:
        assert parse_expression(str(expression)) == expression
    except FactError as error:
        assert "zero" in str(error) or "real" in str(error)


@pytest.mark.parametrize(
    ("first", "second", "same"),
    [
        ("AB = 6", "BA = 2x", True),
        ("AB = 6", "8 = AB", True),
        ("∠ABC = 50", "∠CBA = 60", True),
        ("AB ⊥ BC", "∠CBA = 80", True),
        ("radius(⊙O) = 2", "diameter(⊙O) = 5", True),
        ("area(ABCD) = 2", "area(CBAD) = 5", True),
        ("x = 2", "x = 3", True),
        ("AB = 6", "AB = CD", False),
        ("∠ABC = 50", "∠BAC = 50", False),
        ("AB = x", "CD = x", False),
        ("AB ∥ CD", "AB ⊥ CD", False),
    ],
)
def test_a_fact_corrects_only_one_about_the_same_quantity(first, second, same):
    assert same_quantity(parse_fact(first), parse_fact(second)) == same
