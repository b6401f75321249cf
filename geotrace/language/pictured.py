"""The problem that a figure holds before any question is asked of it."""

from __future__ import annotations

import itertools
import math

from geotrace.algebra.expression import Measure, Pi, walk
from geotrace.algebra.units import LENGTH, dimension
from geotrace.errors import FactError
from geotrace.figure import incidence
from geotrace.figure.drawing import Drawing
from geotrace.figure.facts import Equation, Fact
from geotrace.figure.figure import Figure
from geotrace.figure.geometry import Arc, Circle
from geotrace.figure.problem import Given, Problem, Ring, Run
from geotrace.figure.statement import facts_in

# Two arcs are of one circle if centres and radii differ by less than this share of the radius.
SAME_CIRCLE = 0.1


def problem_of(figure: Figure, keep_units: bool = False) -> Problem:
    """A figure's points, lines, circles and facts, with nothing asked yet."""
    points = {point.name: point.position for point in figure.points}
    drawing = Drawing(Problem(points=points))
    runs = _runs(figure)
    for run in runs:
        drawing.add_line(*run)
    unlabelled = {point.name for point in figure.points if not point.labelled}
    rings = []
    for pieces in _rounds(figure):
        whole, center = pieces[0], incidence.center_of(figure, pieces[0])
        name = center.name if center else drawing.add_point("O", 0j)
        if not center:
            points[name] = whole.center
            unlabelled.add(name)
        rim = {p.name: None for piece in pieces for p in incidence.points_on_circle(figure, piece)}
        rim.pop(name, None)
        ink = tuple((piece.start, piece.end) for piece in pieces if isinstance(piece, Arc))
        rings.append(Ring(name, tuple(rim), whole.radius, ink if isinstance(whole, Arc) else ()))
    doubts = {doubt.fact: doubt.alternatives for doubt in figure.doubts}
    facts = [
        Given(
            fact,
            "picture",
            tuple(f for other in doubts.get(text, ()) for f in _read(other, keep_units)),
        )
        for text in figure.facts
        for fact in _read(text, keep_units)
    ]
    return Problem(
        facts=tuple(facts),
        points=points,
        lines=tuple(drawing.lines),
        circles=tuple(rings),
        dashed=tuple(run for run, s in zip(runs, figure.segments, strict=True) if s.dashed),
        unlabelled=frozenset(unlabelled),
        regions=figure.regions,
        rulings=figure.rulings,
    )


def _read(text: str, keep_units: bool) -> list[Fact]:
    try:
        return [_as_length(fact) for fact in facts_in(text, keep_units)]
    except FactError as error:
        raise FactError(f"in the figure's facts: {error}") from error


def _as_length(fact: Fact) -> Fact:
    """What is written by an arc is its length if it holds π or a unit of length."""
    if not (isinstance(fact, Equation) and isinstance(fact.left, Measure)):
        return fact
    if fact.left.kind == "arc" and (Pi() in walk(fact.right) or dimension(fact.right) == LENGTH):
        return Equation(Measure("arc_length", fact.left.args), fact.right)
    return fact


def _runs(figure: Figure) -> list[Run]:
    """The points of each segment. Two lines share at most one: the rest go to the nearer line."""
    found = incidence.points_on_segments(figure, figure.segments)
    for (one, first), (other, second) in itertools.combinations(
        zip(figure.segments, found, strict=True), 2
    ):
        others = set(map(id, second))
        shared = [point for point in first if id(point) in others]
        if len(shared) < 2 or incidence.in_line(figure, one, other):
            continue
        shared.sort(key=lambda p: one.offset_of(p.position) + other.offset_of(p.position))
        for point in shared[1:]:
            is_first = one.distance_to(point.position) > other.distance_to(point.position)
            (first if is_first else second).remove(point)
    return [tuple(point.name for point in points) for points in found]


def _rounds(figure: Figure) -> list[list[Circle | Arc]]:
    """The figure's circles and arcs, grouped by the circle that they are on."""
    groups: list[list[Circle | Arc]] = []
    pieces: list[Circle | Arc] = [*figure.circles, *figure.arcs]
    for piece in (piece for piece in pieces if piece.radius > 0):
        for group in groups:
            gap = math.dist(piece.center, group[0].center) + abs(piece.radius - group[0].radius)
            if isinstance(piece, Arc) and gap < SAME_CIRCLE * piece.radius:
                group.append(piece)
                break
        else:
            groups.append([piece])
    return groups
