"""The trigonometry book's letters: sides a, b and c face the angles A, B and C, or α, β and γ."""

from __future__ import annotations

from typing import Any

from geotrace.algebra.expression import (
    Expression,
    Measure,
    Part,
    Unknown,
    angle,
    evaluate,
    is_constant,
    length,
    number,
    walk,
)
from geotrace.algebra.units import ANGLE, dimension
from geotrace.figure.facts import Equation, canonical, parts_of
from geotrace.language.chart import rule
from geotrace.language.discourse import Discourse, Things, name_of, only, require
from geotrace.language.equations import restrict, state_equal
from geotrace.language.lettered.coordinates import put
from geotrace.language.lettered.nouns import Names
from geotrace.language.measures import Values
from geotrace.language.words import Word

_GREEK = {"α": 0, "β": 1, "γ": 2}


@rule("simple", "<name1>", cost=0.6)
def _capital_for_angle(state: Discourse, names: Names) -> Values:
    require(state.says("°", "degree", "sin", "cos", "tan") and not state.says("bearing"))
    after = state.words[state.span.start : state.span.stop]
    require(not any(word in after for word in ("on", "in", "from")) or "find" in after)
    return [angle(*names)]


@rule("clause", "<name1> = <value>", cost=0.1)
def _capital_is(state: Discourse, names: Names, values: Values) -> None:
    require(dimension(only(values)) == ANGLE)
    state_equal(state, angle(*names), values[0])


@rule("clause", "[angle] <angle_name> [is] opposite [to] side <letter>")
def _convention(state: Discourse, names: Names, letter: Word) -> None:
    require(names[0].lower() == letter.text or _GREEK.get(names[0]) == ord(letter.text) - ord("a"))


rule("clause", "side <letter> is opposite [to] angle <angle_name>", cost=-0.2)(
    lambda state, letter, names: _convention(state, names, letter)
)


@rule(
    "clause",
    "[length of] side* opposite [to] [interior] angle* <name1> , <name1> [,] [and] <name1> is"
    " <letter> , <letter> [,] [and] <letter>",
    cost=-0.5,
)
def _as_is_usual(state: Discourse, *named: Any) -> None:
    require([names[0].lower() for names in named[:3]] == [word.text for word in named[3:]])


def letter_the_sides(state: Discourse) -> None:
    """Give small letters that have no other meaning that of the sides opposite their capitals."""
    equations = [fact for fact in state.facts if isinstance(fact, Equation)]
    sides = [side for fact in equations for side in (fact.left, fact.right)]
    used = {
        n.name
        for e in (*sides, *(g.value for g in state.goals))
        for n in walk(e)
        if type(n) is Unknown
    }
    explained = {
        node.name
        for fact in equations
        if isinstance(fact.left, Measure)
        or not is_constant(fact.right)
        and isinstance(fact.left, Unknown)
        and type(fact.left) is not Unknown
        for node in walk(fact.right)
        if isinstance(node, Unknown)
    }
    free = used - explained - set(state.drawing.unknowns) - {str(known) for known in state.labels}
    triangles = list({canonical(p): p for p in state.polygons if len(p.names) == 3}.values())
    if (
        len(triangles) > 1
        or any(len(set(p.names)) < 3 for p in triangles)
        or len(state.polygons) > len(triangles)
    ):
        return
    names = triangles[0].names if triangles else ("A", "B", "C")
    letters = [name.lower() for name in names]
    if set(names) <= set(state.invented):
        is_right = any(
            str(part) == str(angle(*names).args[0]) for fact in equations for part in parts_of(fact)
        )
        letters = ["a", "c", "b"] if is_right else ["a", "b", "c"]
    elif not triangles and not (
        len(free & set("abcαβγ")) + len(state.names) > 2 and state.names <= set(names)
    ):
        return
    meanings: dict[Expression, Expression] = {}
    for index, letter in enumerate(letters):
        start, end = (name for name in names if name != names[index])
        meanings[Unknown(letter)] = length(start, end)
        if letter in "abc":
            meanings[Unknown("αβγ"["abc".index(letter)])] = angle(start, names[index], end)
        if set(names) <= set(state.invented):
            meanings[angle(letter.upper())] = angle(start, names[index], end)
    meanings = {k: v for k, v in meanings.items() if not isinstance(k, Unknown) or k.name in free}
    if any(isinstance(key, Unknown) for key in meanings) and (
        triangles or not state.drawing.points or state.drawing.has(*names)
    ):
        if not triangles:
            state.relate("polygon", state.mention(Part("polygon", names)))
        state.defined = {**state.defined, **meanings}
        state.mentioned |= {meanings[key] for key in meanings if key in sides}


def _given_letters(state: Discourse, letters: str) -> list[str]:
    """Those of some letters that have a value anywhere in the question."""
    triples = zip(state.words, state.words[1:], state.words[2:], strict=False)
    given = {
        name for name, verb, value in triples if verb == "=" or verb == "is" and value[0].isdigit()
    }
    return [letter for letter in letters if letter in given]


@rule("simple", "[length of] missing|third|remaining side [of [this] triangle]", cost=0.2)
def _side_not_given(state: Discourse) -> Values:
    """With two of a, b and c given, the unknown side is the third."""
    missing = [Unknown(letter) for letter in "abc" if letter not in _given_letters(state, "abc")]
    require(len(missing) == 1 and not state.drawing.points and not state.invented)
    require(state.plurals.isdisjoint(state.span))
    return missing


@rule("clause", "solve [each|this] triangle for missing side", cost=-0.5)
def _solve_for_the_side(state: Discourse) -> None:
    state.ask(only(_side_not_given(state)))


@rule("simple", "side between {it ; [this] angle*}", "included side", cost=-0.1)
def _included_side(state: Discourse) -> Values:
    """With two angles given by their letters, it is the side that faces the third."""
    given = ["αβγABC".index(letter) % 3 for letter in _given_letters(state, "αβγABC")]
    require(len(set(given)) == 2 and state.names <= set("ABC"))
    return [Unknown("abc"[3 - sum(set(given))])]


def _choice_rule(kind: str) -> None:
    @rule("simple", f"{kind} value|measure|solution of|for <simple>", cost=-0.1)
    def one_of_two(state: Discourse, values: Values) -> Values:
        restrict(state, only(values), kind)
        return values


_choice_rule("acute")
_choice_rule("obtuse")


def _of_two_triangles(state: Discourse, value: Expression, is_larger: bool) -> None:
    """Two sides and an angle that faces one allow two triangles. In the larger, the angle that
    faces the other side is acute; its third side and its third angle are the larger too."""
    given = only(_given_letters(state, "αβγABC"))
    sides = ["abc".index(letter) for letter in _given_letters(state, "abc")]
    require(len(sides) == 2 and "αβγABC".index(given) % 3 in sides)
    other = sum(sides) - "αβγABC".index(given) % 3
    doubtful = angle("ABC"[other]) if given in "ABC" else Unknown("αβγ"[other])
    restrict(state, doubtful, "obtuse" if (value == doubtful) == is_larger else "acute")


def _size_rules(words: str, is_larger: bool) -> None:
    @rule("simple", f"{words} [of] [possible] value|measure|length of|for <simple>", cost=-0.3)
    def one_of_two(state: Discourse, values: Values) -> Values:
        _of_two_triangles(state, only(values), is_larger)
        return values


_size_rules("larger|greater|bigger|longer", True)
_size_rules("smaller|lesser|shorter", False)


@rule("fragment", "[its|triangle] side* is <letter> = <value>", cost=-0.2)
def _sides_are(state: Discourse, letter: Word, values: Values) -> None:
    """The opening of "whose sides are a = 5, b = 7 and c = 10"."""
    require(letter.text in "abc" and len(_given_letters(state, "abc")) == 3)
    state_equal(state, Unknown(letter.text), only(values))


@rule(
    "clause",
    "terminal side|ray|arm of [angle] <letter> [[,] in standard position"
    " [,]] through|contain <point>",
    cost=-0.5,
)
def _terminal_side(state: Discourse, letter: Word, points: Things) -> None:
    """The angle is turned anticlockwise from the positive x axis, by less than a full turn."""
    end = name_of(only(points))
    x, y = only([pair for pair, name in state.located.items() if name == end])
    require(is_constant(x) and is_constant(y) and evaluate(y))
    origin, axis = state.invent(2)
    put(state, origin, (number(0), number(0)))
    put(state, axis, (number(1), number(0)))
    size = angle(axis, origin, end)
    turn = size if evaluate(y) > 0 else Measure("reflex_angle", size.args)
    state.defined = {**state.defined, Unknown(letter.text): turn}
    if state.says("negative", "clockwise", "coterminal"):
        state.warn(f"{letter.text} was taken to be between 0° and 360°.")


rule(
    "clause",
    "<point> is on terminal side|ray|arm of [angle] <letter> [in standard position]",
    cost=-0.5,
)(lambda state, points, letter: _terminal_side(state, letter, points))
