"""How well GS-Former finds a picture's caption among others."""

from __future__ import annotations

import torch
from torch import Tensor

from geotrace.modeling.geox.alignment import similarity

POOL = 100


def wins(image_embeds: Tensor, text_embeds: Tensor) -> Tensor:
    """Whether each picture's own caption beats every other. A tie is a miss."""
    scores = similarity(image_embeds, text_embeds)
    return (scores >= scores.diag()[:, None]).sum(-1) == 1


def recall_at_one(image_embeds: Tensor, text_embeds: Tensor, pool: int = POOL) -> float:
    """The share of pictures whose own caption wins in their pool.

    The pairs are cut into pools in order, and a short last one is left out.
    """
    pools = zip(image_embeds.split(pool), text_embeds.split(pool), strict=True)
    hits = [wins(images, texts) for images, texts in pools if len(images) == pool]
    return torch.cat(hits).float().mean().item()
