"""A bound on a search that is the same on every machine."""

from __future__ import annotations

import math
import time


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

    def spend(self, work: int = 1) -> None:
        self.spent += work
        if self.spent > self.limit:
            raise ExhaustedError
        if time.monotonic() > self.deadline:
            raise TimeoutError
