"""Which side a point is on: inside a shape, between parallels, in the alternate segment."""

from __future__ import annotations

from itertools import pairwise

from geotrace.algebra.expression import Measure, Part, apply, length
from geotrace.figure.facts import Equation, canonical, parts_of
from geotrace.figure.kinds import LINES
from geotrace.language.chart import rule
from geotrace.language.discourse import (
    Discourse,
    Predicate,
    Thing,
    Things,
    ends_of,
    name_of,
    only,
    paired,
    part_of,
    parts_among,
    point,
    require,
    segment,
    sides_of,
)
from geotrace.language.equations import difference
from geotrace.language.measures import Values, distance
from geotrace.language.phrases import Phrase
from geotrace.language.things.making import own_circle


def build_on(state: Discourse, kind: str, polygon: Part, host: Part) -> None:
    """State that a polygon stands inside or outside another, on the side that they share."""
    shared = [name for name in polygon.names if name in host.names]
    require(len(shared) == 2)
    own, other = (next(n for n in each.names if n not in shared) for each in (polygon, host))
    sides = "same_side" if kind == "inside" else "opposite_sides"
    _keep_sides(state, sides, [point(own), point(other)], segment(*shared))


def _building_rules(words: str, kind: str) -> None:
    @rule("clause", f"on <things> [,] <polygons> is draw|erect {words}", cost=-0.1)
    @rule("clause", f"on <things> [,] draw|erect <polygons> {words}", cost=-0.1)
    def built_on(state: Discourse, sides: Things, polygons: Things) -> None:
        built(state, polygons, sides)

    @rule("clause", f"<polygons> is [draw|erect] {words} [on <things>]", cost=-0.1)
    @rule("clause", f"<polygons> is draw|erect on <things> {words}", cost=-0.1)
    @rule("clause", f"draw|erect <polygons> {words} [on <things>]", cost=-0.1)
    def built(state: Discourse, polygons: Things, sides: Things | None) -> None:
        built = parts_among(polygons, "polygon")
        require(len(built) == len(polygons))
        host = only([polygon for polygon in state.polygons if polygon not in built])
        require(
            all(set(part_of(s, "segment", "polygon").names) <= set(host.names) for s in sides or ())
        )
        for polygon in built:
            build_on(state, kind, polygon, host)


HOST = "[of] {it ; triangle|square|rectangle|parallelogram [<_polygon_name>]}"
_building_rules(f"{{externally|outward|outwardly ; [on] outside {HOST}}}", "outside")
_building_rules("internally|inward|inwardly", "inside")


def _region_rules(word: str, kind: str) -> None:
    @rule("relation", f"{word} [of] <owners>")
    @rule("predicate", f"is point {word} [of] <owners>")
    @rule("whereabouts", f"{word} [of] <owners>")
    def placed(state: Discourse, places: Things) -> Predicate:
        def say(state: Discourse, subject: Things) -> None:
            require(state.names)
            require(not any(isinstance(thing, Phrase) for thing in (*subject, *places)))
            for thing, place in paired(subject, places):
                if state.drawing.points:
                    continue
                if parts_among([thing], "polygon"):
                    build_on(state, kind, part_of(thing, "polygon"), part_of(place, "polygon"))
                else:
                    state.relate(kind, thing, place)

        return say

    noun = {"inside": "interior", "outside": "exterior"}[kind]

    @rule("predicate", f"is [point] {{in its {noun} ; {kind} it}}")
    @rule("predicate", f"is point {kind}", cost=0.3)
    def placed_in_it(state: Discourse) -> Predicate:
        return placed(state, parts_among(state.focus, "polygon", "circle")[:1])


_region_rules("{inside ; within ; in interior ; interior to}", "inside")
_region_rules("{outside ; in exterior ; exterior to}", "outside")


def _keep_sides(state: Discourse, kind: str, points: Things, line: Part) -> None:
    """A picture shows the sides already."""
    require(len(points) == 2 or kind == "same_side" and len(points) > 2)
    for pair in () if state.drawing.points else pairwise(points):
        state.relate(kind, *(_off_the_line(state, each, line) for each in pair), line)


def _off_the_line(state: Discourse, thing: Thing, line: Part) -> Part:
    """A point that tells which side of a line a thing is on: a polygon that stands on the line, or
    a ray that leaves it."""
    part = part_of(thing, "point", "polygon", *LINES)
    on_it = [fact.args[0].names[0] for fact in state.relations("on") if fact.args[1] == line]
    off = [name for name in part.points if name not in (*line.names, *on_it)]
    touching = {"point": 0, "polygon": 2}.get(part.kind, 1)
    require(part.kind == "point" or off and len(part.names) - len(off) == touching)
    require(
        part.kind != "polygon" or canonical(segment(*line.names)) in map(canonical, sides_of(part))
    )
    return point(off[0]) if off else part


def _that_line(state: Discourse, things: Things) -> Part:
    """The side that some polygons share, or else the line that a point was last put on."""
    if polygons := parts_among(things, "polygon"):
        shared = [n for n in polygons[0].names if all(n in each.names for each in polygons)]
        require(len(shared) == 2)
        return segment(*shared)
    lines = [fact.args[1] for fact in state.relations("on") if fact.args[1].kind in LINES]
    return only(list(dict.fromkeys(lines)))


def _side_rules(words: str, kind: str) -> None:
    @rule("relation", f"on {words} of <line> [as|from <point>]", cost=-0.1)
    def placed(state: Discourse, lines: Things, others: Things | None) -> Predicate:
        line = part_of(only(lines), *LINES)
        return lambda state, points: _keep_sides(state, kind, [*points, *(others or ())], line)

    @rule("relation", f"on {words} of {{it ; [this] line ; [its] common|shared side}}", cost=-0.1)
    def of_it(state: Discourse) -> Predicate:
        if len(state.topic) == len(parts_among(state.topic, *LINES)) == 1:
            return placed(state, state.topic, None)
        return lambda state, things: _keep_sides(state, kind, things, _that_line(state, things))

    @rule("clause", f"[its] center* [of circle*] is on {words} of <line>", cost=-0.1)
    def centers(state: Discourse, lines: Things) -> None:
        require(len(state.circles) == 2)
        placed(state, lines, None)(state, [point(only(circle.names)) for circle in state.circles])

    @rule("relation", f"on {words} of center [<name1>] [of <circle>]", cost=-0.1)
    def of_center(state: Discourse, names: tuple[str, ...] | None, _: object) -> Predicate:
        """Of two parallel chords."""

        def say(state: Discourse, subject: Things) -> None:
            first, second = _parallels(state)
            require(not parts_among(subject, "point"))
            center = point(only(names or own_circle(state).names))
            near, far = distance(center, first), distance(center, second)
            gap = difference(near, far) if kind == "same_side" else apply("+", near, far)
            state.equate(distance(first, second), gap)

        return say


_side_rules("same side", "same_side")
_side_rules("opposite|different side", "opposite_sides")


@rule("relation", "[all] to left|right of <line>", "[all] above|below <line>")
def _to_one_side(state: Discourse, lines: Things) -> Predicate:
    """Without axes or a compass, left and right only tell which points are together."""
    require(not state.located and not state.story)
    line = part_of(only(lines), *LINES)
    return lambda state, points: _keep_sides(state, "same_side", points, line)


def _parallels(state: Discourse) -> tuple[Part, Part]:
    first, second = only(list(state.relations("parallel"))).args
    return first, second


@rule("predicate", "is [point] between [this] {line* ; parallel* ; it}")
def _between_parallels(state: Discourse) -> Predicate:
    def say(state: Discourse, points: Things) -> None:
        lines = _parallels(state)
        for each in points:
            for line, other in (lines, lines[::-1]):
                _keep_sides(state, "same_side", [each, point(ends_of(other)[0])], line)

    return say


@rule("simple", "[perpendicular] distance between {it ; [this] line*|parallel*}", cost=0.1)
def _distance_between_parallels(state: Discourse) -> Values:
    return [distance(*_parallels(state))]


@rule("relation", "in alternate segment [to [this] angle]")
def _in_alternate_segment(state: Discourse) -> Predicate:
    """The angle last measured is between a tangent and a chord. The point is across that chord."""

    def say(state: Discourse, points: Things) -> None:
        equations = [fact for fact in state.facts if isinstance(fact, Equation)]
        require(equations and isinstance(equations[-1].left, Measure))
        names = part_of(next(parts_of(equations[-1])), "angle").names
        require(len(names) == 3)
        tangents = [fact.args[0] for fact in state.relations("tangent", "tangent_at")]
        along = only([name for name in names[::2] if any(name in t.names for t in tangents)])
        chord = segment(*(name for name in names if name != along))
        _keep_sides(state, "opposite_sides", [only(points), point(along)], chord)

    return say


@rule("continuation", "[both] stand on [same] <arc>")
def _standing_on(state: Discourse, arcs: Things) -> None:
    """The vertex of an angle that stands on a minor arc is the centre, or on the major arc."""
    ends = part_of(only(arcs), "arc").names
    require(len(ends) == 2)
    corners = [part for fact in state.facts for part in parts_of(fact) if part.kind == "angle"]
    vertices = [c.names[1] for c in corners if set(c.names[::2]) == set(ends)]
    require(vertices)
    for vertex in vertices:
        if (vertex,) != state.circle().names:
            state.place(vertex, Part("major_arc", ends))


@rule("predicate", "is [point] on <circle> {other than ; , not} on <arc>", cost=-0.1)
def _off_the_arc(state: Discourse, circles: Things, arcs: Things) -> Predicate:
    def say(state: Discourse, points: Things) -> None:
        names = part_of(only(arcs), "arc").names
        for each in points:
            state.place(name_of(each), only(circles) if names[2:] else Part("major_arc", names))
            if names[2:]:
                chord = segment(names[0], names[2])
                _keep_sides(state, "opposite_sides", [each, point(names[1])], chord)

    return say


@rule("relation", "not on <arc>")
def _on_the_other_arc(state: Discourse, arcs: Things) -> Predicate:
    """Said of a point that is on the circle."""

    def say(state: Discourse, points: Things) -> None:
        arc = part_of(only(arcs), "arc", "major_arc")
        on_circles = [f.args[0] for f in state.relations("on") if f.args[1].kind == "circle"]
        require(len(arc.names) == 2 and only(points) in on_circles)
        state.place(
            name_of(points[0]), Part("major_arc" if arc.kind == "arc" else "arc", arc.names)
        )

    return say


def _arc_rules(words: str, kind: str) -> None:
    arc = f"<arc> [of <circle>] [(] [it] {words} <point> [)]"

    def keep_to(
        state: Discourse, name: Thing, arcs: Things, circles: Things | None, other: Things
    ) -> Part:
        chord, circle = segment(*part_of(only(arcs), "arc").names[:2]), state.circle(circles or ())
        require(len(part_of(arcs[0], "arc").names) == 2)
        for each in (*chord.names, name_of(only(other)), name_of(name)):
            state.place(each, circle)
        _keep_sides(state, kind, [name, only(other)], chord)
        return chord

    @rule("predicate", f"is [point] on {arc}", cost=-0.2)
    def on_it(state: Discourse, arcs: Things, circles: Things | None, other: Things) -> Predicate:
        def say(state: Discourse, points: Things) -> None:
            for each in points:
                keep_to(state, each, arcs, circles, other)

        return say

    @rule("predicate", f"is midpoint of {arc}", cost=-0.2)
    def halving(state: Discourse, arcs: Things, circles: Things | None, other: Things) -> Predicate:
        def say(state: Discourse, points: Things) -> None:
            chord = keep_to(state, only(points), arcs, circles, other)
            state.equate(*(length(name_of(points[0]), end) for end in chord.names))

        return say


_arc_rules("{not contain|include|through ; opposite [to]}", "opposite_sides")
_arc_rules("contain|include", "same_side")
