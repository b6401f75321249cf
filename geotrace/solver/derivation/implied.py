"""What a problem's premises imply so plainly that the search starts from it."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations

from geotrace.algebra.expression import (
    Expression,
    Measure,
    Number,
    Operation,
    Pi,
    Unknown,
    apply,
    is_constant,
    length,
)
from geotrace.figure.facts import Equation, Relation, canonical, parts_of
from geotrace.figure.problem import Given
from geotrace.solver.derivation.sketch import Sketch
from geotrace.solver.resolved import Premise, Resolved

# Of so many points with coordinates, every distance is worth having.
MAX_PLOTTED = 4
DISTANCE_FORMULA = "the distance formula"


def join_diameters(s: Sketch, problem: Resolved) -> None:
    """Put the radii to two parallel tangents in one line, as at the round end of a window."""
    pairs: dict[str, set[frozenset[int | None]]] = {"perpendicular": set(), "parallel": set()}
    for fact in (premise.fact for premise in problem.premises):
        if isinstance(fact, Relation) and fact.kind in pairs:
            lines = (s.line_of.get((part.names[0], part.names[-1])) for part in fact.args)
            pairs[fact.kind].add(frozenset(lines))

    def square_to(line: int) -> set[int]:
        return {
            k for pair in pairs["perpendicular"] if line in pair for k in pair if k is not None
        } - {line}

    for center, ring in s.circles:
        for a, b in combinations([point for point in ring if len(s.line(center, point)) == 2], 2):
            if s.turn(a, center, b) or s.angle(a, center, b) < 90:
                continue
            first, second = (square_to(s.line_of[center, point]) for point in (a, b))
            tangents = [(one, other) for one in first for other in second]
            if not s.joined(a, b) and any(
                frozenset(pair) in pairs["parallel"] or square_to(pair[0]) & square_to(pair[1])
                for pair in tangents
            ):
                s.join(a, center, b)


def in_radians(angle: Expression, problem: Resolved) -> Iterator[tuple[Expression, Given]]:
    """The number of radians that an angle is given as, and the fact that gives it."""
    spellings = [canonical(part) for part in parts_of(angle)] if isinstance(angle, Measure) else []
    for premise in problem.premises:
        match premise.fact:
            case Equation(
                Measure("angle", (part,)),
                Operation("*", (radians, Operation("/", (Number(180), Pi())))),
            ) if canonical(part) in spellings and is_constant(radians):
                yield radians, premise.source


def coordinates(problem: Resolved) -> dict[str, list[Unknown]]:
    """The letters for each point's coordinates."""
    letters: dict[str, list[Unknown]] = {}
    for condition in problem.conditions:
        match condition.left, condition.right:
            case Unknown() as letter, Measure("abscissa" | "ordinate", (point,)):
                letters.setdefault(point.names[0], []).append(letter)
    return letters


def position(problem: Resolved, x: Unknown, y: Unknown) -> str:
    """A point's coordinates in brackets, if both are given."""
    facts = [premise.fact for premise in problem.premises if isinstance(premise.fact, Equation)]
    given = {fact.left: str(fact.right) for fact in facts if is_constant(fact.right)}
    return f"({given[x]}, {given[y]})".replace("-", "−") if x in given and y in given else ""


def distances(problem: Resolved) -> Iterator[Premise]:
    """The distance formula for points with coordinates whose distance no fact mentions."""
    plotted = coordinates(problem)
    facts = (premise.fact for premise in problem.premises if isinstance(premise.fact, Equation))
    mentioned = {canonical(part) for fact in facts for part in parts_of(fact)}
    for a, b in combinations(plotted, 2) if len(plotted) <= MAX_PLOTTED else ():
        if canonical(length(a, b).args[0]) not in mentioned:
            gaps = (apply("-", far, near) for near, far in zip(plotted[a], plotted[b], strict=True))
            fact = Equation(
                apply("^", length(a, b), 2), apply("+", *(apply("^", g, 2) for g in gaps))
            )
            yield Premise(fact, Given(fact, "question", worded=DISTANCE_FORMULA))
