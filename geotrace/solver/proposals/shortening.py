"""The shortest chain of GeoQA steps that computes what a longer program does.

A derivation may take six steps to say 90 − N0. A model learns far sooner if every problem with
that answer has the same short program.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

Values = np.ndarray
CONSTANTS = {"C_2": 90.0, "C_3": 180.0, "C_4": 360.0}
ANGLES = {"C_0": 30.0, "C_1": 60.0}
# Two values are the same if they differ by less than this share: the executor's precision.
SAME = 2e-11
MOST_NUMBERS = 5


class ChainStep(NamedTuple):
    """A step on the last result `{v}`, and maybe on a number `{n}`; and the ways to undo it."""

    text: str
    do: Callable[[Values, float], Values]
    undo: Sequence[Callable[[Values, float], Values]]


def _sin(degrees: Values) -> Values:
    return np.sin(np.radians(degrees))


def _cos(degrees: Values) -> Values:
    return np.cos(np.radians(degrees))


def _tan(degrees: Values) -> Values:
    return np.tan(np.radians(degrees))


def _asin(ratio: Values) -> Values:
    return np.degrees(np.arcsin(ratio))


def _acos(ratio: Values) -> Values:
    return np.degrees(np.arccos(ratio))


def _leg(long: Values | float, short: Values | float) -> Values:
    return np.sqrt(np.square(long) - np.square(short))


# Where chains tie in length, the one whose links come first here is taken.
BY_TWO = (
    ChainStep("g_half {v}", lambda v, n: v / 2, (lambda r, n: r * 2,)),
    ChainStep("g_double {v}", lambda v, n: v * 2, (lambda r, n: r / 2,)),
)
ON_ANGLES = (
    ChainStep("g_minus {n} {v}", lambda v, n: abs(n - v), (lambda r, n: n - r, lambda r, n: n + r)),
    ChainStep("g_add {v} {n}", lambda v, n: v + n, (lambda r, n: r - n,)),
)
ON_NUMBERS = (
    *ON_ANGLES,
    ChainStep("g_mul {v} {n}", lambda v, n: v * n, (lambda r, n: r / n,)),
    ChainStep("g_divide {v} {n}", lambda v, n: v / n, (lambda r, n: r * n,)),
    ChainStep("g_divide {n} {v}", lambda v, n: n / v, (lambda r, n: n / r,)),
    ChainStep("gougu_add {v} {n}", np.hypot, (_leg,)),
    ChainStep(
        "gougu_minus {n} {v}",
        lambda v, n: np.sqrt(abs(n * n - v * v)),
        (lambda r, n: _leg(n, r), np.hypot),
    ),
)
ALONE = (
    ChainStep("gougu_add {v} {v}", lambda v, n: v * 2**0.5, (lambda r, n: r / 2**0.5,)),
    ChainStep("g_mul {v} {v}", lambda v, n: v * v, (lambda r, n: np.sqrt(r),)),
    ChainStep("g_mul {v} C_5", lambda v, n: v * math.pi, (lambda r, n: r / math.pi,)),
    ChainStep("g_divide {v} C_5", lambda v, n: v / math.pi, (lambda r, n: r * math.pi,)),
    ChainStep("g_divide {v} C_3", lambda v, n: v / 180, (lambda r, n: r * 180,)),
    ChainStep("g_divide {v} C_4", lambda v, n: v / 360, (lambda r, n: r * 360,)),
    ChainStep(
        "cal_circle_area {v}", lambda v, n: math.pi * v * v, (lambda r, n: np.sqrt(r / math.pi),)
    ),
    ChainStep("cal_circle_perimeter {v}", lambda v, n: math.tau * v, (lambda r, n: r / math.tau,)),
    ChainStep("g_sin {v}", lambda v, n: _sin(v), (lambda r, n: _asin(r),)),
    ChainStep("g_cos {v}", lambda v, n: _cos(v), (lambda r, n: _acos(r),)),
    ChainStep("g_tan {v}", lambda v, n: _tan(v), (lambda r, n: np.degrees(np.arctan(r)),)),
    ChainStep("g_asin {v}", lambda v, n: _asin(v), (lambda r, n: _sin(r),)),
    ChainStep("g_acos {v}", lambda v, n: _acos(v), (lambda r, n: _cos(r),)),
)


def shortest_chain(numbers: Mapping[int, float], answer: float) -> str | None:
    """A program of at most four steps, each on the last result, that gives `answer`.

    `numbers` are by their place. They must be unround, so that none fits by coincidence.

    >>> shortest_chain({0: 50.3719}, (180 - 50.3719) / 2)
    'g_half N_0 g_minus C_2 V_0'
    """
    if len(numbers) > MOST_NUMBERS:
        return None
    own = {f"N_{place}": value for place, value in sorted(numbers.items())}
    starts = own | ANGLES
    steps = [(link, "", 0.0) for link in BY_TWO]
    steps += [(link, name, value) for name, value in own.items() for link in ON_NUMBERS]
    steps += [(link, name, value) for name, value in CONSTANTS.items() for link in ON_ANGLES]
    steps += [(link, "", 0.0) for link in ALONE]
    undos = [(i, undo, n) for i, (link, _, n) in enumerate(steps) for undo in link.undo]
    forward, backward = [np.array([*starts.values()])], [np.array([answer])]
    with np.errstate(all="ignore"):
        for length in range(5):
            if length % 2:
                forward.append(np.stack([link.do(forward[-1], n) for link, _, n in steps], -1))
            elif length:
                backward.append(np.stack([undo(backward[-1], n) for _, undo, n in undos], -1))
            chains = [
                (start, *first, *(undos[i][0] for i in reversed(last)))
                for (start, *first), (_, *last) in _meetings(forward[-1], backward[-1])
            ]
            for start, *chain in sorted(chains):
                value = forward[0][start]
                for link, _, n in (steps[i] for i in chain):
                    value = link.do(value, n)
                if math.isclose(value, answer, rel_tol=50 * SAME):
                    return _written(list(starts)[start], [steps[i][:2] for i in chain])
    return None


def _meetings(forward: Values, backward: Values) -> Iterator[tuple[tuple[Any, ...], ...]]:
    """The places in two tables that hold the same positive value."""
    order = np.argsort(forward, axis=None)
    ranked, wanted = forward.ravel()[order], backward.ravel()
    low, high = (np.searchsorted(ranked, wanted * (1 + side * SAME)) for side in (-1, 1))
    for place in np.flatnonzero(high > low):
        for found in order[low[place] : high[place]]:
            yield np.unravel_index(found, forward.shape), np.unravel_index(place, backward.shape)


def _written(start: str, chain: Sequence[tuple[ChainStep, str]]) -> str:
    last = itertools.chain([start], (f"V_{i}" for i in itertools.count()))
    steps = [link.text.format(v=v, n=n) for (link, n), v in zip(chain, last, strict=False)]
    return " ".join(steps) or f"g_equal {start}"
