"""The GeoX paper's scores for the beams that a model wrote for one problem."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from geotrace.errors import ProgramError
from geotrace.solver.programs import execute

# How near a result must come, in the answer's units, as the benchmarks' own scripts have it.
TOP_K_WITHIN, COMPLETION_WITHIN, CHOICE_WITHIN = 0.001, 0.005, 0.05

Beam = tuple[str, Sequence[str | float]]
Results = Sequence[float | None]


def run_beams(beams: Iterable[Beam]) -> list[float | None]:
    """The result of each program on its numbers, or None where it does not execute."""
    results: list[float | None] = []
    for program, numbers in beams:
        try:
            results.append(execute(program, numbers).value)
        except ProgramError:
            results.append(None)
    return results


def _picks_answer(
    results: Results, choices: Sequence[float], answer: float, within: float
) -> bool | None:
    """Whether the first result that is one of the choices is the true one; None if none is."""
    for result in results:
        if result is not None and choices:
            nearest = min(choices, key=lambda choice: abs(choice - result))
            if abs(nearest - result) < within:
                return nearest == min(choices, key=lambda choice: abs(choice - answer))
    return None


def top_k(results: Results, choices: Sequence[float], answer: float, k: int) -> float:
    """The first of `k` beams whose result is one of the choices gives the true one."""
    return float(bool(_picks_answer(results[:k], choices or [answer], answer, TOP_K_WITHIN)))


def completion(results: Results, answer: float, tries: int = 1) -> float:
    """One of the first `tries` beams that execute gives the answer."""
    values = [result for result in results if result is not None][:tries]
    return float(any(abs(value - answer) < COMPLETION_WITHIN for value in values))


def choice(results: Results, choices: Sequence[float], answer: float) -> float:
    """The first beam near a choice gives the true one. With none, the paper guesses at random;
    this gives that guess's expected score, so that it is the same on every run."""
    right = _picks_answer(results, choices, answer, CHOICE_WITHIN)
    return 1 / len(choices) if right is None else float(right)


def proof_match(proofs: Sequence[str], reference: str, k: int) -> float:
    """One of `k` beams is the reference, token for token."""
    return float(any(proof.split() == reference.split() for proof in proofs[:k]))


def program_scores(
    results: Results, choices: Sequence[float], answer: float, k: int = 10
) -> dict[str, float]:
    """All the scores of a calculation problem. `Choice` needs choices."""
    scores = {
        "Top-1": top_k(results, choices, answer, 1),
        f"Top-{k}": top_k(results, choices, answer, k),
        "Completion": completion(results, answer),
        "Completion, top-3": completion(results, answer, tries=3),
    }
    return scores | ({"Choice": choice(results, choices, answer)} if choices else {})
