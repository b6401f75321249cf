"""Exact numbers, roots and formulas, against sympy."""

import random
import re
from fractions import Fraction

import pytest
import sympy

from geotrace.algebra.expression import Operation, Pi, Unknown, apply, evaluate, number
from geotrace.algebra.formula import Formula
from geotrace.algebra.polynomial import Polynomial
from geotrace.algebra.real import Real, exactly
from geotrace.algebra.roots import real_roots
from geotrace.errors import FactError

# Closed forms are compared to so many digits, which no decimal that is merely close would pass.
DIGITS = 50
SYMPY = {
    "+": lambda a, b: a + b,
    "-": lambda a, b: a - b,
    "*": lambda a, b: a * b,
    "/": lambda a, b: a / b,
    "^": lambda a, b: a**b,
    "sqrt": sympy.sqrt,
    "sin": lambda a: sympy.sin(sympy.rad(a)),
    "cos": lambda a: sympy.cos(sympy.rad(a)),
    "tan": lambda a: sympy.tan(sympy.rad(a)),
}


def in_sympy(node):
    if isinstance(node, Operation):
        return SYMPY[node.op](*map(in_sympy, node.args))
    return (
        sympy.pi if node == Pi() else sympy.Rational(node.value.numerator, node.value.denominator)
    )


def read_back(closed_form):
    text = re.sub(r"√(\d+)", r"sqrt(\1)", closed_form).replace("√", "sqrt").replace("π", "pi")
    return sympy.sympify(re.sub(r"(?<=[\d)])(?=[sp])", "*", text).replace("^", "**"), rational=True)


def is_same(closed_form, expected):
    return abs((read_back(closed_form) - expected).evalf(DIGITS, maxn=DIGITS)) < 10.0 ** (
        15 - DIGITS
    )


def random_expression(rng, depth):
    if not depth:
        ratio = apply(rng.choice(["sin", "cos", "tan"]), rng.choice([15, 30, 45, 60, 75, 120, 135]))
        fraction = number(Fraction(rng.randint(1, 30), rng.choice([1, 1, 2, 3, 10])))
        return rng.choice([fraction, fraction, apply("sqrt", fraction), ratio, Pi()])
    first, second = (random_expression(rng, rng.randrange(depth)) for _ in range(2))
    op = rng.choice(["+", "-", "*", "/", "^", "sqrt"])
    if op == "sqrt":
        return apply(op, apply("^", first, 2) if rng.random() < 0.5 else first)
    return apply(op, first, rng.choice([2, 3, -1]) if op == "^" else second)


def test_values_and_closed_forms_are_sympys():
    rng, exact = random.Random(0), 0
    for _ in range(300):
        expression = random_expression(rng, 3)
        try:
            evaluate(expression)
            result = exactly(expression)
        except (FactError, ZeroDivisionError):
            continue
        expected = in_sympy(expression)
        assert result.value == pytest.approx(float(expected), rel=1e-9, abs=1e-7), expression
        if closed_form := result.closed_form():
            exact += 1
            assert is_same(closed_form, expected), (str(expression), closed_form)
    assert exact > 200


@pytest.mark.parametrize("opposite, adjacent", [(3, 4), (1, 1), (1, 2), (5, 12), (7, 11)])
def test_the_ratios_of_a_sum_of_inexact_angles_are_sympys(opposite, adjacent):
    angle = Real.of(Fraction(opposite, adjacent)).atan() * 2 + 30
    expected = 2 * sympy.atan(sympy.Rational(opposite, adjacent)) + sympy.pi / 6
    assert is_same(angle.sin().closed_form(), sympy.sin(expected))
    assert is_same(angle.cos().closed_form(), sympy.cos(expected))


def test_the_real_roots_of_polynomials_are_sympys():
    rng, x = random.Random(0), sympy.Symbol("x")
    for _ in range(40):
        quadratic = rng.randint(1, 4) * x**2 + rng.randint(-9, 9) * x + rng.randint(-20, 9)
        product = sympy.Poly(
            quadratic * rng.choice([1, rng.randint(1, 3) * x - rng.randint(1, 9)]), x
        )
        polynomial = Polynomial(((0,) * power, Real.of(int(c))) for (power,), c in product.terms())
        found = {root.closed_form(): root.value for root in real_roots(polynomial)}
        expected = sorted(set(product.real_roots()), key=float)
        assert len(found) == len(expected), product
        assert all(map(is_same, sorted(found, key=found.get), expected)), product


def test_a_formula_in_its_normal_form_is_the_same_function():
    rng, (a, b, c) = random.Random(0), (Unknown(str(i)) for i in range(3))

    def made(depth):
        if not depth:
            return rng.choice([a, b, c, number(rng.randint(2, 9))])
        return apply(rng.choice("+-*/"), made(depth - 1), made(rng.randrange(depth)))

    for _ in range(200):
        expression = made(3)
        first, second = ({leaf: rng.uniform(1, 9) for leaf in (a, b, c)} for _ in range(2))
        leaves = [Formula.opaque(leaf, Real(value)) for leaf, value in first.items()]
        try:
            expected = evaluate(expression, second)
        except FactError:
            continue
        normal = Formula.of(expression, leaves.__getitem__).expression
        assert evaluate(normal, second) == pytest.approx(expected, abs=1e-9), expression
