"""Run a batch an item at a time. A bad item prints its error, and the rest still run."""

from __future__ import annotations

import functools
import json
import math
import re
import sys
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from geotrace.cli.jobs import in_order
from geotrace.errors import DataError, GeotraceError, MissingExtraError, ModelError
from geotrace.figure.files import read_records

SOME_FAILED = 1
# LaTeX typed into JSON with single backslashes arrives as control characters: \frac as a form feed.
SWALLOWED = re.compile(
    "\f(?=rac|rown)|\b(?=ot|eta|ar|ig)|\t(?=riangle|an\\b|imes|heta|ext)|\r(?=ight)"
)

T = TypeVar("T")
Record = dict[str, Any]


def as_json(record: Record) -> str:
    return json.dumps(record, ensure_ascii=False)


def attempt(work: Callable[[], T]) -> T | GeotraceError:
    """One item's result or its error. An error that every item would meet stops the batch."""
    try:
        return work()
    except (ModelError, MissingExtraError, ImportError, BrokenPipeError):
        raise
    except GeotraceError as error:
        return error
    except Exception as error:
        return GeotraceError(f"a fault in geotrace: {type(error).__name__}: {error}")


def with_progress(
    items: Iterable[T], results_to_file: bool = False, total: int | None = None
) -> Iterable[T]:
    """Count items on a terminal, unless the results are appearing there anyway."""
    if not sys.stderr.isatty() or (sys.stdout.isatty() and not results_to_file):
        return items
    from tqdm import tqdm

    return tqdm(items, total=total, leave=False, delay=1)


def answer_each(path: str, answer: Callable[[Record], Record], jobs: int = 1) -> int:
    """Print a line for each object of a JSON-lines file, and return the exit status."""
    total = failed = 0
    items = (item for _, item in read_records(path))
    for reply in with_progress(in_order(functools.partial(_reply, answer=answer), items, jobs)):
        total += 1
        failed += "error" in reply
        print(as_json(reply), flush=True)
    if not total:
        raise DataError(f"{path}: the file is empty; give one JSON object a line")
    if failed:
        print(f"geotrace: {failed} of {total} failed", file=sys.stderr)
    return SOME_FAILED if failed else 0


def _reply(item: Record | DataError, answer: Callable[[Record], Record]) -> Record:
    if isinstance(item, DataError):
        return {"id": None, "error": str(item)}
    record = {key.strip().lower(): value for key, value in item.items()}
    name = record.get("id")
    result = attempt(lambda: answer({key: _mended(value) for key, value in record.items()}))
    fields = {"error": str(result)} if isinstance(result, GeotraceError) else result
    return {"id": None if isinstance(name, float) and math.isinf(name) else name, **fields}


def _mended(value: Any) -> Any:
    if isinstance(value, list):
        return [_mended(item) for item in value]
    return (
        SWALLOWED.sub(lambda m: json.dumps(m[0])[1:-1], value) if isinstance(value, str) else value
    )
