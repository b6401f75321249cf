"""Fine-tunes an image-text-to-text model to write stroke text, as in Slow Perception."""

from __future__ import annotations

import json
from functools import partial
from pathlib import Path
from typing import Any

import torch
from peft import LoraConfig
from transformers import AutoModelForImageTextToText, ProcessorMixin
from trl import SFTTrainer

from geotrace.errors import ModelError
from geotrace.figure.files import write_whole
from geotrace.processing.text_parser import (
    SETTINGS_FILE,
    SETTINGS_VERSION,
    encode,
    load_processor,
    picture_prompt,
)
from geotrace.trainers.common import train_resuming
from geotrace.trainers.text_parser_config import TextParserTrainingConfig
from geotrace.trainers.text_parser_data import load_examples

IGNORED = -100


def collate(processor: ProcessorMixin, examples: list[dict[str, Any]]) -> dict[str, Any]:
    """A batch whose labels are the stroke texts and their end tokens alone."""
    tokenizer, prompt = processor.tokenizer, picture_prompt(processor)
    texts = [prompt + example["strokes"] + tokenizer.eos_token for example in examples]
    batch = dict(encode(processor, [example["image"] for example in examples], texts))
    # The picture swells the prompt by a number of tokens that only the processor knows, so the
    # reply is counted back from the end.
    start, *ends = map(len, tokenizer([prompt, *texts], add_special_tokens=False)["input_ids"])
    to_end = batch["attention_mask"].flip(1).cumsum(1).flip(1)
    in_reply = (to_end > 0) & (to_end <= torch.tensor(ends)[:, None] - start)
    return {**batch, "labels": batch["input_ids"].where(in_reply, IGNORED)}


class TextParserTrainer(SFTTrainer):
    """Trains in full, with LoRA, or with the encoder frozen. Every checkpoint loads as a parser."""

    def __init__(self, config: TextParserTrainingConfig) -> None:
        train_set, held_out = load_examples(config)
        if held_out is None:
            config.eval_strategy = "no"
        model, processor = _load(config)
        encoder = model.get_encoder("image")
        if config.freeze_encoder:
            if encoder is model:
                raise ModelError(f"{config.model}: found no vision encoder in it to freeze")
            encoder.requires_grad_(False)
        super().__init__(
            model,
            config,
            data_collator=partial(collate, processor),
            train_dataset=train_set,
            eval_dataset=held_out,
            processing_class=processor,
            peft_config=_lora(model, config.lora_rank) if config.lora_rank else None,
        )

    def _load_from_checkpoint(self, resume_from_checkpoint: str, model: Any = None) -> None:
        # Many of these models save their weights under older names, which only `from_pretrained`
        # maps back. `Trainer` would skip them, and go on from the untrained weights.
        if self.args.lora_rank or self.is_fsdp_enabled:
            super()._load_from_checkpoint(resume_from_checkpoint, model)
        else:
            saved = AutoModelForImageTextToText.from_pretrained(resume_from_checkpoint)
            self.model.load_state_dict(saved.state_dict())

    def save_model(self, output_dir: str | None = None, _internal_call: bool = False) -> None:
        save_settings(self.args, output_dir)
        super().save_model(output_dir, _internal_call)


def save_settings(config: TextParserTrainingConfig, output_dir: str | None) -> None:
    """Write what `--parser` must know beside the weights."""
    if config.should_save:
        settings = {
            "version": SETTINGS_VERSION,
            "ruler": f"{config.ruler:g}",
            "margin": config.margin,
            "max_new_tokens": config.max_new_tokens,
        }
        write_whole(Path(output_dir or config.output_dir) / SETTINGS_FILE, json.dumps(settings))


def _load(config: TextParserTrainingConfig) -> tuple[Any, ProcessorMixin]:
    # An adapter remembers its base by this name, which must hold from any working folder.
    source = str(Path(config.model).resolve()) if Path(config.model).is_dir() else config.model
    options = {"dtype": torch.float32, **(config.model_init_kwargs or {})}
    config.model_init_kwargs = None
    try:
        model = AutoModelForImageTextToText.from_pretrained(source, **options)
        processor = load_processor(source, **config.processor_settings)
    except (OSError, ValueError) as error:
        cause = str(error).strip().splitlines()[0]
        raise ModelError(
            f"{config.model}: not a usable image-text-to-text model: {cause}"
        ) from error
    processor.tokenizer.pad_token = processor.tokenizer.pad_token or processor.tokenizer.eos_token
    return model, processor


def _lora(model: Any, rank: int) -> LoraConfig:
    """Adapters on every linear layer that is not frozen, except the output layer."""
    targets = [
        name
        for name, module in model.named_modules()
        if isinstance(module, torch.nn.Linear)
        and module.weight.requires_grad
        and module is not model.get_output_embeddings()
    ]
    return LoraConfig(r=rank, lora_alpha=2 * rank, target_modules=targets)


def train(config: TextParserTrainingConfig) -> None:
    trainer = TextParserTrainer(config)
    train_resuming(trainer)
    trainer.save_model()
    trainer.save_state()
