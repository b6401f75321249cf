"""The legs of a journey as its words fill them in, and the figure that they make."""

from __future__ import annotations

import cmath
import math
from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from geotrace.algebra.expression import (
    Expression,
    Measure,
    Part,
    angle,
    apply,
    is_constant,
    length,
    number,
    substitute,
)
from geotrace.figure.facts import Equation, Relation, parts_of, with_sides
from geotrace.figure.geometry import Point
from geotrace.language.discourse import Discourse, only, require, segment
from geotrace.language.stories.told import amount, need, note, notes, state_first

SKETCH_SIZE = 400.0  # pixels across
# A length that is not given is drawn like the others, if nothing stronger than this says otherwise.
WEAK_PULL = 1e-4


@dataclass(frozen=True)
class Leg:
    """A straight stretch between two stand-in points, and which of its `slots` have been told.

    One that `is_fixed` says where a place lies; any other is travelled by the `mover`-th traveller.
    `at` is where its last words end.
    """

    start: str
    end: str
    slots: frozenset[str] = frozenset()
    is_fixed: bool = False
    mover: int = 0
    at: int = 0
    heading: Expression | None = None
    speed: Expression | None = None
    time: Expression | None = None


@dataclass(frozen=True)
class Same:
    """A stand-in point, and the point that it turned out to be."""

    point: str
    other: str


@dataclass(frozen=True)
class Offset:
    """How far one place is north or east of another: `corner` is the right angle between them."""

    start: str
    corner: str
    end: str
    heading: int


@dataclass(frozen=True)
class Called:
    """The noun that a point goes by."""

    noun: tuple[str, str]
    point: str


@dataclass(frozen=True)
class Fork:
    """The angle between the courses of two travellers."""

    size: Expression


def legs_of(state: Discourse) -> list[Leg]:
    """Each leg as it was last told."""
    return list({leg.end: leg for leg in notes(state, Leg)}.values())


def update(state: Discourse, leg: Leg, *slots: str) -> Leg:
    leg = replace(leg, slots=leg.slots | set(slots), at=state.span.stop)
    note(state, leg)
    return leg


def identify(state: Discourse, point: str, other: str) -> None:
    note(state, Same(point, other))


def point_of(state: Discourse, name: str) -> str:
    """The point that a name has come to mean. A later word on it overrules an earlier."""
    aliases = {same.point: same.other for same in notes(state, Same)}
    while name in aliases:
        name = aliases.pop(name)
    return name


def draw_journey(state: Discourse) -> None:
    """Join the legs at their ends, and sketch them if their bearings say how."""
    _state_the_paces(state)
    _state_the_fork(state)
    for offset in notes(state, Offset):
        sides = segment(offset.start, offset.corner), segment(offset.corner, offset.end)
        state.assume(Equation(Measure("bearing", sides[:1]), number(offset.heading)))
        state.assume(Relation("perpendicular", sides))

    def part(each: Part) -> Part:
        names = tuple(point_of(state, name) for name in each.names)
        require(len(set(names)) == len(names))
        return replace(each, names=names)

    def renamed(value: Expression) -> Expression:
        return substitute(
            value,
            lambda m: replace(m, args=tuple(map(part, m.args))) if isinstance(m, Measure) else m,
        )

    state.facts, state.assumed = (
        tuple(
            replace(fact, args=tuple(map(part, fact.args)))
            if isinstance(fact, Relation)
            else with_sides(fact, renamed)
            for fact in facts
        )
        for facts in (state.facts, state.assumed)
    )
    state.goals = tuple(replace(goal, value=renamed(goal.value)) for goal in state.goals)
    _warn_of_loose_ends(state)
    if state.drawing.points:
        require(
            not state.invented or all(point_of(state, n) in state.names for n in state.invented)
        )
    else:
        _sketch(state)


def _warn_of_loose_ends(state: Discourse) -> None:
    """A leg that leads to no place that is named, asked about or left again was misread."""
    ends = [point_of(state, name) for leg in legs_of(state) for name in (leg.start, leg.end)]
    asked = {name for goal in state.goals for part in parts_of(goal.value) for name in part.names}
    asked |= {point_of(state, n) for each in notes(state, Offset) for n in (each.start, each.end)}
    known = asked | state.names | {each.point for each in notes(state, Called)}
    if any(ends.count(name) == 1 and name not in known for name in ends):
        state.warn("Nothing ties one of the legs to what is asked.")


def _state_the_paces(state: Discourse) -> None:
    """A leg with a speed and no time of its own takes the time that the story ends with."""
    legs = legs_of(state)
    shared = legs[-1].time if len({leg.mover for leg in legs}) == len(legs) > 0 else None
    for leg in legs:
        if leg.speed:
            way = apply("*", leg.speed, need(leg.time or shared))
            state_first(state, Equation(length(leg.start, leg.end), way))
        else:
            require(not leg.time)


def _state_the_fork(state: Discourse) -> None:
    for fork in notes(state, Fork):
        legs = legs_of(state)
        require(len(legs) == len({leg.mover for leg in legs}) == 2)
        start = only(list({point_of(state, leg.start) for leg in legs}))
        state_first(state, Equation(angle(legs[0].end, start, legs[1].end), fork.size))


def _given(state: Discourse, kind: str) -> dict[tuple[str, ...], float]:
    return {
        fact.left.args[0].names: amount(fact.right)
        for fact in (*state.facts, *state.assumed)
        if isinstance(fact, Equation) and isinstance(fact.left, Measure)
        if fact.left.kind == kind and is_constant(fact.right)
    }


def _sketch(state: Discourse) -> None:
    """Where every given length lies along a given bearing, there is only one figure to draw."""
    ways = {
        ends: cmath.rect(1, math.radians(size - 90))
        for ends, size in _given(state, "bearing").items()
    }
    sizes = {frozenset(ends): size for ends, size in _given(state, "length").items()}
    named = {name for ends in ways for name in ends}
    if not ways or not sizes.keys() <= set(map(frozenset, ways)) or state.names - named:
        return
    spots = _solved(state, ways, sizes)
    reach = max(abs(first - second) for first in spots.values() for second in spots.values())
    is_true = all(((spots[b] - spots[a]) / way).real > reach / 1000 for (a, b), way in ways.items())
    if is_true:
        scale = SKETCH_SIZE / reach
        state.sketch = {
            name: Point(round(spot.real * scale, 3), round(spot.imag * scale, 3))
            for name, spot in spots.items()
        }
        state.runs = tuple(ways)


def _solved(
    state: Discourse, ways: Mapping[tuple[str, ...], complex], sizes: Mapping[frozenset[str], float]
) -> dict[str, complex]:
    """Each bearing, and each length along one, is a linear equation in the points' places."""
    names = list(dict.fromkeys(name for ends in ways for name in ends))
    usual = max(sizes.values(), default=1.0)
    rows: list[tuple[str, str, complex, float]] = []
    for (start, end), way in ways.items():
        size = sizes.get(frozenset((start, end)))
        rows.append((start, end, way * 1j, 0))
        rows.append(
            (start, end, way, size) if size else (start, end, way * WEAK_PULL, usual * WEAK_PULL)
        )
    for offset in notes(state, Offset):
        start, corner, end = (point_of(state, n) for n in (offset.start, offset.corner, offset.end))
        require(end in names)
        rows.append((corner, end, ways[start, corner], 0))
    matrix = np.zeros((len(rows), len(names)), complex)
    for row, (start, end, way, _) in zip(matrix, rows, strict=True):
        row[names.index(start)], row[names.index(end)] = -way, way
    found = np.linalg.lstsq(np.hstack([matrix.real, matrix.imag]), [row[-1] for row in rows])[0]
    return {name: complex(found[at], found[at + len(names)]) for at, name in enumerate(names)}
