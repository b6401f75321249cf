"""A stage's rows, and their pictures as tensors."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import datasets
import torch
from torch import Tensor

from geotrace.dataset_builders.geox.native import native_dataset
from geotrace.errors import DataError
from geotrace.processing.geox.numbers import numbers_in
from geotrace.trainers.geox.arguments import StageArguments


def load_splits(config: StageArguments, columns: Sequence[str]) -> tuple[Any, Any]:
    """The training rows and the validation rows, or None. Pictures are left undecoded."""
    if not config.dataset:
        raise DataError("the recipe names no dataset; make one with `geotrace build`")
    if config.dataset_format:
        train, validation = (
            native_dataset(config.dataset_format, path, config.image_folder) if path else None
            for path in (config.dataset, config.eval_dataset)
        )
    else:
        name = config.dataset
        if not Path(name).exists() and (
            name.count("/") != 1 or name.startswith((".", "/", "runs/"))
        ):
            raise DataError(f"{name}: no such folder; make it with `geotrace build`")
        try:
            splits = datasets.load_dataset(config.dataset, config.dataset_config)
        except (OSError, ValueError) as error:
            cause = "no dataset in it" if Path(config.dataset).exists() else "no such dataset"
            raise DataError(f"{config.dataset}: {cause}; make it with `geotrace build`") from error
        train, validation = splits.get("train"), splits.get("validation")
    train, validation = (_select(rows, config, columns) for rows in (train, validation))
    if train is None:
        raise DataError(f"{config.dataset}: no rows to train on")
    if validation is not None and len(validation) > config.max_eval_rows:
        validation = validation.shuffle(0, keep_in_memory=True).take(config.max_eval_rows)
    return train, validation


def _select(rows: Any, config: StageArguments, columns: Sequence[str]) -> Any:
    if rows is None:
        return None
    needed = [*columns, "source"] if config.sources else columns
    if missing := [name for name in needed if name not in rows.column_names]:
        raise DataError(f"{config.dataset}: this stage needs the column {missing[0]}")
    if config.sources:
        sources = rows["source"][:]
        rows = rows.select([i for i, source in enumerate(sources) if source in config.sources])
    rows = rows.select_columns(list(columns))
    if "image" in columns:
        rows = rows.cast_column("image", datasets.Image(decode=False))
    return rows if len(rows) else None


def check_own_numbers(rows: Any, config: StageArguments) -> None:
    """Refuse, for a `plain` GeoX, rows whose programs count other numbers than the question's."""
    for question, numbers in zip(rows["question"][:], rows["numbers"][:], strict=True):
        if numbers and tuple(numbers) != numbers_in(question):
            raise DataError(
                f"{config.dataset}: its numbers are not the questions' own, in order; "
                "a plain GeoX needs a set like that of `geotrace build questions`"
            )


def with_lengths(
    rows: Any, columns: Sequence[str], config: Any, words: Callable[[str], list[str]] = str.split
) -> Any:
    """The rows with the count of their texts' words, by which batches can be grouped."""
    if rows is None:
        return None
    texts = zip(*(rows[name][:] for name in columns), strict=True)
    lengths = [sum(len(words(text)) for text in row if text) for row in texts]
    return rows.add_column(config.length_column_name, lengths)


class Pictures:
    """Turns undecoded pictures into a batch of pixels, or of what a `frozen` network makes of
    them. With `cache`, each picture is worked on once."""

    def __init__(
        self, image_processor: Any, cache: bool, frozen: Callable[[Tensor], Tensor] | None = None
    ) -> None:
        self._image_processor = image_processor
        self._frozen = frozen
        self._cache: dict[bytes, Tensor] | None = {} if cache else None

    def __call__(self, images: Sequence[dict[str, Any] | None]) -> Tensor:
        files = [(image["bytes"] or image["path"]) if image else None for image in images]
        if self._cache is None:
            return self._convert(files)
        keys = [_key(file) for file in files]
        new = {key: file for key, file in zip(keys, files, strict=True) if key not in self._cache}
        if new:
            self._cache.update(zip(new, self._convert([*new.values()]).half().cpu(), strict=True))
        return torch.stack([self._cache[key] for key in keys]).float()

    def _convert(self, files: list[Any]) -> Tensor:
        pixels = self._image_processor(files)["pixel_values"]
        with torch.no_grad():
            return pixels if self._frozen is None else self._frozen(pixels)


def _key(file: bytes | str | None) -> bytes:
    return hashlib.sha1(file if isinstance(file, bytes) else str(file).encode()).digest()


def output_of(network: Any) -> Callable[[Tensor], Tensor]:
    """A frozen network as a function of pixels."""
    return lambda pixels: network.eval()(pixels.to(network.device)).last_hidden_state
