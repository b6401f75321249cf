"""Where an arc runs smoothly into a line or another curve, their ink is one for a stretch. Either
may then be traced too far, so both are made to end where they touch."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from geotrace.figure.geometry import Arc, Circle, Point, Segment, bearing, polar
from geotrace.perception.annotation.ink import Stroke, sample
from geotrace.perception.annotation.skeleton import nearest_on
from geotrace.perception.ink import INKED, Ink

# In degrees of the arc: a miss that is too small to mend, and the largest that is mended.
LEAST_MISS, MOST_MISS = 4.0, 45.0


def with_smooth_joins(
    ink: Ink, segments: Sequence[Segment], circles: Sequence[Circle], arcs: Sequence[Arc]
) -> tuple[list[Segment], list[Arc]]:
    """The segments and the arcs, with each end that is near a smooth join moved to it."""
    lines, curves = list(segments), list(arcs)
    for index in range(len(curves)):
        for side in (0, 1):
            arc = curves[index]
            others: list[Stroke] = [*lines, *circles, *curves[:index], *curves[index + 1 :]]
            if not (join := _join(ink, arc, side, others)):
                continue
            other, degrees = join
            ends = [arc.start, arc.end]
            old, new = (polar(arc.center, arc.radius, d) for d in (ends[side], degrees))
            ends[side] = degrees
            start = ends[0] % 360
            curves[index] = replace(arc, start=start, end=start + ends[1] - ends[0])
            if isinstance(other, Segment):
                foot = other.at(other.fraction_of(new))
                if math.dist(other.start, old) <= 2 * ink.astray:
                    lines[lines.index(other)] = replace(other, start=foot)
                elif math.dist(other.end, old) <= 2 * ink.astray:
                    lines[lines.index(other)] = replace(other, end=foot)
    return lines, curves


def _join(ink: Ink, arc: Arc, side: int, others: Sequence[Stroke]) -> tuple[Stroke, float] | None:
    """The stroke that one end of an arc runs into, and the bearing at which the two touch."""
    degrees = (arc.start, arc.end)[side]
    end = polar(arc.center, arc.radius, degrees)
    for other in others:
        touch = _touching(arc, other, 1.5 * ink.astray)
        miss = math.remainder(touch - degrees, 360) if touch is not None else 0.0
        if not LEAST_MISS <= abs(miss) <= min(MOST_MISS, (arc.end - arc.start) / 3):
            continue
        spot = polar(arc.center, arc.radius, degrees + miss)
        # An end at which a third stroke arrives is a point of the figure.
        if _gap(other, spot) > 2 * ink.astray or any(
            _gap(third, end) <= ink.astray < _gap(third, spot) for third in others if third != other
        ):
            continue
        stretch = [polar(arc.center, arc.radius, degrees + miss * k / 12) for k in range(13)]
        apart = [each for each in stretch if _gap(other, each) > ink.astray]
        if len(apart) < 3 or (sample(ink.spread, np.array(apart)) > INKED).mean() < 0.5:
            return other, degrees + miss
    return None


def _gap(stroke: Stroke, spot: Point) -> float:
    return math.dist(nearest_on(stroke, spot), spot)


def _touching(arc: Arc, other: Stroke, reach: float) -> float | None:
    """The bearing from an arc's centre at which its circle touches a stroke's line or circle."""
    if isinstance(other, Segment):
        foot = other.at(other.fraction_of(arc.center))
        is_touched = abs(math.dist(foot, arc.center) - arc.radius) <= reach
        return bearing(arc.center, foot) if is_touched else None
    apart, towards = math.dist(arc.center, other.center), bearing(arc.center, other.center)
    if apart <= 4 * reach:
        return None
    if abs(abs(apart - arc.radius) - other.radius) <= reach:
        return towards
    return towards + 180 if abs(apart + arc.radius - other.radius) <= reach else None
