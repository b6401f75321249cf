"""A shape that is made of so many like pieces, or is cut or folded into them."""

from __future__ import annotations

import math

from geotrace.algebra.expression import Expression, Number, Part, apply, number
from geotrace.algebra.units import LENGTH, dimension
from geotrace.figure.problem import PERIMETER_CHANGE
from geotrace.language.chart import rule
from geotrace.language.discourse import Discourse, Things, only, part_of, require
from geotrace.language.lettered.shapes import has_shape
from geotrace.language.things.bodies import body_of, give_count, kind_of
from geotrace.language.uses.fitting import extents_of
from geotrace.language.uses.ledger import (
    LAPS,
    REST,
    SEAMS,
    WHOLE,
    define,
    measure,
    noting,
    regions,
    settle,
)

_OBLONG = ("square", "rectangle")
_WAYS = ("row", "rows", "joined", "cut", "slices", "split", "seam")

noting(
    "row",
    "[side by side] in [one|single] row|line",
    "side by side [collinear]",
    "collinear",
    "[by cut] only vertically|horizontally",
    "end to end",
    "next to each_other",
    "in row [,] tangent [to] each_other",
    "lengthwise|lengthways",
)
noting("split", "divide|split|separate [equally] [in]", "by [2] parallel cut*|line*", cost=0.55)
noting("row", "[by cut] in [only] one direction", "in long row|line", cost=0.2)
rule("fragment", "alternately upside down", "[point] up and down [alternately|in turn]", cost=0.1)(
    lambda state: require(state.owed("row") and state.says("triangle"))
)


def _seam_rule(words: str, kind: str) -> None:
    @rule("fragment", f"along [its|one] {words} side", cost=0.1)
    def along(state: Discourse) -> None:
        state.owe("row")
        state.owe(kind)


_seam_rule("long|longer", "long seam")
_seam_rule("short|shorter", "short seam")
rule("fragment", "[all of it] in <count> [equal] row*", cost=0.1)(
    lambda state, count: state.owe("rows", count)
)


@rule("polygon", "<count> row* of <polygon>", cost=-0.3)
def _rows_of(state: Discourse, rows: Expression, things: Things) -> Things:
    piece = part_of(only(things), "polygon")
    each = body_of(state, piece).count
    require(isinstance(each, Number) and isinstance(rows, Number))
    assert isinstance(each, Number) and isinstance(rows, Number)
    give_count(state, piece, int(rows.value * each.value))
    state.owe("rows", rows)
    return things


@rule("fragment", "[it] overlap [by] <formula> [each] [at each joint|seam|join]", cost=0.1)
@rule("fragment", "<formula> of length overlap", cost=0.1)
@rule("fragment", "[each] overlap [part|section] of|is <formula> [long]", cost=0.1)
def _overlapping(state: Discourse, size: Expression) -> None:
    require(dimension(size) == LENGTH)
    state.owe("overlap", size)


def assemble(state: Discourse) -> None:
    """Tie the pieces to the whole: by their sides where the layout is known, or else by area."""
    shapes = regions(state)
    require(not state.drawing.points and not LAPS.is_in(state) and not REST.is_in(state))
    require(any(map(state.owed, _WAYS)) or state.says("make", "form") and not state.says("wire"))
    if halves := [debt for debt in state.debts if debt.kind == "slices"]:
        require(len(shapes) == 2 and not body_of(state, shapes[0]).count)
        require(body_of(state, shapes[1]).count in (None, number(2 ** len(halves))))
        require(all(debt.values == (number(2),) for debt in halves))
        give_count(state, shapes[1], 2 ** len(halves))
    require(not state.owed("cut") or state.says("into") and not state.says("from", "remove"))
    piece = only([part for part in shapes if body_of(state, part).count])
    whole = only([part for part in shapes if part != piece] or [WHOLE] * (WHOLE in state.bodies))
    count = state.bodies[piece].count
    require(isinstance(count, Number) and not state.owed("bend") and not state.owed("around"))
    assert isinstance(count, Number)
    is_alike = state.says("identical", "congruent", "equal", "equally", "same", "half", "each")
    is_hexagon = kind_of(state, whole) == "hexagon" and count.value == 6
    is_alike = is_alike or (is_hexagon or count.value == 2) and _is_equilateral(state, piece)
    if not (is_alike or extents_of(state, piece) or state.owed("row") or state.owed("rows")):
        state.warn("The pieces were taken to be all of one size.")
    is_row = _is_a_row(state, piece, whole, int(count.value))
    is_row_of_squares = is_row and kind_of(state, piece) == "square" and not state.owed("overlap")
    if is_row:
        _lay_in_a_row(state, piece, whole, count)
    elif rows := state.repay("rows"):
        require(kind_of(state, piece) == "square")
        side = measure(state, "side", piece)
        across = apply("/", count, rows.values[0])
        _size(state, whole, apply("*", across, side), apply("*", rows.values[0], side))
    else:
        _fill(state, piece, whole, count)
    for word in ("area", "perimeter") if whole != WHOLE and WHOLE in state.bodies else ():
        define(state, measure(state, word, WHOLE), measure(state, word, whole))
    if SEAMS.is_in(state):
        apart = apply("*", count, measure(state, "perimeter", piece))
        change = apply("-", apart, measure(state, "perimeter", whole))
        if is_row_of_squares:
            change = apply("*", measure(state, "side", piece), 2 * (int(count.value) - 1))
            state.labels = {**state.labels, change: PERIMETER_CHANGE}
        define(state, SEAMS.of(state), change)
        settle(state, "seams")
    settle(state, *_WAYS, "count")


def wind_round(state: Discourse) -> None:
    """Four like rectangles round a small square make a large one only as a pinwheel."""
    shapes = regions(state)
    piece = only([part for part in shapes if body_of(state, part).count == number(4)])
    squares = [part for part in shapes if kind_of(state, part) == "square"]
    require(kind_of(state, piece) == "rectangle" and len(squares) == 2 == len(shapes) - 1)
    require(not state.drawing.points and state.says("surround", "middle", "center", "around"))
    small, large = (
        only([p for p in squares if size in body_of(state, p).pickers])
        for size in ("smaller", "larger")
    )
    long, wide = (measure(state, word, piece) for word in ("length", "width"))
    state.equate(
        apply("+", long, wide),
        measure(state, "side", large),
        because="a length and a width make up each outer side",
    )
    state.equate(
        apply("-", long, wide),
        measure(state, "side", small),
        because="each inner side is a length less a width",
    )
    settle(state, "around", "count", "joined")


def _is_a_row(state: Discourse, piece: Part, whole: Part, count: int) -> bool:
    """A prime number of squares make a rectangle in no other way, nor a square of rectangles."""
    kinds = kind_of(state, piece), kind_of(state, whole)
    if state.owed("rows") or kinds == ("rectangle", "square") and extents_of(state, piece):
        return False
    is_prime = all(count % factor for factor in range(2, math.isqrt(count) + 1))
    is_forced = set(kinds) == set(_OBLONG) and (is_prime or state.says("strip", "parallel"))
    is_pair = count == 2 and kinds[0] == "square" and whole == WHOLE and state.owed("seam")
    return bool(state.owed("row") or state.owed("overlap") or is_pair) or is_forced


def _lay_in_a_row(state: Discourse, piece: Part, whole: Part, count: Expression) -> None:
    kind, seams = kind_of(state, piece), apply("-", count, 1)
    if kind not in (*_OBLONG, "circle"):
        require(has_shape(state, piece, "regular", "equilateral") and not state.owed("overlap"))
        lost = apply("*", apply("*", 2, seams), measure(state, "side", piece))
        apart = apply("*", count, measure(state, "perimeter", piece))
        _tie(state, whole, "perimeter", apply("-", apart, lost))
        return _tie(state, whole, "area", apply("*", count, measure(state, "area", piece)))
    words = {"square": ("side", "side"), "circle": ("diameter", "diameter")}
    along, across = words.get(kind, ("length", "width"))
    if kind == "rectangle" and (kind_of(state, whole) == "square" or settle(state, "long seam")):
        along, across = across, along
    elif settle(state, "short seam"):
        pass
    elif kind == "rectangle" and not state.says("end", "lengthwise", "lengthways", "tape"):
        state.warn("The rectangles were taken to be laid end to end.")
    require(kind != "circle" or whole != WHOLE)
    reach: Expression = apply("*", count, measure(state, along, piece))
    if overlap := state.repay("overlap"):
        reach = apply("-", reach, apply("*", seams, overlap.values[0]))
    _size(state, whole, reach, measure(state, across, piece))
    settle(state, "inside", "cover")


def _size(state: Discourse, whole: Part, long: Expression, wide: Expression) -> None:
    if whole == WHOLE:
        _tie(state, whole, "area", apply("*", long, wide))
        return _tie(state, whole, "perimeter", apply("*", 2, apply("+", long, wide)))
    require(kind_of(state, whole) in _OBLONG)
    state.equate(
        measure(state, "length", whole), long, because="the pieces lie side by side along it"
    )
    state.equate(
        measure(state, "width", whole), wide, because="the pieces fill it from side to side"
    )


def _tie(state: Discourse, whole: Part, word: str, value: Expression) -> None:
    if whole == WHOLE:
        define(state, measure(state, word, whole), value)
    else:
        why = "the pieces make up the whole area" if word == "area" else "joined sides are inside"
        state.equate(measure(state, word, whole), value, because=why)


def _is_equilateral(state: Discourse, piece: Part) -> bool:
    return kind_of(state, piece) == "triangle" and has_shape(state, piece, "regular", "equilateral")


def _fill(state: Discourse, piece: Part, whole: Part, count: Number) -> None:
    """However they lie, the pieces have the whole's area."""
    require(piece.kind == "polygon" and not state.owed("overlap"))
    require(whole == WHOLE or whole.kind == "polygon")
    if kind_of(state, piece) == kind_of(state, whole) == "square":
        across = math.isqrt(int(count.value))
        require(across**2 == count.value)
        state.equate(
            measure(state, "side", whole),
            apply("*", across, measure(state, "side", piece)),
            because=f"{across**2} = {across} × {across}, so {across} squares lie along each side",
        )
    is_plain = whole != WHOLE and has_shape(state, whole, "square", "regular", "equilateral")
    is_plain = is_plain or state.says("use") and kind_of(state, piece) == "square"
    require(not state.says("hole", "hollow", "frame"))
    if kind_of(state, whole) == "rhombus" and count.value == 2 and _is_equilateral(state, piece):
        return state.equate(
            measure(state, "side", whole),
            measure(state, "side", piece),
            because="each is a side of a triangle",
        )
    require(any(map(state.owed, _WAYS)) or is_plain and not state.says("string", "rope", "thread"))
    _tie(state, whole, "area", apply("*", count, measure(state, "area", piece)))
