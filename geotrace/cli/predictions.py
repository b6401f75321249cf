"""For `geotrace evaluate`: predictions, made by the product or found in a file."""

from __future__ import annotations

import argparse
import time
import zlib
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import PurePosixPath
from typing import Any

import geotrace
from geotrace.dataset_builders.problems import Item
from geotrace.errors import DataError, GeotraceError, ModelError
from geotrace.figure.figure import Figure
from geotrace.figure.files import read_records

Record = dict[str, Any]


class Stored:
    """A predictions file. Its lines belong to items by `id`, or else by the end of `image`."""

    def __init__(self, path: str) -> None:
        self.path = path
        self._records: dict[str, Record] = {}
        for number, record in read_records(path):
            if isinstance(record, DataError):
                raise record
            keys = list(_keys(record))
            if not keys:
                raise DataError(f"{path}, line {number}: has neither an id nor an image")
            if keys[0] in self._records:
                raise DataError(f"{path}, line {number}: a second prediction for {keys[0]}")
            self._records |= dict.fromkeys(keys, record)

    def find(self, item: Item) -> Record | None:
        parts = PurePosixPath(item.path).parts
        # Geometry3K's pictures all have one name, and differ by their folder.
        short = "/".join(parts[-2:] if item.id in parts else parts[-1:])
        return self._records.get(f"id {item.id}") or self._records.get(f"image {short}")


def _keys(record: Record) -> Iterator[str]:
    if record.get("id") is not None:
        yield f"id {str(record['id']).removesuffix('.0')}"
    elif isinstance(record.get("image"), str):
        parts = PurePosixPath(record["image"].replace("\\", "/")).parts
        yield from (f"image {'/'.join(parts[-count:])}" for count in (len(parts), 2, 1))


def photographed(item: Item) -> Item:
    """The item with a simulated photo for its picture, and its true lines moved to match."""
    from geotrace.dataset_builders.photos import photograph

    assert item.picture
    photo, move = photograph(item.picture(), zlib.crc32(item.id.encode()))
    return replace(
        item,
        picture=photo.copy,
        segments=item.segments and tuple(map(move.segment, item.segments)),
        circles=item.circles and tuple(map(move.circle, item.circles)),
    )


def _timed(work: Callable[[], Any]) -> Record:
    start = time.perf_counter()
    result = work()
    seconds = time.perf_counter() - start
    return {**result.to_dict(), "seconds": round(seconds, 5)}


class Predictor:
    """Runs the product on items. An item that it refuses is a prediction with an `error`."""

    def __init__(self, options: argparse.Namespace) -> None:
        self.options = options
        self.figures = Stored(options.figures) if options.figures else None

    def __call__(self, item: Item) -> Record:
        try:
            return {"id": item.id, **getattr(self, self.options.task)(item)}
        except (ModelError, DataError):
            raise
        except GeotraceError as error:
            return {"id": item.id, "error": str(error)}

    def parse(self, item: Item) -> Record:
        assert item.picture
        picture, options = item.picture(), self.options
        return _timed(lambda: geotrace.parse(picture, ruler=options.ruler, parser=options.parser))

    def _figure(self, item: Item) -> Figure:
        if self.figures is None:
            return Figure.from_dict(self.parse(item))
        record = self.figures.find(item)
        if record is None:
            raise DataError(f"{self.figures.path}: has no figure for item {item.id}")
        return Figure.from_dict(record.get("figure", record))

    def solve(self, item: Item) -> Record:
        figure, options = self._figure(item), self.options
        settings = {
            "picture": item.picture and item.picture(),
            "choices": item.choices or None,
            "engine": options.engine,
            "geox": False if options.no_geox else options.geox,
            "time_limit": options.time_limit,
        }
        solution = _timed(lambda: geotrace.solve(figure, item.question, **settings))
        return {**solution, "figure": figure.to_dict()}

    def annotated(self, item: Item) -> Record:
        from geotrace.solver.formal import problem_from_cdl, problem_from_logic_forms
        from geotrace.solver.solve import solve_problem

        load = problem_from_cdl if "goal_cdl" in item.annotation else problem_from_logic_forms
        settings = {"choices": item.choices or None, "time_limit": self.options.time_limit}
        return _timed(lambda: solve_problem(load(item.annotation), **settings))

    def programs(self, item: Item) -> Record:
        if item.program is not None:
            return {"beams": [item.program]}
        from geotrace.proposer import propose

        assert item.picture
        figure, picture = self._figure(item), item.picture()
        start = time.perf_counter()
        beams = propose(picture, item.question, figure, geox=self.options.geox)
        return {
            "beams": [{"program": program, "numbers": list(numbers)} for program, numbers in beams],
            "seconds": round(time.perf_counter() - start, 5),
            "figure": figure.to_dict(),
        }
