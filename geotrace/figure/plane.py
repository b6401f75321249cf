"""The plane-geometry kit: its formulas, on complex numbers, and a point in pixels.

`to_spot` turns y upwards, so that anticlockwise as seen is positive.
"""

from __future__ import annotations

import cmath
import math
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple, TypeVar

Spots = Mapping[str, complex]
_T = TypeVar("_T")


class Point(NamedTuple):
    x: float
    y: float


def as_point(spot: complex) -> Point:
    """A complex number's two parts, with y as it is."""
    return Point(float(spot.real), float(spot.imag))


def to_spot(point: Point) -> complex:
    return complex(point[0], -point[1])


def to_spots(points: Mapping[str, Point]) -> dict[str, complex]:
    return {name: to_spot(point) for name, point in points.items()}


def to_points(spots: Spots) -> dict[str, Point]:
    return {name: Point(spot.real, -spot.imag) for name, spot in spots.items()}


def towards(degrees: float) -> complex:
    """The unit vector in this direction; multiplying by it rotates."""
    return cmath.rect(1, math.radians(degrees))


def unit(vector: complex) -> complex:
    return vector / abs(vector)


def cross(first: complex, second: complex) -> float:
    return first.real * second.imag - first.imag * second.real


def is_parallel(first: complex, second: complex, sine: float) -> bool:
    """Whether the angle between two directions has at most this sine."""
    return abs(cross(first, second)) <= sine * abs(first) * abs(second)


def between(start: complex, end: complex, fraction: float) -> complex:
    """The point that lies this fraction of the way from one point to another."""
    return start + (end - start) * fraction


def turn(start: complex, vertex: complex, end: complex) -> float:
    """The directed angle at a vertex from one point to another, in degrees from -180 to 180.

    >>> turn(1, 0, 1j)
    90.0
    """
    return math.degrees(cmath.phase((end - vertex) * (start - vertex).conjugate()))


def slant(first: complex, second: complex) -> float:
    """The angle between two lines with these directions, in degrees from 0 to 90."""
    return 90 - abs(90 - abs(turn(first, 0, second)))


def along(spot: complex, start: complex, end: complex) -> complex:
    """A point in the frame where `start` is 0 and `end` is 1."""
    return (spot - start) / (end - start) if end != start else 0j


def foot(spot: complex, start: complex, end: complex) -> complex:
    """The foot of the perpendicular from a point to a line."""
    return between(start, end, along(spot, start, end).real)


def meet(a: complex, b: complex, c: complex, d: complex) -> complex:
    """Where the lines ab and cd cross. They must not be parallel."""
    return between(a, b, cross(c - a, d - c) / cross(b - a, d - c))


def cut(start: complex, end: complex, center: complex, radius: float) -> list[complex]:
    """Where a line meets a circle, in order from `start` to `end`: twice, or not at all."""
    middle = foot(center, start, end)
    square = radius**2 - abs(middle - center) ** 2
    if square < -1e-9 * radius**2:
        return []
    half = unit(end - start) * math.sqrt(max(square, 0))
    return [middle - half, middle + half]


def incenter(a: complex, b: complex, c: complex) -> complex:
    weights = abs(b - c), abs(a - c), abs(a - b)
    return (a * weights[0] + b * weights[1] + c * weights[2]) / sum(weights)


def circumcenter(first: complex, second: complex, third: complex) -> complex:
    """The centre of the circle through three points, or their mean if they are in line."""
    apex = along(third, first, second)
    if abs(apex.imag) < 1e-9:
        return (first + second + third) / 3
    return first + (second - first) * (apex - abs(apex) ** 2) / (2j * apex.imag)


def sides(cycle: Sequence[_T]) -> list[tuple[_T, _T]]:
    """Each member of a cycle with the next."""
    return list(pairwise([*cycle, *cycle[:1]]))


def corners(cycle: Sequence[_T]) -> list[tuple[_T, _T, _T]]:
    """Each member of a cycle between its neighbours."""
    return [(cycle[i - 1], cycle[i], cycle[(i + 1) % len(cycle)]) for i in range(len(cycle))]


def signed_area(outline: Sequence[complex]) -> float:
    """A polygon's area, positive if it runs anticlockwise."""
    return sum(cross(a, b) for a, b in sides(outline)) / 2


def contains(outline: Sequence[complex], spot: complex) -> bool:
    """Whether a point is inside a polygon."""
    inside, height = False, spot.imag
    for a, b in pairwise([*outline, *outline[:1]]):
        if (a.imag > height) != (b.imag > height):
            inside ^= spot.real < (a + (b - a) * (height - a.imag) / (b.imag - a.imag)).real
    return inside


def extent(spots: Iterable[complex]) -> float:
    """The longer side of the box around some points, or 1 if they have none."""
    spots = list(spots)
    xs, ys = [spot.real for spot in spots], [spot.imag for spot in spots]
    return (max(max(xs) - min(xs), max(ys) - min(ys)) if spots else 0.0) or 1.0


def in_order(names: Iterable[str], spots: Spots) -> tuple[str, ...]:
    """Points of one line, from one end to the other."""
    names = list(dict.fromkeys(names))
    end = spots[max(names, key=lambda name: abs(spots[name] - spots[names[0]]))]
    start = spots[max(names, key=lambda name: abs(spots[name] - end))]
    return tuple(sorted(names, key=lambda name: along(spots[name], start, end).real))


def around(center: complex, names: Iterable[str], spots: Spots) -> tuple[str, ...]:
    """Points in their anticlockwise order about a centre."""
    return tuple(sorted(dict.fromkeys(names), key=lambda name: cmath.phase(spots[name] - center)))
