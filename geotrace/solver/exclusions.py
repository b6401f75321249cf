"""The step that rules out the other way to read an isosceles triangle's sides or angles."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from geotrace.algebra.expression import Measure, is_constant
from geotrace.algebra.real import Real, exactly
from geotrace.figure import plane
from geotrace.figure.facts import Equation, Relation
from geotrace.figure.problem import Problem, Run
from geotrace.solver.derivation.printing import Style, is_in_decimals
from geotrace.solver.solution import Step

EQUAL_SIDES = "the equal sides"


def exclusions(posed: Problem, solved: Problem) -> Iterator[Step]:
    """Why the case that was `solved` is the only one, where the words leave the choice open."""
    style = Style(is_in_decimals(posed))
    for given in solved.facts if not posed.points or posed.is_sketch else ():
        fact = given.fact
        if not isinstance(fact, Relation) or fact.kind != "isosceles":
            continue
        corners = fact.args[0].names
        if len(corners) != 3 or not posed.cases and given.option is None:
            continue
        sides, angles = (_values(solved, kind, corners) for kind in ("length", "angle"))
        if len(sides) == 2 and 2 * sides[0].value <= sides[1].value:
            short, long = map(style.value, sides)
            unit = f" {posed.unit}" if posed.unit else ""
            sign = "<" if 2 * sides[0].value < sides[1].value else "="
            yield Step(
                f"The equal sides are {long}{unit}, not {short}{unit}",
                f"{short} + {short} {sign} {long}, so {short}, {short} and {long} make no triangle",
            )
        elif len(angles) == 1 and angles[0].value > 90:
            size = style.value(angles[0], True)
            yield Step(
                f"The angle of {size} lies between the equal sides",
                f"two base angles of {size} would come to more than 180°",
            )


def with_equal_sides(steps: Sequence[Step], solved: Problem) -> list[Step]:
    """The steps, with no claim that the question says which sides are the equal ones."""
    relations = (given.fact for given in solved.facts if isinstance(given.fact, Relation))
    triangles = [fact.args[0].names for fact in relations if fact.kind == "isosceles"]
    sides = [{a + b, b + a} for corners in triangles for a, b in plane.sides(corners)]

    def is_of_them(step: Step) -> bool:
        names = step.statement.split(" = ")[:-1][-2:]
        return len(names) == 2 and all(any(name in side for side in sides) for name in names)

    return [
        replace(step, reason=EQUAL_SIDES)
        if step.reason in ("given", "from the question") and is_of_them(step)
        else step
        for step in steps
    ]


def _values(problem: Problem, kind: str, corners: Run) -> list[Real]:
    """The stated sizes of a triangle's sides or angles, from the least."""
    values = []
    for given in problem.facts:
        match given.fact:
            case Equation(Measure() as measure, value) if measure.kind == kind:
                names = measure.args[0].points
                if names and set(names) <= set(corners) and is_constant(value):
                    values.append(exactly(value))
    return sorted(values, key=lambda value: value.value)
