"""Each relation as incidences in the drawing and primitive facts."""

from __future__ import annotations

import itertools
from collections.abc import Callable
from fractions import Fraction

from geotrace.figure.expression import ARCS, Part, angle, apply, length, number
from geotrace.figure.facts import Equation, Fact, Relation
from geotrace.solver import plane
from geotrace.solver.problem import Run
from geotrace.solver.resolving import regions
from geotrace.solver.resolving.drawing import (
    NEAR_RIM,
    Round,
    Unresolved,
    parallel,
    perpendicular,
)
from geotrace.solver.resolving.parts import Parts

# A drawn point is the one that a fact implies (a point of contact, a polygon's centre) if it is
# this near to where that belongs, as a share of the radius.
NEAR_TOUCH = 0.3
NEAR_CENTER = 0.15


def equal(first: Run, second: Run) -> Equation:
    """Two segments, or two angles, of one size."""
    measure = length if len(first) == 2 else angle
    return Equation(measure(*first), measure(*second))


def _on(parts: Parts, point: Part, carrier: Part) -> list[Fact]:
    drawing, (name,) = parts.drawing, point.names
    if carrier.kind == "circle":
        drawing.put_on_circle(drawing.circle(carrier, name), name)
    elif carrier.kind in ARCS:
        arc = parts.arc(carrier)
        assert arc.circle is not None
        drawing.put_on_circle(arc.circle, name)
        if not drawing.placed(name) and name not in carrier.names:
            halves = [angle(end, arc.circle.center, name) for end in (arc.start, arc.end)]
            inscribed = apply("-", 180, apply("/", regions.sweep_of(arc), 2))
            if abs(arc.sweep) > 180:
                return [Equation(angle(arc.start, name, arc.end), inscribed)]
            return [Equation(regions.total(halves), regions.sweep_of(arc))]
    elif carrier.kind == "segment":
        start, end = parts.line(carrier)
        drawing.add_line(start, name, end)
    elif carrier.points or len(parts.named_lines[carrier.names[0]]) > 1:
        line = parts.line(carrier)
        facts = drawing.put_on_line(name, line)
        if facts and carrier.kind == "ray":
            return [Equation(angle(name, *line), number(0))]
        return facts
    return []


def _center(parts: Parts, point: Part, shape: Part) -> list[Fact]:
    drawing, (name,) = parts.drawing, point.names
    if shape.kind == "polygon":
        polygon = parts.polygon(shape)
        if len(polygon) == 4:
            return [
                f for i in (0, 1) for f in _midpoint(parts, point, Part("segment", polygon[i::2]))
            ]
        return [equal((name, polygon[0]), (name, other)) for other in polygon[1:]]
    if len(shape.names) > 1:
        drawing.put_on_circle(drawing.circle(Part("circle", (name,)), *shape.names), *shape.names)
    else:
        drawing.circle(Part("circle", (name,)))
    return []


def _midpoint(parts: Parts, point: Part, whole: Part) -> list[Fact]:
    (name,), start, end = point.names, whole.names[0], whole.names[-1]
    if name in (start, end):
        raise Unresolved(f"{name} is an end of {whole}, so it is not its midpoint")
    facts = _on(parts, point, whole)
    if circle := whole.kind in ARCS and parts.arc(whole).circle:
        return [*facts, equal((start, circle.center, name), (name, circle.center, end))]
    return [equal((start, name), (name, end))]


def _bisects(parts: Parts, bisector: Part, corner: Part) -> list[Fact]:
    drawing, line = parts.drawing, parts.line(bisector)
    start, vertex, end = parts.angle(corner)
    facts = drawing.put_on_line(vertex, line)
    run = [name for name in (*line, *(drawing.line_through(*line) or ())) if name != vertex]

    def outside(name: str) -> bool:
        halves = (abs(plane.turn(*drawing.at((arm, vertex, name)))) for arm in (start, end))
        return drawing.placed(name, start, vertex, end) and sum(halves) > 181

    inner = min(run, key=outside)
    if inner in (start, end):
        raise Unresolved(f"{bisector} is a side of {corner}, so it does not bisect it")
    facts.append(equal((start, vertex, inner), (inner, vertex, end)))
    if not drawing.placed(start, vertex, inner, end):
        half = apply("/", angle(start, vertex, end), 2)
        facts.append(Equation(angle(start, vertex, inner), half))
    return facts


def _diameter(parts: Parts, chord: Part, shape: Part) -> list[Fact]:
    start, end = parts.line(chord)
    circle = parts.drawing.circle(shape, start, end)
    parts.drawing.put_on_circle(circle, start, end)
    parts.drawing.add_line(start, circle.center, end)
    return []


def _tangent(parts: Parts, toucher: Part, shape: Part, point: Part | None = None) -> list[Fact]:
    drawing = parts.drawing
    at = point.names if point else ()
    if toucher.kind == "circle":
        return _circles_touch(parts, drawing.circle(toucher, *at), drawing.circle(shape, *at), at)
    if at and not toucher.points and len(parts.named_lines.get(toucher.names[0], ())) < 2:
        raise Unresolved(f"{toucher} was not found in the figure")
    line = parts.line(toucher)
    circles = [c for c in drawing.circles if shape.names in ((), (c.center,))]
    circle = min(
        circles or [drawing.circle(shape, *at)],
        key=lambda c: drawing.off_rim(c, plane.foot(*drawing.at((c.center, *line)))),
    )
    return touch(parts, line, circle, *at)


def touch(parts: Parts, line: Run, circle: Round, point: str | None = None) -> list[Fact]:
    """Make a line tangent to a circle, finding or making up the point of contact."""
    drawing = parts.drawing
    run = drawing.line_through(*line) or line
    if circle.center in run:
        raise Unresolved(f"{''.join(line)} passes through the centre, so it is not a tangent")
    if point is None:
        foot = plane.foot(*drawing.at((circle.center, *line)))
        gaps = {name: abs(drawing.spots[name] - foot) / drawing.radius_of(circle) for name in run}
        near = [
            name
            for name in run
            if drawing.placed(name)
            and gaps[name] < NEAR_TOUCH
            and drawing.off_rim(circle, drawing.spots[name]) < NEAR_RIM
        ]
        shared = [name for name in run if name in circle.points]
        point = min(shared or near, key=gaps.__getitem__, default=None)
        point = point or drawing.add_point("T", foot, circle.center, *line)
    # A tangent hugs its circle, so that its other points can look as if they were on it too.
    for name in run:
        if name != point and name in circle.points and name not in parts.stated_on_circles:
            circle.points.remove(name)
    drawing.put_on_circle(circle, point)
    return [*drawing.put_on_line(point, line), perpendicular((circle.center, point), line)]


def _circles_touch(parts: Parts, first: Round, second: Round, at: Run) -> list[Fact]:
    drawing = parts.drawing
    if first is second:
        others = [circle for circle in drawing.circles if circle is not first]
        if not others:
            raise Unresolved("the figure has only one circle")
        second = others[0]
    point = next(iter(at or [name for name in first.points if name in second.points]), None)
    if point is None:
        center, toward = drawing.at((first.center, second.center))
        reach = drawing.radius_of(first) * (toward - center) / (abs(toward - center) or 1)
        spot = min(center + reach, center - reach, key=lambda z: drawing.off_rim(second, z))
        point = drawing.add_point("T", spot, first.center, second.center)
    drawing.put_on_circle(first, point)
    drawing.put_on_circle(second, point)
    return drawing.put_on_line(point, (first.center, second.center))


def _incircle(parts: Parts, shape: Part, polygon: Part) -> list[Fact]:
    drawing, vertices = parts.drawing, parts.polygon(polygon)
    if not shape.names and drawing.circles:
        circle = min(drawing.circles, key=lambda c: sum(name in c.points for name in vertices))
    else:
        circle = drawing.circle(shape, *(() if shape.names else vertices[:1]))
    facts = []
    for side in plane.sides(vertices):
        found = touch(parts, side, circle)
        contact = found[-1].args[0].names[1] if isinstance(found[-1], Relation) else ""
        drawing.add_line(side[0], contact, side[1])
        facts.append(found[-1])
    return facts


def _alike(kind: str) -> Callable[[Parts, Part, Part], list[Fact]]:
    def lower(parts: Parts, first: Part, second: Part) -> list[Fact]:
        one, other = parts.pair(first, second)
        facts: list[Fact] = [Relation(kind, (Part("polygon", one), Part("polygon", other)))]
        facts += itertools.starmap(
            equal, zip(plane.corners(one), plane.corners(other), strict=True)
        )
        matches = list(zip(plane.sides(one), plane.sides(other), strict=True))
        if kind == "congruent":
            return [*facts, *itertools.starmap(equal, matches)]
        ratios = [apply("/", length(*a), length(*b)) for a, b in matches]
        return facts + [Equation(ratios[0], ratio) for ratio in ratios[1:]]

    return lower


def _vertices(parts: Parts, polygon: Part, count: int) -> Run:
    names = parts.polygon(polygon)
    if len(names) != count:
        raise Unresolved(f"{Part('polygon', names)} does not have {count} sides")
    return names


def _centroid(parts: Parts, point: Part, triangle: Part) -> list[Fact]:
    drawing, (name,) = parts.drawing, point.names
    facts: list[Fact] = []
    for start, apex, end in plane.corners(_vertices(parts, triangle, 3)):
        median, side = drawing.line_through(apex, name), drawing.line_through(start, end)
        middle = next((point for point in median or () if point in (side or ())), None)
        middle = middle or drawing.add_point("M", sum(drawing.at((start, end))) / 2, start, end)
        drawing.add_line(start, middle, end)
        drawing.add_line(apex, name, middle)
        facts.append(equal((start, middle), (middle, end)))
        facts.append(Equation(length(apex, name), apply("*", 2, length(name, middle))))
    return facts


def _incenter(parts: Parts, point: Part, polygon: Part) -> list[Fact]:
    return [
        fact
        for corner in plane.corners(parts.polygon(polygon))
        for fact in _bisects(parts, Part("ray", (corner[1], *point.names)), Part("angle", corner))
    ]


def _circumcenter(parts: Parts, point: Part, polygon: Part) -> list[Fact]:
    return _center(parts, point, Part("circle", parts.polygon(polygon)))


def _orthocenter(parts: Parts, point: Part, triangle: Part) -> list[Fact]:
    corners = plane.corners(_vertices(parts, triangle, 3))
    return [perpendicular((b, *point.names), (a, c)) for a, b, c in corners if (b,) != point.names]


def _regular(parts: Parts, shape: Part) -> list[Fact]:
    drawing, polygon = parts.drawing, parts.polygon(shape)
    corner = number(Fraction(180 * (len(polygon) - 2), len(polygon)))
    facts: list[Fact] = [equal(polygon[:2], side) for side in plane.sides(polygon)[1:]]
    facts += [Equation(angle(*names), corner) for names in plane.corners(polygon)]
    middle = sum(drawing.at(polygon)) / len(polygon)
    center = min(drawing.spots, key=lambda name: abs(drawing.spots[name] - middle))
    reach = NEAR_CENTER * abs(drawing.spots[polygon[0]] - middle)
    unnamed = not shape.names or center in drawing.problem.unlabelled
    if unnamed and drawing.placed(center, *polygon) and abs(drawing.spots[center] - middle) < reach:
        drawing.assume(f"{center} is the center of {Part('polygon', polygon)}")
        facts += [equal((center, polygon[0]), (center, other)) for other in polygon[1:]]
    return facts


def _parallelogram(right: bool, equilateral: bool) -> Callable[[Parts, Part], list[Fact]]:
    def lower(parts: Parts, shape: Part) -> list[Fact]:
        a, b, c, d = polygon = _vertices(parts, shape, 4)
        facts: list[Fact] = [parallel((a, b), (d, c)), parallel((a, d), (b, c))]
        facts += [equal((a, b), (c, d)), equal((a, d), (b, c))]
        if right:
            facts += [perpendicular((p, q), (q, r)) for p, q, r in plane.corners(polygon)]
        if equilateral:
            facts.append(equal((a, b), (b, c)))
        return facts

    return lower


def _likeliest(parts: Parts, readings: list[list[Fact]]) -> list[Fact]:
    """Of several readings, one that the facts state, or else the one that is drawn."""
    return min(readings, key=lambda facts: parts.misfit(facts[0]))


def _trapezoid(isosceles: bool) -> Callable[[Parts, Part], list[Fact]]:
    def lower(parts: Parts, shape: Part) -> list[Fact]:
        names = _vertices(parts, shape, 4)
        readings: list[list[Fact]] = []
        for a, b, c, d in (names, names[1:] + names[:1]):
            legs = [equal((a, d), (b, c)), equal((d, a, b), (a, b, c))]
            readings.append([parallel((a, b), (d, c)), *legs * isosceles])
        return _likeliest(parts, readings)

    return lower


def _kite(parts: Parts, shape: Part) -> list[Fact]:
    a, b, c, d = _vertices(parts, shape, 4)
    diagonals = perpendicular((a, c), (b, d))
    readings: list[list[Fact]] = [
        [equal((a, b), (a, d)), equal((c, b), (c, d)), diagonals],
        [equal((b, a), (b, c)), equal((d, a), (d, c)), diagonals],
    ]
    return min(readings, key=lambda facts: sum(map(parts.misfit, facts)))


def _isosceles(parts: Parts, shape: Part) -> list[Fact]:
    if len(parts.polygon(shape)) == 4:
        return _trapezoid(isosceles=True)(parts, shape)
    corners = plane.corners(_vertices(parts, shape, 3))
    return _likeliest(parts, [[equal((b, a), (b, c))] for a, b, c in corners])


def _right(parts: Parts, shape: Part) -> list[Fact]:
    corners = plane.corners(_vertices(parts, shape, 3))
    return _likeliest(parts, [[perpendicular((a, b), (b, c))] for a, b, c in corners])


def _polygon(parts: Parts, shape: Part) -> list[Fact]:
    parts.polygon(shape)
    return []


# Those that place points come first, so that the others find every point where it belongs.
LOWERINGS: dict[str, Callable[..., list[Fact]]] = {
    "center": _center,
    "on": _on,
    "diameter": _diameter,
    "circumcenter": _circumcenter,
    "midpoint": _midpoint,
    "tangent_at": _tangent,
    "tangent": _tangent,
    "parallelogram": _parallelogram(right=False, equilateral=False),
    "rectangle": _parallelogram(right=True, equilateral=False),
    "rhombus": _parallelogram(right=False, equilateral=True),
    "square": _parallelogram(right=True, equilateral=True),
    "trapezoid": _trapezoid(isosceles=False),
    "isosceles_trapezoid": _trapezoid(isosceles=True),
    "kite": _kite,
    "isosceles": _isosceles,
    "right": _right,
    "regular": _regular,
    "polygon": _polygon,
    "incircle": _incircle,
    "centroid": _centroid,
    "incenter": _incenter,
    "orthocenter": _orthocenter,
    "bisects": _bisects,
    "congruent": _alike("congruent"),
    "similar": _alike("similar"),
    "parallel": lambda parts, a, b: [parallel(parts.line(a), parts.line(b))],
    "perpendicular": lambda parts, a, b: [perpendicular(parts.line(a), parts.line(b))],
}
