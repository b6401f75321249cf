"""Build the figure to its facts and measure the goal: a witness that needs no theorem."""

from geotrace.solver.construction.fitting import OutOfTime
from geotrace.solver.construction.search import Construction, construct

__all__ = ["Construction", "OutOfTime", "construct"]
