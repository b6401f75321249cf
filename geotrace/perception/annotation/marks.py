"""Ticks and parallel arrows, and the facts that they state."""

from __future__ import annotations

import math
import statistics
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice, pairwise, product

import numpy as np

from geotrace.figure.drawing import parallel
from geotrace.figure.facts import Equation
from geotrace.figure.figure import Mark, MarkKind
from geotrace.figure.geometry import Box, Segment, bearing
from geotrace.figure.trace import Symbol
from geotrace.perception.annotation.boxes import grown, reach_of, share_inside, union, window
from geotrace.perception.annotation.chevrons import find_chevrons
from geotrace.perception.annotation.corners import attach_corner_marks
from geotrace.perception.annotation.findings import Findings
from geotrace.perception.annotation.ink import runs_of_ink, sample
from geotrace.perception.annotation.scene import ParsedScene
from geotrace.perception.annotation.skeleton import Bow, Span, nearest_on, turn_between

# Figures are drawn nearly to scale. A mark that the drawing contradicts by more than this has
# been misread, and states nothing.
PARALLEL_DEGREES = 7.0
EQUAL_LENGTH_RATIO = 1.45
MAX_COMBINATIONS = 500
# Strokes that lean back by this much are an arrow's, if they stand out this many pixels.
ARROW_SWEEP, LEAST_BARB_PIXELS = 0.45, 1.8


def attach_marks(scene: ParsedScene, findings: Findings) -> None:
    symbols: dict[str, list[Symbol]] = defaultdict(list)
    for symbol in scene.trace.symbols:
        if all(share_inside(symbol.box, writing.box) < 0.6 for writing in scene.writings):
            symbols[symbol.kind].append(symbol)
    attach_corner_marks(scene, symbols["right_angle"] + symbols["angle"], findings)
    on_lines = [
        _as_inked(scene, s) for s in symbols["tick"] + symbols["parallel"] + symbols["head"]
    ]
    _ticks(scene, [s for s in on_lines if s and s.kind == "tick"], findings)
    arrows = [s for s in on_lines if s and s.kind == "parallel"]
    taken = [box for box in findings.marked if isinstance(box, Box)] + [s.box for s in arrows]
    _parallels(scene, arrows + find_chevrons(scene, taken), findings)


def _beside_line(scene: ParsedScene, box: Box, line: Segment) -> tuple[np.ndarray, np.ndarray]:
    """The ink in a mark's box: how far each pixel is along its line, and how far to the side."""
    rows, columns = window(grown(box, 1))
    pixels = np.argwhere(scene.marks_ink[rows, columns])[:, ::-1] + (columns.start, rows.start)
    way = np.subtract(line.end, line.start) / line.length
    return (pixels + 0.5 - line.start) @ way, (pixels + 0.5 - line.start) @ (-way[1], way[0])


def _sweep(scene: ParsedScene, box: Box, line: Segment) -> float | None:
    """How far a mark's strokes lean back along their line for each pixel that they stand out from
    it, on both sides alike: about 1 for an open arrow that points ahead, and 0 for a tick, even a
    slanting one. None if too little stands out to tell."""
    along, aside = _beside_line(scene, box, line)
    sides = [aside > 0, aside < 0]
    if any(side.sum() < 4 or np.ptp(aside[side]) < LEAST_BARB_PIXELS for side in sides):
        return None
    leans = [-float(np.polyfit(abs(aside[side]), along[side], 1)[0]) for side in sides]
    return min(leans, key=abs) if leans[0] * leans[1] > 0 else 0.0


def _as_inked(scene: ParsedScene, symbol: Symbol) -> Symbol | None:
    """A mark on a line as its ink shows it, or None if it has no ink of its own."""
    if not scene.marks_ink[window(symbol.box)].any():
        return None
    center = symbol.box.center
    line = min(scene.skeleton.strokes, key=lambda s: math.dist(nearest_on(s, center), center))
    if not isinstance(line, Segment):
        return symbol
    # The box may hold only the half on one side of the line.
    foot, reach = nearest_on(line, center), max(symbol.box.width, symbol.box.height)
    dx, dy = 2 * (foot.x - center.x), 2 * (foot.y - center.y)
    left, top, right, bottom = symbol.box
    box = union([symbol.box, Box(left + dx, top + dy, right + dx, bottom + dy)])
    if math.dist(foot, center) > reach:
        return None
    is_clear = all(math.dist(n.position, foot) > 2 * reach for n in scene.skeleton.nodes)
    is_open_arrow = abs(_sweep(scene, box, line) or 0) >= ARROW_SWEEP
    if is_open_arrow and (is_clear or symbol.kind != "head"):
        return replace(symbol, kind="parallel", box=box)
    return symbol


def _mark(scene: ParsedScene, symbol: Symbol, span: Span, count: int, findings: Findings) -> None:
    """Add ticks or arrows where they stand, with the arrows' tail named first."""
    start, end = sorted((span.start, span.end), key=lambda node: node.name)
    along, aside = _beside_line(scene, symbol.box, Segment(start.position, end.position))
    if symbol.kind == "parallel" and len(along):
        sweep = _sweep(scene, symbol.box, Segment(start.position, end.position))
        # A solid head is widest at its back.
        is_ahead = sweep > 0 if sweep else along[abs(aside).argmax()] < along.mean()
        start, end = (start, end) if is_ahead else (end, start)
    at = max(0.0, Segment(start.position, end.position).fraction_of(symbol.box.center))
    size = float(np.ptp(aside)) if len(aside) > 1 else None
    colour = scene.ink.colour_in(symbol.box, scene.marks_ink)
    kind: MarkKind = "tick" if symbol.kind == "tick" else "parallel"
    findings.marks.append(Mark(kind, (start.name, end.name), count, size, at, color=colour))
    findings.marked.append(grown(symbol.box, 2))


def _tick_options(scene: ParsedScene, symbol: Symbol) -> list[tuple[float, float, Span | Bow]]:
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


def _tick_count(scene: ParsedScene, symbol: Symbol, part: Span | Bow) -> int:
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
            runs_of_ink(
                (levels > 0.6 * levels.max()) & sample(scene.ink.mask, track + side * aside)
            )
        )
    count = counts.pop()
    return count if not counts and 1 <= count <= 5 else symbol.count


def _ticks(scene: ParsedScene, symbols: Sequence[Symbol], findings: Findings) -> None:
    groups, boxed = defaultdict(list), defaultdict(list)
    for symbol in symbols:
        if options := _tick_options(scene, symbol):
            part = options[0][2]
            alike = [option for option in options if type(option[2]) is type(part)]
            key = _tick_count(scene, symbol, part), type(part)
            groups[key].append(alike)
            boxed[key].append(symbol)

    def cost(choice: Sequence[tuple[float, float, Span | Bow]]) -> float:
        logs = [math.log(length + 1) for _, length, _ in choice]
        usual = statistics.median(logs)
        return sum(own for own, _, _ in choice) + 4 * sum(abs(log - usual) for log in logs)

    for (count, kind), group in groups.items():
        choice = min(islice(product(*group), MAX_COMBINATIONS), key=cost)
        lengths = {part: length for _, length, part in choice}
        ticked = {part: s for (_, _, part), s in zip(choice, boxed[count, kind], strict=True)}
        for part, symbol in ticked.items():
            if isinstance(part, Span):
                _mark(scene, symbol, part, count, findings)
        for short, long in pairwise(sorted(lengths, key=lengths.__getitem__)):
            if lengths[long] <= EQUAL_LENGTH_RATIO * lengths[short]:
                findings.state(Equation(short.measure, long.measure))


def _parallels(scene: ParsedScene, symbols: Sequence[Symbol], findings: Findings) -> None:
    skeleton = scene.skeleton
    marked: dict[int, tuple[Span, Symbol]] = {}
    for symbol in symbols:
        center = symbol.box.center
        gaps = {i: s.distance_to(center) for i, s in enumerate(skeleton.segments)}
        index = min(gaps, key=gaps.__getitem__, default=None)
        if index is not None and gaps[index] <= max(symbol.box.width, symbol.box.height) / 2:
            run = skeleton.runs[index]
            labelled = [node for node in run if node.labelled]
            ends = labelled if len(labelled) > 1 else run
            if len(ends) > 1:
                marked.setdefault(index, (Span(ends[0], ends[-1]), symbol))
    seen: list[tuple[float, Span]] = []
    for index, (span, symbol) in marked.items():
        _mark(scene, symbol, span, symbol.count, findings)
        slope = bearing(skeleton.segments[index].start, skeleton.segments[index].end)
        for other_slope, other in seen:
            apart = not set(span.names) & set(other.names)
            if apart and abs(math.remainder(slope - other_slope, 180)) <= PARALLEL_DEGREES:
                findings.state(parallel(other.names, span.names))
                break
        seen.append((slope, span))
