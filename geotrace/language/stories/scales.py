"""Maps, plans and models: lengths and areas as they are drawn, and as they really are."""

from __future__ import annotations

from collections.abc import Sequence, Set
from dataclasses import dataclass
from itertools import pairwise

from geotrace.algebra.expression import Expression, Measure, Part, Unit, Unknown, apply, length
from geotrace.algebra.units import AREA, LENGTH, dimension, size_of, units_in
from geotrace.figure.facts import Equation, Relation
from geotrace.language.discourse import Discourse, only, require
from geotrace.language.equations import state_equal, with_shared_unit
from geotrace.language.measures import Values
from geotrace.language.stories.sites import Site
from geotrace.language.stories.story import Story, story_grammar, wording
from geotrace.language.stories.told import (
    Told,
    amount,
    define,
    here,
    measured,
    need,
    note,
    notes,
    quantities_of,
    state_first,
    take_value,
    value_of,
)

RULES = story_grammar()
rule = RULES.rule

_DRAWINGS = ("map", "plan", "blueprint", "drawing", "model", "diagram")
_REAL = ("actual", "real", "true", "reality", "actually", "ground")
_DRAWING = wording(RULES, "drawing", f"[scale|house|floor|road|site] {'|'.join(_DRAWINGS)}")
_MEANS = wording(
    RULES, "means", "{represent ; = ; is ; to ; : ; stand|correspond for|to ; show ; for}"
)
_ADJECTIVES = {"long": "length", "wide": "width", "high": "height", "apart": "length"}
_NOUNS = {"length": "length", "distance": "length", "width": "width", "height": "height"}
_NOUNS |= {word: word for word in ("area", "perimeter", "diameter", "radius")}


@dataclass(frozen=True)
class Scale:
    """A drawn size, and the real one that it stands for."""

    drawn: Expression
    real: Expression

    def factor(self, to_drawn: bool) -> Expression:
        """What takes a length to one side. That side's unit comes first, and so is the answer's."""
        sizes = (self.drawn, self.real) if to_drawn else (self.real, self.drawn)
        ratio = apply("/", *sizes)
        return apply("sqrt", ratio) if dimension(self.drawn) == AREA else ratio


def _told(state: Discourse, kind: str) -> Told:
    return Told(kind, kind, (), state.span.start, state.sentence)


@rule("ratio_of_scale", f"<formula> [on {_DRAWING}] {_MEANS} [actual] [distance of] <formula>")
def _ratio(state: Discourse, drawn: Expression, real: Expression) -> Scale:
    require(dimension(drawn) == dimension(real) and dimension(real) in (LENGTH, None))
    require(amount(drawn) > 0 and amount(real) > 0)
    return Scale(drawn, real)


@rule("fragment", f"scale [of|on|for {_DRAWING}] [of|is|:] [:] <ratio_of_scale>", cost=-0.5)
@rule("fragment", "<ratio_of_scale> scale", cost=-0.5)
def _scale(state: Discourse, scale: Scale) -> None:
    note(state, scale)


@rule("clause", "<ratio_of_scale> [on ground]", cost=-0.5)
def _bare_scale(state: Discourse, scale: Scale) -> None:
    require(dimension(scale.drawn) == LENGTH or ":" in here(state))
    note(state, scale)


def _noun_rules(noun: str, kind: str) -> None:
    between = "between {it ; <story_thing> [and <story_thing>]}"
    owner = f"{{of [this] <story_thing> ; {between} ; from <story_thing> to <story_thing>}}"

    @rule("simple", f"[its] [{'|'.join(_REAL)}] [life|floor|line] {noun} [{owner}]", cost=-0.1)
    def size(state: Discourse, *_: Site | None) -> Values:
        return [_told(state, kind)]


def _adjective_rules(adjective: str, kind: str) -> None:
    @rule("fragment", f"<formula> {adjective}", cost=0.1)
    def given(state: Discourse, size: Expression) -> None:
        state_equal(state, _told(state, kind), measured(size, LENGTH))

    @rule("fragment", f"how {'far' * (adjective == 'apart')} {adjective}")
    @rule("fragment", f"how_many <unit> {adjective}")
    def asked(state: Discourse, unit: Expression | None = None) -> None:
        state.ask(_told(state, kind), unit)


for _word, _kind in _NOUNS.items():
    _noun_rules(_word, _kind)
for _word, _kind in _ADJECTIVES.items():
    _adjective_rules(_word, _kind)


@rule("fragment", "[rectangle] [measure] <formula> by <formula>", cost=0.1)
def _by(state: Discourse, *sizes: Expression) -> None:
    for kind, size in zip(("length", "width"), with_shared_unit(sizes), strict=True):
        state_equal(state, _told(state, kind), measured(size, LENGTH))


@rule("fragment", "[of] <formula>", cost=0.6)
def _a_size(state: Discourse, size: Expression) -> None:
    kind = "area" if dimension(measured(size, LENGTH, AREA)) == AREA else "length"
    if waiting := state.repay("value"):
        asked = only(waiting.values)
        require(isinstance(asked, Told) and (asked.kind == "area") == (kind == "area"))
        return state_equal(state, asked, size)
    state_equal(state, _told(state, kind), size)


@rule("fragment", "<story_thing>", cost=0.4)
@rule("fragment", _DRAWING, "|".join(_REAL), "real life", "rectangle|rectangular", cost=0.3)
@rule("fragment", "stand|cover|appear|occupy|scale|same|line", "stand for", cost=0.5)
def _scenery(state: Discourse, _: Site | None = None) -> None:
    """Which side of the scale a size is on is settled at the end."""


def _is_small(size: Expression) -> bool:
    """Whether a size is in a unit that drawings are measured in."""
    units = list(units_in([size]))
    return all(dimension(Unit(u.symbol)) == LENGTH and size_of(u.symbol) < 0.2 for u in units)


def _is_said_real(state: Discourse, each: Told) -> bool | None:
    """What the words of a size's own clause say of its side, if they say anything."""
    is_asked = any(goal.value == each for goal in state.goals)
    stops = (".", "?", "if") if is_asked else (".", "?", ",", "if")
    start = max((at + 1 for at in range(each.at) if state.words[at] in stops), default=0)
    end = next((at for at, word in enumerate(state.words) if at > each.at and word in stops), None)
    words = set(state.words[each.at - 2 if is_asked else start : end])
    pairs = pairwise(state.words[each.at : end])
    is_what_stands = any(a in _DRAWINGS and b == "represent" for a, b in pairs)
    is_what_stands = is_what_stands and state.words[(end or 0) - 1] != "represent"
    is_stood_for = is_asked and words & {"represent", "stand"} and not is_what_stands
    if words & set(_REAL) or is_stood_for:
        return True
    return False if words & set(_DRAWINGS) and "scale" not in words else None


def _are_real(state: Discourse, given: Sequence[Told], asked: Sequence[Told]) -> bool:
    """Whether the given sizes are the real ones. Those asked for are on the other side."""
    is_small = all(_is_small(need(value_of(state, each))) for each in given)
    may_be_drawn = is_small or state.says("model")
    votes = {_is_said_real(state, each) if may_be_drawn else True for each in given}
    votes |= {not said for each in asked if (said := _is_said_real(state, each)) is not None}
    sides = [vote for vote in votes if vote is not None]
    require(sides or not state.says("model") or not is_small)
    return only(sides) if sides else not is_small


def _scale_of(state: Discourse) -> Scale:
    """The scale that is stated, or else that of the first two sizes, the smaller being drawn."""
    if notes(state, Scale):
        return only(notes(state, Scale))
    pair = quantities_of(state)[:2]
    require(len(pair) == 2 and pair[0].kind == pair[1].kind)
    drawn, real = sorted((take_value(state, each) for each in pair), key=amount)
    require(_is_small(drawn) and not _is_small(real))
    return Scale(drawn, real)


def _draw(state: Discourse) -> None:
    """What is given is drawn, and what is asked for is that, times the scale."""
    require(not state.drawing.points)
    scale, found = _scale_of(state), quantities_of(state)
    given = [each for each in found if value_of(state, each)]
    asked = [each for each in found if each not in given]
    require(given and asked and len({each.kind for each in given}) == len(given))
    is_real = _are_real(state, given, asked)
    factor = state.variable("scale", "k")
    state_first(state, Equation(factor, scale.factor(to_drawn=is_real)))
    sizes = _sizes(state, given)
    meanings = {each: sizes[each.kind] for each in given}
    for each in asked:
        is_vague = len(given) == 1 and "length" in (each.kind, given[0].kind)
        is_linear = {each.kind, given[0].kind} <= {"length", "width", "height"}
        is_same = is_vague and is_linear and not state.says("long", "by")
        is_same = is_same and not (state.says("length") and given[0].kind != "length")
        size = need(sizes.get(given[0].kind if is_same else each.kind))
        times = apply("^", factor, 2) if each.kind == "area" else factor
        meanings[each] = apply("*", size, times)
    define(state, meanings)
    side, other = ("real", "drawn") if is_real else ("drawn", "real")
    labels = {meanings[e]: f"{side if e in given else other} {e.kind}" for e in found}
    state.labels = {**state.labels, **labels}


def _sizes(state: Discourse, given: Sequence[Told]) -> dict[str, Expression]:
    """The measures of a rectangle, if its sides are given, or else of the one size that is."""
    kinds = [each.kind for each in given]
    if sorted(kinds) == ["length", "width"]:
        corners = state.invent(4)
        shape = Part("polygon", corners)
        state.assume(Relation("rectangle", (shape,)))
        sides = {"length": length(*corners[:2]), "width": length(*corners[1:3])}
        return {**sides, **{kind: Measure(kind, (shape,)) for kind in ("area", "perimeter")}}
    if only(kinds) != "area":
        return {kinds[0]: length(*state.invent(2))}
    area, value = Unknown("S"), take_value(state, given[0])
    unit = next(units_in([value]))
    state_first(state, Equation(apply("*", area, unit), value))
    return {"area": apply("*", area, unit)}


def _fits(words: Set[str]) -> bool:
    has_a_scale = words & {"scale", "represent", "stand", "actual"}
    return bool(words & set(_DRAWINGS[:-1]) and has_a_scale)


SCALE = Story("scale", RULES, _fits, _draw)
