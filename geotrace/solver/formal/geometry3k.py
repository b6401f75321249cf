"""Geometry3K's annotated parses: its logic forms, and its points' rough positions."""

from __future__ import annotations

import re
import statistics
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from geotrace.algebra.expression import Expression
from geotrace.errors import DataError
from geotrace.figure import plane
from geotrace.figure.drawing import Drawing
from geotrace.figure.geometry import Point
from geotrace.figure.problem import Given, Origin, Problem, Ring, Run
from geotrace.solver.formal.logic_forms import FormTranslator, names_in
from geotrace.solver.formal.terms import MALFORMED, LogicForm, read_term

# The annotations sometimes put a point on a line that it is nowhere near. It is believed up to
# this far off, as a share of the line's length.
BELIEVABLE = 0.12
_POINT = re.compile(r"[A-Z][^A-Z]*")
_INCIDENCES = ("PointLiesOnLine", "PointLiesOnCircle")


def problem_from_logic_forms(record: Mapping[str, Any]) -> Problem:
    """The problem in a `logic_form.json`. A form that is not understood is `unread`."""
    try:
        forms: list[tuple[str, Origin]] = [(f, "question") for f in record["text_logic_form"]]
        forms += [(form, "picture") for form in record["diagram_logic_form"]]
        terms = [(read_term(form), form, origin) for form, origin in forms if form.strip()]
        drawn = [term for term, _, origin in terms if origin == "picture"]
        figure = _figure(record, drawn)
    except (*MALFORMED, AttributeError) as error:
        raise DataError(f"not a Geometry3K logic form file: {error}") from error
    translator = FormTranslator(figure)
    facts: list[Given] = []
    unread = []
    goal: Expression | None = None
    for term, form, origin in terms:
        try:
            if term.head == "Find":
                goal = translator.expression(term.args[0])
            elif origin == "question" or term.head not in _INCIDENCES:
                translator.state(term)
        except MALFORMED:
            unread.append(form)
        facts += [Given(fact, origin) for fact in translator.take()]
    return replace(figure, facts=tuple(dict.fromkeys(facts)), goal=goal, unread=tuple(unread))


def _figure(record: Mapping[str, Any], terms: list[LogicForm]) -> Problem:
    positions = record["point_positions"] or {}
    points = {
        names[0]: Point(*map(float, xy))
        for name, xy in positions.items()
        if xy and (names := names_in(LogicForm(name)))
    }
    drawing = Drawing(Problem(points=points))
    trios = [names_in(term) for term in terms if term.head == "PointLiesOnLine"]
    trios = [(t[1], t[0], t[2]) for t in trios if len(set(t)) == len(t) == 3]
    pairs = [
        names_in(LogicForm(",".join(_POINT.findall(line)))) for line in record["line_instances"]
    ]
    drawing.unplaced = {name for run in (*trios, *pairs) for name in run} - points.keys()
    trios.sort(key=lambda run: -abs(drawing.direction(run)) if drawing.placed(*run) else 0)
    for run in (*trios, *(pair for pair in pairs if len(pair) == 2)):
        before = list(drawing.lines)
        drawing.add_line(*run)
        if drawing.lines != before and not _is_straight(drawing, drawing.lines[-1]):
            drawing.lines = before
    rims: dict[tuple[str, str], list[str]] = {}
    for term in terms:
        names = names_in(term)
        if term.head == "PointLiesOnCircle" and len(set(names)) == len(names) == 2:
            rims.setdefault((names[1], str(term.args[-1].args[1:])), []).append(names[0])
    rings = []
    for (center, _), rim in rims.items():
        known = [name for name in rim if {name, center} <= points.keys()]
        radii = [abs(drawing.direction((center, name))) for name in known]
        rings.append(Ring(center, tuple(dict.fromkeys(rim)), statistics.median(radii or [0.0])))
    return Problem(points=points, lines=tuple(drawing.lines), circles=tuple(rings))


def _is_straight(drawing: Drawing, run: Run) -> bool:
    if not drawing.placed(*run):
        return True
    start, *middle, end = drawing.at(run)
    limit = BELIEVABLE * min(1, 2 / max(len(middle), 1))
    return all(abs(plane.along(spot, start, end).imag) < limit for spot in middle)
