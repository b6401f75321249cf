"""Answer each part of a question within one time limit."""

from __future__ import annotations

import gc
import math
import re
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

from geotrace.algebra.budget import Allowance
from geotrace.algebra.records import replace
from geotrace.figure.figure import Figure
from geotrace.figure.problem import Problem
from geotrace.language.posing import Task, set_tasks, tasks_of
from geotrace.language.question import skim_question
from geotrace.solver.resolving.long_way import stated_long
from geotrace.solver.solution import Solution
from geotrace.solver.solve import solve_problem
from geotrace.solver.verdict import out_of_time
from geotrace.stated_values import by_calculation
from geotrace.writing import together, written

# Two answers are the same if they are within this share of each other.
SAME = 1e-6

_OF_THE_PICTURE = re.compile(r"\bof (?:the|this) (?:\w+ )?(?:shape|figure)\b", re.IGNORECASE)
_MINOR = re.compile(r"\b(minor|inferior|smaller|shorter|acute|obtuse)\b", re.IGNORECASE)


def answer(
    figure: Figure | None,
    question: str,
    facts: Sequence[str],
    *,
    time_limit: float,
    spent: float = 0.0,
    **options: Any,
) -> Solution:
    """Solve all that a question asks. The `options` are those of `solve_problem`, and so
    many seconds of the time limit are `spent` already.

    A picture that leads to no answer may be a mere illustration, so the words are then tried alone,
    unless the user has checked its facts.
    """
    deadline, allowance = time.monotonic() + time_limit - spent, Allowance()
    too_late = out_of_time(time_limit)

    def solve_one(task: Task) -> Solution:
        left = max(deadline - time.monotonic(), 1e-9)
        problem = _with_minor_in_doubt(task.problem, question)
        found = solve_problem(problem, time_limit=left, allowance=allowance, **options)
        solution = written(task, found)
        if task.stated and (solution.status != "proved" or task.problem.words):
            solution = by_calculation(task.stated, solve_one(task.stated.finding), solution)
        if time.monotonic() > deadline and solution.status == "unsolved":
            solution = replace(solution, reason=too_late.reason, is_refuted=False)
        return solution

    def solve_all(tasks: Sequence[Task]) -> Solution:
        return together(tasks, [solve_one(task) for task in tasks])

    solution = too_late
    with suppress(TimeoutError), _without_collecting():
        tasks = set_tasks(figure, question, facts, deadline)
        solution, was_misread = solve_all(tasks), bool(tasks[0].problem.unread)
        is_sure = solution.status in ("verified", "proved")
        if figure and not is_sure and not figure.rulings.firm and _numbers_in(question):
            tasks = set_tasks(None, question, facts, deadline)
            if solution.answer is None or not tasks[0].problem.unread:
                alone = solve_all(tasks)
                if not facts and _bears_out(alone, solution) and not _asks_of(figure, question):
                    return alone
                if alone.answer is not None and (solution.answer is None or was_misread):
                    return in_doubt(alone, _lost_with(figure, question, bool(facts)))
                return solution
        is_lost = not (figure or facts) and _is_lost(tasks[0].problem, solution)
        if is_lost and (plain := skim_question(question, deadline)):
            return _by_skimming(solution, plain[0], solve_all(tasks_of(plain[1], None)))
    return solution


def _is_lost(problem: Problem, solution: Solution) -> bool:
    """Whether unread words kept a question from an answer, or left other things in doubt."""
    if problem.claims or solution.possible or not problem.unread:
        return False
    return solution.answer is None or bool(problem.caveats or _numbers_in(" ".join(problem.unread)))


def _by_skimming(read: Solution, wording: str, skimmed: Solution) -> Solution:
    """The plain wording's answer, if that is beyond doubt and the question itself gave another."""
    if skimmed.status != "verified" or skimmed.parts or read.answer == skimmed.answer:
        return read
    reason = f"Not all of the question was understood. It was taken to be: “{wording}”"
    return replace(skimmed, status="unverified", reason=reason)


@contextmanager
def _without_collecting() -> Iterator[None]:
    """A search keeps nearly all that it makes, so looking for garbage meanwhile only wastes a tenth
    of its time. Python looks as soon as it is over."""
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_collecting:
            gc.enable()


def _bears_out(alone: Solution, pictured: Solution) -> bool:
    """Whether the words alone verify the very answer that the picture left in doubt."""
    if alone.answer is None or pictured.answer is None or alone.parts or pictured.parts:
        return False
    return alone.status == "verified" and math.isclose(alone.answer, pictured.answer, rel_tol=SAME)


def _asks_of(figure: Figure, question: str) -> bool:
    """Whether what is asked may be a shape that only the picture has."""
    told = _numbers_in(question)
    is_lost = any(each.kind != "measure" or _numbers_in(each.text) - told for each in figure.unread)
    return is_lost or bool(figure.regions or _OF_THE_PICTURE.search(question))


def _lost_with(figure: Figure, question: str, is_corrected: bool) -> str:
    """An answer from the words alone is in doubt if the picture has facts, shading, or numbers
    that they lack, or if it is the user's own facts that may not fit it."""
    printed = " ".join(text.text for text in figure.texts if text.role != "label")
    if not _numbers_in(printed) <= _numbers_in(question):
        return "The picture was set aside, with its numbers."
    if is_corrected and figure.points:
        return "The picture was set aside: with the facts as corrected, it gives no answer."
    if figure.regions:
        return "The picture was set aside, with its shading."
    if figure.facts:
        return "The picture was set aside, with its marks and measures."
    if figure.points and (figure.unread or _OF_THE_PICTURE.search(question)):
        return "The picture was set aside, though its shape may be what is asked about."
    return ""


def in_doubt(solution: Solution, note: str) -> Solution:
    """The same answers, no more than unverified, for the reason that a note gives, if any."""
    if not note or solution.status == "unsolved" and not solution.parts:
        return solution
    parts = tuple(in_doubt(part, note) for part in solution.parts)
    if solution.status != "unsolved":
        reason = f"{note} {solution.reason or ''}".strip()
        solution = replace(solution, status="unverified", reason=reason)
    return replace(solution, parts=parts)


def _with_minor_in_doubt(problem: Problem, question: str) -> Problem:
    """The facts write a minor arc as a plain one, which a size over 180° turns into the major."""
    is_turned = any(stated_long(g.fact) for g in problem.facts if g.origin != "picture")
    if not is_turned or not _MINOR.search(question):
        return problem
    caveat = "What is over 180° was taken the long way round wherever it is named; call it "
    return _with_caveats(problem, [caveat + "“major” or “reflex” to tell it from the minor one."])


def _numbers_in(text: str) -> set[float]:
    return set(map(float, re.findall(r"[0-9]{1,12}(?:\.[0-9]+)?", text)))


def _with_caveats(problem: Problem, caveats: Sequence[str]) -> Problem:
    cases = tuple(_with_caveats(case, caveats) for case in problem.cases)
    return replace(problem, caveats=(*problem.caveats, *caveats), cases=cases)
