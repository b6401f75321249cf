"""Draw lines of sight, each between a higher place and a lower one."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from geotrace.algebra.expression import Expression, angle, length
from geotrace.language.discourse import Discourse, only, require
from geotrace.language.lexicon import FLYERS, SLANTS, TRAVELLERS
from geotrace.language.stories.sites import Key, Site
from geotrace.language.stories.told import Meanings, Told, amount, need, notes, value_of
from geotrace.language.stories.upright.places import COMPASS_POINTS, Beneath
from geotrace.language.stories.upright.sights import Cast, Sight
from geotrace.language.stories.upright.sketch import Elevation
from geotrace.language.words import PERSON

_IN_LINE = (
    "same",
    "behind",
    "towards",
    "approach",
    "shadow",
    "increase",
    "change",
    "away",
    "later",
    "after",
)
_ACROSS = ("opposite", "either")
NEAR, FAR = 1.5, 3.0  # how far along the sketch two places on one side are


def _says_across(state: Discourse) -> bool:
    """Whether two things are "on opposite sides", "on the two sides", or have one "between"."""
    for at, (before, word) in enumerate(pairwise(state.words), 1):
        is_two = before in _ACROSS and (at in state.plurals or word in ("side", "each_other"))
        if is_two or word == "side" and state.counts.get(at) == 2:
            return True
        if word == "between" and before not in ("distance", "angle"):
            return True
    return False


def _says_one_side(state: Discourse) -> bool:
    if state.says(*COMPASS_POINTS):
        return not _says_across(state)
    return ("one", "side") in pairwise(state.words) and ("other", "side") not in pairwise(
        state.words
    )


class Sightings:
    """The figure of one or two lines of sight. `places` say how far along each column stands."""

    def __init__(self, state: Discourse, found: Sequence[Told]) -> None:
        self._state, self._found = state, found
        self._cast = Cast(state, found)
        self._sights = self._cast.sights
        self._sites = [site for sight in self._sights.values() for site in sight]
        self._places, self._tops = self._along(), self._heights()
        self._sketch = Elevation(state)

    def meanings(self) -> Meanings:
        for (noun, which), place in self._places.items():
            self._sketch.at(place, 0, "" if Site(noun).is_tall else Site(noun, "", which).letter)
        meanings: Meanings = {}
        for each, sight in self._sights.items():
            upper, lower = map(self._point, sight)
            self._sketch.join(lower, upper)
            meanings[each] = angle(upper, lower, self._sketch.level(lower, upper))
        flights = dict.fromkeys(site for site in self._sites if site.noun in FLYERS)
        if len(flights) == 2 and len({site.noun for site in flights}) == 1 and not self._cast.rises:
            self._fly_level(*map(self._point, flights))
        meanings |= {each: self._measure(each) for each in self._found if each not in meanings}
        self._sketch.finish()
        return meanings

    def _fly_level(self, first: str, second: str) -> None:
        if not self._state.says("horizontal", "horizontally", "level", "same", "fly"):
            self._state.warn("What flies was taken to stay at one height.")
        self._sketch.level(first, second)

    def _along(self) -> dict[Key, float]:
        columns = list(dict.fromkeys(self._cast.column(site.thing) for site in self._sites))
        if len(columns) == 2:
            return {columns[0]: 0.0, columns[1]: 2.0}
        pairs = [{self._cast.column(s.thing) for s in sight} for sight in self._sights.values()]
        shared = only(list(pairs[0] & pairs[1]))
        first, second = (only(list(pair - {shared})) for pair in pairs)
        if self._is_between(shared):
            return {shared: 0.0, first: -2.0, second: FAR}
        near = first if self._is_first_nearer() else second
        return {shared: 0.0, **{each: NEAR if each == near else FAR for each in (first, second)}}

    def _moves(self) -> set[str]:
        return {each.kind for each in self._found} & {"nearer", "farther"}

    def _is_between(self, shared: Key) -> bool:
        """Whether the column that both sights share stands between the other two."""
        state = self._state
        if self._moves() or state.says("behind") or _says_one_side(state):
            return False
        if _says_across(state):
            return True
        if state.says(*_IN_LINE) or any(each.kind in ("speed", "time") for each in self._found):
            return False
        if shared[0] in FLYERS:
            state.warn(f"The {shared[0]} was taken to be between the two places.")
        elif not state.says("collinear", "line") or self._asks_across():
            state.warn("The two places were taken to be in line, on the same side.")
        return shared[0] in FLYERS

    def _asks_across(self) -> bool:
        return any(each.kind == "apart" for each in self._found) or bool(self._state.names)

    def _is_first_nearer(self) -> bool:
        if moves := self._moves():
            return only(list(moves)) == "farther"
        if all(value_of(self._state, each) for each in self._sights):
            first, second = (amount(need(value_of(self._state, e))) for e in self._sights)
            return first > second
        gaps = [value_of(self._state, each) for each in self._found if each.kind == "distance"]
        require(len(gaps) == 2)
        return amount(need(gaps[0])) < amount(need(gaps[1]))

    def _heights(self) -> dict[Key, float]:
        """How high each thing's top is drawn: above whatever looks up at it, or bears it."""
        stacked = self._cast.stacked
        things = [*(site.thing for site in self._sites), *stacked, *stacked.values()]
        tops = {thing: 0.5 if thing[0] == PERSON else 1.2 for thing in things}
        for _ in things:
            for high, low in self._sights.values():
                thing = stacked.get(high.thing, high.thing) if high.end == "foot" else high.thing
                tops[thing] = max(tops[thing], 1.2 + (tops[low.thing] if low.end == "top" else 0))
            if self._cast.rises:
                lower, upper = (sight.high.thing for sight in self._sights.values())
                tops[upper] = tops[lower] + 0.7
            for thing, under in stacked.items():
                tops[thing] = max(tops[thing], tops[under] + 0.7)
        return tops

    def _place(self, site: Site) -> float:
        return need(self._places.get(self._cast.column(site.thing)))

    def _point(self, site: Site) -> str:
        under = site.thing if site.end == "top" else self._cast.stacked.get(site.thing)
        return self._sketch.at(self._place(site), self._tops[under] if under else 0)

    def _known(self, site: Site | None) -> Site | None:
        """The site as the sights know it, if they do: "the tower" may be "the tower A"."""
        if site is None:
            return None
        if site.thing in self._cast.stacked and not self._cast.has_height(site):
            return self._cast.settled(site)
        if site.thing in self._tops:
            return site
        alike = [which for noun, which in self._tops if noun == site.noun]
        is_vague = site.which in ("", "first")
        return replace(site, which=alike[0]) if alike and is_vague else None

    def _measure(self, each: Told) -> Expression:
        if each.kind == "height":
            return self._height(each)
        if each.kind == "gain":
            require(self._cast.rises)
            return length(*(self._point(sight.high) for sight in self._sights.values()))
        each = replace(each, sites=tuple(map(self._beneath, each.sites)))
        seen = {site.noun for site in self._sites} & TRAVELLERS - {"object"}
        for site in filter(None, each.sites):
            if seen and site.noun in TRAVELLERS - seen:
                self._state.warn(f"{str(site).capitalize()} was taken to be what is sighted.")
        if self._is_along_the_sight(each):
            return length(*map(self._point, self._sight_meant(each)))
        is_one_shadow = each.kind == "shadow" and len(self._places) == 2
        require(is_one_shadow or each.kind in ("distance", "run", "apart", "nearer", "farther"))
        return length(*(self._sketch.at(place, 0) for place in self._ends_on_the_ground(each)))

    def _beneath(self, site: Site | None) -> Site | None:
        flyers = [
            each.flyer for each in notes(self._state, Beneath) if site and each.thing == site.thing
        ]
        return replace(flyers[0], end="foot") if flyers else site

    def _sight_meant(self, each: Told) -> Sight:
        """Of two sights of one thing, that from the first or second, nearer or farther place."""
        sights = list(self._sights.values())
        if len(sights) == 1:
            return sights[0]
        require(sights[0].high == sights[1].high and len(self._places) == 3)
        low = only([site for site in each.sites if site and site.noun != sights[0].high.noun])
        if low.which in ("nearer", "farther"):
            sizes = [amount(need(value_of(self._state, angle))) for angle in self._sights]
            is_first = (sizes[0] > sizes[1]) == (low.which == "nearer")
            return sights[not is_first]
        if low.which in ("first", "second"):
            return sights[low.which == "second"]
        require(low.letter)
        return only([sight for sight in sights if sight.low.letter == low.letter])

    def _height(self, each: Told) -> Expression:
        site = self._known(each.site)
        require(not self._cast.rises or site and site.noun == PERSON)
        if site is None or not self._cast.has_height(site):
            site = self._what_is_sighted(each.site)
        is_from_ground = site.end == "top" and site.noun != PERSON
        foot = self._point(replace(site, end="foot"))
        bottom = self._sketch.at(self._place(site), 0) if is_from_ground else foot
        return length(bottom, self._point(replace(site, end="top")))

    def _what_is_sighted(self, named: Site | None) -> Site:
        require(not named or named.noun != PERSON)
        if named and named.noun not in SLANTS:
            self._state.warn(f"The height of {named} was taken to be that of what is sighted.")
        noun, which = only(list({sight.high.thing for sight in self._sights.values()}))
        return Site(noun, "", which)

    def _is_along_the_sight(self, each: Told) -> bool:
        if each.kind != "distance":
            return each.kind in ("direct", "length")
        sites = [site for site in each.sites if site]
        if any(site.noun in FLYERS and site.end == "foot" for site in sites):
            return False
        if any(site.noun in FLYERS and site.thing not in self._cast.stacked for site in sites):
            if len(self._sights) == 1:
                self._state.warn("The distance was taken along the line of sight.")
            return True
        is_below = any(sight.low.noun == PERSON for sight in self._sights.values())
        looks_down = all(told.kind == "depression" for told in self._sights)
        has_foot = any(site.end == "foot" for site in sites)
        if looks_down and not (is_below or has_foot) and any(s.noun == PERSON for s in sites):
            self._state.warn("The distance was taken along the line of sight.")
            return len(self._sights) == 1
        is_own_phrase = self._state.words[each.at] in ("distance", "how")
        columns = {self._cast.column(site.thing) for site in sites}
        is_asked = is_own_phrase or self._state.words[each.at] in ("find", "what")
        if is_asked and has_foot and len(columns) == 2 and any(s.is_aloft for s in sites):
            return True
        is_to_a_top = bool(each.site and each.site.is_aloft)
        is_from_a_top = is_own_phrase and any(site.is_aloft for site in sites)
        return not has_foot and (is_to_a_top or is_from_a_top)

    def _ends_on_the_ground(self, each: Told) -> Sequence[float]:
        shared, *others = self._places.values()
        if len(others) == 1:
            return shared, others[0]
        if each.kind in ("apart", "nearer", "farther"):
            return others
        sites = [site for site in each.sites if site]
        for site in sites:
            if site.which in ("nearer", "farther"):
                return shared, (min if site.which == "nearer" else max)(others, key=abs)
        named = list(dict.fromkeys(self._place(s) for s in map(self._known, sites) if s))
        is_told_first = each.at < list(self._sights)[-1].at
        is_picked = any(site.which for site in sites)
        if len(named) == 2 and (shared not in named or is_told_first or is_picked):
            return named
        require(shared in named)
        if not is_told_first:
            self._state.warn("The distance was taken from the place first spoken of.")
        return shared, others[0]

    def last_stretch(self) -> Expression:
        """How far the second place is from the column that is seen from both."""
        shared, *others = self._places.values()
        require(len(others) == 2 and 0 < others[1] < others[0])
        return length(self._sketch.at(shared, 0), self._sketch.at(others[1], 0))
