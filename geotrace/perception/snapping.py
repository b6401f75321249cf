"""Snapping a parser's strokes to the ink: refit them, drop the unfounded, join ends that meet."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import permutations

import numpy as np

from geotrace.figure.geometry import (
    Arc,
    Circle,
    Point,
    Segment,
    angle_between,
    bearing,
    circle_crossings,
    line_crossing,
    loose_ends,
    polar,
)
from geotrace.figure.merging import merge_collinear
from geotrace.figure.trace import Symbol, Trace
from geotrace.perception.annotation.ink import path_of
from geotrace.perception.annotation.skeleton import nearest_on
from geotrace.perception.guides import without_guides
from geotrace.perception.ink import Ink
from geotrace.perception.mistaken import without_marks
from geotrace.perception.recovery import completed_arc, missed_lines, missed_rounds
from geotrace.perception.tangencies import with_smooth_joins
from geotrace.processing.parser_circles import fit_ring

# The least share of a solid and of a dashed stroke that has ink under it.
LEAST_INK = {False: 0.62, True: 0.35}
# As shares of the picture's longer side: pieces this near one line are one, an end this near a
# junction is moved to it, and a line shorter than this is a mark.
COLLINEAR, JOIN, SHORTEST = 0.007, 0.022, 0.03
# Lines that meet at a smaller angle than this, in degrees, fix no crossing.
NARROWEST = 7.0
# An arc of fewer degrees than this fixes its circle poorly.
SHORT_ARC = 50.0


def snap_to_ink(pixels: np.ndarray, trace: Trace) -> Trace:
    """Sharpen a trace, and complete it where the ink plainly joins two of its points."""
    ink = Ink(pixels)
    fitted = [ink.fit_segment(s) for s in trace.segments if s.length >= SHORTEST * ink.side]
    fitted = [replace(s, dashed=s.dashed or ink.is_broken(s)) for s in fitted]
    inked = [s for s in fitted if ink.coverage(s) >= LEAST_INK[s.dashed]]
    inked = [s for s in inked if not ink.is_of_hatching(s)]
    heads = [symbol for symbol in trace.symbols if symbol.kind == "head"]
    segments = [_with_arrows(s, heads) for s in merge_collinear(inked, COLLINEAR * ink.side)]
    rounds = _snapped_rounds(ink, trace, segments)
    for more in missed_rounds(ink, _with_strokes(trace, segments, rounds)):
        rounds = [r for r in rounds if not _lies_on(_crown(r), more, ink.astray)]
        rounds += [] if any(_lies_on(more, r, ink.astray) for r in rounds) else [more]
    segments = [s for s in segments if not any(_is_part_of(s, r, segments, ink) for r in rounds)]
    reach = JOIN * ink.side
    traced = _with_strokes(trace, segments, rounds)
    segments = _joined(without_guides(ink, traced), rounds, reach)
    segments = [_without_overshoot(segment, segments, traced.arcs, reach) for segment in segments]
    arcs = [_with_joined_ends(arc, segments, reach) for arc in traced.arcs]
    # An arc that now reaches farther may cover a line that was traced on its last stretch.
    segments = [s for s in segments if not any(_is_part_of(s, a, segments, ink) for a in arcs)]
    segments, arcs = with_smooth_joins(ink, segments, traced.circles, arcs)
    snapped = without_marks(ink, _with_strokes(trace, segments, [*traced.circles, *arcs]))
    if missed := missed_lines(ink, snapped, traced):
        whole = merge_collinear([*snapped.segments, *missed], COLLINEAR * ink.side)
        snapped = replace(snapped, segments=tuple(_joined(whole, rounds, reach)))
    return snapped


def _with_strokes(
    trace: Trace, segments: Sequence[Segment], rounds: Sequence[Circle | Arc]
) -> Trace:
    circles = tuple(circle for circle in rounds if isinstance(circle, Circle))
    arcs = tuple(arc for arc in rounds if isinstance(arc, Arc))
    return replace(trace, segments=tuple(segments), circles=circles, arcs=arcs)


def _snapped_rounds(ink: Ink, trace: Trace, segments: Sequence[Segment]) -> list[Circle | Arc]:
    """Circles first, then arcs from the longest, less those that turn out to repeat another."""
    found: list[Circle | Arc] = [ink.fit_round(circle) for circle in trace.circles]
    for arc in _united(ink, [ink.fit_round(arc) for arc in trace.arcs]):
        grown = ink.fit_round(ink.grown(arc))
        found.append(completed_arc(ink, grown, segments) if isinstance(grown, Arc) else grown)
    kept: list[Circle | Arc] = []
    for circle in found:
        founded = ink.round_coverage(circle) >= LEAST_INK[circle.dashed]
        founded = founded and not ink.is_of_hatching(circle)
        if founded and not any(_repeats(circle, other, ink.astray) for other in kept):
            kept.append(circle)
    return kept


def _united(ink: Ink, arcs: list[Arc]) -> list[Arc]:
    """Arcs from the longest, with those that are pieces of one made whole. A short piece fixes its
    circle poorly, so the pieces are fitted together rather than compared."""
    for first, second in permutations(arcs, 2):
        spots = np.concatenate([path_of(arc, 20)[0] for arc in (first, second)])
        if np.linalg.norm(spots[20:] - spots[19], axis=1).min() > 4 * ink.astray:
            continue
        ring = fit_ring(spots, np.ones(len(spots)))
        center = Point(ring.x, ring.y)
        if np.abs(np.linalg.norm(spots - center, axis=1) - ring.radius).max() <= ink.astray:
            start = bearing(center, spots[0])
            sweeps = ((bearing(center, spots[k]) - start) % 360 for k in (19, -1))
            whole = ink.fit_round(
                Arc(center, ring.radius, start, start + max(sweeps), first.dashed)
            )
            if ink.round_coverage(whole) >= min(map(ink.round_coverage, (first, second))) - 0.03:
                return _united(ink, [whole, *(a for a in arcs if a not in (first, second))])
    return sorted(arcs, key=lambda arc: arc.start - arc.end)


def _without_overshoot(
    segment: Segment, segments: Sequence[Segment], arcs: Sequence[Arc], reach: float
) -> Segment:
    """A line that runs smoothly into an arc is seen to go on a little. It ends where another
    line's end meets it."""
    ends = [segment.start, segment.end]
    others = [end for s in segments if s is not segment for end in (s.start, s.end)]
    for end in loose_ends(segment, segments, reach / 2):
        stops = [p for p in others if segment.distance_to(p) <= reach / 2]
        stop = min(stops, key=lambda p: math.dist(p, end), default=end)
        if math.dist(stop, end) <= min(4 * reach, segment.length / 3) and any(
            all(abs(math.dist(p, arc.center) - arc.radius) <= reach / 2 for p in (stop, end))
            for arc in arcs
        ):
            ends[ends.index(end)] = stop
    return replace(segment, start=ends[0], end=ends[1])


def _is_part_of(line: Segment, circle: Circle | Arc, lines: Sequence[Segment], ink: Ink) -> bool:
    """A short stretch of a curve is often traced again as a line."""
    spots = (line.at(k / 4) for k in range(5))
    # A chord or a tangent ends on other lines; one that does not may stray further.
    reach = (2.0 if loose_ends(line, lines, JOIN * ink.side) else 0.8) * ink.astray
    return all(math.dist(nearest_on(circle, spot), spot) <= reach for spot in spots)


def _repeats(part: Circle | Arc, whole: Circle | Arc, reach: float) -> bool:
    """A short arc that was fitted to another's ink strays from it at the ends."""
    is_short = isinstance(part, Arc) and part.end - part.start < SHORT_ARC
    return _lies_on(part, whole, reach * (1 + is_short))


def _crown(curve: Circle | Arc) -> Circle | Arc:
    """The middle of a short arc, which alone is sure to be on the ink that it was fitted to."""
    if isinstance(curve, Circle) or (sweep := curve.end - curve.start) >= SHORT_ARC:
        return curve
    return replace(curve, start=curve.start + sweep / 4, end=curve.end - sweep / 4)


def _lies_on(part: Circle | Arc, whole: Circle | Arc, reach: float) -> bool:
    start, end = (part.start, part.end) if isinstance(part, Arc) else (0.0, 300.0)
    return all(
        abs(math.dist(spot, whole.center) - whole.radius) <= reach
        and (isinstance(whole, Circle) or whole.covers(bearing(whole.center, spot), slack=10))
        for degrees in np.linspace(start, end, 6)
        for spot in [polar(part.center, part.radius, degrees)]
    )


def _with_arrows(segment: Segment, heads: Sequence[Symbol]) -> Segment:
    def tipped(end: Point) -> bool:
        return any(
            math.dist(end, head.box.center) <= size
            and segment.distance_to(head.box.center) <= size / 4
            for head in heads
            for size in [max(head.box.width, head.box.height)]
        )

    return replace(segment, arrows=(tipped(segment.start), tipped(segment.end)))


def _joined(segments: list[Segment], rounds: Sequence[Circle | Arc], reach: float) -> list[Segment]:
    """Move ends that meet to one point, and an end that stops at a line or a circle onto it."""
    ends = [[segment.start, segment.end] for segment in segments]
    for corner in _corners(segments, reach):
        lines = [segments[index] for index, _ in corner]
        middle = Point(*np.mean([ends[index][side] for index, side in corner], 0).tolist())
        passing = [s for s in segments if s not in lines and s.distance_to(middle) <= 0.7 * reach]
        point = _meeting(lines + passing, middle)
        if not _has_crossing(lines + passing):
            crossings = [p for circle in rounds for p in _on_round(lines[0], circle)]
            nearest = min(crossings, key=lambda p: math.dist(p, middle), default=point)
            point = nearest if math.dist(nearest, middle) <= reach else point
        for index, side in corner:
            ends[index][side] = point if math.dist(point, middle) <= 2 * reach else middle
    return [
        replace(segment, start=start, end=end)
        for segment, (start, end) in zip(segments, ends, strict=True)
        if math.dist(start, end) >= reach
    ]


def _corners(segments: list[Segment], reach: float) -> list[list[tuple[int, int]]]:
    """Ends, as (segment, 0 or 1), grouped where they meet. An arrow's tip meets nothing."""
    places = {
        (index, side): (segment.start, segment.end)[side]
        for index, segment in enumerate(segments)
        for side in (0, 1)
        if not segment.arrows[side]
    }
    keys = list(places)
    pairs = sorted(
        (gap, first, second)
        for number, first in enumerate(keys)
        for second in keys[:number]
        if (gap := math.dist(places[first], places[second])) <= 2.5 * reach
    )
    corners = {key: [key] for key in keys}
    for gap, first, second in pairs:
        if {index for index, _ in corners[first]} & {index for index, _ in corners[second]}:
            continue
        a, b = segments[first[0]], segments[second[0]]
        crossing = line_crossing(a, b)
        # Two lines at a narrow angle run together, so one may be seen to end well short.
        narrow = (
            crossing is not None
            and angle_between(a, b) < 25
            and max(math.dist(crossing, places[key]) for key in (first, second)) <= 2.5 * reach
            and min(a.distance_to(places[second]), b.distance_to(places[first])) <= reach / 2
        )
        if gap <= reach or narrow:
            whole = corners[first] + corners[second]
            corners.update(dict.fromkeys(whole, whole))
    return list({id(corner): corner for corner in corners.values()}.values())


def _has_crossing(lines: Sequence[Segment]) -> bool:
    return any(angle_between(lines[0], other) >= NARROWEST for other in lines[1:])


def _meeting(lines: Sequence[Segment], near: Point) -> Point:
    """The point nearest to all the lines, held at `near` in a direction that they do not fix."""
    hold = math.sin(math.radians(NARROWEST)) ** 2 / 2
    matrix, vector = hold * np.eye(2), hold * np.array(near)
    for line in lines:
        normal = np.array([line.start.y - line.end.y, line.end.x - line.start.x]) / line.length
        matrix += np.outer(normal, normal)
        vector += normal * (normal @ line.start)
    return Point(*np.linalg.solve(matrix, vector).tolist())


def _on_round(segment: Segment, circle: Circle | Arc) -> list[Point]:
    return [
        point
        for point in circle_crossings(segment, circle)
        if isinstance(circle, Circle) or circle.covers(bearing(circle.center, point), slack=10)
    ]


def _with_joined_ends(arc: Arc, segments: Sequence[Segment], reach: float) -> Arc:
    """End an arc where a line meets it, if one does nearby."""
    spots = [end for segment in segments for end in (segment.start, segment.end)]
    # A line that only touches the arc crosses it, by rounding, well away from where they meet.
    cutting = [s for s in segments if s.offset_of(arc.center) < arc.radius - reach / 2]
    spots += [p for s in cutting for p in circle_crossings(s, arc) if s.distance_to(p) <= reach]
    spots = [p for p in spots if abs(math.dist(p, arc.center) - arc.radius) <= reach]

    def moved(degrees: float) -> float:
        end = polar(arc.center, arc.radius, degrees)
        spot = min(spots, key=lambda p: math.dist(p, end), default=end)
        along = any(max(s.distance_to(end), s.distance_to(spot)) <= reach / 2 for s in segments)
        is_near = math.dist(spot, end) <= (6 if along else 2.5) * reach
        return bearing(arc.center, spot) if is_near else degrees % 360

    start = moved(arc.start)
    sweep = (moved(arc.end) - start) % 360
    return replace(arc, start=start, end=start + sweep) if sweep > 1 else arc
