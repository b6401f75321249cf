"""From a trace to a figure: its points, and the writing and marks that are attached to them."""

from geotrace.perception.annotation.assembly import annotate
from geotrace.perception.annotation.prose import find_prose, read_prose

__all__ = ["annotate", "find_prose", "read_prose"]
