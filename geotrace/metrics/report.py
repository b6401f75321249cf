"""Turns the scores of single items into means with intervals, as a table or as stored results."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from geotrace.errors import DataError
from geotrace.figure.files import write_whole

VERSION = 1
RESAMPLES = 2000
# An item's running time goes under this name. It is summed up by percentiles, not by a mean.
SECONDS = "seconds"
# Counted, and not averaged: one among hundreds must show.
WRONG_VERIFIED = "Wrong verified answers"
PERCENTILES = {"Median time": 50, "95th percentile time": 95}

Scores = Mapping[str, float]


@dataclass(frozen=True)
class ReportRow:
    """A measured figure, with its 95% interval, over the `count` items that it applies to."""

    metric: str
    subset: str
    value: float
    low: float | None
    high: float | None
    count: int
    unit: str = "%"

    def __str__(self) -> str:
        if self.low is None or self.high is None:
            return f"{self.value:5.0f} {self.unit}".rstrip()
        return f"{self.value:5.1f} ({self.low:.1f}–{self.high:.1f}), n = {self.count}"


def bootstrap(values: Sequence[float]) -> tuple[float, float]:
    """The 95% percentile-bootstrap interval of the mean. It is the same on every run."""
    generator, data = np.random.default_rng(0), np.asarray(values, float)
    means = [data[generator.integers(len(data), size=len(data))].mean() for _ in range(RESAMPLES)]
    low, high = np.percentile(means, [2.5, 97.5])
    return float(low), float(high)


def summarize(items: Sequence[Scores], subset: str = "all") -> list[ReportRow]:
    """A row for each metric. An item counts only toward the metrics that it has."""
    rows = []
    for metric in dict.fromkeys(name for item in sorted(items, key=len)[::-1] for name in item):
        if metric == WRONG_VERIFIED:
            total = sum(item.get(metric, 0) for item in items)
            rows.append(ReportRow(metric, subset, total, None, None, len(items), ""))
        elif metric != SECONDS:
            values = [100 * item[metric] for item in items if metric in item]
            mean, low, high = (round(float(x), 2) for x in (np.mean(values), *bootstrap(values)))
            rows.append(ReportRow(metric, subset, mean, low, high, len(values)))
    if times := [1000 * item[SECONDS] for item in items if SECONDS in item]:
        rows += [
            ReportRow(
                name, subset, round(float(np.percentile(times, q)), 1), None, None, len(times), "ms"
            )
            for name, q in PERCENTILES.items()
        ]
    return rows


def as_table(rows: Sequence[ReportRow]) -> str:
    """Metrics down, subsets across."""
    cells = {(row.metric, row.subset): str(row) for row in rows}
    subsets = list(dict.fromkeys(row.subset for row in rows))
    table = [["", *subsets]] + [
        [metric, *(cells.get((metric, subset), "") for subset in subsets)]
        for metric in dict.fromkeys(row.metric for row in rows)
    ]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    return "\n".join("   ".join(map(str.ljust, line, widths)).rstrip() for line in table)


def record(folder: str | Path, results: Sequence[dict[str, Any]]) -> None:
    """Add results to a checkpoint's `results.json`, in place of earlier ones of the same thing."""
    path = Path(folder) / "results.json"

    def key(result: dict[str, Any]) -> tuple[str, ...]:
        return result["dataset"], result["split"], result["metric"]

    try:
        stored: dict[str, Any] = (
            json.loads(path.read_bytes()) if path.exists() else {"version": VERSION, "results": []}
        )
        if stored["version"] != VERSION:
            raise DataError(f"{path}: version {stored['version']} needs a newer geotrace")
        merged = {key(result): result for result in [*stored["results"], *results]}
    except (ValueError, KeyError, TypeError) as error:
        raise DataError(f"{path}: not a results file; move it away to start a new one") from error
    content = {"version": VERSION, "results": list(merged.values())}
    write_whole(path, json.dumps(content, indent=2, ensure_ascii=False) + "\n")
