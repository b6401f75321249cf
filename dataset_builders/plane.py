"""Plane geometry on complex numbers, for composing figures."""

from __future__ import annotations

import cmath
import math
from collections.abc import Sequence

from geotrace.figure.geometry import Point


def turn(degrees: float) -> complex:
    """The unit vector in this direction; multiplying by it rotates."""
    return cmath.rect(1, math.radians(degrees))


def unit(vector: complex) -> complex:
    return vector / abs(vector)


def cross(first: complex, second: complex) -> float:
    return first.real * second.imag - first.imag * second.real


def along(start: complex, end: complex, fraction: float) -> complex:
    return start + (end - start) * fraction


def foot(point: complex, start: complex, end: complex) -> complex:
    """The foot of the perpendicular from a point to a line.

    >>> foot(1 + 5j, 0j, 4 + 0j)
    (1+0j)
    """
    return along(start, end, ((point - start) / (end - start)).real)


def meet(a: complex, b: complex, c: complex, d: complex) -> complex:
    """Where the lines ab and cd cross. They must not be parallel."""
    return along(a, b, cross(c - a, d - c) / cross(b - a, d - c))


def cut(start: complex, end: complex, center: complex, radius: float) -> list[complex]:
    """Where a line meets a circle, in order from `start` to `end`: twice, or not at all."""
    middle = foot(center, start, end)
    square = radius**2 - abs(middle - center) ** 2
    if square < -1e-9 * radius**2:
        return []
    half = unit(end - start) * math.sqrt(max(square, 0))
    return [middle - half, middle + half]


def circumcenter(a: complex, b: complex, c: complex) -> complex:
    first, second = (a + b) / 2, (a + c) / 2
    return meet(first, first + (b - a) * 1j, second, second + (c - a) * 1j)


def incenter(a: complex, b: complex, c: complex) -> complex:
    weights = abs(b - c), abs(a - c), abs(a - b)
    return (a * weights[0] + b * weights[1] + c * weights[2]) / sum(weights)


def sides(corners: Sequence[complex]) -> list[tuple[complex, complex]]:
    return list(zip(corners, [*corners[1:], corners[0]], strict=True))


def as_point(spot: complex) -> Point:
    return Point(float(spot.real), float(spot.imag))
