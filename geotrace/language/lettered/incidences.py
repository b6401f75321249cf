"""Clauses that say where things lie, meet and touch."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations

from geotrace.algebra.expression import Part, angle, apply
from geotrace.figure.facts import Relation
from geotrace.figure.kinds import ARCS, LINES
from geotrace.language.chart import rule
from geotrace.language.discourse import (
    Discourse,
    Locus,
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
    whole_line,
)
from geotrace.language.lettered.circle_roles import touch
from geotrace.language.lettered.graphs import Straight
from geotrace.language.lettered.nouns import AND
from geotrace.language.lettered.predicates import names_of
from geotrace.language.phrases import Phrase

AT = "[is] at|on|in <points>"


@rule("continuation", "[with|to] <owners> at <points>", cost=0.5)
def _verb_left_out(state: Discourse, objects: Things, points: Things) -> None:
    """The "AC at E" of "DE meets AB at D and AC at E"."""
    require(state.topic)
    (state.verb or _meeting)(objects, names_of(points))(state, state.topic)


def _meeting(objects: Things, names: Sequence[str]) -> Predicate:
    def say(state: Discourse, subject: Things) -> None:
        state.verb = _meeting
        pairs = paired(subject, objects)
        for (line, other), name in _crossings(pairs, names):
            require(line != other)
            state.place(name, whole_line(line))
            if parts_among([other], "polygon"):
                other = state.side_with(name, part_of(other, "polygon")) or other
            state.place(name, _reaching(state, name, other))

    return say


def _crossings(
    pairs: list[tuple[Thing, Thing]], names: Sequence[str]
) -> list[tuple[tuple[Thing, Thing], str]]:
    """Which point is which pair's. Only a circle is met twice."""
    if len(names) > len(pairs):
        require(len(names) == 2 * len(pairs))
        require(all(_may_meet_twice(pair) for pair in pairs))
        pairs = [pair for pair in pairs for _ in range(2)]
    require(len(pairs) == len(names))
    return paired(pairs, names)


def _may_meet_twice(pair: Things) -> bool:
    return bool(parts_among(pair, "circle", "polygon", *ARCS)) or any(
        isinstance(thing, Locus) and thing.is_round for thing in pair
    )


def _reaching(state: Discourse, name: str, thing: Thing) -> Thing:
    """A segment, or its whole line if the picture shows the point beyond its ends."""
    if isinstance(thing, Part) and thing.kind == "polygon":
        return state.side_with(name, thing) or thing
    if isinstance(thing, Part) and thing.kind == "segment":
        drawn = state.drawing
        if drawn.has(name, *thing.names) and not drawn.is_between(name, *thing.names):
            return whole_line(thing)
    return thing


@rule("predicate", f"intersect|intersection [with] <things> {AT}")
@rule("predicate", "intersect [with] <things> at <thing>", cost=0.15)
@rule("predicate", "is intersect|cut by <things> at <points>")
def _intersects(state: Discourse, objects: Things, points: Things) -> Predicate:
    return _meeting(objects, names_of(points))


@rule("predicate", f"intersect [with] <things> at <points> {AND} [at] <points>", cost=0.2)
def _intersect_each(state: Discourse, objects: Things, *groups: Things) -> Predicate:
    """Two transversals that meet three parallels "at A, B, C and D, E, F"."""

    def say(state: Discourse, subject: Things) -> None:
        require(len(subject) == len(groups))
        for line, points in zip(subject, groups, strict=True):
            require(len(points) == len(objects) > 1)
            _meeting(objects, names_of(points))(state, [line])

    return say


@rule("predicate", f"intersect at <points> {AND} <points>", cost=0.2)
def _intersect_in_groups(state: Discourse, *groups: Things) -> Predicate:
    return lambda state, lines: _intersect_each(state, lines[2:], *groups)(state, lines[:2])


@rule("predicate", "intersect at <points> with <things>")
def _intersects_at(state: Discourse, points: Things, objects: Things) -> Predicate:
    return _meeting(objects, names_of(points))


@rule("predicate", f"[is] intersect [each_other] {AT}")
@rule("predicate", "intersect [each_other] at <thing>", cost=0.15)
def _intersect(state: Discourse, points: Things) -> Predicate:
    def say(state: Discourse, subject: Things) -> None:
        require(len(subject) > 1)
        state.doubt += len(subject) > 2 and bool(parts_among(subject[:1], "circle"))
        if len(points) == 1:
            for thing in subject:
                state.place(name_of(points[0]), _reaching(state, name_of(points[0]), thing))
            _cross_between(state, name_of(points[0]), subject)
        else:
            _meeting(subject[1:], names_of(points))(state, subject[:1])

    return say


def _cross_between(state: Discourse, name: str, lines: Things) -> None:
    """Lines that are the whole figure are named by points on each side of their crossing."""
    if not (state.drawing.points or state.polygons or state.circles or state.says("circle")):
        for line in parts_among(lines, "line"):
            if len(line.points) == 2 and name not in line.names and not state.located:
                state.assume(Relation("on", (point(name), segment(*line.names))))
        arms = [line.points[0] for line in parts_among(lines, *LINES) if line.points]
        if len({name, *arms}) == len(lines) + 1 == 3 and state.says("parallel"):
            state.assume(Relation("polygon", (Part("polygon", (name, *arms)),)))


WHERE = "<point> is point {, ; at it}"


@rule("clause", f"{WHERE} <things> intersect [<thing>]", cost=-0.3)
def _point_where(state: Discourse, points: Things, lines: Things, other: Things | None) -> None:
    meet = _intersects(state, other, points) if other else _intersect(state, points)
    meet(state, lines)


@rule("clause", f"{WHERE} <thing> [is] tangent [to] <thing>", cost=-0.3)
def _point_of_touching(state: Discourse, points: Things, first: Things, second: Things) -> None:
    _touching(second, names_of(points))(state, first)


@rule("predicate", "intersect at|in point on <owners>", "intersect on <owners>", cost=0.1)
def _intersect_on(state: Discourse, places: Things) -> Predicate:
    crossing = [point(state.new_point())]
    return lambda state, lines: _intersect(state, crossing)(state, [*lines, only(places)])


@rule("predicate", "concur", "intersect at|in [single|common|same|one] point", cost=0.1)
def _concur(state: Discourse) -> Predicate:
    require(
        state.names.isdisjoint(state.words[state.span.stop :][:3])
        or state.words[state.span.stop] in ".,"
    )

    def say(state: Discourse, lines: Things) -> None:
        require(len(lines) > 2 and not state.drawing.points)
        _intersect(state, [point(state.new_point())])(state, lines)

    return say


@rule("predicate", "intersect at <point> , [it is] midpoint of each|both", cost=-0.1)
def _meet_halfway(state: Discourse, points: Things) -> Predicate:
    def say(state: Discourse, lines: Things) -> None:
        require(len(lines) > 1)
        for line in lines:
            state.relate("midpoint", only(points), segment(*ends_of(line)))

    return say


@rule("predicate", "stand on <line>")
def _stands_on(state: Discourse, lines: Things) -> Predicate:
    return lambda state, rays: state.place(
        part_of(only(rays), "ray").names[0], segment(*ends_of(only(lines)))
    )


@rule("predicate", "intersect <whereabouts> at <points>")
def _intersect_there(state: Discourse, where: Predicate, points: Things) -> Predicate:
    where(state, points)
    return _intersect(state, points)


@rule("predicate", "intersect [<things>]", "is intersect|cut by <things>", cost=0.3)
def _intersect_somewhere(state: Discourse, objects: Things | None) -> Predicate:
    after = state.words[state.span.stop : state.span.stop + 4]
    require(after[:1] != ("at",) or state.names.isdisjoint(after))
    if objects and parts_among(objects, "point"):
        return _through(state, objects)
    return lambda state, subject: require(len(subject) + len(objects or ()) > 1)


def _touching(objects: Things, names: Sequence[str]) -> Predicate:
    def say(state: Discourse, subject: Things) -> None:
        state.verb = _touching
        sides = [side for p in parts_among(objects, "polygon") for side in sides_of(p)]
        pairs = paired(subject, sides or objects)
        require(not names or len(names) == len(pairs))
        for index, (first, second) in enumerate(pairs):
            line, circle = (first, second) if parts_among([second], "circle") else (second, first)
            at = names[index] if names else None
            if isinstance(line, Straight):
                line.touch(state, part_of(circle, "circle"), at)
                continue
            if at and isinstance(line, Locus):
                start = only(state.loci.get(line, line.points))
                state.place(at, line)
                line = segment(start, at)
            if sides and at:
                line = state.side_with(at, part_of(objects[0], "polygon")) or line
            touch(state, line, part_of(circle, "circle"), at)

    return say


@rule("relation", f"tangent [to|with] <things> [{AT}]")
def _tangent(state: Discourse, objects: Things, points: Things | None) -> Predicate:
    return _touching(objects, names_of(points))


@rule("relation", "tangent it at <points>", cost=-0.1)
def _touching_it(state: Discourse, points: Things) -> Predicate:
    """Of lines, "it" is the circle."""

    def say(state: Discourse, subject: Things) -> None:
        lines = parts_among(subject, *LINES) or [f.args[0] for f in state.relations("tangent")]
        _touching([state.circle()], names_of(points))(state, lines)

    return say


def _circles_touching_rules(word: str, kind: str) -> None:
    @rule("relation", f"{word} tangent [to] <circles> [at <point>]")
    @rule("relation", f"tangent [to] <circles> {word} [at <point>]")
    def touching(state: Discourse, others: Things, at: Things | None) -> Predicate:
        def say(state: Discourse, subject: Things) -> None:
            for pair in (
                combinations([*subject, *others], 2) if not others else paired(subject, others)
            ):
                for circle in pair if at else ():
                    state.place(name_of(only(at or ())), circle)
                state.relate(kind, *pair)

        return say

    @rule("relation", f"{word} tangent [to each_other] [at <point>]")
    @rule("relation", f"tangent [to] [each_other] {word} [at <point>]")
    def each_other(state: Discourse, at: Things | None) -> Predicate:
        return touching(state, [], at)


_circles_touching_rules("{externally ; [in pair] from outside}", "tangent_outside")
_circles_touching_rules("{internally ; from inside}", "tangent_inside")


@rule(
    "predicate", "is tangent [to] [each_other] [at <points>]", "is tangent to <points>", cost=0.05
)
def _are_tangent(state: Discourse, points: Things | None) -> Predicate:
    def say(state: Discourse, subject: Things) -> None:
        if len(parts_among(subject, "circle")) == len(subject) == 3 and not points:
            for first, second in combinations(subject, 2):
                touch(state, first, part_of(second, "circle"), None)
            return
        circle = only(parts_among(subject[-1:], "circle") or parts_among(subject, "circle"))
        _touching([circle], names_of(points))(state, [x for x in subject if x != circle])

    return say


@rule("predicate", "tangent [each_other]", cost=0.1)
def _touch(state: Discourse) -> Predicate:
    def say(state: Discourse, subject: Things) -> None:
        require(len(parts_among(subject, "circle")) == len(subject) == 2)
        _are_tangent(state, None)(state, subject)

    return say


@rule("predicate", f"cut <things> {AT}")
def _cuts(state: Discourse, objects: Things, points: Things) -> Predicate:
    """Chinese says that a tangent "cuts" its circle; a line that ends there does not cross."""

    def say(state: Discourse, subject: Things) -> None:
        lines = parts_among(subject, *LINES)
        ends_there = len(lines) == len(points) and all(
            name_of(end) in line.names for line, end in zip(lines, points, strict=True)
        )
        is_tangent = parts_among(objects, "circle") and ends_there
        (_touching if is_tangent else _meeting)(objects, names_of(points))(state, subject)

    return say


@rule("relation", "on <things> between <point> and <point>")
def _on_between(state: Discourse, places: Things, start: Things, end: Things) -> Predicate:
    def say(state: Discourse, points: Things) -> None:
        _on(state, places)(state, points)
        require(parts_among(places, *LINES))
        _between(state, start, end)(state, points)

    return say


@rule("whereabouts", "on|at <line>", "on <arc>", "on <circle>", "on <described>")
@rule("relation", "on <things>")
@rule("predicate", "is [interior] point on|of <things>", "fall|move on|along <things>")
@rule("predicate", "is take|marked|place|put|draw on <things>", "is take in <line>")
def _on(state: Discourse, places: Things) -> Predicate:
    def say(state: Discourse, subject: Things) -> None:
        if not parts_among(subject, "point"):
            for line, other in paired(subject, places):
                for end in ends_of(line):
                    state.place(end, whole_line(part_of(other, *LINES)))
            return
        state.doubt += len(subject) != len(places) > 1
        for thing, place in paired(subject, places):
            state.place(name_of(thing), _reaching(state, name_of(thing), place))

    return say


@rule("predicate", "is [point] on it", cost=-0.2)
def _on_that_circle(state: Discourse) -> Predicate:
    """In "AB is a diameter of a circle and C is on it", "it" is the nearer noun."""
    require(state.words[max(state.span.start - 2, 0)] == "circle")
    return _on(state, [state.circle()])


@rule("relation", "in_order on|around|along <things>", "on|around|along <things> in_order")
def _on_in_order(state: Discourse, places: Things) -> Predicate:
    def say(state: Discourse, points: Things) -> None:
        _on(state, places)(state, points)
        if parts_among(places, "circle") and len(points) > 3:
            state.relate("polygon", Part("polygon", tuple(names_of(points))))
        elif parts_among(places, *LINES):
            straight_line(state, names_of(points))

    return say


@rule("continuation", "in_order")
def _in_that_order(state: Discourse) -> None:
    """Said of the points that have just been put on a line or a circle."""
    require(len(state.topic) > 2)
    facts = [fact for fact in state.relations("on") if fact.args[0] in state.topic]
    _on_in_order(state, [only(list({fact.args[1] for fact in facts}))])(state, state.topic)


@rule("predicate", "is [in_order] {collinear ; on line} [in_order]", cost=-0.1)
def _in_line_in_order(state: Discourse) -> Predicate:
    require("in_order" in state.words[state.span.start : state.span.stop])
    return lambda state, points: straight_line(state, names_of(points))


@rule("predicate", "is point|marked on line in_order", cost=-0.1)
def _marked_in_line(state: Discourse) -> Predicate:
    return _in_line_in_order(state)


@rule("predicate", "is point|marked on <things> in_order", "is point in_order on <things>")
def _are_points_in_order(state: Discourse, places: Things) -> Predicate:
    return _on_in_order(state, places)


@rule("relation", "{inside ; within ; in interior [of] ; in} <angle>")
def _within_angle(state: Discourse, angles: Things) -> Predicate:
    def say(state: Discourse, things: Things) -> None:
        names = part_of(only(angles), "angle").names
        require(len(names) == 3)
        start, vertex, end = names
        for thing in things:
            name = only([each for each in part_of(thing, "point", *LINES).names if each != vertex])
            parts = apply("+", angle(start, vertex, name), angle(name, vertex, end))
            state.equate(parts, angle(start, vertex, end))

    return say


@rule("predicate", "is interior angle <polygon_name>", cost=-0.3)
def _inside_angle(state: Discourse, names: tuple[str, ...]) -> Predicate:
    """ "Inside ∠AOB" has been spelt as the inside angle is."""
    return _within_angle(state, [Part("angle", names)])


@rule("predicate", "is point on|of <line> [it is] closest|nearest to <point>", cost=-0.1)
@rule("predicate", "is closest|nearest point on|of <line> to <point>", cost=-0.1)
def _nearest(state: Discourse, lines: Things, others: Things) -> Predicate:
    def say(state: Discourse, points: Things) -> None:
        foot = name_of(only(points))
        state.place(foot, only(lines))
        state.relate("perpendicular", segment(name_of(only(others)), foot), only(lines))

    return say


@rule("predicate", "is [point] not on <things>", "is [point] not on line", cost=0.1)
def _off(state: Discourse, places: Things = ()) -> Predicate:
    """A point is on no line or circle unless a fact puts it there."""
    require(not parts_among(places, *ARCS))
    return lambda state, points: require(len(parts_among(points, "point")) == len(points))


@rule("relation", "[run] through <points>")
def _through(state: Discourse, points: Things) -> Predicate:
    def say(state: Discourse, subject: Things) -> None:
        for line, each in paired(subject, points):
            state.place(name_of(each), whole_line(line))

    return say


@rule("relation", "through <described>")
def _through_described(state: Discourse, points: Things) -> Predicate:
    return _through(state, points)


@rule("relation", "between <point> and <point> [on <line>]")
def _between(state: Discourse, start: Things, end: Things, _: object = None) -> Predicate:
    return _on(state, [segment(name_of(start[0]), name_of(end[0]))])


@rule("relation", "on [same|opposite|both] side of <thing>", cost=0.2)
@rule("predicate", "is [point] in <owners>")
@rule("whereabouts", "in <owners>")
def _placed_as_drawn(state: Discourse, place: Things) -> Predicate:
    require(state.drawing.points and not isinstance(place[0], Phrase))
    return lambda state, subject: None


@rule("predicate", "[is] not fall with <points>", "is [point] different from <points>")
@rule("modifier", "{different from ; other than} <points>")
def _apart_from(state: Discourse, others: Things) -> Predicate:
    """Points with different names never coincide."""
    return lambda state, subject: None


@rule(
    "predicate",
    "is point|marked",
    "is [point] in plane",
    "is line|segment|ray",
    "is place|draw|given",
)
def _nothing_new(state: Discourse) -> Predicate:
    is_marked = "marked" in state.words[state.span.start : state.span.stop]
    is_line = "line" in state.words[state.span.start : state.span.stop]

    def say(state: Discourse, subject: Things) -> None:
        require(not (is_line and parts_among(subject, "polygon")))
        require(parts_among(subject, "point") if is_marked else not isinstance(subject[0], Phrase))

    return say


@rule("relation", "collinear", "[marked] on line")
def _collinear(state: Discourse) -> Predicate:
    def say(state: Discourse, points: Things) -> None:
        require(len(points) > 2)
        first, *middle, last = names_of(points)
        for name in middle:
            state.place(name, Part("line", (first, last)))

    return say


@rule("line", "[line] <polygon_name>", "segment <polygon_name>", cost=0.5)
def _line_through_letters(state: Discourse, names: Sequence[str]) -> Things:
    """ "DAE is a tangent": three letters name a line, and give the order of its points."""
    require(Part("polygon", tuple(names)) not in state.polygons and len(names) < 5)
    require(not state.drawing.has(*names) or state.drawing.joins(*names))
    straight_line(state, names)
    return [segment(names[0], names[-1])]


@rule("clause", "<polygon_name> is line", cost=-0.1)
def straight_line(state: Discourse, names: Sequence[str]) -> None:
    """ "ABC is a straight line" names its points in their order."""
    for start, middle, end in zip(names, names[1:], names[2:], strict=False):
        state.place(middle, segment(start, end))


@rule("relation", "concyclic")
def _concyclic(state: Discourse) -> Predicate:
    return _on(state, [state.circle()])


@rule("predicate", "is opposite ray")
def _opposite_rays(state: Discourse) -> Predicate:
    def say(state: Discourse, rays: Things) -> None:
        (vertex, start), (same, end) = ends_of(rays[0]), ends_of(only(rays[1:]))
        require(vertex == same)
        state.place(vertex, segment(start, end))

    return say


rule("clause", "segment|line is tangent to <circle>", cost=0.3)(
    lambda state, _: require(state.drawing.rings)
)


@rule("clause", f"<polygon_name> [, <polygon_name>] {AND} <polygon_name> is line*", cost=-0.1)
def _straight_lines(state: Discourse, *runs: tuple[str, ...] | None) -> None:
    for names in filter(None, runs):
        straight_line(state, names)
