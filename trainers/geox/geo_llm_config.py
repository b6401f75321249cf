"""The settings of Geo-LLM's training on geometry text."""

from __future__ import annotations

from dataclasses import dataclass

from trl import SFTConfig

from geotrace.trainers.geox.arguments import LoraArguments, StageArguments


@dataclass
class GeoLLMTrainingConfig(StageArguments, LoraArguments, SFTConfig):
    """`start_from` is any causal language model. A new one, whose `model` names its
    `model_type`, gets a tokenizer of the words that the corpus uses `min_word_count` times.

    With `plain`, the corpus is a set's questions as a `plain` GeoX reads them, and their programs.
    """

    min_word_count: int = 2
    plain: bool = False
    pad_to_multiple_of: int | None = None
