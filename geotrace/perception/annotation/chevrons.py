"""Open arrows on lines, found in the leftover ink where the parser boxed none."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from geotrace.figure.geometry import Box, Segment
from geotrace.figure.trace import Symbol
from geotrace.perception.annotation.boxes import share_inside, union, window
from geotrace.perception.annotation.scene import ParsedScene
from geotrace.perception.darkness import pieces_of

# How far a barb leans back for each pixel that it stands out. A tick leans less.
LEAN = (0.45, 3.0)
# In heights of a capital: the longest barb, and the widest gap in a double arrow.
LONGEST_BARB, DOUBLE_GAP = 1.5, 0.8
# A figure with no writing has no capitals to go by: one is at least this share of the picture.
LEAST_CAPITAL = 0.04
# A barb stands out this many pixels, and is this many times as long as it is thick.
LEAST_PIXELS, SLENDER = 2.5, 2.5
# The two barbs of an arrow are alike in reach and in lean, to within this ratio.
ALIKE = 1.7
# More pieces than this along one line are hatching or scenery.
MAX_PIECES = 40


class Barb(NamedTuple):
    """A short stroke that would meet its line `root` pixels along it, and stands `reach` pixels to
    one side. The sign of `reach` is the side, and that of `lean` the way that it points."""

    box: Box
    root: float
    lean: float
    reach: float


def find_chevrons(scene: ParsedScene, taken: Sequence[Box]) -> list[Symbol]:
    """Pairs of short strokes that meet on a line and lean back on both sides of it. Those in a
    `taken` box are left out, as are those at a point, which are the heads of rays."""
    found = []
    for line in scene.skeleton.segments:
        barbs = sorted(_barbs(scene, line), key=lambda barb: barb.root)
        arrows: list[list[Barb]] = []
        for left, right in product(barbs, barbs):
            box, tip = union([left.box, right.box]), line.at(left.root / line.length)
            clearance = 1.5 * max(box.width, box.height)
            if (
                _mirror(left, right, scene.ink.line_width)
                and all(share_inside(box, other) < 0.3 for other in taken)
                and all(math.dist(n.position, tip) > clearance for n in scene.skeleton.nodes)
            ):
                if not arrows or left.root - arrows[-1][-1].root > DOUBLE_GAP * _unit(scene):
                    arrows.append([])
                arrows[-1] += [left, right]
        # Arrows that point both ways along a line bound a measure.
        if len({barb.lean > 0 for arrow in arrows for barb in arrow}) == 1:
            found += [Symbol("parallel", union(b.box for b in a), len(a) // 2) for a in arrows]
    return found


def _unit(scene: ParsedScene) -> float:
    return max(scene.size, LEAST_CAPITAL * max(scene.marks_ink.shape))


def _mirror(left: Barb, right: Barb, width: float) -> bool:
    ratios = -left.reach / right.reach, left.lean / right.lean
    meet = abs(left.root - right.root) <= width + 0.3 * abs(left.reach * left.lean) + 1
    return left.reach > 0 and meet and all(1 / ALIKE <= ratio <= ALIKE for ratio in ratios)


def _barbs(scene: ParsedScene, line: Segment) -> Iterator[Barb]:
    width = scene.ink.line_width
    boxes = [
        blob.box
        for blob in scene.ink.blobs
        if (side := max(blob.box.width, blob.box.height)) <= 2 * LONGEST_BARB * _unit(scene)
        and line.distance_to(blob.box.center) <= side / 2 + 2 * width
    ]
    way = np.subtract(line.end, line.start) / max(line.length, 1)
    for box in boxes if len(boxes) <= MAX_PIECES else ():
        pixels = _piece_in(scene, box) - line.start
        along, aside = pixels @ way, pixels @ (-way[1], way[0])
        for sign in (1, -1):
            own = sign * aside > width / 2
            back, out = along[own], sign * aside[own]
            if len(out) < 4 or np.ptp(out) < LEAST_PIXELS or out.min() > 1.5 * width + 2:
                continue
            (thick, long), axes = np.linalg.eigh(np.cov(back, out))
            lean = float(axes[0, 1] / (axes[1, 1] or 1e-9))
            is_short = math.hypot(np.ptp(back), np.ptp(out)) <= LONGEST_BARB * _unit(scene)
            if is_short and long >= SLENDER**2 * thick and LEAN[0] <= abs(lean) <= LEAN[1]:
                root = float(back.mean() - lean * out.mean())
                yield Barb(box, root, lean, sign * float(out.max()))


def _piece_in(scene: ParsedScene, box: Box) -> np.ndarray:
    """The pixels (n, 2) of the largest piece of a mark's ink in a box."""
    rows, columns = window(box)
    labels, stats = pieces_of(scene.ink.leftover[rows, columns] & scene.marks_ink[rows, columns])
    own = (labels == stats[:, 4].argmax()) & (labels > 0)
    pixels: np.ndarray = np.argwhere(own)[:, ::-1] + (columns.start + 0.5, rows.start + 0.5)
    return pixels
