"""The parser's losses: on its strokes, and on the dense maps that make its encoder learn fast."""

from __future__ import annotations

import torch
from torch.nn import functional

from geotrace.modeling.parser_decoder import BEHIND, Gaze, Outlook, axes, lane_gaps

# Each heat map's loss is summed over a picture; these bring the sums to a like size.
HEAT_WEIGHTS = {"starts": 0.04, "lines": 0.008, "ink": 0.008, "symbols": 0.08}
# The weight left to a cell that is already right, so that a few wrong ones are not drowned.
EASY_WEIGHT = 0.1
# Marks and dimension lines look like lines and are rare, so a line seen where none is costs more.
CLUTTER_WEIGHT = 4.0


def map_losses(
    maps: dict[str, torch.Tensor], labels: dict[str, torch.Tensor]
) -> dict[str, torch.Tensor]:
    """`labels` has a target for each map. `ink_trust` and `symbols_trust`, (batch, channels),
    say how far an empty cell can be believed, since real annotations leave some kinds out."""
    losses = {}
    batch = len(maps["starts"])
    lineless = labels["lines"].amax(1, keepdim=True) < 0.02
    for name, scale in HEAT_WEIGHTS.items():
        target = labels[name]
        weight = (maps[name].detach().sigmoid() - target).abs_().add_(EASY_WEIGHT)
        if name in ("starts", "lines"):
            weight *= torch.where(lineless, CLUTTER_WEIGHT, 1.0)
        if (trust := labels.get(f"{name}_trust")) is not None:
            weight *= torch.maximum(trust[..., None, None], (target > 0.05).float())
        total = functional.binary_cross_entropy_with_logits(
            maps[name], target, weight, reduction="sum"
        )
        losses[name] = total * scale / batch
    weight = labels["sides_weight"]
    boxed = weight > 0
    guess, truth = (
        sides.unflatten(1, (-1, 4)).movedim(2, -1)[boxed]
        for sides in (maps["sides"], labels["sides"])
    )
    errors = functional.smooth_l1_loss(guess, truth, reduction="none", beta=0.05).sum(-1)
    losses["sides"] = 0.15 * (errors * weight[boxed]).sum() / batch
    counted = labels["counts"] >= 0
    counts = maps["counts"].movedim(1, -1)[counted]
    wrong = functional.cross_entropy(counts, labels["counts"][counted], reduction="sum")
    losses["counts"] = 0.04 * wrong / batch
    return losses


def stroke_losses(
    outlook: Outlook, gaze: Gaze, lines: torch.Tensor, known: torch.Tensor
) -> dict[str, torch.Tensor]:
    """`lines` holds the true start and end of each walk's line, (batch, walks, 2, 2), and `known`
    which walks are real ones and not padding."""
    along, across = axes(gaze.heading)
    relative = lines - gaze.position[:, :, None]
    start, end = (relative * along[:, :, None]).sum(-1).unbind(-1)
    start_side, end_side = (relative * across[:, :, None]).sum(-1).unbind(-1)
    cells = outlook.ends.shape[-1]
    ahead = torch.arange(cells).to(end) - BEHIND
    # The end is shared between the two nearest cells; what is left over lies past the ruler.
    share = (1 - (ahead - end.clamp(min=-BEHIND)[..., None]).abs()).clamp(min=0)
    ending = -(share * outlook.ends).sum(-1) - (1 - share.sum(-1)) * outlook.goes_on[..., -1]
    slope = (end_side - start_side) / (end - start).clamp(min=0.5)
    side = start_side[..., None] + slope[..., None] * (ahead - start[..., None])
    gaps = lane_gaps(ahead)
    on_line = (ahead >= 0) & (ahead <= end[..., None] + 1)
    astray = functional.smooth_l1_loss(
        outlook.offset / gaps, side / gaps, reduction="none", beta=0.2
    )
    astray = (astray * on_line).sum(-1) / on_line.sum(-1).clamp(min=1)
    walks = known.sum().clamp(min=1)
    return {"end": (ending * known).sum() / walks, "offset": 2 * (astray * known).sum() / walks}
