"""Caption F1 as a module for `evaluate.load`."""

from statistics import fmean

import datasets
import evaluate

from geotrace.metrics.captions import caption_circle_score, caption_circles, caption_score
from geotrace.metrics.lines import Score

_INPUTS = """
Args:
    predictions: a formal caption for each picture, such as "Line A B C Line A D".
    references: the true captions.
Returns:
    `precision`, `recall` and `f1`: of the lines; means over the pictures, from 0 to 1.
    `circle_f1`: that of the circles, over the pictures that have any.
"""


class CaptionF1(evaluate.Metric):
    def _info(self) -> evaluate.MetricInfo:
        caption = datasets.Value("string")
        return evaluate.MetricInfo(
            description="How well formal captions name the lines of geometry figures.",
            citation="Xia et al. 2024, GeoX, for the caption format",
            inputs_description=_INPUTS,
            features=datasets.Features(predictions=caption, references=caption),
        )

    def _compute(self, predictions: list[str], references: list[str]) -> dict[str, float]:
        scores = [
            caption_score(predicted or "", truth)
            for predicted, truth in zip(predictions, references, strict=True)
        ]
        means = {name: fmean(getattr(score, name) for score in scores) for name in Score._fields}
        circles = [
            caption_circle_score(predicted or "", truth).f1
            for predicted, truth in zip(predictions, references, strict=True)
            if caption_circles(truth)
        ]
        return means | ({"circle_f1": fmean(circles)} if circles else {})
