"""The other angles and lengths that a constructed figure could be asked for."""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from fractions import Fraction
from random import Random

from geotrace.algebra.expression import Measure, angle, evaluate, is_constant, length
from geotrace.figure import plane
from geotrace.figure.facts import Equation, parts_of
from geotrace.solver.resolved import Resolved

# What the givens fix mostly has a square that is a fraction with a denominator up to this, to
# within this share of it; what they leave free lies wherever the construction left it.
DENOMINATOR, EXACT = 100, 1e-9
# Degrees: a flat or a right angle is seldom worth asking for.
PLAIN_ANGLES = (0.0, 90.0, 180.0)


def telling_measures(resolved: Resolved, rng: Random) -> Iterator[tuple[Measure, float]]:
    """Measures that the givens seem to fix, with their values: each value once, and those that
    equal a given last. The goal and the givens themselves are left out."""
    spots = plane.to_spots(resolved.points)
    kinds = {part.kind for part in parts_of(resolved.goal)}
    values = {}
    for start, vertex, end in _corners(resolved):
        degrees = abs(plane.turn(spots[start], spots[vertex], spots[end]))
        if round(degrees, 3) not in PLAIN_ANGLES:
            values[angle(start, vertex, end)] = degrees
    if kinds != {"angle"}:
        pairs = (pair for run in resolved.lines for pair in itertools.combinations(run, 2))
        values |= {length(a, b): abs(spots[a] - spots[b]) for a, b in pairs}
    equations = [p.fact for p in resolved.premises if isinstance(p.fact, Equation)]
    numbered = [fact for fact in equations if is_constant(fact.right)]
    given = {round(evaluate(fact.right), 3) for fact in numbered}
    taken = {
        _key(m) for m in (resolved.goal, *(f.left for f in numbered)) if isinstance(m, Measure)
    }
    found = [item for item in values.items() if _is_round(item[1]) and _key(item[0]) not in taken]
    rng.shuffle(found)
    by_value = {round(value, 3): (measure, value) for measure, value in found}
    for rounded in sorted(by_value, key=given.__contains__):
        yield by_value[rounded]


def _corners(resolved: Resolved) -> Iterator[tuple[str, str, str]]:
    for vertex in resolved.points:
        runs = [run for run in resolved.lines if vertex in run]
        arms = [end for run in runs for end in (run[0], run[-1]) if end != vertex]
        yield from ((start, vertex, end) for start, end in itertools.combinations(arms, 2))


def _key(measure: Measure) -> tuple[str, ...]:
    names = measure.args[0].names
    return (measure.kind, *min(names, names[::-1]))


def _is_round(value: float) -> bool:
    """
    >>> _is_round(32.5), _is_round(4 * 3**0.5), _is_round(47.318241)
    (True, True, False)
    """
    square = value**2
    nearest = Fraction(square).limit_denominator(DENOMINATOR)
    return nearest > 0 and abs(square - nearest) < EXACT * square
