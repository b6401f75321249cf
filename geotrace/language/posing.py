"""Put a figure, a question and the user's own facts together as one Problem."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterable
from dataclasses import replace

from geotrace.algebra.expression import Expression, Measure, Part, substitute
from geotrace.errors import FactError
from geotrace.figure import incidence
from geotrace.figure.drawing import Drawing
from geotrace.figure.facts import Equation, Fact, same_quantity
from geotrace.figure.figure import Figure
from geotrace.figure.geometry import Arc, Circle
from geotrace.figure.grammar import parse_facts
from geotrace.figure.problem import Given, Problem, Ring, Run
from geotrace.language import read_facts, read_question

# Two arcs are of one circle if centres and radii differ by less than this share of the radius.
SAME_CIRCLE = 0.1


def pose(figure: Figure | None, question: str, facts: Iterable[str] = ()) -> Problem:
    """The problem that a question asks of a figure. Each of `facts` adds or corrects one."""
    reading = read_question(question, figure)
    problem = problem_of(figure) if figure else Problem()
    read = [
        *(Given(fact, "question") for fact in reading.facts),
        *(Given(fact, "assumed") for fact in reading.assumed),
        *problem.facts,
    ]
    texts = [facts] if isinstance(facts, str) else facts
    own = [Given(fact, "user") for text in texts for fact in read_facts(text, figure)]
    drawing = Drawing(problem)
    corrections = [_by_rays(drawing, given.fact) for given in own]
    kept: dict[Fact, Given] = {}
    for given in read:
        if not any(same_quantity(_by_rays(drawing, given.fact), new) for new in corrections):
            kept.setdefault(given.fact, given)
    return replace(
        problem,
        facts=(*kept.values(), *own),
        goal=reading.goal,
        unread=tuple(clause.text for clause in reading.unread if clause.blocking),
    )


def problem_of(figure: Figure) -> Problem:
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
        Given(fact, "picture", tuple(f for other in doubts.get(text, ()) for f in _read(other)))
        for text in figure.facts
        for fact in _read(text)
    ]
    return Problem(
        facts=tuple(facts),
        points=points,
        lines=tuple(drawing.lines),
        circles=tuple(rings),
        dashed=tuple(run for run, s in zip(runs, figure.segments, strict=True) if s.dashed),
        unlabelled=frozenset(unlabelled),
        regions=figure.regions,
    )


def _read(text: str) -> list[Fact]:
    try:
        return parse_facts(text)
    except FactError as error:
        raise FactError(f"in the figure's facts: {error}") from error


def _runs(figure: Figure) -> list[Run]:
    """The points of each segment. Two lines share at most one: the rest go to the nearer line."""
    found = [incidence.points_on_segment(figure, segment) for segment in figure.segments]
    for (one, first), (other, second) in itertools.combinations(
        zip(figure.segments, found, strict=True), 2
    ):
        shared = [point for point in first if point in second]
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


def _by_rays(drawing: Drawing, fact: Fact) -> Fact:
    """The fact with each angle named by the far ends of its rays, so that an angle has one name."""

    def rename(leaf: Expression) -> Expression:
        if not (isinstance(leaf, Measure) and leaf.kind == "angle" and leaf.args[0].points):
            return leaf
        names = leaf.args[0].names
        vertex = names[len(names) // 2]
        rays = drawing.rays(vertex)
        ends = [ray[-1] for ray in rays if len(names) == 1 or {names[0], names[2]} & set(ray)]
        if len(ends) != 2:
            return leaf
        return Measure("angle", (Part("angle", (ends[0], vertex, ends[1])),))

    if isinstance(fact, Equation):
        return Equation(substitute(fact.left, rename), substitute(fact.right, rename))
    return fact
