"""Walking every line of a picture: where walks set out, and their strokes until each ends.

This is numpy alone, so that torch and onnxruntime walk by the same code. Positions are in cells.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Mapping
from typing import NamedTuple, TypeAlias

import numpy as np

from geotrace.figure.strokes import FRAME

# The pixels to a cell of the encoder's maps.
STRIDE = 4
# Cells that the decoder sees behind its gaze point.
BEHIND = 2
# The least heat of a line that is followed though its start was not seen, and that walk's score.
UNTRACED_HEAT, UNSEEN_START = 0.55, 0.25
MOST_PEAKS, MOST_UNTRACED = 600, 16
# A spot this near a walk, in cells, and with this cosine between their directions, is on it.
SAME_LINE, SAME_DIRECTION = 1.3, math.cos(math.radians(20))
# How far, in cells, a walk that begins in mid-line is taken to have come.
UNDER_WAY = 6.0
_NEIGHBOURS = np.array(list(itertools.product((-1, 0, 1), repeat=3)))


class Walkers(NamedTuple):
    """Where one picture's walks stand: (walks, 2), then two of (walks,)."""

    position: np.ndarray
    heading: np.ndarray
    walked: np.ndarray


# The decoder on one picture: for each walker, the three (walks, cells) arrays of its `Outlook`.
Look: TypeAlias = Callable[[Walkers], tuple[np.ndarray, ...]]


def reach_of(ruler: float | None, side: int) -> int:
    """A ruler's length in cells, for a picture whose longer side has this many pixels."""
    return max(2, int((ruler or FRAME * math.sqrt(2)) / FRAME * side / STRIDE))


def sigmoid(logits: np.ndarray) -> np.ndarray:
    return 0.5 + 0.5 * np.tanh(0.5 * logits)


def walk_picture(
    look: Look, maps: Mapping[str, np.ndarray], reach: int, threshold: float, most: int
) -> list[tuple[np.ndarray, float]]:
    """Each walk's gaze points, (strokes + 1, 2), and how sure the parser was of its start."""
    strokes = math.ceil(math.hypot(*maps["starts"].shape[1:]) / reach) + 1
    walkers, scores = _find_starts(maps["starts"], threshold, most)
    paths = _walk_lines(look, walkers, strokes)
    walks = list(zip(paths, scores.tolist(), strict=True))
    walkers = _find_untraced(maps["lines"], paths)
    if halves := _walk_lines(look, walkers, strokes):
        paths = _walk_lines(look, _turned_back(halves, walkers), strokes)
        walks += [(path, UNSEEN_START) for path in paths]
    return walks


def _along(heading: np.ndarray) -> np.ndarray:
    return np.stack([np.cos(heading), np.sin(heading)], -1)


def _ends(paths: list[np.ndarray]) -> tuple[np.ndarray, np.ndarray]:
    return np.array([path[0] for path in paths]), np.array([path[-1] for path in paths])


def _find_starts(logits: np.ndarray, threshold: float, most: int) -> tuple[Walkers, np.ndarray]:
    """The peaks of a (headings, height, width) map, each to a fraction of a cell."""
    heat = sigmoid(logits)
    padded = np.pad(np.concatenate([heat[-1:], heat, heat[:1]]), [(0, 0), (1, 1), (1, 1)])
    found = np.column_stack(np.unravel_index(np.flatnonzero(heat > threshold), heat.shape))
    around = padded[tuple(np.moveaxis(found[:, None] + _NEIGHBOURS + 1, -1, 0))]
    scores = heat[tuple(found.T)]
    peaks = np.flatnonzero(scores >= around.max(-1))
    peaks = peaks[np.argsort(-scores[peaks], kind="stable")[:most]]
    weights = around[peaks] ** 2
    centres = found[peaks] + (weights @ _NEIGHBOURS) / weights.sum(-1, keepdims=True)
    heading = centres[:, 0] * math.tau / len(heat)
    return Walkers(centres[:, [2, 1]] + 0.5, heading, np.zeros_like(heading)), scores[peaks]


def _find_untraced(logits: np.ndarray, paths: list[np.ndarray]) -> Walkers:
    """Spots in the middle of lines that no walk has followed, from a (directions, height, width)
    map. Where several lines leave one corner, the start of one can hide behind the others."""
    peaks, _ = _find_starts(logits, UNTRACED_HEAT, MOST_PEAKS)
    position, heading = peaks.position, peaks.heading / 2
    free = np.ones(len(position), bool)
    if paths:
        first, last = _ends(paths)
        lengths = np.linalg.norm(last - first, axis=-1)
        way = (last - first) / lengths[:, None].clip(1e-12)
        relative = position[:, None] - first
        foot = (relative * way).sum(-1).clip(0, lengths)
        near = np.linalg.norm(relative - foot[..., None] * way, axis=-1) < SAME_LINE
        free = ~(near & (np.abs(_along(heading) @ way.T) > SAME_DIRECTION)).any(-1)
    chosen = np.flatnonzero(free)[:MOST_UNTRACED]
    return Walkers(position[chosen], heading[chosen], np.full(len(chosen), UNDER_WAY))


def _turned_back(paths: list[np.ndarray], walkers: Walkers) -> Walkers:
    """Set out again from where each of these walks ended, the way that it came."""
    first, last = _ends(paths)
    way = first - last - UNDER_WAY * _along(walkers.heading)
    return Walkers(last, np.arctan2(way[:, 1], way[:, 0]), np.zeros(len(paths)))


def _walk_lines(look: Look, walkers: Walkers, strokes: int) -> list[np.ndarray]:
    """Stroke on from each start until its line ends. All walks of the picture move together."""
    paths = [[start] for start in walkers.position]
    origins = walkers.position - walkers.walked[:, None] * _along(walkers.heading)
    active = np.arange(len(origins))
    for _ in range(strokes):
        if not len(active):
            break
        position, ended = _stroke(walkers, *look(walkers))
        for index, point in zip(active, position, strict=True):
            paths[index].append(point)
        active, position = active[~ended], position[~ended]
        way = position - origins[active]
        walkers = Walkers(position, np.arctan2(way[:, 1], way[:, 0]), np.hypot(*way.T))
    return [np.array(path) for path in paths]


def _stroke(
    walkers: Walkers, log_ends: np.ndarray, goes_on: np.ndarray, offsets: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The next gaze points, and whether each is its line's end."""
    ends = np.exp(log_ends)
    cells = np.arange(ends.shape[-1])
    ended = goes_on[:, -1] < math.log(0.5)
    nearby = ends.copy()
    nearby[:, 1:] += ends[:, :-1]
    nearby[:, :-1] += ends[:, 1:]
    near = ends * (np.abs(cells - nearby.argmax(-1)[:, None]) <= 1)
    cell = np.where(ended, (near * cells).sum(-1) / near.sum(-1).clip(1e-9), cells[-1])
    offset = np.take_along_axis(offsets, cell.round().astype(int)[:, None], 1)
    along = _along(walkers.heading)
    across = along[:, ::-1] * [-1, 1]
    return walkers.position + along * (cell[:, None] - BEHIND) + across * offset, ended
