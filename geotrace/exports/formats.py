"""The formats that `geotrace parse --format` and `Figure.export` write."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import PurePath
from types import ModuleType
from typing import TYPE_CHECKING, NamedTuple

from geotrace.errors import FigureError
from geotrace.figure.figure import Figure
from geotrace.figure.strokes import RULERS, write_strokes

if TYPE_CHECKING:
    from PIL import Image


class Subject(NamedTuple):
    """A figure, with the picture that it was read from and the ruler of its stroke text."""

    figure: Figure
    original: Image.Image | None = None
    ruler: float | None = None


class Format(NamedTuple):
    """`streams`: several figures can follow each other in one text."""

    suffix: str
    write: Callable[[Subject], str | bytes]
    streams: bool = False
    binary: bool = False


def _pictures() -> ModuleType:
    from geotrace.exports import pictures

    return pictures


def _png(image: Image.Image) -> bytes:
    from geotrace.exports.raster import png_bytes

    return png_bytes(image)


def _stroke_text(subject: Subject) -> str:
    figure, ruler = subject.figure, subject.ruler or RULERS[0]
    return write_strokes(figure.segments, figure.circles, (figure.width, figure.height), ruler)


FORMATS = {
    "json": Format(".json", lambda s: s.figure.to_json(), streams=True),
    "caption": Format(".txt", lambda s: s.figure.caption, streams=True),
    "strokes": Format(".txt", _stroke_text, streams=True),
    "sketch": Format(".txt", lambda s: s.figure.to_sketch(), streams=True),
    "svg": Format(".svg", lambda s: s.figure.to_svg()),
    "tikz": Format(".tikz", lambda s: s.figure.to_tikz(), streams=True),
    "tex": Format(".tex", lambda s: s.figure.to_tikz(document=True)),
    "ggb": Format(".ggb", lambda s: s.figure.to_ggb(), binary=True),
    "png": Format(".png", lambda s: s.figure.to_png(), binary=True),
    "overlay": Format(
        ".png", lambda s: _png(_pictures().overlay(s.figure, s.original)), binary=True
    ),
    "rainbow": Format(
        ".png", lambda s: _png(_pictures().rainbow(s.figure, s.original)), binary=True
    ),
    "animation": Format(".gif", lambda s: _pictures().animation(s.figure, s.original), binary=True),
}


def find_format(name: str) -> Format:
    if name not in FORMATS:
        raise FigureError(f"no format is called {name}; use one of {', '.join(FORMATS)}")
    return FORMATS[name]


def format_for(path: str | PurePath) -> str | None:
    """The first format whose files end as this one does.

    >>> format_for("worksheet/figure.SVG"), format_for("figure.docx")
    ('svg', None)
    """
    suffix = PurePath(path).suffix.lower().replace(".jsonl", ".json")
    return next((name for name, kind in FORMATS.items() if kind.suffix == suffix), None)
