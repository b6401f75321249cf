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
from geotrace.cli.batch import attempt
from geotrace.cli.conditions import is_gold
from geotrace.cli.program_writer import BRIEF, READS_NO_PARSE, ProgramWriter, worded
from geotrace.dataset_builders.problems import Item
from geotrace.errors import DataError, GeotraceError, ModelError, QuestionError
from geotrace.figure.figure import Figure
from geotrace.figure.files import read_records
from geotrace.restating.readers import find_reader

Record = dict[str, Any]


class Stored:
    """A predictions file. Its lines belong to items by `id`, or else by the end of `image`."""

    input = "stored predictions"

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

    if item.picture is None:
        return item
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
        self.parser = None if options.parser == "shipped" else options.parser
        self.input = "a simulated photo" if options.photos else "the picture"
        self.writer: ProgramWriter | None = None
        self.parses = True
        if is_gold(options):
            self.input = "the set's gold programs, with no model"
        elif options.task == "annotated":
            self.input = "the set's formal facts"
        elif options.task == "programs":
            named = bool(options.parser or options.figures or options.ruler)
            self.writer = ProgramWriter(options.geox, named)
        elif options.task == "solve":
            self.input += " and the question"
            if find_reader(options.reader, options.reader_model, options.time_limit):
                self.input += ", restated by a chat model where the grammar fails"
            if options.engine == "geox":
                from geotrace.proposer import find_geox

                processor = find_geox(options.geox)[1]
                self.input = BRIEF if processor.brief else self.input
                self.parses = not processor.plain
                if processor.plain and (options.parser or options.figures or options.ruler):
                    raise ModelError(f"{options.geox}: {READS_NO_PARSE}")

    def find(self, item: Item) -> Record:
        result = attempt(lambda: getattr(self, self.options.task)(item))
        if isinstance(result, DataError):
            raise result
        fields = {"error": str(result)} if isinstance(result, GeotraceError) else result
        return {"id": item.id, **fields}

    def parse(self, item: Item) -> Record:
        assert item.picture
        picture, ruler = item.picture(), self.options.ruler
        return _timed(lambda: geotrace.parse(picture, ruler=ruler, parser=self.parser))

    def _figure(self, item: Item) -> Figure | None:
        if item.picture is None or not self.parses:
            return None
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
            "reader": options.reader,
            "reader_model": options.reader_model,
            **item.options,
        }
        solution = _timed(lambda: geotrace.solve(figure, worded(item) or None, **settings))
        return solution | ({"figure": figure.to_dict()} if figure else {})

    def annotated(self, item: Item) -> Record:
        from geotrace.solver.formal import problem_from_cdl, problem_from_logic_forms
        from geotrace.solver.solve import solve_problem

        load = problem_from_cdl if "goal_cdl" in item.annotation else problem_from_logic_forms
        settings = {"choices": item.choices or None, "time_limit": self.options.time_limit}
        return _timed(lambda: solve_problem(load(item.annotation), **settings))

    def programs(self, item: Item) -> Record:
        if self.writer is None:
            return {"beams": [item.program]}
        self.input = self.writer.input(item)
        if not item.question:
            raise QuestionError("the set gives no question")
        figure = self._figure(item) if self.writer.parses(item) else None
        start = time.perf_counter()
        record = {"beams": self.writer.beams(item, figure)}
        timed = {"seconds": round(time.perf_counter() - start, 5)}
        return record | timed | ({"figure": figure.to_dict()} if figure else {})
