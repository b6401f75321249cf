"""Refute a claim with a figure in which it is plain to see that it fails."""

from __future__ import annotations

import copy
import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations, pairwise

from geotrace.algebra.expression import Measure, angle, is_constant
from geotrace.figure import plane
from geotrace.figure.drawing import Unresolved
from geotrace.figure.facts import Equation, Fact, Relation, parts_of
from geotrace.figure.problem import Problem, Run
from geotrace.solver import kinds, verdict
from geotrace.solver.checking.check import holds, measure
from geotrace.solver.construction import Construction
from geotrace.solver.construction.sketching import missing_points
from geotrace.solver.derivation.naming import Additions
from geotrace.solver.derivation.printing import listed
from geotrace.solver.derivation.wording import stated
from geotrace.solver.presenting import present
from geotrace.solver.proving import figures
from geotrace.solver.proving.counterexamples import SLACK, coincident
from geotrace.solver.resolved import Resolved
from geotrace.solver.solution import Solution

# The eye is convinced by a miss of the first share, and a figure is judged by which it exceeds.
MISSES = [0.3 * 0.85**n for n in range(30)]
# There is room for writing while points are this share of the figure's size apart, and corners are
# so many degrees from flat.
APART, OPEN = 0.2, 25.0
# The search for a plainer figure takes at most so many rounds, with these shakes in each.
ROUNDS, SHAKES = 6, [0.3, -0.3, 0.15, -0.15] * 3
# Values are shown to this many significant figures, or to as many more as tell them apart.
FIGURES = 3
# Shapes that any of several corners or sides may make, so that no one measure refutes them.
_OF_ANY_PART = ("right", "isosceles", "trapezoid", "isosceles_trapezoid", "kite")


def plainest(claim: Fact, failing: Sequence[Resolved], deadline: float) -> Resolved:
    """A figure, at or near one of those in which a claim fails, that shows the failure best."""

    def merit(figure: Resolved) -> float:
        if holds(claim, figure, SLACK):
            return -1.0
        return next((m for m in MISSES if not holds(claim, figure, m)), SLACK) * _room(figure)

    best = max(failing, key=merit)
    for _ in range(ROUNDS):
        if merit(best) >= MISSES[0]:
            break
        better = max([best, *figures.nearby(best, deadline, SHAKES)], key=merit)
        if better is best:
            break
        best = better
    return best


def _room(figure: Resolved) -> float:
    """1 for a figure with room for its writing, and less for one that is cramped or flat."""
    spots = plane.to_spots(figure.points)
    size = plane.extent(spots.values()) or 1.0
    gaps = [abs(a - b) / size / APART for a, b in combinations(spots.values(), 2)]
    corners = (corner for polygon in figure.polygons for corner in plane.corners(polygon))
    turns = (abs(plane.turn(*(spots[name] for name in corner))) for corner in corners)
    least = min([1.0, *gaps, *(min(turn, 180 - turn) / OPEN for turn in turns)])
    return round(max(least, 0.1) ** 2, 2)


def refuted(posed: Problem, built: Construction, claim: Fact, doubts: Sequence[str]) -> Solution:
    """The verdict on a claim that fails in a built figure, which is drawn with its lines."""
    figure = built.resolved
    assert figure is not None
    loose = [] if posed.points else _loose_points(built.problem, claim)
    if loose:
        doubts = [*doubts, f"Nothing says where {listed(loose)} {'are' if loose[1:] else 'is'}."]
    if posed.unread or loose:
        reason = " ".join([*doubts, f"{stated(claim)} does not follow from the rest."])
        return present(
            verdict.unsolved(built.problem, reason), posed, replace(built, resolved=None)
        )
    sides = (claim.left, claim.right) if isinstance(claim, Equation) else ()
    is_lacking = any(math.isnan(measure(side, figure)) for side in sides)
    doubts = [*built.caveats, *doubts, *_collapses(claim, figure)]
    if is_lacking:
        reason = f"{stated(claim)} speaks of something that the figure lacks."
    else:
        where = next((f", where {words}" for words in _failures(claim, figure)), "")
        verb = "fails as the question was read" if doubts else "is false"
        reason = f"The claim that {stated(claim)} {verb}: this figure meets the facts{where}."
    absent = [n for n in missing_points(posed) if n not in " ".join(built.assumed).split()]
    if posed.points and not posed.is_sketch and absent:
        reason += f" The picture has no point {', '.join(absent)}."
    solution = verdict.unsolved(built.problem, " ".join([reason, *doubts]))
    solution = replace(solution, is_refuted=not (is_lacking or doubts))
    # The picture is not what refutes the claim, so the constructed figure is shown in its place.
    redrawn = replace(built, problem=replace(built.problem, is_sketch=True))
    return present(solution, posed, redrawn, Additions(segments=tuple(_lines(claim))))


def _loose_points(problem: Problem, claim: Fact) -> list[str]:
    """The points that a claim speaks of, and no fact does."""
    placed = {name for g in problem.facts for part in parts_of(g.fact) for name in part.points}
    return sorted({name for part in parts_of(claim) for name in part.points} - placed)


def _collapses(claim: Fact, figure: Resolved) -> Iterator[str]:
    named = {name for part in parts_of(claim) for name in part.points}
    for first, second in coincident(figure):
        if named >= {first, second}:
            yield f"In that figure, {first} and {second} are one point."


def _lines(claim: Fact) -> Iterator[Run]:
    for part in parts_of(claim):
        if part.kind == "polygon":
            yield from plane.sides(part.points)
        elif part.kind in ("segment", "angle"):
            yield from pairwise(part.points)


def _failures(claim: Fact, figure: Resolved) -> Iterator[str]:
    """The measures that show a claim to fail, for each part of it that does, the worst first."""
    facts = [claim]
    if isinstance(claim, Relation) and claim.kind in _OF_ANY_PART:
        corners = plane.corners(claim.args[0].points)
        if claim.kind in ("right", "isosceles") and len(claim.args[0].points) == 3:
            sizes = sorted(measure(angle(*corner), figure) for corner in corners)
            near = [90.0] * 3 if claim.kind == "right" else [sizes[1], sizes[0], sizes[1]]
            texts = (f"{_told_apart(*pair)[0]}°" for pair in zip(sizes, near, strict=True))
            yield f"its angles are {listed(list(texts))}"
        return
    if isinstance(claim, Relation):
        try:
            facts = kinds.RELATIONS[claim.kind].lower(copy.deepcopy(figure.parts), *claim.args)
        except Unresolved:
            return
    facts = [fact for fact in facts if not holds(fact, figure, SLACK)]
    for fact in sorted(facts, key=lambda f: sum(holds(f, figure, miss) for miss in MISSES)):
        if isinstance(fact, Equation):
            yield from _values(fact, figure)
        elif isinstance(fact, Relation) and fact.kind in ("parallel", "perpendicular"):
            spots = plane.to_spots(figure.points)
            if all(spots.keys() >= set(part.points) for part in fact.args):
                slant = plane.slant(*(spots[p.points[-1]] - spots[p.points[0]] for p in fact.args))
                degrees = _told_apart(slant, 90.0 * (fact.kind == "perpendicular"))[0]
                yield f"the angle between {fact.args[0]} and {fact.args[1]} is {degrees}°"


def _values(fact: Equation, figure: Resolved) -> Iterator[str]:
    sides = fact.left, fact.right
    values = [measure(side, figure) for side in sides]
    if not any(map(math.isnan, values)):
        yield " and ".join(
            f"{side} = {text}{'°' * (isinstance(side, Measure) and side.kind == 'angle')}"
            for side, text in zip(sides, _told_apart(*values), strict=True)
            if not is_constant(side)
        )


def _told_apart(first: float, second: float) -> list[str]:
    """
    >>> _told_apart(12.0546, 17.3996), _told_apart(90.00585, 90)
    (['12.1', '17.4'], ['90.01', '90'])
    """
    for count in range(FIGURES, 10):
        texts = [f"{float(f'{round(value, 9):.{count}g}') + 0:.10g}" for value in (first, second)]
        if texts[0] != texts[1]:
            break
    return texts
