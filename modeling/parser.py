"""The slow-perception parser: it traces each line in gaze strokes no longer than a ruler."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import nn
from transformers import PreTrainedModel
from transformers import initialization as init
from transformers.utils import ModelOutput

from geotrace.modeling.parser_config import SlowPerceptionConfig
from geotrace.modeling.parser_decoder import Gaze, GazeDecoder
from geotrace.modeling.parser_encoder import FigureEncoder
from geotrace.modeling.parser_losses import map_losses, stroke_losses
from geotrace.modeling.parser_walks import STRIDE, Walkers, reach_of, walk_picture


class Walk(NamedTuple):
    """Gaze points, (strokes + 1, 2), and how sure the parser was of the start."""

    points: torch.Tensor
    score: float


@dataclass
class SlowPerceptionOutput(ModelOutput):
    """`maps` are the encoder's dense maps. `walks` has, for each picture, its walks in the pixels
    of `pixel_values`. `losses` are the parts of `loss`."""

    loss: torch.Tensor | None = None
    maps: dict[str, torch.Tensor] | None = None
    walks: list[list[Walk]] | None = None
    losses: dict[str, torch.Tensor] | None = None


class SlowPerceptionModel(PreTrainedModel):
    """`generate` traces pictures; the processor's `post_process` turns that into figures."""

    config_class = SlowPerceptionConfig
    main_input_name = "pixel_values"
    _no_split_modules = ["FigureEncoder", "GazeDecoder"]

    def __init__(self, config: SlowPerceptionConfig) -> None:
        super().__init__(config)
        self.encoder = FigureEncoder(config)
        self.decoder = GazeDecoder(config)
        self.post_init()

    def _init_weights(self, module: nn.Module) -> None:
        if isinstance(module, nn.Conv1d | nn.Conv2d | nn.Linear):
            is_head = module in (self.encoder.head, self.decoder.head)
            init.normal_(module.weight, std=0.02 if is_head else module.weight[0].numel() ** -0.5)
            if module.bias is not None:
                init.zeros_(module.bias)
        else:
            super()._init_weights(module)

    def get_input_embeddings(self) -> None:
        """None to shard apart. accelerate's FSDP2 preparation asks, and the default raises."""

    def forward(
        self,
        pixel_values: torch.Tensor,
        input_ids: torch.Tensor | None = None,
        labels: dict[str, torch.Tensor] | None = None,
        **kwargs: Any,
    ) -> SlowPerceptionOutput:
        """The dense maps, and with `labels` the loss of one stroke from each given gaze point.

        `input_ids`, (batch, 1), is the ruler token; a labelled batch has one ruler.
        """
        maps = self.encoder(pixel_values.to(self.dtype))
        if labels is None or input_ids is None:
            return SlowPerceptionOutput(maps=maps)
        gaze = Gaze(labels["position"], labels["heading"], labels["walked"])
        reach = reach_of(self.config.rulers[int(input_ids[0, 0])], max(pixel_values.shape[2:]))
        outlook = self.decoder(maps, gaze, input_ids[:, 0], reach)
        losses = stroke_losses(outlook, gaze, labels["line"], labels["known"])
        if "starts" in labels:
            losses |= map_losses(maps, labels)
        return SlowPerceptionOutput(loss=sum(losses.values()), maps=maps, losses=losses)

    @torch.no_grad()
    def generate(
        self,
        pixel_values: torch.Tensor,
        input_ids: torch.Tensor,
        input_sizes: torch.Tensor | None = None,
        **kwargs: Any,
    ) -> SlowPerceptionOutput:
        """Walk every line from both of its ends.

        `input_sizes`, (batch, 2), is each picture's width and height without its padding, so that
        a picture gives the same walks in any batch.
        """
        sizes = [pixel_values.shape[:1:-1]] * len(pixel_values)
        if input_sizes is not None:
            sizes = input_sizes.tolist()
        all_maps: dict[str, torch.Tensor] = {}
        walks = []
        for index, (width, height) in enumerate(sizes):
            maps = self.encoder(pixel_values[index, None, :, :height, :width].to(self.dtype))
            walks.append(self._walk(maps, input_ids[index], max(width, height)))
            for name, values in maps.items():
                if name not in all_maps:
                    cells = [side // STRIDE for side in pixel_values.shape[2:]]
                    all_maps[name] = values.new_zeros(len(sizes), values.shape[1], *cells)
                all_maps[name][index, :, : height // STRIDE, : width // STRIDE] = values[0]
        return SlowPerceptionOutput(maps=all_maps, walks=walks)

    def _walk(self, maps: dict[str, torch.Tensor], ruler: torch.Tensor, side: int) -> list[Walk]:
        config = self.config
        reach = reach_of(config.rulers[int(ruler)], side)
        like = maps["starts"]

        def look(walkers: Walkers) -> tuple[np.ndarray, ...]:
            gaze = Gaze(*(like.new_tensor(values[None]) for values in walkers))
            return tuple(part[0].cpu().numpy() for part in self.decoder(maps, gaze, ruler, reach))

        planes = {name: maps[name][0].cpu().numpy() for name in ("starts", "lines")}
        walks = walk_picture(look, planes, reach, config.start_threshold, config.max_walks)
        return [Walk(like.new_tensor(STRIDE * path), score) for path, score in walks]
