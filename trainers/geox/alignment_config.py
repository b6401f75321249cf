"""The settings of GS-Former's alignment of diagrams with formal captions."""

from __future__ import annotations

from dataclasses import dataclass

from transformers import TrainingArguments

from geotrace.trainers.geox.arguments import PictureStageArguments


@dataclass
class AlignmentTrainingConfig(PictureStageArguments, TrainingArguments):
    """`start_from` is a GS-Former to go on from; without it, one is put together from the rest.

    Args:
        encoder: a Geo-ViT or a ViT-MAE.
        bert: a BERT, whose sizes, weights and tokenizer GS-Former takes.
        use_query_generator, use_sampler: false leaves that part out.
        freeze_encoder: as in the paper.
        max_length: the tokens of a caption.
    """

    encoder: str | None = None
    bert: str | None = None
    use_query_generator: bool = True
    use_sampler: bool = True
    freeze_encoder: bool = True
    max_length: int = 128
    prediction_loss_only: bool = True
