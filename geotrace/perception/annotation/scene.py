"""Everything that is known of a figure once its writing is read and its points are named."""

from __future__ import annotations

import math
from dataclasses import dataclass, field, replace

import cv2
import numpy as np
from PIL import Image

from geotrace.figure.geometry import Segment, bearing
from geotrace.figure.trace import Trace
from geotrace.perception.annotation.impostors import as_solid_arrow
from geotrace.perception.annotation.ink import TracedInk, sample
from geotrace.perception.annotation.labels import add_dots, attach_labels, name_the_rest
from geotrace.perception.annotation.pointers import (
    Leader,
    find_dimension,
    find_leaders,
    pointer_ink,
    without_arrowheads,
)
from geotrace.perception.annotation.recognition import Recognizer
from geotrace.perception.annotation.skeleton import Node, Skeleton, Wedge
from geotrace.perception.annotation.spelling import quantity_of
from geotrace.perception.annotation.transcription import read_writing
from geotrace.perception.annotation.writing import Writing

# Where an angle's arc is looked for: radii in heights of a capital, and bearings in degrees.
ARC_RADII = np.geomspace(0.4, 6.0, 44)
# An arc that the parser did not box crosses this share of its angle, within this share of its arms.
WHOLE_ARC, ARC_ON_ARM = 0.88, 0.7
ARC_BEARINGS = np.arange(0.0, 360.0, 3.0)
_RING = ARC_RADII[:, None, None] * np.stack(
    [np.cos(np.radians(ARC_BEARINGS)), -np.sin(np.radians(ARC_BEARINGS))], axis=-1
)


@dataclass
class ParsedScene:
    """`size` is the height of a capital in pixels, the unit of every distance that is judged."""

    trace: Trace
    ink: TracedInk
    skeleton: Skeleton
    size: float
    writings: list[Writing]
    labels: dict[Writing, Node]
    leaders: dict[Writing, Leader]
    dimensions: dict[Writing, Segment]
    marks_ink: np.ndarray
    _rings: dict[Node, tuple[np.ndarray, np.ndarray]] = field(default_factory=dict)

    def arc_cover(self, wedge: Wedge) -> np.ndarray:
        """For each of `ARC_RADII`, the share of a wedge that an arc of that radius crosses."""
        if wedge.vertex not in self._rings:
            spots = self.size * _RING + wedge.vertex.position
            # A thin arc could slip between two of the radii.
            between = (self.size * _RING * k + wedge.vertex.position for k in (0.98, 1.02))
            marks = np.maximum.reduce([sample(self.marks_ink, s) for s in (spots, *between)])
            # A drawn arc is seldom centred on its vertex, so it wanders over a few radii.
            spread = cv2.dilate(marks, np.ones((5, 1), np.uint8))
            self._rings[wedge.vertex] = spread, (sample(self.ink.band, spots) == 0) | (spread > 0)
        inked, visible = self._rings[wedge.vertex]
        inside = (ARC_BEARINGS - wedge.first.bearing) % 360 < wedge.sweep
        return inked[:, inside].sum(1) / np.maximum(visible[:, inside].sum(1), 3)

    def arc_radius(self, wedge: Wedge, cover: float = WHOLE_ARC) -> float | None:
        """The radius in pixels of the innermost arc that is drawn across a wedge, if one is."""
        rays = wedge.first, wedge.second
        arm = min(math.dist(wedge.vertex.position, ray.nodes[-1].position) for ray in rays)
        crossed = (self.arc_cover(wedge) >= cover) & (ARC_RADII * self.size < ARC_ON_ARM * arm)
        # Ink that reaches right in to the vertex is a dot or a blot.
        first = int(np.argmax(crossed[1:] & ~crossed[:-1])) + 1
        if not crossed[first] or crossed[first - 1]:
            return None
        last = first + int(np.argmin(np.r_[crossed[first:], False])) - 1
        return float(math.sqrt(ARC_RADII[first] * ARC_RADII[min(last, first + 5)]) * self.size)


def read_scene(image: Image.Image, trace: Trace, recognizer: Recognizer) -> ParsedScene:
    ink = TracedInk(image, trace)
    writings, size = read_writing(ink, trace, recognizer)
    writings, symbols = without_arrowheads(ink, writings, trace.symbols, size)
    trace = replace(trace, symbols=tuple(as_solid_arrow(s, size, ink, trace) for s in symbols))
    rest = pointer_ink(ink, writings, trace.symbols)
    dimensions = _dimensions(rest, writings, trace, size, ink.line_width)
    leaders = {
        writing: leader
        for writing, leader in find_leaders(ink, rest, writings, trace.symbols, size).items()
        if writing not in dimensions
        and all(line.distance_to(leader.box.center) > 0.6 * size for line in dimensions.values())
    }
    skeleton = Skeleton(trace)
    add_dots(skeleton, ink, trace.symbols, writings)
    labels = attach_labels(skeleton, writings, leaders, ink, size)
    skeleton.mark_concentric_circles()
    name_the_rest(skeleton)
    skeleton.link()
    marks_ink = ink.marks_outside(writing.box for writing in writings)
    return ParsedScene(trace, ink, skeleton, size, writings, labels, leaders, dimensions, marks_ink)


def _dimensions(
    rest: np.ndarray, writings: list[Writing], trace: Trace, size: float, width: float
) -> dict[Writing, Segment]:
    found = cv2.findNonZero(rest)
    if found is None:
        return {}
    pixels = found.reshape(-1, 2) + 0.5
    directions: list[float] = []
    longest_first = sorted(trace.segments, key=lambda segment: -segment.length)
    for slope in [*(bearing(s.start, s.end) for s in longest_first), 0.0, 90.0]:
        if all(abs(math.remainder(slope - known, 180)) > 0.7 for known in directions):
            directions.append(slope)
    lengths = [w for w in writings if (quantity := quantity_of(w.text)) and quantity.unit != "°"]
    return {
        w: line for w in lengths if (line := find_dimension(pixels, w.box, directions, size, width))
    }
