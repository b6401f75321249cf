"""Bounds on searches that are the same on every machine."""

from __future__ import annotations

import math
import time
from collections.abc import Callable
from typing import Any, TypeVar

T = TypeVar("T")

# A search that does all its work takes about two seconds. One question gets so many of those, and
# after that each further search gets this share of its own, which is ample for an ordinary one.
FULL_SEARCHES, LEAST_SHARE = 1.25, 0.15


class ExhaustedError(Exception):
    """A search has done all the work that it was allowed."""


def check_clock(deadline: float) -> None:
    """Raise TimeoutError once `time.monotonic` has passed a deadline."""
    if time.monotonic() > deadline:
        raise TimeoutError


class Budget:
    """Counts work up to a `limit`. The `time.monotonic` deadline is only the last guard.

    >>> budget = Budget(10)
    >>> budget.spend(10)
    >>> budget.spend()
    Traceback (most recent call last):
    geotrace.algebra.budget.ExhaustedError
    """

    def __init__(self, limit: float = math.inf, deadline: float = math.inf) -> None:
        self.limit, self.deadline, self.spent = limit, deadline, 0
        self._done: list[tuple[object, Any, int]] = []

    def spend(self, work: int = 1) -> None:
        self.spent += work
        if self.spent > self.limit:
            raise ExhaustedError
        if time.monotonic() > self.deadline:
            raise TimeoutError

    def once(self, task: object, do: Callable[[], T]) -> T:
        """Do a task, or recall the result of an equal one. Its work is counted again all the same,
        so that where a search stops does not turn on what it remembers."""
        for old, result, work in self._done:
            if old == task:
                self.spend(work)
                return result
        before = self.spent
        result = do()
        self._done.append((task, result, self.spent - before))
        return result


class Allowance:
    """The work of all the searches for one question, so that its parts cannot multiply it.

    >>> allowance = Allowance()
    >>> allowance.budget(1000).spend(750)
    >>> allowance.budget(10).limit
    5.0
    """

    def __init__(self) -> None:
        self._granted: list[tuple[Budget, float]] = []

    def budget(self, work: float, deadline: float = math.inf) -> Budget:
        """The budget of a search that could do so much `work` if it were the only one."""
        used = sum(min(budget.spent / full, 1.0) for budget, full in self._granted)
        budget = Budget(work * min(max(FULL_SEARCHES - used, LEAST_SHARE), 1.0), deadline)
        self._granted.append((budget, work))
        return budget
