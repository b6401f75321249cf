"""Points that are given by their coordinates."""

from __future__ import annotations

from geotrace.algebra.expression import (
    Expression,
    Measure,
    Part,
    apply,
    evaluate,
    is_constant,
    length,
    number,
)
from geotrace.algebra.units import unitless
from geotrace.figure import plane
from geotrace.figure.kinds import LINES
from geotrace.language.chart import rule
from geotrace.language.discourse import (
    Body,
    Discourse,
    Predicate,
    Things,
    ends_of,
    name_of,
    only,
    paired,
    part_of,
    point,
    require,
    segment,
)
from geotrace.language.equations import IS
from geotrace.language.lettered.nouns import AND, Names
from geotrace.language.lettered.shapes import state_shape
from geotrace.language.measures import Values
from geotrace.language.phrases import CORNERS, Phrase

Pair = tuple[Expression, Expression]
_AXES = {"x": "abscissa", "y": "ordinate"}


def coordinates_of(name: str) -> Pair:
    return Measure("abscissa", (point(name),)), Measure("ordinate", (point(name),))


@rule("pair", "( <formula> , <formula> )")
def _pair(state: Discourse, x: Expression, y: Expression) -> Pair:
    return x, y


rule("pair", "origin")(lambda state: (number(0), number(0)))


def put(state: Discourse, name: str, pair: Pair) -> Things:
    for measure, value in zip(coordinates_of(name), pair, strict=True):
        state.equate(measure, value)
    state.located = {**state.located, pair: name}
    return [point(name)]


@rule("point", "[point] <name1> [=|at] <pair>", "[point] <name1> with coordinate <pair>", cost=-0.2)
def _named_point(state: Discourse, names: Names, pair: Pair) -> Things:
    return put(state, names[0], pair)


@rule("point", "[point] [with coordinate] <pair>")
def _point_at(state: Discourse, pair: Pair) -> Things:
    return put(state, state.located.get(pair) or state.new_point(), pair)


@rule("point", "origin <name1>")
def _named_origin(state: Discourse, names: Names) -> Things:
    return put(state, names[0], (number(0), number(0)))


@rule("point", "point on <line>", cost=0.3)
def _point_on(state: Discourse, lines: Things) -> Things:
    require(state.says("axis", "coordinate"))
    name = state.new_point()
    state.place(name, only(lines))
    return [point(name)]


@rule("pairs", f"<pair> [{AND} <pairs>]")
def _pairs(state: Discourse, first: Pair, rest: list[Pair] | None) -> list[Pair]:
    return [first, *(rest or ())]


@rule(
    "clause", "<points> {is [at] [point] [with coordinate] ; has coordinate ; =} <pairs>", cost=-0.2
)
@rule("clause", "coordinate of <points> is <pairs>", cost=-0.2)
def _are_at(state: Discourse, points: Things, pairs: list[Pair]) -> None:
    require(len(points) == len(pairs))
    for each, pair in paired(points, pairs):
        put(state, name_of(each), pair)
    state.topic = points


@rule("clause", "<points> [is point]", cost=0.6)
def _located(state: Discourse, points: Things) -> None:
    require(all(name_of(each) in state.located.values() for each in points))
    state.topic = points


_GRID = "{coordinate ; cartesian [coordinate] ; xy ; x y [coordinate] ; number}"
rule("fragment", f"in|on [rectangular] {_GRID} [-] plane|grid|system", "on set of axes", cost=0.1)(
    lambda state: None
)


@rule(
    "line",
    "[segment] {connect ; between ; [draw] from ; with point*|end*} <point> and|to <point>",
    cost=0.05,
)
@rule("line", "line [it] {connect ; through ; between ; from} [point] <point> and|to <point>")
def _joining(state: Discourse, first: Things, second: Things) -> Things:
    require(
        state.words[state.span.start] in ("line", "segment")
        or {"line", "segment"} & set(state.words[state.span.start : state.span.stop])
    )
    return [segment(name_of(only(first)), name_of(only(second)))]


@rule("point", "midpoint of|between <point> and <point>")
def _midpoint(state: Discourse, first: Things, second: Things) -> Things:
    middle = point(state.new_point())
    state.relate("midpoint", middle, segment(name_of(only(first)), name_of(only(second))))
    return [middle]


@rule("predicate", "is midpoint of|between <point> and <point>", cost=0.2)
def _is_midway(state: Discourse, first: Things, second: Things) -> Predicate:
    whole = segment(name_of(only(first)), name_of(only(second)))
    return lambda state, points: state.relate("midpoint", only(points), whole)


VERTICES = "vertex* [[,] in_order [,]] [is] [at] [point]"


@rule(
    "polygon",
    f"<polygon_phrase> {{with ; has ; it has}} {VERTICES} <points>",
    "<polygon_phrase> form by [point] <points>",
    cost=-0.2,
)
def _polygon_on(state: Discourse, phrase: Phrase, points: Things) -> Things:
    require(CORNERS.get(phrase.head, len(points)) == len(points))
    polygon = Part("polygon", tuple(map(name_of, points)))
    state_shape(state, [phrase.head, *phrase.words], polygon)
    return [polygon]


@rule("clause", "vertex* of <polygon_phrase> is [at] [point] <points>", cost=-0.2)
def _vertices_are(state: Discourse, phrase: Phrase, points: Things) -> None:
    state.topic = _polygon_on(state, phrase, _in_turn(state, points))


def _in_turn(state: Discourse, points: Things) -> Things:
    """A claim may list four vertices in any order. They are put so that the diagonals cross."""
    spots = {
        point(name): complex(*(evaluate(unitless(each)) for each in pair))
        for pair, name in state.located.items()
        if state.is_proving and all(map(is_constant, pair))
    }
    if len(points) != 4 or not all(each in spots for each in points):
        return points
    a, b, c, d = (part_of(each, "point") for each in points)
    orders = [a, b, c, d], [a, c, b, d], [a, b, d, c]
    return max(orders, key=lambda order: abs(plane.signed_area([spots[p] for p in order])))


rule("clause", "<points> is vertex* of <polygon_phrase>", cost=-0.2)(
    lambda state, points, phrase: _vertices_are(state, phrase, points)
)


@rule("property", f"{VERTICES} <points>")
def _has_vertices(state: Discourse, points: Things) -> Predicate:
    def say(state: Discourse, things: Things) -> None:
        require(set(map(name_of, points)) <= set(part_of(only(things), "polygon").names))

    return say


@rule(
    "clause",
    "[coordinate of] vertex* of <polygon> is [at] <points>",
    "<points> is vertex* of <polygon>",
)
def _named_vertices(state: Discourse, first: Things, second: Things) -> None:
    polygons, points = (
        (first, second) if getattr(first[0], "kind", "") == "polygon" else (second, first)
    )
    _has_vertices(state, points)(state, polygons)


@rule("clause", "opposite vertex* of <polygon_phrase> is [at] <points>", cost=-0.2)
@rule("clause", "<polygon_phrase> has opposite vertex* [at] <points>", cost=-0.2)
def _opposite_vertices(state: Discourse, phrase: Phrase, points: Things) -> None:
    require(len(points) == 2 and CORNERS.get(phrase.head) == 4)
    between = map(point, state.invent(2))
    corners = [corner for pair in zip(points, between, strict=True) for corner in pair]
    state.topic = _polygon_on(state, phrase, corners)


@rule("clause", "adjacent|consecutive vertex* of <polygon_phrase> is [at] <points>", cost=-0.2)
def _adjacent_vertices(state: Discourse, phrase: Phrase, points: Things) -> None:
    require(len(points) == 2 and phrase.head in CORNERS)
    rest = map(point, state.invent(CORNERS[phrase.head] - 2))
    state.topic = _polygon_on(state, phrase, [*points, *rest])


rule("clause", "<points> is adjacent|consecutive vertex* of <polygon_phrase>", cost=-0.2)(
    lambda state, points, phrase: _adjacent_vertices(state, phrase, points)
)


@rule("clause", "<points> is vertex* of <polygon_phrase>", cost=-0.15)
def _two_of_three(state: Discourse, points: Things, phrase: Phrase) -> None:
    require(phrase.head == "triangle")
    _adjacent_vertices(state, phrase, points)


@rule("property", "diameter with endpoint* [at] <points>", cost=-0.2)
def _has_a_diameter(state: Discourse, points: Things) -> Predicate:
    ends = segment(name_of(points[0]), name_of(only(points[1:])))
    return lambda state, circles: state.relate("diameter", ends, state.circle(circles))


@rule("clause", "vertex* of <polygon_phrase> is [at] [point] <points>", cost=-0.1)
def _three_of_four(state: Discourse, phrase: Phrase, points: Things) -> None:
    require(len(points) == 3 and phrase.head in ("rectangle", "square"))
    state.topic = _polygon_on(state, phrase, [*points, point(state.new_point())])


@rule("clause", "corner*|vertex* of <region_phrase> is [at] [point] <points>", cost=-0.1)
def _corners_of_a_thing(state: Discourse, phrase: Phrase, points: Things) -> None:
    require(len(points) > 2 and not phrase.head)
    state.topic = _polygon_on(state, Phrase("polygon"), points)
    state.add(part_of(state.topic[0], "polygon"), Body("polygon", phrase.nouns))


@rule("clause", "circle [in xy plane] has [its] center [at] <pair>", cost=-0.3)
def _has_its_center_at(state: Discourse, pair: Pair) -> None:
    state.topic = _circle_at(state, pair)


@rule("circle", "circle with center [at] <pair>", cost=-0.2)
def _circle_at(state: Discourse, pair: Pair) -> Things:
    require(not state.circles)
    return [state.mention(Part("circle", (name_of(only(_point_at(state, pair))),)))]


@rule("clause", "endpoint* of diameter [of <circle>] is [at] <points>", cost=-0.2)
def _ends_of_diameter(state: Discourse, circles: Things | None, points: Things) -> None:
    require(len(points) == 2)
    state.relate("diameter", segment(*map(name_of, points)), state.circle(circles or ()))


rule("clause", "<points> is endpoint*|end* of diameter [of <circle>]", cost=-0.2)(
    lambda state, points, circles: _ends_of_diameter(state, circles, points)
)


def _axis_rules(letter: str, kind: str) -> None:
    @rule("simple", f"{{{letter} coordinate ; {letter} value ; {kind}}} of <thing>")
    def coordinate(state: Discourse, points: Things) -> Values:
        return [Measure(kind, (part_of(only(points), "point"),))]


for _letter, _kind in _AXES.items():
    _axis_rules(_letter, _kind)


@rule("simple", "coordinate* of <thing>")
def _coordinates(state: Discourse, points: Things) -> Values:
    return coordinates_of(name_of(only(points)))


@rule("clause", f"{{find ; what {IS}}} <thing>", cost=0.5)
def _find_point(state: Discourse, points: Things) -> None:
    require(state.located and name_of(only(points)) not in state.located.values())
    for measure in _coordinates(state, points):
        state.ask(measure)


@rule("simple", "slope of <thing>", cost=0.05)
def _slope(state: Discourse, lines: Things) -> Values:
    require(state.located or state.says("coordinate"))
    run, rise = _step_along(state, part_of(only(lines), *LINES))
    return [apply("/", rise, run)]


def _step_along(state: Discourse, line: Part) -> Pair:
    """A step along a line. One that has a letter for its name and too few points to be drawn takes
    its direction from the one fact that gives it, which is then used up."""
    facts = [fact for fact in state.facts if line in getattr(fact, "args", ())]
    on_it = [fact.args[0].names[0] for fact in state.relations("on") if fact in facts]
    if len(names := line.points or on_it) > 1:
        (x1, y1), (x2, y2) = map(coordinates_of, names[:2])
        return apply("-", x2, x1), apply("-", y2, y1)
    fact = only(
        [f for f in state.relations("parallel", "perpendicular", "tangent_at") if f in facts]
    )
    require(all(name in state.located.values() for name in on_it))
    for each in facts:
        state.retract(each)
    others = [part for part in fact.args if part != line]
    if fact.kind == "tangent_at":
        state.place(name_of(others[1]), others[0])
        others = [segment(only(others[0].names), name_of(others[1]))]
    run, rise = _step_along(state, others[0])
    return (run, rise) if fact.kind == "parallel" else (rise, apply("neg", run))


@rule("point", "point [<name1>] it divide <line> [internally] in ratio [of] <shares> [internally]")
def _dividing_point(state: Discourse, names: Names | None, lines: Things, shares: Values) -> Things:
    name, (start, end) = names[0] if names else state.new_point(), ends_of(only(lines))
    require(len(shares) == 2)
    state.place(name, segment(start, end))
    state.equate(apply("/", length(start, name), length(name, end)), apply("/", *shares))
    return [point(name)]
