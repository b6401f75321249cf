"""Expressions and equations as steps of either program language, by tables of patterns."""

from __future__ import annotations

import re
from functools import cache

from geotrace.algebra.expression import (
    Expression,
    Number,
    Operation,
    Unknown,
    apply,
    substitute,
)
from geotrace.figure.grammar import parse_expression
from geotrace.solver.derivation.rearranging import addends

# In a pattern, a letter stands for any expression. The first row that matches is used; one with
# no operator only rewrites.
_GEOQA = (
    ("√(a^2 + b^2)", "gougu_add", "a; b"),
    ("√(a^2 - b^2)", "gougu_minus", "a; b"),
    ("a × √2", "gougu_add", "a; a"),
    ("π × a^2", "cal_circle_area", "a"),
    ("2 × (π × a)", "cal_circle_perimeter", "a"),
    ("π × a × b", "cal_cone", "a; b"),
    ("2a", "g_double", "a"),
    ("a × 2", "g_double", "a"),
    ("a/2", "g_half", "a"),
    ("4a", "", "2 × (2a)"),
    ("8a", "", "2 × (4a)"),
    ("a/4", "", "(a/2)/2"),
    ("a/8", "", "(a/4)/2"),
    ("2a/3", "g_bili", "60; 90; a"),
    ("3a", "g_bili", "90; 30; a"),
    ("a/3", "g_bili", "30; 90; a"),
    ("6a", "g_bili", "180; 30; a"),
    ("a/6", "g_bili", "30; 180; a"),
    ("c × a/b", "g_bili", "a; b; c"),
    ("a + b", "g_add", "a; b"),
    ("a - b", "g_minus", "a; b"),
    ("a × b", "g_mul", "a; b"),
    ("a/b", "g_divide", "a; b"),
    ("a^2", "g_mul", "a; a"),
    ("√3", "g_tan", "60"),
    ("√2", "", "2 × sin(45)"),
    ("15", "g_half", "30"),
    ("45", "g_half", "90"),
    ("75", "", "90 - 15"),
    ("105", "", "90 + 15"),
    ("120", "g_double", "60"),
    ("135", "", "180 - 45"),
    ("150", "", "180 - 30"),
    ("210", "", "180 + 30"),
    ("240", "", "180 + 60"),
    ("270", "", "180 + 90"),
    ("300", "", "360 - 60"),
    ("540", "", "360 + 180"),
    ("720", "g_double", "360"),
)
_GEOQA_CONSTANTS = {"30": "C_0", "60": "C_1", "90": "C_2", "180": "C_3", "360": "C_4", "π": "C_5"}
_GEOQA_FUNCTIONS = ("sin", "cos", "tan", "asin", "acos")

_PGPS9K = (
    ("a^2 + b^2; c^2", "Gougu", "a; b; c"),
    ("√(a^2 + b^2); c", "Gougu", "a; b; c"),
    ("√(a^2 - b^2); c", "Gougu", "c; b; a"),
    ("a^2; b^2 + c^2 - 2 × b × c × cos(d)", "Cos_Law", "a; b; c; d"),
    ("b/sin(a); d/sin(c)", "Sin_Law", "a; b; c; d"),
    *(
        row
        for name in ("sin", "cos", "tan")
        for row in (
            (f"a/b; {name}(c)", f"G{name}", "a; b; c"),
            (f"b × {name}(c); a", f"G{name}", "a; b; c"),
            (f"a/{name}(c); b", f"G{name}", "a; b; c"),
            (f"{name}(c); a", f"G{name}", "a; 1; c"),
        )
    ),
    ("a × b; c^2", "Geo_Mean", "a; b; c"),
    ("√(a × b); c", "Geo_Mean", "a; b; c"),
    ("√a; c", "Geo_Mean", "a; 1; c"),
    ("π × a^2 × b/360; c", "Circle_R_Area", "a; b; c"),
    ("π × a^2; c", "Circle_R_Area", "a; c"),
    ("2 × (π × a); c", "Circle_R_Circum", "a; c"),
    ("π × a; c", "Circle_D_Circum", "a; c"),
    ("π; c", "Circle_D_Circum", "1; c"),
    ("(a + b) × c/2; d", "Trap_Area", "a; b; c; d"),
    ("(a + c)/2; b", "Median", "a; b; c"),
    ("a × b/2; c", "Tria_BH_Area", "a; b; c"),
    ("a/2; c", "Multiple", "c; 2; a"),
    ("a/b; c/d", "Proportion", "a; b; c; d"),
    ("a × d/b; c", "Proportion", "a; b; c; d"),
    ("(a/b)^2; c", "Ratio", "a; b; 2; c"),
    ("a/b; c", "Ratio", "a; b; c"),
)


class InexpressibleError(Exception):
    """The language has no way to say this."""


@cache
def _parsed(text: str) -> tuple[Expression, ...]:
    return tuple(parse_expression(part) for part in text.split(";"))


def _matches(pattern: Expression, node: Expression, bound: dict[str, Expression]) -> bool:
    if isinstance(pattern, Unknown):
        return bound.setdefault(pattern.name, node) == node
    if isinstance(pattern, Operation):
        return (
            isinstance(node, Operation)
            and node.op == pattern.op
            and all(_matches(p, n, bound) for p, n in zip(pattern.args, node.args, strict=True))
        )
    return pattern == node


def _lookup(
    table: tuple[tuple[str, str, str], ...], *subjects: tuple[Expression, ...]
) -> tuple[str, list[Expression]] | None:
    for pattern, name, operands in table:
        wanted = _parsed(pattern)
        op = getattr(wanted[0], "op", None)
        for subject in subjects:
            if op and op != getattr(subject[0], "op", None):
                continue
            bound: dict[str, Expression] = {}
            if _matches(wanted[0], subject[0], bound) and all(
                _matches(p, n, bound) for p, n in zip(wanted[1:], subject[1:], strict=True)
            ):
                return name, [
                    substitute(operand, lambda node, b=bound: b.get(str(node), node))  # type: ignore[misc]
                    for operand in _parsed(operands)
                ]
    return None


def geoqa_program(answer: Expression) -> str:
    """A program for an expression whose leaves are named N0, N1, …"""
    steps: dict[str, str] = {}

    def token(node: Expression) -> str:
        if isinstance(node, Unknown):
            return f"N_{node.name[1:]}"
        if not isinstance(node, Operation) and str(node) in _GEOQA_CONSTANTS:
            return _GEOQA_CONSTANTS[str(node)]
        if isinstance(node, Operation) and node.op in _GEOQA_FUNCTIONS:
            found = f"g_{node.op}", list(node.args)
        elif (found := _lookup(_GEOQA, (node,))) is None:  # type: ignore[assignment]
            raise InexpressibleError
        name, operands = found
        if not name:
            return token(operands[0])
        return steps.setdefault(" ".join([name, *map(token, operands)]), f"V_{len(steps)}")

    last = token(answer)
    return " ".join(steps) or f"g_equal {last}"


class Equations:
    """A program in PGPS9K's language, as it is written. Its leaves are named by their tokens."""

    def __init__(self) -> None:
        self._steps: dict[str, None] = {}
        self._tokens: dict[Expression, str] = {}
        self._count = 0

    def unknown(self) -> Unknown:
        self._count += 1
        return Unknown(f"V{self._count}")

    def program(self, answer: Expression) -> str:
        """Ask for the answer, and number the unknowns in the order that they appear."""
        last = self._token(answer)
        steps = [*self._steps, f"Get {last}"] if self._steps else [f"Equal V0 {last} Get V0"]
        text = " ".join(steps)
        names: dict[str, str] = {}
        return re.sub(r"\bV\d+", lambda match: names.setdefault(match[0], f"V{len(names)}"), text)

    def equate(self, left: Expression, right: Expression) -> None:
        if left == right:
            return
        if isinstance(left, Operation) and left.op in ("asin", "acos", "atan"):
            right = apply(left.op[1:], right)
            left = left.args[0]
        found = _lookup(_PGPS9K, (left, right), (right, left))
        if found is not None:
            self._step(*found)
            return
        signed = [*addends(left, 1), *addends(right, -1)]
        sides = [[part for part, sign in signed if sign == side] for side in (1, -1)]
        many, few = sorted(sides, key=len, reverse=True)
        if len(many) > 1 or not few:
            total = self.unknown() if len(few) > 1 else few[0] if few else parse_expression("0")
            for parts in (many, few) if len(few) > 1 else (many,):
                self._step("Sum", [*parts, total])
            return
        one, other = sorted((many[0], few[0]), key=lambda side: len(_factors(side)), reverse=True)
        self._step("Multiple" if len(_factors(one)) > 1 else "Equal", [*_factors(one), other])

    def _step(self, name: str, operands: list[Expression]) -> None:
        self._steps[" ".join([name, *map(self._token, operands)])] = None

    def _token(self, node: Expression) -> str:
        if isinstance(node, Unknown):
            return node.name
        if isinstance(node, Number):
            if "/" not in str(node):
                return f"C{node}"
            node = apply("/", node.value.numerator, node.value.denominator)
        if node not in self._tokens:
            result = self.unknown()
            self._tokens[node] = result.name
            self.equate(node, result)
        return self._tokens[node]


def _factors(node: Expression) -> list[Expression]:
    if isinstance(node, Operation) and node.op == "*":
        return [factor for operand in node.args for factor in _factors(operand)]
    if isinstance(node, Operation) and node.op == "^" and isinstance(node.args[1], Number):
        return [node.args[0]] * int(node.args[1].value)
    return [node]
