"""After tuning: GeoX learns from the results of its own programs, through TRL's `GRPOTrainer`."""

from __future__ import annotations

from typing import Any

import datasets
from trl import GRPOTrainer

import geotrace.auto_classes  # noqa: F401
from geotrace.errors import DataError, ModelError
from geotrace.modeling.geox import GeoXForConditionalGeneration
from geotrace.modeling.geox.loading import load, load_model
from geotrace.processing.geox import GeoXProcessor
from geotrace.trainers.geox.data import check_own_numbers, load_splits
from geotrace.trainers.geox.grpo_config import PROGRAM_REWARDS, GRPOTrainingConfig
from geotrace.trainers.geox.running import freeze, run


def _prompted(rows: Any, processor: GeoXProcessor) -> Any:
    """The rows that have a picture and an answer, with the prompts that the model was tuned on."""
    usable = (i for i, row in enumerate(rows) if row["image"] and row["answer"] is not None)
    rows = rows.select(list(usable))
    if not len(rows):
        raise DataError("no row has a picture and an answer, so there is nothing to reward")
    shown = ["question", "sketch"] if processor.use_sketch else ["question"]
    texts = zip(*(rows[name][:] for name in shown), strict=True)
    prompts = [[{"role": "user", "content": "\n".join(filter(None, text))}] for text in texts]
    return rows.add_column("prompt", prompts).cast_column("image", datasets.Image())


def train(config: GRPOTrainingConfig) -> None:
    """Run the stage that a recipe describes."""
    if not config.start_from:
        raise ModelError("grpo needs `start_from`: a tuned GeoX")
    name = config.start_from
    model = load_model(GeoXForConditionalGeneration, name)
    processor = load(GeoXProcessor.from_pretrained, name)
    if processor.brief:
        raise ModelError(f"{name}: reads briefs; grpo needs a GeoX that reads the question")
    # The sampler's noise would give a program one likelihood when drawn, and another when scored.
    freeze(model.gs_former)
    splits = load_splits(config, ["image", "question", "sketch", "numbers", "answer"])
    if processor.plain:
        check_own_numbers(splits[0], config)
    rows, validation = (split and _prompted(split, processor) for split in splits)
    trainer = GRPOTrainer(
        model,
        [PROGRAM_REWARDS[reward] for reward in config.rewards],
        config,
        train_dataset=rows,
        eval_dataset=validation,
        processing_class=processor,
    )
    run(trainer, lambda: load_model(GeoXForConditionalGeneration, name))
