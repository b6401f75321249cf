"""Drawn figures that are made of pieces, or of two halves that mirror each other."""

from __future__ import annotations

from itertools import combinations

from geotrace.algebra.expression import Expression, apply, length
from geotrace.figure import outlines, plane
from geotrace.language.chart import rule
from geotrace.language.discourse import (
    Discourse,
    Predicate,
    Things,
    ends_of,
    only,
    require,
    segment,
)
from geotrace.language.equations import state_equal
from geotrace.language.measures import Values, total
from geotrace.language.uses.ledger import SEAMS

# A point is another's mirror image if it is drawn within this share of the figure's size of it.
MIRRORED = 0.05
OUTLINE = "[total|combined] perimeter [of <thing>]"


def _seams(state: Discourse) -> Expression:
    """What joining the pieces takes from their perimeters, or cutting them apart adds: each inner
    line twice."""
    if not state.drawing.points:
        require(any(body.count for body in state.bodies.values()))
        state.owe("seams")
        return SEAMS.of(state)
    drawing = state.drawing.working
    edges = [*outlines.straight_edges(drawing), *outlines.curved_edges(drawing)]
    loops = outlines.outlines(drawing, edges)
    require(len(loops) == 1)
    rim = {frozenset((edge.start, edge.end)) for edge in loops[0] if edge.circle is None}
    inner = [e for e in edges if e.circle is None and frozenset((e.start, e.end)) not in rim]
    require(inner)
    state.warn("Every line inside the figure was taken to be a join or a cut.")
    return apply("*", 2, total([length(edge.start, edge.end) for edge in inner]))


@rule("clause", f"{OUTLINE} [has|is] increase|decrease by [total of] <value>")
def _changed_by_seams(state: Discourse, _: Things | None, amount: Values) -> None:
    state_equal(state, _seams(state), only(amount))


@rule("clause", f"[by] how_many [<unit>] [has|is] {OUTLINE} [has|is] increase|decrease")
def _ask_for_seams(state: Discourse, unit: Expression | None, _: Things | None) -> None:
    state.ask(_seams(state), unit)


rule(
    "fragment",
    "compare to|with [original] [<thing>]",
    cost=0.6,
)(lambda state, *_: require(state.says("increase", "decrease") and state.says("perimeter")))


@rule("predicate", "is axis|line of symmetry [of|for <thing>]")
def _is_axis(state: Discourse, _: Things | None) -> Predicate:
    def say(state: Discourse, lines: Things) -> None:
        axis, spots = ends_of(only(lines)), state.drawing.working.spots
        require(state.drawing.has(*axis))
        start, end = (spots[name] for name in axis)
        reach, pairs = MIRRORED * state.drawing.working.size, []
        for first, second in combinations(sorted(spots.keys() - set(axis)), 2):
            image = 2 * plane.foot(spots[first], start, end) - spots[first]
            if abs(image - spots[second]) < reach < abs(image - spots[first]):
                pairs.append((first, second))
        require(pairs)
        for first, second in pairs:
            state.relate("perpendicular", segment(first, second), segment(*axis))
            state.equate(length(axis[0], first), length(axis[0], second))

    return say
