"""The reason of a step, with nothing in it said twice, and no unfamiliar value left out."""

from __future__ import annotations

import re

from geotrace.algebra.real import Real
from geotrace.solver.derivation.printing import listed
from geotrace.solver.derivation.wording import OF_COPIES

# The angles whose exact ratios are not learnt, but come from two that are.
_COMPOUND = {15: "45° − 30°", 75: "45° + 30°", 105: "60° + 45°", 165: "120° + 45°"}
_RATIO = re.compile(rf"(sin|cos|tan) ({'|'.join(map(str, _COMPOUND))})°")


def exact_ratios(statement: str) -> list[str]:
    """Where the surds come from, if a statement gets them from a ratio such as sin 15°.

    >>> exact_ratios("AB = 2 × tan 15° = 4 − 2√3"), exact_ratios("AB = 2 × tan 15° ≈ 0.5359")
    (['tan 15° = tan(45° − 30°) = 2 − √3'], [])
    """
    working, _, result = statement.rpartition(" = ")
    if "√" not in result or _RATIO.search(result):
        return []
    return [
        f"{kind} {size}° = {kind}({_COMPOUND[int(size)]}) = {value.replace('-', '−')}"
        for kind, size in dict.fromkeys(_RATIO.findall(working))
        if (value := getattr(Real.of(int(size)), kind)().closed_form())
    ]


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
