"""Training the slow-perception parser."""

from __future__ import annotations

import statistics
from typing import Any

import torch
from datasets import Dataset
from trl import SFTTrainer

from geotrace.metrics.lines import circle_score, endpoint_score
from geotrace.modeling.parser import SlowPerceptionModel
from geotrace.modeling.parser_config import SlowPerceptionConfig
from geotrace.perception.tracing import load_parser
from geotrace.processing.parser_processor import (
    SlowPerceptionImageProcessor,
    SlowPerceptionProcessor,
    ruler_tokenizer,
)
from geotrace.trainers.common import save_half, train_resuming
from geotrace.trainers.muon import Muon
from geotrace.trainers.parser_config import ParserTrainingConfig
from geotrace.trainers.parser_data import ParserCollator
from geotrace.trainers.parser_sources import ParserExample, Sources


class ParserTrainer(SFTTrainer):
    """`SFTTrainer` with the parser's pictures, losses and validation by endpoint F1."""

    loss_is_scaled_for_ga = False
    control: Any

    def __init__(
        self,
        model: SlowPerceptionModel,
        args: ParserTrainingConfig,
        processing_class: SlowPerceptionProcessor,
        **kwargs: Any,
    ) -> None:
        self.sources = Sources(args)
        batch = args.per_device_train_batch_size * args.gradient_accumulation_steps
        model.encoder.requires_grad_(not args.freeze_encoder)
        super().__init__(
            model=model.to(memory_format=torch.channels_last),
            args=args,
            data_collator=ParserCollator(args, self.sources, model.config.headings),
            train_dataset=_numbered(args.max_steps * batch * args.world_size),
            eval_dataset=_numbered(len(self.sources.validation)),
            processing_class=processing_class,
            **kwargs,
        )
        self.model_accepts_loss_kwargs = False

    def create_optimizer(self, model: Any = None) -> torch.optim.Optimizer:
        if self.optimizer is None:
            matrices: list[torch.Tensor] = []
            others: list[torch.Tensor] = []
            for name, weight in self.model.named_parameters():
                hidden = weight.ndim > 1 and name.split(".")[-2] not in ("head", "ruler")
                (matrices if hidden else others).append(weight)
            decay = self.args.weight_decay
            groups = [{"params": matrices, "orthogonal": True, "weight_decay": decay}]
            self.optimizer: Any = Muon([*groups, {"params": others}], lr=self.args.learning_rate)
        return self.optimizer

    def compute_loss(
        self, model: Any, inputs: Any, return_outputs: bool = False, num_items_in_batch: Any = None
    ) -> Any:
        if self.args.freeze_encoder:
            self.model.encoder.eval()
        outputs = [model(**group) for group in inputs["groups"]]
        for output in outputs:
            for name, part in output.losses.items():
                self._metrics["train"][name].append(part.mean().item())
        loss = torch.stack([output.loss for output in outputs]).mean()
        return (loss, outputs) if return_outputs else loss

    def evaluate(self, *args: Any, **kwargs: Any) -> dict[str, float]:
        """Trace the validation figures, and score the strokes before any snapping."""
        self.model.eval()
        lines, circles = [], []
        for example in map(ParserExample.cut_to_ink, self.sources.validation):
            inputs = self.processing_class(example.pixels).to(self.model.device)
            (trace,) = self.processing_class.post_process(self.model.generate(**inputs), inputs)
            size = example.pixels.shape[1], example.pixels.shape[0]
            lines.append(endpoint_score(trace.segments, example.trace.segments, size).f1)
            if example.trace.circles:
                circles.append(circle_score(trace.circles, example.trace.circles, size).f1)
        scores = {"eval_endpoint_f1": lines, "eval_circle_f1": circles}
        metrics = {name: 100 * statistics.mean(each) for name, each in scores.items() if each}
        self.log(metrics)
        self.control = self.callback_handler.on_evaluate(
            self.args, self.state, self.control, metrics
        )
        return metrics


def _numbered(rows: int) -> Dataset:
    return Dataset.from_dict({"index": range(rows)})


def train(config: ParserTrainingConfig) -> None:
    """Train a parser, and leave it in `output_dir` as a `from_pretrained` folder."""
    torch.manual_seed(config.seed)
    # Denormal numbers arise as weights decay, and make a CPU many times slower.
    torch.set_flush_denormal(True)
    if config.init_from:
        model, processor = load_parser(None if config.init_from == "shipped" else config.init_from)
        if config.freeze_encoder:
            model.decoder = SlowPerceptionModel(model.config).decoder
    else:
        model = SlowPerceptionModel(SlowPerceptionConfig(**config.model))
        processor = SlowPerceptionProcessor(SlowPerceptionImageProcessor(), ruler_tokenizer())
    processor.ruler = config.rulers[0]
    trainer = ParserTrainer(model, config, processor)
    train_resuming(trainer)
    if trainer.is_world_process_zero():
        save_half(model.to(memory_format=torch.contiguous_format), processor, config.output_dir)
