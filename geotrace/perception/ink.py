"""A picture's ink at full resolution, and fitting lines and circles to it."""

from __future__ import annotations

import math
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import TypeVar

import cv2
import numpy as np

from geotrace.figure.geometry import Arc, Circle, Point, Segment
from geotrace.perception.darkness import (
    EDGE,
    HATCH_WINDOW,
    SURVEY,
    edges_of,
    hatching_of,
    ridges_of,
)
from geotrace.perception.page import shrunk
from geotrace.processing.parser_circles import PixelCircle, drawn_parts, fit_ring

Round = TypeVar("Round", bound=Circle | Arc)

# Dark areas wider than this share of the picture's longer side are fills, not ink.
WIDEST_INK = 0.06
# Ink is darker than what is around it by this share of the picture's darkest ink, and by at least
# this many grey levels.
INK_SHARE = 0.33
MIN_INK_LEVELS = 28
# Grey levels. Ink this much darker than a line, in any channel, is something else lying over it.
OTHER_INK_LEVELS = 70
# Grey levels between a pixel's strongest and weakest channel, above which its ink has a colour.
COLOURED_LEVELS = 75
# Grey levels by which the pixels of one fill differ.
SAME_FILL_LEVELS = 6
# As shares of the picture's longer side: the widest line, and how far a stroke may be from its ink.
WIDEST, ASTRAY = 0.03, 0.011
# Likewise, the furthest that an arrowhead reaches from its tip.
LONGEST_HEAD = 0.06
# A spot counts as inked at this share of the darkest ink.
INKED = 0.18
# Spots taken along a line or a circle, and across it.
ALONG, ACROSS = 48, 13
FEWEST_GAPS = 3
# Levels out of 255. The channels of coloured ink differ by more than the first, and those of black
# ink by less than the second, with none above the third.
COLOURED, GREY, DARK = 60, 35, 170
# A stroke through hatching is not drawn if more than this share of it is bare.
HATCH_GAPS = 0.15


@lru_cache(maxsize=256)
def shares_of(steps: int) -> np.ndarray:
    """Even steps from 0 to 1, as a column that is not to be written to."""
    return np.linspace(0, 1, steps)[:, None]


class Ink:
    """How much darker each pixel is than its surroundings, so that fills are blank. Each plane is
    made when it is first wanted."""

    def __init__(self, rgb: np.ndarray) -> None:
        self.rgb, self.grey = rgb, cv2.cvtColor(rgb, cv2.COLOR_RGB2GRAY)
        self.side = max(rgb.shape[:2])
        self.astray = max(1.5, ASTRAY * self.side)
        self.kernel = np.ones((max(9, round(WIDEST_INK * self.side)) | 1,) * 2, np.uint8)

    @cached_property
    def darkness(self) -> np.ndarray:
        """In grey levels, of all the ink: lines, dots, arrowheads and writing."""
        return ridges_of(self.rgb, len(self.kernel))

    @cached_property
    def mask(self) -> np.ndarray:
        level = max(MIN_INK_LEVELS, INK_SHARE * float(self.darkness.max()))
        return (self.darkness > level).astype(np.uint8) & (1 - self._fill_corners())

    def _fill_corners(self) -> np.ndarray:
        """A fill's sharp corner is as narrow as ink, but has the shade of the fill beside it."""
        wide = cv2.morphologyEx(self.grey, cv2.MORPH_CLOSE, self.kernel)
        nearby = cv2.erode(wide, self.kernel, iterations=4)
        alike = (cv2.absdiff(self.grey, nearby) <= SAME_FILL_LEVELS) & (nearby > OTHER_INK_LEVELS)
        halo = np.ones((3, 3), np.uint8)
        return cv2.morphologyEx(alike.astype(np.uint8), cv2.MORPH_OPEN, halo)

    @cached_property
    def coloured(self) -> np.ndarray:
        """Where the picture is strongly coloured, not black, grey or a pale fill."""
        red, green, blue = cv2.split(self.rgb)
        spread = cv2.max(cv2.max(red, green), blue) - cv2.min(cv2.min(red, green), blue)
        return spread > COLOURED_LEVELS

    @cached_property
    def depth(self) -> np.ndarray:
        """How far each pixel of ink is from the paper."""
        return cv2.distanceTransform(self.mask, cv2.DIST_L2, 5)

    @cached_property
    def _thin(self) -> tuple[np.ndarray, float]:
        """The darkness of the ink that is no wider than a line, and how dark that gets."""
        levels = ridges_of(self.rgb, max(5, round(WIDEST * self.side) | 1)).astype(np.float32)
        return levels, max(float(np.percentile(levels[::2], 99.7)), 40.0)

    @cached_property
    def ridges(self) -> np.ndarray:
        """What a stroke is fitted to, from 0 to 1."""
        levels, darkest = self._thin
        return cv2.GaussianBlur(levels / darkest, (0, 0), max(0.5, self.side / 500))

    @cached_property
    def drawn(self) -> np.ndarray:
        """The edge of a fill is drawn too, though it has no ridge to be fitted to."""
        levels, darkest = self._thin
        black = np.where(self.grey < 90, 255 - self.grey, 0) * np.float32(0.5)
        return np.maximum(np.maximum(levels, edges_of(self.rgb)), black) / darkest

    @cached_property
    def spread(self) -> np.ndarray:
        """The ridges a pixel wider on each side, for a glance that may be that far off."""
        return cv2.dilate(self.ridges, np.ones((3, 3), np.uint8))

    @cached_property
    def hatching(self) -> np.ndarray:
        """1 deep within hatching, where a line could be followed in any direction."""
        small = shrunk(self.rgb, SURVEY)
        cores = hatching_of(small, edges_of(small) > EDGE).astype(np.float32)
        return cv2.resize(cores, self.ridges.shape[::-1], interpolation=cv2.INTER_NEAREST)

    def tints(self, segment: Segment) -> np.ndarray:
        """Along a segment: 1 where its ink has a colour, -1 where it is black, 0 where neither."""
        spots = _pixels(_fan(segment, self._across(0.6)))
        view = cv2.remap(self.rgb, spots, None, 1, borderMode=cv2.BORDER_REPLICATE).astype(int)
        darkest = view[np.arange(ALONG), view.sum(-1).argmin(1)]
        spread, is_dark = np.ptp(darkest, axis=-1), darkest.max(-1) < DARK
        return (spread > COLOURED).astype(int) - (is_dark & (spread < GREY))

    def colour_at(self, point: Point) -> np.ndarray:
        """The colour of the paper or the fill near a point: the lightest that is there."""
        side = round(3 * self.astray)
        return cv2.getRectSubPix(self.rgb, (side, side), point).max((0, 1)).astype(int)

    def width(self, segment: Segment) -> float:
        """The usual width of a segment's ink, in pixels."""
        offsets = self._across(1.0)
        view = _read(self.ridges, _fan(segment, offsets))
        inked = view[view.max(1) > INKED]
        if not len(inked):
            return 0.0
        return float(np.median(inked.sum(1) / inked.max(1)) * (offsets[1] - offsets[0]))

    def bow(self, segment: Segment, away_from: Point) -> float:
        """By how many pixels the middle of a segment's ink bows away from a point."""
        offsets = self._across(1.5)
        inner = Segment(segment.at(0.15), segment.at(0.85))
        middles, weights = _middles(_read(self.ridges, _fan(inner, offsets)), offsets)
        if weights.sum() < ALONG / 4:
            return 0.0
        curve = np.polyfit(np.linspace(-0.7, 0.7, ALONG), middles, 2, w=np.sqrt(weights) + 1e-3)
        return float(curve[0] * np.sign(_normal(segment) @ np.subtract(away_from, segment.start)))

    def _across(self, reach: float) -> np.ndarray:
        return (2 * shares_of(ACROSS)[:, 0] - 1) * reach * self.astray

    def coverage(self, segment: Segment, reach: float = 0.6) -> float:
        """The share of a segment that has ink under it, within some share of `astray`."""
        spots = _fan(segment, np.linspace(-reach, reach, 5) * self.astray)
        return float((_read(self.drawn, spots).max(1) > INKED).mean())

    def profile(self, segment: Segment, aside: float = 0.0) -> np.ndarray:
        """Whether there is a line's ink at each pixel along a segment, or some share of `astray`
        beside it."""
        offsets = (aside + np.linspace(-0.2, 0.2, 3)) * self.astray
        spots = _fan(segment, offsets, round(segment.length) + 2)
        return _read(self.ridges, spots).max(1) > INKED

    def has_head(self, tip: Point, tail: Point) -> bool:
        """Whether a line's ink swells into a solid arrowhead, and then at once is thin again."""
        line, steps = Segment(tip, tail), round(LONGEST_HEAD * self.side)
        if line.length < 2.5 * steps:
            return False
        offsets = np.arange(-steps // 2, steps // 2 + 0.1, 0.5)
        offsets -= np.median(offsets)
        spots = _fan(Segment(tip, line.at(steps / line.length)), offsets, steps + 1)
        sides = np.array_split(_read(self.ridges, spots) > 2 * INKED, 2, axis=1)
        spread = np.minimum(*(side.cumprod(1).sum(1) for side in (sides[0][:, ::-1], sides[1]))) / 2
        shaft = self.width(line) / 2
        wide = np.flatnonzero((spread >= shaft + max(1.0, shaft)) & (spread < steps / 3))
        if not len(wide):
            return False
        head = np.split(wide, np.flatnonzero(np.diff(wide) > 1) + 1)[-1]
        back = head[0] + spread[head].argmax()
        if back < 1.5 * spread[back] or len(head) < max(3, spread[back]) or head[-1] == steps:
            return False
        front, rear = np.array_split(spread[head], 2)
        return bool(rear.mean() > front.mean())

    def is_broken(self, segment: Segment) -> bool:
        """Whether the ink under a segment is in dashes."""
        inked = self._inked_along(segment)
        return bool(inked.mean() < 0.88 and (inked[:-1] & ~inked[1:]).sum() >= FEWEST_GAPS)

    def inked_share(self, segment: Segment) -> float:
        return float(self._inked_along(segment).mean())

    def _inked_along(self, segment: Segment) -> np.ndarray:
        spots = _fan(segment, np.linspace(-0.3, 0.3, 3) * self.astray, round(segment.length) + 2)
        profile = _read(self.ridges, spots).max(1)
        return np.asarray(profile > 0.4 * np.percentile(profile, 75))

    def is_of_hatching(self, stroke: Segment | Circle | Arc) -> bool:
        """Whether a stroke that was traced as solid only runs across hatching, and has no ink of
        its own between the lines of that."""
        if stroke.dashed or not self.hatching.any():
            return False
        across = np.array([-0.5, 0, 0.5])
        if isinstance(stroke, Segment):
            spots = _fan(stroke, across, 2 * ALONG)
        else:
            spots = _ring(stroke, across, 2 * ALONG)
        rim = np.ones((round(HATCH_WINDOW * self.side) | 1,) * 2, np.uint8)
        within = _read(cv2.dilate(self.hatching, rim), spots)[:, 1] > 0.5
        if within.mean() <= 0.5:
            return False
        profile = _read(self.ridges, spots).max(1)[within]
        return bool((profile < 0.4 * np.percentile(profile, 90)).mean() > HATCH_GAPS)

    def grown(self, arc: Arc) -> Circle | Arc:
        """An arc carried on for as long as its ink goes, which may be the whole way round."""
        whole = Circle(arc.center, arc.radius, arc.dashed)
        spots = _ring(whole, np.linspace(-0.35, 0.35, 3) * self.astray, 360)
        drawn = _read(self.ridges, spots).max(1) > INKED
        drawn &= _read(self.hatching, spots[:, 1:2])[:, 0] < 0.5
        drawn |= (np.arange(360) - arc.start) % 360 <= arc.end - arc.start
        parts = drawn_parts(PixelCircle(*arc.center, arc.radius), drawn, self.astray, arc.dashed)
        middle = (arc.start + arc.end) / 2
        return next((p for p in parts if isinstance(p, Circle) or p.covers(middle)), arc)

    def round_coverage(self, circle: Circle | Arc) -> float:
        spots = _ring(circle, np.linspace(-0.7, 0.7, 5) * self.astray)
        return float((_read(self.drawn, spots).max(1) > INKED).mean())

    def fit_segment(self, segment: Segment) -> Segment:
        """Shift each end sideways so that the segment runs along the middle of its ink."""
        offsets = self._across(1.0)
        along = np.linspace(0, 1, ALONG)
        view = _read(self.ridges, _fan(segment, offsets))
        first, last = np.indices((ACROSS, ACROSS)).reshape(2, -1)
        lanes = np.rint(first[:, None] + (last - first)[:, None] * along).astype(int)
        moved = (offsets[first] ** 2 + offsets[last] ** 2) / self.astray**2
        scores = view[np.arange(ALONG), lanes].mean(1) * (1 - 0.12 * moved)
        if scores.max() < INKED / 2:
            return segment
        segment = _shifted(segment, offsets[first[scores.argmax()]], offsets[last[scores.argmax()]])
        middles, weights = _middles(_read(self.ridges, _fan(segment, 0.7 * offsets)), 0.7 * offsets)
        if weights.sum() < 1:
            return segment
        slope, start = np.polyfit(along, middles, 1, w=np.sqrt(weights) + 1e-3)
        limit = self.astray / 2
        return _shifted(segment, *np.clip([start, start + slope], -limit, limit))

    def fit_round(self, circle: Round) -> Round:
        for reach in (1.3, 0.8):
            offsets = self._across(reach)
            spots = _ring(circle, offsets)
            middles, weights = _middles(_read(self.ridges, spots), offsets)
            if weights.sum() < 4:
                break
            outward = (spots[:, -1] - spots[:, 0]) / (offsets[-1] - offsets[0])
            ring = fit_ring(spots[:, ACROSS // 2] + outward * middles[:, None], weights)
            if abs(ring.radius - circle.radius) > max(2 * self.astray, 0.15 * circle.radius):
                break
            circle = replace(circle, center=Point(ring.x, ring.y), radius=ring.radius)
        return circle


def _read(plane: np.ndarray, spots: np.ndarray) -> np.ndarray:
    return cv2.remap(plane.astype(np.float32, copy=False), _pixels(spots), None, 1)


def _pixels(spots: np.ndarray) -> np.ndarray:
    return spots.astype(np.float32) - 0.5


def _normal(segment: Segment) -> np.ndarray:
    (x, y), (end_x, end_y) = segment.start, segment.end
    return np.array([y - end_y, end_x - x]) / max(segment.length, 1e-9)


def _fan(segment: Segment, offsets: np.ndarray, count: int = ALONG) -> np.ndarray:
    spots = segment.start + shares_of(count) * np.subtract(segment.end, segment.start)
    return spots[:, None] + offsets[:, None] * _normal(segment)


def _ring(circle: Circle | Arc, offsets: np.ndarray, count: int = 2 * ALONG) -> np.ndarray:
    start, end = (circle.start, circle.end) if isinstance(circle, Arc) else (0.0, 360.0)
    angles = np.linspace(math.radians(start), math.radians(end), count, endpoint=False)
    outward = np.stack([np.cos(angles), -np.sin(angles)], -1)
    return np.array(circle.center) + outward[:, None] * (circle.radius + offsets)[:, None]


def _shifted(segment: Segment, first: float, last: float) -> Segment:
    normal = _normal(segment)
    start, end = (segment.start + first * normal).tolist(), (segment.end + last * normal).tolist()
    return replace(segment, start=Point(*start), end=Point(*end))


def _middles(view: np.ndarray, offsets: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The ink's middle in each cross-section, and a weight that is low where other ink crosses."""
    mass = view.sum(1)
    middles = (view**2 @ offsets) / ((view**2).sum(1) + 1e-6)
    inked = view.max(1) > INKED
    if not inked.any():
        return middles, np.zeros(len(view))
    usual = np.median(mass[inked])
    return middles, inked / (1 + (4 * np.maximum(mass / usual - 1, 0)) ** 4)
