"""Choose the figure that a story about upright things tells of."""

from __future__ import annotations

import re
from collections.abc import Sequence, Set
from dataclasses import replace
from itertools import pairwise

from geotrace.algebra.expression import Measure, Unknown, apply, walk
from geotrace.figure.facts import Equation, sides_of
from geotrace.language.discourse import Discourse, only, require
from geotrace.language.lexicon import FLYERS, SLANTS, UPRIGHTS
from geotrace.language.stories.sites import with_everyone_placed
from geotrace.language.stories.story import Story
from geotrace.language.stories.told import (
    Meanings,
    Told,
    define,
    notes,
    quantities_of,
    state_first,
    take_value,
    value_of,
)
from geotrace.language.stories.upright import climbs, leaning, shadows
from geotrace.language.stories.upright.angles import SIGHTINGS
from geotrace.language.stories.upright.places import RULES, Stack, is_climb
from geotrace.language.stories.upright.sightings import Sightings

# Importing this gives the story its other rules.
_RULE_MODULES = (climbs,)
_CUES = {"elevation", "depression", "shadow", "ladder", "ramp", "lean", "incline", "inclination"}
_CUES |= {"descent", "ascent", "zip", "escalator", "conveyor"}
_GOING = {"climb", "dive", "descend", "ascend", "rise", "drop", "take", "runway", "shaft", "up"}
_GOERS = FLYERS | {
    "submarine",
    "diver",
    "road",
    "slope",
    "lift",
    "highway",
    "trail",
    "track",
    "shaft",
    "hill",
}
_SLOPING = {"slide", "road", "roof", "staircase", "stair", "slope", "driveway", "plank", "trail"}
_BREAKS = {"break", "broke", "broken", "snap", "snapped"}
_UP_AND_DOWN = {"ground", "top", "foot", "base", "high", "tall", "height", "string"}
_STOREY = re.compile(r"\b\w+(?:st|nd|rd|th)[- ](?:floor|store?y) (?=window|balcony|apartment)")
_PACE = ("speed", "time", "wait")


def _fits(words: Set[str]) -> bool:
    has_a_line = words & (SLANTS | _BREAKS | {"top", "mirror"})
    is_upright = words & (UPRIGHTS | FLYERS) and has_a_line and words & _UP_AND_DOWN
    is_a_climb = words & _GOING and words & _GOERS and words & {"angle", "grade", "gain"}
    is_slanted = words & _SLOPING and words & {"rise", "grade", "ground", "horizontal", "high"}
    is_sighted = words & {"look", "sight", "spot"} and words & {"up", "down"} and "angle" in words
    is_told = words & _CUES or is_upright or is_a_climb or is_slanted or is_sighted
    return bool(is_told) and not words & {"area", "perimeter"}


def _draw(state: Discourse) -> None:
    """Give each of the story's quantities its measure in a figure."""
    found = quantities_of(state)
    if state.drawing.points and len(found) < 2:
        return _as_pictured(state, found)
    require(found)
    pace = [each for each in found if each.kind in _PACE]
    way = Told(
        "distance moved", "length" if is_climb(state) else "apart", at=pace[0].at if pace else 0
    )
    if is_climb(state):
        way = replace(way, kind="run") if _is_ground_speed(state) else way
        _require_a_start(state, found)
        is_over_ground = {("over", "ground"), ("of", "ground")} & set(pairwise(state.words))
        require(not (is_over_ground and any(each.kind == "length" for each in (*found, way))))
    sized = [each for each in found if each not in pace] + [way] * bool(pace)
    sightings = Sightings(state, sized) if _is_sighted(state, sized) else None
    meanings = sightings.meanings() if sightings else _scene(state, sized)
    if pace:
        meanings |= _paced(state, pace, way, meanings, sightings)
    define(state, meanings)
    _require_own_letters(state)
    has_an_upright = any(e.site and e.site.noun in UPRIGHTS for e in found if e.kind == "height")
    if has_an_upright and state.says("slope", "hillside", "incline", "sloping"):
        state.warn("The ground was taken to be level.")


def _is_ground_speed(state: Discourse) -> bool:
    is_named = {("ground", "speed"), ("horizontal", "speed")} & set(pairwise(state.words))
    return bool(is_named) and state.says("speed")


def _require_a_start(state: Discourse, found: Sequence[Told]) -> None:
    """How high a thing is after going down, or how deep after going up, hangs on where it began."""
    has_gone = any(each.kind in ("length", "time") and value_of(state, each) for each in found)
    is_down = state.says("descend", "descent", "dive", "glide") and state.says("high")
    is_up = state.says("rise", "ascend", "climb") and state.says("deep", "depth")
    require(not (has_gone and (is_down or is_up)))
    require(not state.says("speed") or not state.says("vertical", "vertically"))


def _as_pictured(state: Discourse, found: Sequence[Told]) -> None:
    """A story whose measures are all in its picture asks for the one unknown there."""
    for asked in found:
        require(only(state.goals).value == asked)
        unknown = Unknown(only(state.drawing.unknowns))
        state.warn(f"The {asked.name} was taken to be the picture's {unknown}.")
        state.defined = {**state.defined, asked: unknown}


def _require_own_letters(state: Discourse) -> None:
    """Whatever is measured by its letters must be in the figure."""
    sides = [side for fact in state.facts for side in sides_of(fact)]
    for node in (n for each in (*sides, *(g.value for g in state.goals)) for n in walk(each)):
        if isinstance(node, Measure):
            require(all(name in state.sketch for part in node.args for name in part.names))


def _is_sighted(state: Discourse, found: Sequence[Told]) -> bool:
    kinds = [each.kind for each in found]
    angles = sum(kind in SIGHTINGS for kind in kinds)
    if state.says("reflection", "image", "mirror", "break", "snap", "ladder") or "depth" in kinds:
        return False
    is_slant = {"length", "ground", "wall", "shadow"} & set(kinds) or state.says("ramp")
    if (
        angles == 1
        and state.says(*SLANTS - {"road", "track"})
        and not state.says(*UPRIGHTS, *FLYERS, "shadow")
    ):
        return False
    has_eyes = sum(kind == "height" for kind in kinds) > 1 and "shadow" not in kinds
    return angles > 1 or angles == 1 and (has_eyes or not is_slant)


def _scene(state: Discourse, found: Sequence[Told]) -> Meanings:
    kinds = {each.kind for each in found}
    heights = [each for each in found if each.kind == "height"]
    for stack in notes(state, Stack):
        state.warn(f"Nothing was made of the {stack.above[0]} being on the {stack.below[0]}.")
    if state.says("cross") and len(heights) == 3:
        return leaning.crossed(state, found)
    is_turned = state.says("ladder") and state.says("other", "opposite") and state.says("side")
    if state.says("mirror", "puddle"):
        return shadows.in_a_mirror(state, found)
    if state.says("reflection", "image"):
        return shadows.in_a_lake(state, found)
    if "shadow" in kinds:
        return shadows.shadows(state, found)
    if state.says("break", "snap"):
        return leaning.broken(state, found)
    if kinds & set(leaning.MOVES):
        require(state.says("ladder"))
        return leaning.slipping(state, found)
    if is_turned:
        return leaning.across_a_street(state, found)
    if len(heights) == 2 and (start := leaning.raised_end(state, heights)):
        return leaning.raised(state, found, start)
    if len(heights) == 2 and all(value_of(state, each) for each in heights):
        require(not state.says("ladder"))
        return leaning.two_tops(state, found)
    return leaning.leaning(state, found)


def _paced(
    state: Discourse, pace: Sequence[Told], way: Told, drawn: Meanings, sightings: Sightings | None
) -> Meanings:
    """What moves covers the way between its two places in the time."""
    by_kind = {each.kind: each for each in pace}
    require(len(pace) == len(by_kind) == 2 and "time" in by_kind)
    require(sightings or state.says("shadow") or is_climb(state))
    time = take_value(state, by_kind["time"])
    if "wait" in by_kind:
        require(sightings)
        assert sightings is not None
        share = apply("/", sightings.last_stretch(), drawn[way])
        return {by_kind["wait"]: apply("*", share, time)}
    if not value_of(state, by_kind["speed"]):
        return {by_kind["speed"]: apply("/", drawn[way], time)}
    speed = take_value(state, by_kind["speed"])
    state_first(state, Equation(way, apply("*", speed, time)))
    return {}


def _respell(text: str) -> str:
    return _STOREY.sub("", text).replace("line-of-sight", "line of sight")


UPRIGHT = Story("upright", RULES, _fits, _draw, _respell, rename=with_everyone_placed)
