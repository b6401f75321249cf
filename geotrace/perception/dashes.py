"""Lines that are solid for a part of their way and then dashed, as an extended base is."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from geotrace.figure.figure import Figure
from geotrace.figure.geometry import Point, Segment
from geotrace.figure.incidence import points_on_segment
from geotrace.perception.ink import Ink

# A shorter piece than this share of the picture may be one dash, and a solid one has so much ink.
SHORTEST, SOLID = 0.12, 0.97


def with_dashes_apart(figure: Figure, pixels: np.ndarray) -> Figure:
    """The figure with each such line cut in two, at the point where its dashes begin."""
    stops = {
        line: [point.position for point in points_on_segment(figure, line)][1:-1]
        for line in figure.segments
        if line.dashed
    }
    if not any(stops.values()):
        return figure
    ink = Ink(pixels)
    pieces = (_pieces(ink, line, stops.get(line, [])) for line in figure.segments)
    return replace(figure, segments=tuple(piece for each in pieces for piece in each))


def _pieces(ink: Ink, line: Segment, stops: list[Point]) -> Iterator[Segment]:
    for stop in stops:
        first = Segment(line.start, stop, arrows=(line.arrows[0], False))
        second = Segment(stop, line.end, arrows=(False, line.arrows[1]))
        for solid, rest in ((first, second), (second, first)):
            is_solid = solid.length >= SHORTEST * ink.side and ink.inked_share(solid) >= SOLID
            if is_solid and ink.is_broken(rest):
                yield from (solid, replace(rest, dashed=True))
                return
    yield line
