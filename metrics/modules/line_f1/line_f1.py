"""Line F1 as a module for `evaluate.load`."""

from statistics import fmean
from typing import Any

import datasets
import evaluate

from geotrace.metrics import module_base
from geotrace.metrics.lines import endpoint_score, has_lines, iou_score
from geotrace.metrics.paper_lines import paper_line_score
from geotrace.metrics.scoring import LENGTHS, segments_of

_INPUTS = """
Args:
    predictions: for each picture, its lines as [x1, y1, x2, y2].
    references: the true lines, likewise.
    sizes: each picture's [width, height]. Without them, the coordinates are taken to be in the
        Slow Perception paper's frame, which is 20 by 20.
    threshold: the IoU that a line must exceed for the paper's F1 (0.75).
Returns:
    `endpoint_`, `iou_` and `paper_` followed by `precision`, `recall` and `f1`, and by `f1_short`
    and `f1_long`: means over the pictures, from 0 to 1.
"""


class LineF1(module_base.MetricWithColumns):
    columns = ("sizes",)

    def _info(self) -> evaluate.MetricInfo:
        lines = datasets.List(datasets.List(datasets.Value("float64")))
        return evaluate.MetricInfo(
            description="How well the straight lines of geometry figures were traced.",
            citation="Wei et al. 2024, Slow Perception",
            inputs_description=_INPUTS,
            features=datasets.Features(predictions=lines, references=lines, sizes=lines.feature),
        )

    def _compute(
        self,
        predictions: Any,
        references: Any,
        sizes: Any,
        all_sizes: Any = None,
        threshold: float = 0.75,
    ) -> dict[str, float]:
        sizes = sizes if all_sizes is None else all_sizes
        if len(sizes) != len(references):
            raise ValueError(f"{len(sizes)} sizes were given for {len(references)} pictures")
        values: dict[str, list[float]] = {}
        for predicted, true, given in zip(predictions, references, sizes, strict=True):
            ours, truth = segments_of(predicted), segments_of(true)
            pixels = tuple(given) or None
            size = pixels or (20, 20)
            for kind in LENGTHS:
                scores = {"paper": paper_line_score(ours, truth, pixels, threshold, kind)}
                if kind == "all" or has_lines(truth, size, kind):
                    scores["endpoint"] = endpoint_score(ours, truth, size, kind)
                    scores["iou"] = iou_score(ours, truth, size, threshold, kind)
                for name, score in scores.items():
                    parts = score._asdict() if kind == "all" else {f"f1_{kind}": score.f1}
                    for part, value in parts.items():
                        values.setdefault(f"{name}_{part}", []).append(value)
        return {name: fmean(each) for name, each in values.items()}
