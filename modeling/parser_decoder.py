"""The parser's decoder: one gaze stroke along a line.

Positions are in cells of the feature map, whose cell i spans i to i + 1, and headings in radians
from x toward y. The decoder sees a narrow fan of cells ahead of its gaze point, as long as the
ruler and turned to its heading. For each distance ahead it says whether the line ends there and how
far to the side the line lies.
"""

from __future__ import annotations

import math
from typing import NamedTuple

import torch
from torch import nn
from torch.nn import functional

from geotrace.modeling.parser_config import SlowPerceptionConfig
from geotrace.modeling.parser_walks import BEHIND

# Cells seen past the ruler's end.
BEYOND = 3
# The gap between lanes in cells, and its growth for each cell ahead: room for a heading 5° off.
LANE_GAP, LANE_SPREAD = 0.7, 0.03
# The maps that depend on direction are read at the heading, and this many bins to each side.
TURNS = (-1.0, 0.0, 1.0)
# A line seldom ends in any one cell.
GO_ON_LOGIT = -3.0
# Logits are divided by this so that the decoder's inputs are near 1.
LOGIT_SCALE = 4.0


class Gaze(NamedTuple):
    """Where walks stand: (batch, walks, 2), then two of (batch, walks)."""

    position: torch.Tensor
    heading: torch.Tensor
    walked: torch.Tensor


class Outlook(NamedTuple):
    """For each cell from `BEHIND` to the ruler's end, (batch, walks, cells): the log probability
    that the line ends there and that it goes on past it, and its offset to the side."""

    ends: torch.Tensor
    goes_on: torch.Tensor
    offset: torch.Tensor


def lane_gaps(ahead: torch.Tensor) -> torch.Tensor:
    return LANE_GAP + LANE_SPREAD * ahead.clamp(min=0)


def axes(heading: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
    """The unit vectors along a heading and across it."""
    cos, sin = heading.cos(), heading.sin()
    return torch.stack([cos, sin], -1), torch.stack([-sin, cos], -1)


class GazeDecoder(nn.Module):
    def __init__(self, config: SlowPerceptionConfig) -> None:
        super().__init__()
        width = config.decoder_width
        self.lanes = config.lanes
        seen = config.lanes * (config.gaze_features + 2 * len(TURNS)) + 2
        self.ruler = nn.Embedding(len(config.rulers), width)
        self.look = nn.Linear(seen, width)
        self.layers = nn.ModuleList(
            nn.Conv1d(width, width, 3, padding=dilation, dilation=dilation)
            for dilation in (1, 2, 4)
        )
        self.head = nn.Linear(width, 2)

    def forward(
        self, maps: dict[str, torch.Tensor], gaze: Gaze, ruler_ids: torch.Tensor, reach: int
    ) -> Outlook:
        """Look `reach` cells ahead. `ruler_ids` is (batch,)."""
        ahead = torch.arange(-BEHIND, reach + BEYOND + 1).to(gaze.heading)
        view = self._view(maps, gaze, ahead)
        behind = gaze.walked[..., None] + ahead
        place = torch.stack([(behind / 4).tanh(), (ahead / 16).tanh().expand_as(behind)], -1)
        hidden = self.look(torch.cat([view, place], -1).to(self.look.weight.dtype))
        hidden = functional.relu(hidden + self.ruler(ruler_ids)[:, None, None])
        batch, walks = hidden.shape[:2]
        hidden = hidden.flatten(0, 1).transpose(1, 2)
        for layer in self.layers:
            hidden = hidden + functional.relu(layer(hidden))
        output = self.head(hidden.transpose(1, 2)[:, :-BEYOND]).float().view(batch, walks, -1, 2)
        stops = output[..., 0] + GO_ON_LOGIT
        goes_on = functional.logsigmoid(-stops).cumsum(-1)
        return Outlook(goes_on + stops, goes_on, output[..., 1] * lane_gaps(ahead[:-BEYOND]))

    def _view(self, maps: dict[str, torch.Tensor], gaze: Gaze, ahead: torch.Tensor) -> torch.Tensor:
        """What lies in the fan: (batch, walks, cells, lanes × channels)."""
        along, across = (axis[:, :, None, None] for axis in axes(gaze.heading))
        lanes = torch.arange(self.lanes).to(ahead) - self.lanes // 2
        sideways = (lane_gaps(ahead)[:, None] * lanes)[..., None]
        spots = gaze.position[:, :, None, None] + along * ahead[:, None, None] + across * sideways
        height, width = maps["features"].shape[2:]
        grid = 2 * torch.stack([spots[..., 0] / width, spots[..., 1] / height], -1) - 1
        features = functional.grid_sample(maps["features"], grid.flatten(1, 2), align_corners=False)
        bins = gaze.heading * maps["starts"].shape[1] / math.tau
        passing = _read_turned(maps["lines"], grid, bins)
        # A line ends where one starts the other way.
        ending = _read_turned(maps["starts"], grid, bins + maps["lines"].shape[1])
        view = torch.cat([features.view(*features.shape[:2], *grid.shape[1:4]), passing, ending], 1)
        return view.permute(0, 2, 3, 4, 1).flatten(3)


def _read_turned(logits: torch.Tensor, grid: torch.Tensor, bins: torch.Tensor) -> torch.Tensor:
    """Read a map with a channel for each direction at each walk's own: (batch, turns, *grid)."""
    count = logits.shape[1]
    volume = functional.relu(torch.cat([logits, logits[:, :1]], 1) / LOGIT_SCALE + 1.5)
    turned = (bins[:, None] + bins.new_tensor(TURNS)[:, None]) % count
    depth = (2 * turned + 1) / (count + 1) - 1
    shape = (*depth.shape, *grid.shape[2:4])
    spots = torch.cat(
        [grid[:, None].expand(*shape, 2), depth[..., None, None, None].expand(*shape, 1)], -1
    )
    read = functional.grid_sample(volume[:, None], spots.flatten(1, 2), align_corners=False)
    return read.view(shape)
