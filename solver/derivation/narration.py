"""A plan as the steps of a written solution, each with its reason."""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterable, Mapping
from itertools import pairwise

from geotrace.figure.expression import Expression, Operation, walk
from geotrace.solver.derivation.claims import Claim, Inference, index_of, quantities_in
from geotrace.solver.derivation.planning import Deduction, Planner
from geotrace.solver.derivation.printing import is_shown_exactly, value_text, written
from geotrace.solver.derivation.tables import Grounds
from geotrace.solver.programs.real import Real
from geotrace.solver.solution import Step

# A formula that comes of solving equations together is shown if it has at most this many signs.
SHOWN_OPERATIONS = 4
AUXILIARY = "construction"


class Narrator:
    """Writes `steps`. `shown` holds the values that the reader has been given so far."""

    def __init__(self, planner: Planner, known: Mapping[int, Real]) -> None:
        self.planner, self.quantities = planner, planner.quantities
        self.sketch = self.quantities.sketch
        self.shown = dict(known)
        self.steps: list[Step] = []
        self._said: dict[Hashable, int] = {}
        self._reasons: dict[Inference, str] = {}
        self._drawn: set[str | int] = set()
        self._goal: int | None = None

    def tell(self, plan: Mapping[int, Deduction], goal: int) -> tuple[Step, ...]:
        self._goal = goal
        self._show(plan, goal)
        return tuple(self.steps)

    def _step(self, statement: str, reason: str) -> int:
        self.steps.append(Step(statement, reason))
        return len(self.steps)

    def _show(self, plan: Mapping[int, Deduction], index: int) -> None:
        if index in self.shown:
            return
        deduction = plan[index]
        for earlier in deduction.inputs:
            self._show(plan, earlier)
        reasons = [self._reason(claim) for claim in deduction.claims]
        if index in self.shown:
            return
        if len(deduction.claims) > 1 or deduction.root:
            self._solve_together(deduction, reasons)
        elif not self._goes_without_saying(deduction):
            self._draw(deduction.claims[0].ids)
            self._step(self._calculation(deduction), reasons[0])
        self.shown[index] = deduction.value

    def _goes_without_saying(self, deduction: Deduction) -> bool:
        claim, quantity = deduction.claims[0], self.quantities[deduction.unknown]
        if deduction.unknown == self._goal:
            return False
        if claim.form is None:
            return deduction.unknown == claim.ids[0]
        if claim.definition:
            return quantity.kind == "number"
        plain = all(index in self.quantities.constants for index in deduction.inputs)
        return claim.reason == "given" and claim.form.is_equality and plain

    def _calculation(self, deduction: Deduction, with_formula: bool = True) -> str:
        quantity, expression = self.quantities[deduction.unknown], deduction.expression
        in_degrees = quantity.kind == "angle"
        chain = [quantity.label]
        if expression is not None and with_formula:
            source = self.quantities[index_of(expression) or deduction.unknown]
            if source.kind == "number" and index_of(expression) not in self.quantities.constants:
                chain.append(source.label)
                expression = source.expression or expression
            elif (
                not deduction.claims[0].definition
                or deduction.unknown != deduction.claims[0].ids[0]
            ):
                chain.append(self._text(expression, in_degrees, values=False))
            if all(index in self.shown for index in quantities_in(expression)):
                chain.append(self._text(expression, in_degrees, values=True))
        result = value_text(deduction.value, in_degrees)
        parts = [part for part in dict.fromkeys(chain) if part not in (result, result.rstrip("°"))]
        sign = "=" if is_shown_exactly(deduction.value) else "≈"
        return f"{' = '.join(parts or chain[:1])} {sign} {result}"

    def _text(self, expression: Expression, in_degrees: bool, values: bool) -> str:
        def label(index: int) -> str:
            quantity = self.quantities[index]
            if not values or index not in self.shown or quantity.label == "π":
                return quantity.label
            if quantity.angle in self.shown and not is_shown_exactly(self.shown[index]):
                return f"{quantity.kind} {value_text(self.shown[quantity.angle], True)}"
            return value_text(self.shown[index], quantity.kind == "angle")

        return written(expression, label, in_degrees)

    def _statement(self, claim: Claim, values: bool = False) -> str:
        assert claim.form is not None
        kinds = {self.quantities[index].kind for index in claim.ids}
        in_degrees = "angle" in kinds and kinds <= {"angle", "number"}
        left, right = (self._text(side, in_degrees, values) for side in claim.sides)
        if in_degrees and index_of(claim.sides[1]) in self.quantities.constants:
            right += "°" * right[-1].isdigit()
        return f"{left} {claim.form.sign} {right}"

    def _say(self, claim: Claim, reason: str) -> int | None:
        """State a claim, unless the reader has it already. Gives its step, if it has one."""
        if claim.form is None or claim.definition:
            return None
        key = _key(claim)
        if key not in self._said and reason != "given":
            self._draw(claim.ids)
            self._said[key] = self._step(self._statement(claim), reason)
        return self._said.get(key)

    def _solve_together(self, deduction: Deduction, reasons: list[str]) -> None:
        claims = [
            item for item in zip(deduction.claims, reasons, strict=True) if not item[0].definition
        ]
        algebraic = {
            one: self.quantities[other].label
            for claim, _ in claims
            if claim.form is not None and claim.form.is_equality and claim.given
            for one, other in (claim.ids, claim.ids[::-1])
            if self.quantities[other].token and not self.quantities[one].token
        }
        main = [item for item in claims if not (item[0].form and item[0].form.is_equality)]
        sources = [self._say(*item) for item in claims if len(main) != 1 or item is not main[0]]
        expression = deduction.expression
        short = (
            expression is not None
            and not deduction.root
            and not any(
                self.quantities[i].token
                for c in deduction.claims
                for i in c.ids
                if i not in self.shown
            )
            and sum(isinstance(node, Operation) for node in walk(expression)) <= SHOWN_OPERATIONS
        )
        if len(main) == 1 and short:
            self._draw(main[0][0].ids)
            self._step(self._calculation(deduction), main[0][1])
            return
        if len(main) == 1:
            sources.append(self._say(*main[0]))
        working = [] if short else self._working([claim for claim, _ in claims], algebraic)
        result = self._calculation(deduction, short)
        statement = f"{' and '.join(working)}, so {result}" if working else result
        self._step(statement, _citation(sources))

    def _working(self, claims: list[Claim], algebraic: dict[int, str]) -> list[str]:
        """The equations with the known values and the problem's letters put in."""

        def label(index: int) -> str:
            if index in self.shown:
                return value_text(self.shown[index])
            return algebraic.get(index, self.quantities[index].label)

        sides = [[written(side, label) for side in claim.sides] for claim in claims]
        return [f"{left} = {right}" for left, right in sides if left != right]

    def _reason(self, claim: Claim) -> str:
        """Why a claim holds. Whatever that rests on is written out first."""
        inference = claim.inference
        if inference is None:
            if claim.form is None:
                return "trigonometry"
            return "substituting" if claim.definition else claim.reason
        if inference not in self._reasons:
            conditions = [self._establish(*need) for need in inference.needs]
            name = _lettered(inference.reason, inference)
            self._reasons[inference] = ", ".join([name, *dict.fromkeys(conditions)])
            if inference.states:
                states = _lettered(inference.states, inference)
                points = list(inference.letters.values())
                self._draw_path(points[:3] + points[:1], points[3:] + points[3:4])
                self._step(states, self._reasons[inference])
                self._reasons[inference] = states
        if not claim.reason:
            return self._reasons[inference]
        return f"{_lettered(claim.reason, inference)}, {self._reasons[inference]}"

    def _establish(self, condition: Claim, grounds: Grounds) -> str:
        """Write out why a theorem's condition holds, and give the condition in words."""
        assert condition.form is not None
        if condition.form.is_equality and len(set(condition.ids)) == 1:
            return f"{self.quantities[condition.ids[0]].label} is common"
        statement, key = self._statement(condition), _key(condition)
        if key in self._said or all(index in self.shown for index in condition.ids):
            return statement
        claims = self.planner.fewest(grounds, lambda algebra: algebra.proof(condition) is not None)
        plan = self.planner.plan(claims, self.shown, set(condition.ids))
        if all(index in plan or index in self.shown for index in condition.ids):
            for index in condition.ids:
                self._show(plan, index)
            return statement
        for index in plan:
            self._show(plan, index)
        claims = [claim for claim in claims if any(i not in self.shown for i in claim.ids)]
        sources = [self._say(claim, self._reason(claim)) for claim in claims]
        if len(claims) > 1 or (claims and _key(claims[0]) != key):
            self._draw(condition.ids)
            self._said[key] = self._step(statement, _citation(sources))
        return statement

    def _draw(self, ids: Iterable[int]) -> None:
        """Say how the auxiliary points and lines of these quantities are made."""
        shapes = [self.quantities[index] for index in ids]
        self._draw_path(*(shape.points for shape in shapes if shape.kind != "direction"))

    def _draw_path(self, *paths: Iterable[str]) -> None:
        sketch, segments = self.sketch, []
        for path in map(list, paths):
            for name in path:
                if name in sketch.made and name not in self._drawn:
                    self._drawn.add(name)
                    how, parents = sketch.made[name]
                    self._draw_path(*([parent] for parent in parents))
                    self._drawn.add(sketch.line_of.get((name, parents[0]), name))
                    self._step(how, AUXILIARY)
            for pair in pairwise(path):
                line = sketch.line_of.get(pair, -1)
                if line >= sketch.drawn and line not in self._drawn:
                    self._drawn.add(line)
                    segments.append("".join(pair))
        if segments:
            self._step(f"Join {_listed(segments)}", AUXILIARY)


def _key(claim: Claim) -> Hashable:
    terms = claim.terms({})
    lead = terms[max(terms)] if terms else 1.0
    return frozenset((monomial, c / lead) for monomial, c in terms.items())


def _lettered(text: str, inference: Inference) -> str:
    return re.sub(r"\{(\w+)\}", lambda m: "".join(inference.letters[p] for p in m[1]), text)


def _listed(items: list[str]) -> str:
    return " and ".join([", ".join(items[:-1]), items[-1]] if items[1:] else items)


def _citation(sources: list[int | None]) -> str:
    numbers = [str(n) for n in sorted({source for source in sources if source is not None})]
    if not numbers:
        return "from the given facts"
    return f"from step{'s' * (len(numbers) > 1)} {_listed(numbers)}"
