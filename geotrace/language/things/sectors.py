"""Sectors that the picture shows: several of a kind, or a circle's equal parts."""

from __future__ import annotations

from itertools import pairwise

from geotrace.algebra.expression import Part, angle, apply, number
from geotrace.figure import plane
from geotrace.language.discourse import Discourse, require
from geotrace.language.phrases import Phrase

# An arc may be meant as a quarter circle if it is drawn within this many degrees of one, and a
# circle's parts as equal if each is within this many of its share.
LOOKS_QUARTER, LOOKS_EVEN = 15.0, 5.0


def drawn_sectors(state: Discourse, phrase: Phrase) -> list[Part]:
    """The sector of each arc, or of each that is a quarter circle, from left to right."""
    drawing, spots, found = state.drawing, state.drawing.working.spots, []
    for ring in sorted(drawing.rings, key=lambda ring: spots[ring.center].real):
        for first, last in ring.ink if len(ring.points) > 1 else ():
            tips = (spots[ring.center] + ring.radius * plane.towards(d) for d in (first, last))
            start, end = (min(ring.points, key=lambda n: abs(spots[n] - tip)) for tip in tips)
            is_quarter = abs(last - first - 90) < LOOKS_QUARTER
            is_minor = last - first < 180 - LOOKS_QUARTER
            if start != end and (is_quarter if phrase.head == "quadrant" else is_minor):
                found.append(Part("sector", (start, ring.center, end)))
    require(len(found) > 1 and phrase.count in (None, len(found)))
    for sector in found if phrase.head == "quadrant" else ():
        state.equate(angle(*sector.names), number(90))
    return found


def state_equal_parts(state: Discourse) -> None:
    """A circle that is said to be in so many equal parts, and is drawn so, has equal angles."""
    drawing, words = state.drawing, state.words
    pairs = enumerate(pairwise(words))
    places = [at for at, pair in pairs if pair in (("equal", "part"), ("equal", "sector"))]
    if len(places) != 1 or len(drawing.rings) != 1 or drawing.rings[0].ink:
        return
    ring, before = drawing.rings[0], words[places[0] - 1]
    count = state.counts.get(places[0]) or (int(before) if before.isdecimal() else 0)
    ends = [name for name in ring.points if drawing.joins(ring.center, name)]
    ends.sort(key=lambda name: drawing.direction(ring.center, name))
    corners = [(a, ring.center, b) for a, b in plane.sides(ends)]
    if count == len(ends) > 2 and all(
        abs(drawing.angle(*corner) - 360 / count) < LOOKS_EVEN for corner in corners
    ):
        for corner in corners[1:]:
            state.equate(angle(*corner), apply("/", 360, count))
