"""Facts about a figure: equations between expressions, and relations between its parts."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from dataclasses import dataclass

from geotrace.algebra.expression import (
    ARCS,
    LINES,
    Expression,
    Measure,
    Part,
    Unknown,
    substitute,
    walk,
)

_POINT, _POLYGON, _CIRCLE = ("point",), ("polygon",), ("circle",)


@dataclass(frozen=True)
class RelationForm:
    """How a relation is written, and the kinds of part that each of its arguments may be.

    `corners` is how many its polygon must have.
    """

    template: str
    args: tuple[tuple[str, ...], ...]
    symmetric: bool = False
    corners: int | None = None


RELATIONS = {
    "parallel": RelationForm("{} ∥ {}", (LINES, LINES), symmetric=True),
    "perpendicular": RelationForm("{} ⊥ {}", (LINES, LINES), symmetric=True),
    # On a segment means between its ends. "D is on AB extended" is "B on AD".
    "on": RelationForm("{} on {}", (_POINT, (*LINES, *ARCS, "circle"))),
    "center": RelationForm("{} is the center of {}", (_POINT, ("circle", "polygon"))),
    "midpoint": RelationForm("{} is the midpoint of {}", (_POINT, ("segment", *ARCS))),
    # The line passes through the angle's vertex, which need not be its first point.
    "bisects": RelationForm("{} bisects {}", (LINES, ("angle",))),
    "diameter": RelationForm("{} is a diameter of {}", (("segment",), _CIRCLE)),
    "tangent": RelationForm("{} is tangent to {}", ((*LINES, "circle"), _CIRCLE)),
    "tangent_at": RelationForm("{} is tangent to {} at {}", ((*LINES, "circle"), _CIRCLE, _POINT)),
    "incircle": RelationForm("{} is inscribed in {}", (_CIRCLE, _POLYGON)),
    # Vertices correspond in order.
    "congruent": RelationForm("{} ≅ {}", (_POLYGON, _POLYGON), symmetric=True),
    "similar": RelationForm("{} ∼ {}", (_POLYGON, _POLYGON), symmetric=True),
    "centroid": RelationForm("{} is the centroid of {}", (_POINT, _POLYGON)),
    "incenter": RelationForm("{} is the incenter of {}", (_POINT, _POLYGON)),
    "circumcenter": RelationForm("{} is the circumcenter of {}", (_POINT, _POLYGON)),
    "orthocenter": RelationForm("{} is the orthocenter of {}", (_POINT, _POLYGON), corners=3),
    "polygon": RelationForm("{} is a polygon", (_POLYGON,)),
    "regular": RelationForm("{} is regular", (_POLYGON,)),
    "parallelogram": RelationForm("{} is a parallelogram", (_POLYGON,), corners=4),
    "rectangle": RelationForm("{} is a rectangle", (_POLYGON,), corners=4),
    "rhombus": RelationForm("{} is a rhombus", (_POLYGON,), corners=4),
    "square": RelationForm("{} is a square", (_POLYGON,), corners=4),
    # These leave it to the other facts, or to the drawing, which sides or which corner.
    "trapezoid": RelationForm("{} is a trapezoid", (_POLYGON,), corners=4),
    "isosceles_trapezoid": RelationForm("{} is an isosceles trapezoid", (_POLYGON,), corners=4),
    "kite": RelationForm("{} is a kite", (_POLYGON,), corners=4),
    "isosceles": RelationForm("{} is isosceles", (_POLYGON,)),
    "right": RelationForm("{} is a right triangle", (_POLYGON,), corners=3),
}


@dataclass(frozen=True)
class Equation:
    """Two expressions that are equal."""

    left: Expression
    right: Expression

    def __str__(self) -> str:
        return f"{self.left} = {self.right}"


@dataclass(frozen=True)
class Relation:
    """Something that holds between parts of a figure. `RELATIONS` lists the kinds."""

    kind: str
    args: tuple[Part, ...]

    def __str__(self) -> str:
        return RELATIONS[self.kind].template.format(*self.args)


Fact = Equation | Relation


def parts_of(item: Fact | Expression) -> Iterator[Part]:
    """Every part of the figure that a fact or an expression mentions."""
    if isinstance(item, Relation):
        yield from item.args
    elif isinstance(item, Equation):
        yield from parts_of(item.left)
        yield from parts_of(item.right)
    else:
        yield from (part for node in walk(item) if isinstance(node, Measure) for part in node.args)


def canonical(part: Part) -> Part:
    """One spelling for all those of a part: BA is AB, and △BCA is △ABC."""
    names = part.names
    if part.kind == "ray":
        return part
    if part.kind == "circle":
        return Part(part.kind, tuple(sorted(names)))
    turns = range(len(names)) if part.kind == "polygon" else range(1)
    spellings = [order[i:] + order[:i] for order in (names, names[::-1]) for i in turns]
    return Part(part.kind, min(spellings, default=names))


def same_quantity(first: Fact, second: Fact) -> bool:
    """Whether two facts speak of the same thing, so that one corrects the other.

    `AB = 6` and `BA = 2x` do, as do `AB ⊥ BC` and `∠CBA = 80`. `AB = 6` and `AB = CD` do not.
    """
    return _subject(first) == _subject(second)


def _subject(fact: Fact) -> Hashable:
    if isinstance(fact, Relation):
        return _relation_subject(fact)
    nodes = [*walk(_respelt(fact.left)), *walk(_respelt(fact.right))]
    if measures := frozenset(node for node in nodes if isinstance(node, Measure)):
        return measures
    return frozenset(node for node in nodes if isinstance(node, Unknown)) or fact


def _relation_subject(fact: Relation) -> Hashable:
    if fact.kind == "perpendicular":
        first, second = (set(part.points) for part in fact.args)
        if len(first & second) == 1 and len(first ^ second) == 2:
            (vertex,), (start, end) = first & second, sorted(first ^ second)
            return frozenset([Measure("angle", (Part("angle", (start, vertex, end)),))])
    parts = [canonical(part) for part in fact.args]
    return fact.kind, frozenset(parts) if RELATIONS[fact.kind].symmetric else tuple(parts)


def _respelt(expression: Expression) -> Expression:
    def respell(leaf: Expression) -> Expression:
        if not isinstance(leaf, Measure):
            return leaf
        kind = "radius" if leaf.kind == "diameter" else leaf.kind
        return Measure(kind, tuple(map(canonical, leaf.args)))

    return substitute(expression, respell)
