"""What annotation has found so far, in the forms that a figure holds."""

from __future__ import annotations

from dataclasses import dataclass, field

from geotrace.errors import FactError
from geotrace.figure.figure import Doubt, Mark, Text, TextRole
from geotrace.figure.grammar import parse_fact
from geotrace.perception.annotation.skeleton import Wedge
from geotrace.perception.annotation.spelling import Quantity
from geotrace.perception.annotation.writing import Writing


@dataclass
class Findings:
    facts: list[str] = field(default_factory=list)
    texts: dict[Writing, Text] = field(default_factory=dict)
    marks: list[Mark] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)
    angles: dict[Wedge, Quantity] = field(default_factory=dict)

    def place(self, writing: Writing, role: TextRole, points: tuple[str, ...] = ()) -> None:
        self.texts[writing] = Text(writing.text, writing.box, role, points)

    def state(self, fact: str, *alternatives: str) -> bool:
        """Add a fact, unless it is not in the grammar. Alternatives make it a doubt."""
        if not (spelt := _spelt(fact)):
            return False
        if spelt not in self.facts:
            self.facts.append(spelt)
            if others := dict.fromkeys(s for s in map(_spelt, alternatives) if s and s != spelt):
                self.doubts.append(Doubt(spelt, tuple(others)))
        return True


def _spelt(fact: str) -> str | None:
    try:
        return str(parse_fact(fact))
    except FactError:
        return None
