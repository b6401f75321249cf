"""How far a drawing is from showing a fact, which decides between the fact's readings."""

from __future__ import annotations

import math

from geotrace.algebra.expression import Expression, Measure, evaluate, is_constant, walk
from geotrace.errors import FactError
from geotrace.figure import plane
from geotrace.figure.facts import Equation, Fact, Inequality, parts_of
from geotrace.figure.kinds import LINES


def measured(expression: Expression, spots: plane.Spots) -> float | None:
    """The value in a drawing of an expression over lengths, angles and areas, if it has one."""
    values: dict[Expression, float] = {}
    for node in walk(expression):
        if isinstance(node, Measure):
            at = [spots[name] for name in node.args[0].points]
            if node.kind == "length" and len(at) == 2:
                values[node] = abs(at[0] - at[1])
            elif node.kind == "angle" and len(at) == 3:
                values[node] = abs(plane.turn(*at))
            elif node.kind == "turn":
                values[node] = plane.turn(*at)
            elif node.kind == "area" and node.args[0].kind == "polygon" and at:
                values[node] = abs(plane.signed_area(at))
    try:
        return evaluate(expression, values)
    except FactError:
        return None


def misfit(fact: Fact, spots: plane.Spots) -> float:
    """The error in degrees, or its like, of a fact that needs no scale; 0 for any other."""
    if isinstance(fact, Equation):
        return _equation_misfit(fact, spots)
    if isinstance(fact, Inequality):
        left, right = measured(fact.left, spots), measured(fact.right, spots)
        is_size = any(part.kind != "angle" for part in parts_of(fact))
        return 0.0 if left is None or right is None or is_size else max(0.0, left - right)
    at = [[spots[name] for name in part.points] for part in fact.args]
    sizes = [len(points) for points in at]
    if fact.kind in ("parallel", "perpendicular") and sizes == [2, 2]:
        slant = plane.slant(at[0][1] - at[0][0], at[1][1] - at[1][0])
        return slant if fact.kind == "parallel" else 90 - slant
    if fact.kind in ("on", "midpoint") and sizes == [1, 2] and fact.args[1].kind in LINES:
        spot = plane.along(at[0][0], *at[1])
        share = min(1.0, max(0.0, spot.real)) if fact.args[1].kind == "segment" else spot.real
        return 120 * abs(spot - (0.5 if fact.kind == "midpoint" else share))
    if fact.kind == "bisects" and sizes == [2, 3]:
        start, vertex, end = at[1]
        middle = sum((arm - vertex) / (abs(arm - vertex) or 1) for arm in (start, end))
        return plane.slant(middle or 1j * (start - vertex), at[0][1] - at[0][0])
    if fact.kind in ("similar", "congruent") and sizes[0] == sizes[1] > 0:
        corners = zip(*map(plane.corners, at), strict=True)
        return max(abs(abs(plane.turn(*a)) - abs(plane.turn(*b))) for a, b in corners)
    if fact.kind in ("parallelogram", "rectangle", "rhombus", "square") and sizes == [4]:
        a, b, c, d = at[0]
        return abs(plane.turn(b - a, 0, c - d)) + abs(plane.turn(d - a, 0, c - b))
    return 0.0


def _equation_misfit(fact: Equation, spots: plane.Spots) -> float:
    left, right = measured(fact.left, spots), measured(fact.right, spots)
    if left is None or right is None:
        return 0.0
    nodes = [*walk(fact.left), *walk(fact.right)]
    if all(node.kind == "angle" for node in nodes if isinstance(node, Measure)):
        return abs(left - right)
    if is_constant(fact.left) or is_constant(fact.right) or min(left, right) <= 0:
        return 0.0
    return math.degrees(abs(math.log(left / right)))
