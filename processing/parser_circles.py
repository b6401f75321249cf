"""Reading circles and arcs off the parser's map of round ink. Positions are in cells."""

from __future__ import annotations

import math
from typing import NamedTuple

import cv2
import numpy as np

from geotrace.figure.geometry import Arc, Circle, Point

# The least heat of a cell that votes for a circle, and of a spot that counts as drawn.
VOTE, DRAWN = 0.35, 0.25
# A cell this near a circle, in cells, belongs to it.
BAND = 1.0
GUESSES = 160
MOST_CIRCLES = 16
# An arc is at least this many degrees and this many cells long; anything less is a mark.
SHORTEST_DEGREES, SHORTEST_CELLS, LEAST_RADIUS = 25.0, 8.0, 2.5
# A break of up to this many cells is bridged, and a circle with this share drawn is whole.
BRIDGED, WHOLE = 4.0, 0.88
SAMPLES = 180


class PixelCircle(NamedTuple):
    x: float
    y: float
    radius: float


def fit_ring(points: np.ndarray, weights: np.ndarray) -> PixelCircle:
    """The weighted least-squares circle through (n, 2) points."""
    middle = points.mean(0)
    centred = points - middle
    rows = np.column_stack([2 * centred, np.ones(len(points))]) * np.sqrt(weights)[:, None]
    x, y, rest = np.linalg.lstsq(rows, (centred**2).sum(1) * np.sqrt(weights), rcond=None)[0]
    radius = math.sqrt(max(rest + x * x + y * y, 0))
    return PixelCircle(float(x + middle[0]), float(y + middle[1]), radius)


def sample(plane: np.ndarray, x: np.ndarray, y: np.ndarray) -> np.ndarray:
    """A map's values between its cells; 0 outside it."""
    framed = cv2.copyMakeBorder(plane, 1, 1, 1, 1, cv2.BORDER_CONSTANT, value=0)
    x = (x + 0.5).clip(0, plane.shape[1] + 1 - 1e-3)
    y = (y + 0.5).clip(0, plane.shape[0] + 1 - 1e-3)
    column, row = x.astype(int), y.astype(int)
    right, down = x - column, y - row
    upper = framed[row, column] * (1 - right) + framed[row, column + 1] * right
    lower = framed[row + 1, column] * (1 - right) + framed[row + 1, column + 1] * right
    return upper * (1 - down) + lower * down


def read_circles(heat: np.ndarray, dashed: np.ndarray) -> tuple[list[Circle], list[Arc]]:
    """Take the circle with the most heat on it, remove its cells, and go on while any is left."""
    cells = np.argwhere(heat > VOTE)
    points, weights = cells[:, ::-1] + 0.5, heat[tuple(cells.T)]
    rng = np.random.default_rng(0)
    free = np.ones(len(points), bool)
    circles: list[Circle] = []
    arcs: list[Arc] = []
    for _ in range(MOST_CIRCLES):
        ring = _best_ring(points[free], weights[free], max(heat.shape), rng)
        if ring is None:
            break
        angles = np.linspace(0, math.tau, SAMPLES, endpoint=False)
        x, y = ring.x + ring.radius * np.cos(angles), ring.y - ring.radius * np.sin(angles)
        drawn = sample(heat, x, y) > DRAWN
        is_dashed = bool(drawn.any() and sample(dashed, x, y)[drawn].mean() > 0.35)
        own = free & (_misses(points, ring) < 1.3 * BAND)
        turns = np.degrees(np.arctan2(ring.y - points[own, 1], points[own, 0] - ring.x))
        for part in drawn_parts(ring, drawn, BRIDGED, is_dashed):
            sweep, start = (360.0, 0.0) if isinstance(part, Circle) else _span(part)
            length = math.radians(sweep) * ring.radius
            # Most of it must be ink that no earlier circle has claimed.
            if weights[own][(turns - start) % 360 <= sweep].sum() < 0.55 * length:
                continue
            if isinstance(part, Circle):
                circles.append(part)
            elif sweep >= SHORTEST_DEGREES and length >= SHORTEST_CELLS:
                arcs.append(part)
        free &= ~own
    return circles, arcs


def drawn_parts(
    ring: PixelCircle, drawn: np.ndarray, bridged: float, dashed: bool
) -> list[Circle | Arc]:
    """A whole circle or its arcs, given which of its evenly spaced spots are drawn."""
    spots = np.flatnonzero(drawn)
    if not len(spots):
        return []
    step = 360 / len(drawn)
    center = Point(ring.x, ring.y)
    gaps = np.diff(spots, append=spots[0] + len(drawn)) - 1
    breaks = np.flatnonzero(np.radians(gaps * step) * ring.radius > bridged)
    if gaps[breaks].sum() <= (1 - WHOLE) * len(drawn):
        return [Circle(center, ring.radius, dashed)]
    starts, ends = spots[(breaks + 1) % len(spots)], spots[np.roll(breaks, -1)]
    sweeps = (ends - starts) % len(drawn)
    return [
        Arc(center, ring.radius, float(start * step), float((start + sweep) * step), dashed)
        for start, sweep in zip(starts, sweeps, strict=True)
        if sweep
    ]


def _span(arc: Arc) -> tuple[float, float]:
    return arc.end - arc.start, arc.start


def _misses(points: np.ndarray, ring: PixelCircle) -> np.ndarray:
    return np.abs(np.hypot(points[:, 0] - ring.x, points[:, 1] - ring.y) - ring.radius)


def _best_ring(
    points: np.ndarray, weights: np.ndarray, side: int, rng: np.random.Generator
) -> PixelCircle | None:
    if len(points) < SHORTEST_CELLS:
        return None
    # Half of the guesses take three points that are near each other, to find small circles.
    first = points[rng.integers(len(points), size=GUESSES)]
    nearest = np.linalg.norm(first[:, None] - points, axis=-1).argsort(1)
    among = np.where(np.arange(GUESSES) % 2, len(points), min(len(points), 45))
    picks = (rng.uniform(0.1, 1, (2, GUESSES)) * among).astype(int)
    second, third = (points[nearest[np.arange(GUESSES), pick]] - first for pick in picks)
    cross = 2 * (second[:, 0] * third[:, 1] - second[:, 1] * third[:, 0])
    cross[cross == 0] = 1e-6
    lifted = (second**2).sum(1)[:, None] * third - (third**2).sum(1)[:, None] * second
    offsets = lifted[:, ::-1] * [1, -1] / cross[:, None]
    centres, radii = first + offsets, np.linalg.norm(offsets, axis=1)
    misses = np.abs(np.linalg.norm(centres[:, None] - points, axis=-1) - radii[:, None])
    scores = (1 - misses / (1.2 * BAND)).clip(0) @ weights
    scores[(radii < LEAST_RADIUS) | (radii > 2 * side)] = 0
    best, most = None, 0.4 * SHORTEST_CELLS
    for guess in scores.argsort()[::-1][:4]:
        ring = PixelCircle(centres[guess, 0], centres[guess, 1], radii[guess])
        for band in (1.5, 1.2, 1.1):
            near = _misses(points, ring) < band * BAND
            if near.sum() >= 3:
                ring = fit_ring(points[near], weights[near] ** 2)
        score = (1 - _misses(points, ring) / (1.2 * BAND)).clip(0) @ weights
        if score > most and LEAST_RADIUS <= ring.radius <= 2 * side:
            best, most = ring, score
    return best
