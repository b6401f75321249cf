"""Each measure, taken on a built figure. One that has no meaning there is NaN."""

from __future__ import annotations

import math

from geotrace.algebra.expression import Part
from geotrace.solver.checking.survey import (
    Survey,
    degrees_between,
    disc_through,
    enclosed,
    offset,
    side_lengths,
)

# Lengths that should be one and the same may differ by this share, as rounded numbers make them.
ALIKE = 0.02


def _common(values: list[float]) -> float:
    return values[0] if max(values) - min(values) <= ALIKE * max(values) else math.nan


def segment_length(survey: Survey, part: Part) -> float:
    return abs(survey.direction(part))


def opening(survey: Survey, part: Part) -> float:
    if not survey.parts.has_angle(part):
        return survey.unknowns[str(part)]
    start, vertex, end = survey.at(survey.parts.angle(part))
    return degrees_between(start - vertex, end - vertex)


def reflex_angle(survey: Survey, part: Part) -> float:
    return 180 + (180 - opening(survey, part))


def exterior(survey: Survey, part: Part) -> float:
    start, vertex, end = survey.at(survey.parts.angle(part))
    return degrees_between(vertex - start, end - vertex)


def bearing(survey: Survey, part: Part) -> float:
    step = survey.direction(part)
    return round(math.degrees(math.atan2(step.real, step.imag)), 7) % 360


def abscissa(survey: Survey, part: Part) -> float:
    return survey.point(part).real


def ordinate(survey: Survey, part: Part) -> float:
    return survey.point(part).imag


def arc(survey: Survey, part: Part) -> float:
    return abs(survey.sweep(survey.parts.arc(part)))


def arc_length(survey: Survey, part: Part) -> float:
    return survey.length(survey.parts.arc(part))


def radius(survey: Survey, part: Part) -> float:
    if part.kind == "polygon":
        return disc_through(survey.polygon(part)).radius
    if part.kind == "semicircle":
        half = survey.parts.semicircle(part)
        return abs(survey.spots[half.start] - survey.spots[half.end]) / 2
    if part.kind == "circle" and len(part.names) > 1:
        return survey.discs(part)[0].radius
    return survey.disc(survey.parts.circle_of(part)).radius


def diameter(survey: Survey, part: Part) -> float:
    return radius(survey, part) + radius(survey, part)


def perimeter(survey: Survey, part: Part) -> float:
    loops = survey.parts.loops(survey.parts.region(part))
    return sum(survey.length(edge) for loop in loops for edge in loop)


def area(survey: Survey, part: Part) -> float:
    part = survey.parts.region(part)
    if part.kind == "polygon":
        return abs(enclosed(survey.polygon(part)))
    return survey.area(survey.parts.loops(part))


def distance(survey: Survey, origin: Part, target: Part) -> float:
    spots = [survey.point(origin)] if origin.kind == "point" else survey.line(origin)
    return _common([abs(offset(spot, *survey.line(target))) for spot in spots])


def height(survey: Survey, part: Part) -> float:
    apex, base = survey.parts.height(part)
    return abs(offset(survey.spots[apex], *survey.at(base)))


def altitude(survey: Survey, shape: Part, base: Part) -> float:
    return max(abs(offset(spot, *survey.line(base))) for spot in survey.polygon(shape))


def side(survey: Survey, part: Part) -> float:
    lengths = side_lengths(survey.polygon(part))
    return _common([*lengths[1:], lengths[0]])


def apothem(survey: Survey, part: Part) -> float:
    polygon = survey.polygon(part)
    center = sum(polygon) / len(polygon)
    return _common([abs(offset(center, polygon[i - 1], spot)) for i, spot in enumerate(polygon)])


def scale(survey: Survey, first: Part, second: Part) -> float:
    one, other = (sum(side_lengths(survey.at(run))) for run in survey.parts.pair(first, second))
    return one / other
