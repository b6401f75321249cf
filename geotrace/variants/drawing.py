"""The picture of a variant."""

from __future__ import annotations

import math
from dataclasses import replace

from geotrace.figure.figure import Figure
from geotrace.figure.problem import Given
from geotrace.language.posing import pose
from geotrace.solver.construction import Construction, construct
from geotrace.solver.construction.assumptions import squared_up
from geotrace.solver.derivation.naming import Additions
from geotrace.solver.illustration import illustrate
from geotrace.variants.labelling import labelled
from geotrace.variants.redrawing import redrawn


def picture_of(question: str, figure: Figure | None) -> Figure | None:
    """The figure drawn to its new measures; with none, the one that the words describe.

    There is none if the writing does not fit.
    """
    problem = pose(figure, question)
    built = _kept_square(construct(problem)) if figure else construct(problem)
    if built.resolved is None:
        return None
    if figure:
        return labelled(redrawn(figure, built.problem, built.resolved), figure)
    described = built.problem if problem.points else replace(built.problem, points={})
    sketch = illustrate(described, built.resolved, Additions(), {})
    return sketch and labelled(sketch, sketch)


def _kept_square(built: Construction) -> Construction:
    """Lines that were drawn level and upright stay so, where the facts leave them free to."""
    problem = built.problem
    if built.value is None or not (square := [Given(f, "assumed") for f in squared_up(problem)]):
        return built
    other = construct(replace(problem, facts=(*problem.facts, *square)))
    is_same = other.value is not None and math.isclose(other.value, built.value, rel_tol=1e-6)
    return other if is_same and other.is_exact and not other.caveats else built
