"""The quantities that equations speak of, each under one number however it is spelt."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass
from itertools import pairwise

from geotrace.algebra.expression import OPERATIONS, Expression
from geotrace.figure.problem import Run
from geotrace.solver.derivation.sketch import Sketch

TRIGONOMETRY = ("sin", "cos", "tan")
# The power of the figure's scale in each kind of quantity that has one.
DIMENSIONS = {"length": 1, "area": 2}


@dataclass
class Quantity:
    """A length, angle, area, direction, trigonometric ratio, letter, number or term.

    `size` is as the figure has it, for those that it shows. `angle` is a ratio's angle. A number
    is one of the problem's own (`token` says which) or a constant such as π, and has its
    `expression`; a term stands for any other expression, such as the goal. A quantity is
    `asked` if the problem mentions it.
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


class Quantities(list[Quantity]):
    """Every quantity met so far. `constants` holds the values of the plain numbers."""

    def __init__(self, sketch: Sketch) -> None:
        super().__init__()
        self.sketch = sketch
        self.constants: dict[int, float] = {}
        self.ratios: list[int] = []
        self._by_key: dict[Hashable, int] = {}
        self._by_spelling: dict[tuple[str, Run], int] = {}

    def add(self, key: Hashable, quantity: Quantity) -> int:
        index = self._by_key.setdefault(key, len(self))
        if index == len(self):
            self.append(quantity)
            if quantity.kind in TRIGONOMETRY:
                self.ratios.append(index)
        return index

    def find(self, kind: str, names: Run) -> int:
        """The quantity of this kind on these points. Its first spelling becomes its label."""
        index = self._by_spelling.get((kind, names))
        if index is None:
            if kind in TRIGONOMETRY:
                index = self.ratio(kind, self.find("angle", names))
            else:
                index = self.add(*self._measure(kind, names))
            self._by_spelling[kind, names] = index
        return index

    def drawn(self, kind: str, names: Run) -> int | None:
        """The quantity, unless it is an angle or a direction whose lines are not there yet."""
        index = self._by_spelling.get((kind, names))
        if index is not None:
            return index
        needs_lines = kind not in DIMENSIONS
        if needs_lines and not all(self.sketch.joined(*pair) for pair in pairwise(names)):
            return None
        return self.find(kind, names)

    def ratio(self, kind: str, angle: int) -> int:
        of = self[angle]
        size = None if of.size is None else OPERATIONS[kind](of.size)
        label = f"{kind} {of.label}" if " " not in of.label else f"{kind}({of.label})"
        positive = size is not None and size > self.sketch.tolerance
        return self.add((kind, angle), Quantity(kind, label, size, positive, of.points, angle))

    def _measure(self, kind: str, names: Run) -> tuple[Hashable, Quantity]:
        sketch, letters = self.sketch, "".join(names)
        if kind == "length":
            size = sketch.length(*names)
            return frozenset(names), Quantity(kind, letters, size, sketch.apart(*names), names)
        if kind == "angle":
            rays = frozenset(sketch.rays[names[1]].get(end, end) for end in names[::2])
            quantity = Quantity(kind, f"∠{letters}", sketch.angle(*names), points=names)
            return (names[1], rays), quantity
        if kind == "direction":
            line = sketch.line_of.get((names[0], names[1]), names)
            return (kind, line), Quantity(kind, letters, points=names)
        corners = sketch.corners(names)
        sides = frozenset(frozenset((corners[i - 1], name)) for i, name in enumerate(corners))
        label = f"area({'△' * (len(corners) == 3)}{''.join(corners)})"
        size = abs(sketch.signed_area(corners))
        return (kind, sides), Quantity(kind, label, size, size > 0, corners)
