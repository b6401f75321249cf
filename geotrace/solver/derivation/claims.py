"""Claims: equations between quantities, each with the reason that it holds."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache, cached_property, lru_cache
from typing import TYPE_CHECKING

from geotrace.algebra.expression import (
    Expression,
    Number,
    Unknown,
    apply,
    calculate,
    substitute,
    walk,
)
from geotrace.algebra.polynomial import Monomial, Polynomial, Quotient
from geotrace.figure.problem import Given, Method, Run
from geotrace.solver.derivation.quantities import Quantities

if TYPE_CHECKING:
    from geotrace.solver.derivation.tables import Grounds

BY_CONSTRUCTION = "by construction"


@cache
def leaf(index: int) -> Unknown:
    """A quantity, or a form's slot, as the leaf of an expression."""
    return Unknown(str(index))


def index_of(expression: Expression) -> int | None:
    return int(expression.name) if isinstance(expression, Unknown) else None


def quantities_in(expression: Expression) -> list[int]:
    return [int(node.name) for node in walk(expression) if isinstance(node, Unknown)]


def filled(expression: Expression, leaves: Mapping[int, Expression]) -> Expression:
    """The expression with some of its quantities replaced."""
    return substitute(
        expression,
        lambda node: leaves.get(int(node.name), node) if isinstance(node, Unknown) else node,
    )


class Form:
    """An equation over numbered slots, made of +, −, ×, / and whole powers."""

    def __init__(self, left: Expression, right: Expression, sign: str = "=") -> None:
        self.left, self.right, self.sign = left, right, sign
        self.exact = list(calculate(apply("-", left, right), _quotient).top.terms.items())
        self.terms = [(monomial, float(c)) for monomial, c in self.exact]
        self.is_equality = index_of(left) is not None and index_of(right) is not None

    def looks_true(self, ids: tuple[int, ...], quantities: Quantities) -> bool:
        """Whether the figure agrees, so that a proof is worth looking for."""
        total = scale = 0.0
        constants = quantities.constants
        for monomial, term in self.terms:
            for slot in monomial:
                index = ids[slot]
                size = constants[index] if index in constants else quantities[index].size
                if size is None:
                    return True
                term *= size
            total += term
            scale += abs(term)
        return abs(total) <= quantities.sketch.tolerance * scale


@lru_cache(maxsize=4096)
def form_of(left: Expression, right: Expression) -> Form:
    """One object for equal forms, so that a claim is known again by its form and its slots."""
    return Form(left, right)


def _quotient(node: Number | Unknown) -> Quotient[Fraction]:
    if isinstance(node, Number):
        return Quotient(Polynomial([((), node.value)]))
    return Quotient(Polynomial([((int(node.name),), Fraction(1))]))


@dataclass(eq=False)
class Inference:
    """One use of a theorem. `needs` are its conditions, each with what it followed from.

    `letters` maps the theorem's letters to the figure's points. `states` is what it proves on the
    way to its equations, such as `△ABC ∼ △DEF`. The rest is the theorem's.
    """

    reason: str
    letters: Mapping[str, str]
    needs: list[tuple[Claim, Grounds]] = field(default_factory=list)
    states: str = ""
    cost: float = 1.0
    detour: float = 0.0
    method: Method | None = None
    quiet: bool = False
    shortcut: bool = False
    argument: tuple[tuple[str, str], ...] = ()

    @property
    def polygons(self) -> list[Run]:
        """The polygons that it `states` something of."""
        named = re.findall(r"\{(\w+)\}", self.states)
        return [tuple(self.letters[letter] for letter in letters) for letters in named]

    def lettered(self, text: str) -> str:
        """A theorem's words, with the figure's points for the letters in braces."""
        return re.sub(r"\{(\w+)\}", lambda m: "".join(self.letters[p] for p in m[1]), text)


@dataclass(eq=False)
class Claim:
    """A form with quantities in its slots. It rests on a `given` fact or on an `inference`.

    `cost` is roughly how many steps it adds to a solution. A `definition` says what a term or
    an algebraic number stands for; the latter is `implicit`, since a program need not say it.
    With no form, it says that the first quantity is that trigonometric ratio of the second.
    `spellings` are the points by which a theorem names each quantity. An `evident` claim is one
    that the reader has already, and an `inline` one needs no step to be a theorem's condition.
    """

    form: Form | None
    ids: tuple[int, ...]
    reason: str = ""
    cost: float = 1.0
    inference: Inference | None = None
    given: Given | None = None
    definition: bool = False
    implicit: bool = False
    spellings: tuple[Run, ...] = ()
    evident: bool = False
    inline: bool = False
    plain_key: frozenset | None = field(default=None, init=False, repr=False)

    @property
    def is_equality(self) -> bool:
        """Whether it says only that two quantities are the same."""
        return self.form is not None and self.form.is_equality

    @cached_property
    def sides(self) -> tuple[Expression, Expression]:
        """Both sides, with quantities as their leaves."""
        assert self.form is not None
        leaves = {slot: leaf(index) for slot, index in enumerate(self.ids)}
        return filled(self.form.left, leaves), filled(self.form.right, leaves)

    def terms(self, values: Mapping[int, float]) -> dict[Monomial, float]:
        """The polynomial that is zero, with these values put in."""
        assert self.form is not None
        total: dict[Monomial, float] = {}
        for slots, c in self.form.terms:
            monomial: Monomial = ()
            for slot in slots:
                index = self.ids[slot]
                if index in values:
                    c *= values[index]
                else:
                    monomial = tuple(sorted((*monomial, index))) if monomial else (index,)
            if monomial in total:
                accumulate(total, monomial, c)
            elif c:
                total[monomial] = c
        return total

    def key(self, values: Mapping[int, float]) -> frozenset[tuple[Monomial, float]]:
        """The same for all claims that are one equation; empty if it says nothing."""
        return key_of(self.terms(values))


def key_of(terms: Mapping[Monomial, float]) -> frozenset[tuple[Monomial, float]]:
    lead = terms[max(terms)] if terms else 1.0
    return frozenset(terms.items() if lead == 1 else [(m, c / lead) for m, c in terms.items()])


# A sum this much smaller than its parts is zero but for rounding.
CANCELLED = 1e-9


def accumulate(total: dict, key: object, amount: float) -> None:
    """Add to an entry, and drop it if it cancels."""
    new = total.get(key, 0.0) + amount
    if abs(new) > CANCELLED * abs(amount):
        total[key] = new
    elif amount:
        del total[key]
