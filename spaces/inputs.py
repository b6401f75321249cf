"""What a visitor sends, checked, and the sentence that says what is wrong with it."""

from __future__ import annotations

import math
from pathlib import Path
from typing import Any

from geotrace.errors import GeotraceError

RULERS = {"4": 4.0, "8": 8.0, "10": 10.0, "12": 12.0, "inf": math.inf}
MAX_FACTS, MAX_MEGABYTES = 100, 20
# The chat model that the app was launched with, if any. A visitor cannot name one.
READER: dict[str, Any] = {}


class ExpiredError(GeotraceError):
    """An upload that the server has deleted."""


def upload(path: str | None) -> bytes:
    """The content, so that no result or error names a path on the server."""
    if path is None:
        raise GeotraceError("give a picture")
    try:
        return Path(path).read_bytes()
    except OSError:
        raise ExpiredError("the upload has expired; add the picture again") from None


def ruler(name: object) -> float | None:
    if name and str(name) not in RULERS:
        raise GeotraceError(f"the ruler must be one of {', '.join(RULERS)}")
    return RULERS.get(str(name))


def lines(text: str | list[str] | None) -> list[str]:
    rows = text if isinstance(text, list) else str(text or "").splitlines()
    found = [line for row in rows if (line := str(row).strip())]
    if len(found) > MAX_FACTS:
        raise GeotraceError(f"more than the limit of {MAX_FACTS} facts")
    return found


def sentence(error: GeotraceError | str) -> str:
    """
    >>> sentence(GeotraceError("picture: the file is empty"))
    'The file is empty.'
    """
    text = str(error).removeprefix("picture: ")
    first, _, _ = text.partition(" ")
    text = (
        text[0].upper() + text[1:] if first.isalpha() and (len(first) > 1 or first == "a") else text
    )
    return text if text.rstrip('"').endswith((".", "?")) else text + "."
