"""The parser's encoder: a small U-Net, and the dense maps that are read from it."""

from __future__ import annotations

import itertools

import torch
from torch import nn
from torch.nn import functional

from geotrace.figure.trace import SYMBOL_KINDS
from geotrace.modeling.parser_config import SlowPerceptionConfig
from geotrace.modeling.parser_walks import STRIDE

# Writing, leader arrows and marks overlap one another, so each has box sides of its own.
BOX_GROUPS = 3
MAX_COUNT = 4
# A heat map starts out this sure, in logits, that nothing is there.
EMPTY_LOGIT = -5.0
HEAT_MAPS = ("starts", "lines", "ink", "symbols")


def map_widths(config: SlowPerceptionConfig) -> dict[str, int]:
    """The channels of each dense map.

    starts: a line starts here, for each heading. lines: a line passes here, for each direction.
    ink: a circle passes here; the ink is dashed; this is writing. symbols: the middle of each kind
    of symbol. sides: the log distances to a symbol's box. counts: its ticks, arcs or arrows.
    """
    return {
        "starts": config.headings,
        "lines": config.headings // 2,
        "ink": 3,
        "symbols": len(SYMBOL_KINDS),
        "sides": 4 * BOX_GROUPS,
        "counts": MAX_COUNT,
        "features": config.gaze_features,
    }


class Layer(nn.Module):
    def __init__(self, before: int, after: int, stride: int = 1, dilation: int = 1) -> None:
        super().__init__()
        self.conv = nn.Conv2d(before, after, 3, stride, dilation, dilation, bias=False)
        self.norm = nn.BatchNorm2d(after, momentum=0.03)

    def forward(self, features: torch.Tensor) -> torch.Tensor:
        return functional.relu(self.norm(self.conv(features)), inplace=True)


class Residual(nn.Module):
    def __init__(self, width: int, dilation: int = 1) -> None:
        super().__init__()
        self.first = Layer(width, width)
        self.second = Layer(width, width, dilation=dilation)

    def forward(self, features: torch.Tensor) -> torch.Tensor:
        return features + self.second(self.first(features))


class FigureEncoder(nn.Module):
    """(batch, 3, height, width) to maps of (batch, channels, height / 4, width / 4)."""

    def __init__(self, config: SlowPerceptionConfig) -> None:
        super().__init__()
        widths = config.widths
        self.map_widths = map_widths(config)
        self.patches = nn.Conv2d(3 * STRIDE**2, widths[0], 2, bias=False)
        self.stem = nn.Sequential(
            nn.BatchNorm2d(widths[0], momentum=0.03), nn.ReLU(True), Layer(widths[0], widths[0])
        )
        steps = list(itertools.pairwise(widths))
        self.down = nn.ModuleList(
            nn.Sequential(
                Layer(fine, coarse, stride=2),
                Residual(coarse),
                *([Residual(coarse, dilation=2)] if level == 1 else []),
            )
            for level, (fine, coarse) in enumerate(steps)
        )
        self.narrow = nn.ModuleList(nn.Conv2d(coarse, fine, 1) for fine, coarse in steps)
        self.up = nn.ModuleList(Layer(fine, fine) for fine, _ in steps)
        self.neck = Layer(widths[0], config.head_width)
        self.head = nn.Conv2d(config.head_width, sum(self.map_widths.values()), 1)

    def forward(self, pixel_values: torch.Tensor) -> dict[str, torch.Tensor]:
        # Overlapping 8×8 patches, laid out so that they are one fast convolution.
        cells = functional.pixel_unshuffle(functional.pad(pixel_values, [STRIDE // 2] * 4), STRIDE)
        levels = [self.stem(self.patches(cells.contiguous(memory_format=torch.channels_last)))]
        for down in self.down:
            levels.append(down(levels[-1]))
        features = levels.pop()
        for narrow, up in zip(reversed(self.narrow), reversed(self.up), strict=True):
            skip = levels.pop()
            features = up(skip + functional.interpolate(narrow(features), size=skip.shape[2:]))
        stacked = self.head(self.neck(features)).float().contiguous()
        maps = stacked.split(list(self.map_widths.values()), dim=1)
        return {
            name: values + EMPTY_LOGIT if name in HEAT_MAPS else values
            for name, values in zip(self.map_widths, maps, strict=True)
        }
