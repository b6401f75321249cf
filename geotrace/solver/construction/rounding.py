"""Whether the rounding of its written numbers explains why a figure fits only roughly.

A book chooses some measures, works out the others, and rounds those. So the numbers that it chose
fit exactly, and the figure that they make has the rest to within half of their last digit.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from geotrace.algebra.expression import Expression, Measure, Number, walk
from geotrace.figure import plane
from geotrace.figure.facts import Equation, Inequality
from geotrace.solver.construction.fitting import fit
from geotrace.solver.construction.outcome import Outcome
from geotrace.solver.construction.residuals import Array
from geotrace.solver.construction.settling import as_built
from geotrace.solver.construction.soundness import EXACT, errors_of
from geotrace.solver.construction.system import System
from geotrace.solver.resolved import Premise, Resolved

# A fraction that takes more decimal places than this was not written as a decimal.
MAX_PLACES = 6
# The most numbers that are taken to have been worked out, and the most sets of them to try.
MAX_ROUNDED, MAX_TRIALS = 4, 100
# A number has a part in the misfit if it misses by this share of the worst residual.
INVOLVED = 1e-3
# Values within this share of a last digit are the same.
SAME_DIGIT = 1e-4
# Decimals that were all rounded may each move by this share of a last digit. It is under a half,
# so that 7.1 and 7.2 cannot meet.
LEEWAY = Fraction(49, 100)
# These fits start beside their figure, so they need little damping and few steps.
DAMPING, STEPS = 1e-2, 40


class _Written(NamedTuple):
    """A premise that gives a `quantity` a decimal `value`, whose last digit is worth `digit`."""

    premise: Premise
    quantity: Expression
    value: Fraction
    digit: Fraction


@np.errstate(all="ignore")
def is_only_rounded(outcome: Outcome, deadline: float) -> bool:
    """Whether the facts hold exactly in a figure whose measures round to the written ones."""
    built = outcome.resolved
    assert built is not None
    written = [each for premise in built.premises if (each := _written(premise))]
    finest = min((each.digit for each in written), default=Fraction(1))
    decimals = {each.premise for each in written if each.digit < 1}
    written = [_to_its_places(each, written) for each in written]
    misses = zip(written, _values(built, written), strict=True)
    least = INVOLVED * outcome.error
    involved = [each for each, value in misses if abs(value - each.value) > least * abs(value)]
    sets = (itertools.combinations(involved, count) for count in range(MAX_ROUNDED + 1))
    enough: list[set[_Written]] = []
    is_coarse = is_refuted = False
    untried = (s for s in itertools.chain(*sets) if not any(e <= set(s) for e in enough))
    for rounded in itertools.islice(untried, MAX_TRIALS):
        if exact := _refitted(built, rounded, (), deadline):
            pairs = list(zip(rounded, _values(exact, rounded), strict=True))
            if all(_is_written_exactly(value, finest) for _, value in pairs) and pairs:
                is_refuted = True
            elif all(_rounds_to(value, each) for each, value in pairs):
                if all(each.premise in decimals for each in rounded):
                    return True
                is_coarse = True
            enough.append(set(rounded))
    # Nearly any slip can be put down to a whole number, unless the right number is plain to see.
    if is_coarse and not is_refuted:
        return True
    return _fits_as_measured(
        built, [each for each in involved if each.premise in decimals], deadline
    )


def _written(premise: Premise) -> _Written | None:
    fact, source = premise.fact, premise.source.fact
    if isinstance(fact, Equation) and isinstance(source, Equation):
        for quantity, size in ((fact.left, fact.right), (fact.right, fact.left)):
            if isinstance(size, Number) and size in (source.left, source.right):
                digits = (Fraction(1, 10**places) for places in range(MAX_PLACES + 1))
                digit = next((digit for digit in digits if size.value % digit == 0), None)
                return _Written(premise, quantity, size.value, digit) if digit else None
    return None


def _to_its_places(one: _Written, written: Sequence[_Written]) -> _Written:
    """Among decimals of its own kind, a whole number such as 5 stands for 5.0."""
    kind = _kinds_in(one.quantity)
    if one.digit == 1 and any(w.digit < 1 and _kinds_in(w.quantity) == kind for w in written):
        return one._replace(digit=Fraction(1, 10))
    return one


def _kinds_in(quantity: Expression) -> set[str]:
    return {node.kind for node in walk(quantity) if isinstance(node, Measure)}


def _is_written_exactly(value: float, finest: Fraction) -> bool:
    """Whether the problem's own digits could have given a value, which then needs no rounding."""
    return abs(math.remainder(value / finest, 1)) < SAME_DIGIT


def _rounds_to(value: float, written: _Written) -> bool:
    """A half is rounded either way, but never to a whole number."""
    miss = abs(value - written.value) / written.digit
    return miss < 0.5 + (SAME_DIGIT if written.digit < 1 else -SAME_DIGIT)


def _fits_as_measured(built: Resolved, decimals: Sequence[_Written], deadline: float) -> bool:
    """Whether the facts hold if every decimal was rounded, as those of a real thing are."""
    reach = LEEWAY * min((each.digit for each in decimals), default=0)
    bounds = [Inequality(Number(each.value - reach), "≤", each.quantity) for each in decimals]
    bounds += [Inequality(each.quantity, "≤", Number(each.value + reach)) for each in decimals]
    return len(decimals) > 1 and _refitted(built, decimals, bounds, deadline) is not None


def _refitted(
    built: Resolved, freed: Sequence[_Written], bounds: Sequence[Inequality], deadline: float
) -> Resolved | None:
    """The figure that fits exactly once some numbers are left out, if there is one near by."""
    dropped = [each.premise for each in freed]
    premises = tuple(premise for premise in built.premises if premise not in dropped)
    system = System(replace(built, premises=premises, conditions=(*built.conditions, *bounds)))
    figures = fit(system, _variables(system, built), deadline, DAMPING, STEPS)
    if errors_of(system, figures)[0] >= EXACT:
        return None
    found = as_built(system, figures[0])
    return replace(found, premises=built.premises, unknowns={**built.unknowns, **found.unknowns})


def _values(built: Resolved, written: Sequence[_Written]) -> list[float]:
    """What each quantity really is in a built figure."""
    systems = (System(replace(built, goal=each.quantity)) for each in written)
    return [float(system.values(_variables(system, built))[0]) for system in systems]


def _variables(system: System, built: Resolved) -> Array:
    size = plane.extent(system.spots.values())
    at = np.array(list(system.spots.values()), complex) / size
    unknowns = [built.unknowns[unknown.name] for unknown in system.unknowns]
    return np.concatenate([at.real, at.imag, [math.log(size)], unknowns])[None]
