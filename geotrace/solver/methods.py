"""Say so when a working does without the method that its question names."""

from __future__ import annotations

import re
from collections.abc import Sequence

from geotrace.figure.problem import CONGRUENCE_TESTS, Method
from geotrace.solver.derivation.printing import after
from geotrace.solver.solution import Step

# What each method is called, and what shows in a step that uses it.
_METHODS: dict[Method, tuple[str, str]] = {
    "sine rule": ("the sine rule", "sine rule"),
    "cosine rule": ("the cosine rule", "cosine rule"),
    "pythagoras": ("Pythagoras' theorem", "Pythagoras|distance formula"),
    "heron": ("Heron's formula", "Heron"),
    "similarity": (
        "similarity or a proportion",
        r"similar|∼|proportion|scale|^(?!.*\b(?:sin|cos|tan)(?![a-z])).*(?:ratio|/.* = .*/)",
    ),
    "trigonometry": ("trigonometry", r"\b(?:sin|cos|tan)(?![a-z])"),
    "distance formula": ("the distance formula", "distance formula"),
    **{test: (test, rf"\b{test}\b") for test in CONGRUENCE_TESTS},
}


def uses(steps: Sequence[Step], method: Method | None) -> bool:
    return method is None or any(re.search(_METHODS[method][1], str(step)) for step in steps)


def with_notice(steps: tuple[Step, ...], method: Method | None) -> tuple[Step, ...]:
    """The steps, after one that says that they do not use the method, if they do not."""
    if method is None or not steps or uses(steps, method):
        return steps
    notice = f"This working does not use {_METHODS[method][0]}, which the question asks for"
    return after([Step(notice, "no working by that method was found")], steps)
