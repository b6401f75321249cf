"""Instructions that build a figure: connect, extend, take a point, draw a line or an arc."""

from __future__ import annotations

from dataclasses import dataclass, replace

from geotrace.algebra.expression import Expression, Measure, Part, length
from geotrace.figure.facts import canonical, parts_of
from geotrace.figure.kinds import LINES
from geotrace.language.chart import rule
from geotrace.language.discourse import (
    THE_CIRCLE,
    Discourse,
    Locus,
    Predicate,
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
from geotrace.language.equations import state_equal
from geotrace.language.lettered.casting import Setting
from geotrace.language.lettered.descriptions import beyond, describe, extension
from geotrace.language.lettered.nouns import AND, Names
from geotrace.language.lettered.roles import play
from geotrace.language.lettered.whereabouts import build_on
from geotrace.language.measures import Values
from geotrace.language.phrases import Phrase
from geotrace.language.words import Word


@rule("clause", "find <role> <labels> <setting>")
def _find_named(state: Discourse, role: Word, players: Things, setting: Setting) -> None:
    """ "Find the midpoint M of AB" asks for nothing."""
    require(len(parts_among(players, "point")) == len(players))
    play(state, role.text, players, setting)


@rule("clause", "connect <things>", "<things> is connect")
def _connect(state: Discourse, things: Things) -> None:
    if len(parts_among(things, "point")) == len(things) == 2:
        things = [segment(*map(name_of, things))]
    require(not any(isinstance(thing, Phrase) for thing in things) and state.names)
    state.topic = things


def _produced(state: Discourse, lines: Things) -> Things:
    """Lines are produced past their second letters, but a polygon's sides go where they meet."""
    parts = [part_of(line, *LINES) for line in lines]
    sides = {canonical(side) for polygon in state.polygons for side in sides_of(polygon)}
    if len(parts) > 1 and not state.drawing.points and sides >= set(map(canonical, parts)):
        return [whole_line(part) for part in parts]
    return [extension(part) for part in parts]


@rule("clause", "extend <things> [to <points>]", "<things> is extend [to <points>]")
def _extend(state: Discourse, lines: Things, ends: Things | None) -> None:
    state.topic = (
        [extension(part_of(line, *LINES)) for line in lines] if ends else _produced(state, lines)
    )
    for locus, end in paired(state.topic, ends) if ends else ():
        state.place(name_of(end), locus)
    state.topic = [whole_line(line) for line in lines] if ends else state.topic


@rule("clause", "extend <things> by <value> to <point>", "<things> is extend by <value> to <point>")
def _extend_by(state: Discourse, lines: Things, sizes: Values, ends: Things) -> None:
    _extend(state, lines, ends)
    state_equal(state, length(ends_of(only(lines))[1], name_of(only(ends))), only(sizes))


@rule("clause", "extend <things> through|beyond <points> [to <points>]")
@rule("clause", "<things> is extend through|beyond <points> [to <points>]")
def _extend_beyond(state: Discourse, lines: Things, past: Things, ends: Things | None) -> None:
    require(len(lines) == len(past))
    state.topic = [
        beyond(line, only([n for n in map(name_of, past) if n in ends_of(line)])) for line in lines
    ]
    for locus, end in paired(state.topic, ends) if ends else ():
        state.place(name_of(end), locus)


@rule("predicate", "[,] if [it is] extend [,] <predicate>", "extend <predicate>", cost=0.1)
def _when_produced(state: Discourse, predicate: Predicate) -> Predicate:
    def say(state: Discourse, lines: Things) -> None:
        require(len(lines) > 1 and "intersect" in state.words[state.span.start : state.span.stop])
        predicate(state, _produced(state, lines))

    return say


@rule("continuation", "extend [it] [to <points>]", "it is extend [to <points>]")
def _extend_it(state: Discourse, ends: Things | None) -> None:
    require(state.topic)
    lines = state.topic[-len(ends) :] if ends else state.topic[-1:]
    _extend(state, lines, ends)
    state.topic = [whole_line(line) for line in lines]


@rule("continuation", "[it] extension <predicate>", "extend line <predicate>")
def _its_extension(state: Discourse, predicate: Predicate) -> None:
    _extend_it(state, None)
    predicate(state, state.topic)


@rule("origin", "through|from|at <points> [on|of|outside <owners>]")
def _origin(state: Discourse, points: Things, place: Things | None) -> None:
    state.through = tuple(map(name_of, points))


@rule("origin", "through|from <thing>", cost=0.1)
def _described_origin(state: Discourse, points: Things) -> None:
    state.through = tuple(map(name_of, points))


@rule("clause", "[<origin>] draw <subject>", "<origin> {, draw ; and draw ; is ; as} <subject>")
@rule("clause", "<origin> [,] <things> is draw")
def _draw(state: Discourse, origin: None, things: Things) -> None:
    lines = parts_among(things, *LINES)
    if lines and state.through:
        for line, name in paired(lines, state.through):
            if not any(name in other.names for other in lines):
                state.place(name, whole_line(line))
    state.topic, state.through = things, ()


@rule("clause", "draw <things> <later_origin>", cost=0.1)
def _draw_through(state: Discourse, things: Things, points: Things) -> None:
    state.through = tuple(map(name_of, points))
    _draw(state, None, things)


@rule("later_origin", "through|from <points>")
def _later_origin(state: Discourse, points: Things) -> Things:
    return points


@rule("clause", "on <things> [,] take <points>", "on <things> [,] <points> is marked|take")
def _take_on(state: Discourse, places: Things, points: Things) -> None:
    for each, place in paired(points, places):
        state.place(name_of(each), place)


@rule("clause", "take|intersect <name2> = <quantity> on <thing>")
def _lay_off(state: Discourse, names: Names, size: Values, places: Things) -> None:
    state.equate(length(*names), only(size))
    for name in names:
        state.place(name, whole_line(only(places)))


@rule("clause", "draw <polygons> [inward|outward] with <lines> as side [inward|outward]")
@rule("clause", "take|with <lines> as side [,] [to] draw <polygons> [inward|outward]")
def _build_on(state: Discourse, first: Things, second: Things) -> None:
    """The polygon's name says which side it is built on, and a picture which way."""
    built = parts_among([*first, *second], "polygon")
    for word, kind in (("inward", "inside"), ("outward", "outside")):
        if word in state.words[state.span.start : state.span.stop] and not state.drawing.points:
            host = only([polygon for polygon in state.polygons if polygon not in built])
            for polygon in built:
                build_on(state, kind, polygon, host)


@dataclass(frozen=True)
class _Compass:
    """How a circle or an arc is set up: its centres and radius, or its diameter."""

    centers: tuple[str, ...] = ()
    radius: Expression | None = None
    diameter: tuple[str, str] | None = None


@rule("compass_part", "<points> as center [of circle]", "center [is|at|in|on] <points>")
def _centered(state: Discourse, points: Things) -> _Compass:
    return _Compass(centers=tuple(map(name_of, points)))


@rule("compass_part", "<thing> as center [of circle]", "center [is] <thing>", cost=0.1)
def _centered_at_described(state: Discourse, points: Things) -> _Compass:
    return _centered(state, points)


@rule("compass_part", "<quantity> as radius", "radius [of|is|=] <quantity>")
def _with_radius(state: Discourse, radius: Values) -> _Compass:
    return _Compass(radius=only(radius))


@rule(
    "compass_part",
    "[appropriate|arbitrary|suitable|same|proper] length as radius",
    "appropriate|arbitrary|suitable|same|proper radius",
    "[same] [length] more than <quantity> [length] as radius",
    "radius [is] more than <quantity>",
)
def _with_any_radius(state: Discourse, bound: Values | None = None) -> _Compass:
    return _Compass()


@rule("compass_part", "<thing> as diameter", "diameter [is] <line>")
def _with_diameter(state: Discourse, lines: Things) -> _Compass:
    return _Compass(diameter=ends_of(only(lines)))


@rule("compass", f"<compass_part> [{AND} [with|take] <compass>]")
def _compass(state: Discourse, first: _Compass, rest: _Compass | None) -> _Compass:
    if rest is None:
        return first
    return _Compass(
        first.centers or rest.centers, first.radius or rest.radius, first.diameter or rest.diameter
    )


@rule("bare_compass", f"center <point> [{AND} [with] <compass>]")
def _bare_compass(state: Discourse, points: Things, rest: _Compass | None) -> _Compass:
    """The British "a circle, centre O"."""
    return _compass(state, _centered(state, points), rest)


@rule("circle", "circle* [of|with radius <value>] with|and center* [at] <points>", cost=-0.2)
def _circles_about(state: Discourse, radii: Values | None, points: Things) -> Things:
    require(len(points) > 1)
    circles = [Part("circle", (name_of(each),)) for each in points]
    for circle in circles[::-1]:
        state.mention(circle)
        if radii:
            state.equate(Measure("radius", (circle,)), only(radii))
    return circles


@rule("circle", "circle|semicircle [<name1>] with <compass>", cost=-0.2)
@rule("circle", "circle|semicircle [<name1>] [,] <bare_compass>", cost=-0.1)
def _circle_with(state: Discourse, name: Names | None, compass: _Compass) -> Things:
    require(state.names)
    require(len(compass.centers) <= 1 and (not name or compass.centers in ((), name)))
    circle = Part("circle", name or compass.centers) if name or compass.centers else THE_CIRCLE
    if circle == THE_CIRCLE and compass.diameter:
        circle = _circle_on(state, compass.diameter)
    elif circle == THE_CIRCLE:
        circle = state.circle()
    if "semicircle" in state.words[state.span.start : state.span.stop]:
        state.halves |= {circle}
    if compass.diameter:
        state.relate("diameter", segment(*compass.diameter), circle)
    if compass.radius:
        is_segment = isinstance(compass.radius, Measure) and compass.radius.kind == "length"
        ends = next(parts_of(compass.radius)).names if is_segment else ()
        if len(circle.names) == 1 and circle.names[0] in ends:
            state.place(ends[ends[0] == circle.names[0]], circle)
        else:
            state.equate(Measure("radius", (circle,)), compass.radius)
    return [state.mention(circle)]


def _circle_on(state: Discourse, diameter: tuple[str, str]) -> Part:
    """The unnamed circle on a diameter: the figure's, unless another has been spoken of."""
    if not state.circles and state.drawing.points:
        return THE_CIRCLE
    center = state.new_point()
    state.relate("midpoint", point(center), segment(*diameter))
    return Part("circle", (center,))


@rule("clause", "with|take <compass> [,|and] [to] draw circle|semicircle [<name1>]")
@rule("clause", "<compass> [,|and] [to] draw circle|semicircle [<name1>]")
def _draw_circle(state: Discourse, compass: _Compass, name: Names | None) -> None:
    state.topic = _circle_with(state, name, compass)


@rule("clause", f"[with|take] <compass> [{AND}] [to] draw arc", "draw arc with <compass>")
def _draw_arcs(state: Discourse, compass: _Compass) -> None:
    """Compass marks are too short to be seen as circles, so they are stated as equal lengths."""
    require(compass.centers)

    def arc_around(center: str) -> Locus:
        def admit(state: Discourse, points: tuple[str, ...]) -> None:
            reach = length(center, points[-1])
            if compass.radius:
                state.equate(reach, compass.radius)
            elif center != compass.centers[0]:
                state.equate(length(compass.centers[0], points[-1]), reach)
            elif len(points) > 1:
                state.equate(length(center, points[0]), reach)

        return Locus(admit, is_round=True)

    state.topic = [arc_around(center) for center in compass.centers]


@rule("clause", f"[with|take] <compass> [{AND}] draw arc with <compass>")
def _draw_arcs_with(state: Discourse, first: _Compass, second: _Compass) -> None:
    _draw_arcs(state, _compass(state, first, second))


@rule("head", "[this] arc", cost=0.2)
def _the_arcs(state: Discourse) -> Things:
    require(state.topic and all(isinstance(x, Locus) and x.is_round for x in state.topic))
    return state.topic


@rule(
    "clause", "at <point> [,] <role> is draw <setting>", "from <point> [,] <role> is draw <setting>"
)
def _drawn_at(state: Discourse, points: Things, role: Word, setting: Setting) -> None:
    """ "At C a perpendicular is drawn to CF"."""
    require(role.text in ("perpendicular", "parallel") and not role.plural)
    state.topic = describe(
        state, role.text, False, replace(setting, through=(name_of(only(points)),))
    )
