"""Quotients of polynomials in lowest terms, whose coefficients remember how they came about."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from functools import reduce
from operator import mul

from geotrace.algebra.budget import Budget
from geotrace.algebra.polynomial import Monomial, Polynomial
from geotrace.solver.derivation.reckoning import Reckoned

Reckoning = Polynomial[Reckoned]

_ONE = Reckoned.of(1)
UNITY: Reckoning = Polynomial([((), _ONE)])


def by_rank(monomial: Monomial) -> tuple[int, Monomial]:
    """An order of terms that multiplying keeps: by degree, and then by the latest unknown."""
    return len(monomial), monomial[::-1]


def by_powers(polynomial: Reckoning, unknown: int) -> list[Reckoning]:
    """What multiplies each power of an unknown, from the zeroth up."""
    return [
        Polynomial(
            (tuple(u for u in m if u != unknown), c)
            for m, c in polynomial.terms.items()
            if m.count(unknown) == power
        )
        for power in range(polynomial.degree(unknown) + 1)
    ]


def _first(polynomial: Reckoning) -> tuple[Monomial, Reckoned]:
    monomial = max(polynomial.terms, key=by_rank)
    return monomial, polynomial.terms[monomial]


def _over(polynomial: Reckoning, number: Reckoned) -> Reckoning:
    return Polynomial((m, c / number) for m, c in polynomial.terms.items())


def _term_over(polynomial: Reckoning, divisor: Reckoning) -> Reckoning | None:
    """One leading term over another, if it goes."""
    (above, c), (below, d) = _first(polynomial), _first(divisor)
    if Counter(below) - Counter(above):
        return None
    return Polynomial([(tuple(sorted((Counter(above) - Counter(below)).elements())), c / d)])


class Factoring:
    """Products, exact quotients, common factors and roots of polynomials, paid from a budget."""

    def __init__(self, budget: Budget) -> None:
        self.budget = budget

    def constant(self, number: Reckoned | int) -> RationalFunction:
        return self.whole(Polynomial([((), Reckoned.of(number))]))

    def unknown(self, index: int) -> RationalFunction:
        return self.whole(Polynomial([((index,), _ONE)]))

    def whole(self, polynomial: Reckoning) -> RationalFunction:
        return RationalFunction(polynomial, UNITY, self)

    def lowest(self, top: Reckoning, bottom: Reckoning) -> RationalFunction:
        if not bottom:
            raise ZeroDivisionError
        if not top or bottom is UNITY:
            return self.whole(top)
        common = self.common(top, bottom)
        above, below = self.quotient(top, common), self.quotient(bottom, common)
        top, bottom = (above, below) if above and below else (top, bottom)
        lead = _first(bottom)[1]
        bottom = _over(bottom, lead) if bottom.unknowns else UNITY
        return RationalFunction(_over(top, lead), bottom, self)

    def product(self, first: Reckoning, second: Reckoning) -> Reckoning:
        if UNITY in (first, second):
            return first if second is UNITY else second
        self.budget.spend(len(first.terms) * len(second.terms))
        return first * second

    def quotient(self, polynomial: Reckoning, divisor: Reckoning) -> Reckoning | None:
        """None unless it goes exactly."""
        if divisor is UNITY:
            return polynomial
        found: Reckoning = Polynomial()
        while polynomial:
            if (term := _term_over(polynomial, divisor)) is None:
                return None
            found, polynomial = found + term, polynomial - self.product(term, divisor)
        return found

    def common(self, first: Reckoning, second: Reckoning) -> Reckoning:
        """The greatest common factor, by Euclid's algorithm on one unknown at a time."""
        self.budget.spend()
        if not (shared := first.unknowns & second.unknowns):
            return UNITY
        if 1 in (len(first.terms), len(second.terms)):
            held = reduce(Counter.__and__, map(Counter, [*first.terms, *second.terms]))
            return Polynomial([(tuple(sorted(held.elements())), _ONE)]) if held else UNITY
        if lone := first.unknowns ^ second.unknowns:
            parts = [part for p in (first, second) for part in by_powers(p, max(lone)) if part]
            return reduce(self.common, sorted(parts, key=lambda part: len(part.terms)))
        unknown = min(shared, key=lambda u: (first.degree(u) + second.degree(u), u))
        (one, first), (other, second) = self.split(first, unknown), self.split(second, unknown)
        while unknown in second.unknowns:
            rest = self.remainder(first, second, unknown)[0]
            first, second = second, self.split(rest, unknown)[1] if rest else rest
        return self.product(self.common(one, other), UNITY if second else first)

    def split(self, polynomial: Reckoning, unknown: int) -> tuple[Reckoning, Reckoning]:
        """The factor that is free of an unknown, and the rest with a first coefficient of one."""
        parts = sorted(filter(None, by_powers(polynomial, unknown)), key=lambda p: len(p.terms))
        free = reduce(self.common, parts)
        if not free.unknowns or (rest := self.quotient(polynomial, free)) is None:
            free, rest = UNITY, polynomial
        return free, _over(rest, _first(rest)[1])

    def remainder(
        self, polynomial: Reckoning, divisor: Reckoning, unknown: int
    ) -> tuple[Reckoning, Reckoning]:
        """What a polynomial equals where the divisor is zero, as a top and a bottom that have
        lower powers of the unknown."""
        *_, lead = by_powers(divisor, unknown)
        degree, bottom = divisor.degree(unknown), UNITY
        if not lead.unknowns:
            divisor, lead = _over(divisor, lead.terms[()]), UNITY
        rest = Polynomial(t for t in divisor.terms.items() if t[0].count(unknown) < degree)
        while (top := polynomial.degree(unknown)) >= degree:
            lower = Polynomial(t for t in polynomial.terms.items() if t[0].count(unknown) < top)
            higher = polynomial.leading(unknown, degree)
            polynomial = self.product(lower, lead) - self.product(higher, rest)
            bottom = self.product(bottom, lead)
        return polynomial, bottom

    def square_root(self, polynomial: Reckoning) -> Reckoning | None:
        """None unless it is a polynomial's square."""
        if not polynomial:
            return polynomial
        monomial, lead = _first(polynomial)
        if monomial[::2] != monomial[1::2] or lead.value.value < 0:
            return None
        root: Reckoning = Polynomial([(monomial[::2], _ONE)])
        rest = _over(polynomial, lead) - root * root
        while rest:
            if (term := _term_over(rest, root + root)) is None:
                return None
            root, rest = root + term, rest - self.product(term, root + root + term)
        return self.product(root, Polynomial([((), lead.sqrt())]))


@dataclass(frozen=True, eq=False)
class RationalFunction:
    """One polynomial over another, with no factor in common."""

    top: Reckoning
    bottom: Reckoning
    factoring: Factoring = field(repr=False)

    @property
    def unknowns(self) -> frozenset[int]:
        return self.top.unknowns | self.bottom.unknowns

    @property
    def number(self) -> Reckoned | None:
        """Its value, if that turns on no unknown."""
        return None if self.unknowns else self.top.terms.get((), Reckoned.of(0))

    def __neg__(self) -> RationalFunction:
        return RationalFunction(-self.top, self.bottom, self.factoring)

    def __add__(self, other: RationalFunction) -> RationalFunction:
        if not (self.top and other.top):
            return self if self.top else other
        if self.bottom is other.bottom or not self.bottom - other.bottom:
            return self.factoring.lowest(self.top + other.top, self.bottom)
        times = self.factoring.product
        top = times(self.top, other.bottom) + times(other.top, self.bottom)
        return self.factoring.lowest(top, times(self.bottom, other.bottom))

    def __sub__(self, other: RationalFunction) -> RationalFunction:
        return self + -other

    def __mul__(self, other: RationalFunction) -> RationalFunction:
        lowest, times = self.factoring.lowest, self.factoring.product
        one, two = lowest(self.top, other.bottom), lowest(other.top, self.bottom)
        top = times(one.top, two.top)
        return RationalFunction(
            top, times(one.bottom, two.bottom) if top else UNITY, self.factoring
        )

    def __truediv__(self, other: RationalFunction) -> RationalFunction:
        if not other.top:
            raise ZeroDivisionError
        return self * RationalFunction(other.bottom, other.top, self.factoring)

    def __pow__(self, whole: RationalFunction) -> RationalFunction:
        return reduce(mul, [self] * int(whole.top.terms[()].value.value))

    def given(self, unknown: int, value: RationalFunction) -> RationalFunction:
        """The same with a value put in for an unknown."""
        if unknown not in self.unknowns:
            return self
        top, bottom = (
            reduce(
                lambda total, part: total * value + part,
                map(self.factoring.whole, by_powers(side, unknown)[::-1]),
            )
            for side in (self.top, self.bottom)
        )
        return top / bottom

    def square_root(self) -> RationalFunction | None:
        """One of its roots, if they are rational too."""
        top, bottom = map(self.factoring.square_root, (self.top, self.bottom))
        return None if top is None or bottom is None else self.factoring.lowest(top, bottom)
