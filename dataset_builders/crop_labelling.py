"""Real crops for the recogniser, model-labelled: a reading is kept where the set's annotations
agree with it. Neither Geometry3K nor FormalGeo says what stands in each box."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from random import Random
from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image
from scipy.optimize import linear_sum_assignment

from geotrace.dataset_builders.attachments import annotated_measures, geometry3k_figures
from geotrace.dataset_builders.crop_drawing import degrade
from geotrace.dataset_builders.problems import Item, read_problems
from geotrace.figure.geometry import Box
from geotrace.figure.trace import Trace
from geotrace.perception.annotation.boxes import around, grown, share_inside
from geotrace.perception.annotation.candidates import angle_number
from geotrace.perception.annotation.ink import TracedInk
from geotrace.perception.annotation.recognition import Recognizer, Transcript, crop_of
from geotrace.perception.annotation.spelling import quantity_of, written
from geotrace.perception.annotation.transcription import read_writing
from geotrace.perception.annotation.writing import MARGIN

# Paper kept round a crop's ink, in heights of a capital, from which training cuts its boxes.
CONTEXT = 0.5
# Other margins to read a box with, when its first reading is not borne out.
RETRIES = (0.05, 0.3, 0.42)
# A letter must be read with this chance to be given one of the names that its figure has.
MIN_NAME_CHANCE = 0.01
# FormalGeo does not annotate angle numbers or line names, so those must be read this surely.
UNAIDED = 0.9
# What a recogniser that has seen only generated crops takes small italic capitals for.
ALIKE = {"A": "4", "C": "c", "O": "o0", "P": "p"}


class RealCrop(NamedTuple):
    """Some writing with `CONTEXT` round it. `size` is the height of its figure's capitals."""

    patch: np.ndarray
    size: float
    spelling: str

    def cut(self, margins: Sequence[float] = (MARGIN,) * 4) -> np.ndarray:
        """The crop with these margins left, above, right and below."""
        left, top, right, bottom = ((CONTEXT - margin) * self.size for margin in margins)
        height, width = self.patch.shape
        return crop_of(self.patch, Box(left, top, width - right, height - bottom))

    def varied(self, random: Random) -> tuple[np.ndarray, str]:
        """The crop in another box, and sometimes smaller and worse printed."""
        slack = random.choice([0.25, 0.3, 0.45])
        crop = self.cut([random.uniform(0.0, slack) for _ in range(4)])
        if self.size > 16 and random.random() < 0.3:
            scale = random.uniform(11, 16) / self.size
            crop = cv2.resize(crop, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        return degrade(crop, random) if random.random() < 0.3 else crop, self.spelling


def _crop(ink: TracedInk, box: Box, size: float, spelling: str = "") -> RealCrop:
    return RealCrop(crop_of(ink.grey, grown(box, CONTEXT * size)).copy(), size, spelling)


def _blanks(
    ink: TracedInk, trace: Trace, size: float, writing: Sequence[Box]
) -> Iterator[RealCrop]:
    """A crop of a mark and one of a line's end, which must be read as nothing."""
    marks = [s.box for s in trace.symbols if s.kind != "text" and s.box.width < 2.5 * size]
    ends = [around(segment.end, 0.4 * size) for segment in trace.segments]
    for boxes in (marks, ends):
        clear = (
            b
            for b in boxes
            if not any(share_inside(w, grown(b, 0.3 * size)) > 0.1 for w in writing)
        )
        yield from (_crop(ink, box, size) for box in islice(clear, 1))


def _borne_out(
    crops: Sequence[RealCrop], label: Callable[[str], str | None], recognizer: Recognizer
) -> Iterator[RealCrop]:
    for margin in (MARGIN, *RETRIES):
        readings = recognizer.read([crop.cut([margin] * 4) for crop in crops])
        labels = [label(reading.spelling) for reading in readings]
        pairs = list(zip(crops, labels, strict=True))
        yield from (crop._replace(spelling=spelling) for crop, spelling in pairs if spelling)
        crops = [crop for crop, spelling in pairs if not spelling]


def _geometry3k_label(names: set[str], kinds: dict[str, set[str]]) -> Callable[[str], str | None]:
    def label(spelling: str) -> str | None:
        if len(spelling) == 1 and spelling.isalpha():
            shapes = (
                {spelling.lower(), spelling.upper()} if spelling in "cosvwxzCOSVWXZ" else {spelling}
            )
            fitting = [s for s in shapes if s in names or kinds.get(s) == {"segment"}]
            return fitting[0] if len(fitting) == 1 else spelling if len(fitting) == 2 else None
        quantity = quantity_of(written(spelling))
        if quantity is None or quantity.expression not in kinds or re.search("[A-Z]", spelling):
            return spelling if spelling.replace("′", "'") in names else None
        angular = "segment" not in kinds[quantity.expression] and not angle_number(quantity)
        return None if angular and "°" not in spelling else spelling

    return label


def geometry3k_crops(data: str | Path, split: str, recognizer: Recognizer) -> Iterator[RealCrop]:
    """The writing in Geometry3K's boxes that reads as one of its figure's names or measures."""
    for figure, forms in geometry3k_figures(data, split):
        ink = TracedInk(figure.image, figure.trace)
        writings, size = read_writing(ink, figure.trace, recognizer)
        kinds: dict[str, set[str]] = {}
        for placed in annotated_measures(figure, forms):
            kinds.setdefault(placed.expression, set()).add(placed.kind)
        label = _geometry3k_label(set(forms.get("point_positions") or ()), kinds)
        crops = [_crop(ink, writing.box, size) for writing in writings if writing.boxed]
        yield from _borne_out(crops, label, recognizer)
        yield from _blanks(ink, figure.trace, size, [writing.box for writing in writings])


def traced(item: Item) -> tuple[Image.Image, Trace] | None:
    """A problem's figure as the shipped parser sees it."""
    from geotrace.perception.parse import figure_view
    from geotrace.perception.snapping import snap_to_ink
    from geotrace.perception.tracing import find_parser

    view = figure_view(item.picture())[0] if item.picture else None
    if view is None:
        return None
    picture = Image.fromarray(view.pixels)
    return picture, snap_to_ink(view.pixels, find_parser(None).trace(picture, None))


def _named(readings: Sequence[Transcript], names: Sequence[str]) -> dict[int, str]:
    """The names, each used once, that a figure's single letters most likely are."""
    chances = np.zeros((len(readings), len(names)))
    for row, reading in zip(chances, readings, strict=True):
        for column, name in enumerate(names):
            row[column] = reading.glyphs.get(name, 0.0)
            row[column] += 0.2 * sum(
                reading.glyphs.get(glyph, 0.0) for glyph in ALIKE.get(name, "")
            )
    costs = -np.log(np.maximum(chances, MIN_NAME_CHANCE))
    return {
        row: names[column]
        for row, column in zip(*linear_sum_assignment(costs), strict=True)
        if chances[row, column] > MIN_NAME_CHANCE
        and not re.fullmatch(r"[1-35-9abl]|.′|._\d", readings[row].spelling)
    }


def formalgeo_crops(data: str | Path, split: str, recognizer: Recognizer) -> Iterator[RealCrop]:
    """The writing that the parser finds in FormalGeo's diagrams, named by their points."""
    for item in read_problems("formalgeo", data, split):
        if not (seen := traced(item)):
            continue
        ink = TracedInk(*seen)
        writings, size = read_writing(ink, seen[1], recognizer)
        crops = [_crop(ink, writing.box, size) for writing in writings if writing.boxed]
        readings = recognizer.read([crop.cut() for crop in crops])
        named = _named(readings, sorted(set(re.findall(r"\b[A-Z]\b", item.caption or ""))))
        for index, (crop, reading) in enumerate(zip(crops, readings, strict=True)):
            sure = reading.confidence >= UNAIDED and reading.spelling[:1] != "4"
            if index in named:
                yield crop._replace(spelling=named[index])
            elif sure and re.fullmatch(r"[1-9]\d*°?|[abmnlαβ]|[A-Z]′|[A-Zl]_\d", reading.spelling):
                yield crop._replace(spelling=reading.spelling)
        if len(named) == len(writings):
            yield from islice(_blanks(ink, seen[1], size, [w.box for w in writings]), 1)
