"""Geometry3K's logic forms as facts and expressions."""

from __future__ import annotations

import re
from collections.abc import Callable

from geotrace.algebra.expression import Expression, Measure, Part, apply, length, number
from geotrace.errors import FactError
from geotrace.figure import plane, shapes
from geotrace.figure.drawing import Drawing, Unresolved, perpendicular, segment
from geotrace.figure.facts import Equation, Fact, Relation
from geotrace.figure.grammar import parse_expression, point_name
from geotrace.figure.problem import Problem, Run
from geotrace.solver.formal.terms import LogicForm, folding

_NAME = re.compile(r"[A-Z]['′]*(_?\{?[0-9]\}?)?['′]*")
_PARTS = {"Point": "point", "Angle": "angle", "Arc": "arc", "Sector": "sector"}
_POLYGONS = ("Triangle", "Quadrilateral", "Pentagon", "Hexagon", "Heptagon", "Octagon", "Polygon")
_SHAPES = ("Parallelogram", "Rectangle", "Rhombus", "Square", "Trapezoid", "Kite")
_QUALITIES = {
    "Regular": "regular",
    "Equilateral": "regular",
    "Isosceles": "isosceles",
    "Right": "right",
}
_COLORS = ("Shaded", "Blue", "Green", "Red")
_RELATIONS = {
    "Parallel": "parallel",
    "Perpendicular": "perpendicular",
    "PointLiesOnLine": "on",
    "PointLiesOnCircle": "on",
    "IsDiameterOf": "diameter",
    "IsCentroidOf": "centroid",
    "IsIncenterOf": "incenter",
    "IsOrthocenterOf": "orthocenter",
    "IsCircumcenterOf": "circumcenter",
    "Similar": "similar",
}
_MEASURES = {
    "AreaOf": "area",
    "PerimeterOf": "perimeter",
    "CircumferenceOf": "perimeter",
    "RadiusOf": "radius",
    "DiameterOf": "diameter",
    "HeightOf": "height",
    "AltitudeOf": "height",
    "SideOf": "side",
    "ScaleFactorOf": "scale",
}
_OPERATIONS: dict[str, Callable[..., Expression]] = {
    "Add": folding("+"),
    "SumOf": folding("+"),
    "Sub": folding("-"),
    "Mul": folding("*"),
    "Div": folding("/"),
    "RatioOf": folding("/"),
    "HalfOf": lambda x: apply("/", x, 2),
    "SinOf": lambda x: apply("sin", x),
    "CosOf": lambda x: apply("cos", x),
    "TanOf": lambda x: apply("tan", x),
}
# These say nothing that the drawing does not.
_IDLE = (
    "UseTheorem",
    "IsChordOf",
    "IsDiagonalOf",
    "IsRadiusOf",
    "IntersectAt",
    "Line",
    "Angle",
    "Arc",
)


def names_in(term: LogicForm) -> Run:
    """The points that a term names, in order."""
    if term.args:
        return tuple(name for arg in term.args for name in names_in(arg))
    words = (word.strip() for word in term.head.split(","))
    return tuple(point_name(word) for word in words if _NAME.fullmatch(word))


class FormTranslator:
    """Collects the facts that forms state, or imply as `AreaOf(Rhombus($))` does."""

    def __init__(self, figure: Problem) -> None:
        self.drawing = Drawing.of_placed(figure)
        self.facts: list[Fact] = []

    def take(self) -> list[Fact]:
        facts, self.facts = self.facts, []
        return facts

    def relate(self, kind: str, *parts: Part) -> None:
        self.facts.append(Relation(kind, parts))

    def part(self, term: LogicForm) -> Part:
        head, names = term.head, names_in(term)
        if head in (*_QUALITIES, *_SHAPES):
            shape = self.part(term.args[0]) if head in _QUALITIES else self._polygon(names)
            self.relate(_QUALITIES.get(head, head.lower()), shape)
            return shape
        if head in _COLORS:
            inner = self.part(term.args[0])
            return Part("shaded") if inner.kind == "figure" else inner
        if head in ("Major", "Minor"):
            return Part("major_arc" if head == "Major" and len(names) == 2 else "arc", names)
        if head in _POLYGONS or (head == "Shape" and len(names) > 2):
            return self._polygon(names)
        if head in ("Circle", "Cirle", "Shape"):
            return Part("figure") if head == "Shape" else Part("circle", names[:1])
        if head == "Line" and len(names) == 2:
            return segment(*names)
        if head in ("Line", "Angle") and re.fullmatch(r"[a-z]|[0-9]+", term.args[0].head):
            return Part(head.lower(), (term.args[0].head,))
        if not term.args and len(names) == 1:
            return Part("point", names)
        if (
            len(names)
            not in {"Angle": (1, 3), "Arc": (2, 3), "Sector": (0, 3), "Point": (1,)}[head]
        ):
            raise FactError(f"{head} of the wrong number of points")
        return Part(_PARTS[head], names)

    def _polygon(self, names: Run) -> Part:
        return Part("polygon", names if len(names) > 2 else ())

    def _shape(self, term: LogicForm) -> Part:
        part = self.part(term)
        return Part("polygon", part.names) if part.kind in ("figure", "shaded", "angle") else part

    def _vertices(self, term: LogicForm) -> Run:
        try:
            return self._shape(term).names or shapes.the_polygon(self.drawing, [term.head.lower()])
        except Unresolved as error:
            raise FactError(str(error)) from error

    def expression(self, term: LogicForm) -> Expression:
        head, args = term
        if not args:
            if numbered := re.fullmatch(r"\\?angle\s*([0-9]+)", head):
                return Measure("angle", (Part("angle", (numbered[1],)),))
            return parse_expression(f"∠{head}" if _NAME.fullmatch(head) else head)
        if head in _OPERATIONS:
            return _OPERATIONS[head](*map(self.expression, args))
        if head in ("LengthOf", "MeasureOf"):
            if len(args) > 1:
                return self.expression(LogicForm("Line" if len(args) == 2 else "Angle", args))
            inner = self.expression(args[0])
            if head == "LengthOf" and isinstance(inner, Measure) and inner.kind == "arc":
                return Measure("arc_length", inner.args)
            return inner
        if head in ("BaseOf", "HypotenuseOf", "MedianOf"):
            return self._side(head, self._vertices(args[0]))
        if head in _MEASURES:
            is_region = _MEASURES[head] in ("area", "perimeter")
            parts = tuple(map(self.part if is_region else self._shape, args))
            if parts == (Part("shaded"),) and (between := self._between_outlines()):
                return between
            if head == "CircumferenceOf" and parts[0].kind == "figure":
                parts = (Part("circle"),)
            return Measure(_MEASURES[head], parts)
        part = self.part(term)
        kinds = {"segment": "length", "angle": "angle", "arc": "arc", "major_arc": "arc"}
        return Measure(kinds[part.kind], (part,))

    def _between_outlines(self) -> Expression | None:
        """The forms do not say what is shaded. With one circle and one polygon, it is taken to be
        what lies between the two."""
        drawing = self.drawing
        polygons = shapes.polygon_outlines(drawing)
        if len(drawing.circles) != 1 or len(polygons) != 1:
            return None
        disc = Measure("area", (Part("circle"),))
        polygon = Measure("area", (Part("polygon", polygons[0]),))
        is_inscribed = set(polygons[0]) <= set(drawing.circles[0].points)
        return apply("-", disc, polygon) if is_inscribed else apply("-", polygon, disc)

    def _side(self, head: str, polygon: Run) -> Expression:
        drawing, sides = self.drawing, plane.sides(polygon)
        if head == "HypotenuseOf":
            return length(*max(sides, key=lambda side: abs(drawing.direction(side))))
        level = sorted(sides, key=lambda side: plane.slant(drawing.direction(side), 1))
        if head == "MedianOf":
            return apply("/", apply("+", length(*level[0]), length(*level[1])), 2)
        return length(*level[0])

    def state(self, term: LogicForm) -> None:
        head, args = term
        if head in _IDLE:
            return
        if head in ("Similar", "IsIncenterOf", "IsCentroidOf"):
            self.relate(_RELATIONS[head], *map(self._shape, args))
        elif head in _RELATIONS:
            self.relate(_RELATIONS[head], *map(self.part, args))
        elif head in _STATEMENTS:
            _STATEMENTS[head](self, *args)
        elif (part := self.part(term)).kind == "polygon" and head in _POLYGONS and part.names:
            self.relate("polygon", part)

    def equals(self, left: LogicForm, right: LogicForm) -> None:
        if left.head == "Line" and right.head == "AltitudeOf":
            self.altitude(left, right.args[0])
        elif right.head == "HypotenuseOf" or (right.head == "BaseOf" and left.head == "Line"):
            self.part(right.args[0])
        elif left.head in (*_POLYGONS, "Square"):
            self.relate("congruent", self.part(left), self.part(right))
        elif left.head == "Circle":
            self.facts.append(
                Equation(*(Measure("radius", (self.part(t),)) for t in (left, right)))
            )
        else:
            self.facts.append(Equation(self.expression(left), self.expression(right)))

    def _side_at(self, point: str, polygon: Run) -> Run:
        """The side of a polygon that a point is drawn on."""

        def distance(side: Run) -> float:
            return abs(plane.along(*self.drawing.at((point, *side))).imag)

        return min((side for side in plane.sides(polygon) if point not in side), key=distance)

    def _cevian(self, line: LogicForm, shape: LogicForm) -> tuple[str, str, Run]:
        """A segment's vertex, its foot, and the side that the foot is on."""
        ends, polygon = self.part(line).names, self._vertices(shape)
        apex, foot = ends if ends[0] in polygon else ends[::-1]
        return apex, foot, self._side_at(foot, polygon)

    def altitude(self, line: LogicForm, shape: LogicForm) -> None:
        apex, foot, side = self._cevian(line, shape)
        self.facts.append(perpendicular((apex, foot), side))

    def median(self, line: LogicForm, shape: LogicForm) -> None:
        polygon = self._vertices(shape)
        for end in self.part(line).names:
            if end not in polygon:
                self.relate(
                    "midpoint", Part("point", (end,)), segment(*self._side_at(end, polygon))
                )
        if shape.head == "Quadrilateral":
            self.relate("trapezoid", Part("polygon", polygon))

    def midpoint(self, point: LogicForm, whole: LogicForm) -> None:
        middle = self.part(point)
        if whole.head == "LegOf":
            side = self._side_at(middle.names[0], self._vertices(whole.args[0]))
            self.relate("midpoint", middle, segment(*side))
        else:
            self.relate("midpoint", middle, self.part(whole))

    def perpendicular_bisector(self, line: LogicForm, target: LogicForm) -> None:
        bisector, ends = self.part(line), self.part(target).names
        if len(ends) == 3:
            self._at_circumcenter(ends)
            return
        if len(bisector.points) != 2 or len(ends) != 2:
            raise FactError("a perpendicular bisector of no named segment")
        for name in bisector.points:
            self.facts.append(Equation(length(name, ends[0]), length(name, ends[1])))
        self.facts.append(perpendicular(bisector.points, ends))

    def _at_circumcenter(self, triangle: Run) -> None:
        """The perpendicular bisectors of a triangle meet at the point drawn nearest its centre."""
        spots = self.drawing.spots
        middle = plane.circumcenter(*self.drawing.at(triangle))
        name = min(spots.keys() - set(triangle), key=lambda name: abs(spots[name] - middle))
        self.relate("circumcenter", Part("point", (name,)), Part("polygon", triangle))

    def bisects(self, line: LogicForm, target: LogicForm) -> None:
        ends, names = self.part(line).names, names_in(target)
        if target.head == "Triangle":
            names = next(corner for corner in plane.corners(names) if corner[1] in ends)
        self.relate(
            "bisects",
            segment(*ends),
            Part("angle", names if len(names) == 3 else (names or ends)[:1]),
        )

    def inscribed(self, inner: LogicForm, outer: LogicForm) -> None:
        if inner.head == "Circle":
            self.relate("incircle", self.part(inner), self.part(outer))
            return
        for name in self._vertices(inner):
            self.relate("on", Part("point", (name,)), self.part(outer))

    def tangent(self, line: LogicForm, circle: LogicForm) -> None:
        if names_in(line):
            self.relate("tangent", self.part(line), self.part(circle))

    def right_angle(self, corner: LogicForm) -> None:
        self.facts.append(Equation(self.expression(corner), number(90)))


_STATEMENTS: dict[str, Callable[..., None]] = {
    "Equals": FormTranslator.equals,
    "Congruent": FormTranslator.equals,
    "IsAltitudeOf": FormTranslator.altitude,
    "IsMedianOf": FormTranslator.median,
    "IsMidsegmentOf": FormTranslator.median,
    "IsMidpointOf": FormTranslator.midpoint,
    "IsPerpendicularBisectorOf": FormTranslator.perpendicular_bisector,
    "BisectsAngle": FormTranslator.bisects,
    "InscribedIn": FormTranslator.inscribed,
    "CircumscribedTo": lambda translator, outer, inner: translator.inscribed(inner, outer),
    "Tangent": FormTranslator.tangent,
    "RightAngle": FormTranslator.right_angle,
    "IsHypotenuseOf": lambda translator, _, shape: translator.relate(
        "right", translator.part(shape)
    ),
}
