"""Parts and measures as people name them (∠1, ∠A, line m, the sector), in points alone."""

from __future__ import annotations

import cmath
import itertools
import math
from collections.abc import Sequence

from geotrace.algebra.expression import (
    Expression,
    Measure,
    Part,
    Unknown,
    angle,
    number,
)
from geotrace.figure import plane, shapes
from geotrace.figure.drawing import NEAR_RIM, Drawing, Round, Unresolved, parallel, segment
from geotrace.figure.facts import (
    Equation,
    Fact,
    Relation,
    canonical,
    parts_of,
    same_quantity,
    sides_of,
)
from geotrace.figure.kinds import SECTORS
from geotrace.figure.outlines import Edge, Loop, curved_edges
from geotrace.figure.problem import Given, Run
from geotrace.solver.resolving import regions
from geotrace.solver.resolving.misfit import misfit

# Two rays within this many degrees of opposite make no corner.
STRAIGHT = 8.0
# A drawn arc may be meant as a semicircle if it is within this many degrees of one.
HALF_TURN = 25.0
EVEN_SIDED = ("regular", "equilateral", "square", "rhombus")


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


def _central(arc: Edge) -> Part:
    assert arc.circle is not None
    return Part("angle", (arc.start, arc.circle.center, arc.end))


class Parts:
    """Looks up the parts of one drawing, with the help of the facts that name them."""

    def __init__(self, drawing: Drawing, facts: Sequence[Fact]) -> None:
        self.drawing = drawing
        self.facts = facts
        self.relations = [fact for fact in facts if isinstance(fact, Relation)]
        self.angles = dict(filter(None, map(angle_naming, reversed(facts))))
        self.stated_on_circles = {
            name
            for fact in self.relations
            if fact.kind in ("on", "diameter") and fact.args[1].kind == "circle"
            for name in fact.args[0].names
        }
        self.option: int | None = None
        self.open_options = 0
        self.set_aside: list[Given] = []
        self.reflex: set[Run] = set()
        self.implied: list[Fact] = []
        self.norths: dict[str, str] = {}
        self.plotted: dict[str, list[Expression]] = {}
        self._meant: dict[Part, Run] = {}
        self._semicircles: dict[Part, Edge] = {}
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

    def choose(self, options: Sequence[list[Fact]]) -> list[Fact]:
        """Of a fact's options: one that is stated, the one drawn, or the one being tried."""
        for facts in options:
            if self._is_stated(facts[0]):
                return facts
        names = [name for facts in options for part in parts_of(facts[0]) for name in part.points]
        if self.option is None and self.drawing.shows(*names):
            return min(options, key=lambda facts: misfit(facts[0], self.drawing.spots))
        return options[self.option_of(len(options))]

    def option_of(self, count: int) -> int:
        """Which of so many options is being tried. If none is yet, the choice is noted as open."""
        self.open_options = count if self.option is None else 0
        return self.option or 0

    def _is_stated(self, fact: Fact) -> bool:
        def says_the_same(other: Fact) -> bool:
            if isinstance(fact, Relation):
                return isinstance(other, Relation) or other.right == number(90)
            return all(isinstance(side, Measure) for side in sides_of(other))

        return any(same_quantity(fact, other) and says_the_same(other) for other in self.facts)

    def line(self, part: Part) -> Run:
        names = part.points or tuple(self.named_lines.get(part.names[0], ()))
        if len(set(names)) < 2:
            raise Unresolved(f"{part} was not found in the figure")
        return names[:2]

    def has_angle(self, part: Part) -> bool:
        """Whether an angle has a place in the figure. One that has none is only an unknown."""
        if not part.points:
            return part.names[0] in self.angles
        drawing = self.drawing
        return len(part.points) > 1 or bool(drawing.problem.lines or drawing.rays(part.points[0]))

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
        if named and (len(rays) != 2 or not drawing.shows(vertex)):
            arms = {
                frozenset(next((r for r in rays if end in r), (end,)) for end in c[::2])
                for c in named
            }
            if len(arms) > 1 and not drawing.shows(vertex):
                drawing.assume(f"∠{vertex} is ∠{''.join(named[0])}")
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
        if part not in self._meant:
            self._meant[part] = self._the_polygon(
                [f.kind for f in self.relations if part in f.args]
            )
        return self._meant[part]

    def _the_polygon(self, kinds: Sequence[str]) -> Run:
        drawing = self.drawing
        rivals = drawing.polygons[1:]
        if not drawing.polygons:
            drawing.polygons.append(shapes.the_polygon(drawing, kinds))
        found = drawing.polygons[0]
        if drawing.problem.lines:
            least = regions.SPECK * shapes.area_of(drawing, found)
            rivals += [
                other
                for other in shapes.polygon_outlines(drawing)
                if set(other).isdisjoint(found)
                and shapes.area_of(drawing, other) > least
                and (not kinds or len(other) == len(found))
            ]
        if rivals or len({shapes.QUADRILATERALS.get(kind) for kind in kinds} - {None}) > 1:
            drawing.doubt("“the polygon” could be more than one shape")
        return found

    def height(self, part: Part) -> tuple[str, Run]:
        """The apex and the base between which a polygon's height is measured."""
        drawing, polygon = self.drawing, self.polygon(part)
        level = sorted(
            plane.sides(polygon), key=lambda s: plane.slant(drawing.direction(s), 1) // 10
        )
        feet = [(apex, base, self.stated_foot(apex, base)) for base in level for apex in polygon]
        # A height that is drawn for the purpose comes before a side that happens to be one.
        for apex, base, foot in sorted(feet, key=lambda found: found[2] in polygon):
            if foot:
                return apex, base
        if not drawing.problem.lines:
            level = self._bases(polygon)
        offsets = {name: abs(plane.along(*drawing.at((name, *level[0]))).imag) for name in polygon}
        return max(polygon, key=offsets.__getitem__), level[0]

    def _bases(self, polygon: Run) -> list[tuple[str, str]]:
        """With nothing drawn, a base is a side said to be parallel to another, or else any."""
        sides = plane.sides(polygon)
        stated = [
            side
            for side, far in itertools.permutations(sides, 2)
            if self._is_stated(parallel(side, far))
        ]
        if not stated and not any(f.kind in EVEN_SIDED for f in self.relations):
            self.drawing.doubt(f"the height of {Part('polygon', polygon)} could be above any side")
        return stated or sides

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
        # Even across a diameter, one way round must be the shorter.
        sweep = math.copysign(min(abs(sweep), 180 - 1e-6), sweep)
        other_way = part.kind == "major_arc"
        if len(part.names) > 2:
            via = plane.turn(*drawing.at((start, circle.center, part.names[1])))
            other_way = (via % 360 < sweep % 360) != (sweep > 0)
        ways = [
            Edge(start, end, circle, each) for each in (sweep, sweep - math.copysign(360, sweep))
        ]
        if len(part.names) == 2 and abs(sweep) > 180 - STRAIGHT:
            # Half a circle is neither minor nor major: it is the half that is drawn, or that the
            # facts put a point on.
            on_it = [
                f.args[0].names[0] for f in self.relations if f.kind == "on" and f.args[1] == part
            ]
            sides = [
                plane.turn(*drawing.at((start, circle.center, name))) * sweep for name in on_it
            ]
            if circle.ink and not ways[0].is_inked(drawing):
                other_way = True
            elif sides and drawing.placed(start, end, *on_it):
                other_way = sides[0] < 0
        return ways[other_way]

    def _the_sector(self) -> Edge:
        """The arc of the unnamed sector: the shaded one, or else the one whose angle is given."""
        drawing = self.drawing
        arcs = []
        for circle in drawing.circles:
            ends = [name for name in circle.points if drawing.line_through(circle.center, name)]
            for a, b in itertools.combinations(ends, 2):
                arcs.append(self.arc(Part("arc", (a, b)), circle))
        if len(arcs) > 1:
            named = {canonical(part) for fact in self.facts for part in parts_of(fact)}
            arcs = [arc for arc in arcs if canonical(_central(arc)) in named] or arcs
        if len(arcs) > 1:
            drawing.doubt("“the sector” could be more than one")
        if not arcs:
            raise Unresolved("the figure has no sector")
        arc = arcs[0]
        assert arc.circle is not None
        inked = sum(e.sweep for e in curved_edges(drawing) if e.circle is arc.circle)
        if 190 < inked < 350:
            return self.arc(Part("major_arc", (arc.start, arc.end)), arc.circle)
        return arc

    def semicircle(self, part: Part) -> Edge:
        """A semicircle's arc, anticlockwise. One that is not drawn is added to the drawing."""
        if part not in self._semicircles:
            start, end = part.names or self._the_diameter()
            circle = self._on_diameter(start, end)
            self.drawing.put_on_circle(circle, start, end)
            self.drawing.add_line(start, circle.center, end)
            halves = [Edge(start, end, circle, 180), Edge(end, start, circle, 180)]
            self._semicircles[part] = max(halves, key=lambda half: half.is_inked(self.drawing))
        return self._semicircles[part]

    def _on_diameter(self, start: str, end: str) -> Round:
        drawing = self.drawing
        middle, reach = sum(drawing.at((start, end))) / 2, abs(drawing.direction((start, end))) / 2
        for circle in drawing.circles:
            is_stated = {start, end} <= set(circle.points) and drawing.line_through(
                start, circle.center, end
            )
            gap = abs(drawing.spots[circle.center] - middle) + abs(circle.radius - reach)
            if is_stated or (
                circle.radius
                and drawing.placed(start, end)
                and gap < 2 * drawing.near(NEAR_RIM) * reach
            ):
                return circle
        first = math.degrees(cmath.phase(drawing.spots[start] - middle)) % 360
        center = drawing.add_point("O", middle, start, end)
        drawing.circles.append(Round(center, ink=((first, first + 180),)))
        return drawing.circles[-1]

    def _the_diameter(self) -> Run:
        """The ends of the figure's semicircle: of a drawn half circle, or else of a diameter."""
        drawing = self.drawing
        found = [
            (a, b)
            for circle in sorted(drawing.circles, key=lambda c: -drawing.radius_of(c))
            for a, b in itertools.combinations(circle.points, 2)
            if abs(plane.turn(*drawing.at((a, circle.center, b)))) > 180 - HALF_TURN
            and (
                abs(sum(last - first for first, last in circle.ink) - 180) < HALF_TURN
                or drawing.line_through(a, circle.center, b)
            )
        ]
        if len(found) > 1:
            drawing.doubt("“the semicircle” could be more than one")
        if found:
            return found[0]
        if drawing.problem.lines or drawing.problem.circles:
            raise Unresolved("the figure has no semicircle")
        ends = tuple(drawing.add_point("D", side * drawing.size + 0.3j) for side in (1, -1))
        return ends

    def slice_arc(self, part: Part) -> Edge:
        """The arc of a semicircle, a sector or a circular segment, anticlockwise."""
        kind = "major_arc" if part.kind.startswith("major") else "arc"
        if part.kind == "semicircle":
            return self.semicircle(part)
        if not part.names:
            arc = self._the_sector()
            if kind == "major_arc":
                arc = self.arc(Part(kind, (arc.start, arc.end)), arc.circle)
        elif part.kind in SECTORS:
            start, center, end = part.names
            circle = self.drawing.circle(Part("circle", (center, start)))
            arc = self.arc(Part(kind, (start, end)), circle)
        else:
            arc = self.arc(Part(kind, part.names))
        return arc if arc.sweep > 0 else arc.reversed()

    def loops(self, part: Part) -> list[Loop]:
        """The boundary of a region."""
        drawing = self.drawing
        if part.kind == "polygon":
            return [regions.polygon_loop(drawing, self.polygon(part))]
        if part.kind == "circle":
            return [regions.circle_loop(drawing.circle(part))]
        if part.kind == "figure":
            return self._figure()
        if part.kind == "unshaded":
            return regions.unshaded_loops(drawing)
        if part.kind == "shaded":
            return regions.shading_loops(drawing, part.names)
        if drawing.problem.regions and part in (Part("sector"), Part("circular_segment")):
            shading = regions.shading_loops(drawing)
            arcs = [edge for edge in shading[0] if edge.circle]
            starts = {edge.start for edge in shading[0]}
            has_center = any(edge.circle and edge.circle.center in starts for edge in arcs)
            is_its_shape = (part.kind == "sector") == has_center and all(e.sweep > 0 for e in arcs)
            if len(shading) == 1 and arcs and is_its_shape:
                return shading
        arc = self.slice_arc(part)
        if part.kind in (*SECTORS, "semicircle"):
            return [regions.sector_loop(arc)]
        return [[arc, Edge(arc.end, arc.start)]]

    def _figure(self) -> list[Loop]:
        drawing = self.drawing
        is_vague = Part("polygon") in self._meant
        if drawing.polygons and not drawing.circles and (is_vague or not drawing.problem.lines):
            return [regions.polygon_loop(drawing, self.polygon(Part("polygon")))]
        if not drawing.problem.points.keys() - drawing.unplaced and drawing.polygons:
            raise Unresolved("with no picture, nothing says what “the figure” is")
        loops = regions.figure_loops(drawing)
        for given in drawing.problem.facts:
            names = [name for part in parts_of(given.fact) for name in part.points]
            if given.origin == "picture" and regions.reaches_beyond(drawing, names, loops[0]):
                drawing.doubt(f"{given} is measured outside the outline that was read")
        return loops

    def region(self, part: Part) -> Part:
        """Of two similar figures, "the figure" is the one whose area or perimeter is not given."""
        is_vague = part.kind in ("polygon", "figure", "shaded") and not part.names
        unnamed = Relation("similar", (Part("polygon"), Part("polygon")))
        if not is_vague or unnamed not in self.relations:
            return part
        given = [set(polygon) for polygon in self.drawing.polygons]
        others = [polygon for polygon in self.pair(*unnamed.args) if set(polygon) not in given]
        return Part("polygon", others[0]) if len(others) == 1 else part

    def circle_of(self, part: Part) -> Round:
        """The circle that a part is, is cut from, or has its vertices on."""
        if part.kind == "polygon":
            return self.drawing.circle(Part("circle", self.polygon(part)))
        if part.kind == "circle" or (part.kind in SECTORS and not part.names):
            return self.drawing.circle(Part("circle", part.names))
        circle = self.slice_arc(part).circle
        assert circle is not None
        return circle

    def stated_midpoint(self, *ends: str) -> str | None:
        for fact in self.relations:
            if fact.kind == "midpoint" and canonical(fact.args[1]) == canonical(segment(*ends)):
                return fact.args[0].names[0]
        return None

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
