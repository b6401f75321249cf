"""How far a built figure is from each relation: in radians, or as a share of a length.

A relation that holds or fails outright, such as `inside`, is 0 or infinitely far.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterable, Sequence

from geotrace.algebra.expression import Part
from geotrace.figure.kinds import ARCS
from geotrace.solver.checking.survey import (
    Disc,
    Survey,
    corner_angles,
    degrees_between,
    disc_through,
    edges_round,
    enclosed,
    offset,
    share,
    side_lengths,
)

# Degrees, or shares of a length, that differ by less than this are equal but for floating point.
NOISE = 1e-6


def _unless(holds: bool) -> float:
    return 0.0 if holds else math.inf


def _spread(values: Iterable[float]) -> float:
    values = list(values)
    return 1 - min(values) / max(values)


def _sine(first: complex, second: complex) -> float:
    return math.sin(math.radians(degrees_between(first, second)))


def _cosine(first: complex, second: complex) -> float:
    return abs(math.cos(math.radians(degrees_between(first, second))))


def _off_rim(spot: complex, disc: Disc) -> float:
    return abs(abs(spot - disc.center) / disc.radius - 1)


def parallel(survey: Survey, first: Part, second: Part) -> float:
    return _sine(survey.direction(first), survey.direction(second))


def perpendicular(survey: Survey, first: Part, second: Part) -> float:
    return _cosine(survey.direction(first), survey.direction(second))


def on(survey: Survey, point: Part, carrier: Part) -> float:
    spot = survey.point(point)
    if carrier.kind == "circle":
        return min(_off_rim(spot, disc) for disc in survey.discs(carrier))
    if carrier.kind in ARCS:
        path = survey.walk(survey.parts.arc(carrier))
        return max(0.0, abs(path - spot).min() - abs(path[1] - path[0])) / abs(path - path[0]).max()
    if not carrier.points and len(survey.parts.named_lines[carrier.names[0]]) < 2:
        return 0.0
    start, end = survey.line(carrier)
    place = share(spot, start, end)
    beyond = {"segment": max(-place, place - 1), "ray": -place}.get(carrier.kind, 0.0)
    return max(abs(offset(spot, start, end)) / abs(end - start), beyond)


def center(survey: Survey, point: Part, shape: Part) -> float:
    spot = survey.point(point)
    if shape.kind == "circle":
        return min(abs(spot - disc.center) / disc.radius for disc in survey.discs(shape))
    if len(survey.polygon(shape)) == 4:
        return centroid(survey, point, shape)
    return circumcenter(survey, point, shape)


def midpoint(survey: Survey, point: Part, whole: Part) -> float:
    start, end = survey.at((whole.names[0], whole.names[-1]))
    spot = survey.point(point)
    return max(on(survey, point, whole), _spread([abs(spot - start), abs(spot - end)]))


def bisects(survey: Survey, line: Part, corner: Part) -> float:
    start, vertex, end = survey.at(survey.parts.angle(corner))
    near, far = survey.line(line)
    tips = [vertex + (arm - vertex) / abs(arm - vertex) * abs(far - near) for arm in (start, end)]
    gaps = [offset(vertex, near, far), offset(tips[0], near, far) + offset(tips[1], near, far)]
    return max(max(map(abs, gaps)) / abs(far - near), _cosine(tips[1] - tips[0], far - near))


def diameter(survey: Survey, chord: Part, shape: Part) -> float:
    start, end = survey.line(chord)
    return min(
        max(_off_rim(start, disc), abs(start + end - 2 * disc.center) / disc.radius)
        for disc in survey.discs(shape)
    )


def _touching(survey: Survey, first: Part, second: Part, signs: Sequence[int]) -> float:
    return min(
        abs(abs(a.center - b.center) - abs(a.radius + sign * b.radius)) / max(a.radius, b.radius)
        for a, b in itertools.product(survey.discs(first), survey.discs(second))
        for sign in signs
        if a != b
    )


def tangent(survey: Survey, toucher: Part, shape: Part) -> float:
    if toucher.kind == "circle":
        return _touching(survey, toucher, shape, (1, -1))
    line = survey.line(toucher)
    return min(abs(abs(offset(d.center, *line)) / d.radius - 1) for d in survey.discs(shape))


def tangent_at(survey: Survey, toucher: Part, shape: Part, point: Part) -> float:
    carrier = toucher if toucher.kind == "circle" else Part("line", survey.parts.line(toucher))
    return max(
        tangent(survey, toucher, shape), on(survey, point, shape), on(survey, point, carrier)
    )


def tangent_inside(survey: Survey, first: Part, second: Part) -> float:
    return _touching(survey, first, second, (-1,))


def tangent_outside(survey: Survey, first: Part, second: Part) -> float:
    return _touching(survey, first, second, (1,))


def _winds_round(spot: complex, polygon: Sequence[complex]) -> bool:
    turns = (
        math.copysign(degrees_between(a - spot, b - spot), offset(spot, a, b))
        for a, b in edges_round(polygon)
    )
    return abs(sum(turns)) > 180


def inside(survey: Survey, point: Part, shape: Part) -> float:
    spot = survey.point(point)
    if shape.kind == "circle":
        return _unless(any(abs(spot - d.center) < d.radius for d in survey.discs(shape)))
    return _unless(_winds_round(spot, survey.polygon(shape)))


def outside(survey: Survey, point: Part, shape: Part) -> float:
    return _unless(inside(survey, point, shape) > 0)


def same_side(survey: Survey, first: Part, second: Part, line: Part) -> float:
    one, other = (offset(survey.point(point), *survey.line(line)) for point in (first, second))
    return _unless(one * other > 0)


def opposite_sides(survey: Survey, first: Part, second: Part, line: Part) -> float:
    return _unless(same_side(survey, first, second, line) > 0)


def anticlockwise(survey: Survey, shape: Part) -> float:
    return _unless(enclosed(survey.polygon(shape)) > 0)


def _off_incenter(spot: complex, polygon: Sequence[complex], *radius: float) -> float:
    gaps = [abs(offset(spot, *edge)) for edge in edges_round(polygon)]
    return _spread([*gaps, *radius]) + _unless(_winds_round(spot, polygon))


def incircle(survey: Survey, shape: Part, polygon: Part) -> float:
    spots = survey.polygon(polygon)
    return min(_off_incenter(disc.center, spots, disc.radius) for disc in survey.discs(shape))


def incenter(survey: Survey, point: Part, shape: Part) -> float:
    return _off_incenter(survey.point(point), survey.polygon(shape))


def _matching_gaps(survey: Survey, first: Part, second: Part) -> list[float]:
    """The ratio of each side and diagonal of one polygon to its match in another."""
    one, other = (itertools.combinations(survey.at(r), 2) for r in survey.parts.pair(first, second))
    return [abs(a - b) / abs(c - d) for (a, b), (c, d) in zip(one, other, strict=True)]


def similar(survey: Survey, first: Part, second: Part) -> float:
    return _spread(_matching_gaps(survey, first, second))


def congruent(survey: Survey, first: Part, second: Part) -> float:
    return _spread([1.0, *_matching_gaps(survey, first, second)])


def centroid(survey: Survey, point: Part, shape: Part) -> float:
    polygon = survey.polygon(shape)
    return abs(survey.point(point) - sum(polygon) / len(polygon)) / max(side_lengths(polygon))


def circumcenter(survey: Survey, point: Part, shape: Part) -> float:
    return _spread(abs(spot - survey.point(point)) for spot in survey.polygon(shape))


def orthocenter(survey: Survey, point: Part, shape: Part) -> float:
    """By Euler's line: the orthocentre is the sum of the vertices, seen from the circumcentre."""
    triangle = survey.polygon(shape)
    middle, radius = disc_through(triangle)
    return abs(survey.point(point) - (sum(triangle) - 2 * middle)) / radius


def any_polygon(survey: Survey, shape: Part) -> float:
    polygon = survey.polygon(shape)
    return _unless(abs(enclosed(polygon)) > NOISE * max(side_lengths(polygon)) ** 2)


def equilateral(survey: Survey, shape: Part) -> float:
    return _spread(side_lengths(survey.polygon(shape)))


def equiangular(survey: Survey, shape: Part) -> float:
    angles = corner_angles(survey.polygon(shape))
    return max(_spread(angles), abs(sum(180 - angle for angle in angles) / 360 - 1))


def regular(survey: Survey, shape: Part) -> float:
    return max(equilateral(survey, shape), equiangular(survey, shape))


def acute(survey: Survey, shape: Part) -> float:
    return _unless(max(corner_angles(survey.polygon(shape))) < 90 - NOISE)


def obtuse(survey: Survey, shape: Part) -> float:
    return _unless(max(corner_angles(survey.polygon(shape))) > 90 + NOISE)


def right_angled(survey: Survey, shape: Part) -> float:
    return math.radians(abs(max(corner_angles(survey.polygon(shape))) - 90))


def _nearest_sides(triangle: Sequence[complex]) -> float:
    return min(map(_spread, itertools.combinations(side_lengths(triangle), 2)))


def scalene(survey: Survey, shape: Part) -> float:
    return _unless(_nearest_sides(survey.polygon(shape)) > NOISE)


def isosceles(survey: Survey, shape: Part) -> float:
    polygon = survey.polygon(shape)
    return _nearest_sides(polygon) if len(polygon) == 3 else isosceles_trapezoid(survey, shape)


def parallelogram(survey: Survey, shape: Part) -> float:
    a, b, c, d = survey.polygon(shape)
    return abs(a + c - b - d) / max(abs(a - c), abs(b - d))


def rectangle(survey: Survey, shape: Part) -> float:
    return equiangular(survey, shape)


def rhombus(survey: Survey, shape: Part) -> float:
    return equilateral(survey, shape) + any_polygon(survey, shape)


def trapezoid(survey: Survey, shape: Part) -> float:
    a, b, c, d = survey.polygon(shape)
    return math.radians(min(degrees_between(b - a, c - d), degrees_between(d - a, c - b)))


def isosceles_trapezoid(survey: Survey, shape: Part) -> float:
    a, b, c, d = survey.polygon(shape)
    return max(trapezoid(survey, shape), _spread([abs(a - c), abs(b - d)]))


def kite(survey: Survey, shape: Part) -> float:
    p, q, r, s = side_lengths(survey.polygon(shape))
    return min(max(_spread([p, q]), _spread([r, s])), max(_spread([q, r]), _spread([s, p])))
