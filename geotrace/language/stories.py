"""Word problems that name no point: cones, shadows, sightings, ladders and pipes.

Each number is given a part in the story by the words around it. That is a likely reading and no
more, so its clauses stay reported as unread and the answer is never verified.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from geotrace.algebra.arithmetic import Arithmetic
from geotrace.algebra.expression import Expression, Unknown, is_constant, substitute, walk
from geotrace.algebra.notation import Token, tokenize
from geotrace.errors import FactError
from geotrace.figure.facts import Equation
from geotrace.figure.grammar import parse_expression
from geotrace.language.discourse import Discourse


@dataclass(frozen=True)
class Story:
    """The words that tell a story, those that tell each of its quantities, and its formulas.

    A cue is words that must all be there, each perhaps with alternatives: "radius base|bottom".
    The first quantity whose cue fits a clause is the one meant.
    """

    cue: str
    quantities: Sequence[tuple[str, str]]
    formulas: Sequence[str]


_HEIGHT = "height|high|tall|altitude|rise|risen|above"
_CONE = [
    ("n", "angle"),
    ("t", "total|full|whole area"),
    ("s", "area"),
    ("c", "circumference|perimeter|arc"),
    ("d", "diameter base|bottom"),
    ("r", "radius base|bottom"),
    ("l", "generatrix|generator|slant|bus|busbar|mother"),
    ("h", _HEIGHT),
]
_CONE_FORMULAS = [
    *("r = d/2", "r = c/(2π)", "r = n l/360", "r = √(l^2 - h^2)", "r = s/(π l)"),
    *("l = √(r^2 + h^2)", "l = 360r/n", "l = s/(π r)", "h = √(l^2 - r^2)"),
    *("s = π r l", "t = s + π r^2", "n = 360r/l", "c = 2π r", "d = 2r"),
]
STORIES = (
    Story("cone|conical sector|fan", [*_CONE, ("l", "radius")], _CONE_FORMULAS),
    Story("cone|conical", [*_CONE, ("r", "radius")], _CONE_FORMULAS),
    Story(
        "elevation|depression",
        [
            ("a", "elevation|depression"),
            ("e", f"{_HEIGHT} goniometer|instrument|inclinometer|eye"),
            ("d", "distance|away|far"),
            ("h", _HEIGHT),
            ("d", "from"),
        ],
        ["h = d tan(a) + e", "h = d tan(a)", "d = (h - e)/tan(a)", "d = h/tan(a)"],
    ),
    Story(
        "ladder|slope|ramp|escalator|inclined|hillside",
        [
            ("a", "angle|inclination"),
            ("h", f"{_HEIGHT}|vertical"),
            ("b", "horizontal|bottom|foot"),
            ("l", "length|long|walk|walked|along"),
            ("h", "top"),
        ],
        [
            *("h = l sin(a)", "h = b tan(a)", "h = √(l^2 - b^2)", "b = l cos(a)", "b = h/tan(a)"),
            *("b = √(l^2 - h^2)", "l = h/sin(a)", "l = b/cos(a)", "l = √(h^2 + b^2)"),
        ],
    ),
    Story(
        "pipe|pipeline|arch|tunnel|tank|trough|sewer",
        [
            ("k", "distance center|centre"),
            ("d", "diameter"),
            ("r", "radius"),
            ("w", "width|wide|span|chord"),
            ("h", f"depth|deep|deepest|distance|{_HEIGHT}"),
        ],
        [
            *("r = d/2", "r = (w^2/4 + h^2)/(2h)", "r = √(k^2 + w^2/4)", "d = 2r"),
            *("w = 2√(h (2r - h))", "w = 2√(r^2 - k^2)", "k = √(r^2 - w^2/4)", "h = r - k"),
        ],
    ),
)
_BREAKS = (",", ".", ";", "?", "and", "then", "if", "when")
_ASKING = ("find", "what", "how")
_LONGEST_CHAIN = 3  # formulas, from what is known to what is asked
_TALL_THINGS = frozenset(["tree", "building", "flagpole", "tower", "chimney", "lamp", "house"])


@dataclass(frozen=True)
class _Mention:
    """A number, or the thing asked for if `value` is None, and the words that go with it."""

    value: Expression | None
    words: frozenset[str]


def tell_story(state: Discourse, text: str) -> bool:
    """If a story gives every number a part and leads to what is asked, read the question so."""
    try:
        mentions = list(_mentions(tokenize(text)))
    except FactError:
        return False
    if sum(mention.value is None for mention in mentions) != 1:
        return False
    words = frozenset(token.text for token in tokenize(text))
    casts = [
        (_cast(story, mentions), story.formulas) for story in STORIES if _fits(story.cue, words)
    ]
    for cast, formulas in [(_cast_shadows(mentions), _SHADOW_FORMULAS), *casts]:
        known = {name: m.value for name, m in cast.items() if m.value is not None}
        asked = [name for name in cast if name not in known]
        if len(cast) == len(mentions) and (goal := _in_terms_of(known, asked[0], formulas)):
            state.facts = tuple(Equation(Unknown(name), value) for name, value in known.items())
            state.assumed, state.goal = (), goal
            return True
    return False


def _mentions(tokens: list[Token]) -> Iterator[_Mention]:
    arithmetic = Arithmetic(tokens, lambda at: None)
    stops = [at for at, token in enumerate(tokens) if token.text in _BREAKS] + [len(tokens)]
    for start, stop in zip([0, *stops], stops, strict=False):
        texts = [token.text.removesuffix("s") or "s" for token in tokens[start:stop]]
        texts = [*texts, *(token.text for token in tokens[start:stop])]
        at, since = start, start
        numbers: list[tuple[Expression, int, int]] = []
        while at < stop:
            is_number = tokens[at].kind == "number" or tokens[at].text in ("frac", "sqrt")
            parsed = arithmetic.expression(at) if is_number else None
            if parsed and is_constant(parsed[0]):
                numbers.append((parsed[0], since, parsed[1]))
                since = parsed[1]
            at = max(at + 1, since)
        for value, first, last in numbers:
            own = (
                texts
                if len(numbers) == 1
                else [t.text for t in tokens[first : min(last + 1, stop)]]
            )
            yield _Mention(value, frozenset(own))
        blank = any(
            a.text + b.text == "()"
            for a, b in zip(tokens[start:stop], tokens[start + 1 : stop], strict=False)
        )
        if not numbers and (blank or set(texts) & set(_ASKING)):
            yield _Mention(None, frozenset(texts))


def _fits(cue: str, words: frozenset[str]) -> bool:
    return all(words & set(choices.split("|")) for choices in cue.split())


def _cast(story: Story, mentions: Sequence[_Mention]) -> dict[str, _Mention]:
    cast = {}
    for mention in mentions:
        if name := next((n for n, cue in story.quantities if _fits(cue, mention.words)), None):
            cast[name] = mention
    return cast


# The tall thing's height and shadow are h and s, and the small one's are k and t.
_SHADOW_FORMULAS = ("h = k s/t", "s = t h/k")


def _cast_shadows(mentions: Sequence[_Mention]) -> dict[str, _Mention]:
    cast = {}
    for mention in mentions:
        is_tall = bool(mention.words & _TALL_THINGS)
        if "shadow" in mention.words:
            cast["s" if is_tall else "t"] = mention
        elif _fits(f"{_HEIGHT}|length|long", mention.words):
            cast["h" if is_tall else "k"] = mention
    return cast


def _in_terms_of(
    known: Mapping[str, Expression], asked: str, formulas: Sequence[str]
) -> Expression | None:
    """A formula for what is asked, in which every known quantity is used."""
    found: dict[Expression, Expression] = {Unknown(name): Unknown(name) for name in known}
    for _ in range(_LONGEST_CHAIN):
        for formula in formulas:
            name, right = formula.split(" = ")
            body = parse_expression(right)
            needed = {node for node in walk(body) if isinstance(node, Unknown)}
            if Unknown(name) not in found and needed <= found.keys():
                found[Unknown(name)] = substitute(body, lambda leaf: found.get(leaf, leaf))
    goal = found.get(Unknown(asked))
    used = {node.name for node in walk(goal) if isinstance(node, Unknown)} if goal else set()
    return goal if used == known.keys() else None
