"""Program accuracy as a module for `evaluate.load`."""

from statistics import fmean
from typing import Any

import datasets
import evaluate

from geotrace.metrics import module_base
from geotrace.metrics.programs import choice, completion, proof_match, run_beams, top_k

_INPUTS = """
Args:
    predictions: for each problem, its programs, best first.
    references: for each problem, the true answer, or the text of the true proof.
    numbers: for each problem, the numbers that its programs refer to.
    choices: for each problem, its choices. Without them `choice` is left out, and top-k asks
        whether any of the k programs gives the answer.
    k: the beams that `top_k` looks at (10).
Returns:
    `top_1`, `top_k`, `completion`, `top_3` and `choice`: means over the problems, from 0 to 1.
    `proof_top_1` and `proof_top_k`: the same over the proofs.
"""


class ProgramAccuracy(module_base.MetricWithColumns):
    columns = ("numbers", "choices")

    def _info(self) -> evaluate.MetricInfo:
        return evaluate.MetricInfo(
            description="How often geometry solution programs give the right answer when run.",
            citation="Xia et al. 2024, GeoX",
            inputs_description=_INPUTS,
            features=datasets.Features(
                predictions=datasets.List(datasets.Value("string")),
                references=datasets.Value("string"),
                numbers=datasets.List(datasets.Value("string")),
                choices=datasets.List(datasets.Value("float64")),
            ),
        )

    def stored(self, name: str, value: Any) -> Any:
        if name == "references":
            return value if isinstance(value, str) else repr(float(value))
        return [str(number) for number in value] if name == "numbers" else value

    def _compute(
        self,
        predictions: Any,
        references: Any,
        numbers: Any,
        choices: Any,
        all_numbers: Any = None,
        all_choices: Any = None,
        k: int = 10,
    ) -> dict[str, float]:
        numbers = numbers if all_numbers is None else all_numbers
        choices = choices if all_choices is None else all_choices
        values: dict[str, list[float]] = {}
        for problem in zip(predictions, references, numbers, choices, strict=True):
            for name, score in _scores(*problem, k).items():
                values.setdefault(name, []).append(score)
        return {name: fmean(scores) for name, scores in values.items()}


def _scores(beams: Any, reference: str, numbers: Any, choices: Any, k: int) -> dict[str, float]:
    try:
        answer, options = float(reference), list(choices)
    except ValueError:
        tries = {"proof_top_1": 1, "proof_top_k": k}
        return {name: proof_match(beams, reference, count) for name, count in tries.items()}
    results = run_beams((beam, list(numbers)) for beam in beams)
    return {
        "top_1": top_k(results, options, answer, 1),
        "top_k": top_k(results, options, answer, k),
        "completion": completion(results, answer),
        "top_3": completion(results, answer, tries=3),
        **({"choice": choice(results, options, answer)} if options else {}),
    }
