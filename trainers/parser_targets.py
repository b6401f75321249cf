"""What the parser should see in a figure: its dense maps, and gaze points to stroke on from."""

from __future__ import annotations

import math

import numpy as np

from geotrace.figure.geometry import Arc, Circle, Segment
from geotrace.figure.trace import SYMBOL_KINDS, Symbol, Trace
from geotrace.modeling.parser_encoder import BOX_GROUPS, MAX_COUNT
from geotrace.processing.parser_symbols import BOX_GROUP, SIDE_FLOOR

# Standard deviations of the heat: across a line and around a start in cells, in direction in bins.
LINE_SPREAD, START_SPREAD, TURN_SPREAD = 0.6, 0.85, 0.7
# A symbol's heat spreads over this share of its box.
SYMBOL_SPREAD = 0.16
# How wrong the decoder's own gaze is made to be: in cells, and in radians at a line's start.
GAZE_NOISE, HEADING_NOISE = 0.35, 0.05
# This share of strokes gets twice the noise, so that the decoder learns to recover.
STUMBLES = 0.2
CIRCLE, DASHED, WRITING = range(3)


class DenseTargets:
    """The dense maps of one figure whose trace is given in cells."""

    def __init__(self, trace: Trace, height: int, width: int, headings: int) -> None:
        self.x = np.arange(width, dtype=np.float32)[None] + 0.5
        self.y = np.arange(height, dtype=np.float32)[:, None] + 0.5
        channels = {
            "starts": headings,
            "lines": headings // 2,
            "ink": 3,
            "symbols": len(SYMBOL_KINDS),
            "sides": 4 * BOX_GROUPS,
            "sides_weight": BOX_GROUPS,
        }
        self.maps = {name: np.zeros((n, height, width), np.float32) for name, n in channels.items()}
        self.maps["counts"] = np.full((height, width), -1, np.int64)
        for segment in trace.segments:
            self._add_segment(segment)
        rounds: list[Circle | Arc] = [*trace.circles, *trace.arcs]
        for circle in rounds:
            self._add_circle(circle)
        for symbol in sorted(trace.symbols, key=lambda s: -s.box.width * s.box.height):
            self._add_symbol(symbol)

    def _raise(self, name: str, channel: int, heat: np.ndarray) -> None:
        np.maximum(self.maps[name][channel], heat, out=self.maps[name][channel])

    def _raise_turned(self, name: str, turn: float, heat: np.ndarray) -> None:
        for near in range(round(turn) - 1, round(turn) + 2):
            weight = math.exp(-0.5 * ((near - turn) / TURN_SPREAD) ** 2)
            self._raise(name, near % len(self.maps[name]), heat * weight)

    def _add_segment(self, segment: Segment) -> None:
        (x, y), (end_x, end_y) = segment.start, segment.end
        dx, dy = end_x - x, end_y - y
        fraction = (((self.x - x) * dx + (self.y - y) * dy) / max(dx * dx + dy * dy, 1e-6)).clip(
            0, 1
        )
        square = (self.x - x - fraction * dx) ** 2 + (self.y - y - fraction * dy) ** 2
        heat = _bell(square, LINE_SPREAD)
        headings = len(self.maps["starts"])
        turn = math.atan2(dy, dx) / math.tau * headings
        self._raise_turned("lines", turn, heat)
        if segment.dashed:
            self._raise("ink", DASHED, heat)
        for end, way in ((segment.start, turn), (segment.end, turn + headings / 2)):
            square = (self.x - end.x) ** 2 + (self.y - end.y) ** 2
            self._raise_turned("starts", way, _bell(square, START_SPREAD))

    def _add_circle(self, circle: Circle | Arc) -> None:
        dx, dy = self.x - circle.center.x, circle.center.y - self.y
        heat = _bell((np.hypot(dx, dy) - circle.radius) ** 2, LINE_SPREAD)
        if isinstance(circle, Arc):
            heat *= (
                np.degrees(np.arctan2(dy, dx)) - circle.start
            ) % 360 <= circle.end - circle.start
        self._raise("ink", CIRCLE, heat)
        if circle.dashed:
            self._raise("ink", DASHED, heat)

    def _add_symbol(self, symbol: Symbol) -> None:
        box = symbol.box
        across = (self.x - box.center.x) / max(SYMBOL_SPREAD * box.width, 0.7)
        down = (self.y - box.center.y) / max(SYMBOL_SPREAD * box.height, 0.7)
        heat = _bell(across**2 + down**2, 1.0)
        if heat.max() < 0.1:
            return
        heat /= heat.max()
        self._raise("symbols", SYMBOL_KINDS.index(symbol.kind), heat)
        sides = np.stack(
            np.broadcast_arrays(
                self.x - box.left, self.y - box.top, box.right - self.x, box.bottom - self.y
            )
        )
        core = heat > 0.3
        group = BOX_GROUP[symbol.kind]
        logs = np.log(np.maximum(sides[:, core] + SIDE_FLOOR, 0.3))
        self.maps["sides"][4 * group : 4 * group + 4, core] = logs
        self.maps["sides_weight"][group, core] = heat[core] / heat[core].sum()
        if symbol.kind == "text":
            self._raise("ink", WRITING, (sides.min(0) + 0.5).clip(0, 1))
        elif symbol.kind in ("tick", "angle", "parallel"):
            self.maps["counts"][core] = min(symbol.count, MAX_COUNT) - 1


def _bell(square: np.ndarray, spread: float) -> np.ndarray:
    # Cut off far out, where the exponential would give denormal numbers, which are slow.
    exponent = np.asarray(square * (-0.5 / spread**2), np.float32)
    return np.exp(np.maximum(exponent, -20)) * (exponent > -8)


def gaze_targets(
    segments: tuple[Segment, ...], reach: float, count: int, jitter: float, rng: np.random.Generator
) -> dict[str, np.ndarray]:
    """`count` strokes drawn from the walks along these segments, each from a slightly wrong gaze.

    `jitter` moves the gaze points along the line by up to that share of its length.
    """
    strokes = [
        (*first, *last, step * reach)
        for segment in segments
        for first, last in ((segment.start, segment.end), (segment.end, segment.start))
        for step in range(math.ceil(segment.length / reach))
    ]
    table = np.array(strokes or [(0, 0, 1, 0, 0)], np.float32)
    table = table[np.resize(rng.permutation(len(table)), count)]
    line, walked = table[:, :4].reshape(-1, 2, 2), table[:, 4]
    way = line[:, 1] - line[:, 0]
    length = np.linalg.norm(way, axis=1)
    under_way = walked > 0
    walked = (walked + under_way * jitter * length * rng.uniform(-1, 1, count)).clip(0, length)
    noise = np.where(rng.random(count) < STUMBLES, 2.0, 1.0)
    position = line[:, 0] + way * (walked / length)[:, None]
    position += rng.normal(0, GAZE_NOISE, (count, 2)) * noise[:, None]
    turn = np.minimum(HEADING_NOISE, 1.5 * GAZE_NOISE / np.maximum(walked, 1))
    heading = np.arctan2(way[:, 1], way[:, 0]) + rng.normal(0, 1, count) * turn * noise
    targets = {
        "position": position,
        "heading": heading,
        "walked": walked,
        "line": line,
        "known": np.full(count, bool(strokes)),
    }
    return {name: values.astype(np.float32) for name, values in targets.items()}
