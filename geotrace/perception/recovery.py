"""Lines, circles and arcs that the parser missed, where the ink plainly has them."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations, permutations

import cv2
import numpy as np

from geotrace.figure.geometry import Arc, Circle, Point, Segment, bearing, line_crossing, polar
from geotrace.figure.trace import Trace
from geotrace.perception.annotation.boxes import window
from geotrace.perception.annotation.ink import Stroke, path_of, runs_of_ink, sample
from geotrace.perception.annotation.skeleton import nearest_on
from geotrace.perception.darkness import pieces_of
from geotrace.perception.ink import INKED, Ink
from geotrace.processing.parser_circles import fit_ring, read_circles

# As a share of the picture's longer side, the least of a missed line that nothing else covers.
SHORTEST = 0.09
# The share of it that is inked: for a solid line, for a dashed one, and at most on either side of
# it, since hatching and scenery have ink everywhere.
SOLID, DASHED, BESIDE = 0.96, 0.4, 0.2
# This share of a missed curve is inked to within a pixel.
CLOSELY = 0.75
# A dashed line has at least this many dashes, and no gap of more than this share of the picture.
FEWEST_DASHES, WIDEST_GAP = 5, 0.035
MOST_POINTS, GLANCES = 40, 41
# As shares of the picture's longer side: a smaller circle rings a digit; a shorter arc is a mark.
LEAST_RADIUS, SHORTEST_ARC = 0.06, 0.2
# An arc of fewer degrees may be a straight line with its arrowheads.
LEAST_SWEEP = 45
# Circles are sought on a map of this many cells a side, and followed along their ink this often.
CELLS, GROWTHS = 110, 3


def missed_lines(ink: Ink, trace: Trace, traced: Trace) -> list[Segment]:
    """Those that are plainly inked all the way, longest first. `traced` still has the strokes that
    were found to be guides or marks, which are not to come back."""
    covered = _covered(ink, replace(traced, segments=trace.segments + traced.segments))
    points = _points(trace.segments, trace.arcs, ink)
    if len(points) < 2:
        return []
    # A glance at every pair at once leaves few to be looked at closely.
    pairs = np.array(list(combinations(points, 2)))
    spots = np.linspace(pairs[:, 0], pairs[:, 1], GLANCES)
    open_, seen = sample(covered, spots) == 0, sample(ink.spread, spots) > INKED
    likely = (open_.mean(0) > 0.4) & ((open_ & seen).sum(0) > DASHED / 2 * open_.sum(0))
    lines = [Segment(Point(*start), Point(*end)) for start, end in pairs[likely].tolist()]
    found = []
    for line in sorted(lines, key=lambda line: -line.length):
        if line.length < SHORTEST * ink.side:
            break
        bare = sample(covered, np.linspace(line.start, line.end, round(line.length) + 2)) == 0
        if bare.sum() < max(SHORTEST * ink.side, len(bare) / 2):
            continue
        inked = ink.profile(line)
        share = inked[bare].mean()
        if share < DASHED or max(ink.profile(line, s)[bare].mean() for s in (-1.5, 1.5)) > BESIDE:
            continue
        gap = np.diff(np.flatnonzero(np.r_[True, inked | ~bare, True])).max()
        is_dashed = runs_of_ink(inked[bare]) >= FEWEST_DASHES and gap <= WIDEST_GAP * ink.side
        if share >= SOLID or is_dashed:
            found.append(replace(line, dashed=bool(share < SOLID)))
            _cover(covered, np.array([line.start, line.end]), ink)
    return found


def missed_rounds(ink: Ink, traced: Trace) -> list[Circle | Arc]:
    """The whole circles in the ink that nothing covers, and the arcs with both ends on a stroke."""
    rest = ((ink.ridges > INKED) & (_covered(ink, traced) == 0)).astype(np.uint8)
    for symbol in traced.symbols:
        rest[window(symbol.box)] = 0
    labels, stats = pieces_of(rest)
    is_long = np.hypot(stats[:, 2], stats[:, 3]) >= SHORTEST * ink.side
    if not is_long[1:].any():
        return []
    cell = max(1.0, ink.side / CELLS)
    heat = (is_long[labels] & (labels > 0)).astype(np.float32)
    heat = cv2.resize(heat, None, fx=1 / cell, fy=1 / cell, interpolation=cv2.INTER_AREA) > 0.15
    found: list[Circle | Arc] = []
    circles, arcs = read_circles(heat.astype(np.float32), np.zeros(heat.shape, np.float32))
    guesses: list[Circle | Arc] = [*circles, *arcs]
    for rough in guesses:
        center = Point(rough.center.x * cell, rough.center.y * cell)
        piece = ink.fit_round(replace(rough, center=center, radius=rough.radius * cell))
        for _ in range(GROWTHS):
            piece = ink.fit_round(ink.grown(piece)) if isinstance(piece, Arc) else piece
        if piece.radius < LEAST_RADIUS * ink.side or ink.round_coverage(piece) < SOLID:
            continue
        # Two straight lines that make a corner keep near a circle, but not on it.
        if (sample(ink.spread, path_of(piece, 60)[0]) > INKED).mean() < CLOSELY:
            continue
        beside = (replace(piece, radius=piece.radius + s * ink.astray) for s in (-2.5, 2.5))
        found += [piece] if min(map(ink.round_coverage, beside)) <= 2 * BESIDE else []
    strokes: list[Stroke] = [*traced.segments, *traced.circles, *traced.arcs, *found]

    def is_joined(arc: Arc) -> bool:
        path, sweep = path_of(arc, 2)[0], arc.end - arc.start
        is_long = math.radians(sweep) * arc.radius >= SHORTEST_ARC * ink.side
        return (
            is_long
            and sweep >= LEAST_SWEEP
            and all(
                any(
                    math.dist(nearest_on(s, end), end) <= 3 * ink.astray
                    for s in strokes
                    if s is not arc
                )
                for end in map(Point._make, path.tolist())
            )
        )

    return [piece for piece in found if isinstance(piece, Circle) or is_joined(piece)]


def completed_arc(ink: Ink, arc: Arc, segments: Sequence[Segment]) -> Arc:
    """An arc that stops in the open, carried on to two of the figure's points if the ink goes
    there. A piece of an arc fixes its circle too poorly to be followed round."""
    spots = path_of(arc, 5)[0]
    if all(any(s.distance_to(end) <= 2 * ink.astray for s in segments) for end in spots[[0, -1]]):
        return arc
    options = []
    for first, last in permutations(_points(segments, (), ink)[: MOST_POINTS // 2], 2):
        if math.dist(first, spots[0]) > math.dist(last, spots[0]):
            continue
        ring = fit_ring(np.array([first, spots[2], last]), np.ones(3))
        center = Point(ring.x, ring.y)
        start = bearing(center, first)
        whole = Arc(
            center, ring.radius, start, start + (bearing(center, last) - start) % 360, arc.dashed
        )
        is_along = (
            np.abs(np.linalg.norm(spots - center, axis=1) - ring.radius).max() <= 2 * ink.astray
        )
        if is_along and all(whole.covers(bearing(center, spot), slack=8) for spot in spots):
            inked = sample(ink.spread, path_of(whole, 60)[0]) > INKED
            options += [(whole.end - whole.start, whole)] if inked.mean() >= SOLID else []
    return min(options, key=lambda option: option[0])[1] if options else arc


def _covered(ink: Ink, trace: Trace) -> np.ndarray:
    """The pixels that a trace's strokes and writing account for."""
    covered = np.zeros(ink.ridges.shape, np.uint8)
    strokes: list[Stroke] = [*trace.segments, *trace.circles, *trace.arcs]
    for stroke in strokes:
        _cover(covered, path_of(stroke, 2 if isinstance(stroke, Segment) else 73)[0], ink)
    for symbol in trace.symbols:
        if symbol.kind == "text":
            covered[window(symbol.box)] = 1
    return covered


def _cover(covered: np.ndarray, path: np.ndarray, ink: Ink) -> None:
    cv2.polylines(covered, [path.astype(np.int32)], False, 1, round(3 * ink.astray))


def _points(segments: Sequence[Segment], arcs: Sequence[Arc], ink: Ink) -> list[Point]:
    spots = [end for s in segments for end in (s.start, s.end)]
    spots += [polar(a.center, a.radius, end) for a in arcs for end in (a.start, a.end)]
    for first, second in combinations(segments, 2):
        spot = line_crossing(first, second)
        if spot and max(first.distance_to(spot), second.distance_to(spot)) <= ink.astray:
            spots.append(spot)
    points: list[Point] = []
    for spot in spots:
        if len(points) < MOST_POINTS and all(math.dist(spot, p) > ink.astray for p in points):
            points.append(spot)
    return points
