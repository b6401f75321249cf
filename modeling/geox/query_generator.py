"""The Geo-aware Query Generator: a summary of the picture, to add to each learned query."""

from __future__ import annotations

from torch import Tensor, nn

from geotrace.modeling.geox.gs_former_config import GSFormerConfig


class QueryGenerator(nn.Module):
    """Transformer layers, attention pooling, a projection.

    (batch, patches, patch size) to (batch, 1, hidden).
    """

    def __init__(self, config: GSFormerConfig) -> None:
        super().__init__()
        vision = config.vision_config
        self.layers = nn.Sequential(
            *(
                nn.TransformerEncoderLayer(
                    vision.hidden_size,
                    vision.num_attention_heads,
                    vision.intermediate_size,
                    config.dropout,
                    activation="gelu",
                    batch_first=True,
                    norm_first=True,
                )
                for _ in range(config.query_generator_layers)
            )
        )
        self.pooling = nn.Linear(vision.hidden_size, 1, bias=False)
        self.projection = nn.Linear(vision.hidden_size, config.hidden_size)

    def forward(self, patches: Tensor) -> Tensor:
        patches = self.layers(patches)
        return self.projection(self.pooling(patches).softmax(1).transpose(1, 2) @ patches)
