"""Clauses that compare things: congruent, similar, supplementary, equidistant."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

from geotrace.algebra.expression import Measure, Part, apply, length, number
from geotrace.figure.facts import Inequality
from geotrace.figure.kinds import LINES
from geotrace.language.chart import rule
from geotrace.language.discourse import (
    THE_POLYGON,
    Discourse,
    Predicate,
    Thing,
    Things,
    name_of,
    only,
    paired,
    part_of,
    parts_among,
    point,
    require,
    sides_of,
)
from geotrace.language.lettered.predicates import is_shape
from geotrace.language.measures import own_measure
from geotrace.language.words import Word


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

    @rule("relation", f"mirror {kind} [to|with] <polygon>")
    def mirrors(state: Discourse, others: Things) -> Predicate:
        """FormalGeo letters both polygons anticlockwise, so a mirror image's run the other way."""
        names = part_of(only(others), "polygon").names
        return like(state, [Part("polygon", names[:1] + names[:0:-1])])

    @rule("predicate", f"is {kind} [<shape>]", f"is {kind} figure")
    def are_alike(state: Discourse, shape: Sequence[Word] | None = None) -> Predicate:
        def say(state: Discourse, subject: Things) -> None:
            require(len(subject) > 1)
            if shape:
                is_shape(state, shape, None)(state, subject)
            for first, second in pairwise(subject):
                _alike(state, kind, first, second)

        return say

    @rule("clause", f"[each] [pair of] <shape> is {kind}", f"for|in pair of {kind} <shape>")
    def pair_is_alike(state: Discourse, shape: Sequence[Word]) -> None:
        require(shape[-1].plural)
        named = state.polygons if len(state.polygons) == 2 else (THE_POLYGON, THE_POLYGON)
        state.relate(kind, *named)

    @rule("clause", f"for|in pair of {kind} figure", f"figure* is {kind}")
    def figures_are_alike(state: Discourse) -> None:
        require(state.drawing.points)
        state.relate(kind, THE_POLYGON, THE_POLYGON)


_likeness_rules("congruent")
_likeness_rules("similar")


def _angle_sum_rules(word: str, total: int) -> None:
    def say(state: Discourse, angles: Things) -> None:
        require(len(parts_among(angles, "angle")) == len(angles) == 2)
        state.equate(apply("+", *map(own_measure, angles)), number(total))

    rule("predicate", f"is {word} [angle] [to each_other]")(lambda state: say)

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


@rule("predicate", "is {vertical [opposite] ; vertically opposite} angle*")
def _vertical_angles(state: Discourse) -> Predicate:
    return lambda state, pair: _alike(state, "congruent", part_of(pair[0], "angle"), only(pair[1:]))


@rule("predicate", "has same|equal measure|length", cost=-0.1)
def _of_one_size(state: Discourse) -> Predicate:
    def say(state: Discourse, things: Things) -> None:
        require(len(parts_among(things, "angle", "segment")) == len(things) > 1)
        for pair in pairwise(things):
            _alike(state, "congruent", *pair)

    return say


@rule("relation", "closer to <point> [than [to] <point>]")
def _closer(state: Discourse, near: Things, far: Things | None) -> Predicate:
    """With no "than", the point is nearer to one end of its segment than to the other."""

    def say(state: Discourse, points: Things) -> None:
        name, end = name_of(only(points)), name_of(only(near))
        lines = [f.args[1].names for f in state.relations("on") if f.args[0] == points[0]]
        ends = [other for names in lines if end in names for other in names if other != end]
        other = name_of(only(far)) if far else only(ends)
        state.state(Inequality(length(name, end), "<", length(name, other)))

    return say


@rule("predicate", "is equidistant from <things>")
@rule("modifier", "[it is] equidistant from <things>")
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


def _equidistant_rule(word: str) -> None:
    @rule(
        "predicate", f"is equidistant from [all|each] [of] [its] {word} [of <polygon>]", cost=-0.2
    )
    def from_all(state: Discourse, polygons: Things | None) -> Predicate:
        polygon = part_of(only(polygons or state.polygons), "polygon")
        require({n for at, n in state.counts.items() if at in state.span} <= {len(polygon.names)})
        if word == "vertex*":
            return _equidistant(state, list(map(point, polygon.names)))
        return _equidistant(state, sides_of(polygon))


_equidistant_rule("vertex*")
_equidistant_rule("side*")


@rule("clause", "<point> and <point> , <point> and <point> is corresponding point")
@rule("clause", "<point> and <point> is corresponding point")
def _corresponding_vertices(state: Discourse, *points: Things) -> None:
    """ "A and D, B and E are corresponding vertices" must agree with the order of the letters."""
    names = [only(each) for each in points]
    _correspond(state, names[1::2])(state, names[::2])


@rule("predicate", "correspond to <points>")
def _correspond(state: Discourse, others: Things) -> Predicate:
    def say(state: Discourse, points: Things) -> None:
        pairs = [fact.args for fact in state.relations("congruent", "similar")]
        matches = {match for a, b in pairs for match in zip(a.names, b.names, strict=False)}
        require(len(points) == len(others))
        for one, other in paired(list(map(name_of, points)), list(map(name_of, others))):
            require({(one, other), (other, one)} & matches)

    return say
