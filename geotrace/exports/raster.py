"""Paint shapes into pixels, with Matplotlib's anti-aliasing and its bundled fonts."""

from __future__ import annotations

import io
import threading
import warnings
from collections.abc import Iterable
from typing import Any

import numpy as np
from matplotlib import patches
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.textpath import TextPath, text_to_path
from matplotlib.transforms import Affine2D
from PIL import Image

from geotrace.figure.drafting.shapes import (
    BASELINE,
    DASH,
    Curve,
    Dot,
    Fill,
    Inscription,
    Pen,
    Polyline,
    Shape,
    wound,
)
from geotrace.figure.drafting.typesetting import runs_of
from geotrace.figure.geometry import Point

FONTS = ["STIXGeneral", "DejaVu Sans"]
# Matplotlib's fonts are shared objects that hold the text being laid out.
_FONT_LOCK = threading.Lock()


class Canvas:
    """Paper, or a picture, on which shapes are painted at `scale` times their size."""

    def __init__(self, background: Image.Image, scale: float) -> None:
        self.scale = scale
        # At 72 dots to the inch, Matplotlib's points are pixels.
        self.renderer = RendererAgg(*background.size, 72)
        self.placing = Affine2D().scale(scale, -scale).translate(0, background.height)
        np.asarray(self.renderer.buffer_rgba())[:] = np.asarray(background.convert("RGBA"))

    def paint(self, shapes: Iterable[Shape]) -> Image.Image:
        """Add these shapes, and return the picture so far."""
        for shape in shapes:
            path, style = self._outline(shape)
            patch = patches.PathPatch(
                path, transform=self.placing, snap=False, antialiased=True, **style
            )
            patch.draw(self.renderer)
        return Image.fromarray(np.asarray(self.renderer.buffer_rgba())).convert("RGB")

    def _outline(self, shape: Shape) -> tuple[Path, dict[str, Any]]:
        match shape:
            case Polyline(points, pen):
                return Path(points), self._stroke(pen)
            case Curve(center, radius, pen, angles):
                return _round(center, radius, angles), self._stroke(pen)
            case Fill(outlines, color):
                rings = (wound(outline, hole=index > 0) for index, outline in enumerate(outlines))
                paths = [Path([*ring, ring[0]], closed=True) for ring in rings if ring]
                return Path.make_compound_path(*paths), _fill(color)
            case Dot(center, radius, color):
                return _round(center, radius, None), _fill(color)
            case Inscription():
                return _letters(shape), _fill(shape.color)

    def _stroke(self, pen: Pen) -> dict[str, Any]:
        return {
            "fill": False,
            "edgecolor": pen.color,
            "linewidth": pen.width * self.scale,
            "linestyle": (0, DASH) if pen.dashed else "solid",
            "capstyle": "round",
            "joinstyle": "round",
        }


def png_bytes(image: Image.Image) -> bytes:
    buffer = io.BytesIO()
    image.save(buffer, "PNG")
    return buffer.getvalue()


def _fill(color: str) -> dict[str, Any]:
    return {"facecolor": color, "linewidth": 0}


def _round(center: Point, radius: float, angles: tuple[float, float] | None) -> Path:
    unit = Path.arc(*angles) if angles else Path.unit_circle()
    return unit.transformed(Affine2D().scale(radius, -radius).translate(*center))


def _letters(writing: Inscription) -> Path:
    if not writing.text:
        return Path(np.empty((0, 2)))
    paths, pen = [], 0.0
    for words, italic in runs_of(writing.text) if writing.italic else [(writing.text, False)]:
        font = FontProperties(
            family=FONTS, style="italic" if italic else "normal", size=writing.size
        )
        with _FONT_LOCK, warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Glyph")  # a missing one is drawn as a box
            if words.strip():
                paths.append(TextPath((pen, 0), words.replace("$", r"\$"), prop=font))
            pen += text_to_path.get_text_width_height_descent(words, font, False)[0]
    placing = Affine2D().translate(-pen / 2, -BASELINE * writing.size).rotate_deg(writing.turn)
    return Path.make_compound_path(*paths).transformed(
        placing.scale(1, -1).translate(*writing.center)
    )
