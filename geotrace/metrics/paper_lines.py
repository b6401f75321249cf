"""Line F1 as the authors of *Slow Perception* compute it, for comparison with their figures."""

from __future__ import annotations

from collections.abc import Sequence

from geotrace.figure.geometry import Point, Segment
from geotrace.metrics.lines import FRAME, SHORT, Lengths, Score, Size, match_by_iou

# Their frame is the picture made square, with this share of its side added all round.
MARGIN = 0.2
# Their stroke text has this many decimals.
DECIMALS = 2
# Predictions whose slopes and intercepts, in that frame, each differ by less are one line.
SAME_LINE = 1e-4


def paper_line_score(
    predicted: Sequence[Segment],
    truth: Sequence[Segment],
    size: Size | None,
    threshold: float = 0.75,
    lengths: Lengths = "all",
) -> Score:
    """Only predictions are merged, short lines are split from long before they are matched, and a
    picture with nothing to find scores 0. With no `size` the lines are in their frame already."""

    def of_length(lines: list[Segment]) -> list[Segment]:
        return [s for s in lines if lengths in ("all", "short" if s.length < SHORT else "long")]

    ours, true = of_length(_merged(_framed(predicted, size))), of_length(_framed(truth, size))
    return Score.of(*match_by_iou(ours, true, threshold)) if true else Score(0.0, 0.0, 0.0)


def _framed(lines: Sequence[Segment], size: Size | None) -> list[Segment]:
    if size is None:
        return list(lines)
    scale = FRAME / (max(size) * (1 + 2 * MARGIN))

    def moved(point: Point) -> Point:
        x, y = point.x - size[0] / 2, size[1] / 2 - point.y
        return Point(round(x * scale, DECIMALS), round(y * scale, DECIMALS))

    return [Segment(moved(line.start), moved(line.end)) for line in lines]


def _merged(lines: list[Segment]) -> list[Segment]:
    """The predictions on one line become one between their outermost ends, gaps or not."""
    groups: list[tuple[tuple[float, ...], list[Point]]] = []
    for line in lines:
        (x, y), (far_x, far_y) = line.start, line.end
        slope = None if far_x == x else (far_y - y) / (far_x - x)
        equation = (x,) if slope is None else (slope, y - slope * x)
        for other, ends in groups:
            if len(other) == len(equation) and all(
                abs(a - b) < SAME_LINE for a, b in zip(other, equation, strict=True)
            ):
                ends += [line.start, line.end]
                break
        else:
            groups.append((equation, [line.start, line.end]))
    return [Segment(min(ends), max(ends)) for _, ends in groups]
