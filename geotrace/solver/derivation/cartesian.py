"""A working by coordinates with unknowns, which either are solved for or cancel from the goal."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator
from dataclasses import replace
from itertools import permutations
from typing import NamedTuple

from geotrace.algebra.budget import Budget, ExhaustedError
from geotrace.algebra.expression import Expression, Unknown, walk
from geotrace.algebra.polynomial import TooIntricateError
from geotrace.algebra.real import Real
from geotrace.figure import plane
from geotrace.figure.problem import Run
from geotrace.solver.derivation.charting import ChartedStep, Charting
from geotrace.solver.derivation.claims import index_of, leaf, quantities_in
from geotrace.solver.derivation.constraining import (
    Constraint,
    Corner,
    Slant,
    constraints_of,
    points_in,
    telling_points,
)
from geotrace.solver.derivation.formulas import formula_of
from geotrace.solver.derivation.gauging import Gauge
from geotrace.solver.derivation.givens import TIGHTEST, Givens
from geotrace.solver.derivation.narration import ARITHMETIC
from geotrace.solver.derivation.printing import citation, listed, written
from geotrace.solver.derivation.rational import Factoring, RationalFunction
from geotrace.solver.derivation.reckoning import Reckoned, Tidier
from geotrace.solver.derivation.unknowns import Unknowns
from geotrace.solver.resolved import Resolved
from geotrace.solver.solution import Step

# What is tried: which of the best pairs of axes, and whether each equation is solved as it comes.
ATTEMPTS = ((0, False), (1, True), (2, False))
# The work of one attempt, in products of terms: about a third of a second's.
ATTEMPT_WORK = 6_000
# Nobody follows a step whose statement has more characters than this.
LONGEST_STATEMENT = 240


class Worked(NamedTuple):
    """The goal's value and steps, the `zeros` that say what the names in its formula mean, and the
    origin and a point on the x-axis."""

    value: Reckoned
    steps: list[Step]
    zeros: tuple[Expression, ...] = ()
    x_axis: Run = ()


def by_unknowns(givens: Givens, problem: Resolved, deadline: float) -> Iterator[Worked]:
    """The workings that a few choices of axes give. Numbers that fit only roughly give none."""
    if givens.sketch.tolerance > TIGHTEST:
        return
    constraints = constraints_of(givens, problem)
    frames = _frames(givens, constraints)
    attempts = [(frames[at], eager) for at, eager in ATTEMPTS if at < len(frames)]
    for frame, is_eager in dict.fromkeys([*attempts, *_on_outline(givens, constraints)]):
        with contextlib.suppress(ExhaustedError, ArithmeticError, ValueError):
            budget = Budget(ATTEMPT_WORK, deadline)
            yield _worked(givens, problem, constraints, frame, is_eager, budget)


def _on_outline(givens: Givens, constraints: list[Constraint]) -> list[tuple[Run, bool]]:
    """Axes along the lowest side of the largest square or regular polygon, as a pupil puts them."""
    sketch = givens.sketch
    sides = [each.points[:2] for each in constraints if isinstance(each, Corner)]
    sides += [side[::-1] for side in sides]

    def merit(ends: Run) -> tuple[float, ...]:
        origin, way = sketch.at[ends[0]], plane.unit(sketch.at[ends[1]] - sketch.at[ends[0]])
        return round(sketch.length(*ends) / sketch.size, 2), round(way.real, 1), -origin.imag

    return [(max(sides, key=merit), True)] if sides else []


def _frames(givens: Givens, constraints: list[Constraint]) -> list[Run]:
    """Origins and points on the x-axis, the best first: on a line to which most others are parallel
    or square, at one of those or at a circle's centre, and a given length apart. Of equals,
    the lowest that runs to the right comes first."""
    sketch = givens.sketch
    slanted = [each for each in constraints if isinstance(each, Slant)]
    square = [set(each.lines) for each in slanted if each.degrees.value.value % 180 == 90]
    among, rings = (
        set(telling_points(givens, constraints)),
        {center: len(ring) for center, ring in sketch.circles},
    )
    measured = [set(getattr(each, "points", ())) for each in constraints]
    aligned = {line: {line} for line in range(len(sketch.lines))}
    for each in (each for each in slanted if len(each.lines) == 2):
        if each.degrees.value.value % 90 == 0 and sum(each.lines.values()) == 0:
            joined = set().union(*(aligned[line] for line in each.lines))
            aligned |= dict.fromkeys(joined, joined)

    def merit(ends: Run) -> tuple[float, ...]:
        line = sketch.line_of[ends[0], ends[1]]
        through = {ray[0] for ray in sketch.rays[ends[0]].values()}
        upright = {other for pair in square if line in pair for other in pair & through}
        held = sum(len(among.intersection(sketch.lines[each])) for each in upright | {line})
        held += rings.get(ends[0], 0) + 2 * (set(ends) in measured)
        origin, way = sketch.at[ends[0]], plane.unit(sketch.at[ends[1]] - sketch.at[ends[0]])
        as_seen = round(way.real, 1), round(-origin.imag / sketch.size, 1)
        return len(aligned[line]), held, *as_seen, sketch.length(*ends)

    pairs = [ends for run in sketch.lines for ends in permutations(run, 2)]
    best: dict[str, Run] = {}
    for ends in sorted(pairs, key=merit, reverse=True):
        if among >= set(ends) and sketch.made.keys().isdisjoint(ends):
            best.setdefault(ends[0], ends)
    return list(best.values())


def _worked(
    givens: Givens,
    problem: Resolved,
    constraints: list[Constraint],
    frame: Run,
    is_eager: bool,
    budget: Budget,
) -> Worked:
    quantities, sketch = givens.quantities, givens.sketch
    style = replace(givens.style, fractions=not givens.style.decimals)
    taken = {quantity.label for quantity in quantities}
    unknowns = Unknowns(Factoring(budget), style, taken, sketch.size)
    gauge, goal = Gauge(quantities, unknowns, problem.unknowns), givens.goal
    wanted = points_in(quantities, leaf(goal))
    among = telling_points(givens, constraints)
    charting, tried = Charting(gauge, constraints, frame, is_eager), -1
    while True:
        count = sum(not entry.point for entry in charting.entries)
        if count > tried and gauge.points.keys() >= set(wanted):
            tried = count
            if (value := _fixed(gauge, goal)) is not None:
                break
        if name := charting.next_point(among, wanted):
            charting.place(name)
        elif not charting.solve_next():
            raise TooIntricateError
    letters = {u for u, name in unknowns.names.items() if name in taken}
    steps, places = _told(givens, _needed(charting.entries, {*frame, *wanted}, letters))
    ending = _measuring(givens, gauge, goal, value)
    ending[-1] = _citing(ending[-1], charting.unsolved, places)
    steps += [] if steps[-1].statement.endswith(ending[0].statement) and not ending[1:] else ending
    if any(len(step.statement) > LONGEST_STATEMENT for step in steps):
        raise TooIntricateError
    exact = quantities.exact_constants()
    values: dict[Expression, Real] = {
        Unknown(q.token): exact[i] for i, q in enumerate(quantities) if q.token and i in exact
    }
    values |= {letter: root for letter, (root, _) in unknowns.named.items()}
    tidier = Tidier(values)
    formula, zeros = tidier.normal(value.expression).expression, list[Expression]()
    for letter, (_, zero) in reversed(unknowns.named.items()):
        if any(letter in walk(each) for each in (formula, *zeros, *tidier.zeros)):
            zeros.insert(0, tidier.normal(zero).expression)
    return Worked(Reckoned(value.value, formula), steps, (*zeros, *tidier.zeros), frame)


def _fixed(gauge: Gauge, goal: int) -> Reckoned | None:
    gauge.unknowns.forget_roots()
    with contextlib.suppress(TooIntricateError):
        found = gauge.unknowns.constant(gauge.measure(goal))
        return found.number if found else None
    return None


def _needed(entries: list[ChartedStep], points: set[str], unknowns: set[int]) -> list[ChartedStep]:
    """The entries that some points rest on, with every equation that bears on their unknowns."""
    needed: list[ChartedStep] = []
    while more := [
        entry
        for entry in entries
        if entry not in needed
        and (entry.point in points if entry.point else entry.unknowns & unknowns)
    ]:
        needed += more
        points = points.union(*(entry.parents for entry in more))
        unknowns = unknowns.union(*(entry.unknowns for entry in more))
    return [entry for entry in entries if entry in needed]


def _told(givens: Givens, entries: list[ChartedStep]) -> tuple[list[Step], dict[Step, int]]:
    """The steps, and the number that each entry's has. The axes are one step, and so are the points
    that are placed for one reason."""
    origin, ahead = [entry for entry in entries if entry.point][:2]
    opening = f"Take coordinates with {origin.step.statement} and {ahead.step.statement}"
    steps = [Step(opening, f"{ahead.point} is {ahead.step.reason}")]
    row, places = list[str](), dict[Step, int]()
    for entry in (entry for entry in entries if entry not in (origin, ahead)):
        statement, reason = entry.step.statement, entry.step.reason
        if entry.point in givens.sketch.made:
            statement = f"{givens.sketch.made[entry.point][0]}: {statement}"
        if row and entry.point and reason == steps[-1].reason:
            steps[-1] = Step(listed(row := [*row, statement]), reason)
        else:
            row = [statement] * bool(entry.point)
            steps.append(_citing(Step(statement, reason), entry.cites, places))
        places[entry.step] = len(steps)
    return steps, places


def _citing(step: Step, others: tuple[Step, ...], places: dict[Step, int]) -> Step:
    sources = citation(places[other] for other in others if other in places)
    return replace(step, reason=", ".join(filter(None, [step.reason, sources])))


def _measuring(givens: Givens, gauge: Gauge, goal: int, answer: Reckoned) -> list[Step]:
    """Each quantity in the goal, by the coordinates as they have come out, and then the goal."""
    quantities, unknowns = givens.quantities, gauge.unknowns
    steps: dict[int, Step] = {}

    def name(index: int) -> str:
        quantity = quantities[index]
        if quantity.kind in ("term", "angle") and quantity.expression and not quantity.asked:
            return written(quantity.expression, name)
        return quantity.label if quantity.points else quantity.word or quantity.label

    def shown(value: RationalFunction) -> str:
        return unknowns.text(unknowns.reduced(value))

    def point(each: str) -> str:
        return f"{each}({', '.join(map(unknowns.text, gauge.points[each]))})"

    def text(index: int) -> str:
        return shown(gauge.measure(index)) + "°" * (quantities[index].kind == "angle")

    def tell(index: int) -> None:
        quantity, parts = quantities[index], [name(index)]
        if index in steps or index in quantities.constants:
            return
        if (formula := quantity.expression) is not None:
            for part in quantities_in(formula):
                tell(part)
            parts += [written(formula, name), written(formula, text)]
            reason = ARITHMETIC
        else:
            reason = formula_of(gauge, quantity)
            reason += f", with {listed([*map(point, quantity.points)])}" if quantity.points else ""
        ending = f"= {text(index)}"
        if index == goal:
            meant = quantities[index_of(formula) or index] if formula else quantity
            is_angle, power = meant.kind == "angle", meant.dimension
            ending = unknowns.style.result(answer.value, is_angle, power, bool(power))
        parts = [part for part in dict.fromkeys(parts) if part != ending[2:]]
        steps[index] = Step(f"{' = '.join(parts)} {ending}", reason)

    tell(goal)
    return list(steps.values())
