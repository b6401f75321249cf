"""Quantities in terms of a few unknowns, as after "let the width be x"."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Sequence
from operator import add
from typing import Any

from geotrace.algebra.real import Real
from geotrace.solver.derivation.claims import CANCELLED, Claim
from geotrace.solver.derivation.quantities import Quantities

# The exponent of each unknown, which may be negative; and a coefficient for each such product.
# The coefficients are floats while a way is being sought, and `Real` when it is written.
Powers = tuple[int, ...]
Sum = dict[Powers, Any]

MAX_UNKNOWNS = 3
PLAIN: Powers = (0,) * MAX_UNKNOWNS
# A pupil would not carry along a sum of more terms than this, or a higher power.
MAX_TERMS, MAX_POWER = 4, 2


def squared(index: int) -> int:
    """The number under which a quantity's square is kept, and the other way round."""
    return ~index


class InTerms:
    """The `sums` that some quantities come to in the `unknowns`, given the `known` values of
    others. Of a side that Pythagoras gives, only the square may have a sum."""

    def __init__(
        self, quantities: Quantities, known: Callable[[int], Any], is_exact: bool = False
    ) -> None:
        self.quantities, self.known, self.is_exact = quantities, known, is_exact
        self.unknowns: list[int] = []
        self.sums: dict[int, Sum] = {}

    def with_unknown(self, index: int) -> InTerms:
        other = InTerms(self.quantities, self.known, self.is_exact)
        powers = tuple(int(place == len(self.unknowns)) for place in range(MAX_UNKNOWNS))
        other.unknowns = [*self.unknowns, index]
        other.sums = self.sums | {index: {powers: Real.of(1) if self.is_exact else 1.0}}
        return other

    def sources(self, claim: Claim) -> list[int]:
        """The claim's quantities, with the square for one of which only that is to be had."""
        return [
            ~i if ~i in self.sums and i not in self.sums and _is_even(claim, i) else i
            for i in dict.fromkeys(claim.ids)
        ]

    def missing(self, claim: Claim) -> list[int]:
        return [i for i in self.sources(claim) if i not in self.sums and self.known(i) is None]

    def residual(self, claim: Claim) -> Sum:
        """What a claim with nothing missing says is zero. It is empty if that is no news."""
        return self._by_power(claim, None).get(0, {})

    def solved(self, claim: Claim, index: int) -> tuple[int, Sum] | None:
        """A claim's one missing quantity, or else its square, and what that comes to."""
        parts = self._by_power(claim, index)
        is_positive = self.quantities[index].positive
        if len(parts) != 2 or min(parts) > 0 and not is_positive:
            return None
        low, high = sorted(parts)
        found = quotient({powers: -c for powers, c in parts[low].items()}, parts[high])
        if found is None or len(found) > MAX_TERMS:
            return None
        if max(abs(n) for powers in found for n in powers) > MAX_POWER:
            return None
        if high - low == 1:
            return index, found
        if high - low > 2 or not is_positive:
            return None
        (powers, c), *others = found.items()
        if others or any(n % 2 for n in powers) or float(c) < 0:
            return squared(index), found
        return index, {tuple(n // 2 for n in powers): c.sqrt() if self.is_exact else math.sqrt(c)}

    def _by_power(self, claim: Claim, subject: int | None) -> dict[int, Sum]:
        """The claim's polynomial, by the powers of one of its quantities."""
        assert claim.form is not None
        parts: dict[int, Sum] = {}
        exact = ((slots, Real.of(c)) for slots, c in claim.form.exact)
        # Two lengths are equal if their squares are.
        copies = 2 if claim.is_equality and min(self.sources(claim)) < 0 else 1
        for slots, c in exact if self.is_exact else claim.form.terms:
            product: Sum = {PLAIN: c}
            counts: dict[int, int] = {}
            for slot in slots:
                counts[claim.ids[slot]] = counts.get(claim.ids[slot], 0) + copies
            for index, count in counts.items():
                if index == subject:
                    continue
                if index not in self.sums and squared(index) in self.sums and count % 2 == 0:
                    index, count = squared(index), count // 2
                factor = self.sums[index] if index in self.sums else {PLAIN: self.known(index)}
                for _ in range(count):
                    product = _product(product, factor)
            power = 0 if subject is None else counts.get(subject, 0)
            _add(parts.setdefault(power, {}), product.items())
        return {power: part for power, part in parts.items() if part}


def _is_even(claim: Claim, index: int) -> bool:
    assert claim.form is not None
    return claim.is_equality or all(
        sum(claim.ids[s] == index for s in slots) % 2 == 0 for slots, _ in claim.form.terms
    )


def _add(total: Sum, terms: Iterable[tuple[Powers, Any]]) -> Sum:
    for powers, c in terms:
        new = total.pop(powers) + c if powers in total else c
        if abs(float(new)) > CANCELLED * abs(float(c)):
            total[powers] = new
    return total


def _product(first: Sum, second: Sum) -> Sum:
    others = second.items()
    return _add({}, [(tuple(map(add, p, q)), c * d) for p, c in first.items() for q, d in others])


def quotient(above: Sum, below: Sum) -> Sum | None:
    """One sum over another, if that is one term or the first is one term times it."""
    lead = max(below)
    terms = above if len(below) == 1 else [max(above)]
    found = {
        tuple(m - n for m, n in zip(p, lead, strict=True)): above[p] / below[lead] for p in terms
    }
    if len(below) > 1 and _add(_product(found, below), ((p, -c) for p, c in above.items())):
        return None
    return found


def value_of(total: Sum, values: Sequence[Real]) -> Real:
    """A sum's value, given those of the unknowns that it has, each in its place."""
    whole = Real.of(0)
    for powers, c in total.items():
        for value, power in zip(values, powers, strict=False):
            c = c * value**power if power else c
        whole += c
    return whole


def is_plain(total: Sum) -> bool:
    return total.keys() <= {PLAIN}


def as_polynomial(total: Sum) -> Sum:
    """A sum that is zero, multiplied or divided by its unknowns until the least power is none."""
    least = [min(powers) for powers in zip(*total, strict=True)]
    return {tuple(m - n for m, n in zip(p, least, strict=True)): c for p, c in total.items()}


def places_in(total: Sum) -> list[int]:
    """Which of the unknowns a sum has."""
    return [place for place in range(MAX_UNKNOWNS) if any(powers[place] for powers in total)]


def degree(total: Sum) -> int:
    return max(map(sum, total))
