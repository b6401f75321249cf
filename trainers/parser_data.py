"""The parser's training batches. Each is a function of the seed and its rows' numbers alone, so a
resumed run, or one with more workers, sees the same pictures."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
import torch

from geotrace.figure.moving import Move
from geotrace.figure.strokes import FRAME
from geotrace.modeling.parser_encoder import STRIDE
from geotrace.processing.parser_images import fitting_scale, ink_values, padded
from geotrace.processing.parser_traces import ruler_id
from geotrace.trainers.parser_augmentation import photographed, placed, random_turn, worn
from geotrace.trainers.parser_config import ParserTrainingConfig
from geotrace.trainers.parser_sources import ParserExample, Sources
from geotrace.trainers.parser_targets import DenseTargets, gaze_targets

# Cells that the decoder looks along for each picture, shared among its strokes.
CELLS_A_PICTURE = 280
FEWEST_STROKES = 4
# The share of pictures that lose their margins.
CUT = 0.8


class ParserCollator:
    """Turns row numbers into groups of pictures, each group on a canvas that suits its shape."""

    def __init__(self, config: ParserTrainingConfig, sources: Sources, headings: int) -> None:
        self.config, self.sources, self.headings = config, sources, headings

    def __call__(self, rows: Sequence[dict[str, int]]) -> dict[str, Any]:
        rng = np.random.default_rng([self.config.seed, *(row["index"] for row in rows)])
        examples = [self.sources.draw(row["index"]) for row in rows]
        drawn = [(e.cut_to_ink() if rng.random() < CUT else e, random_turn(rng)) for e in examples]
        drawn.sort(key=lambda pair: _aspect(*pair))
        size = self.config.group_size
        groups = [drawn[start : start + size] for start in range(0, len(drawn), size)]
        return {"groups": [self._group(group, rng) for group in groups]}

    def _group(
        self, group: list[tuple[ParserExample, np.ndarray]], rng: np.random.Generator
    ) -> dict[str, Any]:
        aspect = math.exp(np.mean([math.log(_aspect(*pair)) for pair in group]))
        scale = fitting_scale(
            aspect, 1, rng.uniform(min(self.config.sizes), max(self.config.sizes))
        )
        canvas = (padded(aspect * scale - 8), padded(scale - 8))
        ruler = float(rng.choice(self.config.rulers))
        reach = min(ruler / FRAME, math.sqrt(2)) * max(canvas) / STRIDE
        strokes = max(FEWEST_STROKES, round(CELLS_A_PICTURE / reach))
        if self.config.freeze_encoder:
            strokes *= 4
        pictures, labels = [], []
        for example, turn in group:
            size = example.pixels.shape[1], example.pixels.shape[0]
            pixels, move = placed(worn(example.pixels, rng), size, turn, canvas, rng)
            pictures.append(ink_values(photographed(pixels, rng)))
            trace = Move(*(entry / STRIDE for entry in move)).trace(example.trace)
            label = gaze_targets(trace.segments, reach, strokes, self.config.gaze_jitter, rng)
            if not self.config.freeze_encoder:
                cells = canvas[1] // STRIDE, canvas[0] // STRIDE
                label |= DenseTargets(trace, *cells, self.headings).maps | example.trust
            labels.append(label)
        return {
            "pixel_values": torch.from_numpy(np.stack(pictures)),
            "input_ids": torch.full((len(group), 1), ruler_id(ruler)),
            "labels": {k: torch.from_numpy(np.stack([x[k] for x in labels])) for k in labels[0]},
        }


def _aspect(example: ParserExample, turn: np.ndarray) -> float:
    width, height = np.abs(turn) @ example.pixels.shape[1::-1]
    return float(width / height)
