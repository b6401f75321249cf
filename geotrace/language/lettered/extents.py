"""Measures of lettered parts: lengths, distances, angles between lines, scales and slopes."""

from __future__ import annotations

from itertools import pairwise

from geotrace.algebra.expression import Expression, Measure, Part, angle, apply, length, number
from geotrace.algebra.units import LENGTH, PERCENT, dimension
from geotrace.figure import plane
from geotrace.figure.facts import Equation, Relation, parts_of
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
    parts_among,
    point,
    require,
    segment,
)
from geotrace.language.equations import in_ratio, state_equal
from geotrace.language.lettered.casting import Setting
from geotrace.language.lettered.descriptions import describe, opposite_side
from geotrace.language.lettered.graphs import Graph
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
    return [Measure("exterior", (corner_of(polygon, name),))]


@rule("simple", "exterior_angle* at <points> [of <polygon>]", cost=-0.2)
def _exterior_angles_at(state: Discourse, points: Things, polygons: Things | None) -> Values:
    require(len(points) > 1)
    return [only(_exterior_angle_at(state, [each], polygons)) for each in points]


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
    is_vertical = "vertical" in state.words[max(state.span.start - 1, 0) : state.span.stop]
    if is_vertical and len(parts_among([*first, *second], "point")) > 1:
        state.warn("The vertical distance was taken in a straight line between the points.")
    return [distance(*pair) for pair in paired(first, second)]


@rule("fragment", "<value> to walk|go|travel|run|get from <point> to <point>", cost=0.1)
@rule("fragment", "walk|go|travel|run <value> from <point> to <point>", cost=0.1)
def _goes_between(state: Discourse, values: Values, start: Things, end: Things) -> None:
    require(not state.story and dimension(only(values)) == LENGTH)
    require(state.drawing.joins(name_of(only(start)), name_of(only(end))))
    state_equal(state, distance(start[0], end[0]), values[0])


@rule("simple", "distance|height between [this] parallel*", cost=-0.1)
def _between_the_parallels(state: Discourse) -> Values:
    """The picture's two longest lines, which must be drawn parallel."""
    drawn = state.drawing
    ends = sorted(((run[0], run[-1]) for run in drawn.runs), key=lambda e: -drawn.length(*e))[:2]
    require(len(ends) == 2)
    require(plane.slant(*map(drawn.working.direction, ends)) < 2)
    lines = [segment(*each) for each in ends]
    state.relate("parallel", *lines)
    return [distance(*lines)]


@rule("clause", "[it] from <thing> to <thing> is <value>", cost=0.2)
def _distance_understood(state: Discourse, first: Things, second: Things, values: Values) -> None:
    """The second half of "the distance from C to l is 2 and from D to l is 6"."""
    last = state.facts[-1] if state.facts else None
    require(isinstance(last, Equation) and "distance" in state.words[: state.span.start])
    require(state.words[state.span.start - 1] == "and" and not state.story)
    state_equal(state, distance(only(first), only(second)), only(values))


@rule("simple", "[length of] perpendicular [draw] from <points> to|on <line>", cost=0.1)
def _perpendiculars(state: Discourse, points: Things, lines: Things) -> Values:
    return _distance(state, points, lines)


@rule("simple", "[length of] perpendicular [draw] to|on it from <points>", cost=0.1)
def _perpendiculars_on_it(state: Discourse, points: Things) -> Values:
    require(state.facts)
    return _distance(state, points, [only(list(parts_of(state.facts[-1])))])


@rule("simple", f"{DISTANCE} between|of <things>", cost=0.1)
def _distance_between(state: Discourse, things: Things) -> Values:
    return [distance(things[0], only(things[1:]))]


@rule("simple", "distance between midpoint* of <line> and [of] <line>", cost=-0.3)
def _between_midpoints(state: Discourse, first: Things, second: Things) -> Values:
    return _distance_between(state, describe(state, "midpoint", True, Setting([*first, *second])))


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


@rule("predicate", "divide <thing> in [smaller|adjacent] angle*", cost=-0.1)
def _divides_an_angle(state: Discourse, wholes: Things) -> Predicate:
    def say(state: Discourse, rays: Things) -> None:
        named = parts_among(wholes, "angle") or parts_among(
            list(parts_of(state.facts[-1])), "angle"
        )
        names, (vertex, tip) = only(named).names, ends_of(only(rays))
        require(len(names) == 3 and vertex == names[1] and tip not in names)
        pieces = (angle(end, vertex, tip) for end in names[::2])
        state.equate(apply("+", *pieces), angle(*names))

    require(state.facts or parts_among(wholes, "angle"))
    return say


@rule("clause", "how far is <thing> from <thing>", "how far apart is <thing> and <thing>")
@rule("clause", "how far apart from each_other is <thing> and <thing>")
@rule("clause", "how far {is it ; it is} from <thing> to <thing>")
def _how_far(state: Discourse, first: Things, second: Things) -> None:
    require((state.names or state.located) and not state.story)
    if isinstance(line := only(second), Graph):
        return state.ask(line.distance_from(name_of(only(first))))
    state.ask(distance(only(first), line))


@rule("clause", "how far apart [from each_other] is <thing>")
def _how_far_apart(state: Discourse, pair: Things) -> None:
    _how_far(state, pair[:1], pair[1:])


@rule("clause", "how_many <unit> away|apart is <thing> from|and <thing>")
def _how_many_away(state: Discourse, unit: Expression, first: Things, second: Things) -> None:
    require(state.names and not state.story)
    state.ask(distance(only(first), only(second)), unit)


@rule("clause", "how_many <unit> long is <line>", "how_many <unit> has <angle>")
@rule("question_end", "number of <unit> in <thing> is [:]")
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


@rule("continuation", "<value> [away] from <thing>", cost=0.3)
def _so_far_from(state: Discourse, values: Values, other: Things) -> None:
    require(name_of(only(state.topic)) in state.names and not state.story)
    _measures_value(state, values, other)(state, state.topic)


@rule("modifier", "[,] of|with length <value>", cost=-0.1)
def _of_length(state: Discourse, values: Values) -> Predicate:
    def say(state: Discourse, lines: Things) -> None:
        require(all(set(ends_of(line)) <= state.names for line in lines))
        _measures_value(state, values)(state, lines)

    return say


@rule("predicate", "is <formula> of way from <point> to <point>")
def _of_the_way(state: Discourse, share: Expression, start: Things, end: Things) -> Predicate:
    def say(state: Discourse, points: Things) -> None:
        name, first, last = (name_of(only(each)) for each in (points, start, end))
        state.place(name, segment(first, last))
        state.equate(length(first, name), apply("*", share, length(first, last)))

    return say


@rule("continuation", "<formula> of way from <point> to <point>", cost=0.2)
def _so_much_of_the_way(state: Discourse, share: Expression, start: Things, end: Things) -> None:
    _of_the_way(state, share, start, end)(state, state.topic)


@rule("clause", "{in what ratio ; find ratio ,} <thing> divide <thing>", cost=-0.1)
def _in_what_ratio(state: Discourse, cutters: Things, wholes: Things) -> None:
    (start, end), cutter = ends_of(only(wholes)), only(cutters)
    name = name_of(cutter) if parts_among(cutters, "point") else state.new_point()
    if cutter != point(name):
        state.place(name, cutter)
    state.place(name, segment(start, end))
    state.ask(apply("/", length(start, name), length(name, end)))


@rule("simple", "length of bisector {of <angle> ; from <point>} [<setting>]")
def _bisector_length(state: Discourse, corners: Things, setting: Setting | None) -> Values:
    names = part_of(only(corners), "angle", "point").names
    vertex, foot = names[len(names) // 2], state.new_point()
    side = opposite_side(state, vertex, setting or Setting())
    state.relate(
        "bisects", segment(vertex, foot), Part("angle", (side.names[0], vertex, side.names[1]))
    )
    state.place(foot, side)
    return [length(vertex, foot)]


@rule("predicate", "is inclined [to each_other] at [angle of] <value>")
def _inclined(state: Discourse, values: Values) -> Predicate:
    return lambda state, lines: state_equal(
        state, angle_between(state, lines[0], only(lines[1:])), only(values)
    )


@rule("opening", "[angle [of]] <value>", "<value> angle")
def _opening(state: Discourse, values: Values) -> Expression:
    return only(values)


rule("opening", "right_angle")(lambda state: number(90))


@rule("predicate", "subtend <opening> at <thing>")
def _subtends(state: Discourse, size: Expression, points: Things) -> Predicate:
    """An arc subtends an angle at the centre, or at a point on the rest of its circle."""

    def say(state: Discourse, things: Things) -> None:
        part, vertex = part_of(only(things), "segment", "arc"), name_of(only(points))
        require(len(part.names) == 2 and {vertex, *part.names} <= state.names)
        for name in part.names if part.kind == "arc" else ():
            state.place(name, state.circle())
        if part.kind == "arc" and (vertex,) != state.circle().names:
            state.place(vertex, Part("major_arc", part.names))
        state_equal(state, angle(part.names[0], vertex, part.names[1]), size)

    return say


def _share_rules(words: str, unit: Expression | None) -> None:
    @rule("clause", f"what {words} of [area of] <thing> is shaded|grey|gray|black")
    @rule("clause", f"what {words} of <head> area is shaded|grey|gray|black")
    @rule("clause", f"what is {words} of [area of] <thing> it is shaded|grey|gray|black")
    def shaded_share(state: Discourse, wholes: Things) -> None:
        share(state, wholes, [Part("shaded")])

    @rule("clause", f"what {words} of [area of] <thing> is <polygon>", cost=0.1)
    def share(state: Discourse, wholes: Things, parts: Things) -> None:
        areas = (measure_of("area", only(each)) for each in (parts, wholes))
        state.ask(apply("/", *areas), unit)


_share_rules("fraction|part|proportion", None)
_share_rules("%|percentage", PERCENT)
