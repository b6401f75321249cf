"""Trains the stroke writer's decoder to write stroke text."""

from __future__ import annotations

import math
from typing import Any

import torch
from torch import Tensor
from transformers import set_seed
from trl import SFTTrainer

from geotrace.figure.stroke_tokens import END, START
from geotrace.modeling.stroke_writer import StrokeWriterConfig, StrokeWriterForConditionalGeneration
from geotrace.perception.tracing import load_parser
from geotrace.processing.stroke_writer import (
    StrokeWriterImageProcessor,
    StrokeWriterProcessor,
    stroke_tokenizer,
)
from geotrace.trainers.common import save_half, train_resuming
from geotrace.trainers.muon import muon_for
from geotrace.trainers.stroke_writer_config import StrokeWriterTrainingConfig
from geotrace.trainers.text_parser_data import load_examples
from geotrace.trainers.text_parser_trainer import IGNORED


class StrokeWriterTrainer(SFTTrainer):
    """The encoder reads each figure once, before training. Every checkpoint loads as a parser."""

    def __init__(self, config: StrokeWriterTrainingConfig) -> None:
        examples, held_out = load_examples(config)
        if held_out is None:
            config.eval_strategy = "no"
        model = _new_writer(config).to(config.device)
        images = StrokeWriterImageProcessor(**config.processor_settings)
        processor = StrokeWriterProcessor(images, stroke_tokenizer())

        def looked_at(example: dict[str, Any]) -> dict[str, Any]:
            inputs = processor(example["image"], START + example["strokes"] + END)
            ids = inputs["input_ids"][0].tolist()
            sights, ink = (x[0].cpu() for x in model.look(inputs["pixel_values"].to(model.device)))
            seen = {"sights": sights.numpy(), "ink": ink.flatten().numpy()}
            return {"input_ids": ids, **seen, "length": len(ids)}

        def prepared(rows: Any) -> Any:
            return rows and rows.from_list([*map(looked_at, rows)]).with_format("torch")

        config.dataset_kwargs = {"skip_prepare_dataset": True}
        super().__init__(
            model,
            config,
            data_collator=self._collate,
            train_dataset=prepared(examples),
            eval_dataset=prepared(held_out),
            processing_class=processor,
            optimizers=(muon_for(model, config), None),
        )
        self.model_accepts_loss_kwargs = False

    def _collate(self, rows: list[dict[str, Tensor]]) -> dict[str, Tensor]:
        ids, pad = [row["input_ids"] for row in rows], torch.nn.utils.rnn.pad_sequence
        ink = torch.stack([row["ink"] for row in rows])
        return {
            "input_ids": pad(ids, True, self.processing_class.tokenizer.pad_token_id),
            "labels": pad(ids, True, IGNORED),
            "sights": torch.stack([row["sights"] for row in rows]),
            "ink": ink.unflatten(1, (math.isqrt(ink.shape[1]), -1)),
        }

    def compute_loss(
        self, model: Any, inputs: Any, return_outputs: bool = False, num_items_in_batch: Any = None
    ) -> Any:
        # TRL's own loss applies a linear output layer itself, and this model's is not one.
        output = model(**inputs)
        return (output.loss.mean(), output) if return_outputs else output.loss.mean()


def _new_writer(config: StrokeWriterTrainingConfig) -> StrokeWriterForConditionalGeneration:
    parser, _ = load_parser(None if config.model == "shipped" else config.model)
    set_seed(config.seed)
    shown = {"ruler": f"{config.ruler:g}", "margin": config.margin}
    settings = StrokeWriterConfig(vision_config=parser.config, **shown, **config.decoder or {})
    writer = StrokeWriterForConditionalGeneration(settings)
    writer.vision_model.load_state_dict(parser.encoder.state_dict())
    writer.vision_model.requires_grad_(False)
    writer.generation_config.max_new_tokens = config.max_new_tokens
    return writer


def train(config: StrokeWriterTrainingConfig) -> None:
    """Train a stroke writer, and leave it in `output_dir` as a `from_pretrained` folder."""
    torch.set_flush_denormal(True)
    trainer = StrokeWriterTrainer(config)
    train_resuming(trainer)
    trainer.save_model()
    trainer.save_state()
    if trainer.is_world_process_zero():
        save_half(trainer.model, trainer.processing_class, config.output_dir)
