"""Example problems. Each picture is drawn from the JSON beside it, by `geotrace parse`."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

from geotrace.errors import DataError
from geotrace.figure.files import read_records

FOLDER = Path(__file__).parent


class Example(NamedTuple):
    """A picture and its question, which is None if it is printed in the picture."""

    image: str
    question: str | None


def all_examples() -> dict[str, Example]:
    records = (
        item for _, item in read_records(FOLDER / "problems.jsonl") if isinstance(item, dict)
    )
    return {item["id"]: Example(str(FOLDER / item["image"]), item["question"]) for item in records}


def example(name: str = "tangent") -> Example:
    """A bundled problem, to try things on: `geotrace.solve(*geotrace.example())`.

    >>> example("inscribed").question
    'Find ∠ACB.'
    """
    examples = all_examples()
    if name not in examples:
        raise DataError(f"no example is called {name}; try {', '.join(examples)}")
    return examples[name]
