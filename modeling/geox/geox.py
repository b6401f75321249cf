"""GeoX: GS-Former's queries, projected ahead of the question into any causal language model."""

from __future__ import annotations

import inspect
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional
from transformers import (
    AutoConfig,
    AutoModelForCausalLM,
    GenerationMixin,
    PreTrainedConfig,
    PreTrainedModel,
)
from transformers.modeling_outputs import CausalLMOutputWithPast

from geotrace.errors import ModelError
from geotrace.modeling.geox.gs_former import GSFormerModel
from geotrace.modeling.geox.gs_former_config import GSFormerConfig
from geotrace.remote_code import SavesRemoteCode

IGNORED = -100


class GeoXConfig(SavesRemoteCode, PreTrainedConfig):
    """`gs_former_config` holds the encoder's settings too; `text_config` is any causal LM's."""

    model_type = "geox"
    sub_configs = {"gs_former_config": GSFormerConfig, "text_config": AutoConfig}

    gs_former_config: Any = None
    text_config: Any = None
    initializer_range: float = 0.02

    def __post_init__(self, **kwargs: Any) -> None:
        former = self.gs_former_config or {}
        former = former if isinstance(former, dict) else former.to_dict()
        self.gs_former_config = GSFormerConfig(**former | {"with_text": False})
        if not isinstance(self.text_config, PreTrainedConfig):
            text = {"model_type": "llama", **(self.text_config or {})}
            self.text_config = AutoConfig.for_model(**text)
        super().__post_init__(**kwargs)


class GeoXForConditionalGeneration(PreTrainedModel, GenerationMixin):
    """Writes a program for a picture and a question.

    The picture is given as `pixel_values`, or as the output of the parts that are frozen:
    the encoder's `patch_features` or GS-Former's `query_features`.
    """

    config: GeoXConfig
    config_class = GeoXConfig
    base_model_prefix = "geox"
    supports_gradient_checkpointing = True
    _supports_sdpa = True

    def __init__(self, config: GeoXConfig) -> None:
        super().__init__(config)
        self.gs_former = GSFormerModel(config.gs_former_config)
        self.language_model = AutoModelForCausalLM.from_config(config.text_config)
        width = self.language_model.get_input_embeddings().embedding_dim
        self.query_projection = nn.Linear(config.gs_former_config.hidden_size, width)
        self._accepted = set(inspect.signature(self.language_model.forward).parameters)
        self.post_init()

    @classmethod
    def from_parts(
        cls, gs_former: GSFormerModel, language_model: PreTrainedModel
    ) -> GeoXForConditionalGeneration:
        """Join an aligned GS-Former, less its text side, to a language model."""
        config = GeoXConfig(gs_former_config=gs_former.config, text_config=language_model.config)
        with torch.device("meta"):  # so that a large language model is not made twice
            model = cls(config)
        model.language_model = language_model
        model.gs_former = GSFormerModel(config.gs_former_config)
        weights = gs_former.state_dict()
        model.gs_former.load_state_dict({k: weights[k] for k in model.gs_former.state_dict()})
        model.query_projection = nn.Linear(
            model.query_projection.in_features, model.query_projection.out_features
        )
        # A new projection starts as faint as a word, so that it does not drown the question.
        scale = config.initializer_range / model.query_projection.in_features**0.5
        nn.init.normal_(model.query_projection.weight, std=scale)
        nn.init.zeros_(model.query_projection.bias)
        return model

    def get_input_embeddings(self) -> nn.Module:
        return self.language_model.get_input_embeddings()

    def get_output_embeddings(self) -> nn.Module:
        return self.language_model.get_output_embeddings()

    def _embed(
        self,
        input_ids: Tensor,
        attention_mask: Tensor | None,
        pixel_values: Tensor | None,
        patch_features: Tensor | None,
        query_features: Tensor | None,
    ) -> tuple[Tensor, Tensor]:
        """The queries and then the words, (batch, queries + length, width), and their mask."""
        if query_features is None:
            if pixel_values is None and patch_features is None:
                raise ModelError("GeoX needs a picture; its processor makes a blank one for None")
            seen = self.gs_former(pixel_values, patch_features=patch_features)
            query_features = seen.last_hidden_state
        words = self.get_input_embeddings()(input_ids)
        queries = self.query_projection(query_features).to(words)
        if attention_mask is None:
            attention_mask = torch.ones_like(input_ids)
        mask = functional.pad(attention_mask, (queries.shape[1], 0), value=1)
        return torch.cat([queries, words], 1), mask

    def forward(
        self,
        input_ids: Tensor,
        attention_mask: Tensor | None = None,
        pixel_values: Tensor | None = None,
        patch_features: Tensor | None = None,
        query_features: Tensor | None = None,
        labels: Tensor | None = None,
        logits_to_keep: int = 0,
        num_items_in_batch: Tensor | int | None = None,
    ) -> CausalLMOutputWithPast:
        """`logits` are (batch, length, vocabulary), or those of the last `logits_to_keep` tokens.

        The loss is the sum over the labelled tokens, divided by `num_items_in_batch` or by their
        number. Padding may be on either side.
        """
        embeds, mask = self._embed(
            input_ids, attention_mask, pixel_values, patch_features, query_features
        )
        kept = logits_to_keep or input_ids.shape[1]
        optional = {"position_ids": mask.cumsum(-1) - 1, "logits_to_keep": kept}
        logits = self.language_model(
            inputs_embeds=embeds,
            attention_mask=mask,
            use_cache=False,
            **{name: value for name, value in optional.items() if name in self._accepted},
        ).logits[:, -kept:]
        if labels is None:
            return CausalLMOutputWithPast(logits=logits)
        targets = labels[:, -kept:][:, 1:].flatten().to(logits.device)
        total = functional.cross_entropy(
            logits[:, :-1].flatten(0, 1).float(), targets, ignore_index=IGNORED, reduction="sum"
        )
        count = (targets != IGNORED).sum() if num_items_in_batch is None else num_items_in_batch
        return CausalLMOutputWithPast(loss=total / count, logits=logits)

    @torch.no_grad()
    def generate(
        self,
        input_ids: Tensor,
        attention_mask: Tensor | None = None,
        pixel_values: Tensor | None = None,
        patch_features: Tensor | None = None,
        query_features: Tensor | None = None,
        **options: Any,
    ) -> Any:
        """The replies alone, without the prompts, which are padded on the left.

        `options` are those of any model's `generate`: beams, the cache, logits processors.
        """
        embeds, mask = self._embed(
            input_ids, attention_mask, pixel_values, patch_features, query_features
        )
        if "generation_config" not in options:
            options = self.generation_config.to_diff_dict() | options
            for bookkeeping in ("transformers_version", "_from_model_config"):
                options.pop(bookkeeping, None)
        return self.language_model.generate(inputs_embeds=embeds, attention_mask=mask, **options)
