"""The settings of GS-Former. The defaults are the paper's."""

from __future__ import annotations

from typing import Any

from transformers import PreTrainedConfig

from geotrace.errors import ModelError
from geotrace.modeling.geox.geo_vit import GeoViTConfig
from geotrace.remote_code import SavesRemoteCode

# The letters, and the ways in which two may be linked, of `processing.geox.captions.links_of`.
LETTERS, LINKS = 26, 5


class GSFormerConfig(SavesRemoteCode, PreTrainedConfig):
    """GS-Former and the Geo-ViT under it.

    Args:
        cross_attention_frequency: the queries look at the patches in every n-th layer, from 0.
        use_query_generator: add a summary of the picture to each learned query.
        use_sampler: let the layers in `sampler_layers`, counted from 0, drop patches.
        sampler_temperature: that of the Gumbel softmax, in training.
        sparsity_weight: the weight in the loss of the mean of the sampler's masks.
        temperature: that of the contrastive loss at the start; it is learned.
        matching_stride: take the matching loss, the dearest of the three, on every n-th pair.
        contrast_weight, caption_weight: the weights of those two losses.
        links_weight: that of a loss which is not the paper's. Each of 26 queries stands for a
            letter, and tells how it is linked to the others, so that a small model learns to read.
        letter_ids: with `links_weight`, the token of each letter, or −1. The trainer sets them.
        with_text: keep the text side, which alignment needs and GeoX does not.
    """

    model_type = "gs_former"
    sub_configs = {"vision_config": GeoViTConfig}

    vision_config: Any = None
    vocab_size: int = 30522
    hidden_size: int = 768
    num_hidden_layers: int = 12
    num_attention_heads: int = 12
    intermediate_size: int = 3072
    max_position_embeddings: int = 512
    layer_norm_eps: float = 1e-12
    dropout: float = 0.1
    initializer_range: float = 0.02
    num_queries: int = 8
    cross_attention_frequency: int = 1
    use_query_generator: bool = True
    query_generator_layers: int = 2
    use_sampler: bool = True
    sampler_layers: list[int] | tuple[int, ...] = (3, 6, 9)
    sampler_temperature: float = 0.1
    sparsity_weight: float = 0.01
    projection_size: int = 256
    temperature: float = 0.07
    matching_stride: int = 1
    contrast_weight: float = 1.0
    caption_weight: float = 1.0
    links_weight: float = 0.0
    letter_ids: list[int] | None = None
    with_text: bool = True

    def __post_init__(self, **kwargs: Any) -> None:
        if not isinstance(self.vision_config, GeoViTConfig):
            self.vision_config = GeoViTConfig(**(self.vision_config or {}))
        if self.links_weight and self.num_queries != LETTERS:
            raise ModelError(f"links_weight needs a query for each letter: num_queries {LETTERS}")
        self.sampler_layers = sorted(set(self.sampler_layers))
        if self.use_sampler and not set(self.sampler_layers) <= set(range(self.num_hidden_layers)):
            raise ModelError(
                f"sampler_layers {self.sampler_layers}: "
                f"GS-Former has only layers 0 to {self.num_hidden_layers - 1}"
            )
        super().__post_init__(**kwargs)
