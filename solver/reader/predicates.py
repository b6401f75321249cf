"""What a clause says of its subject: that it is parallel, bisects, touches, is a rhombus."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import pairwise

from geotrace.figure.expression import ARCS, LINES, Measure, Part, apply, length, number
from geotrace.solver.reader.chart import rule
from geotrace.solver.reader.discourse import (
    THE_POLYGON,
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
from geotrace.solver.reader.measures import own_measure
from geotrace.solver.reader.roles import Setting, drop_perpendicular, inscribe, play, touch
from geotrace.solver.reader.shapes import state_shape
from geotrace.solver.reader.things import AND, merged
from geotrace.solver.reader.words import Word

AT = "[is] at|on|in <points>"
Verb = Callable[[Things, Sequence[str]], Predicate]


@rule("clause", "<subject> [it] <predicate>")
def _statement(state: Discourse, subject: Things, predicate: Predicate) -> None:
    state.topic = subject
    predicate(state, subject)


@rule("continuation", "[it] <predicate>", cost=0.3)
def _continuation(state: Discourse, predicate: Predicate) -> None:
    require(state.topic)
    predicate(state, state.topic)


@rule("continuation", "[with] <owners> at <points>", cost=0.5)
def _verb_left_out(state: Discourse, objects: Things, points: Things) -> None:
    """The "AC at E" of "DE meets AB at D and AC at E"."""
    require(state.topic)
    (state.verb or _meeting)(objects, _names(points))(state, state.topic)


@rule(
    "clause",
    "in|on|for|inside <thing>",
    "[on] outside [of] <thing>",
    "{refer to ; consider} <things>",
)
@rule("clause", "take|place|put <subject>", cost=0.4)
def _introduction(state: Discourse, things: Things) -> None:
    state.topic = things


@rule("clause", "<thing>", cost=0.7)
def _mention(state: Discourse, things: Things) -> None:
    """A bare point or line is more likely the stub of a clause that was not understood."""
    require(len(parts_among(things, "polygon", "circle", "sector")) == len(things))
    state.topic = things


@rule("predicate", "[is] <relation>")
def _relation(state: Discourse, predicate: Predicate) -> Predicate:
    return predicate


def _matched(state: Discourse, subject: Things, objects: Things) -> list[tuple[Thing, Thing]]:
    """Pairs for a relation that is seldom said of one line and several."""
    if len(subject) != len(objects):
        require(len(subject) + len(objects) <= 3)
        state.doubt += 1
    return paired(subject, objects)


def _names(points: Things | None) -> list[str]:
    return list(map(name_of, points or ()))


@rule("predicate", "is <role> [<setting>]")
def _is_role(state: Discourse, role: Word, setting: Setting | None) -> Predicate:
    return lambda state, subject: play(state, role.text, subject, setting or Setting())


@rule("predicate", "is <role> [<setting>] and <role> [<setting>]")
def _is_two_roles(state: Discourse, *roles: Word | Setting | None) -> Predicate:
    first, own, second, shared = roles
    assert isinstance(first, Word) and isinstance(second, Word)
    assert not isinstance(own, Word) and not isinstance(shared, Word)

    def say(state: Discourse, subject: Things) -> None:
        play(state, first.text, subject[:1], own or shared or Setting())
        play(state, second.text, subject[-1:], shared or Setting())

    return say


@rule("predicate", "is bisector of exterior_angle of|at <angles> [<setting>]")
def _is_outer_bisector(state: Discourse, corners: Things, setting: Setting | None) -> Predicate:
    setting = merged(state, Setting(corners), setting)
    return lambda state, subject: play(state, "outer_bisector", subject, setting)


@rule("clause", "<role> [<setting>] is [at] <labels>")
def _role_is(state: Discourse, role: Word, setting: Setting | None, players: Things) -> None:
    play(state, role.text, players, setting or Setting())
    if not parts_among(players, "point"):
        state.topic = players


@rule("clause", "tangent_point|foot of <points>", cost=0.2)
def _points_of_contact(state: Discourse, points: Things) -> None:
    play(state, "tangent_point" if any(state.relations("tangent")) else "foot", points, Setting())


@rule("clause", "feet is <points>")
def _feet_are(state: Discourse, points: Things) -> None:
    play(state, "foot", points, Setting())


@rule("predicate", "is <shape> [<everyday>] [<relation>]")
def _is_shape(
    state: Discourse, words: Sequence[Word], _: object, more: Predicate | None = None
) -> Predicate:
    def say(state: Discourse, subject: Things) -> None:
        for thing in subject:
            is_figure = thing == Part("figure")
            state_shape(state, words, THE_POLYGON if is_figure else part_of(thing, "polygon"))
        if more:
            more(state, subject)

    return say


@rule("predicate", "is inscribed <shape> [of|in <circle>]", "is <circle> inscribed <shape>")
def _is_inscribed_shape(state: Discourse, *words: Sequence[Word] | Things | None) -> Predicate:
    shape = [word for group in words for word in group or () if isinstance(word, Word)]
    circles = [part for group in words for part in group or () if isinstance(part, Part)]

    def say(state: Discourse, subject: Things) -> None:
        _is_shape(state, shape, None)(state, subject)
        _inscribed(state, circles)(state, subject)

    return say


@rule("relation", "inscribed [<circle>]", "inscribed <polygon>")
def _inscribed(state: Discourse, outer: Things | None) -> Predicate:
    def say(state: Discourse, subject: Things) -> None:
        for inner in subject:
            if parts_among([inner], "circle"):
                play(state, "incircle", [inner], Setting(outer or ()))
            else:
                require(not parts_among(outer or (), "polygon"))
                inscribe(state, part_of(inner, "polygon"), state.circle(outer or ()))

    return say


@rule("relation", "circumscribed <circle>", "circumscribed <polygon>")
@rule("predicate", "is circumscribed <shape> of <circle>")
def _circumscribed(state: Discourse, *objects: Things) -> Predicate:
    return lambda state, subject: _inscribed(state, subject)(state, objects[-1])


@rule("relation", "parallel [to|with] <things>")
def _parallel(state: Discourse, objects: Things) -> Predicate:
    def say(state: Discourse, subject: Things) -> None:
        for line, other in _matched(state, subject, objects):
            state.relate("parallel", line, other)

    return say


@rule("relation", "parallel <thing> parallel <thing> [parallel <thing>]")
def _parallel_chain(state: Discourse, *others: Things | None) -> Predicate:
    lines = [only(each) for each in others if each]
    return lambda state, subject: _are_parallel(state)(state, [only(subject), *lines])


@rule("relation", "perpendicular [to|with] <things> [at|in|on <points>]")
def _perpendicular(state: Discourse, objects: Things, feet: Things | None) -> Predicate:
    def say(state: Discourse, subject: Things) -> None:
        pairs = _matched(state, subject, objects)
        require(not feet or len(feet) == len(pairs))
        for index, (line, base) in enumerate(pairs):
            foot = name_of(feet[index]) if feet else None
            if isinstance(base, Locus):
                foot = foot or ends_of(line)[1]
                state.place(foot, base)
                require(len(state.loci[base]) > 1)
                base = segment(*state.loci[base][:2])
            drop_perpendicular(state, line, base, foot)

    return say


@rule("relation", "perpendicular [to] extension of <line> [at <point>]")
def _perpendicular_to_extension(state: Discourse, line: Things, foot: Things | None) -> Predicate:
    return _perpendicular(state, line, foot)


@rule("predicate", "is parallel [to]")
def _are_parallel(state: Discourse) -> Predicate:
    return lambda state, lines: _parallel(state, lines[1:])(state, lines[:-1])


@rule("predicate", "is perpendicular [to] [at <point>]", "intersect perpendicularly [at <point>]")
def _are_perpendicular(state: Discourse, foot: Things | None) -> Predicate:
    return lambda state, lines: _perpendicular(state, [only(lines[1:])], foot)(state, lines[:1])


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
    if isinstance(thing, Part) and thing.kind == "segment":
        drawn = state.drawing
        if drawn.has(name, *thing.names) and not drawn.is_between(name, *thing.names):
            return whole_line(thing)
    return thing


@rule("predicate", f"intersect|intersection [with] <things> {AT}")
@rule("predicate", "is intersect by <things> at <points>")
def _intersects(state: Discourse, objects: Things, points: Things) -> Predicate:
    return _meeting(objects, _names(points))


@rule("predicate", f"intersect [with] <things> at <points> {AND} [at] <points>", cost=0.2)
def _intersect_each(state: Discourse, objects: Things, *groups: Things) -> Predicate:
    """Two transversals that meet three parallels "at A, B, C and D, E, F"."""

    def say(state: Discourse, subject: Things) -> None:
        require(len(subject) == len(groups))
        for line, points in zip(subject, groups, strict=True):
            require(len(points) == len(objects) > 1)
            _meeting(objects, _names(points))(state, [line])

    return say


@rule("predicate", f"intersect at <points> {AND} <points>", cost=0.2)
def _intersect_in_groups(state: Discourse, *groups: Things) -> Predicate:
    return lambda state, lines: _intersect_each(state, lines[2:], *groups)(state, lines[:2])


@rule("predicate", "intersect at <points> with <things>")
def _intersects_at(state: Discourse, points: Things, objects: Things) -> Predicate:
    return _meeting(objects, _names(points))


@rule("predicate", f"[is] intersect {AT}")
def _intersect(state: Discourse, points: Things) -> Predicate:
    def say(state: Discourse, subject: Things) -> None:
        require(len(subject) > 1)
        if len(points) == 1:
            for thing in subject:
                state.place(name_of(points[0]), _reaching(state, name_of(points[0]), thing))
        else:
            _meeting(subject[1:], _names(points))(state, subject[:1])

    return say


@rule("predicate", "intersect [<things>]", "is intersect|cut by <things>", cost=0.3)
def _intersect_somewhere(state: Discourse, objects: Things | None) -> Predicate:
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
            if sides and at:
                line = state.side_with(at, part_of(objects[0], "polygon")) or line
            touch(state, line, part_of(circle, "circle"), at)

    return say


@rule("relation", f"tangent [to|with] <things> [{AT}]")
def _tangent(state: Discourse, objects: Things, points: Things | None) -> Predicate:
    return _touching(objects, _names(points))


@rule("predicate", "is tangent [to] [at <points>]", "is tangent to <points>", cost=0.05)
def _are_tangent(state: Discourse, points: Things | None) -> Predicate:
    def say(state: Discourse, subject: Things) -> None:
        circle = only(parts_among(subject[-1:], "circle") or parts_among(subject, "circle"))
        _touching([circle], _names(points))(state, [x for x in subject if x != circle])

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
        (_touching if is_tangent else _meeting)(objects, _names(points))(state, subject)

    return say


@rule("predicate", "bisect <things> [at <point>]")
def _bisects(state: Discourse, objects: Things, at: Things | None) -> Predicate:
    def say(state: Discourse, subject: Things) -> None:
        require(len(subject) <= len(objects))
        state.doubt += len(subject) != len(objects)
        for cutter, whole in paired(subject, objects):
            if parts_among([whole], "angle"):
                require(not at)
                play(state, "bisector", [cutter], Setting([whole]))
            else:
                middle = at[0] if at else _middle(state, cutter, whole)
                play(state, "midpoint", [middle], Setting([whole]))
                if middle != cutter:
                    state.place(name_of(middle), whole_line(cutter))

    return say


def _middle(state: Discourse, cutter: Thing, whole: Thing) -> Thing:
    """The point at which a line bisects a segment or an arc."""
    if parts_among([cutter], "point"):
        return cutter
    drawn, ends = state.drawing, ends_of(cutter)
    if parts_among([whole], *LINES):
        for name in drawn.points:
            on_cutter = name in ends or drawn.is_between(name, *ends)
            if on_cutter and drawn.is_between(name, *ends_of(whole)):
                return point(name)
    return point(state.new_point("M"))


@rule("predicate", "bisect")
def _bisect_each_other(state: Discourse) -> Predicate:
    def say(state: Discourse, lines: Things) -> None:
        middle = _middle(state, lines[0], only(lines[1:]))
        play(state, "midpoint", [middle], Setting(lines))

    return say


@rule("predicate", "perpendicularly_bisect <things> [at <points>]")
@rule("predicate", "bisect <things> perpendicularly [at <points>]")
@rule("predicate", "[is] perpendicular [to] and bisect <things> [at <points>]")
def _bisects_squarely(state: Discourse, sides: Things, at: Things | None) -> Predicate:
    setting = Setting(sides, at=tuple(_names(at)))
    return lambda state, subject: play(state, "perpendicular_bisector", subject, setting)


@rule("predicate", "is bisect by <things>")
def _is_bisected(state: Discourse, cutters: Things) -> Predicate:
    return lambda state, subject: _bisects(state, subject, None)(state, cutters)


@rule("predicate", "trisect <things>")
def _trisects(state: Discourse, wholes: Things) -> Predicate:
    def say(state: Discourse, subject: Things) -> None:
        if not parts_among(wholes, "angle"):
            return play(state, "trisection_point", subject, Setting(wholes))
        names = part_of(only(wholes), "angle").names
        require(len(names) == 3 and len(subject) == 2)
        start, vertex, end = names
        far = [only([name for name in ends_of(ray) if name != vertex]) for ray in subject]
        if state.drawing.has(*names, *far):
            far.sort(key=lambda name: state.drawing.angle(start, vertex, name))
        state.relate("bisects", segment(vertex, far[0]), Part("angle", (start, vertex, far[1])))
        state.relate("bisects", segment(vertex, far[1]), Part("angle", (far[0], vertex, end)))

    return say


@rule("whereabouts", "on|at <line>", "on <arc>", "on <circle>", "on <described>")
@rule("relation", "on <things>")
@rule("predicate", "is point on|of <things>", "fall|move on|along <things>")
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


@rule("relation", "through <points>")
def _through(state: Discourse, points: Things) -> Predicate:
    def say(state: Discourse, subject: Things) -> None:
        for line, each in paired(subject, points):
            state.place(name_of(each), whole_line(line))

    return say


@rule("relation", "through <described>")
def _through_described(state: Discourse, points: Things) -> Predicate:
    return _through(state, points)


@rule("relation", "between <point> and <point>")
def _between(state: Discourse, start: Things, end: Things) -> Predicate:
    return _on(state, [segment(name_of(start[0]), name_of(end[0]))])


@rule(
    "relation", "inside|outside [of] <owners>", "on {side ; opposite_side ; same side} of <thing>"
)
@rule("predicate", "is [point] in <owners>", "is point inside|outside [of] <owners>")
@rule("predicate", "[does|do|is] not fall with <points>", "is [point] different from <points>")
@rule("modifier", "{different from ; other than} <points>")
@rule("whereabouts", "inside|outside|in [of] <owners>")
def _placed_as_drawn(state: Discourse, place: Things) -> Predicate:
    return lambda state, subject: None


@rule("predicate", "is point", "is [point] in plane", "is line|segment|ray", "is place|draw|given")
def _nothing_new(state: Discourse) -> Predicate:
    return lambda state, subject: None


@rule("relation", "collinear", "on line")
def _collinear(state: Discourse) -> Predicate:
    def say(state: Discourse, points: Things) -> None:
        require(len(points) > 2)
        first, *middle, last = _names(points)
        for name in middle:
            state.place(name, Part("line", (first, last)))

    return say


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


def _alike(state: Discourse, kind: str, first: Thing, second: Thing) -> None:
    if parts_among([first, second], "polygon"):
        state.relate(kind, first, second)
    elif parts_among([first], "circle"):
        radii = [Measure("radius", (part_of(each, "circle"),)) for each in (first, second)]
        require(kind == "congruent")
        state.equate(*radii)
    else:
        sizes = own_measure(first), own_measure(second)
        require(
            kind == "congruent" and len({getattr(size, "kind", "angle") for size in sizes}) == 1
        )
        state.equate(*sizes)


def _likeness_rules(kind: str) -> None:
    @rule("relation", f"{kind} [to|with] <thing>")
    def like(state: Discourse, others: Things) -> Predicate:
        return lambda state, subject: _alike(state, kind, only(subject), only(others))

    @rule("predicate", f"is {kind} [<shape>]", f"is {kind} figure")
    def are_alike(state: Discourse, shape: Sequence[Word] | None = None) -> Predicate:
        def say(state: Discourse, subject: Things) -> None:
            require(len(subject) > 1)
            if shape:
                _is_shape(state, shape, None)(state, subject)
            for first, second in pairwise(subject):
                _alike(state, kind, first, second)

        return say

    @rule("clause", f"[each] [pair of] <shape> is {kind}", f"for|in pair of {kind} <shape>")
    def pair_is_alike(state: Discourse, shape: Sequence[Word]) -> None:
        require(shape[-1].plural)
        named = state.polygons if len(state.polygons) == 2 else (THE_POLYGON, THE_POLYGON)
        state.relate(kind, *named)

    rule("clause", f"for|in pair of {kind} figure", f"figure* is {kind}")(
        lambda state: state.relate(kind, THE_POLYGON, THE_POLYGON)
    )


_likeness_rules("congruent")
_likeness_rules("similar")


def _angle_sum_rules(word: str, total: int) -> None:
    def say(state: Discourse, angles: Things) -> None:
        require(len(parts_among(angles, "angle")) == len(angles) == 2)
        state.equate(apply("+", *map(own_measure, angles)), number(total))

    rule("predicate", f"is {word} [angle] [to]")(lambda state: say)

    @rule("predicate", f"is {word} [angle] to|with|of <angle>")
    def with_other(state: Discourse, other: Things) -> Predicate:
        return lambda state, subject: say(state, [*subject, *other])


_angle_sum_rules("complementary", 90)
_angle_sum_rules("supplementary", 180)
rule("predicate", "is|form linear pair")(
    lambda state: (
        lambda state, angles: state.equate(
            apply("+", own_measure(angles[0]), own_measure(only(angles[1:]))), number(180)
        )
    )
)


@rule("predicate", "is equidistant from <thing>", "is equidistant from <things>")
def _equidistant(state: Discourse, others: Things) -> Predicate:
    def say(state: Discourse, subject: Things) -> None:
        pairs = [
            (a, b) if parts_among([a], "point") else (b, a) for a, b in paired(subject, others)
        ]
        require(len(pairs) > 1)
        gaps = [
            length(name_of(a), name_of(b))
            if parts_among([b], "point")
            else Measure("distance", (part_of(a, "point"), part_of(b, *LINES)))
            for a, b in pairs
        ]
        for first, second in pairwise(gaps):
            state.equate(first, second)

    return say


@rule("clause", "<point> and <point> , <point> and <point> is point")
@rule("clause", "<point> and <point> is point")
def _corresponding_vertices(state: Discourse, *points: Things) -> None:
    """ "A and D, B and E are corresponding vertices" must agree with the order of the letters."""
    pairs = [fact.args for fact in state.relations("congruent", "similar")]
    matches = {match for a, b in pairs for match in zip(a.names, b.names, strict=True)}
    names = [name_of(only(each)) for each in points]
    require(set(zip(names[::2], names[1::2], strict=True)) <= matches)
