"""What the app's buttons and API routes do. Nothing is kept from one request to the next."""

from __future__ import annotations

import dataclasses
import math
from pathlib import Path
from typing import Any

import gradio

from geotrace.errors import GeotraceError
from geotrace.reading import read, shown
from geotrace.solving import solve
from geotrace.spaces import views

RULERS = {"4": 4.0, "8": 8.0, "10": 10.0, "12": 12.0, "inf": math.inf}
MAX_FACTS = 100
# The chat model that the app was launched with, if any. A visitor cannot name one.
READER: dict[str, Any] = {}


def trace(image: str | None, ruler: str) -> tuple[Any, ...]:
    """The three views, the downloads, any notice, and the picture's facts: to edit, and as read."""
    blank = (*[views.NOTHING_YET] * 3, "")
    if image is None:
        return *blank, "", "", ""
    try:
        figure, picture = read(_upload(image), ruler=_ruler(ruler))
    except GeotraceError as error:
        return *blank, views.notices([_sentence(error)]), "", ""
    facts = "\n".join(figure.facts)
    drawn = (*views.pictures(figure, picture), views.downloads(figure))
    return *drawn, views.notices(figure.notes), facts, facts


def as_picture(upload: str | None) -> Any:
    """A HEIC photo or a PDF's first page, as a picture that a browser can show."""
    try:
        return shown(_upload(upload))
    except GeotraceError as error:
        raise gradio.Error(_sentence(error), print_exception=False) from None


def answer(image: str | None, ruler: str, question: str, edited: str, as_read: str) -> str:
    """Solve with the facts as the visitor left them: a deleted one goes, a new one is theirs."""
    try:
        kept, offered = _lines(edited), _lines(as_read)
        figure, picture = read(_upload(image), ruler=_ruler(ruler)) if image else (None, None)
        if figure:
            facts = tuple(fact for fact in figure.facts if fact in kept or fact not in offered)
            figure = dataclasses.replace(figure, facts=facts)
        added = [fact for fact in kept if fact not in offered]
        asked = (question or "").strip() or None
        return views.solution(solve(figure, asked, facts=added, picture=picture, **READER))
    except GeotraceError as error:
        return views.notices([_sentence(error)])


def parse_route(image: str | None, ruler: str | None = None) -> dict[str, Any]:
    """Read the figure in a picture. The ruler is 4, 8, 10, 12 or inf."""
    try:
        return read(_upload(image), ruler=_ruler(ruler))[0].to_dict()
    except GeotraceError as error:
        raise gradio.Error(_sentence(error), print_exception=False) from None


def solve_route(
    image: str | None = None, question: str | None = None, facts: str | list[str] | None = None
) -> dict[str, Any]:
    """Answer a question about a picture. Facts, one a line, add to or correct what is read."""
    try:
        picture = _upload(image) if image else None
        return solve(picture, question or None, facts=_lines(facts), **READER).to_dict()
    except GeotraceError as error:
        raise gradio.Error(_sentence(error), print_exception=False) from None


def _upload(path: str | None) -> bytes:
    """The content, so that no result or error names a path on the server."""
    if path is None:
        raise GeotraceError("give a picture")
    try:
        return Path(path).read_bytes()
    except OSError:
        raise GeotraceError("the upload has expired; add the picture again") from None


def _ruler(name: object) -> float | None:
    if name and str(name) not in RULERS:
        raise GeotraceError(f"the ruler must be one of {', '.join(RULERS)}")
    return RULERS.get(str(name))


def _lines(text: str | list[str] | None) -> list[str]:
    rows = text if isinstance(text, list) else str(text or "").splitlines()
    lines = [line for row in rows if (line := str(row).strip())]
    if len(lines) > MAX_FACTS:
        raise GeotraceError(f"more than the limit of {MAX_FACTS} facts")
    return lines


def _sentence(error: GeotraceError) -> str:
    """
    >>> _sentence(GeotraceError("picture: the file is empty"))
    'The file is empty.'
    """
    text = str(error).removeprefix("picture: ")
    first, _, _ = text.partition(" ")
    text = (
        text[0].upper() + text[1:] if first.isalpha() and (len(first) > 1 or first == "a") else text
    )
    return text if text.rstrip('"').endswith((".", "?")) else text + "."
