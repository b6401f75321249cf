"""What holds of the polygons that a problem names, whatever their number of sides."""

from __future__ import annotations

import cmath
import math
from collections.abc import Iterator
from functools import cache, lru_cache, reduce

from geotrace.algebra.budget import Budget
from geotrace.algebra.expression import Expression, apply
from geotrace.figure import plane
from geotrace.figure.problem import Run
from geotrace.solver.derivation.algebra import Algebra
from geotrace.solver.derivation.claims import Claim, Form, Inference, filled, leaf
from geotrace.solver.derivation.patterns import Pattern, rotations
from geotrace.solver.derivation.quantities import Quantities, Quantity
from geotrace.solver.derivation.remainders import faces, remainders
from geotrace.solver.derivation.sketch import Sketch
from geotrace.solver.derivation.theorems import Theorem

# A polygon of more sides than this is not cut into a fan of triangles.
MAX_SIDES = 12
# Each further triangle of a fan makes it this many steps harder to see, and overlapping twice that.
FAN_DETOUR = 0.5
# A height is so many steps more natural than Heron's formula.
HERON_DETOUR = 2.2
# And a few triangles so many more than the circle round a regular polygon.
CIRCLE_DETOUR = 2.0
# The trapezoid that a diagonal cuts off is plainer than that circle, but not than a triangle.
CUT_DETOUR = 0.8
# The corners of a polygon in a theorem. O, X and Y are kept for other points.
_LETTERS = "ABCDEFGHIJKLMNPQRSTU"

_SEMIPERIMETER = Form(leaf(0), apply("/", apply("+", apply("+", leaf(1), leaf(2)), leaf(3)), 2))
_FACTORS: list[Expression] = [leaf(1), *(apply("-", leaf(1), leaf(i)) for i in (2, 3, 4))]
_HERON = Form(apply("^", leaf(0), 2), reduce(lambda a, b: apply("*", a, b), _FACTORS))


def polygon_claims(quantities: Quantities, budget: Budget) -> Iterator[Claim]:
    sketch = quantities.sketch
    named = [sketch.corners(polygon) for polygon in sketch.polygons]
    for polygon in dict.fromkeys([*named, *faces(sketch)]):
        if (claim := _angle_sum(quantities, polygon)) is not None:
            yield claim
    for polygon, pieces in sketch.dissections:
        ids = [quantities.find("area", names) for names in (polygon, *(p for _, p in pieces))]
        signs = [sign for sign, _ in pieces]
        missing = "the missing corner" if len(signs) == 2 else "the other parts"
        reason = "adding up the pieces" if min(signs) > 0 else f"the whole less {missing}"
        yield Claim(_total(tuple(signs)), tuple(ids), reason)
    for polygon, whole, others in remainders(sketch):
        ids = [quantities.find("area", names) for names in (polygon, whole, *others)]
        reason = f"the whole less the other part{'s' * (len(others) > 1)}"
        yield Claim(_total((1,) + (-1,) * len(others)), tuple(ids), reason)
    for polygon in sketch.measured:
        for apex in sketch.at if len(polygon) <= MAX_SIDES else ():
            budget.spend()
            if claim := _fan(quantities, quantities.find("area", polygon), polygon, apex):
                yield claim


def _angle_sum(quantities: Quantities, polygon: Run) -> Claim | None:
    sketch, count, corners = quantities.sketch, len(polygon), plane.corners(polygon)
    ids = tuple(i for corner in corners if (i := quantities.drawn("angle", corner)) is not None)
    turns = [sketch.turn(*corner) for corner in corners]
    way = -1 if sketch.signed_area(polygon) > 0 else 1
    inner = [
        180 + (sketch.angle(*c) - 180) * turn * way for c, turn in zip(corners, turns, strict=True)
    ]
    is_simple = 0 not in turns and round(sum(inner) / 180) == count - 2
    if len(ids) < count or not is_simple or count < 5:
        return None
    terms = [leaf(i) if turn == way else apply("-", 360, leaf(i)) for i, turn in enumerate(turns)]
    total = reduce(lambda a, b: apply("+", a, b), terms)
    form = Form(total, apply("*", apply("-", count, 2), 180))
    return Claim(form, ids, f"angle sum of a polygon with {count} sides")


def heron_claims(algebra: Algebra, has_sines: bool) -> Iterator[Claim]:
    """The areas of the triangles that matter, where all three sides are known. One with a given
    angle waits until the search `has_sines` to offer too."""
    quantities = algebra.quantities
    pieces = [piece for _, parts in quantities.sketch.dissections for _, piece in parts]
    for triangle in dict.fromkeys(p for p in (*quantities.sketch.measured, *pieces) if len(p) == 3):
        sides = [quantities.find("length", side) for side in plane.sides(triangle)]
        angles = (quantities.drawn("angle", corner) for corner in plane.corners(triangle))
        given = (i is not None and quantities[i].asked and algebra.value(i) for i in angles)
        if all(algebra.value(side) is not None for side in sides) and (has_sines or not any(given)):
            area = quantities.find("area", triangle)
            body = filled(_SEMIPERIMETER.right, dict(enumerate(map(leaf, sides), 1)))
            term = Quantity("term", "s", positive=True, expression=body, word="s", dimension=1)
            half = quantities.add(("s", area), term)
            yield Claim(_SEMIPERIMETER, (half, *sides), "half the perimeter")
            inference = Inference("Heron's formula", {}, detour=HERON_DETOUR, method="heron")
            yield Claim(_HERON, (area, half, *sides), inference=inference)


def polygon_theorems(sketch: Sketch) -> Iterator[Theorem]:
    """The theorems for regular and right-angled polygons, with as many sides as these have."""
    polygons = [p for p in map(sketch.corners, sketch.polygons) if len(p) <= len(_LETTERS)]
    for count in sorted({len(p) for p in polygons if len(p) > 4 and looks_regular(sketch, p)}):
        yield from regular_theorems(count)
    yield from map(flat_corner_theorem, sorted({len(p) for p in polygons if len(p) > 3}))
    for headings in dict.fromkeys(_headings(sketch, p) for p in polygons if len(p) > 4):
        yield from rectilinear_theorems(headings) if headings else ()


def _equal_sides(letters: str) -> str:
    return "; ".join(f"AB = {a}{b}" for a, b in list(plane.sides(letters))[1:])


def regularity(letters: str) -> str:
    """The conditions that a theorem's polygon, lettered from A, is regular."""
    size = f"{180 * (len(letters) - 2)}/{len(letters)}"
    angles = (f"∠{''.join(corner)} = {size}" for corner in plane.corners(letters))
    return "; ".join([_equal_sides(letters), *angles])


@cache
def regular_theorems(count: int) -> tuple[Theorem, ...]:
    letters = _LETTERS[:count]
    sides = ["".join(side) for side in plane.sides(letters)]
    equal, regular = _equal_sides(letters), regularity(letters)
    centred = f"{regular}; OA = OB; OA = OC"
    area, half = f"area({letters})", f"180/{count}"

    def whole(s: Sketch) -> Iterator[Run]:
        return (p for p in map(s.corners, s.polygons) if len(p) == count and looks_regular(s, p))

    def with_center(s: Sketch) -> Iterator[Run]:
        for polygon in whole(s):
            if (center := s.point_at(sum(s.at[name] for name in polygon) / count)) is not None:
                yield (*polygon, center)

    def with_apothem(s: Sketch) -> Iterator[Run]:
        for *polygon, center in with_center(s):
            for i, side in enumerate(plane.sides(polygon)):
                feet = [foot for foot in s.inside(*side) if s.joined(center, foot)]
                yield from ((*polygon, center, foot, polygon[i]) for foot in feet)

    def each(template: str, items: list[str]) -> str:
        return "; ".join(template.format(item) for item in items)

    alone, around = Pattern(letters, whole), Pattern(letters + "O", with_center)
    radii = ["O" + letter for letter in letters]
    central = [f"∠{side[0]}O{side[1]}" for side in sides]
    by_side = f"{area} = {count} × {{}}^2/(4 × tan({half}))"
    if count == 6:
        by_side = f"a regular hexagon is six equilateral triangles: {area} = 6 × (√3/4) × {{}}^2"
    rows = (
        ("perimeter", alone, equal, each(f"perimeter({letters}) = {count} × {{}}", sides)),
        ("area", alone, regular, each(by_side, sides)),
        ("central angle", around, centred, each(f"{{}} = 360/{count}", central)),
        ("side and radius", around, centred, each(f"AB = 2 × {{}} × sin({half})", radii)),
        ("triangles at the centre", around, centred,
         each(f"{area} = {count} × 1/2 × {{}}^2 × sin(360/{count})", radii)),
        ("equal triangles at the centre", around, centred,
         each(f"{area} = {count} × area(△O{{}})", sides)),
        ("apothem and area", Pattern(letters + "OXY", with_apothem), f"{centred}; ∠OXY = 90",
         each(f"{area} = 1/2 × {count} × {{}} × OX", sides) + f"; AB = 2 × OX × tan({half})"),
    )  # fmt: skip

    def facing(arcs: int) -> Theorem:
        def find(s: Sketch) -> Iterator[Run]:
            for polygon in whole(s):
                for first, *others in rotations(polygon):
                    for vertex in others[arcs:]:
                        ends = first, others[arcs - 1]
                        if all(s.line_of.get((vertex, end), s.named) < s.named for end in ends):
                            yield (*polygon, vertex, *ends)

        name = f"an inscribed angle on {arcs} of the {count} equal arcs of the circumcircle"
        gives = f"∠XOY = {arcs} × 180/{count}"
        pattern = Pattern(letters + "OXY", find)
        return Theorem(name, pattern, regular, gives, detour=CIRCLE_DETOUR, quiet=True)

    def cut_off(s: Sketch) -> Iterator[Run]:
        """OX, XZ and ZY are sides, and the problem has the diagonal OY."""
        for polygon in whole(s):
            runs = (run[:4] for run in (*rotations(polygon), *rotations(polygon[::-1])))
            yield from (
                (*polygon, *r) for r in runs if s.line_of.get((r[0], r[3]), s.named) < s.named
            )

    trapezoid = Theorem(
        "the angles of the isosceles trapezoid {OXZY} add up to 360°, in two equal pairs",
        Pattern(letters + "OXZY", cut_off),
        regular,
        "∠XOY = (360 - 2∠OXZ)/2",
        detour=CUT_DETOUR,
        quiet=True,
    )
    return (
        trapezoid,
        *(Theorem(f"{row[0]} of a regular polygon", *row[1:], quiet=True) for row in rows),
        *map(facing, range(1, count - 2)),
    )


@cache
def flat_corner_theorem(count: int) -> Theorem:
    """A polygon's area is the same without a corner at which it goes straight on."""
    letters = _LETTERS[:count]

    def find(s: Sketch) -> Iterator[Run]:
        turned = (p[i:] + p[:i] for p in s.measured if len(p) == count for i in range(count))
        return (p for p in turned if not s.turn(*p[:3]) and s.angle(*p[:3]) > 90)

    gives = f"area({letters}) = area(A{letters[2:]})"
    return Theorem("{B} lies on {AC}", Pattern(letters, find), "∠ABC = 180", gives)


@cache
def rectilinear_theorems(headings: tuple[int, ...]) -> tuple[Theorem, ...]:
    """For a polygon whose sides head these many quarter turns from the first."""
    letters = _LETTERS[: len(headings)]
    sides = list(zip(map("".join, plane.sides(letters)), headings, strict=True))
    totals = [" + ".join(side for side, heading in sides if heading == way) for way in range(4)]
    gives = [f"{totals[0]} = {totals[2]}", f"{totals[1]} = {totals[3]}"]
    gives += [
        f"the sides add up to twice the whole width and height: perimeter({letters}) = "
        f"2({totals[i]} + {totals[j]})"
        for i in (0, 2)
        for j in (1, 3)
    ]
    right = [f"∠{''.join(corner)} = 90" for corner in plane.corners(letters)]

    def find(s: Sketch) -> Iterator[Run]:
        return (p for p in map(s.corners, s.polygons) if _headings(s, p) == headings)

    pattern, name = Pattern(letters, find), "opposite sides have the same total length"
    others = ["; ".join(right[:i] + right[i + 1 :]) for i in range(len(right))]
    last = "the last corner of a right-angled shape"
    return (
        *(Theorem(last, pattern, *row, evident=True) for row in zip(others, right, strict=True)),
        Theorem(name, pattern, "; ".join(right), "; ".join(gives), quiet=True),
    )


def looks_regular(s: Sketch, polygon: Run) -> bool:
    steps = [s.at[b] - s.at[a] for a, b in plane.sides(polygon)]
    turn = cmath.exp(math.copysign(math.tau / len(polygon), s.signed_area(polygon)) * 1j)
    return all(abs(b - a * turn) <= 3 * s.tolerance * abs(a) for a, b in plane.sides(steps))


def _headings(s: Sketch, polygon: Run) -> tuple[int, ...]:
    """Each side's quarter turns from the first, if every corner seems right."""
    if any(abs(s.angle(*corner) - 90) > 180 * s.tolerance for corner in plane.corners(polygon)):
        return ()
    steps = [s.at[b] - s.at[a] for a, b in plane.sides(polygon)]
    return tuple(round(plane.turn(steps[0], 0, step) / 90) % 4 for step in steps)


@lru_cache(maxsize=256)
def _total(signs: tuple[int, ...]) -> Form:
    """That the first quantity is the others, each added or taken away."""
    slots = sorted(enumerate(signs, 1), key=lambda item: -item[1])
    start: Expression = leaf(slots[0][0])
    total = reduce(lambda a, b: apply("+" if b[1] > 0 else "-", a, leaf(b[0])), slots[1:], start)
    return Form(leaf(0), total)


def _fan(quantities: Quantities, index: int, polygon: Run, apex: str) -> Claim | None:
    """The area as triangles from one point to each side, less those that lie outside."""
    sketch = quantities.sketch
    way = 1 if sketch.signed_area(polygon) > 0 else -1
    signs, ids = [], [index]
    for i, corner in enumerate(polygon):
        before = polygon[i - 1]
        if apex in (before, corner) or apex in sketch.line(before, corner):
            continue
        if not (turn := sketch.turn(before, apex, corner)):
            return None
        signs.append(way * turn)
        ids.append(quantities.find("area", (apex, before, corner)))
    if len(signs) < 2:
        return None
    name = "△" * (len(polygon) == 3) + "".join(polygon)
    reason = f"parts of {name}" if min(signs) > 0 else "adding and subtracting areas"
    detour = FAN_DETOUR * (len(signs) - 2 + 2 * (min(signs) < 0 and len(signs) > 2))
    inference = Inference(reason, {}, cost=1.5 + detour, detour=detour)
    return Claim(_total(tuple(signs)), tuple(ids), "", inference.cost, inference)
