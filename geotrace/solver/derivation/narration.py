"""A route as the steps of a written solution, each with its reason."""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import partial

from geotrace.algebra.expression import Expression, Operation, apply, evaluate, is_constant, walk
from geotrace.figure.facts import Relation
from geotrace.figure.problem import Given, Run
from geotrace.solver.derivation.claims import Claim, Inference, leaf
from geotrace.solver.derivation.givens import PARALLEL
from geotrace.solver.derivation.lemmas.drawing import ArgumentLines
from geotrace.solver.derivation.naming import Additions, additions
from geotrace.solver.derivation.notation import Notation
from geotrace.solver.derivation.planning import Deduction
from geotrace.solver.derivation.printing import Style, after, citation, listed
from geotrace.solver.derivation.quantities import TRIGONOMETRY, Quantity
from geotrace.solver.derivation.radii import renumbered, renumbering, share_letters
from geotrace.solver.derivation.reasons import chained, exact_ratios, once_each
from geotrace.solver.derivation.shortest import Route
from geotrace.solver.derivation.tables import Grounds
from geotrace.solver.derivation.tidying import by_identity, elided
from geotrace.solver.derivation.trials import Block
from geotrace.solver.derivation.vocabulary import let
from geotrace.solver.derivation.wording import OF_COPIES, described
from geotrace.solver.solution import Step

# A formula that comes of solving equations together is shown if it has at most this many signs.
SHOWN_OPERATIONS = 4
# Statements with one reason share a step, while it stays within this many characters.
LINE_LENGTH = 72
# A value is handed on along a chain of equal measures at most so many times in one step,
# unless it is for one reason.
COPIES = 4
AUXILIARY, NOTATION, ARITHMETIC = "construction", "notation", "putting in the values"
# The relations that are cited by the condition that they give, and not as they were stated.
_CONDITIONS = ("perpendicular", "parallel", "tangent", "tangent_at")
_HALVING = (" is the midpoint of ", " bisects ∠")
# The reasons that spell out their formulas, and those whose every form is learnt.
_FAMILIAR = re.compile(r"[:×]|^Pythagoras,|^sine rule$|^a 30°|^given$|^from the question")
_MEASURE = re.compile(r"∠?(?:[A-Z][\d₀-₉′]*){2,3}|∠\d|area\([^\s()]+\)")
_RATIO = re.compile(rf"\(?({_MEASURE.pattern})/({_MEASURE.pattern})(\)²)?")

Plan = dict[int, Deduction]


@dataclass
class Line:
    """A step as it is being written. The `lead` comes before its statements, and "so"."""

    statements: list[str]
    reason: str
    cites: list[int] = field(default_factory=list)
    lead: str = ""

    def step(self) -> Step:
        text = listed([elided(statement, " = ") for statement in self.statements])
        reason = "; ".join([once_each(self.reason), *exact_ratios(text)])
        reason = ", ".join(filter(None, [reason, citation(self.cites)]))
        return Step(f"{self.lead}, so {text}" if self.lead else text, reason)


class Narrator(Notation):
    """Writes the steps. `claims` are those that have been leant on."""

    def __init__(self, route: Route, style: Style) -> None:
        super().__init__(route.quantities, style)
        self.route, self.planner = route, route.planner
        self.claims: list[Claim] = []
        self._lines: list[Line] = []
        self._paths: list[Run] = []
        self._drawing = ArgumentLines(self.quantities.sketch)
        self._shown_at: dict[int, int] = {}
        self._shown_by: dict[int, Plan] = {}
        self._said: dict[Hashable, int] = {}
        self._reasons: dict[Inference, tuple[str, list[int]]] = {}
        # The last step that each theorem's conditions rest on.
        self._grounded_at: dict[Inference | None, int] = {}
        self._tracing = 0

    def tell(
        self, goal: int, word: str, meanings: Mapping[str, str]
    ) -> tuple[tuple[Step, ...], Additions]:
        """The steps to a goal, which the question calls by a `word`, after the `meanings` of the
        letters that stand in for its words."""
        self._goal = goal
        self.route.work_out(goal)
        meanings = share_letters(self.quantities, self.route.plan, meanings)
        self._show(self.route.plan, goal)
        del self._lines[self._shown_at[goal] :]
        last, name = self._lines[-1].statements, self._name(goal)
        is_new = word and word not in meanings and not _says_the_same(word, name)
        if is_new and last[-1].startswith(f"{name} "):
            last[-1] = f"{word} = {last[-1]}"
        return self._finished(meanings)

    def _finished(self, meanings: Mapping[str, str]) -> tuple[tuple[Step, ...], Additions]:
        text = " ".join(str(line.step()) for line in self._lines)
        naming = let(meanings, text)
        added = additions(self.quantities, self._paths, naming, text)
        added = self._drawing.added_to(replace(added, heights=dict(self._given_heights(added))))
        reason = NOTATION if added.instructions == naming else AUXILIARY
        opening = [Step(added.instructions, reason)] if added.instructions else []
        names = renumbering(self.quantities, text)
        steps = after(opening, [line.step() for line in self._lines])
        texts = ((renumbered(s.statement, names), renumbered(s.reason, names)) for s in steps)
        return tuple(Step(*pair) for pair in texts), added

    def _given_heights(self, added: Additions) -> Iterator[tuple[Run, Expression]]:
        for deduction in self.route.plan.values():
            claim, quantity = deduction.claims[0], self.quantities[deduction.unknown]
            is_drawn = quantity.kind == "length" and not added.points.keys().isdisjoint(
                quantity.points
            )
            if is_drawn and claim.given and claim.is_equality and claim.evident:
                source = self.quantities[deduction.inputs[0]]
                if source.expression and is_constant(source.expression):
                    yield quantity.points, source.expression

    def _step(self, statement: str, reason: str, cites: Iterable[int | None] = ()) -> int:
        line = Line([statement], reason, [n for n in cites if n])
        last = self._lines[-1] if self._lines else None
        if line == last:
            return len(self._lines)
        for place, earlier in enumerate(() if line.cites else self._lines, 1):
            may_join = earlier is last or reason == earlier.reason and reason.startswith("sides of")
            if may_join and self._is_copied(statement, reason, earlier):
                earlier.statements[0] = f"{statement.partition(' = ')[0]} = {earlier.statements[0]}"
                earlier.reason = "; ".join(dict.fromkeys([reason, *earlier.reason.split("; ")]))
                return place
        is_alike = last and (last.reason, last.cites, last.lead) == (reason, line.cites, "")
        if last and is_alike and len(listed([*last.statements, statement])) <= LINE_LENGTH:
            subject, _, rest = statement.partition(" = ")
            others, _, their_rest = last.statements[-1].rpartition(f" = {rest}")
            if others and not their_rest and rest.count("=") < 2:
                last.statements[-1] = f"{others} = {subject} = {rest}"
            else:
                last.statements.append(statement)
        else:
            self._lines.append(line)
        return len(self._lines)

    def _is_copied(self, statement: str, reason: str, last: Line) -> bool:
        """Whether a statement hands on a value that an earlier one only handed on, as
        `AB = CD = 5` does after `CD = EF = 5`."""
        new, old = statement.split(" = "), last.statements[0].split(" = ")
        is_alone = len(last.statements) == 1 and not last.lead and not last.cites
        are_names = all(_MEASURE.fullmatch(part) for part in (*new[:-1], *old[:-1]))
        is_handed_on = len(new) == 3 and new[1] in old[:-1] and new[-1] == old[-1]
        has_room = len(old) <= COPIES or reason == last.reason
        return is_alone and are_names and is_handed_on and len(old) > 2 and has_room

    def _draw(self, ids: Iterable[int]) -> None:
        for quantity in map(self.quantities.__getitem__, ids):
            closes = quantity.kind in ("area", "perimeter")
            if quantity.kind not in ("direction", "radius") and not self._is_radius(quantity):
                self._paths.append(quantity.points + quantity.points[:1] * closes)

    def _is_radius(self, quantity: Quantity) -> bool:
        """Whether a length is called by the radius's name."""
        radii = (other for other in self.quantities if other.kind == "radius")
        return bool(quantity.word) and any(quantity.word == (r.word or r.label) for r in radii)

    def _show(self, plan: Plan, index: int) -> None:
        if index in self.shown:
            return
        if index not in plan:  # It was shown when this plan was made, and has been taken back.
            plan = self._shown_by[index]
        if plan is not self.route.plan and self._has_shortcut(plan, index):
            self.route.work_out(index)
            plan = self.route.plan
        deduction, self._shown_by[index] = plan[index], plan
        if self._from_another_ratio(plan, deduction):
            return
        for earlier in deduction.inputs:
            self._show(plan, earlier)
        count, explained = len(self._lines), dict(self._reasons)
        reasons = [self._reason(claim) for claim in deduction.claims]
        if index in self.shown:
            if self._shown_at.get(index, 0) > count:
                self._reasons = explained
                self._take_back(self._shown_at[index])
            return
        claim = deduction.claims[0]
        sides = claim.sides if claim.form else ()
        is_repeated = sum(node == leaf(index) for side in sides for node in walk(side)) > 1
        is_equation = deduction.root or is_repeated or claim.implicit and index != claim.ids[0]
        if len(deduction.claims) > 1 or is_equation:
            self._shown_at[index] = self._solve_together(deduction)
        elif line := self._follows_on(deduction):
            self._shown_at[index] = line
        elif not self._goes_without_saying(deduction):
            self._draw(claim.ids)
            self._shown_at[index] = self._calculate(deduction, *reasons[0])
        elif cited := [self._shown_at[i] for i in deduction.inputs if i in self._shown_at]:
            self._shown_at[index] = max(cited)
        self.shown[index] = deduction.value

    def _from_another_ratio(self, plan: Plan, deduction: Deduction) -> bool:
        """Write an exact ratio from the one that gave its angle, if the angle is not exact."""
        index, ratio = deduction.unknown, self.quantities[deduction.unknown]
        found = plan.get(ratio.angle) if ratio.angle is not None else None
        if not found or deduction.claims[0].form or found.claims[0].form or self.style.decimals:
            return False
        if self.style.exact(found.value, True) or not self.style.exact(deduction.value):
            return False
        source = found.claims[0].ids[0]
        if source == index:
            return False
        self._show(plan, source)
        formula, reason = by_identity(ratio.kind, self.quantities[source].kind, leaf(source))
        if evaluate(formula, {leaf(source): self.shown[source].value}) * deduction.value.value < 0:  # type: ignore[dict-item]
            formula = apply("neg", formula)
            reason += "; the angle is obtuse"
        self._by_value |= {index, source}
        chain = [self._name(index), *(self._text(formula, False, v) for v in (False, True))]
        result = self._result(index, deduction.value, index == self._goal)
        self._shown_at[index] = self._step(f"{' = '.join(chain)} {result}", reason)
        self.shown[index] = deduction.value
        return True

    def _has_shortcut(self, plan: Plan, index: int) -> bool:
        """Whether the route reaches a value in fewer steps than the tracer's plan for it."""
        needed = [index]
        for each in needed:
            unshown = (i for i in plan[each].inputs if i in plan and i not in self.shown)
            needed += [i for i in unshown if i not in needed]
        claims = {claim for i in needed for claim in plan[i].claims if not claim.evident}
        return self.route.direct_cost(index, self.shown) < len(claims)

    def _take_back(self, count: int) -> None:
        """Keep only so many steps, as when a value has turned up on the way to a theorem for it."""
        del self._lines[count:]
        for index in [index for index, line in self._shown_at.items() if line > count]:
            del self._shown_at[index]
            self.shown.pop(index, None)
        self._said = {key: line for key, line in self._said.items() if line <= count}

    def _calculate(self, deduction: Deduction, reason: str, cites: list[int]) -> int:
        if reason == "given" and any(map(self._is_algebraic, deduction.inputs)):
            reason = "substituting"
        if reason == "given" and any("180°/π" in text for text in self._numbers_in(deduction)):
            reason = "changing radians to degrees"
        claim = deduction.claims[0]
        is_subject = leaf(deduction.unknown) in (
            claim.sides if claim.form else [leaf(deduction.unknown)]
        )
        is_letter = self.quantities[deduction.unknown].kind == "letter"
        is_stated = claim.evident and (is_letter or reason == "given")
        if claim.given and not is_subject and (is_stated or reason == claim.given.reason):
            is_worded = claim.given.worded and not is_letter
            how = "from the question" if is_worded else "solving the equation"
            lead, reason = self._statement(claim), reason.replace("given", how)
            self._lines.append(
                Line([self._calculation(deduction, in_names=False)], reason, [], lead)
            )
            return len(self._lines)
        if reason == "given" and claim.given and claim.given.worded:
            reason = "from the question"
        statement = self._calculation(deduction)
        if lead := self._turned_round(deduction, reason):
            self._lines.append(Line([statement], reason, cites, lead))
            return len(self._lines)
        return self._likewise(deduction, statement, reason) or self._step(statement, reason, cites)

    def _turned_round(self, deduction: Deduction, reason: str) -> str:
        """A formula as it is known, if a step uses it with another subject, and neither the reason
        nor habit supplies it."""
        claim, subject = deduction.claims[0], leaf(deduction.unknown)
        if (
            claim.form is None
            or claim.evident
            or {subject, apply("^", subject, 2)} & {*claim.sides}
        ):
            return ""
        kinds = {self.quantities[index].kind for index in claim.ids}
        signs = [n.op for side in claim.sides for n in walk(side) if isinstance(n, Operation)]
        is_ratio = self.quantities[deduction.unknown].kind in TRIGONOMETRY
        is_habit = is_ratio or kinds <= {"angle", "number"} or _FAMILIAR.search(reason)
        if is_habit or len(signs) < 2 or set(signs) <= {"+", "-"}:
            return ""
        formula = self._statement(claim)
        return formula if len(formula) <= LINE_LENGTH else ""

    def _likewise(self, deduction: Deduction, statement: str, reason: str) -> int | None:
        """Add a measure to an earlier step that makes the same calculation for the same reason, if
        all that it needs was known by then."""
        subject, _, rest = statement.partition(" = ")
        needed = [self._shown_at.get(index, 0) for index in deduction.inputs]
        known_at = max([self._grounded_at.get(deduction.claims[0].inference, 0), *needed])
        if deduction.unknown == self._goal or not _MEASURE.fullmatch(subject):
            return None
        for place, line in enumerate(self._lines[known_at:], known_at + 1):
            others = line.statements[0].removesuffix(f" = {rest}")
            is_alike = (line.reason, line.lead, len(line.statements)) == (reason, "", 1)
            if is_alike and all(map(_MEASURE.fullmatch, others.split(" = "))):
                line.statements[0] = f"{others} = {subject} = {rest}"
                return place
        return None

    def _follows_on(self, deduction: Deduction) -> int | None:
        """Finish the last step with an angle from its ratio, or with the letter that it is."""
        claim, source = deduction.claims[0], next(iter(deduction.inputs), -1)
        if self._shown_at.get(source) != len(self._lines):
            return None
        line, name = self._lines[-1], self._name(source)
        if len(line.statements) > 1 and not line.lead:
            return None
        if not line.statements[-1].startswith((f"{name} = ", f"{name} ≈ ")):
            return None
        if claim.form is None and source == claim.ids[0] and not line.lead:
            line.lead, line.statements = line.statements[0], [self._calculation(deduction)]
            if "180° − sin⁻¹" in line.statements[0]:
                line.reason += "; the angle is obtuse in the figure"
        elif claim.is_equality and self._is_renaming(claim, deduction.unknown):
            if name != self._name(deduction.unknown):
                line.statements[-1] = f"{self._name(deduction.unknown)} = {line.statements[-1]}"
            if deduction.unknown == self._goal:
                plain, last = (
                    self._result(source, deduction.value, last) for last in (False, True)
                )
                if line.statements[-1].endswith(plain):
                    line.statements[-1] = line.statements[-1].removesuffix(plain) + last
        else:
            return None
        return len(self._lines)

    def _is_renaming(self, claim: Claim, index: int) -> bool:
        """Whether an equality only gives a measure, or an angle's ratio, the problem's letter."""
        angle = self.quantities[index].angle
        if angle is None:
            return claim.evident and self._stands_for(index)
        needs = claim.inference.needs if claim.inference else ()
        return self._stands_for(angle) and all(all(self._givens_of(need)) for need, _ in needs)

    def _goes_without_saying(self, deduction: Deduction) -> bool:
        claim, quantity = deduction.claims[0], self.quantities[deduction.unknown]
        if deduction.unknown == self._goal:
            return False
        if claim.form is None:
            return deduction.unknown == claim.ids[0]
        if quantity.kind == "number":
            return claim.definition or (claim.is_equality and claim.evident)
        if claim.is_equality and len({self._name(index) for index in claim.ids}) == 1:
            return True
        if any(" × " in label for label in self._numbers_in(deduction)):
            return False
        plain = all(index in self.quantities.constants for index in deduction.inputs)
        is_bare = not any(isinstance(side, Operation) for side in claim.sides)
        return claim.evident and is_bare and (plain or any(map(self._stands_for, claim.ids)))

    def _numbers_in(self, deduction: Deduction) -> list[str]:
        """The problem's own numbers that a deduction takes, as they were given."""
        constants = self.quantities.constants
        return [self.quantities[index].label for index in deduction.inputs if index in constants]

    def _say(self, claim: Claim, reason: str, cites: list[int]) -> int | None:
        """State a claim, unless the reader has it already. Gives its step, if it has one."""
        if claim.form is None or claim.evident or claim.definition and not claim.reason:
            return None
        key = claim.key({})
        if key not in self._said:
            self._draw(claim.ids)
            self._said[key] = self._step(self._statement(claim), reason, cites)
        return self._said[key]

    def _solve_together(self, deduction: Deduction) -> int:
        reasons = [self._reason(claim) for claim in deduction.claims]
        claims = dict(zip(deduction.claims, reasons, strict=True))
        main = [c for c in claims if not (c.is_equality or c.definition and not c.reason)]
        sources = [self._say(c, *why) for c, why in claims.items() if [c] != main]
        has_letters = any(self._is_algebraic(index) for claim in claims for index in claim.ids)
        short = (
            deduction.expression is not None
            and not (deduction.root or has_letters)
            and sum(isinstance(n, Operation) for n in walk(deduction.expression))
            <= SHOWN_OPERATIONS
        )
        working = self._working(deduction)
        is_alone = len(claims) == 1 and working[:1] == [self._statement(deduction.claims[0])]
        if len(main) == 1 and not is_alone:
            sources.append(self._say(main[0], *claims[main[0]]))
        short = short and not working
        if not any(sources) and not working:
            working = [self._statement(claim) for claim in main]
        sources += map(self._shown_at.get, deduction.inputs)
        result = self._calculation(deduction, short)
        unsaid = [self._statement(claim) for claim in main if claim.given and claim.evident]
        how = f"substituting {listed(unsaid or [''])}".strip() if short else "solving together"
        how = (
            self._solving(deduction.powers, deduction.value, deduction.unknown) if working else how
        )
        if is_alone and reasons[0][0] != "given":
            how = f"{reasons[0][0]}, {how}"
        last = self._lines[-1] if self._lines else None
        is_restated = len(main) == 1 and last and last.statements == [self._statement(main[0])]
        if last and is_restated and not working and _sides(last.statements[0]) <= _sides(result):
            last.statements = [result]
            return len(self._lines)
        line = Line([*working[1:], result], how, [n for n in sources if n], "".join(working[:1]))
        self._lines.append(line)
        return len(self._lines)

    def _reason(self, claim: Claim) -> tuple[str, list[int]]:
        """Why a claim holds, and the steps to cite. Whatever that rests on is written out first."""
        inference = claim.inference
        self.claims.append(claim)
        if inference is None:
            if claim.form is None:
                return "inverse ratio" if claim.ids[0] in self.shown else "trigonometry", []
            return claim.reason or ARITHMETIC, []
        if inference not in self._reasons:
            self._reasons[inference] = self._apply(inference)
        reason, cites = self._reasons[inference]
        if not claim.reason:
            return reason, cites
        own = inference.lettered(claim.reason)
        glue = " of " if reason.endswith("triangles") and own.startswith("corresponding") else ", "
        return f"{own}{glue}{reason}" if inference.states and reason else own, cites

    def _apply(self, inference: Inference) -> tuple[str, list[int]]:
        name = inference.lettered(inference.reason)
        if not inference.argument and (fact := self._one_fact_behind(inference)) is not None:
            if inference.states or any(words in name and words in fact for words in _HALVING):
                return fact, []
            return name if fact.split()[-1] in name or inference.quiet else f"{name}, {fact}", []
        needs = [n for n in inference.needs if not (inference.quiet and all(self._givens_of(n[0])))]
        established = [self._establish(*need) for need in needs]
        conditions = chained([statement for statement, _ in established])
        lines = [n or 0 for _, cites in established for n in cites]
        self._grounded_at[inference] = len(self._lines) if inference.states else max([0, *lines])
        reason = ", ".join([name, *(() if inference.quiet else conditions)])
        if inference.argument:
            say = partial(self._drawing.said, letters=dict(inference.letters))
            argued = [self._step(say(statement), say(why)) for statement, why in inference.argument]
            self._grounded_at[inference] = len(self._lines)
            return reason, argued
        if not inference.states:
            return reason, []
        return self._state(inference, reason, [])[0], []

    def _state(self, inference: Inference, reason: str, cites: list[int]) -> tuple[str, int]:
        """Write what a theorem proves on the way to its equations."""
        self._paths += [polygon + polygon[:1] for polygon in inference.polygons]
        states = inference.lettered(inference.states)
        return states, self._step(states, reason, cites)

    def _givens_of(self, condition: Claim) -> list[Given | None]:
        """The given facts that state a condition, with None for anything that is worked out."""
        way = self.route.sure_way(condition, False)
        open_ids = [index for index in condition.ids if index not in self.quantities.constants]
        ways = [way] if way is None or way.by else map(self.route.ways.get, open_ids)
        return [getattr(way and way.by, "given", None) for way in ways]

    def _one_fact_behind(self, inference: Inference) -> str | None:
        """The fact, such as that ABCD is a rhombus, that gives every condition of a theorem."""
        givens = {given for condition, _ in inference.needs for given in self._givens_of(condition)}
        given = givens.pop() if len(givens) == 1 else None
        fact = given and given.fact
        if given is None or not isinstance(fact, Relation) or fact.kind in _CONDITIONS:
            return None
        ways = (self.route.sure_way(condition, False) for condition, _ in inference.needs)
        if any(getattr(way and way.by, "reason", "") == OF_COPIES for way in ways):
            return "the pieces are congruent"
        return described(given) if len(inference.needs) > 1 or len(fact.args) > 1 else None

    def _establish(self, condition: Claim, grounds: Grounds) -> tuple[str, list[int | None]]:
        """Write out why a theorem's condition holds. Gives it in words, and the steps to cite."""
        if condition.is_equality and len(set(condition.ids)) == 1:
            return f"{self.quantities[condition.ids[0]].label} is common", []
        statement, key = self._statement(condition, in_words=False), condition.key({})
        self._draw(condition.ids)
        if key in self._said:
            return statement, [self._said[key]]
        if all(index in self.shown for index in condition.ids):
            return statement, [self._shown_at.get(index) for index in condition.ids]
        way = self.route.sure_way(condition, may_trace=not self._tracing)
        if way is None:
            self._tracing += 1
            cites = self._trace(condition, grounds, statement)
            self._tracing -= 1
            return statement, cites
        if isinstance(way.by, Block):
            for index in way.by.inputs:
                self.route.work_out(index)
                self._show(self.route.plan, index)
            return statement, self._infer(condition, list(way.by.claims), statement)
        if isinstance(claim := way.by, Claim):
            self.claims.append(claim)
            if claim.inline and claim.inference:
                statement += f" as {claim.inference.reason}"
            if claim.inline or len(set(claim.ids)) > 1 or condition.ids[0] not in self.route.ways:
                return statement, [self._cite(claim)]
        for index in condition.ids:
            self.route.work_out(index)
            self._show(self.route.plan, index)
        return statement, [self._shown_at.get(index) for index in condition.ids]

    def _cite(self, claim: Claim) -> int | None:
        return None if claim.inline else self._say(claim, *self._reason(claim))

    def _trace(self, condition: Claim, grounds: Grounds, statement: str) -> list[int | None]:
        claims = self.planner.fewest(grounds, lambda algebra: algebra.proof(condition) is not None)
        plan = self.planner.plan(claims, self.shown, set(condition.ids))
        if all(index in plan or index in self.shown for index in condition.ids):
            for index in condition.ids:
                self._show(plan, index)
            return [self._shown_at.get(index) for index in condition.ids]
        claims = [c for c in claims if any(i not in plan and i not in self.shown for i in c.ids)]
        needed = {index for claim in (condition, *claims) for index in claim.ids}
        for index in filter(needed.__contains__, plan):
            self._show(plan, index)
        return self._infer(condition, claims, statement)

    def _infer(self, condition: Claim, claims: list[Claim], statement: str) -> list[int | None]:
        """Write the claims from which a condition follows by algebra, and then the condition."""
        sources = [self._shown_at.get(index) for c in (condition, *claims) for index in c.ids]
        claims = [claim for claim in claims if any(i not in self.shown for i in claim.ids)]
        sources += [self._say(claim, *self._reason(claim)) for claim in claims]
        key = condition.key({})
        if len(claims) == 1 and claims[0].key({}) == key:
            return sources[-1:]
        how = "substituting" if any(sources) else "from the given facts"
        how = "parallel to the same line" if condition.form is PARALLEL else how
        self._said[key] = self._step(statement, how, sources)
        return [self._said[key]]


def _says_the_same(word: str, name: str) -> bool:
    """Whether the question's word for a measure adds nothing to the steps' name for it.

    >>> _says_the_same("length of the rectangle", "length"), _says_the_same("width", "AB")
    (True, False)
    """
    heads = {re.split(r" of |\(", text)[0] for text in (word, name)}
    return word == name or len(heads) == 1 and bool(heads & {word, name})


def _sides(statement: str) -> set[frozenset[str]]:
    """The sides of a chain of equations: sums in any order, and ratios either way up."""
    sides = statement.split(" = ")
    return {
        frozenset(_MEASURE.findall(s) if _RATIO.fullmatch(s) else s.split(" + ")) for s in sides
    }
