"""How well GS-Former finds a picture's caption among others."""

from __future__ import annotations

import torch
from torch import Tensor

from geotrace.modeling.geox.alignment import similarity

POOL = 100


def recall_at_one(image_embeds: Tensor, text_embeds: Tensor, pool: int = POOL) -> float:
    """The share of pictures whose own caption beats every other in their pool.

    The pairs are cut into pools in order, and a short last one is left out. A tie is a miss.
    """
    hits = []
    for start in range(0, len(image_embeds) - pool + 1, pool):
        scores = similarity(image_embeds[start : start + pool], text_embeds[start : start + pool])
        hits.append((scores >= scores.diag()[:, None]).sum(-1) == 1)
    return torch.cat(hits).float().mean().item()
