"""Stage 3: GeoX learns to answer a picture and a question with a program."""

from __future__ import annotations

import re
from typing import Any

import torch
from torch import nn
from transformers import set_seed
from transformers.pytorch_utils import Conv1D
from trl import SFTTrainer

from geotrace.errors import ModelError
from geotrace.modeling.geox import GeoXForConditionalGeneration, GSFormerModel
from geotrace.modeling.geox.loading import load, load_model, load_tokenizer
from geotrace.processing.geox import GeoViTImageProcessor, GeoXProcessor
from geotrace.processing.geox.processors import IGNORED
from geotrace.processing.geox.wording import plain_words
from geotrace.trainers.geox.data import (
    Pictures,
    check_own_numbers,
    load_splits,
    output_of,
    with_lengths,
)
from geotrace.trainers.geox.geo_llm_trainer import load_language_model
from geotrace.trainers.geox.geo_vit_trainer import load_geo_vit
from geotrace.trainers.geox.running import freeze, lora, run
from geotrace.trainers.geox.tuning_config import TuningConfig

# In tokens. Without it, `generate` would cut a program off at 20.
LONGEST_REPLY = 128


class TuningTrainer(SFTTrainer):
    """Trains on rows of an undecoded `image`, a `question`, a `sketch` and a `program`.

    The loss is on the program alone. `exact` is the share of programs with no token wrong.
    """

    def __init__(
        self, model: Any, args: TuningConfig, processing_class: GeoXProcessor, **kwargs: Any
    ) -> None:
        frozen, name = model.gs_former.encoder, "patch_features"
        if args.freeze_gs_former or args.lora_rank:
            frozen, name = model.gs_former, "query_features"
        freeze(frozen)
        cache = args.cache_pictures
        self._picture_input = name if cache else "pixel_values"
        self._pictures = Pictures(
            processing_class.image_processor, cache, output_of(frozen) if cache else None
        )
        super().__init__(
            model,
            args,
            self._collate,
            processing_class=processing_class,
            peft_config=_adapters(model, args),
            **kwargs,
        )
        # So that the loss is a mean over the tokens of every process and accumulation step.
        self.model_accepts_loss_kwargs = True

    def _collate(self, rows: list[dict[str, Any]]) -> dict[str, Any]:
        texts = ([row.get(name) for row in rows] for name in ("question", "sketch", "program"))
        batch = {k: torch.tensor(v) for k, v in self.processing_class.encode(*texts).items()}
        images = [row["image"] if self.args.use_picture else None for row in rows]
        return batch | {self._picture_input: self._pictures(images)}

    def compute_loss(
        self,
        model: Any,
        inputs: dict[str, Any],
        return_outputs: bool = False,
        num_items_in_batch: Any = None,
    ) -> Any:
        if model.training and self.args.picture_dropout:
            pictures = inputs[self._picture_input].clone()
            blanked = torch.rand(len(pictures)) < self.args.picture_dropout
            pictures[blanked] = self._pictures([None]).to(pictures)
            inputs = inputs | {self._picture_input: pictures}
        longest = int((inputs["labels"] != IGNORED).sum(-1).max())
        output = model(**inputs, logits_to_keep=longest + 1, num_items_in_batch=num_items_in_batch)
        labels = inputs["labels"][:, -longest:]
        exact = ((output.logits[:, :-1].argmax(-1) == labels) | (labels == IGNORED)).all(-1)
        share = self.accelerator.gather_for_metrics(exact).float().mean().item()
        self._metrics["train" if model.training else "eval"]["exact"].append(share)
        # `DataParallel` gives each device's loss: a mean, or else its share of the whole batch's.
        loss = output.loss.mean() if num_items_in_batch is None else output.loss.sum()
        if num_items_in_batch is not None and self.args.average_tokens_across_devices:
            # The count is of every process's tokens, and their gradients will be averaged.
            loss = loss * self.accelerator.num_processes
        return (loss, output) if return_outputs else loss


def _adapters(model: GeoXForConditionalGeneration, config: TuningConfig) -> Any:
    head = model.get_output_embeddings()
    linear = [
        re.escape(name)
        for name, module in model.language_model.named_modules(prefix="language_model")
        if isinstance(module, nn.Linear | Conv1D) and module is not head
    ]
    return lora(config, "|".join(linear), also=["query_projection"])


def _model(config: TuningConfig) -> GeoXForConditionalGeneration:
    set_seed(config.seed)
    if config.start_from:
        return load_model(GeoXForConditionalGeneration, config.start_from)
    if not (config.gs_former and config.language_model):
        raise ModelError("tuning needs a `gs_former` and a `language_model`, or `start_from`")
    former = load_model(GSFormerModel, config.gs_former)
    if config.unaligned_encoder:
        former = GSFormerModel(former.config)
        former.encoder.load_state_dict(load_geo_vit(config.unaligned_encoder).vit.state_dict())
    decoder = load_language_model(config.language_model)
    return GeoXForConditionalGeneration.from_parts(former, decoder)


def _splits(config: TuningConfig) -> list[Any]:
    """The training and validation rows, with the texts that the model is to read."""
    names = {"question": "question", "sketch": "sketch", "program": "program"}
    if config.plain:
        names["numbers"] = "numbers"
    if config.brief:
        brief = "brief" if config.use_sketch else "unsketched_brief"
        names = {brief: "question", "brief_program": "program"}

    def prepare(rows: Any) -> Any:
        rows = rows.rename_columns(names) if config.brief else rows
        if config.plain:
            check_own_numbers(rows, config)
            return with_lengths(rows, ["question"], config, plain_words)
        return with_lengths(rows, [*names.values()], config)

    return [rows and prepare(rows) for rows in load_splits(config, ["image", *names])]


def train(config: TuningConfig) -> None:
    """Run the stage that a recipe describes."""
    rows, validation = _splits(config)
    if config.start_from:
        before = load(GeoXProcessor.from_pretrained, config.start_from)
        if before.plain != config.plain:
            raise ModelError(f"{config.start_from}: needs `plain: {str(before.plain).lower()}`")
    model = _model(config)
    model.generation_config.max_new_tokens = LONGEST_REPLY
    processor = GeoXProcessor(
        GeoViTImageProcessor.for_encoder(model.gs_former.config.vision_config),
        load_tokenizer(config.start_from or str(config.language_model)),
        config.brief,
        config.use_sketch and (config.brief or any(rows["sketch"][:])),
        config.use_picture,
        config.max_length or 512,
        config.dataset_format,
        plain=config.plain,
    )
    trainer = TuningTrainer(model, config, processor, train_dataset=rows, eval_dataset=validation)
    run(trainer, lambda: _model(config))
