"""Whether an answer is right."""

from __future__ import annotations

import math

RIGHT_WITHIN = 0.01
# Floating-point slack, so that an answer exactly on a bound, or a key of 0, can be met.
SLACK = 1e-9


def is_right(answer: float | None, key: float, tolerance: float | None = None) -> bool:
    """Within `tolerance` of the key. With none: within 1%, or rounding to a key of one decimal.

    >>> is_right(2.449, 2.4), is_right(2.96, 3), is_right(None, 3)
    (True, False, False)
    """
    if answer is None or not math.isfinite(answer):
        return False
    error = abs(answer - key)
    if tolerance is not None:
        return error <= tolerance + SLACK
    one_decimal = abs(key - round(key, 1)) < SLACK < abs(key - round(key))
    return error <= RIGHT_WITHIN * abs(key) + SLACK or (one_decimal and error <= 0.05 + SLACK)
