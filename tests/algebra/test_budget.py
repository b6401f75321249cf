import contextlib

import pytest

from geotrace.algebra.budget import Allowance, Budget, ExhaustedError


def test_a_task_is_done_once_and_counted_every_time():
    budget, done = Budget(25), []

    def work(task):
        def do():
            budget.spend(8)
            done.append(task)
            return len(done)

        return budget.once({"task": task}, do)

    assert [work("a"), work("b"), work("a")] == [1, 2, 1]
    assert (done, budget.spent) == (["a", "b"], 24)
    with pytest.raises(ExhaustedError):
        work("b")


def test_the_searches_of_one_question_share_their_work_but_each_gets_some():
    allowance, limits = Allowance(), []
    for work in (0, 50, 1000, 100, 100):
        limits.append((budget := allowance.budget(100)).limit)
        with contextlib.suppress(ExhaustedError):
            budget.spend(work)
    assert limits == pytest.approx([100, 100, 75, 15, 15])
