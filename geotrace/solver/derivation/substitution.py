"""Algebra as it is taught: "let the width be x", each quantity in terms of x, and then an equation
or a value in which x cancels."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import count

from geotrace.algebra.expression import (
    Expression,
    Operation,
    apply,
    calculate,
    is_constant,
    number,
)
from geotrace.algebra.polynomial import Polynomial
from geotrace.algebra.real import Real, exactly
from geotrace.algebra.roots import real_roots
from geotrace.solver.derivation import terms
from geotrace.solver.derivation.arranging import Link, Working, arranged, by_a_whole
from geotrace.solver.derivation.claims import Claim, filled, index_of, leaf, quantities_in
from geotrace.solver.derivation.givens import PARALLEL
from geotrace.solver.derivation.naming import Additions
from geotrace.solver.derivation.narration import Line, Narrator, Plan
from geotrace.solver.derivation.planning import Deduction, substituted
from geotrace.solver.derivation.printing import Style, listed, written
from geotrace.solver.derivation.rearranging import addends, rearranged
from geotrace.solver.derivation.shortest import Route
from geotrace.solver.derivation.terms import InTerms, Sum
from geotrace.solver.derivation.tidying import as_share, through_a_sum
from geotrace.solver.solution import Step

# So many stated claims are easier to combine at sight than by way of an unknown.
AT_SIGHT = 2
# More claims than this are not substituted into one another in a single step.
MANY = 3
NAMING = "naming the unknown"
_LETTERS = "xyztuvwpqmnabcdefghjk"
_POWERS = {1: "", 2: "²", 3: "³", 4: "⁴"}


class Calculator(Narrator):
    """Writes the steps of a calculation."""

    def __init__(self, route: Route, style: Style) -> None:
        super().__init__(route, style)
        self._letters: dict[int, str] = {}
        self._coefficients: dict[int, str] = {}
        # What each quantity was last said to come to, in which unknowns, and at which step.
        self._sums: dict[int, tuple[Sum, list[int], int | None]] = {}

    def _show(self, plan: Plan, index: int) -> None:
        # An equation on the way to a value may have that very value in terms of its unknown.
        if index not in self.shown and index not in self._solved() and plan is self.route.plan:
            for earlier in plan[index].inputs if index in plan else ():
                self._show(plan, earlier)
        if index not in self.shown and (value := self._solved().get(index)) is not None:
            if line := self._put_in(index, value):
                self._shown_at[index] = line
            self.shown[index] = value
        super()._show(plan, index)

    def _finished(self, meanings: Mapping[str, str]) -> tuple[tuple[Step, ...], Additions]:
        """A radius that is an unknown is introduced, though there is only one circle."""
        labels = {q.label for q in self.quantities if q.kind == "radius"} - {*meanings.values()}
        letter = next(filter(labels.__contains__, self._letters.values()), None)
        return super()._finished({"radius": letter, **meanings} if letter else meanings)

    def _take_back(self, count: int) -> None:
        super()._take_back(count)
        self._sums = {i: said for i, said in self._sums.items() if (said[2] or 0) <= count}
        self._letters = {i: letter for i, letter in self._letters.items() if i in self._sums}

    def _solved(self) -> dict[int, Real]:
        """The values of the quantities that were written in unknowns that are now solved."""
        return {
            index: terms.value_of(total, [self.shown.get(i, Real.of(0)) for i in unknowns])
            for index, (total, unknowns, _) in self._sums.items()
            if index >= 0 and all(unknowns[p] in self.shown for p in terms.places_in(total))
        }

    def _put_in(self, index: int, value: Real) -> int | None:
        """Write a quantity's value from that of the unknown that it was written in."""
        total, unknowns, line = self._sums[index]
        needed = [unknowns[place] for place in terms.places_in(total)]
        cites = [line, *map(self._shown_at.get, needed)]
        text = self._sum(total, unknowns, index)
        if index != self._goal and (not needed or text in self._letters.values()):
            return max(filter(None, cites), default=None)
        numbers = written(self._as_expression(total, unknowns), self._value, self._is_angle(index))
        parts = [self._name(index), text, *[numbers] * (text not in self._letters.values())]
        result = self._result(index, value, index == self._goal)
        return self._step(f"{' = '.join(dict.fromkeys(parts))} {result}", "substituting", cites)

    def _as_expression(self, total: Sum, unknowns: list[int]) -> Expression:
        """A sum with its coefficients as leaves too, whose texts are kept for `_value`."""
        self._coefficients = {}
        whole: Expression | None = None
        for powers, c in _in_order(total):
            slot = len(self.quantities) + len(self._coefficients)
            self._coefficients[slot] = self.style.multiple(abs(c), "")
            if powers == terms.PLAIN:
                self._coefficients[slot] = self.style.value(abs(c))
            term: Expression | None = leaf(slot) if abs(c.value) != 1 or max(powers) < 1 else None
            for index, power in sorted(zip(unknowns, powers, strict=False), key=lambda p: -p[1]):
                factor = leaf(index) if abs(power) == 1 else apply("^", leaf(index), abs(power))
                if power:
                    term = apply("*" if power > 0 else "/", term, factor) if term else factor
            assert term is not None
            sign = "+" if c.value > 0 else "-"
            whole = (
                apply(sign, whole, term) if whole else term if c.value > 0 else apply("neg", term)
            )
        assert whole is not None
        return whole

    def _value(self, index: int) -> str:
        return self._coefficients.get(index) or self._text(leaf(index), False, True)

    def _solve_together(self, deduction: Deduction) -> int:
        claims, wanted = list(deduction.claims), deduction.unknown
        if line := self._exterior_angles(deduction) or self._one_by_one(deduction):
            return line
        if line := self._by_a_sum(deduction):
            return line
        working = None if self._is_set_up(deduction) else self._arranged(claims, wanted)
        if working is None and (line := self._by_a_whole(deduction)):
            return line
        if working is None or not working.equations and self._is_plain(working):
            return super()._solve_together(deduction)
        if not working.equations:
            return self._write_links(working, wanted)
        if not (values := self._roots(working)):
            return super()._solve_together(deduction)
        self._write_links(working, None)
        line = self._solve(working, values, wanted)
        return wanted not in values and self._put_in(wanted, deduction.value) or line

    def _one_by_one(self, deduction: Deduction) -> int | None:
        """Claims that, after an earlier equation, need no longer be solved together."""
        if not self._sums or len(deduction.claims) == 1:
            return None
        wanted = deduction.unknown
        plan = self.planner.plan(list(deduction.claims), self._solved() | self.shown, {wanted})
        if wanted not in plan or any(len(each.claims) > 1 for each in plan.values()):
            return None
        self._show(plan, wanted)
        return self._shown_at.get(wanted, len(self._lines))

    def _by_a_sum(self, deduction: Deduction) -> int | None:
        """A formula that needs some unknown measures only as their sum, which another gives."""
        wanted, slot = deduction.unknown, len(self.quantities)
        if (found := through_a_sum(deduction.claims, wanted, self.shown, slot)) is None:
            return None
        first, second, parts, total, formula = found
        kin = self.quantities[quantities_in(parts)[0]]
        in_degrees, is_all = (
            kin.kind == "angle",
            formula == leaf(slot) and not (second.reason or second.inference),
        )
        if not (is_all or second.reason or second.inference):
            return None
        value = calculate(
            total, lambda n: exactly(n) if is_constant(n) else self.shown[int(n.name)]
        )
        texts = dict.fromkeys(self._text(total, in_degrees, values) for values in (False, True))
        chain = [text for text in texts if text.rstrip("°") != self.style.value(value)]
        result = self._result(wanted, deduction.value, wanted == self._goal)
        self._draw([*first.ids, *second.ids])
        if is_all or chain or not first.evident:
            reason, cites = self._reason(first)
            name = self._name(wanted) if is_all else written(parts, self._name)
            end = result if is_all else self.style.result(value, in_degrees, kin.dimension, False)
            reason = "from the question" if reason == "given" else reason
            line = self._step(f"{' = '.join([name, *chain])} {end}", reason, cites)
            if is_all:
                return line
        self._coefficients = {slot: self.style.value(value, in_degrees)}
        named = self._text(filled(formula, {slot: parts}), in_degrees, False)
        chain = [self._name(wanted), named, written(formula, self._value, in_degrees)]
        chain = chain[: 2 if formula == leaf(slot) else 3]
        return self._step(f"{' = '.join(dict.fromkeys(chain))} {result}", *self._reason(second))

    def _by_a_whole(self, deduction: Deduction) -> int | None:
        """Unknowns that are never found, since what is wanted needs only a known whole."""
        wanted, formula = deduction.unknown, deduction.expression
        stated = [claim for claim in deduction.claims if not claim.definition]
        if formula is None or deduction.root or wanted in self.shown or len(stated) <= MANY:
            return None
        found = by_a_whole(deduction.claims, wanted, formula, self.shown, self.route.algebra)
        if found is None:
            return None
        working, known, body = found
        self._write_links(working, None)
        (claim,), in_terms = working.equations, working.terms
        whole, value = self._in_terms(body, in_terms), self._text(leaf(known), False, True)
        reason, cites = self._reason(claim)
        sources = self._lines_of([*in_terms.sources(claim)])
        names = dict.fromkeys([written(body, self._name), whole, value])
        line = self._step(" = ".join(names), reason, [*cites, *sources * (reason != "given")])
        parts = [
            self._name(wanted),
            written(formula, lambda i: whole if i == known else self._value(i)),
            self._text(formula, False, True),
        ]
        result = self._result(wanted, deduction.value, wanted == self._goal)
        statement = f"{' = '.join(dict.fromkeys(parts))} {result}"
        return self._step(statement, "factorising", [*self._lines_of([wanted]), line])

    def _exterior_angles(self, deduction: Deduction) -> int | None:
        """A polygon's exterior angles, added up by way of its angle sum."""
        total = self.quantities[deduction.unknown].expression
        stated = [claim for claim in deduction.claims if not claim.definition]
        if total is None or len(stated) != 1 or deduction.inputs:
            return None
        corners = [(leaf(index), -1) for index in stated[0].ids]
        if Counter(addends(total)) != Counter(corners + [(number(180), 1)] * len(corners)):
            return None
        inner = self.style.value(Real.of(180 * len(corners)) - deduction.value, True)
        rule = dict.fromkeys([written(stated[0].sides[1], self._name, True), inner])
        statement = " = ".join(["sum of the interior angles", *rule])
        line = self._step(statement, *self._reason(stated[0]))
        result = self._result(deduction.unknown, deduction.value, True)
        statement = f"sum of the exterior angles = {len(corners)} × 180° − {inner} {result}"
        return self._step(statement, "each is 180° less the interior angle beside it", [line])

    def _is_set_up(self, deduction: Deduction) -> bool:
        """Whether the problem's own letters make the equation."""
        ids = {index for claim in deduction.claims for index in claim.ids} - self.shown.keys()
        if len(deduction.claims) == 1 or all(self.quantities[i].kind == "letter" for i in ids):
            return True
        algebraic = set(filter(self._is_algebraic, ids))
        claims = [claim for claim in deduction.claims if not claim.implicit]
        kept = {deduction.unknown, *algebraic, *self.shown}
        is_letter = self.quantities[deduction.unknown].kind == "letter"
        return bool(algebraic and is_letter and substituted(claims, kept, {}))

    def _arranged(self, claims: list[Claim], wanted: int | Claim) -> Working | None:
        for claim in claims:
            self._reason(claim)
        if wanted in self.shown:
            return None
        return arranged(claims, wanted, self.shown, self.route.algebra, self._letters)

    def _is_plain(self, working: Working) -> bool:
        stated = [
            link.claim for link in working.links if link.claim.reason or not link.claim.definition
        ]
        return len([claim for claim in stated if not self._is_silent(claim)]) <= AT_SIGHT

    def _is_silent(self, claim: Claim) -> bool:
        """Whether a claim only gives a quantity another name."""
        if claim.implicit or not claim.is_equality:
            return claim.implicit
        is_alias = any(self._stands_for(i) or self._is_algebraic(i) for i in claim.ids)
        return claim.evident and is_alias or len(set(map(self._name, claim.ids))) == 1

    def _infer(self, condition: Claim, claims: list[Claim], statement: str) -> list[int | None]:
        is_one = len(claims) == 1 and claims[0].key({}) == condition.key({})
        if is_one or condition.form is PARALLEL:
            return super()._infer(condition, claims, statement)
        if (line := self._chain(condition, claims)) is None:
            working = self._arranged(claims, condition)
            if working is None or self._is_plain(working):
                return super()._infer(condition, claims, statement)
            self._write_links(working, None)
            left, right = (self._in_terms(side, working.terms) for side in condition.sides)
            reason = f"both are {left}" if left == right else f"{left} = {right}"
            line = self._step(statement, reason, self._lines_of(working.terms.sources(condition)))
        self._said[condition.key({})] = line
        return [line]

    def _chain(self, condition: Claim, claims: list[Claim]) -> int | None:
        """Such as `BN = BC/2 = AD/2 = MD`, if each claim leads from one quantity to the next."""
        found = InTerms(self.quantities, self.quantities.exact_constants().get, True)
        path, pending, used = [condition.ids[0]], list(claims), []
        found = found.with_unknown(path[0])
        while condition.is_equality and path[-1] != condition.ids[1]:
            onward = [
                c for c in pending if c.form and path[-1] in c.ids and len(found.missing(c)) == 1
            ]
            solved = found.solved(onward[0], found.missing(onward[0])[0]) if onward else None
            if solved is None or solved[0] < 0 or solved[1].keys() != found.sums[path[0]].keys():
                return None
            found.sums[solved[0]] = solved[1]
            path.append(solved[0])
            used.append(onward[0])
            pending.remove(onward[0])
        parts = []
        for index in path:
            (c,) = found.sums[index].values()
            if not self._is_algebraic(index) or index in condition.ids:
                parts.append(self.style.multiple(Real.of(1) / c, self.quantities[index].label))
        if not used or any(" " in part for part in parts):
            return None
        reasons = [self._reason(claim) for claim in used]
        self._draw(path)
        return self._step(" = ".join(parts), "; ".join(dict.fromkeys(why for why, _ in reasons)))

    def _write_links(self, working: Working, wanted: int | None) -> int:
        """Name the unknowns, and write each quantity in terms of them. Gives the last step."""
        found = working.terms
        fresh = [i for i in found.unknowns if i not in self._letters]
        for index in fresh:
            self._letters[index] = self._letter_for(index)
        named = [f"{self._name(i)} = {self._letters[i]}" for i in fresh]
        named = [
            text for text, i in zip(named, fresh, strict=True) if self._name(i) != self._letters[i]
        ]
        opening = Line([f"Let {listed(named)}"], NAMING)
        self._lines += [opening] * bool(named)
        self._draw(found.unknowns)
        for index in found.unknowns:
            earlier = self._sums[index][2] if index in self._sums else None
            line = len(self._lines) if index in fresh and named else earlier
            self._sums[index] = found.sums[index], found.unknowns, line
        for link in working.links:
            total, line = found.sums[link.node], self._write_link(link, found, wanted)
            self._sums[link.node] = total, found.unknowns, line
            if (
                named
                and len(self._lines) > 1
                and self._lines[-2] is opening
                and link.node != wanted
                and not terms.is_plain(total)
            ):
                self._lead_with(opening)
        return len(self._lines)

    def _lead_with(self, opening: Line) -> None:
        """Make one step of naming an unknown and of the first thing that follows."""
        line, last = self._lines.pop(), len(self._lines) + 1
        line.lead = opening.statements[0]
        self._lines[-1] = line
        self._sums = {i: (t, u, n and min(n, last - 1)) for i, (t, u, n) in self._sums.items()}

    def _letter_for(self, index: int) -> str:
        name = self._name(index)
        if self._stands_for(index) and len(name.rstrip("₀₁₂₃₄₅₆₇₈₉")) == 1:
            return name
        taken = {*self._letters.values(), *(quantity.label for quantity in self.quantities)}
        spare = (f"x{n}" for n in count(1))
        return next((letter for letter in _LETTERS if letter not in taken), None) or next(spare)

    def _write_link(self, link: Link, found: InTerms, wanted: int | None) -> int | None:
        node, claim, index = link.node, link.claim, max(link.node, terms.squared(link.node))
        total, earlier = found.sums[node], self._sums.get(node)
        text = self._sum(total, found.unknowns, index)
        if node != wanted and earlier and self._sum(earlier[0], earlier[1], index) == text:
            return earlier[2]
        if node != wanted and self._is_silent(claim):
            return max(filter(None, self._lines_of(link.sources)), default=None)
        self._draw(claim.ids)
        sides = [_with_squares(side, {node, *link.sources}) for side in claim.sides]
        parts = [self._named(node)]
        reason, cites = self._reason(claim)
        formula = rearranged(sides[0], sides[1], leaf(node))
        if reason == "given" and leaf(node) not in sides and node != wanted:
            return self._step(f"{parts[0]} = {text}", f"given that {self._statement(claim)}", cites)
        if formula is not None:
            formula = as_share(formula, lambda i: self.quantities[i].dimension * (i >= 0))
            parts.append(written(formula, self._named, self._is_angle(index)))
            filled_in = self._in_terms(_cancelled(formula, found), found, self._is_angle(index))
            parts += [filled_in] * (sorted(filled_in.replace(" × ", "")) != sorted(text))
        if node == wanted:
            result = self._result(index, total[terms.PLAIN], index == self._goal)
            statement = f"{' = '.join(p for p in dict.fromkeys(parts) if p != text)} {result}"
        else:
            statement = " = ".join(list(dict.fromkeys([text, *parts[::-1]]))[::-1])
        if formula is None:
            statement = f"{self._statement(claim)}, so {statement}"
        return self._step(statement, reason, cites)

    def _solve(self, working: Working, values: dict[int, Real], wanted: int) -> int:
        """State the equations and solve them. Gives the last step."""
        found, texts, cites = working.terms, [], list[int | None]()
        for claim in working.equations:
            sides = [_with_squares(side, set(found.sources(claim))) for side in claim.sides]
            line = self._say(claim, *self._reason(claim))
            cites += [line] if line else self._lines_of(found.sources(claim))
            in_degrees = all(self._is_angle(i) or i in self.quantities.constants for i in claim.ids)
            text = " = ".join(self._in_terms(side, found, in_degrees) for side in sides)
            is_told = line or claim.implicit or text == self._statement(claim)
            texts.append(text if is_told else f"{self._statement(claim)} gives {text}")
        totals = [terms.as_polynomial(found.residual(claim)) for claim in working.equations]
        results, reason = [], "solving the equations together"
        if len(values) == 1:
            ((index, value),) = values.items()
            powers = {sum(key): c for key, c in totals[0].items()}
            collected = self._collected(powers, self._letters[index], self._is_angle(index))
            results += [collected] * (collected not in ("", texts[0]))
            reason, texts = self._solving(powers, value, index), texts[:1]
        else:
            self._lines.append(Line(texts, "substituting", [n for n in cites if n]))
            texts, cites = [self._equation(t, found.unknowns) for t in totals], [len(self._lines)]
        for index in sorted(values, key=lambda index: index == wanted):
            names = [self._name(index)] * (index == wanted) + [self._letters[index]]
            result = self._result(index, values[index], index == self._goal)
            results.append(f"{' = '.join(dict.fromkeys(names))} {result}")
        self._lines.append(Line(results, reason, [n for n in cites if n], listed(texts)))
        self.shown |= values
        self._shown_at |= dict.fromkeys(values, len(self._lines))
        return len(self._lines)

    def _misfit(self, index: int, root: Real) -> str:
        for other, (total, unknowns, _) in self._sums.items() if root.value > 0 else ():
            is_alone = [unknowns[place] for place in terms.places_in(total)] == [index]
            is_size = other >= 0 and self.quantities[other].kind in ("length", "angle", "area")
            if is_alone and is_size and terms.value_of(total, [root] * len(unknowns)).value <= 0:
                return f"would not make {self._name(other)} positive"
        return super()._misfit(index, root)

    def _roots(self, working: Working) -> dict[int, Real]:
        """The unknowns' values, unless the equations leave one of them open."""
        found, values = working.terms, {}
        totals = [terms.as_polynomial(found.residual(claim)) for claim in working.equations]
        places = sorted({place for total in totals for place in terms.places_in(total)})
        claims = [*(link.claim for link in working.links), *working.equations]
        for index in (found.unknowns[place] for place in places):
            near = self.route.algebra.value(index) or 0.0
            if len(places) == 1:
                roots = real_roots(Polynomial(((0,) * sum(p), c) for p, c in totals[0].items()))
                values[index] = min(roots, key=lambda root: abs(root.value - near))
            elif deduction := self.planner.solve(index, claims, self.shown):
                values[index] = deduction.value
            else:
                return {}
        return values

    def _equation(self, total: Sum, unknowns: list[int]) -> str:
        """An equation in several unknowns, with its terms collected."""
        total = self._tidied(total, max(total))
        constant = total.pop(terms.PLAIN, Real.of(0))
        return f"{self._sum(total, unknowns)} = {self.style.value(-constant)}"

    def _lines_of(self, ids: Sequence[int]) -> list[int | None]:
        return [self._sums[index][2] for index in ids if index in self._sums]

    def _is_angle(self, index: int) -> bool:
        return self.quantities[index].kind == "angle"

    def _named(self, node: int) -> str:
        return self._name(node) if node >= 0 else written(apply("^", leaf(~node), 2), self._name)

    def _in_terms(self, expression: Expression, found: InTerms, in_degrees: bool = False) -> str:
        def label(node: int) -> str:
            if node in found.sums:
                return self._sum(found.sums[node], found.unknowns, node)
            if terms.squared(node) in found.sums:
                return f"√({label(terms.squared(node))})"
            return self._text(leaf(node), False, True)

        return written(expression, label, in_degrees)

    def _sum(self, total: Sum, unknowns: list[int], index: int = -1) -> str:
        """Such as `57° − 2x`, for what the quantity with this index comes to."""
        text = ""
        for powers, c in _in_order(total):
            pairs = list(zip(unknowns, powers, strict=False))
            above, below = (
                "".join(self._letters[i] + _POWERS[n * way] for i, n in pairs if n * way > 0)
                for way in (1, -1)
            )
            in_degrees = index >= 0 and self._is_angle(index)
            plain = self.style.value(abs(c), in_degrees)
            term = self.style.multiple(abs(c), above, below) if above or below else plain
            text += ("−" if c.value < 0 else "") if not text else " − " if c.value < 0 else " + "
            text += term
        return text


def _in_order(total: Mapping[terms.Powers, Real]) -> list[tuple[terms.Powers, Real]]:
    """The terms that are added before those taken away, and each from the highest power."""
    return sorted(total.items(), key=lambda t: (t[1].value > 0, sum(t[0]), t[0]), reverse=True)


def _cancelled(formula: Expression, found: InTerms) -> Expression:
    """A product with each share in it as a plain fraction, if the unknown cancels from that."""
    match formula:
        case Operation("*", (Operation("/" | "*") as first, rest)):
            return apply("*", *(_share(part, found) for part in (_cancelled(first, found), rest)))
    return formula


def _share(factor: Expression, found: InTerms) -> Expression:
    if not isinstance(factor, Operation) or factor.op != "/":
        return factor
    totals, powers = [], set[terms.Powers]()
    for side in factor.args:
        ids = [index_of(part) if sign > 0 else None for part, sign in addends(side)]
        sums = [{} if index is None else found.sums.get(index, {}) for index in ids]
        if any(len(each) != 1 for each in sums):
            return factor
        powers.update(*sums)
        totals.append(sum((c for each in sums for c in each.values()), Real.of(0)))
    if len(powers) > 1 or terms.PLAIN in powers or not (share := (totals[0] / totals[1]).rational):
        return factor
    top, bottom = number(share.numerator), number(share.denominator)
    return top if share.denominator == 1 else apply("/", top, bottom)


def _with_squares(node: Expression, squares: set[int]) -> Expression:
    """The expression with a leaf for the square of each quantity that has only that."""
    if not isinstance(node, Operation):
        return node
    index = index_of(node.args[0])
    if index is not None and terms.squared(index) in squares and node == apply("^", leaf(index), 2):
        return leaf(terms.squared(index))
    return Operation(node.op, tuple(_with_squares(operand, squares) for operand in node.args))
