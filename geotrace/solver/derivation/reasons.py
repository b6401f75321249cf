"""The reason of a step that joins several statements, with nothing in it said twice."""

from __future__ import annotations

import re

from geotrace.solver.derivation.printing import listed
from geotrace.solver.derivation.wording import OF_COPIES


def once_each(reason: str) -> str:
    """The reasons for a chain of equations, with each theorem named once.

    >>> once_each("base angles, AB = AC; vertical angles; base angles, DE = DF")
    'base angles, AB = AC and DE = DF; vertical angles'
    """
    parts = reason.split("; ")
    copies = [
        part for part in parts if part == OF_COPIES or re.match("corresponding sides.*≅", part)
    ]
    conditions: dict[str, list[str]] = {}
    for part in parts:
        name, _, condition = (OF_COPIES if part in copies and copies[1:] else part).partition(", ")
        conditions.setdefault(name, []).extend([condition] if condition else [])
    return "; ".join(f"{name}, {listed(own)}" if own else name for name, own in conditions.items())


def chained(conditions: list[str]) -> list[str]:
    """Conditions with one right side as a chain.

    >>> chained(["∠A = 90°", "AB = CD", "∠B = 90°"])
    ['∠A = ∠B = 90°', 'AB = CD']
    """
    chains: dict[str, list[str]] = {}
    for condition in dict.fromkeys(conditions):
        left, sign, right = condition.partition(" = ")
        chains.setdefault(right if sign else condition, []).extend([left] if sign else [])
    return [" = ".join([*lefts, right]) for right, lefts in chains.items()]
