"""`geotrace evaluate`: score the product, or a file of predictions, on a set."""

from __future__ import annotations

import argparse
import contextlib
import itertools
import json
import os
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from geotrace.cli import conditions, options
from geotrace.cli.build import positive
from geotrace.errors import DataError, GeotraceError

if TYPE_CHECKING:
    from geotrace.dataset_builders.problems import Item
    from geotrace.metrics.report import ReportRow


class ScoredTask(NamedTuple):
    """`scorer` is a function of `metrics.scoring`; `card_task` is its name on a model card."""

    sets: tuple[str, ...]
    scorer: str | None
    card_task: str


class Scored(NamedTuple):
    """One item's scores, the subset that it also counts toward, and its line for --rows."""

    scores: dict[str, float]
    subset: str | None = None
    line: dict[str, Any] | None = None


class Evaluation(NamedTuple):
    """`flaws` counts the items that lacked something, and `input` is what the model was given."""

    scored: list[Scored]
    flaws: dict[str, int]
    input: str


PROBLEM_SETS = ("geometry3k", "geoqa", "formalgeo")
TASKS = {
    "parse": ScoredTask((*PROBLEM_SETS, "sp1", "textbook"), "score_parse", "geometry-parsing"),
    "solve": ScoredTask((*PROBLEM_SETS, "mathvista"), "score_solution", "geometry-solving"),
    "annotated": ScoredTask(PROBLEM_SETS, "score_solution", "geometry-solving"),
    "programs": ScoredTask(
        (*PROBLEM_SETS, *conditions.GOLD_SETS, "mathvista"), "score_beams", "geometry-solving"
    ),
    "retrieval": ScoredTask(("textbook",), None, "image-to-text"),
}
SETS = tuple(dict.fromkeys(name for task in TASKS.values() for name in task.sets))
# What a task takes of the user's own, in place of a set's name.
OWN = {"solve": "a JSON-lines file of problems", "parse": "a folder of figures or a built SP-1"}
# The configuration of a built SP-1 that each generated set stands for.
CONFIGURATIONS = {"sp1": "paper", "textbook": "textbook"}
# Shown only with --details.
DETAILS = ("precision", "recall", "IoU 0.9", "short lines", "long lines")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "task",
        choices=TASKS,
        help="parse: lines, circles and captions; solve: answers from picture and question; "
        "annotated: answers from the set's own formal facts; programs: GeoX's beams, or a set's "
        "gold programs; retrieval: GS-Former's recall of captions, and its own",
    )
    add(
        "set",
        type=lambda name: name.lower() if name.lower() in SETS else name.rstrip("/\\") or name,
        metavar="SET",
        help="; ".join([", ".join(SETS), *(f"for {task}, {own}" for task, own in OWN.items())]),
    )
    add("--data", metavar="PATH", help="the set's folder, zip or file (default: $GEOTRACE_DATA)")
    add("--split", choices=("train", "val", "test"), help="default: test (formalgeo: val)")
    add("--limit", type=positive, metavar="N", help="only the first N items")
    add("--photos", action="store_true", help="turn the pictures into simulated phone photos")
    add("--predictions", metavar="FILE", help="score this JSON-lines file, and run no model")
    add("--save", metavar="FILE", help="write the predictions to this file")
    add("--figures", metavar="FILE", help="solve from the figures of an earlier --save")
    add("--parser", metavar="ID_OR_FOLDER", help="the parser to use; `shipped` names the default")
    add("--ruler", type=float, choices=(4, 8, 10, 12, float("inf")), help="the longest stroke")
    add("--engine", choices=("auto", "geox"), default="auto", help="as for `geotrace solve`")
    add("--geox", metavar="ID_OR_FOLDER", help="another GeoX; programs: or any image-text model")
    options.add_reader(parser)
    add("--gs-former", metavar="ID_OR_FOLDER", help="in place of the shipped GS-Former")
    add("--no-geox", action="store_true", help="solve without GeoX")
    add("--time-limit", type=float, default=10.0, metavar="SECONDS", help="for each problem")
    add("--details", action="store_true", help="also precision, recall, short and long lines")
    add("--rows", action="store_true", help="also print each item's own result")
    add("--json", action="store_true", help="print every result as one JSON object")
    add("--record", metavar="FOLDER", help="add the results to this checkpoint's results.json")


def run(arguments: argparse.Namespace) -> None:
    from geotrace.metrics import report

    title = _check(arguments)
    outcome = (_retrieve if arguments.task == "retrieval" else _score)(arguments)
    scored = outcome.scored
    rows = report.summarize([item.scores for item in scored])
    for subset in dict.fromkeys(item.subset for item in scored if item.subset):
        members = [item.scores for item in scored if item.subset == subset]
        if subset != "unseen" or len(members) < len(scored):
            rows += report.summarize(members, f"set {subset}" if subset == "all" else subset)
    if not any(row.unit == "%" for row in rows):
        raise DataError(f"{title} as given has no labels for `{arguments.task}` to score")
    shown = [r for r in rows if arguments.details or not any(d in r.metric for d in DETAILS)]
    lines = [item.line for item in scored if item.line and arguments.rows]
    if arguments.json:
        head = {"version": report.VERSION, "command": conditions.command(arguments)}
        about = {"dataset": title, "split": arguments.split, "input": outcome.input}
        results = {"items": len(scored), **outcome.flaws, "results": [vars(row) for row in rows]}
        listed = {"rows": lines} if arguments.rows else {}
        print(json.dumps({**head, **about, **results, **listed}, ensure_ascii=False))
    else:
        for line in lines:
            print(json.dumps(line, ensure_ascii=False))
        flaws = "".join(f", {count} {kind}" for kind, count in outcome.flaws.items() if count)
        print(f"{', '.join(filter(None, [title, arguments.split]))}: {len(scored)} items{flaws}")
        print(f"From {outcome.input}. Percentages, with 95% intervals")
        print(report.as_table(shown))
    if arguments.record:
        rated = [row for row in shown if row.unit == "%"]
        results_ = [_card_result(row, title, outcome.input, arguments) for row in rated]
        report.record(arguments.record, results_)


def _check(arguments: argparse.Namespace) -> str:
    """Refuse what cannot be measured as asked, settle the split, and give the set's title."""
    from geotrace.dataset_builders.own_data import is_built
    from geotrace.dataset_builders.problems import SOURCES

    task, name = arguments.task, arguments.set
    is_own = name not in SETS and task in OWN and os.path.exists(name)
    if name not in TASKS[task].sets and not (is_own and os.path.isdir(name) == (task == "parse")):
        taken = ", ".join([*TASKS[task].sets, *([f"or {OWN[task]}"] if task in OWN else [])])
        raise GeotraceError(f"`{task}` takes {taken}; {name} is none of these")
    if not arguments.time_limit > 0:
        raise GeotraceError("--time-limit must be above 0")
    conditions.refuse_idle_options(arguments)
    conditions.refuse_another_models_record(arguments)
    if arguments.data == os.environ.get("GEOTRACE_DATA"):
        arguments.data = None
    if is_own or SOURCES[name].generated:
        takes_build = not is_own and task == "parse"
        if arguments.data and not (takes_build and is_built(Path(arguments.data))):
            cause = f"{arguments.data} is no built SP-1" if takes_build else f"{name} needs none"
            raise GeotraceError(f"--data does not apply: {cause}")
    if is_own and not is_built(Path(name)):
        if arguments.split:
            raise GeotraceError(f"--split does not apply: {name} has no splits")
    else:
        arguments.split = arguments.split or ("test" if is_own else SOURCES[name].splits[-1])
    if task == "retrieval" and arguments.split != "test":
        raise GeotraceError("--split does not apply: `retrieval` draws its own test figures")
    return Path(name).resolve().name if is_own else SOURCES[name].title


def _items(arguments: argparse.Namespace) -> Iterable[Item]:
    from geotrace.dataset_builders.own_data import LabelledFigures, read_problem_file
    from geotrace.dataset_builders.problems import SOURCES, read_problems

    name, split = arguments.set, arguments.split
    if name not in SETS and arguments.task == "solve":
        return read_problem_file(Path(name))
    if name not in SETS:
        return LabelledFigures(Path(name), split).items()
    if SOURCES[name].generated and arguments.data:
        return LabelledFigures(Path(arguments.data), split, CONFIGURATIONS[name]).items()
    data = "." if SOURCES[name].generated else arguments.data or os.environ.get("GEOTRACE_DATA")
    if not data:
        raise DataError(f"give the folder that holds {name}, by --data or GEOTRACE_DATA")
    return read_problems(name, data, split)


def _chosen_items(arguments: argparse.Namespace) -> Iterable[Item]:
    from geotrace.cli.predictions import photographed

    items: Iterable[Item] = itertools.islice(_items(arguments), arguments.limit)
    if arguments.task != "parse":  # whose items always have pictures, and may be slow to make
        items = list(items)
        for name in ("parser", "ruler", "photos"):
            if getattr(arguments, name) and not any(item.picture for item in items):
                raise GeotraceError(f"--{name} does not apply: none of the items has a picture")
    return map(photographed, items) if arguments.photos else items


def _retrieve(arguments: argparse.Namespace) -> Evaluation:
    from geotrace.dataset_builders.problems import GENERATED_COUNT
    from geotrace.modeling.geox.retrieval import POOL
    from geotrace.shipped import checkpoint
    from geotrace.trainers.geox.alignment_scores import score_alignment

    name = arguments.gs_former or checkpoint("gs-former")
    scored = [*map(Scored, score_alignment(name, arguments.limit or GENERATED_COUNT))]
    return Evaluation(scored, {}, f"the picture, and for recall {POOL} captions")


def _score(arguments: argparse.Namespace) -> Evaluation:
    from tqdm import tqdm

    from geotrace.cli.predictions import Predictor, Stored
    from geotrace.figure.files import whole_file

    items = _chosen_items(arguments)
    source = Stored(arguments.predictions) if arguments.predictions else Predictor(arguments)
    scored, flaws, unpictured = [], {"missing": 0, "failed": 0}, 0
    with whole_file(arguments.save) if arguments.save else contextlib.nullcontext() as file:
        for item in tqdm(items, total=arguments.limit, unit="item", disable=None):
            record = source.find(item)
            flaws["missing"] += record is None
            flaws["failed"] += bool(record and record.get("error"))
            unpictured += item.picture is None
            scored.append(_scored(arguments, record or {}, item))
            if file and record:
                file.write(json.dumps(record, ensure_ascii=False).encode() + b"\n")
        wanted = f"{arguments.set}'s {arguments.split} split" if arguments.split else arguments.set
        if not scored:
            raise DataError(f"found no items of {wanted}")
        if flaws["missing"] == len(scored):
            raise DataError(f"{arguments.predictions}: none of its ids or images is in {wanted}")
    if len(scored) > 1:
        scored[0].scores.pop("seconds", None)  # it includes loading the models
    given = source.input
    if unpictured and not (arguments.predictions or conditions.is_gold(arguments)):
        given += f" ({unpictured} of {len(scored)} with no picture)"
    return Evaluation(scored, flaws, given)


def _scored(arguments: argparse.Namespace, record: dict[str, Any], item: Item) -> Scored:
    from geotrace.metrics import scoring

    task = arguments.task
    truth = scoring.Reference(
        size=item.picture().size if task == "parse" and item.picture else (0, 0),
        segments=item.segments,
        circles=item.circles,
        caption=item.caption,
        answer=item.answer,
        choices=item.choices,
        numbers=item.numbers,
        proof=item.program if item.wants_proof else None,
        tolerance=item.tolerance,
        wants_proof=item.wants_proof,
    )
    if task == "parse" and isinstance(record.get("figure"), dict):
        record = record["figure"]
    is_own = task == "solve" and arguments.set not in SETS
    scorer = scoring.score_own_problem if is_own else getattr(scoring, str(TASKS[task].scorer))
    try:
        scores = scorer(record, truth)
    except DataError as error:
        raise DataError(f"the prediction for item {item.id}: {error}") from error
    told: dict[str, Any] = {
        key: record[key] for key in ("answer", "status", "reason", "error") if key in record
    }
    keyed = {} if task == "parse" else {"key": item.answer}
    line: dict[str, Any] = {"id": item.id, **keyed, **told, "scores": dict(scores)}
    if isinstance(seconds := record.get("seconds"), float):
        scores["seconds"] = seconds
    return Scored(scores, "unseen" if item.unseen else item.subset, line)


def _card_result(
    row: ReportRow, title: str, given: str, arguments: argparse.Namespace
) -> dict[str, Any]:
    notes: dict[str, object] = {
        arguments.split or "all": True,
        "unseen figures" if row.subset == "unseen" else row.subset: row.subset != "all",
        f"first {arguments.limit}": arguments.limit,
        "simulated photos": arguments.photos,
        "annotated parses": arguments.task == "annotated",
        f"ruler {arguments.ruler or 0:g}": arguments.ruler,
        "GeoX alone": arguments.engine == "geox" and arguments.task == "solve",
        "with a parser": arguments.parser and arguments.task == "programs",
        "with a reader": arguments.reader,
        "without GeoX": arguments.no_geox,
    }
    return {
        "task": TASKS[arguments.task].card_task,
        "dataset": title,
        "split": ", ".join(note for note, holds in notes.items() if holds),
        "input": given,
        "metric": row.metric,
        "value": round(row.value, 1),
        "interval": [row.low, row.high],
        "count": row.count,
        "command": conditions.command(arguments),
    }
