"""Journeys, bearings and surveys: the phrases that tell where places lie, and how one goes."""

from __future__ import annotations

from collections.abc import Set
from dataclasses import dataclass, replace

from geotrace.algebra.expression import (
    Expression,
    Measure,
    Part,
    apply,
    is_constant,
    length,
    walk,
)
from geotrace.algebra.units import ANGLE, LENGTH, SPEED, TIME, dimension
from geotrace.figure.facts import Equation, Relation
from geotrace.language.discourse import Discourse, only, require
from geotrace.language.equations import deal, state_equal, with_shared_unit
from geotrace.language.measures import Values, total
from geotrace.language.stories.headings import (
    COMPASS,
    HALF_WINDS,
    ON_BEARING,
    RULES,
    bearing,
    in_degrees,
    respell,
    rule,
)
from geotrace.language.stories.legs import (
    Called,
    Leg,
    Offset,
    draw_journey,
    identify,
    legs_of,
    point_of,
    update,
)
from geotrace.language.stories.sites import Site
from geotrace.language.stories.story import Story, wording
from geotrace.language.stories.told import amount, here, measured, need, note, notes
from geotrace.language.words import PERSON

GO = "walk|sail|fly|travel|drive|run|cycle|ride|go|move|swim|head|hike|jog|continue|proceed|row"
GO += "|paddle|steam|cruise|march|trek|crawl|ski|cover|steer"
GOES = wording(RULES, "goes", GO)
_FACE = wording(RULES, "face", f"{GO}|face|turn")
DISTANCE = wording(RULES, "distance", "[line|straight|direct|shortest] distance", "displacement")
_WINDS = {*COMPASS, *(words.replace(" ", "") for words in HALF_WINDS)}
_SURVEYED = {"surveyor", "town", "village", "city", "cities", "lake", "pond", "river", "tower"}
_SURVEYED |= {"station", "ship", "boat", "port", "lighthouse"}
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


def _fits(words: Set[str]) -> bool:
    winds = {word.removesuffix("ward") for word in words} & _WINDS
    is_survey = words & _SURVEYED and words & {"apart", "across", "far", "distance", "width"}
    has_turns = words & {"turn"} and words & {"left", "right"} and words & set(GO.split("|"))
    is_parting = {"apart", "angle"} <= words and words & {"leave", "start"}
    return bool(is_parting or words & {"bearing", "heading"} or winds or is_survey or has_turns)


def _route(state: Discourse) -> list[Leg]:
    """The legs of the traveller who is being spoken of."""
    return [leg for leg in legs_of(state) if not leg.is_fixed and leg.mover == _mover(state)]


def _mover(state: Discourse) -> int:
    return max((mover.number for mover in notes(state, Mover)), default=0)


def _position(state: Discourse) -> str:
    """Where the traveller has got to."""
    route = [leg for leg in _route(state) if leg.slots - {"from"}]
    require(route)
    return route[-1].end


def _outset(state: Discourse) -> str:
    return need(next((leg for leg in legs_of(state) if not leg.is_fixed), None)).start


def _new_leg(state: Discourse, fixed: str | None = None) -> Leg:
    """A leg from where the traveller is, or towards a `fixed` place."""
    start, end = state.invent(2)
    travelled = [leg for leg in legs_of(state) if not leg.is_fixed]
    if fixed:
        identify(state, end, fixed)
    origins = notes(state, Origin)
    if _route(state) and not (fixed and origins):
        identify(state, start, _route(state)[-1].end)
    elif origins:
        identify(state, start, origins[-1].point)
    elif travelled:
        identify(state, start, travelled[0].start)
    return update(state, Leg(start, end, is_fixed=bool(fixed), mover=_mover(state)))


def _leg(state: Discourse, *slots: str) -> Leg:
    """The leg that some words tell more of: the last, unless it has that already or is over."""
    last = next(reversed(notes(state, Leg)), None)
    if last is None or last.mover != _mover(state):
        return update(state, _new_leg(state), *slots)
    between = set(state.words[last.at : state.span.start])
    is_whole = "heading" in last.slots and bool(last.slots & {"size", "speed"})
    is_over = bool(between & set(_BREAKS)) and (is_whole or last.is_fixed or "size" in last.slots)
    is_moved = last.is_fixed and bool({*between, *here(state)} & set(GO.split("|")))
    if is_over or is_moved or last.slots & set(slots):
        is_same_place = last.is_fixed and not is_moved and "." not in between
        last = _new_leg(state, last.end if is_same_place else None)
    return update(state, last, *slots)


def _named(state: Discourse, site: Site) -> str | None:
    called = [each.point for each in notes(state, Called) if each.noun == site.thing]
    alike = {each.point for each in notes(state, Called) if each.noun[0] == site.noun}
    if site.letter or called:
        return site.letter or called[-1]
    return only(list(alike)) if alike and not site.which else None


@rule("stop", "[this] <story_thing>")
def _stop(state: Discourse, site: Site) -> str:
    """A place by its letter or its noun, or wherever the traveller is."""
    require(not site.plural or site.letter)
    point = _named(state, site)
    is_mover = site.noun == PERSON or any(m.noun == site.noun for m in notes(state, Mover))
    if point is None and is_mover and _route(state):
        return _position(state)
    require(point or site.noun != PERSON)
    sighted = [each.point for each in notes(state, Called) if each.noun[0] == PERSON]
    if sighted and not point and {"how", "find", "what"} & set(here(state)):
        state.warn(f"{str(site).capitalize()} was taken to be what is sighted.")
        return sighted[-1]
    point = point or state.new_point()
    note(state, Called(site.thing, point))
    return point


@rule("stop", "it", "[its|person] final|end|finishing|new|present|current point|position", cost=0.1)
def _there(state: Discourse) -> str:
    return _position(state)


@rule("stop", "[its|person] {starting|start|original point|position|place ; start}", cost=-0.1)
@rule("stop", ", it|person start|begin", cost=-0.1)
def _start(state: Discourse) -> str:
    return _outset(state)


@rule("stop", "[its|person] home|house|base|camp|port|harbour|harbor|airport", cost=-0.05)
def _home(state: Discourse) -> str:
    """Where a journey set out from, if that had no name and is only asked about."""
    require(not notes(state, Called) and {"how", "find", "what"} & set(here(state)))
    return _outset(state)


@rule("stops", "<stop> [,] and <stop>", "<stop> , <stop> [,] and <stop>")
def _stops(state: Discourse, *points: str) -> tuple[str, ...]:
    return points


@rule("stops", "<story_thing> , <stop> and <stop>", cost=0.1)
def _introduced(state: Discourse, site: Site, *points: str) -> tuple[str, ...]:
    require(site.plural and not site.letter)
    return points


@rule("fragment", "<story_thing>", cost=0.5)
def _mention(state: Discourse, site: Site) -> None:
    if site.letter:
        note(state, Called(site.thing, site.letter))
    elif not _named(state, site) and not site.which:
        is_subject = state.span.start == 0 or not legs_of(state)
        is_known = any(mover.noun == site.noun for mover in notes(state, Mover))
        is_new = state.span.start in state.indefinite
        require(is_subject or not (is_new and state.words[state.span.stop] in GO.split("|")))
        if is_subject and not is_known:
            note(state, Mover(site.noun, _mover(state)))
    require(site.which != "second")


@rule("fragment", "other|second [<story_thing>]", "<story_thing>", cost=0.3)
def _another_traveller(state: Discourse, site: Site | None) -> None:
    is_going = bool({*state.words[state.span.stop :][:1]} & {*GO.split("|"), "leave"})
    require(not {"and", "leave"} <= {*state.words[state.span.start - 1 : state.span.stop + 1]})
    is_new = site and is_going and (site.letter or state.span.start in state.indefinite)
    require(is_new or here(state)[0] in ("other", "second"))
    has_gone = any(leg.slots - {"from"} for leg in _route(state))
    require(has_gone or site and site.letter)
    note(state, Mover(site.noun if site else "", _mover(state) + has_gone))
    if site and site.letter:
        leg = _leg(state, "to")
        identify(state, leg.end, site.letter)


@rule("fragment", "{from ; leave ; start at|from ; set out|off from ; depart [from]} <stop>")
def _from(state: Discourse, point: str) -> None:
    is_opening = state.span.start == 0 or state.words[state.span.start - 1] in (".", "survey")
    if is_opening and here(state)[0] == "from":
        note(state, Origin(point))
        return
    route = _route(state)
    leg = _leg(state, "from")
    before = [each for each in route if each.end != leg.end]
    is_loose = before and not leg.is_fixed and "to" not in before[-1].slots
    if is_loose and point_of(state, before[-1].end) != point_of(state, point):
        state.warn("Each leg was taken to start where the one before it ended.")
        identify(state, before[-1].end, point)
    identify(state, leg.start, point)


@rule("fragment", "{stand ; is ; <story_thing>} at <stop>", cost=0.1)
def _stands_at(state: Discourse, *words: Site | str) -> None:
    require(not legs_of(state) and isinstance(words[-1], str))
    note(state, Origin(str(words[-1])))


@rule("fragment", "{to ; [to] reach ; arrive at ; get to ; fall ; until it|person reach} <stop>")
def _to(state: Discourse, point: str) -> None:
    last = next(reversed(notes(state, Leg)), None)
    require(last and not last.is_fixed)
    leg = _leg(state, "to")
    identify(state, leg.end, point)


@rule(
    "fragment",
    f"[{GOES}] [for] [further|other] [at] [distance of] <formula> [away|more|further|farther]",
    cost=0.15,
)
def _goes(state: Discourse, size: Expression) -> None:
    require(dimension(size) == LENGTH or not dimension(size) and here(state)[0] in GO.split("|"))
    require(not any(isinstance(node, Measure) for node in walk(size)))
    leg = _leg(state, "size")
    state_equal(state, length(leg.start, leg.end), size)


@rule("fragment", f"[{GOES}] [at] [average] [speed of] <formula>", cost=0.1)
def _at_speed(state: Discourse, speed: Expression) -> None:
    update(state, replace(_leg(state, "speed"), speed=measured(speed, SPEED)))


@rule("fragment", "[if] [it|person] maintain|keep [constant|steady] speed of <formula>")
def _at_one_speed(state: Discourse, speed: Expression) -> None:
    require(legs_of(state) and not any(leg.speed for leg in legs_of(state)))
    for leg in legs_of(state):
        note(state, replace(leg, speed=measured(speed, SPEED)))


@rule("fragment", "at same speed")
def _at_the_same_speed(state: Discourse) -> None:
    speeds = [leg.speed for leg in legs_of(state) if leg.speed]
    _at_speed(state, need(next(reversed(speeds), None)))


@rule("fragment", f"[{GOES}] [for] <formula>", cost=0.1)
def _for_a_time(state: Discourse, time: Expression) -> None:
    update(state, replace(_leg(state, "time"), time=measured(time, TIME)))


@rule("fragment", "after|in <formula>", "<formula> later", cost=0.05)
def _after(state: Discourse, time: Expression) -> None:
    last = need(next(reversed(legs_of(state)), None))
    require(not last.time)
    note(state, replace(last, time=measured(time, TIME)))


@rule("fragment", f"[{_FACE}] <heading>", cost=0.1)
def _heads(state: Discourse, heading: Expression) -> None:
    # What comes "from the north" heads south.
    require(state.words[: state.span.start][-1:] != ("from",))
    leg = update(state, replace(_leg(state, "heading"), heading=heading))
    state_equal(state, bearing(leg.start, leg.end), heading)


@rule("fragment", "<heading> of <stop>", cost=0.05)
def _lies_off(state: Discourse, heading: Expression, start: str) -> None:
    require(need(next(reversed(notes(state, Leg)), None)).is_fixed)
    _heads(state, heading)
    leg = update(state, notes(state, Leg)[-1], "from")
    before = legs_of(state)[-2:-1]
    if before and before[0].is_fixed and "from" not in before[0].slots:
        # "3 km east and 4 km north of X" is two steps from X.
        require(point_of(state, before[0].end) == point_of(state, leg.end))
        identify(state, leg.end, before[0].start)
    identify(state, leg.start, start)


@rule("fragment", "<formula> from <stop>", cost=0.3)
def _another_bearing(state: Discourse, heading: Expression, start: str) -> None:
    _lies_off(state, measured(heading, ANGLE), start)


@rule("fragment", "<stop> is|spot|sight [spot|sight]", "[spot|sight] <stop>", cost=-0.2)
def _lies(state: Discourse, point: str) -> None:
    """A place is about to be told where it lies."""
    after = state.words[state.span.stop : state.span.stop + 4]
    is_placed = {"bearing", "due", *_WINDS} & set(after) or after and after[0][0].isdigit()
    is_travelled = any(leg.end == point for leg in _route(state))
    require(is_placed and not is_travelled and not {*here(state), *after[:1]} & set(GO.split("|")))
    is_seen = here(state)[0] in ("spot", "sight") or state.words[state.span.start - 1] == "with"
    require("is" in here(state) or is_seen)
    _new_leg(state, point)


@rule("fragment", "<story_thing> is [spot|sight]", cost=0.4)
def _something_lies(state: Discourse, site: Site) -> None:
    """Smoke, say, which a capital makes look like somebody."""
    require(
        site.noun == PERSON
        and not _route(state)
        and "bearing" in state.words[state.span.stop :][:2]
    )
    point = state.new_point()
    note(state, Called(site.thing, point))
    _new_leg(state, point)


@rule("fragment", "person is [spot|sight] at <name1>", cost=0.05)
def _something_is_at(state: Discourse, names: tuple[str, ...]) -> None:
    require(not _route(state) and state.facts)
    note(state, Called((PERSON, ""), names[0]))


@rule("fragment", "<stop> is [to] <wind> of line|segment <name2>", cost=-0.4)
def _beside_a_line(state: Discourse, point: str, way: Expression, ends: tuple[str, ...]) -> None:
    """Which side of a line that runs north a place is on."""
    axes = [
        Equation(bearing(*pair), in_degrees(n)) for pair in (ends, ends[::-1]) for n in (0, 180)
    ]
    known = [
        Equation(bearing(point_of(state, leg.start), point_of(state, leg.end)), leg.heading)
        for leg in legs_of(state)
        if leg.heading and "from" in leg.slots
    ]
    require(amount(way) in (90, 270) and set(axes) & set(known))
    south, north = ends if {axes[0], axes[3]} & set(known) else ends[::-1]
    corners = (south, point, north) if amount(way) == 90 else (south, north, point)
    state.state(Relation("anticlockwise", (Part("polygon", corners),)))


@rule("clause", f"<stops> is [at distance of] <values> [away] from <stop> [{ON_BEARING} <values>]")
def _both_lie(
    state: Discourse, ends: tuple[str, ...], sizes: Values, start: str, headings: Values | None
) -> None:
    deal(state, [length(start, end) for end in ends], sizes)
    if headings:
        require(len(headings) == len(ends))
        deal(state, [bearing(start, end) for end in ends], with_shared_unit(headings))


@rule("clause", "<stops> [,] is <formula> apart")
def _apart(state: Discourse, ends: tuple[str, ...], size: Expression) -> None:
    state_equal(state, length(ends[0], only(ends[1:])), size)


@rule("fragment", "[measure] <formula> to <stop>", cost=0.1)
def _measured_to(state: Discourse, size: Expression, end: str) -> None:
    """A surveyor measures from where they stand."""
    require("measure" in state.words[: state.span.stop] and not legs_of(state))
    origin = need(next(reversed(notes(state, Origin)), None))
    state_equal(state, length(origin.point, end), measured(size, LENGTH))


def _turn_rules(sign: str, way: str) -> None:
    @rule("fragment", f"turn [through] [angle of] [<formula>] [to] [its|person] {way}")
    @rule("fragment", f"turn [to] [its|person] {way} [through|by] [angle of] <formula>")
    @rule("fragment", f"take|make [<formula>] {way} turn")
    @rule(
        "fragment",
        f"[make course correction ,] heading|turn <formula> to {way} of [its|person] original"
        " course",
    )
    def turns(state: Discourse, size: Expression | None) -> None:
        size = measured(size, ANGLE) if size else in_degrees(90)
        last = need(next(reversed(_route(state)), None))
        if last.heading is None:
            require(len(legs_of(state)) == 1 and not state.says("bearing", *_WINDS))
            state.assume(Equation(bearing(last.start, last.end), in_degrees(0)))
        heading: Expression = apply(sign, last.heading or in_degrees(0), size)
        if not 0 <= amount(heading) < 360:
            heading = apply("-" if sign == "+" else "+", heading, in_degrees(360))
        if size == in_degrees(90) and amount(heading).is_integer():
            heading = in_degrees(int(amount(heading))) if "90" not in here(state) else heading
        if last.slots & {"size", "speed", "time"}:
            _new_leg(state)
        else:
            state.retract(Equation(bearing(last.start, last.end), need(last.heading)))
            note(state, replace(last, slots=last.slots - {"heading"}, at=state.span.start))
        _heads(state, heading)


_turn_rules("+", "right|clockwise")
_turn_rules("-", "left|anticlockwise")


@rule("simple", "[compass] bearing|direction of <stop> from <stop>", cost=-0.1)
@rule("simple", "<stop> bearing from <stop>", cost=-0.1)
def _bearing_of(state: Discourse, end: str, start: str) -> Values:
    return [bearing(start, end)]


@rule("simple", "bearing from <stop> to|of <stop>")
def _bearing_from(state: Discourse, start: str, end: str) -> Values:
    return [bearing(start, end)]


@rule("simple", "bearing of <stop>", cost=0.4)
def _bearing_from_here(state: Discourse, end: str) -> Values:
    return [bearing(need(next(reversed(notes(state, Origin)), None)).point, end)]


@rule("simple", "this of <stop> from <stop>")
def _that_of(state: Discourse, end: str, start: str) -> Values:
    last = next(reversed(state.facts), None)
    require(isinstance(last, Equation) and isinstance(last.left, Measure))
    assert isinstance(last, Equation) and isinstance(last.left, Measure)
    return [bearing(start, end) if last.left.kind == "bearing" else length(start, end)]


_TAKE = wording(RULES, "take", f"{GO}|take [on]")
_RETURN = wording(RULES, "return", "[to] {return ; get|go back} [directly|straight] to") + " <stop>"


@rule("fragment", f"[on|at|in] what bearing|direction [<stop>] [{_TAKE}] {_RETURN}")
@rule("fragment", f"find bearing [on it] [<stop>] [{_TAKE}] {_RETURN}")
def _bearing_home(state: Discourse, _: str | None, home: str) -> None:
    state.ask(bearing(_position(state), home))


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
    return [length(start, _position(state))]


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


@rule("fragment", "person [to] [find|measure] <quantity> .", "to find|measure <quantity> ,")
def _purpose(state: Discourse, values: Values) -> None:
    """What a survey is for is asked again at its end."""
    require(not state.facts and not is_constant(only(values)))


@rule("simple", f"total distance [<stop>] [{GOES}]")
def _whole_way(state: Discourse, _: str | None = None) -> Values:
    require(_route(state) and not state.says("return", "back"))
    return [total([length(leg.start, leg.end) for leg in _route(state)])]


@rule("fragment", f"how far [has] <stop> {GOES}")
def _how_far_gone(state: Discourse, _: str) -> None:
    state.ask(only(_whole_way(state)))


@rule("fragment", "how far [away] [is] <stop> [is] [then] [away] from <stop>", cost=-0.1)
@rule("fragment", "how far [away] from <stop> is <stop>", "how far is it from <stop> to <stop>")
@rule("fragment", "how far apart is <stop> and <stop>")
def _how_far(state: Discourse, first: str, second: str) -> None:
    state.ask(length(first, second))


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
    state.ask(_offset(state, way, _outset(state), end))


@rule("fragment", "until <stop> is <formula> <wind> of <stop>")
def _until(state: Discourse, end: str, size: Expression, way: Expression, start: str) -> None:
    require(is_constant(size))
    state_equal(state, _offset(state, way, start, end), size)


@rule("fragment", "<stop> directly opposite [on other|opposite|far bank|side]", cost=0.1)
def _across_a_river(state: Discourse, point: str) -> None:
    """The river is drawn running east, so that across it is north."""
    require(state.says("river") and not state.says("bearing", *_WINDS) and notes(state, Origin))
    leg = update(state, _new_leg(state, point), "heading", "size")
    state.assume(Equation(bearing(leg.start, leg.end), in_degrees(0)))


@rule("fragment", "{along bank ; downstream ; upstream}")
def _along_the_bank(state: Discourse) -> None:
    require(state.assumed and not state.says("bearing", *_WINDS))
    leg = _leg(state, "heading")
    state.assume(Equation(bearing(leg.start, leg.end), in_degrees(90)))


@rule("simple", "width of river")
def _width_of_the_river(state: Discourse) -> Values:
    require(state.says("opposite"))
    leg = only([leg for leg in legs_of(state) if leg.is_fixed])
    return [length(leg.start, leg.end)]


@rule("fragment", f"{GO}|leave|stop|same|time|straight|point|stand|directly|triangle", cost=0.5)
@rule("fragment", "[radial|ray] survey", "change|alter course|direction", "person find", cost=0.3)
@rule("fragment", "in straight path|line|course", "in new direction", cost=0.2)
@rule("fragment", "at one|other [end]", "on [one] bank of [straight] river", cost=0.3)
@rule("fragment", "[to] find distance across <story_thing> ,", cost=0.1)
@rule("fragment", "and find this", cost=-0.2)
def _scenery(state: Discourse, _: Site | None = None) -> None:
    pass


@rule("fragment", "turn", cost=0.3)
def _turns_to_a_heading(state: Discourse) -> None:
    """A turn says nothing where the new heading follows."""
    require({"bearing", "course", "heading", *_WINDS} & set(state.words[state.span.stop :]))


JOURNEY = Story("journey", RULES, _fits, draw_journey, respell)
