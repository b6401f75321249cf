"""A triangle's third side, where it is only known to be a whole number."""

from __future__ import annotations

import math

from geotrace.algebra.expression import (
    Expression,
    Operation,
    Unit,
    apply,
    evaluate,
    is_constant,
    number,
)
from geotrace.algebra.units import bare, units_in
from geotrace.figure.facts import Equation
from geotrace.language.chart import rule
from geotrace.language.discourse import Discourse, require
from geotrace.language.phrases import Phrase
from geotrace.language.things.attributes import attribute_of
from geotrace.language.things.members import polygon_meant

WHOLE = "{whole_number ; whole_number [of] <_unit>}"
THIRD = "[length of] [its] {third|other|remaining|last side [length] ; it}"
_IN_RANGE = (
    "The third side was found from the triangle inequality, which the figure does not check."
)


def _range(state: Discourse) -> tuple[int, int, Unit | None]:
    """The shortest and the longest that the third side can be, and their unit."""
    require(state.says("whole_number") and polygon_meant(state).kind == "triangle")
    sizes = [f.right for f in state.facts if isinstance(f, Equation)]
    sizes = sizes or [f.right for f in state.drawing.facts if isinstance(f, Equation)]
    units = set(units_in(sizes))
    require(len(sizes) == 2 and all(map(is_constant, sizes)) and len(units) < 2)
    first, second = (
        evaluate(bare(size.args[0] if units and isinstance(size, Operation) else size, {}))
        for size in sizes
    )
    require(max(first, second) < 1e9)
    state.warn(_IN_RANGE)
    return (
        math.floor(abs(first - second)) + 1,
        math.ceil(first + second) - 1,
        next(iter(units), None),
    )


def _fix(state: Discourse, is_greatest: bool) -> Expression:
    least, greatest, unit = _range(state)
    size = number(greatest if is_greatest else least)
    (side,) = attribute_of(state, Phrase("side", frozenset(["other"])))
    state.equate(side, apply("*", size, unit) if unit else size)
    return side


@rule("fragment", f"[{THIRD}] [is|has] [length of] {WHOLE} [length]", cost=0.1)
@rule("fragment", f"[all|each] [side_length|side|length of side] [is] {WHOLE}", cost=0.1)
def _is_whole(state: Discourse) -> None:
    require(state.says("triangle", "triangular"))
    require(state.says("maximum", "minimum", "how_many", "bound", "most", *_EXTREMES))
    state.warn(_IN_RANGE)


@rule(
    "clause",
    f"how_many [different|possible] [{WHOLE}] [value|length] [is] [possible] [for] {THIRD}"
    " [has|is]",
    cost=-0.5,
)
def _how_many_lengths(state: Discourse) -> None:
    least, greatest, _ = _range(state)
    count = state.variable("number of lengths", "n")
    state.equate(count, apply("+", apply("-", greatest, least), 1))
    state.ask(count)


_EXTREMES = ("greatest", "largest", "longest", "least", "smallest", "shortest")


def _extreme_rules(word: str) -> None:
    @rule(
        "simple",
        f"{word} [possible] [{WHOLE}] [length|value] [of|for] {THIRD} [has|is]",
        cost=-0.5,
    )
    def side(state: Discourse) -> list[Expression]:
        return [_fix(state, word == "maximum")]

    @rule("simple", f"{word} [possible] [value of] perimeter [of <_polygon_phrase>]", cost=-0.5)
    def perimeter(state: Discourse) -> list[Expression]:
        side(state)
        return list(attribute_of(state, Phrase("perimeter")))


_extreme_rules("maximum")
_extreme_rules("minimum")
