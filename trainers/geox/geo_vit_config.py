"""The settings of Geo-ViT's masked auto-encoding."""

from __future__ import annotations

from dataclasses import dataclass

from transformers import TrainingArguments

from geotrace.trainers.geox.arguments import PictureStageArguments


@dataclass
class GeoViTTrainingConfig(PictureStageArguments, TrainingArguments):
    """`start_from` is a ViT-MAE or a Geo-ViT. Any dataset with an `image` column serves."""

    prediction_loss_only: bool = True
