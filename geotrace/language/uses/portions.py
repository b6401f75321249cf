"""A fraction of a surface that is put to some use, and the rest of it."""

from __future__ import annotations

from dataclasses import replace

from geotrace.algebra.expression import Expression, apply, evaluate, is_constant
from geotrace.algebra.units import PURE, bare, dimension
from geotrace.language.chart import rule
from geotrace.language.discourse import Discourse, Predicate, Things, only, require
from geotrace.language.uses.ledger import REST, define, measure, regions, settle

OF = "of {it ; [this] <_region_phrase> ; [this] <_polygon_phrase> ; [this] <_circle_phrase>}"


def _note(state: Discourse, kind: str, share: Expression) -> None:
    require(is_constant(share) and dimension(share) in (None, PURE) and regions(state))
    require(0 < evaluate(bare(share, {})) < 1 and not state.names and not state.drawing.points)
    state.owe(kind, share)


rule("fragment", f"[in|on] <formula> {OF}", cost=0.4)(
    lambda state, share: _note(state, "portion", share)
)
rule("fragment", "[in|on] <formula> of remaining [<_region_phrase>]", cost=0.2)(
    lambda state, share: _note(state, "portion of the rest", share)
)


@rule("fragment", "in|on <formula> of <polygon> [<modifier>]", cost=0.3)
def _portion_of_a_new_thing(
    state: Discourse, share: Expression, things: Things, described: Predicate | None
) -> None:
    if described:
        described(state, things)
    _note(state, "portion", share)


@rule("fragment", "nothing [is] plant", "[is] not plant", cost=0.1)
def _unused(state: Discourse) -> None:
    require(state.owed("portion"))


@rule("simple", "area of part|portion|section", cost=0.1)
def _area_of_the_portion(state: Discourse, _: Things | None = None) -> list[Expression]:
    require(state.owed("portion"))
    return [measure(state, "area", only(regions(state)))]


def share_out(state: Discourse) -> None:
    """An area that is asked for is that of the last portion, unless it is what is left."""
    debts = [debt for debt in state.debts if debt.kind.startswith("portion")]
    require(debts)
    whole = left = part = measure(state, "area", only(regions(state)))
    for debt in debts:
        part = apply("*", debt.values[0], whole if debt.kind == "portion" else left)
        left = apply("-", left, part)
    is_the_rest = REST.is_in(state)
    if is_the_rest:
        define(state, REST.of(state), left)
    else:
        require(only(state.goals).value == whole)
        after = state.words[debts[-1].span.stop :]
        is_the_rest = bool({"remaining", "rest", "not", "nothing"} & {*after})
        state.goals = (replace(state.goals[0], value=left if is_the_rest else part),)
    is_plain = len(debts) == 1 and is_the_rest and state.says("plant", "use")
    if not is_plain:
        state.warn("Which part of it is asked for was guessed.")
    settle(state, "portion", "portion of the rest", "left", "cover")
