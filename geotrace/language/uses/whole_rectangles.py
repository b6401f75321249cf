"""The rectangle with whole sides whose area or perimeter is the greatest or the least."""

from __future__ import annotations

import math
from dataclasses import replace

from geotrace.algebra.expression import (
    Measure,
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
from geotrace.language.discourse import Discourse, only, require
from geotrace.language.things.bodies import kind_of
from geotrace.language.uses.ledger import measure, noting, regions, settle

# Beyond this, trying each width takes too long.
LARGEST = 10**8

noting(
    "whole sides",
    "[with] [its] {side_length*|side*|dimension* ; width and length ; length and width} is"
    " whole_number [[of] <_unit>]",
    "length and width of <_polygon_phrase> is whole_number [[of] <_unit>]",
    "with whole_number side_length*|side*|dimension*",
    cost=0.2,
)


rule("fragment", "among", cost=0.3)(lambda state: require(state.says("whole_number")))


def choose_whole_sides(state: Discourse) -> None:
    """Try each whole width."""
    require(settle(state, "whole sides"))
    shape, goal = only(regions(state)), only(state.goals)
    given = only([fact for fact in state.facts if isinstance(fact, Equation)])
    require(kind_of(state, shape) == "rectangle" and goal.extreme and is_constant(given.right))
    sizes = {Measure(kind, (shape,)) for kind in ("area", "perimeter")}
    require({given.left, goal.value} == sizes)
    unit = next(iter(units_in([given.right])), None)
    amount = given.right.args[0] if unit and isinstance(given.right, Operation) else given.right
    size = evaluate(bare(amount, {}))
    require(size == int(size) and 0 < size < LARGEST)
    if isinstance(given.left, Measure) and given.left.kind == "area":
        widths = [w for w in range(1, math.isqrt(int(size)) + 1) if size % w == 0]
        width = widths[0 if goal.extreme == "greatest" else -1]
    else:
        require(size % 2 == 0 and size >= 4)
        width = int(size // 4) if goal.extreme == "greatest" else 1
    value = apply("*", width, Unit(unit.symbol)) if unit else number(width)
    state.equate(measure(state, "width", shape), value)
    state.goals = (replace(goal, extreme=None),)
    state.warn("The width was found by trying each whole number.")
