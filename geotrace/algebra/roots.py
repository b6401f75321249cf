"""The real roots of a polynomial in one unknown."""

from __future__ import annotations

import math
from fractions import Fraction

from geotrace.algebra.polynomial import Polynomial
from geotrace.algebra.real import ONE, ZERO, Real

# A double root found numerically is off the real axis by about the square root of the precision.
IMAGINARY = 1e-7
# A numerical root is tried, exactly, as a fraction with a denominator up to this.
MAX_DENOMINATOR = 10**4


def real_roots(polynomial: Polynomial[Real]) -> list[Real]:
    """The roots in the order they are taken: the positive ones from the smallest, then the rest."""
    powers = {len(monomial): c for monomial, c in polynomial.terms.items()}
    return sorted(_roots(powers), key=lambda root: (root.value <= 0, abs(root.value)))


def _roots(powers: dict[int, Real]) -> list[Real]:
    lowest, degree, stride = min(powers), max(powers), math.gcd(*powers)
    if degree == 0:
        return []
    if lowest > 0:
        return [ZERO, *_roots({power - lowest: c for power, c in powers.items()})]
    if degree == 1:
        return [-powers[0] / powers[1]]
    if stride > 1:
        inner = _roots({power // stride: c for power, c in powers.items()})
        found = [(value.value > 0, abs(value) ** (ONE / stride)) for value in inner]
        if stride % 2:
            return [root if positive else -root for positive, root in found]
        return [signed for positive, root in found if positive for signed in (root, -root)]
    if degree == 2:
        middle = -powers[1] / (powers[2] * 2)
        square = middle * middle - powers[0] / powers[2]
        if not square:
            return [middle]
        return [middle - square.sqrt(), middle + square.sqrt()] if square.value > 0 else []
    return _numerical_roots([powers.get(power, ZERO) for power in range(degree, -1, -1)])


def _numerical_roots(descending: list[Real]) -> list[Real]:
    import numpy as np

    monic = [(c / descending[0]).value for c in descending]
    found = [float(z.real) for z in np.roots(monic) if abs(z.imag) <= IMAGINARY * abs(z)]
    for value in found:
        guess = Real.of(Fraction(value).limit_denominator(MAX_DENOMINATOR))
        quotient = [descending[0]]
        for c in descending[1:]:
            quotient.append(quotient[-1] * guess + c)
        if quotient.pop().terms == {}:
            return [guess, *_roots({i: c for i, c in enumerate(reversed(quotient)) if c})]
    return [Real(value) for value in found]
