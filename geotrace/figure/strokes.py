"""Slow Perception's gaze strokes, and the stroke text that writes them down.

The text's frame runs from −10 to 10 over the picture's width and over its height, y up. A circle's
radius is in the units of x.
"""

from __future__ import annotations

import itertools
import math
import re
from collections.abc import Iterable

from geotrace.figure.geometry import Circle, Point, Segment
from geotrace.figure.trace import Trace

FRAME = 20.0
RULERS = (4.0, 8.0, 10.0, 12.0, math.inf)
# A coordinate further out than this, in frame units, is a slip of the model and not a point.
FARTHEST = 100.0

_NUMBER = r"\s*([-+]?\d+(?:\.\d*)?)\s*"
_POINT = re.compile(rf"\s*\({_NUMBER},{_NUMBER}\)\s*")
_CIRCLE = re.compile(rf"\s*\({_NUMBER},{_NUMBER},{_NUMBER}\)\s*")


def gaze_points(segment: Segment, ruler: float) -> list[Point]:
    """Walk from one end to the other in strokes no longer than the ruler.

    >>> [p.x for p in gaze_points(Segment(Point(0, 0), Point(10, 0)), ruler=4)]
    [0.0, 4.0, 8.0, 10.0]
    """
    strokes = math.ceil(segment.length / ruler - 1e-9)
    between = [segment.at(step * ruler / segment.length) for step in range(1, strokes)]
    return [segment.at(0.0), *between, segment.at(1.0)]


def write_strokes(
    segments: Iterable[Segment], circles: Iterable[Circle], size: tuple[int, int], ruler: float
) -> str:
    """The stroke text of a figure in a picture of this width and height.

    >>> print(write_strokes([Segment(Point(40, 130), Point(100, 130))], [], (200, 200), 4))
    Line:
    (-6.0, -3.0) -- (-2.0, -3.0) -- (0.0, -3.0)
    """
    width, height = size

    def framed(point: Point) -> Point:
        return Point(FRAME * (point.x / width - 0.5), FRAME * (0.5 - point.y / height))

    rows = ["Line:"]
    for segment in segments:
        walk = gaze_points(Segment(framed(segment.start), framed(segment.end)), ruler)
        rows.append(" -- ".join(_spell(point) for point in walk))
    rounds = [_spell((*framed(c.center), FRAME * c.radius / width)) for c in circles]
    return "\n".join(rows + (["Circle:", *rounds] if rounds else []))


def read_strokes(text: str, size: tuple[int, int]) -> Trace:
    """The lines and circles of a stroke text. A broken row loses only itself."""
    width, height = size

    def placed(x: float, y: float) -> Point:
        return Point(width * (x / FRAME + 0.5), height * (0.5 - y / FRAME))

    walks, circles = [], []
    for row in re.sub("Line:|Circle:", "\n", text).splitlines():
        if (circle := _numbers(_CIRCLE, row)) and circle[2] > 0:
            circles.append(Circle(placed(*circle[:2]), circle[2] * width / FRAME))
            continue
        points = [_numbers(_POINT, part) for part in row.split("--")]
        if all(points) and points[0] != points[-1]:
            walks.append(tuple(itertools.starmap(placed, points)))
    segments = tuple(Segment(walk[0], walk[-1]) for walk in walks)
    return Trace(segments=segments, circles=tuple(circles), strokes=tuple(walks))


def _spell(numbers: Iterable[float]) -> str:
    return "(" + ", ".join(str(round(number, 2) + 0.0) for number in numbers) + ")"


def _numbers(pattern: re.Pattern[str], text: str) -> list[float]:
    match = pattern.fullmatch(text)
    numbers = [float(group) for group in match.groups()] if match else []
    return numbers if all(abs(number) <= FARTHEST for number in numbers) else []
