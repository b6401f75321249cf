"""The rows of a table of lemmas."""

from __future__ import annotations

from dataclasses import replace

from geotrace.solver.derivation.theorems import Theorem, table


def argued(*rows: tuple, detour: float = 0.0) -> tuple[Theorem, ...]:
    """Each row has a theorem's name, pattern, conditions and equations. The rest are the steps of
    its argument, each a statement with its reason in square brackets. It may name a crossing
    of its own, as `drawing` tells."""
    theorems = table(*(row[:4] for row in rows), detour=detour, quiet=True)
    steps = ([line.removesuffix("]").split(" [") for line in row[4:]] for row in rows)
    return tuple(
        replace(theorem, argument=tuple((statement, reason) for statement, reason in own))
        for theorem, own in zip(theorems, steps, strict=True)
    )
