"""Stage 2: GS-Former learns to match, and to write, the formal captions of diagrams."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor
from transformers import Trainer, set_seed

from geotrace.errors import ModelError
from geotrace.modeling.geox import GSFormerConfig, GSFormerModel
from geotrace.modeling.geox.bert_start import gs_former_from_bert
from geotrace.modeling.geox.loading import load, load_model, load_tokenizer
from geotrace.modeling.geox.retrieval import POOL, recall_at_one
from geotrace.processing.geox import GeoViTImageProcessor, GSFormerProcessor
from geotrace.processing.geox.captions import LETTERS, links_of
from geotrace.processing.geox.tokenizer import word_tokenizer
from geotrace.trainers.geox.alignment_config import AlignmentTrainingConfig
from geotrace.trainers.geox.data import Pictures, load_splits, output_of, with_lengths
from geotrace.trainers.geox.geo_vit_trainer import load_geo_vit
from geotrace.trainers.geox.running import freeze, run


class AlignmentTrainer(Trainer):
    """Trains on rows of an undecoded `image` and its `caption`.

    It logs each term of the loss, and in validation the recall at 1 among 100 pictures.
    """

    def __init__(
        self, model: Any, args: AlignmentTrainingConfig, processing_class: Any, **kwargs: Any
    ) -> None:
        if args.freeze_encoder:
            freeze(model.encoder)
        cached = args.freeze_encoder and args.cache_pictures
        frozen = output_of(model.encoder) if cached else None
        self._pictures = Pictures(processing_class.image_processor, args.cache_pictures, frozen)
        self._picture_input = "patch_features" if cached else "pixel_values"
        self._has_links = bool(model.config.links_weight)
        self._terms: dict[str, list[float]] = defaultdict(list)
        self._embeds: list[list[Tensor]] = []
        super().__init__(model, args, self._collate, processing_class=processing_class, **kwargs)

    def _collate(self, rows: list[dict[str, Any]]) -> dict[str, Any]:
        text = self.processing_class(text=[row["caption"] for row in rows])
        pictures = self._pictures([row["image"] for row in rows])
        batch = {**text, self._picture_input: pictures, "return_loss": True}
        if self._has_links:
            batch["links"] = torch.from_numpy(np.stack([links_of(row["caption"]) for row in rows]))
        return batch

    def compute_loss(
        self, model: Any, inputs: dict[str, Any], return_outputs: bool = False, **kwargs: Any
    ) -> Any:
        output = model(**inputs)
        if model.training:
            for name, term in output.losses.items():
                self._terms[name].append(term.mean().item())
        else:
            embeds = [output.image_embeds, output.text_embeds]
            self._embeds.append(self.accelerator.gather_for_metrics(embeds))
        loss = output.loss.mean()  # `DataParallel` gives one for each device
        return (loss, output) if return_outputs else loss

    def evaluation_loop(self, *args: Any, metric_key_prefix: str = "eval", **kwargs: Any) -> Any:
        self._embeds.clear()
        result = super().evaluation_loop(*args, metric_key_prefix=metric_key_prefix, **kwargs)
        images, texts = (torch.cat(part) for part in zip(*self._embeds, strict=True))
        if len(images) >= POOL:
            result.metrics[f"{metric_key_prefix}_recall_at_1"] = recall_at_one(images, texts)
        return result

    def log(self, logs: dict[str, float], *args: Any, **kwargs: Any) -> None:
        if "loss" in logs:
            logs |= {name: sum(terms) / len(terms) for name, terms in self._terms.items()}
            self._terms.clear()
        super().log(logs, *args, **kwargs)


def _tokenizer(config: AlignmentTrainingConfig, captions: Sequence[str]) -> Any:
    if name := config.start_from or config.bert:
        return load_tokenizer(name)
    return word_tokenizer(captions, enclose=True)


def _model(config: AlignmentTrainingConfig, tokenizer: Any) -> GSFormerModel:
    set_seed(config.seed)
    if config.start_from:
        return load_model(GSFormerModel, config.start_from)
    if not config.encoder:
        raise ModelError("alignment needs an `encoder`, or a GS-Former to `start_from`")
    encoder = load_geo_vit(config.encoder).vit
    settings = {
        "use_query_generator": config.use_query_generator,
        "use_sampler": config.use_sampler,
        **(config.model or {}),
        "vision_config": encoder.config,
    }
    if settings.get("links_weight"):
        vocabulary = tokenizer.get_vocab()
        settings["letter_ids"] = [vocabulary.get(letter, -1) for letter in LETTERS]
    if config.bert:
        model = load(gs_former_from_bert, config.bert, **settings)
    else:
        sizes = {"vocab_size": len(tokenizer), "max_position_embeddings": config.max_length}
        model = GSFormerModel(GSFormerConfig(**settings | sizes))
    model.encoder.load_state_dict(encoder.state_dict())
    return model


def train(config: AlignmentTrainingConfig) -> None:
    """Run the stage that a recipe describes."""
    rows, validation = load_splits(config, ["image", "caption"])
    rows, validation = (with_lengths(split, ["caption"], config) for split in (rows, validation))
    tokenizer = _tokenizer(config, rows["caption"][:])
    model = _model(config, tokenizer)
    processor = GSFormerProcessor(
        GeoViTImageProcessor.for_encoder(model.config.vision_config),
        tokenizer,
        min(config.max_length, model.config.max_position_embeddings),
        in_order=bool(model.config.links_weight),
    )
    trainer = AlignmentTrainer(
        model, config, processor, train_dataset=rows, eval_dataset=validation
    )
    run(trainer, lambda: _model(config, tokenizer))
