"""Draw what light makes similar: shadows, and a thing that is seen in a mirror or a lake."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

from geotrace.algebra.expression import angle, length
from geotrace.figure.facts import Equation
from geotrace.language.discourse import Discourse, only, require
from geotrace.language.lexicon import FLYERS
from geotrace.language.stories.sites import Key
from geotrace.language.stories.told import Meanings, Told, need
from geotrace.language.stories.upright.sketch import Elevation
from geotrace.language.words import PERSON

_GAPS = ("distance", "run", "apart", "farther")
_HOURS = ("morning", "noon", "afternoon", "evening")
MIRRORS = ("mirror", "puddle")


def _owners(found: Sequence[Told]) -> list[Key]:
    """The things that have a height or a shadow, with any person last."""
    things = (need(each.site).thing for each in found if each.kind in ("height", "shadow"))
    return sorted(dict.fromkeys(things), key=lambda thing: thing[0] == PERSON)


def shadows(state: Discourse, found: Sequence[Told]) -> Meanings:
    """Each thing and its shadow make a right triangle, and the sun makes them similar."""
    things = _owners(found)
    require(len(things) in (1, 2))
    if any(each.kind in _GAPS for each in found):
        return _under_one_ray(state, found, things)
    require(
        not state.says("lamp", "light") or len(things) == sum(e.kind == "shadow" for e in found)
    )
    if len(things) == 2 and (state.says("later", "after") or sum(map(state.says, _HOURS)) > 1):
        state.warn("The two shadows were taken to be cast at the same time.")
    sketch = Elevation(state)
    sizes = [(3.0 * at, 2 - 0.7 * at) for at in range(len(things))]
    feet, tops = [sketch.at(x, 0) for x, _ in sizes], [sketch.at(x, high) for x, high in sizes]
    tips = [sketch.at(x + 0.8 * high, 0) for x, high in sizes]
    for top, tip in zip(tops, tips, strict=True):
        sketch.join(top, tip)
    sketch.finish(*zip(feet, tips, strict=True))
    for first, second in pairwise(zip(tops, tips, feet, strict=True)):
        state.assume(Equation(angle(*first), angle(*second)), because="the sun's rays are parallel")
    return _measures(found, things, feet, tops, tips)


def _measures(
    found: Sequence[Told], things: list[Key], feet: list[str], tops: list[str], tips: list[str]
) -> Meanings:
    meanings: Meanings = {}
    for each in found:
        if each.kind in ("elevation", "sun", "ground"):
            meanings[each] = angle(tops[0], tips[0], feet[0])
        elif each.kind in _GAPS:
            meanings[each] = length(*feet)
        else:
            require(each.kind in ("height", "shadow"))
            at = things.index(need(each.site).thing)
            meanings[each] = length(feet[at], (tops if each.kind == "height" else tips)[at])
    return meanings


def _under_one_ray(state: Discourse, found: Sequence[Told], things: list[Key]) -> Meanings:
    """Someone stands between a lamp, or a tree, and the end of the shadow."""
    require(len(things) == 2 and things[1][0] == PERSON)
    require(
        not any(site and site.end == "top" for e in found if e.kind in _GAPS for site in e.sites)
    )
    sketch = Elevation(state)
    feet, tops = [sketch.at(0, 0), sketch.at(2, 0)], [sketch.at(0, 3), sketch.at(2, 1)]
    tip = sketch.at(3, 0)
    sketch.join(*tops, tip)
    sketch.finish()
    is_lit = things[0][0] in ("lamp", "light") or state.says("tip", "fall")
    if not is_lit and sum(each.kind == "shadow" for each in found) < 2:
        state.warn("The two shadows were taken to end at one point.")
    return _measures(found, things, feet, tops, [tip, tip])


def in_a_mirror(state: Discourse, found: Sequence[Told]) -> Meanings:
    """A ray from the top of a thing, by a mirror on the ground, to someone's eyes."""
    things = _owners(found)
    require(len(things) == 2 and things[1][0] == PERSON)
    sketch = Elevation(state)
    feet, tops = [sketch.at(0, 0), sketch.at(3, 0)], [sketch.at(0, 2), sketch.at(3, 1)]
    mirror = sketch.at(2, 0)
    for top in tops:
        sketch.join(top, mirror)
    sketch.finish()
    state.assume(
        Equation(angle(tops[0], mirror, feet[0]), angle(tops[1], mirror, feet[1])),
        because="light leaves a mirror at the angle at which it arrives",
    )
    places = {things[0][0]: feet[0], PERSON: feet[1], **dict.fromkeys(MIRRORS, mirror)}
    meanings: Meanings = {}
    for each in found:
        if each.kind == "height":
            at = things.index(need(each.site).thing)
            meanings[each] = length(feet[at], tops[at])
        elif each.kind == "farther":
            meanings[each] = length(mirror, feet[1])
        else:
            ends = {places.get(need(site).noun, "") for site in each.sites}
            require(each.kind in _GAPS and len(ends - {""}) == 2)
            meanings[each] = length(*sorted(ends))
    if length(*sorted(feet)) in meanings.values():
        state.warn("The distance was taken to be the person's, and not the mirror's.")
    return meanings


def in_a_lake(state: Discourse, found: Sequence[Told]) -> Meanings:
    """A cloud and its reflection, as far below the water, seen from a place above it."""
    sketch = Elevation(state)
    eye, shore, water = sketch.at(0, 0.7), sketch.at(0, 0), sketch.at(2, 0)
    cloud, image = sketch.at(2, 1.8), sketch.at(2, -1.8)
    level = sketch.level(eye, cloud)
    sketch.join(eye, cloud)
    sketch.join(eye, image)
    sketch.finish()
    state.assume(
        Equation(length(water, cloud), length(water, image)),
        because="an image is as far below the water as its object is above",
    )
    meanings: Meanings = {
        only([each for each in found if each.kind == "elevation"]): angle(cloud, eye, level),
        only([each for each in found if each.kind == "depression"]): angle(level, eye, image),
    }
    for each in (each for each in found if each.kind not in ("elevation", "depression")):
        require(each.kind == "height" and state.says(*FLYERS))
        is_flying = need(each.site).noun in FLYERS
        meanings[each] = length(water, cloud) if is_flying else length(shore, eye)
    return meanings
