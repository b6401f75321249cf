"""The units that a problem is worked in, and the one that its answer is given in."""

from __future__ import annotations

from collections.abc import Sequence

from geotrace.algebra.expression import (
    Expression,
    Measure,
    Number,
    Operation,
    Unit,
    Unknown,
    apply,
    is_constant,
    substitute,
    walk,
)
from geotrace.algebra.units import (
    ANGLE,
    AREA,
    LENGTH,
    MONEY,
    PERCENT,
    PURE,
    SPEED,
    TIME,
    Dimension,
    bare,
    dimension,
    size_of,
    units_in,
)
from geotrace.figure.facts import Equation, Fact, sides_of, stated_value
from geotrace.language.cases import Relative, Slot
from geotrace.language.discourse import Goal
from geotrace.language.instructions import Instructions

# What an unknown measures, by the last word of its name.
_NAMED = {"angle": ANGLE, "area": AREA, "time": TIME, "speed": SPEED}
_NAMED |= dict.fromkeys(("length", "width", "side", "distance", "perimeter"), LENGTH)


def dimension_of(value: Expression) -> Dimension | None:
    """As `dimension`, with each slot standing for one of its members."""

    def member(leaf: Expression) -> Expression:
        if isinstance(leaf, Relative):
            return Unit("°" if "angle" in leaf.name else "units")
        return leaf.members[0] if isinstance(leaf, Slot) else leaf

    return dimension(substitute(value, member))


class Units:
    """Numbers that have no unit are in the working one: that which is stated for them, or else
    that of the other numbers. If those differ, it is the one asked for, or the first."""

    def __init__(
        self, facts: Sequence[Fact], goal: Goal | None, told: Instructions, name: str = ""
    ) -> None:
        sides = [side for fact in facts for side in sides_of(fact)]
        sides += [goal.value] if goal else []
        self._facts, self.caveats = facts, list[str]()
        self._own_unit: Expression | None = None
        self._kind = goal and self._kind_of(goal.value) or _NAMED.get(name.rpartition(" ")[2])
        self._wanted = self._fitting(goal and goal.unit or told.unit)
        wanted = [self._wanted] if self._wanted else []
        given = list(dict.fromkeys(u.symbol for u in units_in(sides, LENGTH) if size_of(u.symbol)))
        asked = [unit.symbol for unit in units_in(wanted, LENGTH) if size_of(unit.symbol)]
        stated = [told.stated_unit.symbol] if told.stated_unit else []
        by_area = ["m"] * any(units_in(sides, AREA))
        choices = stated + (asked + given if len(given) > 1 else given + asked) + by_area
        self.length = next(iter(choices), None)
        if len(given) > 1 and not stated and any(map(_is_bare_length, facts)):
            self.caveats.append(f"A length that has no unit was taken to be in {self.length}.")
        self.caveats += [
            f"The two sides of “{f}” are not of one kind." for f in facts if _is_odd(f)
        ]
        self._base = {LENGTH: self.length} if self.length else {}
        for kind in (TIME, MONEY):
            symbols = [unit.symbol for unit in units_in([*wanted, *sides], kind)]
            coins = [symbol for symbol in symbols if size_of(symbol) == 1 and kind == MONEY]
            if symbols and not (kind == MONEY and not coins and not wanted):
                self._base[kind] = (symbols if any(units_in(wanted, kind)) else coins or symbols)[0]
        self._is_plain = goal is not None and _is_a_number_of_degrees(goal.value, sides)
        self._is_share = goal is not None and _is_in_per_cent(goal.value)

    def _kind_of(self, goal: Expression) -> Dimension | None:
        """A goal's dimension. An unknown has that of what it is equal to."""
        if not isinstance(goal, Unknown) or dimension_of(goal):
            return dimension_of(goal)
        for fact in (fact for fact in self._facts if isinstance(fact, Equation)):
            for one, other in ((fact.left, fact.right), (fact.right, fact.left)):
                factors = one.args if isinstance(one, Operation) else (one,)
                if factors[0] == goal and isinstance(unit := factors[-1], Unit):
                    self._own_unit = unit
                    return dimension(unit)
                if one == goal and dimension_of(other):
                    return dimension_of(other)
        return None

    def _fitting(self, unit: Expression | None) -> Expression | None:
        """The unit asked for, if it can be the goal's. "In cm" may be said of an area."""
        if unit is None or self._own_unit:
            return None
        if self._kind == AREA and isinstance(unit, Unit) and dimension(unit) == LENGTH:
            return Unit(unit.symbol, 2)
        if self._kind is not None and dimension(unit) != self._kind:
            self.caveats.append(f"The answer cannot be given in {unit}.")
            return None
        return unit

    def bare(self, value: Expression) -> Expression:
        return bare(value, self._base)

    def asked(self, goal: Expression) -> Expression:
        """The goal, as a number of the unit that is asked for."""
        if self._is_share and isinstance(goal, Operation):
            return apply("*", goal.args[0], 100)
        if self._wanted is None or self.bare(self._wanted) == Number(size_of("m")):
            return goal
        return apply("/", goal, self._wanted)

    @property
    def of_answer(self) -> str | None:
        if self._is_share:
            return str(PERCENT)
        if self._is_plain:
            return None
        if unit := self._wanted or self._own_unit:
            return None if "units" in str(unit) else str(unit)
        if self._kind in (LENGTH, AREA) and self.length:
            return str(Unit(self.length, self._kind.length))
        if self._kind == SPEED and self.length and TIME in self._base:
            return f"{self.length}/{self._base[TIME]}"
        return "°" if self._kind == ANGLE else self._base.get(self._kind or PURE)


def _is_in_per_cent(goal: Expression) -> bool:
    return (
        isinstance(goal, Operation) and goal.op == "*" and goal.args[1] == apply("*", 100, PERCENT)
    )


def _is_a_number_of_degrees(goal: Expression, sides: Sequence[Expression]) -> bool:
    """Whether a letter stands in a sum such as (2x + 10)°, where it is no angle itself."""
    for side in sides if isinstance(goal, Unknown) else ():
        match side:
            case Operation("*", (Operation("+" | "-") as total, Unit("°"))) if goal in walk(total):
                return True
    return False


def _is_bare_length(fact: Fact) -> bool:
    """Whether a number with no unit is a length or an area, or is added to one."""
    if not isinstance(fact, Equation) or dimension_of(fact.left) not in (LENGTH, AREA):
        return False
    is_sum = isinstance(fact.right, Operation) and fact.right.op in ("+", "-")
    terms = fact.right.args if isinstance(fact.right, Operation) and is_sum else (fact.right,)
    return any(is_constant(term) and not dimension(term) for term in terms)


def _is_odd(fact: Fact) -> bool:
    """Whether a length is given in degrees or as an area, or an angle in a unit of length."""
    quantity, value = stated_value(fact) or (None, None)
    if not isinstance(quantity, Measure) or quantity.kind not in ("length", "angle") or not value:
        return False
    return dimension(value) in {LENGTH, AREA, ANGLE} - {dimension(quantity)}


def in_the_unit_of(correction: Fact, replaced: Fact) -> Fact:
    """A bare number that corrects a length or an area is in the unit of what it corrects."""
    new, old = stated_value(correction), stated_value(replaced)
    if not (new and old) or dimension(new[1]) or dimension(old[1]) not in (LENGTH, AREA):
        return correction
    units = set(units_in([old[1]]))
    return Equation(new[0], apply("*", new[1], units.pop())) if len(units) == 1 else correction
