"""Every theorem, measured on random figures wherever its pattern and its conditions are met."""

import cmath
import itertools
import math
import random
import re
from collections import Counter
from dataclasses import replace
from functools import cache

import pytest

from geotrace.algebra.budget import Budget
from geotrace.algebra.expression import Measure, evaluate, number, walk
from geotrace.figure import plane
from geotrace.figure.facts import Relation
from geotrace.figure.grammar import parse_fact
from geotrace.figure.problem import Ring
from geotrace.solver.derivation import polygons, theorems
from geotrace.solver.derivation.lemmas import LEMMAS
from geotrace.solver.derivation.sketch import Sketch
from geotrace.solver.resolved import Resolved

TABLE = (*theorems.ELEMENTARY, *theorems.COMPARING, *theorems.TRIGONOMETRIC, *theorems.ADVANCED)
L_SHAPE = (0, 1, 2, 1, 2, 3)
BY_SIDES = (
    *polygons.regular_theorems(5),
    *polygons.regular_theorems(6),
    *polygons.rectilinear_theorems(L_SHAPE),
    polygons.flat_corner_theorem(6),
)
# A pattern is measured at no more than this many of its matches in one figure.
MATCHES = 25


def meet(a, b, c, d):
    p, q = plane.along(a, c, d), plane.along(b, c, d)
    return a + (b - a) * p.imag / (p.imag - q.imag)


def rim(degrees):
    return cmath.rect(1, math.radians(degrees))


def pole(first, second):
    """Where the unit circle's tangents at two points meet."""
    return 2 * first * second / (first + second)


def figures(rng):
    """Points with many coincidences, and whether the unit circle belongs with them."""
    u, t = rng.uniform, rng.uniform(0.3, 0.45)
    apex, turns = complex(u(0.2, 0.8), u(0.5, 1.2)), sorted(rng.sample(range(0, 360, 17), 5))
    for c in (apex, complex(0.5, apex.imag), rim(60), 1j * apex.imag, 1j, 1j / 3**0.5):
        yield [0, 1, c, 0.5, c / 2, (1 + c) / 2, (1 + c) / 3], False
        yield [0, 1, c, plane.foot(0, 1, c), c.real, t, t * c, 1 + t], False
        yield [0, 1, 1 + c, c, (1 + c) / 2, c.real, -t], False
    sides = abs(apex - 1), abs(apex), 1
    center = (sides[1] + apex) / sum(sides)
    yield [0, 1, apex, center, meet(apex, center, 0, 1), meet(0, center, 1, apex)], False
    yield [0, 1, 1 + rim(t * 150), rim(t * 150), (1 + rim(t * 150)) / 2], False
    for left, right in ((t / 2, 0.9), (t / 2, 1 - t / 2), (0, 0.7)):
        d, c = complex(left, apex.imag), complex(right, apex.imag)
        yield [0, 1, c, d, left, right, d / 2, (1 + c) / 2], False
    yield [-1, 0, 1, 1j - t, 1j, 1j + t], False
    yield [0, 1, 1 + apex, apex, 0.5, 0.5 + apex, apex / 2, (1 + apex) / 2], False
    touching = [rim(0), rim(t * 150), rim(120)]
    yield [0, *touching, *(pole(p, q) for p, q in plane.sides(touching))], True
    yield [0, 1, 2, 3, 4, *(rim(t * 100 * n) for n in (1, 2, 3))], False
    yield [0, t + 0.4j, 1, t - 0.4j, t], False
    yield [-1, 0, 1, 1j - 1, 1j, 1j + 1, t + 0.4j, -t + 0.6j], False
    yield [0, 1, 1 + 1j, 1j, t + 0.6j], False
    yield [0, 1, 1 + 1j, 1j, 0.5 + 0.5j], False
    inner = 0.45 + t * 1j
    yield (
        [0, 1, rim(60), inner, *(plane.foot(inner, *s) for s in plane.sides([0, 1, rim(60)]))],
        False,
    )
    yield [0, 1, 0.8 + 1j, 0.3 + 1j, 0.15 + 0.5j, 0.9 + 0.5j, 0.15], False
    yield [0, 1, rim(t * 100), 1j, 1j * rim(t * 100)], False
    yield [0, t, 1 + t, 1j, t + (1 + t * 1j)], False
    yield [0, 1, 1 + 1j, 1j, 0.5, 0.5 + 1j, t + 1j], False
    yield [0, 1, apex, 2 + 3j, 4 + 3j, 2 + 3j + 2 * apex], False
    yield [0, 1j, -1j, 1 + t + 1j, 1 + t - 1j], True
    yield [0, rim(10), rim(130), rim(250)], True
    yield [0, *(rim(90 * i + u(-20, 20)) for i in range(4))], False
    a, b, c, d, _ = map(rim, turns)
    yield [0, a, b, c, d, meet(a, c, b, d), meet(a, b, c, d), (a + b) / 2], True
    yield [0, a, -a, b, c, b * c / a, a * (1 + 1j), -a * (1 + t * 1j)], True
    a, b, c, d = (rim(u(-10, 10) + turn) for turn in (0, 70, 130, 220))
    yield [0, a, b, c, d, pole(a, b), meet(a, a * (1 + 1j), b, c)], True
    a, b, c, d, e = (rim(u(-5, 5) + turn) for turn in (20, 130, -15, 220, 60))
    yield [0, a, b, c, d, meet(a, b, c, d)], True
    yield [0, c, d, e, meet(e, e * (1 + 1j), c, d)], True
    for second, third in ((rim(90), rim(u(200, 250))), (rim(u(100, 130)), rim(u(220, 250)))):
        touching = [1, second, third]
        yield [0, *touching, *(pole(p, q) for p, q in plane.sides(touching))], True
    yield [0, 1j, -1j, 1 + t + 1j, 1 + t - 1j, -t + 1j, -t - 1j], True
    c = 1j * apex.imag
    yield [0, 1, c, t, t * c, (1 + c) / 2, t * (1 + c) / 2], False


def outlines(rng):
    """Polygons, each with further points that its theorems speak of."""
    for count in (5, 6):
        corners = [rim(360 * i / count) for i in range(count)]
        yield corners, [0, (corners[0] + corners[1]) / 2]
    x, y = rng.uniform(0.2, 0.8), rng.uniform(0.2, 0.8)
    yield [0, 1, complex(1, y), complex(x, y), complex(x, 1), 1j], []
    yield [0, x, 1, 1 + 1j, complex(x, 1 + y), 1j], []


def sketch_of(places, rng, circle=False, corners=0, in_lines=True):
    """All the points, turned and resized at random, with every two joined."""
    places = [p for i, p in enumerate(places) if all(abs(p - q) > 1e-6 for q in places[:i])]
    move = cmath.rect(rng.uniform(2, 9), rng.uniform(0, 7))
    spots = {f"P{i}": place * move for i, place in enumerate(places)}
    runs = set()
    for a, b in itertools.combinations(spots, 2):
        along = [n for n in spots if abs(plane.along(spots[n], spots[a], spots[b]).imag) < 1e-9]
        runs.add(tuple(along) if in_lines else (a, b))
    on_rim = tuple(
        name for name, place in zip(spots, places, strict=True) if abs(abs(place) - 1) < 1e-9
    )
    points, polygon = plane.to_points(spots), (tuple(spots)[:corners],) * bool(corners)
    rings = (Ring("P0", on_rim),) * circle
    sketch = Sketch(Resolved(points, tuple(sorted(runs)), rings, (), number(0), polygon), points)
    sketch.tolerance, sketch.measured = 1e-9, list(polygon)
    return sketch


@cache
def equations(text):
    return [parse_fact(item.rpartition(": ")[2]) for item in text.split(";") if item]


def is_true(fact, at):
    """Measured from the coordinates alone."""
    if isinstance(fact, Relation):
        (a, b), (c, d) = ([at[name] for name in part.names] for part in fact.args)
        return plane.slant(b - a, d - c) < 1e-6
    values = {}
    for node in (node for side in (fact.left, fact.right) for node in walk(side)):
        if isinstance(node, Measure):
            p = [at[name] for name in node.args[0].names]
            if node.kind == "angle":
                values[node] = abs(plane.turn(*p))
            elif node.kind == "area":
                values[node] = abs(plane.signed_area(p))
            else:
                values[node] = sum(abs(a - b) for a, b in plane.sides(p)) / (
                    2 if len(p) == 2 else 1
                )
    return evaluate(fact.left, values) == pytest.approx(evaluate(fact.right, values), abs=1e-6)


def trial(table, sketches, rng):
    """How often each theorem applied, and the conclusions that were false."""
    applied, false = Counter(), set()
    for sketch in sketches:
        found = {}
        for theorem in table:
            pattern = theorem.pattern
            if pattern not in found:
                matches = pattern.matches(sketch, Budget())
                found[pattern] = rng.sample(matches, min(MATCHES, len(matches)))
            for match in found[pattern]:
                at = {
                    letter: sketch.at[name]
                    for letter, name in zip(pattern.letters, match, strict=True)
                }
                if all(is_true(condition, at) for condition in equations(theorem.given)):
                    applied[theorem] += 1
                    wrong = (fact for fact in equations(theorem.gives) if not is_true(fact, at))
                    false |= {f"{theorem.name}: {fact}" for fact in wrong}
    return applied, false


def test_every_theorem_of_the_table_holds_wherever_it_applies():
    rng = random.Random(0)
    sketches = [sketch_of(places, rng, circle) for places, circle in figures(rng)]
    sketches.append(sketch_of([0, 0.4, 1, 0.3 + 1j], rng, in_lines=False))
    for sketch in sketches:
        sketch.measured = sketch.triangles()
    sketches.append(sketch_of([0, 0.4, 1, 0.3 + 1j], rng))
    sketches[-1].circles = [(name, []) for name in sketches[-1].at]
    applied, false = trial(TABLE, sketches, rng)
    assert not false
    assert [theorem.name for theorem in TABLE if not applied[theorem]] == []


def test_the_theorems_for_any_number_of_sides_hold():
    rng = random.Random(0)
    sketches = [sketch_of([*p, *more], rng, corners=len(p)) for p, more in outlines(rng)]
    applied, false = trial(BY_SIDES, sketches, rng)
    assert not false
    assert [theorem.name for theorem in BY_SIDES if not applied[theorem]] == []


def well_known(rng):
    """The lemmas' figures: points, how many of the first make a polygon, and circles, each by its
    centre and its radius."""
    u, t, h = rng.uniform, rng.uniform(0.25, 0.4), rng.uniform(0.6, 0.8)
    square, box, root = [0, 1, 1 + 1j, 1j], [0, 1, 1 + h * 1j, h * 1j], 3**0.5

    def along(corners, share):
        return [a + (b - a) * share for a, b in plane.sides(corners)]

    for turn in (120, 90):
        yield [0, 1, rim(turn), pole(1, rim(turn))], 0, [(0, 1)]
    for side in (1, -1):
        yield [0, 3, t * 1j, 3 + side * h * 1j], 0, [(t * 1j, t), (3 + side * h * 1j, h)]
    yield [0, 3, 1j, 3 + 1j], 0, [(1j, 1), (3 + 1j, 1)]
    near, far = t * (1 + 1j), (1 - t / 2) * (1 + 1j)
    touches = [t, t * 1j, 1 + far.imag * 1j, far.real + 1j]
    yield [*square, near, far, *touches], 4, [(near, t), (far, t / 2)]
    r = 2 - 2**0.5 - t
    far = (1 - r) * (1 + 1j)
    touches = [t, t * 1j, 1 + far.imag * 1j, far.real + 1j, near + t * rim(45)]
    yield [*square, near, far, *touches], 4, [(near, t), (far, r)]
    centers, sizes = [0, 3, 4j], [1, 2, 3]
    yield [*centers, 1, 1j, 3 + (4j - 3) * 0.4], 0, list(zip(centers, sizes, strict=True))
    centers = [root + 1j, root + 2 + 1j, root + 1 + (1 + root) * 1j]
    touches = [root, root + 2, root * rim(60), (root + 2) * rim(60)]
    yield [0, *centers, *along(centers, 0.5), *touches], 0, [(c, 1) for c in centers]
    for count in (3, 4):
        centers = [rim(360 * i / count) for i in range(count)]
        size = abs(centers[1] - centers[0]) / 2
        circles = [(0, 1 - size), *((c, size) for c in centers)]
        yield [0, *centers, *along(centers, 0.5), *(c * (1 - size) for c in centers)], 0, circles
    yield [0, 1, rim(60)], 0, [(0, 1), (1, 1)]
    for count in (2, 3, 4):
        centers = [2 * i + 1 + 1j for i in range(count)]
        rims = [c + way for c in centers for way in (1, 1j, -1, -1j)]
        yield [0, 2 * count, 2 * count + 2j, 2j, *centers, *rims], 4, [(c, 1) for c in centers]
    r = abs(box[2] - 0.5)
    yield [*box, 0.5, 0.5 - r, 0.5 + r], 4, [(0.5, r)]
    chords = [rim(turn) for turn in (20, 160, -50, 230)]
    ends = [complex(x, chords[i].imag) for x, i in ((-2, 2), (3, 2), (3, 0), (-2, 0))]
    yield [*ends, 0, *chords], 4, [(0, 1)]
    ends = [complex(x, chords[i].imag) for x, i in ((-2, 2), (7, 2), (7, 0), (-2, 0))]
    wider = [
        complex(4 + way * (4 - z.imag**2) ** 0.5, z.imag) for z in chords[::2] for way in (1, -1)
    ]
    yield [*ends, 0, 4, *chords, *wider], 4, [(0, 1), (4, 2)]
    r = (1 + h - math.hypot(1, h)) / 2
    o = complex(r, r)
    feet = [r, r * 1j, plane.foot(o, 1, h * 1j), complex(1, r), complex(r, h)]
    yield [*box, o, *feet], 4, [(o, r)]

    yield [*square, *along(square, t), 0.5 + 0.5j], 4, []
    yield [*square, *along(square, 0.5), *along(along(square, 0.5), 0.5)], 4, []
    kite = [0, 1, 1.2 + h * 1j, t + 1j]
    yield [*kite, *along(kite, 0.5), along(along(kite, 0.5), t)[2]], 4, []
    yield [*square, t * 1j, 1 - t + 1j], 4, []
    yield [*square, (2 - root) * 1j, root - 1 + 1j], 4, []
    mirrored = ((1 + h * 1j) / abs(1 + h * 1j)) ** 2
    yield [0, 1, 1 + h * 1j, mirrored, mirrored.real], 0, []
    yield [*square, 1 + t * 1j, meet(0, (1 + t * 1j) * rim(45), 1j, 1 + 1j)], 4, []
    yield [*square, t * 1j, plane.foot(1 + 1j, 1, t * 1j), 1 - t], 4, []
    yield [*square, *(z * h * rim(120 + 100 * t) for z in square[1:])], 0, []
    yield [*(t + (1j - t) * z / 1j for z in square), 0], 4, []
    yield [0, t * 1j, t + t * 1j, t + 1j, t + 1 + 1j, t + 1], 0, []
    yield [z * (1 + t) ** i + (1 + t) ** i / t for i in range(3) for z in square], 0, []
    outside = 0.5 + rim(-u(40, 70)) / 2
    yield [*square, outside, 1 + 1j - outside], 4, []
    leaning = [0, 1, 1 + t + h * 1j, t + h * 1j]
    for share in (0.5, t):
        top = leaning[3] + share
        crossings = [meet(top, end, 0, leaning[2]) for end in (1, t, h)]
        yield [*leaning, top, t, h, *crossings], 4, []
    yield [*leaning, h, t * leaning[3], meet(h, t * leaning[3], 0, leaning[2])], 4, []
    yield [*box, 1 + t * 1j], 4, []
    for count in range(2, 7):
        stops = [(i / count) ** 1.3 + h * 0.5j for i in range(count + 1)]
        yield [*box, *stops], 4, []
        yield [*box, *(stop.real for stop in stops)], 4, []

    hexagon, octagon = ([rim(360 * i / n) for i in range(n)] for n in (6, 8))
    yield [*hexagon, *along(hexagon, 0.5)], 6, []
    yield [*octagon, 0, (octagon[0] + octagon[3]) / 2], 8, []
    for corners in (hexagon, octagon):
        yield [*corners, 0, *along(corners, 0.5)], len(corners), []
    yield [0, 1, -1 + 2j * h, 1j * h], 3, []
    even = [0, 1, rim(60)]
    cuts = [c + (end - c) * t for a, c, b in plane.corners(even) for end in (a, b)]
    yield [*even, *cuts], 3, []
    for apex in (60, 90):
        yield (
            [0, 1, rim(apex), *(meet(0, rim(t * 50 + i * apex / 2), 1, rim(apex)) for i in (0, 1))],
            3,
            [],
        )
    for times in (2, 3):
        yield [0, 1, meet(0, rim(t * 60), 1, 1 + rim(180 - times * t * 60))], 3, []
    yield [2, 2j * h, -2 - 2j * h, -1, -1j * h, 0], 3, []
    apex = complex(t, 1)
    ends = [h * apex, 1 + (apex - 1) * t]
    yield [0, 1, apex, 0.5, *ends, meet(*ends, apex, 0.5)], 3, []
    for inner in (0.5 + (apex - 0.5) * t, 0.4 + 0.2j):
        feet = [meet(c, inner, a, b) for a, c, b in plane.corners([0, 1, apex])]
        yield [0, 1, apex, inner, *feet], 3, []
    yield [0, 1, apex, meet(0, rim(15), 1, apex), meet(0, apex * rim(-15), 1, apex)], 3, []


def fans(names, count):
    """From a polygon's centre, along its first sides to a corner or a midpoint."""
    center, middles = names[count], names[count + 1 :]
    for end in range(2, count):
        yield center, *names[:end]
        yield center, *names[:end], middles[end - 1]


def well_known_sketches(rng):
    for places, corners, circles in well_known(rng):
        places = [p for i, p in enumerate(places) if all(abs(p - q) > 1e-6 for q in places[:i])]
        sketch = sketch_of(places, rng, corners=corners)
        named = list(zip(sketch.at, places, strict=True))
        sketch.circles = [
            (
                next(name for name, place in named if abs(place - center) < 1e-9),
                [name for name, place in named if abs(abs(place - center) - radius) < 1e-9],
            )
            for center, radius in circles
        ]
        sketch.measured = [] if circles else sketch.triangles()
        if corners > 4 and len(places) == 2 * corners + 1:
            sketch.measured = [*sketch.measured, *fans([*sketch.at], corners)]
        yield sketch


def with_its_argument(lemma):
    """The lemma, giving also each equation of its argument that has no words in it."""
    gives = [lemma.gives]
    for statement, _ in lemma.argument:
        for chain in re.split(", so | and ", re.sub("[{}°]", "", statement)):
            if not re.search("[a-zθ≅∼]", re.sub("area|tan", "", chain)):
                sides = re.sub(r"tan (∠\w+)", r"tan(\1)", chain).replace("½", "1/2").split(" = ")
                gives += [f"{sides[0]} = {side}" for side in sides[1:]]
    return replace(lemma, gives="; ".join(gives))


def test_every_lemma_and_its_argument_hold_wherever_it_applies():
    rng, lemmas = random.Random(0), list(map(with_its_argument, LEMMAS))
    applied, false = trial(lemmas, well_known_sketches(rng), rng)
    assert not false
    assert [lemma.name for lemma in lemmas if not applied[lemma]] == []


def test_a_false_theorem_is_caught():
    rng = random.Random(0)
    true = next(theorem for theorem in TABLE if theorem.name == "SAS")
    side_side_angle = theorems.Theorem("SSA", true.pattern, "AB = DE", "∠ABC = ∠DFE")
    sketches = [sketch_of(places, rng) for places, _ in itertools.islice(figures(rng), 3)]
    assert trial([side_side_angle], sketches, rng)[1] == {"SSA: ∠ABC = ∠DFE"}
