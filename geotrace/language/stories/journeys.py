"""Journeys and bearings: each leg is a segment with a length and a direction."""

from __future__ import annotations

from geotrace.algebra.expression import Expression, Measure, apply, is_constant, length
from geotrace.algebra.units import ANGLE, DEGREES, LENGTH, SPEED, TIME, dimension
from geotrace.language.chart import rule
from geotrace.language.discourse import Discourse, Things, name_of, only, require, segment
from geotrace.language.equations import state_equal
from geotrace.language.lettered.nouns import Names
from geotrace.language.measures import Values

COMPASS = {"north": 0, "east": 90, "south": 180, "west": 270}
GO = "walk|sail|fly|travel|drive|run|cycle|ride|go|move|swim|head|hike|jog|continue|proceed|row"
START = "{starting|start|original point|position|place ; start ; home ; port ; harbour ; harbor ; airport ; camp ; base}"


def bearing(start: str, end: str) -> Expression:
    return Measure("bearing", (segment(start, end),))


def _in_degrees(size: int) -> Expression:
    return apply("*", size, DEGREES)


for _word, _size in COMPASS.items():
    rule("heading", f"[due|directly|towards|to] {_word}")(
        lambda state, size=_size: _in_degrees(size)
    )
for _word, _size in {
    "north east": 45,
    "south east": 135,
    "south west": 225,
    "north west": 315,
}.items():
    rule("heading", f"[due|directly|towards|to] {{{_word} ; {_word.replace(' ', '')}}}")(
        lambda state, size=_size: _in_degrees(size)
    )


@rule(
    "heading",
    "[on|at|with|along] bearing|course|heading [of] <formula> [T|true]",
    "[in] direction [of] <formula>",
)
def _on_a_bearing(state: Discourse, size: Expression) -> Expression:
    require(dimension(size) in (ANGLE, None) and is_constant(size))
    return size


def _quadrant_rules(pole: str, side: str) -> None:
    from_pole = (pole == "north") == (side == "east")

    @rule(
        "heading",
        f"[on|at|in] [bearing|direction] [of] {pole}|{pole[0].upper()} <formula> {side}|{side[0].upper()}",
    )
    @rule("heading", f"[in direction] <formula> {side} of {pole}")
    def heading(state: Discourse, size: Expression) -> Expression:
        base = 360 if (pole, side) == ("north", "west") else COMPASS[pole]
        return apply("+" if from_pole else "-", _in_degrees(base), size)

    @rule("heading", f"[in direction] <formula> {pole} of {side}")
    def from_side(state: Discourse, size: Expression) -> Expression:
        return apply("-" if from_pole else "+", _in_degrees(COMPASS[side]), size)


for _pole in ("north", "south"):
    for _side in ("east", "west"):
        _quadrant_rules(_pole, _side)


@rule("stop", "[<story_thing>] [,] <name1>")
def _stop(state: Discourse, _: object, names: Names) -> str:
    require(state.story == "journey")
    return names[0]


def _leg(
    state: Discourse, start: str, end: str, size: Expression | None, heading: Expression
) -> None:
    require(state.story == "journey")
    state_equal(state, bearing(start, end), heading)
    if size is not None:
        require(dimension(size) in (LENGTH, None))
        state_equal(state, length(start, end), size)


@rule(
    "clause",
    "<stop> is [<formula>] <heading> of|from <stop>",
    "<stop> is [at distance of] <formula> [away] [and] <heading> from <stop>",
)
def _lies(
    state: Discourse, end: str, size: Expression | None, heading: Expression, start: str
) -> None:
    _leg(state, start, end, size, heading)
    state.route = (start, end)


@rule("clause", "<stop> is <formula> [away] from <stop> [and|,] <heading>")
def _lies_from(
    state: Discourse, end: str, size: Expression, start: str, heading: Expression
) -> None:
    _lies(state, end, size, heading, start)


@rule("simple", "[true] bearing of <stop> from <stop>")
def _bearing_of(state: Discourse, end: str, start: str) -> Values:
    return [bearing(start, end)]


rule("simple", "[true] bearing from <stop> to <stop>")(
    lambda state, start, end: [bearing(start, end)]
)


def _here(state: Discourse) -> str:
    if not state.route:
        state.route = (state.new_point(),)
    return state.route[-1]


@rule(
    "fragment", "{from ; leave ; start at|from ; set out|off from ; depart [from]} <stop>", cost=0.1
)
def _sets_out(state: Discourse, start: str) -> None:
    if start in state.route[:-1]:
        state.arrived += state.route[-1:]
    state.route = (*state.route, start) if state.route[-1:] != (start,) else state.route


@rule(
    "leg", "[distance of] <formula> [from <stop>] [,] <heading>", "<formula> in <heading> direction"
)
def _size_first(state: Discourse, size: Expression, *rest: object) -> tuple[Expression, object]:
    if isinstance(rest[0], str):
        _sets_out(state, rest[0])
    return size, rest[-1]


@rule("leg", "<heading> [and " + GO + "] [for|at] [distance|speed of] <formula>")
def _heading_first(
    state: Discourse, heading: Expression, size: Expression
) -> tuple[Expression, Expression]:
    return size, heading


@rule(
    "fragment", f"[{GO}] [further|other] <leg> [for <formula>] [to|reach [reach] <stop>]", cost=0.1
)
def _travels(
    state: Discourse, leg: tuple[Expression, Expression], time: Expression | None, end: str | None
) -> None:
    size, heading = leg
    if dimension(size) == SPEED:
        require(not time or dimension(time) == TIME)
        size = apply("*", size, time or state.variable("time", "t"))
        start, end = _here(state), end or state.new_point()
        _leg(state, start, end, None, heading)
        state.equate(length(start, end), size)
    else:
        require(not time)
        start, end = _here(state), end or state.new_point()
        _leg(state, start, end, size, heading)
    state.route += (end,)


@rule("fragment", "other|second [<story_thing>]", cost=0.3)
def _another_traveller(state: Discourse, _: object) -> None:
    require(state.story == "journey" and len(state.route) > 1)
    state.arrived += state.route[-1:]
    state.route = state.route[:1]


@rule("fragment", "after <formula>", "<formula> later", cost=0.2)
def _after(state: Discourse, time: Expression) -> None:
    require(state.story == "journey" and dimension(time) == TIME)
    state_equal(state, state.variable("time", "t"), time)


DIRECT = "[line|direct|shortest] distance"


def _from_the_start(state: Discourse, start: str | None = None) -> tuple[str, str]:
    require(state.story == "journey" and len(state.route) > 1 and not state.arrived)
    return start or state.route[0], state.route[-1]


@rule(
    "simple",
    f"[its|person] {DIRECT} [of] [it|person] [is] [<story_thing>] from|to [its|person] {START}",
)
@rule(
    "simple",
    f"{DIRECT} between [its|person] {START} and [its|person] final|end|finishing point|position",
)
def _displacement(state: Discourse, _: object = None) -> Values:
    return [length(*_from_the_start(state))]


@rule("simple", f"[its|person] {DIRECT} [of <story_thing>] from <stop>", cost=0.2)
def _displacement_from(state: Discourse, _: object, start: str) -> Values:
    return [length(*_from_the_start(state, start))]


@rule(
    "fragment",
    f"how far [away] [is] [it|person] [<story_thing>] [is] from [its|person] {START}",
    "how far [is] person from , person start",
)
def _how_far_from_start(state: Discourse, _: object = None) -> None:
    state.ask(only(_displacement(state)))


@rule("fragment", "how far [away] [is] [it|person] [<story_thing>] [is] from <stop>", cost=0.1)
def _how_far_from(state: Discourse, _: object, start: str) -> None:
    state.ask(length(*_from_the_start(state, start)))


@rule("clause", "how far is <thing> from <thing>", "how far apart is <point> and <point>")
def _how_far(state: Discourse, first: Things, second: Things) -> None:
    state.ask(length(name_of(only(first)), name_of(only(second))))


@rule("simple", f"{DIRECT} between {{it ; <story_thing>}}")
def _between_them(state: Discourse, _: object = None) -> Values:
    require(len(state.arrived) == 1)
    return [length(state.arrived[0], _here(state))]


rule("fragment", "how far apart [is] [it]")(lambda state: state.ask(only(_between_them(state))))


@rule("simple", f"[its|person] bearing [of <story_thing>] from [its|person] {START}")
def _bearing_from_start(state: Discourse, _: object) -> Values:
    return [bearing(*_from_the_start(state))]


@rule("simple", f"bearing of [its|person] {START} from {{it ; person ; <story_thing>}}")
def _bearing_home(state: Discourse, _: object = None) -> Values:
    return [bearing(*_from_the_start(state)[::-1])]


@rule(
    "fragment",
    "<story_thing>",
    f"{GO}|turn|leave|stop|change|course|direction|same|time|straight|point|start|reach",
    cost=0.5,
)
def _scenery(state: Discourse, _: object = None) -> None:
    require(state.story == "journey")
