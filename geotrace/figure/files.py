"""Read text files as people save them, and write files whole or not at all."""

from __future__ import annotations

import codecs
import contextlib
import io
import json
import os
import secrets
import shutil
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO, Any, cast

from charset_normalizer import from_bytes

from geotrace.errors import DataError

ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]
# How plausible a decoding looks is judged on so many first bytes alone. Judged on all of it, UTF-8
# that is full of ∠ and △ looks less like text than its misreading as Windows text does.
SAMPLE = 6
_UTF_16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


def write_whole(path: str | os.PathLike[str], content: str | bytes) -> None:
    """Write a file, and the folders above it. A reader sees the old content or all of the new."""
    with whole_file(path) as file:
        file.write(content.encode("utf-8", "replace") if isinstance(content, str) else content)


@contextlib.contextmanager
def whole_file(path: str | os.PathLike[str]) -> Iterator[IO[bytes]]:
    """A binary file that takes its place at `path` only if the block ends without an error."""
    given = Path(path)
    if given.is_dir():
        raise DataError(f"{path}: a folder; name a file to write")
    if given.exists() and not given.is_file():  # a pipe or a device must not be replaced
        with open(given, "wb") as file:
            yield file
        return
    target = given.resolve()
    draft = target.with_name(f".{target.name[:100]}.{secrets.token_hex(4)}.part")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        draft.touch(exist_ok=False)
    except OSError as error:
        raise DataError(f"{path}: cannot be written: {error.strerror}") from error
    try:
        with open(draft, "wb") as file:
            yield file
        if target.exists():
            shutil.copymode(target, draft)
        os.replace(draft, target)
    finally:
        draft.unlink(missing_ok=True)


def read_lines(path: str | os.PathLike[str]) -> Iterator[str]:
    """The lines of UTF-8, UTF-16 or Windows text, with any line ending. `-` is standard input.

    A pipe is read a line at a time, as the lines come, unless it opens as UTF-16 does.
    """
    with contextlib.ExitStack() as stack:
        try:
            raw = sys.stdin.buffer if path == "-" else stack.enter_context(open(path, "rb"))
        except FileNotFoundError:
            raise DataError(f"{path}: no such file") from None
        except OSError as error:
            raise DataError(f"{path}: {error.strerror}") from error
        is_whole = raw.seekable() or cast(io.BufferedReader, raw).peek(2).startswith(_UTF_16_MARKS)
        for data in [raw.read()] if is_whole else raw:
            text = from_bytes(
                data, steps=1, chunk_size=SAMPLE, cp_isolation=ENCODINGS, preemptive_behaviour=False
            ).best()
            if text is None or "\0" in str(text):
                raise DataError(f"{path}: not a text file")
            yield from io.StringIO(str(text), newline=None)


def read_text(path: str | os.PathLike[str]) -> str:
    return "".join(read_lines(path))


def read_records(path: str | os.PathLike[str]) -> Iterator[tuple[int, dict[str, Any] | DataError]]:
    """Stream the objects of a JSON-lines file, each with its line number.

    A broken line gives an error in its place, so that the rest can still be used. Blank lines and
    comments are skipped. A JSON array, or objects spread over indented lines, are read too.
    """
    for number, text in _statements(read_lines(path)):
        for record in _values(text):
            if not isinstance(record, dict):
                cause = record if isinstance(record, DataError) else "not a JSON object"
                record = DataError(f"{path}, line {number}: {cause}")
            yield number, record


def _statements(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    """Each line that holds something. An object that opens on a line of its own is joined up."""
    start, indent, pending = 0, "", list[str]()
    for number, line in enumerate(lines, 1):
        text = line.strip().strip("\ufeff\x1a").strip()
        if pending:
            pending.append(text)
            if line.startswith(indent + "}"):
                yield start, " ".join(pending)
                pending = []
        elif text in ("{", "[{"):
            start, indent, pending = number, line[: len(line) - len(line.lstrip(" \t"))], ["{"]
        elif text not in ("", "[", "]", "[]") and not text.startswith(("#", "//")):
            yield number, text
    if pending:
        yield start, " ".join(pending)


def _values(text: str) -> Iterator[Any]:
    decoder = json.JSONDecoder(strict=False, parse_constant=lambda _: None)
    while text:
        try:
            value, end = decoder.raw_decode(text)
        except json.JSONDecodeError as error:
            hint = "; write each backslash twice" if "escape" in error.msg else ""
            cause = error.msg.removesuffix(" at")
            yield DataError(f"not JSON ({cause} at column {error.colno}){hint}")
            return
        except (RecursionError, ValueError):
            yield DataError("JSON that is nested too deeply or holds too long a number")
            return
        yield from value if isinstance(value, list) else [value]
        text = text[end:].lstrip(", \t]") if isinstance(value, dict | list) else ""
