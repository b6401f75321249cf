import pytest

from geotrace.algebra.budget import Budget, ExhaustedError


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
