"""The settings of GeoX's instruction tuning."""

from __future__ import annotations

from dataclasses import dataclass, field

from trl import SFTConfig

from geotrace.trainers.geox.arguments import LoraArguments, PictureStageArguments


@dataclass
class TuningConfig(PictureStageArguments, LoraArguments, SFTConfig):
    """`start_from` is a GeoX to go on from; without it, one is put together from the rest.

    Args:
        gs_former: an aligned GS-Former. Its encoder stays frozen.
        language_model: a Geo-LLM, or any causal language model.
        unaligned_encoder: for the ablation, take this Geo-ViT under a new GS-Former of the size
            of `gs_former`, as if there had been no alignment.
        freeze_gs_former: train the projection and the language model alone, as LoRA always does.
        brief, plain, use_sketch, use_picture: what the model is shown; see `GeoXProcessor`. A
            model whose rows have no sketch is never shown one.
        picture_dropout: the share of training rows whose picture is blanked, so that the model
            can also answer without one.
    """

    gs_former: str | None = None
    language_model: str | None = None
    unaligned_encoder: str | None = None
    freeze_gs_former: bool = False
    brief: bool = False
    plain: bool = False
    use_sketch: bool = True
    use_picture: bool = True
    picture_dropout: float = 0.0
    max_length: int | None = 512
    prediction_loss_only: bool = True
    dataset_kwargs: dict | None = field(default_factory=lambda: {"skip_prepare_dataset": True})

    def __post_init__(self) -> None:
        if self.brief and self.plain:
            raise ValueError("a GeoX reads either briefs or plain words, not both")
        super().__post_init__()
