"""The page's one request: read the picture, correct its figure, and solve.

The browser holds all that a visitor has done and sends it whole, so the server keeps no session.
"""

from __future__ import annotations

import functools
import logging
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Any, NamedTuple

from PIL import Image

from geotrace import Solution, corrections
from geotrace.errors import FactError, GeotraceError
from geotrace.examples import example
from geotrace.exports.pictures import VIEW_SIDE
from geotrace.figure.figure import Figure
from geotrace.picking import Page, is_drawn
from geotrace.solving import solve
from geotrace.spaces import inputs, views

# Correcting a figure or choosing another problem need not read the picture again.
KEPT_PAGES, KEPT_READINGS = 2, 8
FAULT = "A fault in geotrace stopped this one. Nothing that you typed is lost."


@dataclass
class Request:
    """What is on the page. The picture is an upload or an `example`.

    `listed` and `applied` are the facts and the corrections as the last reply gave them, against
    which the visitor's changes show. `readings` are the second readings that the answer took,
    and `moved` the corrections that put the letters where a checked answer took them to be.
    """

    example: str | None = None
    page: int = 1
    choice: int | None = None
    crop: list[int] | None = None
    ruler: str = "4"
    question: str = ""
    facts: str = ""
    corrections: str = ""
    listed: str = ""
    applied: str = ""
    readings: list[str] = field(default_factory=list)
    moved: list[str] = field(default_factory=list)


@dataclass
class Reply:
    """The HTML of each pane, and new values for parts of the request. `printed` is the question
    that was read from the picture, and a `refusal` says why a correction cannot be made."""

    panes: dict[str, str] = field(default_factory=dict)
    values: dict[str, Any] = field(default_factory=dict)
    notices: list[str] = field(default_factory=list)
    refusal: str = ""
    printed: str = ""
    solved: bool = False
    expired: bool = False


class _Reading(NamedTuple):
    figure: Figure
    picture: Image.Image
    strokes: str


def respond(upload: str | None, sent: dict[str, Any]) -> dict[str, Any]:
    ticket, reply = sent.pop("ticket"), Reply()
    try:
        _work(upload, Request(**sent), reply)
    except GeotraceError as error:
        reply.notices.insert(0, inputs.sentence(error))
        reply.expired = isinstance(error, inputs.ExpiredError)
    except Exception:
        logging.getLogger(__name__).exception("A request failed.")
        reply.notices.insert(0, FAULT)
    reply.panes["notices"] = views.notices(reply.notices)
    reply.panes["refusal"] = views.notices(filter(None, [reply.refusal]))
    return vars(reply) | {"ticket": ticket}


def _work(upload: str | None, request: Request, reply: Reply) -> None:
    """Fill in the reply as far as the request allows, so that an error leaves the rest showing."""
    question, reading = request.question.strip(), None
    if path := example(request.example).image if request.example else upload:
        place = inputs.upload(path), request.page, tuple(request.crop or ())
        page = _page(*place)
        choice = request.choice if request.choice in range(len(page.choices)) else None
        reply.panes["sheet"] = views.sheet(page, choice)
        if page.choices and choice is None:
            reply.notices += ["Choose a problem below, or crop one."] * bool(question)
            return
        reading = _reading(*place, choice, inputs.ruler(request.ruler))
        reply.printed = reading.figure.prose
        question = reply.values["question"] = question or reply.printed
    if reading and is_drawn(reading.figure):
        _with_figure(reading, question, request, reply)
        return
    reply.notices += reading.figure.notes if reading else ()
    if question:
        _answer(solve(None, question, **inputs.READER), question, reply)
    elif not reading:
        raise GeotraceError("type a question, or add a picture")


def _with_figure(reading: _Reading, question: str, request: Request, reply: Reply) -> None:
    read = corrections.reread(reading.figure, request.readings)
    before = _as_applied(read, request)
    try:
        edits = _edits(request, before.facts)
        if edits:
            read = corrections.firm(read)
        corrected = corrections.correct(read, edits, question)
    except GeotraceError as error:
        shown = _with_letters_moved(before.figure or read, request.moved)
        reply.panes |= views.drawings(shown, reading.picture, reading.strokes)
        reply.refusal = inputs.sentence(error)
        return
    figure, moved = corrected.figure or read, []
    try:
        if question:
            solution = solve(read, question, facts=edits, picture=reading.picture, **inputs.READER)
            _answer(solution, question, reply)
            figure = corrections.reread(figure, corrections.second_readings(figure, solution))
            is_sure = solution.status in ("verified", "proved")
            moved = corrections.letters_moved(solution) if is_sure else []
        else:
            reply.notices.append("No question is printed in the picture. Type one to solve it.")
    finally:
        if not edits:
            reply.values["readings"] = [f for f in figure.facts if f not in reading.figure.facts]
        shown = _with_letters_moved(figure, moved)
        facts, applied = "\n".join(shown.facts), "\n".join(corrected.respelt)
        reply.values |= {"facts": facts, "listed": facts, "moved": moved * (shown is not figure)}
        reply.values |= {"corrections": applied, "applied": applied}
        reply.panes |= views.drawings(shown, reading.picture, reading.strokes)
        reply.panes["downloads"] = views.downloads(shown)
        reply.notices += map(inputs.sentence, shown.notes)


def _answer(solution: Solution, question: str, reply: Reply) -> None:
    reply.panes["answer"] = views.answer(solution, question)
    reply.solved = solution.status != "unsolved"


def _edits(request: Request, own: Sequence[str]) -> list[str]:
    """The corrections, with the changes to the facts where they were made: after those that had
    been applied, and before any that were typed since. New ones speak of the figure as it was
    shown, so the letters that were moved in it come before them."""
    typed, applied = inputs.lines(request.corrections), inputs.lines(request.applied)
    listed, facts = inputs.lines(request.listed), inputs.lines(request.facts)
    kept = list(takewhile(applied.__contains__, typed))
    new = [*corrections.differences(listed, facts, own), *typed[len(kept) :]]
    # A value that is typed again takes the place of its earlier line.
    for text in set(kept) & set(listed) - set(facts):
        if f"remove {text}" in new and f"remove {text}" not in corrections.differences(
            [text], facts
        ):
            kept.remove(text)
            new.remove(f"remove {text}")
    is_new = any(text not in applied for text in new)
    return inputs.lines([*kept, *request.moved * is_new, *new])


def _as_applied(read: Figure, request: Request) -> corrections.Corrected:
    try:
        return corrections.correct(read, inputs.lines(request.applied))
    except GeotraceError:
        return corrections.Corrected(read)


def _with_letters_moved(figure: Figure, moved: Sequence[str]) -> Figure:
    with suppress(FactError):
        return corrections.correct(figure, moved).figure or figure
    return figure


@functools.lru_cache(KEPT_PAGES)
def _page(content: bytes, number: int, crop: tuple[int, ...]) -> Page:
    return Page(content, number, crop)


@functools.lru_cache(KEPT_READINGS)
def _reading(
    content: bytes, number: int, crop: tuple[int, ...], choice: int | None, ruler: float | None
) -> _Reading:
    """With any ruler, the points keep the names that corrections know them by."""
    page, usual = _page(content, number, crop), inputs.RULERS[Request.ruler]
    figure, picture = page.read(None if choice is None else page.choices[choice], ruler)
    if ruler != usual:
        figure = corrections.named_like(
            figure, _reading(content, number, crop, choice, usual).figure
        )
    picture = views.shrunk(picture, VIEW_SIDE)
    return _Reading(figure, picture, views.strokes(figure, picture) if is_drawn(figure) else "")
