"""The phrases that tell where places lie, and how one goes between them."""

from __future__ import annotations

from dataclasses import replace
from itertools import pairwise

from geotrace.algebra.expression import (
    Expression,
    Measure,
    Part,
    apply,
    length,
    walk,
)
from geotrace.algebra.units import ANGLE, LENGTH, SPEED, TIME, dimension
from geotrace.figure.facts import Equation, Relation
from geotrace.language.discourse import Discourse, only, require
from geotrace.language.equations import deal, state_equal, with_shared_unit
from geotrace.language.measures import Values
from geotrace.language.stories.headings import (
    ON_BEARING,
    RULES,
    bearing,
    in_degrees,
    rule,
)
from geotrace.language.stories.legs import (
    Called,
    Leg,
    identify,
    legs_of,
    point_of,
    update,
)
from geotrace.language.stories.routes import (
    GO,
    GOES,
    WINDS,
    Mover,
    Origin,
    leg_told,
    mover_of,
    new_leg,
    outset_of,
    position_of,
    route_of,
)
from geotrace.language.stories.sites import Site
from geotrace.language.stories.story import wording
from geotrace.language.stories.told import amount, here, measured, need, note, notes
from geotrace.language.words import PERSON

_FACE = wording(RULES, "face", f"{GO}|face|turn")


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
    if point is None and is_mover and route_of(state):
        return position_of(state)
    require(point or site.noun != PERSON)
    sighted = [each.point for each in notes(state, Called) if each.noun[0] == PERSON]
    if sighted and not point and {"how", "find", "what"} & set(here(state)):
        state.warn(f"{str(site).capitalize()} was taken to be what is sighted.")
        return sighted[-1]
    point = point or state.new_point()
    note(state, Called(site.thing, point))
    return point


@rule("stop", "[its] base", cost=0.1)
def _base(state: Discourse) -> str:
    return _stop(state, Site("base"))


@rule("stop", "it", "[its|person] final|end|finishing|new|present|current point|position", cost=0.1)
def _there(state: Discourse) -> str:
    return position_of(state)


@rule("stop", "[its|person] {starting|start|original point|position|place ; start}", cost=-0.1)
@rule("stop", ", it|person start|begin", cost=-0.1)
def _start(state: Discourse) -> str:
    return outset_of(state)


@rule("stop", "[its|person] home|house|base|camp|port|harbour|harbor|airport", cost=-0.05)
def _home(state: Discourse) -> str:
    """Where a journey set out from, if that had no name and is only asked about."""
    require(not notes(state, Called) and {"how", "find", "what"} & set(here(state)))
    return outset_of(state)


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
            note(state, Mover(site.noun, mover_of(state)))
    require(site.which != "second")


@rule("fragment", "other|second [<story_thing>]", "<story_thing>", cost=0.3)
def _another_traveller(state: Discourse, site: Site | None) -> None:
    is_going = bool({*state.words[state.span.stop :][:1]} & {*GO.split("|"), "leave"})
    require(not {"and", "leave"} <= {*state.words[state.span.start - 1 : state.span.stop + 1]})
    is_new = site and is_going and (site.letter or state.span.start in state.indefinite)
    require(is_new or here(state)[0] in ("other", "second"))
    has_gone = any(leg.slots - {"from"} for leg in route_of(state))
    require(has_gone or site and site.letter)
    note(state, Mover(site.noun if site else "", mover_of(state) + has_gone))
    if site and site.letter:
        leg = leg_told(state, "to")
        identify(state, leg.end, site.letter)


@rule("fragment", "{from ; leave ; start at|from ; set out|off from ; depart [from]} <stop>")
def _from(state: Discourse, point: str) -> None:
    is_opening = state.span.start == 0 or state.words[state.span.start - 1] in (".", "survey")
    if is_opening and here(state)[0] == "from":
        note(state, Origin(point))
        return
    route = route_of(state)
    leg = leg_told(state, "from")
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
    leg = leg_told(state, "to")
    identify(state, leg.end, point)


@rule(
    "fragment",
    f"[{GOES}] [for] [further|other] [at] [distance of] <formula> [away|more|further|farther]",
    cost=0.15,
)
def _goes(state: Discourse, size: Expression) -> None:
    require(dimension(size) == LENGTH or not dimension(size) and here(state)[0] in GO.split("|"))
    require(not any(isinstance(node, Measure) for node in walk(size)))
    leg = leg_told(state, "size")
    state_equal(state, length(leg.start, leg.end), size)


@rule("fragment", f"[{GOES}] [at] [average] [speed of] <formula>", cost=0.1)
def _at_speed(state: Discourse, speed: Expression) -> None:
    update(state, replace(leg_told(state, "speed"), speed=measured(speed, SPEED)))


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
    update(state, replace(leg_told(state, "time"), time=measured(time, TIME)))


@rule("fragment", "after|in <formula>", "<formula> later", cost=0.05)
def _after(state: Discourse, time: Expression) -> None:
    last = need(next(reversed(legs_of(state)), None))
    require(not last.time)
    note(state, replace(last, time=measured(time, TIME)))


@rule("fragment", f"[{_FACE}] <heading>", cost=0.1)
def _heads(state: Discourse, heading: Expression) -> None:
    # What comes "from the north" heads south.
    require(state.words[: state.span.start][-1:] != ("from",))
    leg = update(state, replace(leg_told(state, "heading"), heading=heading))
    state_equal(state, bearing(leg.start, leg.end), heading)


@rule("fragment", "change|alter [its] course|heading|bearing|direction to <formula>")
def _changes_course(state: Discourse, heading: Expression) -> None:
    _heads(state, measured(heading, ANGLE))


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
    is_placed = {"bearing", "due", *WINDS} & set(after) or after and after[0][0].isdigit()
    is_travelled = any(leg.end == point for leg in route_of(state))
    require(is_placed and not is_travelled and not {*here(state), *after[:1]} & set(GO.split("|")))
    is_seen = here(state)[0] in ("spot", "sight") or state.words[state.span.start - 1] == "with"
    require("is" in here(state) or is_seen)
    new_leg(state, point)


@rule("fragment", "<story_thing> is [spot|sight]", cost=0.4)
def _something_lies(state: Discourse, site: Site) -> None:
    """Smoke, say, which a capital makes look like somebody."""
    require(
        site.noun == PERSON
        and not route_of(state)
        and "bearing" in state.words[state.span.stop :][:2]
    )
    point = state.new_point()
    note(state, Called(site.thing, point))
    new_leg(state, point)


@rule("fragment", "person is [spot|sight] at <name1>", cost=0.05)
def _something_is_at(state: Discourse, names: tuple[str, ...]) -> None:
    require(not route_of(state) and state.facts)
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


@rule("fragment", "<story_thing> [is] <formula> apart", cost=-0.2)
def _two_apart(state: Discourse, site: Site, size: Expression) -> None:
    """Two towers, which are lettered further on."""
    named = (after for word, after in pairwise(state.words) if word == site.noun)
    letters = [name for name in dict.fromkeys(named) if name in state.names]
    require(site.plural and len(letters) == 2)
    state_equal(state, length(*letters), measured(size, LENGTH))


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
        _turn(state, sign, measured(size, ANGLE) if size else in_degrees(90))


def _turn(state: Discourse, sign: str, size: Expression) -> None:
    last = need(next(reversed(route_of(state)), None))
    if last.heading is None:
        require(len(legs_of(state)) == 1 and not state.says("bearing", *WINDS))
        state.assume(Equation(bearing(last.start, last.end), in_degrees(0)))
    heading: Expression = apply(sign, last.heading or in_degrees(0), size)
    if not 0 <= amount(heading) < 360:
        heading = apply("-" if sign == "+" else "+", heading, in_degrees(360))
    if size == in_degrees(90) and amount(heading).is_integer():
        heading = in_degrees(int(amount(heading))) if "90" not in here(state) else heading
    if last.slots & {"size", "speed", "time"}:
        new_leg(state)
    else:
        state.retract(Equation(bearing(last.start, last.end), need(last.heading)))
        note(state, replace(last, slots=last.slots - {"heading"}, at=state.span.start))
    _heads(state, heading)


@rule("fragment", "turn [through] [angle of] <formula>", cost=0.2)
def _turns_either_way(state: Discourse, size: Expression) -> None:
    """With one turn and no compass, left and right give mirror images."""
    require(state.words.count("turn") == 1 and not state.says("bearing", "left", "right", *WINDS))
    _turn(state, "+", measured(size, ANGLE))


_turn_rules("+", "right|clockwise")
_turn_rules("-", "left|anticlockwise")
