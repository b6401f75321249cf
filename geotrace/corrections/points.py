"""Add and remove a figure's points, and change their letters."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import replace
from itertools import count

from geotrace.corrections import statements
from geotrace.errors import FactError
from geotrace.figure import incidence
from geotrace.figure.facts import Fact, parts_of
from geotrace.figure.figure import Doubt, Figure, NamedPoint, Rulings, Text
from geotrace.figure.geometry import Arc, Circle, Point
from geotrace.figure.lettering import COINED, renamed
from geotrace.figure.statement import edited, facts_in


def places(figure: Figure) -> dict[str, Point]:
    return {point.name: point.position for point in figure.points}


def next_name(*figures: Figure) -> str:
    """The P1, P2, … that comes after all those in use."""
    names = [name for figure in figures for name in places(figure) if COINED.fullmatch(name)]
    return f"P{1 + max((int(name[1:]) for name in names), default=0)}"


def added(figure: Figure, name: str, at: tuple[float, float], labelled: bool = True) -> Figure:
    if name in places(figure):
        raise FactError(f"the figure has a point {name} already")
    if labelled and not (at[0] <= figure.width and at[1] <= figure.height):
        raise FactError(f"the picture is only {figure.width} × {figure.height} pixels")
    for point in figure.points if labelled else ():
        if math.dist(point.position, at) <= incidence.tolerance(figure):
            raise FactError(f"{point.name} is there already; say {point.name} is {name}")
    new = NamedPoint(name, *at, labelled=labelled and not COINED.fullmatch(name))
    letters = tuple(item for item in figure.rulings.letters if item[1] != name)
    rulings = replace(figure.rulings, letters=letters)
    return replace(figure, points=(*figure.points, new), rulings=rulings)


def removed(figure: Figure, name: str) -> Figure:
    """The figure without a point, and without all that is said or written of it."""
    figure = statements.without(figure, lambda fact: name in _points_in(fact))
    letters = tuple(item for item in figure.rulings.letters if item[0] != name)
    return replace(
        figure,
        points=tuple(point for point in figure.points if point.name != name),
        texts=tuple(text for text in figure.texts if name not in text.points),
        marks=tuple(mark for mark in figure.marks if name not in mark.points),
        rulings=replace(figure.rulings, letters=letters),
    )


def without_strays(figure: Figure, was: Figure) -> Figure:
    """Drop the points with no letter that were there only for lines which have gone."""
    named = {n for text in figure.facts for fact in facts_in(text) for n in _points_in(fact)}
    for point in figure.points:
        is_spare = not point.labelled and point.name not in named
        if is_spare and _has_a_reason(was, point) and not _has_a_reason(figure, point):
            figure = removed(figure, point.name)
    return figure


def _has_a_reason(figure: Figure, point: NamedPoint) -> bool:
    """Whether a point is an end, a crossing or a centre."""
    reach, at = incidence.tolerance(figure), point.position
    curves: list[Circle | Arc] = [*figure.circles, *figure.arcs]
    through = [s for s in figure.segments if s.distance_to(at) <= reach]
    rims = [c for c in curves if abs(math.dist(at, c.center) - c.radius) <= reach]
    ends = [end for segment in through for end in (segment.start, segment.end)]
    return (
        len(through) + len(rims) > 1
        or any(isinstance(curve, Arc) for curve in rims)
        or any(math.dist(at, spot) <= reach for spot in (*ends, *(c.center for c in curves)))
    )


def lettered(figure: Figure, old: str, new: str) -> tuple[Figure, dict[str, str]]:
    """Give a point a letter, and say whose names changed. Another point that had the letter takes
    this one's old name."""
    names = {old: new} | ({new: old} if new in places(figure) else {})
    figure = with_names(figure, names)
    rulings = replace(
        figure.rulings,
        letters=tuple(item for item in figure.rulings.letters if new not in item),
        fixed=tuple(dict.fromkeys([*figure.rulings.fixed, new])),
    )
    return replace(figure, rulings=rulings), names


def unlettered(figure: Figure, name: str) -> tuple[Figure, dict[str, str]]:
    if not any(point.name == name and point.labelled for point in figure.points):
        raise FactError(f"{name} has no letter in the picture")
    names = {name: next_name(figure)}
    return with_names(figure, names), names


def with_names(figure: Figure, names: Mapping[str, str]) -> Figure:
    """The figure with other names for some points, wherever they stand."""

    def run(old: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(names.get(name, name) for name in old)

    def said(texts: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(new for text in texts for new in edited(text, lambda f: renamed(f, names)))

    def written(text: Text) -> Text:
        if text.role == "label" and text.points and (old := text.points[0]) in names:
            text = replace(text, text=names[old] + "".join(text.text.partition("(")[1:]))
        return replace(text, points=run(text.points))

    points = tuple(
        replace(p, name=names[p.name], labelled=not COINED.fullmatch(names[p.name]))
        if p.name in names
        else p
        for p in figure.points
    )
    bare = {(point.name,) for point in points if not point.labelled}
    texts = map(written, figure.texts)
    rulings = figure.rulings
    return replace(
        figure,
        points=points,
        facts=said(figure.facts),
        texts=tuple(t for t in texts if not (t.role == "label" and t.points in bare)),
        marks=tuple(replace(mark, points=run(mark.points)) for mark in figure.marks),
        doubts=tuple(Doubt(said((d.fact,))[0], said(d.alternatives)) for d in figure.doubts),
        rulings=Rulings(
            tuple(item for item in rulings.letters if item[0] not in names),
            run(rulings.fixed),
            said(rulings.denied),
            rulings.firm,
            tuple((names.get(a, a), names.get(b, b)) for a, b in rulings.joined),
        ),
    )


def named_like(figure: Figure, other: Figure) -> Figure:
    """Of two readings of a picture, the first with the second's names for points with no letter."""
    free = {point.name: point.position for point in other.points if not point.labelled}
    spare, names = count(int(next_name(figure, other)[1:])), {}
    for point in (point for point in figure.points if not point.labelled):
        gaps = {name: math.dist(spot, point.position) for name, spot in free.items()}
        name = min(gaps, key=gaps.__getitem__, default="")
        if name and gaps[name] <= 2 * incidence.tolerance(other):
            del free[name]
        else:
            name = f"P{next(spare)}"
        names[point.name] = name
    return with_names(figure, names)


def _points_in(fact: Fact) -> set[str]:
    return {name for part in parts_of(fact) for name in part.points}
