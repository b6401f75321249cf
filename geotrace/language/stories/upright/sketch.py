"""A drawing of columns that stand on level ground."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

from geotrace.algebra.expression import Part
from geotrace.figure.facts import Relation
from geotrace.figure.geometry import Point
from geotrace.language.discourse import Discourse, segment

STEP = 100.0  # the sketch's pixels between two things, and between two levels
_LEVEL = "the ground is level and heights are vertical"


@dataclass
class Elevation:
    """Points by how far along and how high they are, and the lines between them."""

    state: Discourse
    spots: dict[str, Point] = field(default_factory=dict)
    lines: list[tuple[str, ...]] = field(default_factory=list)

    def at(self, x: float, y: float, letter: str = "") -> str:
        spot = Point(x, y)
        name = next((name for name, other in self.spots.items() if other == spot), None)
        name = name or letter or self.state.new_point()
        self.spots[name] = spot
        return name

    def join(self, *names: str) -> None:
        if not any(set(names) <= set(line) for line in self.lines):
            self.lines = [line for line in self.lines if not set(line) <= set(names)]
            self.lines.append(names)

    def level(self, low: str, high: str) -> str:
        """The point in the column of `high` that is level with `low`."""
        height = self.spots[low].y
        corner = self.at(self.spots[high].x, height)
        if height:
            feet = [self.at(self.spots[name].x, 0) for name in (corner, low)]
            self.join(*self._row(height))
            frame = Part("polygon", (low, corner, *feet))
            self.state.assume(Relation("rectangle", (frame,)), because=_LEVEL)
        return corner

    def _row(self, height: float) -> list[str]:
        row = [name for name, spot in self.spots.items() if spot.y == height]
        return sorted(row, key=lambda name: self.spots[name].x)

    def finish(self, *grounds: Sequence[str]) -> None:
        """Draw the ground, or its separate stretches, and the columns. Hand the drawing over."""
        for ground in grounds or [self._row(0)]:
            self.join(*ground)
            for foot in ground:
                self._raise(foot, ground[0] if foot != ground[0] else ground[-1])
        self.state.sketch = {n: Point(x * STEP, -y * STEP) for n, (x, y) in self.spots.items()}
        self.state.runs = tuple(self.lines)

    def _raise(self, foot: str, along: str) -> None:
        column = [name for name, spot in self.spots.items() if spot.x == self.spots[foot].x]
        if len(column) > 1:
            column.sort(key=lambda name: self.spots[name].y)
            self.join(*column)
            upright, ground = segment(column[-1], foot), segment(foot, along)
            self.state.assume(Relation("perpendicular", (upright, ground)), because=_LEVEL)
