"""The wording of general theorems: "the opposite sides of a parallelogram are equal"."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from geotrace.algebra.expression import Expression, Part, apply, number
from geotrace.language.chart import rule
from geotrace.language.discourse import (
    Discourse,
    Predicate,
    Things,
    corner_of,
    only,
    part_of,
    point,
    require,
    segment,
    sides_of,
)
from geotrace.language.lettered.descriptions import right_corner
from geotrace.language.lettered.shapes import state_shape
from geotrace.language.measures import Values, own_measure
from geotrace.language.words import Word

Pairs = list[tuple[Part, Part]]
# What is said of two sides, diagonals or angles.
Likeness = Callable[[Discourse, Part, Part], None]
# In a theorem these readings are to be had before any that picks out one side or angle.
PREFERRED = -0.6


def _corners(polygon: Part) -> list[Part]:
    return [corner_of(polygon, name) for name in polygon.names]


def _opposite(members: list[Part]) -> Pairs:
    require(len(members) == 4)
    return list(zip(members[:2], members[2:], strict=True))


def _consecutive(members: list[Part]) -> Pairs:
    return list(zip(members, [*members[1:], members[0]], strict=True))


def _diagonals(state: Discourse, polygon: Part) -> Pairs:
    ends = _opposite(list(map(point, polygon.names)))
    first, second = (segment(*start.names, *end.names) for start, end in ends)
    return [(first, second)]


def _acute_angles(state: Discourse, polygon: Part) -> Pairs:
    require(len(polygon.names) == 3)
    right = right_corner(state, polygon)
    first, second = (corner_of(polygon, name) for name in polygon.names if name != right)
    return [(first, second)]


_PAIRS: dict[str, Callable[[Discourse, Part], Pairs]] = {
    "opposite side*": lambda state, polygon: _opposite(sides_of(polygon)),
    "opposite angle*": lambda state, polygon: _opposite(_corners(polygon)),
    "consecutive|adjacent side*": lambda state, polygon: _consecutive(sides_of(polygon)),
    "consecutive|adjacent angle*": lambda state, polygon: _consecutive(_corners(polygon)),
    "acute angle*": _acute_angles,
    "diagonal*": _diagonals,
}


def _equal(state: Discourse, first: Part, second: Part) -> None:
    state.equate(own_measure(first), own_measure(second))


def _add_up(total: Expression, state: Discourse, *angles: Part) -> None:
    state.equate(apply("+", *(own_measure(part_of(each, "angle")) for each in angles)), total)


_LIKENESSES: dict[str, Likeness] = {
    "=|equal|congruent": _equal,
    "parallel": lambda state, *lines: state.relate("parallel", *lines),
    "perpendicular": lambda state, *lines: state.relate("perpendicular", *lines),
    "supplementary": partial(_add_up, number(180)),
    "complementary": partial(_add_up, number(90)),
}
for _words, _likeness in _LIKENESSES.items():
    rule("pair_trait", _words)(lambda state, likeness=_likeness: [likeness])
for _words, _pairs in _PAIRS.items():
    rule("paired_parts", _words)(lambda state, pairs=_pairs: pairs)

rule("pair_traits", "is <pair_trait> [and [is] <pair_trait>] [to each_other]")(
    lambda state, first, second: [*first, *(second or ())]
)


@rule("pair_traits", "{add [up] to ; sum to} <value>")
def _add_up_to(state: Discourse, total: Values) -> list[Likeness]:
    return [partial(_add_up, only(total))]


@rule("clause", "<paired_parts> of <polygon> <pair_traits>", cost=PREFERRED)
def _are_alike(
    state: Discourse,
    pairs: Callable[[Discourse, Part], Pairs],
    polygons: Things,
    likenesses: list[Likeness],
) -> None:
    polygon = part_of(only(polygons), "polygon")
    require(state.says("prove") and polygon.names)
    for pair in pairs(state, polygon):
        for likeness in likenesses:
            likeness(state, *pair)
    state.topic = polygons


rule("clause", "[its|whose] <paired_parts> <pair_traits>", cost=PREFERRED)(
    lambda state, pairs, likenesses: _are_alike(state, pairs, [state.polygon()], likenesses)
)


@rule("modifier", "with <pair_trait> <paired_parts>")
@rule("predicate", "has <pair_trait> <paired_parts>")
def _has_alike(
    state: Discourse, likenesses: list[Likeness], pairs: Callable[[Discourse, Part], Pairs]
) -> Predicate:
    return lambda state, polygons: _are_alike(state, pairs, polygons, likenesses)


@rule("modifier", "with [one] right_angle")
def _has_a_right_angle(state: Discourse) -> Predicate:
    """Nothing tells the corners of a shape with no letters apart, so it may be any."""

    def say(state: Discourse, polygons: Things) -> None:
        polygon = part_of(only(polygons), "polygon")
        require(state.says("prove") and not state.names and not state.drawing.points)
        require(any(f.args == (polygon,) for f in state.relations("parallelogram", "rhombus")))
        state.equate(own_measure(_corners(polygon)[0]), number(90))

    return say


@rule("clause", "it is <shape>", cost=PREFERRED)
def _it_is(state: Discourse, words: Sequence[Word]) -> None:
    """After "if the diagonals of a quadrilateral bisect each other", "it" is the quadrilateral."""
    require(state.is_proving)
    state_shape(state, [word.text for word in words], only(state.polygons))
