"""GS-Former's picture-to-caption recall, on figures that no training run draws."""

from __future__ import annotations

from pathlib import Path

import torch

from geotrace.dataset_builders.geox.captions import draw_figure
from geotrace.dataset_builders.geox.real import thumbnail
from geotrace.dataset_builders.problems import GENERATED_SEEDS
from geotrace.errors import DataError
from geotrace.modeling.geox import GSFormerModel
from geotrace.modeling.geox.loading import load_model, load_tokenizer
from geotrace.modeling.geox.retrieval import POOL, recall_at_one
from geotrace.processing.geox import GeoViTImageProcessor, GSFormerProcessor


@torch.inference_mode()
def measure_recall(name: str | Path, count: int = 500) -> float:
    """The share of `count` new textbook figures whose caption wins among 100."""
    if count < POOL:
        raise DataError(f"recall is measured among {POOL} figures, so {count} are too few")
    model = load_model(GSFormerModel, str(name))
    processor = GSFormerProcessor(
        GeoViTImageProcessor.for_encoder(model.config.vision_config),
        load_tokenizer(str(name)),
        model.config.max_position_embeddings,
    )
    shares = []
    for start in range(0, count - POOL + 1, POOL):
        samples = [draw_figure(GENERATED_SEEDS["test"], start + i) for i in range(POOL)]
        batch = processor(
            [thumbnail(s.image) for s in samples], [s.figure.caption for s in samples]
        )
        output = model(**batch.to(model.device))
        shares.append(recall_at_one(output.image_embeds, output.text_embeds))
    return sum(shares) / len(shares)
