"""Show that a problem's letters satisfy an equation, by setting it up and multiplying it out."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial
from itertools import groupby
from typing import NamedTuple

from geotrace.algebra.expression import (
    Expression,
    Measure,
    Number,
    Operation,
    Unknown,
    apply,
    calculate,
    is_constant,
    substitute,
    walk,
)
from geotrace.algebra.polynomial import MAX_DEGREE, Polynomial, Quotient
from geotrace.algebra.real import Real
from geotrace.figure.facts import Equation, Fact
from geotrace.solver.derivation.claims import Claim, index_of, leaf, quantities_in
from geotrace.solver.derivation.givens import PARALLEL, Givens
from geotrace.solver.derivation.printing import Style, citation, written
from geotrace.solver.derivation.rearranging import rearranged
from geotrace.solver.derivation.search import Search
from geotrace.solver.derivation.wording import stated
from geotrace.solver.solution import Step

# A measure is put in terms of the letters by way of at most so many others.
DEPTH = 4
# The reason for the last step.
REARRANGING = "rearranging"
_POWERS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


class _Term(NamedTuple):
    """A quantity in terms of the letters, and the claims that make it so, each with its subject."""

    value: Expression
    grounds: tuple[tuple[Claim, int], ...] = ()


def is_in_letters(claim: Fact) -> bool:
    """Whether a claim is an equation in letters alone, and more than the value of one."""
    if not isinstance(claim, Equation):
        return False
    if isinstance(claim.left, Unknown) and is_constant(claim.right):
        return False
    leaves = [node for side in (claim.left, claim.right) for node in walk(side)]
    letters = [node for node in leaves if isinstance(node, Unknown) and node.name[0].isalpha()]
    return bool(letters) and not any(isinstance(node, Measure) for node in leaves)


def set_up(claim: Equation, givens: Givens, search: Search) -> tuple[Step, ...] | None:
    """The steps, if one formula becomes the claim once its measures are in terms of the letters.
    They are exact algebra, and use no value of a letter."""
    setting = _Setting(claim, givens)
    search.run(lambda: setting.formula(search.claims) is not None)
    found = setting.formula(search.claims)
    return tuple(setting.steps(*found)) if found else None


class _Setting:
    def __init__(self, claim: Equation, givens: Givens) -> None:
        self._claim, self._quantities = claim, givens.quantities
        self._letters = {q.label: i for i, q in enumerate(givens.quantities) if q.kind == "letter"}
        self._given: set[frozenset] = {c.key({}) for c in givens.claims if c.form} | {frozenset()}

    def formula(self, claims: Sequence[Claim]) -> tuple[Claim, dict[int, _Term]] | None:
        terms = {index: _Term(leaf(index)) for index in self._letters.values()}
        for index, quantity in enumerate(self._quantities):
            formula = quantity.expression
            if formula is not None and terms.keys() >= set(quantities_in(formula)):
                terms[index] = _Term(_put_in(formula, terms))
        usable = [claim for claim in claims if self._is_plain(claim)]
        for _ in range(DEPTH + 1):
            for index, quantity in enumerate(self._quantities):
                if quantity.angle is not None and quantity.angle in terms:
                    size, grounds = terms[quantity.angle]
                    terms.setdefault(index, _Term(apply(quantity.kind, size), grounds))
            known = dict(terms)
            for claim in usable:
                missing = set(claim.ids) - known.keys()
                if not missing and self._gives_the_claim(claim, known):
                    return claim, known
                if len(missing) != 1 or (index := missing.pop()) in terms:
                    continue
                if (value := rearranged(*claim.sides, leaf(index))) is not None:
                    grounds = (*_grounds(claim, known), (claim, index))
                    terms[index] = _Term(_put_in(value, known), grounds)
        return None

    def _is_plain(self, claim: Claim) -> bool:
        """Whether a claim is given, or follows at once from what is."""
        if claim.form is None or claim.form is PARALLEL:
            return False
        needs = claim.inference.needs if claim.inference else ()
        return all(need.key({}) in self._given for need, _ in needs)

    def _expanded(self, expression: Expression) -> Quotient[Fraction]:
        def of(node: Expression) -> Quotient[Fraction]:
            if isinstance(node, Number):
                return Quotient(Polynomial([((), node.value)]))
            index = self._letters[str(node)] if str(node) in self._letters else index_of(node)
            if index is None:
                raise ValueError(node)
            return Quotient(Polynomial([((index,), Fraction(1))]))

        if any(getattr(node, "op", "") == "^" and not _is_whole(node) for node in walk(expression)):
            raise ValueError(expression)
        return calculate(expression, of, _of_a_number)

    def _gives_the_claim(self, claim: Claim, terms: dict[int, _Term]) -> bool:
        with contextlib.suppress(ArithmeticError, ValueError):
            left, right = (self._expanded(_put_in(side, terms)) for side in claim.sides)
            wanted = self._expanded(self._claim.left) - self._expanded(self._claim.right)
            own, other = (left - right).top.terms, wanted.top.terms
            if own.keys() == other.keys() and not wanted.bottom:
                return len({own[monomial] / other[monomial] for monomial in own}) == 1
        return False

    def steps(self, formula: Claim, terms: dict[int, _Term]) -> Iterator[Step]:
        lines: dict[int, int] = {}
        show = partial(written, label=self._name)
        for claim, index in _grounds(formula, terms):
            cites = self._cites(claim, lines)
            lines[index] = len(lines) + 1
            yield _step(f"{self._name(index)} = {show(terms[index].value)}", _why(claim), cites)
        sides = [_put_in(side, terms) for side in formula.sides]
        texts = [" = ".join(map(show, each)) for each in (formula.sides, sides)]
        cites = self._cites(formula, lines)
        yield _step(", so ".join(dict.fromkeys(texts)), _why(formula), cites)
        left, right = map(self._expanded, sides)
        expanded = " = ".join(map(self._spelt, _cross_multiplied(left, right)))
        count, goal = len(lines) + 1, stated(self._claim)
        if expanded not in (texts[1], goal):
            yield _step(expanded, "multiplying out and collecting terms", [count])
            count += 1
        yield _step(goal, REARRANGING, [count])

    def _cites(self, claim: Claim, lines: dict[int, int]) -> list[int]:
        angles = (self._quantities[index].angle for index in claim.ids)
        return [lines[index] for index in (*claim.ids, *angles) if index in lines]

    def _name(self, index: int) -> str:
        quantity = self._quantities[index]
        is_told_apart = sum(other.word == quantity.word for other in self._quantities) == 1
        return quantity.word if quantity.word and is_told_apart else quantity.label

    def _spelt(self, polynomial: Polynomial[Fraction]) -> str:
        text = ""
        for monomial in sorted(polynomial.terms, key=lambda m: (-len(m), m)):
            size = polynomial.terms[monomial]
            powers = ((self._name(i), len(list(same))) for i, same in groupby(monomial))
            letters = "".join(x + str(n).translate(_POWERS) * (n > 1) for x, n in powers)
            text += (" − " if size < 0 else " + ") + Style().multiple(Real.of(abs(size)), letters)
        return text.removeprefix(" + ").strip().replace("− ", "−", text.startswith(" −")) or "0"


def _cross_multiplied(*sides: Quotient[Fraction]) -> Iterator[Polynomial[Fraction]]:
    for side, other in zip(sides, sides[::-1], strict=True):
        yield side.top * other.bottom if other.bottom else side.top


def _is_whole(power: Expression) -> bool:
    exponent = power.args[-1] if isinstance(power, Operation) else None
    return isinstance(exponent, Number) and exponent.value in range(1, MAX_DEGREE)


def _of_a_number(value: Quotient[Fraction], function: str) -> Quotient[Fraction]:
    """A root or a trigonometric ratio, if it is rational, as cos 120° is."""
    if value.bottom or value.top.unknowns:
        raise ValueError(function)
    result = getattr(Real.of(value.top.terms.get((), 0)), function)().rational
    if result is None:
        raise ValueError(function)
    return Quotient(Polynomial([((), result)]))


def _put_in(expression: Expression, terms: dict[int, _Term]) -> Expression:
    return substitute(expression, lambda n: n if (i := index_of(n)) is None else terms[i].value)


def _grounds(claim: Claim, terms: dict[int, _Term]) -> list[tuple[Claim, int]]:
    return list(dict.fromkeys(g for i in claim.ids if i in terms for g in terms[i].grounds))


def _why(claim: Claim) -> str:
    if claim.inference:
        return claim.inference.lettered(claim.reason or claim.inference.reason)
    return claim.reason or "given"


def _step(statement: str, reason: str, cites: list[int]) -> Step:
    return Step(statement, ", ".join(filter(None, [reason, citation(cites)])))
