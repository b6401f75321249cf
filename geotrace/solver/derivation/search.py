"""The forward search: theorems and algebra in turn, with more of both until the goal is known."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import cache
from operator import itemgetter
from typing import Any, NamedTuple

from geotrace.algebra.budget import Budget
from geotrace.algebra.expression import Expression, Measure, Operation, apply, is_constant, number
from geotrace.figure.facts import Relation
from geotrace.figure.grammar import parse_fact
from geotrace.figure.problem import Run
from geotrace.solver.derivation import auxiliary, dissection, theorems
from geotrace.solver.derivation.algebra import PLACES, Algebra
from geotrace.solver.derivation.claims import Claim, Form, Inference, form_of, key_of, leaf
from geotrace.solver.derivation.givens import PARALLEL, Givens
from geotrace.solver.derivation.patterns import Pattern
from geotrace.solver.derivation.polygons import heron_claims, polygon_claims, polygon_theorems
from geotrace.solver.derivation.quantities import TRIGONOMETRY, Quantities
from geotrace.solver.derivation.sketch import Sketch
from geotrace.solver.derivation.tables import CONSTANT, Grounds
from geotrace.solver.derivation.theorems import Theorem
from geotrace.solver.derivation.translating import constructed


class Stage(NamedTuple):
    """What is drawn next, the theorems that join those before, and what using either costs."""

    draw: Callable[[Sketch], list[Run]]
    theorems: tuple[Theorem, ...] = ()
    surcharge: float = 0.0
    any_angle: bool = False
    heron: bool = False


# Plain means come first, so that a problem gets the most elementary solution that it has.
STAGES = (
    Stage(auxiliary.nothing, theorems.ELEMENTARY),
    Stage(dissection.cuts, (), 0.2),
    Stage(auxiliary.diagonals, (), 0.2),
    Stage(auxiliary.radii, (), 0.2),
    Stage(auxiliary.nothing, theorems.COMPARING + theorems.TRIGONOMETRIC),
    Stage(auxiliary.chords, (), 0.3),
    Stage(auxiliary.heights, (), 0.3, heron=True),
    Stage(auxiliary.nothing, (), 0.3, any_angle=True),
    Stage(auxiliary.nothing, theorems.ADVANCED, 1.0, any_angle=True, heron=True),
    Stage(auxiliary.all_segments, (), 1.0, any_angle=True),
    Stage(auxiliary.crossings, (), 1.0, any_angle=True),
    Stage(auxiliary.all_heights, (), 1.0, any_angle=True),
)

# What a condition costs, in steps, when neither one claim nor known values give it.
DERIVED_CONDITION = 1.5
# One that a single claim gives costs at most this, since the algebra would go by way of that claim.
STATED_CONDITION = 1.4

_STRAIGHT_ANGLE = Form(leaf(0), number(180))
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
    slots: tuple[tuple[str, Any], ...]
    kinds: frozenset[str]

    def at(self, quantities: Quantities, match: Run) -> tuple[tuple[int, ...], tuple[Run, ...]]:
        """Its quantities at a match and their spellings, or none if one is not drawn yet."""
        ids, spelt = [], quantities.by_spelling
        spellings: list[Run] = []
        for kind, getter in self.slots:
            names = () if kind == "number" else getter(match)
            if (index := spelt.get((kind, names))) is None:
                index = quantities.drawn(kind, names) if names else quantities.constant(getter)
            if index is None:
                return (), ()
            ids.append(index)
            spellings.append(names)
        return tuple(ids), tuple(spellings)


class _Instance(NamedTuple):
    theorem: Theorem
    match: Run
    conditions: list[Claim]
    surcharge: float


@cache
def _templates(text: str, letters: str, without: frozenset[str] = frozenset()) -> list[_Template]:
    templates = (_template(item.strip(), letters) for item in text.split(";") if item)
    return [template for template in templates if template.kinds.isdisjoint(without)]


@cache
def _template(text: str, letters: str) -> _Template:
    reason, _, equation = text.rpartition(": ")
    fact = parse_fact(equation)
    slots: dict[tuple[str, Any], int] = {}

    def slotted(node: Expression) -> Expression:
        if isinstance(node, Operation) and node.op in ("sqrt", *TRIGONOMETRY) and is_constant(node):
            return leaf(slots.setdefault(("number", node), len(slots)))
        if isinstance(node, Operation) and node.op not in TRIGONOMETRY:
            return Operation(node.op, tuple(map(slotted, node.args)))
        measure = node.args[0] if isinstance(node, Operation) else node
        if not isinstance(measure, Measure):
            return node
        kind = node.op if isinstance(node, Operation) else measure.kind
        return leaf(slots.setdefault((kind, measure.args[0].names), len(slots)))

    if isinstance(fact, Relation):
        form, slots = PARALLEL, {("direction", part.names): 0 for part in fact.args}
    else:
        form = form_of(slotted(fact.left), slotted(fact.right))
    getters = tuple(
        (kind, what if kind == "number" else itemgetter(*map(letters.index, what)))
        for kind, what in slots
    )
    return _Template(reason, form, getters, frozenset(kind for kind, _ in slots))


@cache
def _named(states: str, pattern: Pattern) -> list[Callable[[Run], Run]]:
    """How to find, in a match, the points of each polygon that a statement names."""
    polygons = re.findall(r"\{(\w+)\}", states)
    return [itemgetter(*map(pattern.letters.index, letters)) for letters in polygons]


def conditions_at(
    quantities: Quantities, text: str, letters: str, match: Run
) -> list[Claim] | None:
    """A theorem's equations at some points, if they are drawn and the figure agrees with them."""
    claims = []
    for template in _templates(text, letters):
        ids, spellings = template.at(quantities, match)
        if not ids or not template.form.looks_true(ids, quantities):
            return None
        claims.append(Claim(template.form, ids, spellings=spellings))
    return claims


class Search:
    """Everything that has been shown about one problem: all its `claims`, and the cheapest of those
    that are one equation as `stated`."""

    def __init__(self, givens: Givens, budget: Budget, stages: Iterable[Stage] = STAGES) -> None:
        self.quantities, self.sketch = givens.quantities, givens.sketch
        self.algebra = Algebra(self.quantities, self.quantities.constants, budget)
        self.stated: dict[Hashable, Claim] = {}
        self.claims: list[Claim] = []
        self._givens, self._stages = givens, list(stages)
        self._any_angle = False
        self._unasked = frozenset(["area", "perimeter"]) - {
            q.kind for q in self.quantities if q.asked
        }
        self._theorems: list[Theorem] = []
        self._matches: dict[Pattern, list[Run]] = {}
        self._tried: dict[Theorem, set[Run]] = defaultdict(set)
        self._waiting: list[_Instance] = []
        self._concluded: set[Hashable] = set()
        self._plainly_known: set[int] = set()
        self._keys: dict[Hashable, frozenset] = {}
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

    def run(self, is_done: Callable[[], bool]) -> bool:
        """Search until it is done, and tell whether that came about."""
        while self._stages and not (self._theorems and is_done()):
            self._begin(self._stages.pop(0))
            self._saturate(is_done)
        return is_done()

    @property
    def compares(self) -> bool:
        """Whether it has come as far as congruent and similar triangles."""
        return theorems.COMPARING[0] in self._theorems

    def go_on(self) -> bool:
        """Go on to the end of the next stage that shows something new, if there is one."""
        count = len(self.claims), len(self.algebra.sums.forms)
        self._saturate(lambda: False)
        while self._stages and count == (len(self.claims), len(self.algebra.sums.forms)):
            self._begin(self._stages.pop(0))
            self._saturate(lambda: False)
        return count != (len(self.claims), len(self.algebra.sums.forms))

    def _saturate(self, is_done: Callable[[], bool]) -> None:
        algebra = self.algebra
        while True:
            fired = self._fire()
            self._link_ratios()
            if is_done():
                return
            if algebra.exchange() or fired or self._relate_ratios() or algebra.solve():
                continue
            if not algebra.invert(familiar_only=not self._any_angle):
                return

    def _begin(self, stage: Stage) -> None:
        sketch, self._any_angle = self.sketch, stage.any_angle
        before = len(sketch.line_of), len(sketch.made), len(sketch.dissections)
        for names in stage.draw(sketch):
            self._add(constructed(self.quantities, names))
        fresh = list(stage.theorems)
        if not self._theorems:
            fresh = [*polygon_theorems(sketch), *fresh]
        claims = self._givens.restated() if len(sketch.made) > before[1] else []
        if stage.heron:
            claims += heron_claims(self.algebra, stage.any_angle)
        self._theorems, earlier = self._theorems + fresh, self._theorems
        if (
            len(sketch.line_of),
            len(sketch.made),
            len(sketch.dissections),
        ) != before or not earlier:
            self._matches.clear()
            fresh = self._theorems
            claims += polygon_claims(self.quantities, self.algebra.budget)
        for claim in claims:
            self._add(claim)
        with sketch.held_still():
            for theorem in fresh:
                self._try(theorem, stage.surcharge)

    def _try(self, theorem: Theorem, surcharge: float) -> None:
        pattern = theorem.pattern
        if not _templates(theorem.gives, pattern.letters, self._unasked):
            return
        if (matches := self._matches.get(pattern)) is None:
            matches = self._matches[pattern] = pattern.matches(self.sketch, self.algebra.budget)
        if matches:
            conditions, tried = _templates(theorem.given, pattern.letters), self._tried[theorem]
            for match in matches:
                if match not in tried and self._consider(theorem, match, conditions, surcharge):
                    tried.add(match)

    def _consider(
        self, theorem: Theorem, match: Run, templates: list[_Template], surcharge: float
    ) -> bool:
        """Queue a theorem at a match, if the figure agrees with its conditions. Tell whether they
        are all drawn, so that it need not be considered again."""
        self.algebra.budget.spend()
        conditions = []
        for template in templates:
            ids, spellings = template.at(self.quantities, match)
            if not ids or not template.form.looks_true(ids, self.quantities):
                return bool(ids)
            conditions.append(Claim(template.form, ids, spellings=spellings))
        self._waiting.append(_Instance(theorem, match, conditions, surcharge))
        return True

    def _fire(self) -> bool:
        """Apply every theorem whose conditions now hold, the cheapest to justify first."""
        ready: list[tuple[float, int, _Instance, list[tuple[Claim, Grounds]]]] = []
        waiting = []
        proofs: dict[Hashable, tuple[Grounds | None, float]] = {}
        for instance in self._waiting:
            self.algebra.budget.spend(2)
            needs, costs = [], 0.0
            for condition in instance.conditions:
                if (same := (condition.form, condition.ids)) not in proofs:
                    grounds = self.algebra.proof(condition)
                    proofs[same] = grounds, 0.0 if grounds is None else self._cost(condition)
                grounds, cost = proofs[same]
                if grounds is None:
                    waiting.append(instance)
                    break
                condition.plain_key = self._key(condition)
                needs.append((condition, grounds))
                costs += cost
            else:
                ready.append((1 + instance.surcharge + costs, len(ready), instance, needs))
        self._waiting = waiting
        count = len(self.stated)
        for cost, _, instance, needs in sorted(ready):
            self.algebra.budget.spend(8)
            self._conclude(instance, needs, cost)
        return len(self.stated) > count

    def _subject(self, instance: _Instance) -> Hashable:
        """What a theorem with a statement is about: it need be shown in only one way, unless it
        is for a proof."""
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
            way = None if self.algebra.may_look else theorem.name
            if (subject := (self._subject(instance), way)) in self._concluded:
                return
            self._concluded.add(subject)
            cost += 1
        letters = dict(zip(theorem.pattern.letters, match, strict=True))
        cost += 3 * theorem.detour
        own_cost = 1 + 3 * theorem.detour + instance.surcharge + bool(theorem.states)
        inference = Inference(
            theorem.name,
            letters,
            needs,
            theorem.states,
            own_cost,
            theorem.detour,
            theorem.method,
            theorem.quiet,
            theorem.shortcut,
            theorem.argument,
        )
        for template in _templates(theorem.gives, theorem.pattern.letters, self._unasked):
            ids, spellings = template.at(self.quantities, match)
            if not ids and "perimeter" in template.kinds:
                continue
            if not ids:
                self._tried[theorem].discard(match)
            else:
                claim = Claim(template.form, ids, template.reason, cost, inference)
                claim.spellings = spellings
                claim.evident, claim.inline = theorem.evident, theorem.name == "radii"
                self._add(claim)

    def _key(self, claim: Claim) -> frozenset:
        if (key := self._keys.get((claim.form, claim.ids))) is None:
            key = self._keys[claim.form, claim.ids] = key_of(self.algebra.terms(claim))
        return key

    def _cost(self, condition: Claim) -> float:
        key = self._key(condition)
        if key in self.stated:
            return min(self.stated[key].cost, STATED_CONDITION)
        by_value = self._plainly_known.issuperset(
            set(condition.ids) - self.quantities.constants.keys()
        )
        return (1.0 if by_value else DERIVED_CONDITION) * bool(key)

    def _add(self, claim: Claim) -> None:
        key = self._key(claim)
        if key:
            claim.plain_key = key
            self.claims.append(claim)
        if len(unknowns := set(claim.ids).difference(self.quantities.constants)) == 1:
            self._plainly_known |= unknowns
        if key and (key not in self.stated or claim.cost < self.stated[key].cost):
            self.stated[key] = claim
            self.algebra.add(claim)

    def _link_ratios(self) -> None:
        for index in self.quantities.ratios[self._linked :]:
            angle = self.quantities[index].angle
            assert angle is not None
            self.claims.append(Claim(None, (index, angle), cost=0.5))
            self.algebra.add(self.claims[-1])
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
