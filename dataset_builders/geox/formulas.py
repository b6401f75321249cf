"""Rewriting a program for other numbering, more briefly, or for another unknown."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from typing import NamedTuple

from geotrace.algebra.expression import evaluate, is_constant
from geotrace.errors import GeotraceError
from geotrace.figure.grammar import parse_expression
from geotrace.solver.programs import OPERATORS, execute
from geotrace.solver.proposals.shortening import shortest_chain

_NUMBER = re.compile(r"\bN(_?)(\d+)\b")
# A probe moves each number by about this share, and each by another amount: enough to tell
# formulas apart, and too little to change which of two numbers is the larger.
NUDGE = 0.004
# The words of a step, its operator first, that may stand in any order.
INTERCHANGEABLE = {"Equal": slice(1, None)} | dict.fromkeys(
    ("Sum", "Multiple", "Gougu", "Geo_Mean"), slice(1, -1)
)


class ProgramFormula(NamedTuple):
    program: str
    numbers: tuple[str, ...]

    @property
    def used(self) -> list[int]:
        """The places of the numbers that the program refers to."""
        return sorted({int(place) for _, place in _NUMBER.findall(self.program)})

    def value(self) -> float | None:
        try:
            return execute(self.program, self.numbers).value
        except GeotraceError:
            return None


def renumbered(formula: ProgramFormula, numbers: Sequence[str]) -> ProgramFormula | None:
    """The program over another listing of the numbers; None if that lacks one that it needs."""
    words: dict[str, str] = {}
    for place in formula.used:
        text = formula.numbers[place]
        matches = [i for i, other in enumerate(numbers) if _same(other, text)]
        earlier = sum(_same(formula.numbers[i], text) for i in formula.used if i < place)
        if matches:
            new = matches[min(earlier, len(matches) - 1)]
            words |= {f"N{place}": f"N{new}", f"N_{place}": f"N_{new}"}
        elif text == "90":  # a brief states a right angle without its number
            words |= {f"N{place}": "C90", f"N_{place}": "C_2"}
        else:
            return None
    return ProgramFormula(
        _NUMBER.sub(lambda match: words[match[0]], formula.program), tuple(numbers)
    )


def shortened(formula: ProgramFormula) -> ProgramFormula:
    """The shortest chain that computes the same function of the numbers, or the formula tidied."""
    probe = _probe(formula)
    chain = probe and shortest_chain(*probe)
    return ProgramFormula(chain, formula.numbers) if chain else _tidied(formula)


def inverted(formula: ProgramFormula, place: int, answer: str) -> ProgramFormula | None:
    """A program for the number at `place`, given the formula's `answer` in its stead."""
    if (probe := _probe(formula)) is None:
        return None
    values, result = probe
    chain = shortest_chain(values | {place: result}, values[place])
    numbers = (*formula.numbers[:place], answer, *formula.numbers[place + 1 :])
    return ProgramFormula(chain, numbers) if chain else None


def _tidied(formula: ProgramFormula) -> ProgramFormula:
    """Equations with their interchangeable operands in one order."""
    steps: list[list[str]] = []
    for word in formula.program.split():
        if not steps or any(word in table for table in OPERATORS.values()):
            steps.append([])
        steps[-1].append(word)
    for step in steps:
        free = INTERCHANGEABLE.get(step[0], slice(0))
        step[free] = sorted(step[free], key=lambda word: ("NVC".find(word[0]) % 4, word))
    return formula._replace(program=" ".join(word for step in steps for word in step))


def _same(first: str, second: str) -> bool:
    return first == second or parse_expression(first) == parse_expression(second)


def _probe(formula: ProgramFormula) -> tuple[dict[int, float], float] | None:
    """Unround values near the numbers, and the program's result on them."""
    expressions = {place: parse_expression(formula.numbers[place]) for place in formula.used}
    if not expressions or not all(map(is_constant, expressions.values())):
        return None
    values = {
        place: round(evaluate(expression) * (1 + NUDGE * math.sin(1 + 2.4 * place)), 9)
        for place, expression in expressions.items()
    }
    nudged = (f"{values[i]:.9f}" if i in values else n for i, n in enumerate(formula.numbers))
    result = ProgramFormula(formula.program, tuple(nudged)).value()
    return None if result is None or result <= 0 else (values, result)
