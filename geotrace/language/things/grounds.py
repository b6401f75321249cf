"""What the shading stands for where the words do not say: what is left, a path, a holed thing."""

from __future__ import annotations

from itertools import pairwise

from geotrace.algebra.expression import Part
from geotrace.algebra.units import UNITS
from geotrace.figure import outlines
from geotrace.language.discourse import Discourse
from geotrace.language.lexicon import COLOURS
from geotrace.language.phrases import Phrase

# Shading fills a face if their areas differ by under this share, as its lines take some of it.
FILLED = 0.12
_PATHS = ("path", "pathway", "footpath", "walkway", "sidewalk", "road", "border")


def is_all_that_is_left(state: Discourse) -> bool:
    """Whether the shading is the one shape that is drawn in solid lines, and most of the figure:
    what was cut away is then dashed, or not drawn at all."""
    drawing, sizes = state.drawing.working, []
    for solid in (True, False):
        edges = [*outlines.straight_edges(drawing, solid), *outlines.curved_edges(drawing)]
        sizes.append(
            [a for f in outlines.faces(drawing, edges) if (a := outlines.enclosed(drawing, f)) > 0]
        )
    shaded = outlines.shaded_area(state.drawing.regions)
    is_filled = len(sizes[0]) == 1 and abs(shaded / sizes[0][0] - 1) < FILLED
    is_notched = len(sizes[1]) > 1 or state.drawing.is_reflex_sector
    is_the_piece = state.says("shaded", "this", *COLOURS)
    return is_filled and is_notched and not is_the_piece and shaded > sum(sizes[1]) / 2


def pick_ground(state: Discourse, phrase: Phrase) -> Part | None:
    """The shaded or the unshaded part, for a thing whose path or hole only the picture measures."""
    regions, noun = state.drawing.regions, phrase.nouns[0]
    is_measured = any(word[0].isdigit() and unit in UNITS for word, unit in pairwise(state.words))
    if not regions or is_measured or noun == "hole" or len({r.color for r in regions}) > 1:
        return None
    is_holed = len(regions) == 1 and bool(regions[0].holes)
    if state.says("hole") and is_holed:
        return Part("shaded")
    if not state.says(*_PATHS):
        return None
    drawing = state.drawing.working
    edges = [*outlines.straight_edges(drawing), *outlines.curved_edges(drawing)]
    wholes = [outlines.enclosed(drawing, loop) for loop in outlines.outlines(drawing, edges)]
    # A path that crosses a field is the lesser part of it, and parts it.
    is_crossed = len(regions) > 1 and 2 * outlines.shaded_area(regions) > sum(wholes[:1])
    if not (is_holed or is_crossed):
        return None
    part = Part("shaded" if (noun in _PATHS) == is_holed else "unshaded")
    state.warn(f"“The {noun}” was taken to be the {part.kind} part.")
    return part
