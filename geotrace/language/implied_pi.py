"""The value of π that a question's own numbers were made with."""

from __future__ import annotations

import math
from collections.abc import Iterable
from fractions import Fraction

from geotrace.algebra.expression import Measure, Number
from geotrace.algebra.units import unitless
from geotrace.figure.facts import Equation, Fact

SCHOOL_PI = Fraction("3.14")


def implied_pi(facts: Iterable[Fact]) -> Fraction | None:
    """3.14, if a circle's circumference or area has decimals, and is just what that value gives
    for a diameter or a radius in tenths. Fewer than 1 in 100 other numbers would be."""
    for fact in facts:
        if not (isinstance(fact, Equation) and isinstance(fact.left, Measure)):
            continue
        size = unitless(fact.right)
        if fact.left.args[0].kind != "circle" or not isinstance(size, Number):
            continue
        tenths = size.value / SCHOOL_PI * (10 if fact.left.kind == "perimeter" else 100)
        if size.value.denominator == 1 or tenths.denominator > 1 or tenths < 0:
            continue
        is_square = math.isqrt(int(tenths)) ** 2 == tenths
        if fact.left.kind == "perimeter" or fact.left.kind == "area" and is_square:
            return SCHOOL_PI
    return None
