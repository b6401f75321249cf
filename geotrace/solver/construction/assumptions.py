"""What a drawing shows without saying, to be assumed only when the goal is otherwise open."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator
from dataclasses import replace

from geotrace.algebra.expression import Measure, Part, is_constant, walk
from geotrace.figure import plane
from geotrace.figure.drawing import Drawing, equal, parallel, perpendicular, segment
from geotrace.figure.facts import Equation, Fact, Relation, canonical, parts_of
from geotrace.figure.problem import Problem, Ring, Run
from geotrace.figure.shapes import polygon_outlines
from geotrace.solver.resolving.lowering import named_parts
from geotrace.solver.resolving.misfit import misfit

# A line or a point touches a circle if it misses by less than this share of the radius.
TOUCHING = 0.07
# Three points are in line if they bend by fewer degrees than this.
IN_LINE = 6.0
# A right angle, a pair of parallels or of equal sides is drawn to within this many degrees.
AS_IF_MARKED = 2.5
# With so many lines, all level or upright, a figure is rectilinear by every book's convention.
# A half circle counts as the three sides of its box.
RECTILINEAR = 6
# So is the box of a composite shape with no letters, whose area or perimeter is asked: it may have
# a roof or a ramp of this many slanted lines.
BOX, MOST_SLANTED = 4, 2
# Two sides are flush if they are within this share of the drawing's size of one line.
FLUSH = 0.006

Scored = Iterator[tuple[float, Fact]]


def incidences(problem: Problem) -> list[Fact]:
    """Tangency and collinearity that are only drawn, the clearest first."""
    drawing = Drawing.of_placed(problem)
    for part in named_parts(problem):
        if part.kind == "segment" and all(name in drawing.spots for name in part.names):
            drawing.add_line(*part.names)
    found = [
        _half_circles(drawing),
        _incircles(drawing),
        _tangents(drawing),
        _points_in_line(drawing),
        _points_on_circles(drawing),
    ]
    return [fact for scored in found for _, fact in sorted(scored, key=lambda item: item[0])]


def lost_marks(problem: Problem) -> list[Fact]:
    """What a mark would say, had it been read: right angles, parallels and equal parts."""
    drawing = Drawing.of_placed(problem)
    found: list[Fact] = []
    for group in (_right_angles, _parallels, _regular_polygons, _equal_sides, _equal_angles):
        scored = [(error, fact) for error, fact in group(drawing) if error < AS_IF_MARKED]
        found += [fact for _, fact in sorted(scored, key=lambda item: item[0])]
    return found


def squared_up(problem: Problem) -> list[Fact]:
    """The right angles among the lines that are drawn level or upright, if they close a shape."""
    drawing = Drawing.of_placed(problem)
    level, upright = (_running(drawing, direction) for direction in (1, 1j))
    if not level or not upright or len(level) + len(upright) < 3:
        return []
    facts: list[Fact] = []
    joined = [level[0]]
    waiting = [*level[1:], *upright]
    while waiting:
        pairs = [
            (old, new) for new in waiting for old in joined if (old in level) != (new in level)
        ]
        old, new = max(pairs, key=lambda pair: bool(set(pair[0]) & set(pair[1])))
        facts.append(perpendicular(_ends(drawing, old), _ends(drawing, new)))
        joined.append(new)
        waiting.remove(new)
    return facts


def is_rectilinear(problem: Problem) -> bool:
    """Whether a figure is plainly made of boxes and half circles, and has no loose end. A slanted
    line that the user has added across it makes it no less so."""
    drawing = Drawing.of_placed(problem)
    square = [*_running(drawing, 1), *_running(drawing, 1j)]
    added = [set(ends) for ends in problem.rulings.joined]
    if own := [run for run in drawing.lines if run not in square and {run[0], run[-1]} in added]:
        lines = tuple(run for run in drawing.lines if run not in own)
        drawing = Drawing.of_placed(replace(problem, lines=lines))
    count = len(square)
    arcs = [ring for ring in _rings(drawing) if ring.ink]
    ends = {end for run in drawing.lines for end in (run[0], run[-1])}
    ends -= {name for ring in arcs for name in ring.points}
    is_closed = all(len(drawing.rays(end)) > 1 for end in ends)
    halves = [r for r in arcs if abs(r.ink[0][1] - r.ink[0][0] - 180) < 2 * IN_LINE]
    slanted, sides = len(drawing.lines) - count, count + 3 * len(halves)
    if not slanted and sides >= RECTILINEAR:
        return is_closed
    nodes = walk(problem.goal) if problem.goal else ()
    kinds = {node.kind for node in nodes if isinstance(node, Measure)}
    is_composite = sides >= BOX and sides + slanted > BOX and slanted <= MOST_SLANTED
    is_unlettered = problem.unlabelled >= problem.points.keys()
    asked = {part.kind for part in parts_of(problem.goal)} if problem.goal else set()
    is_shaded_box = len(square) >= BOX and bool(arcs) and asked in ({"shaded"}, {"unshaded"})
    # An upright dashed line is a height, if it ends part of the way along a level base.
    feet = {name for run in _running(drawing, 1) for name in run[1:-1]}
    is_heights = all(
        any({*run} <= {*dashed} for dashed in problem.dashed) and feet & {run[0], run[-1]}
        for run in _running(drawing, 1j)
    )
    is_plain = is_closed and (is_composite and is_unlettered or is_shaded_box or is_heights)
    return is_plain and bool(kinds) and kinds <= {"area", "perimeter"}


def in_line(problem: Problem) -> list[Fact]:
    """Level or upright sides that continue each other across a gap, as the tips of a U do."""
    drawing, facts = Drawing.of_placed(problem), list[Fact]()
    for direction in (1, 1j):
        for one, other in itertools.combinations(_running(drawing, direction), 2):
            gap = abs((drawing.direction((one[0], other[0])) / direction).imag)
            if gap < FLUSH * drawing.size and set(one).isdisjoint(other):
                start, inner, *_, end = plane.in_order(one + other, drawing.spots)
                facts.append(Relation("on", (Part("point", (inner,)), segment(start, end))))
    return facts


def _running(drawing: Drawing, direction: complex) -> list[Run]:
    lines = drawing.lines
    return [run for run in lines if plane.slant(drawing.direction(run), direction) < AS_IF_MARKED]


def _half_circles(drawing: Drawing) -> Scored:
    """An arc that is drawn as half a circle has its centre between its ends."""
    for ring in _rings(drawing):
        for first, last in ring.ink if len(ring.points) > 1 else ():
            tips = [
                drawing.spots[ring.center] + ring.radius * plane.towards(d) for d in (first, last)
            ]
            start, end = (
                min(ring.points, key=lambda n: abs(drawing.spots[n] - tip)) for tip in tips
            )
            bend = 180 - abs(plane.turn(*drawing.at((start, ring.center, end))))
            if bend < 2 * IN_LINE and not drawing.line_through(start, ring.center, end):
                yield bend, Relation("on", (Part("point", (ring.center,)), segment(start, end)))


def _rings(drawing: Drawing) -> list[Ring]:
    return [ring for ring in drawing.problem.circles if ring.radius]


def _ends(drawing: Drawing, run: Run) -> Run:
    lettered = [name for name in run if name not in drawing.problem.unlabelled]
    chosen = lettered if len(lettered) > 1 else run
    return chosen[0], chosen[-1]


def _tangents(drawing: Drawing) -> Scored:
    for ring, run in itertools.product(_rings(drawing), drawing.lines):
        center, start, end = drawing.at((ring.center, run[0], run[-1]))
        place, span = plane.along(center, start, end), abs(end - start) / ring.radius
        gap = abs(abs(place.imag) * span - 1)
        overshoot = max(-place.real, place.real - 1) * span
        is_chord = run[0] in ring.points and run[-1] in ring.points
        if gap < TOUCHING and overshoot < 0.25 and not is_chord:
            circle = Part("circle", (ring.center,))
            yield gap, Relation("tangent", (segment(*_ends(drawing, run)), circle))
    for one, other in itertools.combinations(_rings(drawing), 2):
        apart = abs(drawing.direction((one.center, other.center)))
        reaches = (one.radius + other.radius, abs(one.radius - other.radius))
        gap = min(abs(apart - reach) for reach in reaches) / min(one.radius, other.radius)
        if gap < TOUCHING and one.center != other.center:
            yield gap, Relation("tangent", tuple(Part("circle", (c.center,)) for c in (one, other)))


def _incircles(drawing: Drawing) -> Scored:
    for ring, polygon in itertools.product(_rings(drawing), polygon_outlines(drawing)):
        center, outline = drawing.spots[ring.center], drawing.at(polygon)
        reaches = [abs(center - plane.foot(center, *side)) for side in plane.sides(outline)]
        gap = max(abs(reach / ring.radius - 1) for reach in reaches)
        if gap < TOUCHING and not ring.ink and plane.contains(outline, center):
            yield (
                gap,
                Relation("incircle", (Part("circle", (ring.center,)), Part("polygon", polygon))),
            )


def _points_in_line(drawing: Drawing) -> Scored:
    trios = [(run[0], name, run[-1]) for run in drawing.lines for name in drawing.spots]
    for vertex in drawing.spots:
        ends = [ray[-1] for ray in drawing.rays(vertex)]
        trios += [(a, vertex, b) for a, b in itertools.combinations(ends, 2)]
    for start, name, end in trios:
        bend = 180 - abs(plane.turn(*drawing.at((start, name, end))))
        if bend < IN_LINE and not drawing.line_through(start, name, end):
            yield bend, Relation("on", (Part("point", (name,)), segment(start, end)))


def _points_on_circles(drawing: Drawing) -> Scored:
    for ring, name in itertools.product(_rings(drawing), drawing.spots):
        gap = abs(abs(drawing.direction((ring.center, name))) / ring.radius - 1)
        if gap < TOUCHING and name not in ring.points:
            yield gap, Relation("on", (Part("point", (name,)), Part("circle", (ring.center,))))


def _scored(drawing: Drawing, fact: Fact) -> tuple[float, Fact]:
    return misfit(fact, drawing.spots), fact


def _right_angles(drawing: Drawing) -> Scored:
    for one, other in itertools.combinations(drawing.lines, 2):
        if set(one) & set(other):
            yield _scored(drawing, perpendicular(_ends(drawing, one), _ends(drawing, other)))


def _parallels(drawing: Drawing) -> Scored:
    for one, other in itertools.combinations(drawing.lines, 2):
        if not set(one) & set(other):
            yield _scored(drawing, parallel(_ends(drawing, one), _ends(drawing, other)))


def _regular_polygons(drawing: Drawing) -> Scored:
    for polygon in polygon_outlines(drawing):
        lengths = [abs(drawing.direction(side)) for side in plane.sides(polygon)]
        angles = [abs(plane.turn(*corner)) for corner in plane.corners(drawing.at(polygon))]
        unevenness = math.degrees(1 - min(lengths) / max(lengths)) + max(angles) - min(angles)
        yield unevenness / 3, Relation("regular", (Part("polygon", polygon),))


def _equal_sides(drawing: Drawing) -> Scored:
    for vertex in drawing.spots:
        for one, other in itertools.combinations(drawing.rays(vertex), 2):
            for a, b in itertools.product(one, other):
                if len(drawing.rays(a)) > 1 and len(drawing.rays(b)) > 1:
                    yield _scored(drawing, equal((a, vertex), (vertex, b)))
    measured = {
        canonical(given.fact.left.args[0]).names: None
        for given in drawing.problem.facts
        if isinstance(given.fact, Equation)
        and isinstance(given.fact.left, Measure)
        and given.fact.left.kind == "length"
        and not is_constant(given.fact.right)
    }
    for one, other in itertools.combinations(measured, 2):
        if all(name in drawing.spots for name in (*one, *other)):
            yield _scored(drawing, equal(one, other))


def _equal_angles(drawing: Drawing) -> Scored:
    for vertex in drawing.spots:
        ends = [ray[-1] for ray in drawing.rays(vertex)]
        for a, b, c in plane.corners(ends) if len(ends) > 2 else ():
            if not drawing.line_through(a, vertex, c):
                yield _scored(drawing, equal((a, vertex, b), (b, vertex, c)))
