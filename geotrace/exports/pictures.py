"""A Figure as pictures: redrawn, laid over its original, and stroke by stroke."""

from __future__ import annotations

import colorsys
import io
import itertools
import math
from collections.abc import Sequence

from PIL import Image, ImageDraw

from geotrace.errors import FigureError
from geotrace.exports.raster import Canvas
from geotrace.figure.drafting import scene
from geotrace.figure.drafting.shapes import Curve, Dot, Inscription, Pen, Polyline, Shape, printable
from geotrace.figure.figure import Figure
from geotrace.figure.geometry import Box, Point

MAX_PIXELS = 100_000_000
# Pictures for looking at are this many pixels along their longer side.
VIEW_SIDE = 800
# How much of the original shows under a trace.
ORIGINAL_STRENGTH = 0.35
LINE_COLOR, MARK_COLOR, NAME_COLOR, READ_COLOR = "#2563eb", "#c026d3", "#dc2626", "#047857"
# The rainbow runs from red to violet: this share of the colour wheel.
RAINBOW_HUES = 0.8
# Choosing a GIF's colours greys the paper a little: levels from this one up are put back to full.
NEARLY_FULL = 248
MAX_FRAMES, FRAME_MILLISECONDS, LAST_FRAME_MILLISECONDS = 60, 120, 3000


def redrawn(figure: Figure, scale: float = 1.0) -> Image.Image:
    """The clean drawing, on white."""
    canvas = Canvas(Image.new("RGB", _scaled_size(figure, scale), "white"), scale)
    return canvas.paint(itertools.chain(*scene.lay_out(figure).values()))


def overlay(figure: Figure, original: Image.Image | None) -> Image.Image:
    """What was read, in colour over the faded original, with the name of every point."""
    size = scene.writing_size(figure)
    width = scene.LINE_WIDTH * size
    shapes = [
        *scene.ink(figure, Pen(width, LINE_COLOR), size),
        *scene.marks(figure, Pen(0.7 * width, MARK_COLOR), size),
    ]
    for text in scene.loose_texts(figure):
        shapes.append(
            Inscription(printable(text.text), text.box.center, 0.9 * size, color=READ_COLOR)
        )
    taken: list[Point] = []
    for point in figure.points:
        name_size = size if point.labelled else 0.7 * size
        taken.append(scene.label_spot(figure, point, name_size, taken))
        shapes.append(Dot(point.position, 1.6 * width, NAME_COLOR))
        shapes.append(Inscription(printable(point.name), taken[-1], name_size, True, NAME_COLOR))
    # Writing over the original's would blur both.
    return _faded(figure, original, [text.box for text in figure.texts]).paint(shapes)


def rainbow(figure: Figure, original: Image.Image | None) -> Image.Image:
    """The parser's strokes in the order in which it drew them, from red to violet."""
    return _faded(figure, original).paint(itertools.chain(*_strokes(figure)))


def animation(figure: Figure, original: Image.Image | None) -> bytes:
    """The rainbow as a GIF, a stroke at a time."""
    strokes, canvas = _strokes(figure), _faded(figure, original)
    palette = rainbow(figure, original).quantize(255, Image.Quantize.FASTOCTREE)
    palette.putpalette(
        [255 if level >= NEARLY_FULL else level for level in palette.getpalette() or ()]
    )
    pace = max(1, math.ceil(len(strokes) / MAX_FRAMES))
    steps = [[], *(strokes[start : start + pace] for start in range(0, len(strokes), pace))]
    first, *rest = (
        canvas.paint(itertools.chain(*step)).quantize(palette=palette, dither=Image.Dither.NONE)
        for step in steps
    )
    times = [FRAME_MILLISECONDS] * len(rest) + [LAST_FRAME_MILLISECONDS]
    buffer = io.BytesIO()
    first.save(
        buffer, "GIF", save_all=True, append_images=rest, duration=times, loop=0, optimize=False
    )
    return buffer.getvalue()


def _strokes(figure: Figure) -> list[list[Shape]]:
    """The shapes of each stroke: every walk's steps, then the circles and arcs."""
    box = scene.bounds(figure)
    width = max(box.width, box.height) / 110
    walks = figure.strokes or tuple((s.start, s.end) for s in figure.segments)
    steps = [step for walk in walks for step in itertools.pairwise(walk)]
    count = len(steps) + len(figure.circles) + len(figure.arcs)
    pens = (Pen(width, _hue(RAINBOW_HUES * index / max(1, count - 1))) for index in range(count))
    strokes: list[list[Shape]] = [
        [Polyline(step, pen), *(Dot(gaze, 1.2 * width, pen.color) for gaze in step)]
        for step, pen in zip(steps, pens, strict=False)
    ]
    strokes += [[Curve(c.center, c.radius, next(pens))] for c in figure.circles]
    strokes += [[Curve(a.center, a.radius, next(pens), (a.start, a.end))] for a in figure.arcs]
    return strokes


def _hue(hue: float) -> str:
    return "#" + bytes(round(255 * part) for part in colorsys.hsv_to_rgb(hue, 0.95, 0.9)).hex()


def _scaled_size(figure: Figure, scale: float) -> tuple[int, int]:
    if not (scale > 0 and figure.width * figure.height * scale**2 <= MAX_PIXELS):
        raise FigureError(f"cannot draw at scale {scale}: the limit is 100 million pixels")
    return max(1, round(scale * figure.width)), max(1, round(scale * figure.height))


def _faded(figure: Figure, original: Image.Image | None, erased: Sequence[Box] = ()) -> Canvas:
    scale = VIEW_SIDE / max(figure.width, figure.height)
    paper = Image.new("RGB", _scaled_size(figure, scale), "white")
    if original is not None:
        shown = original.resize(paper.size, Image.Resampling.BICUBIC).convert("RGB")
        paper = Image.blend(paper, shown, ORIGINAL_STRENGTH)
    for box in erased:
        corners = (box.left - 1, box.top - 1, box.right + 1, box.bottom + 1)
        ImageDraw.Draw(paper).rectangle([scale * side for side in corners], fill="white")
    return Canvas(paper, scale)
