"""Measure a problem's quantities on points whose coordinates have unknowns in them."""

from __future__ import annotations

from collections.abc import Mapping
from functools import reduce
from operator import add
from typing import NamedTuple

from geotrace.algebra.expression import Expression, Number, Unknown, calculate
from geotrace.algebra.polynomial import TooIntricateError
from geotrace.figure import plane
from geotrace.figure.problem import Run
from geotrace.solver.derivation.constraining import constant
from geotrace.solver.derivation.quantities import TRIGONOMETRY, Quantities
from geotrace.solver.derivation.rational import RationalFunction
from geotrace.solver.derivation.reckoning import Reckoned
from geotrace.solver.derivation.unknowns import Unknowns


class Vector(NamedTuple):
    """A point's coordinates, or a step from one point to another."""

    x: RationalFunction
    y: RationalFunction

    def dot(self, other: Vector) -> RationalFunction:
        return self.x * other.x + self.y * other.y

    def cross(self, other: Vector) -> RationalFunction:
        return self.x * other.y - self.y * other.x

    def turned(self, by: Vector) -> Vector:
        """Their product as complex numbers."""
        return Vector(self.x * by.x - self.y * by.y, self.x * by.y + self.y * by.x)


class Gauge:
    """The `points` that have been placed, and the problem's own `letters`, by their quantities.

    What is no rational function of the unknowns and their roots, such as an angle that is still
    free, raises `TooIntricateError`.
    """

    def __init__(
        self, quantities: Quantities, unknowns: Unknowns, sizes: Mapping[str, float]
    ) -> None:
        self.quantities, self.sketch, self.unknowns = quantities, quantities.sketch, unknowns
        self.points: dict[str, Vector] = {}
        self.letters: dict[int, RationalFunction] = {}
        for index, quantity in enumerate(quantities):
            if quantity.kind == "letter" and not quantity.expression and quantity.label in sizes:
                unknown = unknowns.new(sizes[quantity.label])
                unknowns.names[unknown] = quantity.label
                self.letters[index] = unknowns.factoring.unknown(unknown)

    def step(self, ends: Run) -> Vector:
        start, end = (self.points[name] for name in ends)
        return Vector(end.x - start.x, end.y - start.y)

    def direction(self, ends: Run) -> Vector:
        """A step along a line, one way or the other, in the smallest terms."""
        factoring, (x, y) = self.unknowns.factoring, self.step(ends)
        if not x.top or not y.top:
            return Vector(
                factoring.constant(int(bool(x.top))), factoring.constant(int(bool(y.top)))
            )
        slope = y / x
        return Vector(factoring.whole(slope.bottom), factoring.whole(slope.top))

    def value(self, expression: Expression) -> RationalFunction:
        def leaf(node: Number | Unknown) -> RationalFunction:
            if isinstance(node, Number):
                return self.unknowns.factoring.constant(Reckoned.of(node.value))
            return self.measure(int(node.name))

        return calculate(expression, leaf, lambda square, _: self.unknowns.sqrt(square))

    def measure(self, index: int) -> RationalFunction:
        quantity, factoring = self.quantities[index], self.unknowns.factoring
        names = quantity.points
        if index in self.quantities.constants:
            return factoring.constant(constant(self.quantities, index))
        if index in self.letters:
            return self.letters[index]
        if quantity.expression is not None:
            return self.value(quantity.expression)
        if not names:
            raise TooIntricateError
        if quantity.kind in ("length", "radius"):
            return self._length(names)
        if quantity.kind == "perimeter":
            return reduce(add, map(self._length, plane.sides(names)))
        if quantity.kind == "area":
            steps = [self.step((names[0], name)) for name in names[1:]]
            twice = reduce(add, map(Vector.cross, steps, steps[1:]))
            return self.unknowns.signed(twice / factoring.constant(2))
        one, other = self.step(names[1::-1]), self.step(names[1:])
        rise, run = self.unknowns.signed(one.cross(other)), one.dot(other)
        if quantity.kind == "tan":
            return rise / run
        if quantity.kind in TRIGONOMETRY:
            arms = self._length(names[1::-1]) * self._length(names[1:])
            return (rise if quantity.kind == "sin" else run) / arms
        return self._angle(rise, run)

    def _angle(self, rise: RationalFunction, run: RationalFunction) -> RationalFunction:
        unknowns = self.unknowns
        square = unknowns.constant(run * run / (run * run + rise * rise))
        if square is None or (number := square.number) is None:
            raise TooIntricateError
        cosine = number.sqrt() * (1 if unknowns.size(run) > 0 else -1)
        return unknowns.factoring.constant(cosine.call("acos"))

    def _length(self, ends: Run) -> RationalFunction:
        """Lengths on one line are shares of one of them, so that they have one root in common."""
        base = tuple(name for name in self.points if name in self.sketch.line(*ends))[:2] or ends
        whole, part = self.step(base), self.step(ends)
        size = self.unknowns.sqrt(whole.dot(whole))
        if set(base) == set(ends):
            return size
        axis = max((0, 1), key=lambda each: abs(self.unknowns.size(whole[each])))
        return self.unknowns.signed(part[axis] / whole[axis]) * size
