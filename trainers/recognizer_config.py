"""The recogniser's training settings."""

from __future__ import annotations

from dataclasses import dataclass

from transformers import TrainingArguments

from geotrace.trainers.common import PortableArguments


@dataclass
class RecognizerTrainingConfig(PortableArguments, TrainingArguments):
    """`start_from` is a recogniser to go on from, or `shipped`. With `data`, the folder of the
    public sets, it first labels their training crops, and those make up `real_share` of every
    batch. It labels at most `real_crops` from each set."""

    start_from: str | None = None
    data: str | None = None
    real_share: float = 0.35
    real_crops: int = 12_000
    validation_crops: int = 1000
