"""FormalGeo's formal facts. They have no coordinates, but every face and angle is anticlockwise."""

from __future__ import annotations

import itertools
import re
from collections.abc import Callable, Mapping
from typing import Any

from geotrace.algebra.expression import Expression, Measure, Part, angle, apply, length
from geotrace.errors import DataError, FactError
from geotrace.figure import plane
from geotrace.figure.facts import Equation, Fact, Relation
from geotrace.figure.grammar import parse_expression
from geotrace.figure.problem import Given, Problem, Ring, Run
from geotrace.solver.formal.terms import MALFORMED, LogicForm, folding, read_term


def _part(kind: str) -> Callable[[str], Part]:
    return lambda letters: Part(kind, tuple(letters))


_point, _segment, _polygon, _circle = map(_part, ("point", "segment", "polygon", "circle"))


def _relation(kind: str, *makers: Callable[[str], Part]) -> Callable[..., list[Fact]]:
    return lambda *names: [Relation(kind, tuple(m(n) for m, n in zip(makers, names, strict=True)))]


_perpendicular = _relation("perpendicular", _segment, _segment)
_midpoint = _relation("midpoint", _point, _segment)


def _mirrored(kind: str) -> Callable[[str, str], list[Fact]]:
    return lambda one, other: _relation(kind, _polygon, _polygon)(one, other[0] + other[:0:-1])


def _right_triangle(t: str) -> list[Fact]:
    return _perpendicular(t[:2], t[1:])


def _isosceles(t: str) -> list[Fact]:
    return [Equation(length(t[0], t[1]), length(t[0], t[2]))]


def _trapezoid(q: str) -> list[Fact]:
    return _relation("parallel", _segment, _segment)(q[0] + q[3], q[1:3])


_RELATIONS: dict[str, Callable[..., list[Fact]]] = {
    "ParallelBetweenLine": _relation("parallel", _segment, _segment),
    "PerpendicularBetweenLine": _perpendicular,
    "IsMidpointOfLine": _midpoint,
    "IsBisectorOfAngle": _relation("bisects", _segment, _part("angle")),
    "IsPerpendicularBisectorOfLine": lambda a, b: _perpendicular(a, b) + _midpoint(a[1], b),
    "IsMedianOfTriangle": lambda line, t: _midpoint(line[1], t[1:]),
    "IsAltitudeOfTriangle": lambda line, t: _perpendicular(line, t[1:]),
    "IsAltitudeOfQuadrilateral": lambda line, q: _perpendicular(line, q[1:3]),
    "IsMidsegmentOfTriangle": lambda m, t: _midpoint(m[0], t[:2]) + _midpoint(m[1], t[::2]),
    "IsMidsegmentOfQuadrilateral": lambda m, q: _midpoint(m[0], q[:2]) + _midpoint(m[1], q[2:]),
    "IsIncenterOfTriangle": _relation("incenter", _point, _polygon),
    "IsCentroidOfTriangle": _relation("centroid", _point, _polygon),
    "IsOrthocenterOfTriangle": _relation("orthocenter", _point, _polygon),
    "IsCircumcenterOfTriangle": _relation("circumcenter", _point, _polygon),
    "IsCircumcenterOfQuadrilateral": _relation("circumcenter", _point, _polygon),
    "Parallelogram": _relation("parallelogram", _polygon),
    "Rectangle": _relation("rectangle", _polygon),
    "Rhombus": _relation("rhombus", _polygon),
    "Square": _relation("square", _polygon),
    "Kite": _relation("kite", _polygon),
    "EquilateralTriangle": _relation("regular", _polygon),
    "RightTriangle": _right_triangle,
    "IsoscelesTriangle": _isosceles,
    "IsoscelesRightTriangle": lambda t: _isosceles(t) + _perpendicular(t[:2], t[::2]),
    "Trapezoid": _trapezoid,
    "IsoscelesTrapezoid": lambda q: _trapezoid(q) + _relation("isosceles_trapezoid", _polygon)(q),
    "RightTrapezoid": lambda q: _trapezoid(q) + _right_triangle(q[:3]),
    **{
        f"{mirror}{kind.title()}Between{shape}": (
            _mirrored(kind) if mirror else _relation(kind, _polygon, _polygon)
        )
        for mirror in ("", "Mirror")
        for kind in ("similar", "congruent")
        for shape in ("Triangle", "Quadrilateral")
    },
}
_OPERATIONS: dict[str, Callable[..., Expression]] = {
    "Add": folding("+"),
    "Sub": folding("-"),
    "Mul": folding("*"),
    "Div": folding("/"),
    "Pow": folding("^"),
    "Sqrt": lambda x: apply("sqrt", x),
    "Sin": lambda x: apply("sin", x),
    "Cos": lambda x: apply("cos", x),
    "Tan": lambda x: apply("tan", x),
}
_MEASURE = re.compile(r"(Length|Measure|Area|Perimeter|Radius|Diameter|Height|Ratio)Of(\w+)")


def problem_from_cdl(record: Mapping[str, Any]) -> Problem:
    """The problem in one of FormalGeo's JSON files. A fact that is not understood is `unread`."""
    try:
        layout = [read_term(text) for text in record["construction_cdl"]]
        texts = [(text, "question") for text in record["text_cdl"]]
        texts += [(text, "picture") for text in record["image_cdl"]]
        reader = _Reader(layout, [read_term(text) for text, _ in texts])
        question = record["goal_cdl"]
    except MALFORMED as error:
        raise DataError(f"not a FormalGeo problem: {error}") from error
    facts: dict[Fact, Given] = {}
    unread, goal = [], None
    for text, origin in texts:
        try:
            for fact in reader.facts(read_term(text)):
                facts.setdefault(
                    fact, Given(fact, "picture" if origin == "picture" else "question")
                )
        except MALFORMED:
            unread.append(text)
    try:
        goal = reader.expression(read_term(question).args[0])
    except MALFORMED:
        unread.append(question)
    return Problem(
        tuple(facts.values()),
        goal,
        lines=tuple(reader.lines),
        circles=tuple(reader.rings.values()),
        turns=tuple(dict.fromkeys(reader.turns)),
        unread=tuple(unread),
    )


class _Reader:
    def __init__(self, layout: list[LogicForm], stated: list[LogicForm]) -> None:
        words = [(term.head, [arg.head for arg in term.args]) for term in layout]
        centers = {t.args[1].head: t.args[0].head for t in stated if t.head == "IsCentreOfCircle"}
        self.lines: list[Run] = [tuple(args[0]) for head, args in words if head == "Collinear"]
        faces = [args for head, args in words if head == "Shape"]
        for edge in itertools.chain(*faces):
            if len(edge) == 2 and not self._in_line(edge):
                self.lines.append(tuple(edge))
        self.rings = {
            args[0]: Ring(centers.get(args[0], args[0]), tuple("".join(args[1:])))
            for head, args in words
            if head == "Cocircular"
        }
        self.turns: list[tuple[str, str, str]] = []
        for face in faces:
            if all(len(edge) == 2 for edge in face):
                path = "".join(edge[0] for edge in face)
                bends = [b for a, b, c in plane.corners(path) if not self._in_line(a + b + c)]
                if face[-1][1] == path[0] and len(bends) == 3:
                    self._turn_around("".join(bends))
        for ring in self.rings.values():
            self._turn_around("".join(ring.points))

    def _in_line(self, letters: str) -> bool:
        return any(set(letters) <= set(run) for run in self.lines)

    def _turn_around(self, polygon: str) -> None:
        for corner in plane.corners(polygon):
            self._turn("".join(corner))

    def _turn(self, letters: str) -> None:
        if len(set(letters)) == 3 and not self._in_line(letters):
            self.turns.append((letters[0], letters[1], letters[2]))

    def _circle(self, name: str) -> Part:
        return _circle(self.rings[name].center)

    def _arc(self, letters: str) -> Part:
        """An arc runs anticlockwise. It is told by a point on it, or else taken to be minor."""
        ring, start, end = self.rings[letters[0]], letters[1], letters[2]
        order = ring.points[ring.points.index(start) :] + ring.points[: ring.points.index(start)]
        return Part("arc", (start, end) if order[1] == end else (start, order[1], end))

    def facts(self, term: LogicForm) -> list[Fact]:
        if term.head == "Equal":
            return [Equation(*map(self.expression, term.args))]
        names = [arg.head for arg in term.args]
        if term.head == "IsCentreOfCircle":
            return []
        if term.head == "IsDiameterOfCircle":
            return [Relation("diameter", (_segment(names[0]), self._circle(names[1])))]
        if term.head == "IsTangentOfCircle":
            return [Relation("tangent", (_segment(names[0]), self._circle(names[1])))]
        if term.head == "IsMidpointOfArc":
            (circle, start, end), middle = tuple(names[1]), names[0]
            names = [circle + start + middle, circle + middle + end]
        if term.head in ("IsMidpointOfArc", "CongruentBetweenArc"):
            return [Equation(*(Measure("arc", (self._arc(name),)) for name in names))]
        if term.head == "PerpendicularBetweenLine":
            self._turn(names[0] + names[1][0])
        for name in names:
            if term.head == "IsBisectorOfAngle":
                self._turn(name)
            elif len(name) > 2:
                self._turn_around(name)
        if term.head == "ParallelBetweenLine":
            self._turn_around(names[1] + names[0][::-1])
        return _RELATIONS[term.head](*names)

    def expression(self, term: LogicForm) -> Expression:
        if not term.args:
            return parse_expression(term.head.replace("**", "^"))
        if term.head in _OPERATIONS:
            return _OPERATIONS[term.head](*map(self.expression, term.args))
        match = _MEASURE.fullmatch(term.head)
        if not match:
            raise FactError(f"{term.head} is no measure")
        return self._measure(match[1].lower(), match[2], *(arg.head for arg in term.args))

    def _measure(self, quantity: str, shape: str, name: str, other: str = "") -> Expression:
        if shape == "Line":
            return length(*tuple(name))
        if shape == "Angle":
            self._turn(name)
            return angle(*name)
        if shape == "Arc":
            return Measure("arc" if quantity == "measure" else "arc_length", (self._arc(name),))
        if shape == "Circle":
            return Measure(quantity, (self._circle(name),))
        if shape == "Sector":
            corner = (name[1], self.rings[name[0]].center, name[2])
            return Measure(quantity, (Part("sector", corner),))
        if quantity == "ratio":
            other = other[0] + other[:0:-1] if shape.startswith("Mirror") else other
            return Measure("scale", (_polygon(name), _polygon(other)))
        self._turn_around(name)
        if quantity == "height":
            return Measure("distance", (_point(name[0]), _segment(name[1:3])))
        return Measure(quantity, (_polygon(name),))
