"""Named shapes: what "isosceles right triangle" or "regular hexagon" says of a polygon."""

from __future__ import annotations

import string
from collections.abc import Sequence

from geotrace.algebra.expression import Part
from geotrace.figure.facts import Relation
from geotrace.language.discourse import THE_POLYGON, Discourse, require
from geotrace.language.words import Word

# Each noun's number of corners, and the relation that it states.
SHAPES: dict[str, tuple[int | None, str]] = {
    "polygon": (None, "polygon"),
    "triangle": (3, "polygon"),
    "quadrilateral": (4, "polygon"),
    "parallelogram": (4, "parallelogram"),
    "rectangle": (4, "rectangle"),
    "rhombus": (4, "rhombus"),
    "square": (4, "square"),
    "trapezoid": (4, "trapezoid"),
    "kite": (4, "kite"),
    "pentagon": (5, "polygon"),
    "hexagon": (6, "polygon"),
    "heptagon": (7, "polygon"),
    "octagon": (8, "polygon"),
    "nonagon": (9, "polygon"),
    "decagon": (10, "polygon"),
    "dodecagon": (12, "polygon"),
}
SHAPE_ADJECTIVES = ("regular", "isosceles", "right", "convex", "acute", "obtuse")
SHAPE_RELATIONS = (
    *dict.fromkeys(relation for _, relation in SHAPES.values()),
    *("regular", "isosceles", "right", "isosceles_trapezoid"),
)


def state_shape(state: Discourse, words: Sequence[Word], polygon: Part) -> None:
    """State that a polygon is what some adjectives, and perhaps a noun, call it."""
    texts = [word.text for word in words]
    corners, relation = SHAPES.get(texts[-1], (None, "polygon"))
    require(not polygon.names or corners in (None, len(polygon.names)))
    is_quadrilateral = (len(polygon.names) or corners) == 4
    kinds = [] if relation == "polygon" else [relation]
    if "isosceles" in texts:
        kinds = ["isosceles_trapezoid" if is_quadrilateral else "isosceles"]
    if "right" in texts and not is_quadrilateral:
        kinds.append("right")
    if "regular" in texts:
        kinds.append("regular")
    if polygon.names and not kinds and not _is_declared(state, polygon):
        kinds = ["polygon"]
    for kind in kinds:
        state.relate(kind, polygon)
    state.mention(polygon)


def _is_declared(state: Discourse, polygon: Part) -> bool:
    return any(fact.args == (polygon,) for fact in state.relations(*SHAPE_RELATIONS))


def unnamed_shape(state: Discourse, words: Sequence[Word]) -> Part:
    """The polygon that "the rhombus" means: a named one, the figure's, or a new one."""
    corners, relation = SHAPES.get(words[-1].text, (None, ""))
    require(relation)
    fitting = [p for p in state.polygons if corners in (None, len(p.names))]
    declared = [p for p in fitting if Relation(relation, (p,)) in state.facts]
    if declared or fitting and (relation == "polygon" or len(state.polygons) == 1):
        polygon = (declared or fitting)[0]
    elif state.drawing.points or state.names or corners is None:
        polygon = THE_POLYGON
    else:
        polygon = Part("polygon", tuple(string.ascii_uppercase[:corners]))
        state.names |= set(polygon.names)
        state.invented = polygon
    state_shape(state, words, polygon)
    return polygon


def has_shape(state: Discourse, polygon: Part, *kinds: str) -> bool:
    return any(Relation(kind, (polygon,)) in state.facts for kind in kinds)
