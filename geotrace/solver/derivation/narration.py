"""A route as the steps of a written solution, each with its reason."""

from __future__ import annotations

import math
import re
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from fractions import Fraction

from geotrace.algebra.expression import Expression, Operation, evaluate, is_constant, walk
from geotrace.algebra.real import Real
from geotrace.errors import FactError
from geotrace.figure.facts import Relation
from geotrace.figure.problem import Given, Run
from geotrace.solver.derivation.claims import Claim, Inference, index_of, leaf
from geotrace.solver.derivation.givens import PARALLEL
from geotrace.solver.derivation.naming import Additions, additions
from geotrace.solver.derivation.planning import SAME, Deduction, substituted
from geotrace.solver.derivation.printing import Style, after, citation, listed, written
from geotrace.solver.derivation.quantities import Quantity
from geotrace.solver.derivation.rearranging import rearranged
from geotrace.solver.derivation.shortest import Route
from geotrace.solver.derivation.tables import Grounds
from geotrace.solver.derivation.wording import described
from geotrace.solver.solution import Step

# A formula that comes of solving equations together is shown if it has at most this many signs.
SHOWN_OPERATIONS = 4
# Statements with one reason share a step, while it stays within this many characters.
LINE_LENGTH = 72
AUXILIARY = "construction"
# The relations that are cited by the condition that they give, and not as they were stated.
_CONDITIONS = ("perpendicular", "parallel", "tangent", "tangent_at")

Plan = dict[int, Deduction]


@dataclass
class Line:
    """A step as it is being written. The `lead` comes before its statements, and "so"."""

    statements: list[str]
    reason: str
    cites: list[int] = field(default_factory=list)
    lead: str = ""

    def step(self) -> Step:
        text = listed(self.statements)
        reason = ", ".join(filter(None, [self.reason, citation(self.cites)]))
        return Step(f"{self.lead}, so {text}" if self.lead else text, reason)


class Narrator:
    """Writes the steps. `shown` holds the values that the reader has been given so far, and
    `claims` those that have been leant on."""

    def __init__(self, route: Route, style: Style) -> None:
        self.route, self.planner, self.quantities = route, route.planner, route.quantities
        self.style = style
        self.shown = route.quantities.exact_constants()
        self.claims: list[Claim] = []
        self._lines: list[Line] = []
        self._paths: list[Run] = []
        self._shown_at: dict[int, int] = {}
        self._said: dict[Hashable, int] = {}
        self._reasons: dict[Inference, tuple[str, list[int]]] = {}
        self._goal: int | None = None
        self._tracing = 0

    def tell(self, goal: int, word: str, meanings: str) -> tuple[tuple[Step, ...], Additions]:
        """The steps to a goal, which the question calls by a `word`, after the `meanings` of the
        letters that stand in for its words."""
        self._goal = goal
        self.route.work_out(goal)
        self._show(self.route.plan, goal)
        del self._lines[self._shown_at[goal] :]
        last, name = self._lines[-1].statements, self._name(goal)
        if word and word != name and word not in meanings and last[-1].startswith(f"{name} "):
            last[-1] = f"{word} = {last[-1]}"
        return self._finished(meanings)

    def _finished(self, meanings: str = "") -> tuple[tuple[Step, ...], Additions]:
        added = additions(self.quantities, self._paths, meanings)
        added = replace(added, heights=dict(self._given_heights(added)))
        opening = [Step(added.instructions, AUXILIARY)] if added.instructions else []
        return after(opening, [line.step() for line in self._lines]), added

    def _given_heights(self, added: Additions) -> Iterator[tuple[Run, Expression]]:
        for deduction in self.route.plan.values():
            claim, quantity = deduction.claims[0], self.quantities[deduction.unknown]
            is_drawn = quantity.kind == "length" and not added.points.keys().isdisjoint(
                quantity.points
            )
            if is_drawn and claim.given and claim.is_equality and claim.evident:
                source = self.quantities[deduction.inputs[0]]
                if source.expression and is_constant(source.expression):
                    yield quantity.points, source.expression

    def _step(self, statement: str, reason: str, cites: Iterable[int | None] = ()) -> int:
        line = Line([statement], reason, [n for n in cites if n])
        last = self._lines[-1] if self._lines else None
        is_alike = last and (last.reason, last.cites, last.lead) == (reason, line.cites, "")
        if last and is_alike and len(listed([*last.statements, statement])) <= LINE_LENGTH:
            subject, _, rest = statement.partition(" = ")
            others, _, their_rest = last.statements[-1].rpartition(f" = {rest}")
            if others and not their_rest and rest.count("=") < 2:
                last.statements[-1] = f"{others} = {subject} = {rest}"
            else:
                last.statements.append(statement)
        else:
            self._lines.append(line)
        return len(self._lines)

    def _draw(self, ids: Iterable[int]) -> None:
        for quantity in map(self.quantities.__getitem__, ids):
            closes = quantity.kind in ("area", "perimeter")
            if quantity.kind not in ("direction", "radius") and not self._is_radius(quantity):
                self._paths.append(quantity.points + quantity.points[:1] * closes)

    def _is_radius(self, quantity: Quantity) -> bool:
        """Whether a length is called by the radius's name."""
        radii = (other for other in self.quantities if other.kind == "radius")
        return bool(quantity.word) and any(quantity.word == (r.word or r.label) for r in radii)

    def _show(self, plan: Plan, index: int) -> None:
        if index in self.shown:
            return
        deduction = plan[index]
        for earlier in deduction.inputs:
            self._show(plan, earlier)
        reasons = [self._reason(claim) for claim in deduction.claims]
        if index in self.shown:
            return
        claim = deduction.claims[0]
        sides = claim.sides if claim.form else ()
        is_repeated = sum(node == leaf(index) for side in sides for node in walk(side)) > 1
        is_equation = deduction.root or is_repeated or claim.implicit and index != claim.ids[0]
        if len(deduction.claims) > 1 or is_equation:
            self._shown_at[index] = self._solve_together(deduction, reasons)
        elif line := self._follows_on(deduction):
            self._shown_at[index] = line
        elif not self._goes_without_saying(deduction):
            self._draw(claim.ids)
            self._shown_at[index] = self._calculate(deduction, *reasons[0])
        elif cited := [self._shown_at[i] for i in deduction.inputs if i in self._shown_at]:
            self._shown_at[index] = max(cited)
        self.shown[index] = deduction.value

    def _calculate(self, deduction: Deduction, reason: str, cites: list[int]) -> int:
        if reason == "given" and any(map(self._is_algebraic, deduction.inputs)):
            reason = "substituting"
        claim = deduction.claims[0]
        is_subject = leaf(deduction.unknown) in (
            claim.sides if claim.form else [leaf(deduction.unknown)]
        )
        if reason == "given" and not is_subject and self._stands_for(deduction.unknown):
            lead = self._statement(claim)
            self._lines.append(
                Line([self._calculation(deduction)], "solving the equation", [], lead)
            )
            return len(self._lines)
        return self._step(self._calculation(deduction), reason, cites)

    def _follows_on(self, deduction: Deduction) -> int | None:
        """Finish the last step with an angle from its ratio, or with the letter that it is."""
        claim, source = deduction.claims[0], next(iter(deduction.inputs), -1)
        if self._shown_at.get(source) != len(self._lines) or len(self._lines[-1].statements) > 1:
            return None
        line, name = self._lines[-1], self._name(source)
        if not line.statements[0].startswith((f"{name} = ", f"{name} ≈ ")):
            return None
        if claim.form is None and source == claim.ids[0] and not line.lead:
            line.lead, line.statements = line.statements[0], [self._calculation(deduction)]
        elif claim.is_equality and claim.evident and self._stands_for(deduction.unknown):
            if name != self._name(deduction.unknown):
                line.statements[0] = f"{self._name(deduction.unknown)} = {line.statements[0]}"
            if deduction.unknown == self._goal:
                plain, last = (
                    self._result(source, deduction.value, last) for last in (False, True)
                )
                if line.statements[0].endswith(plain):
                    line.statements[0] = line.statements[0].removesuffix(plain) + last
        else:
            return None
        return len(self._lines)

    def _goes_without_saying(self, deduction: Deduction) -> bool:
        claim, quantity = deduction.claims[0], self.quantities[deduction.unknown]
        if deduction.unknown == self._goal:
            return False
        if claim.form is None:
            return deduction.unknown == claim.ids[0]
        if quantity.kind == "number":
            return claim.definition or (claim.is_equality and claim.evident)
        if claim.is_equality and len({self._name(index) for index in claim.ids}) == 1:
            return True
        plain = all(index in self.quantities.constants for index in deduction.inputs)
        is_bare = not any(isinstance(side, Operation) for side in claim.sides)
        return claim.evident and is_bare and (plain or any(map(self._stands_for, claim.ids)))

    def _stands_for(self, index: int) -> bool:
        """Whether a quantity is a letter, which may be just another name for a measure."""
        return self.quantities[index].kind in ("letter", "radius")

    def _name(self, index: int) -> str:
        quantity = self.quantities[index]
        if quantity.angle is not None and (word := self.quantities[quantity.angle].word):
            return f"{quantity.kind}({word})" if word[1:].islower() else f"{quantity.kind} {word}"
        if quantity.expression is not None and not (
            quantity.word or quantity.asked or quantity.kind == "number"
        ):
            return written(quantity.expression, self._name, quantity.kind == "angle")
        return quantity.word or quantity.label

    def _formula(self, deduction: Deduction) -> Expression | None:
        """The deduction's formula, as its claim has it if that can be."""
        claim = deduction.claims[0]
        if len(deduction.claims) == 1 and claim.form is not None:
            ratios = [leaf(i) for i in claim.ids if self.quantities[i].angle is not None]
            formula = rearranged(*claim.sides, leaf(deduction.unknown), ratios)
            values = {leaf(index): self.shown[index].value for index in deduction.inputs}
            try:
                value = math.nan if formula is None else evaluate(formula, values)  # type: ignore[arg-type]
            except FactError:
                value = math.nan
            if math.isclose(value, deduction.value.value, rel_tol=SAME, abs_tol=SAME**2):
                return formula
        return deduction.expression

    def _calculation(self, deduction: Deduction, with_formula: bool = True) -> str:
        """Such as `∠B = 180° − ∠A = 180° − 50° = 130°`."""
        index = deduction.unknown
        in_degrees = self.quantities[index].kind == "angle"
        chain = [self._name(index)]
        if with_formula and (formula := self._formula(deduction)) is not None:
            source = index_of(formula)
            if source is not None and self._is_algebraic(source):
                inner = self.quantities[source].expression or formula
                chain += [self._name(source), self._text(inner, False, True)]
            else:
                if deduction.claims[0].form is not None:
                    chain.append(self._text(formula, in_degrees, values=False))
                chain.append(self._text(formula, in_degrees, values=True))
        bare = self.style.value(deduction.value)
        parts = [part for part in dict.fromkeys(chain) if part.rstrip("°") != bare]
        result = self._result(index, deduction.value, index == self._goal)
        return f"{' = '.join(parts or [self._name(index)])} {result}"

    def _result(self, index: int, value: Real, last: bool) -> str:
        quantity = self.quantities[index]
        return self.style.result(value, quantity.kind == "angle", quantity.dimension, last)

    def _text(self, expression: Expression, in_degrees: bool, values: bool) -> str:
        def label(index: int) -> str:
            quantity = self.quantities[index]
            if index not in self.shown or not values or index in self.quantities.constants:
                return self._name(index)
            if quantity.angle in self.shown:
                return f"{quantity.kind} {self.style.value(self.shown[quantity.angle], True)}"
            return self.style.value(self.shown[index], quantity.kind == "angle")

        return written(expression, label, in_degrees)

    def _statement(self, claim: Claim, in_words: bool = True) -> str:
        assert claim.form is not None
        kinds = {self.quantities[index].kind for index in claim.ids}
        in_degrees = "angle" in kinds and kinds <= {"angle", "number"}
        in_words = in_words and len(set(map(self._name, claim.ids))) == len(set(claim.ids))
        label = self._name if in_words else lambda index: self.quantities[index].label
        left, right = (written(side, label, in_degrees) for side in claim.sides)
        return f"{left} {claim.form.sign} {right}"

    def _say(self, claim: Claim, reason: str, cites: list[int]) -> int | None:
        """State a claim, unless the reader has it already. Gives its step, if it has one."""
        if claim.form is None or claim.evident or claim.definition and not claim.reason:
            return None
        key = claim.key({})
        if key not in self._said:
            self._draw(claim.ids)
            self._said[key] = self._step(self._statement(claim), reason, cites)
        return self._said[key]

    def _solve_together(self, deduction: Deduction, reasons: list[tuple[str, list[int]]]) -> int:
        claims = dict(zip(deduction.claims, reasons, strict=True))
        main = [c for c in claims if not (c.is_equality or c.definition and not c.reason)]
        sources = [self._say(c, *why) for c, why in claims.items() if [c] != main]
        has_letters = any(self._is_algebraic(index) for claim in claims for index in claim.ids)
        short = (
            deduction.expression is not None
            and not (deduction.root or has_letters)
            and sum(isinstance(n, Operation) for n in walk(deduction.expression))
            <= SHOWN_OPERATIONS
        )
        working = self._working(deduction)
        is_alone = len(claims) == 1 and working[:1] == [self._statement(deduction.claims[0])]
        if len(main) == 1 and not is_alone:
            sources.append(self._say(main[0], *claims[main[0]]))
        short = short and not working
        if not any(sources) and not working:
            working = [self._statement(claim) for claim in main]
        sources += map(self._shown_at.get, deduction.inputs)
        result = self._calculation(deduction, short)
        how = "solving the equation" if working else "substituting" if short else "solving together"
        how += " for the root that fits" * (max(deduction.powers, default=1) > 1 and not short)
        if is_alone and reasons[0][0] != "given":
            how = f"{reasons[0][0]}, {how}"
        line = Line([*working[1:], result], how, [n for n in sources if n], "".join(working[:1]))
        self._lines.append(line)
        return len(self._lines)

    def _is_algebraic(self, index: int) -> bool:
        return self.quantities[index].kind == "number" and index not in self.quantities.constants

    def _working(self, deduction: Deduction) -> list[str]:
        """The equation with all that is known put into it, and then with its terms collected."""
        ids = {index for claim in deduction.claims for index in claim.ids}
        algebraic = set(filter(self._is_algebraic, ids))
        claims = [claim for claim in deduction.claims if not claim.implicit]
        found = [
            f"{self._name(index)} = {self.style.value(self.shown[index])}"
            for index in sorted(algebraic & self.shown.keys())
        ]

        def label(index: int) -> str:
            if index in algebraic or index not in self.shown:
                return self._name(index)
            return self._text(leaf(index), False, True)

        kept = {deduction.unknown} | algebraic | (ids & self.shown.keys())
        plain = {
            i: value
            for i in kept - algebraic
            if i in self.shown and (value := self.shown[i].rational) is not None
        }
        equations = substituted(claims, kept, plain)
        if not found and not equations:
            return []
        # An equation is in plain numbers, but for the angles whose ratios it takes.
        texts = (f"{written(a, label)} = {written(b, label)}" for a, b in equations)
        found += [re.sub(r"((?:sin|cos|tan) [\d.]+°)|°", r"\1", text) for text in texts]
        collected = self._collected(deduction)
        return list(dict.fromkeys(filter(None, [listed(found), collected])))

    def _collected(self, deduction: Deduction) -> str:
        """Such as `5x = 200` or `x² − 3x − 4 = 0`, if the coefficients are plain."""
        powers = {power: c.rational for power, c in deduction.powers.items()}
        degree = max(powers, default=0)
        if degree not in (1, 2) or None in powers.values():
            return ""
        denominators = [c.denominator for c in powers.values() if c and not self.style.decimals]
        scale = Fraction(math.lcm(*denominators))
        if degree == 2 and not self.style.decimals:
            scale /= math.gcd(*(int(c * scale) for c in powers.values() if c))
        scale *= 1 if (powers[degree] or 0) > 0 else -1
        whole = {power: Real.of((c or 0) * scale) for power, c in powers.items()}
        name = self._name(deduction.unknown)
        if " " in name or any(self.style.exact(c) is None for c in whole.values()):
            return ""

        def term(power: int) -> str:
            size, glue = self.style.value(abs(whole[power])), " × " * name[1:].islower()
            return (
                (f"{size}{glue}" if size != "1" else "") + name + "²" * (power > 1)
                if power
                else size
            )

        if whole.keys() == {0, degree}:
            return "" if term(degree) == name else f"{term(degree)} = {self.style.value(-whole[0])}"
        rest = [f" {'+' if whole[p].value > 0 else '−'} {term(p)}" for p in (1, 0) if p in whole]
        return f"{term(2)}{''.join(rest)} = 0" if degree == 2 else ""

    def _reason(self, claim: Claim) -> tuple[str, list[int]]:
        """Why a claim holds, and the steps to cite. Whatever that rests on is written out first."""
        inference = claim.inference
        self.claims.append(claim)
        if inference is None:
            if claim.form is None:
                return "inverse ratio" if claim.ids[0] in self.shown else "trigonometry", []
            return claim.reason or "putting in the values", []
        if inference not in self._reasons:
            self._reasons[inference] = self._apply(inference)
        reason, cites = self._reasons[inference]
        if not claim.reason:
            return reason, cites
        own = inference.lettered(claim.reason)
        return f"{own}, {reason}" if inference.states and reason else own, cites

    def _apply(self, inference: Inference) -> tuple[str, list[int]]:
        name = inference.lettered(inference.reason)
        if (fact := self._one_fact_behind(inference)) is not None:
            shape = fact.rpartition(" ")[2]
            return (
                fact
                if inference.states
                else name
                if shape in name or inference.quiet
                else f"{name}, {fact}",
                [],
            )
        needs = [n for n in inference.needs if not (inference.quiet and all(self._givens_of(n[0])))]
        conditions = _gathered([self._establish(*need)[0] for need in needs])
        reason = ", ".join([name, *(() if inference.quiet else conditions)])
        if not inference.states:
            return reason, []
        return self._state(inference, reason, [])[0], []

    def _state(self, inference: Inference, reason: str, cites: list[int]) -> tuple[str, int]:
        """Write what a theorem proves on the way to its equations."""
        self._paths += [polygon + polygon[:1] for polygon in inference.polygons]
        states = inference.lettered(inference.states)
        return states, self._step(states, reason, cites)

    def _givens_of(self, condition: Claim) -> list[Given | None]:
        """The given facts that state a condition, with None for anything that is worked out."""
        way = self.route.sure_way(condition, False)
        open_ids = [index for index in condition.ids if index not in self.quantities.constants]
        ways = [way] if way is None or way.by else map(self.route.ways.get, open_ids)
        return [getattr(way and way.by, "given", None) for way in ways]

    def _one_fact_behind(self, inference: Inference) -> str | None:
        """The fact, such as that ABCD is a rhombus, that gives every condition of a theorem."""
        givens = {given for condition, _ in inference.needs for given in self._givens_of(condition)}
        given = givens.pop() if len(givens) == 1 else None
        fact = given and given.fact
        if given is None or not isinstance(fact, Relation) or fact.kind in _CONDITIONS:
            return None
        return described(given) if len(inference.needs) > 1 or len(fact.args) > 1 else None

    def _establish(self, condition: Claim, grounds: Grounds) -> tuple[str, list[int | None]]:
        """Write out why a theorem's condition holds. Gives it in words, and the steps to cite."""
        if condition.is_equality and len(set(condition.ids)) == 1:
            return f"{self.quantities[condition.ids[0]].label} is common", []
        statement, key = self._statement(condition, in_words=False), condition.key({})
        self._draw(condition.ids)
        if key in self._said:
            return statement, [self._said[key]]
        if all(index in self.shown for index in condition.ids):
            return statement, [self._shown_at.get(index) for index in condition.ids]
        way = self.route.sure_way(condition, may_trace=not self._tracing)
        if way is None:
            self._tracing += 1
            cites = self._trace(condition, grounds, statement)
            self._tracing -= 1
            return statement, cites
        if isinstance(claim := way.by, Claim):
            self.claims.append(claim)
            if claim.inline and claim.inference:
                statement += f" as {claim.inference.reason}"
            if claim.inline or len(set(claim.ids)) > 1 or condition.ids[0] not in self.route.ways:
                return statement, [self._cite(claim)]
        for index in condition.ids:
            self.route.work_out(index)
            self._show(self.route.plan, index)
        return statement, [self._shown_at.get(index) for index in condition.ids]

    def _cite(self, claim: Claim) -> int | None:
        return None if claim.inline else self._say(claim, *self._reason(claim))

    def _trace(self, condition: Claim, grounds: Grounds, statement: str) -> list[int | None]:
        claims = self.planner.fewest(grounds, lambda algebra: algebra.proof(condition) is not None)
        plan = self.planner.plan(claims, self.shown, set(condition.ids))
        if all(index in plan or index in self.shown for index in condition.ids):
            for index in condition.ids:
                self._show(plan, index)
            return [self._shown_at.get(index) for index in condition.ids]
        for index in plan:
            self._show(plan, index)
        sources = [self._shown_at.get(index) for claim in claims for index in claim.ids]
        claims = [claim for claim in claims if any(i not in self.shown for i in claim.ids)]
        sources += [self._say(claim, *self._reason(claim)) for claim in claims]
        key = condition.key({})
        if len(claims) == 1 and claims[0].key({}) == key:
            return sources[-1:]
        how = "substituting" if any(sources) else "from the given facts"
        how = "parallel to the same line" if condition.form is PARALLEL else how
        self._said[key] = self._step(statement, how, sources)
        return [self._said[key]]


def _gathered(conditions: list[str]) -> list[str]:
    """Conditions with one right side as a chain.

    >>> _gathered(["∠A = 90°", "AB = CD", "∠B = 90°"])
    ['∠A = ∠B = 90°', 'AB = CD']
    """
    chains: dict[str, list[str]] = {}
    for condition in dict.fromkeys(conditions):
        left, sign, right = condition.partition(" = ")
        chains.setdefault(right if sign else condition, []).extend([left] if sign else [])
    return [" = ".join([*lefts, right]) for right, lefts in chains.items()]
