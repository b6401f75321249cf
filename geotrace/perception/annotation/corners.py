"""Right-angle boxes and equal-angle arcs, and the facts that they state."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from geotrace.figure.drawing import perpendicular
from geotrace.figure.facts import Equation
from geotrace.figure.figure import Mark
from geotrace.figure.geometry import Arc, Box, bearing, polar
from geotrace.figure.trace import Symbol
from geotrace.perception.annotation.boxes import (
    around,
    gap_to,
    grown,
    share_inside,
    union,
    window,
)
from geotrace.perception.annotation.findings import Findings
from geotrace.perception.annotation.ink import runs_of_ink, sample
from geotrace.perception.annotation.scene import ARC_RADII, ParsedScene
from geotrace.perception.annotation.skeleton import Wedge, turn_between

# Figures are drawn nearly to scale. A mark that the drawing contradicts by more degrees than this
# has been misread, and states nothing.
RIGHT_ANGLE_DEGREES = EQUAL_ANGLE_DEGREES = 14.0
# The share of an angle that its arc must be seen to cross.
ARC_COVER = 0.7
# An arc with no box must cross more, within this share of its arms, and over this many degrees.
UNBOXED_ARC_COVER, ARC_ON_ARM, NARROWEST_ARC = 0.9, 0.6, 15.0
# Single black arcs often only point angles out, so they must be drawn this nearly equal.
PLAIN_ARC_DEGREES = 4.0
# A box has at least this many pixels of ink for each pixel of its side.
LEAST_BOX_INK = 0.3
# The parser's count of an arc's ticks is believed from this score.
SURELY_COUNTED = 0.6
# The radii of an arc, or the sides of a box, are within this ratio of each other.
EVEN = 1.15
# Where across its corner a mark's shape is sampled.
SHARES = np.array([0.15, 0.28, 0.4, 0.6, 0.72, 0.85])


def attach_corner_marks(scene: ParsedScene, symbols: Sequence[Symbol], findings: Findings) -> None:
    """The parser confuses boxes and arcs, so the ink decides wherever it is plain."""
    arcs, squares = [], []
    for symbol in symbols:
        side = (symbol.box.width + symbol.box.height) / 2
        wedge = _square_corner(scene, symbol, side)
        shape, reach = wedge and _shape(scene, wedge, side) or (symbol.kind, None)
        if wedge is None or shape == "angle":
            arcs.append(symbol)
            continue
        # Where lines cross, as in a grid, the parser may see a box that has no ink of its own.
        if scene.marks_ink[window(symbol.box)].sum() < LEAST_BOX_INK * side:
            continue
        first, vertex, second = wedge.names
        middle = polar(wedge.vertex.position, 0.5 * side, wedge.bisector)
        squares.append(grown(union([symbol.box, around(middle, 0.6 * side)]), 2))
        if all(mark.points != wedge.names for mark in findings.marks):
            reach = reach or _box_side(scene, wedge, side)
            colour = scene.ink.colour_in(symbol.box, scene.marks_ink)
            findings.marks.append(Mark("right_angle", wedge.names, size=reach, color=colour))
            findings.marked.append(squares[-1])
            findings.state(perpendicular((first, vertex), (vertex, second)))
    arcs = [arc for arc in arcs if all(share_inside(arc.box, box) < 0.7 for box in squares)]
    _equal_angles(scene, arcs, squares, findings)


def _wedges_near(scene: ParsedScene, symbol: Symbol, reach: float) -> list[Wedge]:
    nodes = [node for node in scene.skeleton.nodes if gap_to(symbol.box, node.position) <= reach]
    return [wedge for node in nodes for wedge in scene.skeleton.wedges(node)]


def _square_corner(scene: ParsedScene, symbol: Symbol, side: float) -> Wedge | None:
    """The right angle, as drawn, that a mark stands in."""
    costs = {
        wedge: math.dist(
            symbol.box.center, polar(wedge.vertex.position, 0.4 * side, wedge.bisector)
        )
        / side
        + abs(wedge.sweep - 90) / 30
        for wedge in _wedges_near(scene, symbol, 0.6 * side)
        if abs(wedge.sweep - 90) <= RIGHT_ANGLE_DEGREES
    }
    return min(costs, key=costs.__getitem__, default=None)


def _track(wedge: Wedge, share: float, radii: np.ndarray) -> np.ndarray:
    """Spots going out from a wedge's vertex, some share of the way across it."""
    way = np.array(polar((0, 0), 1, wedge.first.bearing + share * wedge.sweep))
    return wedge.vertex.position + radii[:, None] * way


def _shape(scene: ParsedScene, wedge: Wedge, side: float) -> tuple[str, float] | None:
    """Whether the ink across a corner is a `right_angle`'s box or an `angle`'s arc, if it shows;
    and its side or radius."""
    radii = np.arange(0.3 * side, 1.5 * side, 0.25)
    reaches = {}
    for share in SHARES:
        inked = sample(scene.marks_ink, _track(wedge, share, radii)) > 0
        if runs_of_ink(inked) == 1:
            reaches[share] = radii[inked].mean()
    if len(reaches) < len(SHARES) - 1:
        return None
    turns, round_ = np.radians(90 * np.array([*reaches])), np.array([*reaches.values()])
    square = round_ * np.maximum(np.cos(turns), np.sin(turns))
    spreads = {"angle": round_.max() / round_.min(), "right_angle": square.max() / square.min()}
    best = min(spreads, key=spreads.__getitem__)
    reach = float(np.median(round_ if best == "angle" else square))
    return (best, reach) if spreads[best] < EVEN else None


def _box_side(scene: ParsedScene, wedge: Wedge, side: float) -> float:
    """The side of the square that has most ink under it, for a box with other ink about."""
    sides = np.arange(0.4 * side, 1.3 * side, 0.5)
    stretches = 1 / np.maximum(np.cos(SHARES * np.pi / 2), np.sin(SHARES * np.pi / 2))
    tracks = [_track(wedge, s, sides * k) for s, k in zip(SHARES, stretches, strict=True)]
    inked = sample(scene.marks_ink, np.array(tracks)).sum(0)
    return float(np.median(sides[inked == inked.max()]))


def _arc_wedge(scene: ParsedScene, symbol: Symbol) -> tuple[Wedge, int, float] | None:
    """The angle that an arc's box is in, the number of its arcs, and their radius."""
    size, box = scene.size, symbol.box
    options = []
    for wedge in _wedges_near(scene, symbol, 3 * size):
        vertex = wedge.vertex.position
        middles = [polar(vertex, radius * size, wedge.bisector) for radius in ARC_RADII]
        boxed = np.array([gap_to(box, middle) <= 1 for middle in middles])
        cover = scene.arc_cover(wedge) * boxed
        if cover.max() >= ARC_COVER:
            radius = ARC_RADII[cover >= 0.95 * cover.max()].mean() * size
            rays = wedge.first, wedge.second
            spill = sum(gap_to(box, polar(vertex, radius, ray.bearing)) for ray in rays) / size
            turn = turn_between(bearing(vertex, box.center), wedge.bisector) / wedge.sweep
            options.append(
                (2 * spill + 2 * turn - 2 * cover.max() + 0.1 * radius / size, wedge, radius)
            )
    if not options:
        return None
    _, wedge, radius = min(options, key=lambda option: option[0])
    radii = np.arange(0.3 * radius, 1.9 * radius, 0.5)
    counts = []
    for share in (0.35, 0.5, 0.65):
        spots = _track(wedge, share, radii)
        wide = grown(box, 2)
        inside = ((spots >= wide[:2]) & (spots <= wide[2:])).all(1)
        counts.append(runs_of_ink(sample(scene.marks_ink, spots) & inside))
    # Ticks across one arc count as that many arcs would.
    is_crossed = symbol.count > 1 and sorted(counts)[1] == 1 and symbol.score >= SURELY_COUNTED
    return wedge, symbol.count if is_crossed else sorted(counts)[1] or symbol.count, radius


def _coloured_arcs(
    scene: ParsedScene, squares: Sequence[Box]
) -> Iterator[tuple[Wedge, int, float]]:
    """Arcs in a colour of their own are plain in the ink, whether or not the parser boxed them."""
    coloured = (scene.marks_ink > 0) & scene.ink.accented
    for box in squares:
        coloured[window(box)] = False
    if coloured.sum() < scene.size:
        return
    for node in scene.skeleton.nodes:
        for wedge in scene.skeleton.wedges(node):
            if wedge.inner or not NARROWEST_ARC < wedge.sweep < 180:
                continue
            rays = wedge.first, wedge.second
            arm = min(math.dist(node.position, ray.nodes[0].position) for ray in rays)
            cover = scene.arc_cover(wedge) * (ARC_RADII * scene.size < ARC_ON_ARM * arm)
            if cover.max() < UNBOXED_ARC_COVER or not scene.arc_radius(wedge):
                continue
            radius = ARC_RADII[cover >= UNBOXED_ARC_COVER][0] * scene.size
            radii = np.arange(0.6 * radius, 1.9 * radius, 0.5)
            tracks = (_track(wedge, share, radii) for share in (0.3, 0.5, 0.7))
            counts = sorted(runs_of_ink(sample(coloured, track)) for track in tracks)
            if counts[0]:
                yield wedge, counts[1], radius


def _equal_angles(
    scene: ParsedScene, symbols: Sequence[Symbol], squares: Sequence[Box], findings: Findings
) -> None:
    """An arc says that angles are equal, unless it only shows which angle some writing means."""
    groups: dict[int, dict[Wedge, bool]] = defaultdict(dict)
    radii: dict[Wedge, float] = {}
    plain = set()
    for symbol in symbols:
        if (found := _arc_wedge(scene, symbol)) and found[0] not in radii:
            wedge, count, radii[wedge] = found
            spot = window(symbol.box)
            inked = scene.marks_ink[spot] > 0
            coloured = scene.ink.coloured[spot][inked].sum() > 0.3 * inked.sum()
            groups[count][wedge] = coloured or count > 1 or wedge not in findings.angles
            plain |= {wedge} if count == 1 and not coloured else set()
    for wedge, count, radius in _coloured_arcs(scene, squares):
        if wedge not in radii:
            groups[count][wedge], radii[wedge] = True, radius
    for wedge, radius in _unboxed_arcs(scene, findings):
        if wedge not in radii:
            groups[1][wedge], radii[wedge] = False, radius
    # Where most single arcs carry measures, they only point angles out. But books that draw in
    # colour, with marks in a second colour, keep those marks for equality.
    ink = scene.ink
    is_two_tone = ink.accented is not ink.coloured and (ink.accented & (scene.marks_ink > 0)).any()
    pointing = sum(wedge in findings.angles for wedge in groups[1]) > len(groups[1]) / 2
    pointing &= not is_two_tone
    for count, group in groups.items():
        for wedge in group:
            _keep_arcs(scene, wedge, count, radii[wedge], findings)
        for small, large in pairwise(sorted(group, key=lambda wedge: wedge.sweep)):
            values = {q.value for w in (small, large) if (q := findings.angles.get(w)) and q.unit}
            slack = PLAIN_ARC_DEGREES if {small, large} <= plain else EQUAL_ANGLE_DEGREES
            alike = large.sweep - small.sweep <= slack and len(values - {None}) < 2
            is_pointed = count == 1 and pointing and {small, large} & findings.angles.keys()
            if alike and group[small] and group[large] and not is_pointed and large.sweep < 180:
                findings.state(Equation(small.measure, large.measure))


def _unboxed_arcs(scene: ParsedScene, findings: Findings) -> Iterator[tuple[Wedge, float]]:
    """Arcs that cross the whole of a measured angle, or of one that no line divides."""
    boxed = {mark.points[1] for mark in findings.marks}
    bare = [
        wedge
        for node in scene.skeleton.nodes
        if node.name not in boxed
        and scene.marks_ink[window(around(node.position, ARC_RADII[-1] * scene.size))].any()
        for wedge in scene.skeleton.wedges(node)
        if not wedge.inner and wedge.sweep > NARROWEST_ARC
        if not any(w.vertex is node and w.inner for w in findings.angles)
    ]
    for wedge in dict.fromkeys([*findings.angles, *bare]):
        if radius := scene.arc_radius(wedge):
            # An arc is thin, where hatching or a picture has ink at every radius.
            crossed = scene.arc_cover(wedge) > ARC_COVER / 2
            if wedge in findings.angles or crossed.mean() < 0.35:
                yield wedge, radius


def _keep_arcs(
    scene: ParsedScene, wedge: Wedge, count: int, radius: float, findings: Findings
) -> None:
    """Add an angle's mark, at the radius of its ink."""
    radii = np.arange(0.7 * radius, 1.3 * radius, 0.5)
    tracks = (sample(scene.marks_ink, _track(wedge, share, radii)) > 0 for share in SHARES)
    found = [radii[inked].mean() for inked in tracks if inked.any()]
    radius = float(np.median(found)) if found else radius
    vertex, start = wedge.vertex.position, wedge.first.bearing
    middle = around(polar(vertex, radius, wedge.bisector), 0.3 * radius)
    colour = scene.ink.colour_in(middle, scene.marks_ink)
    findings.marks.append(
        Mark("angle", wedge.names, count, radius, None, wedge.sweep > 180, colour)
    )
    findings.marked.append(Arc(vertex, radius, start, start + wedge.sweep))
