"""A traveller's route so far: who is going, where they have got to, and which leg is being told."""

from __future__ import annotations

from dataclasses import dataclass

from geotrace.language.discourse import Discourse, require
from geotrace.language.stories.headings import (
    COMPASS,
    HALF_WINDS,
    RULES,
)
from geotrace.language.stories.legs import (
    Leg,
    identify,
    legs_of,
    update,
)
from geotrace.language.stories.story import wording
from geotrace.language.stories.told import here, need, notes

GO = "walk|sail|fly|travel|drive|run|cycle|ride|go|move|swim|head|hike|jog|continue|proceed|row"
GO += "|paddle|steam|cruise|march|trek|crawl|ski|cover|steer"
GOES = wording(RULES, "goes", GO)
WINDS = {*COMPASS, *(words.replace(" ", "") for words in HALF_WINDS)}
_BREAKS = ("then", ".", ";")


@dataclass(frozen=True)
class Mover:
    """A traveller, by a noun. Those of one `number` are the same."""

    noun: str
    number: int


@dataclass(frozen=True)
class Origin:
    """The place that bearings are taken from: "From O, P is 4 km away"."""

    point: str


def route_of(state: Discourse) -> list[Leg]:
    """The legs of the traveller who is being spoken of."""
    return [leg for leg in legs_of(state) if not leg.is_fixed and leg.mover == mover_of(state)]


def mover_of(state: Discourse) -> int:
    return max((mover.number for mover in notes(state, Mover)), default=0)


def position_of(state: Discourse) -> str:
    """Where the traveller has got to."""
    route = [leg for leg in route_of(state) if leg.slots - {"from"}]
    require(route)
    return route[-1].end


def outset_of(state: Discourse) -> str:
    return need(next((leg for leg in legs_of(state) if not leg.is_fixed), None)).start


def _is_under_way(leg: Leg) -> bool:
    """Whether only a leg's course is told so far: "a ship sailing east sights a lighthouse"."""
    return leg.slots == {"heading"}


def new_leg(state: Discourse, fixed: str | None = None) -> Leg:
    """A leg from where the traveller is, or towards a `fixed` place."""
    start, end = state.invent(2)
    travelled = [leg for leg in legs_of(state) if not leg.is_fixed]
    if fixed:
        identify(state, end, fixed)
    origins = notes(state, Origin)
    if route_of(state) and not (fixed and origins):
        last = route_of(state)[-1]
        identify(state, start, last.start if fixed and _is_under_way(last) else last.end)
    elif origins:
        identify(state, start, origins[-1].point)
    elif travelled:
        identify(state, start, travelled[0].start)
    return update(state, Leg(start, end, is_fixed=bool(fixed), mover=mover_of(state)))


def leg_told(state: Discourse, *slots: str) -> Leg:
    """The leg that some words tell more of: the last, unless it has that already or is over."""
    last = next(reversed(notes(state, Leg)), None)
    if last is None or last.mover != mover_of(state):
        return update(state, new_leg(state), *slots)
    between = set(state.words[last.at : state.span.start])
    is_whole = "heading" in last.slots and bool(last.slots & {"size", "speed"})
    is_over = bool(between & set(_BREAKS)) and (is_whole or last.is_fixed or "size" in last.slots)
    is_moved = last.is_fixed and bool({*between, *here(state)} & set(GO.split("|")))
    if is_moved and slots == ("size",) and route_of(state) and _is_under_way(route_of(state)[-1]):
        return update(state, route_of(state)[-1], *slots)
    if is_over or is_moved or last.slots & set(slots):
        is_same_place = last.is_fixed and not is_moved and "." not in between
        last = new_leg(state, last.end if is_same_place else None)
    return update(state, last, *slots)
