"""The phrases that name a survey's places, and tell which of them are one and the same."""

from __future__ import annotations

from dataclasses import dataclass, replace
from itertools import pairwise

from geotrace.language.discourse import Discourse, require
from geotrace.language.stories.sites import Site
from geotrace.language.stories.story import add_purposes, story_grammar, wording
from geotrace.language.stories.told import here, need, note, notes
from geotrace.language.words import PERSON

RULES = story_grammar("lettered.predicates")
rule = RULES.rule
add_purposes(RULES)

Two = tuple[Site, Site]
SHORES = ("shore", "shoreline", "coast", "coastline", "beach", "bank", "riverbank", "edge", "rim")
STATION = Site("point")  # where whoever measures stands


@dataclass(frozen=True)
class Twosome:
    """Two places that go by one noun: two towers, or the ends of a lake."""

    noun: str
    places: Two


@dataclass(frozen=True)
class Spoken:
    """A place in some `role`: the subject, the origin of measures, on the near or far side."""

    role: str
    site: Site
    sentence: int


@dataclass(frozen=True)
class Alias:
    """A thing, and the place that it is at."""

    site: Site
    place: Site


@dataclass(frozen=True)
class Abreast:
    """Two places that face each other squarely across a river."""

    near: Site
    far: Site


def cast(state: Discourse, role: str, *sites: Site) -> None:
    note(state, *(Spoken(role, site, state.sentence) for site in sites))


def latest(state: Discourse, *roles: str) -> Site:
    return need(next((s.site for s in notes(state, Spoken)[::-1] if s.role in roles), None))


def last_two(state: Discourse) -> Two:
    return need(next(reversed(notes(state, Twosome)), None)).places


def _two_of(state: Discourse, noun: str) -> Two:
    known = [each.places for each in notes(state, Twosome) if each.noun == noun]
    lettered = [s.site for s in notes(state, Spoken) if s.site.noun == noun and s.site.letter]
    lettered = list(dict.fromkeys(replace(site, plural=False) for site in lettered))
    known += [(lettered[0], lettered[1])] if len(lettered) == 2 else []
    places = known[0] if known else (Site(noun, "", "first"), Site(noun, "", "second"))
    note(state, Twosome(noun, places))
    return places


def _follows_one(state: Discourse, site: Site) -> bool:
    words = here(state)
    return not site.which and "one" in words and site.noun in words[words.index("one") :][:3]


@rule("landmark", "[this] <story_thing>")
def _place(state: Discourse, site: Site) -> Site:
    require(not site.plural)
    is_one_of_two = any(each.noun == site.noun for each in notes(state, Twosome))
    is_one_of_two |= bool({("other", site.noun), ("second", site.noun)} & {*pairwise(state.words)})
    is_one_of_two |= state.says("other") and ("one" in here(state) or site.which == "second")
    is_counted = site.which in ("first", "second") or _follows_one(state, site)
    if is_one_of_two and is_counted:
        site = _two_of(state, site.noun)[site.which == "second"]
    elif site.noun == PERSON and not site.which:
        site = STATION
    cast(state, "named", site)
    return site


@rule("landmark", "<story_thing> [,] [is] at <landmark>", cost=0.05)
def _thing_at(state: Discourse, site: Site, place: Site) -> Site:
    require(place.letter or place == STATION)
    note(state, Alias(_place(state, site), place))
    return place


@rule("landmark", "it", cost=0.3)
def _it(state: Discourse) -> Site:
    """After a comma it is a "which", and stands for the place just named."""
    is_relative = state.words[state.span.start - 1 : state.span.start + 1] == (",", "it")
    require(not (is_relative and state.says("if")))
    return latest(state, "named") if is_relative else latest(state, "subject")


def _end_rules(words: str, index: int) -> None:
    @rule("landmark", f"{words} end|side|entrance of <story_thing>", cost=-0.2)
    @rule("landmark", f"{words} end|entrance", cost=0.1)
    def end(state: Discourse, site: Site | None = None) -> Site:
        return (_two_of(state, site.noun) if site else last_two(state))[index]

    rule("landmark", f"{words} [one]", cost=0.4)(lambda state: last_two(state)[index])


_end_rules("one|first", 0)
_end_rules("other|second", 1)


@rule("landmarks", "<landmark> [,] and <landmark>")
@rule("landmarks", "<_several> [,|at] <landmark> [,] and <landmark>", cost=-0.3)
def _both(state: Discourse, first: Site, second: Site) -> Two:
    require(first != second)
    noun = next((state.words[at] for at in state.span if at in state.plurals), first.noun)
    note(state, Twosome(first.noun if first.letter else noun, (first, second)))
    return first, second


@rule("several", "<story_thing>")
def _several(state: Discourse, site: Site) -> Site:
    require(site.plural)
    return site


@rule("landmarks", "[this] <several>", cost=0.05)
def _plural(state: Discourse, site: Site) -> Two:
    require(all(state.counts.get(at, 2) == 2 for at in state.span))
    return _two_of(state, site.noun)


@rule("landmarks", "[each|opposite|both] end|entrance of <story_thing>", cost=-0.2)
def _ends(state: Discourse, site: Site) -> Two:
    return _two_of(state, site.noun)


@rule("landmarks", "[opposite] end*|edge* <landmarks> [of <story_thing>]", cost=-0.2)
def _lettered_ends(state: Discourse, ends: Two, site: Site | None) -> Two:
    _with_ends(state, site or latest(state, "object"), ends)
    return ends


rule("landmarks", "it", cost=0.3)(last_two)
rule("landmarks", "[its] end*", cost=0.2)(last_two)


@rule("fragment", "[spot|sight] <landmark>", cost=0.3)
def _subject(state: Discourse, site: Site) -> None:
    cast(state, "subject", site)


@rule("fragment", "it", cost=0.1)
def _it_as_subject(state: Discourse) -> None:
    cast(state, "subject", _it(state))


@rule("fragment", "<landmarks>", cost=0.25)
def _two_subjects(state: Discourse, places: Two) -> None:
    cast(state, "subject", replace(places[0], plural=True))


@rule("fragment", "<several>", cost=0.5)
@rule("fragment", "on|in|along|across|near <story_thing>", "through mountain|hill", cost=0.3)
def _setting(state: Discourse, site: Site | None = None) -> None:
    require(not (site and site.letter))


@rule("fragment", "from|at <landmark>", cost=0.2)
def _origin(state: Discourse, site: Site) -> None:
    cast(state, "origin", site)


@rule("fragment", "[is] spot|sight|stand|anchor [is] at <landmark>", "is at <landmark>", cost=0.05)
def _is_at(state: Discourse, place: Site) -> None:
    site = latest(state, "subject")
    require(not site.plural and not site.letter and (place.letter or place == STATION))
    note(state, Alias(site, place))
    cast(state, "origin" if site == STATION else "named", place)


_SIDE = wording(RULES, "side", f"{'|'.join(SHORES)}|side [of [straight] <_story_thing>]")


@rule("fragment", f"on|at far|opposite|other {_SIDE}", "across <_story_thing> from it", cost=0.05)
def _on_the_far_side(state: Discourse) -> None:
    site = latest(state, "subject", "named")
    require(not site.plural and state.plurals.isdisjoint(state.span))
    cast(state, "far", site)


@rule("fragment", f"on|along [one|same|near|straight|its|person] {_SIDE}", cost=0.05)
def _on_the_near_side(state: Discourse) -> None:
    cast(state, "near", *(last_two(state) if notes(state, Twosome) else ()))


@rule("fragment", "on|at opposite|either side|end|shore|bank of <story_thing>", cost=0.02)
def _astride(state: Discourse, site: Site) -> None:
    require(latest(state, "subject").plural)
    note(state, Twosome(site.noun, last_two(state)))


@rule("fragment", "from <landmark> to <landmark>", cost=0.1)
def _spanning(state: Discourse, first: Site, second: Site) -> None:
    """A bridge, say, whose length is then that between the two."""
    site = latest(state, "subject")
    require(site != STATION and not site.letter and not site.plural)
    note(state, Twosome(site.noun, (first, second)))


@rule("fragment", "to measure <story_thing> ,")
def _object(state: Discourse, site: Site) -> None:
    cast(state, "object", site)


@rule("fragment", "<story_thing> has end* <landmarks>")
def _with_ends(state: Discourse, site: Site, ends: Two) -> None:
    note(state, Twosome(site.noun, ends))


@rule("fragment", "[spot|sight] from both|each [<_story_thing>]", "column|plume|cloud of", cost=0.1)
@rule("fragment", "spot|sight|stand|mark|straight|directly|connect|triangle|triangular", cost=0.4)
@rule(
    "fragment",
    "person find|measure [this]",
    "and find",
    "find this",
    "out",
    "is vertex of triangle",
    cost=0.1,
)
@rule("fragment", "with straight|straightedge [,] [parallel] [edge|bank|side]", cost=0.1)
def _scenery(state: Discourse) -> None:
    pass
