"""Prices, speeds and times, which their units tell apart, and what things cost."""

from __future__ import annotations

from geotrace.algebra.expression import Expression, Unit, apply, is_constant
from geotrace.algebra.units import MONEY, SPEED, TIME, Dimension, dimension
from geotrace.language.chart import rule
from geotrace.language.discourse import Debt, Discourse, Misfit, Things, only, require
from geotrace.language.equations import IS, state_equal
from geotrace.language.lexicon import PIECES
from geotrace.language.measures import Values
from geotrace.language.things.bodies import name_for
from geotrace.language.uses.ledger import (
    BORDER,
    COST,
    DURATION,
    NUMBER,
    PACE,
    RATE,
    REST,
    define,
    measure,
    of_all,
    regions,
    settle,
)
from geotrace.language.uses.outlines import edging

_OF_MONEY = ("dollar", "pound", "rupee", "naira", "euro", "cost", "pence", "cent", "cents", "paise")
_PACKS = ("box", "pack", "packet", "carton", "crate", "bag", "package")
_SPREAD = ("turf", "sod", "grass", "carpet", "carpeting", "flooring", "tile", "paint")
_RATES = [Dimension(length, money=money) for length in (-1, -2) for money in (0, 1)]
# The words of a question's last clause, in which a path must be named if it is what is paid for.
_LAST_CLAUSE = 14


@rule("fragment", "<formula>", cost=0.8)
@rule(
    "fragment",
    "[at] rate|speed|price|cost of|is <formula>",
    "@|cost|charge|pay|spend <formula>",
    cost=0.4,
)
def _amount(state: Discourse, value: Expression) -> None:
    kind = dimension(value)
    require(is_constant(value) and not state.story)
    if kind in _RATES:
        is_money = kind is not None and kind.money
        require(is_money or state.says("cost", "rate", "price", "@"))
        state.owe("rate", value if is_money else apply("*", value, Unit("$")))
    elif kind == MONEY:
        state.owe("sum", value)
    elif kind in (SPEED, TIME):
        state_equal(state, (PACE if kind == SPEED else DURATION).of(state), value)
    else:
        raise Misfit


@rule("fragment", "[cost|at] <formula> {each ; apiece ; per <region>}", cost=0.3)
def _price_each(state: Discourse, price: Expression, lot: Things | None = None) -> None:
    require(dimension(price) == MONEY)
    nouns = getattr(lot[0], "nouns", ()) if lot else ()
    if nouns and nouns[0] in _PACKS and state.says(*PIECES):
        state.warn(f"The price of a {nouns[0]} was taken to be that of one piece.")
    state.owe("price", price)


rule("fragment", "each|one <region> cost <formula>", cost=0.2)(
    lambda state, _, price: _price_each(state, price)
)


@rule("fragment", "[total] cost|price|expense|expenditure|pay|spend|charge|sell|money", cost=0.5)
def _of_money(state: Discourse) -> None:
    """These words ask for the cost if anything is being asked, and else only announce a price."""
    require(state.says(*_OF_MONEY))
    if state.owed("ask"):
        state.ask(COST.of(state))
    else:
        state.owe("money")


@rule("question_end", f"{IS} [?|:|what]", cost=0.5)
def _is_how_much(state: Discourse) -> None:
    require(state.repay("money") and not state.goals)
    state.ask(COST.of(state))


@rule("simple", "cost|price|rate per <unit>")
def _rate(state: Discourse, unit: Expression) -> Values:
    state.owe("rate", apply("/", RATE.of(state), unit))
    return [RATE.of(state)]


@rule("fragment", "carpet|matting|paper|wallpaper {<formula> wide ; of width <formula>}", cost=0.0)
def _strip(state: Discourse, width: Expression) -> None:
    """A covering that is sold by the length of a roll."""
    require(regions(state) and state.says("per", "/", "how_many", "length"))
    state.owe("strip", width)


def _work_paid_for(state: Discourse) -> str:
    """The word after the last "cost of"."""
    words = (*state.words, "")
    places = [at for at in range(len(words) - 2) if words[at : at + 2] == ("cost", "of")]
    return words[places[-1] + 2] if places else ""


def _bill(state: Discourse, rate: Debt) -> Expression:
    """What a rate comes to: by the area of a surface, or by the length of an outline."""
    extent: Expression
    if strip := state.repay("strip"):
        require((dimension(rate.values[0]) or Dimension()).length == -1)
        extent = apply("/", measure(state, "area", only(regions(state))), strip.values[0])
    elif (dimension(rate.values[0]) or Dimension()).length != -2:
        extent = edging(state, only(regions(state)))
        if _work_paid_for(state) in _SPREAD and not state.owed("around"):
            state.warn("The price is by the length, and was taken to be for the way round.")
        settle(state, "around", "go")
    elif REST.is_in(state):
        extent = REST.of(state)
    elif BORDER in state.bodies:
        extent = measure(state, "area", BORDER)
        if (
            state.bodies[BORDER].nouns[0] not in state.words[-_LAST_CLAUSE:]
            and state.words[-_LAST_CLAUSE:].count("it") == 0
        ):
            state.warn(f"The cost was taken to be that of {name_for(state, BORDER)}.")
    else:
        extent = of_all(state, "area", only(regions(state)))
        if _work_paid_for(state) in ("fence", "fencing") and not state.says("high", "height"):
            state.warn("The price is by the area, and was taken to be for the ground.")
    return apply("*", rate.values[0], extent)


def charge(state: Discourse) -> None:
    """Each sum that is paid goes with the rate nearest to it. The cost asked for has the other."""
    rates = [debt for debt in state.debts if debt.kind == "rate"]
    sums = [debt for debt in state.debts if debt.kind == "sum"]
    if price := state.repay("price") or (
        state.repay("sum") if not rates and NUMBER.is_in(state) else None
    ):
        require(NUMBER.is_in(state) and not rates)
        define(state, COST.of(state), apply("*", NUMBER.of(state), price.values[0]))
    elif sums:
        paid = only(sums)
        rate = min(rates, key=lambda debt: abs(debt.span.start - paid.span.start), default=None)
        require(rate)
        assert rate is not None
        rates.remove(rate)
        state.equate(_bill(state, rate), paid.values[0])
    if rates:
        require(COST.is_in(state))
        define(state, COST.of(state), _bill(state, only(rates)))
    require(price or sums or rates)
    settle(state, "rate", "sum", "money", "cover")
