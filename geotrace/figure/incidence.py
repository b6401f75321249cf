"""Which points of a figure lie on which of its lines and circles."""

from __future__ import annotations

import math
from collections.abc import Sequence
from operator import itemgetter
from typing import TYPE_CHECKING

from geotrace.figure.geometry import Arc, Circle, Segment, bearing

if TYPE_CHECKING:
    from geotrace.figure.figure import Figure, NamedPoint

# A point this close to a line is on it, as a share of the drawing's longer side. Printed figures
# miss their own crossings by about a line's width.
ON_INK = 0.015
MIN_TOLERANCE_PIXELS = 2.0
# A printed centre dot strays further than a crossing does, as a share of the radius.
AT_CENTER = 0.12


def tolerance(figure: Figure) -> float:
    """How far, in pixels, a point may lie from a line that it is on. Margins do not count."""
    spots = [end for s in figure.segments for end in (s.start, s.end)]
    spots += [point.position for point in figure.points]
    sides = [max(axis) - min(axis) for axis in zip(*spots, strict=True)]
    sides += [2 * circle.radius for circle in figure.circles]
    return max(MIN_TOLERANCE_PIXELS, ON_INK * max(sides, default=0.0))


def points_on_segment(figure: Figure, segment: Segment) -> list[NamedPoint]:
    """The points on a segment, from its start to its end."""
    return points_on_segments(figure, [segment])[0]


def points_on_segments(figure: Figure, segments: Sequence[Segment]) -> list[list[NamedPoint]]:
    reach, placed, runs = tolerance(figure), [(p, p.position) for p in figure.points], []
    for segment in segments:
        found = [
            (segment.fraction_of(at), p) for p, at in placed if segment.distance_to(at) <= reach
        ]
        runs.append([point for _, point in sorted(found, key=itemgetter(0))])
    return runs


def points_on_circle(figure: Figure, circle: Circle | Arc) -> list[NamedPoint]:
    """The points on a circle or an arc, clockwise as seen from the leftmost direction."""
    reach = tolerance(figure)
    slack = math.degrees(2 * reach / max(circle.radius, reach))
    found = [
        p
        for p in figure.points
        if abs(math.dist(p.position, circle.center) - circle.radius) <= reach
        and (isinstance(circle, Circle) or circle.covers(bearing(circle.center, p.position), slack))
    ]
    return sorted(found, key=lambda p: (180 - bearing(circle.center, p.position)) % 360)


def center_of(figure: Figure, circle: Circle | Arc) -> NamedPoint | None:
    """The point at a circle's centre, if the figure has one there."""
    reach = max(tolerance(figure), AT_CENTER * circle.radius)
    near = [p for p in figure.points if math.dist(p.position, circle.center) <= reach]
    return min(near, key=lambda p: math.dist(p.position, circle.center), default=None)


def in_line(figure: Figure, first: Segment, second: Segment) -> bool:
    """Whether the shorter of two segments lies along the line of the longer."""
    short, long = sorted((first, second), key=lambda segment: segment.length)
    return max(long.offset_of(short.start), long.offset_of(short.end)) <= tolerance(figure)
