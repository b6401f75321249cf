"""A sheet that is drawn as it is left, when a corner or a notch has been cut from it."""

from __future__ import annotations

from geotrace.algebra.expression import length
from geotrace.figure import plane
from geotrace.figure.shapes import polygon_outlines
from geotrace.language.chart import rule
from geotrace.language.discourse import Discourse, Things, only, part_of, require
from geotrace.language.measures import Values
from geotrace.language.things.owners import FIGURE
from geotrace.language.uses.ledger import measure

_PIECE = "{[one] corner ; notch ; <_polygon_phrase> [notch]}"
_PLACE = "[[middle of] [one] [upper|lower|top|bottom] side|edge|corner of]"
_FROM = f"[away] off|from|of {_PLACE} <_polygon_phrase>"
_REST = "{remaining <_region_phrase> ; <_region_phrase> [it] {remain ; is left}}"


@rule(
    "clause", f"{_PIECE} is cut|remove {_FROM}", f"{_PIECE} is remove <_polygon_phrase>", cost=-0.5
)
@rule("clause", f"cut|remove {_PIECE} {_FROM}", cost=-0.5)
def _notched(state: Discourse) -> None:
    kinds = [phrase.head for phrase in state.phrases if phrase.start in state.span]
    require(state.drawing.points and not (state.drawing.rings or state.names))
    require(kinds[-1] in ("rectangle", "square") and state.counts.keys().isdisjoint(state.span))
    outline = only(polygon_outlines(state.drawing.working))
    require(len(outline) > 4)
    require(state.says("remaining", "remain", "left", "leave") and len(state.drawing.regions) < 2)
    state.owe("notch")
    if kinds[:-1] == ["square"]:
        spots = state.drawing.working.at(outline)
        turns = [plane.turn(*corner) > 0 for corner in plane.corners(spots)]
        is_usual = 2 * sum(turns) > len(turns)
        for corner, turn in zip(plane.corners(outline), turns, strict=True):
            if turn != is_usual:
                state.equate(length(*corner[:2]), length(*corner[1:]), because="sides of a square")


@rule("fragment", "leave <polygon>", cost=-0.2)
def _leaves(state: Discourse, things: Things) -> None:
    outline = only(polygon_outlines(state.drawing.working))
    require({*part_of(only(things), "polygon").names} == {*outline} and state.repay("notch"))


def _rest_rule(size: str) -> None:
    @rule("simple", f"{size} of {_REST}", cost=-0.4)
    def of_the_rest(state: Discourse) -> Values:
        require(state.repay("notch"))
        return [measure(state, size, FIGURE)]


_rest_rule("area")
_rest_rule("perimeter")
