"""From a figure and a question to a Solution."""

from __future__ import annotations

import os
import re
import time
from collections.abc import Iterable, Mapping, Sequence
from numbers import Real
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from geotrace.algebra.records import replace
from geotrace.errors import FactError, GeotraceError, QuestionError
from geotrace.figure.figure import Figure
from geotrace.perception.notes import BLANK, on_unread_pages, why_not_one_problem
from geotrace.reading import ParserSource, crop_box, is_stored_figure, read, shown
from geotrace.restating.readers import ReaderSource, find_reader

if TYPE_CHECKING:
    from PIL import Image

    from geotrace.processing.loading import ImageSource
    from geotrace.solver.solution import Solution

ENGINES = ("auto", "geox")
GeoXSource: TypeAlias = ParserSource | Literal[False]


def solve(
    image: ImageSource | Figure | None = None,
    question: str | None = None,
    *,
    facts: Iterable[str] = (),
    choices: Iterable[float | str] | None = None,
    engine: str = "auto",
    time_limit: float = 10.0,
    ruler: float | None = None,
    crop: Sequence[float] | None = None,
    parser: ParserSource = None,
    geox: GeoXSource = None,
    picture: Image.Image | None = None,
    reader: ReaderSource = None,
    reader_model: str | None = None,
) -> Solution:
    """Answer a question about a picture, a Figure or a figure's JSON file, or from words alone.

    >>> solve("In triangle ABC, ∠A = 50° and ∠B = 60°. Find ∠C.").headline
    'Answer: ∠C = 70° (verified)'

    Args:
        question: if left out, it is read from the text beside the figure.
        facts: such as "AB = 6". Each replaces what was read about the same quantity. They may
            also edit the figure: "join P6P8", "remove OA", "P1 is O".
        choices: of a multiple-choice question. They never decide the answer.
        engine: "auto", or "geox" for GeoX's first program that runs, unchecked.
        time_limit: seconds of reading the words and solving, past which the result is unsolved.
        ruler, crop, parser: as for `parse`.
        geox: a folder or a Hub id of a GeoX that is to propose programs too. The shipped one is
            `geotrace.checkpoint("geox")`.
        picture: what a given Figure was read from, for GeoX or the reader to look at.
        reader: a chat model, to restate a problem that the grammar cannot read: the URL of an
            OpenAI-compatible server, a folder or a Hub id. Its answers are never verified.
        reader_model: which of that server's models.

    Raises:
        GeotraceError: for bad input. A problem that cannot be solved is not an error.
    """
    from geotrace.answers import answer
    from geotrace.corrections import check, correct
    from geotrace.language import check_question
    from geotrace.language.posing import pose
    from geotrace.solver.solution import Solution
    from geotrace.solver.solve import solve_by_proposals
    from geotrace.solver.verdict import out_of_time

    if question is None and isinstance(image, str) and is_prose(image):
        image, question = None, image
    if engine not in ENGINES:
        raise GeotraceError(f"the engine must be {' or '.join(ENGINES)}, not {engine!r}")
    if not (isinstance(time_limit, Real) and time_limit > 0):
        raise GeotraceError(f"the time limit must be a positive number, not {time_limit!r}")
    if question is not None:
        check_question(question)
    elif image is None:
        raise QuestionError("give a question, a picture, or both")
    stated, offered = _facts(facts), _choices(choices)
    started = time.monotonic()
    try:
        for fact in stated:
            # Refused now, and not after the seconds that a first parse takes.
            check(fact, started + time_limit)
    except TimeoutError:
        return out_of_time(time_limit)
    checking = time.monotonic() - started

    chat = find_reader(reader, reader_model, time_limit)
    if chat and engine == "geox":
        raise GeotraceError("a reader does not apply: the geox engine answers by GeoX alone")
    named = os.fspath(geox) if isinstance(geox, os.PathLike) else geox or None
    # A GeoX that reads briefs knows no more of the problem than the other routes understood.
    reads_wording = False
    if named:
        from geotrace.proposer import find_geox, propose

        processor = find_geox(named)[1]
        reads_wording = not processor.brief
        if engine == "geox" and processor.plain and question:
            if parser is not None:
                raise GeotraceError("a parser does not apply: this GeoX reads the picture itself")
            seen = _unparsed(image, picture, crop)
            proposed = propose(seen, question, None, geox=named, facts=stated)
            solution = solve_by_proposals(proposed, offered, time_limit=time_limit)
            return _with_notes(solution, [BLANK] * (seen is not None and _is_blank(seen)))

    figure, picture = _figure(image, picture, ruler, crop, parser)
    if figure and (reason := why_not_one_problem(figure, question is None)):
        return Solution("unsolved", reason=reason)
    printed = _printed_question(figure) if question is None and figure else None
    asked = question or printed or ""
    # Loading models and parsing the picture are not solving time.
    started = time.monotonic() - checking
    try:
        figure, stated, edits, _ = correct(figure, stated, asked, started + time_limit)
        problem = pose(figure, asked, stated, started + time_limit) if engine == "geox" else None
    except TimeoutError:
        return _with_context(out_of_time(time_limit), figure, printed)

    def beams() -> Sequence[tuple[str, Sequence[str]]]:
        from geotrace.proposer import propose

        return propose(
            picture, asked, figure, geox=named, facts=stated, even_unresolved=engine == "geox"
        )

    def answer_to(wording: str) -> Solution:
        return answer(
            figure,
            wording,
            stated,
            choices=offered,
            time_limit=time_limit,
            spent=time.monotonic() - started,
            proposals=beams if geox else None,
            may_stand_alone=reads_wording,
        )

    if engine == "geox":
        solution = solve_by_proposals(beams(), offered, problem=problem, time_limit=time_limit)
    elif printed:
        from geotrace.retrying import with_retries

        solution = with_retries([printed], answer_to)
    else:
        solution = answer_to(asked)
    if chat:
        from geotrace.restating.asking import with_reader

        settings: dict[str, Any] = {"choices": offered, "time_limit": time_limit}
        solution = with_reader(chat, solution, asked, figure, picture, stated, **settings)
    return _with_context(_with_edits(solution, edits), figure, printed)


def run_program(
    program: str, numbers: Sequence[str | float] = (), *, time_limit: float = 10.0
) -> float:
    """The answer of a program in the language of GeoQA or of PGPS9K, on a problem's numbers.

    >>> run_program("Sum N0 N1 C180 Get x", ["3x", "8x+15"])
    15.0
    """
    from geotrace.solver.programs import execute

    return execute(program, numbers, time_limit).value


def _figure(
    image: ImageSource | Figure | None,
    picture: Image.Image | None,
    ruler: float | None,
    crop: Sequence[float] | None,
    parser: ParserSource,
) -> tuple[Figure | None, Image.Image | None]:
    """The figure, and the part of the picture that shows it."""
    if image is None:
        return None, picture
    figure, loaded = read(image, ruler=ruler, crop=crop, parser=parser)
    if loaded is not None and crop is not None:
        loaded = loaded.crop(crop_box(crop, loaded.size))
    return figure, loaded or picture


def _unparsed(
    image: ImageSource | Figure | None, picture: Image.Image | None, crop: Sequence[float] | None
) -> Image.Image | None:
    is_file = isinstance(image, str | os.PathLike) and is_stored_figure(os.fspath(image))
    if image is None or isinstance(image, Figure) or is_file:
        return picture
    whole = shown(image)
    return whole if crop is None else whole.crop(crop_box(crop, whole.size))


def _is_blank(picture: Image.Image) -> bool:
    from geotrace.perception.parse import figure_view

    view, prose = figure_view(picture.convert("RGB"))
    return view is None and not prose


def is_prose(text: str) -> bool:
    """Whether a lone argument is a question, and not the name of a file.

    >>> is_prose("AB = 2.5. Find AB/2"), is_prose("my scans/page 1.png")
    (True, False)
    """
    has_ending = re.search(r"\.(?:[a-z]{3,4}|jsonl|[A-Z]{3,4})$", text)
    one_word = re.fullmatch(r"[!-<>-~]+", text)
    return not (has_ending or one_word or os.path.exists(text))


def _facts(facts: Any) -> Sequence[str]:
    listed = [facts] if isinstance(facts, str) else facts or []
    if isinstance(listed, Iterable) and not isinstance(listed, Mapping):
        listed = list(listed)
        if all(isinstance(fact, str) for fact in listed):
            return [fact for fact in listed if fact.strip()]
    raise FactError('facts must be a list of texts, such as ["AB = 6"]')


def _choices(choices: Any) -> list[float | str] | None:
    if choices is None:
        return None
    if isinstance(choices, Iterable) and not isinstance(choices, str | bytes):
        listed = list(choices.values() if isinstance(choices, Mapping) else choices)
        if all(isinstance(choice, str | Real) for choice in listed):
            return [choice if isinstance(choice, str) else float(choice) for choice in listed]
    raise QuestionError('choices must be a list of numbers or texts, such as [30, "4√3"]')


def _printed_question(figure: Figure) -> str:
    if not figure.prose.strip():
        name = figure.image or "picture"
        raise QuestionError(f'{name}: no question is printed in it; give one, such as "Find x."')
    return figure.prose


def _with_edits(solution: Solution, edits: Sequence[str]) -> Solution:
    """List the user's edits among the facts, since the answer rests on them too."""
    from geotrace.solver.solution import ListedFact

    facts = (*solution.facts, *(ListedFact(edit, "user") for edit in edits))
    parts = tuple(_with_edits(part, edits) for part in solution.parts)
    return replace(solution, facts=facts, parts=parts)


def _with_context(solution: Solution, figure: Figure | None, printed: str | None) -> Solution:
    """Add the question that was read, and to a failure the picture's own warnings. A question
    that was read from one page of several may have conditions on the next."""
    if figure and solution.status == "unsolved":
        solution = _with_notes(solution, figure.notes)
    elif figure and solution.status == "unverified" and BLANK in figure.notes:
        solution = _with_notes(solution, [BLANK])
    if printed and figure and (note := on_unread_pages(figure)):
        from geotrace.answers import in_doubt

        solution = in_doubt(solution, note)
    return replace(solution, question=printed) if printed else solution


def _with_notes(solution: Solution, notes: Sequence[str]) -> Solution:
    reason = " ".join([*notes, solution.reason or ""]).strip()
    return replace(solution, reason=reason or None)
