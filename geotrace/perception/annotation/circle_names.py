"""How a fact speaks of a drawn circle, and of its radius, diameter or circumference."""

from __future__ import annotations

from itertools import combinations

from geotrace.algebra.expression import Expression, Measure, Part, Pi, apply
from geotrace.perception.annotation.skeleton import Round, Skeleton, Span


def circle_name(skeleton: Skeleton, circle: Round) -> Part | None:
    """How a fact can name a circle, if it can."""
    if center := skeleton.center_of(circle):
        concentric = [other for other in skeleton.rounds if skeleton.center_of(other) is center]
        if len(concentric) == 1:
            return Part("circle", (center.name,))
    if len(skeleton.rounds) == 1:
        return Part("circle")
    rim = skeleton.rims[skeleton.rounds.index(circle)]
    return Part("circle", tuple(node.name for node in rim[:3])) if len(rim) >= 3 else None


def measure_of(skeleton: Skeleton, circle: Round, measure: str) -> Expression | None:
    """How a fact can speak of a circle's `radius`, `diameter` or `perimeter`, if it can."""
    if name := circle_name(skeleton, circle):
        return Measure(measure, (name,))
    center, rim = skeleton.center_of(circle), skeleton.rims[skeleton.rounds.index(circle)]
    if center and rim:
        radius = Span(center, rim[0]).measure
        factor = apply("*", 2, Pi()) if measure == "perimeter" else 2
        return radius if measure == "radius" else apply("*", factor, radius)
    for span in (Span(*pair) for pair in combinations(rim, 2)):
        if span.segment.distance_to(circle.center) <= 2 * skeleton.tolerance:
            if measure == "perimeter":
                return apply("*", Pi(), span.measure)
            return span.measure if measure == "diameter" else apply("/", span.measure, 2)
    return None
