"""When a chat model is asked, and how it is given the solver's complaints."""

from __future__ import annotations

import textwrap
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from geotrace.figure.figure import Figure
from geotrace.language import read_question
from geotrace.restating.prompt import RETRY, opening_turns
from geotrace.restating.readers import NoReply, Reader
from geotrace.restating.restatement import CAVEAT, solve_restated
from geotrace.solver.solution import Solution

if TYPE_CHECKING:
    from PIL import Image

TRIES = 3
# The characters of a reply that are read, from its end, and of a failure that the user is shown.
LONGEST_REPLY, LONGEST_FAILURE = 8000, 240


def needs_reader(solution: Solution, question: str, figure: Figure | None) -> bool:
    """Whether the grammar failed: it left words unread, or found no answer. A proof, and a problem
    that was shown to have several answers, are left as they are."""
    if solution.status in ("verified", "proved"):
        return False
    reading = read_question(question, figure)
    is_open = any(
        part.answer is None and not part.possible for part in solution.parts or [solution]
    )
    return not reading.claims and (is_open or bool(reading.unread))


def with_reader(
    reader: Reader,
    solution: Solution,
    question: str,
    figure: Figure | None,
    picture: Image.Image | None,
    facts: Sequence[str],
    **options: Any,
) -> Solution:
    """The solution by a reader's restatement, or else the grammar's own with a line that says why
    there is none. The `options` are those of `solve_problem`."""
    if not needs_reader(solution, question, figure):
        return solution
    turns, complaint = opening_turns(question, figure, facts), ""
    try:
        for _ in range(TRIES):
            reply = reader(turns, picture)[-LONGEST_REPLY:]
            restated = solve_restated(reply, question, figure, facts, **options)
            if all(part.answer is not None for part in restated.parts or [restated]):
                return restated
            complaint = (restated.reason or "").replace(CAVEAT, "").strip()
            turns = [
                *turns,
                {"role": "assistant", "content": reply},
                {"role": "user", "content": RETRY.format(complaint=complaint)},
            ]
        failure = f"none of its {TRIES} restatements could be solved. {complaint}"
    except NoReply as error:
        failure = f"{error}."
    printable = "".join(letter if letter.isprintable() else " " for letter in failure)
    line = (
        f"The reader did not help: {textwrap.shorten(printable, LONGEST_FAILURE, placeholder=' …')}"
    )
    return replace(solution, reason=" ".join(filter(None, [solution.reason, line])))
