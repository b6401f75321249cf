"""The largest shape of a kind that fits in another, and the smallest that holds it."""

from __future__ import annotations

from dataclasses import dataclass

from geotrace.algebra.expression import Measure, Part, apply
from geotrace.language.chart import rule
from geotrace.language.discourse import Discourse, Things, only, require
from geotrace.language.equations import state_equal
from geotrace.language.phrases import Phrase
from geotrace.language.things.attributes import attribute_of
from geotrace.language.things.bodies import body_of, kind_of, name_for
from geotrace.language.things.owners import embody
from geotrace.language.uses.fitting import extents_of
from geotrace.language.uses.ledger import REST, measure, regions, settle

FITTED = (
    "[it] [is] [cut|draw|remove|fit|inscribed_in|make] [{from ; in ; on ; inside ; out of ; of}]"
)


@dataclass(frozen=True)
class _Fitted:
    """Notes that a shape has been given its size."""

    part: Part


# These are whole things, so that a size which follows is that of the outer shape.
@rule("thing", f"largest|biggest [possible] <polygon> {FITTED} <thing>", cost=-0.1)
@rule("thing", f"largest|biggest [possible] <circle> {FITTED} <thing>", cost=-0.1)
def _largest_within(state: Discourse, inner: Things, outer: Things) -> Things:
    within, around = embody(state, only(inner), "area"), embody(state, only(outer), "area")
    if around == within:  # "…from this piece of paper"
        around = only([part for part in regions(state) if part != within])
        state.caveats = tuple(c for c in state.caveats if name_for(state, within) not in c)
    _fit(state, within, around)
    return [state.mention(within)]


def _fit(state: Discourse, within: Part, around: Part) -> None:
    kinds = kind_of(state, within), kind_of(state, around)
    state.links += (_Fitted(within),)
    if kinds == ("semicircle", "rectangle"):
        _fit_a_semicircle(state, within, around)
    elif kinds == ("rhombus", "circle"):
        for diagonal in attribute_of(state, Phrase("diagonal", plural=True), [within]):
            why = "the diagonals of the largest rhombus in a circle are diameters"
            state_equal(state, diagonal, measure(state, "diameter", around), why)
    elif kinds == ("triangle", "semicircle"):
        why = "the largest triangle stands on the diameter and reaches the top of the arc"
        state_equal(state, measure(state, "base", within), measure(state, "diameter", around), why)
        top = Part("point", within.names[2:]), Part("segment", within.names[:2])
        state_equal(state, Measure("distance", top), measure(state, "radius", around), why)
    elif kinds[0] == "triangle" and kinds[1] in ("parallelogram", "rectangle", "square"):
        require(state.says("area") and not state.says("perimeter", "equilateral", "isosceles"))
        why = f"the largest triangle has the base and height of the {kinds[1]}"
        state_equal(
            state,
            apply("*", 2, measure(state, "area", within)),
            measure(state, "area", around),
            why,
        )
    elif kinds[0] in ("triangle", "parallelogram") and kinds[1] == "trapezoid":
        require(not state.says("perimeter", "equilateral", "isosceles"))
        base = measure(state, "base", around, "longer" if kinds[0] == "triangle" else "shorter")
        why = f"the largest {kinds[0]} stands on a base of the trapezoid and is as high"
        state_equal(state, measure(state, "base", within), base, why)
        state_equal(state, measure(state, "height", within), measure(state, "height", around), why)
        state.warn(f"The largest {kinds[0]} was taken to stand on a base of the trapezoid.")
    elif kinds == ("circle", "semicircle"):
        why = "the largest circle reaches from the semicircle's centre to its arc"
        state_equal(
            state, measure(state, "diameter", within), measure(state, "radius", around), why
        )
    elif kinds == ("square", "circle"):
        why = "the largest square has its corners on the circle"
        state_equal(
            state, measure(state, "diagonal", within), measure(state, "diameter", around), why
        )
    else:
        require(kinds[0] in ("circle", "square") and kinds[1] in ("square", "rectangle"))
        across = measure(state, "diameter" if kinds[0] == "circle" else "side", within)
        limit = "square" if kinds[1] == "square" else "rectangle's shorter side"
        why = f"the largest {kinds[0]} is as wide as the {limit}"
        state_equal(state, across, measure(state, "side", around, "shorter"), why)


def _fit_a_semicircle(state: Discourse, half: Part, sheet: Part) -> None:
    extents = extents_of(state, sheet)
    require(extents)
    if extents[1] < 2 * extents[0]:
        state.warn("The semicircle was taken to stand on the longer side.")
        why = "the largest semicircle stands on the whole of the longer side"
        state_equal(
            state, measure(state, "diameter", half), measure(state, "side", sheet, "longer"), why
        )
    else:
        why = "the largest semicircle is as high as the rectangle's shorter side"
        state_equal(
            state, measure(state, "radius", half), measure(state, "side", sheet, "shorter"), why
        )


@rule("thing", "smallest [possible] <polygon> [it] contain|enclose|hold <thing>", cost=-0.3)
def _smallest_around(state: Discourse, outer: Things, inner: Things) -> Things:
    around = embody(state, only(outer), "area")
    others = [part for part in regions(state) if part != around]
    require(kind_of(state, around) == "square" and only(others).kind == "circle")
    require(only(inner) in (around, *others))
    why = "the smallest square is just as wide as the circle"
    state_equal(state, measure(state, "side", around), measure(state, "diameter", others[0]), why)
    return [state.mention(around)]


@rule("polygon", "largest|biggest possible <polygon>", cost=0.3)
@rule("circle", "largest|biggest possible <circle>", cost=0.3)
def _largest_within_it(state: Discourse, inner: Things) -> Things:
    return _largest_within(state, inner, [part for part in regions(state) if part not in inner])


def fit_the_largest(state: Discourse) -> None:
    """Size "the largest circle", where another clause has told of what it is drawn in."""
    phrase = only([p for p in state.phrases if p.has("largest", "biggest") and not p.plural])
    within = only([part for part in regions(state) if kind_of(state, part) == phrase.head])
    around = only([part for part in regions(state) if part != within])
    require(_Fitted(within) not in state.links and set(within.names) <= set(state.invented))
    require(state.says("cut", "remove", "draw") and not state.says("wire", "string", "rope"))
    require(not body_of(state, within).count and not body_of(state, around).count)
    _fit(state, within, around)
    if not REST.is_in(state):
        settle(state, "cut", "inside")
