"""What annotation has found so far, in the forms that a figure holds."""

from __future__ import annotations

from dataclasses import dataclass, field

from geotrace.algebra.expression import apply
from geotrace.errors import FactError
from geotrace.figure.facts import Equation, Fact, parts_of
from geotrace.figure.figure import Doubt, Mark, Text, TextRole
from geotrace.figure.geometry import Arc, Box
from geotrace.figure.grammar import MAX_CORNERS, check_fact
from geotrace.figure.statement import Statement
from geotrace.perception.annotation.skeleton import Wedge
from geotrace.perception.annotation.spelling import WrittenMeasure, unit_in_facts
from geotrace.perception.annotation.writing import Writing


@dataclass
class Findings:
    facts: list[Statement] = field(default_factory=list)
    texts: dict[Writing, Text] = field(default_factory=dict)
    marks: list[Mark] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)
    # The ink that the marks account for.
    marked: list[Box | Arc] = field(default_factory=list)
    angles: dict[Wedge, WrittenMeasure] = field(default_factory=dict)

    def place(self, writing: Writing, role: TextRole, points: tuple[str, ...] = ()) -> None:
        box = writing.level or writing.box
        self.texts[writing] = Text(writing.text, box, role, points, writing.turn)

    def state(self, fact: Fact, *alternatives: Fact, unit: str = "") -> bool:
        """Add a fact, unless it can mean nothing. Alternatives make it a doubt. `unit` is that of
        an equation's right side."""
        if not (stated := _statement(fact, unit)):
            return False
        if stated not in self.facts:
            self.facts.append(stated)
            readings = (_statement(other, unit) for other in alternatives)
            if others := dict.fromkeys(s for s in readings if s and s != stated):
                self.doubts.append(Doubt(stated, tuple(others)))
        return True


def _statement(fact: Fact, unit: str) -> Statement | None:
    try:
        check_fact(fact)
    except FactError:
        return None
    if any(len(part.names) > MAX_CORNERS for part in parts_of(fact)):
        return None
    if isinstance(fact, Equation) and (factor := unit_in_facts(unit)):
        fact = Equation(fact.left, apply("*", fact.right, factor))
    return Statement.of(fact)
