"""From pages of numbered problems to a solution for each."""

from __future__ import annotations

import functools
import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from geotrace.errors import GeotraceError, ImageError, MissingExtraError, ModelError
from geotrace.figure.geometry import Box
from geotrace.perception.layout import wording
from geotrace.perception.layout.asides import is_geometry
from geotrace.perception.layout.exercises import Exercise, shared_wording
from geotrace.perception.layout.headings import is_about_sitting
from geotrace.perception.layout.lists import Count
from geotrace.perception.layout.passages import as_prose
from geotrace.perception.parse import parse_views, views_of
from geotrace.perception.survey import PageSurvey, View
from geotrace.processing.loading import ImageSource, load_pages
from geotrace.solver.solution import Solution
from geotrace.solving import solve

MOST_PAGES = 200  # of one file
LEAST_DIRECTIONS = 3  # sentences about sitting the paper, that make a page its cover
# From the weakest to the strongest.
STATUSES = ("unsolved", "unverified", "verified", "proved")
_PI, _VALUE = r"(?:π|\bpi\b)", r"(22/7|3\.14\d*)"
_VALUE_OF_PI = re.compile(rf"{_PI} ?(?:=|≈|as|to be) ?{_VALUE}|{_VALUE} for {_PI}")
_SPEAKS_OF_PI = re.compile(rf"{_PI}|\bexact")


class SheetAnswer(NamedTuple):
    """`page` counts from 1 through all the files, and `box` is in that page's pixels. `number` is
    None for a picture of one problem that has none."""

    page: int
    number: str | None
    box: Box
    question: str
    solution: Solution

    def to_dict(self) -> dict[str, Any]:
        place = {"page": self.page, "number": self.number, "box": list(self.box)}
        return place | {"question": self.question} | self.solution.to_dict()


@dataclass
class _Cutting:
    """A problem, or a part of one, cut from its pages: all that solving it takes."""

    page: int
    number: str | None
    box: Box
    size: tuple[int, int]
    lines: list[str]
    figures: list[View]
    parts: list[_Cutting] = field(default_factory=list)


def solve_sheet(
    sources: Iterable[ImageSource],
    *,
    each: Callable[..., Iterable[SheetAnswer]] = map,
    refuse: Callable[[GeotraceError], None] | None = None,
    **options: Any,
) -> Iterator[SheetAnswer]:
    """Solve the problems of PDFs and pictures in order, holding one page in memory at a time.

    Args:
        each: a `map`, which may spread the problems over processes.
        refuse: takes the error of a file that cannot be read, which is otherwise raised.
        options: `parser`, `ruler` and `time_limit`, as for `solve`.
    """
    yield from each(functools.partial(_answer, **options), _cuttings(_surveys(sources, refuse)))


def problems_on(survey: PageSurvey) -> Iterator[tuple[str, Box, str, list[View]]]:
    """The number, box, question and figures of each problem of one page, or of each of its parts
    if they have figures of their own."""
    for problem in _cuttings([(survey, 0, 1)]):
        number, stem = problem.number or "", as_prose(problem.lines)
        if not problem.parts:
            yield number, problem.box, stem, problem.figures
        for part in problem.parts:
            question = f"{stem} {as_prose(part.lines)}".strip()
            yield f"{number}({part.number})", part.box, question, part.figures


def _surveys(
    sources: Iterable[ImageSource], refuse: Callable[[GeotraceError], None] | None
) -> Iterator[tuple[PageSurvey, int, int]]:
    """Each page, its index in its file, and how many that has."""
    last = None
    for source in sources:
        try:
            for index, page in enumerate(load_pages(source)):
                if page.of > MOST_PAGES:
                    name = os.fspath(source) if isinstance(source, str | os.PathLike) else "file"
                    raise ImageError(
                        f"{name}: {page.of} pages, and the limit is {MOST_PAGES}; split it"
                    )
                survey = PageSurvey(page.image, letters=page.letters, last=last)
                for exercise in survey.exercises[-1:]:
                    last = exercise.count
                yield survey, index, page.of
        except ImageError as error:
            if refuse is None:
                raise
            refuse(error)


def _cuttings(surveys: Iterable[tuple[PageSurvey, int, int]]) -> Iterator[_Cutting]:
    """A page's last problem is held back, since the next page may go on with it."""
    held: _Cutting | None = None
    shared: _Cutting | None = None
    named: range | None = None
    last: Count | None = None
    pi = ""  # what the paper's directions say of it
    for page, (survey, index, count) in enumerate(surveys, 1):
        opening, exercises = survey.opening, survey.exercises
        first = exercises[0].count if exercises else None
        follows = bool(last and first and first.value == last.value + 1)
        if not (index or follows):
            pi = ""
        if not (held and (index or follows)) and (said := _VALUE_OF_PI.search(survey.heading)):
            pi = f"Take π = {said[1] or said[2]}."
        if held and (index or follows):
            _go_on(held, _cut(survey, opening, page))
        else:
            shared = None
            if not exercises and count == 1 and _is_problem(opening):
                exercises = [opening]
            elif exercises and not exercises[0].all_figures and len(exercises) == 1:
                exercises[0].figures = opening.figures
        for exercise in exercises:
            cutting, last = _cut(survey, exercise, page), exercise.count
            if exercise.instruction:
                text, named = shared_wording(exercise.instruction)
                shared = replace(
                    _cut(survey, exercise.instruction, page), lines=[text] * bool(text)
                )
            elif exercise.number == "1" or (named and not (last and last.value in named)):
                shared = None
            if shared:
                cutting.lines[:0] = _needed(shared.lines, cutting)
                cutting.figures = cutting.figures or shared.figures * (not cutting.parts)
            if pi and exercise is not opening and not _SPEAKS_OF_PI.search(as_prose(cutting.lines)):
                cutting.lines.insert(0, pi)
            if held:
                yield held
            held = cutting
    if held:
        yield held


def _is_problem(page: Exercise) -> bool:
    """Whether a picture with no number asks something, and is no cover with its directions."""
    sentences = re.split(r"(?<=[.?!]) ", page.text)
    sitting = [sentence for sentence in sentences if is_about_sitting(sentence)]
    if len(sitting) >= LEAST_DIRECTIONS:
        return any(wording.QUESTION.search(s) for s in sentences if s not in sitting)
    return bool(wording.ASKS.search(page.text))


def _needed(instruction: list[str], problem: _Cutting) -> list[str]:
    """A problem with a question of its own takes an instruction's conditions, not its question."""
    if not wording.ASKS.search(as_prose(problem.lines)):
        return instruction
    sentences = re.split(r"(?<=[.?:]) ", as_prose(instruction))
    states = r"\d|=|\b(?:if|given|where|when|is|are|nearest|places?|terms)\b"
    return [s for s in sentences if s and (re.search(states, s) or not wording.ASKS.search(s))]


def _cut(survey: PageSurvey, exercise: Exercise, page: int) -> _Cutting:
    return _Cutting(
        page,
        exercise.number,
        survey.given_box(exercise.box or Box(0, 0, 0, 0)),
        survey.picture.size,
        list(exercise.lines),
        [view for box in exercise.figures for view in views_of(survey, [box])],
        [_cut(survey, part, page) for part in exercise.parts],
    )


def _go_on(problem: _Cutting, rest: _Cutting) -> None:
    """Add what opens the next page. After a problem that has asked its question, that is a further
    part or its figure, or else none of its business: a heading, or a page of formulae."""
    lines = [line for line in rest.lines if not wording.RUBRIC.search(line)]
    text = as_prose(problem.lines)
    is_open = not (wording.ASKS.search(text) and wording.is_finished(text))
    has_part = any(wording.PART.match(line) for line in lines)
    if (is_open or has_part or len(lines) <= 2) and not problem.parts:
        problem.lines += lines if is_open or any(map(is_geometry, lines)) else []
        problem.figures = problem.figures + rest.figures * (has_part or not problem.figures)
    problem.parts += rest.parts if problem.parts else []


def _answer(cutting: _Cutting, **options: Any) -> SheetAnswer:
    question = stem = as_prose(cutting.lines)
    if not cutting.parts:
        solution = _solved(stem, cutting.figures, cutting.size, **options)
    else:
        parts = []
        for part in cutting.parts:
            own = as_prose(part.lines)
            found = _solved(f"{stem} {own}".strip(), part.figures, part.size, **options)
            parts.append(replace(found, label=f"({part.number})"))
            question = f"{question} ({part.number}) {own}".strip()
        weakest = min(parts, key=lambda part: STATUSES.index(part.status))
        solution = replace(
            parts[0], status=weakest.status, reason=weakest.reason, label=None, parts=tuple(parts)
        )
    return SheetAnswer(cutting.page, cutting.number, cutting.box, question, solution)


def _solved(
    question: str,
    views: Sequence[View],
    size: tuple[int, int],
    *,
    parser: str | None = None,
    ruler: float | None = None,
    **options: Any,
) -> Solution:
    """A problem that cannot be taken is unsolved, so that the rest of the sheet goes on."""
    if not question:
        return Solution("unsolved", reason="No question was found under this number.")
    if len(views) > 1:
        return Solution("unsolved", reason=f"It has {len(views)} figures, with text between them.")
    try:
        figure = parse_views(views, size, ruler=ruler, parser=parser) if views else None
        return solve(figure, question, **options)
    except (ModelError, MissingExtraError, ImportError):
        raise
    except GeotraceError as error:
        return Solution("unsolved", reason=str(error))
    except Exception as error:
        return Solution("unsolved", reason=f"A fault in geotrace: {type(error).__name__}: {error}")
