"""A problem's premises and goal as claims, with its own numbers kept apart from constants."""

from __future__ import annotations

import contextlib
import math
from collections.abc import Container, Iterator, Mapping
from dataclasses import replace
from itertools import pairwise, product, zip_longest
from typing import Any

from geotrace.algebra.expression import (
    Expression,
    Measure,
    Number,
    Operation,
    Unknown,
    angle,
    apply,
    is_constant,
    number,
    substitute,
    walk,
)
from geotrace.figure import plane
from geotrace.figure.facts import Equation, Fact, Inequality, Relation, parts_of
from geotrace.figure.geometry import Point
from geotrace.figure.problem import ONE_SHARE, Given, Problem, Run
from geotrace.solver.derivation.circle_patterns import incircle
from geotrace.solver.derivation.claims import (
    Claim,
    Form,
    index_of,
    leaf,
)
from geotrace.solver.derivation.implied import (
    coordinates,
    distances,
    in_radians,
    join_diameters,
    position,
)
from geotrace.solver.derivation.printing import Style, is_in_decimals, is_in_fractions
from geotrace.solver.derivation.quantities import (
    TRIGONOMETRY,
)
from geotrace.solver.derivation.sketch import Sketch
from geotrace.solver.derivation.translating import (
    ASSUMED,
    EQUAL,
    IMPLIED,
    LETTER,
    STATED,
    Translator,
    UnsupportedError,
)
from geotrace.solver.derivation.vocabulary import choose_words, coined_points
from geotrace.solver.derivation.wording import (
    OF_COPIES,
    ROUND_A_CIRCLE,
    as_a_corner,
    is_inline,
    polygon_rule,
    reason_for,
    seam_rule,
)
from geotrace.solver.resolved import Premise, Resolved

# Equalities are chained until there are this many claims.
MAX_CHAINED = 80
# Identical rectangles with more than the first count of sides to match are a tiling, in which all
# long sides are plainly equal, and all short ones. At most so many pairs of sides are equated.
MANY_SIDES, MAX_PAIRED = 4, 160

# How closely, relatively, the figure must bear out a condition for it to be worth proving: a
# margin over how closely it meets its own facts, within these bounds.
TIGHTEST, LOOSEST, MARGIN = 1e-4, 0.02, 5.0

PARALLEL = Form(leaf(0), leaf(1), "∥")
_HALF = apply("/", 1, 2)
_AS_SIDES = Form(apply("/", leaf(0), leaf(1)), apply("/", leaf(2), leaf(3)))
_AS_SQUARES = Form(_AS_SIDES.left, apply("^", _AS_SIDES.right, 2))


def numbers_in(fact: Fact, named: Container[Expression] = ()) -> Iterator[Expression]:
    """A fact's own numbers: its largest parts with no measure in them, such as 6 or 3x + 20.

    An unknown that is `named` by a word counts as a measure, and so do those of a formula.
    """
    pending = [fact.right, fact.left] if isinstance(fact, Equation) else []
    unknowns = {node for side in pending for node in walk(side) if isinstance(node, Unknown)}
    named = unknowns if len(unknowns) > 2 else named
    while pending:
        node = pending.pop()
        if is_constant(node) or not any(n in named or _is_no_number(n) for n in walk(node)):
            yield node
        elif isinstance(node, Operation):
            pending += node.args[:1] if node.op == "^" else node.args[::-1]


def _is_no_number(node: Expression) -> bool:
    """Whether this keeps an expression from being one of a program's numbers."""
    if isinstance(node, Unknown):
        return not LETTER.fullmatch(node.name)
    return isinstance(node, Measure) or isinstance(node, Operation) and node.op in TRIGONOMETRY


def _angle_rule(size: Expression) -> Expression:
    """A regular polygon's angle, as the rule gives it."""
    if not (isinstance(size, Number) and 90 < size.value < 180):
        return size
    count = Number(360 / (180 - size.value))
    return apply("/", apply("*", apply("-", count, 2), 180), count)


class Givens(Translator):
    """The `claims` that a problem starts from, its `numbers`, and its `goal`, a quantity."""

    def __init__(self, problem: Resolved, points: Mapping[str, Point], posed: Problem) -> None:
        problem = replace(problem, premises=(*problem.premises, *distances(problem)))
        super().__init__(problem, Sketch(problem, points), posed)
        self.sketch.tolerance, self.sketch.unlabelled = TIGHTEST, posed.unlabelled
        self._perpendiculars: list[Premise] = []
        self._similar: list[tuple[Relation, dict[str, Any]]] = []
        for fact in (problem.goal, *(premise.fact for premise in problem.premises)):
            self.draw(fact)
        if not posed.claims:
            join_diameters(self.sketch, problem)
        self.sketch.named = len(self.sketch.lines)
        self.goal = self._quantity(problem.goal)
        named = {value for value, word in posed.words.items() if not word.startswith(ONE_SHARE)}
        for premise in problem.premises:
            self._source = source = premise.source
            self._posed = source.fact
            if source not in self._own:
                first = len(self.numbers)
                self.numbers += numbers_in(source.fact, named)
                self._own[source] = list(range(first, len(self.numbers)))
            try:
                self._state(premise.fact, source)
            except UnsupportedError:
                continue
        self._source = None
        self.coordinates = {
            f"coordinates of {point}{position(problem, x, y)}": f"({x}, {y})"
            for point, (x, y) in coordinates(problem).items()
        }
        for condition in problem.conditions:
            if isinstance(condition, Inequality):
                with contextlib.suppress(UnsupportedError):
                    left, right = map(self._as_bound, (condition.left, condition.right))
                    self.quantities.bounds.append(replace(condition, left=left, right=right))
        for similar in self._similar:
            self._scale_measures(*similar)
        self._compare_copies()
        self._measure_sectors(problem)
        self._measure_round()
        self.sketch.coined = coined_points(posed, problem.points)
        choose_words(self.quantities, posed, self._as_posed(problem.goal), self.goal)
        self.sketch.tolerance = min(LOOSEST, max(TIGHTEST, MARGIN * self._misfit()))
        # An inscribed circle is best measured by way of its triangle's area.
        for match in incircle.find(self.sketch) if not posed.claims else ():
            self._asked(self.quantities.find("area", match[:3]))

    def _as_bound(self, side: Expression) -> Expression:
        """A side of an inequality, over the quantities that there are already."""
        leaves: dict[Expression, Expression] = {
            Unknown(q.label): leaf(i) for i, q in enumerate(self.quantities) if q.kind == "letter"
        }

        def found(node: Expression) -> Expression:
            if isinstance(node, Measure) and node.kind in ("length", "angle"):
                index = self.quantities.drawn(node.kind, node.args[0].names)
                leaves.update({} if index is None else {node: leaf(index)})
            if node not in leaves and not is_constant(node):
                raise UnsupportedError
            return leaves.get(node, node)

        return substitute(side, found)

    @property
    def style(self) -> Style:
        return Style(is_in_decimals(self.posed), self.posed.unit, is_in_fractions(self.posed))

    def _misfit(self) -> float:
        """How far, relatively, the figure is from its facts, as when their numbers are rounded."""
        gaps, scales = [0.0], []
        for claim in self.claims:
            terms = claim.terms(self.quantities.constants)
            sizes = {i: self.quantities[i].size or 0.0 for monomial in terms for i in monomial}
            if not terms or not all(sizes.values()):
                continue
            parts = [c * math.prod(sizes[i] for i in monomial) for monomial, c in terms.items()]
            powers = {sum(self.quantities[i].dimension for i in m) for m in terms}
            if len(powers) == 1:
                gaps.append(abs(sum(parts)) / sum(map(abs, parts)))
            elif powers == {0, 1} and len(terms) == 2:
                scales.append(abs(terms[()] / (sum(parts) - terms[()])) if () in terms else 0.0)
        scales = [scale for scale in scales if scale]
        return max(*gaps, max(scales) / min(scales) - 1 if scales else 0.0)

    def draw(self, item: Fact | Expression) -> None:
        """Join the points that a fact or an expression speaks of."""
        for part in parts_of(item):
            closed = part.names + part.names[:1] * (part.kind == "polygon")
            for pair in pairwise(closed):
                self.sketch.join(*pair)

    def _state(self, fact: Fact, source: Given) -> None:
        as_stated = fact == source.fact
        cost = ASSUMED if source.origin == "assumed" else STATED if as_stated else IMPLIED
        grounds: dict[str, Any] = {
            "reason": reason_for(fact, source),
            "cost": cost,
            "given": source,
        }
        grounds["inline"] = is_inline(source)
        if as_a_corner(source, self.posed):
            grounds |= {"reason": "given", "inline": True}
        grounds["evident"] = grounds["reason"] == "given"
        if isinstance(fact, Equation):
            grounds["reason"] = polygon_rule(fact.left, self.posed) or grounds["reason"]
            if seams := seam_rule(fact.left, self.posed):
                grounds |= {"reason": seams, "evident": False}
            if getattr(source.fact, "kind", "") == "regular":
                fact = replace(fact, right=_angle_rule(fact.right))
            self._claim(fact.left, fact.right, **grounds)
            if isinstance(source.fact, Relation):
                self._chain(self.claims[-1])
        elif not isinstance(fact, Relation):
            return
        elif fact.kind == "parallel":
            ids = tuple(self.quantities.find("direction", part.names) for part in fact.args)
            for index in ids:
                self.quantities[index].asked = True
            self.claims.append(Claim(PARALLEL, ids, **grounds))
        elif fact.kind == "perpendicular":
            if Premise(fact, source) not in self._perpendiculars:
                self._perpendiculars.append(Premise(fact, source))
            grounds["evident"] = grounds["inline"]
            for names in self._right_angles(fact):
                self._claim(angle(*names), number(90), **grounds)
        elif fact.kind in ("similar", "congruent"):
            self._areas(fact, cost=cost + 1, given=source)

    def wanted(self, fact: Fact) -> list[Claim]:
        """A primitive fact as claims that are yet to be shown, any one of which will do."""
        self.draw(fact)
        count, source = len(self.claims), Given(fact, "user")
        known = list(self._perpendiculars)
        self._state(fact, source)
        self._perpendiculars = known
        own = [claim for claim in self.claims[count:] if claim.given is source]
        self.claims[count:] = [claim for claim in self.claims[count:] if claim not in own]
        return [Claim(claim.form, claim.ids) for claim in own]

    def restated(self) -> list[Claim]:
        """The right angles of the given perpendiculars, whose lines may have been extended."""
        count = len(self.claims)
        asked = [quantity.asked for quantity in self.quantities]
        for premise in self._perpendiculars:
            self._state(premise.fact, premise.source)
        for quantity, was_asked in zip_longest(self.quantities, asked, fillvalue=False):
            quantity.asked = was_asked  # type: ignore[union-attr]
        return self.claims[count:]

    def _chain(self, claim: Claim) -> None:
        """A rhombus comes as a chain of equal sides, but any two of them are as good as given."""
        for earlier in [c for c in self.claims[:-1] if c.given is claim.given and c.is_equality]:
            ends = set(earlier.ids) ^ set(claim.ids)
            linked = claim.is_equality and claim.form is not PARALLEL and len(ends) == 2
            known = any(set(c.ids) == ends for c in self.claims)
            if linked and not known and len(self.claims) < MAX_CHAINED:
                self.claims.append(replace(claim, ids=tuple(sorted(ends))))
                self._chain(self.claims[-1])

    def _compare_copies(self) -> None:
        """Identical pieces come as a chain of congruences, but any two are as good as given."""
        kinds = {
            claim: getattr(claim.given.fact, "kind", "")
            for claim in self.claims
            if claim.is_equality and claim.given and claim.given.origin == "question"
            if self.quantities[claim.ids[0]].kind == "length"
        }
        links = [claim for claim, kind in kinds.items() if kind == "congruent"]
        sides = [claim for claim, kind in kinds.items() if kind in ("rectangle", "square")]
        equals: dict[int, frozenset[int]] = {}
        for claim in [*links, *sides] if len(links) > MANY_SIDES else links:
            merged = frozenset(claim.ids).union(*(equals.get(index, ()) for index in claim.ids))
            equals |= dict.fromkeys(merged, merged)
        stated = {frozenset(claim.ids) for claim in kinds}
        pairs = [(a, b) for a in equals for b in equals[a] if a < b and {a, b} not in stated]
        for pair in pairs if len(pairs) <= MAX_PAIRED else ():
            for link in [claim for claim in links if claim.ids[0] in equals[pair[0]]][:1]:
                self.claims.append(replace(link, ids=pair, reason=OF_COPIES))

    def _measure_round(self) -> None:
        """A circumference from a diameter that the problem speaks of, with no radius."""
        across: dict[Expression, int] = {}
        for lowered, index in self._named.items():
            match lowered:
                case Operation("*", (Number(2), spoke)) if (
                    self._measures[lowered].kind == "diameter"
                ):
                    across[spoke] = index
        for index in list(self._named.values()):
            match self.quantities[index].expression:
                case Operation("*", (Operation("*", (Number(2), pi)), r)):
                    for spoke, diameter in across.items():
                        if index_of(r) == self._radius(spoke):
                            formula, reason = apply("*", pi, leaf(diameter)), ROUND_A_CIRCLE
                            self._equate(leaf(index), formula, reason=reason)

    def _measure_sectors(self, problem: Resolved) -> None:
        """A sector's area from its arc, and either from an angle in radians, with no degrees."""
        shares: dict[tuple[Expression, Expression], dict[str, Expression]] = {}
        for lowered, index in list(self._named.items()):
            match lowered:
                case Operation("/", (Operation("*", (whole, sweep)), Number(360))):
                    spokes = [node for node in walk(whole) if isinstance(node, Measure)]
                    if len(spokes) == 1 and (radius := self._radius(spokes[0])) is not None:
                        kind = self._measures[lowered].kind
                        shares.setdefault((leaf(radius), sweep), {})[kind] = leaf(index)
        for (r, sweep), own in shares.items():
            area, arc = own.get("area"), own.get("arc_length")
            if area and arc:
                reason = "area of a sector: ½ × radius × arc"
                self._equate(area, apply("*", apply("*", _HALF, r), arc), reason=reason)
            for radians, given in in_radians(sweep, problem):
                self.quantities[theta := self.quantities.constant(radians)].word = "θ"
                size = leaf(theta)
                rules = (
                    (arc, r, "length of an arc: rθ"),
                    (area, apply("*", _HALF, apply("^", r, 2)), "area of a sector: ½r²θ"),
                )
                for measure, factor, rule in rules:
                    if measure:
                        reason = f"{rule}, with θ in radians"
                        self._equate(measure, apply("*", factor, size), reason=reason, given=given)

    def _areas(self, fact: Relation, **grounds: Any) -> None:
        first, second = (self.quantities.find("area", part.names) for part in fact.args)
        if fact.kind == "congruent":
            self.claims.append(Claim(EQUAL, (first, second), f"equal areas, {fact}", **grounds))
            return
        sides = [self.quantities.find("length", part.names[:2]) for part in fact.args]
        reason = f"areas are as the squares of the sides, {fact}"
        self.claims.append(Claim(_AS_SQUARES, (first, second, *sides), reason, **grounds))
        self._similar.append((fact, grounds))

    def _scale_measures(self, fact: Relation, grounds: dict[str, Any]) -> None:
        """Similar polygons' perimeters and areas are in the ratio of any two matching sides."""
        quantities, polygons = self.quantities, [part.names for part in fact.args]
        both: list[int] = []
        for kind, form, how in (
            ("perimeter", _AS_SIDES, ""),
            ("area", _AS_SQUARES, "squares of the "),
        ):
            ids = [quantities.drawn(kind, polygon) for polygon in polygons]
            measures = [index for index in ids if index is not None and quantities[index].asked]
            for pair in zip(*map(plane.sides, polygons), strict=True) if len(measures) == 2 else ():
                sides = [quantities.find("length", side) for side in pair]
                reason = f"{kind}s are as the {how}sides, {fact}"
                self.claims.append(Claim(form, (*measures, *sides), reason, **grounds))
            both[:0] = measures
        matching = dict(zip(*polygons, strict=True))
        drops = {parents: foot for foot, (_, parents) in self.sketch.made.items()}
        for parents, foot in drops.items():
            others = tuple(matching.get(name, "") for name in parents)
            if len(parents) == 3 and others in drops and len(measures) == 2:
                ends = (parents[0], foot), (others[0], drops[others])
                heights = (quantities.find("length", pair) for pair in ends)
                reason = f"areas are as the squares of matching heights, {fact}"
                self.claims.append(Claim(_AS_SQUARES, (*measures, *heights), reason, **grounds))
        if len(both) == 4:
            reason = f"areas are as the squares of the perimeters, {fact}"
            self.claims.append(Claim(_AS_SQUARES, tuple(both), reason, **grounds))

    def _right_angles(self, fact: Relation) -> Iterator[Run]:
        sketch, (a, b), (c, d) = self.sketch, fact.args[0].names, fact.args[1].names
        if (vertex := sketch.cross(a, b, c, d)) is not None:
            arms = sketch.arms(vertex)
            first, second = (
                [p for p in arms if p in sketch.line(*pair)] for pair in ((a, b), (c, d))
            )
            yield from ((p, vertex, q) for p, q in product(first, second))

    def _as_posed(self, goal: Expression) -> Iterator[tuple[int, Measure]]:
        """Each quantity that is one of the measures that were posed, and that measure."""
        for lowered, measure in self._measures.items():
            if isinstance(lowered, Measure) and measure.kind != "radius":
                yield self.quantities.find(lowered.kind, lowered.args[0].names), measure
            elif lowered == goal:
                yield self.goal, measure
            elif lowered in self._named:
                yield self._named[lowered], measure
