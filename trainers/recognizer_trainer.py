"""Trains the recogniser on generated crops, and on real ones that it has labelled itself."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import chain, islice
from random import Random
from typing import Any

import numpy as np
import torch
from tqdm import tqdm
from transformers import Trainer, set_seed

from geotrace.dataset_builders.crop_drawing import draw_crop
from geotrace.dataset_builders.crop_labelling import RealCrop, formalgeo_crops, geometry3k_crops
from geotrace.errors import ModelError
from geotrace.modeling.recognizer import COLUMN_FRAMES, RecognizerConfig, RecognizerModel
from geotrace.perception.annotation.recognition import load_recognizer, load_torch_recognizer
from geotrace.processing.recognizer import RecognizerProcessor
from geotrace.shipped import checkpoint
from geotrace.trainers.common import save_half, train_resuming
from geotrace.trainers.recognizer_config import RecognizerTrainingConfig


class Crops(torch.utils.data.Dataset):
    """Crops made on demand, each from its own seed: generated ones, and a share of real ones."""

    def __init__(
        self, size: int, seed: str, real: Sequence[RealCrop] = (), share: float = 0.0
    ) -> None:
        self.size, self.seed, self.real, self.share = size, seed, real, share

    def __len__(self) -> int:
        return self.size

    def __getitem__(self, index: int) -> tuple[np.ndarray, str]:
        random = Random(f"{self.seed} {index}")
        if self.real and random.random() < self.share:
            # Most real crops are one of a few letters, so the longer of two draws is taken.
            draws = random.choices(self.real, k=random.randint(1, 2))
            return max(draws, key=lambda crop: len(crop.spelling)).varied(random)
        return draw_crop(random)


def _folder(config: RecognizerTrainingConfig) -> str | None:
    return None if config.start_from == "shipped" else config.start_from


def _go_on_from(earlier: RecognizerModel, model: RecognizerModel) -> None:
    """Copy an earlier model's weights. Tokens that it lacks start out as unlikely as its rarest."""
    weights = earlier.state_dict()
    for name in ("head.weight", "head.bias"):
        known = weights[name].unflatten(0, (COLUMN_FRAMES, -1))
        grown = model.state_dict()[name].unflatten(0, (COLUMN_FRAMES, -1)).clone()
        grown[:] = known.min() if name == "head.bias" else known[:, 1:].mean(1, keepdim=True)
        grown[:, : known.shape[1]] = known
        weights[name] = grown.flatten(0, 1)
    model.load_state_dict(weights)


def _real_crops(config: RecognizerTrainingConfig) -> list[RealCrop]:
    if config.data is None:
        return []
    if config.start_from is None:
        raise ModelError("real crops are labelled by the recogniser in start_from; give one")
    recognizer = load_recognizer(_folder(config))
    readers = geometry3k_crops, formalgeo_crops
    crops = chain.from_iterable(
        islice(read(config.data, "train", recognizer), config.real_crops) for read in readers
    )
    return list(tqdm(crops, "labelling real crops", unit=" crops"))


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
    if config.start_from:
        folder = _folder(config) or checkpoint("recognizer")
        _go_on_from(load_torch_recognizer(str(folder)).model, model)
    size = config.max_steps * config.train_batch_size * config.gradient_accumulation_steps
    crops = Crops(
        size * config.world_size, str(config.seed), _real_crops(config), config.real_share
    )

    def collate(items: list[tuple[np.ndarray, str]]) -> dict[str, torch.Tensor]:
        return dict(processor([crop for crop, _ in items], text=[text for _, text in items]))

    trainer = Trainer(
        model,
        config,
        data_collator=collate,
        train_dataset=crops,
        eval_dataset=Crops(config.validation_crops, "validation"),
        compute_metrics=_accuracy,
        preprocess_logits_for_metrics=lambda logits, labels: logits.argmax(-1),
    )
    train_resuming(trainer)
    if trainer.is_world_process_zero():
        save_half(model, processor, config.output_dir)
