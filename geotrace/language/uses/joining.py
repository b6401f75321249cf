"""Different shapes that are joined: one on top of another, at its ends, or along a side."""

from __future__ import annotations

from dataclasses import replace

from geotrace.algebra.expression import Expression, Part, apply, number
from geotrace.algebra.units import LENGTH, dimension
from geotrace.figure.facts import Equation
from geotrace.language.chart import rule
from geotrace.language.discourse import Discourse, Predicate, Things, point, require, sides_of
from geotrace.language.equations import difference
from geotrace.language.lettered.shapes import has_shape
from geotrace.language.measures import total
from geotrace.language.things.bodies import body_of, in_order, kind_of
from geotrace.language.things.making import make_abstract
from geotrace.language.things.owners import FIGURE
from geotrace.language.uses.ledger import (
    CORD,
    WHOLE,
    define,
    measure,
    noting,
    of_all,
    regions,
    settle,
)

_JOINS = ("joined", "row", "seam", "ends")

noting(
    "joined",
    "top|surmount|cap by|with",
    "on top [of]",
    "on [its] top|upper edge [as diameter]",
    "on [its] upper base [as diameter]",
    "consist|compose of",
    "[is] make up [of]",
    "together",
)
noting(
    "seam",
    "share [one] [common] side",
    "with common side",
    "side to side",
    "along [one] [full|common] side",
    cost=0.2,
)
noting("level", "with its|it bottom*|base* collinear", cost=0.1)


@rule(
    "fragment",
    "attach|connect|combine|combined|assemble|stick|piece [together] [to|with|by]",
    cost=0.5,
)
def _joined(state: Discourse) -> None:
    require(state.counts.keys().isdisjoint(state.span) and not state.story)
    require(
        state.words[state.span.start :][:2] not in (("combined", "area"), ("combined", "perimeter"))
    )
    state.owe("joined")


@rule(
    "clause",
    "<region> is [make|form|compose] [up] of|from|by <things> [,] and <predicate>",
    cost=-0.4,
)
def _made_of_and(state: Discourse, whole: Things, _: Things, predicate: Predicate) -> None:
    """What is said next is said of the whole, and not of its pieces."""
    require(state.drawing.points and getattr(whole[0], "nouns", ()) in (("shape",), ("figure",)))
    predicate(state, [FIGURE])
    state.topic = [state.mention(FIGURE)]


@rule("fragment", "is make of|from", cost=0.0)
def _made_of_two(state: Discourse) -> None:
    at = state.span.stop
    require(
        state.counts.get(at) == 2 and state.words[at] == "rectangle" and not state.drawing.points
    )
    require(not state.says("total"))
    state.owe("joined")


@rule("fragment", "end*", "stand|place|put side by side", cost=0.5)
def _as_the_picture_shows(state: Discourse) -> None:
    require(state.drawing.points and state.phrases)


@rule("fragment", "at|on|to [each|both|either] [of] [its] {end ; short|shorter side}", cost=0.1)
def _at_both_ends(state: Discourse) -> None:
    words = {*state.words[state.span.start : state.span.stop]}
    require(words & {"each", "both", "either"} or state.plurals & set(state.span))
    require(state.says("semicircle", "semicircular") and not state.story)
    state.owe("ends")


@rule("fragment", "along|on|to [one|each|both] [of] [its] <formula> side", cost=-0.1)
def _on_a_side_so_long(state: Discourse, size: Expression) -> None:
    require(state.says("semicircle", "semicircular") and not state.drawing.points)
    is_known = (isinstance(fact, Equation) and fact.right == size for fact in state.facts)
    require(dimension(size) == LENGTH and any(is_known))
    state.owe("ends" if {"each", "both"} & {state.words[at] for at in state.span} else "joined")
    state.owe("side so long", size)


@rule("fragment", "<name1> shaped", cost=0.1)
def _l_shaped(state: Discourse, names: tuple[str, ...]) -> None:
    """What a rectangle is when a corner has been cut from it."""
    require(names == ("L",) and state.says("corner") and state.says("cut", "remove"))


@rule("fragment", "[connect] middle of side* of <thing>", cost=-0.2)
@rule("fragment", "[connect] midpoint* of [its] [side* [of]] [<thing>] [is] [connect]", cost=-0.2)
def _midpoints_joined(state: Discourse, _: Things | None) -> None:
    require(state.says("connect") and not state.names and not state.drawing.points)
    state.owe("midpoints")


@rule("region", "attach|connect|combined|combine <_everyday>", cost=-0.1)
@rule("region", "combined|new|composite figure|shape", cost=-0.2)
def _the_whole(state: Discourse) -> Things:
    require(any(map(state.owed, _JOINS)) or state.drawing.points and not state.says("new"))
    if state.drawing.points:
        return [state.mention(FIGURE)]
    return [state.mention(make_abstract(state, "whole", ("figure",)))]


def join_midpoints(state: Discourse) -> None:
    """Each polygon has its corners at the midpoints of the sides of the one before."""
    shapes = in_order(state, regions(state))
    require(sum(debt.kind == "midpoints" for debt in state.debts) == len(shapes) - 1 > 0)
    told_at = next(debt.span.start for debt in state.debts if debt.kind == "midpoints")
    if not state.says("second") and told_at > state.phrases[0].start:
        is_formed = {"form", "get", "draw", "make"} & {*state.words[: state.words.index("connect")]}
        shapes = shapes[::-1] if is_formed and len(shapes) == 2 else shapes
    for outer, inner in zip(shapes, shapes[1:], strict=False):
        require(outer.kind == inner.kind == "polygon" and len(outer.names) == len(inner.names))
        for name, side in zip(inner.names, sides_of(outer), strict=True):
            state.relate("midpoint", point(name), side)
    settle(state, "midpoints", "joined", "inside")


def put_together(state: Discourse) -> None:
    """A shape that is made of others has all their area, and their outlines less the seams."""
    shapes = regions(state)
    require(shapes and not (state.drawing.points or state.owed("cut") or state.owed("overlap")))
    shapes.sort(key=lambda part: kind_of(state, part) not in ("rectangle", "square"))
    is_joined = len(shapes) == 2 and any(map(state.owed, _JOINS))
    if is_joined and all(_is_regular(state, part) for part in shapes):
        _put_side_to_side(state, *shapes)
    elif is_joined and all(kind_of(state, part) == "rectangle" for part in shapes):
        _add_areas(state, shapes)
    elif is_joined and kind_of(state, shapes[0]) in ("rectangle", "square"):
        _put_on_top(state, *shapes)
    else:
        require(WHOLE in state.bodies and measure(state, "area", WHOLE) not in state.defined)
    if WHOLE in state.bodies:
        areas = [of_all(state, "area", part) for part in shapes]
        define(state, measure(state, "area", WHOLE), total(areas))
    settle(state, "joined", "cover")


def _add_areas(state: Discourse, shapes: list[Part]) -> None:
    """Two rectangles may meet in many ways, so only the whole's area is known."""
    areas = [measure(state, "area", part) for part in shapes]
    guesses = [each for each in state.caveats if "was taken to be the" in each]
    if WHOLE not in state.bodies:
        require(len(guesses) == 1 and all(goal.value in areas for goal in state.goals))
        subject = state.words[: state.words.index("make")] if state.says("make") else ()
        require(any(f"“The {word}”" in guesses[0] for word in subject))
        state.goals = tuple(replace(goal, value=total(areas)) for goal in state.goals)
        state.caveats = tuple(each for each in state.caveats if each not in guesses)


def _is_regular(state: Discourse, part: Part) -> bool:
    is_single = part.kind == "polygon" and not body_of(state, part).count
    return is_single and has_shape(state, part, "square", "regular", "equilateral")


def _put_side_to_side(state: Discourse, first: Part, second: Part) -> None:
    """Two squares meet along the smaller's side. Other shapes share a whole side."""
    sides = [measure(state, "side", part) for part in (first, second)]
    if kind_of(state, first) == kind_of(state, second) and not state.owed("seam"):
        require(state.owed("row") or state.owed("level"))
        seams = apply("-", total(sides), difference(*sides))
    else:
        state.equate(sides[0], sides[1], because="the two shapes share a side")
        seams = apply("*", 2, sides[0])
    _measure_the_whole(state, first, second, number(1), seams)
    settle(state, "row", "seam", "level", "outside")


def _put_on_top(state: Discourse, below: Part, above: Part) -> None:
    """What stands on a rectangle, or at both its ends, is as wide as it."""
    kind, seam = kind_of(state, above), measure(state, "width", below)
    require(kind in ("semicircle", "triangle"))
    is_told = state.says("wide", "width", "short", "shorter") or state.owed("ends")
    if given := state.repay("side so long"):
        seam = given.values[0]
    elif not is_told and kind_of(state, below) != "square":
        state.warn(f"The {kind} was taken to stand on the rectangle's width.")
    count = number(2) if settle(state, "ends") else number(1)
    if body_of(state, above).count or count == number(2):
        require(count == number(2))
        state.describe(above, count=count)
    why = f"the {kind} stands on a side of the {kind_of(state, below)}"
    state.equate(
        measure(state, "diameter" if kind == "semicircle" else "base", above), seam, because=why
    )
    _measure_the_whole(state, below, above, count, apply("*", apply("*", 2, count), seam))


def _measure_the_whole(
    state: Discourse, main: Part, other: Part, count: Expression, seams: Expression
) -> None:
    meanings = {}
    if CORD in state.bodies:
        make_abstract(state, "whole", ("figure",))  # for the cord to go round
    for word, lost in (("area", None), ("perimeter", seams)):
        own, added = (measure(state, word, part) for part in (main, other))
        whole = apply("+", own, added if count == number(1) else apply("*", count, added))
        meanings[own] = meanings[added] = apply("-", whole, lost) if lost else whole
        if WHOLE in state.bodies:
            define(state, measure(state, word, WHOLE), meanings[own])
    # The thing's own name came to mean one of the shapes, but what is asked is about all of it.
    is_named = bool(body_of(state, main).nouns) or any("to be the" in c for c in state.caveats)
    if state.says("total") or WHOLE not in state.bodies and is_named:
        state.goals = tuple(replace(g, value=meanings.get(g.value, g.value)) for g in state.goals)
        state.caveats = tuple(each for each in state.caveats if "was taken to be" not in each)
