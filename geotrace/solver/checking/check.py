"""Check a built figure against each fact as it was stated, and measure its goal."""

from __future__ import annotations

import math
from collections.abc import Iterator

from geotrace.algebra.expression import Expression, Measure, Operation, Pi, Unknown, evaluate, walk
from geotrace.errors import FactError
from geotrace.figure import plane
from geotrace.figure.drawing import Unresolved
from geotrace.figure.facts import Equation, Fact, Relation
from geotrace.figure.problem import Problem
from geotrace.solver import kinds
from geotrace.solver.checking.survey import Survey
from geotrace.solver.resolved import Resolved
from geotrace.solver.resolving.long_way import LongWays

# How far a fact may be from holding, as a share or in radians: in an exact figure, and in one
# that was built to rounded numbers.
SLACK_EXACT, SLACK_ROUNDED = 2e-5, 0.04
# A count may miss a whole number by this share, as it does from an angle given to two decimals.
COUNT_SLACK = 1e-4
# A figure cannot be measured if it lacks a point or an unknown, or two of its points coincide.
_UNMEASURABLE = (Unresolved, FactError, KeyError, ArithmeticError, ValueError)


def measure(expression: Expression, built: Resolved) -> float:
    """An expression's value in a built figure, or NaN if it has none there."""
    survey = Survey(built)
    values: dict[Expression, float] = {Pi(): math.pi * survey.pi_share}
    try:
        for node in walk(expression):
            if isinstance(node, Measure):
                values[node] = kinds.MEASURES[node.kind].check(survey, *node.args)
            elif isinstance(node, Unknown):
                values[node] = built.unknowns[node.name]
        return evaluate(expression, values)
    except _UNMEASURABLE:
        return math.nan


def holds(fact: Fact, built: Resolved, slack: float = SLACK_EXACT) -> bool:
    """Whether a built figure meets a fact that is put in words."""
    assert built.parts is not None
    return _is_met(LongWays(built.parts).fact(fact), built, slack)


def _is_met(fact: Fact, built: Resolved, slack: float) -> bool:
    if isinstance(fact, Relation):
        try:
            return kinds.RELATIONS[fact.kind].check(Survey(built), *fact.args) <= slack
        except _UNMEASURABLE:
            return False
    left, right = measure(fact.left, built), measure(fact.right, built)
    size = _size(fact.left, fact.right, built=built)
    if isinstance(fact, Equation):
        if isinstance(fact.left, Measure) and fact.left.kind == "bearing":
            right %= 360
        return abs(left - right) <= slack * size
    if fact.op == "≤":
        return left <= right + slack * size
    return left < right if fact.op == "<" else abs(left - right) > SLACK_EXACT * size


def _size(*sides: Expression, built: Resolved) -> float:
    """What an error in some expressions is a share of: the largest of their terms."""
    sizes = [0.0]
    terms = list(sides)
    for term in terms:
        if isinstance(term, Operation) and term.op in ("+", "-"):
            terms += term.args
        else:
            sizes.append(abs(measure(term, built)))
    nodes = [node for side in sides for node in walk(side)]
    kinds_in = {node.kind for node in nodes if isinstance(node, Measure)}
    can_be_zero = kinds_in <= {"abscissa", "ordinate", "bearing"} or not all(sizes[1:])
    return max(*sizes, 1.0 if can_be_zero else 0.0)


def _has_a_sliver(built: Resolved) -> bool:
    """In so thin a polygon, an error within the slack can hide a contradiction."""
    at = Survey(built).at
    corners = (corner for polygon in built.polygons for corner in plane.corners(at(polygon)))
    return any(abs(plane.turn(*corner)) < math.degrees(SLACK_ROUNDED) * 1.5 for corner in corners)


def _impossible_values(problem: Problem, built: Resolved, slack: float) -> Iterator[str]:
    """An angle with no place in the figure, and a count, are bare unknowns to the construction."""
    for name, value in built.unknowns.items():
        if name.startswith("∠") and value < -slack:
            yield f"The facts make {name} negative."
        if name in problem.whole and abs(math.remainder(value, 1)) > COUNT_SLACK * value + slack:
            yield f"The facts make a count {value:.6g}, which is not a whole number."


def faults(problem: Problem, built: Resolved, value: float, is_exact: bool) -> Iterator[str]:
    """What the built figure fails to bear out, each as a sentence. `value` is the goal's."""
    assert built.parts is not None and problem.goal is not None
    slack = SLACK_EXACT if is_exact else SLACK_ROUNDED
    long_ways = LongWays(built.parts)
    for given in problem.facts:
        meant = long_ways.fact(given.fact, given.origin)
        if given not in built.parts.set_aside and not _is_met(meant, built, slack):
            yield f"The figure that was built does not bear out {given}."
    if not is_exact and _has_a_sliver(built):
        yield "The facts nearly hold only in a figure that is all but flat."
    yield from _impossible_values(problem, built, slack)
    goal = long_ways.expression(problem.goal)
    measured = measure(goal, built)
    if not abs(measured - value) <= slack * _size(goal, built=built) + 1e-9:
        found = "nothing" if math.isnan(measured) else f"{measured:.6g}"
        yield f"Measuring {problem.goal} in the figure that was built gives {found}."
