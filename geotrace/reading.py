"""From a picture, or a stored figure, to a Figure."""

from __future__ import annotations

import dataclasses
import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias, overload

from geotrace.errors import GeotraceError, ImageError
from geotrace.figure.figure import Figure
from geotrace.figure.geometry import Arc, Box
from geotrace.figure.strokes import RULERS

if TYPE_CHECKING:
    from PIL import Image

    from geotrace.processing.loading import ImageSource

# A folder or a Hub id, or a loaded (model, processor).
ParserSource: TypeAlias = str | os.PathLike[str] | tuple[Any, Any] | None
# Coordinates are kept to a hundredth of a pixel, far finer than any trace.
DECIMALS = 2


@overload
def parse(
    image: list[Any] | tuple[Any, ...],
    *,
    ruler: float | None = None,
    crop: Sequence[float] | None = None,
    parser: ParserSource = None,
    snap: bool = True,
    facts: Sequence[str] = (),
) -> list[Figure]: ...


@overload
def parse(
    image: ImageSource,
    *,
    ruler: float | None = None,
    crop: Sequence[float] | None = None,
    parser: ParserSource = None,
    snap: bool = True,
    facts: Sequence[str] = (),
) -> Figure: ...


def parse(
    image: Any,
    *,
    ruler: float | None = None,
    crop: Sequence[float] | None = None,
    parser: ParserSource = None,
    snap: bool = True,
    facts: Sequence[str] = (),
) -> Figure | list[Figure]:
    """Read the figure in a picture: a path, bytes, a PIL image or an array. A list gives a list.

    Args:
        ruler: the longest stroke, in twentieths of the picture: 4, 8, 10, 12 or `math.inf`.
        crop: (left, top, right, bottom) of the part to read. The figure keeps the whole
            picture's coordinates.
        parser: a folder or a Hub id, in place of the shipped parser.
        snap: whether to refit the strokes to the ink.
        facts: corrections, as for `solve`.

    Raises:
        GeotraceError: with one line that names the cause.
    """
    figures = [
        corrected(read(item, ruler=ruler, crop=crop, parser=parser, snap=snap)[0], facts)
        for item in (image if isinstance(image, list | tuple) else [image])
    ]
    return figures if isinstance(image, list | tuple) else figures[0]


def corrected(figure: Figure, facts: Sequence[str], question: str = "") -> Figure:
    """A figure after a user's corrections."""
    if not facts:
        return figure
    from geotrace.corrections import correct

    listed = [facts] if isinstance(facts, str) else facts
    return correct(figure, listed, question or figure.prose).figure or figure


def read(
    source: ImageSource | Figure,
    *,
    ruler: float | None = None,
    crop: Sequence[float] | None = None,
    parser: ParserSource = None,
    snap: bool = True,
) -> tuple[Figure, Image.Image | None]:
    """A figure and its picture. A Figure, or the path of its JSON, stands for itself."""
    if isinstance(source, Figure):
        return source, None
    path = os.fspath(source) if isinstance(source, str | os.PathLike) else None
    if path is not None and is_stored_figure(path):
        return Figure.load(path), None
    if ruler is not None and ruler not in RULERS:
        raise GeotraceError(f"the ruler must be 4, 8, 10, 12 or inf, not {ruler!r}")
    from geotrace.processing.loading import first_page

    page = first_page(source)
    box = None if crop is None else crop_box(crop, page.image.size, path or "picture")
    # Imported last, so that a bad file is refused without waiting for the networks.
    from geotrace.perception.notes import first_of
    from geotrace.perception.parse import parse_survey
    from geotrace.perception.survey import PageSurvey

    named = os.fspath(parser) if isinstance(parser, os.PathLike) else parser
    survey = PageSurvey(page.image, box, page.letters)
    figure = parse_survey(survey, ruler=ruler, parser=named, snap=snap)
    notes = (*figure.notes, first_of(page.of)) if page.of > 1 else figure.notes
    return dataclasses.replace(rounded(figure), image=path, notes=notes), survey.picture


def shown(source: ImageSource) -> Image.Image:
    """A picture, or a PDF's first page, as a viewer would show it."""
    from geotrace.processing.loading import load_image

    return load_image(source)


def is_stored_figure(path: str) -> bool:
    """Whether a file holds JSON, by its first character, or by its name if it has none."""
    try:
        with open(path, "rb") as file:
            head = (
                file.read(64).strip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n")
                if os.path.isfile(path)
                else b""
            )
    except (OSError, ValueError):
        return False
    named_so = path.lower().endswith((".json", ".jsonl"))
    return head.startswith(b"{") or (named_so and head.isascii() and b"GIF8" not in head)


def expanded(names: Sequence[str]) -> list[str]:
    """The names, with each folder's pictures in its place."""
    return [item for name in names for item in (images_in(name) if os.path.isdir(name) else [name])]


def images_in(folder: str) -> list[str]:
    """The pictures in a folder, with 2.png before 10.png."""
    from geotrace.processing.loading import SUFFIXES

    def natural(name: str) -> list[Any]:
        parts = re.split("([0-9]+)", name.lower())
        return [int(part) if index % 2 else part for index, part in enumerate(parts)]

    names = [
        entry.name
        for entry in os.scandir(folder)
        if Path(entry.name).suffix.lower() in SUFFIXES
        and entry.name[0] != "."
        and not entry.is_dir()
    ]
    if not names:
        raise ImageError(f"{folder}: no images in this folder")
    return [os.path.join(folder, name) for name in sorted(sorted(names), key=natural)]


def crop_box(crop: Sequence[float], size: tuple[int, int], name: str = "picture") -> Box:
    """The part of the box that lies in the picture, in whole pixels."""
    try:
        left, top, right, bottom = (round(side) for side in crop)
    except (TypeError, ValueError, OverflowError):
        raise ImageError("a crop is four numbers: left, top, right and bottom") from None
    box = Box(max(left, 0), max(top, 0), min(right, size[0]), min(bottom, size[1]))
    if box.width <= 0 or box.height <= 0:
        raise ImageError(
            f"{name}: the crop {left} {top} {right} {bottom} holds none of its "
            f"{size[0]} × {size[1]} pixels; give left, top, right and bottom"
        )
    return box


def rounded(value: Any) -> Any:
    if isinstance(value, Arc):
        start = round(float(value.start), DECIMALS) % 360
        end = round(start + min(value.end - value.start, 360 - 10**-DECIMALS), DECIMALS)
        return Arc(rounded(value.center), rounded(value.radius), start, float(end), value.dashed)
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        return dataclasses.replace(value, **{k: rounded(v) for k, v in vars(value).items()})
    if isinstance(value, tuple):
        return getattr(value, "_make", tuple)(map(rounded, value))
    if value is None or isinstance(value, str | int):
        return value
    return round(float(value), DECIMALS) if hasattr(value, "__round__") else bool(value)
