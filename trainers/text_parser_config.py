"""Settings for fine-tuning an image-text-to-text model to write stroke text."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from trl import SFTConfig

from geotrace.trainers.common import PortableArguments


@dataclass
class TextParserTrainingConfig(PortableArguments, SFTConfig):
    """`SFTConfig`, and:

    Attributes:
        model: the Hub id or folder to start from.
        processor_settings: overrides for its processor, such as a smaller picture size.
        data: `paper` or `textbook`, to draw figures as they are needed; a folder or Hub id that
            `geotrace build sp1` wrote; or a JSON file in the Slow Perception authors' format.
        data_config: which configuration of a built set to use.
        train_size, eval_size: the most figures to train and to validate on.
        ruler: the longest stroke, in a frame 20 units wide; `inf` gives only the ends.
        margin: the white border, as a share of the side of the picture made square.
        augment: jitter colour and light, and add Gaussian noise.
        freeze_encoder: leave the vision encoder as it is.
        lora_rank: train LoRA adapters of this rank; 0 trains the weights themselves.
        max_new_tokens: the longest stroke text that the trained parser may write.
    """

    model: str = "HuggingFaceTB/SmolVLM-256M-Instruct"
    processor_settings: dict[str, Any] = field(default_factory=dict)
    data: str = "paper"
    data_config: str | None = None
    train_size: int = 200_000
    eval_size: int = 120
    ruler: float = 4.0
    margin: float = 0.2
    augment: bool = True
    freeze_encoder: bool = False
    lora_rank: int = 0
    max_new_tokens: int = 1500
    max_length: int | None = None

    def __post_init__(self) -> None:
        if not self.ruler > 0 or self.train_size < 1:
            raise ValueError("ruler and train_size must be above 0")
        if min(self.margin, self.lora_rank, self.eval_size) < 0:
            raise ValueError("margin, lora_rank and eval_size cannot be negative")
        if self.max_length is not None:
            raise ValueError("max_length must stay unset: a cut stroke text teaches a wrong figure")
        super().__post_init__()
