"""The way to a goal that takes the fewest written steps, among all that the search has shown.

Values and statements are the nodes of a graph in which a claim leads from its conditions, and all
its quantities but one, to that one. The cheapest way is found as by Dijkstra, but a step that two
branches share is paid for once.
"""

from __future__ import annotations

import heapq
import math
from collections import Counter, defaultdict
from collections.abc import Container, Hashable, Iterable, Sequence
from itertools import count, islice, pairwise
from typing import NamedTuple

from geotrace.algebra.real import Real
from geotrace.figure import plane
from geotrace.figure.facts import stated_value
from geotrace.figure.problem import Method
from geotrace.solver.derivation.claims import Claim
from geotrace.solver.derivation.givens import PARALLEL
from geotrace.solver.derivation.planning import SAME, Deduction, Planner
from geotrace.solver.derivation.tables import Grounds
from geotrace.solver.derivation.trials import Block, Trial

# What things cost, in steps: a value copied from an equal one; a trigonometric ratio taken or
# inverted; a quadratic; an auxiliary point, and line; and leaning on an assumption.
COPY, RATIO, QUADRATIC, POINT, LINE, ASSUMPTION = 0.7, 0.3, 1.5, 0.6, 0.3, 0.3
# To assume a measure that can be worked out is worse than the step that works it out.
ASSUMED_VALUE = 1.5
# Solving claims together costs this, besides stating them. If it is the tracer that chose them,
# each beyond the second costs more, as the reader may have to find the way through them.
EQUATION, UNGUIDED = 1.5, 0.3
# Two triangles of one shape are better compared as such than by a ratio of their common angle.
BORROWED_RATIO = 1.5
# An angle that is not asked for, and is no multiple of so many degrees, spoils an exact working.
FAMILIAR, ODD_ANGLE = 15, 2.0
# In a proof, a theorem that is itself an exercise costs this much more.
SHORTCUT = 4.0
# A condition that takes algebra is first guessed to cost this, and is priced if it is chosen.
GUESS = 2.0
# If each round of pricing only moves the route to other guesses, a last one does without them.
PRICINGS, UNPRICED = 4, 100.0
# A theorem other than the one that the question names costs this much more.
OTHER_METHOD = 3.0
# So many quantities are tried as an unknown, for at most so many steps to a value or a condition.
MAX_TRIED, LONGEST, LONGEST_CONDITION = 6, 16.0, 8.0
# What takes no more steps than the first, or this share of the goal's, is not sought another way.
NEAR, SETTLED = 3.5, 0.6
# A value is taken from others that are needed anyway if that saves so much.
SAVING = 0.2
# A value that goes without saying is better stated outright than left to follow from a condition
# that the tracer must state. A proof states it either way.
UNSAID_BUT_TRACED = 1.1
_NAMEABLE = ("length", "angle", "area", "radius")
# The key of a statement that says nothing, with which every search begins.
_NOTHING: frozenset = frozenset()

Bill = dict[Hashable, float]


class Way(NamedTuple):
    """How a node is reached: `by` a claim, by several solved together, or else from the values of
    its quantities. A condition that is `traced` is left to the tracer."""

    bill: Bill
    by: Claim | Deduction | Block | None = None
    traced: bool = False


class Route:
    """The cheapest ways to a quantity's value (by its index) or a statement (by its key).

    `blocks` solve several claims together. `users` has, for each node, whatever it may lead to.
    """

    def __init__(
        self,
        planner: Planner,
        claims: Sequence[Claim],
        blocks: Iterable[Deduction | Block] = (),
        method: Method | None = None,
        is_proof: bool = False,
    ) -> None:
        self.planner, self.algebra, self.quantities = planner, planner.algebra, planner.quantities
        self.method, self.is_proof = method, is_proof
        self.ways: dict[Hashable, Way] = {}
        self.plan: dict[int, Deduction] = {}
        self._values: dict[int, Real] = {}
        self.users: dict[Hashable, list] = {}
        self._edges: list[Claim | Deduction | Block] = [*claims, *blocks]
        self._conditions: dict[Hashable, tuple[Claim, Grounds]] = {}
        self._outlines: dict[int, Bill] = {}
        self._grounded: dict[Claim, Bill] = {}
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
        self.users = self._users(needs)
        for guess in [GUESS] * PRICINGS + [UNPRICED] * (not self.is_proof):
            self._search(goals, guess)
            if not all(node in self.ways for node in goals):
                return None
            bill = {item: c for node in goals for item, c in self.ways[node].bill.items()}
            guessed = [key for key in _traced(bill) if key not in self._prices]
            for key in guessed:
                self._prices[key] = self._price(key)
                bill["traced", key] = self._prices[key]
            if not guessed:
                break
        return bill

    def reuse(self, goal: int) -> None:
        """Take a value from others that the goal needs anyway, wherever that saves steps. The
        search prices each value alone, and so cannot see this."""
        bill = self._current_bill(goal, {})
        for index in sorted(_values_in(bill) - {goal}, key=list(bill).index):
            for claim in self.users[index] if isinstance(self.ways[index].by, Claim) else ():
                way = self._from_those(bill, claim, index) if isinstance(claim, Claim) else None
                if way is None:
                    continue
                old, self.ways[index] = self.ways[index], way
                other = self._current_bill(goal, {})
                # A copy that spares no other step may part two values that shared one.
                is_idle = claim.is_equality and _values_in(other) >= _values_in(bill)
                if is_idle or sum(other.values()) > sum(bill.values()) - SAVING:
                    self.ways[index] = old
                    continue
                bill = other
                # Whatever rests on the value now rests on its new sources, and may not give them.
                for each in (*(w.bill for w in self.ways.values()), *self._grounded.values()):
                    if index in each:
                        each.update(way.bill | each)

    def _from_those(self, bill: Bill, claim: Claim, index: int) -> Way | None:
        """The way to a value by a linear claim whose other quantities are in a bill, or given."""
        if claim.form is None or any(len(slots) > 1 for slots, _ in claim.form.terms):
            return None
        others = [i for i in claim.ids if i != index]
        if not all(i in bill or i in self.quantities.constants for i in others):
            return None
        grounds, inputs = self._grounding(claim), self._joined(others)
        if grounds is None or inputs is None or index in grounds | inputs or _traced(grounds):
            return None
        cost = self._solving(claim, index)
        return None if cost is None else Way(grounds | inputs | {index: cost}, claim)

    def _current_bill(self, index: int, bills: dict[int, Bill]) -> Bill:
        """A value's bill, drawn up again from the ways that its sources now have."""
        if index not in bills:
            bill, by, _ = self.ways[index]
            if isinstance(by, Claim):
                bill = (self._grounding(by) or {}) | {index: bill[index]}
                for source in (i for i in by.ids if i != index):
                    bill |= self._current_bill(source, bills)
            bills[index] = bill
        return bills[index]

    def work_out(self, index: int) -> Real:
        """A quantity's exact value. The deductions on the way to it are added to the `plan`."""
        self._values = self._values or self.quantities.exact_constants()
        if index not in self._values:
            by = self.ways[index].by
            assert by is not None
            inputs = [i for i in by.ids if i != index] if isinstance(by, Claim) else by.inputs
            known = {i: self.work_out(i) for i in inputs}
            if not isinstance(by, Deduction):
                claims = [by] if isinstance(by, Claim) else list(by.claims)
                if (by := self.planner.solve(index, claims, known)) is None:
                    raise ArithmeticError
            self.plan[index], self._values[index] = by, by.value
        return self._values[index]

    def blocks(self, goal: int, firsts: Iterable[int], seconds: Sequence[int] = ()) -> list[Block]:
        """The values that come of trying each of some quantities as an unknown."""
        self.users = self._users(())
        # A value that rests on a mere guess must not pass for one that is near.
        self._search([None], NEAR + 1)
        plain = sum(self.ways[goal].bill.values()) if goal in self.ways else math.inf
        start = Trial(self, max(NEAR, SETTLED * plain), min(plain, LONGEST))
        trials = start.extended(islice(filter(start.is_open, firsts), MAX_TRIED), seconds)
        found = [block for trial in trials for block in trial.blocks()]
        return list({(b.unknown, frozenset(b.claims)): b for b in found[::-1]}.values())[::-1]

    def _price(self, key: Hashable) -> float:
        """What a condition costs by the tracer. A shorter way by an unknown becomes an edge."""
        tracer, (condition, grounds) = self.planner.tracer, self._conditions[key]
        behind = tracer.closure(support := tracer.support(grounds))
        fees = {item: c for claim in behind for item, c in self._fees(claim).items()}
        price = 1 + sum(map(self._saying, behind)) + sum(fees.values())
        may_try = not self.is_proof and len(self._prices) < MAX_TRIED
        if price > NEAR and may_try and condition.form is not PARALLEL:
            self._spread([None])
            start = Trial(self, math.inf, min(price, LONGEST_CONDITION), ("traced", key))
            firsts = list(islice(filter(start.is_open, condition.ids), 2))
            trials = start.extended(firsts, [*condition.ids, *self.commonest(support)])
            ways = filter(None, (trial.showing(condition, key) for trial in trials))
            for _, block in sorted(ways, key=lambda way: way[0])[:1]:
                self._enter(block, self.users)
        return price + UNGUIDED * max(0, len(support) - 2)

    def commonest(self, claims: Iterable[Claim]) -> list[int]:
        """The lengths, angles and areas in some claims, from the one that most of them have."""
        counts = Counter(index for claim in claims for index in claim.ids)
        return [i for i, _ in counts.most_common() if self.quantities[i].kind in _NAMEABLE]

    def stating(self, claim: Claim) -> Bill | None:
        """What it takes to state a claim, if its conditions can be shown."""
        bill = self._grounding(claim)
        return None if bill is None else bill | {claim: self._saying(claim)}

    def _grounding(self, claim: Claim) -> Bill | None:
        """A way never changes once it is found, so a claim is billed only once in each search."""
        if claim in self._grounded:
            return self._grounded[claim]
        keys = []
        for condition, _ in claim.inference.needs if claim.inference else ():
            keys.append(key := condition.plain_key or self.key(condition))
            if key not in self.ways:
                return None
        return self._grounded.setdefault(claim, self._grounds_bill(claim, keys))

    def _grounds_bill(self, claim: Claim, keys: Sequence[Hashable]) -> Bill:
        """A claim's fees and conditions. A quiet theorem takes those that are given as read, and
        what one given fact says need not be stated again."""
        bill, inference = (self._joined(keys) or {}) | self._fees(claim), claim.inference
        if inference is None or self.is_proof or not (inference.quiet or inference.states):
            return bill
        givens = {key: getattr(self.ways[key].by, "given", None) for key in keys}
        for key in keys if inference.quiet else ():
            if givens[key]:
                bill.pop(key, None)
        if (
            inference.states
            and len(keys) > 1
            and all(givens[key] is givens[keys[0]] for key in keys)
        ):
            bill[inference] -= bool(givens[keys[0]])
        return bill

    def sure_way(self, condition: Claim, may_trace: bool) -> Way | None:
        """The way to a condition, unless it is the tracer's or, if that may not be, leans on it."""
        way = self.ways.get(self.key(condition))
        if way is None or way.traced:
            return None
        is_barred = any(not may_trace or self._rests_on(k, condition) for k in _traced(way.bill))
        return None if is_barred else way

    def direct_cost(self, index: int, shown: Container[int]) -> float:
        """The steps to a value from those `shown`, by a way that leaves nothing to the tracer."""
        way = self.ways.get(index)
        if way is None or _traced(way.bill):
            return math.inf
        paid = self._joined(i for i in way.bill if isinstance(i, int) and i in shown) or {}
        return sum(cost for item, cost in way.bill.items() if item not in paid)

    def _rests_on(self, key: Hashable, condition: Claim) -> bool:
        """Whether tracing a statement would show the very condition that it is wanted for."""
        tracer = self.planner.tracer
        behind = tracer.closure(tracer.support(self._conditions[key][1]))
        return any(self.key(c) == self.key(condition) for each in behind for c, _ in _needs(each))

    def _users(self, needs: Sequence[tuple[Claim, Grounds]]) -> dict[Hashable, list]:
        users: dict[Hashable, list] = defaultdict(list)
        every = list(needs)
        for edge in self._edges:
            every += self._enter(edge, users)
        for condition, grounds in every:
            if (key := condition.plain_key or self.key(condition)) not in self._conditions:
                self._conditions[key] = condition, grounds
                for index in dict.fromkeys(condition.ids):
                    users[index].append(key)
        return users

    def _enter(
        self, edge: Claim | Deduction | Block, users: dict[Hashable, list]
    ) -> list[tuple[Claim, Grounds]]:
        """Make an edge a user of all that it takes, and give its conditions."""
        nodes: set[Hashable] = {_NOTHING, *(edge.ids if isinstance(edge, Claim) else edge.inputs)}
        for condition, _ in (needs := _needs(edge)):
            nodes.add(condition.plain_key or self.key(condition))
        for node in nodes:
            users[node].append(edge)
        return needs

    def _search(self, goals: list, guess: float = GUESS) -> None:
        self.ways, self._heap, self._grounded = {}, [], {}
        for node in (*self.quantities.constants, _NOTHING):
            self._offer(node, Way({}))
        for key in self._conditions:
            self._offer(key, Way({("traced", key): self._prices.get(key, guess)}, traced=True))
        self._spread(goals)

    def _spread(self, goals: list) -> None:
        """Settle the cheapest nodes one by one, until the goals are among them."""
        users, ways, heap, conditions = self.users, self.ways, self._heap, self._conditions
        wanted = set(goals).difference(ways)
        while heap and wanted:
            _, _, node, way = heapq.heappop(heap)
            if node in ways:
                continue
            ways[node] = way
            wanted.discard(node)
            self.algebra.budget.spend(1 + len(users[node]))
            for user in users[node]:
                if type(user) is not Claim:
                    self._follow(user)
                    continue
                missing = set(user.ids).difference(ways)
                key = (user.plain_key or self.key(user)) if user.form else None
                is_wanted = key in conditions and key not in ways
                if is_wanted or len(missing) == 1:
                    self._follow_claim(user, key if is_wanted else None, missing)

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

    def _follow(self, user: Deduction | Block | frozenset) -> None:
        if isinstance(user, frozenset):
            ids = self._conditions[user][0].ids
            if (bill := self._joined(ids)) is not None:
                self._offer(user, Way(bill))
            return
        needed = [*user.inputs, *(self.key(claim) for claim, _ in _needs(user))]
        if user.unknown not in self.ways and (bill := self._joined(needed)) is not None:
            for claim in user.claims:
                bill |= self._fees(claim) | {claim: self._saying(claim)}
            self._offer(user.unknown, Way(bill | {user: self._algebra(user)}, user))

    def _follow_claim(self, user: Claim, key: Hashable, missing: set[int]) -> None:
        """Offer a claim's statement if that is wanted as a `key`, and its one missing quantity."""
        if (bill := self._grounding(user)) is None:
            return
        if key is not None:
            self._offer(key, Way(bill | {key: 0.0 if user.inline else self._saying(user)}, user))
        if (
            len(missing) == 1
            and (cost := self._solving(user, unknown := missing.pop())) is not None
        ):
            inputs = self._joined(index for index in user.ids if index != unknown) or {}
            self._offer(unknown, Way(bill | inputs | {unknown: cost}, user))

    def _algebra(self, block: Deduction | Block) -> float:
        """What solving some claims together costs. A letter is the natural unknown."""
        index = block.unknown
        cost = 0.1 * (isinstance(index, int) and self.quantities[index].kind != "letter")
        if isinstance(block, Block):
            return cost + block.cost
        if block.claims[0].form is None:
            return max(cost + EQUATION, self._solving(block.claims[0], block.unknown) or 0.0)
        return cost + EQUATION + UNGUIDED * max(0, len(block.claims) - 2)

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
            is_odd = abs(math.remainder(values[unknown] or 0, FAMILIAR)) > SAME
            is_angle = unknown == claim.ids[1] and not self.quantities[unknown].asked
            return RATIO + ODD_ANGLE * (is_odd and is_angle)
        del values[unknown]
        powers = {len(monomial) for monomial in claim.terms(values)}  # type: ignore[arg-type]
        if not any(powers) or len(powers) == 1 and self.quantities[unknown].positive:
            return None
        if claim.implicit and claim.ids[0] == unknown or claim.evident and len(values) < 2:
            if values and not (claim.is_equality or claim.implicit):
                return 1.0
            ways = (self.ways[self.key(condition)] for condition, _ in _needs(claim))
            return UNSAID_BUT_TRACED * (not self.is_proof and any(way.traced for way in ways))
        if claim.is_equality:
            return COPY / 2 if claim.given and claim.reason.startswith("sides of") else COPY
        # Of two formulas, the one that has the quantity as its subject reads better.
        return (
            1
            + QUADRATIC * (len(powers) > 2)
            + BORROWED_RATIO * any(map(self._is_borrowed, values))
            + 0.01 * len(values)
            + 0.05 * (claim.ids[0] != unknown)
        )

    def _is_borrowed(self, index: int) -> bool:
        """Whether a trigonometric ratio was found from the sides of a right triangle."""
        by = self.ways[index].by
        inference = by.inference if isinstance(by, Claim) else None
        is_ratio = self.quantities[index].angle is not None and self.method != "trigonometry"
        return is_ratio and inference is not None and inference.method == "trigonometry"

    def _outline(self, index: int) -> Bill:
        """An area costs more for each of its sides that the problem does not have."""
        if index not in self._outlines:
            quantity, sketch = self.quantities[index], self.quantities.sketch
            sides = plane.sides(quantity.points)
            lines = (sketch.line_of.get(side, frozenset(side)) for side in sides)
            new = (line for line in lines if not isinstance(line, int) or line >= sketch.named)
            self._outlines[index] = {("side", line): LINE for line in new}
        return self._outlines[index]

    def _fees(self, claim: Claim) -> Bill:
        """What a claim costs however it is used."""
        sketch, inference = self.quantities.sketch, claim.inference
        fees: Bill = {}
        if claim.given is not None and claim.given.origin == "assumed":
            fees[claim.given] = ASSUMED_VALUE if stated_value(claim.given.fact) else ASSUMPTION
        for index in claim.ids:
            if self.quantities[index].kind == "area":
                fees |= self._outline(index)
        if inference is None:
            return fees
        fees[inference] = inference.detour + bool(inference.states)
        fees[inference] += SHORTCUT * (self.is_proof and inference.shortcut)
        if self.method and inference.method:
            fees[inference] = -0.5 if inference.method == self.method else OTHER_METHOD
        for path in claim.spellings if sketch.made or len(sketch.lines) > sketch.named else ():
            if sketch.made:
                fees |= {name: POINT for name in path if name in sketch.made}
            for pair in pairwise(path):
                if (line := sketch.line_of.get(pair, -1)) >= sketch.named:
                    fees["line", line] = LINE
        return fees


def _needs(edge: Claim | Deduction | Block) -> list[tuple[Claim, Grounds]]:
    if isinstance(edge, Claim):
        return edge.inference.needs if edge.inference else []
    return [need for claim in edge.claims if claim.inference for need in claim.inference.needs]


def _traced(bill: Bill) -> list[Hashable]:
    """The keys of the statements that a bill leaves to the tracer."""
    return [item[1] for item in bill if isinstance(item, tuple) and item[0] == "traced"]


def _values_in(bill: Bill) -> set[int]:
    return {item for item in bill if isinstance(item, int)}
