"""Named shapes: what "isosceles right triangle" or "regular hexagon" says of a polygon."""

from __future__ import annotations

from collections.abc import Collection

from geotrace.algebra.expression import Part
from geotrace.figure.facts import Relation
from geotrace.language.discourse import Discourse, require
from geotrace.language.phrases import CORNERS, KINDS

QUADRILATERALS = ("square", "rectangle", "rhombus", "parallelogram", "trapezoid", "kite")
SHAPES = frozenset(word for word, kind in KINDS.items() if kind in CORNERS or kind == "polygon")
SHAPE_ADJECTIVES = (
    *("regular", "equilateral", "equiangular", "isosceles", "scalene"),
    *("right", "acute", "obtuse", "convex"),
)
_OF_TRIANGLES = ("scalene", "acute", "obtuse")
SHAPE_RELATIONS = ("polygon", *QUADRILATERALS, *SHAPE_ADJECTIVES, "isosceles_trapezoid")


def state_shape(state: Discourse, words: Collection[str], polygon: Part) -> None:
    """State that a polygon is what some adjectives, and perhaps a noun, call it."""
    noun = next((KINDS[word] for word in words if word in SHAPES), "polygon")
    corners = len(polygon.names) or CORNERS.get(noun)
    require(CORNERS.get(noun, corners) == corners)
    kinds = [noun] if noun in QUADRILATERALS else []
    if "isosceles" in words:
        kinds = ["isosceles_trapezoid" if corners == 4 else "isosceles"]
    if "right" in words and corners != 4:
        kinds.append("right")
    for adjective in ("regular", "equilateral", "equiangular"):
        if adjective in words:
            kinds.append("regular" if corners in (3, None) else adjective)
    for adjective in _OF_TRIANGLES:
        if adjective in words:
            require(corners in (3, None))
            kinds.append(adjective)
    if polygon.names and not kinds and not has_shape(state, polygon, *SHAPE_RELATIONS):
        kinds = ["polygon"]
    for kind in kinds:
        state.relate(kind, polygon)
    state.mention(polygon)


def has_shape(state: Discourse, polygon: Part, *kinds: str) -> bool:
    return any(
        isinstance(fact, Relation) and fact.kind in kinds and fact.args == (polygon,)
        for fact in state.facts
    )
