"""Proving a problem's claims in two columns, or refuting them with a figure."""

from geotrace.solver.proving.prove import prove

__all__ = ["prove"]
