"""GeoX's formal caption: `Line A E D` for each straight run, `\\odot O lieson A C` for a circle."""

from __future__ import annotations

from typing import TYPE_CHECKING

from geotrace.figure.geometry import Arc, Circle
from geotrace.figure.incidence import center_of, points_on_circle, points_on_segment, tolerance

if TYPE_CHECKING:
    from geotrace.figure.figure import Figure


def write_caption(figure: Figure) -> str:
    """Name the labelled points of each line, left to right, and of each circle, clockwise."""
    lines = set()
    for segment in figure.segments:
        points = [p for p in points_on_segment(figure, segment) if p.labelled]
        if len(points) < 2:
            continue
        first, last = points[0], points[-1]
        upright = abs(first.x - last.x) <= tolerance(figure)
        if first.y > last.y if upright else first.x > last.x:
            points.reverse()
        lines.add(" ".join(["Line", *(p.name for p in points)]))
    clauses = sorted(lines)
    rounds: list[Circle | Arc] = [*figure.circles, *figure.arcs]
    for circle in rounds:
        center = center_of(figure, circle)
        name = [center.name] if center and center.labelled else []
        rim = [p.name for p in points_on_circle(figure, circle) if p.labelled]
        if name or rim:
            clauses.append(" ".join(["\\odot", *name, *(["lieson", *rim] if rim else [])]))
    return " ".join(clauses)
