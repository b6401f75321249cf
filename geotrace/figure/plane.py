"""Plane geometry on complex numbers, in which anticlockwise as seen is positive."""

from __future__ import annotations

import cmath
import math
from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar

from geotrace.figure.geometry import Point

Spots = Mapping[str, complex]
_T = TypeVar("_T")


def to_spots(points: Mapping[str, Point]) -> dict[str, complex]:
    return {name: complex(x, -y) for name, (x, y) in points.items()}


def to_points(spots: Spots) -> dict[str, Point]:
    return {name: Point(spot.real, -spot.imag) for name, spot in spots.items()}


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
    return start + along(spot, start, end).real * (end - start)


def circumcenter(first: complex, second: complex, third: complex) -> complex:
    """The centre of the circle through three points, or their mean if they are in line."""
    apex = along(third, first, second)
    if abs(apex.imag) < 1e-9:
        return (first + second + third) / 3
    return first + (second - first) * (apex - abs(apex) ** 2) / (2j * apex.imag)


def sides(cycle: Sequence[_T]) -> list[tuple[_T, _T]]:
    """Each member of a cycle with the next."""
    return list(zip(cycle, [*cycle[1:], *cycle[:1]], strict=True))


def corners(cycle: Sequence[_T]) -> list[tuple[_T, _T, _T]]:
    """Each member of a cycle between its neighbours."""
    return [(cycle[i - 1], cycle[i], cycle[(i + 1) % len(cycle)]) for i in range(len(cycle))]


def signed_area(outline: Sequence[complex]) -> float:
    """A polygon's area, positive if it runs anticlockwise."""
    return sum((a.conjugate() * b).imag for a, b in sides(outline)) / 2


def contains(outline: Sequence[complex], spot: complex) -> bool:
    """Whether a point is inside a polygon."""
    inside = False
    for a, b in sides(outline):
        if (a.imag > spot.imag) != (b.imag > spot.imag):
            inside ^= spot.real < (a + (b - a) * (spot.imag - a.imag) / (b.imag - a.imag)).real
    return inside


def extent(spots: Iterable[complex]) -> float:
    """The longer side of the box around some points, or 1 if they have none."""
    axes = zip(*((spot.real, spot.imag) for spot in spots), strict=True)
    return max((max(axis) - min(axis) for axis in axes), default=0.0) or 1.0


def in_order(names: Iterable[str], spots: Spots) -> tuple[str, ...]:
    """Points of one line, from one end to the other."""
    names = list(dict.fromkeys(names))
    end = spots[max(names, key=lambda name: abs(spots[name] - spots[names[0]]))]
    start = spots[max(names, key=lambda name: abs(spots[name] - end))]
    return tuple(sorted(names, key=lambda name: along(spots[name], start, end).real))


def around(center: complex, names: Iterable[str], spots: Spots) -> tuple[str, ...]:
    """Points in their anticlockwise order about a centre."""
    return tuple(sorted(dict.fromkeys(names), key=lambda name: cmath.phase(spots[name] - center)))
