"""The recogniser: a small convolutional network that reads crops of a figure's writing by CTC."""

from __future__ import annotations

from typing import Any

import torch
from torch import nn
from torch.nn import functional
from transformers import PreTrainedConfig, PreTrainedModel
from transformers.modeling_outputs import CausalLMOutput

from geotrace.remote_code import SavesRemoteCode

# Pixels of a crop to one column of features, and CTC frames to a column. A stacked fraction packs
# two characters into the width of one, so a column gives two frames.
COLUMN_PIXELS = 4
COLUMN_FRAMES = 2


class RecognizerConfig(SavesRemoteCode, PreTrainedConfig):
    model_type = "geotrace_recognizer"

    def __init__(
        self,
        vocab_size: int = 128,
        height: int = 32,
        channels: tuple[int, int, int] | list[int] = (24, 48, 80),
        hidden_size: int = 144,
        context_layers: int = 3,
        **kwargs: Any,
    ) -> None:
        self.vocab_size = vocab_size
        self.height = height
        self.channels = list(channels)
        self.hidden_size = hidden_size
        self.context_layers = context_layers
        super().__init__(**kwargs)


class StripLayer(nn.Module):
    """A convolution over a strip of crops that keeps the gaps between them blank."""

    def __init__(self, convolution: nn.Conv2d, residual: bool = False) -> None:
        super().__init__()
        self.convolution = convolution
        self.norm = nn.BatchNorm2d(convolution.out_channels)
        self.residual = residual

    def forward(self, strip: torch.Tensor, inside: torch.Tensor) -> torch.Tensor:
        features = self.norm(self.convolution(strip))
        features = functional.relu(features + strip if self.residual else features)
        return features * inside[:: len(inside) // int(features.shape[-1])]


class RecognizerModel(PreTrainedModel):
    """Reads crops of any width. They are laid side by side in one strip, a blank column apart, so
    a batch costs nothing for padding and a crop reads the same alone as in company."""

    config_class = RecognizerConfig
    main_input_name = "pixel_values"
    _no_split_modules = ["StripLayer"]

    def __init__(self, config: RecognizerConfig) -> None:
        super().__init__(config)
        fine, middle, coarse = config.channels
        hidden = config.hidden_size
        self.layers = nn.ModuleList(
            [
                StripLayer(nn.Conv2d(1, fine, 5, 2, 2, bias=False)),
                StripLayer(nn.Conv2d(fine, middle, 3, 2, 1, bias=False)),
                StripLayer(nn.Conv2d(middle, middle, 3, 1, 1, bias=False), residual=True),
                StripLayer(nn.Conv2d(middle, coarse, 3, (2, 1), 1, bias=False)),
                StripLayer(nn.Conv2d(coarse, coarse, 3, 1, 1, bias=False), residual=True),
                StripLayer(nn.Conv2d(coarse, hidden, (config.height // 8, 1), bias=False)),
            ]
        )
        for _ in range(config.context_layers):
            context = nn.Conv2d(hidden, hidden, (1, 3), 1, (0, 1), bias=False)
            self.layers.append(StripLayer(context, residual=True))
        self.head = nn.Linear(hidden, COLUMN_FRAMES * config.vocab_size)
        self.post_init()

    def get_input_embeddings(self) -> None:
        """None to shard apart. accelerate's FSDP2 preparation asks, and the default raises."""

    def forward(
        self, pixel_values: torch.Tensor, widths: torch.Tensor, labels: torch.Tensor | None = None
    ) -> CausalLMOutput:
        """`pixel_values` (crops, 1, height, width) is ink from 0 to 1, and `widths` (crops,) are
        multiples of 4. `labels` (crops, length) are padded with 0, the blank. The logits are
        (crops, width / 2, vocabulary), and blank past each crop's end."""
        padded = functional.pad(pixel_values.to(self.dtype), (0, COLUMN_PIXELS))
        across = torch.arange(padded.shape[-1], device=padded.device)
        inside, kept = across < widths[:, None], across < widths[:, None] + COLUMN_PIXELS
        strip = padded.permute(1, 2, 0, 3).flatten(2)[:, :, kept.flatten()][None]
        strip = strip.contiguous(memory_format=torch.channels_last)
        mask = inside[kept].to(strip.dtype)
        for layer in self.layers:
            strip = layer(strip, mask)
        columns = self.head(strip[0, :, 0].T[inside[kept][::COLUMN_PIXELS]])
        filled = inside[:, :-COLUMN_PIXELS:COLUMN_PIXELS].repeat_interleave(COLUMN_FRAMES, dim=1)
        logits = columns.new_full((*filled.shape, self.config.vocab_size), -1e4)
        logits[..., 0] = 0
        logits[filled] = columns.reshape(-1, self.config.vocab_size)
        loss = None
        if labels is not None:
            frames = logits.float().log_softmax(-1).transpose(0, 1)
            lengths = (labels > 0).sum(1)
            losses = functional.ctc_loss(
                frames, labels, filled.sum(1), lengths, reduction="none", zero_infinity=True
            )
            loss = (losses / lengths.clamp(min=1).sqrt()).mean()
        return CausalLMOutput(loss=loss, logits=logits)
