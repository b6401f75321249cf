"""Solving a program's equations together, exactly where that can be done."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator

from geotrace.algebra.budget import Budget, ExhaustedError
from geotrace.algebra.polynomial import Polynomial, TooIntricateError, eliminate
from geotrace.algebra.real import ONE, Real
from geotrace.algebra.roots import real_roots
from geotrace.solver.programs.terms import FUNCTIONS, Call, EquationSystem, StepEquation

Values = dict[int, Real]

# Two sides that differ by this share of their size are equal: the rest is rounding.
AGREEMENT = 1e-7

# The arguments that give a result. Angles are those of a triangle.
_INVERSES: dict[str, Callable[[Real], list[Real]]] = {
    "sin": lambda y: [y.asin(), -y.asin() + 180],
    "cos": lambda y: [y.acos()],
    "tan": lambda y: [y.atan() if y.value >= 0 else y.atan() + 180],
    "sqrt": lambda y: [y * y] if y.value >= 0 else [],
}
_CAUSES: dict[type[Exception], str] = {
    ZeroDivisionError: "divides by zero",
    OverflowError: "gives a number that is too large",
    TooIntricateError: "is too intricate to solve",
    ValueError: "has no real result",
}


class StepError(Exception):
    """A step that cannot be carried out. The cause reads on from the step's name."""

    def __init__(self, step: int, cause: str | Exception) -> None:
        self.step = step
        self.cause = cause if isinstance(cause, str) else _CAUSES.get(type(cause), str(cause))


def solve(system: EquationSystem, goal: int, budget: Budget) -> Real:
    """The goal's value in the first solution, taking roots in the language's order."""
    solver = _Solver(system, goal, budget)
    try:
        values = next(solver.solutions(system.rows, [], {}), None)
    except ExhaustedError:
        raise StepError(solver.step, TooIntricateError()) from None
    except TimeoutError:
        raise TimeoutError(solver.step) from None
    if values is None:
        raise solver.failures[0]
    if goal not in values:
        raise StepError(system.step, "has many solutions: the steps do not determine it")
    return values[goal]


class _Solver:
    """A search through the choices of root. `failures` are its dead ends, in order."""

    def __init__(self, system: EquationSystem, goal: int, budget: Budget) -> None:
        self.system, self.goal, self.budget = system, goal, budget
        self.in_calls = frozenset(u for call in system.calls for u in (call.result, *call.args))
        self.failures: list[StepError] = []
        self.step = 0

    def solutions(
        self, rows: list[StepEquation], used: list[StepEquation], values: Values
    ) -> Iterator[Values]:
        """Every way to go on from `values`. Rows already `used` to eliminate are only solved."""
        try:
            while True:
                self.spend([*rows, *used])
                rows, used = self.given(rows, values), self.given(used, values)
                choices = self.choices([*rows, *used], values)
                if choices is None:
                    break
                if len(choices) != 1:
                    for choice in choices:
                        yield from self.solutions(rows, used, values | choice)
                    return
                values = values | choices[0]
            self.check(values)
            if rows:
                yield from self.simultaneous(rows, used, values)
            else:
                yield from self.finish(values, exhaustive=True)
        except StepError as failure:
            self.failures.append(failure)
        except (ArithmeticError, ValueError) as error:
            self.failures.append(StepError(self.step, error))

    def spend(self, rows: list[StepEquation]) -> None:
        self.budget.spend(1 + sum(len(row.polynomial.terms) for row in rows))

    def given(self, rows: list[StepEquation], values: Values) -> list[StepEquation]:
        open_rows = []
        for self.step, polynomial in rows:
            rest = polynomial.given(values)
            if rest.unknowns:
                open_rows.append(StepEquation(self.step, rest))
            elif rest and abs(rest.terms[()].value) > AGREEMENT * _size(polynomial, values):
                self.check(values)
                raise StepError(self.step, "has no solution: it contradicts the numbers or a step")
        return open_rows

    def choices(self, rows: list[StepEquation], values: Values) -> list[Values] | None:
        """The possible values of the next unknown that one step settles, or None if none does."""
        for call in self.system.calls:
            self.step = call.step
            if (found := _through_call(call, values)) is not None:
                break
        else:
            single = [row for row in rows if len(row.polynomial.unknowns) == 1]
            if not single:
                return None
            self.step, polynomial = min(single, key=lambda row: row.polynomial.degree() > 1)
            (unknown,) = polynomial.unknowns
            found = [{unknown: root} for root in real_roots(polynomial)]
        if not found:
            raise StepError(self.step, "has no solution")
        return found

    def check(self, values: Values) -> None:
        for step, divisor in self.system.divisors:
            if not divisor.given(values):
                raise StepError(step, ZeroDivisionError())
        for call in self.system.calls:
            if all(unknown in values for unknown in (call.result, *call.args)):
                result = FUNCTIONS[call.function](*(values[unknown] for unknown in call.args))
                if not math.isclose(
                    result.value, values[call.result].value, rel_tol=AGREEMENT, abs_tol=AGREEMENT
                ):
                    raise StepError(call.step, "has no solution")

    def simultaneous(
        self, rows: list[StepEquation], used: list[StepEquation], values: Values
    ) -> Iterator[Values]:
        """Eliminate until a row has one unknown. Solutions with nothing negative come first."""
        used = [*used, *rows]
        rows = [StepEquation(step, polynomial.without_common_factor()) for step, polynomial in rows]
        while rows and all(len(row.polynomial.unknowns) > 1 for row in rows):
            self.spend(rows)
            try:
                outcome = eliminate([p for _, p in rows], frozenset([self.goal]), self.in_calls)
            except TooIntricateError:
                yield from self.finish(values, exhaustive=False)
                return
            assert outcome is not None
            index, reduced = outcome
            if rows[index] not in used:
                used.append(rows[index])
            rows = [StepEquation(row.step, new) for row, new in zip(rows, reduced, strict=True)]
            rows = self.given(rows[:index] + rows[index + 1 :], {})
        held = []
        for found in self.solutions(rows, used, values):
            if all(found[u].value > 0 for u in found.keys() - values.keys() - self.in_calls):
                yield found
            else:
                held.append(found)
        yield from held

    def finish(self, values: Values, exhaustive: bool) -> Iterator[Values]:
        """Leave to a numerical search what elimination cannot settle, such as sin x = x/100."""
        if self.goal in values or (exhaustive and self.in_calls <= values.keys()):
            yield values
            return
        from geotrace.solver.programs.numerical import search

        value = search(self.system, values, self.goal, self.budget)
        yield values if value is None else values | {self.goal: Real(value)}


def _size(polynomial: Polynomial[Real], values: Values) -> float:
    return max(
        abs(c.value * math.prod(values[u].value for u in monomial if u in values))
        for monomial, c in polynomial.terms.items()
    )


def _through_call(call: Call, values: Values) -> list[Values] | None:
    missing = [unknown for unknown in call.args if unknown not in values]
    if call.result not in values:
        if missing:
            return None
        return [{call.result: FUNCTIONS[call.function](*(values[u] for u in call.args))}]
    if len(missing) != 1:
        return None
    result = values[call.result]
    try:
        if call.function != "^":
            return [{missing[0]: value} for value in _INVERSES[call.function](result)]
        base, exponent = call.args
        if base in missing:
            return [{base: result ** (ONE / values[exponent])}]
        power = math.log(result.value) / math.log(values[base].value)
    except ValueError:
        return []
    whole = Real.of(round(power))
    exact = result.terms is not None and (values[base] ** whole).terms == result.terms
    return [{exponent: whole if exact else Real(power)}]
