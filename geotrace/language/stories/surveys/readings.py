"""The phrases that give or ask for a survey's distances and angles."""

from __future__ import annotations

from itertools import combinations
from typing import Any

from geotrace.algebra.expression import Expression, number
from geotrace.algebra.units import ANGLE, LENGTH
from geotrace.language.discourse import Discourse, only, require
from geotrace.language.equations import deal, state_equal
from geotrace.language.measures import Values
from geotrace.language.stories.sites import Site
from geotrace.language.stories.story import wording
from geotrace.language.stories.surveys.landmarks import (
    RULES,
    SHORES,
    STATION,
    Abreast,
    Spoken,
    Two,
    Twosome,
    cast,
    last_two,
    rule,
)
from geotrace.language.stories.told import (
    Told,
    amount,
    here,
    measured,
    need,
    note,
    notes,
    quantities_of,
    value_of,
)

_DISTANCE = wording(RULES, "distance", "[line|straight|direct|shortest] distance")
_RAY = "line_of_sight|line|direction|sighting|sightline|road|path|route|segment"
_FORMED = wording(RULES, "formed", "between", "form|make|subtend [between|by]", "by")


def _told(state: Discourse, kind: str, *sites: Site) -> Told:
    name = {"corner": "angle", "facing": "angle", "included": "included angle"}.get(kind, kind)
    return Told(name, kind, sites, state.span.start, state.sentence)


def _origin(state: Discourse) -> Site:
    """Where measures are taken from: the place that was said, or wherever the surveyor is."""
    return next((s.site for s in notes(state, Spoken)[::-1] if s.role == "origin"), STATION)


def _subject(state: Discourse) -> Site:
    spoken = [s for s in notes(state, Spoken) if s.sentence == state.sentence]
    site = next((s.site for s in spoken[::-1] if s.role in ("subject", "origin")), None)
    require(site and not site.plural)
    return site or STATION


@rule("simple", f"{_DISTANCE} from|of <landmark> to|from <landmark>", cost=-0.2)
@rule("simple", f"<landmark> {_DISTANCE} from|to <landmark>", cost=-0.1)
def _distance(state: Discourse, *ends: Site) -> Values:
    return [_told(state, "distance", *ends)]


@rule("simple", f"{_DISTANCE} [across <_story_thing>] between <landmarks>", cost=-0.2)
def _between(state: Discourse, ends: Two) -> Values:
    return _distance(state, *ends)


@rule("simple", f"[its] {_DISTANCE} [from <landmark>] to <landmarks>", cost=-0.2)
def _to_both(state: Discourse, start: Site | None, ends: Two) -> Values:
    return [_told(state, "distance", start or _origin(state), end) for end in ends]


@rule("simple", f"{_DISTANCE} to <landmark>", cost=0.1)
def _to_one(state: Discourse, end: Site) -> Values:
    return _distance(state, _origin(state), end)


@rule("simple", f"{_DISTANCE} <name2> [across <_story_thing>]", "baseline <name2>", cost=-0.1)
def _lettered(state: Discourse, names: tuple[str, ...]) -> Values:
    return _distance(state, *(Site("point", "", name) for name in names))


@rule("fragment", "[at distance of] <formula> [away] from <landmark>", cost=0.05)
def _so_far(state: Discourse, size: Expression, end: Site) -> None:
    _from_to(state, size, _subject(state), end)


@rule("fragment", "<formula> away", cost=0.3)
def _so_far_off(state: Discourse, size: Expression) -> None:
    """That is from the place where the measuring is done, or else from whoever does it."""
    spoken = notes(state, Spoken)
    origins = [s.site for s in spoken if s.role == "origin"]
    observers = origins[-1:] or [s.site for s in spoken if s.role == "subject"]
    _from_to(state, size, _subject(state), observers[0])


@rule("fragment", "baseline <name2> of [length] <formula>")
def _baseline(state: Discourse, names: tuple[str, ...], size: Expression) -> None:
    state_equal(state, only(_lettered(state, names)), measured(size, LENGTH))
    first, second = (Site("point", "", name) for name in names)
    note(state, Twosome("baseline", (first, second)))


@rule("fragment", "[walk|drive|fly] [distance of] <formula> from <landmark> to <landmark>")
def _from_to(state: Discourse, size: Expression, *ends: Site) -> None:
    state_equal(state, only(_distance(state, *ends)), measured(size, LENGTH))


@rule("fragment", "[measure] <formula> to <landmark>", cost=0.1)
def _measured_to(state: Discourse, size: Expression, end: Site) -> None:
    require("measure" in state.words[: state.span.stop])
    _from_to(state, size, _origin(state), end)


@rule("fragment", "[at distance of] <values> [away] from <landmarks>", cost=0.1)
def _so_far_from_both(state: Discourse, sizes: Values, ends: Two) -> None:
    require(len(sizes) == 2)
    measured(sizes[-1], LENGTH)
    deal(state, _to_both(state, _subject(state), ends), sizes)


@rule("fragment", "<formula> {apart ; [away] from each_other}", cost=0.1)
def _so_far_apart(state: Discourse, size: Expression) -> None:
    _from_to(state, size, *last_two(state))


@rule("fragment", "how far [away] is <landmark> [away] from <landmark>", cost=-0.1)
@rule(
    "fragment",
    "how far [away] from <landmark> is <landmark>",
    "how far is it from <landmark> to <landmark>",
)
def _how_far(state: Discourse, *ends: Site) -> None:
    state.ask(only(_distance(state, *ends)))


@rule("fragment", "how far apart [is] <landmarks>", "how far is it between <landmarks>")
def _how_far_apart(state: Discourse, ends: Two) -> None:
    _how_far(state, *ends)


@rule("simple", "width|length of <story_thing>", f"{_DISTANCE} across <story_thing>", cost=-0.1)
def _across(state: Discourse, site: Site) -> Values:
    require(not site.letter)
    return [_told(state, "length" if {"length", "long"} & {*here(state)} else "width", site)]


@rule(
    "fragment",
    "how wide|long {is <story_thing> ; <story_thing> is}",
    "how far is it across <story_thing>",
)
def _how_wide(state: Discourse, site: Site) -> None:
    state.ask(only(_across(state, site)))


@rule(
    "simple",
    "area|perimeter of [this] {[<_story_thing>] triangle ; [triangular] region}"
    " [[it] form|enclose|determine [by <_several>]]",
    cost=-0.2,
)
def _of_the_triangle(state: Discourse) -> Values:
    return [_told(state, "area" if "area" in here(state) else "perimeter")]


@rule("arm", f"{_RAY} {{connect ; between}} <landmarks>", cost=-0.1)
def _joining(state: Discourse, ends: Two) -> tuple[Site, ...]:
    return ends


@rule("arm", f"[its|person] {_RAY} [from <landmark>] to <landmark>")
def _ray(state: Discourse, start: Site | None, end: Site) -> tuple[Site, ...]:
    return (start, end) if start else (end,)


rule("arm", "<landmark>", cost=0.2)(lambda state, site: (site,))
rule("arm", "baseline", "base line")(last_two)
rule("arm", "[line|segment|baseline] <name2>")(
    lambda state, names: tuple(Site("point", "", name) for name in names)
)


@rule("simple", "angle [form|make] at <landmark> [between <_landmarks>]", cost=-0.2)
def _angle_at(state: Discourse, vertex: Site) -> Values:
    return [_told(state, "corner", vertex)]


@rule("simple", f"angle {_FORMED} <arm> and <arm>", cost=-0.2)
def _angle_between(state: Discourse, first: tuple[Site, ...], second: tuple[Site, ...]) -> Values:
    is_with_a_shore = any(site.noun in SHORES for site in (*first, *second))
    if is_with_a_shore:
        require(notes(state, Abreast))
        return _angle_at(state, _origin(state))
    if len(first) == len(second) == 1:
        return [_told(state, "facing", *first, *second)]
    if len(first) == len(second):
        return [_told(state, "arms", *first, *second)]
    said = [s for s in notes(state, Spoken) if s.sentence == state.sentence and s.role == "origin"]
    require(said)
    return _angle_at(state, said[-1].site)


@rule(
    "simple", f"angle {_FORMED} [[its|person] {_RAY} [from <_landmark>] to] <landmarks>", cost=-0.1
)
def _angle_facing(state: Discourse, ends: Two) -> Values:
    require(not any(site.noun in SHORES for site in ends))
    require(here(state)[-1] != "it" and "between it" not in " ".join(here(state)))
    return [_told(state, "facing", *ends)]


@rule(
    "simple",
    f"angle {_FORMED} {{it ; [this|its|person] {_RAY}|distance|side|measure}}",
    "included angle",
    cost=-0.3,
)
def _included(state: Discourse) -> Values:
    said = [s for s in notes(state, Spoken) if s.sentence == state.sentence and s.role == "origin"]
    return _angle_at(state, said[-1].site) if said else [_told(state, "included")]


@rule("fragment", "form|make|intersect|enclose [at] [angle of] <value> [angle]", cost=0.2)
@rule("fragment", "angle of <value> between it", cost=0.1)
def _enclosing(state: Discourse, sizes: Values) -> None:
    require(state.words[state.span.stop :][:1] != ("with",))
    state_equal(state, only(_included(state)), measured(only(sizes), ANGLE))


@rule("fragment", f"[this|its|person] {_RAY} [from <landmarks>] [to <landmark>]", cost=0.2)
def _rays(state: Discourse, _: Two | None, end: Site | None) -> None:
    require(state.span.start in state.plurals or state.span.start + 1 in state.plurals)
    cast(state, "named", *filter(None, [end]))


@rule("simple", f"angle* {_FORMED} <arm> and [its] {_RAY} to <_landmark>", cost=-0.5)
def _at_both_ends(state: Discourse, ends: tuple[Site, ...]) -> Values:
    require(len(ends) == 2)
    return [only(_angle_at(state, end)) for end in ends]


@rule("fragment", "measure distance* from <landmark> to <landmarks> .", cost=-0.3)
def _will_tell(state: Discourse, start: Site, ends: Two) -> None:
    """The next sentence gives them by their letters."""


@rule(
    "clause",
    f"angle {_FORMED} <arm> and <_arm> is <value> at <landmark> [,] and <value> at <landmark>",
    cost=-0.5,
)
def _at_each_end(state: Discourse, line: tuple[Site, ...], *told: Any) -> None:
    require({*told[1::2]} == {*line})
    for sizes, end in zip(told[::2], told[1::2], strict=True):
        state_equal(state, only(_angle_at(state, end)), measured(only(sizes), ANGLE))


@rule("fragment", "make|form angle of <values> with <arm>", cost=0.05)
def _base_angles(state: Discourse, sizes: Values, ends: tuple[Site, ...]) -> None:
    if len(ends) == 1:
        require(ends[0].noun in SHORES)
        state.warn(f"The angles with the {ends[0].noun} were taken to be inside the triangle.")
        ends = last_two(state)
    require(len(sizes) == 2)
    measured(sizes[-1], ANGLE)
    deal(state, [only(_angle_at(state, end)) for end in ends], sizes)


@rule("fragment", "directly {opposite [to] ; across [<_story_thing>] from} <landmark>", cost=-0.1)
def _directly_opposite(state: Discourse, other: Site) -> None:
    """Of the two, the one that is a thing and no mere point is what is sighted."""
    site = _subject(state)
    is_near = site.noun in ("point", "post", "stake") or site.noun.istitle()
    require(is_near != (other.noun == "point") or site == STATION)
    near, far = (site, other) if is_near else (other, site)
    note(state, Abreast(near if near.letter else Site("start"), far))


@rule(
    "fragment",
    "walk|pace|move|go <formula> {downstream|upstream ; along [straight] bank|shore|riverbank|edge}"
    " [to <landmark>]",
)
def _along_the_bank(state: Discourse, size: Expression, end: Site | None) -> None:
    start, end = only(notes(state, Abreast)).near, end or Site("finish")
    _from_to(state, size, start, end)
    state.equate(only(_angle_at(state, start)), number(90))
    cast(state, "origin", end)


@rule("fragment", "<formula> downstream|upstream from|of <landmark>")
def _downstream_of(state: Discourse, size: Expression, start: Site) -> None:
    require(only(notes(state, Abreast)).near == start)
    _along_the_bank(state, size, _subject(state))


@rule("simple", f"{_DISTANCE} between it", cost=-0.1)
def _between_three(state: Discourse) -> Values:
    require(3 in state.counts.values() and not notes(state, Twosome))
    places = [Site("place", "", which) for which in ("first", "second", "third")]
    return [_told(state, "distance", *ends) for ends in combinations(places, 2)]


@rule("simple", "largest|smallest angle [of|in [this] triangle]", cost=-0.2)
def _extreme_angle(state: Discourse) -> Values:
    """It faces the longest side, or the shortest."""
    sides = [each for each in quantities_of(state) if each.kind == "distance"]
    require(len(sides) == 3)
    sides.sort(key=lambda each: amount(need(value_of(state, each))))
    ends = sides[-1 if "largest" in here(state) else 0].sites
    return [_told(state, "facing", *map(need, ends))]
