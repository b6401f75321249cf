"""Lines and circles that are given by their equations, and the axes."""

from __future__ import annotations

import math
from dataclasses import dataclass
from fractions import Fraction
from itertools import permutations

from geotrace.algebra.expression import (
    Expression,
    Measure,
    Number,
    Operation,
    Part,
    Unknown,
    apply,
    evaluate,
    is_constant,
    number,
    substitute,
    walk,
)
from geotrace.errors import FactError
from geotrace.figure import plane
from geotrace.figure.facts import Inequality
from geotrace.language.chart import rule
from geotrace.language.discourse import (
    Body,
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
from geotrace.language.lettered.nouns import list_rules
from geotrace.language.lettered.shapes import state_shape
from geotrace.language.lexicon import COLOURS
from geotrace.language.measures import Values, total
from geotrace.language.phrases import CORNERS, Phrase

X, Y = Unknown("x"), Unknown("y")
Sides = tuple[Expression, Expression]
# Coefficients are found in floating point, and must be fractions with denominators up to this.
LARGEST_DENOMINATOR = 10_000
# The orders of more lines than this are too many to try.
MOST_BORDERS = 6
# Places in no special position, at which an equation must agree with its coefficients.
_PROBES = ((2.3, -1.7), (-3.1, 4.9), (5.3, 7.1))


@dataclass(frozen=True, eq=False)
class Straight(Locus):
    """A line whose equation, `gap` = 0, may have other letters than x and y."""

    gap: Expression = X

    def at(self, x: Expression, y: Expression) -> Expression:
        place: dict[Expression, Expression] = {X: x, Y: y}
        return substitute(self.gap, lambda leaf: place.get(leaf, leaf))

    def touch(self, state: Discourse, circle: Part, contact: str | None) -> None:
        """State that it is a tangent: as far from the circle's centre as the radius is long."""
        zero, one, center = number(0), number(1), only(circle.names)
        a, b = (
            apply("-", self.at(*end), self.at(zero, zero)) for end in ((one, zero), (zero, one))
        )
        norm: Expression = apply("+", apply("^", a, 2), apply("^", b, 2))
        norm = (
            number(Fraction(evaluate(norm)).limit_denominator(LARGEST_DENOMINATOR**2))
            if is_constant(norm)
            else norm
        )
        pairs = [pair for pair, name in state.located.items() if name == center]
        square = apply("^", self.at(*(pairs[0] if pairs else coordinates_of(center))), 2)
        state.equate(square, apply("*", norm, apply("^", Measure("radius", (circle,)), 2)))
        for curve in (self, circle) if contact else ():
            state.place(str(contact), curve)


@dataclass(frozen=True, eq=False)
class Graph(Straight):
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


def _line(sides: Sides) -> Straight:
    gap = apply("-", *sides)
    letters = {node for node in walk(gap) if isinstance(node, Unknown)} - {X, Y}
    trial: dict[Expression, Expression] = {
        letter: number(7 + 4 * at) for at, letter in enumerate(sorted(letters, key=str))
    }
    tried = [substitute(side, lambda leaf: trial.get(leaf, leaf)) for side in sides]
    k, a, b, c = _coefficients((tried[0], tried[1]))
    require(not k and (a or b))

    def admit(state: Discourse, points: tuple[str, ...]) -> None:
        x, y = coordinates_of(points[-1])
        place: dict[Expression, Expression] = {X: x, Y: y}
        state.equate(*(substitute(side, lambda leaf: place.get(leaf, leaf)) for side in sides))

    return Straight(admit, gap=gap) if letters else Graph(admit, gap=gap, a=a, b=b, c=c)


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


def _half_axis_rule(letter: str, axis: Straight, word: str, sign: int) -> None:
    def admit(state: Discourse, points: tuple[str, ...]) -> None:
        axis.admit(state, points)
        _of_sign(state, coordinates_of(points[-1])[letter == "y"], sign)

    half = "[half|part|side|direction of]"
    rule("line", f"{word} {half} {letter} [-] [half|semi] [-] axis", cost=-0.2)(
        lambda state: [Locus(admit)]
    )


def _of_sign(state: Discourse, coordinate: Expression, sign: int) -> None:
    low, high = (number(0), coordinate)[::sign]
    state.state(Inequality(low, "<", high))


for _word, _sign in (("positive", 1), ("negative", -1)):
    _half_axis_rule("x", _X_AXIS, _word, _sign)
    _half_axis_rule("y", _Y_AXIS, _word, _sign)


def _quadrant_rule(words: str, signs: tuple[int, int]) -> None:
    def say(state: Discourse, points: Things) -> None:
        for name in map(name_of, points):
            for coordinate, sign in zip(coordinates_of(name), signs, strict=True):
                _of_sign(state, coordinate, sign)

    for symbol in ("relation", "whereabouts"):
        rule(symbol, f"in {words}", cost=-0.5)(lambda state: say)
    rule("predicate", f"is point in {words}", cost=-0.5)(lambda state: say)


for _word, _numeral, _signs in zip(
    ("first", "second", "third", "fourth"),
    ("I", "II", "III", "IV"),
    ((1, 1), (-1, 1), (-1, -1), (1, -1)),
    strict=True,
):
    _quadrant_rule(f"{{{_word} quadrant ; quadrant {_numeral}}}", _signs)

rule("line", "[coordinate] axes", "x [-] and y axes|axis")(lambda state: [_X_AXIS, _Y_AXIS])


@rule("circle", f"circle [{GIVEN_BY}] <equation>", cost=-0.3)
@rule(
    "clause",
    "{circle [in xy plane] has equation ; equation of circle [in xy plane] is} <equation>",
    "graph of <equation> [in xy plane] is circle",
    cost=-0.3,
)
@rule("circle", "region [it is] bound|enclose by [graph of] <equation>", cost=-0.3)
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


rule("border", "<line>")(lambda state, lines: lines)
rule("border", "[graph* of] <equation>", cost=-0.1)(lambda state, sides: [_line(sides)])
list_rules("borders", "border")

ENCLOSED = "[it is] form|bound|enclose by [line*] <borders> [with <borders>]"


@rule("polygon", f"<polygon_phrase> {ENCLOSED}", cost=-0.4)
def _shape_enclosed(state: Discourse, phrase: Phrase, lines: Things, more: Things | None) -> Things:
    corners = _corners([graph_of(line) for line in (*lines, *(more or ()))])
    require(CORNERS.get(phrase.head, len(corners)) == len(corners))
    polygon = Part("polygon", state.invent(len(corners)))
    for name, pair in zip(polygon.names, corners, strict=True):
        for line in pair:
            state.place(name, line)
    state_shape(state, [phrase.head, *phrase.words], polygon)
    state.add(polygon, Body(phrase.head, phrase.nouns, phrase.words & COLOURS))
    return [polygon]


@rule("polygon", f"region|figure {ENCLOSED}", cost=-0.4)
def _enclosed(state: Discourse, lines: Things, more: Things | None) -> Things:
    return _shape_enclosed(state, Phrase("polygon"), lines, more)


@rule("clause", "<borders> [with <borders>] enclose|form|bound <polygon_phrase>", cost=-0.4)
def _enclose(state: Discourse, lines: Things, more: Things | None, phrase: Phrase) -> None:
    state.topic = _shape_enclosed(state, phrase, lines, more)


def _corners(lines: list[Graph]) -> list[tuple[Graph, Graph]]:
    """The pairs that meet at the corners of the one convex polygon that has a side on each line."""
    require(3 <= len(lines) <= MOST_BORDERS)
    found = []
    for others in permutations(lines[1:]):
        pairs = plane.sides([lines[0], *others])
        if lines.index(others[0]) < lines.index(others[-1]) and _is_convex(pairs):
            found.append(pairs)
    return only(found)


def _is_convex(pairs: list[tuple[Graph, Graph]]) -> bool:
    spots = []
    for one, other in pairs:
        if not (turn := one.a * other.b - other.a * one.b):
            return False
        x, y = one.b * other.c - other.b * one.c, other.a * one.c - one.a * other.c
        spots.append((x / turn, y / turn))
    for line, _ in pairs:
        offsets = [line.a * x + line.b * y + line.c for x, y in spots]
        if offsets.count(Fraction(0)) != 2 or min(offsets) < 0 < max(offsets):
            return False
    return True
