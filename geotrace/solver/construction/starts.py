"""Starts for fits that look for another figure: shaken, mirrored, or with other roots."""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from geotrace.figure import plane
from geotrace.solver.construction.residuals import Array
from geotrace.solver.construction.system import System, pieces

# Values from which unknowns look for their roots.
ROOT_STARTS = (0.2, -0.3, 1.3, -1.7, 3.4, -6.0, 8.0, 17.0, -33.0, 47.0, 130.0, 170.0, -900.0, 4e3)
MAX_MIRRORS = 28


def shaken(system: System, figure: Array, shares: list[float]) -> Array:
    """The figure once for each share, its points moved that share of the way to a neighbour."""
    spots = system.positions(figure)
    gaps = np.abs(spots[:, None] - spots)
    gaps.flat[:: system.count + 1] = 1.0
    room = np.maximum(np.minimum.reduce(gaps, 1, initial=1.0), 0.02)
    unknowns = np.abs(figure[2 * system.count + 1 :]) / 2 + 0.1
    reach = np.concatenate([room, room, [2.0], unknowns])
    return figure + np.array(shares)[:, None] * reach * _noise(len(shares), system.size)


@lru_cache(maxsize=64)
def _noise(*shape: int) -> Array:
    return np.random.default_rng(0).standard_normal(shape)


@lru_cache(maxsize=256)
def _shuffled(count: int) -> list[int]:
    return np.random.default_rng(0).permutation(count).tolist()


def with_other_roots(system: System, figure: Array) -> Array:
    """The figure with its unknowns set far and wide: all alike, and if there are several, mixed."""
    count = len(system.unknowns)
    if not count:
        return np.zeros((0, system.size))
    values = np.repeat(np.array(ROOT_STARTS)[:, None], count, axis=1)
    if count > 1:
        own = figure[2 * system.count + 1 :]
        mixed = np.random.default_rng(0).permuted(values, axis=0)
        values = np.concatenate([values, mixed, [own[::-1]], own * (1 - 2 * np.eye(count))])
    starts = np.repeat(figure[None], len(values), axis=0)
    starts[:, 2 * system.count + 1 :] = values
    return starts


def mirrored(system: System, figure: Array) -> Array:
    """The figure with a point or a hinged part flipped, in the ways that keep some measures.

    These are where second figures lie: the supplement of an angle that is known by its sine or by
    an area, the other end of a swinging side, the other side of a line or of a point on it.
    """
    spots = system.positions(figure).tolist()
    flips = list(dict.fromkeys(_flips(system, spots)))
    order = _shuffled(len(flips))[:MAX_MIRRORS]
    starts = [figure.tolist() for _ in order]
    for start, chosen in zip(starts, order, strict=True):
        moved, near, far = flips[chosen]
        for point in moved:
            image = 2 * plane.foot(spots[point], near, far) - spots[point]
            # An image may fall on another point, or leave the figure where it cannot move.
            image += (0.013 + 0.007j) * abs(far - near)
            start[point], start[system.count + point] = image.real, image.imag
    return np.array(starts).reshape(-1, system.size)


def _flips(
    system: System, spots: list[complex]
) -> Iterator[tuple[tuple[int, ...], complex, complex]]:
    """Points to move, and two points of the mirror."""
    pairs = list(system.pairs)
    near = [{i + j - point for i, j in pairs if point in (i, j)} for point in range(system.count)]
    resolved = system.resolved
    for point, name in enumerate(system.names):
        if name not in resolved.unplaced and len(resolved.unplaced) > 0:
            continue
        others = sorted(near[point].union(*(near[other] for other in near[point])) - {point})
        for q, r in itertools.product(sorted(near[point]), others):
            pivot, other = spots[q], spots[r]
            if q == r:
                yield (point,), pivot, pivot + 1j * (spots[point] - pivot)
                continue
            yield (point,), pivot, pivot + 1j * (other - pivot)
            if r in near[point]:
                yield (point,), pivot, pivot + 1j * (other - spots[point])
            if system.count > 3 and (q < r or r not in near[point]):
                labels = pieces(system.count, [pair for pair in pairs if not {q, r} & set(pair)])
                part = tuple(i for i, label in enumerate(labels) if label == labels[point])
                yield part if len(part) < system.count - 2 else (point,), pivot, other
