"""The parts that a measure could belong to, each described by numbers for the scorer."""

from __future__ import annotations

import math
import statistics
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from geotrace.figure.geometry import Box, Point, bearing, polar
from geotrace.perception.annotation.boxes import around, gap_to, reach_of
from geotrace.perception.annotation.scene import ARC_RADII, ParsedScene
from geotrace.perception.annotation.skeleton import Bow, Span, Wedge, turn_between
from geotrace.perception.annotation.spelling import WrittenMeasure
from geotrace.perception.annotation.writing import Writing

Target = Span | Wedge | Bow

# How far writing may stand from its line or circle, and from its vertex, in heights of a capital.
FURTHEST_FROM_LINE = 2.5
FURTHEST_FROM_VERTEX = 9.0
# Angles are numbered from 1 up, and no figure has more than this many.
MAX_ANGLE_NUMBER = 20


class Candidate(NamedTuple):
    target: Target
    features: tuple[float, ...]


class _Spot(NamedTuple):
    """Where a measure is taken to stand: its own box, or the tip of its leader."""

    box: Box
    heading: float | None = None


def angle_number(quantity: WrittenMeasure) -> int | None:
    """The number that a measure would be if it only named an angle."""
    digits = quantity.expression
    named = digits.isdigit() and not quantity.unit and int(digits) <= MAX_ANGLE_NUMBER
    return int(digits) if named else None


def candidates_for(
    scene: ParsedScene, measures: Mapping[Writing, WrittenMeasure]
) -> dict[Writing, list[Candidate]]:
    """Each measure's candidates. Their features are the writing's, then the part's."""
    scales = {
        writing: math.log(span.segment.length / quantity.value)
        for writing, quantity in measures.items()
        if quantity.value and quantity.unit != "°" and (span := _plainest_span(scene, writing.box))
    }
    found: dict[Writing, list[Candidate]] = {}
    for writing, quantity in measures.items():
        others = [other for key, other in measures.items() if key is not writing]
        other_scales = [scale for key, scale in scales.items() if key is not writing]
        neighbours = [key.box.center for key in measures if key is not writing]
        leader = scene.leaders.get(writing)
        spots = [_Spot(writing.box)]
        if leader:
            spots.append(_Spot(around(leader.tip, 0.05 * scene.size), leader.heading))
        found[writing] = []
        for spot in spots:
            common = (
                *_kind_features(quantity, others),
                math.log(writing.box.width / scene.size + 0.5),
                spot.heading is not None,
                spot.heading is None and leader is not None,
            )
            parts = [*_bows(scene, spot, quantity)]
            if quantity.unit != "°":
                parts += _spans(scene, spot, quantity, other_scales, neighbours)
            if quantity.unit in ("", "°"):
                parts += _wedges(scene, spot, quantity)
            found[writing] += [Candidate(target, (*common, *own)) for target, own in parts]
    return found


def _kind_features(quantity: WrittenMeasure, others: list[WrittenMeasure]) -> tuple[float, ...]:
    number = angle_number(quantity)
    numbers = {angle_number(other) for other in others} - {None}
    lengths = [other for other in others if other.unit != "°" and angle_number(other) is None]
    counted = sum(n in numbers for n in range(1, number)) / max(1, number - 1) if number else 0.0
    return (
        quantity.unit == "°" or quantity.expression in "αβγθ",
        quantity.unit not in ("", "°"),
        quantity.value is None,
        number is not None,
        number == 1,
        counted,
        number is not None and number + 1 in numbers,
        number is not None and number in numbers,
        1 in numbers,
        bool(lengths),
    )


def _plainest_span(scene: ParsedScene, box: Box) -> Span | None:
    """The span whose middle is nearest: a first guess, good enough to estimate the scale from."""
    spans = (s for index in range(len(scene.skeleton.runs)) for s in scene.skeleton.spans(index))
    near = [(gap_to(box, span.segment.at(0.5)), span) for span in spans if span.segment.length > 1]
    gap, span = min(near, key=lambda pair: pair[0], default=(math.inf, None))
    return span if gap < 2 * scene.size else None


def _squashed(distance: float) -> float:
    return math.copysign(math.log1p(abs(distance)), distance)


def _aim(spot: _Spot, point: Point) -> float:
    """How well a leader points at a point, from −1 to 1."""
    if spot.heading is None:
        return 0.0
    return math.cos(math.radians(turn_between(spot.heading, bearing(spot.box.center, point))))


def _spans(
    scene: ParsedScene,
    spot: _Spot,
    quantity: WrittenMeasure,
    scales: list[float],
    neighbours: list[Point],
) -> Iterator[Candidate]:
    skeleton, size, box = scene.skeleton, scene.size, spot.box
    center = box.center
    for index, segment in enumerate(skeleton.segments):
        foot = segment.at(segment.fraction_of(center))
        outward = bearing(foot, center)
        normal = polar((0, 0), 1, bearing(segment.start, segment.end) + 90)
        gap = (math.dist(foot, center) - reach_of(box, normal)) / size
        if gap > FURTHEST_FROM_LINE:
            continue
        behind = skeleton.strokes_between(center, foot)
        beside = [
            point
            for point in neighbours
            if segment.offset_of(point) < 2 * size and 0 < segment.fraction_of(point) < 1
        ]
        for span in skeleton.spans(index):
            line = span.segment
            length, off_middle = line.length, abs(line.fraction_of(center) - 0.5)
            if length < 1 or (off_middle - 0.5) * length > box.width / 2 + 0.5 * size:
                continue
            facing = sum(
                any(turn_between(ray.bearing, outward) < 85 for ray in skeleton.rays[node])
                for node in span.inner
            )
            misses = [abs(math.log(length / (quantity.value or 1)) - s) for s in scales]
            misses = misses if quantity.value else []
            sharing = [point for point in beside if 0 < line.fraction_of(point) < 1]
            this_side = sum(
                turn_between(bearing(line.at(line.fraction_of(p)), p), outward) < 90
                for p in sharing
            )
            ends = span.start, span.end
            junctions = sum(
                len(skeleton.strokes_at(n)) > len(skeleton.rays[n]) / 2 for n in span.inner
            )
            yield Candidate(
                span,
                (
                    _squashed(2 * gap),
                    _squashed(math.dist(foot, center) / size),
                    _squashed(gap_to(box, line.at(0.5)) / size),
                    min(4 * off_middle, 4),
                    _squashed(off_middle * length / size),
                    math.log(length / size) - 1,
                    min(behind, 2),
                    min(len(span.inner), 3),
                    min(facing, 2),
                    min(sum(node.labelled or node.dot for node in span.inner), 2),
                    min(junctions, 2),
                    sum(node.labelled or node.dot for node in ends) / 2,
                    sum(skeleton.is_loose_end(n) and not (n.labelled or n.dot) for n in ends),
                    sum(node.kind in ("crossing", "touch") for node in ends) / 2,
                    span.dashed,
                    min(this_side, 2),
                    min(len(sharing) - this_side, 2),
                    bool(misses),
                    min(3 * min(misses, default=0), 3),
                    min(3 * statistics.median(misses or [0]), 3),
                    _aim(spot, foot),
                    abs(normal.y),
                ),
            )  # fmt: skip


def _mismatch(quantity: WrittenMeasure, sweep: float) -> tuple[float, float]:
    """Whether a measure could be compared with the drawn angle, and how far they differ."""
    if quantity.value is None or quantity.unit not in ("", "°") or angle_number(quantity):
        return 0.0, 0.0
    return 1.0, _squashed(abs(quantity.value - sweep) / 8)


def _wedges(scene: ParsedScene, spot: _Spot, quantity: WrittenMeasure) -> Iterator[Candidate]:
    skeleton, size, box = scene.skeleton, scene.size, spot.box
    center = box.center
    nearest = min(
        (gap_to(box, n.position) for n in skeleton.nodes if len(skeleton.rays[n]) > 1), default=0
    )
    for node in skeleton.nodes:
        gap, distance = gap_to(box, node.position), math.dist(center, node.position)
        if gap > FURTHEST_FROM_VERTEX * size or len(skeleton.rays[node]) < 2:
            continue
        direction = bearing(node.position, center)
        is_center = any(
            math.dist(c.center, node.position) < 0.15 * c.radius for c in skeleton.rounds
        )
        behind = None
        for wedge in skeleton.wedges(node):
            sweep, turn = wedge.sweep, turn_between(direction, wedge.bisector)
            outside = distance * math.sin(math.radians(min(90, turn - sweep / 2))) / size
            if turn > sweep / 2 and outside > 1.2 + box.width / 2 / size * (sweep < 45):
                continue
            if behind is None:
                behind = skeleton.strokes_between(center, node.position)
            rays = wedge.first, wedge.second
            # How far from the vertex the writing first fits between the arms.
            room = sum(reach_of(box, polar((0, 0), 1, ray.bearing + 90)) for ray in rays) / 2
            snug = (room + 0.15 * size) / math.sin(math.radians(min(max(sweep, 4), 180) / 2))
            arms = [math.dist(node.position, ray.nodes[-1].position) + 1 for ray in rays]
            steps = [math.dist(node.position, ray.nodes[0].position) + 1 for ray in rays]
            cover = scene.arc_cover(wedge)[distance / size + 0.5 > ARC_RADII]
            yield Candidate(
                wedge,
                (
                    _squashed(gap / size),
                    _squashed(distance / size),
                    _squashed((gap - nearest) / size),
                    _squashed((distance - snug) / size),
                    min(2 * turn / sweep, 3),
                    _squashed(2 * outside),
                    sweep / 90 - 1,
                    sweep > 180,
                    min(wedge.inner, 2),
                    min(behind, 2),
                    min(distance / min(arms), 2),
                    min(distance / max(steps), 2),
                    *_mismatch(quantity, sweep),
                    float(cover.max(initial=0.0)) ** 2,
                    is_center,
                    _aim(spot, node.position),
                ),
            )  # fmt: skip


def _bows(scene: ParsedScene, spot: _Spot, quantity: WrittenMeasure) -> Iterator[Candidate]:
    skeleton, size, box = scene.skeleton, scene.size, spot.box
    center = box.center
    for index, circle in enumerate(skeleton.rounds):
        direction = bearing(circle.center, center)
        beyond = math.dist(circle.center, center) - circle.radius
        gap = (abs(beyond) - reach_of(box, polar((0, 0), 1, direction))) / size
        if gap > FURTHEST_FROM_LINE:
            continue
        foot = polar(circle.center, circle.radius, direction)
        behind = skeleton.strokes_between(center, foot)
        for bow in skeleton.bows(index):
            sweep, turn = max(bow.sweep, 1), turn_between(direction, bow.bisector)
            if turn <= sweep / 2 + 10 and len(bow.inner) <= 3:
                yield Candidate(
                    bow,
                    (
                        _squashed(2 * gap),
                        beyond > 0,
                        2 * turn / sweep,
                        _squashed(math.radians(turn) * circle.radius / size),
                        sweep / 90 - 1,
                        min(len(bow.inner), 2),
                        min(sum(bool(skeleton.rays[node]) for node in bow.inner), 2),
                        min(behind, 2),
                        *_mismatch(quantity, sweep),
                        _aim(spot, foot),
                    ),
                )
