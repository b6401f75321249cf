"""Turning the parser's walks into segments. Positions are in cells."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from geotrace.figure.geometry import Point, Segment
from geotrace.processing.parser_circles import sample

# Walks whose ends are this near, in cells, traced one line.
SAME_END = 2.0
# A piece this near a longer line, in cells, is part of it.
SAME_LINE = 0.9
SHORTEST = 1.5
# The least mean heat under a line, in its own direction, and the least sum of that and its starts.
LEAST_HEAT, LEAST_EVIDENCE = 0.25, 0.75


@dataclass
class _Line:
    walk: np.ndarray
    ends: np.ndarray
    score: float

    @property
    def segment(self) -> Segment:
        return Segment(Point(*self.ends[0].tolist()), Point(*self.ends[1].tolist()))


def read_lines(
    walks: Sequence[tuple[np.ndarray, float]], heat: np.ndarray, dashed: np.ndarray
) -> tuple[list[Segment], list[tuple[Point, ...]]]:
    """Each line once, and the walk that traced it. `heat` is (directions, height, width)."""
    lines: list[_Line] = []
    for walk, score in walks:
        if math.dist(walk[0], walk[-1]) >= SHORTEST:
            _add(lines, _Line(walk, walk[[0, -1]], score))
    kept: list[_Line] = []
    for line in sorted(lines, key=lambda line: -line.segment.length):
        under = float(_heat_along(line.ends, heat).mean())
        believed = under >= LEAST_HEAT and under + line.score >= LEAST_EVIDENCE
        if believed and not any(_absorbs(longer, line) for longer in kept):
            kept.append(line)
    segments = [
        Segment(s.start, s.end, bool(sample(dashed, *_spots(line.ends).T).mean() > 0.35))
        for line in kept
        for s in [line.segment]
    ]
    return segments, [tuple(Point(*point) for point in line.walk.tolist()) for line in kept]


def _add(lines: list[_Line], new: _Line) -> None:
    tips = new.ends.tolist()
    for line in lines:
        first, last = line.ends.tolist()
        near = min(SAME_END, math.dist(first, last) / 2)
        for ends, (start, end) in ((new.ends, tips), (new.ends[::-1], tips[::-1])):
            if math.dist(start, first) <= near and math.dist(end, last) <= near:
                line.ends = (line.ends * line.score + ends * new.score) / (line.score + new.score)
                line.score += new.score
                return
    lines.append(new)


def _absorbs(longer: _Line, piece: _Line) -> bool:
    """Take in a piece that overlaps the line, growing the line to cover it."""
    run = longer.segment
    low, high = sorted(run.fraction_of(end) for end in piece.ends)
    slack = 1 / run.length
    if (
        max(run.offset_of(end) for end in piece.ends) > SAME_LINE
        or low > 1 + slack
        or high < -slack
    ):
        return False
    first = low if low < -SAME_END * slack else 0.0
    last = high if high > 1 + SAME_END * slack else 1.0
    longer.ends = np.array([run.at(first), run.at(last)])
    return True


def _spots(ends: np.ndarray) -> np.ndarray:
    return np.linspace(ends[0], ends[1], max(3, math.ceil(math.dist(*ends))))


def _heat_along(ends: np.ndarray, heat: np.ndarray) -> np.ndarray:
    dx, dy = ends[1] - ends[0]
    turn = math.floor(math.atan2(dy, dx) / math.pi * len(heat))
    plane = np.maximum(heat[turn % len(heat)], heat[(turn + 1) % len(heat)])
    return sample(plane, *_spots(ends).T)
