"""Settings for training the stroke writer."""

from __future__ import annotations

from dataclasses import dataclass

from geotrace.trainers.text_parser_config import TextParserTrainingConfig


@dataclass
class StrokeWriterTrainingConfig(TextParserTrainingConfig):
    """The text parser's settings, for a new decoder on a frozen encoder.

    Attributes:
        model: the slow-perception parser whose encoder it takes, or `shipped`.
        decoder: settings of `StrokeWriterConfig`.
    """

    model: str = "shipped"
    decoder: dict | None = None
    freeze_encoder: bool = True

    def __post_init__(self) -> None:
        if self.lora_rank or not self.freeze_encoder:
            raise ValueError("the stroke writer trains its whole decoder, and never its encoder")
        super().__post_init__()
