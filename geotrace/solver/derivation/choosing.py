"""Routes to a goal compete: from the claims alone, with unknowns, and as the tracer has it."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import groupby, pairwise, zip_longest

from geotrace.algebra.budget import ExhaustedError
from geotrace.algebra.expression import apply
from geotrace.solver.derivation.claims import Claim, Form, Inference, leaf, quantities_in
from geotrace.solver.derivation.givens import Givens
from geotrace.solver.derivation.planning import Deduction, Planner
from geotrace.solver.derivation.search import Search
from geotrace.solver.derivation.shortest import Route
from geotrace.solver.derivation.trials import Block

# A route of no more than this many steps is taken at once. For a longer one the search goes on
# by this much work for each step, up to so many steps, in the hope of a shorter.
SHORT, WORK_PER_STEP, MAX_STEPS = 4.3, 1500, 20
# A sum of angles that takes more steps than this, one by one, may be had at once as a whole.
APART = 3.0
# For a route of more steps than this, tracing back through the algebra may give a shorter.
LONG = 6.5
# So much work goes into finding any route, and so much into each try at a better one.
FIRST_WORK, BETTER_WORK = 250_000, 40_000
# So much goes into writing routes out: enough for one of some hundreds of steps.
WRITING_WORK = 100_000
# Unknowns are tried on what other unknowns gave, so many times over.
ROUNDS = 3
# A sine from its cosine is only a little better than a rounded angle, and worse than Pythagoras.
IDENTITY_DETOUR = 1.5
_SQUARES = Form(apply("^", leaf(0), 2), apply("-", 1, apply("^", leaf(1), 2)))


class Contest:
    """The routes to the goal of a search that has reached it. They stop competing when the
    search's work comes to the `ceiling`."""

    def __init__(self, search: Search, givens: Givens, ceiling: float) -> None:
        self.search, self.givens, self.goal = search, givens, givens.goal
        self.planner, self.budget = Planner(search.algebra), search.algebra.budget
        self._grounds = search.algebra.reason_for(self.goal)
        self._ceiling = min(ceiling, self.budget.spent + FIRST_WORK)
        self._ranked: list[tuple[bool, float, int, Route, list[Deduction | Block]]] = []
        self._identities: dict[int, Claim] = {}

    def routes(self) -> Iterator[Route]:
        """The best first, with work to spare for writing it."""
        self._compete()
        self.budget.limit = self.budget.spent + WRITING_WORK
        ranked = sorted(self._ranked)
        for (_, cost), same in groupby(ranked, key=lambda entry: entry[:2]):
            route = next(same)[3]
            if cost > SHORT and route.method is None:
                route.reuse(self.goal)
            yield route
        self.budget.limit = self._ceiling + BETTER_WORK
        route = Route(self.planner, [], self._traced)
        self.budget.limit = self.budget.spent + WRITING_WORK
        if route.find(self.goal) is not None:
            yield route

    def _compete(self) -> None:
        with self._effort(2 * BETTER_WORK):
            self._rank([])
        plain, deep, used, tried = list[Block](), list[Block](), 0, 0
        while self._cost > SHORT:
            before, is_more = self.budget.spent, False
            with self._effort(WORK_PER_STEP * self._cost - used):
                is_more = self.search.go_on()
            used += self.budget.spent - before
            with self._effort(BETTER_WORK):
                if is_more or not tried:
                    plain = self._blocks([], self._natural(are_solved=True))
                    self._rank([*deep, *plain])
            with self._effort(BETTER_WORK if self._ranked else FIRST_WORK):
                if self._cost > LONG and (not tried or not is_more):
                    deep = self._deepen([*deep, *plain])
            tried += 1
            used += (self.budget.spent - before) // 8
            if not is_more:
                break
        with self._effort(BETTER_WORK):
            self._share_blocks()
            goal = self.givens.quantities[self.goal]
            if goal.kind == "angle" and goal.expression and APART < self._cost <= LONG:
                self._rank(self._traced)

    @contextlib.contextmanager
    def _effort(self, work: float) -> Iterator[None]:
        """Work that is given up, without harm, when its share runs out."""
        self.budget.limit = min(self._ceiling, self.budget.spent + work)
        with contextlib.suppress(ExhaustedError):
            yield

    @property
    def _cost(self) -> float:
        is_other, cost, *_ = min(self._ranked, default=(True, 0))
        return MAX_STEPS if is_other else min(cost, MAX_STEPS)

    @cached_property
    def _traced(self) -> list[Deduction]:
        goal, known = self.goal, self.givens.quantities.exact_constants()
        claims = self.planner.fewest(self._grounds, lambda trial: trial.value(goal) is not None)
        return list(self.planner.plan(claims, known, {goal}).values())

    def _route(self, blocks: Sequence[Deduction | Block]) -> Route:
        claims = [*self.search.claims, *self._exact_sines()]
        return Route(self.planner, claims, blocks, self.givens.posed.method)

    def _exact_sines(self) -> Iterator[Claim]:
        """Unless a problem is in decimals, a sine is had from its cosine with no rounded angle."""
        quantities, algebra = self.givens.quantities, self.search.algebra
        known = [i for i in quantities.ratios if algebra.value(i) is not None]
        sines = {quantities[i].angle: i for i in known if quantities[i].kind == "sin"}
        for cosine in known if sines and not self.givens.style.decimals else ():
            sine = sines.get(quantities[cosine].angle)
            if quantities[cosine].kind == "cos" and sine is not None and quantities[sine].positive:
                why = Inference("sin²θ + cos²θ = 1", {}, detour=IDENTITY_DETOUR)
                claim = Claim(_SQUARES, (sine, cosine), inference=why)
                yield self._identities.setdefault(sine, claim)

    def _rank(self, blocks: Sequence[Deduction | Block]) -> None:
        """Add the shortest route that there is now."""
        method, claims = self.givens.posed.method, self.search.claims
        if not self._enter(self._route(blocks), blocks) and method:
            # The goal is then to be reached by the method, however short another way may be.
            kept = [
                claim
                for claim in claims
                if self.goal not in claim.ids or getattr(claim.inference, "method", "") == method
            ]
            self._enter(Route(self.planner, kept, (), method), ())

    def _enter(self, route: Route, blocks: Sequence[Deduction | Block]) -> bool:
        """Rank a route that reaches the goal, and tell whether it does so by its method."""
        if (bill := route.find(self.goal)) is None:
            return False
        methods = {item.method for item in bill if isinstance(item, Inference)}
        is_other = route.method is not None and route.method not in methods
        chosen = [block for block in blocks if block in bill]
        cost = round(sum(bill.values()), 6)
        self._ranked.append((is_other, cost, len(self._ranked), route, chosen))
        return not is_other

    def _blocks(
        self, earlier: list[Block], firsts: list[int], seconds: Sequence[int] = ()
    ) -> list[Block]:
        return self._route(earlier).blocks(self.goal, firsts, seconds)

    def _deepen(self, blocks: list[Block]) -> list[Block]:
        """Also try, alone and in pairs, the unknowns that the tracer's way has most to do with."""
        claims = [claim for deduction in self._traced for claim in deduction.claims]
        with self._effort(BETTER_WORK):
            self._rank([*self._traced, *blocks])
        quantities, common = self.givens.quantities, self._route([]).commonest(claims)
        polygons = self.givens.sketch.polygons[:1]
        sides = [quantities.find("length", side) for p in polygons for side in pairwise(p[:3])]
        pairs = zip_longest(self._natural(are_solved=False), common)
        mixed = [index for pair in pairs for index in pair if index is not None]
        firsts = list(dict.fromkeys([*mixed[:3], *sides, *mixed]))
        for _ in range(ROUNDS):
            self.budget.limit = min(self._ceiling, self.budget.spent + BETTER_WORK)
            found, cost = self._blocks(blocks, firsts, [*sides, *mixed]), self._cost
            is_new = {block.unknown for block in found} - {block.unknown for block in blocks}
            blocks = [*blocks, *found]
            if found:
                self._rank([*self._traced, *blocks])
            if not is_new or self._cost <= LONG or self._cost == cost < MAX_STEPS:
                break
        return blocks

    def _share_blocks(self) -> None:
        """Each value is reached in its own cheapest way, though one equation may do for two."""
        chosen = min(self._ranked)[4] if self._ranked else []
        for block in chosen if 1 < len(chosen) <= ROUNDS else ():
            self._rank([other for other in chosen if other is not block])

    def _natural(self, are_solved: bool) -> list[int]:
        """The problem's letters, its goal or the goal's parts, and the other measures that it
        speaks of. Those that `are_solved` have values."""
        quantities, algebra = self.givens.quantities, self.search.algebra
        letters = [i for i, q in enumerate(quantities) if q.kind == "letter"]
        asked = [
            i
            for i, q in enumerate(quantities)
            if q.asked and q.kind != "direction" or q.kind == "radius"
        ]
        asked.sort(key=lambda index: quantities[index].dimension > 1)
        formula = quantities[self.goal].expression
        parts = [self.goal] if formula is None else quantities_in(formula)[::-1]
        found = dict.fromkeys([*letters, *parts, *asked])
        measures = (index for index in found if quantities[index].expression is None)
        return [i for i in measures if not are_solved or algebra.value(i) is not None or i in parts]
