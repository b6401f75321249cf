"""Measures of lettered parts: lengths, distances, angles between lines, scales and slopes."""

from __future__ import annotations

from itertools import pairwise

from geotrace.algebra.expression import Expression, Measure, Part, apply, length
from geotrace.figure.facts import Relation
from geotrace.figure.geometry import Point
from geotrace.figure.kinds import REGIONS
from geotrace.language.chart import rule
from geotrace.language.discourse import (
    THE_POLYGON,
    Discourse,
    Predicate,
    Things,
    corner_of,
    ends_of,
    name_of,
    only,
    paired,
    part_of,
    require,
    segment,
)
from geotrace.language.equations import in_ratio, state_equal
from geotrace.language.lettered.nouns import Names
from geotrace.language.measures import Values, angle_between, distance, measure_of, own_measure
from geotrace.language.words import Word

DISTANCE = "[perpendicular|shortest|line] distance"


@rule("simple", "<thing>", cost=0.2)
def _own_measures(state: Discourse, things: Things) -> Values:
    return [own_measure(thing) for thing in things]


@rule("simple", "<measure> [of] <things>", cost=0.05)
def _measures(state: Discourse, word: Word, things: Things) -> Values:
    """Of a line, an angle or an arc. A shape's measures are its attributes."""
    require(all(isinstance(thing, Part) and thing.kind not in REGIONS for thing in things))
    state.doubt += 0.3 * (len(things) > 1 and not word.plural)
    return [measure_of(word.text, thing) for thing in things]


@rule("simple", "<head> <measure>", cost=0.2)
def _measures_after(state: Discourse, things: Things, word: Word) -> Values:
    return _measures(state, word, things)


@rule("simple", "reflex <angle>")
def _reflex(state: Discourse, angles: Things) -> Values:
    return [Measure("reflex_angle", (part_of(only(angles), "angle"),))]


@rule("simple", "exterior_angle at <point> [of <polygon>]", "exterior_angle <point> [of <polygon>]")
def _exterior_angle_at(state: Discourse, points: Things, polygons: Things | None) -> Values:
    name = name_of(only(points))
    polygon = part_of(only(polygons), "polygon") if polygons else state.polygon(having=[name])
    return [apply("-", 180, own_measure(corner_of(polygon, name)))]


@rule("simple", "<everyday> radius|diameter <name2>", cost=0.1)
def _everyday_radius(state: Discourse, words: range, names: Names) -> Values:
    return [length(*names)]


@rule("simple", "<everyday> <measure> [of] <name2> [of|on|from <everyday>]", cost=0.1)
def _everyday_measure(state: Discourse, _: range, word: Word, names: Names, of: object) -> Values:
    return [measure_of(word.text, Part("segment", names))]


@rule("simple", "<measure> <name2> [of <place>] from|between|to|on <place> [to|and|on <place>]")
@rule("simple", "<measure> <name2> of <place> [of <place>] [of <place>]", cost=0.1)
def _named_extent(state: Discourse, word: Word, names: Names, *places: object) -> Values:
    return [measure_of(word.text, Part("segment", names))]


@rule("place", "[this] <everyday> [of <place>]", "<head> [of <place>]")
def _place(state: Discourse, *words: object) -> None:
    return None


@rule("simple", "<measure> of <place> <name2>", "<measure> of <place> of <place> <name2>", cost=0.2)
def _extent_named_last(state: Discourse, word: Word, *rest: Names) -> Values:
    return [measure_of(word.text, Part("segment", rest[-1]))]


@rule(
    "simple",
    f"{DISTANCE} from|of <thing> to|from <thing>",
    f"{DISTANCE} between <thing> and <thing>",
)
def _distance(state: Discourse, first: Things, second: Things) -> Values:
    return [distance(*pair) for pair in paired(first, second)]


@rule("simple", f"{DISTANCE} between|of <things>", cost=0.1)
def _distance_between(state: Discourse, things: Things) -> Values:
    return [distance(things[0], only(things[1:]))]


@rule("simple", "[measure|degree of] angle {between ; form by ; of} <thing> and|with <thing>")
def _angle_between(state: Discourse, first: Things, second: Things) -> Values:
    return [angle_between(state, only(first), only(second))]


@rule("simple", "scale [of enlargement] from <polygon> to <polygon>")
def _enlargement(state: Discourse, first: Things, second: Things) -> Values:
    """What the first is multiplied by to give the second."""
    return _scale(state, second, first)


@rule("simple", "scale [of|between] [similar] <polygon> to|and <polygon>")
@rule("simple", "ratio of similar <polygon> and <polygon>")
def _scale(state: Discourse, first: Things, second: Things) -> Values:
    return [Measure("scale", (part_of(only(first), "polygon"), part_of(only(second), "polygon")))]


@rule("simple", "[it] scale")
def _implied_scale(state: Discourse) -> Values:
    pairs = [fact.args for fact in state.relations("similar")]
    return [Measure("scale", only(pairs) if pairs else (THE_POLYGON, THE_POLYGON))]


DIVIDE = "divide <thing> [internally]"


@rule(
    "predicate", f"{DIVIDE} in [part|segment] [of|with|in] [ratio [of]] <ratio> [part|internally]"
)
def _divides(state: Discourse, wholes: Things, shares: Values) -> Predicate:
    def say(state: Discourse, points: Things) -> None:
        start, end = ends_of(only(wholes))
        stops = [start, *map(name_of, points), end]
        if state.drawing.has(*stops):
            stops.sort(key=lambda name: state.drawing.length(start, name))
        require(len(stops) == len(shares) + 1)
        for name in stops:
            state.place(name, segment(start, end))
        in_ratio(state, [length(*pair) for pair in pairwise(stops)], shares)

    return say


@rule("predicate", DIVIDE, cost=0.3)
def _divides_somewhere(state: Discourse, wholes: Things) -> Predicate:
    def say(state: Discourse, points: Things) -> None:
        require(state.words[state.span.stop : state.span.stop + 1] != ("externally",))
        state.place(name_of(only(points)), segment(*ends_of(only(wholes))))

    return say


@rule("predicate", "divide <line> in [segment*|part*] <segment> and <segment>")
def _divides_into(state: Discourse, wholes: Things, first: Things, second: Things) -> Predicate:
    def say(state: Discourse, cutters: Things) -> None:
        one, other = set(ends_of(only(first))), set(ends_of(only(second)))
        require(one ^ other == set(ends_of(only(wholes))))
        name = only(list(one & other))
        require(name in part_of(only(cutters), "point", "segment").names)
        state.place(name, segment(*ends_of(only(wholes))))

    return say


@rule("clause", "how far is <thing> from <thing>", "how far apart is <thing> and <thing>")
@rule("clause", "how far apart from each_other is <thing> and <thing>")
def _how_far(state: Discourse, first: Things, second: Things) -> None:
    require(state.names and not state.story)
    state.ask(distance(only(first), only(second)))


@rule("clause", "how far apart [from each_other] is <thing>")
def _how_far_apart(state: Discourse, pair: Things) -> None:
    _how_far(state, pair[:1], pair[1:])


@rule("clause", "how_many <unit> long is <line>")
def _how_many_long(state: Discourse, unit: Expression, lines: Things) -> None:
    state.ask(own_measure(only(lines)), unit)


@rule("predicate", "is <value> apart")
def _are_apart(state: Discourse, values: Values) -> Predicate:
    def say(state: Discourse, pair: Things) -> None:
        require(state.names and not state.story)
        state_equal(state, distance(pair[0], only(pair[1:])), only(values))

    return say


@rule("simple", "slope [i] of [<prose>] <name2>", "<everyday> <name2> slope", cost=0.1)
def _slope(state: Discourse, _: object, names: Names) -> Values:
    """Rise over run, to the drawn point that is level with one end and plumb with the other."""
    drawn = state.drawing
    require(drawn.has(*names))
    low, high = sorted(names, key=lambda name: -drawn.points[name].y)
    foot = drawn.near(Point(drawn.points[high].x, drawn.points[low].y)) or state.new_point()
    state.assume(Relation("perpendicular", (segment(high, foot), segment(low, foot))))
    return [apply("/", length(high, foot), length(low, foot))]


@rule("predicate", "measure <value>", "is [at distance [of]] <value> from <thing>")
@rule("modifier", "[at distance [of]] <value> from <thing>", cost=0.2)
def _measures_value(state: Discourse, values: Values, other: Things | None = None) -> Predicate:
    def say(state: Discourse, things: Things) -> None:
        for thing in things:
            size = distance(thing, only(other)) if other else own_measure(thing)
            state_equal(state, size, only(values))

    return say
