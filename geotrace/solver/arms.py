"""Name angles by the ends of their arms, so that no point gets a letter only for lying on one, as
where the arc of an angle meets a side."""

from __future__ import annotations

from collections.abc import Container

from geotrace.algebra.records import replace
from geotrace.figure.facts import Fact, parts_of
from geotrace.figure.lettering import renamed
from geotrace.figure.problem import Problem, Run
from geotrace.solver.construction import Construction
from geotrace.solver.solution import Solution


def by_ends(
    solution: Solution, built: Construction, spoken: Container[str]
) -> tuple[Solution, Construction]:
    """The listed facts and those of the figure, with no arm named by an idle point. The points that
    are `spoken` of in the steps are kept."""
    if built.resolved is None or not (angles := _respellings(built.problem, spoken)):
        return solution, built

    def in_text(text: str) -> str:
        words = {"∠" + "".join(old): "∠" + "".join(new) for old, new in angles.items()}
        return " ".join(words.get(word, word) for word in text.split(" "))

    def in_fact(fact: Fact) -> Fact:
        own = [part.names for part in parts_of(fact) if part.names in angles]
        return (
            renamed(fact, dict(zip(own[0], angles[own[0]], strict=True))) if len(own) == 1 else fact
        )

    facts = tuple(replace(each, fact=in_text(each.fact)) for each in solution.facts)
    premises = tuple(replace(each, fact=in_fact(each.fact)) for each in built.resolved.premises)
    resolved = replace(built.resolved, premises=premises)
    return replace(solution, facts=facts), replace(built, resolved=resolved)


def _respellings(problem: Problem, spoken: Container[str]) -> dict[Run, Run]:
    items = [*(given.fact for given in problem.facts), *problem.claims, problem.goal]
    parts = [part for item in items if item is not None for part in parts_of(item)]
    angles = [part.names for part in parts if part.kind == "angle" and len(part.points) == 3]
    needed = {name for part in parts if part.kind != "angle" for name in part.points}
    needed.update(vertex for _, vertex, _ in angles)

    def end(vertex: str, name: str) -> str:
        runs = [run for run in problem.lines if name in run[1:-1] and vertex in run]
        if not runs or name in spoken or name in needed or name not in problem.unlabelled:
            return name
        return runs[0][-1] if runs[0].index(vertex) < runs[0].index(name) else runs[0][0]

    found = {(a, v, b): (end(v, a), v, end(v, b)) for a, v, b in angles}
    return {old: new for old, new in found.items() if old != new}
