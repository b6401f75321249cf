"""Draw the sector that something sweeps."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import pairwise

from geotrace.algebra.expression import Expression, Measure, Part, Unit, angle, apply
from geotrace.algebra.units import DEGREES
from geotrace.figure.facts import Equation, Relation
from geotrace.language.discourse import Discourse, only, point, require
from geotrace.language.stories.told import (
    Meanings,
    Told,
    amount,
    define,
    need,
    notes,
    quantities_of,
    state_first,
    take_value,
    value_of,
)

NAMES = {
    "radius": "radius",
    "longer": "new radius",
    "blade": "length of the blade",
    "angle": "angle",
    "time": "time",
    "arc": "arc length",
    "area": "area swept",
    "more": "increase in area",
    "rest": "area left",
}
FULL_TURN = apply("*", 360, DEGREES)
_MINUTES_A_TURN = {"hour": 720, "minute": 60, "second": 1}
_TETHERS = ("graze", "grazing", "tether", "tie", "leash")


@dataclass(frozen=True)
class TetherCorner:
    """The corner that an animal is tied at: the angle that it can sweep, and the sides there."""

    opening: Expression
    sides: tuple[Expression, ...]


@dataclass(frozen=True)
class SweepCount:
    """How many sweep alike."""

    count: Expression


class _Sector:
    """A sector whose angle is given, or else is less than 180°. A full turn is a circle."""

    def __init__(self, state: Discourse, turn: Expression | None) -> None:
        center, start, end = state.invent(3)
        circle = Part("circle", (center,))
        self.radius: Expression = Measure("radius", (circle,))
        degrees = amount(turn) if turn else 90
        require(degrees > 0)
        if turn and (degrees >= 360 or degrees == 180):
            share = apply("/", turn, FULL_TURN)
            self.angle, self.area = turn, _times(share, Measure("area", (circle,)))
            self.arc = _times(share, Measure("perimeter", (circle,)))
            return
        state.assume(*(Relation("on", (point(name), circle)) for name in (start, end)))
        is_major = degrees > 180
        self.angle = opening = angle(start, center, end)
        if is_major:
            self.angle = Measure("reflex_angle", opening.args)
        region = Part("major_sector" if is_major else "sector", (start, center, end))
        self.area = Measure("area", (region,))
        self.arc = Measure("arc_length", (Part("major_arc" if is_major else "arc", (start, end)),))
        if turn:
            state_first(state, Equation(self.angle, turn))


def _times(share: Expression, whole: Expression) -> Expression:
    return whole if share == apply("/", FULL_TURN, FULL_TURN) else apply("*", share, whole)


def draw_sweep(state: Discourse) -> None:
    require(not state.drawing.points)
    found = {each.kind: each for each in quantities_of(state)}
    turn = _turn(state, found)
    require(turn or "arc" in found or "area" in found)
    require(not (turn and amount(turn) > 360 and "area" in found))
    sector = _Sector(state, turn)
    count = only(notes(state, SweepCount)).count if notes(state, SweepCount) else None
    sizes = {"radius": sector.radius, "angle": sector.angle, "arc": sector.arc, "area": sector.area}
    if "longer" in found:
        wider = _Sector(state, need(turn))
        require("area" not in found or state.says("instead"))
        sizes |= {"longer": wider.radius, "more": apply("-", wider.area, sector.area)}
    if "blade" in found:
        bare_part = _Sector(state, need(turn))
        sizes["blade"] = apply("-", sector.radius, bare_part.radius)
        sizes["area"] = apply("-", sector.area, bare_part.area)
    if count:
        require(state.says("total"))
        sizes["area"] = apply("*", count, sizes["area"])
    for pen in notes(state, TetherCorner):
        _require_room(state, pen, found)
        if pen.sides and amount(pen.opening) == 90:
            sizes["rest"] = apply("-", apply("*", *pen.sides), sector.area)
    meanings: Meanings = {each: need(sizes.get(each.kind)) for each in quantities_of(state)}
    define(state, meanings)


def _turn(state: Discourse, found: dict[str, Told]) -> Expression | None:
    """The angle that is swept, if it is given: outright, by a time, or by where a tether is."""
    if "angle" in found and value_of(state, found["angle"]):
        require("time" not in found and not notes(state, TetherCorner))
        return take_value(state, found["angle"])
    if "time" in found:
        hands = {a for a, b in pairwise(state.words) if b == "hand" and a in _MINUTES_A_TURN}
        period = apply("*", _MINUTES_A_TURN[only(list(hands))], Unit("minutes"))
        time = take_value(state, found["time"])
        return apply("*", apply("/", time, period), FULL_TURN)
    if notes(state, TetherCorner):
        return apply("*", only(notes(state, TetherCorner)).opening, DEGREES)
    is_free = state.says(*_TETHERS) and "angle" not in found and "arc" not in found
    return FULL_TURN if is_free else None


def _require_room(state: Discourse, pen: TetherCorner, found: dict[str, Told]) -> None:
    """A rope that is longer than a side would reach past it."""
    ropes = [value_of(state, found[kind]) for kind in ("radius", "longer") if kind in found]
    if not pen.sides or not all(ropes):
        state.warn("The rope was taken to be no longer than the sides at its corner.")
    require(all(amount(rope) <= amount(side) for rope in filter(None, ropes) for side in pen.sides))
    state.assume(
        *(Equation(state.variable(f"side {at}", "s"), side) for at, side in enumerate(pen.sides, 1))
    )
