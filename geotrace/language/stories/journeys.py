"""Journeys, bearings and surveys: their cues, their scenery, and what is asked of them."""

from __future__ import annotations

from collections.abc import Set

from geotrace.algebra.expression import (
    Expression,
    Measure,
    Part,
    is_constant,
    length,
)
from geotrace.figure.facts import Equation
from geotrace.language.discourse import Discourse, only, require
from geotrace.language.equations import state_equal
from geotrace.language.measures import Values, total
from geotrace.language.stories import forks, travels
from geotrace.language.stories.headings import (
    COMPASS,
    RULES,
    bearing,
    in_degrees,
    respell,
    rule,
)
from geotrace.language.stories.legs import (
    Called,
    Offset,
    draw_journey,
    legs_of,
    update,
)
from geotrace.language.stories.routes import (
    GO,
    GOES,
    WINDS,
    Origin,
    leg_told,
    new_leg,
    outset_of,
    position_of,
    route_of,
)
from geotrace.language.stories.sites import Site
from geotrace.language.stories.story import Story, add_purposes, wording
from geotrace.language.stories.told import amount, here, need, note, notes

# Importing this gives the story its other rules.
_RULE_MODULES = (travels,)
DISTANCE = wording(RULES, "distance", "[line|straight|direct|shortest] distance", "displacement")
_SURVEYED = {"surveyor", "town", "village", "city", "cities", "lake", "pond", "river", "tower"}
_SURVEYED |= {"station", "ship", "boat", "port", "lighthouse"}


def _fits(words: Set[str]) -> bool:
    winds = {word.removesuffix("ward") for word in words} & WINDS
    is_survey = words & _SURVEYED and words & {"apart", "across", "far", "distance", "width"}
    has_turns = (
        "turn" in words and words & {"left", "right", "then", "far"} and words & {*GO.split("|")}
    )
    is_parting = words & {"apart", "between"} and words & {
        "leave",
        "start",
        "diverge",
        "depart",
        "set",
    }
    return bool(is_parting or words & {"bearing", "heading"} or winds or is_survey or has_turns)


@rule("simple", "[compass] bearing|direction of <stop> from <stop>", cost=-0.1)
@rule("simple", "<stop> bearing from <stop>", cost=-0.1)
def _bearing_of(state: Discourse, end: str, start: str) -> Values:
    return [bearing(start, end)]


@rule("simple", "bearing from <stop> to|of <stop>")
def _bearing_from(state: Discourse, start: str, end: str) -> Values:
    return [bearing(start, end)]


@rule("simple", "bearing of <stop>", cost=0.4)
def _bearing_from_here(state: Discourse, end: str) -> Values:
    if any(leg.slots & {"size", "speed"} for leg in route_of(state)) and not notes(state, Origin):
        return [bearing(position_of(state), end)]
    return [bearing(need(next(reversed(notes(state, Origin)), None)).point, end)]


@rule("simple", "this of <stop> from <stop>")
def _that_of(state: Discourse, end: str, start: str) -> Values:
    last = next(reversed(state.facts), None)
    require(isinstance(last, Equation) and isinstance(last.left, Measure))
    assert isinstance(last, Equation) and isinstance(last.left, Measure)
    return [bearing(start, end) if last.left.kind == "bearing" else length(start, end)]


@rule("fragment", "from <stop> [,] it is <heading>", cost=-0.3)
def _and_from(state: Discourse, start: str, heading: Expression) -> None:
    """The bearing of the same place from another."""
    last = next(reversed(state.facts), None)
    require(isinstance(last, Equation) and getattr(last.left, "kind", "") == "bearing")
    assert isinstance(last, Equation) and isinstance(last.left, Measure)
    state_equal(state, bearing(start, last.left.args[0].names[1]), heading)


_TAKE = wording(RULES, "take", f"{GO}|take [on]")
_RETURN = wording(RULES, "return", "[to] {return ; get|go back} [directly|straight] to") + " <stop>"


@rule("fragment", f"[on|at|in] what bearing|direction [<stop>] [{_TAKE}] {_RETURN}")
@rule("fragment", f"find bearing [on it] [<stop>] [{_TAKE}] {_RETURN}")
def _bearing_home(state: Discourse, _: str | None, home: str) -> None:
    state.ask(bearing(position_of(state), home))


@rule("simple", f"{DISTANCE} of|from|between <stop> from|to|and <stop>", cost=-0.1)
@rule("simple", f"<stop> {DISTANCE} from <stop>", cost=-0.1)
@rule("simple", f"{DISTANCE} <stop> is from <stop>", cost=-0.1)
def _distance(state: Discourse, first: str, second: str) -> Values:
    return [length(first, second)]


@rule("simple", f"{DISTANCE} across <story_thing> between|from <stop> and|to <stop>")
def _distance_across(state: Discourse, _: Site, first: str, second: str) -> Values:
    return [length(first, second)]


@rule("simple", f"{DISTANCE} from|to <stop>", cost=0.2)
def _distance_from(state: Discourse, start: str) -> Values:
    return [length(start, position_of(state))]


@rule("simple", f"{DISTANCE} <name2>", cost=-0.1)
def _lettered_distance(state: Discourse, names: tuple[str, ...]) -> Values:
    return [length(*names)]


@rule("simple", "area|perimeter of [triangle|triangular] [<story_thing>] <polygon_name>")
def _of_the_region(state: Discourse, _: Site | None, names: tuple[str, ...]) -> Values:
    kind = "area" if "area" in here(state) else "perimeter"
    return [Measure(kind, (Part("polygon", names),))]


@rule("clause", "approximate <quantity>")
def _approximate(state: Discourse, values: Values) -> None:
    state.ask(only(values))


add_purposes(RULES)


@rule("simple", f"total distance [<stop>] [{GOES}]")
def _whole_way(state: Discourse, _: str | None = None) -> Values:
    require(route_of(state) and not state.says("return", "back"))
    return [total([length(leg.start, leg.end) for leg in route_of(state)])]


@rule("fragment", f"how far [has] <stop> {GOES}")
def _how_far_gone(state: Discourse, _: str) -> None:
    state.ask(only(_whole_way(state)))


@rule("fragment", "how far [away] [is] <stop> [is] [then] [away] from <stop>", cost=-0.1)
@rule("fragment", "how far [away] from <stop> is <stop>", "how far is it from <stop> to <stop>")
@rule("fragment", "how far apart is <stop> and <stop>")
def _how_far(state: Discourse, first: str, second: str) -> None:
    state.ask(length(first, second))


@rule("fragment", "how_many <unit> [away] is <stop> [away] from <stop>", cost=-0.1)
def _how_many_from(state: Discourse, unit: Expression, first: str, second: str) -> None:
    state.ask(length(first, second), unit)


@rule("simple", f"{DISTANCE} between {{it ; <story_thing>}}")
def _between_them(state: Discourse, site: Site | None = None) -> Values:
    ends = {leg.mover: leg.end for leg in legs_of(state) if not leg.is_fixed}
    named = {each.point for each in notes(state, Called) if site and each.noun[0] == site.noun}
    pair = sorted(named) if len(named) == 2 and not ends else list(ends.values())
    require(len(pair) == 2)
    return [length(*pair)]


rule("fragment", "how_many <unit> apart is it")(
    lambda state, unit: state.ask(only(_between_them(state)), unit)
)


@rule("fragment", "how far apart [is] {it ; <story_thing>} [is]")
def _how_far_apart(state: Discourse, site: Site | None = None) -> None:
    state.ask(only(_between_them(state, site)))


def _offset(state: Discourse, way: Expression, start: str, end: str) -> Expression:
    """How far one place is north, say, of another."""
    require(amount(way) in COMPASS.values())
    corner = state.new_point()
    note(state, Offset(start, corner, end, int(amount(way))))
    return length(start, corner)


@rule("fragment", "how far [to] <wind> of|from <stop> [is] <stop> [is]", cost=-0.1)
def _how_far_north(state: Discourse, way: Expression, start: str, end: str) -> None:
    state.ask(_offset(state, way, start, end))


@rule("fragment", "how far [to] <wind> is <stop> of|from <stop>", cost=-0.1)
def _how_far_north_of(state: Discourse, way: Expression, end: str, start: str) -> None:
    state.ask(_offset(state, way, start, end))


@rule("fragment", "how far is <stop> [to] <wind> of <stop>", cost=-0.1)
def _how_far_is_north(state: Discourse, end: str, way: Expression, start: str) -> None:
    state.ask(_offset(state, way, start, end))


@rule("fragment", f"how far <wind> [has] <stop> [has] {GOES}", cost=-0.1)
def _how_far_gone_north(state: Discourse, way: Expression, end: str) -> None:
    state.ask(_offset(state, way, outset_of(state), end))


@rule("fragment", "until <stop> is <formula> <wind> of <stop>")
def _until(state: Discourse, end: str, size: Expression, way: Expression, start: str) -> None:
    require(is_constant(size))
    state_equal(state, _offset(state, way, start, end), size)


@rule("fragment", "<stop> directly opposite [on other|opposite|far bank|side]", cost=0.1)
def _across_a_river(state: Discourse, point: str) -> None:
    """The river is drawn running east, so that across it is north."""
    require(state.says("river") and not state.says("bearing", *WINDS) and notes(state, Origin))
    leg = update(state, new_leg(state, point), "heading", "size")
    state.assume(Equation(bearing(leg.start, leg.end), in_degrees(0)))


@rule("fragment", "{along bank ; downstream ; upstream}")
def _along_the_bank(state: Discourse) -> None:
    require(state.assumed and not state.says("bearing", *WINDS))
    leg = leg_told(state, "heading")
    state.assume(Equation(bearing(leg.start, leg.end), in_degrees(90)))


@rule("simple", "width of river")
def _width_of_the_river(state: Discourse) -> Values:
    require(state.says("opposite"))
    leg = only([leg for leg in legs_of(state) if leg.is_fixed])
    return [length(leg.start, leg.end)]


@rule("fragment", f"{GO}|leave|stop|same|time|straight|point|stand|directly|triangle", cost=0.5)
@rule("fragment", "[radial|ray] survey", "change|alter course|direction", "person find", cost=0.3)
@rule("fragment", "find length|width of <story_thing> ,", cost=0.1)
@rule(
    "fragment",
    "in straight path|line|course",
    "first",
    "collinear",
    "in new direction",
    "take|set off|out",
    cost=0.2,
)
@rule("fragment", "at one|other [end]", "on [one] bank of [straight] river", cost=0.3)
@rule("fragment", "[to] find distance across <story_thing> ,", cost=0.1)
@rule("fragment", "and find this", cost=-0.2)
def _scenery(state: Discourse, _: Site | None = None) -> None:
    pass


@rule("fragment", "turn", cost=0.3)
def _turns_to_a_heading(state: Discourse) -> None:
    """A turn says nothing where the new heading follows."""
    require({"bearing", "course", "heading", *WINDS} & set(state.words[state.span.stop :]))


JOURNEY = Story(
    "journey", RULES, _fits, draw_journey, respell, rename=forks.with_the_other_traveller
)
