"""Who looks at what: the two ends of each of a story's lines of sight."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from geotrace.language.discourse import Discourse, require
from geotrace.language.lexicon import FLYERS, SLANTS
from geotrace.language.stories.sites import Key, Site
from geotrace.language.stories.told import Told, notes
from geotrace.language.stories.upright.angles import SIGHTINGS
from geotrace.language.stories.upright.places import GROUND, LinkedPlace, Stack
from geotrace.language.words import PERSON

_SOMEONE = (PERSON, "")
_NEAR_WORDS = 8  # a "from" within so many words after an angle is that angle's own


class Sight(NamedTuple):
    high: Site
    low: Site


class Cast:
    """A story's things, what stands on what, and the `sights` between them."""

    def __init__(self, state: Discourse, found: Sequence[Told]) -> None:
        self._state = state
        self._links = [link for link in notes(state, LinkedPlace) if link.site.noun not in SLANTS]
        self._angles = [each for each in found if each.kind in SIGHTINGS]
        self.stacked = {stack.above: stack.below for stack in notes(state, Stack)}
        self.measured = {each.site.thing for each in found if each.kind == "height" and each.site}
        self._topped = {link.site.noun for link in self._links if link.site.is_aloft}
        self.rises = any(each.kind == "gain" for each in found)
        require(not self.rises or len(self._angles) == 2 and state.says("vertically", "up"))
        self.sights: dict[Told, Sight] = {}
        require(len(self._angles) < 3)
        for each in self._angles:
            self.sights[each] = self._sight(each)

    def column(self, thing: Key) -> Key:
        """The thing on the ground that another stands on, or is."""
        if self.rises and thing[0] in FLYERS:
            return thing[0], ""
        return self.column(self.stacked[thing]) if thing in self.stacked else thing

    def has_height(self, site: Site) -> bool:
        is_perched = site.thing in self.stacked and site.noun in FLYERS
        is_tall = site.is_tall and not is_perched or site.noun in self._topped - FLYERS
        return is_tall or site.thing in self.measured

    def settled(self, site: Site) -> Site:
        """A thing's top, or its foot if it has no height. Whoever stands on one is at its top."""
        if self.has_height(site):
            return replace(site, end=site.end or "top", plural=False)
        if site.thing in self.stacked:
            noun, which = self.stacked[site.thing]
            return Site(noun, "top", which)
        return replace(site, end="foot", plural=False)

    def _viewpoint(self, site: Site) -> Site:
        """Where someone who looks up is: at eye level, if the story gives one."""
        is_anywhere = site.noun in (PERSON, "point", GROUND.noun) and not self.has_height(site)
        if is_anywhere and _SOMEONE in self.measured and site.thing not in self.stacked:
            return Site(PERSON, "top", site.which)
        return self.settled(site)

    def _linked(self, sighting: Told, *words: str) -> list[Site]:
        """The places that follow some words in a sighting's sentence, the likeliest first."""
        links = [k for k in self._links if k.sentence == sighting.sentence and k.word in words]
        stop = min((each.at for each in self._angles if each.at > sighting.at), default=None)
        after = [k for k in links if sighting.at < k.at and (stop is None or k.at < stop)]
        before = [k for k in links if k.at < sighting.at]
        before.sort(key=lambda link: -link.at)
        has_own = any(
            link.at - sighting.at < _NEAR_WORDS and self._state.words[link.at] == "from"
            for link in after
        )
        ordered = before + after if "from" in words and not has_own else after + before
        sites = list(dict.fromkeys(link.site for link in ordered))
        return sites[1:] if sighting.is_second and self._are_a_pair(sites) else sites

    def _are_a_pair(self, sites: Sequence[Site]) -> bool:
        """Whether the first two are "the top and the foot of a tower", or "A and B"."""
        if len(sites) < 2:
            return False
        first, second = sites[:2]
        are_tops = first.end == second.end == "top"
        return first.thing == second.thing or are_tops or bool(first.letter and second.letter)

    def _sight(self, sighting: Told) -> Sight:
        origins, targets = self._linked(sighting, "from", "on"), self._linked(sighting, "of")
        if sighting.kind == "depression":
            high = self._high(origins, self._viewers())
            lows = [self.settled(site) for site in targets if site != GROUND]
            sight = Sight(high, self._low(high, lows, Site("object", "foot")))
        else:
            high = self._high(targets, [each.high for each in self.sights.values()])
            someone = Site(PERSON) if _SOMEONE in self.stacked else Site("point")
            lows = [self._viewpoint(site) for site in origins]
            sight = Sight(high, self._low(high, lows, self._viewpoint(someone)))
        if any(site.plural and self.has_height(site) for site in targets[:1] + self._plurals()):
            return self._of_two(sight, sighting)
        return self._another(sight) if sight in self.sights.values() else sight

    def _plurals(self) -> list[Site]:
        """Two poles, where their heights are told as a pair and both are seen from one place."""
        is_pair = any(which == "second" for _, which in self.measured)
        return [k.site for k in self._links if is_pair and k.site.plural and k.site.is_tall]

    def _of_two(self, sight: Sight, sighting: Told) -> Sight:
        require(len(self._angles) == 2)
        which = "first" if sighting == self._angles[0] else "second"
        end = "low" if sighting.kind == "depression" else "high"
        return sight._replace(**{end: replace(getattr(sight, end), which=which)})

    def _another(self, sight: Sight) -> Sight:
        """The second sight of a thing is from another place, unless the thing has flown on."""
        stations = [k for k in self._links if k.site.plural and not k.site.is_tall]
        is_on_foot = self._state.says("walk", "step", "apart", "drive", "sail", "row")
        if sight.high.noun in FLYERS and not stations and not is_on_foot:
            return sight._replace(high=replace(sight.high, which="second"))
        return sight._replace(low=replace(sight.low, which="second"))

    def _viewers(self) -> list[Site]:
        """Who looks down, if the sentence does not say: whoever last looked at something."""
        earlier = [s.high if e.kind == "depression" else s.low for e, s in self.sights.items()]
        return earlier + [self.settled(Site(PERSON))] * (_SOMEONE in self.stacked)

    def _high(self, named: Sequence[Site], earlier: Sequence[Site]) -> Site:
        def raised(sites: Sequence[Site]) -> list[Site]:
            settled = [self.settled(site) for site in sites]
            return [site for site in settled if site.end == "top" or site.thing in self.stacked]

        looks_up = self._angles[len(self.sights)].kind != "depression"
        anywhere = [replace(link.site, end="") for link in self._links]
        anywhere.sort(key=lambda s: (not looks_up and s.thing not in self.measured, not s.is_tall))
        choices = [*raised(named), *earlier, *raised(anywhere)]
        choices = [site for site in choices if not (looks_up and site.noun == PERSON)]
        require(choices)
        return choices[0]

    def _low(self, high: Site, named: Sequence[Site], default: Site) -> Site:
        """The first place off the column of `high`: one that is named, or was in the last sight."""
        earlier = [s.low for s in self.sights.values()]
        earlier += [replace(s.high, end="foot") for s in self.sights.values()]
        choices = (*named, *earlier, default, Site("object", "foot"))
        return next(s for s in choices if self.column(s.thing) != self.column(high.thing))
