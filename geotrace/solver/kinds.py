"""One record for each kind of relation and measure: how it is lowered, and how it is checked.

How it is written is under the same name in `figure.kinds`, since the reader needs that and may not
import the solver. This module does not import while a kind has only one of its halves.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from geotrace.algebra.expression import Expression
from geotrace.figure import kinds as written
from geotrace.figure.facts import Fact
from geotrace.solver.checking import counting as walked
from geotrace.solver.checking import measures as taken
from geotrace.solver.checking import relations as met
from geotrace.solver.resolving import counting, frame, measures, placements, relations, sides

Lowered = TypeVar("Lowered")


@dataclass(frozen=True)
class Kind(Generic[Lowered]):
    """`lower` takes the drawing's `Parts`, and `check` a `Survey` of the built figure.

    Both then take the relation's or the measure's own parts. A relation's check gives how far it
    is from holding, and a measure's gives its value.
    """

    lower: Callable[..., Lowered]
    check: Callable[..., float]


# In the order of lowering. Those that place points come first, so that the others find every
# point where it belongs.
RELATIONS: dict[str, Kind[list[Fact]]] = {
    "center": Kind(placements.center, met.center),
    "on": Kind(placements.on, met.on),
    "diameter": Kind(placements.diameter, met.diameter),
    "circumcenter": Kind(relations.circumcenter, met.circumcenter),
    "midpoint": Kind(placements.midpoint, met.midpoint),
    "tangent_at": Kind(placements.tangent, met.tangent_at),
    "tangent_inside": Kind(placements.tangent_inside, met.tangent_inside),
    "tangent_outside": Kind(placements.tangent_outside, met.tangent_outside),
    "tangent": Kind(placements.tangent, met.tangent),
    "parallelogram": Kind(relations.parallelogram(right=False, even=False), met.parallelogram),
    "rectangle": Kind(relations.parallelogram(right=True, even=False), met.rectangle),
    "rhombus": Kind(relations.parallelogram(right=False, even=True), met.rhombus),
    "square": Kind(relations.parallelogram(right=True, even=True), met.regular),
    "trapezoid": Kind(relations.trapezoid(even=False), met.trapezoid),
    "isosceles_trapezoid": Kind(relations.trapezoid(even=True), met.isosceles_trapezoid),
    "kite": Kind(relations.kite, met.kite),
    "isosceles": Kind(relations.isosceles, met.isosceles),
    "right": Kind(relations.right_angled, met.right_angled),
    "regular": Kind(relations.regular, met.regular),
    "equilateral": Kind(relations.equilateral, met.equilateral),
    "equiangular": Kind(relations.equiangular, met.equiangular),
    "polygon": Kind(relations.any_polygon, met.any_polygon),
    "incircle": Kind(placements.incircle, met.incircle),
    "centroid": Kind(relations.centroid, met.centroid),
    "incenter": Kind(relations.incenter, met.incenter),
    "orthocenter": Kind(relations.orthocenter, met.orthocenter),
    "bisects": Kind(placements.bisects, met.bisects),
    "congruent": Kind(relations.alike("congruent"), met.congruent),
    "similar": Kind(relations.alike("similar"), met.similar),
    "parallel": Kind(relations.parallel_lines, met.parallel),
    "perpendicular": Kind(relations.perpendicular_lines, met.perpendicular),
    "acute": Kind(sides.acute, met.acute),
    "obtuse": Kind(sides.obtuse, met.obtuse),
    "scalene": Kind(sides.scalene, met.scalene),
    "inside": Kind(sides.inside, met.inside),
    "outside": Kind(sides.outside, met.outside),
    "same_side": Kind(sides.same_side, met.same_side),
    "opposite_sides": Kind(sides.opposite_sides, met.opposite_sides),
    "anticlockwise": Kind(sides.anticlockwise, met.anticlockwise),
}

MEASURES: dict[str, Kind[Expression]] = {
    "length": Kind(measures.segment_length, taken.segment_length),
    "angle": Kind(measures.opening, taken.opening),
    "bearing": Kind(frame.bearing, taken.bearing),
    "abscissa": Kind(frame.abscissa, taken.abscissa),
    "ordinate": Kind(frame.ordinate, taken.ordinate),
    "reflex_angle": Kind(measures.reflex_angle, taken.reflex_angle),
    "exterior": Kind(measures.exterior, taken.exterior),
    "arc": Kind(measures.arc, taken.arc),
    "arc_length": Kind(measures.arc_length, taken.arc_length),
    "radius": Kind(measures.radius, taken.radius),
    "diameter": Kind(measures.diameter, taken.diameter),
    "perimeter": Kind(measures.perimeter, taken.perimeter),
    "area": Kind(measures.area, taken.area),
    "distance": Kind(measures.distance, taken.distance),
    "height": Kind(measures.height, taken.height),
    "side": Kind(measures.side, taken.side),
    "apothem": Kind(measures.apothem, taken.apothem),
    "scale": Kind(measures.scale, taken.scale),
    "altitude": Kind(measures.altitude, taken.altitude),
    "interior_sum": Kind(counting.interior_sum, walked.interior_sum),
    "exterior_sum": Kind(counting.exterior_sum, walked.exterior_sum),
    "each_interior": Kind(counting.each_interior, walked.each_interior),
    "each_exterior": Kind(counting.each_exterior, walked.each_exterior),
    "each_central": Kind(counting.each_central, walked.each_central),
    "diagonals": Kind(counting.diagonals, walked.diagonals),
    "fan_diagonals": Kind(counting.fan_diagonals, walked.fan_diagonals),
    "fan_triangles": Kind(counting.fan_triangles, walked.fan_triangles),
}

if _halves := (RELATIONS.keys() ^ written.RELATIONS.keys()) | (
    MEASURES.keys() ^ written.MEASURES.keys()
):
    raise ImportError(
        f"{', '.join(sorted(_halves))}: a kind needs a row in both figure.kinds and solver.kinds"
    )
