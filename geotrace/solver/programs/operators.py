"""The operators of both program languages."""

from __future__ import annotations

import operator
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce
from typing import Any, Literal

from geotrace.algebra.real import PI, Real
from geotrace.solver.programs.terms import Term

Language = Literal["geoqa", "pgps9k"]

MAX_STEPS = 200
# `Sum` and `Multiple` take any number of operands up to this.
MAX_OPERANDS = 64


@dataclass(frozen=True)
class Operator:
    """An operator and the operand counts that it takes. In GeoQA's language `meaning` gives the
    step's result; in PGPS9K's, the two sides of the step's equation."""

    name: str
    arities: tuple[int, ...]
    meaning: Callable[..., Any]


CONSTANTS = {
    "C_0": Real.of(30),
    "C_1": Real.of(60),
    "C_2": Real.of(90),
    "C_3": Real.of(180),
    "C_4": Real.of(360),
    "C_5": PI,
    "C_6": Real.of(Fraction("0.618")),
}


def _of_circle(whole: Callable[[Term], Term]) -> Callable[..., tuple[Term, Term]]:
    """The equation for a whole circle or, given an angle in the middle, for that share of it."""
    return lambda size, *rest: (
        whole(size) * rest[0] / 360 if len(rest) == 2 else whole(size),
        rest[-1],
    )


_ANY = tuple(range(2, MAX_OPERANDS + 1))

_GEOQA = (
    Operator("g_equal", (1,), lambda a: a),
    Operator("g_double", (1,), lambda a: a * 2),
    Operator("g_half", (1,), lambda a: a / 2),
    Operator("g_add", (2,), operator.add),
    Operator("g_minus", (2,), lambda a, b: abs(a - b)),
    Operator("g_mul", (2,), operator.mul),
    Operator("g_divide", (2,), operator.truediv),
    Operator("g_sin", (1,), Real.sin),
    Operator("g_cos", (1,), Real.cos),
    Operator("g_tan", (1,), Real.tan),
    Operator("g_asin", (1,), Real.asin),
    Operator("g_acos", (1,), Real.acos),
    Operator("gougu_add", (2,), lambda a, b: (a * a + b * b).sqrt()),
    Operator("gougu_minus", (2,), lambda a, b: abs(a * a - b * b).sqrt()),
    Operator("g_bili", (3,), lambda a, b, c: c * a / b),
    Operator("cal_circle_area", (1,), lambda r: r * r * PI),
    Operator("cal_circle_perimeter", (1,), lambda r: r * PI * 2),
    Operator("cal_cone", (2,), lambda a, b: a * b * PI),
)

_PGPS9K = (
    Operator("Sum", _ANY, lambda *a: (reduce(operator.add, a[:-1]), a[-1])),
    Operator("Multiple", _ANY, lambda *a: (reduce(operator.mul, a[:-1]), a[-1])),
    Operator("Equal", (2,), lambda a, b: (a, b)),
    Operator("Ratio", (3, 4), lambda a, b, *c: ((a / b) ** c[0] if len(c) == 2 else a / b, c[-1])),
    Operator("Proportion", (4, 5), lambda a, b, c, d, e=1: ((a / b) ** e, c / d)),
    Operator("Median", (3,), lambda a, b, c: (a + c, b * 2)),
    Operator("Geo_Mean", (3,), lambda a, b, c: (a * b, c**2)),
    Operator("Gougu", (3,), lambda a, b, c: (a**2 + b**2, c**2)),
    Operator("Gsin", (3,), lambda a, b, c: (a / b, c.sin())),
    Operator("Gcos", (3,), lambda a, b, c: (a / b, c.cos())),
    Operator("Gtan", (3,), lambda a, b, c: (a / b, c.tan())),
    Operator("Cos_Law", (4,), lambda a, b, c, d: (a**2, b**2 + c**2 - b * c * d.cos() * 2)),
    Operator("Sin_Law", (4,), lambda a, b, c, d: (a.sin() / b, c.sin() / d)),
    Operator("Iso_Tri_Ang", (2,), lambda a, b: (a + b * 2, 180)),
    Operator("Chord2_Ang", (3,), lambda a, b, c: (a, (b + c) / 2)),
    Operator("TanSec_Ang", (3,), lambda a, b, c: (a, (c - b) / 2)),
    Operator("Tria_BH_Area", (3,), lambda a, b, c: (a * b / 2, c)),
    Operator("Kite_Area", (3,), lambda a, b, c: (a * b / 2, c)),
    Operator("Tria_SAS_Area", (4,), lambda a, b, c, d: (a * c * b.sin() / 2, d)),
    Operator("Para_Area", (3,), lambda a, b, c: (a * b, c)),
    Operator("Rect_Area", (3,), lambda a, b, c: (a * b, c)),
    Operator("Rhom_Area", (3,), lambda a, b, c: (a * b * 2, c)),
    Operator("Trap_Area", (4,), lambda a, b, c, d: ((a + b) * c / 2, d)),
    Operator("PRK_Perim", (3,), lambda a, b, c: ((a + b) * 2, c)),
    Operator("Circle_R_Circum", (2, 3), _of_circle(lambda r: r * PI * 2)),
    Operator("Circle_D_Circum", (2, 3), _of_circle(lambda d: d * PI)),
    Operator("Circle_R_Area", (2, 3), _of_circle(lambda r: r**2 * PI)),
    Operator("Circle_D_Area", (2, 3), _of_circle(lambda d: d**2 * PI / 4)),
    Operator("ArcSeg_Area", (3,), lambda r, a, s: (r**2 * (a * PI / 360 - a.sin() / 2), s)),
    Operator("Ngon_Angsum", (2,), lambda n, s: ((n - 2) * 180, s)),
    Operator("RNgon_B_Area", (3,), lambda n, b, s: (n * b**2 / ((180 / n).tan() * 4), s)),
    Operator("RNgon_L_Area", (3,), lambda n, r, s: (n * r**2 * (360 / n).sin() / 2, s)),
    Operator("RNgon_H_Area", (3,), lambda n, h, s: (n * h**2 * (180 / n).tan(), s)),
    Operator("Get", (1,), lambda a: a),
)

OPERATORS: dict[Language, dict[str, Operator]] = {
    "geoqa": {entry.name: entry for entry in _GEOQA},
    "pgps9k": {entry.name: entry for entry in _PGPS9K},
}
