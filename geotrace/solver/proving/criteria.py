"""What it is enough to show, for each kind of claim."""

from __future__ import annotations

import copy
from collections.abc import Iterator
from itertools import permutations
from typing import NamedTuple

from geotrace.figure.drawing import Unresolved
from geotrace.figure.facts import Equation, Fact, Relation, with_sides
from geotrace.figure.problem import Run
from geotrace.solver import kinds
from geotrace.solver.derivation import theorems
from geotrace.solver.derivation.claims import Claim
from geotrace.solver.derivation.givens import Givens
from geotrace.solver.derivation.search import conditions_at
from geotrace.solver.resolved import Resolved
from geotrace.solver.resolving.lowering import lower

_OPPOSITE_PARALLEL, _OPPOSITE_EQUAL = "AB ∥ DC; AD ∥ BC", "AB = DC; AD = BC"
_ALL_EQUAL = "AB = BC; BC = CD; CD = DA"

# By a relation's kind and its number of corners: reasons, and conditions that may begin at any
# corner and run either way round. O is where the diagonals cross.
# fmt: off
CRITERIA: dict[tuple[str, int], tuple[tuple[str, str], ...]] = {
    ("parallelogram", 4): (
        ("both pairs of opposite sides are parallel", _OPPOSITE_PARALLEL),
        ("both pairs of opposite sides are equal", _OPPOSITE_EQUAL),
        ("two opposite sides are equal and parallel", "AB ∥ DC; AB = DC"),
        ("both pairs of opposite angles are equal", "∠DAB = ∠BCD; ∠ABC = ∠CDA"),
        ("the diagonals bisect each other", "AO = OC; BO = OD"),
    ),
    ("rectangle", 4): (
        ("a quadrilateral with three right angles", "∠DAB = 90; ∠ABC = 90; ∠BCD = 90"),
        ("a parallelogram with a right angle", f"{_OPPOSITE_PARALLEL}; ∠DAB = 90"),
        ("a parallelogram with equal diagonals", f"{_OPPOSITE_PARALLEL}; AC = BD"),
        ("equal diagonals bisect each other", "AO = OC; BO = OD; AO = BO"),
    ),
    ("rhombus", 4): (
        ("a quadrilateral with four equal sides", _ALL_EQUAL),
        ("a parallelogram with two adjacent sides equal", f"{_OPPOSITE_PARALLEL}; AB = AD"),
        ("a parallelogram with perpendicular diagonals", f"{_OPPOSITE_PARALLEL}; ∠AOB = 90"),
        ("the diagonals bisect each other at right angles", "AO = OC; BO = OD; ∠AOB = 90"),
    ),
    ("square", 4): (
        ("four equal sides and a right angle", f"{_ALL_EQUAL}; ∠DAB = 90"),
        ("a rectangle with two adjacent sides equal", f"{_OPPOSITE_PARALLEL}; ∠DAB = 90; AB = AD"),
        ("a rhombus with equal diagonals", f"{_ALL_EQUAL}; AC = BD"),
    ),
    ("trapezoid", 4): (("two sides are parallel", "AB ∥ DC"),),
    ("isosceles_trapezoid", 4): (("a trapezoid with equal base angles", "AB ∥ DC; ∠DAB = ∠CBA"),),
    ("kite", 4): (("two pairs of adjacent sides are equal", "AB = AD; CB = CD"),),
    ("isosceles", 3): (("two sides are equal", "AB = AC"), ("two angles are equal", "∠ABC = ∠ACB")),
    ("right", 3): (("it has a right angle", "∠BAC = 90"),),
    **dict.fromkeys([("regular", 3), ("equilateral", 3), ("equiangular", 3)], (
        ("three equal sides", "AB = AC; AB = BC"),
        ("three equal angles", "∠ABC = ∠ACB; ∠ABC = ∠BAC"),
    )),
    **{
        (kind, 3): tuple(
            (f"{theorem.name} {noun}", theorem.given)
            for theorem in theorems.COMPARING
            if sign in theorem.states and theorem.name.isupper()
        )
        for kind, sign, noun in (("congruent", "≅", "congruence"), ("similar", "∼", "similarity"))
    },
}
# fmt: on
# The first criterion of each kind is its definition, and some books define it by one of these.
_DEFINING = (
    "a parallelogram with a right angle",
    "a parallelogram with two adjacent sides equal",
    "a rectangle with two adjacent sides equal",
)


class Criterion(NamedTuple):
    """Conditions that are enough for a claim. With no `reason`, the one condition is the claim.
    One that `is_theorem` is a test for a kind of quadrilateral, other than its definition."""

    reason: str
    conditions: list[Claim]
    is_theorem: bool = False


def criteria(claim: Fact, givens: Givens, built: Resolved) -> list[Criterion]:
    """The ways to prove a claim that the figure bears out. There are none for a claim that a point
    lies on a line or a circle, unless the facts say so."""
    assert built.parts is not None
    parts = copy.deepcopy(built.parts)
    try:
        if isinstance(claim, Equation):
            lowered = with_sides(claim, lambda side: lower(parts, side))
            return [Criterion("", [condition]) for condition in givens.wanted(lowered)]
        if not isinstance(claim, Relation):
            return []
        if claim.args[0].kind == "polygon":
            is_pair = claim.kind in ("congruent", "similar")
            polygons = list(parts.pair(*claim.args)) if is_pair else [parts.polygon(claim.args[0])]
            if (claim.kind, len(polygons[0])) in CRITERIA:
                return list(_of_polygons(claim, polygons, givens))
        primitives = kinds.RELATIONS[claim.kind].lower(parts, *claim.args)
    except Unresolved:
        return []
    before, after = built.parts.drawing, parts.drawing
    is_as_drawn = (
        after.spots.keys() == before.spots.keys()
        and [c.points for c in after.circles] == [c.points for c in before.circles]
        and all(len(run) < 3 or run in before.lines for run in after.lines)
        and after.assumed == before.assumed
    )
    if not is_as_drawn or not primitives or claim.kind in _CHOSEN_BY_LOOK:
        return []
    if claim.kind in ("parallel", "perpendicular"):
        reason = "they meet at a right angle" if claim.kind == "perpendicular" else ""
        return [Criterion(reason, [condition]) for condition in givens.wanted(primitives[0])]
    needed = [fact for fact in primitives if getattr(fact, "kind", "") != claim.kind]
    options = [givens.wanted(fact) for fact in needed]
    reason = _DEFINITIONS.get(claim.kind, "by definition")
    return [Criterion(reason, [found[0] for found in options])] if all(options) else []


# The relations whose lowering picks, by the drawing, one of several things that they may mean.
_CHOSEN_BY_LOOK = ("isosceles", "inside", "outside", "same_side", "opposite_sides")
_DEFINITIONS = {
    "midpoint": "definition of a midpoint",
    "bisects": "definition of a bisector",
    "tangent": "a perpendicular at the end of a radius is a tangent",
    "tangent_at": "a perpendicular at the end of a radius is a tangent",
}


def _of_polygons(claim: Relation, polygons: list[Run], givens: Givens) -> Iterator[Criterion]:
    sketch, count = givens.sketch, len(polygons[0])
    for polygon in polygons:
        for i, name in enumerate(polygon):
            sketch.join(polygon[i - 1], name)
    crossing = None
    if count == 4:
        a, b, c, d = polygons[0]
        if (
            not sketch.turn(a, b, c)
            == sketch.turn(b, c, d)
            == sketch.turn(c, d, a)
            == sketch.turn(d, a, b)
        ):
            return
        crossing = sketch.crossing(a, c, b, d)
    orders = [o for o in permutations(range(count)) if count == 3 or (o[0] - o[2]) % 2 == 0]
    seen = set()
    for place, (reason, text) in enumerate(CRITERIA[claim.kind, count]):
        for order in orders if crossing or "O" not in text else ():
            match = (*(polygon[i] for polygon in polygons for i in order), crossing or "")
            letters = "ABCDEF"[: len(match) - 1] + "O"
            found = conditions_at(givens.quantities, text, letters, match)
            if found and (key := frozenset(c.key({}) for c in found)) not in seen:
                seen.add(key)
                yield Criterion(reason, found, count == 4 and place > 0 and reason not in _DEFINING)
