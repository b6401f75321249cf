"""The measures of many figures at once, and their derivatives, in a few operations on arrays.

The complex logarithm of the step between two points has its log length for a real part, and its
direction for an imaginary one. Nearly every measure is the difference of two of those.
"""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from geotrace.figure import plane
from geotrace.solver.construction.residuals import DEGREE, Array

# The index of no step. It is that of an extra one, whose logarithm counts for nothing.
NO_STEP = -1
# Keeps a step between two points in one place from being zero.
TINY = 1e-150


class Dial(NamedTuple):
    """The log length of one step less that of another, or if it has a `period`, their directions'
    difference. With `weight` times a `variable` added and the `offset` taken off, that is brought
    within half a period of zero. The reading is `gain` times the result, and `base` more."""

    step: int = NO_STEP
    less: int = NO_STEP
    offset: float = 0.0
    period: float = 0.0
    gain: float = 1.0
    base: float = 0.0
    variable: int = 0
    weight: float = 0.0


class Panel(NamedTuple):
    """Which dials need more. They begin with the logarithms of so many `lengths`, and those of
    the scale's powers for the `areas` of the first `outlines` and for some `places` (variables).
    `unsensed` angles count either way round. Some turns are `following` an outline's sense."""

    lengths: int
    areas: int
    places: Sequence[int]
    unsensed: Sequence[int]
    outlines: Sequence[Sequence[int]]
    following: Sequence[tuple[int, int]]


class Measured(NamedTuple):
    """Of some figures: the steps between points, and the dials' readings. For their derivatives:
    the `scales` of the areas and places, the outlines' signed areas with their `pulls` (their own
    derivatives), and the `senses` that unsensed angles have."""

    steps: Array
    readings: Array
    scales: Array
    areas: Array
    pulls: Array
    senses: Array


class Dials:
    """Dials on figures of `count` points and `size` variables, whose steps join the `pairs`."""

    def __init__(
        self,
        dials: Sequence[Dial],
        panel: Panel,
        pairs: Mapping[tuple[int, int], int],
        count: int,
        size: int,
    ) -> None:
        self._panel, self._size, steps = panel, size, len(pairs) + 1
        by_variable = np.zeros((steps, size), complex)
        for (i, j), row in pairs.items():
            if i != j:
                by_variable[row, i], by_variable[row, count + i] = -1, -1j
                by_variable[row, j], by_variable[row, count + j] = 1, 1j
        self._to_steps = np.ascontiguousarray(by_variable.T).view(float)
        # Divided by the steps, these have the slopes of their lengths and directions as real parts.
        self._by_variable = by_variable[:, None, :] * np.array([[1], [-1j]])
        table = np.fromiter(chain.from_iterable(dials), float)
        table = table.reshape(-1, len(Dial._fields)).T.copy()
        # Arrays of one shape combine fastest, and most fits are of one figure.
        self._offset, self._period, self._gain, self._base = table[2:6, None]
        is_turn, rows = table[3] > 0, np.arange(len(dials))
        self._frequency = is_turn / np.maximum(self._period, TINY)
        self._plus, self._minus = 2 * (table[:2].astype(int) % steps) + is_turn
        self._direct = np.zeros((len(dials), size))
        self._direct[rows, table[6].astype(int)] = table[7]
        self._by_log = np.zeros((2 * steps, len(dials)))
        self._by_log[self._plus, rows] = 1
        self._by_log[self._minus, rows] -= 1
        self._by_log[-2:] = 0
        self._places, self._unsensed = np.array(panel.places, int), np.array(panel.unsensed, int)
        to_pulls = np.zeros((size, len(panel.outlines), size))
        for row, outline in enumerate(panel.outlines):
            for before, at, after in plane.corners(outline):
                for other, half in ((after, 0.5), (before, -0.5)):
                    to_pulls[count + other, row, at] += half
                    to_pulls[other, row, count + at] -= half
        self._to_pulls = to_pulls.reshape(size, -1)
        self._flips = np.zeros((len(panel.outlines), len(dials)))
        for dial, row in panel.following:
            self._flips[row, dial] = math.pi

    def steps(self, variables: Array) -> Array:
        """The steps of some figures, and last the extra one."""
        return variables.dot(self._to_steps).view(complex) + TINY

    def measure(self, figures: Array) -> Measured:
        lengths, count, places, unsensed, outlines, following = self._panel
        steps = self.steps(figures)
        readings = np.log(steps).view(float).dot(self._by_log)
        readings += figures.dot(self._direct.T)
        readings -= self._offset
        scales = areas = pulls = senses = steps
        if outlines:
            pulls = figures.dot(self._to_pulls).reshape(len(figures), len(outlines), self._size)
            areas = (pulls @ figures[:, :, None])[:, :, 0] / 2
            if following:
                readings += (areas < 0).dot(self._flips)
        readings -= self._period * np.rint(readings * self._frequency)
        readings *= self._gain
        readings += self._base
        if unsensed:
            senses = np.sign(readings[:, self._unsensed])
            readings[:, self._unsensed] *= senses
        if sized := lengths + count + len(places):
            sizes = np.exp(readings[:, :sized])
            readings[:, :sized], scales = sizes, sizes[:, lengths:]
        if count:
            readings[:, lengths : lengths + count] *= np.abs(areas[:, :count])
        if places:
            readings[:, lengths + count : sized] *= figures[:, self._places]
        return Measured(steps, readings, scales, areas, pulls, senses)

    def slopes(self, measured: Measured, is_wanted: Array | bool = True) -> Array:
        """(figures, dials, variables). Those of a reading that is not wanted are zero."""
        lengths, count, places, unsensed, _, _ = self._panel
        steps, readings, scales, areas, pulls, senses = measured
        logs = ((1 / steps)[:, :, None, None] * self._by_variable).real
        logs = np.ascontiguousarray(logs).reshape(len(steps), 2 * steps.shape[1], self._size)
        slopes = logs.take(self._plus, 1)
        slopes -= logs.take(self._minus, 1)
        slopes += self._direct
        factors = np.multiply(self._gain, is_wanted, out=np.empty(readings.shape))
        if sized := lengths + count + len(places):
            factors[:, :sized] = readings[:, :sized]
        if unsensed:
            factors[:, self._unsensed] *= senses
        slopes *= factors[:, :, None]
        if count:
            signed = np.copysign(scales[:, :count], areas[:, :count])
            slopes[:, lengths : lengths + count] += pulls[:, :count] * signed[:, :, None]
        if places:
            slopes[:, np.arange(lengths + count, sized), self._places] = scales[:, count:]
        return slopes


def course(step: int, flip: float) -> Dial:
    """A step's bearing in degrees, from just under 0 to just under 360."""
    nudge = 1e-9
    offset = (nudge - 90) * DEGREE - flip
    return Dial(step, NO_STEP, offset, math.tau, -1 / DEGREE, 180 - nudge)
