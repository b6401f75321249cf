"""Scenes of straight lines. Each is about two units across, with y up and its base level."""

from __future__ import annotations

import math
from random import Random

from geotrace.dataset_builders.scene import Scene, SceneLine
from geotrace.figure.plane import between, foot, incenter, meet, sides, towards, unit


def triangle_corners(rng: Random) -> list[complex]:
    """The apex, then the base."""
    angle = rng.randint(25, 65)
    left, right = rng.choice(
        [(90, angle), (angle, 90 - angle), (60, 60), (angle + 10, angle + 10)]
        + [(rng.randint(98, 130), rng.randint(20, 35))]
        + [(rng.randint(40, 82), rng.randint(28, 70))] * 4
    )
    return [meet(0, towards(left), 2, 2 + towards(-right)), 0j, 2 + 0j]


def quadrilateral_corners(rng: Random) -> list[complex]:
    """Anticlockwise from the top left."""
    height, lean = rng.uniform(0.8, 1.7) * 1j, towards(rng.randint(48, 80))
    side, a, b = lean * rng.uniform(0.9, 1.6), rng.uniform(0.2, 0.65), rng.uniform(0.2, 0.8)
    rectangle, parallelogram = [height, 0, 2, 2 + height], [side, 0, 2, 2 + side]
    return [
        complex(corner)
        for corner in rng.choice(
            [
                *[rectangle, parallelogram] * 3,
                [2j, 0, 2, 2 + 2j],
                [2 * lean, 0, 2, 2 + 2 * lean],
                [height / 2, -1, -height / 2, 1],
                [height / 2, a - 1, -height / 2, 1 + b],
                [a + height, 0, 2, 2 - a + height],
                [a + height, 0, 2, 2 - b + height],
                [height, 0, 2, 2 - b + height],
                [side, 0, 2, rng.uniform(1.5, 2.3) + height],
            ]
        )
    ]


def regular_corners(count: int) -> list[complex]:
    return [towards(-90 + 180 / count + 360 * k / count) for k in range(count)]


def _shaded(rng: Random, corners: list[complex], chance: float) -> Scene:
    scene = Scene()
    scene.polygon(*corners)
    if rng.random() < chance:
        scene.fill(corners)
    return scene


def triangle(rng: Random) -> Scene:
    return _shaded(rng, triangle_corners(rng), 0.08)


def cevians(rng: Random) -> Scene:
    """A triangle with medians, altitudes or bisectors, whole or as far as their meeting point."""
    a, b, c = corners = triangle_corners(rng)
    scene = _shaded(rng, corners, 0)
    centers = [(a + b + c) / 3, incenter(a, b, c), meet(a, foot(a, b, c), b, foot(b, a, c))]
    center = rng.choice(centers[:2] if any(abs(centers[2] - p) < 0.1 for p in corners) else centers)
    scene.mark(center)
    whole = rng.random() < 0.7
    for apex, p, q in rng.sample([(a, b, c), (b, c, a), (c, a, b)], rng.randint(2, 3)):
        scene.join(apex, center)
        if whole or rng.random() < 0.4:
            end = meet(apex, center, p, q) if whole else foot(center, p, q)
            scene.join(center, end, p)
    return scene


def similar_triangles(rng: Random) -> Scene:
    """A triangle cut by parallels to a side, or two triangles tip to tip."""
    corners = triangle_corners(rng)
    rng.shuffle(corners)
    a, b, c = corners
    scene = _shaded(rng, corners, 0)
    share = rng.choice([0.5, rng.uniform(0.3, 0.75), -rng.uniform(0.4, 1)])
    other = share if rng.random() < 0.75 else share * rng.uniform(0.6, 1.3)
    d, e = between(a, b, share), between(a, c, other)
    scene.polygon(a, d, e)
    if share > 0 and rng.random() < 0.4:
        f = between(b, c, other)
        scene.join(*rng.choice([(e, f), (e, f, d), (b, e), (b, e, d, c)]))
    return scene


def quadrilateral(rng: Random) -> Scene:
    a, b, c, d = corners = quadrilateral_corners(rng)
    scene = _shaded(rng, corners, 0.08)
    for ends in rng.sample([(a, c), (b, d)], rng.choice([0, 0, 1, 2, 2])):
        scene.join(*ends)
    if len(scene.lines) == 6:
        scene.mark(meet(a, c, b, d))
    return scene


def with_height(rng: Random) -> Scene:
    """A filled shape with a dashed height, inside it or on its base produced."""
    corners = rng.choice([triangle_corners, quadrilateral_corners])(rng)
    scene = _shaded(rng, corners, 0.75)
    top = corners[0] if len(corners) == 3 else rng.choice([corners[0], corners[3]])
    base = SceneLine(corners[1], corners[2])
    end = foot(top, base.start, base.end)
    if not scene.joined(top, end):
        scene.join(top, end, dashed=True)
    if not base.holds(end):
        scene.join(end, min(corners[1:3], key=lambda p: abs(p - end)), dashed=True)
    return scene


def polygon(rng: Random) -> Scene:
    corners = regular_corners(rng.choice([3, 5, 5, 5, 6, 6, 6, 7, 8, 8, 9, 10]))
    if rng.random() < 0.4:
        stretch = rng.uniform(1, 1.4)
        corners = [p * rng.uniform(0.85, 1.1) * towards(rng.uniform(-12, 12)) for p in corners]
        corners = [complex(p.real * stretch, p.imag) for p in corners]
    scene = _shaded(rng, corners, 0.25)
    kind = rng.random()
    if kind < 0.2:
        for a, b in sides(corners):
            scene.extend(a, b, 0, 0.5)
    elif kind < 0.45:
        scene.join(corners[0], 0j, foot(0j, corners[0], corners[-1]), dashed=rng.random() < 0.5)
    return scene


def pair(rng: Random) -> Scene:
    """Two similar shapes side by side."""
    corners = rng.choice([triangle_corners(rng), quadrilateral_corners(rng), regular_corners(5)])
    scene = rng.choice([_shaded(rng, corners, 0.4)] * 3 + [with_height(rng)])
    angle = rng.choice([0, 0, 0, 180, rng.uniform(0, 360)])
    copy = scene.moved(rng.uniform(0.55, 1.1) * towards(angle), flip=rng.random() < 0.3)
    (low, high), (corner, _) = scene.bounds(), copy.bounds()
    scene.add(copy.moved(shift=complex(high.real + rng.uniform(0.5, 1), low.imag) - corner))
    return scene


def transversals(rng: Random) -> Scene:
    scene = Scene()
    levels = [0.0, rng.uniform(0.5, 1)]
    if rng.random() < 0.35:
        levels.append(levels[1] + rng.uniform(0.35, 0.7))
    top, lean = levels[-1], rng.choice([90, rng.randint(40, 140), rng.randint(50, 130)])
    crossings = []
    for offset in rng.choice([[0.0], [-0.45, 0.45], [-0.6, 0.6]]):
        middle = complex(offset, top / 2)
        row = [meet(middle, middle + towards(lean), y * 1j, y * 1j + 1) for y in levels]
        scene.extend(
            row[0], row[-1], rng.choice([0, 0.3, 0.4, 0.5]), rng.choice([0, 0.3, 0.4, 0.5])
        )
        crossings += row
        lean = rng.choice([lean, rng.randint(55, 125)])
    left, right = min(-0.5, *(p.real for p in crossings)), max(0.5, *(p.real for p in crossings))
    reach = rng.uniform(0.3, 0.6)
    for y in levels:
        scene.extend(complex(left, y), complex(right, y), reach, reach)
    scene.mark(*crossings)
    return scene


def between_parallels(rng: Random) -> Scene:
    """Two parallels with a zigzag between them, or with a set square laid over them."""
    scene = Scene()
    height = rng.uniform(0.5, 1.3)
    kind = rng.random()
    for y in (0, height * 1j):
        scene.extend(y, y + 1.6, 0 if kind < 0.3 else 0.4, 0.4)
    if kind < 0.3:
        bend = complex(rng.uniform(-0.8, 1), height * rng.choice([0.4, 0.6, 1.6, -0.6]))
        scene.join(0j, bend, height * 1j)
    elif kind < 0.55:
        bend = complex(rng.uniform(0, 1.6), height * rng.uniform(0.3, 0.7))
        scene.join(complex(rng.uniform(0, 1.6)), bend, complex(rng.uniform(0, 1.6), height))
    else:
        corner = complex(rng.uniform(0.5, 1.1), rng.choice([0, 0, height / 2, -0.3]))
        leg = towards(rng.uniform(20, 70)) * rng.uniform(0.9, 1.6)
        scene.polygon(corner, corner + leg, corner + leg * 1j * rng.choice([1, 1 / math.sqrt(3)]))
    return scene


def ruler_and_set_square(rng: Random) -> Scene:
    """A strip, and over it a right triangle with a hole."""
    scene, width = Scene(), rng.uniform(0.25, 0.6) * 1j
    scene.polygon(0j, 2.2 + 0j, 2.2 + width, width)
    tip = complex(rng.uniform(0.4, 1.5), rng.choice([0, 0, width.imag, -rng.uniform(0.2, 0.5)]))
    leg = towards(rng.uniform(15, 70)) * rng.uniform(1.2, 1.8)
    other = leg * rng.choice([1j, 1j / math.sqrt(3), towards(30) * math.sqrt(3) / 2])
    corners = [tip, tip + leg, tip + other]
    scene.polygon(*corners)
    center, hole = incenter(*corners), rng.random()
    if hole < 0.3:
        scene.circle(center, 0.45 * abs(center - foot(center, tip, tip + leg)))
    elif hole < 0.6:
        scene.lines += [
            SceneLine(a, b) for a, b in sides([between(center, p, 0.45) for p in corners])
        ]
    return scene


def bearings(rng: Random) -> Scene:
    """The points of the compass, with directions from where they cross."""
    scene = Scene([0j])
    for axis in (1, 1j):
        scene.extend(-0.5 * axis, 0.5 * axis, rng.uniform(0.1, 0.5), 0.5)
    for quarter in rng.sample(range(4), 2):
        scene.extend(
            0j, 0.6 * towards(90 * quarter + rng.randint(20, 70)), 0, rng.uniform(0.1, 0.4)
        )
    return scene


def rays(rng: Random) -> Scene:
    """Lines and rays through one point."""
    scene = Scene([0j])
    for angle in [0, *rng.sample(range(25, 165, 22), rng.randint(1, 4))]:
        end = towards(angle + (angle and rng.randint(-5, 5))) * rng.uniform(0.5, 0.8)
        scene.extend(0j, end, rng.choice([0, 0, 1] if angle else [0, 1, 1]), 0.3)
    return scene


def number_line(rng: Random) -> Scene:
    scene = Scene()
    stops = sorted(rng.sample(range(1, 12), rng.randint(1, 3)))
    scene.join(0j, *(complex(stop / 6) for stop in stops), 2 + 0j)
    return scene


def folded(rng: Random) -> Scene:
    """A sheet with one corner folded over; where the corner was is dashed."""
    corners = rng.choice([triangle_corners, quadrilateral_corners])(rng)
    first = rng.randrange(len(corners))
    tip, *rest = corners[first:] + corners[:first]
    p = between(tip, rest[0], rng.choice([1, rng.uniform(0.35, 0.8)]))
    q = between(tip, rest[-1], rng.choice([1, rng.uniform(0.35, 0.8)]))
    scene = Scene()
    scene.join(p, tip, q, dashed=rng.random() < 0.8)
    scene.join(p, *rest, q, 2 * foot(tip, p, q) - tip, p)
    scene.join(p, q, dashed=rng.random() < 0.3)
    return scene


def rotated(rng: Random) -> Scene:
    """A shape and its image under a turn about a corner or a slide along its base."""
    corners = rng.choice([triangle_corners, triangle_corners, quadrilateral_corners])(rng)
    scene = _shaded(rng, corners, 0.05)
    pivot, spin = rng.choice(corners), towards(rng.choice([-1, 1]) * rng.randint(25, 110))
    slide = rng.uniform(0.5, 1.4) if rng.random() < 0.3 else 0
    image = [p + slide if slide else pivot + (p - pivot) * spin for p in corners]
    scene.polygon(*image, dashed=rng.random() < 0.15)
    return scene


def stepped(rng: Random) -> Scene:
    """A composite of rectangles and triangles."""
    w, h = rng.uniform(0.6, 1.4), rng.uniform(0.5, 1) * 1j
    top = h + rng.uniform(0.4, 0.9) * 1j
    corners = rng.choice(
        [
            [0, 2, 2 + h, w + h, w + top, top],
            [0, 2, 2 + h, 1 + top, h],
            [0, 2, 2 + top, 1.4 + top, 1.4 + h, 0.6 + h, 0.6 + top, top],
            [0, 2, 2 + h, w + top, top],
        ]
    )
    scene = _shaded(rng, [complex(p) for p in corners], 0.7)
    if rng.random() < 0.5:
        scene.join(h, corners[3] if len(corners) == 6 else 2 + h, dashed=True)
    return scene


def shadows(rng: Random) -> Scene:
    """Posts on level ground, with lines of sight."""
    scene = Scene()
    top, share = 2 + rng.uniform(0.8, 1.8) * 1j, rng.uniform(0.2, 0.6)
    post = top * share if rng.random() < 0.5 else -top.conjugate() * share
    scene.join(complex(post.real), 0j, 2 + 0j, top)
    scene.join(post, complex(post.real))
    scene.join(post, 0j, top, dashed=rng.random() < 0.5)
    if rng.random() < 0.3:
        scene.fill([2, top, top + 0.3, 2.3])
        scene.lines += [SceneLine(top, top + 0.3), SceneLine(top + 0.3, 2.3), SceneLine(2.3, 2)]
    return scene


def elaborate(scene: Scene, rng: Random) -> None:
    """Add one of the constructions that problems add: a join, a cevian, a perpendicular, …"""
    if len(scene.points) < 2:
        return
    point, other = rng.sample(scene.points, 2)
    dashed, kind = rng.random() < 0.12, rng.random()
    runs = [run for run in scene.runs() if abs(run.local(point).imag) > 0.1]
    if kind < 0.36 or not runs:
        if not scene.joined(point, other):
            scene.join(point, other, dashed=dashed)
        return
    run = rng.choice(runs)
    inner = between(run.start, run.end, rng.choice([0.5, rng.uniform(0.2, 0.8)]))
    if kind < 0.58:
        scene.join(point, inner, dashed=dashed)
    elif kind < 0.74:
        end = foot(point, run.start, run.end)
        if run.holds(end) and not scene.joined(point, end):
            scene.join(point, end, dashed=dashed)
    elif kind < 0.84:
        second = rng.choice(scene.lines)
        scene.join(
            inner, between(second.start, second.end, rng.choice([0.5, rng.uniform(0.2, 0.8)]))
        )
    elif not any(run.arrows):
        start, end = rng.sample([run.start, run.end], 2)
        beyond = end + unit(end - start) * rng.uniform(0.4, 1)
        if kind < 0.92:
            scene.join(end, beyond, point, dashed=dashed)
        else:
            scene.extend(start, end, 0, abs(beyond - end))
