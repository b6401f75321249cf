"""Shapes put together from squares, rectangles and parts of circles, as area problems have."""

from __future__ import annotations

from itertools import permutations
from random import Random

import numpy as np

from geotrace.dataset_builders.scene import Scene, SceneCircle
from geotrace.figure.plane import between, cross, sides


def _rectangle(corner: complex, size: complex) -> list[complex]:
    return [corner, corner + size.real, corner + size, corner + size.imag * 1j]


def tiles(rng: Random) -> Scene:
    """A rectangle cut into smaller ones, by a grid or by one cut after another."""
    scene = Scene()
    if rng.random() < 0.5:
        columns, rows = rng.randint(2, 5), rng.randint(1, 4)
        cells = [(complex(x, y), 1 + 1j) for x in range(columns) for y in range(rows)]
        cells = [cell for cell in cells if rng.random() < 0.9] or cells
    else:
        cells = [(0j, complex(2, rng.uniform(1, 2)))]
        for _ in range(rng.randint(1, 5)):
            corner, size = cells.pop(0)
            longer = size.real if size.real > size.imag else size.imag * 1j
            step = rng.uniform(0.3, 0.7) * longer
            cells += [(corner, size - longer + step), (corner + step, size - step)]
    shaded = rng.choice([0, 0.4])
    for corner, size in cells:
        scene.polygon(*_rectangle(corner, size))
        if rng.random() < shaded:
            scene.fill(_rectangle(corner, size))
    return scene


def skyline(rng: Random) -> Scene:
    """Columns of different heights on one base, some with a gable, in a single outline."""
    corners, x = [0j], 0.0
    for height in rng.sample([0.5, 0.9, 1.3, 1.8], rng.randint(2, 3)):
        width = rng.uniform(0.4, 1.1)
        gable = [complex(x + width / 2, height + 0.6 * width)] * (rng.random() < 0.15)
        corners += [complex(x, height), *gable, complex(x + width, height)]
        x += width
    scene = Scene()
    scene.polygon(*corners, complex(x))
    if rng.random() < 0.7:
        scene.fill([*corners, complex(x)])
    return scene


def squares(rng: Random) -> Scene:
    """Two squares side by side, or one with its corners on the sides of another."""
    scene, outer = Scene(), _rectangle(0j, 1 + 1j)
    share = rng.choice([0.5, rng.uniform(0.2, 0.8)])
    inner = [between(a, b, share) for a, b in sides(outer)]
    nested = rng.random() < 0.5
    scene.polygon(*outer)
    scene.polygon(*(inner if nested else _rectangle(1 + 0j, (share + 0.2) * (1 + 1j))))
    if nested and rng.random() < 0.6:
        scene.fill(*rng.choice([[inner], [outer, inner]]))
    elif not nested:
        scene.polygon(*rng.sample(scene.points, 3))
    return scene


def quarter_circles(rng: Random) -> Scene:
    """Quarter circles about the corners of a square or a rectangle."""
    scene, corners = Scene(), _rectangle(0j, complex(rng.choice([1, 1, 1, 1.5, 2]), 1))
    scene.polygon(*corners)
    radius = rng.choice([1, 1, 0.5])
    chosen = range(4) if radius < 1 else rng.choice([[0], [0], [0, 2], [0, 1]])
    arcs = [SceneCircle(corners[k], corners[k] + radius * 1j**k, 90) for k in chosen]
    scene.rounds += arcs
    sectors = [np.array([arc.center, *arc.path()]) for arc in arcs]
    if rng.random() < 0.7:
        scene.fill(*([corners] if rng.random() < 0.5 else []), *sectors)
    return scene


def shade_triangles(scene: Scene, rng: Random) -> None:
    """Fill one or two of the triangles that a scene's lines make."""
    points, runs = scene.nodes()[:10], scene.runs()
    lines = {p: {k for k, run in enumerate(runs) if run.holds(p)} for p in points}
    least = 0.03 * scene.size**2
    found = [
        (a, b, c)
        for a, b, c in permutations(points, 3)
        if cross(b - a, c - a) > least and all(lines[p] & lines[q] for p, q in sides([a, b, c]))
    ]
    for corners in rng.sample(found, min(len(found), rng.randint(1, 2))):
        scene.fill(corners)
