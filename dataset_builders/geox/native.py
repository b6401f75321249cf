"""Readers of the files that GeoX, GeoQA, UniGeo and PGPS9K are published in."""

from __future__ import annotations

import io
import json
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from geotrace.dataset_builders.geox.pickles import load_plain_pickle
from geotrace.errors import DataError
from geotrace.figure.files import read_records, read_text
from geotrace.processing.loading import load_image
from geotrace.solver.proposals.wording import list_numbers

Record = dict[str, Any]
PICKLES = (".pk", ".pkl", ".pickle")
# A number in a question that is no part of a name, as those of ∠1, A2 and cm^2 are.
_NUMBER = re.compile(r"(?<![A-Za-z_^∠\d.])(?<!∠ )(?<![Aa]ngle )\d+(?:\.\d+)?")
# A value in a PGPS9K question: a word with a digit that is no unit and no angle's name, or a lone
# letter after "=".
_PGPS9K_VALUE = re.compile(
    r"(?<!\\angle )(?<!\S)(?![a-z]*m\^)(?:\S*\d\S*?|(?<== )[a-z](?! \\))(?=[.,?]?(?:\s|$))"
)


def _first(record: Record, *keys: str) -> Any:
    return next((record[key] for key in keys if record.get(key) is not None), None)


def _problem(
    image: Any,
    question: str,
    program: str | Sequence[str] | None,
    numbers: Sequence[Any] | None = None,
    choices: Sequence[Any] | None = None,
    answer: Any = None,
    sketch: str = "",
) -> Record:
    return {
        "image": image,
        "question": question.replace("<image>", "").strip(),
        "sketch": sketch,
        "program": program if program is None or isinstance(program, str) else " ".join(program),
        "numbers": [] if numbers is None else [str(number) for number in numbers],
        "choices": [] if choices is None else [None if c is None else float(c) for c in choices],
        "answer": None if answer is None else float(answer),
    }


def _geox_caption(record: Record) -> Record:
    return {"image": record["image"], "caption": record["caption"]}


def _geox_tuning(record: Record) -> Record:
    turns = {turn["from"]: turn["value"] for turn in record["conversations"]}
    extras: list[Any] = [record.get(key) for key in ("var_list", "choices", "answer")]
    return _problem(record["image"], turns["human"], turns["gpt"], *extras)


def _geox_question(record: Record) -> Record:
    return _problem(record["image"], record["text"], None)


def _geoqa(record: Record) -> Record:
    """A calculation or a proof, by the keys of the pickles or those of their JSON export."""
    program = _first(record, "manual_program", "proving_sequence", "program")
    question = _first(record, "English_problem", "input_text", "problem", "subject")
    if program is None:
        raise KeyError("manual_program")
    choices, label = _first(record, "choice_nums", "choice_numbers"), record.get("label")
    answer = None if choices is None or label is None else choices[label]
    numbers = record.get("numbers")
    sketch = "" if numbers is None else list_numbers([f"{n:g}" for n in numbers], "N_")
    picture = _first(record, "image", "img")
    return _problem(picture, question or "", program, numbers, choices, answer, sketch)


def pgps9k_numbers(data: Mapping[str, Any]) -> tuple[str, ...]:
    """What a PGPS9K program calls N0, N1, …: the question's values, then the diagram's."""
    sides = [clause.rpartition("=")[2] for clause in data["parsing_sem_seqs"] if "=" in clause]
    drawn = [side for side in sides if not re.search(r"[A-Z]|\\angle", side)]
    return (*_PGPS9K_VALUE.findall(data["text"]), *drawn)


def _pgps9k(record: Record) -> Record:
    clauses = record["parsing_sem_seqs"]
    numbers = pgps9k_numbers(record)
    sketch = _pgps9k_sketch([*record["parsing_stru_seqs"], *clauses], numbers)
    known = (numbers, record.get("choices"), record.get("answer"))
    return _problem(record["diagram"], record["text"], record["expression"], *known, sketch)


def _pgps9k_sketch(clauses: Sequence[str], numbers: Sequence[str]) -> str:
    return "; ".join(clauses) + "\n" + list_numbers(numbers)


def posed_as(
    format: str, question: str, caption: str, facts: Sequence[str]
) -> tuple[str, tuple[str, ...]]:
    """The sketch and the numbers that a format's reader would give a problem, from a parse of its
    picture in place of annotations: the question's numbers in order, and then the picture's.

    >>> posed_as("geoqa", "∠1 = 50.0°, and A2B is straight. Find ∠2.", "", ["AB = 7"])
    ('Numbers: N_0 = 50; N_1 = 7', ('50', '7'))
    """
    drawn = pgps9k_numbers({"text": "", "parsing_sem_seqs": [f.replace("= ", "=") for f in facts]})
    if format == "pgps9k":
        numbers = (*_PGPS9K_VALUE.findall(question), *drawn)
        lines = re.split(r" (?=Line |\\odot )", caption) if caption else []
        return _pgps9k_sketch(
            [*(c.replace("Line", "line") for c in lines), *facts], numbers
        ), numbers
    numbers = (*(f"{float(number):g}" for number in _NUMBER.findall(question)), *drawn)
    return list_numbers(numbers, "N_") if READERS[format] is _geoqa else "", numbers


READERS: dict[str, Callable[[Record], Record]] = {
    "geox-captions": _geox_caption,
    "geox-tuning": _geox_tuning,
    "geox-questions": _geox_question,
    "geoqa": _geoqa,
    "unigeo": _geoqa,
    "pgps9k": _pgps9k,
}


def read_native(
    format: str, path: str | Path, image_folder: str | Path | None = None
) -> Iterator[Record]:
    """The rows of a native file, with the columns of the caption set or of the program set.

    `image` is as `datasets` stores one. Named pictures are looked for in `image_folder`, or
    beside the file.
    """
    if format not in READERS:
        raise DataError(f"{format}: not a format; they are {', '.join(READERS)}")
    path = Path(path)
    for key, record in native_records(path):
        try:
            row = READERS[format](record)
            name = _first(record, "id", "data_id", "question_id", "image_id")
        except KeyError as error:
            raise DataError(f"{path}: item {key} has no {error}; is it {format}?") from error
        except (AttributeError, IndexError, TypeError, ValueError) as error:
            raise DataError(f"{path}: item {key} is not in the {format} format") from error
        picture = _stored(row["image"], Path(image_folder or path.parent))
        yield row | {"id": str(key if name is None else name), "image": picture}


def native_dataset(format: str, path: str | Path, image_folder: str | Path | None = None) -> Any:
    """A native file as a `datasets.Dataset` whose pictures decode."""
    import datasets

    rows = list(read_native(format, path, image_folder))
    if not rows:
        raise DataError(f"{path}: holds no items")
    for picture in (row["image"] for row in rows):
        if picture and picture["path"] and not Path(picture["path"]).is_file():
            raise DataError(f"{picture['path']}: no such picture; set image_folder to their folder")
    return datasets.Dataset.from_list(rows).cast_column("image", datasets.Image())


def native_records(path: Path) -> Iterator[tuple[Any, Any]]:
    """The items of a pickle, a JSON file or a JSON-lines file, each with its key or place."""
    if not path.is_file():
        raise DataError(f"{path}: no such file")
    if path.suffix.lower() in PICKLES:
        content = load_plain_pickle(path)
    elif path.suffix.lower() == ".jsonl":
        content = dict(read_records(path))
        for error in (item for item in content.values() if isinstance(item, DataError)):
            raise error
    else:
        try:
            content = json.loads(read_text(path))
        except ValueError as error:
            raise DataError(f"{path}: not JSON: {error}") from error
    if not isinstance(content, list | dict):
        raise DataError(f"{path}: holds neither a list nor a table of items")
    return iter(content.items()) if isinstance(content, dict) else enumerate(content)


def _stored(picture: Any, folder: Path) -> Record | None:
    if isinstance(picture, np.ndarray):
        png = io.BytesIO()
        load_image(np.asarray(picture)).save(png, "PNG")
        return {"bytes": png.getvalue(), "path": None}
    return {"bytes": None, "path": str(folder / str(picture))} if picture else None
