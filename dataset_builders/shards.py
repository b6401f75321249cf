"""Writes a dataset as Parquet shards and a card, in a folder that `load_dataset` reads.

A row depends only on its split and index, so the result is the same for any number of workers,
and a build that was stopped goes on from its last whole shard. Until the last one is written the
shards lie in a hidden folder, where `load_dataset` does not see them.
"""

from __future__ import annotations

import hashlib
import io
import json
import multiprocessing
import os
import shutil
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import cv2
import numpy as np
import pyarrow
import yaml
from PIL import Image
from pyarrow import parquet
from tqdm import tqdm

from geotrace.errors import DataError
from geotrace.figure.files import whole_file, write_whole

VERSION = 1
SHARD_ROWS = 1000
# Rows that are held in memory at once, by the writer and by a streaming reader.
GROUP_ROWS = 100
# The validation and the test split each take this share of a set, up to this many rows.
HELD_OUT, MOST_HELD_OUT = 0.05, 1000
UNFINISHED, FINISHED, PLAN, CARD = ".unfinished", "data", ".plan.json", "README.md"

Row = Callable[[str, int], dict[str, Any] | None]


@dataclass(frozen=True)
class Subset:
    """One configuration of a dataset.

    `features` is a `datasets.Features`, and `splits` gives each split's number of rows.
    `row(split, index)` makes a row, with pictures as PIL images, or None to leave it out. It must
    give the same row every time, and be picklable if there are workers.
    """

    name: str
    features: Any
    splits: Mapping[str, int]
    row: Row


class _Shard(NamedTuple):
    path: Path
    schema: pyarrow.Schema
    row: Row
    split: str
    indices: range


def split_sizes(size: int) -> dict[str, int]:
    """Share a number of rows among the splits.

    >>> split_sizes(200_000)
    {'train': 198000, 'validation': 1000, 'test': 1000}
    """
    held = min(MOST_HELD_OUT, max(1, int(size * HELD_OUT))) if size > 2 else 0
    return {"train": size - 2 * held, "validation": held, "test": held}


def overall_index(splits: Mapping[str, int], split: str, index: int) -> int:
    """A row's place among all the splits, so that no two of them draw the same figure."""
    names = list(splits)
    return index + sum(splits[name] for name in names[: names.index(split)])


def write_dataset(
    folder: str | Path,
    subsets: Sequence[Subset],
    *,
    title: str,
    description: str,
    settings: Mapping[str, Any],
    workers: int = 1,
    overwrite: bool = False,
) -> None:
    """Build a dataset, whose first subset is the default configuration.

    `settings` are the JSON values, such as the seed, that decide the rows. A folder that holds a
    build with other settings is replaced only with `overwrite`, and any other is refused.
    """
    folder = Path(folder)
    plan = {"version": VERSION, "title": title, "settings": dict(settings)}
    plan["splits"] = {subset.name: dict(subset.splits) for subset in subsets}
    if _prepare(folder, json.dumps(plan, sort_keys=True), overwrite):
        return
    staging = folder / UNFINISHED
    shards = {subset.name: list(_shards(staging, subset)) for subset in subsets}
    every = [shard for group in shards.values() for shard in group]
    left = [shard for shard in every if not shard.path.exists()]
    total, to_do = (sum(len(shard.indices) for shard in group) for group in (every, left))
    with tqdm(desc=title, total=total, initial=total - to_do, unit="row", disable=None) as bar:
        if workers > 1 and len(left) > 1:
            _write_in_parallel(left, workers, bar.update)
        else:
            for shard in left:
                _write_shard(shard, bar.update)
    write_whole(folder / CARD, _card(title, description, shards))
    for draft in staging.rglob("*.part"):
        draft.unlink()
    staging.rename(folder / FINISHED)


def _prepare(folder: Path, plan: str, overwrite: bool) -> bool:
    """Make the folder ready to build in. True if this very build is there already."""
    if folder.exists() and not folder.is_dir():
        raise DataError(f"{folder}: a file; name a folder to build in")
    for name in (FINISHED, UNFINISHED):
        stored = folder / name / PLAN
        if not stored.is_file():
            continue
        if not overwrite:
            if stored.read_text() != plan:
                raise DataError(
                    f"{folder}: holds a build with other settings; "
                    "choose another folder, or replace it with --overwrite"
                )
            if name == UNFINISHED or _is_whole(folder):
                return name == FINISHED
            stored.parent.rename(folder / UNFINISHED)
            return False
        (folder / CARD).unlink(missing_ok=True)
        stored.parent.rename(folder / UNFINISHED)
        shutil.rmtree(folder / UNFINISHED)
        break
    else:
        if any(not path.name.startswith(".") for path in folder.glob("*")):
            raise DataError(f"{folder}: holds other files; choose an empty or a new folder")
        shutil.rmtree(folder / UNFINISHED, ignore_errors=True)
    write_whole(folder / UNFINISHED / PLAN, plan)
    return False


def _is_whole(folder: Path) -> bool:
    plan = json.loads((folder / FINISHED / PLAN).read_text())
    sizes = [size for splits in plan["splits"].values() for size in splits.values()]
    wanted = sum(len(range(0, size, SHARD_ROWS)) for size in sizes)
    return (folder / CARD).is_file() and len(list(folder.glob(f"{FINISHED}/*/*.parquet"))) == wanted


def _shards(staging: Path, subset: Subset) -> Iterator[_Shard]:
    for split, size in subset.splits.items():
        starts = range(0, size, SHARD_ROWS)
        for number, start in enumerate(starts):
            path = staging / subset.name / f"{split}-{number:05}-of-{len(starts):05}.parquet"
            indices = range(start, min(size, start + SHARD_ROWS))
            yield _Shard(path, subset.features.arrow_schema, subset.row, split, indices)


def _png(image: Image.Image) -> bytes:
    if image.mode == "L":
        # Line art is runs of white, which run-length coding packs better and three times as fast.
        settings = [cv2.IMWRITE_PNG_STRATEGY, cv2.IMWRITE_PNG_STRATEGY_RLE]
        settings += [cv2.IMWRITE_PNG_FILTER, cv2.IMWRITE_PNG_FILTER_NONE]
        return cv2.imencode(".png", np.asarray(image), settings)[1].tobytes()
    png = io.BytesIO()
    image.save(png, "PNG", compress_level=3)
    return png.getvalue()


def _stored(value: Any) -> Any:
    if isinstance(value, Image.Image):
        return {"bytes": _png(value), "path": None}
    if isinstance(value, dict):
        return {key: _stored(item) for key, item in value.items()}
    return [_stored(item) for item in value] if isinstance(value, list | tuple) else value


def _write_shard(shard: _Shard, advance: Callable[[int], object] | None = None) -> int:
    with whole_file(shard.path) as file, parquet.ParquetWriter(file, shard.schema) as writer:
        for start in range(0, len(shard.indices), GROUP_ROWS):
            indices = shard.indices[start : start + GROUP_ROWS]
            rows = [_stored(row) for index in indices if (row := shard.row(shard.split, index))]
            if rows:
                writer.write_table(pyarrow.Table.from_pylist(rows, shard.schema))
            if advance:
                advance(len(indices))
    return len(shard.indices)


def _end_with_parent() -> None:
    """Keep a worker from living on when the build is killed."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def _write_in_parallel(
    shards: list[_Shard], workers: int, advance: Callable[[int], object]
) -> None:
    context = multiprocessing.get_context("spawn")
    pool = ProcessPoolExecutor(min(workers, len(shards)), context, _end_with_parent)
    try:
        for done in as_completed([pool.submit(_write_shard, shard) for shard in shards]):
            advance(done.result())
    except BrokenProcessPool as error:
        raise DataError("a worker was killed; run the same command again to go on") from error
    finally:
        pool.shutdown(cancel_futures=True)


def _digest(paths: Iterable[Path]) -> str:
    digest = hashlib.sha256()
    for path in paths:
        digest.update(path.read_bytes())
    return digest.hexdigest()[:16]


def _card(title: str, description: str, shards: dict[str, list[_Shard]]) -> str:
    configs: list[dict[str, Any]] = []
    table = ["| configuration | split | rows |", "|---|---|---|"]
    for name, group in shards.items():
        rows = {shard.path: parquet.read_metadata(shard.path).num_rows for shard in group}
        files = []
        for split in dict.fromkeys(shard.split for shard in group):
            paths = [shard.path for shard in group if shard.split == split]
            filled = [path.name for path in paths if rows[path]]
            # `load_dataset` fails on a shard with no rows, so those go unlisted.
            names = [f"{split}-*.parquet"] if len(filled) == len(paths) else filled
            if filled:
                files.append({"split": split, "path": [f"{FINISHED}/{name}/{n}" for n in names]})
                table.append(f"| {name} | {split} | {sum(rows[path] for path in paths):,} |")
        if files:
            default = {} if configs else {"default": True}
            # `load_dataset` caches by the folder's name and this entry, and never looks at the
            # files. Without their digest it would give the rows of an earlier build.
            told = {"description": f"shards {_digest(rows)}", "data_files": files}
            configs.append({"config_name": name, **default, **told})
    if not configs:
        raise DataError(f"{title}: not one row could be made; ask for a larger size")
    metadata = {"pretty_name": title, "license": "mit", "tags": ["geometry"], "configs": configs}
    front = yaml.safe_dump(metadata, sort_keys=False, allow_unicode=True)
    return "\n".join([f"---\n{front}---\n\n# {title}\n", description.strip(), "", *table, ""])
