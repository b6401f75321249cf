"""A fold that is told only by the point that it takes onto another, with no picture."""

from __future__ import annotations

from dataclasses import replace

from geotrace.algebra.expression import length
from geotrace.language.chart import rule
from geotrace.language.discourse import Discourse, Locus, Things, only, require, segment


@rule("line", "crease", cost=-0.2)
def _the_crease(state: Discourse) -> Things:
    """Each of its points is as far from the point that moves as from where that falls."""
    if known := [link for link in state.links if isinstance(link, Locus)]:
        return known
    motion = only(state.motions)
    require(motion.kind == "fold" and motion.images and not motion.axis)
    require(not state.drawing.points and not state.links)

    def admit(state: Discourse, points: tuple[str, ...]) -> None:
        state.equate(*(length(points[-1], name) for name in motion.images[0]))
        axis = segment(*points[:2]) if points[1:] and motion.images[1:] else None
        state.motions = (replace(only(state.motions), axis=axis, is_stated=True),)

    state.links = (Locus(admit),)
    return [only([link for link in state.links if isinstance(link, Locus)])]
