"""When a chat model is asked, and how it is given the solver's complaints."""

from __future__ import annotations

import math
import textwrap
import time
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from geotrace.algebra.budget import Allowance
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


def needs_reader(
    solution: Solution, question: str, figure: Figure | None, deadline: float = math.inf
) -> bool:
    """Whether the grammar failed: it left words unread, or found no answer. A proof, and a problem
    that was shown to have several answers, are left as they are."""
    if solution.status in ("verified", "proved"):
        return False
    reading = read_question(question, figure, deadline)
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
    time_limit: float,
    **options: Any,
) -> Solution:
    """The solution by a reader's restatement, or else the grammar's own with a line that says why
    there is none. The `options` are those of `solve_problem`.

    All the tries share one allowance of work, and one `time_limit`, which stands still while the
    model is writing.
    """
    deadline, allowance = time.monotonic() + time_limit, Allowance()
    too_late = f"the time limit of {time_limit:g} s was reached."
    try:
        if not needs_reader(solution, question, figure, deadline):
            return solution
    except TimeoutError:
        return _with_failure(solution, too_late)
    turns, complaint = opening_turns(question, figure, facts), ""
    left = deadline - time.monotonic()
    for _ in range(TRIES):
        try:
            reply = reader(turns, picture)[-LONGEST_REPLY:]
        except NoReply as error:
            return _with_failure(solution, f"{error}.")
        started = time.monotonic()
        restated = solve_restated(
            reply, question, figure, facts, left, allowance=allowance, **options
        )
        if all(part.answer is not None for part in restated.parts or [restated]):
            return restated
        if (left := left - (time.monotonic() - started)) <= 0:
            return _with_failure(solution, too_late)
        complaint = (restated.reason or "").replace(CAVEAT, "").strip()
        turns = [
            *turns,
            {"role": "assistant", "content": reply},
            {"role": "user", "content": RETRY.format(complaint=complaint)},
        ]
    return _with_failure(solution, f"none of its {TRIES} restatements could be solved. {complaint}")


def _with_failure(solution: Solution, failure: str) -> Solution:
    printable = "".join(letter if letter.isprintable() else " " for letter in failure)
    line = (
        f"The reader did not help: {textwrap.shorten(printable, LONGEST_FAILURE, placeholder=' …')}"
    )
    return replace(solution, reason=" ".join(filter(None, [solution.reason, line])))
