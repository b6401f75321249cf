"""Put claims that are solved together in the order of a working: the unknowns that make it neatest,
each other quantity in terms of them, and the equations that are left."""

from __future__ import annotations

from collections.abc import Collection, Container, Mapping, Sequence
from dataclasses import replace
from itertools import combinations, islice, product
from typing import NamedTuple

from geotrace.algebra.expression import Expression, Operation, Unknown, apply
from geotrace.algebra.real import Real
from geotrace.solver.derivation import terms
from geotrace.solver.derivation.algebra import Algebra
from geotrace.solver.derivation.claims import Claim, Form, leaf, quantities_in
from geotrace.solver.derivation.terms import InTerms

# So many choices of unknowns are compared, for each number of them.
MAX_CHOICES = 120
# How much less natural each kind of quantity is as an unknown, in awkward coefficients.
_UNNATURAL = {"letter": -3.0, "radius": -1.0, "length": 0.0, "angle": 0.0, "area": 1.5}
# As awkward as this is a given formula that has to be turned round.
BACKWARDS = 1.2


class Link(NamedTuple):
    """A quantity, or its square, from a claim and the `sources` before it."""

    node: int
    claim: Claim
    sources: list[int]


class Working(NamedTuple):
    terms: InTerms
    links: list[Link]
    equations: list[Claim]


def arranged(
    claims: Sequence[Claim],
    wanted: int | Claim,
    known: Mapping[int, Real],
    algebra: Algebra,
    named: Container[int] = (),
) -> Working | None:
    """A working that gives the `wanted` value or statement, if there is one.

    Unknowns that are already `named` are preferred.
    """
    quantities = algebra.quantities
    if any(claim.form is None for claim in claims):
        return None
    claims = sorted(
        claims,
        key=lambda claim: (len(set(claim.ids) - known.keys()), not claim.given, len(claim.ids)),
    )
    ids = dict.fromkeys(index for claim in claims for index in claim.ids if index not in known)
    options = [index for index in ids if quantities[index].kind in _UNNATURAL]
    options.sort(key=lambda index: _UNNATURAL[quantities[index].kind])
    rough = InTerms(quantities, lambda index: known[index].value if index in known else None)

    def awkwardness(working: Working) -> float:
        unknowns, sums = working.terms.unknowns, working.terms.sums
        cost = sum(
            _UNNATURAL[quantities[i].kind] - (i in named) - (i == wanted) / 2 for i in unknowns
        )
        for link in working.links:
            is_backwards = link.claim.given and link.claim.sides[0] != leaf(link.node)
            cost += BACKWARDS * bool(is_backwards and not link.claim.is_equality)
            for powers, c in sums[link.node].items() if link.node != wanted else ():
                is_fraction = abs(c - round(c)) > 1e-9 and powers != terms.PLAIN
                cost += is_fraction + 2 * (min(powers) < 0) + 0.3 * (powers == terms.PLAIN)
        return cost + sum(link.node < 0 for link in working.links)

    for size in range(1, terms.MAX_UNKNOWNS + 1):
        choices = islice(combinations(options, size), MAX_CHOICES)
        workings = [_worked(rough, choice, claims, wanted) for choice in choices]
        sound = [working for working in workings if working and _is_solvable(working, algebra)]
        if sound:
            best = min(sound, key=awkwardness).terms.unknowns
            return _worked(InTerms(quantities, known.get, True), best, claims, wanted)
    return None


def by_a_whole(
    claims: Sequence[Claim],
    wanted: int,
    formula: Expression,
    known: Mapping[int, Real],
    algebra: Algebra,
) -> tuple[Working, int, Expression] | None:
    """A working in unknowns that are never found. Its one equation gives an expression in them the
    value of the one known quantity that the `formula` for what is `wanted` has.

    Gives the working, that quantity and that expression.
    """
    quantities = algebra.quantities
    inputs = {i for i in quantities_in(formula) if quantities[i].label != "π"}
    if len(inputs) != 1 or any(claim.form is None for claim in claims):
        return None
    (whole,) = inputs
    closings = [claim for claim in claims if whole in claim.ids]
    if len(closings) != 1 or leaf(whole) not in closings[0].sides:
        return None
    (closing,) = closings
    rest = sorted((c for c in claims if c is not closing), key=lambda claim: len(claim.ids))
    ids = dict.fromkeys(i for claim in (closing, *rest) for i in claim.ids if i not in known)
    options = [i for i in ids if quantities[i].kind in ("radius", "length") and i != wanted]
    options.sort(key=lambda index: _UNNATURAL[quantities[index].kind])
    sizes = range(2, terms.MAX_UNKNOWNS + 1)
    choices = islice((c for n in sizes for c in combinations(options, n)), MAX_CHOICES)
    squared = [_squared(claim, known) for claim in rest]
    for choice, usable in product(choices, (rest, squared) if squared != rest else (rest,)):
        found, links, pending = InTerms(quantities, known.get, True), [], list(usable)
        for index in choice:
            found = found.with_unknown(index)
        while link := _next_link(found, pending):
            links.append(link)
            pending.remove(link.claim)
        if not pending and wanted in found.sums and not found.missing(closing):
            body = closing.sides[closing.sides[0] == leaf(whole)]
            return Working(found, links, [closing]), whole, body
    return None


def _squared(claim: Claim, known: Mapping[int, Real]) -> Claim:
    """A claim such as CA = DC × √2 with both sides squared, and any other as it is."""
    match claim.sides:
        case Unknown() as left, Operation("*", (Unknown() as right, Unknown(factor))):
            square = (
                (known[int(factor)] * known[int(factor)]).rational if int(factor) in known else 0
            )
            if square and square.denominator == 1:
                scaled = apply("*", square.numerator, apply("^", leaf(1), 2))
                form = Form(apply("^", leaf(0), 2), scaled)
                return replace(claim, form=form, ids=(int(left.name), int(right.name)))
    return claim


def _worked(
    found: InTerms, unknowns: Collection[int], claims: Sequence[Claim], wanted: int | Claim
) -> Working | None:
    for index in unknowns:
        found = found.with_unknown(index)
    links, pending = list[Link](), list(claims)
    while link := _next_link(found, pending):
        links.append(link)
        pending.remove(link.claim)
    equations = [c for c in pending if not found.missing(c) and found.residual(c)]
    if isinstance(wanted, Claim):
        if found.missing(wanted) or found.residual(wanted):
            return None
        needed, equations = set(found.sources(wanted)), []
    elif wanted not in found.sums:
        return None
    elif terms.is_plain(found.sums[wanted]):
        needed, equations = {wanted}, []
    else:
        needed = {wanted, *(index for claim in equations for index in found.sources(claim))}
        places = {
            p for c in equations for p in terms.places_in(terms.as_polynomial(found.residual(c)))
        }
        if not places >= set(terms.places_in(found.sums[wanted])) or len(equations) < len(places):
            return None
    for link in links[::-1]:
        needed.update(link.sources if link.node in needed else ())
    if not needed >= set(unknowns):
        return None
    return Working(found, [link for link in links if link.node in needed], equations)


def _next_link(found: InTerms, pending: list[Claim]) -> Link | None:
    """The first claim that gives a quantity, or failing that a square."""
    options = []
    for claim in pending:
        missing = found.missing(claim)
        if len(missing) == 1 and (solved := found.solved(claim, missing[0])):
            if solved[0] not in found.sums:
                options.append((solved, claim, missing[0]))
            if solved[0] >= 0:
                break
    if not options:
        return None
    (node, total), claim, index = max(options, key=lambda option: option[0][0] >= 0)
    sources = [source for source in found.sources(claim) if source != index]
    found.sums[node] = total
    return Link(node, claim, sources)


def _is_solvable(working: Working, algebra: Algebra) -> bool:
    """Whether the equations are such as a pupil solves, and their unknowns have values."""
    totals = [terms.as_polynomial(working.terms.residual(claim)) for claim in working.equations]
    unknowns = [
        working.terms.unknowns[place] for total in totals for place in terms.places_in(total)
    ]
    is_simple = all(terms.degree(total) <= terms.MAX_POWER or len(total) == 2 for total in totals)
    return is_simple and all(algebra.value(index) is not None for index in unknowns)
