"""A Figure as a compact text, to stand in a language model's prompt."""

from __future__ import annotations

from collections.abc import Iterable

from geotrace.figure.figure import Figure, NamedPoint
from geotrace.figure.geometry import Arc, Circle, Point, Segment
from geotrace.figure.incidence import center_of, points_on_circle, points_on_segment


def to_sketch(figure: Figure) -> str:
    attached = ("label", "measure", "angle_name")
    sections = {
        "Points": [f"{p.name}{_pair(p.position)}" for p in figure.points if p.labelled],
        "Unlabelled points": [
            f"{p.name}{_pair(p.position)}" for p in figure.points if not p.labelled
        ],
        "Lines": [_line(figure, segment) for segment in figure.segments],
        "Circles": [_round(figure, circle) for circle in figure.circles],
        "Arcs": [
            f"{_round(figure, arc)}, anticlockwise from {arc.start:.0f}° to {arc.end % 360:.0f}°"
            for arc in figure.arcs
        ],
        "Shaded": [_extent(region.outline) for region in figure.regions],
        "Facts": list(figure.facts),
        "Other writing": [
            f'"{text.text}" at {_pair(text.box.center)}'
            for text in figure.texts
            if text.role not in attached or not text.points
        ],
        "Text beside the figure": [figure.prose] if figure.prose else [],
        "Notes": list(figure.notes),
    }
    heading = (
        f"Sketch of the figure, for reference only: {figure.width} × {figure.height} pixels, "
        "y down, not to scale."
    )
    rows = [f"{title}: {'; '.join(items)}" for title, items in sections.items() if items]
    return "\n".join([heading, *(" ".join(row.split()) for row in rows)])


def _pair(point: Point) -> str:
    return f"({point.x:.0f}, {point.y:.0f})"


def _extent(outline: Iterable[Point]) -> str:
    xs, ys = zip(*outline, strict=True)
    return f"within {_pair(Point(min(xs), min(ys)))} to {_pair(Point(max(xs), max(ys)))}"


def _names(points: Iterable[NamedPoint]) -> list[str]:
    return [point.name for point in points]


def _line(figure: Figure, segment: Segment) -> str:
    names = _names(points_on_segment(figure, segment))
    run = "-".join(names if len(names) > 1 else [_pair(segment.start), *names, _pair(segment.end)])
    before, after = segment.arrows
    return f"{'←' * before}{run}{'→' * after}{' (dashed)' * segment.dashed}"


def _round(figure: Figure, circle: Circle | Arc) -> str:
    center, rim = center_of(figure, circle), _names(points_on_circle(figure, circle))
    text = f"centre {center.name if center else _pair(circle.center)}, radius {circle.radius:.0f}"
    return text + (f", through {' '.join(rim)}" if rim else "") + " (dashed)" * circle.dashed
