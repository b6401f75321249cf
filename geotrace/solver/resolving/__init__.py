"""From a problem as given to one in points alone: names resolved, compound facts lowered."""

from geotrace.figure.drawing import Unresolved
from geotrace.solver.resolving.lowering import resolve

__all__ = ["Unresolved", "resolve"]
