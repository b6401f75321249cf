"""Where no one claim gives the next value: call a quantity x, and write others in terms of it until
an equation results or x cancels."""

from __future__ import annotations

import heapq
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, count, islice
from typing import TYPE_CHECKING

from geotrace.solver.derivation import terms
from geotrace.solver.derivation.claims import Claim
from geotrace.solver.derivation.terms import InTerms, Sum

if TYPE_CHECKING:
    from geotrace.solver.derivation.shortest import Bill, Route

# What things cost, in steps: naming an unknown, solving an equation, and its being a quadratic.
NAMING, SOLVING, QUADRATIC = 0.5, 1.0, 1.0
# And each further term of a sum that divides by an unknown, or that is not linear.
DIVIDING, LONG_SUM = 1.5, 0.4
# So many quantities are tried as a second unknown, and so many equations are paired.
MAX_SECOND, MAX_PAIRED = 2, 4
# All the trials from one start get this much work for each step that they may take.
WORK_PER_STEP = 800


@dataclass(frozen=True, eq=False)
class Block:
    """Claims that together give a quantity's value or show a statement, from the `inputs`' values.

    `cost` is that of the algebra, besides stating them.
    """

    unknown: Hashable
    claims: tuple[Claim, ...]
    inputs: tuple[int, ...]
    cost: float


class Trial:
    """The cheapest way to each quantity in terms of some unknowns.

    It starts from the values that the route has for no more than `settled` steps, goes no further
    than `limit` steps, and leans on nothing that is `barred`.
    """

    def __init__(self, route: Route, settled: float, limit: float, barred: Hashable = None) -> None:
        self.route, self.settled, self.limit, self.barred = route, settled, limit, barred
        self.until = route.algebra.budget.spent + WORK_PER_STEP * limit
        self.terms = InTerms(route.quantities, self._known)
        self._ways: dict[int, tuple[Bill, Claim | None, list[int]]] = {}
        self._equations: dict[Claim, tuple[float, Sum]] = {}

    def _known(self, index: int) -> float | None:
        way = self.route.ways.get(index)
        if way is None or self.barred in way.bill or sum(way.bill.values()) > self.settled:
            return None
        return self.route.algebra.value(index)

    def extended(self, firsts: Iterable[int], seconds: Sequence[int]) -> Iterator[Trial]:
        """Trials with each of some unknowns, and with a second that does not follow from it."""
        seen: set[frozenset[int]] = set()
        singles = {first: self._with_unknown(first) for first in filter(self.is_open, firsts)}
        yield from singles.values()
        for first, trial in singles.items():
            for second in islice(filter(trial.is_open, seconds), MAX_SECOND):
                if (pair := frozenset((first, second))) not in seen:
                    seen.add(pair)
                    yield trial._with_unknown(second)

    def is_open(self, index: int) -> bool:
        return index not in self._ways and self._known(index) is None

    def _with_unknown(self, index: int) -> Trial:
        trial = Trial(self.route, self.settled, self.limit, self.barred)
        trial.terms, trial.until = self.terms.with_unknown(index), self.until
        trial._ways, trial._equations = dict(self._ways), dict(self._equations)
        trial._spread(index)
        return trial

    def _spread(self, start: int) -> None:
        order, sums, route = count(), self.terms.sums, self.route
        way: tuple[Bill, Claim | None, list[int]] = {("unknown", start): NAMING}, None, []
        heap = [(0.0, next(order), start, sums[start], way)]
        while heap and route.algebra.budget.spent < self.until:
            *_, node, total, way = heapq.heappop(heap)
            index = max(node, terms.squared(node))
            if node in self._ways or index in self._ways:
                continue
            self._ways[node], sums[node] = way, total
            users = [u for u in route.users[index] if isinstance(u, Claim) and u.form is not None]
            route.algebra.budget.spend(1 + len(users))
            for claim in users:
                if claim is way[1] or len(missing := self.terms.missing(claim)) > 1:
                    continue
                sources = [i for i in self.terms.sources(claim) if i not in missing]
                bill = self._bill(claim, sources)
                if bill is None or (cost := round(sum(bill.values()), 6)) > self.limit:
                    continue
                if not missing:
                    if residual := self.terms.residual(claim):
                        self._equations[claim] = cost, terms.as_polynomial(residual)
                elif (found := self.terms.solved(claim, missing[0])) is not None:
                    cost += bill.setdefault(("algebra", found[0]), _awkwardness(found[1]))
                    heapq.heappush(heap, (cost, next(order), *found, (bill, claim, sources)))

    def _bill(self, claim: Claim, sources: list[int]) -> Bill | None:
        bill = self.route.stating(claim)
        if bill is None or self.barred in bill:
            return None
        for index in sources:
            bill |= self._ways[index][0] if index in self._ways else self.route.ways[index].bill
        return bill

    def _block(
        self, unknown: Hashable, last: list[Claim], sources: list[int], cost: float
    ) -> Block:
        """Some claims, after those that give their quantities in terms of the unknowns."""
        reached: dict[int, None] = {}

        def visit(index: int) -> None:
            if index not in reached:
                for source in self._ways[index][2] if index in self._ways else ():
                    visit(source)
                reached[index] = None

        for index in sources:
            visit(index)
        links = [self._ways[index][1] for index in reached if index in self._ways]
        claims = (*filter(None, links), *last)
        inputs = tuple(index for index in reached if index not in self._ways)
        cost += sum(_awkwardness(self.terms.sums[i]) for i in reached if i in self._ways)
        return Block(unknown, claims, inputs, cost + NAMING * links.count(None))

    def blocks(self) -> Iterator[Block]:
        """The values that come of an equation in an unknown, or of the unknowns' cancelling."""
        algebra, sums, unknowns = self.route.algebra, self.terms.sums, self.terms.unknowns
        for index, (_, _, sources) in self._ways.items():
            cancels = not all(terms.is_plain(sums.get(source, {})) for source in sources)
            if cancels and terms.is_plain(sums[index]) and algebra.value(index) is not None:
                yield self._block(index, [], [index], 0.0)
        priced = {
            claim: cost + QUADRATIC * (terms.degree(total) > 1 and len(total) > 2)
            for claim, (cost, total) in self._equations.items()
            if terms.degree(total) <= terms.MAX_POWER
        }
        ranked = sorted(priced, key=priced.__getitem__)
        totals = {claim: self._equations[claim][1] for claim in ranked}
        for place, unknown in enumerate(unknowns):
            if algebra.value(unknown) is None:
                continue
            options = [[claim] for claim in ranked if terms.places_in(totals[claim]) == [place]]
            both = [claim for claim in ranked if len(terms.places_in(totals[claim])) > 1]
            options += [
                [first, second]
                for first, second in combinations(both[:MAX_PAIRED], 2)
                if min(terms.degree(totals[first]), terms.degree(totals[second])) == 1
                and terms.quotient(totals[first], totals[second]) is None
            ]
            for last in options[:1]:
                cost = sum(SOLVING + priced[claim] - self._equations[claim][0] for claim in last)
                sources = [index for claim in last for index in self.terms.sources(claim)]
                yield self._block(unknown, last, sources, cost)

    def showing(self, condition: Claim, key: Hashable) -> tuple[float, Block] | None:
        """A statement whose two sides come to the same, and all that it costs to show it so."""
        if self.terms.missing(condition) or self.terms.residual(condition):
            return None
        sources = self.terms.sources(condition)
        bill = self._bill(Claim(condition.form, condition.ids, evident=True), sources)
        return None if bill is None else (sum(bill.values()), self._block(key, [], sources, 0.0))


def _awkwardness(total: Sum) -> float:
    """What it costs, in steps, to carry along a sum that divides by an unknown or is not linear."""
    divides = any(min(powers) < 0 for powers in total)
    return (len(total) - 1) * (DIVIDING * divides + LONG_SUM * (terms.degree(total) > 1))
