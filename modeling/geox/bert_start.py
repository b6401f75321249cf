"""Starting GS-Former from BERT's weights."""

from __future__ import annotations

from typing import Any

import torch
from transformers import BertForMaskedLM

from geotrace.modeling.geox.gs_former import GSFormerModel
from geotrace.modeling.geox.gs_former_config import GSFormerConfig

SHARED_SETTINGS = (
    "vocab_size",
    "hidden_size",
    "num_hidden_layers",
    "num_attention_heads",
    "intermediate_size",
    "max_position_embeddings",
    "layer_norm_eps",
)
# Our module's name, and BERT's.
MODULES = {
    "words": "bert.embeddings.word_embeddings",
    "positions": "bert.embeddings.position_embeddings",
    "norm": "bert.embeddings.LayerNorm",
    "caption_head.0": "cls.predictions.transform.dense",
    "caption_head.2": "cls.predictions.transform.LayerNorm",
}
LAYER_MODULES = {
    "attention.query": "attention.self.query",
    "attention.key": "attention.self.key",
    "attention.value": "attention.self.value",
    "attention.output": "attention.output.dense",
    "attention.norm": "attention.output.LayerNorm",
    "text_feed_forward.up": "intermediate.dense",
    "text_feed_forward.down": "output.dense",
    "text_feed_forward.norm": "output.LayerNorm",
    "query_feed_forward.up": "intermediate.dense",
    "query_feed_forward.down": "output.dense",
    "query_feed_forward.norm": "output.LayerNorm",
}


def gs_former_from_bert(name: str, **settings: Any) -> GSFormerModel:
    """A GS-Former of BERT's size whose text side computes what BERT does.

    The queries' feed-forward blocks start as copies of the text's. The encoder, the
    cross-attention, the query generator and the sampler are new.
    """
    bert = BertForMaskedLM.from_pretrained(name, dtype=torch.float32)
    sizes = {field: getattr(bert.config, field) for field in SHARED_SETTINGS}
    model = GSFormerModel(GSFormerConfig(**settings | sizes))
    pairs = MODULES | {
        f"layers.{index}.{ours}": f"bert.encoder.layer.{index}.{theirs}"
        for index in range(bert.config.num_hidden_layers)
        for ours, theirs in LAYER_MODULES.items()
    }
    for ours, theirs in pairs.items():
        model.get_submodule(ours).load_state_dict(bert.get_submodule(theirs).state_dict())
    with torch.no_grad():
        # Every token is of BERT's first sentence, so that embedding folds into the positions.
        model.positions.weight += bert.bert.embeddings.token_type_embeddings.weight[0]
        model.caption_bias.copy_(bert.cls.predictions.bias)
    return model
