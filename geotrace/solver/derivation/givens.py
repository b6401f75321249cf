"""A problem's premises and goal as claims, with its own numbers kept apart from constants."""

from __future__ import annotations

import contextlib
import math
import re
from collections import Counter
from collections.abc import Container, Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise, product, zip_longest
from typing import Any

from geotrace.algebra.expression import (
    Expression,
    Measure,
    Number,
    Operation,
    Part,
    Unknown,
    angle,
    apply,
    evaluate,
    is_constant,
    length,
    number,
    substitute,
    walk,
)
from geotrace.errors import FactError
from geotrace.figure import plane
from geotrace.figure.facts import Equation, Fact, Inequality, Relation, parts_of, with_sides
from geotrace.figure.geometry import Point
from geotrace.figure.problem import ONE_SHARE, Given, Problem, Run
from geotrace.solver.derivation.circle_patterns import incircle
from geotrace.solver.derivation.claims import (
    BY_CONSTRUCTION,
    Claim,
    Form,
    filled,
    index_of,
    leaf,
    quantities_in,
)
from geotrace.solver.derivation.implied import coordinates, distances, join_diameters
from geotrace.solver.derivation.printing import Style, is_in_decimals, written
from geotrace.solver.derivation.quantities import (
    SUBSCRIPTS,
    TRIGONOMETRY,
    Quantities,
    Quantity,
    number_label,
)
from geotrace.solver.derivation.rearranging import addends
from geotrace.solver.derivation.sketch import Sketch
from geotrace.solver.derivation.vocabulary import choose_words, coined_points
from geotrace.solver.derivation.wording import (
    NAMED,
    formula_for,
    is_inline,
    lowerings,
    polygon_rule,
    reason_for,
)
from geotrace.solver.resolved import Premise, Resolved

# What using a fact costs, in steps. An assumed one is used only when nothing else will do.
STATED, IMPLIED, ASSUMED = 0.2, 0.6, 3.0
MAX_POWER = 4
# Equalities are chained until there are this many claims.
MAX_CHAINED = 80

# How closely, relatively, the figure must bear out a condition for it to be worth proving: a
# margin over how closely it meets its own facts, within these bounds.
TIGHTEST, LOOSEST, MARGIN = 1e-4, 0.02, 5.0
# The unknowns that a program can name.
LETTER = re.compile(r"[a-zα-ω][₀-₉]*")

PARALLEL = Form(leaf(0), leaf(1), "∥")
_EQUAL, _RIGHT_ANGLE = Form(leaf(0), leaf(1)), Form(leaf(0), number(90))
_AS_SIDES = Form(apply("/", leaf(0), leaf(1)), apply("/", leaf(2), leaf(3)))
_AS_SQUARES = Form(_AS_SIDES.left, apply("^", _AS_SIDES.right, 2))


class UnsupportedError(Exception):
    """An expression that is no polynomial in quantities, such as 2^x."""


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


def _first_leaf(expression: Expression) -> Expression:
    return next(node for node in walk(expression) if not isinstance(node, Operation))


def constructed(quantities: Quantities, names: Run) -> Claim:
    """That an angle was drawn to be a right one."""
    ids = (quantities.find("angle", names),)
    return Claim(_RIGHT_ANGLE, ids, BY_CONSTRUCTION, 0.5, evident=True, inline=True)


def _posed_measures(problem: Resolved, posed: Problem) -> Iterator[tuple[Expression, Measure]]:
    """What the measures of the goal and of the equations were lowered to."""
    for premise in problem.premises:
        fact, source = premise.fact, premise.source.fact
        if isinstance(fact, Equation) and isinstance(source, Equation):
            found = [*lowerings(source.left, fact.left), *lowerings(source.right, fact.right)]
            # Equal arcs are better left as products, from which equal angles follow at once.
            if sum(measure.kind == "arc_length" for _, measure in found) < 2:
                yield from found
    if posed.goal is not None:
        yield from lowerings(posed.goal, problem.goal)


def _has_radius(posed: Fact | Expression | None) -> bool:
    sides = [posed.left, posed.right] if isinstance(posed, Equation) else [posed]
    nodes = (node for side in sides if isinstance(side, Measure | Operation) for node in walk(side))
    return any(isinstance(node, Measure) and node.kind == "radius" for node in nodes)


def _outline(lowered: Expression) -> Run:
    """The polygon whose sides are added up in an expression."""
    terms = [term for term, _ in addends(lowered)]
    is_side = [isinstance(t, Measure) and t.kind == "length" and s > 0 for t, s in addends(lowered)]
    sides = [term.args[0].names for term in terms if isinstance(term, Measure)]
    if not all(is_side) or len(sides) < 3:
        return ()
    path = list(sides.pop(0))
    while side := next((side for side in sides if path[-1] in side), None):
        sides.remove(side)
        path.append(side[side[0] == path[-1]])
    is_closed = not sides and path[0] == path[-1] and len(set(path)) == len(path) - 1
    return tuple(path[:-1]) if is_closed else ()


def _halved(node: Operation) -> Expression:
    """A semicircle's share of its circle as ½, and not as 180/360."""
    match node:
        case Operation("/", (Operation("*", (whole, Number(180))), Number(360))):
            return apply("*", apply("/", 1, 2), whole)
    return node


def _angle_rule(size: Expression) -> Expression:
    """A regular polygon's angle, as the rule gives it."""
    if not (isinstance(size, Number) and 90 < size.value < 180):
        return size
    count = Number(360 / (180 - size.value))
    return apply("/", apply("*", apply("-", count, 2), 180), count)


class Givens:
    """The `claims` that a problem starts from, its `numbers`, and its `goal`, a quantity."""

    def __init__(self, problem: Resolved, points: Mapping[str, Point], posed: Problem) -> None:
        problem = replace(problem, premises=(*problem.premises, *distances(problem)))
        self.posed, self.sketch = posed, Sketch(problem, points)
        self.sketch.tolerance = TIGHTEST
        self.quantities = Quantities(self.sketch)
        self.claims: list[Claim] = []
        self.numbers: list[Expression] = []
        self._own: dict[Given, list[int]] = {}
        self._source: Given | None = None
        self._perpendiculars: list[Premise] = []
        self._similar: list[tuple[Relation, dict[str, Any]]] = []
        self._measures = dict(_posed_measures(problem, posed))
        self._named: dict[Expression, int] = {}
        self._in_formula = False
        facts = [p.fact for p in problem.premises if isinstance(p.fact, Equation)]
        sides = [problem.goal, *(side for fact in facts for side in (fact.left, fact.right))]
        self._letters = {str(node) for side in sides for node in walk(side)}
        for fact in (problem.goal, *(premise.fact for premise in problem.premises)):
            self.draw(fact)
        if not posed.claims:
            join_diameters(self.sketch, problem)
        self.sketch.named = len(self.sketch.lines)
        self._posed: Fact | Expression | None = posed.goal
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
            f"coordinates of {point}": f"({x}, {y})"
            for point, (x, y) in coordinates(problem).items()
        }
        for condition in problem.conditions:
            if isinstance(condition, Inequality):
                with contextlib.suppress(UnsupportedError):
                    self.quantities.bounds.append(with_sides(condition, self._as_bound))
        for similar in self._similar:
            self._scale_measures(*similar)
        self.sketch.coined = coined_points(posed, problem.points)
        choose_words(self.quantities, posed, self._as_posed(problem.goal), self.goal)
        self.sketch.tolerance = min(LOOSEST, max(TIGHTEST, MARGIN * self._misfit()))
        # An inscribed circle is best measured by way of its triangle's area.
        for match in incircle.find(self.sketch) if not posed.claims else ():
            self._asked(self.quantities.find("area", match[:3]))

    def _as_bound(self, side: Expression) -> Expression:
        """A side of an inequality, over the quantities that there are already."""
        leaves = {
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
        return Style(is_in_decimals(self.posed), self.posed.unit)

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
        grounds["evident"] = grounds["reason"] == "given"
        if isinstance(fact, Equation):
            grounds["reason"] = polygon_rule(fact.left, self.posed) or grounds["reason"]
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

    def _areas(self, fact: Relation, **grounds: Any) -> None:
        first, second = (self.quantities.find("area", part.names) for part in fact.args)
        if fact.kind == "congruent":
            self.claims.append(Claim(_EQUAL, (first, second), f"equal areas, {fact}", **grounds))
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

    def _claim(self, left: Expression, right: Expression, **grounds: Any) -> None:
        self._equate(self._over_quantities(left), self._over_quantities(right), **grounds)

    def _equate(self, left: Expression, right: Expression, **grounds: Any) -> None:
        ids = tuple(dict.fromkeys(i for side in (left, right) for i in quantities_in(side)))
        slots = {index: leaf(slot) for slot, index in enumerate(ids)}
        form = Form(filled(left, slots), filled(right, slots))
        if len(form.exact) == 2 and sum(c for _, c in form.exact) == 0:
            # Equal arcs come as two products that differ only in their angles.
            first, second = (Counter(monomial) for monomial, _ in form.exact)
            ends = [*(first - second).elements()], [*(second - first).elements()]
            cancels = all(self.quantities[ids[slot]].positive for slot in first & second)
            if first & second and cancels and len(ends[0]) == len(ends[1]) == 1:
                form, ids = Form(leaf(0), leaf(1)), (ids[ends[0][0]], ids[ends[1][0]])
        self.claims.append(Claim(form, ids, **grounds))

    def _quantity(self, expression: Expression) -> int:
        """One quantity that stands for the expression, a new term if need be."""
        body = self._over_quantities(expression)
        if (index := index_of(body)) is not None:
            return index
        quantities = self.quantities
        kinds = {quantities[i].kind for i in quantities_in(body)}
        nodes = list(walk(body))
        ops = {node.op for node in nodes if isinstance(node, Operation)}
        positive = not ops & {"-", "neg"} and all(
            quantities[i].positive for i in quantities_in(body)
        )
        in_degrees = kinds <= {"angle"} and not any(
            isinstance(node, Operation) and node.op == "/" and not is_constant(node.args[1])
            for node in nodes
        )
        label = written(body, lambda i: quantities[i].label, in_degrees)
        term = Quantity(
            "angle" if in_degrees else "term", label, positive=positive, expression=body
        )
        parts = [index_of(part) for part, _ in addends(body)]
        dimensions = {0 if i is None else quantities[i].dimension for i in parts}
        term.dimension = dimensions.pop() if len(dimensions) == 1 else 0
        count = len(quantities)
        index = quantities.add(body, term)
        if index == count:
            reason = polygon_rule(expression, self.posed)
            self._equate(leaf(index), body, reason=reason, cost=STATED, definition=True)
        return index

    def _over_quantities(self, node: Expression) -> Expression:
        quantities = self.quantities
        if isinstance(node, Unknown):
            token = node.name if LETTER.fullmatch(node.name) else None
            return leaf(quantities.add(node, Quantity("letter", node.name, token=token)))
        for place in self._own[self._source] if self._source else ():
            own = self.numbers[place]
            if own == node and _first_leaf(own) is _first_leaf(node):
                return leaf(self._number(node, f"N{place}"))
        if self._in_formula and isinstance(node, Measure) and (plain := self._of_semicircle(node)):
            return plain
        is_radius = node in self._measures and self._measures[node].kind == "radius"
        if (is_radius and _has_radius(self._posed) or self._in_formula) and (
            radius := self._radius(node)
        ) is not None:
            self._named[node] = radius
            return leaf(radius)
        if isinstance(node, Measure):
            index = quantities.find(node.kind, node.args[0].names)
            return leaf(self._asked(index))
        if node in self._measures and self._measures[node].kind in NAMED:
            if node not in self._named:
                self._named[node] = self._term(node, self._measures[node])
            return leaf(self._named[node])
        if node not in self._named and set(_outline(node)) in map(set, self.sketch.polygons):
            whole = Measure("perimeter", (Part("polygon", _outline(node)),))
            self._measures[node], self._named[node] = whole, self._term(node, whole)
            return leaf(self._named[node])
        return self._operated(node)

    def _of_semicircle(self, measure: Measure) -> Expression | None:
        """A straight angle as 180, and a diameter as twice the radius."""
        names = measure.args[0].names
        if measure.kind == "angle":
            return number(180) if self.sketch.between(*names) else None
        for center, ring in self.sketch.circles if measure.kind == "length" else ():
            if set(names) <= set(ring) and self.sketch.between(names[0], center, names[1]):
                radius = self._radius(length(center, names[0]))
                return None if radius is None else apply("*", 2, leaf(radius))
        return None

    def _asked(self, index: int) -> int:
        quantity, sketch = self.quantities[index], self.sketch
        if quantity.kind in ("area", "perimeter") and not quantity.asked:
            sketch.measured += [quantity.points] * (quantity.kind == "area")
            if set(quantity.points) not in map(set, sketch.polygons):
                sketch.polygons.append(quantity.points)
        quantity.asked = True
        return index

    def _term(self, lowered: Expression, measure: Measure) -> int:
        """The quantity for a measure that is worked out from others, such as a circle's area."""
        quantities, reason = self.quantities, formula_for(measure, lowered, self.sketch)
        if measure.kind in ("distance", "height") and (index := self._height(lowered)) is not None:
            return index
        source, self._source = self._source, None
        self._in_formula = not _outline(lowered)
        try:
            body = self._operated(lowered)
        finally:
            self._source, self._in_formula = source, False
        if measure.kind == "perimeter" and (polygon := _outline(lowered)):
            index = self._asked(quantities.find("perimeter", polygon))
        else:
            sizes = {
                leaf(i): quantities.constants.get(i, quantities[i].size)
                for i in quantities_in(body)
            }
            term = Quantity("term", str(measure), positive=True, dimension=NAMED[measure.kind])
            with contextlib.suppress(FactError, TypeError):
                term.size = evaluate(body, sizes)  # type: ignore[arg-type]
            term.expression, term.asked = body, True
            index = quantities.add(body, term)
        self._equate(leaf(index), body, reason=reason, cost=STATED, definition=True)
        return index

    def _height(self, lowered: Expression) -> int | None:
        """Draw a height that was lowered to twice a triangle's area over its base."""
        parts = {
            node.kind: node.args[0].names for node in walk(lowered) if isinstance(node, Measure)
        }
        apex = set(parts.get("area", ())) - set(base := parts.get("length", ()))
        if len(apex) != 1 or (foot := self.sketch.drop(*apex, *base)) is None:
            return None
        for arm in self.sketch.arms(foot):
            if arm not in apex:
                self.claims.append(constructed(self.quantities, (*apex, foot, arm)))
        return self._asked(self.quantities.find("length", (*apex, foot)))

    def _as_posed(self, goal: Expression) -> Iterator[tuple[int, Measure]]:
        """Each quantity that is one of the measures that were posed, and that measure."""
        for lowered, measure in self._measures.items():
            if isinstance(lowered, Measure) and measure.kind != "radius":
                yield self.quantities.find(lowered.kind, lowered.args[0].names), measure
            elif lowered == goal:
                yield self.goal, measure
            elif lowered in self._named:
                yield self._named[lowered], measure

    def _radius(self, lowered: Expression) -> int | None:
        """The radius of the circle of which this is one, as a quantity of its own."""
        ends = set(lowered.args[0].names) if isinstance(lowered, Measure) else set()
        quantities, circles = self.quantities, self.sketch.circles
        for place, (center, ring) in enumerate(circles):
            if len(ends) == 2 and center in ends and not ends.isdisjoint(ring):
                name = "radius" if "r" in self._letters else "r"
                name += str(place + 1).translate(SUBSCRIPTS) * (len(circles) > 1)
                count, size = len(quantities), self.sketch.length(*ends)
                index = quantities.add(
                    ("radius", place), Quantity("radius", name, size, True, (center, ring[0]))
                )
                for point in ring if index == count else ():
                    ids = (quantities.find("length", (center, point)), index)
                    self.claims.append(Claim(_EQUAL, ids, "a radius", STATED, evident=True))
                return index
        return None

    def _operated(self, node: Expression) -> Expression:
        quantities = self.quantities
        if isinstance(node, Number):
            return node
        if not isinstance(node, Operation) or (
            is_constant(node) and node.op in ("sqrt", *TRIGONOMETRY)
        ):
            return leaf(self._number(node, None))
        if node.op in TRIGONOMETRY:
            return leaf(quantities.ratio(node.op, self._quantity(node.args[0])))
        if node.op == "sqrt":
            body = self._over_quantities(node.args[0])
            label = written(apply("sqrt", body), lambda i: quantities[i].label)
            term = Quantity("term", label, positive=True, expression=apply("sqrt", body))
            root = leaf(quantities.add(("sqrt", body), term))
            self._equate(apply("^", root, 2), body, cost=STATED, definition=True)
            return root
        if node.op == "^":
            power = node.args[1]
            if power not in [Number(Fraction(n)) for n in range(1, MAX_POWER + 1)]:
                raise UnsupportedError
            return apply("^", self._over_quantities(node.args[0]), power)
        return _halved(Operation(node.op, tuple(map(self._over_quantities, node.args))))

    def _number(self, expression: Expression, token: str | None) -> int:
        quantities = self.quantities
        if is_constant(expression):
            return quantities.constant(expression, token)
        count = len(quantities)
        quantity = Quantity("number", number_label(expression), expression=expression, token=token)
        index = quantities.add(token or expression, quantity)
        if index == count:
            source, self._source = self._source, None
            try:
                quantity.expression = body = self._over_quantities(expression)
            finally:
                self._source = source
            self._equate(leaf(index), body, cost=STATED, definition=True, implicit=True)
        return index
