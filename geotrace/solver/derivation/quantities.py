"""The quantities that equations speak of, each under one number however it is spelt."""

from __future__ import annotations

import re
from collections.abc import Hashable
from dataclasses import dataclass
from itertools import pairwise

from geotrace.algebra.expression import OPERATIONS, Expression, evaluate
from geotrace.algebra.real import Real, exactly
from geotrace.figure import plane
from geotrace.figure.facts import Inequality
from geotrace.figure.problem import Run
from geotrace.solver.derivation.sketch import Sketch

TRIGONOMETRY = ("sin", "cos", "tan")
SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
# The power of the figure's scale in each kind of quantity that has one.
DIMENSIONS = {"length": 1, "radius": 1, "perimeter": 1, "area": 2}


def number_label(expression: Expression) -> str:
    return str(expression).replace(" - ", " − ").replace("^2", "²").replace("^3", "³")


@dataclass
class Quantity:
    """A length, radius, angle, area, perimeter, direction, ratio, letter, number or term.

    `size` is as the figure has it, for those that it shows. `angle` is a ratio's angle. A number
    is one of the problem's own (`token` says which) or a constant such as π, and has its
    `expression`; a term stands for any other expression, such as the goal. A quantity is
    `asked` if the problem mentions it. A calculation calls it by its `word`, if it has one.
    `dimension` is the power of the figure's scale in it.
    """

    kind: str
    label: str
    size: float | None = None
    positive: bool = False
    points: Run = ()
    angle: int | None = None
    expression: Expression | None = None
    token: str | None = None
    asked: bool = False
    word: str = ""
    dimension: int = 0

    def __post_init__(self) -> None:
        self.dimension = self.dimension or DIMENSIONS.get(self.kind, 0)


class Quantities(list[Quantity]):
    """Every quantity met so far. `constants` holds the values of the plain numbers.

    `bounds` are the problem's inequalities, with quantities as their leaves.
    """

    def __init__(self, sketch: Sketch) -> None:
        super().__init__()
        self.sketch = sketch
        self.constants: dict[int, float] = {}
        self.ratios: list[int] = []
        self.bounds: list[Inequality] = []
        self._by_key: dict[Hashable, int] = {}
        self.by_spelling: dict[tuple[str, Run], int] = {}

    def add(self, key: Hashable, quantity: Quantity) -> int:
        index = self._by_key.setdefault(key, len(self))
        if index == len(self):
            self.append(quantity)
            if quantity.kind in TRIGONOMETRY:
                self.ratios.append(index)
        return index

    def constant(self, expression: Expression, token: str | None = None) -> int:
        """A plain number: one of the problem's own if it has a token, or else such as π or √3."""
        if not token and (known := self._by_key.get(expression, -1)) in self.constants:
            return known
        label = re.sub(r"\b(sin|cos|tan)\(([\d.]+)\)", r"\1 \2°", number_label(expression))
        label = re.sub(r"\b(sin|cos|tan)\((180|360)/", r"\1(\2°/", label)
        label = re.sub(r"( × )?\(180/π\)$", " × 180°/π", label)
        quantity = Quantity("number", label, expression=expression, token=token)
        index = self.add(token or expression, quantity)
        self.constants[index] = evaluate(expression)
        quantity.positive = self.constants[index] > 0
        return index

    def exact_constants(self) -> dict[int, Real]:
        return {i: exactly(e) for i in self.constants if (e := self[i].expression) is not None}

    def find(self, kind: str, names: Run) -> int:
        """The quantity of this kind on these points. Its first spelling becomes its label."""
        index = self.by_spelling.get((kind, names))
        if index is None:
            if kind in TRIGONOMETRY:
                index = self.ratio(kind, self.find("angle", names))
            else:
                index = self._by_key.get(key := self._key(kind, names))
                index = self.add(key, self._measure(kind, names)) if index is None else index
            self.by_spelling[kind, names] = index
        return index

    def drawn(self, kind: str, names: Run) -> int | None:
        """The quantity, unless its lines are not there yet, or it is a perimeter not asked for."""
        index = self.by_spelling.get((kind, names))
        if index is not None:
            return index
        if kind == "perimeter":
            return self._by_key.get(self._key(kind, names))
        for start, end in () if kind in DIMENSIONS else pairwise(names):
            if end not in self.sketch.rays[start]:
                return None
        return self.find(kind, names)

    def ratio(self, kind: str, angle: int) -> int:
        of = self[angle]
        size = None if of.size is None else OPERATIONS[kind](of.size)
        label = f"{kind} {of.label}" if " " not in of.label else f"{kind}({of.label})"
        positive = size is not None and size > self.sketch.tolerance
        return self.add((kind, angle), Quantity(kind, label, size, positive, of.points, angle))

    def _key(self, kind: str, names: Run) -> Hashable:
        if kind == "length":
            return frozenset(names)
        if kind == "angle":
            rays, start, end = self.sketch.rays[names[1]], names[0], names[2]
            return names[1], frozenset((rays.get(start, start), rays.get(end, end)))
        if kind == "direction":
            return kind, self.sketch.line_of.get((names[0], names[1]), names)
        return kind, frozenset(map(frozenset, plane.sides(self.sketch.corners(names))))

    def _measure(self, kind: str, names: Run) -> Quantity:
        sketch, letters = self.sketch, "".join(names)
        if kind == "length":
            return Quantity(kind, letters, sketch.length(*names), sketch.apart(*names), names)
        if kind == "angle":
            return Quantity(kind, f"∠{letters}", sketch.angle(*names), points=names)
        if kind == "direction":
            return Quantity(kind, letters, points=names)
        corners = sketch.corners(names)
        label = f"{kind}({'△' * (len(corners) == 3)}{''.join(corners)})"
        if kind == "area":
            size = abs(sketch.signed_area(corners))
        else:
            size = sum(sketch.length(*side) for side in plane.sides(corners))
        return Quantity(kind, label, size, size > 0, corners)
