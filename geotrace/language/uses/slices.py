"""A shape that is cut or shared into equal parts, and what one or several of them measure."""

from __future__ import annotations

from itertools import pairwise

from geotrace.algebra.expression import Expression, Measure, Part, Unknown, apply, number
from geotrace.language.chart import rule
from geotrace.language.discourse import Discourse, Things, only, parts_among, require
from geotrace.language.measures import Values
from geotrace.language.things.bodies import body_of, kind_of
from geotrace.language.things.making import by_sides
from geotrace.language.things.owners import embody
from geotrace.language.uses.ledger import (
    REST,
    SEAMS,
    SLICE,
    Variable,
    define,
    measure,
    regions,
    settle,
)

PARTS = "part|piece|slice|sector|portion|section|plot|share|halve"
TAKEN = "eat|ate|eaten|remove|take|serve"
CUT = "cut|divide|split|slice|share|shared"
ONE = f"{{one|each [of] [its|this] [person] {PARTS}|half ; person {PARTS} ; frac 1 2}}"
_CUTS = ("diagonal", "diameter", "axis_of_symmetry")
_PARALLELOGRAMS = ("square", "rectangle", "rhombus", "parallelogram")
SLICE_OUTLINE, SLICE_ANGLE = Variable("perimeter of one part", "p"), Variable("angle", "α")


@rule(
    "fragment",
    f"[{CUT}] [from center] [equally] in <count> [equal|identical|congruent] {PARTS}"
    " [through|from [its] center]",
    f"{CUT} [equally] among|between|by <count> person [equally]",
    cost=0.1,
)
def _sliced(state: Discourse, count: Expression) -> None:
    require(state.says("equal", "identical", "congruent", "equally"))
    require(state.says(*CUT.split("|")))
    if not any(debt.kind == "slices" and debt.values == (count,) for debt in state.debts):
        state.owe("slices", count)


@rule(
    "fragment",
    "[cut|divide|split|fold] in half [along|by [its] diagonal|diameter]",
    "[it] [is] cut|divide|split|fold along [its] axis_of_symmetry",
    "[it] [is] cut|divide|split by|along [one|its] diagonal|diameter",
    cost=0.1,
)
def _halved(state: Discourse) -> None:
    require(state.says(*CUT.split("|"), "fold"))
    require(not state.drawing.points or state.says("one", "each", "frac"))
    state.owe("slices", number(2))


@rule("fragment", "along [its|one] diagonal in [identical|equal|congruent] [right] triangle*")
def _halved_into_triangles(state: Discourse) -> None:
    require([state.counts[at] for at in state.span if at in state.counts] == [2])
    require(state.says(*CUT.split("|")) and not state.drawing.points)
    state.owe("slices", number(2))


@rule("simple", "area of each|one [of] [this] triangle", cost=-0.3)
@rule("simple", "area of <_region_phrase> [it] each|one person get|eat|has", cost=-0.3)
def _area_of_a_share(state: Discourse) -> Values:
    require(state.owed("slices") and all(b.kind != "triangle" for b in state.bodies.values()))
    return [SLICE.of(state)]


@rule("fragment", f"<count> [of] [it|this] [{PARTS}] is shaded", cost=-0.2)
def _some_are_shaded(state: Discourse, count: Expression) -> None:
    require(state.owed("slices") and not state.drawing.points)
    define(state, Measure("area", (Part("shaded"),)), apply("*", count, SLICE.of(state)))


@rule("simple", f"area of [top of] {ONE} [of <thing>]", cost=-0.2)
def _area_of_a_slice(state: Discourse, _: object) -> Values:
    return [SLICE.of(state)]


@rule("simple", f"[total] area of <count> [of] [this] {PARTS}", cost=-0.2)
def _area_of_slices(state: Discourse, count: Expression) -> Values:
    require(state.owed("slices"))
    return [apply("*", count, SLICE.of(state))]


@rule("simple", f"perimeter of {ONE}", cost=-0.2)
def _outline_of_a_slice(state: Discourse) -> Values:
    require(state.owed("slices"))
    return [SLICE_OUTLINE.of(state)]


@rule("simple", "central_angle of shaded sector", cost=-0.2)
def _angle_of_the_shaded_slice(state: Discourse) -> Values:
    state.warn("One part was taken to be shaded.")
    return _angle_of_a_slice(state)


@rule("simple", f"angle|central_angle [at tip|center|point] of {ONE}", cost=-0.2)
def _angle_of_a_slice(state: Discourse) -> Values:
    slices = state.owed("slices")
    require(slices and state.says("circle", "circular", "round", "pie", "pizza", "wheel"))
    assert slices is not None
    state.equate(SLICE_ANGLE.of(state), _share_of_a_turn(state, slices.values[0]))
    return [SLICE_ANGLE.of(state)]


def _share_of_a_turn(state: Discourse, count: Expression) -> Expression:
    """The angle of one of so many equal sectors, whose chords make a regular polygon."""
    if type(count) is Unknown:
        return by_sides(state, "each_central", count)
    state.equate(parts := state.variable("number of equal parts", "n"), count)
    return by_sides(state, "each_central", parts)


@rule("fragment", f"[person] [has] {TAKEN} <count> [of] [it|{PARTS}]", cost=0.1)
@rule("fragment", f"<count> [of] [it|{PARTS}] is {TAKEN}", cost=0.1)
def _some_are_taken(state: Discourse, count: Expression) -> None:
    require(state.owed("slices") and not state.owed("taken"))
    around = state.words[max(state.span.start - 1, 0) : state.span.stop + 2]
    require({"each", "both"}.isdisjoint(around))
    state.owe("taken", count)


def take_slices(state: Discourse) -> None:
    """What is left when some of the parts are gone."""
    slices, taken = state.repay("slices"), state.repay("taken")
    require(slices and taken and REST.is_in(state) and not state.owed("slices"))
    assert slices and taken
    share = apply("/", apply("-", slices.values[0], taken.values[0]), slices.values[0])
    define(state, REST.of(state), apply("*", share, measure(state, "area", only(regions(state)))))
    settle(state, "cut", "left")


def slice_up(state: Discourse) -> None:
    if state.owed("cut") and not state.owed("slices") and settle(state, "across"):
        state.owe("slices", number(2))
    slices = state.repay("slices")
    wanted = [each for each in (SLICE, SLICE_OUTLINE, SLICE_ANGLE) if each.is_in(state)]
    require(slices and wanted and not state.owed("slices"))
    assert slices is not None
    count = _pieces(state, slices.values[0])
    if SLICE in wanted:
        whole = measure(state, "area", only(regions(state)))
        define(state, SLICE.of(state), apply("/", whole, count))
    if SLICE_OUTLINE in wanted:
        define(state, SLICE_OUTLINE.of(state), _outline(state, only(regions(state)), count))
    settle(state, "cut")


def _pieces(state: Discourse, count: Expression) -> Expression:
    """How many equal parts the cuts make. Only a parallelogram's diagonals are sure to."""
    whole = next(iter(regions(state)), None)
    if whole and body_of(state, whole).count and state.says("among", "between", "share", "shared"):
        state.warn("Only one of them was shared out.")
    cuts = [at for at, word in enumerate(state.words) if word in _CUTS]
    cuts = [at for at in cuts if {"along", "by"} & set(state.words[max(at - 2, 0) : at])]
    if count != number(2) or not whole or not cuts:
        return count
    is_diagonal = state.words[cuts[0]] == "diagonal"
    require(not is_diagonal or kind_of(state, whole) not in ("trapezoid", "kite", "quadrilateral"))
    if cuts[0] not in state.plurals:
        return count
    require(is_diagonal and kind_of(state, whole) in _PARALLELOGRAMS)
    return number(4)


def _outline(state: Discourse, whole: Part, count: Expression) -> Expression:
    """A slice has its share of the rim, and the cuts."""
    kind, rim = kind_of(state, whole), apply("/", measure(state, "perimeter", whole), count)
    if kind == "circle":
        require(count == number(2) or state.says("sector", "slice", "center"))
        return apply("+", rim, measure(state, "diameter", whole))
    require(count == number(2) and kind in ("square", "rectangle"))
    is_slanted = state.says("diagonal", "diagonally")
    is_square_cut = state.says("half", "rectangle") and not state.says("triangle", "triangular")
    require(is_slanted or kind == "square" and is_square_cut)
    return apply("+", rim, measure(state, "diagonal" if is_slanted else "side", whole))


@rule("simple", f"area of one|each of <count> shaded {PARTS}|corner|segment|region", cost=-0.3)
def _one_of_the_shaded(state: Discourse, count: Expression) -> Values:
    require(state.drawing.regions)
    state.warn("The shaded parts were taken to be all of one size.")
    return [apply("/", measure(state, "area", Part("shaded")), count)]


@rule("clause", "<thing> is fold in half [<count> times]", cost=-0.4)
@rule("clause", "fold <thing> in half [<count> times]", cost=-0.4)
def _folded_in_half(state: Discourse, things: Things, count: Expression | None) -> None:
    require(not state.names and (count is None or str(count) in "12345"))
    require(state.words[state.span.stop :][:1] not in (("along",), ("twice",)))
    state.mention(embody(state, only(things), "area"))
    for _ in range(int(str(count or 1))):
        state.owe("slices", number(2))


rule("clause", "<thing> is fold in half twice", "fold <thing> in half twice", cost=-0.5)(
    lambda state, things: _folded_in_half(state, things, number(2))
)


def fold_a_circle(state: Discourse) -> None:
    """Each fold halves the sector."""
    folds = [debt for debt in state.debts if debt.kind == "slices"]
    sector = only(parts_among(regions(state), "sector"))
    require(len(folds) > 1 and state.says("fold") and not state.drawing.points)
    require(all(debt.values == (number(2),) for debt in folds))
    share = _share_of_a_turn(state, number(2 ** len(folds)))
    state.equate(
        measure(state, "central_angle", sector), share, because="each fold halves the angle"
    )
    settle(state, "slices")


def halve_a_circle(state: Discourse) -> None:
    """A circle that is cut into two semicircles gains its diameter twice."""
    require(state.owed("cut") or state.owed("split"))
    require(len(regions(state)) == 2)
    circle, half = regions(state)
    require((circle.kind, half.kind) == ("circle", "semicircle") and not state.drawing.points)
    require(
        body_of(state, half).count == number(2) and ("into", "semicircle") in pairwise(state.words)
    )
    diameter = measure(state, "diameter", circle)
    state.equate(measure(state, "diameter", half), diameter, because="the cut is along a diameter")
    if settle(state, "seams"):
        define(state, SEAMS.of(state), apply("*", 2, diameter))
    settle(state, "cut", "split", "count")
