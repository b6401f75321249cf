"""What holds of the polygons that a problem names, whatever their number of sides."""

from __future__ import annotations

from collections.abc import Iterator
from functools import reduce

from geotrace.algebra.expression import Expression, apply, number
from geotrace.figure.problem import Run
from geotrace.solver.derivation.claims import Claim, Form, leaf
from geotrace.solver.derivation.quantities import Quantities
from geotrace.solver.derivation.sketch import Sketch

# Paths around the figure's faces are followed for at most this many sides.
MAX_SIDES = 12


def polygon_claims(quantities: Quantities, with_areas: bool) -> Iterator[Claim]:
    sketch = quantities.sketch
    named = [sketch.corners(polygon) for polygon in sketch.polygons]
    for polygon in dict.fromkeys([*named, *_faces(sketch)]):
        count = len(polygon)
        corners = [(polygon[i - 1], p, polygon[(i + 1) % count]) for i, p in enumerate(polygon)]
        angles = [quantities.drawn("angle", corner) for corner in corners]
        if count > 4 and None not in angles and len({sketch.turn(*c) for c in corners}) == 1:
            form = Form(_total([1] * count, 0), apply("*", count - 2, number(180)))
            ids = tuple(index for index in angles if index is not None)
            yield Claim(form, ids, f"angle sum of {''.join(polygon)}")
    if with_areas:
        areas = [(i, q.points) for i, q in enumerate(quantities) if q.kind == "area" and q.asked]
        for index, polygon in areas:
            for apex in sketch.at:
                if (claim := _fan(quantities, index, polygon, apex)) is not None:
                    yield claim


def _total(signs: list[int], first_slot: int) -> Expression:
    slots = sorted(enumerate(signs, first_slot), key=lambda item: -item[1])
    start: Expression = leaf(slots[0][0])
    return reduce(lambda a, b: apply("+" if b[1] > 0 else "-", a, leaf(b[0])), slots[1:], start)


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
    reason = f"parts of {'△' * (len(polygon) == 3)}{''.join(polygon)}"
    return Claim(Form(leaf(0), _total(signs, 1)), tuple(ids), reason, 1 + len(signs) / 4)


def _faces(sketch: Sketch) -> Iterator[Run]:
    """The convex faces of the drawing, found by always taking the sharpest left turn."""
    arms = {name: sketch.arms(name) for name in sketch.at}
    for start in sketch.at:
        for second in arms[start]:
            path = [start, second]
            while len(path) <= MAX_SIDES and path[-1] > start:
                before, here = path[-2:]
                onward = [
                    p
                    for p in arms[here]
                    if sketch.turn(before, here, p) < 0 or sketch.between(before, here, p)
                ]
                if not onward:
                    break
                path.append(min(onward, key=lambda p: sketch.angle(before, here, p)))
            if path[-1] == start and len(set(path)) == len(path) - 1:
                corners = sketch.corners(tuple(path[:-1]))
                turning = sum(
                    180 - sketch.angle(corners[i - 2], corners[i - 1], p)
                    for i, p in enumerate(corners)
                )
                if round(turning / 360) == 1:
                    yield corners
