"""GS-Former: a few queries that read a diagram, aligned with its formal caption."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass
from operator import itemgetter
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional
from transformers import PreTrainedModel
from transformers import initialization as init
from transformers.utils import ModelOutput

from geotrace.errors import ModelError
from geotrace.modeling.geox.alignment import alignment_losses, links_loss
from geotrace.modeling.geox.geo_vit import GeoViTModel
from geotrace.modeling.geox.gs_former_config import GSFormerConfig
from geotrace.modeling.geox.layers import GSFormerLayer
from geotrace.modeling.geox.letters import LetterHeads
from geotrace.modeling.geox.query_generator import QueryGenerator
from geotrace.modeling.geox.sampler import GeometrySampler


class VisualInput(NamedTuple):
    """What the layers are given of a batch of pictures."""

    patches: Tensor  # (batch, 1 + patches, patch size)
    queries: Tensor  # (batch, queries, hidden)
    masks: Tensor | None  # (batch, sampler stages, 1 + patches)

    def map(self, change: Callable[[Tensor], Tensor]) -> VisualInput:
        masks = None if self.masks is None else change(self.masks)
        return VisualInput(change(self.patches), change(self.queries), masks)


@dataclass
class GSFormerOutput(ModelOutput):
    """`last_hidden_state` is the queries (batch, queries, hidden), and `masks` the patches that
    the sampler kept (batch, stages, patches). The embeddings have unit length, `logits` predict
    the caption's next token, and `losses` holds the terms of `loss` by name."""

    loss: Tensor | None = None
    last_hidden_state: Tensor | None = None
    masks: Tensor | None = None
    image_embeds: Tensor | None = None
    text_embeds: Tensor | None = None
    logits: Tensor | None = None
    losses: dict[str, Tensor] | None = None


class GSFormerModel(PreTrainedModel):
    """Geo-ViT and GS-Former. Captions are padded on the right and begin with a class token."""

    config: GSFormerConfig
    config_class = GSFormerConfig
    base_model_prefix = "gs_former"
    main_input_name = "pixel_values"
    _no_split_modules = ["GSFormerLayer", "QueryGenerator"]
    _supports_sdpa = True

    def __init__(self, config: GSFormerConfig) -> None:
        super().__init__(config)
        size = config.hidden_size
        self.encoder = GeoViTModel(config.vision_config)
        self.queries = nn.Parameter(torch.empty(1, config.num_queries, size))
        self.query_generator = QueryGenerator(config) if config.use_query_generator else None
        self.sampler = GeometrySampler(config) if config.use_sampler else None
        self.norm = nn.LayerNorm(size, eps=config.layer_norm_eps)
        self.dropout = nn.Dropout(config.dropout)
        self.layers = nn.ModuleList(
            GSFormerLayer(config, index) for index in range(config.num_hidden_layers)
        )
        if config.with_text:
            self.words = nn.Embedding(config.vocab_size, size)
            self.positions = nn.Embedding(config.max_position_embeddings, size)
            self.image_projection = nn.Linear(size, config.projection_size)
            self.text_projection = nn.Linear(size, config.projection_size)
            self.logit_scale = nn.Parameter(torch.empty(1))
            self.matching_head = nn.Linear(size, 2)
            self.caption_head = nn.Sequential(
                nn.Linear(size, size), nn.GELU(), nn.LayerNorm(size, eps=config.layer_norm_eps)
            )
            self.caption_bias = nn.Parameter(torch.empty(config.vocab_size))
        self.letters = LetterHeads(config) if config.with_text and config.letter_ids else None
        self.post_init()

    def _init_weights(self, module: nn.Module) -> None:
        super()._init_weights(module)
        if module is self:
            init.normal_(self.queries, std=self.config.initializer_range)
            if self.config.with_text:
                init.constant_(self.logit_scale, -math.log(self.config.temperature))
                init.zeros_(self.caption_bias)

    def get_input_embeddings(self) -> None:
        """None to shard apart. accelerate's FSDP2 preparation asks, and the default raises."""

    def look(self, patches: Tensor) -> VisualInput:
        """Run the query generator and the sampler on the encoder's features."""
        queries = self.queries.expand(len(patches), -1, -1)
        if self.query_generator is not None:
            queries = queries + self.query_generator(patches)
        return VisualInput(
            patches, queries, None if self.sampler is None else self.sampler(patches)
        )

    def transform(
        self, view: VisualInput | None, ids: Tensor | None, visible: Tensor | None
    ) -> Tensor:
        """Run the layers over the queries, a text, or the queries and then a text."""
        parts = [] if view is None else [view.queries]
        if ids is not None:
            parts.append(self.words(ids) + self.positions.weight[: ids.shape[1]])
        hidden = self.dropout(self.norm(torch.cat(parts, 1)))
        patches, masks = (None, None) if view is None else (view.patches, view.masks)
        keep = None
        for index, layer in enumerate(self.layers):
            if masks is not None and index in self.config.sampler_layers:
                keep = masks[:, self.config.sampler_layers.index(index)]
            hidden = layer(hidden, visible, patches, keep)
            has_looked = index % self.config.cross_attention_frequency == 0
            if self.letters and view is not None and ids is not None and has_looked:
                queries, text = hidden.split([self.config.num_queries, ids.shape[1]], 1)
                hidden = torch.cat([queries, text + self.letters.fetched(ids, queries)], 1)
        return hidden

    def match(self, view: VisualInput, input_ids: Tensor, attention_mask: Tensor) -> Tensor:
        """The logits (batch, 2) that each caption is not, and is, its picture's."""
        count = self.config.num_queries
        visible = functional.pad(attention_mask, (count, 0), value=1).bool()[:, None]
        return self.matching_head(self.transform(view, input_ids, visible)[:, :count]).mean(1)

    def _caption(self, view: VisualInput, input_ids: Tensor) -> tuple[Tensor, Tensor]:
        """The queries, which see no text, and the logits of a text that sees only its past."""
        count = self.config.num_queries
        places = torch.arange(count + input_ids.shape[1], device=input_ids.device)
        visible = (places[None] <= places[:, None]) | (places[None] < count)
        hidden = self.transform(view, input_ids, visible[None])
        queries, text = hidden[:, :count], self.caption_head(hidden[:, count:])
        logits = functional.linear(text, self.words.weight, self.caption_bias)
        return queries, logits + self.letters.pointed(text, queries) if self.letters else logits

    @torch.no_grad()
    def write_captions(self, pixel_values: Tensor, start_id: int, end_id: int) -> Tensor:
        """Each picture's likeliest next word, again and again: (batch, length), padded with
        `end_id`. The two ids are the processor's `caption_ends`."""
        if not self.config.with_text:
            raise ModelError("this GS-Former was saved without its text side")
        view = self.look(self.encoder(pixel_values).last_hidden_state)
        ids = torch.full((len(pixel_values), 1), start_id, device=pixel_values.device)
        while ids.shape[1] < self.config.max_position_embeddings:
            if not (going := ids[:, -1] != end_id).any():
                break
            ids = functional.pad(ids, (0, 1), value=end_id)
            _, logits = self._caption(view.map(itemgetter(going)), ids[going, :-1])
            ids[going, -1] = logits[:, -1].argmax(-1)
        return ids

    def forward(
        self,
        pixel_values: Tensor | None = None,
        input_ids: Tensor | None = None,
        attention_mask: Tensor | None = None,
        patch_features: Tensor | None = None,
        return_loss: bool = False,
        links: Tensor | None = None,
    ) -> GSFormerOutput:
        """Read pictures, captions or both. `patch_features` stand in for a frozen encoder."""
        if pixel_values is not None:
            patch_features = self.encoder(pixel_values).last_hidden_state
        if return_loss and (patch_features is None or input_ids is None):
            raise ModelError("GS-Former's loss needs both pictures and captions")
        if input_ids is not None and not self.config.with_text:
            raise ModelError("this GS-Former was saved without its text side")
        found = {}
        if input_ids is not None:
            if attention_mask is None:
                attention_mask = torch.ones_like(input_ids)
            summary = self.transform(None, input_ids, attention_mask.bool()[:, None])[:, 0]
            found["text_embeds"] = functional.normalize(self.text_projection(summary), dim=-1)
        if patch_features is None:
            return GSFormerOutput(**found)
        view = self.look(patch_features)
        if input_ids is None:
            queries = self.transform(view, None, None)
        else:
            queries, found["logits"] = self._caption(view, input_ids)
        if self.config.with_text:
            embeds = self.image_projection(queries)
            embeds = embeds + self.letters.together(queries) if self.letters else embeds
            found["image_embeds"] = functional.normalize(embeds, dim=-1)
        masks = None if view.masks is None else view.masks[..., 1:]
        if return_loss:
            losses = alignment_losses(self, view, input_ids, attention_mask, **found)
            if links is not None and self.letters:
                told = self.letters.links(queries)
                losses["links"] = self.config.links_weight * links_loss(told, links)
            if masks is not None:
                losses["sparsity"] = self.config.sparsity_weight * masks.mean()
            found |= {"loss": sum(losses.values()), "losses": losses}
        return GSFormerOutput(last_hidden_state=queries, masks=masks, **found)
