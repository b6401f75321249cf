"""Polynomials in numbered unknowns, their quotients, and the elimination of an unknown."""

from __future__ import annotations

import operator
from collections import Counter
from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import reduce
from itertools import chain
from typing import Generic, Protocol, Self, TypeVar

# A product of unknowns, sorted, with repeats for powers: x₀²x₃ is (0, 0, 3).
Monomial = tuple[int, ...]

# Elimination can swell without bound. No textbook system comes near these sizes.
MAX_TERMS = 300
MAX_DEGREE = 24


class TooIntricateError(ArithmeticError):
    """A polynomial has outgrown the limits above."""


class Coefficient(Protocol):
    """A number of any kind that is false when it is zero."""

    def __add__(self, other: Self, /) -> Self: ...
    def __mul__(self, other: Self, /) -> Self: ...
    def __truediv__(self, other: Self, /) -> Self: ...
    def __neg__(self) -> Self: ...
    def __bool__(self) -> bool: ...


C = TypeVar("C", bound=Coefficient)


class Polynomial(Generic[C]):
    """A sum of monomials, each with a coefficient that is not zero."""

    __slots__ = ("terms", "unknowns")

    def __init__(self, terms: Iterable[tuple[Monomial, C]] = ()) -> None:
        total: dict[Monomial, C] = {}
        for monomial, c in terms:
            total[monomial] = total[monomial] + c if monomial in total else c
        self.terms = {monomial: c for monomial, c in total.items() if c}
        if len(self.terms) > MAX_TERMS or max(map(len, self.terms), default=0) > MAX_DEGREE:
            raise TooIntricateError
        self.unknowns = frozenset(chain.from_iterable(self.terms))

    def __bool__(self) -> bool:
        return bool(self.terms)

    def __add__(self, other: Polynomial[C]) -> Polynomial[C]:
        return Polynomial([*self.terms.items(), *other.terms.items()])

    def __neg__(self) -> Polynomial[C]:
        return Polynomial((monomial, -c) for monomial, c in self.terms.items())

    def __sub__(self, other: Polynomial[C]) -> Polynomial[C]:
        return self + -other

    def __mul__(self, other: Polynomial[C]) -> Polynomial[C]:
        if len(self.terms) * len(other.terms) > 10 * MAX_TERMS:
            raise TooIntricateError
        return Polynomial(
            (tuple(sorted(first + second)), c * d)
            for first, c in self.terms.items()
            for second, d in other.terms.items()
        )

    def degree(self, unknown: int | None = None) -> int:
        """The highest power of one unknown, or of all together."""
        return max((len(m) if unknown is None else m.count(unknown) for m in self.terms), default=0)

    def given(self, values: Mapping[int, C]) -> Polynomial[C]:
        """The polynomial with these values put in."""
        if values.keys().isdisjoint(self.unknowns):
            return self
        terms = []
        for monomial, c in self.terms.items():
            for unknown in dict.fromkeys(monomial):
                if unknown in values:
                    power = values[unknown]
                    for _ in range(monomial.count(unknown) - 1):
                        power = power * values[unknown]
                    c = c * power
            terms.append((tuple(unknown for unknown in monomial if unknown not in values), c))
        return Polynomial(terms)

    def leading(self, unknown: int, lowered_by: int | None = None) -> Polynomial[C]:
        """The terms with the unknown's highest power, that power removed or lowered."""
        degree = self.degree(unknown)
        factor = (unknown,) * (degree if lowered_by is None else lowered_by)
        return Polynomial(
            (_without(m, factor), c) for m, c in self.terms.items() if m.count(unknown) == degree
        )

    def without_common_factor(self) -> Polynomial[C]:
        """The polynomial divided by the unknowns that all its terms share, if it has several."""
        if len(self.terms) < 2 or () in self.terms:
            return self
        first, *rest = map(Counter, self.terms)
        for other in rest:
            first &= other
        factor = tuple(first.elements())
        return Polynomial((_without(m, factor), c) for m, c in self.terms.items())

    def reduced_by(self, pivot: Polynomial[C], unknown: int) -> Polynomial[C]:
        """What follows from this and `pivot` being zero, with a lower power of the unknown than
        the pivot has: the pseudo-remainder."""
        degree, lead = pivot.degree(unknown), pivot.leading(unknown)
        rest = Polynomial((m, c) for m, c in pivot.terms.items() if m.count(unknown) < degree)
        if not lead.unknowns:
            rest = Polynomial((m, c / lead.terms[()]) for m, c in rest.terms.items())
        result = self
        while (top := result.degree(unknown)) >= degree:
            lower = Polynomial((m, c) for m, c in result.terms.items() if m.count(unknown) < top)
            result = (lower * lead if lead.unknowns else lower) - result.leading(
                unknown, degree
            ) * rest
        return result if result is self else result.without_common_factor()


class Quotient(Generic[C]):
    """One polynomial over another. With no `bottom`, it is over one."""

    __slots__ = ("bottom", "top")

    def __init__(self, top: Polynomial[C], bottom: Polynomial[C] | None = None) -> None:
        if bottom is not None and not bottom.unknowns:
            if not bottom:
                raise ZeroDivisionError
            top, bottom = Polynomial((m, c / bottom.terms[()]) for m, c in top.terms.items()), None
        self.top, self.bottom = top, bottom

    def __neg__(self) -> Quotient[C]:
        return Quotient(-self.top, self.bottom)

    def __add__(self, other: Quotient[C]) -> Quotient[C]:
        if self.bottom and other.bottom and not self.bottom - other.bottom:
            return Quotient(self.top + other.top, self.bottom)
        top = _times(self.top, other.bottom) + _times(other.top, self.bottom)
        return Quotient(top, _times(self.bottom, other.bottom) if self.bottom else other.bottom)

    def __sub__(self, other: Quotient[C]) -> Quotient[C]:
        return self + -other

    def __mul__(self, other: Quotient[C]) -> Quotient[C]:
        bottom = _times(self.bottom, other.bottom) if self.bottom else other.bottom
        return Quotient(self.top * other.top, bottom)

    def __truediv__(self, other: Quotient[C]) -> Quotient[C]:
        return Quotient(_times(self.top, other.bottom), _times(other.top, self.bottom))

    def __pow__(self, whole: Quotient[Fraction]) -> Quotient[C]:
        return reduce(operator.mul, [self] * int(whole.top.terms[()]))


def _times(polynomial: Polynomial[C], factor: Polynomial[C] | None) -> Polynomial[C]:
    return polynomial if factor is None else polynomial * factor


def _without(monomial: Monomial, factor: Monomial) -> Monomial:
    rest = list(monomial)
    for unknown in factor:
        rest.remove(unknown)
    return tuple(rest)


def eliminate(
    rows: list[Polynomial[C]], keep: frozenset[int], last: frozenset[int] = frozenset()
) -> tuple[int, list[Polynomial[C]]] | None:
    """Use one row to clear one unknown from the others, choosing the pair that swells them least.

    Gives that row's index and all the rows, or None if only the unknowns to `keep` are left. The
    unknowns in `last` go only when there is no other.
    """
    counts = Counter(unknown for row in rows for unknown in row.unknowns)

    def cost(choice: tuple[int, int]) -> tuple[int, ...]:
        row, unknown = rows[choice[0]], choice[1]
        if counts[unknown] == 1:
            return (unknown in last, 0)
        degree = row.degree(unknown)
        lead = [len(m) - degree for m in row.terms if m.count(unknown) == degree]
        return (unknown in last, degree, len(lead), max(lead), row.degree(), len(row.terms))

    choices = [
        (i, unknown) for i, row in enumerate(rows) for unknown in sorted(row.unknowns - keep)
    ]
    if not choices:
        return None
    index, unknown = min(choices, key=cost)
    return index, [
        row.reduced_by(rows[index], unknown) if i != index and unknown in row.unknowns else row
        for i, row in enumerate(rows)
    ]
