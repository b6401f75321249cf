"""A fold that is told only by the point that it takes onto another, with no picture."""

from __future__ import annotations

from geotrace.algebra.expression import length
from geotrace.language.chart import rule
from geotrace.language.discourse import Discourse, Locus, Things, name_of, only, require

CREASE = "crease"


@rule(
    "clause",
    "{it ; paper ; <_polygon_phrase>} is fold [,] <point> fall on|with|at <point>",
    "fold {it ; paper ; <_polygon_phrase>} [,] <point> fall on|with|at <point>",
    cost=-0.3,
)
def _folded_onto(state: Discourse, moved: Things, target: Things) -> None:
    names = name_of(only(moved)), name_of(only(target))
    require(not state.drawing.points and state.says(CREASE) and not state.links)
    require(any(set(names) <= set(polygon.names) for polygon in state.polygons))

    def admit(state: Discourse, points: tuple[str, ...]) -> None:
        state.equate(*(length(points[-1], name) for name in names))

    state.links = (Locus(admit),)


@rule("line", CREASE, cost=-0.2)
def _the_crease(state: Discourse) -> Things:
    return [only([link for link in state.links if isinstance(link, Locus)])]
