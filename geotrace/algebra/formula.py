"""Formulas in a normal form, so that 180 − (180 − a) is a however it came about."""

from __future__ import annotations

import math
import operator
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property, reduce

from geotrace.algebra.expression import (
    Expression,
    Number,
    Operation,
    Pi,
    apply,
    calculate,
    number,
    walk,
)
from geotrace.algebra.real import PI, Real

# The angles that both program languages can name.
_PLAIN = {2, 30, 60, 90, 180, 360}


@dataclass(frozen=True, order=True)
class Factor:
    """Something that is not multiplied out: a leaf, a function of a formula, or a `sum`."""

    key: str
    expression: Expression = field(compare=False)
    value: Real = field(compare=False)
    sum: Formula | None = field(default=None, compare=False)


Product = tuple[tuple[Factor, int], ...]


class Formula:
    """A sum of products with rational coefficients, and its value. It is false if that is zero."""

    def __init__(self, terms: dict[Product, Fraction], value: Real) -> None:
        self.terms = {product: c for product, c in sorted(terms.items()) if c}
        self.value = value

    @staticmethod
    def constant(value: Fraction | int) -> Formula:
        return Formula({(): Fraction(value)}, Real.of(value))

    @staticmethod
    def opaque(expression: Expression, value: Real, key: str | None = None) -> Formula:
        factor = Factor(key or f"{len(str(expression)):04}{expression}", expression, value)
        return Formula({((factor, 1),): Fraction(1)}, value)

    @staticmethod
    def of(node: Expression, leaves: Callable[[int], Formula]) -> Formula:
        """The formula for an expression, given those of its quantities."""

        def leaf(each: Expression) -> Formula:
            if isinstance(each, Number):
                return Formula.constant(each.value)
            return Formula.opaque(each, PI, " ") if isinstance(each, Pi) else leaves(int(str(each)))

        return calculate(node, leaf, Formula.call)

    def __bool__(self) -> bool:
        return bool(self.value)

    def __neg__(self) -> Formula:
        return Formula({product: -c for product, c in self.terms.items()}, -self.value)

    def __add__(self, other: Formula) -> Formula:
        terms = dict(self.terms)
        for product, c in other.terms.items():
            terms[product] = terms.get(product, 0) + c
        return Formula(terms, self.value + other.value)

    def __sub__(self, other: Formula) -> Formula:
        return self + -other

    def __mul__(self, other: Formula) -> Formula:
        return self._times(other, 1, self.value * other.value)

    def __truediv__(self, other: Formula) -> Formula:
        value = self.value / other.value
        if self.terms.keys() == other.terms.keys():
            ratios = {c / other.terms[product] for product, c in self.terms.items()}
            if len(ratios) == 1:
                return Formula({(): ratios.pop()}, value)
        return self._times(other, -1, value)

    def __pow__(self, whole: Formula) -> Formula:
        return reduce(operator.mul, [self] * int(whole.value.value))

    def _times(self, other: Formula, power: int, value: Real) -> Formula:
        for whole, plain in ((self, other), (other, self))[: 1 + (power > 0)]:
            if plain.terms.keys() <= {()}:
                scale = plain.terms.get((), Fraction(0)) ** power
                return Formula({product: c * scale for product, c in whole.terms.items()}, value)
        (c, first), (d, second) = self._as_term(), other._as_term()
        powers: dict[Factor, int] = defaultdict(int, first)
        for factor, exponent in second:
            powers[factor] += power * exponent
        scale = c * d**power
        for factor in powers:
            inner = factor.expression
            match inner:
                case Operation(op="sqrt", args=(Number(value=radicand),)):
                    pairs, powers[factor] = divmod(powers[factor], 2)
                    scale *= radicand**pairs
        product = tuple(sorted(item for item in powers.items() if item[1]))
        if len(product) == 1 and product[0][1] == 1 and (lone := product[0][0].sum) is not None:
            return Formula({p: scale * c for p, c in lone.terms.items()}, value)
        return Formula({product: scale}, value)

    def _as_term(self) -> tuple[Fraction, Product]:
        if len(self.terms) < 2:
            product, c = next(iter(self.terms.items()), ((), Fraction(0)))
            return c, product
        common, whole = self._factored()
        sign, whole = (-1, -whole) if whole.value.value < 0 else (1, whole)
        factor = Factor(f"~{whole.key}", whole.expression, whole.value, whole)
        return Fraction(sign), tuple(sorted([*common, (factor, 1)]))

    def _factored(self) -> tuple[Product, Formula]:
        """What all the terms share, over their common denominator, and the sum that is left."""
        powers = [dict(product) for product in self.terms]
        factors = sorted({factor for term in powers for factor in term})
        common = {f: n for f in factors if (n := min(term.get(f, 0) for term in powers))}
        if not common or not all(factor.value for factor in common):
            return (), self
        value, terms = self.value, {}
        for factor, n in common.items():
            value = value / factor.value**n
        for term, c in zip(powers, self.terms.values(), strict=True):
            lowered = ((f, term.get(f, 0) - common.get(f, 0)) for f in factors)
            terms[tuple(item for item in lowered if item[1])] = c
        return tuple(common.items()), Formula(terms, value)

    @cached_property
    def key(self) -> str:
        return repr([([(f.key, n) for f, n in p], str(c)) for p, c in self.terms.items()])

    def call(self, function: str) -> Formula:
        if function == "sqrt":
            return self.sqrt()
        value = getattr(self.value, function)()
        return Formula.opaque(apply(function, self.expression), value, f"~~{function}{self.key}")

    def sqrt(self) -> Formula:
        value = self.value.sqrt()
        roots = [_root_of_term(abs(c), product) for product, c in self.terms.items()]
        if len(roots) == 1 and roots[0] is not None:
            return Formula(roots[0].terms, value)
        inner = self.expression
        if len(roots) == 2 and roots[0] is not None and roots[1] is not None:
            squares = [apply("^", root.expression, 2) for root in (roots[0], roots[1])]
            first, second = self.terms.values()
            inner = apply("+" if first * second > 0 else "-", *squares[:: 1 if first > 0 else -1])
        return Formula.opaque(apply("sqrt", inner), value, f"~~sqrt{self.key}")

    @cached_property
    def expression(self) -> Expression:
        """The formula laid out with few operations."""
        terms = list(self.terms.items())
        scales = sorted({abs(c) for product, c in terms if product}, key=lambda c: (c > 1, c))
        layouts = [
            _scaled(scale, _sum([(product, c / scale) for product, c in terms]))
            for scale in (scales if len(terms) > 1 else [])
            if scale < 1 or len(scales) == 1 and () not in self.terms
        ]
        layouts.append(_sum(terms))
        if len(terms) > 1 and self._factored()[0]:
            sign, product = self._as_term()
            layouts.append(_sum([(product, sign)]))
        return min(layouts, key=_cost)


def _root_of_term(c: Fraction, product: Product) -> Formula | None:
    if any(exponent % 2 for _, exponent in product):
        return None
    factors = [(factor, n // 2) for factor, n in product]
    terms = Real.of(c).sqrt().terms
    if not terms:
        return None
    (((radicand, _), outside),) = terms.items()
    if radicand > 1:
        factors.append(
            (Factor(f"~~~{radicand}", apply("sqrt", radicand), Real.of(radicand).sqrt()), 1)
        )
    value = Real.of(outside)
    for factor, n in factors:
        value = value * factor.value**n
    return Formula({tuple(sorted(dict(factors).items())): outside}, value)


def _cost(expression: Expression) -> float:
    nodes = list(walk(expression))
    odd = [node.value for node in nodes if isinstance(node, Number) and node.value not in _PLAIN]
    return sum(isinstance(node, Operation) for node in nodes) + sum(c.denominator for c in odd)


def _sum(terms: Iterable[tuple[Product, Fraction]]) -> Expression:
    """Positive terms first, and those with one coefficient under one bracket."""
    groups: dict[Fraction, list[Expression]] = defaultdict(list)
    signed: list[tuple[bool, Expression]] = []
    terms = list(terms)
    for product, c in terms:
        if product and abs(c) != 1 and sum(d == c for p, d in terms if p) > 1:
            groups[c].append(_term(Fraction(1), product))
        else:
            signed.append((c < 0, _term(abs(c), product)))
    signed += [(c < 0, _scaled(abs(c), _chain("+", parts))) for c, parts in groups.items()]
    if not signed:
        return number(0)
    (negative, total), *rest = sorted(signed, key=lambda item: item[0])
    total = apply("neg", total) if negative else total
    for negative, part in rest:
        total = apply("-" if negative else "+", total, part)
    return total


def _chain(op: str, parts: list[Expression]) -> Expression:
    return reduce(lambda left, right: apply(op, left, right), parts)


def _scaled(c: Fraction, body: Expression) -> Expression:
    body = body if c.numerator == 1 else apply("*", c.numerator, body)
    return body if c.denominator == 1 else apply("/", body, c.denominator)


def _term(c: Fraction, product: Product) -> Expression:
    if not product:
        return Number(c)

    def powers(sign: int) -> list[Expression]:
        ordered = sorted(product, key=lambda item: (item[0].key != " ", -abs(item[1])))
        return [
            factor.expression if sign * n == 1 else apply("^", factor.expression, sign * n)
            for factor, n in ordered
            if sign * n > 0
        ]

    above, below = powers(1), powers(-1)
    if not below:
        return _scaled(c, _chain("*", above))
    if not above:
        above, c = [number(c.numerator)], Fraction(1, c.denominator)
    if math.gcd(*(n for _, n in product)) == 2 and len(product) == 2 and len(above) == len(below):
        halves = tuple((factor, n // 2) for factor, n in product)
        if not isinstance(above[0], Number):
            return _scaled(c, apply("^", _term(Fraction(1), halves), 2))
    return _scaled(c, apply("/", _chain("*", above), _chain("*", below)))
