"""Points without a letter that a picture shows to be points with one."""

from __future__ import annotations

from collections.abc import Collection, Iterator

from geotrace.figure import plane
from geotrace.figure.facts import parts_of
from geotrace.figure.problem import Problem
from geotrace.solver.derivation.naming import Additions

# As shares of the picture's size: how far along a line a letter may have been put from the junction
# that it names, and how near to a point a constructed one must fall to be drawn on top of it.
BESIDE, UPON = 0.1, 0.015


def namesakes(problem: Problem, additions: Additions, spoken: Collection[str]) -> dict[str, str]:
    """The letter that each such point takes. `spoken` are the points that the steps name.
    A proof takes nothing from how its picture looks."""
    if problem.is_sketch or not problem.points or problem.claims:
        return {}
    found = dict(_junctions(problem, additions, spoken)) | dict(_feet(problem, additions, spoken))
    letters = list(found.values())
    return {name: letter for name, letter in found.items() if letters.count(letter) == 1}


def _feet(
    problem: Problem, additions: Additions, spoken: Collection[str]
) -> Iterator[tuple[str, str]]:
    """Constructed points that fall on a lettered one of which the steps say nothing."""
    drawn = plane.to_spots(problem.points)
    parents = {parent for each in additions.points.values() for parent in each}
    if parents <= {*drawn, *additions.points}:
        spots, reach = additions.placed(drawn), UPON * plane.extent(drawn.values())
        for letter in (n for n in drawn if n not in problem.unlabelled and n not in spoken):
            yield from (
                (n, letter) for n in additions.points if abs(spots[n] - drawn[letter]) < reach
            )


def _junctions(
    problem: Problem, additions: Additions, spoken: Collection[str]
) -> Iterator[tuple[str, str]]:
    """Junctions whose letter was put on a bare stretch of line beside them. The letter must measure
    no length, or else the steps must join it to a point that only the junction is joined to."""
    spots, rims = plane.to_spots(problem.points), {n for c in problem.circles for n in c.points}
    items = [*(given.fact for given in problem.facts), problem.goal]
    parts = [part for item in items if item is not None for part in parts_of(item)]
    placed = {n for p in parts for n in (p.points[1:2] if p.kind == "angle" else p.points)}
    through = {name: [run for run in problem.lines if name in run] for name in spots}
    reach = BESIDE * plane.extent(spots.values())
    for letter in (n for n in spots if n not in problem.unlabelled and n not in rims):
        if len(through[letter]) != 1 or letter in (run := through[letter][0])[:: len(run) - 1]:
            continue
        index = run.index(letter)
        name = min(run[index - 1 : index + 2 : 2], key=lambda n: abs(spots[n] - spots[letter]))
        joined = {n for other in through[name] for n in other} - set(run)
        if name in problem.unlabelled and joined and abs(spots[name] - spots[letter]) < reach:
            ends = {n for pair in additions.segments if letter in pair for n in pair}
            is_together = any({name, letter} <= set(part.points) for part in parts)
            is_meant = name not in spoken and name not in placed and bool(ends & joined)
            if is_meant or letter not in placed and not is_together:
                yield name, letter
