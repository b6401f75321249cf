"""From a trace to a figure: its points, and the writing and marks that are attached to them."""

from geotrace.perception.annotation.assembly import annotate

__all__ = ["annotate"]
