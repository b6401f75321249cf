"""Folds that only the picture tells: which line is the crease, and which point falls on which."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations

from geotrace.figure import plane
from geotrace.figure.problem import Run
from geotrace.language.drawing import Depiction

# A point is another's mirror image if it is drawn within this share of the figure's size of it.
MIRRORED = 0.08

Pair = tuple[str, str]


def mirror_images(drawing: Depiction, axis: Run) -> Iterator[Pair]:
    """The points that are drawn as each other's reflections in a line."""
    spots, reach = drawing.working.spots, MIRRORED * drawing.working.size
    start, end = spots[axis[0]], spots[axis[-1]]
    images = {n: 2 * plane.foot(spots[n], start, end) - spots[n] for n in spots if n not in axis}

    def rank(pair: Pair) -> tuple[int, float]:
        hinges = sum(all(drawing.joins(name, hinge) for name in pair) for hinge in axis)
        return -hinges, abs(images[pair[0]] - spots[pair[1]])

    pairs = sorted(combinations(sorted(images), 2), key=rank)
    taken: set[str] = set()
    for first, second in pairs:
        is_image = abs(images[first] - spots[second]) < reach < abs(images[first] - spots[first])
        if is_image and taken.isdisjoint((first, second)):
            taken |= {first, second}
            yield first, second


def drawn_folds(drawing: Depiction, along: Run = ()) -> list[tuple[Pair, list[Pair]]]:
    """Each crease, with the corners that it takes on to each other. Dashes or primes tell
    the paper as it was from the paper as it is. With neither, the best borne out is the one fold.
    """
    found = []
    for run in (run for run in drawing.runs if set(along) <= set(run)):
        images = list(mirror_images(drawing, run))
        edges = {pair: list(_mirrored_edges(drawing, run, pair, images)) for pair in images}
        moved = [pair for pair in images if len(edges[pair]) > 1]
        matched = [edge for pair in moved for edge in edges[pair]]
        dashes = sum(drawing.is_dashed(*one) != drawing.is_dashed(*other) for one, other in matched)
        dashes += 2 * any(first + "′" == second for first, second in moved)
        hinges = [name for name in run if any(name in one for one, _ in matched)]
        if len(hinges) > 1:
            found.append((dashes, len(matched), (hinges[0], hinges[-1]), moved))
    found.sort(key=lambda fold: fold[:2], reverse=True)
    chosen = [fold for fold in found if fold[0] > 1] or found[:1]
    return [(crease, moved) for _, _, crease, moved in chosen]


def _mirrored_edges(
    drawing: Depiction, crease: Run, pair: Pair, images: list[Pair]
) -> Iterator[tuple[Pair, Pair]]:
    """The drawn edges from a point whose reflections are drawn too."""
    others = [other[::way] for other in images if other != pair for way in (1, -1)]
    for near, far in [*((name, name) for name in crease), *others]:
        one, other = (pair[0], near), (pair[1], far)
        if drawing.joins(*one) and drawing.joins(*other) and not drawing.joins(*one, *other):
            yield one, other


def is_plain_to_see(drawing: Depiction, folds: list[tuple[Pair, list[Pair]]]) -> bool:
    """Whether there is one fold, and every corner that it moves is dashed where it was."""
    if len(folds) > 1:
        return False
    return all(drawing.is_dashed(one) != drawing.is_dashed(other) for one, other in folds[0][1])
