"""A problem with a blank for each of its numbers that can change.

A number can change if the question reader, given another in its place, reads the same problem but
for that number. So the 2 of "2 decimal places" or of "Question 2" stays, and no list says so.
"""

from __future__ import annotations

import re
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from geotrace.algebra.expression import (
    Expression,
    Number,
    Operation,
    is_constant,
    number,
    substitute,
    walk,
)
from geotrace.algebra.units import ANGLE, PURE, Dimension, dimension
from geotrace.figure.facts import Equation, Fact, sides_of, with_sides
from geotrace.figure.figure import Doubt, Figure
from geotrace.figure.statement import edited
from geotrace.language.posing import Task, set_tasks
from geotrace.solver.resolving.frame import AXES
from geotrace.variants.numerals import Numeral, Values, numerals_in, revalued, rewritten

# These angles make a figure what it is.
FIXED_ANGLES = (90, 180, 270, 360)


@dataclass(frozen=True)
class Blank:
    """A number of the problem, wherever it is written, and the `facts` that it stands in."""

    value: Fraction
    places: int
    kind: Dimension
    facts: tuple[Fact, ...]


@dataclass(frozen=True)
class Template:
    """Equal numbers fill one blank, so that sides which were equal stay so. `numerals` are those
    of the question that change; all of the figure's measures do."""

    question: str
    figure: Figure | None
    numerals: frozenset[Numeral] = frozenset()
    blanks: tuple[Blank, ...] = ()

    def filled(self, values: Values) -> tuple[str, Figure | None]:
        """The question, and the figure with new measures on its old lines."""
        question = rewritten(self.question, values, self.numerals)
        return question, self.figure and _remeasured(self.figure, values)


def template_of(question: str, figure: Figure | None) -> Template:
    tasks, written = set_tasks(figure, question), numerals_in(question)
    measures = [text.text for text in figure.texts if text.role == "measure"] if figure else []
    drawn = [numeral for text in measures for numeral in numerals_in(text)]

    def reading(template: Template, numeral: Numeral) -> list[Task]:
        values = {numeral.value: numeral.value + Fraction(1, 10**numeral.places)}
        question, figure = template.filled(values)
        return set_tasks(figure, question)

    numerals: set[Numeral] = set()
    blanks = []
    for value in dict.fromkeys(numeral.value for numeral in (*written, *drawn)):
        own = [numeral for numeral in written if numeral.value == value]
        first = next(numeral for numeral in (*own, *drawn) if numeral.value == value)
        if not value or any(value == 1 and _word_after(n, question) for n in own):
            continue  # "1 foot" would need another word
        # A number that is said twice may only change in both places at once.
        groups = [[numeral] for numeral in own] + [own] * (len(own) != 1)
        chosen: set[Numeral] = set()
        changed: list[Fact] | None = None
        for group in (g for g in groups if len(g) == 1 or not chosen):
            trial = Template(question, figure, frozenset(group))
            if (facts := _changed_facts(tasks, reading(trial, first))) is not None:
                chosen |= {*group}
                changed = [*(changed or ()), *facts]
        if changed is None and own and any(numeral.value == value for numeral in drawn):
            changed = _changed_facts(tasks, reading(Template(question, figure), first))
        is_angle = any(dimension(side) == ANGLE for f in changed or () for side in sides_of(f))
        if changed is None or (is_angle and value in FIXED_ANGLES):
            continue
        # The reader may pass over a second mention, such as that of a hint.
        units = {_word_after(numeral, question) for numeral in chosen} - {""}
        if not any(_word_after(n, question) in units for n in own if n not in chosen):
            numerals |= chosen
            facts = list(dict.fromkeys(changed))
            blanks.append(Blank(value, first.places, _kind(value, facts), tuple(facts)))
    return Template(question, figure, frozenset(numerals), tuple(blanks))


def _word_after(numeral: Numeral, text: str) -> str:
    found = re.match(r"\$?[ -][a-z]+|°", text[numeral.end :])
    return found[0].lstrip("$ -") if found else ""


def _remeasured(figure: Figure, values: Values) -> Figure:
    def changed(fact: Fact) -> Fact:
        # A picture's coordinates are tied to axes that no fact speaks of.
        if not isinstance(fact, Equation) or getattr(fact.left, "kind", "") in AXES:
            return fact
        return Equation(fact.left, revalued(fact.right, values))

    def stated(*texts: str) -> tuple[str, ...]:
        return tuple(new for text in texts for new in edited(text, changed))

    return replace(
        figure,
        facts=stated(*figure.facts),
        doubts=tuple(
            Doubt(fact, stated(*doubt.alternatives))
            for doubt in figure.doubts
            for fact in stated(doubt.fact)
        ),
        texts=tuple(
            replace(text, text=rewritten(text.text, values))
            if text.role == "measure" and len(text.points) != 1
            else text
            for text in figure.texts
        ),
    )


def _changed_facts(old: Sequence[Task], new: Sequence[Task]) -> list[Fact] | None:
    """The facts whose numbers differ between two readings, if some number does and nothing else."""
    if list(map(_form, old)) != list(map(_form, new)):
        return None
    changed = [
        before.fact
        for one, other in zip(old, new, strict=True)
        for before, after in zip(one.problem.facts, other.problem.facts, strict=True)
        if before.fact != after.fact
    ]
    goals = [[task.problem.goal for task in tasks] for tasks in (old, new)]
    return changed if changed or goals[0] != goals[1] else None


def _form(task: Task) -> Hashable:
    """All of a task but its numbers."""

    def blanked(side: Expression) -> Expression:
        return substitute(side, lambda leaf: number(0) if isinstance(leaf, Number) else leaf)

    problem = task.problem
    facts = tuple(with_sides(given.fact, blanked) for given in problem.facts)
    goal = problem.goal and blanked(problem.goal)
    return facts, goal, problem.unread, task.instructions, task.unit, task.label


def _kind(value: Fraction, facts: Sequence[Fact]) -> Dimension:
    """What a number measures. The 3 of 3x measures nothing."""
    sides = [side for fact in facts for side in sides_of(fact)]
    for node in (node for side in sides for node in walk(side)):
        is_product = isinstance(node, Operation) and node.op in "*/" and not is_constant(node)
        if is_product and Number(value) in getattr(node, "args", ()):
            return PURE
    return next((kind for side in sides if (kind := dimension(side)) not in (None, PURE)), PURE)
