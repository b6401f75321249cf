"""From pages to whole problems: each with its rest from overleaf, and what it shares."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from geotrace.figure.geometry import Box
from geotrace.perception.layout import wording
from geotrace.perception.layout.directions import (
    Direction,
    Directions,
    applied,
    concerns,
    is_for_all,
)
from geotrace.perception.layout.exercises import Exercise
from geotrace.perception.layout.lists import Count
from geotrace.perception.layout.passages import as_prose, has_substance, sentences_of
from geotrace.perception.layout.preambles import Preamble
from geotrace.perception.layout.relevance import (
    bears_on_answer,
    conventions_set_by,
    is_about_sitting,
)
from geotrace.perception.parse import views_of
from geotrace.perception.survey import PageSurvey, View

LEAST_DIRECTIONS = 3  # sentences about sitting the paper, that make a page its cover
MOST_IN_CAPTION = 2  # lines that bear on no answer, by a figure that is still the last problem's


@dataclass
class Cutting:
    """A problem, or a part of one, cut from its pages: all that solving it takes. It `is_cut_short`
    if the page that it may go on to could not be read. The rest is as for an `Exercise`."""

    page: int
    number: str | None
    box: Box
    size: tuple[int, int]
    lines: list[str]
    figures: list[View]
    parts: list[Cutting] = field(default_factory=list)
    count: Count | None = None
    preambles: list[Preamble] = field(default_factory=list)
    instruction: Cutting | None = None
    closing: Cutting | None = None
    is_cut_short: bool = False


class CutPage(NamedTuple):
    """What stands before a page's first number, and its problems. It is at `place`, from 0, in a
    file of `of` pages."""

    opening: Cutting
    problems: list[Cutting]
    place: int
    of: int


def cut_page(survey: PageSurvey, page: int = 1, place: int = 0, of: int = 1) -> CutPage:
    def cut(exercise: Exercise) -> Cutting:
        return Cutting(
            page,
            exercise.number,
            survey.given_box(exercise.box or Box(0, 0, 0, 0)),
            survey.picture.size,
            list(exercise.lines),
            [view for box in exercise.figures for view in views_of(survey, [box])],
            [cut(part) for part in exercise.parts],
            exercise.count,
            exercise.preambles,
            cut(exercise.instruction) if exercise.instruction else None,
            cut(exercise.closing) if exercise.closing else None,
        )

    return CutPage(cut(survey.opening), [cut(each) for each in survey.exercises], place, of)


def stitched(pages: Iterable[CutPage | None]) -> Iterator[Cutting]:
    """The problems of pages in order, where None is a page that could not be read. A page's last
    problem is held back, since the next page may go on with it."""
    held: Cutting | None = None
    shared: list[Direction] = []  # with the problem that is held
    directions: Directions[View] = Directions()
    waiting: list[Cutting] = []  # what stands ready for the next problem
    last: Count | None = None
    is_after_gap = False
    for page in pages:
        if page is None:
            if held:
                held.is_cut_short = True
                yield _directed(held, shared)
            held, is_after_gap = None, True
            directions.end_instruction()
            continue
        opening, problems = page.opening, page.problems
        first = problems[0].count if problems else None
        counts_on = bool(last and first and first.value == last.value + 1)
        # A picture with no number is the next page, if the last problem has yet to ask anything.
        is_open = bool(held and held.number and not problems and _is_open(held, shared))
        goes_on = page.place > 0 or counts_on or is_open
        top = opening.preambles[0] if opening.preambles else Preamble("", 0, [], [])
        if not goes_on and (held or is_after_gap):
            directions, waiting = Directions(), []
        if held and goes_on:
            under = problems[0] if problems else opening.closing
            headed = under.preambles if under and (counts_on or not problems) else []
            while headed and directions.is_running_head(headed[0]):
                _, _, lines, notes = headed.pop(0)
                top = top._replace(lines=top.lines + lines, notes=top.notes + notes)
            top = top if waiting else _go_on(held, shared, opening, top)
        elif not problems and page.of == 1 and _is_problem(opening):
            yield from [_directed(held, shared)] if held else []
            held, shared, last = opening, [], None
            continue
        elif len(problems) == 1 and not _is_drawn(problems[0]):
            problems[0].figures = opening.figures
        is_alone = page.of == len(problems) == 1
        directions.open(top, first, is_alone)
        for problem in problems:
            directions.reach(last := problem.count)
            for before in (*waiting, problem):
                for preamble in before.preambles:
                    directions.open(preamble, last, is_alone)
                if before.instruction:
                    directions.instruct(before.instruction.lines, before.instruction.figures)
            if not (problem.figures or problem.parts):
                problem.figures = directions.figures
            if held:
                yield _directed(held, shared)
            held, shared, waiting, is_after_gap = problem, directions.in_force, [], False
        closing = [opening, *problems][-1].closing
        waiting += [closing] if closing and (closing.preambles or closing.instruction) else []
    if held:
        yield _directed(held, shared)


def _is_open(problem: Cutting, shared: list[Direction]) -> bool:
    text = " ".join([*(each.text for each in shared), as_prose(problem.lines)])
    return not (problem.parts or wording.ASKS.search(text))


def _is_drawn(problem: Cutting) -> bool:
    return bool(
        problem.figures or problem.parts or problem.instruction and problem.instruction.figures
    )


def _is_problem(page: Cutting) -> bool:
    """Whether a picture with no number asks something, and is no cover with its directions."""
    sentences = sentences_of([line for each in (page, *page.parts) for line in each.lines])
    rest = [sentence for sentence in sentences if not is_about_sitting(sentence)]
    if sum(bool(wording.SITTING.search(sentence)) for sentence in sentences) >= LEAST_DIRECTIONS:
        return any(wording.QUESTION.search(sentence) for sentence in rest)
    return any(wording.ASKS.search(sentence) for sentence in sentences)


def _directed(problem: Cutting, shared: list[Direction]) -> Cutting:
    """With the sentences that it shares. Where its parts differ in those, each has its own."""
    stem = as_prose(problem.lines)
    found = [
        applied(
            shared, f"{stem} {as_prose(each.lines)}" if problem.parts else stem, bool(each.figures)
        )
        for each in problem.parts or [problem]
    ]
    common = [sentence for sentence in found[0] if all(sentence in other for other in found)]
    for part, own in zip(problem.parts, found, strict=False):
        part.lines += [sentence for sentence in own if sentence not in common]
    problem.lines[:0] = common
    problem.instruction = problem.closing = None
    return problem


def _go_on(problem: Cutting, shared: list[Direction], rest: Cutting, top: Preamble) -> Preamble:
    """Add to a problem what opens the next page, and return what is left of that for the problems
    that follow."""
    end = problem.parts[-1] if problem.parts else problem
    own = as_prose(problem.lines + end.lines * (end is not problem))
    text = " ".join([*applied(shared, own, bool(end.figures)), own]).strip()
    is_open = not problem.parts and not (wording.ASKS.search(text) and wording.is_finished(text))
    lines = [line for line in top.lines if is_open or not _is_key(line)]
    noted = [sentence for sentence in sentences_of(top.notes) if conventions_set_by(sentence)]
    sentences = [s for s in sentences_of(lines) + noted if not is_about_sitting(s)]
    has_part = any(wording.PART.match(line) for line in lines)
    has_parts = has_part or problem.parts or re.search(r"\(?\bb\)", own)
    onward = [
        s
        for s in sentences
        if conventions_set_by(s)
        and not has_part
        and (
            is_for_all(s)
            and not has_parts
            or not concerns(s, text, bool(end.figures or rest.figures))
        )
    ]
    sentences = [s for s in sentences if s not in onward]
    # Running heads are left out, but not the end of a sentence.
    titles = [
        s for s in sentences if not (has_substance(s) or bears_on_answer(s) or s[0].islower())
    ]
    sentences = [s for s in sentences if s not in titles]
    matters = is_open or has_part or any(map(bears_on_answer, sentences))
    letter = wording.PART.match(sentences[0]) if sentences else None
    if problem.parts and rest.parts:
        problem.parts += rest.parts
    elif problem.parts and letter:
        rest.number = letter[1] or letter[2]
        rest.lines, rest.closing = [sentences[0][letter.end() :].strip(), *sentences[1:]], None
        problem.parts.append(rest)
    elif matters:
        for sentence in sentences:
            (problem if "answers" in sentence else end).lines.append(sentence)
    if not problem.parts and (matters or len(rest.lines) <= MOST_IN_CAPTION):
        problem.figures = problem.figures + rest.figures * (has_part or not problem.figures)
    return top._replace(lines=titles + onward, notes=[])


def _is_key(line: str) -> bool:
    """Whether it is a problem's number and its answer."""
    return bool(re.match(r"\d\d?[.)] ", line)) and not re.search(r"[A-Z]{2}|[a-z]{4}", line)
