"""The Solution: an answer, how far it can be trusted, and what it rests on."""

from __future__ import annotations

import html
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any, Literal

from geotrace.figure.problem import Origin

Status = Literal["verified", "unverified", "unsolved", "proved"]


@dataclass(frozen=True)
class Step:
    """One line of a solution, and why it holds."""

    statement: str
    reason: str

    def __str__(self) -> str:
        return f"{self.statement} ({self.reason})" if self.reason else self.statement


@dataclass(frozen=True)
class ListedFact:
    """A fact as the user sees it, and where it came from."""

    fact: str
    origin: Origin


@dataclass(frozen=True)
class Solution:
    """The result of solving a problem.

    It is `verified` when a program and the constructed figure agree, `unverified` when one of
    them alone gives the answer, and `unsolved` otherwise; `reason` says why it is not verified.
    `program`, run on `numbers`, gives `answer`. `choice` is the index of the matching choice.
    `question` is set only when it was read from the picture.

    `text` is the answer as it would be written, ending in its `unit`. Where several things are
    asked, `parts` has a solution for each, with its `label`. `possible` lists the values where the
    facts allow a few. `letters` are the capitals that the steps give to points with no letter.
    """

    status: Status
    answer: float | None = None
    exact: str | None = None
    choice: int | None = None
    program: str | None = None
    numbers: tuple[str, ...] = ()
    steps: tuple[Step, ...] = ()
    facts: tuple[ListedFact, ...] = ()
    reason: str | None = None
    question: str | None = None
    text: str | None = None
    unit: str | None = None
    parts: tuple[Solution, ...] = ()
    label: str | None = None
    possible: tuple[float, ...] = ()
    letters: Mapping[str, str] = field(default_factory=dict, hash=False)

    def to_dict(self) -> dict[str, Any]:
        """The solution as JSON values."""
        return {
            "answer": self.answer,
            "exact": self.exact,
            "choice": self.choice,
            "status": self.status,
            "program": self.program,
            "numbers": list(self.numbers),
            "steps": [asdict(step) for step in self.steps],
            "facts": [asdict(fact) for fact in self.facts],
            "reason": self.reason,
            "text": self.text,
            "unit": self.unit,
            "letters": dict(self.letters),
            **({"label": self.label} if self.label else {}),
            **({"parts": [part.to_dict() for part in self.parts]} if self.parts else {}),
            **({"possible": list(self.possible)} if self.possible else {}),
            **({"question": self.question} if self.question else {}),
        }

    @property
    def headline(self) -> str:
        """The answer and its status in one line.

        >>> Solution("verified", 6.92820323, "4√3").headline
        'Answer: 4√3 ≈ 6.9282 (verified)'
        """
        if self.answer is None:
            return "No answer (unsolved)"
        decimal = f"{self.answer:.6g}"
        shown = decimal if self.exact in (None, decimal) else f"{self.exact} ≈ {decimal}"
        return f"Answer: {shown} ({self.status})"

    def _opening(self) -> list[str]:
        asked = self.question and f"Question, as read from the picture: {self.question}"
        return [line for line in (asked, self.headline, self.reason) if line]

    def _sections(self) -> list[tuple[str, list[str]]]:
        numbers = f", with the numbers {', '.join(self.numbers)}" if self.numbers else ""
        sections = [
            ("Steps", [f"{n}. {step}" for n, step in enumerate(self.steps, 1)]),
            ("Facts", [f"{fact.fact} [{fact.origin}]" for fact in self.facts]),
            ("Program", [self.program + numbers] if self.program else []),
        ]
        return [(title, lines) for title, lines in sections if lines]

    def __str__(self) -> str:
        text = self._opening()
        for title, lines in self._sections():
            text += ["", f"{title}:", *(f"  {line}" for line in lines)]
        return "\n".join(text)

    def _repr_html_(self) -> str:
        blocks = [
            f"<p><strong>{html.escape(line)}</strong></p>"
            if line == self.headline
            else f"<p>{html.escape(line)}</p>"
            for line in self._opening()
        ]
        for title, lines in self._sections():
            blocks.append(f"<p><em>{title}</em><br>{'<br>'.join(map(html.escape, lines))}</p>")
        return f"<div>{''.join(blocks)}</div>"
