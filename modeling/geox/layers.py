"""GS-Former's layer: BERT's, with cross-attention and a feed-forward block for the queries."""

from __future__ import annotations

import torch
from torch import Tensor, nn
from torch.nn import functional

from geotrace.modeling.geox.gs_former_config import GSFormerConfig


def gated_softmax(scores: Tensor, keep: Tensor) -> Tensor:
    """A softmax over the entries whose `keep` is 1, with a gradient for every entry of `keep`.

    An additive mask of minus infinity gives the same weights, but leaves the sampler untaught.
    """
    scores, keep = scores.float(), keep.float()
    peak = scores.detach().masked_fill(keep == 0, -torch.inf).amax(-1, keepdim=True)
    # Only dropped entries exceed the peak. Unclamped they could overflow, and 0 × ∞ is NaN.
    weights = (scores - peak).clamp(max=0).exp() * keep
    return weights / weights.sum(-1, keepdim=True)


class Attention(nn.Module):
    """Multi-head attention with its residual connection and norm."""

    def __init__(self, config: GSFormerConfig, source_size: int) -> None:
        super().__init__()
        size = config.hidden_size
        self.heads = config.num_attention_heads
        self.query = nn.Linear(size, size)
        self.key = nn.Linear(source_size, size)
        self.value = nn.Linear(source_size, size)
        self.output = nn.Linear(size, size)
        self.dropout = nn.Dropout(config.dropout)
        self.norm = nn.LayerNorm(size, eps=config.layer_norm_eps)

    def forward(
        self,
        hidden: Tensor,
        source: Tensor,
        visible: Tensor | None = None,
        keep: Tensor | None = None,
    ) -> Tensor:
        """`hidden` (batch, n, size) reads `source` (batch, m, source size).

        Give either `visible`, booleans (batch, n or 1, m), or the sampler's `keep` (batch, m).
        """
        query, key, value = (
            part.unflatten(-1, (self.heads, -1)).transpose(1, 2)
            for part in (self.query(hidden), self.key(source), self.value(source))
        )
        if keep is None:
            mask = None if visible is None else visible[:, None]
            read = functional.scaled_dot_product_attention(query, key, value, mask)
        else:
            scores = query @ key.transpose(-1, -2) * query.shape[-1] ** -0.5
            read = gated_softmax(scores, keep[:, None, None]).to(value.dtype) @ value
        return self.norm(hidden + self.dropout(self.output(read.transpose(1, 2).flatten(2))))


class FeedForward(nn.Module):
    def __init__(self, config: GSFormerConfig) -> None:
        super().__init__()
        self.up = nn.Linear(config.hidden_size, config.intermediate_size)
        self.down = nn.Linear(config.intermediate_size, config.hidden_size)
        self.dropout = nn.Dropout(config.dropout)
        self.norm = nn.LayerNorm(config.hidden_size, eps=config.layer_norm_eps)

    def forward(self, hidden: Tensor) -> Tensor:
        return self.norm(hidden + self.dropout(self.down(functional.gelu(self.up(hidden)))))


class GSFormerLayer(nn.Module):
    """Queries and text share the self-attention; only the queries see the picture."""

    def __init__(self, config: GSFormerConfig, index: int) -> None:
        super().__init__()
        looks = index % config.cross_attention_frequency == 0
        patch_size = config.vision_config.hidden_size
        self.num_queries = config.num_queries
        self.attention = Attention(config, config.hidden_size)
        self.cross_attention = Attention(config, patch_size) if looks else None
        self.query_feed_forward = FeedForward(config)
        if config.with_text:
            self.text_feed_forward = FeedForward(config)

    def forward(
        self, hidden: Tensor, visible: Tensor | None, patches: Tensor | None, keep: Tensor | None
    ) -> Tensor:
        """`hidden` is the queries and then any text, or with no `patches` the text alone."""
        hidden = self.attention(hidden, hidden, visible)
        if patches is None:
            return self.text_feed_forward(hidden)
        queries, text = hidden[:, : self.num_queries], hidden[:, self.num_queries :]
        if self.cross_attention is not None:
            queries = self.cross_attention(queries, patches, keep=keep)
        queries = self.query_feed_forward(queries)
        return torch.cat([queries, self.text_feed_forward(text)], 1) if text.shape[1] else queries
