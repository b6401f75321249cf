"""Things that sweep a sector: a clock's hand, a pendulum, a wiper, a sprinkler, a tethered goat."""

from __future__ import annotations

from collections.abc import Set

from geotrace.algebra.expression import Expression, Unit, apply, number
from geotrace.algebra.units import ANGLE, AREA, LENGTH, TIME, dimension
from geotrace.language.discourse import Discourse, require
from geotrace.language.equations import state_equal
from geotrace.language.measures import Values
from geotrace.language.stories.sectors import FULL_TURN, NAMES, SweepCount, TetherCorner, draw_sweep
from geotrace.language.stories.sites import Site, listed
from geotrace.language.stories.story import Story, story_grammar, wording
from geotrace.language.stories.times import Time, add_times, minutes_between, respell
from geotrace.language.stories.told import Told, here, measured, note, value_of

RULES = story_grammar()
rule = RULES.rule
add_times(RULES)

_CUES = {"pendulum", "wiper", "sprinkler", "graze", "graz", "tether", "swept", "sweep", "leash"}
_CLOCK = wording(RULES, "clock", "[circular|round] [wall|tower] clock|watch")
_ARM = wording(
    RULES,
    "arm",
    f"""{{[hour|minute|second] hand [of|on {_CLOCK}] ; [simple] pendulum [of {_CLOCK}] ;
    [windscreen|windshield] wiper [arm|blade] ; arm|blade|rope|chain|leash|string|cord|lead}}""",
)
_OBSTACLES = listed(
    "wall fence gate hedge barn shed house building hut river pond lake canal road pen enclosure"
    " corral cage stable"
)
_SWEEP = (
    "sweep|wipe|clean|clear|water|spray|graze|cover|describe|trace|irrigate|roam|eat|reach|swept"
)
_TURN = "turn|rotate|swing|sweep|move|oscillate"
_GO = "move|travel|cover|describe|trace|swing|sweep"
_WHOLE_FIELD = [("of", "field", stop) for stop in ".?"]
_TIP = wording(RULES, "tip", f"[its] tip|bob|end [of {_ARM}]")


def _told(kind: str) -> Told:
    return Told(NAMES[kind], kind)


def _give(state: Discourse, kind: str, size: Expression) -> None:
    state_equal(state, _told(kind), size)


@rule("simple", f"length of [each] {_ARM}", f"{_ARM} length", "its length", "radius|range")
def _radius(state: Discourse) -> Values:
    return [_told("radius")]


@rule("fragment", f"[each] {_ARM} [it] [is|measure] <formula> [long|in length]", cost=0.1)
@rule("fragment", f"{_ARM} {{of|with|has length [of] ; of}} <formula>", cost=0.1)
@rule("fragment", f"<formula> [long] {_ARM}", "<formula> long", cost=0.15)
@rule("fragment", "to|over|at distance of <formula>", "distance of <formula>", cost=0.15)
@rule("fragment", "spray|throw|reach|shoot [water] [up] [to] [distance of] <formula> [away]")
def _so_long(state: Discourse, size: Expression) -> None:
    require(state.words[state.span.start - 1] != "arc")
    is_second = value_of(state, _told("radius"))
    require(not is_second or state.says("increase", "instead"))
    _give(state, "longer" if is_second else "radius", measured(size, LENGTH, None))


@rule("fragment", f"{_TIP} is <formula> from [its] pivot|center|hinge", cost=-0.2)
def _from_the_pivot(state: Discourse, size: Expression) -> None:
    _so_long(state, size)


@rule("fragment", "[is] increase from <formula> to <formula>")
def _lengthened(state: Discourse, before: Expression, after: Expression) -> None:
    state.repay("value")
    _give(state, "radius", measured(before, LENGTH))
    _give(state, "longer", measured(after, LENGTH))


@rule("fragment", "instead of <formula>")
def _instead_of(state: Discourse, size: Expression) -> None:
    _give(state, "radius", measured(size, LENGTH))


@rule("fragment", "[only] outer <formula> [of it] [carry|hold|has]")
def _blade(state: Discourse, size: Expression) -> None:
    require(state.says("wiper"))
    _give(state, "blade", measured(size, LENGTH))


@rule("fragment", f"how long [is] {_ARM}")
def _how_long(state: Discourse) -> None:
    state.ask(_told("radius"))


@rule("fragment", f"[{_TURN}] [through|by|over] [sector of] [angle [of]] <formula>", cost=0.2)
def _turns(state: Discourse, size: Expression) -> None:
    _give(state, "angle", measured(size, ANGLE))


@rule("simple", f"angle [through it] [it|{_SWEEP}|{_TURN}] [through|out] [by]", cost=0.1)
def _angle(state: Discourse) -> Values:
    return [_told("angle")]


@rule("fragment", "through what angle", "[through|by] how_many|what degree|degrees|°")
def _what_angle(state: Discourse) -> None:
    state.ask(_told("angle"))


@rule("fragment", "in each|all direction", "in [full] circle")
def _all_round(state: Discourse) -> None:
    _give(state, "angle", FULL_TURN)


@rule("fragment", "in|for|during|after <formula>")
def _in_a_time(state: Discourse, time: Expression) -> None:
    _give(state, "time", measured(time, TIME))


@rule("fragment", "between|from <time> and|to <time>")
def _between_times(state: Discourse, start: Time, end: Time) -> None:
    _give(state, "time", apply("*", minutes_between(start, end), Unit("minutes")))


@rule("fragment", "arc [of] [length] [of] <formula> [long|in length]", "<formula> [long] arc")
@rule("fragment", "arc_length [of] <formula>", f"{_TIP} {_GO} [distance of] <formula>")
def _arc(state: Discourse, size: Expression) -> None:
    _give(state, "angle" if dimension(size) == ANGLE else "arc", size)


@rule("simple", "length of arc|path", "arc_length", "[total] distance")
def _arc_length(state: Discourse) -> Values:
    return [_told("arc")]


@rule("fragment", f"how far {{{_TIP} ; it ; pendulum}} [{_GO}]", "how long is arc|path")
@rule("fragment", f"how_many <unit> [has] {_TIP} {_GO}")
def _how_far(state: Discourse, unit: Expression | None = None) -> None:
    state.ask(_told("arc"), unit and measured(unit, LENGTH))


@rule(
    "simple",
    "[total|grazing|grazed|maximum] area [of [this] part|portion|region|sector [of grass|lawn]]",
)
def _area(state: Discourse) -> Values:
    require(state.words[state.span.stop :][:3] not in _WHOLE_FIELD)
    return [_told("area")]


@rule("simple", "increase in [grazing|grazed] area", "additional|extra [grazing] area")
def _more_area(state: Discourse) -> Values:
    return [_told("more")]


@rule("simple", "{ungrazed|remaining area ; area [of field] [it] [is] [left] ungrazed}", cost=-0.1)
@rule("simple", "area [of field] [it [it]] [<story_thing>] {cannot ; not} [is] graze", cost=-0.1)
def _area_left(state: Discourse, _: Site | None = None) -> Values:
    return [_told("rest")]


@rule("fragment", "how_many additional|more|extra ground|area|grass")
def _how_much_more(state: Discourse) -> None:
    state.ask(_told("more"))


@rule("fragment", "[over] how_many <unit>", cost=0.1)
def _how_many_square(state: Discourse, unit: Expression) -> None:
    state.ask(_told("area"), measured(unit, AREA))


@rule("fragment", "<count> wiper [it not overlap]", cost=0.1)
def _several(state: Discourse, count: Expression) -> None:
    note(state, SweepCount(count))


@rule("pen", "square [shaped] [<story_thing>] {of|with side|side_length [of]} <formula>")
def _square(state: Discourse, _: Site | None, side: Expression) -> TetherCorner:
    return TetherCorner(number(90), (side, side))


@rule("pen", "[rectangular] [<story_thing>] [measure|of] [dimension] <formula> by <formula>")
def _rectangle(state: Discourse, _: Site | None, *sides: Expression) -> TetherCorner:
    return TetherCorner(number(90), sides)


@rule("pen", "<formula> by <formula> [rectangular] <story_thing>")
def _rectangle_first(
    state: Discourse, first: Expression, second: Expression, _: Site
) -> TetherCorner:
    return TetherCorner(number(90), (first, second))


@rule("pen", "square|rectangular [shaped] <story_thing>", cost=0.3)
def _of_no_size(state: Discourse, _: Site) -> TetherCorner:
    return TetherCorner(number(90), ())


@rule("fragment", "at|to|in [one] [outside|outer] corner|vertex of <pen>")
def _at_a_corner(state: Discourse, pen: TetherCorner) -> None:
    words = set(here(state))
    is_outside = words & {"outside", "outer", "barn", "shed", "house", "building", "hut"}
    note(state, TetherCorner(number(270), pen.sides) if is_outside else pen)


@rule("fragment", "<story_thing>", cost=0.6)
def _bystander(state: Discourse, site: Site) -> None:
    """A wall or a fence would be in the way, and a second animal would graze more."""
    require(not site.plural)
    require(site.noun not in _OBSTACLES)


@rule("fragment", _ARM, _TIP, f"face of {_CLOCK}", _CLOCK, "open field", "by means of", cost=0.3)
@rule("fragment", f"{_SWEEP}|{_TURN}|travel|tie|tether|attach|fasten|through|over|out", cost=0.4)
@rule("fragment", "each sweep", "clockwise", cost=0.4)
def _scenery(state: Discourse) -> None:
    pass


def _fits(words: Set[str]) -> bool:
    is_a_hand = "hand" in words and words & {"clock", "watch", "minute", "hour"}
    is_tied = words & {"tie", "tied"} and words & {"goat", "cow", "horse", "dog", "calf", "sheep"}
    return bool(words & _CUES or is_a_hand or is_tied)


SWEEP = Story("sweep", RULES, _fits, draw_sweep, respell)
