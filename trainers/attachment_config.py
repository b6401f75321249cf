"""The attachment scorer's training settings."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass
class AttachmentTrainingConfig:
    """`data` is the folder of the public sets; without it only generated figures are used.
    `recognizer` is the folder of the one that reads the measures, by default the shipped one."""

    output_dir: str = "runs/attachment"
    data: str | None = None
    recognizer: str | None = None
    generated_figures: int = 1500
    hidden_size: int = 48
    max_steps: int = 1500
    batch_size: int = 256
    learning_rate: float = 1e-2
    weight_decay: float = 0.1
    seed: int = 0
