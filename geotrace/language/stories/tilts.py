"""Something that is out of the vertical: a leaning pole and its shadow, a pendulum drawn aside."""

from __future__ import annotations

from collections.abc import Sequence, Set

from geotrace.algebra.expression import Expression, angle, apply, length, number
from geotrace.algebra.units import ANGLE, LENGTH
from geotrace.figure.facts import Relation
from geotrace.figure.geometry import Point
from geotrace.language.discourse import Discourse, only, require, segment
from geotrace.language.equations import state_equal
from geotrace.language.stories.story import Story, story_grammar, wording
from geotrace.language.stories.told import (
    Meanings,
    Told,
    define,
    here,
    measured,
    note,
    notes,
    quantities_of,
)

RULES = story_grammar()
rule = RULES.rule

_NOUNS = "tree|tower|pole|flagpole|post|mast|pendulum|swing"
_THING = wording(
    RULES,
    "thing",
    f"[telephone|utility|fence|pine|palm|simple] {_NOUNS} [of person]",
    "it",
    "chain|rope|string|cable|cord",
)
_BOB = wording(RULES, "bob", f"[its] bob|top|tip|end|seat|ball|weight [of {_THING}]")
_GROUND = wording(RULES, "ground", "[level|horizontal] ground")
_REST = wording(RULES, "rest", "[at] [its] lowest|rest|resting position|point", "at rest")
SIZE, TILT = Told("length", "length"), Told("angle with the vertical", "tilt")
SHADOW, SUN = Told("length of the shadow", "shadow"), Told("elevation of the sun", "sun")
ASIDE, HEIGHT = Told("distance from the vertical", "aside"), Told("height", "height")
RISE = Told("height above the lowest point", "rise")


def _quantity_rules(quantity: Told, names: Sequence[str], asks: Sequence[str] = ()) -> None:
    rule("simple", *names, cost=-0.3)(lambda state: [quantity])
    rule("fragment", *asks, cost=-0.1)(lambda state: state.ask(quantity))


_quantity_rules(SIZE, [f"length of {_THING}", "its length"], [f"how long is {_THING}"])
_quantity_rules(SHADOW, ["[length of] [its] shadow"], ["how long is [its] shadow"])
_quantity_rules(SUN, ["[angle of] elevation|altitude of sun", "sun [angle of] elevation|altitude"])
_quantity_rules(TILT, [f"angle [it] {_THING} make with vertical", "angle of lean|tilt"])
_quantity_rules(
    ASIDE,
    [f"horizontal displacement of {_BOB}"],
    [f"how far is {_BOB} from vertical|perpendicular [through its base|foot]"],
)
_quantity_rules(
    HEIGHT, [f"height of {_BOB} above {_GROUND}"], [f"how high|far is {_BOB} above {_GROUND}"]
)
_quantity_rules(
    RISE,
    [f"height of {_BOB} above {_REST}"],
    [
        f"how_many higher is {_BOB} than {_REST}",
        f"how high|far {_BOB} rise [above {_REST}]",
        f"how high|far is {_BOB} above {_REST}",
        f"how high|far above {_REST} is {_BOB}",
    ],
)


@rule("fragment", f"<formula> [long] {_THING}", cost=0.1)
@rule("fragment", f"{_THING} [it] [is] <formula> long", f"{_THING} of length <formula>", cost=0.1)
def _so_long(state: Discourse, size: Expression) -> None:
    state_equal(state, SIZE, measured(size, LENGTH))


@rule("fragment", "[make|at] [angle of] <formula> [angle] from|with|to|off vertical", cost=0.1)
def _tilted(state: Discourse, size: Expression) -> None:
    state_equal(state, TILT, measured(size, ANGLE))


@rule("fragment", "[cast] shadow [of] [it is] <formula> [long]", "[cast] <formula> [long] shadow")
def _casts(state: Discourse, size: Expression) -> None:
    state_equal(state, SHADOW, measured(size, LENGTH))


@rule("fragment", "[directly] {towards ; away from} sun")
def _which_way(state: Discourse) -> None:
    note(state, "towards" in here(state))


@rule(
    "fragment",
    _THING,
    f"on {_GROUND}",
    "lean|tilt|until|swing|hang|pull",
    "[wrecking] ball|weight|bob",
    "pull|draw aside|back",
    cost=0.3,
)
@rule("fragment", "pull|draw|swing to one side", "person swing", cost=0.3)
def _scenery(state: Discourse) -> None:
    pass


def _in_the_sun(state: Discourse) -> Meanings:
    """The shadow runs from the foot, away from the sun."""
    is_towards = only(notes(state, bool))
    foot, top, tip = state.invent(3)
    state.sketch = {foot: Point(0, 0), top: Point(20 - 40 * is_towards, -100), tip: Point(120, 0)}
    state.runs = ((foot, top), (top, tip), (tip, foot))
    corner = angle(top, foot, tip)
    tilt = apply("-", *((corner, number(90)) if is_towards else (number(90), corner)))
    sizes = {SIZE: length(foot, top), SHADOW: length(foot, tip)}
    return {**sizes, TILT: tilt, SUN: angle(top, tip, foot)}


def _off_the_plumb_line(state: Discourse) -> Meanings:
    """A pendulum hangs from its fixed end, and anything else stands on it."""
    hangs = state.says("pendulum", "swing", "hang")
    fixed, free, level = state.invent(3)
    down = 100 if hangs else -100
    state.sketch = {fixed: Point(0, 0), free: Point(40, down), level: Point(0, down)}
    state.runs = ((fixed, free), (free, level), (level, fixed))
    state.assume(
        Relation("perpendicular", (segment(fixed, level), segment(level, free))),
        because="a level line is at right angles to a vertical one",
    )
    size, plumb = length(fixed, free), length(fixed, level)
    upward: Meanings = {RISE: apply("-", size, plumb)} if hangs else {HEIGHT: plumb}
    return {SIZE: size, TILT: angle(free, fixed, level), ASIDE: length(level, free), **upward}


def _draw(state: Discourse) -> None:
    found = quantities_of(state)
    meanings = _in_the_sun(state) if SHADOW in found else _off_the_plumb_line(state)
    require(not state.drawing.points and TILT in found and set(found) <= set(meanings))
    define(state, {each: meanings[each] for each in found})


def _fits(words: Set[str]) -> bool:
    is_off = words & {"lean", "tilt", "pendulum", "swing"}
    return bool(
        "vertical" in words and ("hang" in words or is_off and words & {*_NOUNS.split("|")})
    )


TILTED = Story("tilt", RULES, _fits, _draw)
