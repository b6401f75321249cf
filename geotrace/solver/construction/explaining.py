"""Say what a problem lacks, when its facts leave the goal open."""

from __future__ import annotations

import itertools

from geotrace.algebra.expression import Expression, Measure, Unknown, angle, length
from geotrace.figure.facts import Equation, canonical
from geotrace.solver.construction.outcome import SAME_ROUNDED, Outcome, agree
from geotrace.solver.construction.residuals import leaves
from geotrace.solver.resolved import Resolved
from geotrace.solver.resolving.misfit import measured

MAX_NAMED = 4


def what_is_missing(outcome: Outcome) -> str:
    """One sentence for an open goal: the unknown or the measures that nothing fixes."""
    resolved = outcome.resolved
    assert resolved is not None
    opening = f"The facts do not determine {outcome.problem.goal}"
    given, asked = _given(resolved), leaves(resolved.goal)
    if lost := lost_unknowns(resolved):
        if word := outcome.problem.words.get(lost[0]):
            return f"The facts do not determine the {word}: nothing ties it to the shapes."
        return f"{opening}: {lost[0]} was not found in the figure."
    if _has_size(asked) and not _has_size(given):
        return f"{opening}: no length is given."
    free = [str(m) for m in _drawn_measures(resolved) if _varies(m, outcome)]
    if not free:
        return f"{opening}: a fact about it is missing."
    return f"{opening}: a measure is missing. Still free are {', '.join(free[:MAX_NAMED])}."


def lost_unknowns(resolved: Resolved) -> list[Unknown]:
    """The goal's unknowns that no fact mentions, and the numbered angles that have no place."""
    given = _given(resolved)
    return [
        leaf
        for leaf in (*leaves(resolved.goal), *given)
        if isinstance(leaf, Unknown) and (leaf not in given or leaf.name.startswith("∠"))
    ]


def _given(resolved: Resolved) -> list[Expression]:
    equations = [p.fact for p in resolved.premises if isinstance(p.fact, Equation)]
    return leaves(*(side for fact in equations for side in (fact.left, fact.right)))


def _has_size(found: list[Expression]) -> bool:
    return any(isinstance(leaf, Measure) and leaf.kind != "angle" for leaf in found)


def _drawn_measures(resolved: Resolved) -> list[Measure]:
    """The drawn angles and sides, those that share most points with the goal first."""
    measures: list[Measure] = []
    for one, other in itertools.combinations(resolved.lines, 2):
        for vertex in set(one) & set(other):
            start, end = (run[0] if run[0] != vertex else run[-1] for run in (one, other))
            measures.append(angle(start, vertex, end))
    asked = [leaf for leaf in leaves(resolved.goal) if isinstance(leaf, Measure)]
    if _has_size(list(asked)) or not asked:
        measures[:0] = [length(*pair) for run in resolved.lines for pair in itertools.pairwise(run)]
    near = {name for leaf in asked for name in leaf.args[0].names}
    same = {canonical(leaf.args[0]) for leaf in asked}
    measures = [m for m in measures if canonical(m.args[0]) not in same]
    return sorted(measures, key=lambda m: len(set(m.args[0].names) - near))


def _varies(measure: Expression, outcome: Outcome) -> bool:
    first, *others = (measured(measure, spots) or 0.0 for _, spots in outcome.variants)
    return not all(agree(first, other, SAME_ROUNDED) for other in others)
