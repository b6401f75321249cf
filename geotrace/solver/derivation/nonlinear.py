"""Polynomial equations with decimal coefficients: substitution, elimination and roots."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations

from geotrace.algebra.budget import Budget
from geotrace.algebra.polynomial import Monomial, Polynomial, TooIntricateError
from geotrace.algebra.real import Real
from geotrace.algebra.roots import real_roots
from geotrace.solver.derivation.claims import CANCELLED, accumulate
from geotrace.solver.derivation.tables import CONSTANT, Grounds, Row, Table, Vector

Terms = dict[Monomial, float]

# Higher degrees than these give roots too ill-conditioned, and steps too long, to be of use.
MAX_PRODUCT_DEGREE = 3
MAX_ROOT_DEGREE = 4
# Of the equations in the same two unknowns, only so many are paired.
MAX_PAIRED = 4


def unknowns(terms: Terms) -> set[int]:
    return {index for monomial in terms for index in monomial}


def expand(terms: Terms, sums: Table) -> Terms:
    """The polynomial in the table's free quantities."""
    total: Terms = {}
    for monomial, c in terms.items():
        parts: list[tuple[Monomial, float]] = [((), c)]
        for index in monomial:
            form = sums.forms.get(index)
            if form is None:
                parts = [((*m, index), d) for m, d in parts]
            else:
                parts = [
                    (m if free == CONSTANT else (*m, free), d * e)
                    for m, d in parts
                    for free, e in form.items()
                ]
        for m, d in parts:
            accumulate(total, tuple(sorted(m)), d)
    return total


def without_common_factor(terms: Terms) -> Terms:
    if len(terms) < 2 or () in terms or not set.intersection(*map(set, terms)):
        return terms
    return Polynomial(terms.items()).without_common_factor().terms


def binomial(logarithms: Vector) -> Terms | None:
    """A relation between logarithms as a polynomial, if it is one of low degree."""
    for factor in (1, 2):
        powers = {i: c * factor for i, c in logarithms.items() if i != CONSTANT}
        if all(abs(c - round(c)) < CANCELLED for c in powers.values()):
            above, below = (
                tuple(sorted(i for i, c in powers.items() for _ in range(round(sign * c))))
                for sign in (1, -1)
            )
            if 1 < max(len(above), len(below)) <= MAX_PRODUCT_DEGREE:
                return {above: math.exp(factor * logarithms.get(CONSTANT, 0.0)), below: -1.0}
            break
    return None


def roots(terms: Terms) -> list[Vector]:
    """The possible values of a lone unknown, or ratios of two in a homogeneous equation."""
    names = sorted(unknowns(terms))
    homogeneous = len(names) == 2 and len({len(monomial) for monomial in terms}) == 1
    if len(terms) < 2 or not (len(names) == 1 or homogeneous):
        return []
    if max(map(len, terms)) > MAX_ROOT_DEGREE:
        return []
    unknown, other = names[0], names[1] if homogeneous else CONSTANT
    powers = Polynomial(((unknown,) * m.count(unknown), Real(c)) for m, c in terms.items())
    return [{unknown: -1.0, other: root.value} for root in real_roots(powers)]


def combined(rows: list[tuple[Terms, Grounds]], budget: Budget) -> Iterator[tuple[Terms, Grounds]]:
    """The sums of the equations in which as many products as possible cancel."""
    monomials = sorted({m for terms, _ in rows for m in terms if m}, key=lambda m: (len(m), m))
    columns = {monomial: i for i, monomial in enumerate(monomials)} | {(): CONSTANT}
    table = Table(rank=float)
    for terms, grounds in rows:
        budget.spend(2 + len(table.forms) // 20)
        table.add(Row({columns[m]: c for m, c in terms.items()}, grounds, len(grounds)))
    monomials.append(())
    for pivot, form in table.forms.items():
        vector = {**form, pivot: -1.0}
        yield {monomials[i]: c for i, c in vector.items()}, [table.implied(vector)]


def resultants(
    rows: list[tuple[Terms, Grounds]], budget: Budget
) -> Iterator[tuple[Terms, Grounds]]:
    """Equations in one unknown, from pairs of equations in the same two."""
    groups = defaultdict(list)
    for terms, grounds in sorted(rows, key=lambda row: len(row[0])):
        if len(names := unknowns(terms)) == 2:
            polynomial = Polynomial((m, Real(c)) for m, c in terms.items())
            groups[min(names), max(names)].append((polynomial.without_common_factor(), grounds))
    for pair, group in groups.items():
        for (first, why), (second, why_else) in combinations(group[:MAX_PAIRED], 2):
            budget.spend(20)
            unknown = min(pair, key=lambda u: min(first.degree(u), second.degree(u)))
            second, first = sorted((first, second), key=lambda p: p.degree(unknown))
            try:
                while unknown in second.unknowns:
                    first, second = second, first.reduced_by(second, unknown)
            except TooIntricateError:
                continue
            if second.unknowns:
                yield {m: c.value for m, c in second.terms.items()}, why + why_else
