"""Segments, circles and arcs, in pixels: x to the right, y down. `plane` has the formulas."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from geotrace.figure import plane
from geotrace.figure.plane import Point as Point


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def center(self) -> Point:
        return Point((self.left + self.right) / 2, (self.top + self.bottom) / 2)

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top


@dataclass(frozen=True)
class Segment:
    """A whole straight run of ink. `arrows` tells of arrowheads at its start and its end."""

    start: Point
    end: Point
    dashed: bool = False
    arrows: tuple[bool, bool] = (False, False)

    @property
    def length(self) -> float:
        return math.dist(self.start, self.end)

    @property
    def spots(self) -> tuple[complex, complex]:
        return complex(*self.start), complex(*self.end)

    def at(self, fraction: float) -> Point:
        """The point that lies this fraction of the way from the start to the end."""
        return plane.as_point(plane.between(*self.spots, fraction))

    def fraction_of(self, point: tuple[float, float]) -> float:
        """Where the foot of the perpendicular from `point` falls: 0 at the start, 1 at the end."""
        return plane.along(complex(*point), *self.spots).real

    def foot_of(self, point: tuple[float, float]) -> Point:
        """The foot of the perpendicular from `point` to the endless line through the segment."""
        return plane.as_point(plane.foot(complex(*point), *self.spots))

    def distance_to(self, point: tuple[float, float]) -> float:
        """The distance from `point` to the nearest point of the segment.

        >>> Segment(Point(0, 0), Point(4, 0)).distance_to((7, 4))
        5.0
        """
        start, end = self.spots
        fraction = min(1.0, max(0.0, plane.along(complex(*point), start, end).real))
        nearest = plane.between(start, end, fraction)
        return math.dist(point, (nearest.real, nearest.imag))

    def offset_of(self, point: tuple[float, float]) -> float:
        """The distance from `point` to the endless line through the segment."""
        return math.dist(point, self.foot_of(point))


@dataclass(frozen=True)
class Circle:
    center: Point
    radius: float
    dashed: bool = False


@dataclass(frozen=True)
class Arc:
    """Part of a circle, from `start` to `end` in degrees, anticlockwise as seen.

    `start` lies in [0, 360) and `end` in (start, start + 360).
    """

    center: Point
    radius: float
    start: float
    end: float
    dashed: bool = False

    def covers(self, degrees: float, slack: float = 0.0) -> bool:
        return (degrees - self.start + slack) % 360 <= self.end - self.start + 2 * slack


def bearing(origin: tuple[float, float], target: tuple[float, float]) -> float:
    """The direction from one point to another in degrees, anticlockwise as seen, in [0, 360).

    >>> bearing((0, 0), (0, -5))
    90.0
    """
    return math.degrees(math.atan2(origin[1] - target[1], target[0] - origin[0])) % 360


def polar(center: tuple[float, float], radius: float, degrees: float) -> Point:
    """The point at this distance and `bearing` from a centre."""
    return plane.as_point(complex(*center) + radius * plane.towards(-degrees))


def line_crossing(first: Segment, second: Segment) -> Point | None:
    """Where the endless lines through two segments meet, or None if they are parallel."""
    (a, b), (c, d) = first.spots, second.spots
    if plane.is_parallel(b - a, d - c, 1e-9):
        return None
    return plane.as_point(plane.meet(a, b, c, d))


def circle_crossings(segment: Segment, circle: Circle | Arc) -> list[Point]:
    """Where the endless line through a segment meets a whole circle: two points or none."""
    if segment.length == 0:
        return []
    return list(
        map(plane.as_point, plane.cut(*segment.spots, complex(*circle.center), circle.radius))
    )


def angle_between(first: Segment, second: Segment) -> float:
    """The degrees, from 0 to 90, between two segments' lines."""
    (a, b), (c, d) = first.spots, second.spots
    return plane.slant(b - a, d - c)


def loose_ends(segment: Segment, segments: Iterable[Segment], reach: float) -> list[Point]:
    """A segment's ends that are further than `reach` from every other of the segments."""
    others = [other for other in segments if other is not segment]
    ends = segment.start, segment.end
    return [end for end in ends if all(other.distance_to(end) > reach for other in others)]
