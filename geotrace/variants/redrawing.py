"""Move a picture's lines, circles and shading to where its constructed figure has them."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator
from dataclasses import replace

from geotrace.figure import incidence, outlines, plane
from geotrace.figure.drawing import Drawing, Unresolved
from geotrace.figure.facts import parts_of
from geotrace.figure.figure import Figure, Mark, Region, Text
from geotrace.figure.geometry import Arc, Circle, Point, Segment, bearing, polar
from geotrace.figure.problem import Problem
from geotrace.solver.construction.system import pieces
from geotrace.solver.plotting import turned_like
from geotrace.solver.resolved import Resolved
from geotrace.solver.resolving.regions import shading_loops

# A line across a corner, with no measure and less than this share of the drawing, is an angle's
# arc that was traced as straight.
STRAY = 0.2
# Shading follows an arc in steps of so many degrees.
STEP = 3


def redrawn(figure: Figure, drawn: Problem, built: Resolved) -> Figure:
    """The figure to scale, in about its old place. Its writing has not moved yet.

    `drawn` is the problem that was read from the figure, and `built` its construction.
    """
    old = Drawing.of_placed(drawn)
    true = plane.to_spots(built.points)
    radii = [abs(true[ring.points[0]] - true[ring.center]) for ring in built.circles]
    spots, scale = _aligned(old, true, radii)
    new = Drawing.of_placed(replace(drawn, points=plane.to_points(spots)))
    for circle, radius in zip(new.circles, radii, strict=False):
        circle.radius = scale * radius
    moved = {drawn.points[name]: new.problem.points[name] for name in old.spots}
    return replace(
        figure,
        points=tuple(replace(p, **moved[p.position]._asdict()) for p in figure.points),
        segments=tuple(s for line in figure.segments for s in _segment(figure, line, moved)),
        circles=tuple(_circle(circle, old, new) for circle in figure.circles),
        arcs=tuple(_arc(figure, arc, _circle(arc, old, new), moved) for arc in figure.arcs),
        regions=tuple(_regions(old, new)),
    )


def _aligned(
    old: Drawing, true: plane.Spots, radii: list[float]
) -> tuple[dict[str, complex], float]:
    """The true figure turned and sized like the drawing, and the scale that this takes. Shapes that
    stand apart are each turned by themselves, and moved further apart if they have grown."""
    new_radii = {c.center: radius for c, radius in zip(old.circles, radii, strict=False)}
    old_radii = {circle.center: circle.radius for circle in old.circles}
    shapes = _separate_shapes(old, old_radii)
    turned = [turned_like({n: true[n] for n in names}, old.spots, old.lines) for names in shapes]
    before = [_box(old.spots, names, old_radii) for names in shapes]
    after = [_box(spots, list(spots), new_radii) for spots in turned]
    growths = [
        max(new.real / max(was.real, old.size / 10), new.imag / max(was.imag, old.size / 10))
        for (_, was), (_, new) in zip(before, after, strict=True)
    ]
    scale, spots = 1 / (max(growths) or 1.0), dict[str, complex]()
    for shape, (was, old_size), (now, new_size) in zip(turned, before, after, strict=True):
        # Each stands on the same level as before.
        spots |= {
            name: was + old_size.real / 2 + scale * (spot - now - new_size.real / 2)
            for name, spot in shape.items()
        }
    return spots, scale


def _box(spots: plane.Spots, names: list[str], radii: dict[str, float]) -> tuple[complex, complex]:
    """The lower left corner of the box round some points and their circles, and its diagonal."""
    reach = [spots[n] + radii.get(n, 0) * way for n in names for way in (1, 1j, -1, -1j)]
    xs, ys = [spot.real for spot in reach], [spot.imag for spot in reach]
    return complex(min(xs), min(ys)), complex(max(xs) - min(xs), max(ys) - min(ys))


def _separate_shapes(old: Drawing, radii: dict[str, float]) -> list[list[str]]:
    """The points of each shape that no line, measure or overlap ties to another."""
    names, problem = list(old.spots), old.problem
    ties = [*old.lines, *((circle.center, *circle.points) for circle in old.circles)]
    ties += [part.points for given in problem.facts for part in parts_of(given.fact)]
    pairs = [
        (names.index(a), names.index(b))
        for tie in ties
        for a, b in itertools.pairwise(name for name in tie if name in old.spots)
    ]
    labels = pieces(len(names), pairs)
    shapes = [
        [name for name, own in zip(names, labels, strict=True) if own == label]
        for label in dict.fromkeys(labels)
    ]
    for (a, size), (b, other) in itertools.combinations(
        (_box(old.spots, shape, radii) for shape in shapes), 2
    ):
        gap = b - a
        if -other.real <= gap.real <= size.real and -other.imag <= gap.imag <= size.imag:
            return [names]
    return shapes


def _segment(figure: Figure, segment: Segment, moved: dict[Point, Point]) -> Iterator[Segment]:
    on = [point.position for point in incidence.points_on_segment(figure, segment)]
    if len(on) > 1 and not _is_stray(figure, segment):
        was, now = Segment(on[0], on[-1]), Segment(moved[on[0]], moved[on[-1]])
        reach = incidence.tolerance(figure)
        start, end = (
            moved[point] if math.dist(point, tip) <= reach else now.at(was.fraction_of(tip))
            for point, tip in ((on[0], segment.start), (on[-1], segment.end))
        )
        yield replace(segment, start=start, end=end)


def _is_stray(figure: Figure, segment: Segment) -> bool:
    ends = incidence.points_on_segment(figure, segment)
    lines = [incidence.points_on_segment(figure, other) for other in figure.segments]
    arms = [next((run for run in lines if end in run[1:-1]), []) for end in ends]
    written: list[Text | Mark] = [*figure.texts, *figure.marks]
    spans = {name for item in written if len(item.points) < 3 for name in item.points}
    size = plane.extent(complex(*point.position) for point in figure.points)
    return (
        len(ends) == 2
        and segment.length < STRAY * size
        and bool(set(arms[0]) & set(arms[1]))
        and not (figure.regions or any(end.labelled or end.name in spans for end in ends))
    )


def _circle(curve: Circle | Arc, old: Drawing, new: Drawing) -> Circle:
    def gap(index: int) -> float:
        circle = old.circles[index]
        apart = math.dist(old.problem.points[circle.center], curve.center)
        return apart + abs(circle.radius - curve.radius)

    circle = new.circles[min(range(len(old.circles)), key=gap)]
    return Circle(new.problem.points[circle.center], circle.radius, curve.dashed)


def _arc(figure: Figure, arc: Arc, circle: Circle, moved: dict[Point, Point]) -> Arc:
    """An arc between the same points. An end at no point keeps its bearing."""
    rim = [point.position for point in incidence.points_on_circle(figure, arc)]

    def end(degrees: float) -> float:
        tip = polar(arc.center, arc.radius, degrees)
        near = [p for p in rim if math.dist(p, tip) <= 3 * incidence.tolerance(figure)]
        nearest = min(near, key=lambda point: math.dist(point, tip), default=None)
        return bearing(circle.center, moved[nearest]) if nearest else degrees % 360

    start = end(arc.start)
    sweep = (end(arc.end) - start) % 360 or arc.end - arc.start
    return Arc(circle.center, circle.radius, start, start + sweep, arc.dashed)


def _regions(old: Drawing, new: Drawing) -> Iterator[Region]:
    """The shading between the same edges. Any that follows no edges is a decoration, and goes."""

    def moved(edge: outlines.Edge) -> outlines.Edge:
        if edge.circle is None:
            return edge
        circle, sense = new.circles[old.circles.index(edge.circle)], math.copysign(1, edge.sweep)
        turn = plane.turn(*new.at((edge.start, circle.center, edge.end)))
        return edge._replace(circle=circle, sweep=sense * (sense * turn % 360 or 360))

    for index, region in enumerate(old.problem.regions):
        try:
            loops = shading_loops(old, [str(index)])
        except Unresolved:
            continue
        rims = [outlines.trace(new, list(map(moved, loop)), STEP) for loop in loops]
        holes = [rim for rim in rims if plane.signed_area(rim) < 0]
        for rim in (rim for rim in rims if rim not in holes):
            own = [hole for hole in holes if plane.contains(rim, sum(hole) / len(hole))]
            outline, *inner = (tuple(Point(z.real, -z.imag) for z in each) for each in (rim, *own))
            yield Region(outline, tuple(inner), region.color)
