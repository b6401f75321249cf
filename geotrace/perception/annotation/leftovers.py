"""The ink that nothing else explains. Its straight lines and its arcs are guides: dimension
lines, leaders, axes, hatching. The rest, such as a drawing of a tree, is left out."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from geotrace.figure.figure import Guide, Unread
from geotrace.figure.geometry import Arc, Box, Circle, Point, Segment
from geotrace.perception.annotation.boxes import around, grown, union, window
from geotrace.perception.annotation.ink import Stroke, path_of, sample
from geotrace.perception.annotation.scene import ParsedScene
from geotrace.perception.annotation.skeleton import Skeleton, nearest_on
from geotrace.perception.darkness import pieces_of
from geotrace.perception.ink import MIN_INK_LEVELS
from geotrace.processing.parser_circles import drawn_parts, fit_ring

# In heights of a capital: the shortest guide, and the shortest that is picked out of a tangle.
SHORTEST, SHORTEST_IN_TANGLE = 0.35, 0.7
# A guide is at most this many times as wide as the figure's lines, and a pixel or two.
WIDEST = 2.5
# An arrowhead is this many times as wide as its shaft.
HEAD = 1.7
# An untraced line that joins the figure counts from this share of the picture's longer side.
SHORTEST_UNREAD, MOST_UNREAD = 0.12, 4
# An untraced curve has at most this many times the ink of a straight line across its box, and less
# than this share of it lies on long straight guides.
MOST_WINDING, MOST_STRAIGHT = 3.0, 0.5
MOST_GUIDES, MOST_TRIES = 150, 400


def find_guides(
    scene: ParsedScene, written: Sequence[Box], marked: Sequence[Box | Arc]
) -> list[Guide]:
    """The guides among the ink that is no stroke, no dot, and in no writing or mark."""
    ink = scene.ink
    halo = np.ones((3, 3), np.uint8)
    hidden = cv2.dilate(ink.band, halo)
    for node in scene.skeleton.nodes:
        radius = ink.dot_radius(node.position, ink.line_width)
        cv2.circle(hidden, np.rint(node.position).astype(int).tolist(), round(radius + 2), 1, -1)
    for shape in marked:
        if isinstance(shape, Arc):
            thickness = round(3 * ink.line_width + 0.15 * shape.radius)
            cv2.polylines(hidden, [path_of(shape, 24)[0].astype(np.int32)], False, 1, thickness)
        else:
            hidden[window(shape)] = 1
    faint = (ink.darkness > MIN_INK_LEVELS + 8) & (cv2.dilate(ink.mask, halo, iterations=2) == 0)
    guides: list[Guide] = []
    for inked, over in (
        (ink.mask, hidden),
        (faint, hidden | cv2.dilate(ink.mask, halo, iterations=2)),
    ):
        rest = (inked & (1 - over)).astype(np.uint8)
        for box in written:
            rest[window(grown(box, 1))] = 0
        guides += _Tracer(scene, rest, over).guides()
    return guides[:MOST_GUIDES]


class _Tracer:
    """Takes strokes out of `rest`, one at a time. They may pass under what is `hidden`."""

    def __init__(self, scene: ParsedScene, rest: np.ndarray, hidden: np.ndarray) -> None:
        self.scene, self.rest, self.hidden = scene, rest, hidden.copy()
        self.whole = rest.copy()
        self.widest = WIDEST * scene.ink.line_width + 2

    def guides(self) -> Iterator[Guide]:
        if not self.rest.any():
            return
        yield from self._lone_strokes(only_arcs=True)
        shortest = SHORTEST_IN_TANGLE * self.scene.size
        lines = cv2.HoughLinesP(self.rest, 1, np.pi / 180, round(shortest), None, shortest, 2)
        ends = [] if lines is None else lines.reshape(-1, 2, 2) + 0.5
        for start, end in sorted(ends, key=lambda pair: -math.dist(*pair))[:MOST_TRIES]:
            if sample(self.rest, np.linspace(start, end, 12)).mean() > 0.6:
                yield from self._line(start, end, shortest)
        yield from self._lone_strokes(only_arcs=False)

    def _lone_strokes(self, only_arcs: bool) -> Iterator[Guide]:
        """The pieces of ink that are each one arc, or one line."""
        labels, stats = pieces_of(self.rest)
        shortest = SHORTEST * self.scene.size
        long = 1 + np.flatnonzero(np.hypot(stats[1:, 2], stats[1:, 3]) >= shortest)
        for label in long[:MOST_TRIES]:
            x, y, width, height, _ = stats[label].tolist()
            piece = labels[y : y + height, x : x + width] == label
            pixels = np.argwhere(piece)[:, ::-1] + (x + 0.5, y + 0.5)
            middle = pixels.mean(0)
            way = np.linalg.eigh(np.cov(pixels.T))[1][:, 1] if len(pixels) > 2 else np.array([1, 0])
            along, aside = (pixels - middle) @ way, (pixels - middle) @ (-way[1], way[0])
            thickness = len(pixels) / (np.ptp(along) + 1)
            if np.ptp(aside) > 1.5 * thickness + 1.5:
                yield from self._arc(pixels)
            elif not only_arcs and thickness <= min(self.widest, np.ptp(along) / 2):
                start, end = middle + along.min() * way, middle + along.max() * way
                yield self._taken(Segment(_point(start), _point(end)), thickness)

    def _arc(self, pixels: np.ndarray) -> Iterator[Guide]:
        ring = fit_ring(pixels, np.ones(len(pixels)))
        offsets = pixels - (ring.x, ring.y)
        drawn = np.zeros(360, bool)
        drawn[np.degrees(np.arctan2(-offsets[:, 1], offsets[:, 0])).astype(int)] = True
        parts = drawn_parts(ring, drawn, 3, False)
        if len(parts) == 1 and ring.radius > 0:
            sweep = parts[0].end - parts[0].start if isinstance(parts[0], Arc) else 360
            width = len(pixels) / (math.radians(sweep) * ring.radius)
            miss = np.percentile(abs(np.hypot(*offsets.T) - ring.radius), 85)
            if width <= min(self.widest, ring.radius / 2) and miss <= 0.7 * width + 1:
                yield self._taken(parts[0], width)

    def _line(self, start: np.ndarray, end: np.ndarray, shortest: float) -> Iterator[Guide]:
        """The whole of the line that a rough piece lies on, if it is a thin one."""
        offsets = np.arange(-self.widest, self.widest + 0.1, 0.5)
        for _ in range(2):
            spots, normals = path_of(Segment(_point(start), _point(end)), 24)
            across = sample(self.whole, spots[:, None] + offsets[:, None] * normals[0]) > 0
            # Only the run of ink that the line is in, and not its neighbours in a hatching.
            runs = np.cumsum(np.diff(across, axis=1, prepend=False) & across, axis=1) * across
            nearest = np.where(across, abs(offsets), np.inf).argmin(1)
            across &= runs == runs[np.arange(len(runs)), nearest][:, None]
            widths = across.sum(1) / 2
            width = float(np.median(widths))
            plain = (widths > 0) & (widths <= 1.5 * width + 0.5)
            if plain.sum() < len(spots) / 2 or width > self.widest:
                return
            middles = (across[plain] @ offsets) / across[plain].sum(1)
            slope, shift = np.polyfit(np.linspace(0, 1, 24)[plain], middles, 1)
            start, end = start + shift * normals[0], end + (shift + slope) * normals[0]
            start, end = self._reach(end, start), self._reach(start, end)
        if math.dist(start, end) >= max(shortest, 3 * width):
            heads = self._has_head(start, end, width), self._has_head(end, start, width)
            yield self._taken(Segment(_point(start), _point(end), arrows=heads), width)

    def _reach(self, behind: np.ndarray, end: np.ndarray) -> np.ndarray:
        """Where a line's ink gives out, going on from one of its ends."""
        way = (end - behind) / max(math.dist(end, behind), 1)
        spots = end + np.arange(-2, max(self.rest.shape))[:, None] * way
        inside = ((spots >= 0) & (spots < self.rest.shape[::-1])).all(1)
        inked, hidden = sample(self.whole, spots) > 0, sample(self.hidden, spots) > 0
        unseen = np.convolve(~inked, np.ones(round(3 * self.widest)), "same") >= round(
            3 * self.widest
        )
        stop = np.argmin(np.r_[(inked | hidden) & inside & ~unseen, False][2:]) + 2
        return spots[np.flatnonzero(inked[:stop]).max(initial=2)]

    def _has_head(self, tip: np.ndarray, tail: np.ndarray, width: float) -> bool:
        """Whether a line thickens into a solid arrowhead. An open one is two more lines."""
        way = (tail - tip) / math.dist(tail, tip)
        steps = np.arange(0.15, 0.9, 0.05)[:, None] * min(self.scene.size, math.dist(tip, tail) / 2)
        thick = 2 * sample(self.scene.ink.depth, tip + steps * way) - 1
        return bool((thick >= max(HEAD * width, width + 1.5)).sum() >= 3)

    def _taken(self, shape: Stroke, width: float) -> Guide:
        path = path_of(shape, 2 if isinstance(shape, Segment) else 48)[0]
        box = union(around(_point(spot), width) for spot in path)
        colour = self.scene.ink.colour_in(box, self.rest)
        corners = [(path - 0.5).round().astype(np.int32)]
        cv2.polylines(self.rest, corners, False, 0, round(width + 2))
        return Guide(shape, max(width, 0.5), colour)


def _point(spot: np.ndarray) -> Point:
    return Point(float(spot[0]), float(spot[1]))


def _is_on_figure(skeleton: Skeleton, spot: Point, tolerances: float) -> bool:
    gaps = (math.dist(nearest_on(stroke, spot), spot) for stroke in skeleton.strokes)
    return min(gaps) <= tolerances * skeleton.tolerance


def unread_lines(scene: ParsedScene, guides: Sequence[Guide]) -> list[Unread]:
    """The guides that may be lines of the figure: long, headless, and on it at both ends."""
    skeleton, found = scene.skeleton, []
    for shape in (guide.shape for guide in guides):
        path = path_of(shape, 9)[0]
        length = np.linalg.norm(np.diff(path, axis=0), axis=1).sum()
        is_pointer = isinstance(shape, Segment) and any(shape.arrows)
        is_joined = isinstance(shape, Circle) or all(
            _is_on_figure(skeleton, _point(end), 3) for end in path[[0, -1]]
        )
        # A dimension's extension runs along a line of the figure, and an angle's arc is small.
        middle, shortest = _point(path[4]), SHORTEST_UNREAD * max(scene.ink.mask.shape)
        is_apart = (
            not _is_on_figure(skeleton, middle, 2)
            and getattr(shape, "radius", length) >= shortest / 2
        )
        if length >= shortest and is_joined and is_apart and not is_pointer:
            found.append(Unread("line", union(around(_point(spot), 1) for spot in path)))
    # Many such lines are hatching or a grid.
    return found if len(found) <= MOST_UNREAD else []


def unread_curves(
    scene: ParsedScene, guides: Sequence[Guide], written: Sequence[Box]
) -> Iterator[Unread]:
    """Long, thin ink that leaves the figure and joins it again, and is neither line nor arc.

    A brace does so too, but has its measure beside it.
    """
    ink, halo = scene.ink, np.ones((3, 3), np.uint8)
    band = cv2.dilate(ink.band, halo)
    shortest = SHORTEST_UNREAD * max(ink.mask.shape)
    explained = np.zeros_like(band)
    for guide in guides:
        path = path_of(guide.shape, 24)[0]
        if np.linalg.norm(np.diff(path, axis=0), axis=1).sum() >= 2 * shortest:
            cv2.polylines(explained, [path.astype(np.int32)], False, 1, round(guide.width + 3))
    labels, stats = pieces_of((ink.mask & (1 - band)).astype(np.uint8))
    touching = cv2.dilate(band, halo)
    for label in 1 + np.flatnonzero(np.hypot(stats[1:, 2], stats[1:, 3]) >= shortest):
        x, y, width, height, area = stats[label].tolist()
        box, piece = Box(x, y, x + width, y + height), labels == label
        joints = np.argwhere(piece & (touching > 0))
        is_joined = len(joints) > 1 and math.hypot(*np.ptp(joints, axis=0)) >= shortest
        is_thin = area <= MOST_WINDING * math.hypot(width, height) * (ink.line_width + 1)
        is_measured = any(piece[window(grown(each, scene.size))].any() for each in written)
        if is_joined and is_thin and not is_measured and explained[piece].mean() < MOST_STRAIGHT:
            yield Unread("line", box)
