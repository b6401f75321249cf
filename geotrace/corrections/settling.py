"""Make a figure's facts the very ones that its answer rests on."""

from __future__ import annotations

import re
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace

from geotrace.corrections.showing import Showing
from geotrace.errors import FactError
from geotrace.figure.facts import Equation, Fact, parts_of
from geotrace.figure.figure import Doubt, Figure
from geotrace.figure.grammar import parse_facts
from geotrace.figure.lettering import renamed
from geotrace.figure.statement import facts_in
from geotrace.solver.solution import Solution

_MATCHED = re.compile(r"(\S+) is the point that was read as (\S+)")


def firm(figure: Figure) -> Figure:
    """The figure once a user has checked its facts: none is read otherwise, or left out."""
    return replace(figure, doubts=(), rulings=replace(figure.rulings, firm=True))


def second_readings(figure: Figure, solution: Solution) -> list[str]:
    """The alternatives to a figure's doubtful facts that a solution has taken in their place."""
    listed = [each.fact for each in solution.facts if each.origin == "assumed"]
    names = dict(_matched(solution))
    used: list[Fact] = []
    for text in listed:
        with suppress(FactError):
            used += [renamed(fact, names) for fact in parse_facts(text)]
    return [
        other
        for doubt in figure.doubts
        if not all(fact in used for fact in facts_in(doubt.fact))
        for other in doubt.alternatives
        if all(fact in used for fact in facts_in(other))
    ]


def letters_moved(solution: Solution) -> list[str]:
    """The corrections that put a picture's letters where a solution has taken them to be."""
    return [f"{read} is {letter}" for letter, read in _matched(solution)]


def _matched(solution: Solution) -> list[tuple[str, str]]:
    """Each letter that a solution has placed, and the name that its point was read with."""
    matches = (_MATCHED.fullmatch(each.fact) for each in solution.facts)
    return [(match[1], match[2]) for match in matches if match]


def reread(figure: Figure, readings: Collection[str]) -> Figure:
    """The figure with these alternatives as its facts, and the facts as their alternatives."""
    for doubt in figure.doubts:
        new = next((other for other in doubt.alternatives if other in readings), None)
        if new is None or doubt.fact not in figure.facts:
            continue
        was, now = (facts_in(text, keep_units=True)[0] for text in (doubt.fact, new))
        writing = Showing(figure).writing_of(was)
        part = next(parts_of(now), None) if isinstance(now, Equation) else None
        place = part.points if part and part.kind in ("segment", "angle") else ()
        others = (doubt.fact, *(other for other in doubt.alternatives if other != new))
        figure = replace(
            figure,
            facts=tuple(new if fact == doubt.fact else fact for fact in figure.facts),
            texts=tuple(replace(t, points=place) if t is writing else t for t in figure.texts),
            doubts=tuple(Doubt(new, others) if each is doubt else each for each in figure.doubts),
        )
    return figure
