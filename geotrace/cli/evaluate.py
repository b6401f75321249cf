"""`geotrace evaluate`: score the product, or a file of predictions, on a set."""

from __future__ import annotations

import argparse
import contextlib
import itertools
import json
import os
import shlex
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

from geotrace.cli.build import positive
from geotrace.errors import DataError, GeotraceError

if TYPE_CHECKING:
    from geotrace.dataset_builders.problems import Item
    from geotrace.metrics.report import Row

# For each item, whether it is unseen and its scores; and counts of the unusable predictions.
Outcome = tuple[list[tuple[bool | None, dict[str, float]]], dict[str, int]]


class Task(NamedTuple):
    """`scorer` is a function of `metrics.scoring`; `card_task` is its name on a model card."""

    sets: tuple[str, ...]
    scorer: str | None
    card_task: str


PROBLEM_SETS = ("geometry3k", "geoqa", "formalgeo")
GOLD_SETS = ("unigeo", "unigeo-proofs", "pgps9k")
TASKS = {
    "parse": Task((*PROBLEM_SETS, "sp1", "textbook"), "score_parse", "geometry-parsing"),
    "solve": Task(PROBLEM_SETS, "score_solution", "geometry-solving"),
    "annotated": Task(PROBLEM_SETS, "score_solution", "geometry-solving"),
    "programs": Task((*PROBLEM_SETS, *GOLD_SETS), "score_beams", "geometry-solving"),
    "retrieval": Task(("textbook",), None, "image-to-text"),
}
SETS = tuple(dict.fromkeys(name for task in TASKS.values() for name in task.sets))
# Options that change what is measured, and so are named wherever a result is shown or stored.
CONDITIONS = (
    "limit",
    "photos",
    "ruler",
    "parser",
    "engine",
    "geox",
    "no_geox",
    "gs_former",
    "time_limit",
)
# Shown only with --details.
DETAILS = ("precision", "recall", "IoU 0.9", "short lines", "long lines")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "task",
        choices=TASKS,
        help="parse: lines, circles and captions; solve: answers from picture and question; "
        "annotated: answers from the set's own formal facts; programs: GeoX's beams, or a set's "
        "gold programs; retrieval: GS-Former's picture-to-caption recall",
    )
    add("set", type=str.lower, choices=SETS, metavar="SET", help=", ".join(SETS))
    add("--data", metavar="PATH", help="the set's folder or zip (default: $GEOTRACE_DATA)")
    add("--split", choices=("train", "val", "test"), help="default: test (formalgeo: val)")
    add("--limit", type=positive, metavar="N", help="only the first N items")
    add("--photos", action="store_true", help="turn the pictures into simulated phone photos")
    add("--predictions", metavar="FILE", help="score this JSON-lines file, and run no model")
    add("--save", metavar="FILE", help="write the predictions to this file")
    add("--figures", metavar="FILE", help="solve from the figures of an earlier --save")
    add("--parser", metavar="ID_OR_FOLDER", help="in place of the shipped parser")
    add("--ruler", type=float, choices=(4, 8, 10, 12, float("inf")), help="the longest stroke")
    add("--engine", choices=("auto", "geox"), default="auto", help="as for `geotrace solve`")
    add("--geox", metavar="ID_OR_FOLDER", help="in place of the shipped GeoX")
    add("--gs-former", metavar="ID_OR_FOLDER", help="in place of the shipped GS-Former")
    add("--no-geox", action="store_true", help="solve without GeoX")
    add("--time-limit", type=float, default=10.0, metavar="SECONDS", help="for each problem")
    add("--details", action="store_true", help="also precision, recall, short and long lines")
    add("--json", action="store_true", help="print every result as one JSON object")
    add("--record", metavar="FOLDER", help="add the results to this checkpoint's results.json")


def run(arguments: argparse.Namespace) -> None:
    from geotrace.dataset_builders.problems import SOURCES
    from geotrace.metrics import report

    source = SOURCES[arguments.set]
    arguments.split = arguments.split or source.splits[-1]
    _check(arguments)
    scored, failures = (_retrieve if arguments.task == "retrieval" else _score)(arguments)
    rows = report.summarize([scores for _, scores in scored])
    if unseen := [scores for is_unseen, scores in scored if is_unseen]:
        rows += report.summarize(unseen, "unseen") if len(unseen) < len(scored) else []
    if not any(row.unit == "%" for row in rows):
        raise DataError(f"{source.title} as given has no labels for `{arguments.task}` to score")
    shown = [r for r in rows if arguments.details or not any(d in r.metric for d in DETAILS)]
    if arguments.json:
        run_ = {"command": _command(arguments), "dataset": source.title, "split": arguments.split}
        results = {"items": len(scored), **failures, "results": [vars(row) for row in rows]}
        print(json.dumps({"version": report.VERSION, **run_, **results}, ensure_ascii=False))
    else:
        lost = "".join(f", {count} {kind}" for kind, count in failures.items() if count)
        print(f"{source.title}, {arguments.split}: {len(scored)} items{lost}")
        print("Percentages, with 95% intervals")
        print(report.as_table(shown))
    if arguments.record:
        rated = [_card_result(row, source.title, arguments) for row in shown if row.unit == "%"]
        report.record(arguments.record, rated)


def _check(arguments: argparse.Namespace) -> None:
    sets = TASKS[arguments.task].sets
    if arguments.set not in sets:
        raise GeotraceError(f"`{arguments.task}` takes {', '.join(sets)}, not {arguments.set}")
    if arguments.photos and (arguments.task == "annotated" or arguments.set in GOLD_SETS):
        raise GeotraceError("--photos does not apply where no picture is read")
    if arguments.figures and arguments.task not in ("solve", "programs"):
        raise GeotraceError(
            "--figures is for solve and programs; to score a file, use --predictions"
        )
    given = arguments.photos or arguments.predictions or arguments.save
    if arguments.task == "retrieval" and (given or arguments.split != "test"):
        raise GeotraceError("retrieval draws its own test figures, and has no predictions file")
    if not arguments.time_limit > 0:
        raise GeotraceError("--time-limit must be above 0")


def _items(arguments: argparse.Namespace) -> Iterator[Item]:
    from geotrace.cli.predictions import photographed
    from geotrace.dataset_builders.problems import SOURCES, read_problems

    generated = SOURCES[arguments.set].generated
    data = "." if generated else arguments.data or os.environ.get("GEOTRACE_DATA")
    if not data:
        raise DataError(f"give the folder that holds {arguments.set}, by --data or GEOTRACE_DATA")
    items = itertools.islice(read_problems(arguments.set, data, arguments.split), arguments.limit)
    return map(photographed, items) if arguments.photos else items


def _retrieve(arguments: argparse.Namespace) -> Outcome:
    from importlib.resources import files

    from geotrace.dataset_builders.problems import GENERATED_COUNT
    from geotrace.modeling.geox.retrieval import POOL
    from geotrace.trainers.geox.recall import measure_recall

    wanted = arguments.limit or GENERATED_COUNT
    model = arguments.gs_former or str(files("geotrace.checkpoints") / "gs-former")
    count = wanted - wanted % POOL
    hits = round(count * measure_recall(model, wanted))
    return [(None, {f"Recall at 1 among {POOL}": float(k < hits)}) for k in range(count)], {}


def _score(arguments: argparse.Namespace) -> Outcome:
    from tqdm import tqdm

    from geotrace.cli.predictions import Predictor, Stored
    from geotrace.figure.files import whole_file

    predict = Stored(arguments.predictions).find if arguments.predictions else Predictor(arguments)
    scored, failures = [], {"missing": 0, "failed": 0}
    with whole_file(arguments.save) if arguments.save else contextlib.nullcontext() as file:
        for item in tqdm(_items(arguments), total=arguments.limit, unit="item", disable=None):
            record = predict(item)
            failures["missing"] += record is None
            failures["failed"] += bool(record and record.get("error"))
            scored.append((item.unseen, _item_scores(arguments.task, record or {}, item)))
            if file and record:
                file.write(json.dumps(record, ensure_ascii=False).encode() + b"\n")
        if not scored:
            raise DataError(f"found no items of {arguments.set}'s {arguments.split} split")
        if failures["missing"] == len(scored):
            wanted = f"{arguments.set}'s {arguments.split} split"
            raise DataError(f"{arguments.predictions}: none of its ids or images is in {wanted}")
    if len(scored) > 1:
        scored[0][1].pop("seconds", None)  # it includes loading the models
    return scored, failures


def _item_scores(task: str, record: dict[str, Any], item: Item) -> dict[str, float]:
    from geotrace.metrics import scoring

    truth = scoring.Reference(
        size=item.picture().size if task == "parse" and item.picture else (0, 0),
        segments=item.segments,
        circles=item.circles,
        caption=item.caption,
        answer=item.answer,
        choices=item.choices,
        numbers=item.numbers,
        proof=item.program if item.answer is None else None,
    )
    if task == "parse" and isinstance(record.get("figure"), dict):
        record = record["figure"]
    try:
        scores = getattr(scoring, str(TASKS[task].scorer))(record, truth)
    except DataError as error:
        raise DataError(f"the prediction for item {item.id}: {error}") from error
    seconds = record.get("seconds")
    return scores | ({"seconds": seconds} if isinstance(seconds, float) else {})


def _conditions(arguments: argparse.Namespace) -> list[str]:
    defaults = argparse.ArgumentParser()
    add_arguments(defaults)
    words = []
    for name in CONDITIONS:
        if (value := getattr(arguments, name)) != defaults.get_default(name):
            text = f"{value:g}" if isinstance(value, float) else str(value)
            words += [f"--{name.replace('_', '-')}", *([] if value is True else [text])]
    return words


def _command(arguments: argparse.Namespace) -> str:
    words = ["geotrace", "evaluate", arguments.task, arguments.set, "--split", arguments.split]
    for name in ("predictions", "figures"):
        if path := getattr(arguments, name):
            words += [f"--{name}", os.path.basename(path)]
    return shlex.join(words + _conditions(arguments))


def _card_result(row: Row, title: str, arguments: argparse.Namespace) -> dict[str, Any]:
    notes = {
        "unseen figures": row.subset == "unseen",
        f"first {arguments.limit}": arguments.limit,
        "simulated photos": arguments.photos,
        "annotated parses": arguments.task == "annotated",
        f"ruler {arguments.ruler or 0:g}": arguments.ruler,
        "GeoX alone": arguments.engine == "geox",
        "without GeoX": arguments.no_geox,
    }
    return {
        "task": TASKS[arguments.task].card_task,
        "dataset": title,
        "split": ", ".join([arguments.split, *(note for note, holds in notes.items() if holds)]),
        "metric": row.metric,
        "value": round(row.value, 1),
        "interval": [row.low, row.high],
        "count": row.count,
        "command": _command(arguments),
    }
