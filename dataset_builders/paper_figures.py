"""Figures by the Slow Perception paper's recipe for SP-1, drawn with Matplotlib."""

from __future__ import annotations

import cmath
import math
import string
from collections.abc import Callable
from functools import cache
from random import Random

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure as Plot
from matplotlib.lines import Line2D
from matplotlib.patches import Circle as Ring
from matplotlib.text import Text as Letter
from PIL import Image

from geotrace.dataset_builders.plane import (
    along,
    as_point,
    circumcenter,
    incenter,
    meet,
    sides,
    turn,
    unit,
)
from geotrace.dataset_builders.sample import Sample
from geotrace.dataset_builders.scene import SAME, Line, Scene
from geotrace.figure.figure import Figure, NamedPoint, Text
from geotrace.figure.geometry import Box, Circle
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
FRACTION_WEIGHTS = {1 / 2: 4, 1 / 3: 1.5, 2 / 3: 1.5, None: 3}
# Added points and lines keep this share of the figure's size from the others.
LEGIBLE = 0.03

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


def draw_paper_figure(seed: int, index: int) -> Sample:
    """Figure number `index` of the series `seed`. Every fourth is drawn at 96 DPI."""
    rng = Random(f"sp1 {seed} {index}")
    dpi = FIXED_DPI if index % 4 == 3 else rng.randint(*DPI_RANGE)
    side = INCHES * dpi
    scene = compose_scene(rng).moved(turn(rng.choice([0, 0, rng.uniform(0, 360)])), flip=True)
    scene = scene.moved(side * rng.uniform(0.55, 0.8) / scene.size)
    low, high = scene.bounds()
    wander = complex(rng.uniform(-1, 1), rng.uniform(-1, 1)) * 0.02 * side
    return _draw(scene.moved(shift=side * (0.5 + 0.5j) + wander - (low + high) / 2), dpi, rng)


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
    point = along(start, end, beyond + (fraction or rng.uniform(0.15, 0.85)))
    if beyond:
        richer.join(end, point)
    others = [p for p in scene.points if abs(Line(start, end).local(p).imag) > SAME]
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
        (center, min(Line(a, b).local(center).imag for a, b in sides(corners)))
        for center in centers
    ]
    return max(circles, key=lambda circle: circle[1])


@cache
def _canvas() -> FigureCanvasAgg:
    return FigureCanvasAgg(Plot((INCHES, INCHES)))


def _draw(scene: Scene, dpi: int, rng: Random) -> Sample:
    canvas, side = _canvas(), INCHES * dpi
    canvas.figure.set_dpi(dpi)
    renderer = canvas.get_renderer()
    np.asarray(renderer.buffer_rgba())[:] = 255

    def paint(artist: Line2D | Ring | Letter) -> None:
        artist.set_figure(canvas.figure)
        artist.draw(renderer)

    pen = {"color": "black", "linewidth": rng.uniform(*LINE_WIDTH_POINTS), "snap": False}
    for line in scene.lines:
        xs, ys = (line.start.real, line.end.real), (side - line.start.imag, side - line.end.imag)
        paint(Line2D(xs, ys, linestyle="--" if line.dashed else "-", solid_capstyle="round", **pen))
    for curve in scene.rounds:
        paint(Ring((curve.center.real, side - curve.center.imag), curve.radius, fill=False, **pen))
    labelled, font_size = rng.random() < CHANCE_OF_LABELS, rng.uniform(10, 16)
    letters = rng.sample(string.ascii_uppercase, len(scene.points))
    points, texts = [], []
    for number, (point, name) in enumerate(zip(scene.points, letters, strict=True), 1):
        points.append(NamedPoint(name if labelled else f"P{number}", *as_point(point), labelled))
        if labelled:
            spot = point + _open_side(scene, point) * font_size * dpi / 72 * 0.8
            letter = Letter(
                spot.real, side - spot.imag, name, size=font_size, ha="center", va="center"
            )
            paint(letter)
            left, bottom, right, top = map(float, letter.get_window_extent(renderer).extents)
            texts.append(Text(name, Box(left, side - top, right, side - bottom), "label", (name,)))
    image = Image.frombuffer("RGBA", (side, side), renderer.buffer_rgba()).convert("RGB")
    segments = tuple(run.segment() for run in scene.runs())
    circles = tuple(Circle(as_point(curve.center), curve.radius) for curve in scene.rounds)
    symbols = tuple(Symbol("text", text.box) for text in texts)
    figure = Figure(side, side, tuple(points), segments, circles, texts=tuple(texts))
    return Sample(image, Trace(segments, circles, symbols=symbols), figure)


def _open_side(scene: Scene, point: complex) -> complex:
    """The middle of the widest gap between the lines at a point."""
    ends = [end for line in scene.lines if line.holds(point) for end in (line.start, line.end)]
    phases = sorted(cmath.phase(end - point) for end in ends if abs(end - point) > SAME)
    gaps = zip(phases, [*phases[1:], phases[0] + math.tau], strict=True)
    return cmath.rect(1, sum(max(gaps, key=lambda gap: gap[1] - gap[0])) / 2)
