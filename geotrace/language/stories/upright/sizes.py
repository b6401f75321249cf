"""The phrases that give or ask for a story's heights, lengths, shadows and distances."""

from __future__ import annotations

from dataclasses import replace
from itertools import pairwise, takewhile

from geotrace.algebra.expression import Expression, Unit, apply
from geotrace.algebra.units import LENGTH, SPEED, TIME
from geotrace.language.discourse import Discourse, only, require
from geotrace.language.equations import deal, state_equal
from geotrace.language.lexicon import CORDS, FLYERS, NOUNS, SLANTS, UPRIGHTS
from geotrace.language.measures import Values
from geotrace.language.stories.sites import Site
from geotrace.language.stories.story import wording
from geotrace.language.stories.told import Told, here, measured, need, note, notes, quantities_of
from geotrace.language.stories.upright.places import (
    FLOOR,
    GROUND,
    RODS,
    RULES,
    Beneath,
    LinkedPlace,
    is_climb,
    link,
    rule,
    subject,
)
from geotrace.language.words import PERSON

_NAMES = {
    **dict.fromkeys(("apart", "direct"), "distance"),
    **dict.fromkeys(("nearer", "farther"), "distance moved"),
    "run": "horizontal distance",
    "gain": "height gained",
    "start": "height of the lower end",
    "below": "distance below the top",
    "drop": "distance that the top moves",
    "ground": "angle with the ground",
    "wall": "angle with the vertical",
    "sun": "elevation of the sun",
    "elevation": "angle of elevation",
    "depression": "angle of depression",
    "wait": "time to arrive",
}
# After "how far", these ask for something other than the distance from a thing.
_OTHER_WAYS = frozenset(["descend", "drop", "rise", "climb", "dive", "vertically", "up", "down"])
_NARROW = ("ladder", "ramp", "slide", "plank")  # Their width is in no view from the side.
MOVE = "walk|move|go|step|sail|travel|advance|drive|approach|fly|row|slip|slide|pull|push"
MOVES = wording(RULES, "moves", MOVE)
DISTANCE = wording(
    RULES, "distance", "[straight] [horizontal|line|direct|line_of_sight|shortest] distance"
)


def told(state: Discourse, kind: str, *sites: Site | None) -> Told:
    named = [site for site in sites if site]
    for site in named:
        link(state, "beside", site)
    name, called = _NAMES.get(kind, kind), [_called(state, site) for site in named]
    if len(named) > 1:
        name += f" between {called[0]} and {called[1]}"
    elif named and kind in ("height", "length", "shadow"):
        name += f" of {called[0]}"
    return Told(name, kind, sites, state.span.start, state.sentence)


def _called(state: Discourse, site: Site) -> str:
    """Nobody speaks of the top of a person."""
    if site.noun != PERSON or site.end != "top" or site.letter:
        return str(site)
    return str(replace(site, end="")) + "’s eyes" * state.says("eye")


def give(state: Discourse, kind: str, size: Expression, *sites: Site | None) -> None:
    state_equal(state, told(state, kind, *sites), measured(size, LENGTH, None))


def _both(site: Site) -> list[Site]:
    return [replace(site, which=which, plural=False) for which in ("first", "second")]


def _extent(state: Discourse, site: Site) -> str:
    is_propped = site.noun in RODS and state.says("lean") and not state.says("ladder")
    return "length" if site.noun in SLANTS or is_propped else "height"


@rule("site", "<formula> [high|long] <bare_thing>")
def _sized(state: Discourse, size: Expression, site: Site) -> Site:
    require(site.noun != "point" and site != GROUND and not site.plural)
    is_high = ("high", site.noun) in pairwise(here(state))
    give(state, "height" if is_high else _extent(state, site), measured(size, LENGTH), site)
    return site


@rule(
    "site",
    "<story_thing> [,] [it is] <formula> high",
    "<story_thing> of|with height [of] <formula>",
)
def _so_tall(state: Discourse, site: Site, size: Expression) -> Site:
    require(not site.plural)
    give(state, "height", size, site)
    return site


@rule(
    "site",
    "<story_thing> [,] [it is] <formula> long",
    "<story_thing> of|with length [of] <formula>",
)
def _so_lengthy(state: Discourse, site: Site, size: Expression) -> Site:
    require(not site.plural)
    give(state, _extent(state, site), size, site)
    return site


@rule("site", "meter|metre|yard stick|ruler|rule|rod", "yardstick|meterstick|metrestick", cost=-0.1)
def _rule_of_one(state: Discourse) -> Site:
    site = Site("ruler")
    size, unit = (3, "ft") if {"yard", "yardstick"} & {*here(state)} else (1, "m")
    give(state, "height", apply("*", size, Unit(unit)), site)
    return site


@rule("site", "<story_thing> of|with height [of] <values>", "<story_thing> [,] [is] <values> high")
def _two_heights(state: Discourse, site: Site, sizes: Values) -> Site:
    require(site.plural and len(sizes) == 2)
    deal(state, _height_of(state, site), sizes)
    return site


@rule("site", "<story_thing> of equal|same height", "equal <story_thing>")
def _equal_heights(state: Discourse, site: Site) -> Site:
    require(site.plural)
    state.equate(*_height_of(state, site))
    return site


@rule(
    "simple",
    f"[vertical|original] height|altitude of [each] <site> [above|from {FLOOR}]",
    cost=-0.1,
)
@rule("simple", "<site> height|altitude", cost=-0.1)
def _height_of(state: Discourse, site: Site) -> Values:
    require(site != GROUND)
    return [told(state, "height", each) for each in (_both(site) if site.plural else [site])]


@rule("simple", f"[its] [vertical] height|altitude|rise [above|from {FLOOR}]", cost=0.2)
@rule("simple", "vertical distance", cost=0.2)
def _its_height(state: Discourse) -> Values:
    return [told(state, "height", subject(state))]


_ABOVE = wording(
    RULES,
    "above",
    f"[high|vertical|perpendicularly] above|off {FLOOR}",
    "above runway|river|harbor|harbour|beach|bay|valley|sand|green|fairway|meadow|terrain",
)


@rule("fragment", f"<formula> {{high ; {_ABOVE} ; in air ; perpendicularly}}", cost=0.1)
@rule("fragment", f"[vertical distance of] <formula> from {FLOOR}", cost=0.05)
@rule("fragment", "<formula> [high] up [side of] [<site>]", cost=0.1)
@rule("fragment", f"at height|altitude [of] <formula> [above|from {FLOOR}]", cost=0.1)
@rule(
    "fragment",
    "rise|reach|climb [to] [height|altitude of] <formula>",
    "hover|fly at <formula>",
    cost=0.2,
)
def _so_high(state: Discourse, size: Expression, site: Site | None = None) -> None:
    require(not (site and site.noun in SLANTS))
    require(SLANTS.isdisjoint(state.words[state.span.stop :][:1]) or here(state)[-1] != "up")
    require(state.words[state.span.stop :][:1] != ("long",))
    give(state, "height", size, subject(state))


@rule("fragment", "<formula> [directly|vertically] above|over <story_thing>", cost=0.2)
def _so_high_over(state: Discourse, size: Expression, site: Site) -> None:
    """What flies over a low thing is that high, and the thing is at its foot."""
    flyer = need(subject(state))
    require(flyer.noun in FLYERS and not site.is_tall and site.noun != PERSON)
    note(state, Beneath(site.thing, flyer))
    give(state, "height", size, flyer)


@rule("simple", "elevation of <site>", cost=-0.3)
def _elevation_as_height(state: Discourse, site: Site) -> Values:
    """That is a height where both sightings have been told."""
    angles = [each for each in quantities_of(state) if each.kind in ("elevation", "depression")]
    require(site.noun in FLYERS and len(angles) == 2)
    require(state.words[: state.span.start][-2:] != ("angle", "of"))
    return _height_of(state, site)


@rule("fragment", "<formula> below <site>", cost=0.05)
def _below_the_top(state: Discourse, size: Expression, site: Site) -> None:
    require(site.end == "top" and site.noun in UPRIGHTS)
    give(state, "below", size, site)


@rule("fragment", f"how high [up] [above|off {FLOOR}] [is] [<site>]", cost=0.05)
@rule("fragment", "how high|far [has] <site> rise|climb", cost=0.05)
@rule("fragment", f"how far up|above|off [{FLOOR}] [is] [<site>]", cost=0.05)
@rule("fragment", f"[at|to] what height [above {FLOOR}] [is] [<site>]", cost=0.05)
def _how_high(state: Discourse, site: Site | None) -> None:
    if {"rise", "climb"} & set(here(state)) and state.says("elevation", "ladder"):
        require(site and site.noun in FLYERS)
        return state.ask(told(state, "gain", site))
    site = None if site == GROUND else site
    if site and state.says("shadow"):
        link(state, "", site)
    state.ask(told(state, "height", site or subject(state, UPRIGHTS, FLYERS)))


@rule("simple", "length of <site>", "<site> length", cost=-0.1)
def _length_of(state: Discourse, site: Site) -> Values:
    require(site != GROUND)
    if site.end:
        require(site.end == "foot" and site.noun == "ramp")
        return [told(state, "run")]
    return [told(state, _extent(state, site), site)]


@rule("fragment", "<formula> long", "<formula> of <story_thing>", "<formula> in length", cost=0.2)
@rule("fragment", "its <formula> length", cost=0.1)
def _so_long(state: Discourse, size: Expression, site: Site | None = None) -> None:
    site = need(site or subject(state, SLANTS) or subject(state, UPRIGHTS))
    give(state, _extent(state, site), size, site)


@rule("fragment", "how long [is] [surface of] <site>", cost=0.05)
def _how_long(state: Discourse, site: Site) -> None:
    state.ask(only(_length_of(state, site)))


@rule("fragment", "how_many [<unit> of] <story_thing>", cost=0.05)
def _how_much_cord(state: Discourse, unit: Expression | None, site: Site) -> None:
    require(site.noun in SLANTS & CORDS and not site.plural)
    state.ask(only(_length_of(state, site)), unit)


@rule("simple", "[length of] [its] shadow [length] [of|cast [by] <site>]", cost=-0.1)
@rule("simple", "[length of] <site> shadow [length]", cost=-0.1)
def _shadow(state: Discourse, site: Site | None = None) -> Values:
    words = state.words[state.span.start : state.span.stop + 1]
    if {"tip", "end"} & set(words) and words[-1] == "from":
        state.warn("A distance from the shadow's tip was taken to be the shadow's length.")
    if "its" in words and not site:
        things = [each.site for each in notes(state, LinkedPlace) if each.site.is_tall]
        site = things[-1] if things and (subject(state) or things[-1]).noun == PERSON else None
    if site:
        link(state, "", site)
    return [told(state, "shadow", site or subject(state))]


@rule("simple", "shadow length <name2> of <site>", cost=-0.3)
def _lettered_shadow(state: Discourse, names: tuple[str, ...], site: Site) -> Values:
    state.warn(f"Nothing was made of the letters {''.join(names)}.")
    return _shadow(state, site)


@rule("fragment", "shadow [of|is|measure] [it is] [length] [of] <formula> [long]", cost=0.1)
@rule("fragment", "<formula> [long] shadow", cost=0.1)
def _shadow_of_size(state: Discourse, size: Expression) -> None:
    state_equal(state, only(_shadow(state)), measured(size, LENGTH, None))


@rule("fragment", "how long [is] [its] shadow [of|cast [by] <site>]", "how long [is] <site> shadow")
def _how_long_a_shadow(state: Discourse, site: Site | None = None) -> None:
    state.ask(only(_shadow(state, site)))


@rule("standard", "<site>", cost=0.5)
def _as_long_as(state: Discourse, site: Site) -> Values:
    require(state.says("shadow") and site.is_tall and not site.end)
    return _height_of(state, site)


@rule("fragment", "<formula> longer|shorter [than]", cost=0.2)
@rule("fragment", "increase|decrease by <formula>", cost=0.2)
def _longer_shadow(state: Discourse, size: Expression) -> None:
    require(state.says("shadow"))
    state.repay("value")
    give(state, "apart", size)


def _distance_kind(state: Discourse) -> str:
    if {"horizontal", "horizontally"} & set(here(state)):
        return "run"
    is_direct = {"line", "straight", "direct", "line_of_sight"} & set(here(state))
    return "direct" if is_direct else "distance"


@rule("simple", f"{DISTANCE} from|of|between <site> to|from|and <site>", cost=-0.2)
@rule("simple", f"[its] {DISTANCE} from|to <site>", cost=0.1)
def _distance(state: Discourse, first: Site, second: Site | None = None) -> Values:
    if GROUND in (first, second):
        other = second if first == GROUND else first
        return [told(state, "height", other or subject(state))]
    if not second and (second := subject(state)) and second.thing == first.thing:
        is_from_its_top = first.end == "foot" and second.end == "top" and state.says(*SLANTS)
        second = None if is_from_its_top else second
    if second and first.noun == second.noun == "point" and not (first.letter or second.letter):
        return [told(state, "apart")]
    return [told(state, _distance_kind(state), first, second)]


@rule("simple", f"{DISTANCE} between {{it ; <site>}}", "width of <story_thing>", cost=0.05)
@rule("simple", "distance [it|person] travel|walk|move|sail|fly [by <site>]")
def _apart(state: Discourse, site: Site | None = None) -> Values:
    is_direct = site and site.end == "top"
    if is_climb(state) and {"travel", "walk", "move", "fly"} & set(here(state)):
        require(not state.says("horizontally"))
        return [told(state, "length")]
    if "width" in here(state) and state.says("bank") and not state.says("side", "depression"):
        is_from_two = sum(each.kind == "apart" for each in quantities_of(state)) == 1
        if is_from_two:  # The nearer place is on the bank.
            return [told(state, "distance", Site("point", "", "nearer"), None)]
    return [told(state, "direct" if is_direct else "apart")]


@rule("simple", "horizontal distance|length|run", cost=0.2)
def _run(state: Discourse) -> Values:
    return [told(state, "run")]


_AT_DISTANCE = wording(RULES, "at_distance", "[at] [horizontal] distance [of]", "horizontal run of")


@rule("fragment", f"[{_AT_DISTANCE}] <formula> [horizontally] [out|away] from <site>", cost=0.1)
def _so_far(state: Discourse, size: Expression, site: Site) -> None:
    state_equal(state, only(_distance(state, site)), measured(size, LENGTH, None))


@rule("fragment", f"[{_AT_DISTANCE}] <values> [away] from <site>", cost=0.1)
def _two_distances(state: Discourse, sizes: Values, site: Site) -> None:
    stations = need(subject(state))
    require(stations.plural and len(sizes) == 2)
    deal(state, [told(state, "distance", site, each) for each in _both(stations)], sizes)


@rule(
    "fragment", f"<formula> from <_site> [,] [measure] {{along {FLOOR} ; horizontally}}", cost=0.0
)
@rule("fragment", f"<formula> [away] [measure] along {FLOOR}", f"{FLOOR} distance of <formula>")
def _so_far_level(state: Discourse, size: Expression) -> None:
    require(
        not state.says("elevation", "depression")
        and ("ground" in here(state) or "horizontally" in here(state))
    )
    give(state, "run", size)


@rule("fragment", "<formula> away|out [[,] measure horizontally]", cost=0.3)
@rule("fragment", "<formula> horizontally", f"{_AT_DISTANCE} <formula>", cost=0.25)
def _so_far_off(state: Discourse, size: Expression) -> None:
    require("at" in here(state) or "distance" not in here(state) or "horizontal" in here(state))
    give(state, _distance_kind(state), size, subject(state), None)


@rule("fragment", "at|walk|stand distance from <site>", cost=0.2)
def _at_some_distance(state: Discourse, site: Site) -> None:
    link(state, "", site)


@rule("fragment", "<formula> apart|wide", cost=0.2)
def _so_far_apart(state: Discourse, size: Expression) -> None:
    site, after = subject(state), state.words[state.span.stop :][:1]
    is_its_own = site and site.noun in _NARROW and NOUNS.isdisjoint(after)
    require(not (is_its_own and "wide" in here(state)))
    give(state, "apart", size)


@rule("fragment", "how far [away|out] [horizontally] is <site> [away] from <site>", cost=-0.1)
@rule("fragment", "how far [away|out] from <site> [is] [<site>]", cost=0.05)
@rule("fragment", "how far [away|out] [to sea] [is] <site>", cost=0.15)
def _how_far(state: Discourse, first: Site, second: Site | None = None) -> None:
    rest = takewhile(lambda word: word not in ",.?", state.words[state.span.stop :])
    require("from" in here(state) or _OTHER_WAYS.isdisjoint(rest))
    state.ask(only(_distance(state, first, second)))


@rule("fragment", f"how far [away] {{along {FLOOR} ; horizontally}} is <site> from <site>")
@rule("fragment", "how far [has] <site> travel|move|fly|go horizontally [<site>]", cost=-0.1)
@rule("fragment", "how far [away] from <site> [,] [measure] horizontally [,] [<site>]", cost=-0.1)
def _how_far_level(state: Discourse, *ends: Site | None) -> None:
    state.ask(told(state, "run", *ends))


@rule("fragment", "how high [up] is <site> above [person] eye [level]", cost=-0.2)
@rule("fragment", "how_many higher is <site> than person [eye]", cost=-0.2)
def _above_the_eyes(state: Discourse, site: Site) -> None:
    """With no height given to the eyes, the ground is drawn at their level."""
    require(not any(each.kind == "height" for each in quantities_of(state)))
    state.ask(told(state, "height", site))


@rule("fragment", "how far <site> fly {collinear ; directly ; straight} [to] [reach] <site>")
@rule("fragment", "how far <site> swim [from <_site>] to reach <site>")
def _how_far_straight(state: Discourse, *_: Site | None) -> None:
    state.ask(told(state, "direct"))


@rule("fragment", "how far apart [is] [<site>]", "how wide is <site>")
@rule("fragment", "how far [has] <site> travel|walk|move|sail|fly")
def _how_far_apart(state: Discourse, site: Site | None) -> None:
    require(not (site and site.noun in _NARROW and "wide" in here(state)))
    require("fly" not in here(state) or not state.says("reach") or is_climb(state))
    state.ask(only(_apart(state, site)))


def _move_rules(way: str, pattern: str) -> None:
    @rule("fragment", f"[{MOVES}] [farther|further|other] <formula> [straight|directly] {pattern}")
    def size_first(state: Discourse, size: Expression, site: Site | None) -> None:
        words = set(here(state))
        is_moved = here(state)[0] in MOVE.split("|") or {"farther", "further"} & words
        require(is_moved or not {"away", "out"} & words)
        give(state, way, measured(size, LENGTH), site)

    @rule("fragment", f"{MOVES} {pattern} [by|for|through] [farther|further|other] <formula>")
    def way_first(state: Discourse, site: Site | None, size: Expression) -> None:
        size_first(state, size, site)


_move_rules("nearer", "{towards ; closer|nearer [to]} [<site>]")
_move_rules(
    "farther",
    "{[farther|further] back|backward|away|out|outward ; farther|further} [from <site>]",
)


@rule("fragment", "slip|slide|fall|drop [down] [<site>] [by] <formula> [down [<site>]]", cost=0.02)
def _drops(state: Discourse, _: Site | None, size: Expression, __: Site | None) -> None:
    require(state.says("ladder") and "down" in here(state))
    give(state, "drop", size)


@rule("fragment", "how far [down] [<site>] <site> slip|slide|fall|move|drop [down [<site>]]")
def _how_far_it_slips(state: Discourse, _: Site | None, end: Site, __: Site | None) -> None:
    require(state.says("ladder") and end.end)
    state.ask(told(state, "drop" if end.end == "top" else "farther"))


@rule("fragment", "<formula> up|down <site>", cost=0.1)
def _so_far_up(state: Discourse, size: Expression, site: Site) -> None:
    require(site.noun in ("slope", "incline", "ramp") and not state.says(*UPRIGHTS))
    give(state, "length", size, site)


@rule(
    "fragment",
    f"{MOVE}|climb|ski|ride|cycle|hike|run|jog <formula> up|down|along [<site>]",
    cost=0.05,
)
def _goes_along(state: Discourse, size: Expression, site: Site | None) -> None:
    require(not site or site.noun in SLANTS or site.noun == "hill")
    require(here(state)[0] != "run" or not state.says("wire", "rope", "cable", "string"))
    require(site or not state.says("elevation", "depression", "ladder"))
    require("then" not in state.words[state.span.stop :] or "along" not in here(state))
    give(state, "length", size, site)


@rule("fragment", "[at] [speed] [of|is] <formula>", cost=0.2)
def _speed(state: Discourse, size: Expression) -> None:
    state.equate(told(state, "speed"), measured(size, SPEED))


@rule("fragment", "[after|for|in|take] <formula> [later]", cost=0.2)
def _time(state: Discourse, size: Expression) -> None:
    state.equate(told(state, "time"), measured(size, TIME))


@rule("simple", "[its] speed [of <site>]", cost=-0.2)
def _its_speed(state: Discourse, _: Site | None) -> Values:
    return [told(state, "speed")]


@rule("fragment", "how_many more <unit> <site> take to reach <site>")
@rule("fragment", "find time [in <unit>] take by <site> to reach <site> [from this point]")
@rule("fragment", "how long|soon [more] [after this] [in <unit>] <site> [take to] reach <site>")
def _how_soon(state: Discourse, unit: Expression | None, mover: Site, goal: Site) -> None:
    require(goal.is_tall and not mover.is_tall)
    state.ask(told(state, "wait"), unit)
