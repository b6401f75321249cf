"""What "length", "area" or "radius" measures on each kind of thing."""

from __future__ import annotations

from collections.abc import Sequence

from geotrace.algebra.arithmetic import is_letter
from geotrace.algebra.expression import Expression, Measure, Part, Unknown, angle, apply, length
from geotrace.figure.kinds import ARCS, LINES, REGIONS
from geotrace.language.discourse import (
    Discourse,
    Misfit,
    Thing,
    ends_of,
    name_of,
    part_of,
    parts_among,
)

# A phrase may name several quantities: "the lengths of AB and CD".
Values = Sequence[Expression]


class Several(list[Expression]):
    """All of a shape's sides or angles, of which a question may give values for the first few."""


_EXTENTS = dict.fromkeys(LINES, "length")
_SIZES = _EXTENTS | dict.fromkeys(ARCS, "arc") | {"angle": "angle"}

# For each word, the measure that it means on each kind of part.
MEASURE_WORDS: dict[str, dict[str, str]] = {
    "measure": _SIZES,
    "degree": dict.fromkeys(ARCS, "arc") | {"angle": "angle"},
    "length": _EXTENTS | dict.fromkeys(ARCS, "arc_length"),
    "width": _EXTENTS,
    "depth": _EXTENTS,
    "distance": _EXTENTS,
    "height": _EXTENTS | {"polygon": "height", "figure": "height"},
    "area": dict.fromkeys(REGIONS, "area"),
    "perimeter": dict.fromkeys(REGIONS, "perimeter"),
    "radius": dict.fromkeys(("circle", "sector", "polygon"), "radius"),
    "diameter": {"circle": "diameter"},
    "side_length": {"polygon": "side", "figure": "side"},
    "apothem": {"polygon": "apothem", "figure": "apothem"},
}


def size_of_angle(names: tuple[str, ...]) -> Expression:
    """An angle's size. A letter in a picture's angle is an unknown, so ∠α is just α."""
    return Unknown(names[0]) if is_letter(names[0]) else angle(*names)


def measure_of(word: str, thing: Thing) -> Expression:
    """The quantity that a word such as "area" names on a thing."""
    part = part_of(thing, *MEASURE_WORDS[word])
    kind = MEASURE_WORDS[word][part.kind]
    if kind == "length":
        return length(*ends_of(part))
    if kind == "angle":
        return size_of_angle(part.names)
    if part.kind == "figure" and kind not in ("area", "perimeter"):
        part = Part("polygon")
    return Measure(kind, (part,))


def own_measure(thing: Thing) -> Expression:
    """What a thing's name stands for in an equation: a length, or a size in degrees."""
    return measure_of("measure", thing)


def distance(first: Thing, second: Thing) -> Expression:
    """The distance between two points, a point and a line, or two parallel lines."""
    if len(parts_among([first, second], "point")) == 2:
        return length(name_of(first), name_of(second))
    if parts_among([second], "point"):
        first, second = second, first
    return Measure("distance", (part_of(first, "point", *LINES), part_of(second, *LINES)))


def angle_between(state: Discourse, first: Thing, second: Thing) -> Expression:
    """The angle between two segments that share an end, or where one ends on the other."""
    one, other = ends_of(first), ends_of(second)
    if len(shared := set(one) & set(other)) == 1:
        (vertex,) = shared
        return angle(one[one[0] == vertex], vertex, other[other[0] == vertex])
    drawn = state.drawing
    for vertex in drawn.points:
        if all(vertex in ends or drawn.is_between(vertex, *ends) for ends in (one, other)):
            corners = [(a, vertex, b) for a in one for b in other if vertex not in (a, b)]
            return angle(*min(corners, key=lambda names: drawn.angle(*names)))
    raise Misfit


def total(terms: list[Expression], op: str = "+") -> Expression:
    """The sum, or the product, of some terms."""
    result = terms[0]
    for term in terms[1:]:
        result = apply(op, result, term)
    return result
