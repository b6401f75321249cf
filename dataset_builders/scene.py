"""The geometry of a generated figure, before it has a size, a style or any writing."""

from __future__ import annotations

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations, pairwise

import numpy as np

from geotrace.figure.geometry import Arc, Circle, Segment
from geotrace.figure.plane import as_point, between, cross, cut, meet, sides, towards, unit

# Constructions are exact, so anything closer than this, in any unit used here, is the same place.
SAME = 1e-4


@dataclass(frozen=True)
class SceneLine:
    start: complex
    end: complex
    dashed: bool = False
    arrows: tuple[bool, bool] = (False, False)

    def local(self, point: complex) -> complex:
        """A point as (distance along the line from its start) + i (distance off it)."""
        step = self.end - self.start
        return (point - self.start) * abs(step) / step

    @property
    def length(self) -> float:
        return abs(self.end - self.start)

    def holds(self, point: complex) -> bool:
        local = self.local(point)
        return abs(local.imag) < SAME and -SAME < local.real < self.length + SAME

    def segment(self) -> Segment:
        return Segment(as_point(self.start), as_point(self.end), self.dashed, self.arrows)


@dataclass(frozen=True)
class SceneCircle:
    """A circle, or the arc that runs `sweep` degrees of rising phase from the point `start`."""

    center: complex
    start: complex
    sweep: float = 360
    dashed: bool = False

    @property
    def radius(self) -> float:
        return abs(self.start - self.center)

    @property
    def end(self) -> complex:
        return self.center + (self.start - self.center) * towards(self.sweep)

    def holds(self, point: complex) -> bool:
        if abs(abs(point - self.center) - self.radius) > SAME:
            return False
        phase = math.degrees(cmath.phase((point - self.center) / (self.start - self.center)))
        return (phase + SAME) % 360 <= self.sweep + 2 * SAME

    def path(self, step: float = 4) -> np.ndarray:
        """Points along it, `step` degrees apart at most."""
        count = math.ceil(self.sweep / step)
        phases = np.arange(count + 1) * (1j * math.radians(self.sweep) / count)
        return self.center + (self.start - self.center) * np.exp(phases)

    def shape(self) -> Circle | Arc:
        """The same curve in a picture, whose y runs down."""
        if self.sweep == 360:
            return Circle(as_point(self.center), self.radius, self.dashed)
        start = round(-math.degrees(cmath.phase(self.end - self.center)), 6) % 360
        return Arc(as_point(self.center), self.radius, start, start + self.sweep, self.dashed)


@dataclass
class Scene:
    """`points` are those that deserve a letter. A fill is an outline followed by its holes."""

    points: list[complex] = field(default_factory=list)
    lines: list[SceneLine] = field(default_factory=list)
    rounds: list[SceneCircle] = field(default_factory=list)
    fills: list[list[np.ndarray]] = field(default_factory=list)

    def mark(self, *points: complex) -> None:
        for point in points:
            if all(abs(point - known) > SAME for known in self.points):
                self.points.append(point)

    def join(self, *points: complex, dashed: bool = False) -> None:
        """Draw from each point to the next, and give them all letters."""
        self.mark(*points)
        self.lines += [SceneLine(a, b, dashed) for a, b in pairwise(points) if abs(a - b) > SAME]

    def polygon(self, *corners: complex, dashed: bool = False) -> None:
        self.mark(*corners)
        self.lines += [SceneLine(a, b, dashed) for a, b in sides(corners)]

    def extend(self, start: complex, end: complex, before: float, after: float) -> None:
        """Draw a line that runs on by these lengths past two points, with open ends."""
        step = unit(end - start)
        self.lines.append(
            SceneLine(start - before * step, end + after * step, arrows=(before > 0, after > 0))
        )

    def circle(self, center: complex, radius: float) -> None:
        self.rounds.append(SceneCircle(center, center + radius))

    def fill(self, *outlines: Sequence[complex] | np.ndarray) -> None:
        self.fills.append([np.asarray(outline, complex) for outline in outlines])

    def joined(self, first: complex, second: complex) -> bool:
        return any(run.holds(first) and run.holds(second) for run in self.runs())

    def runs(self) -> list[SceneLine]:
        """The lines merged into whole straight runs. A run is dashed if all its parts are."""
        runs: list[SceneLine] = []
        for line in self.lines:
            apart = []
            for run in runs:
                union = _union(line, run)
                if union:
                    line = union
                else:
                    apart.append(run)
            runs = [*apart, line]
        return runs

    def nodes(self) -> list[complex]:
        """The marked points, then every other end and crossing."""
        runs = self.runs()
        found = Scene(list(self.points))
        for run in runs:
            found.mark(run.start, run.end)
        for a, b in combinations(runs, 2):
            if abs(cross(unit(a.end - a.start), unit(b.end - b.start))) > SAME:
                point = meet(a.start, a.end, b.start, b.end)
                if a.holds(point) and b.holds(point):
                    found.mark(point)
        for curve in self.rounds:
            if curve.sweep < 360:
                found.mark(curve.start, curve.end)
            for run in runs:
                points = cut(run.start, run.end, curve.center, curve.radius)
                found.mark(*(p for p in points if run.holds(p) and curve.holds(p)))
        for first, second in combinations(self.rounds, 2):
            gap = second.center - first.center
            if abs(gap) > SAME:
                share = 0.5 + (first.radius**2 - second.radius**2) / (2 * abs(gap) ** 2)
                chord = between(first.center, second.center, share)
                points = cut(chord, chord + gap * 1j, first.center, first.radius)
                found.mark(*(p for p in points if first.holds(p) and second.holds(p)))
        return found.points

    def bounds(self) -> tuple[complex, complex]:
        ends = [end for line in self.lines for end in (line.start, line.end)]
        spots = np.concatenate([self.points + ends, *(curve.path(10) for curve in self.rounds)])
        return (
            complex(spots.real.min(), spots.imag.min()),
            complex(spots.real.max(), spots.imag.max()),
        )

    @property
    def size(self) -> float:
        low, high = self.bounds()
        return max((high - low).real, (high - low).imag)

    def moved(self, factor: complex = 1, shift: complex = 0, flip: bool = False) -> Scene:
        """A copy, flipped top to bottom if asked, then multiplied and shifted."""

        def move(spot: complex) -> complex:
            return (spot.conjugate() if flip else spot) * factor + shift

        return Scene(
            [move(point) for point in self.points],
            [
                SceneLine(move(old.start), move(old.end), old.dashed, old.arrows)
                for old in self.lines
            ],
            [
                replace(
                    curve, center=move(curve.center), start=move(curve.end if flip else curve.start)
                )
                for curve in self.rounds
            ],
            [[(o.conj() if flip else o) * factor + shift for o in fill] for fill in self.fills],
        )

    def add(self, other: Scene) -> None:
        self.mark(*other.points)
        self.lines += other.lines
        self.rounds += other.rounds
        self.fills += other.fills

    def legible(self, gap: float) -> bool:
        """Whether its points and lines keep `gap`, a share of its size, apart."""
        least = gap * self.size
        if any(abs(a - b) < least for a, b in combinations(self.points, 2)):
            return False
        runs = self.runs()
        for run in runs:
            if run.length < 1.3 * least:
                return False
            for other in runs:
                a, b = run.local(other.start), run.local(other.end)
                beside = max(a.real, b.real) > -least and min(a.real, b.real) < run.length + least
                if other is not run and beside and max(abs(a.imag), abs(b.imag)) < least:
                    return False
            for point in self.points:
                local = run.local(point)
                if 0 < local.real < run.length and SAME < abs(local.imag) < least / 2:
                    return False
        return True


def _union(first: SceneLine, second: SceneLine) -> SceneLine | None:
    a = first.local(second.start)
    if abs(a.imag) > SAME:
        return None
    b = first.local(second.end)
    if abs(b.imag) > SAME or max(a.real, b.real) < -SAME:
        return None
    if min(a.real, b.real) > first.length + SAME:
        return None
    ends = [
        (0.0, first.start, first.arrows[0]),
        (first.length, first.end, first.arrows[1]),
        (a.real, second.start, second.arrows[0]),
        (b.real, second.end, second.arrows[1]),
    ]
    low, high = min(ends, key=lambda end: end[0]), max(ends, key=lambda end: end[0])
    return SceneLine(low[1], high[1], first.dashed and second.dashed, (low[2], high[2]))
