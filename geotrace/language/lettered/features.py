"""What a lettered figure is said to have: legs, a right angle at C, a side in common."""

from __future__ import annotations

from itertools import pairwise

from geotrace.algebra.expression import Expression, Part, angle, evaluate, is_constant, number
from geotrace.language.chart import rule
from geotrace.language.discourse import (
    Discourse,
    Predicate,
    Things,
    corner_of,
    ends_of,
    name_of,
    only,
    part_of,
    point,
    require,
)
from geotrace.language.ellipses import MOST_CORNERS
from geotrace.language.equations import state_equal, with_shared_unit
from geotrace.language.lettered.casting import Setting
from geotrace.language.lettered.circle_roles import inscribe
from geotrace.language.lettered.predicates import names_of
from geotrace.language.lettered.roles import play
from geotrace.language.lettered.shapes import state_shape
from geotrace.language.measures import Values, own_measure
from geotrace.language.phrases import CORNERS, Phrase
from geotrace.language.words import Word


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


@rule("modifier", ", , <clause> ,", cost=0.2)
def _aside(state: Discourse, _: None) -> Predicate:
    """ "The line y = kx, where k > 0, is…": "where" has become a comma."""
    require(
        not state.goals and {"<", ">", "="} & set(state.words[state.span.start : state.span.stop])
    )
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
