"""What annotation has found so far, in the forms that a figure holds."""

from __future__ import annotations

from dataclasses import dataclass, field

from geotrace.errors import FactError
from geotrace.figure.figure import Doubt, Mark, Text, TextRole
from geotrace.figure.geometry import Arc, Box
from geotrace.figure.grammar import parse_fact
from geotrace.perception.annotation.skeleton import Wedge
from geotrace.perception.annotation.spelling import Quantity, unit_in_facts
from geotrace.perception.annotation.writing import Writing


@dataclass
class Findings:
    facts: list[str] = field(default_factory=list)
    texts: dict[Writing, Text] = field(default_factory=dict)
    marks: list[Mark] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)
    # The ink that the marks account for.
    marked: list[Box | Arc] = field(default_factory=list)
    angles: dict[Wedge, Quantity] = field(default_factory=dict)

    def place(self, writing: Writing, role: TextRole, points: tuple[str, ...] = ()) -> None:
        box = writing.level or writing.box
        self.texts[writing] = Text(writing.text, box, role, points, writing.turn)

    def state(self, fact: str, *alternatives: str, unit: str = "") -> bool:
        """Add a fact, unless it is not in the grammar. Alternatives make it a doubt. `unit` is
        that of an equation's right side."""
        if not (spelt := _spelt(fact, unit)):
            return False
        if spelt not in self.facts:
            self.facts.append(spelt)
            spellings = (_spelt(other, unit) for other in alternatives)
            if others := dict.fromkeys(s for s in spellings if s and s != spelt):
                self.doubts.append(Doubt(spelt, tuple(others)))
        return True


def _spelt(fact: str, unit: str) -> str | None:
    try:
        plain = str(parse_fact(fact))
    except FactError:
        return None
    if not (unit := unit_in_facts(unit)):
        return plain
    left, _, right = plain.partition(" = ")
    return f"{left} = ({right}) {unit}" if " " in right else f"{plain} {unit}"
