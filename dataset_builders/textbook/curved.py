"""Scenes with circles. The main circle has radius 1 about the origin, with y up."""

from __future__ import annotations

import math
from random import Random
from typing import Any

import numpy as np

from geotrace.dataset_builders.scene import Scene, SceneCircle
from geotrace.dataset_builders.textbook.straight import regular_corners
from geotrace.figure.plane import between, cut, foot, meet, sides, towards


def _circle(rng: Random, center_chance: float = 0.85) -> Scene:
    scene = Scene()
    scene.circle(0j, 1)
    if rng.random() < center_chance:
        scene.mark(0j)
    return scene


def _rim(rng: Random, count: int) -> list[complex]:
    """Points in order round the circle, often with a diameter or a level chord among them."""
    low, first = rng.randint(15, 55), rng.randrange(360)
    angles = rng.choice([[0, 180], [0, 180], [180 + low, 360 - low], [first, first + 180], [first]])
    while len(angles) < count:
        angle = rng.randrange(360)
        if all(abs((angle - other + 180) % 360 - 180) > 22 for other in angles):
            angles.append(angle)
    return [towards(angle) for angle in sorted(angle % 360 for angle in angles)]


def chords(rng: Random) -> Scene:
    scene = _circle(rng)
    rim = _rim(rng, rng.choice([3, 4, 4, 4, 5, 5, 6]))
    rng.shuffle(rim)
    for a, b in sides(rim):
        if rng.random() < 0.8:
            scene.join(a, b)
    for point in rng.sample(rim, rng.choice([0, 0, 1, 2, 2, 3])):
        scene.join(0j, point)
    return scene


def inscribed_angle(rng: Random) -> Scene:
    scene = _circle(rng)
    a, b, *apexes = rng.sample(_rim(rng, 4), rng.choice([3, 3, 4]))
    scene.join(a, 0j, b)
    for apex in apexes:
        scene.join(a, apex, b)
    return scene


def inscribed_polygon(rng: Random) -> Scene:
    scene = _circle(rng)
    regular = rng.random() < 0.2
    corners = (
        regular_corners(rng.randint(3, 8)) if regular else _rim(rng, rng.choice([3, 3, 4, 4, 5]))
    )
    scene.polygon(*corners)
    if regular and rng.random() < 0.5:
        outlines: list[list[Any]] = [[corners], [scene.rounds[0].path(), corners]]
        scene.fill(*rng.choice(outlines))
    elif rng.random() < 0.15:
        scene.join(corners[1], between(corners[0], corners[1], rng.uniform(1.3, 1.7)))
    return scene


def radii(rng: Random) -> Scene:
    scene = _circle(rng, 1)
    for point in _rim(rng, rng.randint(2, 5)):
        scene.join(point, -point if rng.random() < 0.3 else 0j)
    return scene


def bisected_chord(rng: Random) -> Scene:
    scene = _circle(rng, 1)
    for direction in [rng.choice([1, -1j]), towards(rng.uniform(60, 200))][: rng.choice([1, 1, 2])]:
        half = towards(rng.randint(35, 75))
        a, b, middle = direction * half, direction / half, direction * half.real
        scene.join(a, middle, b)
        crossing = [[0j, middle], [0j, direction], [-direction, direction], [-direction, direction]]
        scene.join(*rng.choice(crossing))
        if rng.random() < 0.5:
            scene.join(a, rng.choice([0j, -direction]))
    return scene


def tangents(rng: Random) -> Scene:
    """Tangents and secants from a point outside."""
    scene = _circle(rng)
    angle = rng.randint(42, 70)
    outside = complex(1 / math.cos(math.radians(angle)))
    lean = rng.uniform(0.15, 0.8) * 1j
    aims = rng.choice(
        [[towards(angle), towards(-angle)], [towards(angle), 0j]] * 2
        + [
            [towards(angle), -lean],
            [lean, -rng.uniform(0, 0.8) * 1j],
            [towards(angle), towards(-angle), 0j],
        ]
    )
    for aim in aims:
        near, far = [aim, aim] if abs(aim) > 0.99 else cut(outside, aim, 0j, 1)
        end = 0j if aim == 0 and rng.random() < 0.35 else far
        scene.join(outside, near, end)
        if end and rng.random() < 0.25:
            scene.extend(outside, far, 0, rng.uniform(0.3, 0.8))
        if near == far and rng.random() < 0.5:
            scene.join(near, 0j)
    return scene.moved(rng.choice([1, 1, 1, towards(90 - angle) * -1]))


def tangent_at_point(rng: Random) -> Scene:
    """A tangent at the end of a diameter, and a chord produced to meet it."""
    scene = _circle(rng, 1)
    touch, source = -1j, rng.choice([0j, 1j])
    far = touch + rng.uniform(0.9, 2.2)
    scene.join(source, touch, far, cut(far, source, 0j, 1)[0], source)
    if rng.random() < 0.4:
        scene.extend(touch, far, rng.uniform(0.5, 1.2), rng.choice([0, 0.4]))
    if rng.random() < 0.5:
        scene.join(touch, rng.choice([scene.points[-1], towards(rng.uniform(20, 200))]))
    return scene.moved(rng.choice([1, 1j]))


def circumscribed_polygon(rng: Random) -> Scene:
    scene = _circle(rng)
    count, wobble = rng.choice([3, 3, 3, 4, 4, 5, 6]), rng.choice([0, 18, 18])
    touches = [
        towards(-90 + 360 * k / count + (k and rng.uniform(-wobble, wobble))) for k in range(count)
    ]
    corners = [meet(a, a + a * 1j, b, b + b * 1j) for a, b in sides(touches)]
    scene.polygon(*corners)
    if rng.random() < 0.6:
        scene.mark(*touches)
    if rng.random() < 0.3:
        scene.fill(corners, scene.rounds[0].path())
    return scene


def semicircle(rng: Random) -> Scene:
    scene = Scene([0j], rounds=[SceneCircle(0j, 1, 180)])
    scene.join(-1 + 0j, 1 + 0j)
    for angle in rng.sample(range(30, 160, 25), rng.randint(1, 3)):
        top = towards(angle + rng.randint(-6, 6))
        ends = [-1 + 0j, 1 + 0j, 0j, foot(top, 0j, 1 + 0j), scene.points[-1]]
        for end in rng.sample(ends, 2):
            scene.join(top, end)
    return scene


def arch(rng: Random) -> Scene:
    """A chord with its arc, as of a bridge or of water in a pipe."""
    half = rng.randint(35, 80)
    arc = SceneCircle(0j, towards(90 - half), 2 * half)
    scene = Scene(rounds=[arc]) if rng.random() < 0.7 else _circle(rng)
    middle, dashed = (arc.start + arc.end) / 2, rng.random() < 0.6
    scene.join(arc.start, middle, arc.end)
    scene.join(middle, 1j)
    if rng.random() < 0.7:
        scene.join(middle, 0j, arc.end, dashed=dashed)
    if rng.random() < 0.25:
        scene.fill(arc.path())
    return scene


def sector(rng: Random) -> Scene:
    sweep = rng.choice([90, rng.randint(40, 160), rng.randint(40, 280)])
    arc = SceneCircle(
        0j, rng.choice([1, towards(90 - sweep / 2), towards(rng.randrange(360))]), sweep
    )
    scene = _circle(rng) if rng.random() < 0.6 else Scene(rounds=[arc])
    scene.join(arc.start, 0j, arc.end)
    kind = rng.random()
    if kind < 0.45:
        scene.fill([0j, *arc.path()])
    elif kind < 0.7:
        scene.join(arc.start, arc.end)
        scene.fill(arc.path())
    return scene


def several_circles(rng: Random) -> Scene:
    """Concentric, tangent or crossing circles."""
    scene = _circle(rng, 1)
    radius = rng.uniform(0.4, 0.8)
    center = complex(rng.choice([0, 0, 1 - radius, 1 + radius, 1 + radius / 3, 1.4 + radius]))
    scene.circle(center, radius)
    scene.mark(center)
    if center.real < 1 and rng.random() < 0.4:
        scene.fill(*(curve.path() for curve in scene.rounds))
    if center == 0:
        scene.join(*rng.choice([cut(-radius * 1j, 1 - radius * 1j, 0j, 1), [0j, towards(40)]]))
        scene.mark(*(p for p in scene.nodes()))
    elif center.real > 1 and rng.random() < 0.4:
        normal = towards(math.degrees(math.acos((1 - radius) / center.real)))
        scene.join(0j, normal, center + radius * normal, center, 0j)
    else:
        scene.join(rng.choice([0j, -1 + 0j]), center + rng.choice([0, radius]))
        if center.real > 1 and rng.random() < 0.4:
            scene.circle(-center, radius)
            scene.join(0j, -center)
    return scene


def circles_in_box(rng: Random) -> Scene:
    scene = Scene()
    columns, rows = rng.choice([(1, 1), (2, 1), (2, 1), (3, 1), (2, 2), (3, 2)])
    corners = [0j, complex(columns), complex(columns, rows), rows * 1j]
    scene.polygon(*corners)
    for k in range(columns * rows):
        scene.circle(complex(k % columns + 0.5, k // columns + 0.5), 0.5)
    scene.fill(corners, *(curve.path() for curve in scene.rounds))
    return scene


def rounded(rng: Random) -> Scene:
    """A shape on some of whose sides stand semicircles, outward or inward."""
    height = rng.uniform(0.9, 1.5) * 1j
    corners = rng.choice([[0j, 2 + 0j, 2 + height, height], [0j, 2 + 0j, height]])
    bulging = rng.choice([{1}, {1, 3}, {2}, {0, 1, 2, 3}])
    inward = len(corners) == 4 and bulging <= {1, 3} and rng.random() < 0.5
    scene, outline = Scene(), []
    for number, (a, b) in enumerate(sides(corners)):
        if number not in bulging:
            scene.join(a, b)
            outline.append(np.array([a, b]))
            continue
        arc = SceneCircle((a + b) / 2, b if inward else a, 180)
        scene.rounds.append(arc)
        outline.append(arc.path()[:: -1 if inward else 1])
        if rng.random() < 0.8:
            scene.join(a, b, dashed=rng.random() < 0.75)
    if rng.random() < 0.8:
        scene.fill(np.concatenate(outline))
    return scene


def arbelos(rng: Random) -> Scene:
    split = rng.uniform(-0.4, 0.4)
    below = rng.random() < 0.5
    whole = SceneCircle(0j, 1, 180)
    left = SceneCircle((split - 1) / 2, split, 180)
    right = SceneCircle((split + 1) / 2, split if below else 1, 180)
    scene = Scene([complex(split)], rounds=[whole, left, right])
    scene.join(-1 + 0j, 1 + 0j, dashed=rng.random() < 0.6)
    scene.fill([*whole.path(), *left.path()[::-1], *right.path()[:: 1 if below else -1]])
    return scene
