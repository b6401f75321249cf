"""With no picture, which angle one letter names, and which way the arms at a vertex run."""

from __future__ import annotations

from collections.abc import Iterator

from geotrace.algebra.expression import Part, angle
from geotrace.figure.facts import Relation, parts_of
from geotrace.figure.kinds import LINES
from geotrace.language.discourse import Discourse, point, segment

_SIDED = ("same_side", "opposite_sides")


def name_lone_angles(state: Discourse) -> None:
    """ "∠P" at no polygon's corner is the angle between the two rays that leave P.

    A segment that is only measured counts if there are not two without it.
    """
    if state.drawing.points:
        return
    said = [*state.facts, *state.claims, *(goal.value for goal in state.goals)]
    parts = [part for each in said for part in parts_of(each)]
    relations = [f for f in state.facts if isinstance(f, Relation) and f.kind not in _SIDED]
    drawn = [part for fact in relations for part in fact.args]
    drawn += [part for part in parts if part.kind == "angle"]
    corners = {name for part in parts if part.kind == "polygon" for name in part.names}
    for vertex in {p.names[0] for p in parts if p.kind == "angle" and len(p.points) == 1} - corners:
        ends = [name for part in drawn for name in _joined_to(vertex, part)]
        measured = [name for part in parts for name in _joined_to(vertex, part)]
        for more in ([], measured, sorted(state.names - {vertex}) if measured else []):
            if len(arms := _arms(state, vertex, ends := [*ends, *more])) > 1:
                break
        if len(arms) == 2:
            state.defined = {**state.defined, angle(vertex): angle(arms[0], vertex, arms[1])}
        elif len(arms) > 2:
            state.warn(f"“∠{vertex}” could be more than one angle.")


def _joined_to(vertex: str, part: Part) -> Iterator[str]:
    names = part.points
    if part.kind in LINES and vertex in names:
        yield from (name for name in names if name != vertex)
    elif part.kind == "angle" and len(names) == 3 and vertex in names:
        yield from names[::2] if names[1] == vertex else names[1:2]


def _runs(state: Discourse) -> Iterator[tuple[str, Part]]:
    """Each point that is said to be on a line, and the line."""
    for fact in state.relations("on", "midpoint", "diameter", "tangent_at"):
        first, last = fact.args[0], fact.args[-1]
        spot, line = (first, last) if first.kind == "point" else (last, first)
        if len(spot.names) == 1 and line.kind in LINES and len(line.points) == 2:
            yield spot.names[0], line


def _arms(state: Discourse, vertex: str, ends: list[str]) -> list[str]:
    """A point on each ray towards some others. None if a line runs on through the vertex."""
    runs = [(name, line) for name, line in _runs(state) if name not in line.names]
    if any(name == vertex or vertex in line.names and line.kind == "line" for name, line in runs):
        return []
    ray = {name: name for name in (*ends, *(n for name, line in runs for n in (name, *line.names)))}
    for name, line in runs * len(runs):
        held = {ray[end] for end in line.names if end != vertex}
        if len(held) == 1:
            kept, lost = held.pop(), ray[name]
            ray = {each: kept if on == lost else on for each, on in ray.items()}
    return list({ray[end]: end for end in ends[::-1]}.values())[::-1]


def close_straight_angles(state: Discourse) -> None:
    """A point of line AB at which angles have arms towards A and towards B lies between them."""
    if state.drawing.points or state.located:
        return
    sides = list(state.relations(*_SIDED))
    said = [each for each in (*state.facts, *(g.value for g in state.goals)) if each not in sides]
    for fact in list(state.relations("on")):
        (vertex,), line = fact.args[0].names, fact.args[1]
        if line.kind == "line" and len(line.points) == 2:
            parts = [part for each in said if each != fact for part in parts_of(each)]
            at_ends = [part for part in parts if set(line.names) & set(part.names)]
            are_arms = all(p.kind == "angle" and p.names[1:2] == (vertex,) for p in at_ends)
            if are_arms and {name for p in at_ends for name in p.names} >= set(line.names):
                state.retract(fact)
                state.assume(Relation("on", (point(vertex), segment(*line.names))))
