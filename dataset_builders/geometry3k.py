"""Geometry3K's pictures, with the lines and circles of IMP-Geometry3K and its own symbol boxes."""

from __future__ import annotations

import json
import math
import re
import statistics
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from PIL import Image

from geotrace.errors import DataError
from geotrace.figure.geometry import Box, Circle, Point, Segment
from geotrace.figure.merging import merge_collinear
from geotrace.figure.trace import Symbol, SymbolKind, Trace
from geotrace.processing.loading import load_image

# Annotated pieces this close to one line are one run, as a share of the picture's longer side.
COLLINEAR = 0.01
# The last word of a class name, misspellings included, and the first word of a multiple mark.
KINDS: dict[str, SymbolKind] = {
    "text": "text",
    "test": "text",
    "perpendicular": "right_angle",
    "perpedicular": "right_angle",
    "pendicular": "right_angle",
    "bar": "tick",
    "angle": "angle",
    "parallel": "parallel",
    "arrow": "arrow",
    "head": "head",
    "point": "dot",
}
COUNTS = {"double": 2, "triple": 3, "quad": 4, "quadruple": 4, "penta": 5, "quintuple": 5}
_ON_CIRCLE = re.compile(r"PointLiesOnCircle\((\S+), Circle\((\S+), (\S+)\)\)")


@dataclass(frozen=True)
class AnnotatedFigure:
    """A picture and its annotation. The names in `points` need not be the picture's letters."""

    id: str
    image: Image.Image
    trace: Trace
    points: dict[str, Point]
    logic_forms: tuple[str, ...]


def read_figures(folder: str | Path, split: str) -> Iterator[AnnotatedFigure]:
    """The annotated figures of a split, from a folder that holds `imp_annotations.json`, and
    the split and `symbols` each as a folder or a zip."""
    folder = Path(folder)
    try:
        annotations = json.loads((folder / "imp_annotations.json").read_bytes())
    except (OSError, ValueError) as error:
        raise DataError(f"{folder}: no readable imp_annotations.json in it") from error
    pictures, symbols = _part(folder, split), _part(folder, "symbols")
    for name in sorted((p.name for p in pictures.iterdir() if p.name in annotations), key=int):
        annotation = annotations[name]
        image = load_image((pictures / name / "img_diagram.png").read_bytes())
        points = {k: Point(*xy) for k, xy in annotation["point_positions"].items() if xy}
        boxes = symbols / f"{name}.xml"
        trace = Trace(
            segments=tuple(
                merge_collinear(_pieces(annotation, points), COLLINEAR * max(image.size))
            ),
            circles=tuple(_circles(annotation, points)),
            symbols=tuple(_symbols(boxes.read_bytes(), image.size)) if boxes.exists() else (),
        )
        yield AnnotatedFigure(name, image, trace, points, tuple(annotation["diagram_logic_forms"]))


def _part(folder: Path, name: str) -> Path | zipfile.Path:
    if (folder / name).is_dir():
        return folder / name
    try:
        return zipfile.Path(folder / f"{name}.zip", f"{name}/")
    except (OSError, zipfile.BadZipFile) as error:
        raise DataError(f"{folder}: neither a folder {name} nor a readable {name}.zip") from error


def _pieces(annotation: dict[str, Any], points: dict[str, Point]) -> Iterator[Segment]:
    for line in annotation["line_instances"]:
        ends = [points[name] for name in re.findall("[A-Z][^A-Z]*", line) if name in points]
        if len(ends) == 2 and ends[0] != ends[1]:
            yield Segment(ends[0], ends[1])


def _circles(annotation: dict[str, Any], points: dict[str, Point]) -> Iterator[Circle]:
    radii: dict[tuple[str, str], list[float]] = {}
    for form in annotation["diagram_logic_forms"]:
        match = _ON_CIRCLE.fullmatch(form)
        if match and match[1] in points and match[2] in points:
            radius = math.dist(points[match[1]], points[match[2]])
            radii.setdefault((match[2], match[3]), []).append(radius)
    for (center, _), found in radii.items():
        yield Circle(points[center], statistics.median(found))


def _symbols(xml: bytes, size: tuple[int, int]) -> Iterator[Symbol]:
    root = ElementTree.fromstring(xml)
    scale = size[0] / (float(root.findtext("size/width") or 0) or size[0])
    for item in root.iter("object"):
        words = (item.findtext("name") or "").split()
        if words and words[-1] in KINDS:
            sides = ("xmin", "ymin", "xmax", "ymax")
            box = Box(*(scale * float(item.findtext(f"bndbox/{side}", "0")) for side in sides))
            yield Symbol(KINDS[words[-1]], box, COUNTS.get(words[0], 1))
