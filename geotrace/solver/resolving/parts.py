"""Parts and measures as people name them (∠1, ∠A, line m, the sector), in points alone."""

from __future__ import annotations

import itertools
from collections.abc import Sequence

from geotrace.algebra.expression import (
    Expression,
    Measure,
    Part,
    Unknown,
    angle,
    number,
)
from geotrace.figure import plane
from geotrace.figure.drawing import Drawing, Round, Unresolved
from geotrace.figure.facts import Equation, Fact, Relation, same_quantity
from geotrace.figure.problem import Run
from geotrace.solver.resolving import regions, shapes
from geotrace.solver.resolving.misfit import misfit
from geotrace.solver.resolving.outlines import Edge, Loop, curved_edges

# Two rays within this many degrees of opposite make no corner.
STRAIGHT = 8.0


def numbered_angle(expression: Expression) -> str | None:
    """The 1 of ∠1, if the expression is a numbered angle."""
    if isinstance(expression, Measure) and expression.kind == "angle":
        part = expression.args[0]
        return None if part.points else part.names[0]
    return None


def angle_naming(fact: Fact) -> tuple[str, Run] | None:
    """The number and the points, if a fact is like `∠1 = ∠ABC`."""
    if isinstance(fact, Equation):
        for one, other in ((fact.left, fact.right), (fact.right, fact.left)):
            name = numbered_angle(one)
            if name and isinstance(other, Measure) and other.kind == "angle":
                return (name, other.args[0].names) if len(other.args[0].names) == 3 else None
    return None


class Parts:
    """Looks up the parts of one drawing, with the help of the facts that name them."""

    def __init__(self, drawing: Drawing, facts: Sequence[Fact]) -> None:
        self.drawing = drawing
        self.facts = facts
        self.relations = [fact for fact in facts if isinstance(fact, Relation)]
        self.angles = dict(filter(None, map(angle_naming, reversed(facts))))
        self.drawn_facts = {g.fact for g in drawing.problem.facts if g.origin != "question"}
        self.stated_on_circles = {
            name
            for fact in self.relations
            if fact.kind in ("on", "diameter") and fact.args[1].kind == "circle"
            for name in fact.args[0].names
        }
        self.named_lines: dict[str, list[str]] = {}
        for fact in self.relations:
            if fact.kind == "on" and fact.args[1].kind == "line" and not fact.args[1].points:
                points = self.named_lines.setdefault(fact.args[1].names[0], [])
                points += [name for name in fact.args[0].names if name not in points]

        for name, run in filter(None, map(self.line_naming, facts)):
            self.named_lines.setdefault(name, list(run))

    def line_naming(self, fact: Fact) -> tuple[str, Run] | None:
        """The name and the points, if the m of `AB = m` is a line that the facts speak of."""
        if not isinstance(fact, Equation) or not isinstance(fact.right, Unknown):
            return None
        name = Part("line", (fact.right.name,))
        is_line = any(name in other.args and other.kind != "on" for other in self.relations)
        if is_line and isinstance(fact.left, Measure) and fact.left.kind == "length":
            return fact.right.name, fact.left.args[0].names
        return None

    def misfit(self, fact: Fact) -> float:
        """How far the drawing is from a fact, in degrees; less than nothing if it is stated."""
        for other in self.facts:
            is_slanted = isinstance(other, Equation) and other.right != number(90)
            if same_quantity(fact, other) and not (isinstance(fact, Relation) and is_slanted):
                return -1.0
        return misfit(fact, self.drawing.spots)

    def line(self, part: Part) -> Run:
        names = part.points or tuple(self.named_lines.get(part.names[0], ()))
        if len(set(names)) < 2:
            raise Unresolved(f"{part} was not found in the figure")
        return names[:2]

    def angle(self, part: Part) -> Run:
        if len(part.names) == 3:
            if len(set(part.names)) < 3:
                raise Unresolved(f"{part} needs three different points")
            return part.names
        if part.names[0] in self.angles:
            return self.angles[part.names[0]]
        if not part.points:
            raise Unresolved(f"{part} was not found in the figure")
        for fact in self.facts:
            sides = (fact.left, fact.right) if isinstance(fact, Equation) else ()
            for names in (self.angles.get(numbered_angle(side) or "") for side in sides):
                if names and names[1:2] == part.names and angle(*part.names) in sides:
                    return names
        return self._corner(part.names[0])

    def _corner(self, vertex: str) -> Run:
        drawing = self.drawing
        rays = drawing.rays(vertex)
        lettered = [ray for ray in rays if set(ray) - drawing.problem.unlabelled]
        named = [
            c for polygon in drawing.polygons for c in plane.corners(polygon) if c[1] == vertex
        ]
        if named and (len(rays) != 2 or not drawing.placed(vertex)):
            return named[0]
        # A ray that runs on to another line is a side; one that stops is a side's extension.
        joined = [ray for ray in rays if any(len(drawing.rays(name)) > 2 for name in ray)]
        for chosen in (rays, lettered, joined):
            if len(chosen) == 2 and self._opening(vertex, *chosen) < 180 - STRAIGHT:
                return self._arm(chosen[0]), vertex, self._arm(chosen[1])
        for chosen in (lettered, rays):
            pairs = [(self._opening(vertex, *p), *p) for p in itertools.combinations(chosen, 2)]
            if pairs := [pair for pair in pairs if pair[0] < 180 - STRAIGHT]:
                names = self._arm(max(pairs)[1]), vertex, self._arm(max(pairs)[2])
                drawing.assume(f"∠{vertex} is ∠{''.join(names)}")
                return names
        raise Unresolved(f"the figure has no angle at {vertex}")

    def _opening(self, vertex: str, first: Run, second: Run) -> float:
        return abs(plane.turn(*self.drawing.at((first[-1], vertex, second[-1]))))

    def _arm(self, ray: Run) -> str:
        return min(ray[::-1], key=lambda name: name in self.drawing.problem.unlabelled)

    def polygon(self, part: Part) -> Run:
        if len(set(part.names)) < len(part.names):
            raise Unresolved(f"{part} names a point twice")
        if part.names:
            return part.names
        if self.drawing.polygons:
            return self.drawing.polygons[0]
        kinds = [fact.kind for fact in self.relations if part in fact.args]
        found = shapes.the_polygon(self.drawing, kinds)
        self.drawing.polygons.append(found)
        return found

    def pair(self, first: Part, second: Part) -> tuple[Run, Run]:
        """Two polygons whose vertices correspond."""
        if first.names and second.names:
            if len(first.names) != len(second.names):
                raise Unresolved(f"{first} and {second} have different numbers of sides")
            return self.polygon(first), self.polygon(second)
        for fact in self.relations:
            if fact.kind == "similar" and all(part.names for part in fact.args):
                return self.pair(*fact.args)
        one, other = shapes.the_pair(self.drawing, self.facts)
        self.drawing.assume(f"{''.join(one)} corresponds to {''.join(other)}")
        return one, other

    def arc(self, part: Part, circle: Round | None = None) -> Edge:
        drawing = self.drawing
        if len(set(part.names)) < len(part.names):
            raise Unresolved(f"{part} names a point twice")
        circle = circle or drawing.circle(Part("circle"), *part.names)
        drawing.put_on_circle(circle, *part.names)
        start, end = part.names[0], part.names[-1]
        sweep = plane.turn(*drawing.at((start, circle.center, end)))
        other_way = part.kind == "major_arc"
        if len(part.names) > 2:
            via = plane.turn(*drawing.at((start, circle.center, part.names[1])))
            other_way = (via % 360 < sweep % 360) != (sweep > 0)
        return Edge(start, end, circle, sweep - other_way * (360 if sweep > 0 else -360))

    def _the_sector(self) -> Edge:
        """The arc of the unnamed sector: the shaded one, or else the one whose angle is given."""
        drawing = self.drawing
        arcs = []
        for circle in drawing.circles:
            ends = [name for name in circle.points if drawing.line_through(circle.center, name)]
            for a, b in itertools.combinations(ends, 2):
                arcs.append(self.arc(Part("arc", (a, b)), circle))
        if len(arcs) > 1:
            text = " ".join(map(str, self.facts))
            arcs = [arc for arc in arcs if str(regions.sweep_of(arc)) in text] or arcs
        if not arcs:
            raise Unresolved("the figure has no sector")
        arc = arcs[0]
        assert arc.circle is not None
        inked = sum(e.sweep for e in curved_edges(drawing) if e.circle is arc.circle)
        if 190 < inked < 350:
            return self.arc(Part("major_arc", (arc.start, arc.end)), arc.circle)
        return arc

    def loops(self, part: Part) -> list[Loop]:
        """The boundary of a region."""
        drawing = self.drawing
        if part.kind == "polygon":
            return [regions.polygon_loop(drawing, self.polygon(part))]
        if part.kind == "circle":
            return [regions.circle_loop(drawing.circle(part))]
        if part.kind == "figure":
            if drawing.polygons and not drawing.circles:
                return [regions.polygon_loop(drawing, drawing.polygons[0])]
            return regions.figure_loops(drawing)
        if part.kind == "shaded" or (drawing.problem.regions and not part.names):
            return regions.shading_loops(drawing)
        if not part.names:
            arc = self._the_sector()
        elif part.kind == "sector":
            circle = drawing.circle(Part("circle", part.names[1:2]), *part.names[::2])
            arc = self.arc(Part("arc", part.names[::2]), circle)
        else:
            arc = self.arc(Part("arc", part.names))
        if part.kind == "sector":
            return [regions.sector_loop(arc)]
        arc = arc if arc.sweep > 0 else arc.reversed()
        return [[arc, Edge(arc.end, arc.start)]]

    def stated_foot(self, point: str, line: Run) -> str | None:
        """The foot of a perpendicular from a point to a line, if the facts give one."""
        base = self.drawing.line_through(*line) or line
        for fact in self.relations:
            if fact.kind == "perpendicular" and all(len(p.points) == 2 for p in fact.args):
                for one, other in itertools.permutations(part.points for part in fact.args):
                    height = self.drawing.line_through(*one) or one
                    if set(other) <= set(base) and point in height and point not in base:
                        return next((name for name in height if name in base), None)
        return None
