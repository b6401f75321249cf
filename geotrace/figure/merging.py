"""Joining pieces of one straight run."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterable

from geotrace.figure.geometry import Segment


def merge_collinear(segments: Iterable[Segment], reach: float) -> list[Segment]:
    """Join segments that lie on one line and touch or overlap, both to within `reach` pixels."""
    runs = sorted(segments, key=lambda segment: -segment.length)
    merged = True
    while merged:
        merged = False
        for first, second in itertools.combinations(range(len(runs)), 2):
            if whole := _joined(runs[first], runs[second], reach):
                runs[first] = whole
                del runs[second]
                merged = True
                break
    return runs


def _joined(first: Segment, second: Segment, reach: float) -> Segment | None:
    gaps = [first.distance_to(second.start), first.distance_to(second.end)]
    if min(*gaps, second.distance_to(first.start), second.distance_to(first.end)) > reach:
        return None
    ends = [
        *zip((first.start, first.end), first.arrows, strict=True),
        *zip((second.start, second.end), second.arrows, strict=True),
    ]
    start, end = max(
        itertools.combinations(ends, 2), key=lambda two: math.dist(*(e[0] for e in two))
    )
    whole = Segment(start[0], end[0], first.dashed and second.dashed, (start[1], end[1]))
    return whole if all(whole.offset_of(point) <= reach for point, _ in ends) else None
