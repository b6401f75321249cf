"""From the claims that a goal needs to the order in which a person would use them.

A claim with one unknown is solved for it. When none is left, the fewest claims that settle some
quantity are solved together.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import islice
from typing import Any

from geotrace.algebra.expression import Expression, walk
from geotrace.algebra.formula import Formula
from geotrace.algebra.polynomial import C, Polynomial, TooIntricateError, eliminate
from geotrace.algebra.real import Real
from geotrace.algebra.roots import real_roots
from geotrace.solver.derivation.algebra import Algebra
from geotrace.solver.derivation.claims import Claim, filled, leaf
from geotrace.solver.derivation.tables import Grounds
from geotrace.solver.derivation.tracing import Tracer

# Two computations of one value agree to this share, unless the problem's numbers are rounded.
SAME = 1e-6
# So much work goes into finding the claims that can be done without.
PRUNING_WORK = 80_000
# Each elimination multiplies the size of the formulas, so beyond so many numbers and signs it
# is done on values alone.
MAX_NODES = 1500


@dataclass(frozen=True, eq=False)
class Deduction:
    """A quantity's value from some claims and the `inputs` known before.

    `expression` gives it from the inputs, if a formula does. A `root` is one of a polynomial's.
    `powers` are the coefficients of the equation in it alone.
    """

    unknown: int
    value: Real
    claims: tuple[Claim, ...]
    inputs: tuple[int, ...]
    expression: Expression | None
    root: bool = False
    powers: Mapping[int, Real] = field(default_factory=dict)


class Planner:
    """Plans with what the search's `algebra` found."""

    def __init__(self, algebra: Algebra) -> None:
        self.algebra, self.quantities = algebra, algebra.quantities
        self.tracer = Tracer(algebra.budget)

    def trial(self, claims: list[Claim], known: Mapping[int, Real] | None = None) -> Algebra:
        values = self.quantities.constants | {i: real.value for i, real in (known or {}).items()}
        algebra = Algebra(self.quantities, values, self.algebra.budget, guide=self.algebra)
        for claim in claims:
            algebra.add(claim)
        return algebra

    def fewest(self, grounds: Grounds, enough: Callable[[Algebra], object]) -> list[Claim]:
        """The claims behind some grounds, less any without which there is still `enough`."""
        claims = self.tracer.support(grounds)
        if len(claims) > 2 and not self.trial(claims).is_linear:
            until = self.algebra.budget.spent + PRUNING_WORK
            for claim in sorted(claims, key=lambda claim: -claim.cost):
                if self.algebra.budget.spent > until:
                    break
                rest = [other for other in claims if other is not claim]
                if self.trial(rest).run(enough):
                    claims = rest
        return claims

    def plan(
        self, claims: list[Claim], known: Mapping[int, Real], goals: set[int]
    ) -> dict[int, Deduction]:
        """Deductions, by their unknowns, until the goals are known or nothing more follows."""
        values, found = dict(known), {}
        while not goals <= values.keys():
            self.algebra.budget.spend(20)
            claims = [claim for claim in claims if any(i not in values for i in claim.ids)]
            deduction = self._single(claims, values) or self._together(claims, values, goals)
            if deduction is None:
                break
            found[deduction.unknown], values[deduction.unknown] = deduction, deduction.value
        return found

    def _single(self, claims: list[Claim], known: dict[int, Real]) -> Deduction | None:
        options: list[tuple[Any, ...]] = []
        for claim in claims:
            missing = {index for index in claim.ids if index not in known}
            if len(missing) == 1:
                options.append((claim.form is None, claim.cost, len(options), claim, missing.pop()))
        for *_, claim, unknown in sorted(options):
            if (deduction := self.solve(unknown, [claim], known)) is not None:
                return deduction
        return None

    def _together(
        self, claims: list[Claim], known: dict[int, Real], goals: set[int]
    ) -> Deduction | None:
        algebra = self.trial([claim for claim in claims if claim.form is not None], known)
        unknowns = sorted({index for claim in claims for index in claim.ids} - known.keys())
        if not algebra.run(lambda a: any(a.value(index) is not None for index in unknowns)):
            return None
        options = []
        for index in unknowns:
            if algebra.value(index) is not None:
                block = self.tracer.support(algebra.reason_for(index))
                kind = self.quantities[index].kind
                size = sum(not (claim.implicit or claim.is_equality) for claim in block)
                needed = any(index in claim.ids for claim in claims if claim not in block)
                rank = (size, kind != "letter", index not in goals, not needed, len(block), index)
                options.append((rank, index, [claim for claim in claims if claim in block]))
        for _, index, block in sorted(options):
            if (deduction := self.solve(index, block, known, algebra.value(index))) is not None:
                return deduction
        return None

    def solve(
        self, unknown: int, claims: list[Claim], known: dict[int, Real], near: float | None = None
    ) -> Deduction | None:
        """One quantity from some claims. Of two roots, the one `near` the search's is taken."""
        plain: dict[int, Real] = {}
        claims = _without_loose_ends(claims, {unknown, *known})
        inputs = tuple(dict.fromkeys(i for claim in claims for i in claim.ids if i in known))
        leaves = {index: self._leaf(index, known[index]) for index in inputs}
        near = self.algebra.value(unknown) if near is None else near
        if claims[0].form is None:
            formula, root = self._through_ratio(unknown, claims[0], leaves), False
        else:
            rows = [_polynomial(claim, leaves) for claim in claims]
            try:
                row = _isolated(unknown, rows, _is_unwieldy)
            except TooIntricateError:
                return _by_values(unknown, rows, claims, inputs, near)
            if row is None:
                return None
            powers = {len(monomial): c for monomial, c in row.terms.items()}
            plain = {power: c.value for power, c in powers.items()}
            formulas, root = _formulas(powers), len(powers) > 2
            values = [formula.value for formula in formulas] or real_roots(
                Polynomial((monomial, c.value) for monomial, c in row.terms.items())
            )
            if not values:
                return None
            best = min(values, key=lambda value: 0 if near is None else abs(value.value - near))
            if not formulas:
                return Deduction(unknown, best, tuple(claims), inputs, None, True, plain)
            formula = formulas[values.index(best)]
        return Deduction(
            unknown, formula.value, tuple(claims), inputs, formula.expression, root, plain
        )

    def _leaf(self, index: int, value: Real) -> Formula:
        is_pi = self.quantities[index].label == "π"
        return Formula.opaque(leaf(index), value, " " if is_pi else None)

    def _through_ratio(self, unknown: int, claim: Claim, leaves: dict[int, Formula]) -> Formula:
        ratio, angle = claim.ids
        kind = self.quantities[ratio].kind
        if unknown == ratio:
            return leaves[angle].call(kind)
        formula, straight = leaves[ratio].call(f"a{kind}"), Formula.constant(180)
        if formula.value.value < 0:
            return straight + formula
        obtuse = kind == "sin" and (self.quantities[angle].size or 0) > 90
        right = math.isclose(formula.value.value, 90, rel_tol=SAME)
        return straight - formula if obtuse and not right else formula


def _without_loose_ends(claims: list[Claim], kept: set[int]) -> list[Claim]:
    """A claim says nothing of the rest if it has an unknown that no other claim has."""
    counts = Counter(index for claim in claims for index in set(claim.ids) - kept)
    tied = [claim for claim in claims if all(counts[index] != 1 for index in claim.ids)]
    return _without_loose_ends(tied, kept) if 0 < len(tied) < len(claims) else claims


def substituted(
    claims: list[Claim], kept: set[int], plain: Mapping[int, Fraction]
) -> list[tuple[Expression, Expression]]:
    """The claims in the `kept` quantities alone, if substituting for the others achieves that.

    Those that have `plain` values are put in as numbers.
    """
    # Only the formulas matter here, so any values will do that cancel by no accident.
    leaves = {i: Formula.opaque(leaf(i), Real(math.sqrt(i + math.e))) for i in kept}
    leaves |= {index: Formula.constant(value) for index, value in plain.items()}
    pending = sorted(claims, key=lambda claim: (not claim.is_equality, len(claim.ids)))
    while not all(index in leaves for claim in pending for index in claim.ids):
        for claim in pending:
            missing = set(claim.ids) - leaves.keys()
            if len(missing) == 1 and (row := _polynomial(claim, leaves)).degree() == 1:
                leaves[missing.pop()] = _formulas({len(m): c for m, c in row.terms.items()})[0]
                pending.remove(claim)
                break
        else:
            return []
    expressions = {index: formula.expression for index, formula in leaves.items()}
    expressions |= {index: leaf(index) for index in plain}
    return [(filled(c.sides[0], expressions), filled(c.sides[1], expressions)) for c in pending]


def _polynomial(claim: Claim, leaves: dict[int, Formula]) -> Polynomial[Formula]:
    assert claim.form is not None
    return Polynomial(
        (tuple(sorted(claim.ids[slot] for slot in slots)), Formula.constant(c))
        for slots, c in claim.form.exact
    ).given(leaves)


def _by_values(
    unknown: int,
    rows: list[Polynomial[Formula]],
    claims: list[Claim],
    inputs: tuple[int, ...],
    near: float | None,
) -> Deduction | None:
    """A deduction with no formula."""
    plain = [Polynomial((m, c.value) for m, c in row.terms.items()) for row in rows]
    if (row := _isolated(unknown, plain)) is None or not (roots := real_roots(row)):
        return None
    best = min(roots, key=lambda root: 0 if near is None else abs(root.value - near))
    powers = {len(monomial): c for monomial, c in row.terms.items()}
    return Deduction(unknown, best, tuple(claims), inputs, None, True, powers)


def _isolated(
    unknown: int,
    rows: list[Polynomial[C]],
    is_unwieldy: Callable[[list[Polynomial[C]]], bool] = lambda _: False,
) -> Polynomial[C] | None:
    """An equation in this unknown alone."""
    while True:
        rows = [row.without_common_factor() for row in rows if row.unknowns]
        alone = [row for row in rows if row.unknowns == {unknown}]
        if alone:
            return min(alone, key=lambda row: row.degree())
        if is_unwieldy(rows):
            raise TooIntricateError
        outcome = eliminate(rows, frozenset([unknown]))
        if outcome is None:
            return None
        index, rows = outcome
        del rows[index]


def _is_unwieldy(rows: list[Polynomial[Formula]]) -> bool:
    products = (product for row in rows for c in row.terms.values() for product in c.terms)
    nodes = (node for product in products for f, _ in product for node in walk(f.expression))
    return next(islice(nodes, MAX_NODES, None), None) is not None


def _formulas(powers: dict[int, Formula]) -> list[Formula]:
    """The real roots as formulas, for an equation of at most the second degree."""
    zero, degree = Formula.constant(0), max(powers)
    if degree == 1 or len(powers) == 1:
        return [-powers.get(0, zero) / powers[degree]]
    if degree > 2:
        return []
    middle = -powers.get(1, zero) / (powers[2] * Formula.constant(2))
    square = middle * middle - powers[0] / powers[2]
    if not square:
        return [middle]
    if square.value.value < 0:
        return []
    return [middle + square.sqrt(), middle - square.sqrt()]
