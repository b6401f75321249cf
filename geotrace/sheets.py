"""From pages of numbered problems to a solution for each."""

from __future__ import annotations

import functools
import itertools
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from geotrace.answers import in_doubt
from geotrace.errors import GeotraceError, ImageError, MissingExtraError, ModelError
from geotrace.figure.geometry import Box
from geotrace.perception.layout.lists import Count
from geotrace.perception.layout.passages import as_prose
from geotrace.perception.notes import NEXT_PAGE_UNREAD
from geotrace.perception.parse import parse_views
from geotrace.perception.survey import PageSurvey, View
from geotrace.processing.loading import ImageSource, LoadedPage, load_pages
from geotrace.retrying import with_retries
from geotrace.solver.solution import Solution
from geotrace.solving import solve
from geotrace.stitching import CutPage, Cutting, cut_page, stitched

MOST_PAGES = 200  # of one file
# From the weakest to the strongest.
STATUSES = ("unsolved", "unverified", "verified", "proved")


class PageError(ImageError):
    """One page cannot be read, of a file that can be opened."""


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
        refuse: takes the error of a file or a page that cannot be read, which is otherwise raised.
        options: `parser`, `ruler` and `time_limit`, as for `solve`.
    """
    yield from each(functools.partial(_answer, **options), stitched(_pages(sources, refuse)))


def problems_on(survey: PageSurvey) -> Iterator[tuple[str, Box, str, list[View]]]:
    """The number, box, question and figures of each problem of one page, or of each of its parts
    if they have figures of their own."""
    for problem in stitched([cut_page(survey)]):
        number, stem = problem.number or "", as_prose(problem.lines)
        if not problem.parts:
            yield number, problem.box, stem, problem.figures
        for part in problem.parts:
            question = f"{stem} {as_prose(part.lines)}".strip()
            yield f"{number}({part.number})", part.box, question, part.figures


def _pages(
    sources: Iterable[ImageSource], refuse: Callable[[GeotraceError], None] | None
) -> Iterator[CutPage | None]:
    """None stands for a page that cannot be read."""
    numbers = itertools.count(1)
    last: Count | None = None
    for source, following in itertools.pairwise(itertools.chain(sources, [None])):
        assert source is not None
        name = os.fspath(source) if isinstance(source, str | os.PathLike) else "file"
        for place, page in enumerate(_loaded(source, name)):
            if isinstance(page, LoadedPage):
                number, goes_on = next(numbers), following is not None or place + 1 < page.of
                try:
                    survey = PageSurvey(page.image, None, page.letters, last, goes_on)
                    cut = cut_page(survey, number, place, page.of)
                except (ModelError, MissingExtraError, ImportError):
                    raise
                except Exception as error:
                    page = PageError(f"{name}: page {place + 1} was not read. {_reason(error)}")
                else:
                    last = cut.problems[-1].count if cut.problems else last
                    yield cut
                    continue
            elif isinstance(page, PageError):
                next(numbers)
            if isinstance(page, PageError):
                yield None
            if refuse is None:
                raise page
            refuse(page)


def _loaded(source: ImageSource, name: str) -> Iterator[LoadedPage | ImageError]:
    """A file's pages, with its error in the place of each that cannot be loaded."""
    place, count = 0, 1
    while place < count:
        try:
            for page in load_pages(source, place):
                if page.of > MOST_PAGES:
                    raise ImageError(
                        f"{name}: {page.of} pages, and the limit is {MOST_PAGES}; split it"
                    )
                place, count = place + 1, page.of
                yield page
        except ImageError as error:
            cause = str(error).removeprefix(f"{name}: ")
            yield PageError(f"{name}: page {place + 1} was not read: {cause}") if place else error
            place += 1


def _answer(cutting: Cutting, **options: Any) -> SheetAnswer:
    question = as_prose(cutting.lines)
    if not cutting.parts:
        solution = _solved(cutting.lines, cutting.figures, cutting.size, **options)
    else:
        parts = []
        for part in cutting.parts:
            own = as_prose(part.lines)
            found = _solved(cutting.lines + part.lines, part.figures, part.size, **options)
            parts.append(replace(found, label=f"({part.number})"))
            question = f"{question} ({part.number}) {own}".strip()
        weakest = min(parts, key=lambda part: STATUSES.index(part.status))
        solution = replace(
            parts[0], status=weakest.status, reason=weakest.reason, label=None, parts=tuple(parts)
        )
    if cutting.is_cut_short:
        solution = in_doubt(solution, NEXT_PAGE_UNREAD)
    return SheetAnswer(cutting.page, cutting.number, cutting.box, question, solution)


def _solved(
    lines: Sequence[str],
    views: Sequence[View],
    size: tuple[int, int],
    *,
    parser: str | None = None,
    ruler: float | None = None,
    **options: Any,
) -> Solution:
    """A problem that cannot be taken is unsolved, so that the rest of the sheet goes on."""
    if not any(lines):
        return Solution("unsolved", reason="No question was found under this number.")
    if len(views) > 1:
        return Solution("unsolved", reason=f"It has {len(views)} figures, with text between them.")
    try:
        figure = parse_views(views, size, ruler=ruler, parser=parser) if views else None
        return with_retries(lines, lambda question: solve(figure, question, **options))
    except (ModelError, MissingExtraError, ImportError):
        raise
    except Exception as error:
        return Solution("unsolved", reason=_reason(error))


def _reason(error: Exception) -> str:
    if isinstance(error, GeotraceError):
        return str(error)
    return f"A fault in geotrace: {type(error).__name__}: {error}"
