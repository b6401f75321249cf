"""The mathematics of running text that is told by shape and place: fractions, roots, overlines,
and the signs that a reader of prose takes for letters. Lengths are in capitals' heights."""

from __future__ import annotations

from collections.abc import Sequence

import cv2
import numpy as np

from geotrace.figure.geometry import Box
from geotrace.perception.annotation.boxes import share_inside, union
from geotrace.perception.layout.blots import Blot, PageInk, corners, square

# The tallest root or ring, and the thickest bar or arc over letters.
TALLEST, THICKEST_BAR = 3.2, 0.42
# The widest gap between a fraction's bar and its parts, and between an overline and its letters.
FRACTION_GAP, OVERLINE_GAP = 0.75, 0.45
LONGEST_BAR = 18  # a longer one is a rule under a heading
# Each sign's strokes, from (0, 0) at its top left to (1, 1), and its least width to height.
_BASE = (0, 1, 1, 1)
SIGNS: list[tuple[str, list[tuple[float, ...]], float]] = [
    ("∠", [_BASE, (0, 1, 0.7, 0)], 0.7),
    ("∠", [_BASE, (0, 1, 0.85, 0)], 0.7),
    ("∠", [_BASE, (0, 1, 1, 0)], 0.7),
    ("△", [_BASE, (0, 1, 0.5, 0), (1, 1, 0.5, 0)], 0.8),
    ("△", [_BASE, (0, 1, 0.68, 0), (1, 1, 0.68, 0)], 0.8),
    ("⊥", [_BASE, (0.5, 1, 0.5, 0)], 0.82),
]


def with_compounds(ink: PageInk, blots: Sequence[Blot]) -> list[Blot]:
    """The blots, with each root, ring and fraction as one, and the overlines marked."""
    return _with_fractions(ink, _with_enclosures(ink, blots))


def _with_enclosures(ink: PageInk, blots: Sequence[Blot]) -> list[Blot]:
    boxes, unit = corners(blot.box for blot in blots), ink.unit
    middles = (boxes[:, :2] + boxes[:, 2:]) / 2
    made: list[Blot] = []
    used: set[Blot] = set()
    for blot in blots:
        box = blot.box
        if not (0.8 * unit <= box.height <= TALLEST * unit and box.width >= 0.85 * box.height):
            continue
        if blot in used or blot.area > 0.45 * box.width * box.height:
            continue
        within = ((middles > box[:2]) & (middles < box[2:])).all(1) & (boxes[:, 1] > box.top)
        inner = [
            blots[i]
            for i in np.flatnonzero(within).tolist()
            if share_inside(blots[i].box, box) > 0.7
        ]
        if not inner or used.intersection(inner):
            continue
        shape = ink.shape(blot)
        rim, half = max(2, round(0.15 * box.height)), shape.shape[1] // 2
        roofed = shape[:rim, half:].any(0).mean() > 0.9
        open_below = not shape[2 * rim :, -max(2, round(0.4 * unit)) :].any()
        if roofed and open_below and not shape[:rim, : rim + 1].any():
            made.append(_compound("root", box, blot, _with_fractions(ink, inner)))
        elif box.width < _widest_ring(shape) * box.height and _hole_area(shape) > 0.4 * shape.size:
            made.append(_compound("ring", box, blot, inner))
        else:
            continue
        used.update([blot, *inner])
    return [blot for blot in blots if blot not in used] + made


def _widest_ring(shape: np.ndarray) -> float:
    """Some papers give each digit of a number a cell of its own."""
    return 2.5 if shape.mean(0)[len(shape) // 3 : -len(shape) // 3].max(initial=0) > 0.9 else 1.25


def _compound(form: str, box: Box, frame: Blot, *inner: list[Blot]) -> Blot:
    labels = frame.labels + tuple(n for part in inner for blot in part for n in blot.labels)
    return Blot(box, labels, round(box.width * box.height / 3), form, inner)  # type: ignore[arg-type]


def _with_fractions(ink: PageInk, blots: Sequence[Blot]) -> list[Blot]:
    unit = ink.unit
    left, top, right, bottom = corners(blot.box for blot in blots).T
    tall = (bottom - top >= 0.28 * unit) & (bottom - top <= TALLEST * unit)
    made: list[Blot] = []
    used: set[Blot] = set()

    def part(bar: Box, gaps: np.ndarray, most: float) -> tuple[list[Blot], bool]:
        """What stands on one side of a bar, and whether it is apart from any line of text."""
        spanned = (left >= bar.left - 0.25 * unit) & (right <= bar.right + 0.25 * unit)
        near = spanned & tall & (gaps >= -0.15 * unit) & (gaps <= most * unit)
        if not near.any():
            return [], False
        high, low, middle = top[near].min(), bottom[near].max(), (top + bottom) / 2
        # Thin print breaks up, and its scraps may lie a little beyond the largest piece.
        slack = 0.4 * unit * (~tall & (gaps > 0))
        inside = np.flatnonzero(spanned & (middle > high - slack) & (middle < low + slack))
        beside = ~spanned & tall & (right > bar.left - unit) & (left < bar.right + unit)
        shares_line = np.abs(bottom - np.median(bottom[near])) <= 0.1 * unit
        members = [blots[index] for index in inside.tolist() if blots[index].box != bar]
        return members, not (beside & shares_line & (top > high - 0.3 * unit)).any()

    for blot in sorted(blots, key=lambda blot: -blot.box.width):
        bar = blot.box
        if bar.height > THICKEST_BAR * unit or bar.width < max(0.35 * unit, 2.5 * bar.height):
            continue
        if bar.width > LONGEST_BAR * unit:
            continue
        below, below_apart = part(bar, top - bar.bottom, FRACTION_GAP)
        if not below or blot in used or used.intersection(below):
            continue
        above, above_apart = part(bar, bar.top - bottom, FRACTION_GAP)
        under = union(b.box for b in below)
        widest = max(under.width, union(b.box for b in above).width if above else 0)
        if widest < 0.6 * bar.width - 0.3 * unit:
            continue
        if above and above_apart and below_apart and not used.intersection(above):
            box = Box(bar.left, bar.center.y - 0.6 * unit, bar.right, bar.center.y + 0.4 * unit)
            made.append(_compound("fraction", box, blot, above, below))
            used.update([blot, *above, *below])
        elif under.top - bar.bottom <= OVERLINE_GAP * unit and under.width >= 0.6 * max(
            bar.width, unit
        ):
            blot.form = "overline"
    return [blot for blot in blots if blot not in used] + made


def _hole_area(shape: np.ndarray) -> int:
    paper = np.pad(~shape, 1, constant_values=True).astype(np.uint8)
    cv2.floodFill(paper, None, (0, 0), 0)
    return int(paper.sum())


def holes_in(shape: np.ndarray) -> int:
    paper = np.pad(~shape, 1, constant_values=True).view(np.uint8)
    return int(cv2.connectedComponents(paper, connectivity=4)[0]) - 2


def is_arc(shape: np.ndarray) -> bool:
    """Whether a stroke over letters is higher in its middle than at both of its ends."""
    tops = shape.argmax(0)
    return bool(min(tops[0], tops[-1]) - tops[len(tops) // 2] >= max(2, 0.4 * len(shape)))


def under_root(shape: np.ndarray, capital: float) -> tuple[int, int] | None:
    """If a blot is a root sign that touches what it covers: the row and the column where that
    begins. Its roof runs to the right edge, from a stroke that rises straight from a hook."""
    height, width = shape.shape
    if height < capital or width < 0.85 * height:
        return None
    roof = shape[: max(2, round(0.1 * capital))].sum(0) > 0
    start = int(roof.argmax())
    if start < 0.4 * capital or width - start < 0.4 * capital or roof[start:].mean() < 0.93:
        return None
    y, x = np.argwhere(shape[:, :start])[-1]
    if y < 0.85 * height or x < 0.15 * capital:
        return None
    spots = np.linspace((y, x), (1, start), 12).round().astype(int)
    if not cv2.dilate(shape.view(np.uint8), square(3))[tuple(spots.T)].all():
        return None
    edge = start + round(0.12 * capital)
    rows = np.flatnonzero(shape[: height // 3, edge:].mean(1) > 0.8)
    return (int(rows[-1]) + 1, edge) if len(rows) else None


def is_degree(shape: np.ndarray, capital: float) -> bool:
    """Of a raised blot: whether it is a small ring, which coarse print may have filled."""
    height, width = shape.shape
    if not (0.72 <= width / height <= 1.4 and 0.27 * capital <= height <= 0.66 * capital):
        return False
    return _hole_area(shape) >= 0.06 * shape.size or height <= 0.45 * capital


def is_stroke(shape: np.ndarray) -> bool:
    """Whether a blot is one straight stroke, upright or slanting, with no serifs."""
    widths = shape.sum(1)
    middles = (shape * np.arange(shape.shape[1])).sum(1) / np.maximum(widths, 1)
    straight = np.abs(middles - np.linspace(middles[0], middles[-1], len(shape))).max() <= 1.2
    return bool(straight and widths.max() <= min(np.median(widths) + 1, len(shape) / 5))


def sign_of(shape: np.ndarray) -> str | None:
    """∠, △ or ⊥, if a blot's ink is just that sign's strokes."""
    height, width = shape.shape
    if (
        width < 0.7 * height
        or np.count_nonzero(shape[: height // 5 + 1].any(0)) > 0.45 * width
        or np.count_nonzero(shape[-max(2, height // 8) :].any(0)) < 0.88 * width
    ):
        return None
    ink = np.argwhere(shape)[:, ::-1] + 0.5
    for sign, strokes, least_width in SIGNS:
        ends = np.reshape(strokes, (-1, 2, 2)).astype(float)
        pen = len(ink) / np.linalg.norm((ends[:, 1] - ends[:, 0]) * (width, height), axis=1).sum()
        ends = ends * (width - pen, height - pen) + pen / 2
        spots = np.linspace(ends[:, 0], ends[:, 1], 2 * height).reshape(-1, 2)
        near = np.linalg.norm(ink[:, None] - spots, axis=-1) <= 0.6 * pen + 0.05 * height + 0.3
        fits = near.any(1).mean() >= 0.96 and near.any(0).mean() >= 0.98
        if fits and width >= least_width * height and pen <= 0.2 * height:
            return sign
    return None
