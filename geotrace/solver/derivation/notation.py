"""How quantities, calculations and equations are written in a solution."""

from __future__ import annotations

import contextlib
import math
import re
from collections.abc import Mapping
from fractions import Fraction
from typing import TypeVar

from geotrace.algebra.expression import Expression, Operation, Unknown, evaluate
from geotrace.algebra.polynomial import Polynomial
from geotrace.algebra.real import Real
from geotrace.algebra.roots import real_roots
from geotrace.errors import FactError
from geotrace.solver.derivation.claims import Claim, index_of, leaf, quantities_in
from geotrace.solver.derivation.planning import SAME, Deduction, substituted
from geotrace.solver.derivation.printing import Style, listed, written
from geotrace.solver.derivation.quantities import Quantities
from geotrace.solver.derivation.rearranging import addends, rearranged
from geotrace.solver.derivation.tidying import LONG_RUN, as_share, collected, elided

Key = TypeVar("Key")
# A sum that has one term so many times is written as a multiple. Values that only happen to be
# equal are left apart for longer, so that they can be matched with their names.
REPEATED_NAMES, REPEATED_VALUES = 2, 4


class Notation:
    """`shown` holds the values that the reader has been given so far."""

    def __init__(self, quantities: Quantities, style: Style) -> None:
        self.quantities, self.style = quantities, style
        self.shown = quantities.exact_constants()
        self._goal: int | None = None
        # The ratios that are put in as their exact values, and not as those of a rounded angle.
        self._by_value: set[int] = set()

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
                return formula and as_share(formula, lambda i: self.quantities[i].dimension)
        return deduction.expression

    def _calculation(
        self, deduction: Deduction, with_formula: bool = True, in_names: bool = True
    ) -> str:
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
                names, numbers = (self._text(formula, in_degrees, v) for v in (False, True))
                if _terms_in(names) >= LONG_RUN and _terms_in(numbers) * 2 < _terms_in(names):
                    names = elided(names, " + ")
                    in_names = in_names and _terms_in(names) < LONG_RUN
                chain += [names] * (deduction.claims[0].form is not None and in_names) + [numbers]
        bare = self.style.value(deduction.value)
        result = self._result(index, deduction.value, index == self._goal)
        parts = [
            part for part in dict.fromkeys(chain) if part.rstrip("°") not in (bare, result[2:])
        ]
        return f"{' = '.join(parts or [self._name(index)])} {result}"

    def _result(self, index: int, value: Real, last: bool) -> str:
        quantity = self.quantities[index]
        match quantity.expression, value.rational:
            case Operation("/", (Unknown(), Unknown())), Fraction() as share:
                if last and 1 < share.denominator < 1000 and not self.style.decimals:
                    return f"= {share}"
        return self.style.result(value, quantity.kind == "angle", quantity.dimension, last)

    def _text(self, expression: Expression, in_degrees: bool, values: bool) -> str:
        def label(index: int) -> str:
            quantity = self.quantities[index]
            if values and quantity.kind == "number" and quantity.word in ("π", "θ"):
                return quantity.label
            if index not in self.shown or not values or index in self.quantities.constants:
                return self._name(index)
            if quantity.angle in self.shown and index not in self._by_value:
                return f"{quantity.kind} {self.style.value(self.shown[quantity.angle], True)}"
            return self.style.value(self.shown[index], quantity.kind == "angle")

        if not self.quantities.constants.keys() >= set(quantities_in(expression)):
            expression = collected(expression, lambda t: written(t, self._name), REPEATED_NAMES)
        least = REPEATED_NAMES if len([*addends(expression)]) >= LONG_RUN else REPEATED_VALUES
        expression = collected(expression, lambda term: written(term, label), least)
        return written(expression, label, in_degrees)

    def _statement(self, claim: Claim, in_words: bool = True) -> str:
        assert claim.form is not None
        kinds = {self.quantities[index].kind for index in claim.ids}
        in_degrees = "angle" in kinds and kinds <= {"angle", "number"}
        labels = {self.quantities[index].label for index in claim.ids}
        in_words = in_words and len(set(map(self._name, claim.ids))) >= len(labels)
        label = self._name if in_words else lambda index: self.quantities[index].label
        left, right = (written(side, label, in_degrees) for side in claim.sides)
        return f"{left} {claim.form.sign} {right}"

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
        collected = self._collected(deduction.powers, self._name(deduction.unknown))
        return list(dict.fromkeys(filter(None, [listed(found), collected])))

    def _collected(self, powers: Mapping[int, Real], name: str, in_degrees: bool = False) -> str:
        """Such as `5x = 200` or `x² − 3x − 4 = 0`, if the coefficients are plain."""
        degree = max(powers, default=0)
        if degree not in (1, 2) or " " in name:
            return ""
        whole = self._tidied(powers, degree)
        if len(whole) < 3 and any(self.style.exact(c) is None for c in whole.values()):
            return ""

        def term(power: int, c: Real) -> str:
            if not power:
                return self.style.value(c, in_degrees)
            glue = " × " * name[1:].islower() if c.value != 1 else ""
            return self.style.multiple(c, glue + name + "²" * (power > 1))

        lead = term(degree, whole[degree])
        if whole.keys() == {0, degree}:
            return "" if lead == name else f"{lead} = {term(0, -whole[0])}"
        signs = {power: "+" if c.value > 0 else "−" for power, c in whole.items()}
        rest = [f" {signs[p]} {term(p, abs(whole[p]))}" for p in (1, 0) if p in whole]
        return f"{lead}{''.join(rest)} = 0" if degree == 2 else ""

    def _tidied(self, terms: Mapping[Key, Real], lead: Key) -> dict[Key, Real]:
        """An equation's coefficients with no fractions, and with the leading one positive."""
        scale = Fraction(1 if terms[lead].value > 0 else -1)
        plain = [c.rational for c in terms.values() if c.rational]
        if len(plain) == len(terms) and not self.style.decimals:
            is_simple = len(terms) == 2 and lead == 1
            whole = [terms[lead].rational or scale] if is_simple else plain
            scale *= math.lcm(*(c.denominator for c in whole))
            if not is_simple:
                scale /= math.gcd(*(int(c * scale) for c in plain))
        return {key: c * Real.of(scale) for key, c in terms.items()}

    def _solving(self, powers: Mapping[int, Real], value: Real, index: int) -> str:
        """The reason for a quantity's root, and why any other root is turned down."""
        if max(powers, default=1) < 2:
            return "solving the equation"
        if len(powers) == 2 and 0 in powers and value.value > 0:
            return "solving the equation" + " for its positive root" * (max(powers) % 2 == 0)
        roots = real_roots(Polynomial(((0,) * power, c) for power, c in powers.items()))
        others = [root for root in roots if not math.isclose(root.value, value.value, rel_tol=SAME)]
        faults = (f"the root {self.style.value(r)} {self._misfit(index, r)}" for r in others)
        return "; ".join(["solving the equation", *faults])

    def _misfit(self, index: int, root: Real) -> str:
        """What is wrong with a root."""
        if root.value <= 0 and self.quantities[index].kind != "letter":
            return "is not positive"
        algebraic = (q for i, q in enumerate(self.quantities) if self._is_algebraic(i))
        for quantity in algebraic:
            with contextlib.suppress(FactError):
                if evaluate(quantity.expression, {leaf(index): root.value}) <= 0:  # type: ignore[arg-type, dict-item]
                    return f"would not make {quantity.label} positive"
        if self.quantities.bounds and root.value > 0:
            return "does not meet the question's condition"
        return "is not positive" if root.value <= 0 else "does not agree with the figure"


def _terms_in(text: str) -> int:
    return 1 + text.count(" + ") + text.count(" − ")
