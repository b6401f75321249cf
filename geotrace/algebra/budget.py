"""A bound on a search that is the same on every machine."""

from __future__ import annotations

import math
import time
from collections.abc import Callable
from typing import Any, TypeVar

T = TypeVar("T")


class ExhaustedError(Exception):
    """A search has done all the work that it was allowed."""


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
