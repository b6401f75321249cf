"""Figures by the Slow Perception paper's recipe for SP-1, drawn with Matplotlib."""

from __future__ import annotations

import cmath
import math
import string
from collections.abc import Callable
from functools import cache
from random import Random

import cv2
import numpy as np
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.path import Path
from matplotlib.textpath import TextPath
from matplotlib.transforms import Affine2D
from PIL import Image

from geotrace.dataset_builders.sample import Sample
from geotrace.dataset_builders.scene import SAME, Scene, SceneLine
from geotrace.figure.figure import Figure, NamedPoint, Text
from geotrace.figure.geometry import Box, Circle
from geotrace.figure.plane import (
    as_point,
    between,
    circumcenter,
    incenter,
    meet,
    sides,
    towards,
    unit,
)
from geotrace.figure.trace import Symbol, Trace

# The paper gives these.
ADDED_POINTS = (1, 6)
DPI_RANGE, FIXED_DPI = (36, 300), 96
# It leaves these open.
INCHES = 4
CHANCE_OF_ADDING, CHANCE_OF_EXTENSION = 0.7, 0.2
CHANCE_OF_INCIRCLE, CHANCE_OF_CIRCUMCIRCLE = 0.15, 0.15
CHANCE_OF_LABELS, CHANCE_OF_DASHES = 0.7, 0.12
LINE_WIDTH_POINTS = (0.8, 3.0)
# Matplotlib's own dash and gap, in line widths.
DASHES = (3.7, 1.6)
FRACTION_WEIGHTS = {1 / 2: 4, 1 / 3: 1.5, 2 / 3: 1.5, None: 3}
# Added points and lines keep this share of the figure's size from the others.
LEGIBLE = 0.03

Colour = tuple[float, float, float]
BLACK: Colour = (0, 0, 0)

# The top left and top right corners over the base from 0 to 1, given a height and two insets.
QUADRILATERALS: dict[str, Callable[[complex, float, float], tuple[complex, complex]]] = {
    "square": lambda h, a, b: (1j, 1 + 1j),
    "rectangle": lambda h, a, b: (h, 1 + h),
    "parallelogram": lambda h, a, b: (a + h, 1 + a + h),
    "rhombus": lambda h, a, b: (unit(a + h), 1 + unit(a + h)),
    "trapezoid": lambda h, a, b: (a + h, 1 - b + h),
    "isosceles trapezoid": lambda h, a, b: (a + h, 1 - a + h),
    "right trapezoid": lambda h, a, b: (h, 1 - b + h),
    "other": lambda h, a, b: (a - 0.2 + h, 1.1 - b + h * (1.15 + b)),
}


def draw_paper_figure(seed: int, index: int, mode: str = "RGB") -> Sample:
    """Figure number `index` of the series `seed`. Every fourth is drawn at 96 DPI.

    It is black on white, so the Pillow `mode` "L" loses nothing.
    """
    rng = Random(f"sp1 {seed} {index}")
    dpi = FIXED_DPI if index % 4 == 3 else rng.randint(*DPI_RANGE)
    side = INCHES * dpi
    scene = compose_scene(rng).moved(towards(rng.choice([0, 0, rng.uniform(0, 360)])), flip=True)
    scene = scene.moved(side * rng.uniform(0.55, 0.8) / scene.size)
    low, high = scene.bounds()
    wander = complex(rng.uniform(-1, 1), rng.uniform(-1, 1)) * 0.02 * side
    return _draw(scene.moved(shift=side * (0.5 + 0.5j) + wander - (low + high) / 2), dpi, mode, rng)


def compose_scene(rng: Random) -> Scene:
    """A quadrilateral with a corner deleted or points added, and perhaps circles."""
    shape = rng.choice(list(QUADRILATERALS.values()))
    left, right = shape(rng.uniform(0.4, 0.9) * 1j, rng.uniform(0.1, 0.4), rng.uniform(0.1, 0.4))
    corners = [0j, 1 + 0j, right, left]
    adding = rng.random() < CHANCE_OF_ADDING
    if not adding and rng.random() < 0.5:
        del corners[rng.randrange(4)]
    scene = Scene()
    scene.polygon(*corners)
    wanted = len(corners) + (rng.randint(*ADDED_POINTS) if adding else 0)
    for _ in range(20 * wanted):
        if len(scene.points) == wanted:
            break
        richer = _with_point(scene, corners, rng)
        if richer.legible(LEGIBLE):
            scene = richer
    if rng.random() < CHANCE_OF_INCIRCLE:
        scene.circle(*_incircle(corners))
    if rng.random() < CHANCE_OF_CIRCUMCIRCLE:
        center = circumcenter(*corners[:3])
        scene.circle(center, abs(center - corners[0]))
    return scene


def _with_point(scene: Scene, corners: list[complex], rng: Random) -> Scene:
    richer = scene.moved()
    start, end = rng.sample(rng.choice(sides(corners)), 2)
    fraction = rng.choices(list(FRACTION_WEIGHTS), list(FRACTION_WEIGHTS.values()))[0]
    beyond = rng.random() < CHANCE_OF_EXTENSION
    point = between(start, end, beyond + (fraction or rng.uniform(0.15, 0.85)))
    if beyond:
        richer.join(end, point)
    others = [p for p in scene.points if abs(SceneLine(start, end).local(p).imag) > SAME]
    for other in rng.sample(others, rng.randint(1, 2)):
        if not richer.joined(point, other):
            richer.join(point, other, dashed=rng.random() < CHANCE_OF_DASHES)
    return richer


def _incircle(corners: list[complex]) -> tuple[complex, float]:
    """The largest circle inside that touches three sides: the inscribed one, if there is one."""
    if len(corners) == 3:
        centers = [incenter(*corners)]
    else:
        ring = [corners[k - 1 :] + corners[: k - 1] for k in range(4)]
        bisectors = [(b, b + unit(a - b) + unit(c - b)) for a, b, c, _ in ring]
        centers = [meet(*bisectors[k - 1], *bisectors[k]) for k in range(4)]
    circles = [
        (center, min(SceneLine(a, b).local(center).imag for a, b in sides(corners)))
        for center in centers
    ]
    return max(circles, key=lambda circle: circle[1])


@cache
def _glyph(letter: str) -> tuple[Path, complex]:
    """A capital's outline, one em high and centred on the origin, and its half extents."""
    outline = TextPath((0, 0), letter, size=1)
    box = outline.get_extents()
    centred = outline.transformed(Affine2D().translate(*-box.get_points().mean(0)))
    return centred, complex(box.width, box.height) / 2


def _draw(scene: Scene, dpi: int, mode: str, rng: Random) -> Sample:
    """Paths go straight to Matplotlib's renderer, since its artists cost four times as much."""
    side = INCHES * dpi
    renderer = RendererAgg(side, side, dpi)
    pen = renderer.new_gc()
    pen.set_snap(False)

    def paint(path: Path, spot: complex, scale: complex, fill: Colour | None = None) -> None:
        place = [[scale.real, 0, spot.real], [0, scale.imag, side - spot.imag], [0, 0, 1]]
        renderer.draw_path(pen, path, Affine2D(np.array(place)), fill)

    width = rng.uniform(*LINE_WIDTH_POINTS)
    pen.set_linewidth(width)
    for curve in scene.rounds:
        paint(Path.unit_circle(), curve.center, curve.radius * (1 + 1j))
    for line in scene.lines:
        pen.set_dashes(0, [width * part for part in DASHES] if line.dashed else None)
        pen.set_capstyle("butt" if line.dashed else "round")
        paint(Path([as_point(line.start), as_point(line.end)]), 0j, 1 - 1j)
    pen.set_linewidth(0)
    labelled, em = rng.random() < CHANCE_OF_LABELS, rng.uniform(10, 16) * dpi / 72
    letters = rng.sample(string.ascii_uppercase, len(scene.points))
    points, texts = [], []
    for number, (point, name) in enumerate(zip(scene.points, letters, strict=True), 1):
        points.append(NamedPoint(name if labelled else f"P{number}", *as_point(point), labelled))
        if labelled:
            spot = point + _open_side(scene, point) * em * 0.8
            outline, half = _glyph(name)
            paint(outline, spot, em * (1 + 1j), BLACK)
            box = Box(*as_point(spot - half * em), *as_point(spot + half * em))
            texts.append(Text(name, box, "label", (name,)))
    coverage = cv2.extractChannel(np.asarray(renderer.buffer_rgba()), 3)
    image = Image.fromarray(cv2.bitwise_not(coverage, coverage))
    segments = tuple(run.segment() for run in scene.runs())
    circles = tuple(Circle(as_point(curve.center), curve.radius) for curve in scene.rounds)
    symbols = tuple(Symbol("text", text.box) for text in texts)
    figure = Figure(side, side, tuple(points), segments, circles, texts=tuple(texts))
    return Sample(image.convert(mode), Trace(segments, circles, symbols=symbols), figure)


def _open_side(scene: Scene, point: complex) -> complex:
    """The middle of the widest gap between the lines at a point."""
    ends = [end for line in scene.lines if line.holds(point) for end in (line.start, line.end)]
    phases = sorted(cmath.phase(end - point) for end in ends if abs(end - point) > SAME)
    gaps = zip(phases, [*phases[1:], phases[0] + math.tau], strict=True)
    return cmath.rect(1, sum(max(gaps, key=lambda gap: gap[1] - gap[0])) / 2)
