"""Trains the recogniser on generated crops."""

from __future__ import annotations

from random import Random
from typing import Any

import numpy as np
import torch
from transformers import Trainer, set_seed

from geotrace.dataset_builders.crop_drawing import draw_crop
from geotrace.modeling.recognizer import RecognizerConfig, RecognizerModel
from geotrace.processing.recognizer import RecognizerProcessor
from geotrace.trainers.common import save_half, train_resuming
from geotrace.trainers.recognizer_config import RecognizerTrainingConfig


class Crops(torch.utils.data.Dataset):
    """Crops made on demand, each from its own seed."""

    def __init__(self, size: int, seed: str) -> None:
        self.size, self.seed = size, seed

    def __len__(self) -> int:
        return self.size

    def __getitem__(self, index: int) -> tuple[np.ndarray, str]:
        return draw_crop(Random(f"{self.seed} {index}"))


def _accuracy(evaluation: Any) -> dict[str, float]:
    right = 0
    for path, labels in zip(evaluation.predictions, evaluation.label_ids, strict=True):
        read = path[(np.diff(path, prepend=0) != 0) & (path > 0)]
        right += np.array_equal(read, labels[labels > 0])
    return {"accuracy": right / len(evaluation.label_ids)}


def train(config: RecognizerTrainingConfig) -> None:
    set_seed(config.seed)
    processor = RecognizerProcessor()
    model = RecognizerModel(RecognizerConfig(vocab_size=len(processor.vocabulary)))

    def collate(items: list[tuple[np.ndarray, str]]) -> dict[str, torch.Tensor]:
        return dict(processor([crop for crop, _ in items], text=[text for _, text in items]))

    trainer = Trainer(
        model,
        config,
        data_collator=collate,
        train_dataset=Crops(config.max_steps * config.train_batch_size, str(config.seed)),
        eval_dataset=Crops(config.validation_crops, "validation"),
        compute_metrics=_accuracy,
        preprocess_logits_for_metrics=lambda logits, labels: logits.argmax(-1),
    )
    train_resuming(trainer)
    if trainer.is_world_process_zero():
        save_half(model, processor, config.output_dir)
