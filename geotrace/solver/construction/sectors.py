"""An undrawn sector that is known only by its sizes may be more than half of its circle."""

from __future__ import annotations

from dataclasses import replace

from geotrace.algebra.expression import Expression, Measure, Part, substitute
from geotrace.figure.facts import parts_of, with_sides
from geotrace.figure.problem import Problem, Run
from geotrace.solver.resolving.long_way import the_long_way


def minor_and_major(problem: Problem) -> list[Problem]:
    """The problem with its sector taken each way, if nothing but sizes could tell which it is."""
    parts = [part for given in problem.facts for part in parts_of(given.fact)]
    sectors = {part.names for part in parts if part.kind == "sector" and part.names}
    if problem.points or problem.goal is None or len(sectors) != 1:
        return [problem]
    (names,) = sectors
    if not all(_is_either_way(part, names) for part in parts):
        return [problem]

    def leaf_turned(leaf: Expression) -> Expression:
        is_its = isinstance(leaf, Measure) and {*leaf.args[0].names} in ({*names}, {*names[::2]})
        return the_long_way(leaf) if is_its else leaf

    def turned(expression: Expression) -> Expression:
        return substitute(expression, leaf_turned)

    major = replace(
        problem,
        facts=tuple(replace(given, fact=with_sides(given.fact, turned)) for given in problem.facts),
        goal=turned(problem.goal),
        words={turned(measure): word for measure, word in problem.words.items()},
    )
    return [problem, major]


def _is_either_way(part: Part, sector: Run) -> bool:
    """Whether a part is the sector, its arc, its circle or a radius. A chord or an angle that is
    given is the minor sector's."""
    if part.kind == "segment" and sector[1] not in part.names:
        return False
    kinds = ("sector", "arc", "circle", "segment", "point")
    return part.kind in kinds and set(part.names) <= set(sector)
