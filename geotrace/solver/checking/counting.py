"""The measures that follow from a polygon's number of sides, taken by walking round such a one."""

from __future__ import annotations

import cmath
import math
from collections.abc import Callable

from geotrace.algebra.expression import Part
from geotrace.solver.checking.survey import Survey, corner_angles, degrees_between, edges_round

# A polygon with more sides than this takes over a tenth of a second to walk, and is not measured.
MOST_SIDES = 20_000
# A count this near to a whole number is that number, but for floating point.
WHOLE = 1e-7

Gauge = Callable[[list[complex]], float]


def _walked(gauge: Gauge) -> Callable[[Survey, Part], float]:
    """A measure of an n-gon, from the `gauge` that takes it on a regular polygon's vertices.

    A count that is left open, or found from rounded numbers, is not whole. The measure is then
    read off a cubic through the four nearest polygons' measures, each times its count.
    """

    def at(count: int) -> float:
        return gauge([cmath.rect(1, math.tau * step / count) for step in range(count)])

    def measure(survey: Survey, part: Part) -> float:
        if part.kind == "polygon":
            return gauge(survey.polygon(part))
        count = survey.unknowns[part.names[0]]
        if not 0 < count <= MOST_SIDES:
            return math.nan
        if abs(count - round(count)) < WHOLE and round(count) > 2:
            return at(round(count))
        first = max(3, math.floor(count) - 1)
        near = range(first, first + 4)
        weights = (math.prod((count - m) / (n - m) for m in near if m != n) for n in near)
        return sum(weight * n * at(n) for weight, n in zip(weights, near, strict=True)) / count

    return measure


def _turns(polygon: list[complex]) -> list[float]:
    steps = [spot - polygon[i - 1] for i, spot in enumerate(polygon)]
    return [degrees_between(steps[i - 1], step) for i, step in enumerate(steps)]


def _at_the_center(polygon: list[complex]) -> float:
    center = sum(polygon) / len(polygon)
    return degrees_between(polygon[0] - center, polygon[1] - center)


def _beyond_its_neighbours(polygon: list[complex]) -> float:
    near = {end for side in edges_round(polygon) if polygon[0] in side for end in side}
    return len(set(polygon) - near)


interior_sum = _walked(lambda polygon: sum(corner_angles(polygon)))
exterior_sum = _walked(lambda polygon: sum(_turns(polygon)))
each_interior = _walked(lambda polygon: corner_angles(polygon)[0])
each_exterior = _walked(lambda polygon: _turns(polygon)[0])
each_central = _walked(_at_the_center)
diagonals = _walked(lambda polygon: math.comb(len(polygon), 2) - len(edges_round(polygon)))
fan_diagonals = _walked(_beyond_its_neighbours)
fan_triangles = _walked(
    lambda polygon: sum(polygon[0] not in side for side in edges_round(polygon))
)
