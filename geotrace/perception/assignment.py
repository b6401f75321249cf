"""The cheapest matching of rows to columns. scipy's would add half a second to every start."""

from __future__ import annotations

import numpy as np
from lap import lapjv


def linear_sum_assignment(costs: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The rows and the columns of the pairs, as many as the shorter side has. Costs are finite.

    >>> linear_sum_assignment(np.array([[1, 2, 9], [1, 5, 9]]))[1].tolist()
    [1, 0]
    """
    if not costs.size:
        return np.zeros(0, int), np.zeros(0, int)
    columns = lapjv(costs.astype(np.float64), extend_cost=True)[1]
    rows = np.flatnonzero(columns >= 0)
    return rows, columns[rows].astype(int)
