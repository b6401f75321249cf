"""A segment that cuts a polygon's area in half, whose ends may be placed only by later words."""

from __future__ import annotations

from geotrace.algebra.expression import Measure, Part, apply, length
from geotrace.figure.facts import parts_of
from geotrace.language.chart import rule
from geotrace.language.discourse import Discourse, Predicate, Things, ends_of, only, part_of

HALVED = "halved area"
PIECES = "part*|region*|piece*|triangle*|figure*"


@rule("predicate", f"divide|cut <polygon> in {PIECES} of|with equal|same area", cost=-0.2)
@rule("predicate", "bisect area of <polygon>", "divide|cut area of <polygon> in half", cost=-0.2)
def _halves(state: Discourse, polygons: Things) -> Predicate:
    area = Measure("area", (part_of(only(polygons), "polygon"),))
    return lambda state, lines: state.owe(HALVED, length(*ends_of(only(lines))), area)


def halve(state: Discourse) -> None:
    """State that the piece on one side of each such segment is half of its polygon."""
    while debt := state.owed(HALVED):
        cutter, polygon = (next(parts_of(value)) for value in debt.values)
        outline = list(polygon.names)
        for name in (name for name in cutter.names if name not in polygon.names):
            if not (side := state.side_with(name, polygon)):
                return
            outline.insert(outline.index(side.names[0]) + 1, name)
        first, last = sorted(map(outline.index, cutter.names))
        piece = min(outline[first : last + 1], outline[last:] + outline[: first + 1], key=len)
        if len(piece) < 3:
            return
        half = Measure("area", (Part("polygon", tuple(piece)),))
        state.equate(debt.values[1], apply("*", 2, half))
        state.repay(HALVED)
