"""The forward search: theorems and algebra in turn, with more of both until the goal is known."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from functools import cache
from operator import itemgetter
from typing import NamedTuple

from geotrace.algebra.budget import Budget
from geotrace.algebra.expression import Expression, Measure, Operation, apply, number
from geotrace.figure.facts import Equation
from geotrace.figure.grammar import parse_fact
from geotrace.figure.problem import Run
from geotrace.solver.derivation import auxiliary, theorems
from geotrace.solver.derivation.algebra import PLACES, Algebra
from geotrace.solver.derivation.claims import BY_CONSTRUCTION, Claim, Form, Inference, leaf
from geotrace.solver.derivation.givens import PARALLEL, Givens
from geotrace.solver.derivation.patterns import Pattern
from geotrace.solver.derivation.polygons import polygon_claims
from geotrace.solver.derivation.quantities import TRIGONOMETRY
from geotrace.solver.derivation.sketch import Sketch
from geotrace.solver.derivation.tables import CONSTANT, Grounds
from geotrace.solver.derivation.theorems import Theorem


class Stage(NamedTuple):
    """What is drawn next, the theorems that join those before, and what using either costs."""

    draw: Callable[[Sketch], list[Run]]
    theorems: tuple[Theorem, ...] = ()
    surcharge: float = 0.0
    any_angle: bool = False


# Plain means come first, so that a problem gets the most elementary solution that it has.
STAGES = (
    Stage(auxiliary.nothing, theorems.ELEMENTARY),
    Stage(auxiliary.radii, (), 0.2),
    Stage(auxiliary.nothing, theorems.COMPARING + theorems.TRIGONOMETRIC),
    Stage(auxiliary.chords, (), 0.3),
    Stage(auxiliary.heights, (), 0.3),
    Stage(auxiliary.nothing, (), 0.3, any_angle=True),
    Stage(auxiliary.nothing, theorems.ADVANCED, 1.0, any_angle=True),
    Stage(auxiliary.all_segments, (), 1.0, any_angle=True),
    Stage(auxiliary.crossings, (), 1.0, any_angle=True),
    Stage(auxiliary.all_heights, (), 1.0, any_angle=True),
)

# What a condition costs, in steps, when neither one claim nor known values give it.
DERIVED_CONDITION = 1.5

_RIGHT_ANGLE, _STRAIGHT_ANGLE = Form(leaf(0), number(90)), Form(leaf(0), number(180))
_EQUAL, _OPPOSITE = Form(leaf(0), leaf(1)), Form(leaf(0), apply("neg", leaf(1)))
_COMPLEMENTARY, _SUPPLEMENTARY = (Form(apply("+", leaf(0), leaf(1)), number(n)) for n in (90, 180))
# How the ratios of two angles are related, if the angles are.
_IDENTITIES = (
    *(("equal angles", _EQUAL, kind, kind, _EQUAL) for kind in TRIGONOMETRY),
    ("complementary angles", _COMPLEMENTARY, "sin", "cos", _EQUAL),
    ("supplementary angles", _SUPPLEMENTARY, "sin", "sin", _EQUAL),
    ("supplementary angles", _SUPPLEMENTARY, "cos", "cos", _OPPOSITE),
)


class _Template(NamedTuple):
    """An equation of a theorem: its form, and how to find each slot's quantity in a match."""

    reason: str
    form: Form
    slots: tuple[tuple[str, Callable[[Run], Run]], ...]
    has_area: bool


class _Instance(NamedTuple):
    theorem: Theorem
    match: Run
    conditions: list[Claim]
    surcharge: float


@cache
def _templates(text: str, letters: str) -> list[_Template]:
    return [_template(item.strip(), letters) for item in text.split(";") if item]


@cache
def _template(text: str, letters: str) -> _Template:
    reason, _, equation = text.rpartition(": ")
    fact = parse_fact(equation)
    slots: dict[tuple[str, Run], int] = {}

    def slotted(node: Expression) -> Expression:
        if isinstance(node, Operation) and node.op not in TRIGONOMETRY:
            return Operation(node.op, tuple(map(slotted, node.args)))
        measure = node.args[0] if isinstance(node, Operation) else node
        if not isinstance(measure, Measure):
            return node
        kind = node.op if isinstance(node, Operation) else measure.kind
        return leaf(slots.setdefault((kind, measure.args[0].names), len(slots)))

    if isinstance(fact, Equation):
        form = Form(slotted(fact.left), slotted(fact.right))
    else:
        form, slots = PARALLEL, {("direction", part.names): 0 for part in fact.args}
    getters = tuple((kind, itemgetter(*map(letters.index, names))) for kind, names in slots)
    return _Template(reason, form, getters, any(kind == "area" for kind, _ in slots))


@cache
def _named(states: str, pattern: Pattern) -> list[Callable[[Run], Run]]:
    """How to find, in a match, the points of each polygon that a statement names."""
    polygons = re.findall(r"\{(\w+)\}", states)
    return [itemgetter(*map(pattern.letters.index, letters)) for letters in polygons]


class Search:
    """Everything that has been shown about one problem."""

    def __init__(self, givens: Givens, budget: Budget) -> None:
        self.quantities, self.sketch, self.goal = givens.quantities, givens.sketch, givens.goal
        self.algebra = Algebra(self.quantities, self.quantities.constants, budget)
        self.stated: dict[Hashable, Claim] = {}
        self._needs_areas = givens.has_areas
        self._theorems: list[Theorem] = []
        self._matches: dict[Pattern, list[Run]] = {}
        self._tried: dict[Theorem, set[Run]] = defaultdict(set)
        self._waiting: list[_Instance] = []
        self._concluded: set[Hashable] = set()
        self._linked = 0
        for claim in givens.claims:
            self._add(claim)
        for index, quantity in enumerate(self.quantities):
            if (
                quantity.kind == "angle"
                and quantity.points
                and self.sketch.between(*quantity.points)
            ):
                self._add(Claim(_STRAIGHT_ANGLE, (index,), "a straight angle"))

    def run(self) -> bool:
        """Search until the goal has a value, and tell whether it got one."""
        algebra = self.algebra
        for stage in STAGES:
            if algebra.value(self.goal) is not None:
                break
            self._begin(stage)
            while True:
                fired = self._fire()
                if algebra.value(self.goal) is not None:
                    break
                self._link_ratios()
                if algebra.exchange() or fired or self._relate_ratios() or algebra.solve():
                    continue
                if not algebra.invert(familiar_only=not stage.any_angle):
                    break
        return algebra.value(self.goal) is not None

    def _begin(self, stage: Stage) -> None:
        before = len(self.sketch.line_of)
        for names in stage.draw(self.sketch):
            index = self.quantities.find("angle", names)
            self._add(Claim(_RIGHT_ANGLE, (index,), BY_CONSTRUCTION, 0.5))
        fresh = list(stage.theorems)
        if len(self.sketch.line_of) > before or not self._theorems:
            self._matches.clear()
            fresh = self._theorems + fresh
            for claim in polygon_claims(self.quantities, self._needs_areas):
                self._add(claim)
        self._theorems += stage.theorems
        for theorem in fresh:
            pattern = theorem.pattern
            if not self._conclusions(theorem):
                continue
            if pattern not in self._matches:
                self._matches[pattern] = pattern.matches(self.sketch, self.algebra.budget)
            conditions, tried = _templates(theorem.given, pattern.letters), self._tried[theorem]
            for match in self._matches[pattern]:
                if match not in tried:
                    self._consider(theorem, match, conditions, stage.surcharge)

    def _conclusions(self, theorem: Theorem) -> list[_Template]:
        templates = _templates(theorem.gives, theorem.pattern.letters)
        return templates if self._needs_areas else [t for t in templates if not t.has_area]

    def _consider(
        self, theorem: Theorem, match: Run, templates: list[_Template], surcharge: float
    ) -> None:
        """Queue a theorem at a match, if the figure agrees with its conditions."""
        self.algebra.budget.spend()
        conditions = []
        for template in templates:
            ids = self._ids(template, match)
            if ids is None:
                return
            if not template.form.looks_true(ids, self.quantities):
                self._tried[theorem].add(match)
                return
            conditions.append(Claim(template.form, ids))
        self._tried[theorem].add(match)
        self._waiting.append(_Instance(theorem, match, conditions, surcharge))

    def _ids(self, template: _Template, match: Run) -> tuple[int, ...] | None:
        ids = []
        for kind, getter in template.slots:
            index = self.quantities.drawn(kind, getter(match))
            if index is None:
                return None
            ids.append(index)
        return tuple(ids)

    def _fire(self) -> bool:
        """Apply every theorem whose conditions now hold, the cheapest to justify first."""
        ready: list[tuple[float, int, _Instance, list[tuple[Claim, Grounds]]]] = []
        waiting = []
        for instance in self._waiting:
            self.algebra.budget.spend()
            needs = []
            for condition in instance.conditions:
                if (grounds := self.algebra.proof(condition)) is None:
                    waiting.append(instance)
                    break
                needs.append((condition, grounds))
            else:
                cost = 1 + instance.surcharge + sum(self._cost(claim) for claim, _ in needs)
                ready.append((cost, len(ready), instance, needs))
        self._waiting = waiting
        count = len(self.stated)
        for cost, _, instance, needs in sorted(ready):
            self.algebra.budget.spend()
            self._conclude(instance, needs, cost)
        return len(self.stated) > count

    def _subject(self, instance: _Instance) -> Hashable:
        """What a theorem with a statement is about: it need be shown in only one way."""
        states, match = instance.theorem.states, instance.match
        if not states:
            return None
        first, *second = (getter(match) for getter in _named(states, instance.theorem.pattern))
        if not second:
            return frozenset(first)
        pairs = list(zip(first, second[0], strict=True))
        return "≅" in states, frozenset([frozenset(pairs), frozenset(pair[::-1] for pair in pairs)])

    def _conclude(
        self, instance: _Instance, needs: list[tuple[Claim, Grounds]], cost: float
    ) -> None:
        theorem, match = instance.theorem, instance.match
        if theorem.states:
            if (subject := self._subject(instance)) in self._concluded:
                return
            self._concluded.add(subject)
            cost += 1
        letters = dict(zip(theorem.pattern.letters, match, strict=True))
        own_cost = 1 + instance.surcharge + bool(theorem.states)
        inference = Inference(theorem.name, letters, needs, theorem.states, own_cost)
        for template in self._conclusions(theorem):
            ids = self._ids(template, match)
            if ids is None:
                self._tried[theorem].discard(match)
            else:
                claim = Claim(template.form, ids, template.reason, cost, inference)
                claim.spellings = tuple([getter(match) for _, getter in template.slots])
                self._add(claim)

    def _cost(self, condition: Claim) -> float:
        key = condition.key(self.quantities.constants)
        if key in self.stated:
            return self.stated[key].cost
        by_value = all(self.algebra.value(index) is not None for index in condition.ids)
        return (1.0 if by_value else DERIVED_CONDITION) * bool(key)

    def _add(self, claim: Claim) -> None:
        key = claim.key(self.quantities.constants)
        if key and (key not in self.stated or claim.cost < self.stated[key].cost):
            self.stated[key] = claim
            self.algebra.add(claim)

    def _link_ratios(self) -> None:
        for index in self.quantities.ratios[self._linked :]:
            angle = self.quantities[index].angle
            assert angle is not None
            self.algebra.add(Claim(None, (index, angle), cost=0.5))
        self._linked = len(self.quantities.ratios)

    def _relate_ratios(self) -> bool:
        """Equate the ratios of unknown angles that are equal, complementary or supplementary."""
        count = len(self.stated)
        for reason, condition, claim in list(self._identities()):
            is_new = self.algebra.proof(claim) is None
            if is_new and (grounds := self.algebra.proof(condition)) is not None:
                claim.inference = Inference(reason, {}, [(condition, grounds)])
                claim.cost = 1 + self._cost(condition)
                self._add(claim)
        return len(self.stated) > count

    def _identities(self) -> Iterator[tuple[str, Claim, Claim]]:
        def shape(form: dict[int, float], sign: int = 1, total: float = 0.0) -> frozenset:
            items = {CONSTANT: total + sign * form.get(CONSTANT, 0.0)}
            items |= {i: sign * c for i, c in form.items() if i != CONSTANT}
            return frozenset((i, round(c, PLACES)) for i, c in items.items())

        first: dict[tuple[str, frozenset], tuple[int, int]] = {}
        unknown = []
        for index in self.quantities.ratios:
            kind, angle = self.quantities[index].kind, self.quantities[index].angle
            if angle is not None and self.algebra.value(angle) is None:
                form = self.algebra.sums.form(angle)
                first.setdefault((kind, shape(form)), (index, angle))
                unknown.append((kind, index, angle, form))
        for reason, condition, kind, other_kind, conclusion in _IDENTITIES:
            total = {_COMPLEMENTARY: 90, _SUPPLEMENTARY: 180}.get(condition, 0)
            for own_kind, index, angle, form in unknown:
                if own_kind == kind:
                    partner = first.get((other_kind, shape(form, -1 if total else 1, total)))
                    if partner is not None and partner[0] != index:
                        angles, ratios = (partner[1], angle), (partner[0], index)
                        yield reason, Claim(condition, angles), Claim(conclusion, ratios)
