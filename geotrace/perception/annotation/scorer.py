"""The attachment scorer: for each kind of part, a network of one hidden layer over its features."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from importlib.resources import files

import numpy as np
from safetensors.numpy import load

from geotrace.perception.annotation.candidates import Candidate, Target

WEIGHTS_FILE = "attachment.safetensors"


def kind_of(candidate: Candidate) -> str:
    return type(candidate.target).__name__.lower()


@cache
def _weights() -> dict[str, np.ndarray]:
    stored = load((files("geotrace.checkpoints") / "recognizer" / WEIGHTS_FILE).read_bytes())
    return {name: array.astype(np.float32) for name, array in stored.items()}


def chances(candidates: Sequence[Candidate]) -> dict[Target, float]:
    """The chance that a measure belongs to each of its candidates' parts. What is missing from 1
    is the chance that it belongs to none."""
    weights = _weights()
    logits = np.zeros(len(candidates))
    for kind in set(map(kind_of, candidates)):
        rows = [row for row, candidate in enumerate(candidates) if kind_of(candidate) == kind]
        features = np.array([candidates[row].features for row in rows], np.float32)
        hidden = np.maximum(features @ weights[f"{kind}.0.weight"].T + weights[f"{kind}.0.bias"], 0)
        logits[rows] = hidden @ weights[f"{kind}.2.weight"][0] + weights[f"{kind}.2.bias"][0]
    odds = np.exp(np.minimum(logits, 50))
    total: dict[Target, float] = {}
    for candidate, chance in zip(candidates, odds / (1 + odds.sum()), strict=True):
        total[candidate.target] = total.get(candidate.target, 0.0) + float(chance)
    return total
