"""What a clause says of its subject: that it is parallel, bisects, is a rhombus."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

from geotrace.algebra.expression import Expression, Part, angle, evaluate, is_constant, number
from geotrace.figure.kinds import LINES
from geotrace.language.chart import rule
from geotrace.language.discourse import (
    THE_POLYGON,
    Discourse,
    Locus,
    Predicate,
    Thing,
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
    whole_line,
)
from geotrace.language.equations import state_equal, with_shared_unit
from geotrace.language.lettered.casting import Setting
from geotrace.language.lettered.circle_roles import inscribe
from geotrace.language.lettered.line_roles import drop_perpendicular
from geotrace.language.lettered.nouns import sector
from geotrace.language.lettered.roles import play
from geotrace.language.lettered.settings import merged
from geotrace.language.lettered.shapes import state_shape
from geotrace.language.measures import Values, own_measure
from geotrace.language.phrases import CORNERS, Phrase
from geotrace.language.vocabulary import SEPARATORS
from geotrace.language.words import Word

# A polygon with more corners than this is too slow to build point by point.
MOST_CORNERS = 24


@rule("clause", "<subject> [it] <predicate>")
def _statement(state: Discourse, subject: Things, predicate: Predicate) -> None:
    state.topic = subject
    predicate(state, subject)


@rule("clause", "<polygon_name> is [minor] sector [of <circle>]", cost=-0.1)
def _is_sector(state: Discourse, names: Sequence[str], _: Things | None) -> None:
    state.polygons = tuple(polygon for polygon in state.polygons if polygon.names != names)
    state.topic = sector(state, tuple(names))


@rule("continuation", "[it] <predicate>", cost=0.3)
def _continuation(state: Discourse, predicate: Predicate) -> None:
    require(state.topic)
    predicate(state, state.topic)


@rule(
    "clause",
    "in|on|for|inside <thing>",
    "[on] outside [of] <thing>",
    "{refer to ; consider} <things>",
)
@rule("clause", "take|place|put <subject>", cost=0.4)
def _introduction(state: Discourse, things: Things) -> None:
    require(not any(isinstance(thing, Phrase) for thing in things))
    opening, before = state.words[state.span.start], state.words[max(state.span.start - 1, 0)]
    require(
        opening in ("in", "for") or state.names and (before in SEPARATORS or not state.span.start)
    )
    require(
        state.drawing.points
        or not {"inside", "outside"} & {opening, state.words[state.span.start + 1]}
    )
    state.topic = things


@rule("clause", "position* of <lines> [is]")
def _positions(state: Discourse, lines: Things) -> None:
    """ "The positions of lines a and b are as shown"."""
    require(state.drawing.points and not state.owed("ask"))


@rule("clause", "<points> is", cost=0.5)
def _are_such_that(state: Discourse, points: Things) -> None:
    require(state.words[state.span.stop : state.span.stop + 1] == (",",))
    state.topic = points


@rule("predicate", "[is] <relation>", "is take|marked <relation>")
def _relation(state: Discourse, predicate: Predicate) -> Predicate:
    return predicate


def _matched(state: Discourse, subject: Things, objects: Things) -> list[tuple[Thing, Thing]]:
    """Pairs for a relation that is seldom said of one line and several."""
    if len(subject) != len(objects):
        require(len(subject) + len(objects) <= 3)
        state.doubt += 1
    return paired(subject, objects)


def names_of(points: Things | None) -> list[str]:
    return list(map(name_of, points or ()))


@rule("predicate", "is <role> [<setting>]")
@rule("predicate", "is its <role> [<setting>]", cost=0.2)
def _is_role(state: Discourse, role: Word, setting: Setting | None) -> Predicate:
    return lambda state, subject: play(state, role.text, subject, setting or Setting())


@rule("predicate", "is <role> <modifier> [<setting>]", cost=0.05)
def _is_role_with(
    state: Discourse, role: Word, more: Predicate, setting: Setting | None
) -> Predicate:
    """ "PQ is a chord of length 8 of the circle"."""

    def say(state: Discourse, subject: Things) -> None:
        require(role.text in ("chord", "diameter", "tangent", "radius"))
        play(state, role.text, subject, setting or Setting())
        more(state, subject)

    return say


def _related_role_rules(kind: str) -> None:
    @rule("predicate", f"is {kind} <role> [<setting>]")
    def are_related(state: Discourse, role: Word, setting: Setting | None) -> Predicate:
        def say(state: Discourse, subject: Things) -> None:
            require(role.plural and len(subject) == 2)
            state.relate(kind, *subject)
            play(state, role.text, subject, setting or Setting())

        return say


_related_role_rules("parallel")
_related_role_rules("perpendicular")


@rule("predicate", "is foot of altitude|height <setting>")
def _is_foot_of_altitude(state: Discourse, setting: Setting) -> Predicate:
    if not setting.through:
        side = part_of(only(parts_among(setting.owners, "segment")), "segment")
        corners = setting.polygon(state, 3, *side.names).names
        setting = Setting([side], tuple(name for name in corners if name not in side.names))
    return lambda state, subject: play(state, "foot", subject, setting)


@rule("gapped", "<role> <setting>")
def _gapped_role(state: Discourse, role: Word, setting: Setting) -> Predicate:
    return _is_role(state, role, setting)


@rule("gapped", "<shape>")
def _gapped_shape(state: Discourse, words: Sequence[Word]) -> Predicate:
    return is_shape(state, words, None)


@rule("continuation", "<label> <gapped>", "<polygon> <gapped>", cost=0.3)
def _verb_understood(state: Discourse, subject: Things, predicate: Predicate) -> None:
    """The second half of "M is the midpoint of AB and N the midpoint of CD"."""
    before = state.words[: state.span.start]
    require("is" in before and before[-1] in (",", "and", "with") and len(subject) == 1)
    require(any(word[0].isupper() for word in state.words[state.span.start : state.span.start + 2]))
    _statement(state, subject, predicate)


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
@rule("predicate", "is <shape> [<everyday>] <modifier>")
def is_shape(
    state: Discourse, words: Sequence[Word], _: object, more: Predicate | None = None
) -> Predicate:
    def say(state: Discourse, subject: Things) -> None:
        for thing in subject:
            is_figure = thing == Part("figure")
            polygon = THE_POLYGON if is_figure else part_of(thing, "polygon")
            state_shape(state, [word.text for word in words], polygon)
        if more:
            more(state, subject)

    return say


@rule("predicate", "is <property> <shape>", cost=0.1)
def _is_sized_shape(state: Discourse, size: Predicate, words: Sequence[Word]) -> Predicate:
    """ "ABCD is a 2 by 3 rectangle"."""
    require(any(word[0].isdigit() for word in state.words[state.span.start : state.span.stop]))
    return is_shape(state, words, None, size)


@rule("predicate", "is inscribed <shape> [of|in <circle>]", "is <circle> inscribed <shape>")
def _is_inscribed_shape(state: Discourse, *words: Sequence[Word] | Things | None) -> Predicate:
    shape = [word for group in words for word in group or () if isinstance(word, Word)]
    circles = [part for group in words for part in group or () if isinstance(part, Part)]

    def say(state: Discourse, subject: Things) -> None:
        is_shape(state, shape, None)(state, subject)
        _inscribed(state, circles)(state, subject)

    return say


@rule("relation", "inscribed", "inscribed_in <thing>")
def _inscribed(state: Discourse, outer: Things | None = None) -> Predicate:
    def say(state: Discourse, subject: Things) -> None:
        for inner in subject:
            if parts_among([inner], "circle"):
                play(state, "incircle", [inner], Setting(outer or ()))
            elif parts_among(outer or (), "polygon"):
                _put_on_sides(
                    state, part_of(inner, "polygon"), only(parts_among(outer or (), "polygon"))
                )
            else:
                require(len(parts_among(outer or (), "circle")) == len(outer or ()))
                state_shape(state, [], part_of(inner, "polygon"))
                inscribe(state, part_of(inner, "polygon"), state.circle(outer or ()))

    return say


def _put_on_sides(state: Discourse, inner: Part, outer: Part) -> None:
    """Each vertex of an inscribed polygon is on the side where it is said or drawn to be."""
    require(inner.names and outer.names)
    for name in (name for name in inner.names if name not in outer.names):
        later = state.words[state.span.stop :]
        if side := state.side_with(name, outer):
            state.place(name, side)
        else:
            require(name in later and "on" in later)


@rule("relation", "[draw] [to] circumscribe|circumscribed <owners>")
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


@rule("predicate", "is parallel [to each_other]")
def _are_parallel(state: Discourse) -> Predicate:
    return lambda state, lines: _parallel(state, lines[1:])(state, lines[:-1])


@rule(
    "predicate",
    "is perpendicular [to each_other] [at <point>]",
    "intersect perpendicularly [at <point>]",
)
def _are_perpendicular(state: Discourse, foot: Things | None) -> Predicate:
    return lambda state, lines: _perpendicular(state, [only(lines[1:])], foot)(state, lines[:1])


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
    for fact in state.relations("on") if parts_among([whole], *LINES) else ():
        if fact.args[0].names[0] in ends and set(fact.args[1].names) == set(ends_of(whole)):
            return fact.args[0]
    if parts_among([whole], *LINES):
        for name in drawn.points:
            on_cutter = name in ends or drawn.is_between(name, *ends)
            if on_cutter and drawn.is_between(name, *ends_of(whole)):
                return point(name)
    return point(state.new_point())


@rule("predicate", "bisect each_other [at <point>]")
def _bisect_each_other(state: Discourse, at: Things | None) -> Predicate:
    def say(state: Discourse, lines: Things) -> None:
        middle = at[0] if at else _middle(state, lines[0], only(lines[1:]))
        play(state, "midpoint", [middle], Setting(lines))

    return say


@rule("predicate", "perpendicularly_bisect <things> [at <points>]")
@rule("predicate", "bisect <things> perpendicularly [at <points>]")
@rule("predicate", "[is] perpendicular [to] and bisect <things> [at <points>]")
def _bisects_squarely(state: Discourse, sides: Things, at: Things | None) -> Predicate:
    setting = Setting(sides, at=tuple(names_of(at)))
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


@rule("property", "<role> [is|at] <labels>")
def _role_property(state: Discourse, role: Word, players: Things) -> Predicate:
    return lambda state, things: play(state, role.text, players, Setting(things))


@rule("clause", "its incircle|circumcircle has center <point>", cost=-0.2)
def _center_of_its_circle(state: Discourse, points: Things) -> None:
    is_inner = "incircle" in state.words[state.span.start : state.span.stop]
    play(state, "incenter" if is_inner else "circumcenter", points, Setting())


@rule("property", "<role> <segment> = <value> and <segment> = <value>", cost=-0.1)
def _measured_pair(
    state: Discourse, role: Word, first: Things, size: Values, second: Things, other: Values
) -> Predicate:
    """ "With legs AB = 3 and BC = 4"."""
    require(role.plural)
    for line, value in zip([*first, *second], with_shared_unit([*size, *other]), strict=True):
        state_equal(state, own_measure(line), value)
    return _role_property(state, role, [*first, *second])


@rule("property", "<labels> as [it] <role>")
def _role_property_after(state: Discourse, players: Things, role: Word) -> Predicate:
    return _role_property(state, role, players)


@rule("property", "right_angle [is] at <points>", "right at <points>", cost=-0.1)
@rule("property", "right_angle <point>", cost=-0.1)
def _right_angle_at(state: Discourse, points: Things) -> Predicate:
    def say(state: Discourse, things: Things) -> None:
        require(len(points) == 1 or state.plurals & set(state.span))
        for name in map(name_of, points):
            polygon = part_of(only(things), "polygon") if things else state.polygon(having=[name])
            state.equate(own_measure(corner_of(polygon, name)), number(90))

    return say


@rule("property", "angle [of] <value> at <point>", "<value> angle at <point>", cost=-0.1)
def _angle_at(state: Discourse, values: Values, points: Things) -> Predicate:
    return lambda state, things: state_equal(state, angle(name_of(only(points))), only(values))


@rule("modifier", "with <clause>", cost=0.6)
def _with_clause(state: Discourse, _: None) -> Predicate:
    """ "The area of the triangle ABC with AB = 5": the clause has been stated in passing."""
    require(state.names)
    return lambda state, things: None


@rule("predicate", "has side_length*|side* <clause>", "has side* of length* <clause>")
@rule("modifier", "with side_length*|side* <clause>", cost=0.1)
def _has_sides(state: Discourse, _: None) -> Predicate:
    """ "ABC has side lengths AB = 5, …": the clause says which sides they are."""
    require("=" in state.words[state.span.start : state.span.stop])
    return lambda state, things: require(part_of(only(things), "polygon").names)


@rule("clause", "[interior] angle*|side*|side_length* of <polygon>", cost=0.8)
def _parts_that_satisfy(state: Discourse, polygons: Things) -> None:
    """ "The angles of ABCD satisfy …", whose verb has become a comma."""
    after = state.words[state.span.stop : state.span.stop + 6]
    require(after[:1] == (",",) and "=" in after and part_of(only(polygons), "polygon").names)


@rule("predicate", "share [side] <line>", "is connect along <line>", "has [side] <line> in common")
def _share(state: Discourse, lines: Things) -> Predicate:
    """The polygons' names say so already."""
    ends = set(ends_of(only(lines)))
    return lambda state, things: require(
        all(ends < set(part_of(t, "polygon").names) for t in things)
    )


@rule("continuation", "connect in_order")
def _joined_in_order(state: Discourse) -> None:
    require(len(state.topic) > 2)
    state_shape(state, [], Part("polygon", tuple(names_of(state.topic))))


@rule("predicate", "is draw|erect on <thing>")
def _drawn_on(state: Discourse, sides: Things) -> Predicate:
    return _share(state, sides)


@rule("predicate", "connect midpoint* <setting>")
def _joins_midpoints(state: Discourse, setting: Setting) -> Predicate:
    def say(state: Discourse, lines: Things) -> None:
        play(state, "midpoint", list(map(point, ends_of(only(lines)))), setting)

    return say


SIDES_OF = "<lines> is [consecutive|adjacent] side* of"


@rule("clause", f"{SIDES_OF} <polygon_phrase>", cost=-0.3)
def _sides_of_shape(state: Discourse, lines: Things, phrase: Phrase) -> None:
    polygon = _begun_by(state, lines, CORNERS.get(phrase.head, 0))
    state_shape(state, [phrase.head, *phrase.words], polygon)


@rule("clause", f"{SIDES_OF} regular <count> sided polygon", cost=-0.3)
def _sides_of_regular(state: Discourse, lines: Things, count: Expression) -> None:
    require(is_constant(count) and evaluate(count) <= MOST_CORNERS)
    state_shape(state, ["regular"], _begun_by(state, lines, int(evaluate(count))))


def _begun_by(state: Discourse, lines: Things, corners: int) -> Part:
    """The polygon whose name starts with the letters of some consecutive sides."""
    sides = [ends_of(line) for line in lines]
    require(not state.polygons and not state.drawing.points)
    require(all(first[1] == second[0] for first, second in pairwise(sides)))
    names = tuple(dict.fromkeys(name for side in sides for name in side))
    require(len(names) <= corners)
    return Part("polygon", names + state.invent(corners - len(names)))


@rule("predicate", "is connect to <points> [and to <point>]")
def _is_joined(state: Discourse, *others: Things | None) -> Predicate:
    return lambda state, points: require(names_of(points))


@rule("predicate", "is quadrant with center <point>")
def _is_quarter_circle(state: Discourse, centers: Things) -> Predicate:
    def say(state: Discourse, arcs: Things) -> None:
        arc, center = part_of(only(arcs), "arc"), name_of(only(centers))
        inscribe(state, Part("polygon", arc.names), state.mention(Part("circle", (center,))))
        state.equate(angle(arc.names[0], center, arc.names[-1]), number(90))

    return say


@rule("predicate", "is coplanar", "is in same plane")
def _coplanar(state: Discourse) -> Predicate:
    return lambda state, things: require(len(things) > 1)


@rule("property", "endpoint* [at] <points>")
def _has_ends(state: Discourse, points: Things) -> Predicate:
    return lambda state, lines: require(set(names_of(points)) == set(ends_of(only(lines))))
