"""The program languages of GeoQA, UniGeo, PGPS9K and Geometry3K."""

from geotrace.algebra.recognition import closed_form
from geotrace.solver.programs.executor import Result, execute
from geotrace.solver.programs.operators import CONSTANTS, MAX_STEPS, OPERATORS, Operator
from geotrace.solver.programs.proofs import REASONS, Proof, elements_of, read_proof

__all__ = [
    "CONSTANTS",
    "MAX_STEPS",
    "OPERATORS",
    "REASONS",
    "Operator",
    "Proof",
    "Result",
    "closed_form",
    "elements_of",
    "execute",
    "read_proof",
]
