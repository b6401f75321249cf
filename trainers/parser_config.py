"""The settings of a parser's training run."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from trl import SFTConfig

from geotrace.figure.strokes import RULERS
from geotrace.trainers.common import PortableArguments


@dataclass
class ParserTrainingConfig(PortableArguments, SFTConfig):
    """`SFTConfig`'s fields, and:

    Args:
        model: fields of `SlowPerceptionConfig`, for a new model.
        init_from: a parser's folder or Hub id to start from instead; `shipped` is the package's.
        figures: a folder of corrected JSON files from `geotrace parse`, or a built SP-1.
        own_share: how much of each batch those fill. The other sources share the rest.
        geometry3k: Geometry3K's folder. Without it, only generated figures are used.
        formalgeo, formalgeo_parses: FormalGeo's folder or zip, and an earlier parser's saved
            parses of its training split. Those that fit their captions are trained on.
        real_share, model_labelled_share, sp1_share: how much of each batch each source fills,
            where it is there. The rest is textbook figures.
        worksheet_share: how many of those are drawn as on a worksheet.
        rulers: the rulers to train with; repeat one for more weight. The first is the default.
        gaze_jitter: move gaze points along their line by up to this share of its length.
        freeze_encoder: keep the encoder as it is, and train a new decoder.
        sizes: the least and greatest size, in pixels, of a square of a training picture's area.
        group_size: pictures of a like shape that share one canvas.
        validation_size: the most figures to validate on.
    """

    model: dict[str, Any] = field(default_factory=dict)
    init_from: str | None = None
    figures: str | None = None
    own_share: float = 0.5
    geometry3k: str | None = None
    formalgeo: str | None = None
    formalgeo_parses: str | None = None
    real_share: float = 0.4
    model_labelled_share: float = 0.2
    sp1_share: float = 0.04
    worksheet_share: float = 0.0
    rulers: list[float] = field(default_factory=lambda: [4, 8, 4, 10, 4, 12, 4, float("inf")])
    gaze_jitter: float = 0.0
    freeze_encoder: bool = False
    sizes: list[int] = field(default_factory=lambda: [192, 256])
    group_size: int = 4
    validation_size: int = 100
    max_steps: int = 1000
    dataset_kwargs: dict[str, Any] | None = field(
        default_factory=lambda: {"skip_prepare_dataset": True}
    )

    def __post_init__(self) -> None:
        if bool(self.formalgeo) != bool(self.formalgeo_parses):
            raise ValueError("formalgeo and formalgeo_parses are given together")
        if not self.rulers or not set(self.rulers) <= set(RULERS):
            raise ValueError("rulers are chosen from 4, 8, 10, 12 and inf")
        if self.max_steps < 1:
            raise ValueError("max_steps must be at least 1, since generated figures never run out")
        super().__post_init__()
