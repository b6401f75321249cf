"""The stroke writer's picture tokens, taken from the dense maps of the parser's encoder.

A token is five numbers, and its place is in stroke text's frame. A *tip* is where a line may start:
x, y, the cosine and sine of its heading, and how sure the encoder is. A *tile* is a sixteenth of
the picture: the mean x and y of the circles' ink in it, two zeros, and how much of that ink it has.
"""

from __future__ import annotations

import math

import torch
from torch import Tensor
from torch.nn import functional

from geotrace.figure.strokes import FRAME

TILES_ACROSS = 4
TILES = TILES_ACROSS**2
# A peak that is less sure than this is no tip.
FAINTEST_TIP = 0.06
# A cell with less heat than this holds no circle.
FAINTEST_CIRCLE = 0.3


def sights_of(maps: dict[str, Tensor], tips: int) -> Tensor:
    """(batch, tiles + tips, 5). The surest tips come first, and those left over are all zeros."""
    return torch.cat([_tiles(maps["ink"][:, 0].sigmoid()), _tips(maps["starts"], tips)], 1)


def _framed(column: Tensor, row: Tensor, heat: Tensor) -> tuple[Tensor, Tensor]:
    height, width = heat.shape[-2:]
    return FRAME * ((column + 0.5) / width - 0.5), FRAME * (0.5 - (row + 0.5) / height)


def _tiles(heat: Tensor) -> Tensor:
    heat = heat * (heat > FAINTEST_CIRCLE)
    rows, columns = (torch.arange(side).to(heat) for side in heat.shape[1:])
    x, y = _framed(columns, rows[:, None], heat)
    moments = torch.stack([heat * x, heat * y, 0 * heat, 0 * heat, heat], 1)
    means = functional.adaptive_avg_pool2d(moments, TILES_ACROSS).flatten(2).mT
    ink = means[..., 4:]
    # A circle that crosses a tile from side to side gives about 1.
    return torch.cat([means[..., :4] / ink.clamp(min=1e-6), ink * len(rows) / TILES_ACROSS], -1)


def _tips(logits: Tensor, count: int) -> Tensor:
    """The peaks of (batch, headings, height, width), each to a fraction of a cell."""
    heat = logits.sigmoid()
    padded = functional.pad(torch.cat([heat[:, -1:], heat, heat[:, :1]], 1), (1, 1, 1, 1))
    tips = heat.new_zeros(len(heat), count, 5)
    near = torch.cartesian_prod(*[torch.arange(-1, 2, device=heat.device)] * 3)
    for picture, volume, found in zip(heat, padded, tips, strict=True):
        cells = (picture > FAINTEST_TIP).nonzero()
        around, sure = volume[(cells[:, None] + near + 1).unbind(-1)], picture[cells.unbind(-1)]
        peaks = (sure >= around.amax(-1)).nonzero()[:, 0]
        peaks = peaks[sure[peaks].argsort(descending=True, stable=True)[:count]]
        weights = functional.normalize(around[peaks] ** 2, p=1)
        turn, row, column = (cells[peaks] + weights @ near.to(heat)).unbind(-1)
        turn = turn * math.tau / len(picture)
        place = _framed(column, row, heat)
        found[: len(peaks)] = torch.stack([*place, turn.cos(), -turn.sin(), sure[peaks]], -1)
    return tips
