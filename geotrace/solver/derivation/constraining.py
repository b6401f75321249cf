"""A problem's facts as constraints on points, for a working by coordinates with unknowns."""

from __future__ import annotations

import math
from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations, permutations
from typing import NamedTuple

from geotrace.algebra.expression import Expression, Unknown, apply
from geotrace.figure import plane
from geotrace.figure.facts import Relation
from geotrace.figure.problem import Given, Run
from geotrace.solver.derivation.claims import Claim, leaf, quantities_in
from geotrace.solver.derivation.givens import Givens
from geotrace.solver.derivation.quantities import Quantities
from geotrace.solver.derivation.reckoning import Reckoned
from geotrace.solver.derivation.wording import described, stated
from geotrace.solver.resolved import Resolved

# An equation between angles is of too high a degree if its lines count more often than this.
MAX_TURNS = 8


class Slant(NamedTuple):
    """The directions of some `lines`, each taken so many times, add up to an angle, give or take
    half turns."""

    lines: dict[int, int]
    degrees: Reckoned
    reason: str


class Corner(NamedTuple):
    """At the middle one of three `points`, a side turns by so many degrees and keeps its length."""

    points: Run
    degrees: Fraction
    reason: str


class Balance(NamedTuple):
    """An expression in quantities, which lie on some `points`, is zero."""

    points: Run
    zero: Expression
    reason: str


Constraint = Slant | Corner | Balance


def constraints_of(givens: Givens, problem: Resolved) -> list[Constraint]:
    """The facts as constraints. A letter that only names a number or a measure comes to mean it."""
    quantities = givens.quantities
    for claim in sorted(givens.claims, key=lambda c: quantities.constants.keys().isdisjoint(c.ids)):
        for letter, other in permutations(claim.ids, 2) if claim.is_equality else ():
            is_plain = other in quantities.constants or quantities[other].points
            if quantities[letter].kind == "letter" and is_plain:
                quantities[letter].expression = quantities[letter].expression or leaf(other)
    return [
        *_corners(givens, problem),
        *_slants(givens, problem),
        *_balances(givens),
        *_touchings(givens),
    ]


def telling_points(givens: Givens, constraints: list[Constraint]) -> Run:
    """The points without those that only mark where two lines or circles cross or touch."""
    sketch = givens.sketch
    measured = {name for each in constraints for name in getattr(each, "points", ())}
    measured.update(points_in(givens.quantities, leaf(givens.goal)))
    measured.update(center for center, _ in sketch.circles)
    slanted = {line for each in constraints for line in getattr(each, "lines", ())}
    contacts = {name for name, _, _ in _contacts(givens)}
    kept = [name for name in sketch.at if name not in sketch.made or name in measured]
    for name in [name for name in kept if name not in measured] * 2:
        others = set(kept) - {name}
        lines = {
            i: len(others.intersection(run)) for i, run in enumerate(sketch.lines) if name in run
        }
        held = sum(count > 1 or count == 1 and i in slanted for i, count in lines.items())
        held += sum(name in ring and not others.isdisjoint(ring) for _, ring in sketch.circles)
        if name in kept and held - (name in contacts) <= 2:
            is_base = any(count == 1 and i in slanted for i, count in lines.items())
            kept = kept if is_base else [other for other in kept if other != name]
    return tuple(kept)


def constant(quantities: Quantities, index: int) -> Reckoned:
    """One of the problem's own numbers, or a constant such as π."""
    quantity = quantities[index]
    formula = Unknown(quantity.token) if quantity.token else quantity.expression
    return Reckoned(quantities.exact_constants()[index], formula)


def points_in(quantities: Quantities, expression: Expression) -> Run:
    """The points that are measured in an expression over quantities."""
    found: list[str] = []
    for index in quantities_in(expression):
        formula = None if index in quantities.constants else quantities[index].expression
        found += points_in(quantities, formula) if formula else quantities[index].points
    return tuple(dict.fromkeys(found))


def _said(given: Given) -> str:
    return stated(described(given))


def _corners(givens: Givens, problem: Resolved) -> Iterator[Corner]:
    for given in dict.fromkeys(premise.source for premise in problem.premises):
        if isinstance(fact := given.fact, Relation) and fact.kind in ("square", "regular"):
            names = fact.args[0].names
            if names and givens.sketch.at.keys() >= set(names):
                way = 1 if givens.sketch.signed_area(names) > 0 else -1
                inner = 180 - 360 / len(names)
                reason = f"{_said(given)}, so each side turns through {inner:.4g}° onto the next"
                for points in plane.corners(names):
                    yield Corner(points, Fraction(way * 360, len(names)), reason)


def _slants(givens: Givens, problem: Resolved) -> Iterator[Slant]:
    line_of = givens.sketch.line_of
    for premise in problem.premises:
        if isinstance(fact := premise.fact, Relation) and fact.kind in (
            "parallel",
            "perpendicular",
        ):
            one, other = (line_of.get((part.names[0], part.names[1])) for part in fact.args)
            if one is not None and other is not None and one != other:
                degrees = Reckoned.of(90 * (fact.kind == "perpendicular"))
                yield Slant({one: 1, other: -1}, degrees, _said(premise.source))
    for claim in givens.claims:
        if not claim.definition and (slant := _slant(givens, claim)):
            yield slant


def _slant(givens: Givens, claim: Claim) -> Slant | None:
    """A claim that adds and subtracts angles, as one about the directions of their arms."""
    quantities, sketch = givens.quantities, givens.sketch
    shares: dict[int, Fraction] = {}
    degrees, times = Reckoned.of(0), 1
    for slots, share in claim.form.exact if claim.form else ():
        c, open_ids = Reckoned.of(share), []
        for index in (claim.ids[slot] for slot in slots):
            is_known = index in quantities.constants
            c = c * constant(quantities, index) if is_known else c
            open_ids += [index] * (not is_known)
        if not open_ids:
            degrees = degrees - c
            continue
        angle = quantities[open_ids[0]]
        if open_ids[1:] or angle.kind != "angle" or not angle.points or not c.value.rational:
            return None
        start, vertex, end = angle.points
        if not (sketch.joined(vertex, start) and sketch.joined(vertex, end)):
            return None
        for name, way in ((start, -1), (end, 1)):
            line = sketch.line_of[vertex, name]
            shares[line] = shares.get(line, 0) + way * c.value.rational * sketch.turn(*angle.points)
        times = math.lcm(times, c.value.rational.denominator)
    lines = {line: int(share * times) for line, share in shares.items() if share}
    if not lines or sum(map(abs, lines.values())) > MAX_TURNS:
        return None
    return Slant(lines, degrees * times, _said(claim.given) if claim.given else claim.reason)


def _balances(givens: Givens) -> Iterator[Balance]:
    """The claims that are about more than directions."""
    quantities = givens.quantities
    for claim in givens.claims:
        if claim.is_equality and any(quantities[i].expression in claim.sides for i in claim.ids):
            continue
        kinds = {quantities[index].kind for index in claim.ids}
        is_slant = "direction" in kinds or "angle" in kinds and _slant(givens, claim)
        if claim.form and claim.given and not claim.definition and not is_slant:
            zero = apply("-", *claim.sides)
            yield Balance(points_in(quantities, zero), zero, _said(claim.given))


def _contacts(givens: Givens) -> Iterator[tuple[str, Run, Run]]:
    """Each point where two circles touch, and another radius of each."""
    for (one, ring), (other, other_ring) in combinations(givens.sketch.circles, 2):
        for name in (n for n in givens.sketch.line(one, other) if n in ring and n in other_ring):
            alone = [
                min(
                    (n for n in each if n != name),
                    key=lambda n: _rings_through(givens, n),
                    default="",
                )
                for each in (ring, other_ring)
            ]
            if all(alone):
                yield name, (one, alone[0]), (other, alone[1])


def _rings_through(givens: Givens, name: str) -> int:
    return sum(name in ring for _, ring in givens.sketch.circles)


def _touchings(givens: Givens) -> Iterator[Balance]:
    """The centres of circles that touch are apart by the sum of the radii, or their difference."""
    sketch = givens.sketch
    for name, *radii in _contacts(givens):
        radii.sort(key=lambda ends: -sketch.length(*ends))
        centers = radii[0][0], radii[1][0]
        gap, *sizes = (leaf(givens.quantities.find("length", ends)) for ends in (centers, *radii))
        sign = "+" if sketch.between(centers[0], name, centers[1]) else "-"
        sum_text = f" {sign.replace('-', '−')} ".join(map("".join, radii))
        reason = f"the circles touch, so {''.join(centers)} = {sum_text}"
        yield Balance((*radii[0], *radii[1]), apply("-", gap, apply(sign, *sizes)), reason)
