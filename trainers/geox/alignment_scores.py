"""How well GS-Former finds and writes captions, on figures that no training run draws."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path

import torch
from torch.nn import functional

from geotrace.dataset_builders.geox.captions import draw_figure
from geotrace.dataset_builders.geox.real import thumbnail
from geotrace.dataset_builders.problems import GENERATED_SEEDS
from geotrace.errors import DataError
from geotrace.metrics.captions import caption_circle_score, caption_circles, caption_score
from geotrace.modeling.geox import GSFormerModel
from geotrace.modeling.geox.loading import load_model, load_tokenizer
from geotrace.modeling.geox.retrieval import POOL, wins
from geotrace.processing.geox import GeoViTImageProcessor, GSFormerProcessor

# A patch is empty if its pixels differ by less than this share of the picture's whole range.
EMPTY_WITHIN = 0.1


@torch.inference_mode()
def score_alignment(name: str | Path, count: int = 500) -> list[dict[str, float]]:
    """For each of `count` new textbook figures: whether its caption wins among 100, the F1 of
    the caption that the model writes, and the shares of its patches that the sampler drops."""
    if count < POOL:
        raise DataError(f"recall is measured among {POOL} figures, so {count} are too few")
    model, tokenizer = load_model(GSFormerModel, str(name)), load_tokenizer(str(name))
    processor = GSFormerProcessor(
        GeoViTImageProcessor.for_encoder(model.config.vision_config),
        tokenizer,
        model.config.max_position_embeddings,
        in_order=bool(model.config.links_weight),
    )
    firsts = range(0, count - POOL + 1, POOL)
    return [scores for first in firsts for scores in _pool(model, processor, first)]


def _pool(
    model: GSFormerModel, processor: GSFormerProcessor, first: int
) -> Iterator[dict[str, float]]:
    samples = [draw_figure(GENERATED_SEEDS["test"], first + i) for i in range(POOL)]
    captions = [sample.figure.caption for sample in samples]
    batch = processor([thumbnail(sample.image) for sample in samples], captions).to(model.device)
    output, pixels = model(**batch), batch["pixel_values"]
    ids = model.write_captions(pixels, *processor.caption_ends)
    written = processor.batch_decode(ids, skip_special_tokens=True)
    empty = _empty_patches(pixels, model.config.vision_config.patch_size)
    for i, won in enumerate(wins(output.image_embeds, output.text_embeds).tolist()):
        scores = {f"Recall at 1 among {POOL}": float(won)}
        # An uncased vocabulary, such as BERT's, gives small letters, and splits \odot.
        caption = re.sub(
            r"\b[a-z](?![a-z])", lambda m: m[0].upper(), written[i].replace("\\ ", "\\")
        )
        scores["Caption F1"] = caption_score(caption, captions[i]).f1
        if caption_circles(captions[i]):
            scores["Caption F1 of circles"] = caption_circle_score(caption, captions[i]).f1
        for kind, patches in (("Empty", empty[i]), ("Inked", ~empty[i])):
            if output.masks is not None and patches.any():
                scores[f"{kind} patches dropped"] = 1 - output.masks[i, -1, patches].mean().item()
        yield scores


def _empty_patches(pixels: torch.Tensor, side: int) -> torch.Tensor:
    grey = pixels.mean(1, keepdim=True)
    most, least = (sign * functional.max_pool2d(sign * grey, side).flatten(1) for sign in (1, -1))
    return most - least < EMPTY_WITHIN * (most.amax(1, True) - least.amin(1, True))
