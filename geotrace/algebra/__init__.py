"""Expressions, exact numbers, units, polynomials and elimination."""
