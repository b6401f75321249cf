"""Set out a figure that no picture shows: each shape on its base, and several side by side."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import combinations

from geotrace.algebra.expression import Measure, Operation
from geotrace.figure import plane
from geotrace.figure.facts import Equation, Relation, parts_of
from geotrace.figure.problem import Problem, Run
from geotrace.solver.derivation.naming import Additions
from geotrace.solver.resolved import Resolved

# The room between two shapes, as a share of the largest one's size.
BETWEEN = 0.35
# An angle within so many degrees of a right one is that.
RIGHT = 0.01
# Shapes that are only compared may stand anywhere.
_COMPARISONS = ("similar", "congruent")
_BELOW, _ABOVE = ("bottom ", "lower ", "horizontal "), ("top ", "upper ")
_UPRIGHT = ("height", "vertical ")


def stood_up(
    spots: dict[str, complex], problem: Problem, resolved: Resolved, additions: Additions
) -> dict[str, complex]:
    """The constructed points, moved only as the facts leave them free to be. A circle that
    nothing is said of is left out."""
    is_fixed = any(isinstance(condition, Equation) for condition in resolved.conditions)
    if resolved.turns or is_fixed or not spots:
        return spots
    ties = list(_ties(problem, resolved, additions))
    items = (resolved.goal, *(premise.fact for premise in resolved.premises))
    spoken = {name for item in items for part in parts_of(item) for name in part.points}
    spoken.update(*resolved.lines)
    shapes = [
        _levelled({n: spots[n] for n in spots if n in group}, problem, resolved, additions)
        for group in _groups(spots, ties)
        if group & spoken or not spoken
    ]
    placed = _in_a_row(_nested(shapes, resolved), resolved)
    return {name: placed[name] for name in spots if name in placed}


def set_apart(
    spots: dict[str, complex], problem: Problem, resolved: Resolved, additions: Additions
) -> dict[str, complex]:
    """A picture's points, with any shape that only the question has beside it, and not over it."""
    groups = _groups(spots, list(_ties(problem, resolved, additions)))
    loose = [g for g in groups if g.isdisjoint(problem.points) and g in map(set, resolved.polygons)]
    if not loose:
        return spots
    drawn = {name: spot for name, spot in spots.items() if not any(name in g for g in loose)}
    shapes = (
        _levelled({n: spots[n] for n in spots if n in g}, problem, resolved, additions)
        for g in loose
    )
    row, first = _in_a_row([drawn, *shapes], resolved), next(iter(drawn))
    return {name: row[name] + drawn[first] - row[first] for name in spots}


def _nested(shapes: list[dict[str, complex]], resolved: Resolved) -> list[dict[str, complex]]:
    """Two rectangles whose difference in area is asked for, the one within the other if it fits,
    as a picture is within its frame."""
    match resolved.goal, shapes:
        case Operation("-", (Measure("area"), Measure("area"))), [one, other]:
            inner, outer = sorted((one, other), key=lambda shape: plane.extent(shape.values()))
            (a, b), (c, d) = (_box(shape.values()) for shape in (inner, outer))
            room = (d - c) - (b - a)
            are_boxes = all(_is_box(shape) for shape in shapes)
            if are_boxes and min(room.real, room.imag) > 0:
                return [outer | {name: spot + c - a + room / 2 for name, spot in inner.items()}]
    return shapes


def _box(spots: Iterable[complex]) -> tuple[complex, complex]:
    """The lower left and the upper right corner of the box round some points."""
    xs, ys = zip(*((spot.real, spot.imag) for spot in spots), strict=True)
    return complex(min(xs), min(ys)), complex(max(xs), max(ys))


def _is_box(shape: plane.Spots) -> bool:
    turns = (abs(plane.turn(*corner)) for corner in plane.corners(list(shape.values())))
    return len(shape) == 4 and all(abs(turn - 90) < RIGHT for turn in turns)


def _in_a_row(shapes: list[dict[str, complex]], resolved: Resolved) -> dict[str, complex]:
    reaches = [_reach(shape, resolved) for shape in shapes]
    gap, left, placed = BETWEEN * max(map(plane.extent, reaches)), 0.0, dict[str, complex]()
    for shape, reach in zip(shapes, reaches, strict=True):
        low, high = _box(reach)
        placed |= {name: spot + left - low for name, spot in shape.items()}
        left += (high - low).real + gap
    return placed


def _ties(problem: Problem, resolved: Resolved, additions: Additions) -> Iterator[Iterable[str]]:
    """Sets of points whose places depend on each other."""
    yield from (*resolved.lines, *resolved.polygons, *additions.segments)
    yield from ((ring.center, *ring.points) for ring in resolved.circles)
    yield from ((name, *parents) for name, parents in additions.points.items())
    yield from (part.points for part in parts_of(resolved.goal))
    facts = [*(given.fact for given in problem.facts), *(p.fact for p in resolved.premises)]
    for fact in (*facts, *problem.claims):
        parts = [part.points for part in parts_of(fact)]
        is_placing = isinstance(fact, Relation) and fact.kind not in _COMPARISONS
        yield from [sum(parts, ())] if is_placing else parts


def _groups(names: Iterable[str], ties: list[Iterable[str]]) -> list[set[str]]:
    groups = [{name} for name in names]
    for tie in map(set, ties):
        if len(tied := [group for group in groups if group & tie]) > 1:
            tied[0].update(*tied[1:])
            groups = [group for group in groups if group not in tied[1:]]
    return groups


def _levelled(
    shape: dict[str, complex], problem: Problem, resolved: Resolved, additions: Additions
) -> dict[str, complex]:
    """A shape turned to stand on its base, with more of it above that than below."""
    if (base := _bottom(shape, problem) or _base(shape, resolved, additions)) is None:
        return shape
    start, end = shape[base[0]], shape[base[-1]]
    level = {n: plane.along(spot, start, end) * abs(end - start) for n, spot in shape.items()}
    is_below = sum(spot.imag for spot in level.values()) < 0
    return {name: spot.conjugate() if is_below else spot for name, spot in level.items()}


def _bottom(shape: plane.Spots, problem: Problem) -> Run | None:
    """The side that the question puts at the bottom, the one across from its top side, or the
    one next to a rectangle's height."""
    for measure, word in problem.words.items():
        if isinstance(measure, Measure) and measure.kind == "length":
            ends = measure.args[0].points
            if ends and ends[0] in shape and word.startswith(_BELOW):
                return ends
            if ends and ends[0] in shape and word.startswith(_UPRIGHT) and _is_box(shape):
                return next(
                    (c[1:] for c in plane.corners(list(shape)) if {*c[:2]} == {*ends}), None
                )
            if ends and ends[0] in shape and word.startswith(_ABOVE):
                way = shape[ends[1]] - shape[ends[0]]
                others = combinations([name for name in shape if name not in ends], 2)
                level = [s for s in others if plane.slant(shape[s[1]] - shape[s[0]], way) < RIGHT]
                return next(iter(level), None)
    return None


def _base(shape: plane.Spots, resolved: Resolved, additions: Additions) -> Run | None:
    """The x-axis, the longest side that a height is square to, a right triangle's longer leg,
    the longest side of the first polygon, or the longest line."""
    if additions.x_axis and additions.x_axis[0] in shape:
        return additions.x_axis
    polygon = next((p for p in resolved.polygons if p[0] in shape), ())
    sides: list[Run] = [(run[0], run[-1]) for run in resolved.lines if run[0] in shape]
    sides = list(plane.sides(polygon)) or sides
    heights = [p for p in additions.points.values() if len(p) == 3 and set(p) <= set(polygon)]
    for _, a, b in heights[:1]:
        way = shape[b] - shape[a]
        sides = [s for s in sides if plane.slant(shape[s[1]] - shape[s[0]], way) < RIGHT] or sides
    if len(polygon) == 3 and not heights:
        turns = {c: abs(plane.turn(*(shape[n] for n in c))) for c in plane.corners(polygon)}
        legs = [s for c, turn in turns.items() if abs(turn - 90) < RIGHT for s in (c[:2], c[1:])]
        sides = [*legs] or sides
    return max(sides, key=lambda s: round(abs(shape[s[0]] - shape[s[1]]), 6), default=None)


def _reach(shape: plane.Spots, resolved: Resolved) -> list[complex]:
    """A shape's points, and the furthest of its circles each way."""
    rings = [ring for ring in resolved.circles if ring.center in shape and ring.points]
    return [
        *shape.values(),
        *(
            shape[ring.center] + way * abs(shape[ring.points[0]] - shape[ring.center])
            for ring in rings
            for way in (1, 1j, -1, -1j)
        ),
    ]
