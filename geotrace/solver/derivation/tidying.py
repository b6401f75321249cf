"""Put a formula into the shape in which a teacher would write it."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Container, Hashable, Sequence
from functools import reduce
from itertools import permutations
from typing import NamedTuple

from geotrace.algebra.expression import Expression, Operation, Unknown, apply, number
from geotrace.solver.derivation.claims import Claim, leaf, quantities_in
from geotrace.solver.derivation.rearranging import addends, rearranged

Terms = list[tuple[Expression, int]]
# Nobody reads through a sum or a chain of so many terms.
LONG_RUN = 10
_SEGMENT = r"(?:[A-Z][\d₀-₉′]*){2}"


def elided(text: str, sign: str) -> str:
    """A text with only the ends of any long run of segments that have this sign between them.

    >>> elided("2 × (AB + BC + CD + DE + EF + FG + GH + HJ + JK + KA)", " + ")
    '2 × (AB + BC + … + KA)'
    """
    run = rf"(?<![\w∠△])(?:{_SEGMENT}{re.escape(sign)}){{{LONG_RUN - 1},}}{_SEGMENT}(?!\w)"

    def ends(found: re.Match[str]) -> str:
        first, second, *_, last = found[0].split(sign)
        return sign.join([first, second, "…", last])

    return re.sub(run, ends, text)


def by_identity(wanted: str, known: str, ratio: Expression) -> tuple[Expression, str]:
    """One trigonometric ratio of an acute angle from another, and the reason."""
    square = apply("^", ratio, 2)
    if known == "tan":
        above = ratio if wanted == "sin" else number(1)
        reason = "a right triangle with the adjacent side 1 has the tangent as its opposite side"
        return apply("/", above, apply("sqrt", apply("+", 1, square))), reason
    other = apply("sqrt", apply("-", 1, square))
    if wanted != "tan":
        return other, "sin² + cos² = 1"
    sine, cosine = (ratio, other) if known == "sin" else (other, ratio)
    return apply("/", sine, cosine), "tan = sin/cos, and sin² + cos² = 1"


def collected(
    formula: Expression, look: Callable[[Expression], Hashable], least: int
) -> Expression:
    """Each term that a sum has at `least` so many times, by its `look`, written once as a multiple.

    >>> from geotrace.figure.grammar import parse_expression as read
    >>> print(collected(read("2(r + a + r)"), str, 2))
    2(2r + a)
    """
    if not isinstance(formula, Operation):
        return formula
    if formula.op not in ("+", "-"):
        return Operation(formula.op, tuple(collected(part, look, least) for part in formula.args))
    keyed = [((look(term), sign), term) for term, sign in addends(formula)]
    counts, seen, terms = Counter(key for key, _ in keyed), set(), Terms()
    if max(counts.values()) < least:
        return formula
    for key, term in keyed:
        if counts[key] < least or key not in seen:
            terms.append((term if counts[key] < least else apply("*", counts[key], term), key[1]))
        seen.add(key)
    return _total(terms)


def as_share(formula: Expression, dimension: Callable[[int], int]) -> Expression:
    """An area that is scaled by one length over another, with that ratio in front."""
    match formula:
        case Operation("/", (Operation("*", (Unknown() as a, Unknown() as b)), Unknown() as whole)):
            part, area = sorted((a, b), key=lambda node: dimension(int(node.name)))
            if [dimension(int(node.name)) for node in (part, whole, area)] == [1, 1, 2]:
                return apply("*", apply("/", part, whole), area)
    return formula


class BySum(NamedTuple):
    """The `first` claim gives some `parts`, added up, as a `total`. The `second` gives what is
    wanted by a `formula` in that sum."""

    first: Claim
    second: Claim
    parts: Expression
    total: Expression
    formula: Expression


def through_a_sum(
    claims: Sequence[Claim], wanted: int, known: Container[int], slot: int
) -> BySum | None:
    """How two claims give a quantity, if their other unknowns only ever come added together. The
    `slot` stands for that sum."""
    is_pair = len(claims) == 2 and all(claim.form for claim in claims)
    for first, second in permutations(claims) if is_pair else ():
        ids, needed = ({i for i in claim.ids if i not in known} for claim in (first, second))
        if len(ids) < 2 or needed - ids != {wanted} or not ids < needed:
            continue
        a, b, c, d = (_with_sum_as(side, ids, leaf(slot)) for side in (*first.sides, *second.sides))
        total, formula = rearranged(a, b, leaf(slot)), rearranged(c, d, leaf(wanted))
        if total and formula and ids.isdisjoint(quantities_in(apply("+", total, formula))):
            parts = _total([(leaf(index), 1) for index in second.ids if index in ids])
            return BySum(first, second, parts, total, formula)
    return None


def _with_sum_as(formula: Expression, ids: set[int], stand_in: Expression) -> Expression:
    """The formula with one thing in place of some quantities, wherever they are added together."""
    if not isinstance(formula, Operation):
        return formula
    terms, wanted = list(addends(formula)), [(leaf(index), 1) for index in ids]
    if all(terms.count(term) == 1 for term in wanted):
        return _total([*(term for term in terms if term not in wanted), (stand_in, 1)])
    return Operation(formula.op, tuple(_with_sum_as(part, ids, stand_in) for part in formula.args))


def _total(terms: Terms) -> Expression:
    (first, sign), *rest = terms
    start = first if sign > 0 else apply("neg", first)
    return reduce(lambda total, t: apply("+" if t[1] > 0 else "-", total, t[0]), rest, start)
