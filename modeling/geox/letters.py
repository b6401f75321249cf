"""What ties each of 26 queries to its letter, so that a small GS-Former learns captions."""

from __future__ import annotations

import torch
from torch import Tensor, nn

from geotrace.modeling.geox.gs_former_config import LINKS, GSFormerConfig


class LetterHeads(nn.Module):
    def __init__(self, config: GSFormerConfig) -> None:
        super().__init__()
        size, self.config = config.hidden_size, config
        self.fetch = nn.Linear(size, size, bias=False)
        self.pointer = nn.Linear(size, size)
        self.link_queries = nn.Linear(size, LINKS * (size // 2))
        self.link_keys = nn.Linear(size, size // 2)
        self.summary = nn.Sequential(
            nn.Linear(size, 2 * size), nn.GELU(), nn.Linear(2 * size, config.projection_size)
        )

    def _which(self, ids: Tensor, like: Tensor) -> Tensor:
        """For each token, 1 under the letter that it is: (…, letters)."""
        return (ids[..., None] == ids.new_tensor(self.config.letter_ids)).to(like.dtype)

    def fetched(self, ids: Tensor, queries: Tensor) -> Tensor:
        """For each letter of a caption, what its query has seen."""
        return self._which(ids, queries) @ self.fetch(queries)

    def pointed(self, text: Tensor, queries: Tensor) -> Tensor:
        """What is added to the letters' logits: how well each one's query answers the text."""
        scores = self.pointer(text) @ queries.mT / queries.shape[-1] ** 0.5
        vocabulary = torch.arange(self.config.vocab_size, device=text.device)
        return scores @ self._which(vocabulary, scores).T

    def together(self, queries: Tensor) -> Tensor:
        """What is added to each query's embedding, which alone knows little but its own letter."""
        return self.summary(queries).sum(1, keepdim=True) / queries.shape[1] ** 0.5

    def links(self, queries: Tensor) -> Tensor:
        """The logits of each kind of link between each two letters: (batch, 26, 26, kinds)."""
        keys = self.link_keys(queries)
        asked = self.link_queries(queries).unflatten(-1, (LINKS, -1))
        return torch.einsum("bikr,bjr->bijk", asked, keys) / keys.shape[-1] ** 0.5
