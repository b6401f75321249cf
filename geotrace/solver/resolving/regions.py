"""Areas and perimeters of regions, as expressions over lengths, angles and polygons' areas."""

from __future__ import annotations

import contextlib
import functools
from collections.abc import Sequence

from geotrace.algebra.expression import Expression, Measure, Part, Pi, angle, apply, length, number
from geotrace.figure import outlines, plane, shapes
from geotrace.figure.drawing import Drawing, Round, Unresolved
from geotrace.figure.outlines import Edge, Loop
from geotrace.figure.problem import Run

# The loops found around the shading must enclose its pixels to within this factor. The ink
# and the writing take a good share of a thin region.
SHADING_FIT = 1.6
# A closed shape with less than this share of the largest one's area is taken for a stray mark.
SPECK = 0.02
# A point is well outside a shape if it is this share of the drawing's size beyond it.
BEYOND = 0.3


def total(terms: Sequence[Expression]) -> Expression:
    return functools.reduce(lambda a, b: apply("+", a, b), terms)


def polygon_area(polygon: Run) -> Expression:
    return Measure("area", (Part("polygon", polygon),))


def radius(drawing: Drawing, circle: Round) -> Expression:
    return length(circle.center, drawing.rim_point(circle))


def disc(radius: Expression) -> Expression:
    return apply("*", Pi(), apply("^", radius, 2))


def sweep_of(edge: Edge) -> Expression:
    """The degrees that an arc sweeps."""
    assert edge.circle is not None
    if edge.start == edge.end:
        return number(360)
    central = angle(edge.start, edge.circle.center, edge.end)
    return central if abs(edge.sweep) <= 180 else apply("-", 360, central)


def _share(edge: Edge, whole: Expression) -> Expression:
    return whole if edge.start == edge.end else apply("/", apply("*", whole, sweep_of(edge)), 360)


def edge_length(drawing: Drawing, edge: Edge) -> Expression:
    if edge.circle is None:
        return length(edge.start, edge.end)
    return _share(edge, apply("*", apply("*", 2, Pi()), radius(drawing, edge.circle)))


def perimeter(drawing: Drawing, loops: Sequence[Loop]) -> Expression:
    return total([edge_length(drawing, e) for loop in loops for e in _merged(drawing, loop)])


def area(drawing: Drawing, loops: Sequence[Loop]) -> Expression:
    """The area on the left of some loops: for each, the polygon that goes by way of each arc's
    centre, plus or minus the arcs' sectors."""
    terms: list[tuple[bool, Expression]] = []
    for loop in loops:
        path: list[str] = []
        for edge in _merged(drawing, loop):
            path.append(edge.start)
            if edge.circle is not None:
                path.append(edge.circle.center)
                terms.append((edge.sweep > 0, _share(edge, disc(radius(drawing, edge.circle)))))
        for polygon in _simple_parts(path):
            polygon = shapes.corners_of(drawing, polygon)
            if len(polygon) >= 3:
                terms.append((plane.signed_area(drawing.at(polygon)) > 0, polygon_area(polygon)))
    if not any(added for added, _ in terms):
        raise Unresolved("the region has no area")
    result = total([term for added, term in terms if added])
    for term in (term for added, term in terms if not added):
        result = apply("-", result, term)
    return result


def _simple_parts(path: Sequence[str]) -> list[Run]:
    """Split a closed path wherever it comes back to a point."""
    parts: list[Run] = []
    stack: list[str] = []
    for name in path:
        if name in stack:
            parts.append(tuple(stack[stack.index(name) :]))
            del stack[stack.index(name) :]
        stack.append(name)
    return [part for part in [*parts, tuple(stack)] if len(part) >= 3]


def _merged(drawing: Drawing, loop: Loop) -> Loop:
    """The loop with each run of edges along one line or circle as a single edge."""

    def continues(a: Edge, b: Edge) -> bool:
        if a.circle or b.circle:
            return a.circle is b.circle and a.sweep * b.sweep > 0
        return a.start != b.end and drawing.line_through(a.start, a.end, b.end) is not None

    first = next((i for i in range(len(loop)) if not continues(loop[i - 1], loop[i])), 0)
    merged: Loop = []
    for edge in loop[first:] + loop[:first]:
        if merged and continues(merged[-1], edge):
            last = merged.pop()
            edge = Edge(last.start, edge.end, edge.circle, last.sweep + edge.sweep)
        merged.append(edge)
    return merged


def polygon_loop(drawing: Drawing, polygon: Run) -> Loop:
    order = polygon if plane.signed_area(drawing.at(polygon)) > 0 else polygon[::-1]
    return [Edge(a, b) for a, b in plane.sides(order)]


def circle_loop(circle: Round) -> Loop:
    return [Edge(circle.center, circle.center, circle, 360)]


def sector_loop(arc: Edge) -> Loop:
    assert arc.circle is not None
    arc = arc if arc.sweep > 0 else arc.reversed()
    center = arc.circle.center if arc.circle else ""
    return [Edge(center, arc.start), arc, Edge(arc.end, center)]


def figure_loops(drawing: Drawing) -> list[Loop]:
    """The outline of the whole figure."""
    curved = outlines.curved_edges(drawing)
    found = outlines.outlines(drawing, [*outlines.straight_edges(drawing), *curved])
    if len(found) > 1 and outlines.enclosed(drawing, found[1]) > SPECK * outlines.enclosed(
        drawing, found[0]
    ):
        drawing.doubt("“the figure” could be more than one shape")
    if not curved:
        return [polygon_loop(drawing, shapes.the_polygon(drawing, ()))]
    # A dashed line across a hollow closes the outline, but the fill shows what is meant.
    if drawing.problem.regions and drawing.problem.dashed:
        with contextlib.suppress(Unresolved):
            return shading_loops(drawing)
    if not found:
        raise Unresolved("the figure has no closed outline")
    return found[:1]


def reaches_beyond(drawing: Drawing, names: Sequence[str], loop: Loop) -> bool:
    """Whether some of these points are well outside the box around a loop."""
    rim = outlines.trace(drawing, loop)
    return any(
        (spot / side).real > max((z / side).real for z in rim) + BEYOND * drawing.size
        for spot in drawing.at(names)
        for side in (1, 1j, -1, -1j)
    )


def unshaded_loops(drawing: Drawing) -> list[Loop]:
    """The outlines of the figure less its shading."""
    edges = [*outlines.straight_edges(drawing), *outlines.curved_edges(drawing)]
    left = outlines.less(drawing, outlines.outlines(drawing, edges)[:1], shading_loops(drawing))
    if not left:
        raise Unresolved("all of the figure is shaded")
    return left


def shading_loops(drawing: Drawing, indices: Sequence[str] = ()) -> list[Loop]:
    """The outlines of the shading, or of the regions with some indices."""
    regions = drawing.problem.regions
    if any(int(index) >= len(regions) for index in indices):
        raise Unresolved("the figure has fewer shaded regions")
    regions = tuple(regions[int(index)] for index in indices) or regions
    if not regions:
        raise Unresolved("no shading was found in the figure")
    curved, centers = outlines.curved_edges(drawing), {circle.center for circle in drawing.circles}
    straight = outlines.straight_edges(drawing)
    radii = [run for run in drawing.lines if centers & {run[0], run[-1]}]
    bounding = [e for e in straight if not any(e.start in run and e.end in run for run in radii)]
    # A radius or a dashed line may cross the shading only to carry a measure.
    for lines in (straight, bounding, outlines.straight_edges(drawing, solid=True)):
        loops = outlines.shaded_loops(drawing, regions, [*lines, *curved])
        inside = sum(outlines.enclosed(drawing, loop) for loop in loops)
        if 1 / SHADING_FIT < inside / (outlines.shaded_area(regions) or 1.0) < SHADING_FIT:
            return loops
    raise Unresolved("the shading is not bounded by the lines and circles that were read")
