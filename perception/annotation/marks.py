"""Right-angle boxes, ticks, equal-angle arcs and parallel arrows, and the facts that they state."""

from __future__ import annotations

import math
import statistics
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise, product

import numpy as np

from geotrace.figure.figure import Mark
from geotrace.figure.geometry import Segment, bearing, polar
from geotrace.figure.trace import Symbol
from geotrace.perception.annotation.boxes import gap_to, grown, reach_of, share_inside, window
from geotrace.perception.annotation.findings import Findings
from geotrace.perception.annotation.ink import sample
from geotrace.perception.annotation.scene import ARC_RADII, Scene
from geotrace.perception.annotation.skeleton import Bow, Span, Wedge, nearest_on, turn_between

# Figures are drawn nearly to scale. A mark that the drawing contradicts by more than this has
# been misread, and states nothing.
RIGHT_ANGLE_DEGREES = 14.0
EQUAL_ANGLE_DEGREES = 14.0
PARALLEL_DEGREES = 7.0
EQUAL_LENGTH_RATIO = 1.45
# The share of an angle that its arc must be seen to cross.
ARC_COVER = 0.7
# An arc with no box must cross more, within this share of its arms, and over this many degrees.
UNBOXED_ARC_COVER, ARC_ON_ARM, NARROWEST_ARC = 0.9, 0.6, 15.0
# The distances of an arc from its vertex are within this ratio. A box's are a third apart.
ROUND = 1.1
MAX_COMBINATIONS = 500


def attach_marks(scene: Scene, findings: Findings) -> None:
    symbols: dict[str, list[Symbol]] = defaultdict(list)
    for symbol in scene.trace.symbols:
        if all(share_inside(symbol.box, writing.box) < 0.6 for writing in scene.writings):
            symbols[symbol.kind].append(symbol)
    symbols["angle"] += _right_angles(scene, symbols["right_angle"], findings)
    _ticks(scene, symbols["tick"], findings)
    _equal_angles(scene, symbols["angle"], findings)
    _parallels(scene, symbols["parallel"], findings)


def _runs_of_ink(inked: np.ndarray) -> int:
    return int((np.diff(inked.astype(int), prepend=0) > 0).sum())


def _wedges_near(scene: Scene, symbol: Symbol, reach: float) -> list[Wedge]:
    nodes = [node for node in scene.skeleton.nodes if gap_to(symbol.box, node.position) <= reach]
    return [wedge for node in nodes for wedge in scene.skeleton.wedges(node) if wedge.sweep < 180]


def _is_round(scene: Scene, wedge: Wedge, side: float) -> bool:
    """Whether a corner's mark is an arc. A box reaches further out in its middle."""
    radii = np.arange(0.3 * side, 1.3 * side, 0.25)
    reaches = []
    for share in (0.2, 0.5, 0.8):
        way = np.array(polar((0, 0), 1, wedge.first.bearing + share * wedge.sweep))
        inked = sample(scene.marks_ink, wedge.vertex.position + radii[:, None] * way) > 0
        if _runs_of_ink(inked) != 1:
            return False
        reaches.append(radii[inked].mean())
    return bool(max(reaches) < ROUND * min(reaches))


def _right_angles(scene: Scene, symbols: Sequence[Symbol], findings: Findings) -> list[Symbol]:
    """State the right angles, and give back the symbols that turn out to be arcs."""
    arcs = []
    for symbol in symbols:
        center, side = symbol.box.center, (symbol.box.width + symbol.box.height) / 2
        costs = {
            wedge: math.dist(center, polar(wedge.vertex.position, 0.4 * side, wedge.bisector))
            / side
            + abs(wedge.sweep - 90) / 30
            for wedge in _wedges_near(scene, symbol, 0.6 * side)
            if abs(wedge.sweep - 90) <= RIGHT_ANGLE_DEGREES
        }
        if costs:
            wedge = min(costs, key=costs.__getitem__)
            first, vertex, second = wedge.names
            if _is_round(scene, wedge, side):
                arcs.append(symbol)
            elif Mark("right_angle", wedge.names) not in findings.marks:
                findings.marks.append(Mark("right_angle", wedge.names))
                findings.state(f"{first}{vertex} ⊥ {vertex}{second}")
    return arcs


def _tick_options(scene: Scene, symbol: Symbol) -> list[tuple[float, float, Span | Bow]]:
    """The parts that a tick may be on, likeliest first: each with its cost and its length."""
    skeleton, center = scene.skeleton, symbol.box.center
    reach = max(0.35 * max(symbol.box.width, symbol.box.height), skeleton.tolerance)
    options: list[tuple[float, float, Span | Bow]] = []
    for index, stroke in enumerate(skeleton.strokes):
        miss = math.dist(nearest_on(stroke, center), center) / reach
        if miss > 1:
            continue
        if isinstance(stroke, Segment):
            for span in skeleton.spans(index):
                off_middle = abs(span.segment.fraction_of(center) - 0.5)
                if off_middle < 0.45:
                    cost = miss + 4 * off_middle + 0.35 * len(span.inner)
                    options.append((cost, span.segment.length, span))
            continue
        for bow in skeleton.bows(index - len(skeleton.segments)):
            off_middle = turn_between(bearing(stroke.center, center), bow.bisector) / max(
                bow.sweep, 1
            )
            if off_middle < 0.45:
                cost = miss + 4 * off_middle + 0.35 * len(bow.inner)
                options.append((cost, math.radians(bow.sweep) * stroke.radius, bow))
    return sorted(options, key=lambda option: option[0])[:3]


def _tick_count(scene: Scene, symbol: Symbol, part: Span | Bow) -> int:
    """The strokes that stick out on each side of the line; if those differ, the parser's count."""
    if isinstance(part, Bow):
        return symbol.count
    line = part.segment
    along = np.subtract(line.end, line.start) / line.length
    half = reach_of(symbol.box, (along[0], along[1])) + 1
    middle = np.array(line.at(line.fraction_of(symbol.box.center)))
    track = middle + np.arange(-half, half, 0.5)[:, None] * along
    aside = (scene.ink.line_width / 2 + max(2.0, 0.12 * scene.size)) * np.array(
        [-along[1], along[0]]
    )
    counts = set()
    for side in (1, -1):
        levels = sample(scene.ink.darkness, track + side * aside)
        counts.add(
            _runs_of_ink(
                (levels > 0.6 * levels.max()) & sample(scene.ink.mask, track + side * aside)
            )
        )
    count = counts.pop()
    return count if not counts and 1 <= count <= 5 else symbol.count


def _ticks(scene: Scene, symbols: Sequence[Symbol], findings: Findings) -> None:
    groups = defaultdict(list)
    for symbol in symbols:
        if options := _tick_options(scene, symbol):
            part = options[0][2]
            alike = [option for option in options if type(option[2]) is type(part)]
            groups[_tick_count(scene, symbol, part), type(part)].append(alike)

    def cost(choice: Sequence[tuple[float, float, Span | Bow]]) -> float:
        logs = [math.log(length + 1) for _, length, _ in choice]
        usual = statistics.median(logs)
        return sum(own for own, _, _ in choice) + 4 * sum(abs(log - usual) for log in logs)

    for (count, kind), group in groups.items():
        choice = min(islice(product(*group), MAX_COMBINATIONS), key=cost)
        lengths = {part: length for _, length, part in choice}
        if kind is Span:
            findings.marks += [Mark("tick", part.names, count) for part in lengths]
        for short, long in pairwise(sorted(lengths, key=lengths.__getitem__)):
            if lengths[long] <= EQUAL_LENGTH_RATIO * lengths[short]:
                findings.state(f"{short} = {long}")


def _arc_wedge(scene: Scene, symbol: Symbol) -> tuple[Wedge, int] | None:
    """The angle that an arc's box is in, and the number of its arcs."""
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
        way = np.array(polar((0, 0), 1, wedge.first.bearing + share * wedge.sweep))
        spots = wedge.vertex.position + radii[:, None] * way
        wide = grown(box, 2)
        inside = ((spots >= wide[:2]) & (spots <= wide[2:])).all(1)
        counts.append(_runs_of_ink(sample(scene.marks_ink, spots) & inside))
    return wedge, sorted(counts)[1] or symbol.count


def _coloured_arcs(scene: Scene) -> Iterator[tuple[Wedge, int]]:
    """Arcs in a colour of their own are plain in the ink, whether or not the parser boxed them."""
    coloured = (scene.marks_ink > 0) & scene.ink.accented
    for symbol in scene.trace.symbols:
        if symbol.kind == "right_angle":
            coloured[window(grown(symbol.box, 2))] = False
    if coloured.sum() < scene.size:
        return
    for node in scene.skeleton.nodes:
        for wedge in scene.skeleton.wedges(node):
            if wedge.inner or not NARROWEST_ARC < wedge.sweep < 180:
                continue
            rays = wedge.first, wedge.second
            arm = min(math.dist(node.position, ray.nodes[0].position) for ray in rays)
            cover = scene.arc_cover(wedge) * (ARC_RADII * scene.size < ARC_ON_ARM * arm)
            if cover.max() < UNBOXED_ARC_COVER:
                continue
            radius = ARC_RADII[cover >= UNBOXED_ARC_COVER][0] * scene.size
            radii = np.arange(0.6 * radius, 1.9 * radius, 0.5)[:, None]
            turns = (wedge.first.bearing + share * wedge.sweep for share in (0.3, 0.5, 0.7))
            tracks = (node.position + radii * np.array(polar((0, 0), 1, turn)) for turn in turns)
            counts = sorted(_runs_of_ink(sample(coloured, track)) for track in tracks)
            if counts[0]:
                yield wedge, counts[1]


def _equal_angles(scene: Scene, symbols: Sequence[Symbol], findings: Findings) -> None:
    """An arc says that angles are equal, unless it only shows which angle some writing means."""
    groups: dict[int, dict[Wedge, bool]] = defaultdict(dict)
    for symbol in symbols:
        if found := _arc_wedge(scene, symbol):
            wedge, count = found
            spot = window(symbol.box)
            inked = scene.marks_ink[spot] > 0
            coloured = scene.ink.coloured[spot][inked].sum() > 0.3 * inked.sum()
            groups[count][wedge] = coloured or count > 1 or wedge not in findings.angles
    seen = {wedge for group in groups.values() for wedge in group}
    for wedge, count in _coloured_arcs(scene):
        if wedge not in seen:
            groups[count][wedge] = True
    for count, group in groups.items():
        findings.marks += [Mark("angle", wedge.names, count) for wedge in group]
        for small, large in pairwise(sorted(group, key=lambda wedge: wedge.sweep)):
            values = {q.value for w in (small, large) if (q := findings.angles.get(w)) and q.unit}
            alike = large.sweep - small.sweep <= EQUAL_ANGLE_DEGREES and len(values - {None}) < 2
            if alike and group[small] and group[large]:
                findings.state(f"{small} = {large}")


def _parallels(scene: Scene, symbols: Sequence[Symbol], findings: Findings) -> None:
    skeleton = scene.skeleton
    marked: dict[int, tuple[Span, int]] = {}
    for symbol in symbols:
        center = symbol.box.center
        gaps = {i: s.distance_to(center) for i, s in enumerate(skeleton.segments)}
        index = min(gaps, key=gaps.__getitem__, default=None)
        if index is not None and gaps[index] <= max(symbol.box.width, symbol.box.height) / 2:
            run = skeleton.runs[index]
            labelled = [node for node in run if node.labelled]
            ends = labelled if len(labelled) > 1 else run
            if len(ends) > 1:
                marked.setdefault(index, (Span(ends[0], ends[-1]), symbol.count))
    seen: list[tuple[float, Span]] = []
    for index, (span, count) in marked.items():
        findings.marks.append(Mark("parallel", span.names, count))
        slope = bearing(skeleton.segments[index].start, skeleton.segments[index].end)
        for other_slope, other in seen:
            apart = not set(span.names) & set(other.names)
            if apart and abs(math.remainder(slope - other_slope, 180)) <= PARALLEL_DEGREES:
                findings.state(f"{other} ∥ {span}")
                break
        seen.append((slope, span))
