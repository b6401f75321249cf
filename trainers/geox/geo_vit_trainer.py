"""Stage 1 for the picture: Geo-ViT learns to redraw the hidden three quarters of a diagram."""

from __future__ import annotations

import string
from typing import Any

import torch
from transformers import Trainer, set_seed

from geotrace.modeling.geox import GeoViTConfig, GeoViTForPreTraining
from geotrace.modeling.geox.geo_vit import LETTER_CLASSES
from geotrace.modeling.geox.loading import load, load_model, type_of
from geotrace.processing.geox import GeoViTImageProcessor
from geotrace.processing.geox.captions import links_of
from geotrace.trainers.geox.data import Pictures, load_splits
from geotrace.trainers.geox.geo_vit_config import GeoViTTrainingConfig
from geotrace.trainers.geox.running import run


class GeoViTTrainer(Trainer):
    """Trains on rows of an undecoded `image` and, as the model needs, `letters` and `caption`."""

    def __init__(self, args: GeoViTTrainingConfig, processing_class: Any, **kwargs: Any) -> None:
        self._pictures = Pictures(processing_class, args.cache_pictures)
        super().__init__(
            args=args, processing_class=processing_class, data_collator=self._collate, **kwargs
        )

    def _collate(self, rows: list[dict[str, Any]]) -> dict[str, Any]:
        batch = {"pixel_values": self._pictures([row["image"] for row in rows])}
        if "letters" in rows[0]:
            side = self.model.config.image_size // self.model.config.patch_size
            batch["letters"] = torch.tensor([_by_patch(row["letters"], side) for row in rows])
        if "caption" in rows[0]:
            pairs = zip(batch["letters"], rows, strict=True)
            batch["joins"] = torch.stack([_joins(each, row["caption"]) for each, row in pairs])
        return batch


def _joins(letters: torch.Tensor, caption: str) -> torch.Tensor:
    """For each two patches with labels, whether the caption has a line through both."""
    joined = torch.full((LETTER_CLASSES, LETTER_CLASSES), -100, dtype=torch.int8)
    joined[1:, 1:] = torch.from_numpy(links_of(caption) > 0)
    joined.fill_diagonal_(-100)
    known = letters.clamp(min=0)
    return joined[known[:, None], known]


def _by_patch(letters: list[dict[str, Any]] | None, side: int) -> list[int]:
    classes = [-100 if letters is None else 0] * side**2
    for label in letters or ():
        row, column = (min(max(int(label[axis] * side), 0), side - 1) for axis in "yx")
        classes[row * side + column] = string.ascii_uppercase.find(label["letter"]) + 1
    return classes


def load_geo_vit(name: str) -> GeoViTForPreTraining:
    """A Geo-ViT from a checkpoint of its own or of ViT-MAE."""
    if type_of(name) == GeoViTConfig.model_type:
        return load_model(GeoViTForPreTraining, name)
    return load(GeoViTForPreTraining.from_vit_mae, name)


def train(config: GeoViTTrainingConfig) -> None:
    """Run the stage that a recipe describes."""

    def build() -> GeoViTForPreTraining:
        set_seed(config.seed)
        if config.start_from:
            return load_geo_vit(config.start_from)
        return GeoViTForPreTraining(GeoViTConfig(**config.model or {}))

    model = build()
    columns = ["image", "letters"] if model.config.letter_share else ["image"]
    if model.config.letter_share and model.config.joins_weight:
        columns.append("caption")
    rows, validation = load_splits(config, columns)
    processor = GeoViTImageProcessor.for_encoder(model.config)
    trainer = GeoViTTrainer(
        config, processor, model=model, train_dataset=rows, eval_dataset=validation
    )
    run(trainer, build)
