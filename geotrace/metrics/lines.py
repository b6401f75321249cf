"""How well the lines and circles of one picture were traced."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np
from scipy.optimize import linear_sum_assignment

from geotrace.figure.geometry import Circle, Segment
from geotrace.figure.merging import merge_collinear

# Shares of the picture's longer side: collinear segments that touch within the first are one
# line, and an end, a centre or a radius is right within the second.
MERGE_WITHIN = 0.01
RIGHT_WITHIN = 0.025
# The Slow Perception paper's frame is 20 units across, and it calls a line under 8 of them short.
FRAME = 20
SHORT = 8

Size = Sequence[float]
Lengths = Literal["all", "short", "long"]


class Score(NamedTuple):
    precision: float
    recall: float
    f1: float

    @classmethod
    def of(cls, predicted_right: Sequence[bool], truth_found: Sequence[bool]) -> Score:
        """Finding nothing where there is nothing is a perfect score."""
        if not predicted_right and not truth_found:
            return cls(1.0, 1.0, 1.0)
        precision = sum(predicted_right) / max(1, len(predicted_right))
        recall = sum(truth_found) / max(1, len(truth_found))
        both = precision + recall
        return cls(precision, recall, 2 * precision * recall / both if both else 0.0)


def _match(close: list[list[bool]], truths: int) -> tuple[list[bool], list[bool]]:
    """Pair as many as can be, one to one: which predictions and which truths found a partner."""
    table = np.array(close, bool).reshape(len(close), truths)
    pairs = [pair for pair in zip(*linear_sum_assignment(~table), strict=True) if table[pair]]
    rows, columns = {row for row, _ in pairs}, {column for _, column in pairs}
    return [k in rows for k in range(len(close))], [k in columns for k in range(truths)]


def _keep(flags: list[bool], lines: Sequence[Segment], size: Size, lengths: Lengths) -> list[bool]:
    def kind(line: Segment) -> Lengths:
        extent = ((b - a) / side for a, b, side in zip(line.start, line.end, size, strict=True))
        return "short" if FRAME * math.hypot(*extent) < SHORT else "long"

    return [flag for flag, line in zip(flags, lines, strict=True) if lengths in ("all", kind(line))]


def has_lines(truth: Sequence[Segment], size: Size, lengths: Lengths) -> bool:
    """Whether a picture has lines of these lengths, and so counts toward their mean score."""
    lines = merge_collinear(list(truth), MERGE_WITHIN * max(size))
    return any(_keep([True] * len(lines), lines, size, lengths))


def _end_error(a: Segment, b: Segment) -> float:
    return min(
        max(math.dist(a.start, b.start), math.dist(a.end, b.end)),
        max(math.dist(a.start, b.end), math.dist(a.end, b.start)),
    )


def endpoint_score(
    predicted: Sequence[Segment], truth: Sequence[Segment], size: Size, lengths: Lengths = "all"
) -> Score:
    """A line is right when both its ends lie on a true line's. `size` is (width, height)."""
    predicted, truth = (
        merge_collinear(list(lines), MERGE_WITHIN * max(size)) for lines in (predicted, truth)
    )
    close = [[_end_error(p, t) <= RIGHT_WITHIN * max(size) for t in truth] for p in predicted]
    right, found = _match(close, len(truth))
    return Score.of(_keep(right, predicted, size, lengths), _keep(found, truth, size, lengths))


def circle_score(predicted: Sequence[Circle], truth: Sequence[Circle], size: Size) -> Score:
    """A circle is right when its centre and its radius are."""
    reach = RIGHT_WITHIN * max(size)
    close = [
        [max(math.dist(p.center, t.center), abs(p.radius - t.radius)) <= reach for t in truth]
        for p in predicted
    ]
    return Score.of(*_match(close, len(truth)))


def line_iou(first: Segment, second: Segment) -> float:
    """The mean IoU of two lines' x intervals and y intervals. An axis with no extent counts 0.

    >>> line_iou(Segment((0, 0), (4, 4)), Segment((0, 0), (4, 2)))
    0.75
    """
    total = 0.0
    for axis in (0, 1):
        a, b = (sorted((line.start[axis], line.end[axis])) for line in (first, second))
        union = max(a[1], b[1]) - min(a[0], b[0])
        if union > 0:
            total += max(0, min(a[1], b[1]) - max(a[0], b[0])) / union
    return total / 2


def iou_score(
    predicted: Sequence[Segment],
    truth: Sequence[Segment],
    size: Size,
    threshold: float = 0.75,
    lengths: Lengths = "all",
) -> Score:
    """Line F1 by the Slow Perception paper's IoU, with lines merged as for `endpoint_score`."""
    predicted, truth = (
        merge_collinear(list(lines), MERGE_WITHIN * max(size)) for lines in (predicted, truth)
    )
    right, found = match_by_iou(predicted, truth, threshold)
    return Score.of(_keep(right, predicted, size, lengths), _keep(found, truth, size, lengths))


def match_by_iou(
    predicted: Sequence[Segment], truth: Sequence[Segment], threshold: float
) -> tuple[list[bool], list[bool]]:
    """Which predictions are right and which truths found, as each in turn takes the best left."""
    right, found = [], [False] * len(truth)
    for line in predicted:
        left = [(line_iou(line, true), k) for k, true in enumerate(truth) if not found[k]]
        iou, best = max(left, default=(0.0, 0))
        right.append(iou > threshold)
        if right[-1]:
            found[best] = True
    return right, found
