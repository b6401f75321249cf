"""GeoX: GS-Former's queries, projected ahead of the question into any causal language model."""

from __future__ import annotations

import dataclasses
import inspect
from collections.abc import Callable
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
from transformers.modeling_outputs import BaseModelOutputWithPast, CausalLMOutputWithPast
from transformers.utils import can_return_tuple
from transformers.utils.deprecation import deprecate_kwarg

from geotrace.errors import ModelError
from geotrace.modeling.geox.gs_former import GSFormerModel
from geotrace.modeling.geox.gs_former_config import GSFormerConfig
from geotrace.remote_code import SavesRemoteCode

IGNORED = -100


class GeoXConfig(SavesRemoteCode, PreTrainedConfig):
    """`gs_former_config` holds the encoder's settings too; `text_config` is any causal LM's."""

    model_type = "geox"
    sub_configs = {"gs_former_config": GSFormerConfig, "text_config": AutoConfig}
    # `GRPOTrainer` keeps this token from being sampled. No token stands for a picture here.
    image_token_id = -1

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
    input_modalities = ("image", "text")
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

    @property
    def base_model(self) -> Callable[..., Any]:
        """The model up to the words' `last_hidden_state`, to which TRL applies the head itself."""
        return self._without_head

    def get_input_embeddings(self) -> nn.Module:
        return self.language_model.get_input_embeddings()

    def set_input_embeddings(self, value: nn.Module) -> None:
        self.language_model.set_input_embeddings(value)

    def get_output_embeddings(self) -> nn.Module:
        return self.language_model.get_output_embeddings()

    def set_output_embeddings(self, new_embeddings: nn.Module) -> None:
        self.language_model.set_output_embeddings(new_embeddings)

    def _decoder_inputs(
        self,
        input_ids: Tensor,
        attention_mask: Tensor | None = None,
        pixel_values: Tensor | None = None,
        patch_features: Tensor | None = None,
        query_features: Tensor | None = None,
        cached: int = 0,
    ) -> dict[str, Tensor]:
        """The queries and then the words, (batch, queries + length, width), with their mask and
        their places. Where `cached` places have been read already, the new words alone."""
        embeds = self.get_input_embeddings()(input_ids)
        if not cached:
            if query_features is None:
                if pixel_values is None and patch_features is None:
                    raise ModelError(
                        "GeoX needs a picture; its processor makes a blank one for None"
                    )
                seen = self.gs_former(pixel_values, patch_features=patch_features)
                query_features = seen.last_hidden_state
            embeds = torch.cat([self.query_projection(query_features).to(embeds), embeds], 1)
        mask = torch.ones_like(input_ids) if attention_mask is None else attention_mask
        mask = functional.pad(mask, (cached + embeds.shape[1] - mask.shape[1], 0), value=1)
        inputs = {"inputs_embeds": embeds, "attention_mask": mask}
        if "position_ids" in self._accepted:
            inputs["position_ids"] = (mask.cumsum(-1) - 1)[:, cached:]
        return inputs

    def _without_head(
        self, input_ids: Tensor, use_cache: bool = False, **inputs: Any
    ) -> BaseModelOutputWithPast:
        inputs = self._decoder_inputs(input_ids, **inputs)
        hidden = self.language_model.base_model(**inputs, use_cache=False).last_hidden_state
        return BaseModelOutputWithPast(last_hidden_state=hidden[:, -input_ids.shape[1] :])

    @deprecate_kwarg("past_key_values", "5.40.0", new_name="cache")
    @can_return_tuple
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
        cache: Any = None,
        use_cache: bool | None = None,
        output_hidden_states: bool | None = None,
        output_attentions: bool | None = None,
    ) -> CausalLMOutputWithPast:
        """`logits` are (batch, length, vocabulary), or those of the last `logits_to_keep` tokens.

        The loss is the sum over the labelled tokens, divided by `num_items_in_batch` or by their
        number. Padding may be on either side. The hidden states, the attentions and the cache are
        the language model's, in which the queries take the first places.
        """
        cached = 0 if cache is None else cache.get_seq_length()
        pictures = pixel_values, patch_features, query_features
        inputs: dict[str, Any] = self._decoder_inputs(input_ids, attention_mask, *pictures, cached)
        kept = logits_to_keep or input_ids.shape[1]
        if "logits_to_keep" in self._accepted:
            inputs["logits_to_keep"] = kept
        if cache is not None:
            inputs["cache"] = cache
        output = self.language_model(
            **inputs,
            use_cache=bool(use_cache),
            output_hidden_states=bool(output_hidden_states),
            output_attentions=bool(output_attentions),
            return_dict=True,
        )
        logits, loss = output.logits[:, -kept:], None
        if labels is not None:
            targets = labels[:, -kept:][:, 1:].flatten().to(logits.device)
            total = functional.cross_entropy(
                logits[:, :-1].flatten(0, 1).float(), targets, ignore_index=IGNORED, reduction="sum"
            )
            count = (targets != IGNORED).sum() if num_items_in_batch is None else num_items_in_batch
            loss = total / count
        extras = ("cache", "hidden_states", "attentions")
        return CausalLMOutputWithPast(loss, logits, *(output.get(name) for name in extras))

    @torch.no_grad()
    def generate(
        self,
        input_ids: Tensor,
        attention_mask: Tensor | None = None,
        pixel_values: Tensor | None = None,
        patch_features: Tensor | None = None,
        query_features: Tensor | None = None,
        return_prompt: bool | None = None,
        **options: Any,
    ) -> Any:
        """The replies to prompts that are padded on the left.

        Args:
            return_prompt: begin each reply with its prompt, as `GRPOTrainer` expects. It may be
                set in a generation config too, and is off by default.
            options: those of any model's `generate`: beams, the cache, logits processors.
        """
        if return_prompt is None:
            own = getattr(self.generation_config, "return_prompt", False)
            return_prompt = getattr(options.get("generation_config"), "return_prompt", own)
        if "generation_config" not in options:
            options = self.generation_config.to_diff_dict() | options
            for not_an_option in ("transformers_version", "_from_model_config", "return_prompt"):
                options.pop(not_an_option, None)
        pictures = pixel_values, patch_features, query_features
        inputs = self._decoder_inputs(input_ids, attention_mask, *pictures)
        inputs.pop("position_ids", None)
        output = self.language_model.generate(**inputs, **options)
        if not return_prompt:
            return output
        replies = output if isinstance(output, Tensor) else output.sequences
        prompts = input_ids.repeat_interleave(len(replies) // len(input_ids), 0)
        whole = torch.cat([prompts.to(replies), replies], 1)
        return whole if isinstance(output, Tensor) else dataclasses.replace(output, sequences=whole)
