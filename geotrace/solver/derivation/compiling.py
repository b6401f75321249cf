"""From a plan to the shortest program that runs to its answer."""

from __future__ import annotations

import contextlib
import math
import time
from collections.abc import Iterator, Mapping, Sequence

from geotrace.algebra.budget import Budget
from geotrace.algebra.expression import Expression, Number, Unknown, apply, walk
from geotrace.algebra.formula import Formula
from geotrace.algebra.real import Real
from geotrace.errors import ProgramError
from geotrace.solver.derivation.claims import Claim, filled, index_of, leaf
from geotrace.solver.derivation.planning import SAME, Deduction
from geotrace.solver.derivation.quantities import Quantities
from geotrace.solver.derivation.writing import Equations, InexpressibleError, geoqa_program
from geotrace.solver.programs import Result, execute

# Plain arithmetic is preferred to equations unless it is longer by more than this many tokens.
ARITHMETIC_BONUS = 9
# A constant above this that is no multiple of 15 is a computed value, and may not be written.
SMALL_CONSTANT = 12


def compile_plan(
    plan: Mapping[int, Deduction],
    goal: int,
    known: Mapping[int, Real],
    quantities: Quantities,
    numbers: Sequence[str],
    budget: Budget,
) -> tuple[str, Result] | None:
    """The best program for the plan, and its result."""
    expected = plan[goal].value.value
    has_block = any(len(deduction.claims) > 1 or deduction.root for deduction in plan.values())
    candidates: dict[str, int] = {}
    for as_equations in (False, True)[: 1 + has_block]:
        for simplify in (True, False):
            compiler = _Compiler(plan, known, quantities, as_equations, simplify)
            for program, bonus in compiler.programs(goal):
                candidates.setdefault(program, len(program.split()) - bonus)
    if any(deduction.root for deduction in plan.values()):
        compiler = _Compiler(plan, known, quantities, True, False, names_roots=True)
        for program, _ in compiler.programs(goal):
            candidates.setdefault(
                program, len(program.split()) + max(candidates.values(), default=0)
            )
    for program in sorted(candidates, key=candidates.__getitem__):
        try:
            result = execute(program, numbers, budget.deadline - time.monotonic())
        except ProgramError:
            continue
        if math.isclose(result.value, expected, rel_tol=SAME, abs_tol=SAME**2):
            return program, result
    return None


class _Compiler:
    """One way to write a plan. Claims that are solved together can become equations or a
    formula, and formulas can be simplified across steps or left as they were found.

    A program takes an equation's least positive root, unless it `names_roots` by their formulas.
    """

    def __init__(
        self,
        plan: Mapping[int, Deduction],
        known: Mapping[int, Real],
        quantities: Quantities,
        as_equations: bool,
        simplify: bool,
        names_roots: bool = False,
    ) -> None:
        self.plan, self.known, self.quantities = plan, known, quantities
        self.as_equations, self.simplify, self.names_roots = as_equations, simplify, names_roots
        self.equations = Equations()
        self.written: set[Claim] = set()
        self.formulas: dict[int, Formula] = {}
        self.expressions: dict[int, Expression] = {}
        self.done: set[int] = set()
        # A letter that merely names a side needs no equation. One inside 3x + 20 does.
        claims = [claim for deduction in plan.values() for claim in deduction.claims]
        self.algebraic = {i for claim in claims if claim.implicit for i in claim.ids}

    def programs(self, goal: int) -> Iterator[tuple[str, int]]:
        self._compile(goal)
        answer = self.expressions[goal]
        if not self.written:
            with contextlib.suppress(InexpressibleError):
                yield geoqa_program(answer), ARITHMETIC_BONUS
        constants = [node.value for node in walk(answer) if isinstance(node, Number)]
        computed = isinstance(answer, Number) or any(
            c.denominator > SMALL_CONSTANT or (c.numerator > SMALL_CONSTANT and c % 15)
            for c in constants
        )
        if not (self.simplify and computed):
            yield self.equations.program(answer), 0

    def _compile(self, index: int) -> None:
        if index in self.done:
            return
        self.done.add(index)
        quantity = self.quantities[index]
        if index in self.known:
            if quantity.token:
                self._name(index, Unknown(quantity.token), self.known[index])
            else:
                assert quantity.expression is not None
                self.expressions[index] = quantity.expression
                self.formulas[index] = Formula.of(quantity.expression, self.formulas.__getitem__)
            return
        deduction = self.plan[index]
        for earlier in deduction.inputs:
            self._compile(earlier)
        claims = [claim for claim in deduction.claims if not claim.implicit]
        open_ids = {i for claim in deduction.claims for i in claim.ids} - set(deduction.inputs)
        has_letters = not open_ids.isdisjoint(self.algebraic)
        together = len(claims) > 1 or deduction.root
        settled = index in self.expressions and self.written.issuperset(claims)
        if has_letters or deduction.expression is None or (together and self.as_equations):
            self._write(claims, open_ids)
            if self.names_roots and deduction.root and deduction.expression is not None:
                root = filled(deduction.expression, self.expressions)
                self.equations.equate(self.expressions[index], root)
        elif not settled:
            if self.simplify:
                self.formulas[index] = Formula.of(deduction.expression, self.formulas.__getitem__)
                self.expressions[index] = self.formulas[index].expression
            else:
                self.expressions[index] = filled(deduction.expression, self.expressions)
            return
        self._name(index, self.expressions[index], deduction.value)

    def _name(self, index: int, expression: Expression, value: Real) -> None:
        self.expressions[index] = expression
        self.formulas[index] = Formula.opaque(expression, value)

    def _sides(self, claim: Claim) -> tuple[Expression, Expression]:
        if claim.form is not None:
            return claim.sides
        ratio, angle = claim.ids
        return apply(self.quantities[ratio].kind, leaf(angle)), leaf(ratio)

    def _write(self, claims: list[Claim], open_ids: set[int]) -> None:
        """Write claims as equations. Quantities that are simply equal share one name."""
        names = self.expressions
        for index in open_ids:
            if token := self.quantities[index].token:
                names[index] = Unknown(token)
        claims = [claim for claim in claims if claim not in self.written]
        sides = {claim: self._sides(claim) for claim in claims}
        pairs = [pair[::way] for pair in sides.values() for way in (1, -1)]
        aliases = [(index_of(one), other) for one, other in pairs if not _is_compound(other)]
        while missing := [index for claim in claims for index in claim.ids if index not in names]:
            for alias, other in aliases:
                if alias is not None and alias in missing and index_of(other) not in missing:
                    names[alias] = filled(other, names)
                    break
            else:
                names[missing[0]] = self.equations.unknown()
        for claim in claims:
            self.equations.equate(*(filled(side, names) for side in sides[claim]))
        self.written.update(claims)


def _is_compound(expression: Expression) -> bool:
    return not isinstance(expression, Unknown | Number)
