"""What follows from a set of claims by algebra.

Sums are eliminated in one table and products, as logarithms, in another; values and ratios pass
between the two. The rest is nonlinear, and is solved once enough is known to put into it.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator, Mapping

from geotrace.algebra.budget import Budget
from geotrace.algebra.expression import OPERATIONS, Expression, evaluate
from geotrace.errors import FactError
from geotrace.figure.facts import Inequality
from geotrace.solver.derivation import nonlinear
from geotrace.solver.derivation.claims import (
    CANCELLED,
    Claim,
    Form,
    accumulate,
    leaf,
    quantities_in,
)
from geotrace.solver.derivation.nonlinear import Terms
from geotrace.solver.derivation.quantities import Quantities
from geotrace.solver.derivation.tables import CONSTANT, Grounds, Row, Table, Vector

# Forms are grouped by their coefficients, rounded to this many decimals.
PLACES = 8
# Equations with more unknowns than this are not worth eliminating between.
MAX_UNKNOWNS = 4

_INVERSES = {"sin": math.asin, "cos": math.acos, "tan": math.atan}


class Algebra:
    """Claims and their consequences, given the `values` of some quantities.

    Of two roots, the one that an earlier run (`guide`) took is taken again. Unless it
    `may_look`, as in a proof, the figure does not choose between two roots or a sine's two angles.
    """

    def __init__(
        self,
        quantities: Quantities,
        values: Mapping[int, float],
        budget: Budget,
        guide: Algebra | None = None,
    ) -> None:
        self.quantities, self.values, self.budget, self.guide = quantities, values, budget, guide
        self.may_look: bool = guide.may_look if guide else True
        self.sums, self.products = Table(), Table()
        self._curved: list[tuple[Terms, Claim]] = []
        self._ratios: list[Claim] = []
        self._positive: dict[int, None] = {}
        self._written: dict[tuple[Form | None, tuple[int, ...]], Terms] = {}

    def terms(self, claim: Claim) -> Terms:
        """A claim's polynomial with the `values` put in. Many theorems share a condition."""
        if (terms := self._written.get((claim.form, claim.ids))) is None:
            terms = self._written[claim.form, claim.ids] = claim.terms(self.values)
        return terms

    def value(self, index: int) -> float | None:
        return self.values[index] if index in self.values else self.sums.value(index)

    def reason_for(self, index: int) -> Grounds:
        """The grounds of a quantity's value, or of its form in the free quantities."""
        if index in self.values or index not in self.sums.forms:
            return []
        return [self.sums.implied({**self.sums.forms[index], index: -1.0})]

    def add(self, claim: Claim) -> None:
        self.budget.spend(6)
        if claim.form is None:
            self._ratios.append(claim)
            return
        terms = self.terms(claim)
        if (vector := _as_sum(terms)) is not None:
            self.sums.add(Row(vector, [claim], claim.cost))
        else:
            self._curved.append((terms, claim))
        if (vector := self._as_product(terms)) is not None:
            self.products.add(Row(vector, [claim], claim.cost))
            self._positive.update(dict.fromkeys(vector.keys() - {CONSTANT}))

    def proof(self, claim: Claim) -> Grounds | None:
        """The grounds on which a claim follows already, if it does."""
        terms = self.terms(claim)
        if (vector := _as_sum(terms)) is not None:
            return [self.sums.implied(vector)] if self.sums.holds(vector) else None
        if (vector := self._as_product(terms)) is not None:
            if self.products.holds(vector):
                return [self.products.implied(vector)]
        elif not nonlinear.expand(terms, self.sums):
            return self._substitutions(terms)
        return None

    @property
    def is_linear(self) -> bool:
        return not (self._curved or self._ratios)

    def run(self, done: Callable[[Algebra], object]) -> bool:
        """Deduce until `done`, and tell whether that came about."""
        while not done(self):
            if not (self.exchange() or self.solve() or self.invert()):
                return False
        return True

    def exchange(self) -> bool:
        """Pass values and ratios between the tables, and take the ratios of known angles."""
        self.budget.spend(1 + len(self._ratios) + 2 * len(self._positive))
        news = False
        for ratio in self._ratios:
            result, angle = ratio.ids
            degrees = self.value(angle)
            if degrees is not None and self.value(result) is None:
                value = OPERATIONS[self.quantities[result].kind](degrees)
                if abs(value) < 1 / CANCELLED:
                    vector = {result: -1.0, CONSTANT: value if abs(value) > CANCELLED else 0.0}
                    news |= self.sums.add(Row(vector, [ratio, *self.reason_for(angle)]), False)
        for vector in list(self._proportions_of_sums()):
            product = self._as_product({(() if i < 0 else (i,)): c for i, c in vector.items()})
            if product is not None:
                news |= self.products.add(Row(product, [self.sums.implied(vector)]), False)
        for product, vector in list(self._proportions_of_products()):
            news |= self.sums.add(Row(vector, [self.products.implied(product)]), False)
        return news

    def _proportions_of_sums(self) -> Iterator[Vector]:
        first: dict[frozenset[tuple[int, float]], tuple[int, float]] = {}
        for index in self._positive:
            form = self.sums.form(index)
            lead = max(form, default=None)
            if lead == CONSTANT:
                yield {index: -1.0, CONSTANT: form[CONSTANT]}
            elif lead is not None:
                size = form[lead]
                shape = frozenset((i, round(c / size, PLACES)) for i, c in form.items())
                other, other_size = first.setdefault(shape, (index, size))
                if other != index:
                    yield {index: -1.0, other: size / other_size}

    def _proportions_of_products(self) -> Iterator[tuple[Vector, Vector]]:
        first: dict[frozenset[tuple[int, float]], tuple[int, float]] = {frozenset(): (CONSTANT, 0)}
        for index in self._positive:
            form = self.products.form(index)
            shape = frozenset((i, round(c, PLACES)) for i, c in form.items() if i != CONSTANT)
            other, offset = first.setdefault(shape, (index, form.get(CONSTANT, 0.0)))
            if other != index:
                log = form.get(CONSTANT, 0.0) - offset
                yield {other: 1.0, index: -1.0, CONSTANT: log}, {index: -1.0, other: math.exp(log)}

    def invert(self, familiar_only: bool = False) -> bool:
        """Find angles from their ratios. Of a sine's two angles the figure shows which is meant.

        The familiar angles are the multiples of 15°.
        """
        news = False
        for ratio in self._ratios:
            result, angle = ratio.ids
            kind, value = self.quantities[result].kind, self.value(result)
            if value is None or self.value(angle) is not None:
                continue
            if kind != "tan" and abs(value) > 1 - CANCELLED:
                if abs(value) > 1 + CANCELLED:
                    continue
                value = round(value)
            degrees = math.degrees(_INVERSES[kind](value)) % 180
            if kind == "sin" and value != 1 and not self.may_look:
                continue
            if kind == "sin" and (self.quantities[angle].size or 0) > 90:
                degrees = 180 - degrees
            if familiar_only and abs(math.remainder(degrees, 15)) > CANCELLED:
                continue
            grounds = [ratio, *self.reason_for(result)]
            news |= self.sums.add(Row({angle: -1.0, CONSTANT: degrees}, grounds), False)
        return news

    def solve(self) -> bool:
        """Solve nonlinear equations: alone if possible, else by elimination between them."""
        self.budget.spend(1 + 2 * len(self._curved))
        rows: list[tuple[Terms, Grounds]] = []
        still_open = []
        for terms, claim in self._curved:
            expanded = nonlinear.expand(terms, self.sums)
            if any(expanded):
                still_open.append((terms, claim))
                if len(nonlinear.unknowns(expanded)) <= MAX_UNKNOWNS:
                    rows.append((expanded, [claim, *self._substitutions(terms)]))
        self._curved = still_open
        if self._settle(rows):
            return True
        rows += self._implied_products()
        if self._settle(nonlinear.combined(rows, self.budget)):
            return True
        return self._settle(nonlinear.resultants(rows, self.budget))

    def _implied_products(self) -> Iterator[tuple[Terms, Grounds]]:
        for index, form in self.products.forms.items():
            vector = {**form, index: -1.0}
            terms = nonlinear.binomial(vector)
            if terms is not None:
                expanded = nonlinear.expand(terms, self.sums)
                if 0 < len(nonlinear.unknowns(expanded)) <= MAX_UNKNOWNS:
                    yield expanded, [self.products.implied(vector), *self._substitutions(terms)]

    def _substitutions(self, terms: Terms) -> Grounds:
        return [
            why for index in sorted(nonlinear.unknowns(terms)) for why in self.reason_for(index)
        ]

    def _settle(self, rows: Iterable[tuple[Terms, Grounds]]) -> bool:
        found: list[tuple[Table, Row]] = []
        for whole, grounds in rows:
            terms = nonlinear.without_common_factor(whole)
            if (vector := _as_sum(terms)) is not None:
                if len(vector) > 1:
                    found.append((self.sums, Row(vector, grounds)))
            elif candidates := nonlinear.roots(terms):
                if (vector := self._choose(candidates)) is not None:
                    found.append((self.sums, Row(vector, grounds)))
            elif (vector := self._as_product(terms)) is not None:
                self._positive.update(dict.fromkeys(vector.keys() - {CONSTANT}))
                found.append((self.products, Row(vector, grounds)))
        found.sort(key=lambda item: len(item[1].grounds))
        before = len(self.sums.forms) + len(self.products.forms)
        for table, row in found:
            table.add(row, keep_redundant=table is self.sums)
        return len(self.sums.forms) + len(self.products.forms) > before

    def _choose(self, candidates: list[Vector]) -> Vector | None:
        """The root that leaves every length positive and every inequality true; of two, the one
        arranged as the figure."""
        if self.guide is not None:
            taken = [vector for vector in candidates if self.guide.sums.holds(vector)]
            if taken:
                return taken[0]
        scale = self._scale()
        scored = [(self._misfit(vector, scale), i) for i, vector in enumerate(candidates)]
        if not self.may_look and sum(misfit < math.inf for misfit, _ in scored) > 1:
            return None
        misfit, best = min(scored)
        return candidates[best] if misfit < math.inf else None

    def _scale(self) -> float | None:
        for index, quantity in enumerate(self.quantities):
            if quantity.dimension and quantity.size and (self.value(index) or 0) > 0:
                return ((self.value(index) or 0) / quantity.size) ** (1 / quantity.dimension)
        return None

    def _misfit(self, root: Vector, scale: float | None) -> float:
        (unknown, _), (other, value) = root.items()
        if other != CONSTANT:
            first, second = self.quantities[unknown], self.quantities[other]
            if first.positive and second.positive and value <= 0:
                return math.inf
            return abs(value - first.size / second.size) if first.size and second.size else 0.0
        misfit, results = 0.0, dict[Expression, float]()
        for index in (unknown, *self.sums.forms):
            form, quantity = self.sums.form(index), self.quantities[index]
            if unknown in form and form.keys() <= {unknown, CONSTANT}:
                result = form[unknown] * value + form.get(CONSTANT, 0.0)
                if result <= CANCELLED and (quantity.positive or quantity.kind == "angle"):
                    return math.inf
                results[leaf(index)], power = result, quantity.dimension
                if quantity.size and (scale or not power):
                    misfit += abs(result / (quantity.size * (scale or 1) ** power) - 1)
        return misfit if all(self._allows(b, results) for b in self.quantities.bounds) else math.inf

    def _allows(self, bound: Inequality, results: dict[Expression, float]) -> bool:
        """Whether an inequality holds of some values and those known, or cannot be told yet."""
        ids = [index for side in (bound.left, bound.right) for index in quantities_in(side)]
        known: dict[Expression, float] = {
            leaf(index): value for index in ids if (value := self.value(index)) is not None
        }
        try:
            left, right = (
                evaluate(side, {**known, **results}) for side in (bound.left, bound.right)
            )
        except FactError:
            return True
        if math.isclose(left, right, rel_tol=CANCELLED, abs_tol=CANCELLED):
            return bound.op == "≤"
        return bound.op == "≠" or left < right

    def _as_product(self, terms: Terms) -> Vector | None:
        if len(terms) != 2:
            return None
        (first, c), (second, d) = terms.items()
        if c * d >= 0:
            return None
        for index in first + second:
            if not self.quantities[index].positive:
                return None
        vector = {CONSTANT: math.log(-c / d)}
        for index in first:
            accumulate(vector, index, 1.0)
        for index in second:
            accumulate(vector, index, -1.0)
        return vector


def _as_sum(terms: Terms) -> Vector | None:
    vector = {}
    for monomial, c in terms.items():
        if len(monomial) > 1:
            return None
        vector[monomial[0] if monomial else CONSTANT] = c
    return vector
