"""A figure being drawn: its ink, the names of its points, and the record of what was put where."""

from __future__ import annotations

import cmath
import math
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from random import Random
from typing import NamedTuple

import numpy as np

from geotrace.dataset_builders.scene import SAME, Scene, SceneCircle, SceneLine
from geotrace.dataset_builders.textbook.lettering import EM, FontFamily, set_text
from geotrace.dataset_builders.textbook.look import Color, Look
from geotrace.dataset_builders.textbook.page import Path, TextbookPage, box_of
from geotrace.figure.figure import Mark, Text, TextRole
from geotrace.figure.plane import unit
from geotrace.figure.trace import Symbol, SymbolKind


class EmptyCorner(NamedTuple):
    """An angle with no line inside it. The phase rises from `first` to `second`."""

    first: complex
    vertex: complex
    second: complex

    @property
    def degrees(self) -> float:
        ratio = (self.second - self.vertex) / (self.first - self.vertex)
        return math.degrees(cmath.phase(ratio)) % 360

    @property
    def arms(self) -> tuple[complex, complex]:
        return unit(self.first - self.vertex), unit(self.second - self.vertex)

    @property
    def reach(self) -> float:
        return min(abs(self.first - self.vertex), abs(self.second - self.vertex))


class Lettering(NamedTuple):
    text: str
    mask: np.ndarray
    size: complex

    def clearance(self, direction: complex | np.ndarray) -> np.ndarray:
        """How far its centre must stand from a line with this normal for it not to cross."""
        way = np.asarray(direction)
        return (abs(way.real) * self.size.real + abs(way.imag) * self.size.imag) / 2


@dataclass
class Draft:
    scene: Scene
    look: Look
    page: TextbookPage
    rng: Random
    nodes: list[complex]
    names: dict[complex, str]
    lettered: list[complex]
    arrowheads: bool
    symbols: list[Symbol] = field(default_factory=list)
    texts: list[Text] = field(default_factory=list)
    marks: list[Mark] = field(default_factory=list)
    facts: list[str] = field(default_factory=list)
    arc_radii: dict[EmptyCorner, float] = field(default_factory=dict)

    @cached_property
    def runs(self) -> list[SceneLine]:
        return self.scene.runs()

    @cached_property
    def stops(self) -> list[list[complex]]:
        """The nodes of each run, in order."""
        return [
            sorted(filter(run.holds, self.nodes), key=lambda p: abs(p - run.start))
            for run in self.runs
        ]

    @cached_property
    def pieces(self) -> list[tuple[complex, complex]]:
        """The parts of the runs between one node and the next, open ends left out."""
        tips = [
            e for r in self.runs for e, tip in zip((r.start, r.end), r.arrows, strict=True) if tip
        ]
        return [
            piece
            for stops in self.stops
            for piece in pairwise(stops)
            if all(abs(end - tip) > SAME for end in piece for tip in tips)
        ]

    @cached_property
    def corners(self) -> list[EmptyCorner]:
        arms: dict[complex, list[complex]] = {}
        for stops in self.stops:
            for k, node in enumerate(stops):
                for side in (stops[:k][::-1], stops[k + 1 :]):
                    if side:
                        end = next((p for p in side if p in self.lettered), side[0])
                        arms.setdefault(node, []).append(end)
        found = []
        for vertex, ends in arms.items():
            ends.sort(key=lambda end: cmath.phase(end - vertex))
            found += [EmptyCorner(a, vertex, b) for a, b in pairwise([*ends, ends[0]])]
        return [corner for corner in found if 10 < corner.degrees < 170]

    def named(self, *points: complex) -> tuple[str, ...]:
        return tuple(self.names[point] for point in points)

    def spell(self, *points: complex) -> str:
        return "".join(self.named(*points))

    def chance(self, textbook: float, exam: float, worksheet: float | None = None) -> bool:
        if self.look.worksheet and worksheet is not None:
            return self.rng.random() < worksheet
        return self.rng.random() < (exam if self.look.exam else textbook)

    def only_on_worksheets(self, chance: float) -> bool:
        return self.look.worksheet and self.rng.random() < chance

    def note(self, kind: SymbolKind, path: Path, pad: float = 0, count: int = 1) -> None:
        self.symbols.append(Symbol(kind, box_of(path, pad), count))

    def set(self, text: str, scale: float = 1, face: FontFamily | None = None) -> Lettering:
        mask = set_text(text, face or self.look.typeface)
        return Lettering(text, mask, complex(*mask.shape[::-1]) * self.look.em * scale / EM)

    def room_for(self, lettering: Lettering, centers: np.ndarray) -> complex | None:
        """The first of these centres at which the writing touches nothing."""
        free = self.page.crowding(centers, lettering.size, self.look.weight / 2 + 0.5) == 0
        return complex(centers[free.argmax()]) if free.any() else None

    def write(
        self, lettering: Lettering, center: complex, role: TextRole, *points: complex
    ) -> None:
        box = self.page.write(lettering.mask, center, lettering.size, self.look.text_ink)
        self.symbols.append(Symbol("text", box))
        self.texts.append(Text(lettering.text, box, role, self.named(*points)))

    def arrowhead(
        self, tip: complex, direction: complex, length: float, color: Color
    ) -> list[complex]:
        """Draw a head that points along `direction`, and give its outline."""
        outline = [tip + direction * length * p for p in (0, -1 + 0.36j, -0.82, -1 - 0.36j)]
        if self.look.open_heads:
            outline = [tip + direction * length * p for p in (-0.7 + 0.5j, 0, -0.7 - 0.5j)]
            for barb in pairwise(outline):
                self.page.stroke(barb, self.look.weight, color)
        else:
            self.page.solid(outline, color)
        return outline

    def dot(self, center: complex, radius: float, color: Color) -> None:
        self.page.solid(SceneCircle(center, center + radius).path(24), color)
        self.note("dot", [center], radius)
