"""Whether pieces fit in what they are cut from, which their areas alone do not tell."""

from __future__ import annotations

import math

from geotrace.algebra.expression import Part, evaluate, is_constant
from geotrace.algebra.units import bare
from geotrace.figure.facts import Equation
from geotrace.language.discourse import Discourse
from geotrace.language.things.bodies import kind_of, name_for

# How many times each attribute goes into a thing's extent.
_ACROSS = {"side": 1, "length": 1, "width": 1, "height": 1, "diameter": 1, "radius": 2}


def _extents(state: Discourse, part: Part) -> list[float]:
    """The two extents of a rectangle, a square or a circle, if numbers give them outright."""
    kind, found = kind_of(state, part), []
    for fact in state.facts:
        if isinstance(fact, Equation) and is_constant(fact.right):
            words, _, owner = state.labels.get(fact.left, "").partition(" of ")
            times = max((_ACROSS.get(word, 0) for word in words.split()), default=0)
            if times and owner == name_for(state, part):
                found.append(times * evaluate(bare(fact.right, {})))
    found = found[:1] * 2 if kind in ("square", "circle") else found * (kind == "rectangle")
    return sorted(found) if len(found) == 2 and min(found) > 0 else []


def check_room(state: Discourse, shapes: list[Part]) -> None:
    """Warn unless the smaller of two shapes fits in the larger."""
    extents = sorted((_extents(state, part) for part in shapes), key=math.prod)
    if all(extents) and any(piece > whole for piece, whole in zip(*extents, strict=True)):
        state.warn("The piece does not fit squarely in what it is cut from.")


def check_cuts(state: Discourse, piece: Part, whole: Part) -> None:
    """Warn unless whole pieces, all laid one way, use up all of a sheet."""
    pieces, sheet = _extents(state, piece), _extents(state, whole)
    fits = bool(pieces and sheet) and any(
        all(math.isclose(b / a, round(b / a)) for a, b in zip(way, sheet, strict=True))
        for way in (pieces, pieces[::-1])
    )
    if not fits:
        state.warn("The pieces were counted by their area, and may not fit side by side.")
