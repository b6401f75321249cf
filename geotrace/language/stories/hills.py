"""Something upright on a slope, and a wire or a line of sight from its top to the ground."""

from __future__ import annotations

import re
from collections.abc import Set
from itertools import pairwise

from geotrace.algebra.expression import Expression, angle, apply, length, number
from geotrace.algebra.units import ANGLE, LENGTH
from geotrace.figure.geometry import Point
from geotrace.language.discourse import Discourse, require
from geotrace.language.equations import state_equal
from geotrace.language.measures import Values
from geotrace.language.stories.story import Story, story_grammar, wording
from geotrace.language.stories.told import (
    Told,
    define,
    here,
    measured,
    need,
    note,
    notes,
    quantities_of,
)

RULES = story_grammar()
rule = RULES.rule

_NOUNS = "tree|tower|pole|flagpole|post|antenna|mast"
_THING = wording(RULES, "thing", f"[vertical] [radio|telephone|cell|pine] {_NOUNS}", "treetop")
_HILL = wording(RULES, "hill", "[side of] [straight] hill|hillside|slope|incline|mountain")
_WIRE = wording(RULES, "wire", "[guy|support] wire|cable|rope")
_FOOT = f"{{base|foot|bottom of {_THING} ; its base|foot ; {_THING}}}"
_LEVEL = "[to|from|with|above] horizontal"
HEIGHT, RUN = Told("height", "height"), Told("distance along the slope", "run")
WIRE, SLOPE = Told("length of the wire", "wire"), Told("angle of the slope", "slope")
ELEVATION, OPENING = Told("angle of elevation", "elevation"), Told("angle", "opening")


def _quantity_rule(quantity: Told, *patterns: str) -> None:
    @rule("simple", *patterns, cost=-0.3)
    def named(state: Discourse) -> Values:
        return [quantity]


_quantity_rule(HEIGHT, f"height of {_THING}", "its height")
_quantity_rule(WIRE, f"length of {_WIRE}")
_quantity_rule(
    ELEVATION,
    f"angle of elevation [of|to {{[top of] {_THING} ; [its] top}}] [[,] [measure] {_LEVEL} [,]]",
)
_quantity_rule(OPENING, f"angle between {_HILL} and line_of_sight [to [top of] {_THING}]")


@rule("fragment", "is <formula> above horizontal", cost=-0.2)
def _above_the_horizontal(state: Discourse, size: Expression) -> None:
    require(need(state.repay("value")).values == (ELEVATION,))
    state_equal(state, ELEVATION, measured(size, ANGLE))


@rule("fragment", f"<formula> [high] {_THING}", f"{_THING} [it] [is] <formula> high", cost=0.1)
def _so_high(state: Discourse, size: Expression) -> None:
    state_equal(state, HEIGHT, measured(size, LENGTH))


@rule(
    "fragment",
    f"{_HILL} [it] [is] incline|inclined|rise|slope|make [at] [angle [of]] <formula> [angle]"
    f" [{_LEVEL}]",
    f"<formula> {_HILL}",
    f"{_HILL} of <formula>",
    cost=0.1,
)
def _sloping(state: Discourse, size: Expression) -> None:
    state_equal(state, SLOPE, measured(size, ANGLE))


@rule(
    "fragment",
    f"[point] <formula> [straight|directly] {{downhill|uphill ; down|up {_HILL}}} [from {_FOOT}]",
    cost=0.1,
)
def _along_the_slope(state: Discourse, size: Expression) -> None:
    state_equal(state, RUN, measured(size, LENGTH))
    note(state, bool({"uphill", "up"} & {*here(state)}))


@rule("fragment", f"how high is {_THING}", f"how long is {_WIRE}", f"how_many {_WIRE}")
def _how_long(state: Discourse) -> None:
    state.ask(HEIGHT if "high" in here(state) else WIRE)


@rule("fragment", f"[top of] {_THING}", _WIRE, "[its] top", f"[measure] along|on {_HILL}", cost=0.3)
@rule("fragment", "stand|grow|vertically|attach|anchor|stretch|run|connect|fix|ground", cost=0.3)
def _scenery(state: Discourse) -> None:
    pass


def _draw(state: Discourse) -> None:
    found = quantities_of(state)
    require(SLOPE in found and RUN in found and len(found) == 4 and len(notes(state, bool)) == 1)
    (is_uphill,) = notes(state, bool)
    foot, top, spot = state.invent(3)
    state.sketch = {foot: Point(0, 0), top: Point(0, -100), spot: Point(-120, 40 - 80 * is_uphill)}
    state.runs = ((foot, top), (top, spot), (spot, foot))
    corner, opening = angle(top, foot, spot), angle(top, spot, foot)
    slope = apply("-", *((number(90), corner) if is_uphill else (corner, number(90))))
    sizes: dict[Told, Expression] = {HEIGHT: length(foot, top), RUN: length(foot, spot)}
    sizes[WIRE] = length(top, spot)
    angles: dict[Told, Expression] = {SLOPE: slope, OPENING: opening}
    angles[ELEVATION] = apply("-" if is_uphill else "+", opening, slope)
    is_said = state.words.count("horizontal") > 1 or ("above", "horizontal") in pairwise(
        state.words
    )
    if ELEVATION in found and not is_said:
        state.warn("The angle of elevation was taken from the horizontal, and not from the slope.")
    define(state, {each: (sizes | angles)[each] for each in found})


def _fits(words: Set[str]) -> bool:
    is_upright = words & {*_NOUNS.split("|")}
    return bool(is_upright and words & {"downhill", "uphill", "hill", "hillside", "slope"})


HILL = Story("hill", RULES, _fits, _draw, lambda text: re.sub(r"(?i)guy-", "guy ", text))
