"""Whether pieces fit in what they are cut from, which their areas alone do not tell."""

from __future__ import annotations

import math
from fractions import Fraction

from geotrace.algebra.expression import (
    Expression,
    Measure,
    Number,
    Part,
    apply,
    evaluate,
    is_constant,
)
from geotrace.algebra.units import LENGTH, bare, size_of, units_in
from geotrace.figure.facts import Equation
from geotrace.language.discourse import Discourse, require
from geotrace.language.things.bodies import kind_of, name_for

# How many times each attribute goes into a thing's extent.
_ACROSS = {"side": 1, "length": 1, "width": 1, "height": 1, "diameter": 1, "radius": 2}


def extents_of(state: Discourse, part: Part) -> list[float]:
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
    extents = sorted((extents_of(state, part) for part in shapes), key=math.prod)
    if all(extents) and any(piece > whole for piece, whole in zip(*extents, strict=True)):
        state.warn("The piece does not fit squarely in what it is cut from.")
    elif all(extents) and _is_cut_from_the_smaller(state, shapes):
        state.warn("The piece is larger than what it is cut from.")
    elif all(extents) and [kind_of(state, part) for part in shapes].count("circle") == 1:
        circle, other = sorted(shapes, key=lambda part: kind_of(state, part) != "circle")
        across, sides = extents_of(state, circle)[0], extents_of(state, other)
        if sides[0] * (1 + 1e-9) < across < math.hypot(*sides) * (1 - 1e-3):
            state.warn("Neither of the two shapes fits in the other.")


def _is_cut_from_the_smaller(state: Discourse, shapes: list[Part]) -> bool:
    """Whether the first of two shapes "is cut from" the second, though it is the larger."""
    if [phrase.head for phrase in state.phrases] != [kind_of(state, part) for part in shapes]:
        return False
    before = state.words[: state.phrases[1].start][-3:]
    is_cut = before in (("is", "cut", "from"), ("is", "remove", "from"))
    return is_cut and extents_of(state, shapes[0]) > extents_of(state, shapes[1])


def check_whole_number(state: Discourse, floor: Part, coverage: Expression) -> None:
    """Warn unless what is paid for by the tin or the bag plainly comes to whole ones."""
    sides = extents_of(state, floor) if kind_of(state, floor) != "circle" else []
    area = Measure("area", (floor,))
    given = [f.right for f in state.facts if isinstance(f, Equation) and f.left == area]
    sides = sides or [evaluate(bare(size, {})) for size in given[:1] if is_constant(size)]
    count = math.prod(sides) / evaluate(bare(coverage, {}))
    if not sides or not math.isclose(count, round(count)):
        state.warn("A part of a tin or a bag was taken to cost that part of its price.")


def check_cuts(state: Discourse, piece: Part, whole: Part) -> None:
    """Warn unless whole pieces, all laid one way, use up all of a sheet."""
    pieces, sheet = extents_of(state, piece), extents_of(state, whole)
    if not (pieces and sheet and _use_it_up(pieces, sheet)):
        state.warn("The pieces were counted by their area, and may not fit side by side.")


def most_that_fit(state: Discourse, piece: Part, whole: Part) -> int | None:
    """How many whole pieces come out of a sheet, where they leave some of it over."""
    pieces, sheet = extents_of(state, piece), extents_of(state, whole)
    if not (pieces and sheet) or kind_of(state, whole) == "circle" or _use_it_up(pieces, sheet):
        return None
    return max(
        math.prod(math.floor(b / a + 1e-9) for a, b in zip(way, sheet, strict=True))
        for way in (pieces, pieces[::-1])
    )


def _use_it_up(pieces: list[float], sheet: list[float]) -> bool:
    return any(
        all(math.isclose(b / a, round(b / a)) for a, b in zip(way, sheet, strict=True))
        for way in (pieces, pieces[::-1])
    )


def common_measure(state: Discourse, floor: Part) -> Expression:
    """The side of the largest square tile that covers a floor with none cut."""
    sides = [Fraction(side).limit_denominator(10**4) for side in extents_of(state, floor)]
    given = [fact.right for fact in state.facts if isinstance(fact, Equation)]
    units = list(units_in(given, LENGTH))
    require(sides and len(given) == 2 and all(size_of(unit.symbol) for unit in units))
    scale = math.lcm(*(side.denominator for side in sides))
    side = Fraction(math.gcd(*(int(side * scale) for side in sides)), scale)
    return (
        apply("*", Number(side / size_of(units[-1].symbol)), units[-1]) if units else Number(side)
    )
