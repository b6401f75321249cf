"""Exam figures labelled by the parser itself, and put right by FormalGeo's constructions.

FormalGeo says which letters lie on each line, but not where anything is. A parse that has read
every letter says where they are, so between them they give each line's pixels.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from geotrace.dataset_builders.problems import read_problems
from geotrace.errors import DataError
from geotrace.figure.figure import Figure
from geotrace.figure.files import read_records
from geotrace.figure.geometry import Segment
from geotrace.figure.incidence import points_on_segment, tolerance
from geotrace.figure.merging import merge_collinear
from geotrace.figure.trace import Symbol, Trace
from geotrace.perception.ink import Ink
from geotrace.perception.page import as_print
from geotrace.perception.plausibility import accounted_for

# A line that the parser missed is added only if this share of it is inked, since a construction
# may list auxiliary lines that are not drawn.
FULLY_INKED = 0.97
# A line through fewer than two letters is a mark if it is under this share of the longer side.
SHORT = 0.2
# The share of the picture's edges that the labels must account for.
COMPLETE = 0.95


def read_model_labelled(
    formalgeo: str | Path, parses: str | Path
) -> Iterator[tuple[np.ndarray, Trace]]:
    """FormalGeo's training pictures whose parse can be trusted, each with its corrected trace.

    `parses` is what `geotrace evaluate parse formalgeo --split train --save` writes.
    """
    saved = {}
    for _, record in read_records(parses):
        if isinstance(record, DataError):
            raise record
        saved[str(record.get("id"))] = record
    for item in read_problems("formalgeo", formalgeo, "train"):
        if "points" in saved.get(item.id, {}) and item.picture and item.caption:
            pixels = as_print(np.asarray(item.picture()))
            if trace := corrected(pixels, Figure.from_dict(saved[item.id]), item.caption):
                yield pixels, trace


def corrected(pixels: np.ndarray, figure: Figure, caption: str) -> Trace | None:
    """A parse with the caption's missing lines added and its stray marks removed, or None if the
    two cannot be brought to agree."""
    lines = [clause.split() for clause in caption.split("\\odot")[0].split("Line")[1:]]
    places = {point.name: point.position for point in figure.points if point.labelled}
    if not lines or not set(itertools.chain(*lines)) <= set(places):
        return None
    ink, reach = Ink(pixels), tolerance(figure)
    segments = []
    for segment in figure.segments:
        names = {p.name for p in points_on_segment(figure, segment) if p.labelled}
        if len(names) >= 2 and not any(names <= set(line) for line in lines):
            return None
        if len(names) >= 2 or segment.length >= SHORT * ink.side:
            segments.append(segment)
    for line in lines:
        spots = [places[name] for name in line]
        if not any(all(s.distance_to(spot) <= reach for spot in spots) for s in segments):
            missed = Segment(*max(itertools.combinations(spots, 2), key=lambda e: math.dist(*e)))
            if ink.coverage(missed) < FULLY_INKED or max(map(missed.offset_of, spots)) > reach:
                return None
            segments.append(missed)
    if len(figure.circles) + len(figure.arcs) != caption.count("\\odot"):
        return None
    writing = tuple(Symbol("text", text.box) for text in figure.texts)
    trace = Trace(tuple(merge_collinear(segments, reach / 2)), figure.circles, figure.arcs, writing)
    return trace if accounted_for(pixels, trace)[1] >= COMPLETE else None
