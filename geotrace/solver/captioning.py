"""A problem's facts as the marks and the writing of its figure."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from geotrace.algebra.expression import Expression, Measure, Operation, is_constant, number, walk
from geotrace.exports.placing import Sheet
from geotrace.figure.facts import Equation, Relation
from geotrace.figure.figure import Figure, Mark, Text, TextRole
from geotrace.figure.geometry import Box, Point, Segment
from geotrace.figure.problem import Run
from geotrace.solver.derivation.quantities import number_label
from geotrace.solver.resolved import Premise

# The size of the writing, in pixels.
WRITING = 17.0
# A point this near to a line, in pixels, is on it.
ON_THE_LINE = 2.0
# More ticks, arcs or arrows than this cannot be told apart.
MAX_COUNT = 3
# The relations whose right angles, and whose equal parts, a textbook marks.
_SQUARED = ("", "perpendicular", "right", "rectangle", "square")
_TICKED = ("", "midpoint", "isosceles", "bisects")


def measured_segments(premises: Sequence[Premise]) -> list[Run]:
    """The segments whose lengths are given."""
    return [names for names, _, _ in _measures(premises) if len(names) == 2]


def marks_of(premises: Sequence[Premise], lines: list[Run]) -> Iterator[Mark]:
    """Boxes, ticks, arcs and arrows for what the facts state."""
    groups: dict[str, list[list[Run]]] = {"tick": [], "angle": [], "parallel": []}
    for premise in premises:
        fact, source = premise.fact, getattr(premise.source.fact, "kind", "")
        if isinstance(fact, Relation) and fact.kind == source == "parallel":
            _join(groups["parallel"], [part.points for part in fact.args])
        elif isinstance(fact, Relation) and fact.kind == "perpendicular" and source in _SQUARED:
            yield from _box(fact.args[0].points, fact.args[1].points, lines)
        elif isinstance(fact, Equation) and source in _TICKED:
            pair = [_names(side) for side in (fact.left, fact.right)]
            if len(pair[0]) == len(pair[1]) > 0:
                _join(groups["tick" if len(pair[0]) == 2 else "angle"], pair)
    for names, value, _ in _measures(premises):
        if len(names) == 3 and value == number(90):
            yield Mark("right_angle", names)
    for kind, found in groups.items():
        for count, group in enumerate(found[:MAX_COUNT], 1):
            yield from (Mark(kind, names, count) for names in group if len(names) > 1)  # type: ignore[arg-type]


def _join(groups: list[list[Run]], pair: list[Run]) -> None:
    pair = [min(names, names[::-1]) for names in pair]
    if (group := next((g for g in groups if set(g) & set(pair)), None)) is None:
        groups.append(pair)
    else:
        group += [names for names in pair if names not in group]


def _box(first: Run, second: Run, lines: list[Run]) -> Iterator[Mark]:
    one, other = (next((r for r in lines if set(p) <= set(r)), p) for p in (first, second))
    if len(shared := set(one) & set(other)) == 1 and len(first) == len(second) == 2:
        start, end = (next(name for name in ends if name not in shared) for ends in (first, second))
        yield Mark("right_angle", (start, *shared, end))


def _names(side: Expression) -> Run:
    """The points of a plain length or angle."""
    is_plain = isinstance(side, Measure) and side.kind in ("length", "angle")
    names = side.args[0].points if isinstance(side, Measure) and is_plain else ()
    return names if len(names) > 1 else ()


def _measures(premises: Sequence[Premise]) -> Iterator[tuple[Run, Expression, str]]:
    """Each length or angle that is given a value, and whether as a `reflex` one or a `diameter`."""
    seen = set()
    for premise in premises:
        fact, source = premise.fact, premise.source.fact
        if not (isinstance(fact, Equation) and isinstance(source, Equation)):
            continue
        side, how = fact.left, ""
        if isinstance(side, Operation) and (side.op, side.args[0]) == ("-", number(360)):
            side, how = side.args[1], "reflex"
        elif isinstance(side, Operation) and getattr(source.left, "kind", "") == "diameter":
            side, how = side.args[-1], "diameter"
        names = _names(side)
        key = min(names, names[::-1]), how
        if names and key not in seen and not any(isinstance(n, Measure) for n in walk(fact.right)):
            seen.add(key)
            yield names, fact.right, how


def with_measures(
    figure: Figure,
    premises: Sequence[Premise],
    at: Mapping[str, Point],
    unit: str | None,
    numbered: Mapping[str, Run],
) -> Figure:
    """The figure with each given length and angle, and the names of the `numbered` angles, written
    where there is room."""
    spelt = {point.position: point for point in figure.points}
    measures = [m for m in _measures(premises) if len(m[0]) == 2 or m[1] != number(90)]
    halves = (Segment(at[ends[0]], at[ends[1]]) for ends, _, how in measures if how == "diameter")
    diameters = [Segment(half.at(-1), half.end) for half in halves]
    figure = replace(figure, segments=(*figure.segments, *diameters))
    bare = {corner: name for name, corner in numbered.items() if name.isdigit()}
    if not measures and not bare:
        return figure
    sheet = Sheet(figure, WRITING)

    def write(text: str, names: Run, spots: list[Point], role: TextRole = "measure") -> None:
        named = tuple(spelt[at[name]].name for name in names)
        sheet.write(Text(text, Box(0, 0, 0, 0), role, named), spots)

    for names, value, how in sorted(measures, key=lambda measure: -len(measure[0])):
        text, points = number_label(value), [at[name] for name in names]
        if len(names) == 2:
            side = Segment(points[0], points[1])
            text += f" {unit}" * bool(unit and is_constant(value))
            if not how and _is_divided(side, figure) and all(spelt[p].labelled for p in points):
                text = f"{''.join(sorted(spelt[point].name for point in points))} = {text}"
            spots = sheet.beside(text, Segment(side.at(-1), side.end) if how else side)
        else:
            is_sum = isinstance(value, Operation) and value.op in "+-"
            text = f"({text})°" if is_sum else text + "°" * is_constant(value)
            if name := bare.pop(names, None) or bare.pop(names[::-1], None):
                text = f"∠{name} = {text}"
            spots = sheet.within(text, points, how == "reflex")
        write(text, () if how else names, spots)
    for corner, name in bare.items():
        write(name, corner, sheet.within(name, [at[point] for point in corner]), "angle_name")
    return sheet.figure


def _is_divided(side: Segment, figure: Figure) -> bool:
    """Whether a lettered point lies within a side, so that a bare length could be a part's."""
    inner = (
        p.position for p in figure.points if p.labelled and p.position not in (side.start, side.end)
    )
    return any(side.distance_to(point) < ON_THE_LINE for point in inner)
