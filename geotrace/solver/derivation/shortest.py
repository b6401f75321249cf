"""The way to a goal that takes the fewest written steps, among all that the search has shown.

Values and statements are the nodes of a graph in which a claim leads from its conditions, and all
its quantities but one, to that one. The cheapest way is found as by Dijkstra, but a step that two
branches share is paid for once.
"""

from __future__ import annotations

import heapq
import math
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import count, islice, pairwise
from typing import NamedTuple

from geotrace.algebra.real import Real
from geotrace.figure.problem import Method
from geotrace.solver.derivation.claims import Claim
from geotrace.solver.derivation.planning import Deduction, Planner
from geotrace.solver.derivation.tables import Grounds

# What things cost, in steps: a value copied from an equal one; a trigonometric ratio taken or
# inverted; a quadratic; an auxiliary point, and line; and leaning on an assumption.
COPY, RATIO, QUADRATIC, POINT, LINE, ASSUMPTION = 0.7, 0.3, 1.5, 0.6, 0.3, 0.3
# Solving an equation costs this, besides stating the claims that set it up.
EQUATION = 1.5
# A condition that takes algebra is first guessed to cost this, and is priced if it is chosen.
GUESS = 2.0
PRICINGS = 4
# A theorem other than the one that the question names costs this much more.
OTHER_METHOD = 3.0
# So many quantities are tried as the unknown of an equation.
MAX_UNKNOWNS = 5
# A sum of rates this much smaller than its parts is zero but for rounding.
UNCHANGED = 1e-7

Bill = dict[Hashable, float]


class Way(NamedTuple):
    """How a node is reached: `by` a claim, by several solved together, or else from the values of
    its quantities. A condition that is `traced` is left to the tracer."""

    bill: Bill
    by: Claim | Deduction | None = None
    traced: bool = False


class Route:
    """The cheapest ways to a quantity's value (by its index) or a statement (by its key).

    `blocks` are deductions that the planner made, which may solve several claims together.
    """

    def __init__(
        self,
        planner: Planner,
        claims: Sequence[Claim],
        blocks: Iterable[Deduction] = (),
        method: Method | None = None,
    ) -> None:
        self.planner, self.algebra, self.quantities = planner, planner.algebra, planner.quantities
        self.method = method
        self.ways: dict[Hashable, Way] = {}
        self.plan: dict[int, Deduction] = {}
        self._values: dict[int, Real] = {}
        self._slopes: dict[int, float] = {}
        self._users_of: dict[Hashable, list] = {}
        self._edges: list[Claim | Deduction] = [*claims, *blocks]
        self._conditions: dict[Hashable, tuple[Claim, Grounds]] = {}
        self._prices: dict[Hashable, float] = {}
        self._heap: list[tuple[float, int, Hashable, Way]] = []
        self._order = count()

    def key(self, claim: Claim) -> Hashable:
        if claim.plain_key is None:
            claim.plain_key = claim.key(self.quantities.constants)
        return claim.plain_key

    def find(self, goal: int | None, needs: Sequence[tuple[Claim, Grounds]] = ()) -> Bill | None:
        """What it takes to reach a quantity's value, or to show some conditions."""
        goals = [goal] if goal is not None else [self.key(claim) for claim, _ in needs]
        self._users_of = self._users(needs)
        for _ in range(PRICINGS):
            self._search(goals)
            if not all(node in self.ways for node in goals):
                return None
            bill = {item: c for node in goals for item, c in self.ways[node].bill.items()}
            guessed = [key for key in _traced(bill) if key not in self._prices]
            for key in guessed:
                tracer = self.planner.tracer
                behind = tracer.closure(tracer.support(self._conditions[key][1]))
                fees = {item: c for claim in behind for item, c in self._fees(claim).items()}
                self._prices[key] = 1 + sum(map(self._saying, behind)) + sum(fees.values())
                bill["traced", key] = self._prices[key]
            if not guessed:
                break
        return bill

    def work_out(self, index: int) -> Real:
        """A quantity's exact value. The deductions on the way to it are added to the `plan`."""
        self._values = self._values or self.quantities.exact_constants()
        if index not in self._values:
            by = self.ways[index].by
            assert by is not None
            inputs = by.inputs if isinstance(by, Deduction) else [i for i in by.ids if i != index]
            known = {i: self.work_out(i) for i in inputs}
            if isinstance(by, Claim) and (by := self.planner.solve(index, [by], known)) is None:
                raise ArithmeticError
            self.plan[index], self._values[index] = by, by.value
        return self._values[index]

    def equations(self, unknowns: Iterable[int]) -> Iterator[Deduction]:
        """For each of some quantities that no one claim gives, the shortest way to set up an
        equation in it: write others in terms of it, until a claim says something new."""
        self._users_of = self._users(())
        self._search([None])
        plain = self.ways
        for unknown in islice((index for index in unknowns if index not in plain), MAX_UNKNOWNS):
            self.ways, self._slopes = dict(plain), {unknown: 1.0}
            self._offer(unknown, Way({}))
            self._spread(lambda: False)
            if (deduction := self._closed(unknown)) is not None:
                yield deduction

    def _closed(self, unknown: int) -> Deduction | None:
        options: list[tuple[float, int, Claim]] = []
        users = dict.fromkeys(user for index in self._slopes for user in self._users_of[index])
        for claim in users:
            if isinstance(claim, Claim) and claim.form is not None:
                bill = self._joined([*claim.ids, *(self.key(c) for c, _ in _needs(claim))])
                if bill is not None and self._change(claim):
                    cost = sum((bill | self._fees(claim)).values()) + self._saying(claim)
                    options.append((round(cost, 6), len(options), claim))
        if not options:
            return None
        claims = [min(options)[2]]
        for claim in claims:
            ways = (self.ways[index].by for index in claim.ids if index in self._slopes)
            claims += [
                by for by in dict.fromkeys(ways) if isinstance(by, Claim) and by not in claims
            ]
        inputs = {index for claim in claims for index in claim.ids} - self._slopes.keys()
        try:
            return self.planner.solve(unknown, claims[::-1], {i: self.work_out(i) for i in inputs})
        except (ArithmeticError, ValueError):
            return None

    def _partials(self, claim: Claim) -> dict[int, float]:
        """How fast a claim's polynomial changes with each of its quantities."""
        assert claim.form is not None
        partials: dict[int, float] = defaultdict(float)
        for slots, c in claim.form.terms:
            values = [self.algebra.value(claim.ids[slot]) or 0.0 for slot in slots]
            for i, slot in enumerate(slots):
                partials[claim.ids[slot]] += c * math.prod(values[:i] + values[i + 1 :])
        return partials

    def _change(self, claim: Claim) -> float:
        """How fast it changes with the unknown that others are written in terms of."""
        parts = [c * self._slopes.get(index, 0.0) for index, c in self._partials(claim).items()]
        return sum(parts) if abs(sum(parts)) > UNCHANGED * sum(map(abs, parts)) else 0.0

    def _note_slope(self, index: int, claim: Claim) -> None:
        if not self._slopes.keys().isdisjoint(claim.ids):
            self._slopes[index] = -self._change(claim) / (self._partials(claim)[index] or math.inf)

    def sure_way(self, condition: Claim, may_trace: bool) -> Way | None:
        """The way to a condition, unless it is the tracer's or, if that may not be, leans on it."""
        way = self.ways.get(self.key(condition))
        if way is None or way.traced:
            return None
        is_barred = any(not may_trace or self._rests_on(k, condition) for k in _traced(way.bill))
        return None if is_barred else way

    def _rests_on(self, key: Hashable, condition: Claim) -> bool:
        """Whether tracing a statement would show the very condition that it is wanted for."""
        tracer = self.planner.tracer
        behind = tracer.closure(tracer.support(self._conditions[key][1]))
        return any(self.key(c) == self.key(condition) for each in behind for c, _ in _needs(each))

    def _users(self, needs: Sequence[tuple[Claim, Grounds]]) -> dict[Hashable, list]:
        users: dict[Hashable, list] = defaultdict(list)
        every = list(needs)
        for edge in self._edges:
            own = _needs(edge)
            every += own
            ids = edge.ids if isinstance(edge, Claim) else edge.inputs
            for node in dict.fromkeys([*ids, *(self.key(claim) for claim, _ in own), frozenset()]):
                users[node].append(edge)
        for condition, grounds in every:
            if (key := self.key(condition)) not in self._conditions:
                self._conditions[key] = condition, grounds
                for index in dict.fromkeys(condition.ids):
                    users[index].append(key)
        return users

    def _search(self, goals: list) -> None:
        self.ways, self._heap = {}, []
        for node in (*self.quantities.constants, frozenset()):
            self._offer(node, Way({}))
        for key in self._conditions:
            self._offer(key, Way({("traced", key): self._prices.get(key, GUESS)}, traced=True))
        self._spread(lambda: all(node in self.ways for node in goals))

    def _spread(self, is_done: Callable[[], bool]) -> None:
        users = self._users_of
        while self._heap and not is_done():
            _, _, node, way = heapq.heappop(self._heap)
            if node not in self.ways:
                self.ways[node] = way
                if self._slopes and isinstance(node, int) and isinstance(way.by, Claim):
                    self._note_slope(node, way.by)
                self.algebra.budget.spend(1 + len(users[node]))
                for user in users[node]:
                    self._follow(user)

    def _offer(self, node: Hashable, way: Way) -> None:
        if node not in self.ways:
            cost = round(sum(way.bill.values()), 6)
            heapq.heappush(self._heap, (cost, next(self._order), node, way))

    def _joined(self, nodes: Iterable[Hashable]) -> Bill | None:
        bill: Bill = {}
        for node in nodes:
            if node not in self.ways:
                return None
            bill |= self.ways[node].bill
        return bill

    def _follow(self, user: Claim | Deduction | frozenset) -> None:
        if isinstance(user, frozenset):
            ids = self._conditions[user][0].ids
            if self._slopes.keys().isdisjoint(ids) and (bill := self._joined(ids)) is not None:
                self._offer(user, Way(bill))
            return
        if isinstance(user, Deduction):
            needed = [*user.inputs, *(self.key(claim) for claim, _ in _needs(user))]
            if user.unknown not in self.ways and (bill := self._joined(needed)) is not None:
                for claim in user.claims:
                    bill |= self._fees(claim) | {claim: self._saying(claim)}
                # A letter is the natural unknown.
                bill |= {user: 0.1 * (self.quantities[user.unknown].kind != "letter")}
                self._offer(user.unknown, Way(bill | {user.unknown: EQUATION}, user))
            return
        missing = {index for index in user.ids if index not in self.ways}
        key = self.key(user) if user.form else None
        is_wanted = key in self._conditions and key not in self.ways
        if len(missing) != 1 and not is_wanted:
            return
        if (bill := self._joined(self.key(claim) for claim, _ in _needs(user))) is None:
            return
        bill |= self._fees(user)
        if is_wanted:
            self._offer(key, Way(bill | {key: 0.0 if user.inline else self._saying(user)}, user))
        if (
            len(missing) == 1
            and (cost := self._solving(user, unknown := missing.pop())) is not None
        ):
            inputs = self._joined(index for index in user.ids if index != unknown) or {}
            self._offer(unknown, Way(bill | inputs | {unknown: cost}, user))

    def _saying(self, claim: Claim) -> float:
        if claim.evident or claim.form is None or claim.definition:
            return 0.0
        return COPY if claim.is_equality else 1.0

    def _solving(self, claim: Claim, unknown: int) -> float | None:
        """What it costs to get a quantity from a claim, if the claim does settle it."""
        values = {index: self.algebra.value(index) for index in claim.ids}
        if None in values.values():
            return None
        if claim.form is None:
            return RATIO if self._slopes.keys().isdisjoint(claim.ids) else None
        del values[unknown]
        powers = {len(monomial) for monomial in claim.terms(values)}  # type: ignore[arg-type]
        if not any(powers) or len(powers) == 1 and self.quantities[unknown].positive:
            return None
        if max(powers) > 1 and not self._slopes.keys().isdisjoint(claim.ids):
            return None
        if claim.implicit and claim.ids[0] == unknown or claim.evident and len(values) < 2:
            return 0.0 if claim.is_equality or claim.implicit or not values else 1.0
        if claim.is_equality:
            return COPY
        # Of two formulas, the one that has the quantity as its subject reads better.
        return (
            1
            + QUADRATIC * (len(powers) > 2)
            + 0.01 * len(values)
            + 0.05 * (claim.ids[0] != unknown)
        )

    def _fees(self, claim: Claim) -> Bill:
        """What a claim costs however it is used."""
        sketch, inference = self.quantities.sketch, claim.inference
        fees: Bill = {}
        if claim.given is not None and claim.given.origin == "assumed":
            fees[claim.given] = ASSUMPTION
        if inference is None:
            return fees
        fees[inference] = inference.detour + bool(inference.states)
        if self.method and inference.method:
            fees[inference] = -0.5 if inference.method == self.method else OTHER_METHOD
        for path in claim.spellings:
            fees |= {name: POINT for name in path if name in sketch.made}
            for pair in pairwise(path):
                if (line := sketch.line_of.get(pair, -1)) >= sketch.named:
                    fees["line", line] = LINE
        return fees


def _needs(edge: Claim | Deduction) -> list[tuple[Claim, Grounds]]:
    claims = [edge] if isinstance(edge, Claim) else edge.claims
    return [need for claim in claims if claim.inference for need in claim.inference.needs]


def _traced(bill: Bill) -> list[Hashable]:
    """The keys of the statements that a bill leaves to the tracer."""
    return [item[1] for item in bill if isinstance(item, tuple) and item[0] == "traced"]
