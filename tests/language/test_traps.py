"""Model-written questions that invite a mistake. Where `answer` is null, no number is right."""

import json
from pathlib import Path

import pytest

import geotrace

LINES = Path(__file__).with_name("traps.jsonl").read_text("utf-8").splitlines()
TRAPS = [json.loads(line) for line in LINES]


@pytest.mark.parametrize("trap", TRAPS, ids=lambda trap: trap["id"])
def test_no_wrong_answer_is_verified(trap):
    solution = geotrace.solve(question=trap["question"])
    if solution.status == "verified":
        assert trap["answer"] is not None, solution.text
        assert solution.answer == pytest.approx(trap["answer"])
