"""Deriving an answer from theorems, as steps and as a program."""

from geotrace.solver.derivation.derive import Derivation, derive

__all__ = ["Derivation", "derive"]
