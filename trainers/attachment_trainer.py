"""Trains the scorer that decides which segment, angle or arc a measure belongs to."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from pathlib import Path

import torch
from safetensors.torch import save
from torch import nn
from tqdm import tqdm

from geotrace.dataset_builders.attachments import (
    AttachmentExample,
    annotated_measures,
    examples_of,
    geometry3k_figures,
    stated_measures,
)
from geotrace.dataset_builders.textbook import draw_textbook
from geotrace.errors import ModelError
from geotrace.figure.files import write_whole
from geotrace.perception.annotation.recognition import load_recognizer
from geotrace.perception.annotation.scorer import WEIGHTS_FILE, kind_of
from geotrace.trainers.attachment_config import AttachmentTrainingConfig

# The weight of also learning that, were the right part not traced, no other should be chosen.
ABSTAINING = 0.15
_ABSENT = -1e4


def _examples(config: AttachmentTrainingConfig) -> Iterator[AttachmentExample]:
    recognizer = load_recognizer(config.recognizer)
    for index in tqdm(range(config.generated_figures), "generated figures"):
        sample = draw_textbook(config.seed, index, worksheet=index % 4 in (1, 2))
        yield from examples_of(
            sample.image, sample.trace, stated_measures(sample.figure), recognizer
        )
    for figure, forms in tqdm(geometry3k_figures(config.data, "train") if config.data else ()):
        yield from examples_of(
            figure.image, figure.trace, annotated_measures(figure, forms), recognizer
        )


def fit(examples: Sequence[AttachmentExample], config: AttachmentTrainingConfig) -> nn.ModuleDict:
    """Networks that make each example's right candidates the likeliest."""
    torch.manual_seed(config.seed)
    rows: dict[str, list[tuple[tuple[float, ...], int, int, bool]]] = {}
    for index, example in enumerate(examples):
        for place, (candidate, good) in enumerate(zip(*example, strict=True)):
            rows.setdefault(kind_of(candidate), []).append((candidate.features, index, place, good))
    if len(rows) < 3:
        raise ModelError(
            "too few figures to show segments, angles and arcs; raise generated_figures"
        )
    tables = {k: [torch.tensor(column) for column in zip(*r, strict=True)] for k, r in rows.items()}
    hidden = config.hidden_size
    networks = nn.ModuleDict(
        {
            kind: nn.Sequential(
                nn.Linear(table[0].shape[1], hidden), nn.ReLU(), nn.Linear(hidden, 1)
            )
            for kind, table in tables.items()
        }
    )
    right = torch.zeros(len(examples), max(len(e.right) for e in examples), dtype=torch.bool)
    for _, owners, places, goods in tables.values():
        right[owners, places] = goods
    optimizer = torch.optim.AdamW(networks.parameters(), weight_decay=config.weight_decay)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimizer, config.learning_rate, config.max_steps
    )
    for _ in (progress := tqdm(range(config.max_steps), "attachment")):
        batch = torch.randperm(len(examples))[: config.batch_size]
        row_of = torch.full((len(examples),), -1).index_copy(0, batch, torch.arange(len(batch)))
        logits = torch.full(right[batch].shape, _ABSENT)
        for kind, (features, owners, places, _) in tables.items():
            chosen = row_of[owners] >= 0
            scores = networks[kind](features[chosen].float())[:, 0]
            logits[row_of[owners[chosen]], places[chosen]] = scores
        good = logits.masked_fill(~right[batch], _ABSENT).logsumexp(1)
        bad = nn.functional.softplus(logits.masked_fill(right[batch], _ABSENT).logsumexp(1))
        loss = (torch.logaddexp(good, bad) - good + ABSTAINING * bad).mean()
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        schedule.step()
        progress.set_postfix(loss=f"{loss.item():.3f}", refresh=False)
    return networks


def train(config: AttachmentTrainingConfig) -> None:
    networks = fit(list(_examples(config)), config)
    Path(config.output_dir).mkdir(parents=True, exist_ok=True)
    weights = save(networks.half().state_dict(), {"version": "1"})
    write_whole(Path(config.output_dir) / WEIGHTS_FILE, weights)
