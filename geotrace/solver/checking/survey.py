"""A built figure, and the plain tools that measure it.

Only what a mention means is shared with the lowering. Nothing here uses its formulas or the
plane-geometry kit: a curve is walked in small steps, and an area is summed under its outline.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from geotrace.algebra.expression import Part
from geotrace.figure.drawing import Round
from geotrace.figure.outlines import Edge, Loop
from geotrace.solver.resolved import Resolved

# An arc is walked in this many steps, which loses under a millionth of a disc's area.
ARC_STEPS = 4000


class Disc(NamedTuple):
    center: complex
    radius: float


def degrees_between(first: complex, second: complex) -> float:
    """The angle between two directions, from the chord between their unit vectors."""
    one, other = first / abs(first), second / abs(second)
    return 2 * math.degrees(math.atan2(abs(one - other), abs(one + other)))


def offset(spot: complex, start: complex, end: complex) -> float:
    """A point's distance from a line: positive on its left."""
    step, reach = end - start, spot - start
    return (step.real * reach.imag - step.imag * reach.real) / abs(step)


def share(spot: complex, start: complex, end: complex) -> float:
    """How far along a segment a point is: 0 at its start, and 1 at its end."""
    return (1 + (abs(spot - start) ** 2 - abs(spot - end) ** 2) / abs(end - start) ** 2) / 2


def area_under(path: Sequence[complex] | np.ndarray) -> float:
    """The area between a path and the x axis. Round a loop it is the area on the loop's left."""
    spots = np.asarray(path)
    return -float(np.diff(spots.real) @ (spots.imag[1:] + spots.imag[:-1])) / 2


def enclosed(polygon: Sequence[complex]) -> float:
    return area_under([spot - polygon[0] for spot in (*polygon, polygon[0])])


def side_lengths(polygon: Sequence[complex]) -> list[float]:
    return [abs(polygon[i] - polygon[i - 1]) for i in range(len(polygon))]


def edges_round(polygon: Sequence[complex]) -> list[tuple[complex, complex]]:
    return [(polygon[i - 1], spot) for i, spot in enumerate(polygon)]


def corner_angles(polygon: Sequence[complex]) -> list[float]:
    """The angle at each vertex, in order, up to 180 degrees."""
    count = len(polygon)
    return [
        degrees_between(polygon[i - 1] - spot, polygon[(i + 1) % count] - spot)
        for i, spot in enumerate(polygon)
    ]


def disc_through(spots: Sequence[complex]) -> Disc:
    """The circle that passes nearest to some points."""
    at = np.array(spots) - spots[0]
    rows = np.column_stack([2 * at.real, 2 * at.imag, np.ones(len(at))])
    x, y, _ = np.linalg.lstsq(rows, np.abs(at) ** 2, rcond=None)[0]
    return Disc(spots[0] + complex(x, y), float(np.abs(at - complex(x, y)).mean()))


class Survey:
    """The points of a built figure, looked up by the parts that name them.

    `pi_share` is the value that the problem gives π, over its true one.
    """

    def __init__(self, built: Resolved) -> None:
        assert built.parts is not None
        self.parts, self.unknowns = built.parts, built.unknowns
        self.drawing = built.parts.drawing
        self.spots = {name: complex(x, -y) for name, (x, y) in built.points.items()}
        self.pi_share = float(self.drawing.problem.pi or math.pi) / math.pi

    def at(self, names: Iterable[str]) -> list[complex]:
        return [self.spots[name] for name in names]

    def point(self, part: Part) -> complex:
        return self.spots[part.names[0]]

    def line(self, part: Part) -> list[complex]:
        return self.at(self.parts.line(part))

    def direction(self, part: Part) -> complex:
        start, end = self.line(part)
        return end - start

    def polygon(self, part: Part) -> list[complex]:
        return self.at(self.parts.polygon(part))

    def disc(self, circle: Round) -> Disc:
        center = self.spots[circle.center]
        return Disc(center, max(abs(spot - center) for spot in self.at(circle.points)))

    def discs(self, part: Part) -> list[Disc]:
        """Every circle that a part could be."""
        if len(part.names) > 2:
            return [disc_through(self.at(part.names))]
        if len(part.names) == 2:
            center, rim = self.at(part.names)
            return [Disc(center, abs(rim - center))]
        return [self.disc(c) for c in self.drawing.circles if part.names in ((), (c.center,))]

    def sweep(self, arc: Edge) -> float:
        """An arc's degrees, anticlockwise, going round the way that it is drawn."""
        assert arc.circle is not None
        if arc.start == arc.end:
            return math.copysign(360, arc.sweep)
        start, center, end = self.at((arc.start, arc.circle.center, arc.end))
        short = degrees_between(start - center, end - center)
        is_short = offset(end, center, start) * arc.sweep > 0
        return math.copysign(short if is_short else 360 - short, arc.sweep)

    def walk(self, edge: Edge) -> np.ndarray:
        """Points along an edge, close enough together to stand for it."""
        if edge.circle is None:
            return np.array(self.at((edge.start, edge.end)))
        center, radius = self.disc(edge.circle)
        arm = self.spots[edge.start] - center or radius
        return center + arm * np.exp(1j * np.linspace(0, math.radians(self.sweep(edge)), ARC_STEPS))

    def length(self, edge: Edge) -> float:
        return float(np.abs(np.diff(self.walk(edge))).sum()) * (self.pi_share if edge.circle else 1)

    def area(self, loops: Sequence[Loop]) -> float:
        total, origin = 0.0, self.spots[loops[0][0].start]
        for edge in (edge for loop in loops for edge in loop):
            path = self.walk(edge) - origin
            total += area_under(path)
            if edge.circle:
                center = [self.spots[edge.circle.center] - origin]
                total += (self.pi_share - 1) * area_under(np.concatenate([center, path, center]))
        return total
