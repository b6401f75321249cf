"""The text parser's examples: a padded picture and its stroke text, from any source of figures."""

from __future__ import annotations

import json
import random
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from datasets import Dataset, load_dataset
from PIL import Image, ImageEnhance

from geotrace.dataset_builders.problems import GENERATED_SEEDS
from geotrace.dataset_builders.sp1 import CONFIGURATIONS
from geotrace.errors import DataError
from geotrace.figure.strokes import read_strokes, write_strokes
from geotrace.figure.trace import Trace
from geotrace.metrics.scoring import circles_of, segments_of
from geotrace.processing.loading import load_image
from geotrace.processing.text_parser import pad_picture
from geotrace.trainers.text_parser_config import TextParserTrainingConfig

# Brightness, contrast and colour each vary by this share; noise is in grey levels.
JITTER, MOST_NOISE = 0.25, 8.0

Figures = Callable[[int], tuple[Image.Image, Trace]]


def load_examples(config: TextParserTrainingConfig) -> tuple[Dataset, Dataset | None]:
    """The training and the validation set. Each row is made when it is read."""
    (train, train_count), (held, held_count) = _sources(config)

    def examples(figures: Figures, count: int, augment: bool) -> Dataset:
        transform = partial(_examples, figures, config.ruler, config.margin, augment)
        return Dataset.from_dict({"index": range(count)}).with_transform(transform)

    held_count = min(held_count, config.eval_size)
    return (
        examples(train, min(train_count, config.train_size), config.augment),
        examples(held, held_count, False) if held_count else None,
    )


def _sources(config: TextParserTrainingConfig) -> list[tuple[Figures, int]]:
    if config.data in CONFIGURATIONS:
        return [
            (partial(_drawn, config.data, GENERATED_SEEDS["train"]), config.train_size),
            (partial(_drawn, config.data, GENERATED_SEEDS["val"]), config.eval_size),
        ]
    if config.data.lower().endswith(".json"):
        path = Path(config.data)
        try:
            rows = [
                (path.parent / row["image"], row["conversations"][-1]["value"])
                for row in json.loads(path.read_bytes())
            ]
        except (ValueError, LookupError, TypeError) as error:
            raise DataError(f"{path}: not a JSON list of images with conversations") from error
        if not rows:
            raise DataError(f"{path}: holds no figures")
        held = min(config.eval_size, len(rows) // 10)
        return [(partial(_written, part), len(part)) for part in (rows[held:], rows[:held])]
    try:
        splits = load_dataset(config.data, config.data_config)
    except (OSError, ValueError) as error:
        cause = str(error).splitlines()[0]
        raise DataError(f"{config.data}: not paper, textbook or a built set: {cause}") from error
    if "train" not in splits or not {"image", "segments", "circles"} <= set(
        splits["train"].features
    ):
        raise DataError(f"{config.data}: needs a train split with image, segments and circles")
    return [
        (partial(_stored, rows), len(rows))
        for rows in (splits["train"], splits.get("validation", []))
    ]


def _drawn(name: str, seed: int, index: int) -> tuple[Image.Image, Trace]:
    sample = CONFIGURATIONS[name](seed, index)
    return sample.image, sample.trace


def _written(rows: list[tuple[Path, str]], index: int) -> tuple[Image.Image, Trace]:
    image = load_image(rows[index][0])
    return image, read_strokes(rows[index][1], image.size)


def _stored(rows: Dataset, index: int) -> tuple[Image.Image, Trace]:
    row = rows[index]
    return row["image"], Trace(
        tuple(segments_of(row["segments"])), tuple(circles_of(row["circles"]))
    )


def _examples(
    figures: Figures, ruler: float, margin: float, augment: bool, batch: dict[str, list[int]]
) -> dict[str, list[Any]]:
    pictures, texts = [], []
    for image, trace in map(figures, batch["index"]):
        picture, move = pad_picture(image, margin)
        moved = move.trace(trace)
        pictures.append(_jittered(picture) if augment else picture)
        texts.append(write_strokes(moved.segments, moved.circles, picture.size, ruler))
    return {"image": pictures, "strokes": texts}


def _jittered(picture: Image.Image) -> Image.Image:
    # The trainer seeds `random`, and restores it when a run resumes.
    for quality in (ImageEnhance.Brightness, ImageEnhance.Contrast, ImageEnhance.Color):
        picture = quality(picture).enhance(1 + random.uniform(-JITTER, JITTER))
    pixels = np.asarray(picture)
    noise = np.random.default_rng(random.getrandbits(32)).standard_normal(pixels.shape, np.float32)
    noisy = pixels + noise * random.uniform(0, MOST_NOISE)
    return Image.fromarray(noisy.clip(0, 255).astype(np.uint8))
