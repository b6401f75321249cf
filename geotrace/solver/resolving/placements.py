"""Relations that place a point or a line: on, midpoint, bisector, diameter and tangent."""

from __future__ import annotations

from geotrace.algebra.expression import Part, angle, apply, length, number
from geotrace.figure import plane
from geotrace.figure.drawing import (
    NEAR_RIM,
    Round,
    Unresolved,
    equal,
    perpendicular,
)
from geotrace.figure.facts import Equation, Fact, Relation
from geotrace.figure.kinds import ARCS
from geotrace.figure.problem import Run
from geotrace.solver.resolving import regions
from geotrace.solver.resolving.parts import Parts

# A drawn point is a tangent's point of contact if it is this near, as a share of the radius.
NEAR_TOUCH = 0.3
# The ways in which two circles touch.
APART, FIRST_INSIDE, SECOND_INSIDE = "apart", "first inside", "second inside"


def on(parts: Parts, point: Part, carrier: Part) -> list[Fact]:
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


def center(parts: Parts, point: Part, shape: Part) -> list[Fact]:
    drawing, (name,) = parts.drawing, point.names
    if shape.kind == "polygon":
        polygon = parts.polygon(shape)
        if len(polygon) == 4:
            return [
                f for i in (0, 1) for f in midpoint(parts, point, Part("segment", polygon[i::2]))
            ]
        return [equal((name, polygon[0]), (name, other)) for other in polygon[1:]]
    if len(shape.names) == 2:
        drawing.circle(shape)
    elif shape.names[2:]:
        drawing.put_on_circle(drawing.circle(Part("circle", (name,)), *shape.names), *shape.names)
    else:
        drawing.circle(Part("circle", (name,)))
    return []


def midpoint(parts: Parts, point: Part, whole: Part) -> list[Fact]:
    (name,), start, end = point.names, whole.names[0], whole.names[-1]
    if name in (start, end):
        raise Unresolved(f"{name} is an end of {whole}, so it is not its midpoint")
    facts = on(parts, point, whole)
    if circle := whole.kind in ARCS and parts.arc(whole).circle:
        return [*facts, equal((start, circle.center, name), (name, circle.center, end))]
    return [equal((start, name), (name, end))]


def bisects(parts: Parts, bisector: Part, corner: Part) -> list[Fact]:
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


def diameter(parts: Parts, chord: Part, shape: Part) -> list[Fact]:
    start, end = parts.line(chord)
    circle = parts.drawing.circle(shape, start, end)
    parts.drawing.put_on_circle(circle, start, end)
    parts.drawing.add_line(start, circle.center, end)
    return []


def tangent(parts: Parts, toucher: Part, shape: Part, point: Part | None = None) -> list[Fact]:
    drawing = parts.drawing
    at = point.names if point else ()
    if toucher.kind == "circle":
        return _circles_touch(parts, toucher, shape, at, (APART, FIRST_INSIDE, SECOND_INSIDE))
    if at and not toucher.points and len(parts.named_lines.get(toucher.names[0], ())) < 2:
        raise Unresolved(f"{toucher} was not found in the figure")
    line = parts.line(toucher)
    circles = [c for c in drawing.circles if shape.names in ((), (c.center,))]
    circle = min(
        circles or [drawing.circle(shape, *at)],
        key=lambda c: drawing.off_rim(c, plane.foot(*drawing.at((c.center, *line)))),
    )
    run = drawing.line_through(*line) or line
    if not (at or drawing.placed(circle.center, *line) or {*run} & {circle.center, *circle.points}):
        # The point of contact may turn out to be one that has a name, so none is made up yet.
        twice = apply("*", 2, regions.polygon_area((circle.center, *line)))
        return [Equation(twice, apply("*", length(*line), regions.radius(drawing, circle)))]
    return _touch(parts, line, circle, *at)


def _touch(parts: Parts, line: Run, circle: Round, point: str | None = None) -> list[Fact]:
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
            and gaps[name] < drawing.near(NEAR_TOUCH)
            and drawing.off_rim(circle, drawing.spots[name]) < drawing.near(NEAR_RIM)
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


def tangent_inside(parts: Parts, first: Part, second: Part) -> list[Fact]:
    return _circles_touch(parts, first, second, (), ways=(FIRST_INSIDE, SECOND_INSIDE))


def tangent_outside(parts: Parts, first: Part, second: Part) -> list[Fact]:
    return _circles_touch(parts, first, second, (), ways=(APART,))


def _circles_touch(parts: Parts, one: Part, other: Part, at: Run, ways: Run) -> list[Fact]:
    drawing = parts.drawing
    if not one.names and not other.names and len(drawing.circles) == 2:
        first, second = drawing.circles
    else:
        first, second = drawing.circle(one, *at), drawing.circle(other, *at)
    if first is second:
        others = [circle for circle in drawing.circles if circle is not first]
        if not others:
            raise Unresolved("the figure has only one circle")
        second = others[0]
    if first.center == second.center:
        raise Unresolved("circles with one centre do not touch")
    start, toward = drawing.at((first.center, second.center))
    reach = drawing.radius_of(first) * (toward - start) / (abs(toward - start) or 1)
    if drawing.placed(first.center, second.center) and first.radius and second.radius:
        gaps = {APART: first.radius + second.radius, FIRST_INSIDE: second.radius - first.radius}
        gaps[SECOND_INSIDE] = -gaps[FIRST_INSIDE]
        way = min(ways, key=lambda way: abs(gaps[way] - abs(toward - start)))
    else:
        way = ways[parts.option_of(len(ways)) if len(ways) > 1 else 0]
    point = next(iter(at or [name for name in first.points if name in second.points]), None)
    spot = start - reach if way == FIRST_INSIDE else start + reach
    point = point or drawing.add_point("T", spot, first.center, second.center)
    drawing.put_on_circle(first, point)
    drawing.put_on_circle(second, point)
    run = [first.center, second.center]
    run.insert({FIRST_INSIDE: 0, APART: 1, SECOND_INSIDE: 2}[way], point)
    drawing.add_line(*run)
    return []


def incircle(parts: Parts, shape: Part, polygon: Part) -> list[Fact]:
    drawing, vertices = parts.drawing, parts.polygon(polygon)
    within = [c for c in drawing.circles if len(set(vertices) & set(c.points)) < 2]
    middle = sum(drawing.at(vertices)) / len(vertices)
    if shape.names:
        circle = drawing.circle(shape)
    elif within:
        circle = min(within, key=lambda c: abs(drawing.spots[c.center] - middle))
    else:
        circle = Round(drawing.add_point("O", middle, *vertices))
        drawing.circles.append(circle)
    facts = []
    for side in plane.sides(vertices):
        found = _touch(parts, side, circle)
        contact = found[-1].args[0].names[1] if isinstance(found[-1], Relation) else ""
        drawing.add_line(side[0], contact, side[1])
        facts.append(found[-1])
    return facts
