"""Problems from the public sets' formal annotations, to measure reasoning apart from reading."""

from geotrace.solver.formal.formalgeo import problem_from_cdl
from geotrace.solver.formal.geometry3k import problem_from_logic_forms

__all__ = ["problem_from_cdl", "problem_from_logic_forms"]
