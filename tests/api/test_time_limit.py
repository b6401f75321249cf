"""The time limit covers the corrections and a chat model's restatements."""

import time
from pathlib import Path

import pytest

import geotrace
from geotrace.restating import restatement

FIGURE = Path(geotrace.example("tangent").image).with_suffix(".json")
LONG_SUM = "AP = " + "1 + " * 900 + "1"
DUTCH = "Een tuin is 12 m lang en 5 m breed. Hoe lang is de diagonaal?"
OPEN = "AB = 12 m\nBC = 5 m\nFind AC"


@pytest.mark.parametrize(
    "figure, facts",
    [
        (None, [LONG_SUM] * 20),
        (FIGURE, [LONG_SUM] * 20),
        (None, [f"AP = {size}" for size in range(1, 50_000)]),
        (FIGURE, ["join OP", "remove OP"] * 5000),
    ],
    ids=["long facts", "long facts on a figure", "many facts", "many edits"],
)
def test_corrections_do_not_run_past_the_time_limit(figure, facts):
    geotrace.solve(figure, "AP = 3. Find AP.")
    started = time.process_time()
    solution = geotrace.solve(figure, "Find AP.", facts=facts, time_limit=0.2)
    assert (solution.status, solution.reason) == (
        "unsolved",
        "The time limit of 0.2 s was reached.",
    )
    assert time.process_time() - started < 2


@pytest.fixture
def slow_solver(monkeypatch):
    """A clock that only moves when it is told to, and by 4 s while a restatement is solved."""
    clock, allowances, solve = [0.0], [], restatement.solve_problem

    def slowly(problem, **options):
        allowances.append(options["allowance"])
        solution = solve(problem, **options)
        clock[0] += 4
        return solution

    monkeypatch.setattr(time, "monotonic", lambda: clock[0])
    monkeypatch.setattr(restatement, "solve_problem", slowly)
    return clock, allowances


def test_a_reader_s_tries_share_one_time_limit_and_one_allowance(slow_solver):
    solution = geotrace.solve(DUTCH, reader=lambda *_: OPEN, time_limit=7)
    assert solution.reason.endswith("The reader did not help: the time limit of 7 s was reached.")
    first, second = slow_solver[1]
    assert first is second


def test_the_wait_for_a_reader_is_not_counted(slow_solver):
    replies = [OPEN, f"ABCD is a rectangle\n{OPEN}"]

    def reader(*_):
        slow_solver[0][0] += 20
        return replies.pop(0)

    assert geotrace.solve(DUTCH, reader=reader, time_limit=7).answer == 13
