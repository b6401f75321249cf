"""A closed form for a value that was measured rather than computed."""

from __future__ import annotations

from fractions import Fraction

from geotrace.algebra.real import ONE, PI, Real

# The forms tried are so few, and the match so close, that fewer than one in a million arbitrary
# values of textbook size meets one by chance.
RELATIVE_ERROR = 1e-12
MAX_NUMERATOR = 10**4
MAX_DENOMINATOR = 100


def closed_form(value: float) -> str | None:
    """The value as a small fraction, its square root, or a multiple of π, if it is one.

    >>> closed_form(48 ** 0.5), closed_form(6.9282)
    ('4√3', None)
    """
    if not abs(value) <= MAX_NUMERATOR:
        return None
    for unit, power in ((ONE, 1), (PI, 1), (ONE, 2)):
        fraction = Fraction(abs(value / unit.value) ** power).limit_denominator(MAX_DENOMINATOR)
        if fraction.numerator <= MAX_NUMERATOR:
            size = Real.of(fraction) ** (ONE / power) * unit
            if abs(size.value - abs(value)) <= RELATIVE_ERROR * abs(value):
                return (size if value > 0 else -size).closed_form()
    return None
