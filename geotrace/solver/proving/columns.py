"""A proof in two columns: every fact that it uses is a line, and every line cites its grounds."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence

from geotrace.algebra.expression import (
    Expression,
    Measure,
    Operation,
    Part,
    Unknown,
    number,
    substitute,
)
from geotrace.figure import plane
from geotrace.figure.drawing import parallel
from geotrace.figure.facts import Equation, Fact, Relation
from geotrace.figure.problem import Given
from geotrace.solver.derivation.claims import Claim, Inference, filled, index_of
from geotrace.solver.derivation.givens import PARALLEL
from geotrace.solver.derivation.implied import DISTANCE_FORMULA
from geotrace.solver.derivation.naming import Additions
from geotrace.solver.derivation.narration import Line, Narrator
from geotrace.solver.derivation.planning import Deduction
from geotrace.solver.derivation.printing import Style
from geotrace.solver.derivation.quantities import Quantities
from geotrace.solver.derivation.shortest import Route
from geotrace.solver.derivation.tables import Grounds
from geotrace.solver.derivation.wording import described, stated
from geotrace.solver.solution import Step

Needs = Sequence[tuple[Claim, Grounds]]

_ORIGINS = {"picture": "marked in the figure", "assumed": "taken for granted"}
_DEFINITIONS = {
    "perpendicular": "perpendicular lines make right angles",
    "midpoint": "definition of a midpoint",
    "bisects": "definition of a bisector",
}


class ProofWriter(Narrator):
    """Writes a proof. `asserted` holds what each of its lines says, to be checked, and
    `given_at` the line of each given fact that it uses."""

    def __init__(self, route: Route, style: Style) -> None:
        super().__init__(route, style)
        self.asserted: list[Fact] = []
        self.given_at: dict[Given, int] = {}
        self._stated_at: dict[Hashable, int] = {}
        # The lines that only led to something that had been shown already.
        self._spare: list[int] = []
        self._conclusions: list[int] = []

    def conclude(self, claim: Fact, reason: str, needs: Needs, enough: Sequence[Claim]) -> None:
        """Write the lines that end in a claim. They stop at the first that states it, or states one
        of the conditions that are each `enough` for it."""
        cites = [line for need in needs for line in self._establish(*need)[1]]
        if len(enough) > 1 and (shown := [n for n in map(self._line_of, enough) if n]):
            self._spare += filter(None, cites)
            cites = [min(shown)]
        if line := self._stated_at.get(_meaning(claim)):
            self._spare += filter(None, cites)
            self._lines[line - 1].statements = [stated(claim)]
        else:
            self._end(claim, reason, cites)
        self._conclusions.append(line or len(self._lines))

    def _line_of(self, condition: Claim) -> int | None:
        """The line that states a condition, or gives its one measure a value."""
        open_ids = set(condition.ids) - self.quantities.constants.keys()
        by_value = self._shown_at.get(open_ids.pop()) if len(open_ids) == 1 else None
        return self._said.get(condition.key({})) or by_value

    def _end(self, claim: Fact, reason: str, cites: list[int | None]) -> None:
        last = self._lines[-1] if self._lines else None
        is_restatement = not reason and last is not None and cites == [len(self._lines)]
        if (
            last
            and is_restatement
            and last.cites
            and len(self._lines) not in self._conclusions
            and " = " not in last.statements[0].partition(" = ")[2]
        ):
            last.statements = [stated(claim)]
        elif not (last and is_restatement and last.statements == [stated(claim)]):
            self._step(stated(claim), reason or "as was to be shown", cites)

    def finish(self) -> tuple[tuple[Step, ...], Additions]:
        for index, value in self.shown.items():
            if index not in self.quantities.constants:
                self.asserted.append(
                    Equation(_measured(self.quantities, index), number(repr(value.value)))
                )
        self._drop_spare_lines()
        return self._finished({})

    def _drop_spare_lines(self) -> None:
        spare, needed = set(self._spare), set(self._conclusions)
        for place, line in reversed(list(enumerate(self._lines, 1))):
            if place in needed or place not in spare:
                needed |= {place, *line.cites}
            else:
                spare |= set(line.cites)
        places = {old: new for new, old in enumerate(sorted(needed), 1)}
        self._lines = [self._lines[old - 1] for old in places]
        for line in self._lines:
            line.cites = [places[old] for old in line.cites]

    def _step(self, statement: str, reason: str, cites: Iterable[int | None] = ()) -> int:
        self._lines.append(Line([statement], reason, [n for n in cites if n]))
        return len(self._lines)

    def _given(self, given: Given) -> int:
        if given not in self.given_at:
            text = stated(described(given))
            self.given_at[given] = self._step(text, _ORIGINS.get(given.origin, "given"))
        return self.given_at[given]

    def _reason(self, claim: Claim) -> tuple[str, list[int]]:
        if claim.given is None:
            return super()._reason(claim)
        if claim.given.worded == DISTANCE_FORMULA:
            return DISTANCE_FORMULA, []
        kind = getattr(claim.given.fact, "kind", "")
        is_definition = claim.reason in ("given", described(claim.given))
        reason = _DEFINITIONS.get(kind, "by definition") if is_definition else claim.reason
        return reason, [self._given(claim.given)]

    def _is_as_given(self, claim: Claim) -> bool:
        if claim.given and claim.given.worded == DISTANCE_FORMULA:
            return False
        fact = claim.given and claim.given.fact
        return isinstance(fact, Equation) or isinstance(fact, Relation) and fact.kind == "parallel"

    def _say(self, claim: Claim, reason: str, cites: list[int]) -> int | None:
        if claim.form is None or claim.definition and not claim.reason:
            return None
        key = claim.key({})
        if key not in self._said and self._is_as_given(claim):
            self._said[key] = cites[0]
        elif key not in self._said:
            self._assert(claim)
            self._said[key] = self._step(self._statement(claim), reason, cites)
        return self._said[key]

    def _assert(self, claim: Claim) -> None:
        self._draw(claim.ids)
        if claim.form is PARALLEL:
            self.asserted.append(parallel(*(self.quantities[i].points for i in claim.ids)))
        else:
            leaves = {index: _measured(self.quantities, index) for index in claim.ids}
            self.asserted.append(Equation(*(filled(side, leaves) for side in claim.sides)))

    def _cite(self, claim: Claim) -> int | None:
        return self._say(claim, *self._reason(claim))

    def _follows_on(self, deduction: Deduction) -> None:
        return None

    def _goes_without_saying(self, deduction: Deduction) -> bool:
        claim = deduction.claims[0]
        if claim.form is None or claim.implicit:
            return super()._goes_without_saying(deduction)
        is_silent = self._is_as_given(claim) and super()._goes_without_saying(deduction)
        if is_silent and claim.given:
            self._shown_at[deduction.unknown] = self._given(claim.given)
        return is_silent

    def _calculate(self, deduction: Deduction, reason: str, cites: list[int]) -> int:
        claim = deduction.claims[0]
        if not deduction.inputs and (line := self._said.get(claim.key({}))):
            return line
        inputs = [self._shown_at.get(index) for index in deduction.inputs]
        line = self._step(self._calculation(deduction), reason, [*cites, *inputs])
        if not deduction.inputs and claim.form is not None:
            self._said[claim.key({})] = line
        return line

    def _apply(self, inference: Inference) -> tuple[str, list[int]]:
        name = inference.lettered(inference.reason)
        cites = [line for need in inference.needs for line in self._establish(*need)[1] if line]
        if not inference.states:
            return name, cites
        if name.isupper():
            name += " congruence" if "≅" in inference.states else " similarity"
        states = inference.states
        polygons = [Part("polygon", names) for names in inference.polygons]
        kind = "congruent" if "≅" in states else "similar" if "∼" in states else "parallelogram"
        fact = Relation(kind, tuple(polygons))
        if (meaning := _meaning(fact)) in self._stated_at:
            self._spare += cites
        else:
            self._stated_at[meaning] = self._state(inference, name, cites)[1]
            self.asserted.append(fact)
        return f"{kind} triangles" * (kind != "parallelogram"), [self._stated_at[meaning]]

    def _establish(self, condition: Claim, grounds: Grounds) -> tuple[str, list[int | None]]:
        quantities, key = self.quantities, condition.key({})
        if condition.is_equality and len(set(condition.ids)) == 1:
            quantity = quantities[condition.ids[0]]
            what = {"angle": "angle", "direction": "line"}.get(quantity.kind, "side")
            if (quantity.kind, quantity.label) not in self._said:
                statement = self._statement(condition, in_words=False)
                self._said[quantity.kind, quantity.label] = self._step(statement, f"common {what}")
            return "", [self._said[quantity.kind, quantity.label]]
        statement, cites = super()._establish(condition, grounds)
        open_ids = set(condition.ids) - quantities.constants.keys()
        if (
            key in self._said
            or len(open_ids) < 2
            and any(cites)
            or not open_ids <= self.shown.keys()
        ):
            return statement, cites
        self._assert(condition)
        in_degrees = all(quantities[index].kind == "angle" for index in open_ids)
        left, right = (self._text(side, in_degrees, values=True) for side in condition.sides)
        reason = f"both are {left}" if condition.is_equality else f"{left} = {right}"
        self._said[key] = self._step(self._statement(condition, in_words=False), reason, cites)
        return statement, [self._said[key]]


def _meaning(fact: Fact) -> Hashable:
    """The same for every spelling of a congruence, a similarity or a kind of polygon."""
    if not isinstance(fact, Relation) or fact.args[0].kind != "polygon":
        return fact
    if len(fact.args) == 1:
        return fact.kind, frozenset(map(frozenset, plane.sides(fact.args[0].points)))
    first, second = fact.args[0].points, fact.args[1].points
    orders = (zip(first, second, strict=False), zip(second, first, strict=False))
    return fact.kind, frozenset(map(frozenset, orders))


def _measured(quantities: Quantities, index: int) -> Expression:
    """A quantity as the measure that it is, for the check to take on any figure."""
    quantity = quantities[index]
    if index in quantities.constants and quantity.expression is not None:
        return quantity.expression
    if quantity.angle is not None:
        return Operation(quantity.kind, (_measured(quantities, quantity.angle),))
    if quantity.expression is not None:
        return substitute(
            quantity.expression,
            lambda node: node if (i := index_of(node)) is None else _measured(quantities, i),
        )
    if quantity.kind == "letter":
        return Unknown(quantity.label)
    kind = "length" if quantity.kind == "radius" else quantity.kind
    part = {"length": "segment", "angle": "angle"}.get(kind, "polygon")
    return Measure(kind, (Part(part, quantity.points),))
