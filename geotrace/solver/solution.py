"""The Solution: an answer, how far it can be trusted, and what it rests on."""

from __future__ import annotations

import html
import os
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, field
from typing import Any, Literal, cast

from geotrace.algebra.records import replace
from geotrace.figure.figure import Figure
from geotrace.figure.lettering import lettered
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


class _Drawn:
    """A field that may be given a function, which draws its figure when that is first wanted."""

    def __get__(self, solution: Solution | None, owner: type) -> Figure | None:
        if solution is None:
            return None
        if callable(draw := solution.__dict__["figure"]):
            solution.__dict__["figure"] = draw()
        return solution.__dict__["figure"]

    def __set__(self, solution: Solution, figure: Figure | None) -> None:
        solution.__dict__["figure"] = figure


@dataclass(frozen=True)
class Solution:
    """The result of solving a problem.

    It is `verified` when a program and the constructed figure agree, `unverified` when one of
    them alone gives the answer, and `unsolved` otherwise; `reason` says why it is not verified.
    `program`, run on `numbers`, gives `answer`. `choice` is the index of the matching choice.
    `question` is set only when it was read from the picture.

    `text` is the answer as it would be written, ending in its `unit`. Where several things are
    asked, `parts` has a solution for each, with its `label`. `possible` lists the values where the
    facts allow a few. `letters` are the capitals that the steps give to points with no letter,
    and `figure` shows them, with the construction lines. A checked proof of its `claims` is
    `proved`, and a claim that `is_refuted` by that figure is `unsolved`. The figure is drawn when
    it is first wanted.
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
    figure: Figure | None = field(default=None, compare=False, repr=False)
    claims: tuple[str, ...] = ()
    is_refuted: bool = False

    def illustrated(self, draw: Callable[[], Figure | None]) -> Solution:
        """The solution with a `figure` that is drawn only if somebody looks at it."""
        return replace(self, figure=cast(Figure, draw))

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__ | {"figure": self.figure}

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
        >>> Solution("unsolved", possible=(30, 150), unit="°").headline
        'Possible answers: 30° or 150° (unsolved)'
        """
        if self.parts:
            answers = (f"{part._tag}{part._answer or 'no answer'}" for part in self.parts)
            return f"Answers: {'; '.join(answers)} ({self.status})"
        if self.answer is not None:
            return f"Answer: {self._answer} ({self.status})"
        if self.possible:
            return f"Possible answers: {self._answer} ({self.status})"
        if self.status == "proved" and len(self.claims) > 1:
            return f"Proved: {lettered(' and '.join(self.claims), self.letters)}"
        if self.status == "proved":
            return f"Proved: {self.steps[-1].statement}" if self.steps else "Proved"
        if self.is_refuted:
            return "The claim is false (unsolved)"
        return "Not proved (unverified)" if self.status == "unverified" else "No answer (unsolved)"

    @property
    def labelled_headline(self) -> str:
        """The headline, after the part's label if it has one."""
        return self._tag + self.headline

    @property
    def why(self) -> str:
        """The `reason`, in the steps' letters."""
        return lettered(self.reason or "", self.letters)

    @property
    def fact_lines(self) -> list[str]:
        """Each fact and its origin, in the steps' letters."""
        return [f"{lettered(fact.fact, self.letters)} [{fact.origin}]" for fact in self.facts]

    @property
    def shown_facts(self) -> list[ListedFact]:
        """The facts as a worked page prints them: in the steps' letters, with degree signs, and
        without those that only name a polygon."""
        from geotrace.solver.derivation.wording import stated

        return [
            ListedFact(stated(lettered(fact.fact, self.letters)), fact.origin)
            for fact in self.facts
            if not fact.fact.endswith(" is a polygon")
        ]

    @property
    def _tag(self) -> str:
        if not self.label or (self.text or "").startswith(f"{self.label} ="):
            return ""
        return (
            f"({self.label}) " if self.label.isalnum() and len(self.label) < 4 else f"{self.label} "
        )

    @property
    def _answer(self) -> str:
        if self.answer is None:
            unit = "" if not self.unit else self.unit if self.unit == "°" else f" {self.unit}"
            values = " or ".join(f"{value:.6g}{unit}" for value in self.possible)
            return "proved" if self.status == "proved" else "false" if self.is_refuted else values
        decimal = f"{self.answer:.6g}"
        plain = decimal if self.exact in (None, decimal) else f"{self.exact} ≈ {decimal}"
        return lettered(self.text, self.letters) if self.text else plain

    def save(self, path: str | os.PathLike[str], question: str | None = None) -> None:
        """Write a worked page (.html, .md or .tex) or the figure (.svg), whole or not at all.

        Args:
            question: the words to print above the solution, if they were not read from a picture.
        """
        from geotrace.exports.worked import save_solution

        save_solution(path, self, question)

    def __str__(self) -> str:
        text = [f"Question, as read from the picture: {self.question}"] * bool(self.question)
        if self.parts:
            return "\n\n".join(["\n".join([*text, self.headline]), *map(str, self.parts)])
        text += filter(None, [self.labelled_headline, self.why])
        numbers = f", with the numbers {', '.join(self.numbers)}" if self.numbers else ""
        sections = {
            "Proof" if self.status == "proved" else "Steps": [
                f"{n}. {step}" for n, step in enumerate(self.steps, 1)
            ],
            "Facts": self.fact_lines,
            "Program": [self.program + numbers] if self.program else [],
        }
        for title, lines in sections.items():
            text += ["", f"{title}:", *(f"  {line}" for line in lines)] if lines else []
        return "\n".join(text)

    def _repr_html_(self) -> str:
        from geotrace.exports.worked import html_fragment

        asked = f"<p>{html.escape(self.question)}</p>" if self.question else ""
        return f"<div>{asked}{html_fragment(self)}</div>"


Solution.figure = _Drawn()  # type: ignore[assignment]
