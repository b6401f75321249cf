"""Distances and overlaps of boxes."""

from __future__ import annotations

import math
from collections.abc import Iterable

from geotrace.figure.geometry import Box, Point


def gap_to(box: Box, point: tuple[float, float]) -> float:
    """How far a point is outside a box.

    >>> gap_to(Box(0, 0, 2, 2), (5, 6))
    5.0
    """
    x, y = point
    return math.hypot(max(box.left - x, 0, x - box.right), max(box.top - y, 0, y - box.bottom))


def reach_of(box: Box, direction: tuple[float, float]) -> float:
    """How far a box reaches from its centre along a unit direction."""
    return (abs(direction[0]) * box.width + abs(direction[1]) * box.height) / 2


def grown(box: Box, margin: float) -> Box:
    return Box(box.left - margin, box.top - margin, box.right + margin, box.bottom + margin)


def around(point: Point, margin: float) -> Box:
    return grown(Box(*point, *point), margin)


def union(boxes: Iterable[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return Box(min(lefts), min(tops), max(rights), max(bottoms))


def share_inside(box: Box, other: Box) -> float:
    """The share of a box's area that lies in another."""
    across = min(box.right, other.right) - max(box.left, other.left)
    down = min(box.bottom, other.bottom) - max(box.top, other.top)
    return across * down / (box.width * box.height) if across > 0 and down > 0 else 0.0


def window(box: Box) -> tuple[slice, slice]:
    """The rows and columns of an array that a box covers."""
    left, top, right, bottom = (max(0, round(side)) for side in box)
    return slice(top, bottom), slice(left, right)
