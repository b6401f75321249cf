"""A problem's premises and goal as claims, with its own numbers kept apart from constants."""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise, product
from typing import Any

from geotrace.algebra.expression import (
    Expression,
    Measure,
    Number,
    Operation,
    Unknown,
    angle,
    apply,
    evaluate,
    is_constant,
    number,
    walk,
)
from geotrace.figure.facts import Equation, Fact, Relation, parts_of
from geotrace.figure.problem import Given, Run
from geotrace.solver.derivation.claims import Claim, Form, filled, index_of, leaf, quantities_in
from geotrace.solver.derivation.printing import written
from geotrace.solver.derivation.quantities import DIMENSIONS, TRIGONOMETRY, Quantities, Quantity
from geotrace.solver.resolved import Resolved

# What using a fact costs, in steps. An assumed one is used only when nothing else will do.
STATED, IMPLIED, ASSUMED = 0.2, 0.6, 3.0
MAX_POWER = 4
# Equalities are chained until there are this many claims.
MAX_CHAINED = 80

PARALLEL = Form(leaf(0), leaf(1), "∥")


class UnsupportedError(Exception):
    """An expression that is no polynomial in quantities, such as 2^x."""


def numbers_in(fact: Fact) -> Iterator[Expression]:
    """A fact's own numbers: its largest parts with no measure in them, such as 6 or 3x + 20."""
    pending = [fact.right, fact.left] if isinstance(fact, Equation) else []
    while pending:
        node = pending.pop()
        inside = list(walk(node))
        is_ratio = any(
            isinstance(inner, Operation) and inner.op in TRIGONOMETRY for inner in inside
        )
        if is_constant(node) or not (is_ratio or any(isinstance(n, Measure) for n in inside)):
            yield node
        elif isinstance(node, Operation):
            pending += node.args[:1] if node.op == "^" else node.args[::-1]


def _first_leaf(expression: Expression) -> Expression:
    return next(node for node in walk(expression) if not isinstance(node, Operation))


class Givens:
    """The `claims` that a problem starts from, its `numbers`, and its `goal`, a quantity."""

    def __init__(self, problem: Resolved, quantities: Quantities) -> None:
        self.quantities, self.sketch = quantities, quantities.sketch
        self.claims: list[Claim] = []
        self.numbers: list[Expression] = []
        self._own: dict[Given, list[int]] = {}
        self._source: Given | None = None
        for fact in (problem.goal, *(premise.fact for premise in problem.premises)):
            self._draw(fact)
        self.goal = self._quantity(problem.goal)
        for premise in problem.premises:
            self._source = source = premise.source
            if source not in self._own:
                first = len(self.numbers)
                self.numbers += numbers_in(source.fact)
                self._own[source] = list(range(first, len(self.numbers)))
            try:
                self._state(premise.fact, source)
            except UnsupportedError:
                continue

    @property
    def has_areas(self) -> bool:
        return any(quantity.kind == "area" and quantity.asked for quantity in self.quantities)

    def misfit(self) -> float:
        """How far, relatively, the figure is from its facts, as when their numbers are rounded."""
        gaps, scales = [0.0], []
        for claim in self.claims:
            terms = claim.terms(self.quantities.constants)
            sizes = {i: self.quantities[i].size or 0.0 for monomial in terms for i in monomial}
            if not terms or not all(sizes.values()):
                continue
            parts = [c * math.prod(sizes[i] for i in monomial) for monomial, c in terms.items()]
            powers = {sum(DIMENSIONS.get(self.quantities[i].kind, 0) for i in m) for m in terms}
            if len(powers) == 1:
                gaps.append(abs(sum(parts)) / sum(map(abs, parts)))
            elif powers == {0, 1} and len(terms) == 2:
                scales.append(abs(terms[()] / (sum(parts) - terms[()])) if () in terms else 0.0)
        scales = [scale for scale in scales if scale]
        return max(*gaps, max(scales) / min(scales) - 1 if scales else 0.0)

    def _draw(self, item: Fact | Expression) -> None:
        for part in parts_of(item):
            closed = part.names + part.names[:1] * (part.kind == "polygon")
            for pair in pairwise(closed):
                self.sketch.join(*pair)

    def _state(self, fact: Fact, source: Given) -> None:
        as_stated = fact == source.fact
        cost = ASSUMED if source.origin == "assumed" else STATED if as_stated else IMPLIED
        reason = "given" if as_stated else str(source.fact)
        if source.origin == "assumed":
            reason = "assumed" if as_stated else f"assumed: {source.fact}"
        if isinstance(fact, Equation):
            self._claim(fact.left, fact.right, reason=reason, cost=cost, given=source)
            if isinstance(source.fact, Relation):
                self._chain(self.claims[-1])
        elif fact.kind == "parallel":
            ids = tuple(self.quantities.find("direction", part.names) for part in fact.args)
            self.claims.append(Claim(PARALLEL, ids, reason, cost, given=source))
        elif fact.kind == "perpendicular":
            reason = {"given": str(fact), "assumed": f"assumed: {fact}"}.get(reason, reason)
            for names in self._right_angles(fact):
                self._claim(angle(*names), number(90), reason=reason, cost=cost, given=source)
        elif fact.kind in ("similar", "congruent"):
            self._areas(fact, reason=f"areas, {fact}", cost=cost + 1, given=source)

    def _chain(self, claim: Claim) -> None:
        """A rhombus comes as a chain of equal sides, but any two of them are as good as given."""
        for earlier in [c for c in self.claims[:-1] if c.given is claim.given and c.is_equality]:
            ends = set(earlier.ids) ^ set(claim.ids)
            linked = claim.is_equality and claim.form is not PARALLEL and len(ends) == 2
            known = any(set(c.ids) == ends for c in self.claims)
            if linked and not known and len(self.claims) < MAX_CHAINED:
                self.claims.append(replace(claim, ids=tuple(sorted(ends))))
                self._chain(self.claims[-1])

    def _areas(self, fact: Relation, **grounds: Any) -> None:
        first, second = (self.quantities.find("area", part.names) for part in fact.args)
        if fact.kind == "congruent":
            self.claims.append(Claim(Form(leaf(0), leaf(1)), (first, second), **grounds))
            return
        form = Form(apply("/", leaf(0), leaf(1)), apply("^", apply("/", leaf(2), leaf(3)), 2))
        sides = [self.quantities.find("length", part.names[:2]) for part in fact.args]
        self.claims.append(Claim(form, (first, second, *sides), **grounds))

    def _right_angles(self, fact: Relation) -> Iterator[Run]:
        sketch, (a, b), (c, d) = self.sketch, fact.args[0].names, fact.args[1].names
        vertex = sketch.crossing(a, b, c, d)
        if vertex is None and (place := sketch.meeting_place(a, b, c, d)) is not None:
            vertex = sketch.add_point(
                place, f"Let lines {a}{b} and {c}{d} meet at {{}}", (a, b, c, d)
            )
            if vertex is not None:
                sketch.join(a, b, vertex)
                sketch.join(c, d, vertex)
        if vertex is not None:
            arms = sketch.arms(vertex)
            first, second = (
                [p for p in arms if p in sketch.line(*pair)] for pair in ((a, b), (c, d))
            )
            yield from ((p, vertex, q) for p, q in product(first, second))

    def _claim(self, left: Expression, right: Expression, **grounds: Any) -> None:
        self._equate(self._over_quantities(left), self._over_quantities(right), **grounds)

    def _equate(self, left: Expression, right: Expression, **grounds: Any) -> None:
        ids = tuple(dict.fromkeys(i for side in (left, right) for i in quantities_in(side)))
        slots = {index: leaf(slot) for slot, index in enumerate(ids)}
        form = Form(filled(left, slots), filled(right, slots))
        if len(form.exact) == 2 and sum(c for _, c in form.exact) == 0:
            # Equal arcs come as two products that differ only in their angles.
            first, second = (Counter(monomial) for monomial, _ in form.exact)
            ends = [*(first - second).elements()], [*(second - first).elements()]
            cancels = all(self.quantities[ids[slot]].positive for slot in first & second)
            if first & second and cancels and len(ends[0]) == len(ends[1]) == 1:
                form, ids = Form(leaf(0), leaf(1)), (ids[ends[0][0]], ids[ends[1][0]])
        self.claims.append(Claim(form, ids, **grounds))

    def _quantity(self, expression: Expression) -> int:
        """One quantity that stands for the expression, a new term if need be."""
        body = self._over_quantities(expression)
        if (index := index_of(body)) is not None:
            return index
        quantities = self.quantities
        kinds = {quantities[i].kind for i in quantities_in(body)}
        nodes = list(walk(body))
        ops = {node.op for node in nodes if isinstance(node, Operation)}
        positive = not ops & {"-", "neg"} and all(
            quantities[i].positive for i in quantities_in(body)
        )
        in_degrees = kinds <= {"angle"} and not any(
            isinstance(node, Operation) and node.op == "/" and not is_constant(node.args[1])
            for node in nodes
        )
        label = written(body, lambda i: quantities[i].label, in_degrees)
        term = Quantity(
            "angle" if in_degrees else "term", label, positive=positive, expression=body
        )
        count = len(quantities)
        index = quantities.add(body, term)
        if index == count:
            self._equate(leaf(index), body, cost=STATED, definition=True)
        return index

    def _over_quantities(self, node: Expression) -> Expression:
        quantities = self.quantities
        if isinstance(node, Unknown):
            token = node.name if re.fullmatch(r"[a-zα-ω][₀-₉]*", node.name) else None
            return leaf(quantities.add(node, Quantity("letter", node.name, token=token)))
        for place in self._own[self._source] if self._source else ():
            own = self.numbers[place]
            if own == node and _first_leaf(own) is _first_leaf(node):
                return leaf(self._number(node, f"N{place}"))
        if isinstance(node, Measure):
            index = quantities.find(node.kind, node.args[0].names)
            quantities[index].asked = True
            return leaf(index)
        if isinstance(node, Number):
            return node
        if not isinstance(node, Operation) or (
            is_constant(node) and node.op in ("sqrt", *TRIGONOMETRY)
        ):
            return leaf(self._number(node, None))
        if node.op in TRIGONOMETRY:
            return leaf(quantities.ratio(node.op, self._quantity(node.args[0])))
        if node.op == "sqrt":
            body = self._over_quantities(node.args[0])
            label = written(apply("sqrt", body), lambda i: quantities[i].label)
            root = leaf(quantities.add(("sqrt", body), Quantity("term", label, positive=True)))
            self._equate(apply("^", root, 2), body, cost=STATED, definition=True)
            return root
        if node.op == "^":
            power = node.args[1]
            if power not in [Number(Fraction(n)) for n in range(1, MAX_POWER + 1)]:
                raise UnsupportedError
            return apply("^", self._over_quantities(node.args[0]), power)
        return Operation(node.op, tuple(map(self._over_quantities, node.args)))

    def _number(self, expression: Expression, token: str | None) -> int:
        quantities = self.quantities
        label = str(expression).replace(" - ", " − ").replace("^2", "²")
        count = len(quantities)
        quantity = Quantity("number", label, expression=expression, token=token)
        index = quantities.add(token or expression, quantity)
        if is_constant(expression):
            quantities.constants[index] = evaluate(expression)
            quantity.positive = quantities.constants[index] > 0
        elif index == count:
            source, self._source = self._source, None
            try:
                quantity.expression = body = self._over_quantities(expression)
            finally:
                self._source = source
            self._equate(leaf(index), body, cost=STATED, definition=True, implicit=True)
        return index
