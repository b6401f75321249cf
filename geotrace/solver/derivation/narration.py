"""A plan as the steps of a written solution, each with its reason."""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterable, Mapping
from typing import NamedTuple

from geotrace.algebra.expression import Expression, Operation, walk
from geotrace.algebra.real import Real
from geotrace.figure.facts import Relation
from geotrace.figure.problem import Run
from geotrace.solver.derivation.claims import BY_CONSTRUCTION, Claim, Inference, index_of
from geotrace.solver.derivation.naming import constructions
from geotrace.solver.derivation.planning import Deduction, Planner, substituted
from geotrace.solver.derivation.printing import is_shown_exactly, listed, value_text, written
from geotrace.solver.derivation.tables import Grounds
from geotrace.solver.solution import Step

# A formula that comes of solving equations together is shown if it has at most this many signs.
SHOWN_OPERATIONS = 4
AUXILIARY = "construction"


class _Line(NamedTuple):
    """A step whose reason may be a list of earlier lines, with the paths that it speaks of."""

    statement: str
    reason: str | list[int | None]
    paths: list[Run]


class Narrator:
    """Writes the steps. `shown` holds the values that the reader has been given so far."""

    def __init__(self, planner: Planner, known: Mapping[int, Real]) -> None:
        self.planner, self.quantities = planner, planner.quantities
        self.shown = dict(known)
        self._lines: list[_Line] = []
        self._paths: list[Run] = []
        self._shown_at: dict[int, int] = {}
        self._said: dict[Hashable, int] = {}
        self._reasons: dict[Inference, str] = {}
        self._goal: int | None = None

    def tell(self, plan: Mapping[int, Deduction], goal: int) -> tuple[Step, ...]:
        self._goal = goal
        self._show(plan, goal)
        lines = self._lines[: self._shown_at[goal]]
        drawn = constructions(self.quantities.sketch, (p for line in lines for p in line.paths))
        steps = [Step(how, AUXILIARY) for how in drawn]
        for statement, reason, _ in lines:
            if not isinstance(reason, str):
                numbers = [str(n + len(drawn)) for n in sorted({n for n in reason if n})]
                cited = f"step{'s' * (len(numbers) > 1)} {listed(numbers)}"
                reason = f"from {cited if numbers else 'the given facts'}"
            steps.append(Step(statement, reason))
        return tuple(steps)

    def _step(self, statement: str, reason: str | list[int | None]) -> int:
        self._lines.append(_Line(statement, reason, self._paths))
        self._paths = []
        return len(self._lines)

    def _draw(self, ids: Iterable[int]) -> None:
        shapes = [self.quantities[index] for index in ids]
        self._paths += [shape.points for shape in shapes if shape.kind != "direction"]

    def _show(self, plan: Mapping[int, Deduction], index: int) -> None:
        if index in self.shown:
            return
        deduction = plan[index]
        for earlier in deduction.inputs:
            self._show(plan, earlier)
        reasons = [self._reason(claim) for claim in deduction.claims]
        if index in self.shown:
            return
        before = len(self._lines)
        into_letter = self.quantities[index].kind == "letter" and deduction.claims[0].definition
        if len(deduction.claims) > 1 or deduction.root or into_letter:
            self._solve_together(deduction, reasons)
        elif not self._goes_without_saying(deduction):
            self._draw(deduction.claims[0].ids)
            self._step(self._calculation(deduction), reasons[0])
        self.shown[index] = deduction.value
        if len(self._lines) > before:
            self._shown_at[index] = len(self._lines)
        elif cited := [self._shown_at[i] for i in deduction.inputs if i in self._shown_at]:
            self._shown_at[index] = max(cited)

    def _goes_without_saying(self, deduction: Deduction) -> bool:
        claim, quantity = deduction.claims[0], self.quantities[deduction.unknown]
        if deduction.unknown == self._goal:
            return False
        if claim.form is None:
            return deduction.unknown == claim.ids[0]
        if quantity.kind == "number":
            return claim.definition or (claim.is_equality and _is_evident(claim))
        plain = all(index in self.quantities.constants for index in deduction.inputs)
        return _is_evident(claim) and plain and index_of(claim.sides[0]) is not None

    def _calculation(self, deduction: Deduction, with_formula: bool = True) -> str:
        """Such as `∠B = 180° − ∠A = 180° − 50° = 130°`."""
        quantity, expression = self.quantities[deduction.unknown], deduction.expression
        in_degrees = quantity.kind == "angle"
        chain = [quantity.label]
        if expression is not None and with_formula:
            source = self.quantities[index_of(expression) or deduction.unknown]
            if source.kind == "number" and index_of(expression) not in self.quantities.constants:
                chain += [source.label, self._text(source.expression or expression, False, True)]
            else:
                if quantity.expression is None:
                    chain.append(self._text(expression, in_degrees, values=False))
                chain.append(self._text(expression, in_degrees, values=True))
        result = value_text(deduction.value, in_degrees)
        bare = result.rstrip("°")
        parts = [part for part in dict.fromkeys(chain) if part.rstrip("°") != bare]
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
        key = claim.key({})
        if key not in self._said and not _is_evident(claim):
            self._draw(claim.ids)
            self._said[key] = self._step(self._statement(claim), reason)
        return self._said.get(key)

    def _solve_together(self, deduction: Deduction, reasons: list[str]) -> None:
        claims = dict(zip(deduction.claims, reasons, strict=True))
        main = [claim for claim in claims if not (claim.is_equality or claim.definition)]
        sources = [self._say(*item) for item in claims.items() if [item[0]] != main]
        has_letters = any(self._is_algebraic(index) for claim in claims for index in claim.ids)
        short = (
            deduction.expression is not None
            and not (deduction.root or has_letters)
            and sum(isinstance(n, Operation) for n in walk(deduction.expression))
            <= SHOWN_OPERATIONS
        )
        if len(main) == 1 and short and not _is_evident(main[0]):
            self._draw(main[0].ids)
            self._step(self._calculation(deduction), claims[main[0]])
            return
        if len(main) == 1:
            sources.append(self._say(main[0], claims[main[0]]))
        sources += map(self._shown_at.get, deduction.inputs)
        working = "" if short else self._working(deduction)
        result = self._calculation(deduction, short)
        self._step(f"{working}, so {result}" if working else result, sources)

    def _is_algebraic(self, index: int) -> bool:
        return self.quantities[index].kind == "number" and index not in self.quantities.constants

    def _working(self, deduction: Deduction) -> str:
        """The equations to solve, with all that is known or follows at once put into them."""
        ids = {index for claim in deduction.claims for index in claim.ids}
        algebraic = set(filter(self._is_algebraic, ids))
        claims = [claim for claim in deduction.claims if not claim.implicit]
        found = [
            f"{self.quantities[index].label} = {value_text(self.shown[index])}"
            for index in sorted(algebraic & self.shown.keys())
        ]

        def label(index: int) -> str:
            known = index in self.shown and index not in algebraic
            return value_text(self.shown[index]) if known else self.quantities[index].label

        kept = {deduction.unknown} | algebraic | (ids & self.shown.keys())
        found += [
            f"{written(a, label)} = {written(b, label)}" for a, b in substituted(claims, kept)
        ]
        return listed(found)

    def _reason(self, claim: Claim) -> str:
        """Why a claim holds. Whatever that rests on is written out first."""
        inference = claim.inference
        if inference is None:
            if claim.form is None:
                return "inverse ratio" if claim.ids[0] in self.shown else "trigonometry"
            return "putting in the values" if claim.definition else claim.reason
        if inference not in self._reasons:
            self._reasons[inference] = self._apply(inference)
        if not claim.reason:
            return self._reasons[inference]
        return f"{_lettered(claim.reason, inference)}, {self._reasons[inference]}"

    def _apply(self, inference: Inference) -> str:
        name = _lettered(inference.reason, inference)
        behind = [self.planner.tracer.support(grounds) for _, grounds in inference.needs]
        givens = {claim.given for claims in behind for claim in claims}
        if len(behind) > 1 and len(givens) == 1 and all(len(claims) == 1 for claims in behind):
            # One fact, such as that ABCD is a rhombus, gives every condition.
            given = givens.pop()
            if given is not None and isinstance(given.fact, Relation):
                fact = behind[0][0].reason
                return fact if inference.states else f"{name}, {fact}"
        conditions = [self._establish(*need) for need in inference.needs]
        reason = ", ".join([name, *dict.fromkeys(conditions)])
        if not inference.states:
            return reason
        polygons = re.findall(r"\{(\w+)\}", inference.states)
        self._paths += [tuple(inference.letters[p] for p in s + s[0]) for s in polygons]
        states = _lettered(inference.states, inference)
        self._step(states, reason)
        return states

    def _establish(self, condition: Claim, grounds: Grounds) -> str:
        """Write out why a theorem's condition holds, and give the condition in words."""
        assert condition.form is not None
        if condition.form.is_equality and len(set(condition.ids)) == 1:
            return f"{self.quantities[condition.ids[0]].label} is common"
        statement, key = self._statement(condition), condition.key({})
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
        if len(claims) > 1 or (claims and claims[0].key({}) != key):
            self._draw(condition.ids)
            self._said[key] = self._step(statement, sources)
        return statement


def _is_evident(claim: Claim) -> bool:
    """Whether the reader has a claim already: from the problem, or from an auxiliary line."""
    if claim.given is None:
        return claim.reason == BY_CONSTRUCTION
    is_perpendicular = getattr(claim.given.fact, "kind", "") == "perpendicular"
    return claim.reason == "given" or (is_perpendicular and claim.given.origin != "assumed")


def _lettered(text: str, inference: Inference) -> str:
    return re.sub(r"\{(\w+)\}", lambda m: "".join(inference.letters[p] for p in m[1]), text)
