"""Lines and circles that are given by their equations, and the axes."""

from __future__ import annotations

import math
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations

from geotrace.algebra.expression import (
    Expression,
    Measure,
    Number,
    Operation,
    Part,
    Unknown,
    apply,
    evaluate,
    number,
    substitute,
    walk,
)
from geotrace.errors import FactError
from geotrace.language.chart import rule
from geotrace.language.discourse import (
    Discourse,
    Locus,
    Misfit,
    Thing,
    Things,
    name_of,
    only,
    require,
)
from geotrace.language.lettered.coordinates import coordinates_of, put
from geotrace.language.measures import Values, total

X, Y = Unknown("x"), Unknown("y")
Sides = tuple[Expression, Expression]
# Coefficients are found in floating point, and must be fractions with denominators up to this.
LARGEST_DENOMINATOR = 10_000
# Places in no special position, at which an equation must agree with its coefficients.
_PROBES = ((2.3, -1.7), (-3.1, 4.9), (5.3, 7.1))


@dataclass(frozen=True, eq=False)
class Graph(Locus):
    """The line on which `a`x + `b`y + `c` = 0."""

    a: Fraction = Fraction(0)
    b: Fraction = Fraction(0)
    c: Fraction = Fraction(0)

    def offset(self, name: str) -> Expression:
        """The left side of its equation at a point."""
        weighted = zip((self.a, self.b), coordinates_of(name), strict=True)
        terms = [x if k == 1 else apply("*", number(k), x) for k, x in weighted if k]
        return total([*terms, number(self.c)] if self.c else terms)

    def distance_from(self, name: str) -> Expression:
        square, norm = apply("^", self.offset(name), 2), self.a**2 + self.b**2
        return apply("sqrt", square if norm == 1 else apply("/", square, number(norm)))


def graph_of(thing: Thing) -> Graph:
    if not isinstance(thing, Graph):
        raise Misfit
    return thing


def _coefficients(sides: Sides) -> list[Fraction]:
    """The k, a, b and c of an equation k(x² + y²) + ax + by + c = 0."""
    gap = apply("-", *sides)
    require(all(n in (X, Y) or isinstance(n, Number | Operation) for n in walk(gap)))

    def at(x: float, y: float) -> float:
        try:
            return evaluate(gap, {X: x, Y: y})
        except (ArithmeticError, ValueError, FactError):
            raise Misfit from None

    c = at(0, 0)
    found = (
        (at(1, 0) + at(-1, 0)) / 2 - c,
        (at(1, 0) - at(-1, 0)) / 2,
        (at(0, 1) - at(0, -1)) / 2,
        c,
    )
    require(all(map(math.isfinite, found)))
    k, a, b, exact_c = (Fraction(each).limit_denominator(LARGEST_DENOMINATOR) for each in found)
    for x, y in _PROBES:
        fitted = k * (x * x + y * y) + a * x + b * y + exact_c
        require(math.isclose(at(x, y), fitted, rel_tol=1e-11, abs_tol=1e-11))
    return [k, a, b, exact_c]


def _line(sides: Sides) -> Graph:
    k, a, b, c = _coefficients(sides)
    require(not k and (a or b))

    def admit(state: Discourse, points: tuple[str, ...]) -> None:
        x, y = coordinates_of(points[-1])
        place: dict[Expression, Expression] = {X: x, Y: y}
        state.equate(*(substitute(side, lambda leaf: place.get(leaf, leaf)) for side in sides))

    return Graph(admit, a=a, b=b, c=c)


@rule("equation", "<formula> = <formula>")
def _equation(state: Discourse, left: Expression, right: Expression) -> Sides:
    return left, right


GIVEN_BY = "{[with] equation [is|of] ; define|describe by [equation] ; by equation}"


@rule("line", f"line [{GIVEN_BY}] <equation>", "graph of <equation>", cost=-0.3)
def _graph(state: Discourse, sides: Sides) -> Things:
    return [_line(sides)]


@rule("line", "line* <equation> [, <equation>] [,] and <equation>", cost=-0.3)
@rule("line", "line* <equation> , <equation>", cost=-0.1)
def _graphs(state: Discourse, *equations: Sides | None) -> Things:
    return [_line(sides) for sides in equations if sides]


_X_AXIS, _Y_AXIS = _line((Y, number(0))), _line((X, number(0)))
rule("line", "x [-] axis")(lambda state: [_X_AXIS])
rule("line", "y [-] axis")(lambda state: [_Y_AXIS])
rule("line", "[coordinate] axes", "x [-] and y axes|axis")(lambda state: [_X_AXIS, _Y_AXIS])


@rule("circle", f"circle [{GIVEN_BY}] <equation>", cost=-0.3)
@rule(
    "clause",
    "{circle [in xy plane] has equation ; equation of circle [in xy plane] is} <equation>",
    cost=-0.3,
)
def _circle(state: Discourse, sides: Sides) -> Things:
    k, a, b, c = _coefficients(sides)
    require(k)
    x, y = -a / (2 * k), -b / (2 * k)
    square = x * x + y * y - c / k
    require(square > 0)
    pair = number(x), number(y)
    name = state.located.get(pair) or _origin_name(state, x, y) or state.new_point()
    put(state, name, pair)
    circle = Part("circle", (name,))
    state.equate(Measure("radius", (circle,)), apply("sqrt", number(square)))
    return [state.mention(circle)]


def _origin_name(state: Discourse, x: Fraction, y: Fraction) -> str | None:
    return "O" if x == y == 0 and "O" in state.names and state.says("origin") else None


@rule("simple", "slope of <line>")
def _slope(state: Discourse, lines: Things) -> Values:
    line = graph_of(only(lines))
    require(line.b)
    slope = state.variable("slope", "m")
    state.equate(slope, number(-line.a / line.b))
    return [slope]


@rule("simple", "[perpendicular|shortest] distance from|of|between <point> to|from|and <line>")
def _distance(state: Discourse, points: Things, lines: Things) -> Values:
    return [graph_of(only(lines)).distance_from(name_of(only(points)))]


@rule("polygon", "triangle|region form|bound|enclose by <line> and|with <line>", cost=-0.3)
@rule("polygon", "triangle|region form|bound|enclose by <lines>", cost=-0.3)
@rule("clause", "<line> and|with <line> enclose|form|bound triangle", cost=-0.3)
def _enclosed(state: Discourse, *groups: Things) -> Things:
    lines = [graph_of(line) for group in groups for line in group]
    require(len(lines) == 3)
    triangle = Part("polygon", state.invent(3))
    for name, pair in zip(triangle.names, combinations(lines, 2), strict=True):
        for line in pair:
            state.place(name, line)
    state.relate("polygon", triangle)
    return [state.mention(triangle)]
