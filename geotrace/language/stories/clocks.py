"""The angle between the hands of a clock."""

from __future__ import annotations

from collections.abc import Set

from geotrace.algebra.expression import Expression, angle, apply
from geotrace.figure.facts import Equation
from geotrace.figure.geometry import polar
from geotrace.language.discourse import Discourse, only, require
from geotrace.language.measures import Values
from geotrace.language.stories.story import Story, story_grammar, wording
from geotrace.language.stories.times import Time, add_times, respell
from geotrace.language.stories.told import (
    Told,
    define,
    here,
    note,
    notes,
    quantities_of,
    state_first,
)

RULES = story_grammar()
rule = RULES.rule
add_times(RULES)

HAND = 200.0  # the sketch's pixels
_CLOCK = wording(RULES, "clock", "[analog|analogue|wall] clock|watch [face]")
_HANDS = wording(
    RULES, "hands", "{hand ; hour [hand] and minute hand ; minute [hand] and hour hand}"
)
_KIND = "smaller|small|acute|obtuse|lesser|reflex|larger"


@rule("simple", f"[{_KIND}] angle {{between ; [is] form|make by}} [its] {_HANDS} [of {_CLOCK}]")
@rule("simple", f"[{_KIND}] angle {_HANDS} [of {_CLOCK}] make|form")
def _between_the_hands(state: Discourse) -> Values:
    kind = "reflex" if {"reflex", "larger"} & set(here(state)) else "angle"
    return [Told("angle between the hands", kind)]


@rule("fragment", "[at|is|show|read] <time>")
def _at(state: Discourse, time: Time) -> None:
    note(state, time)


@rule("fragment", _CLOCK, "time", cost=0.3)
def _scenery(state: Discourse) -> None:
    pass


def _draw(state: Discourse) -> None:
    """Each hand has turned from twelve: the hour hand 30° an hour, the minute hand 6° a minute."""
    time, asked = only(notes(state, Time)), only(quantities_of(state))
    require(not state.facts)
    turns = {30 * (time.hour % 12) + time.minute / 2: _hour_turn(time)}
    turns[6 * time.minute] = apply("*", 6, time.minute)
    require(len(turns) == 2)
    first, last = sorted(turns)
    center, start, end = state.invent(3)
    gap = apply("-", turns[last], turns[first])
    opening = angle(start, center, end)
    state_first(state, Equation(opening, gap if last - first <= 180 else apply("-", 360, gap)))
    state.sketch = {center: polar((0, 0), 0, 0)}
    state.sketch |= {start: polar((0, 0), HAND, 90 - first), end: polar((0, 0), HAND, 90 - last)}
    size = min(last - first, 360 - last + first)
    require(not (state.says("acute") and size >= 90 or state.says("obtuse") and size <= 90))
    is_straight = last - first == 180
    state.runs = ((start, center, end),) if is_straight else ((center, start), (center, end))
    define(state, {asked: apply("-", 360, opening) if asked.kind == "reflex" else opening})


def _hour_turn(time: Time) -> Expression:
    return apply("+", apply("*", 30, time.hour % 12), apply("/", time.minute, 2))


def _fits(words: Set[str]) -> bool:
    return {"hand", "angle"} <= words and bool(words & {"clock", "watch", "hour"})


CLOCK = Story("clock", RULES, _fits, _draw, respell)
