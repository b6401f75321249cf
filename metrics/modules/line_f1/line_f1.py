"""Line F1 as a module for `evaluate.load`."""

from statistics import fmean
from typing import Any

import datasets
import evaluate

from geotrace.metrics.lines import endpoint_score, has_lines, iou_score
from geotrace.metrics.scoring import LENGTHS, segments_of

_INPUTS = """
Args:
    predictions: for each picture, its lines as [x1, y1, x2, y2].
    references: the true lines, likewise.
    sizes: each picture's [width, height]. Without them, the coordinates are taken to be in the
        Slow Perception paper's frame, which is 20 by 20.
    threshold: the IoU that a line must exceed for the paper's F1 (0.75).
Returns:
    `endpoint_` and `iou_` followed by `precision`, `recall` and `f1`, and by `f1_short` and
    `f1_long` where there are such lines: means over the pictures, from 0 to 1.
"""


class LineF1(evaluate.Metric):
    def _info(self) -> evaluate.MetricInfo:
        lines = datasets.List(datasets.List(datasets.Value("float64")))
        return evaluate.MetricInfo(
            description="How well the straight lines of geometry figures were traced.",
            citation="Wei et al. 2024, Slow Perception",
            inputs_description=_INPUTS,
            features=datasets.Features(predictions=lines, references=lines),
        )

    def _compute(
        self, predictions: Any, references: Any, sizes: Any = None, threshold: float = 0.75
    ) -> dict[str, float]:
        sizes = [(20, 20)] * len(references) if sizes is None else sizes
        if len(sizes) != len(references):
            raise ValueError(f"{len(sizes)} sizes were given for {len(references)} pictures")
        values: dict[str, list[float]] = {}
        for predicted, true, size in zip(predictions, references, sizes, strict=True):
            ours, truth = segments_of(predicted), segments_of(true)
            for kind in LENGTHS:
                if kind != "all" and not has_lines(truth, size, kind):
                    continue
                for name, score in (
                    ("endpoint", endpoint_score(ours, truth, size, kind)),
                    ("iou", iou_score(ours, truth, size, threshold, kind)),
                ):
                    parts = score._asdict() if kind == "all" else {f"f1_{kind}": score.f1}
                    for part, value in parts.items():
                        values.setdefault(f"{name}_{part}", []).append(value)
        return {name: fmean(scores) for name, scores in values.items()}
