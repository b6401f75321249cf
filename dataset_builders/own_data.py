"""Readers of the user's own data: a file of problems, labelled pictures, or a built SP-1."""

from __future__ import annotations

import json
import math
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from PIL import Image

from geotrace.dataset_builders.problems import Item, key_value
from geotrace.errors import DataError
from geotrace.figure.figure import Figure
from geotrace.figure.files import read_records
from geotrace.figure.geometry import Circle, Point, Segment
from geotrace.figure.trace import Trace
from geotrace.processing.loading import SUFFIXES, load_image


def read_problem_file(path: Path) -> list[Item]:
    """The rows of a JSON-lines file. A row with no `id` takes its line's number."""
    items: dict[str, Item] = {}
    for number, record in read_records(path):
        if isinstance(record, DataError):
            raise record
        try:
            item = _problem({"id": number} | record, path.parent)
            if items.setdefault(item.id, item) is not item:
                raise DataError(f"a second problem with the id {item.id}")
        except DataError as error:
            raise DataError(f"{path}, line {number}: {error}") from error
    if not items:
        raise DataError(f"{path}: the file is empty; give one JSON object a line")
    return list(items.values())


def _problem(row: dict[str, Any], folder: Path) -> Item:
    for name in ("question", "image", "set"):
        if not isinstance(row.get(name), str | None):
            raise DataError(f'"{name}" must be a text or null')
    if not (row.get("question") or row.get("image")):
        raise DataError('"question" is missing')
    if "answer" not in row and not row.get("proof"):
        raise DataError('"answer" is missing; it is null where no one number is right')
    answer, tolerance = (_amount(row, name) for name in ("answer", "tolerance"))
    if tolerance is not None and tolerance < 0:
        raise DataError('"tolerance" cannot be negative')
    picture = folder / row["image"] if row.get("image") else None
    if picture and not picture.is_file():
        raise DataError(f"{picture}: no such picture")
    return Item(
        str(row["id"]),
        row.get("question") or "",
        answer=answer,
        path=row.get("image") or "",
        picture=partial(load_image, picture) if picture else None,
        subset=row.get("set"),
        tolerance=tolerance,
        wants_proof=bool(row.get("proof")),
        options={name: row[name] for name in ("facts", "choices") if row.get(name)},
    )


def _amount(row: dict[str, Any], name: str) -> float | None:
    if row.get(name) is None:
        return None
    value = None if isinstance(row[name], bool) else key_value(row[name])
    if value is None or not math.isfinite(value):
        raise DataError(f'"{name}" must be a number or null, not {str(row[name])[:40]!r}')
    return value


def is_built(folder: Path) -> bool:
    """Whether a folder is a finished `geotrace build`."""
    return (folder / "data" / ".plan.json").is_file()


class LabelledFigures:
    """Pictures with their true lines and circles, each loaded when it is asked for.

    `folder` holds the figures' JSON files, as `geotrace parse PICTURES -o FOLDER` writes them, or a
    built SP-1. Only that has splits, and configurations, of which the default is all.
    """

    def __init__(self, folder: Path, split: str = "train", configuration: str | None = None):
        self._files: list[tuple[Path, Figure, Path]] = []
        self._rows: Any = ()
        if is_built(folder):
            self._rows = _built_rows(folder, split, configuration)
        else:
            figures = {path: Figure.load(path) for path in sorted(folder.glob("[!.]*.json"))}
            self._files = [(p, figure, _picture_of(p, figure)) for p, figure in figures.items()]
        if not len(self):
            raise DataError(f"{folder}: holds no figures; write them with `geotrace parse … -o`")

    def __len__(self) -> int:
        return len(self._files) or len(self._rows)

    def __getitem__(self, index: int) -> tuple[Image.Image, Trace]:
        return self._labelled(index)[1:3]

    def items(self) -> Iterator[Item]:
        for index in range(len(self)):
            name, picture, trace, caption = self._labelled(index)
            yield Item(
                name,
                path=self._files[index][2].as_posix() if self._files else "",
                picture=picture.copy,
                segments=trace.segments,
                circles=trace.circles,
                caption=caption or None,
            )

    def _labelled(self, index: int) -> tuple[str, Image.Image, Trace, str]:
        if not self._files:
            row = self._rows[int(index)]
            segments = tuple(Segment(Point(a, b), Point(c, d)) for a, b, c, d in row["segments"])
            circles = tuple(Circle(Point(x, y), radius) for x, y, radius in row["circles"])
            return row["id"], row["image"], Trace(segments, circles), row["caption"]
        path, figure, place = self._files[index]
        picture = load_image(place)
        if picture.size != (figure.width, figure.height):
            raise DataError(f"{path}: its width and height are not those of {place}")
        trace = Trace(figure.segments, figure.circles, figure.arcs)
        return path.stem, picture, trace, figure.caption


def _picture_of(path: Path, figure: Figure) -> Path:
    """The picture that a figure's JSON names, or else one of the same name beside it."""
    named = Path(figure.image or path.name)
    places = [path.parent / named.name, path.parent / named, named]
    places += [path.with_suffix(suffix) for suffix in sorted(SUFFIXES)]
    if found := next((place for place in places if place != path and place.is_file()), None):
        return found
    raise DataError(f"{path}: found no picture for it, by its `image` or beside it")


def _built_rows(folder: Path, split: str, configuration: str | None) -> Any:
    import datasets

    plan = json.loads((folder / "data" / ".plan.json").read_bytes())
    if plan["title"] != "SP-1":
        raise DataError(f"{folder}: holds {plan['title']}, and not SP-1")
    split = "validation" if split == "val" else split
    names = [
        n for n, sizes in plan["splits"].items() if configuration in (None, n) and sizes[split]
    ]
    if not names:
        raise DataError(f"{folder}: has no {' '.join(filter(None, [configuration, split]))} rows")
    parts = [datasets.load_dataset(str(folder), name, split=split) for name in names]
    return datasets.concatenate_datasets(parts)
