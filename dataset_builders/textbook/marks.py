"""Right-angle boxes, ticks, angle arcs and parallel arrows, each only where it is true."""

from __future__ import annotations

import cmath
import math
from collections.abc import Callable, Iterable
from itertools import pairwise
from typing import TypeVar

import numpy as np

from geotrace.dataset_builders.scene import SceneCircle
from geotrace.dataset_builders.textbook.draft import Draft, EmptyCorner
from geotrace.dataset_builders.textbook.look import PAINTS
from geotrace.figure.figure import Mark
from geotrace.figure.plane import between, towards, unit

T = TypeVar("T")


def _alike(draft: Draft, things: Iterable[T], measure: Callable[[T], float]) -> list[list[T]]:
    """Up to three groups of things that measure the same."""
    groups: dict[float, list[T]] = {}
    for thing in things:
        groups.setdefault(round(measure(thing), 3), []).append(thing)
    found = [group[:4] for group in groups.values() if len(group) > 1]
    return draft.rng.sample(found, min(len(found), draft.rng.choice([1, 2, 2, 3])))


def _pen(draft: Draft) -> float:
    return max(0.8, draft.look.weight * (0.9 if draft.look.worksheet else 0.7))


def mark_right_angles(draft: Draft) -> None:
    side = draft.look.em * draft.rng.uniform(0.35, 0.7 if draft.look.exam else 1.0)
    if draft.look.worksheet:
        side = draft.look.size * draft.rng.triangular(0.03, 0.15, 0.06)
    square = [c for c in draft.corners if abs(c.degrees - 90) < 1e-3 and c.reach > 1.6 * side]
    draft.rng.shuffle(square)
    for corner in list({c.vertex: c for c in square}.values())[: draft.rng.choice([1, 2, 4, 4])]:
        a, b = (arm * side for arm in corner.arms)
        path = [corner.vertex + step for step in (a, a + b, b)]
        for edge in pairwise(path):
            draft.page.stroke(edge, _pen(draft), draft.look.mark_ink)
        draft.note("right_angle", [corner.vertex, *path], _pen(draft) / 2)
        draft.marks.append(Mark("right_angle", draft.named(*corner)))
        draft.facts.append(f"{draft.spell(*corner[:2])} ⊥ {draft.spell(*corner[1:])}")


def mark_equal_lengths(draft: Draft) -> None:
    em = draft.look.em
    half, gap = em * draft.rng.uniform(0.22, 0.36), max(2.6 * _pen(draft), em * 0.18)
    pieces = [(a, b) for a, b in draft.pieces if abs(a - b) > 1.5 * em]
    for count, group in enumerate(_alike(draft, pieces, lambda p: abs(p[0] - p[1])), 1):
        for a, b in group:
            step = unit(b - a)
            middles = [(a + b) / 2 + step * gap * (k - (count - 1) / 2) for k in range(count)]
            ticks = [(m + 1j * step * half, m - 1j * step * half) for m in middles]
            for tick in ticks:
                draft.page.stroke(tick, _pen(draft), draft.look.mark_ink)
            draft.note("tick", np.ravel(ticks), _pen(draft) / 2, count)
            draft.marks.append(Mark("tick", draft.named(a, b), count))
        draft.facts += [f"{draft.spell(*p)} = {draft.spell(*q)}" for p, q in pairwise(group)]


def draw_angle_arcs(
    draft: Draft, corner: EmptyCorner, count: int = 1, crossed: bool = False
) -> None:
    """`count` arcs, or one that is `crossed` by as many ticks."""
    em = draft.look.em
    radius = (
        em
        * draft.rng.uniform(0.8, 1.2)
        * (draft.rng.uniform(0.4, 0.85) if draft.look.exam else 0.85)
    )
    if draft.look.worksheet:
        radius = draft.look.size * draft.rng.triangular(0.04, 0.19, 0.09)
    radius = min(radius * (1.6 if corner.degrees < 40 else 1), 0.5 * corner.reach)
    draft.arc_radii[corner] = radius
    gap = max(2.6 * _pen(draft), em * 0.18)
    paths = [
        SceneCircle(
            corner.vertex, corner.vertex + corner.arms[0] * (radius + k * gap), corner.degrees
        ).path(10)
        for k in range(count)
    ]
    if draft.only_on_worksheets(0.1):
        draft.page.tint([corner.vertex, *paths[-1]], draft.rng.choice(PAINTS)[0])
    if crossed:
        middle = corner.arms[0] * towards(corner.degrees / 2)
        feet = (middle * (radius + 1j * gap * (k - (count - 1) / 2)) for k in range(count))
        ticks = [corner.vertex + foot + middle * np.array([-0.25, 0.25]) * em for foot in feet]
        paths = [paths[0], *ticks]
    for path in paths:
        draft.page.stroke(path, _pen(draft), draft.look.mark_ink)
    draft.note("angle", np.concatenate(paths), _pen(draft) / 2, count)
    draft.marks.append(Mark("angle", draft.named(*corner), count))


def mark_equal_angles(draft: Draft) -> None:
    corners = [c for c in draft.corners if abs(c.degrees - 90) > 1 and c.reach > 2 * draft.look.em]
    crossed = draft.only_on_worksheets(0.3)
    for count, group in enumerate(_alike(draft, corners, lambda c: c.degrees), 1):
        first, second = draft.rng.sample(group, 2)
        draw_angle_arcs(draft, first, count, crossed)
        draw_angle_arcs(draft, second, count, crossed)
        draft.facts.append(f"∠{draft.spell(*first)} = ∠{draft.spell(*second)}")


def mark_parallels(draft: Draft) -> None:
    length = min(draft.look.em * draft.rng.uniform(0.5, 0.8), 0.08 * draft.look.size)
    longest = [max(pairwise(stops), key=lambda p: abs(p[0] - p[1])) for stops in draft.stops]
    pieces = [(a, b) for a, b in longest if abs(a - b) > 4 * length]
    groups = _alike(draft, pieces, lambda p: (cmath.phase(p[1] - p[0]) + 0.01) % math.pi)
    for count, group in enumerate(groups[:2], 1):
        step, share = unit(group[0][1] - group[0][0]), draft.rng.choice([0.35, 0.5, 0.65])
        for a, b in group:
            tips = [
                between(a, b, share) + step * length * (k + 1 - count / 2) for k in range(count)
            ]
            heads = [draft.arrowhead(tip, step, length, draft.look.mark_ink) for tip in tips]
            draft.note("parallel", np.ravel(heads), count=count)
            draft.marks.append(Mark("parallel", draft.named(a, b), count))
        draft.facts += [f"{draft.spell(*p)} ∥ {draft.spell(*q)}" for p, q in pairwise(group)]
