"""Draw what leans: a ladder, a ramp, a taut wire or a broken tree."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from geotrace.algebra.expression import Expression, angle, apply, length
from geotrace.figure.facts import Equation
from geotrace.language.discourse import Discourse, only, require
from geotrace.language.lexicon import FLYERS, SLANTS, UPRIGHTS
from geotrace.language.stories.sites import Site
from geotrace.language.stories.told import Meanings, Told, amount, need, value_of
from geotrace.language.stories.upright.sketch import Elevation
from geotrace.language.words import PERSON

MOVES = ("nearer", "farther", "drop")
_ANGLES = ("ground", "wall", "elevation", "depression", "sun")
# One of these says how far up a thing is touched.
_REACHING = ("top", "reach", "break", "up", "above", "rise", "elevation", "window")
_STANDS = ("platform", "truck", "lorry", "box", "table", "stage", "step", "block", "porch")
_NEAR_WORDS = 8  # the words after a height within which "break" says that it is the stump's
_SAME_LENGTH = "its length does not change when it moves"


@dataclass(frozen=True)
class _Slant:
    """A right triangle whose hypotenuse runs from `foot` up to `top`."""

    foot: str
    corner: str
    top: str

    def measure(self, each: Told) -> Expression:
        if each.kind in ("height", "depth"):
            return length(self.corner, self.top)
        if each.kind == "pitch":
            return apply("/", length(self.corner, self.top), length(self.foot, self.corner))
        if each.kind == "wall":
            return angle(self.foot, self.top, self.corner)
        if each.kind in _ANGLES:
            return angle(self.top, self.foot, self.corner)
        if each.kind in ("length", "direct") or _is_along_it(each):
            return length(self.foot, self.top)
        require(each.kind in ("distance", "run", "apart"))
        return length(self.foot, self.corner)


def _is_along_it(each: Told) -> bool:
    return each.kind == "distance" and sum(bool(s and s.is_aloft) for s in each.sites) == 1


def _slant(sketch: Elevation, out: float, up: float) -> _Slant:
    slant = _Slant(sketch.at(out, 0), sketch.at(0, 0), sketch.at(0, up))
    sketch.join(slant.foot, slant.top)
    return slant


def _is_an_upright(each: Told) -> bool:
    return each.kind == "height" and bool(each.site and each.site.noun in UPRIGHTS)


def leaning(state: Discourse, found: Sequence[Told]) -> Meanings:
    """One right triangle, and perhaps the rest of the upright above it."""
    sketch = Elevation(state)
    slant = _slant(sketch, 1.5, 2)
    is_short = any(each.kind == "below" for each in found)
    for verb, word, noun in zip(state.words, state.words[1:], state.words[2:], strict=False):
        if verb in ("stand", "mount") and word == "on" and noun in _STANDS and state.says("ladder"):
            state.warn(f"Nothing was made of the {noun}'s height.")
    meanings: Meanings = {}
    for each in found:
        is_someone = each.kind == "height" and each.site and each.site.noun == PERSON
        require(not is_someone or state.says("reach", "climb", "walk", "rise", "carry"))
        require(each.kind != "distance" or all(other.kind != "depth" for other in found))
        if _is_along_it(each) and state.says(*FLYERS) and not state.says(*SLANTS):
            state.warn("The distance was taken along the slant, and not along the ground.")
        if each.kind == "below":
            meanings[each] = length(slant.top, sketch.at(0, 2.6))
        elif _is_an_upright(each) and is_short:
            meanings[each] = length(slant.corner, sketch.at(0, 2.6))
        else:
            meanings[each] = slant.measure(each)
        is_flat_topped = each.site and each.site.noun in (*_STANDS, "dock", "deck")
        if _is_an_upright(each) and not is_flat_topped and not state.says(*_REACHING):
            state.warn(f"The top of {each.site} was taken to be where it is touched.")
    sketch.finish()
    return meanings


def raised_end(state: Discourse, heights: Sequence[Told]) -> Told | None:
    """The height at which a string is held, or a ladder's foot is mounted."""
    for each in heights:
        before = state.words[max(each.at - _NEAR_WORDS // 2, 0) : each.at]
        site = each.site or Site("")
        is_low = site.noun == "hand" or site.noun in SLANTS and site.end == "foot"
        if value_of(state, each) and (is_low or "hold" in before):
            return each
    return None


def raised(state: Discourse, found: Sequence[Told], start: Told) -> Meanings:
    """A slant whose lower end is above the ground."""
    datums = {after for word, after in pairwise(state.words) if word == "above"}
    require(datums <= {"ground", "level", "street", "water", "horizontal"})
    sketch = Elevation(state)
    low, top = sketch.at(2, 0.5), sketch.at(0, 2.5)
    feet = sketch.at(2, 0), sketch.at(0, 0)
    slant = _Slant(low, sketch.level(low, top), top)
    sketch.join(low, top)
    sketch.finish()
    heights = {e: length(feet[1], top) for e in found if e.kind == "height"}
    return {each: slant.measure(each) for each in found} | heights | {start: length(feet[0], low)}


def crossed(state: Discourse, found: Sequence[Told]) -> Meanings:
    """Two uprights, and a wire from the top of each to the foot of the other. How high those cross
    does not depend on how far apart the two are."""
    *given, asked = (each for each in found if each.kind == "height")
    require(all(value_of(state, each) and _is_an_upright(each) for each in given))
    sketch = Elevation(state)
    feet, tops = (sketch.at(0, 0), sketch.at(3, 0)), (sketch.at(0, 1.5), sketch.at(3, 3))
    crossing, below = sketch.at(1, 1), sketch.at(1, 0)
    sketch.join(tops[0], crossing, feet[1])
    sketch.join(tops[1], crossing, feet[0])
    sketch.finish()
    meanings: Meanings = {each: length(*feet) for each in found if each.kind == "apart"}
    meanings |= {each: length(*ends) for each, *ends in zip(given, feet, tops, strict=True)}
    require(len(meanings) == len(found) - 1)
    return meanings | {asked: length(below, crossing)}


def broken(state: Discourse, found: Sequence[Told]) -> Meanings:
    """A stump, and the rest of the tree leaning from its top to the ground."""
    sketch = Elevation(state)
    slant = _slant(sketch, 2, 1.2)
    sketch.finish()
    whole = apply("+", length(slant.corner, slant.top), length(slant.top, slant.foot))
    meanings: Meanings = {}
    for each in found:
        if each.kind == "height" and not _is_the_stump(state, each):
            meanings[each] = whole
        else:
            is_level = each.kind == "distance"
            meanings[each] = length(slant.foot, slant.corner) if is_level else slant.measure(each)
    return meanings


def _is_the_stump(state: Discourse, height: Told) -> bool:
    """ "Breaks 3 m above the ground" and "at what height did it break" are the stump's."""
    words = state.words[height.at : height.at + _NEAR_WORDS]
    words = words[: next((at for at, word in enumerate(words) if word in ".?,"), None)]
    if {"before", "original"} & {*words, state.words[height.at - 1]}:
        return False
    is_asked = words[0] in ("how", "what") and "break" in words
    return words[0] == "at" or is_asked or bool({"above", "from", "up"} & set(words[:4]))


def slipping(state: Discourse, found: Sequence[Told]) -> Meanings:
    """A ladder before and after it moves. What is told after the move is of its second place."""
    moves = [each for each in found if each.kind in MOVES]
    is_raised = moves[0].kind == "nearer"
    sketch = Elevation(state)
    steep, flat = _slant(sketch, 1, 2.3), _slant(sketch, 1.9, 1.6)
    before, after = (flat, steep) if is_raised else (steep, flat)
    sketch.finish()
    state.assume(
        Equation(length(before.foot, before.top), length(after.foot, after.top)),
        because=_SAME_LENGTH,
    )
    meanings: Meanings = {}
    for each in found:
        if each.kind in MOVES:
            ends = (before.top, after.top) if each.kind == "drop" else (before.foot, after.foot)
            meanings[each] = length(*ends)
        else:
            is_past = state.looks_back and any(goal.value == each for goal in state.goals)
            is_later = each.at > moves[0].at and not is_past
            meanings[each] = (after if is_later else before).measure(each)
    return meanings


def across_a_street(state: Discourse, found: Sequence[Told]) -> Meanings:
    """A ladder that is turned about its foot from one wall to the opposite one."""
    turn = max(at for at, word in enumerate(state.words) if word in ("other", "opposite"))
    sketch = Elevation(state)
    first = _slant(sketch, 1, 2.3)
    second = _Slant(first.foot, sketch.at(2.9, 0), sketch.at(2.9, 1.6))
    sketch.join(second.foot, second.top)
    sketch.finish()
    state.assume(
        Equation(length(first.foot, first.top), length(second.foot, second.top)),
        because=_SAME_LENGTH,
    )
    width = length(first.corner, second.corner)
    return {
        each: width if each.kind == "apart" else (second if each.at > turn else first).measure(each)
        for each in found
    }


def two_tops(state: Discourse, found: Sequence[Told]) -> Meanings:
    """Two uprights, and the line from the top of one to the top of the other."""
    heights = [each for each in found if each.kind == "height"]
    sizes = [amount(need(value_of(state, each))) for each in heights]
    require(len(set(sizes)) == len(sizes) == 2)
    low, high = heights if sizes[0] < sizes[1] else heights[::-1]
    sketch = Elevation(state)
    tops, feet = (sketch.at(0, 1), sketch.at(2, 2.5)), (sketch.at(0, 0), sketch.at(2, 0))
    slant = _Slant(tops[0], sketch.level(*tops), tops[1])
    sketch.join(*tops)
    sketch.finish()
    meanings: Meanings = {low: length(feet[0], tops[0]), high: length(feet[1], tops[1])}
    for each in (each for each in found if each not in heights):
        aloft = {bool(site and site.is_aloft) for site in each.sites} or {False}
        if each.kind in ("distance", "run", "apart"):
            meanings[each] = length(*tops) if only(list(aloft)) else length(*feet)
        else:
            meanings[each] = slant.measure(each)
    return meanings
