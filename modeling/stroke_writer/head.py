"""The stroke writer's output layer, which can point into the picture for a coordinate."""

from __future__ import annotations

import torch
from torch import Tensor, nn
from torch.nn import functional

from geotrace.figure.stroke_tokens import COORDINATES, OPENS, SPELLINGS, STEP, WORDS
from geotrace.modeling.stroke_writer.pen import FAR, PenState

# The score of a tip that is not there.
ABSENT = -30.0


class PointingHead(nn.Module):
    """A token's probability is that of its kind, times that of its number. The number's is a
    mixture of each tip's own place, a stroke from the pen along each tip's heading, and a free
    guess."""

    def __init__(self, hidden_size: int, tip_size: int) -> None:
        super().__init__()
        self.kinds = nn.Linear(hidden_size, len(WORDS) + len(SPELLINGS))
        self.query = nn.Linear(hidden_size, tip_size)
        self.pointer = nn.Linear(tip_size, 3)
        self.guess = nn.Linear(hidden_size, 3)

    def forward(self, hidden: Tensor, seen: Tensor, tips: Tensor, pen: PenState) -> Tensor:
        """Log probabilities, from `hidden` (batch, length, size) and what each token has `seen` of
        each tip (batch, length, tips, tip size)."""
        pointed = self.pointer(functional.relu(seen + self.query(hidden)[:, :, None])).float()
        at_tip, by_stroke, length = pointed.unbind(-1)
        by_guess, middle, spread = self.guess(hidden).float().split(1, -1)
        absent = tips[:, None, :, 4] == 0
        scores = [at_tip.masked_fill(absent, ABSENT), by_stroke.masked_fill(absent, ABSENT)]
        weights = torch.cat([*scores, by_guess], -1).softmax(-1)
        at_tip, by_stroke, by_guess = weights.split(tips.shape[1], -1)

        is_y = (pen.kind == len(WORDS) + OPENS)[..., None]
        x, y, cos, sin, _ = tips[:, None].float().unbind(-1)
        here = torch.where(is_y, pen.point[..., 1:], pen.point[..., :1])
        stroked = here + FAR * (1 + length / 4) * torch.where(is_y, sin, cos)
        values = weights.new_tensor(COORDINATES)
        guessed = _bell(values - FAR * middle, STEP + functional.softplus(spread))
        pointers = _binned(at_tip, torch.where(is_y, y, x)) + _binned(by_stroke, stroked)
        numbers = pointers @ _bell(values - values[:, None], 1.5 * STEP) + by_guess * guessed

        kinds = self.kinds(hidden).float().log_softmax(-1)
        spelt = kinds[..., len(WORDS) :, None] + numbers.float().log()[:, :, None]
        return torch.cat([kinds[..., : len(WORDS)], spelt.flatten(2)], -1)


def _bell(errors: Tensor, width: Tensor | float) -> Tensor:
    """Student's t over the last axis. Its heavy tails teach a guess that is far out."""
    heights = (1 + (errors / width).square()).reciprocal().square()
    return heights / heights.sum(-1, keepdim=True)


def _binned(weights: Tensor, places: Tensor) -> Tensor:
    """Share each weight between the two coordinates nearest to its place."""
    bins = ((places - COORDINATES[0]) / STEP).clamp(0, len(COORDINATES) - 1.001)
    below, upper = bins.long(), weights * bins.frac()
    empty = weights.new_zeros(*weights.shape[:2], len(COORDINATES))
    return empty.scatter_add(-1, below, weights - upper).scatter_add(-1, below + 1, upper)
