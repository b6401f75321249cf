"""A problem's expressions as quantities, with the claims that define those that are formulas."""

from __future__ import annotations

import contextlib
import re
from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache, reduce
from typing import Any

from geotrace.algebra.expression import (
    Expression,
    Measure,
    Number,
    Operation,
    Part,
    Unknown,
    apply,
    evaluate,
    is_constant,
    length,
    number,
    walk,
)
from geotrace.errors import FactError
from geotrace.figure.facts import Equation, Fact, canonical, parts_of
from geotrace.figure.problem import Given, Problem, Run
from geotrace.solver.derivation.claims import (
    BY_CONSTRUCTION,
    Claim,
    Form,
    filled,
    index_of,
    leaf,
    quantities_in,
)
from geotrace.solver.derivation.printing import written
from geotrace.solver.derivation.quantities import (
    SUBSCRIPTS,
    TRIGONOMETRY,
    Quantities,
    Quantity,
    number_label,
)
from geotrace.solver.derivation.rearranging import addends
from geotrace.solver.derivation.sketch import Sketch
from geotrace.solver.derivation.vocabulary import equal_sided
from geotrace.solver.derivation.wording import (
    NAMED,
    formula_for,
    height_rule,
    lowerings,
    polygon_rule,
    seam_rule,
)
from geotrace.solver.resolved import Resolved

# What using a fact costs, in steps. An assumed one is used only when nothing else will do.
STATED, IMPLIED, ASSUMED = 0.2, 0.6, 3.0
MAX_POWER = 4
# The unknowns that a program can name.
LETTER = re.compile(r"[a-zα-ω][₀-₉]*")

EQUAL, _RIGHT_ANGLE = Form(leaf(0), leaf(1)), Form(leaf(0), number(90))
# Most facts have one of a few forms, which need be multiplied out only once.
_form = lru_cache(maxsize=256)(Form)


class UnsupportedError(Exception):
    """An expression that is no polynomial in quantities, such as 2^x."""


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


def _without_a_side(node: Expression, posed: Problem) -> Expression | None:
    """A perimeter less one of its sides, as the sum of the others."""
    if not (isinstance(node, Operation) and node.op == "-" and _outline(node.args[0])):
        return None
    sides = [side for side, _ in addends(node.args[0])]
    taken = [canonical(part) for part in parts_of(node.args[1])]
    rest = [side for side in sides if [canonical(part) for part in parts_of(side)] != taken]
    if not isinstance(node.args[1], Measure) or len(rest) != len(sides) - 1:
        return None
    if set(_outline(node.args[0])) in map(set, equal_sided(posed)):
        return apply("*", len(rest), node.args[1])
    return reduce(lambda a, b: apply("+", a, b), rest)


def _halved(node: Operation) -> Expression:
    """A semicircle's share of its circle as ½, and not as 180/360."""
    match node:
        case Operation("-", (Number(360), Number(180) as half)):
            return half
        case Operation("/", (Operation("*", (whole, Number(180))), Number(360))):
            return apply("*", apply("/", 1, 2), whole)
    return node


class Translator:
    """Makes the `quantities` and the `claims`. `numbers` are the problem's own."""

    def __init__(self, problem: Resolved, sketch: Sketch, posed: Problem) -> None:
        self.posed, self.sketch, self.quantities = posed, sketch, Quantities(sketch)
        self.claims: list[Claim] = []
        self.numbers: list[Expression] = []
        self._own: dict[Given, list[int]] = {}
        self._source: Given | None = None
        self._posed: Fact | Expression | None = posed.goal
        self._measures = dict(_posed_measures(problem, posed))
        self._named: dict[Expression, int] = {}
        self._in_formula = False
        facts = [p.fact for p in problem.premises if isinstance(p.fact, Equation)]
        sides = [problem.goal, *(side for fact in facts for side in (fact.left, fact.right))]
        self._letters = {str(node) for side in sides for node in walk(side)}

    def _claim(self, left: Expression, right: Expression, **grounds: Any) -> None:
        self._equate(self._over_quantities(left), self._over_quantities(right), **grounds)

    def _equate(self, left: Expression, right: Expression, **grounds: Any) -> None:
        ids = tuple(dict.fromkeys(i for side in (left, right) for i in quantities_in(side)))
        slots = {index: leaf(slot) for slot, index in enumerate(ids)}
        form = _form(filled(left, slots), filled(right, slots))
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
            reason = polygon_rule(expression, self.posed) or height_rule(expression)
            if seams := seam_rule(expression, self.posed):
                reason, term.dimension = seams, 1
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
        if (rest := _without_a_side(node, self.posed)) is not None:
            return self._operated(rest)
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
                    self.claims.append(Claim(EQUAL, ids, "a radius", STATED, evident=True))
                return index
        return None

    def _operated(self, node: Expression) -> Expression:
        quantities = self.quantities
        if self._in_formula and self.posed.pi is not None and node == Number(self.posed.pi):
            quantities[index := quantities.constant(node)].word = "π"
            return leaf(index)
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
