"""Program accuracy as a module for `evaluate.load`."""

from statistics import fmean
from typing import Any

import datasets
import evaluate

from geotrace.metrics.programs import choice, completion, run_beams, top_k

_INPUTS = """
Args:
    predictions: for each problem, its programs, best first.
    references: the true answers.
    numbers: for each problem, the numbers that its programs refer to.
    choices: for each problem, its choices. Without them `choice` is left out, and top-k asks
        whether any of the k programs gives the answer.
    k: the beams that `top_k` looks at (10).
Returns:
    `top_1`, `top_k`, `completion`, `top_3` and `choice`: means over the problems, from 0 to 1.
"""


class ProgramAccuracy(evaluate.Metric):
    def _info(self) -> evaluate.MetricInfo:
        return evaluate.MetricInfo(
            description="How often geometry solution programs give the right answer when run.",
            citation="Xia et al. 2024, GeoX",
            inputs_description=_INPUTS,
            features=datasets.Features(
                predictions=datasets.List(datasets.Value("string")),
                references=datasets.Value("float64"),
            ),
        )

    def _compute(
        self,
        predictions: Any,
        references: Any,
        numbers: Any = None,
        choices: Any = None,
        k: int = 10,
    ) -> dict[str, float]:
        count = len(references)
        numbers, choices = (
            [()] * count if given is None else given for given in (numbers, choices)
        )
        if len(numbers) != count or len(choices) != count:
            raise ValueError(f"numbers and choices need one list for each of the {count} problems")
        values: dict[str, list[float]] = {}
        for beams, answer, own, offered in zip(
            predictions, references, numbers, choices, strict=True
        ):
            results, options = run_beams((beam, list(own)) for beam in beams), list(offered)
            scores = {
                "top_1": top_k(results, options, answer, 1),
                "top_k": top_k(results, options, answer, k),
                "completion": completion(results, answer),
                "top_3": completion(results, answer, tries=3),
                **({"choice": choice(results, options, answer)} if options else {}),
            }
            for name, score in scores.items():
                values.setdefault(name, []).append(score)
        return {name: fmean(scores) for name, scores in values.items()}
