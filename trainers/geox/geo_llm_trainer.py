"""Stage 1 for the text: a causal language model reads a corpus of geometry."""

from __future__ import annotations

from typing import Any

import torch
from datasets import Dataset
from transformers import AutoConfig, AutoModelForCausalLM, set_seed
from trl import SFTTrainer

from geotrace.modeling.geox.loading import load, load_tokenizer
from geotrace.processing.geox.processors import CUE
from geotrace.processing.geox.tokenizer import word_tokenizer
from geotrace.processing.geox.wording import plain_words
from geotrace.solver.proposals.grammar import PROGRAM_WORDS
from geotrace.trainers.geox.data import load_splits
from geotrace.trainers.geox.geo_llm_config import GeoLLMTrainingConfig
from geotrace.trainers.geox.running import lora, run


def load_language_model(name: str) -> Any:
    """A causal language model in full precision, which the trainers lower as the device allows."""
    return load(AutoModelForCausalLM.from_pretrained, name, dtype=torch.float32)


def _new_language_model(settings: dict[str, Any], tokenizer: Any) -> Any:
    ends = {f"{k}_token_id": getattr(tokenizer, f"{k}_token_id") for k in ("pad", "bos", "eos")}
    settings = {"model_type": "llama", **settings, **ends, "vocab_size": len(tokenizer)}
    return AutoModelForCausalLM.from_config(AutoConfig.for_model(**settings))


def _in_plain_words(rows: Any) -> Any:
    pairs = zip(rows["question"][:], rows["program"][:], strict=True)
    texts = [" ".join([*plain_words(question), CUE, program]) for question, program in pairs]
    return Dataset.from_dict({"text": texts})


def train(config: GeoLLMTrainingConfig) -> None:
    """Run the stage that a recipe describes. TRL's trainer does it as it is."""
    rows, validation = load_splits(config, ["question", "program"] if config.plain else ["text"])
    if config.plain:
        rows, validation = (split and _in_plain_words(split) for split in (rows, validation))
    if config.start_from:
        tokenizer = load_tokenizer(config.start_from)
    else:
        needed = [" ".join([CUE, *PROGRAM_WORDS])] * config.min_word_count
        tokenizer = word_tokenizer([*needed, *rows["text"][:]], config.min_word_count)

    def build() -> Any:
        set_seed(config.seed)
        if config.start_from:
            return load_language_model(config.start_from)
        return _new_language_model(config.model or {}, tokenizer)

    trainer = SFTTrainer(
        build(),
        config,
        train_dataset=rows,
        eval_dataset=validation,
        processing_class=tokenizer,
        peft_config=lora(config, "all-linear"),
    )
    run(trainer, build)
