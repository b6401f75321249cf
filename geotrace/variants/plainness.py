"""Whether a solution's numbers are as plain as another's."""

from __future__ import annotations

import math
import re

from geotrace.solver.solution import Solution

# A decimal with more places than this is taken to have no end.
MOST_PLACES = 4
# An exact answer may have so many characters more than the original's.
LONGER = 3
# An answer stays between these multiples of the original's.
NEAR = (0.2, 25.0)
# What makes a number less plain than a whole one.
_SIGNS = {"root": "√", "pi": "π", "fraction": r"[0-9π]/[0-9]", "rounding": "≈", "point": r"\.[0-9]"}


def places_of(value: float) -> int | None:
    """
    >>> places_of(12.0), places_of(0.25), places_of(1 / 3)
    (0, 2, None)
    """
    fitting = (
        n for n in range(MOST_PLACES + 1) if math.isclose(value, round(value, n), rel_tol=1e-10)
    )
    return next(fitting, None)


def is_as_plain(value: float, exact: str | None, original: Solution) -> bool:
    """A whole answer stays whole, a decimal gets no longer, and 25√3 may become 14√2."""
    old = original.answer or 0.0
    if old and not NEAR[0] <= value / old <= NEAR[1]:
        return False
    if (places := places_of(old)) is not None:
        return (new := places_of(value)) is not None and new <= places
    if not original.exact or original.exact not in (original.text or ""):
        return True
    return (
        exact is not None
        and len(exact) <= len(original.exact) + LONGER
        and _signs(exact) <= _signs(original.exact)
        and _denominator(exact) <= max(9, 2 * _denominator(original.exact))
    )


def _denominator(exact: str) -> int:
    return max(map(int, re.findall("/([0-9]+)", exact)), default=1)


def works_alike(solution: Solution, original: Solution) -> bool:
    """Whether the steps are as many, and have no kind of number that the original's lack."""
    new, old = (" ".join(step.statement for step in s.steps) for s in (solution, original))
    return len(solution.steps) == len(original.steps) and _signs(new) <= _signs(old)


def _signs(text: str) -> set[str]:
    return {name for name, pattern in _SIGNS.items() if re.search(pattern, text)}
