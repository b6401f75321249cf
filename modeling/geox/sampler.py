"""The Semantics-guided Geometry Sampler, which drops the patches that say nothing."""

from __future__ import annotations

import torch
from torch import Tensor, nn
from torch.nn import functional

from geotrace.modeling.geox.gs_former_config import GSFormerConfig

# Added to the logit of keeping, so that a new sampler keeps 95% of the patches at each stage.
KEEP_PRIOR = 3.0


class GeometrySampler(nn.Module):
    """(batch, 1 + patches, size) to masks of 0 and 1, (batch, stages, 1 + patches).

    Each stage's mask is the one before it times a hard Gumbel softmax, or at inference times the
    likelier choice. The class token is always kept, so that attention has something to rest on.
    """

    def __init__(self, config: GSFormerConfig) -> None:
        super().__init__()
        self.temperature = config.sampler_temperature
        self.stages = nn.ModuleList(
            nn.Linear(config.vision_config.hidden_size, 2) for _ in config.sampler_layers
        )

    def forward(self, patches: Tensor) -> Tensor:
        masks = [patches.new_ones(len(patches), patches.shape[1] - 1)]
        for stage in self.stages:
            keep, drop = stage(patches[:, 1:]).float().unbind(-1)
            masks.append(masks[-1] * self._choose(keep + KEEP_PRIOR, drop).to(patches.dtype))
        return functional.pad(torch.stack(masks[1:], 1), (1, 0), value=1.0)

    def _choose(self, keep: Tensor, drop: Tensor) -> Tensor:
        if not self.training:
            return (keep >= drop).float()
        soft = functional.gumbel_softmax(torch.stack([keep, drop], -1), self.temperature)[..., 0]
        # The brackets matter: this way the value is exactly 0 or 1.
        return (soft >= 0.5).float() + (soft - soft.detach())
