"""A shaded region's outline as the straight edges and the arcs that it runs along."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace

from geotrace.figure.drafting.shapes import Bend, Fill
from geotrace.figure.figure import Figure, Region
from geotrace.figure.geometry import Arc, Circle, Point, Segment, bearing, polar
from geotrace.figure.incidence import tolerance

# One bend goes no further than this many degrees, so that its ends are never the same point.
LONGEST_BEND = 200.0
HAIR_PIXELS = 0.5
# Shading is made at least this light, for black writing to show on it.
LIGHTNESS = 0.72
# Shadings that differ by this much are two. They are spread between two lightnesses, to stay two.
OTHER_TONE, DARK, PALE = 0.2, 0.48, 0.84


def lightened(regions: Sequence[Region]) -> tuple[Region, ...]:
    """Regions that lines and letters can be seen on. Dark ones stay darker than light ones.

    >>> [region.color for region in lightened([Region((), color="#000000")])]
    ['#b8b8b8']
    """
    tones = [sum(bytes.fromhex(region.color[1:])) / (3 * 255) for region in regions]
    darkest, lightest = min(tones, default=0), max(tones, default=0)
    floors = [LIGHTNESS] * len(tones)
    if darkest < LIGHTNESS and lightest - darkest > OTHER_TONE:
        floors = [DARK + (PALE - DARK) * (t - darkest) / (lightest - darkest) for t in tones]
    return tuple(map(_paler, regions, tones, floors))


def _paler(region: Region, tone: float, floor: float) -> Region:
    paler = max(0.0, 1 - (1 - floor) / max(1 - tone, 1e-6))
    levels = (round(n + paler * (255 - n)) for n in bytes.fromhex(region.color[1:]))
    return replace(region, color="#" + bytes(levels).hex())


def fill_of(figure: Figure, region: Region) -> Fill:
    outlines = region.outline, *region.holes
    return Fill(outlines, region.color, tuple(_exact(figure, o) for o in outlines if o))


def _exact(figure: Figure, outline: tuple[Point, ...]) -> tuple[Point | Bend, ...]:
    steps: list[Point | Bend] = [outline[0]]
    for start, end in zip(outline, outline[1:] + outline[:1], strict=True):
        bend, last = _bend(figure, Segment(start, end)), steps[-1]
        goes_on = (
            bend and isinstance(last, Bend) and replace(last, end=end, sweep=bend.sweep) == bend
        )
        if (
            bend
            and isinstance(last, Bend)
            and goes_on
            and abs(last.sweep + bend.sweep) <= LONGEST_BEND
        ):
            steps[-1] = replace(bend, sweep=last.sweep + bend.sweep)
        else:
            # TikZ starts an arc wherever the pen is, so that must be on the circle.
            on_circle = bend and polar(bend.center, bend.radius, bearing(bend.center, start))
            steps += [on_circle] if on_circle and math.dist(on_circle, start) > HAIR_PIXELS else []
            steps.append(bend or end)
    return tuple(steps[:-1] if steps[-1] == outline[0] else steps)


def _bend(figure: Figure, edge: Segment) -> Bend | None:
    """The arc that an edge of an outline stands for: one that it hardly leaves."""
    reach, spots = tolerance(figure), (edge.start, edge.at(0.5), edge.end)

    def miss(stroke: Segment | Circle | Arc) -> float:
        if isinstance(stroke, Segment):
            return max(map(stroke.distance_to, spots))
        if isinstance(stroke, Arc) and not stroke.covers(bearing(stroke.center, spots[1])):
            return math.inf
        return max(abs(math.dist(spot, stroke.center) - stroke.radius) for spot in spots)

    strokes: list[Segment | Circle | Arc] = [*figure.segments, *figure.circles, *figure.arcs]
    nearest = min(strokes, key=miss, default=None)
    if nearest is None or isinstance(nearest, Segment) or miss(nearest) > reach:
        return None
    sweep = bearing(nearest.center, edge.end) - bearing(nearest.center, edge.start)
    return Bend(edge.end, nearest.center, nearest.radius, math.remainder(sweep, 360))
