"""Walking every line of a picture: where walks set out, and their strokes until each ends."""

from __future__ import annotations

import math
from typing import NamedTuple

import torch
from torch.nn import functional

from geotrace.modeling.parser_decoder import BEHIND, Gaze, GazeDecoder, Outlook, axes

# The least heat of a line that is followed though its start was not seen.
UNTRACED_HEAT = 0.55
MOST_PEAKS, MOST_UNTRACED = 600, 16
# A spot this near a walk, in cells, and with this cosine between their directions, is on it.
SAME_LINE, SAME_DIRECTION = 1.3, math.cos(math.radians(20))
# How far, in cells, a walk that begins in mid-line is taken to have come.
UNDER_WAY = 6.0


class Walk(NamedTuple):
    """Gaze points, (strokes + 1, 2), and how sure the parser was of the start."""

    points: torch.Tensor
    score: float


def find_starts(logits: torch.Tensor, threshold: float, most: int) -> tuple[Gaze, torch.Tensor]:
    """The peaks of one picture's (headings, height, width) map, each to a fraction of a cell."""
    heat = logits.sigmoid()
    padded = functional.pad(torch.cat([heat[-1:], heat, heat[:1]]), [1, 1, 1, 1])
    found = (heat > threshold).nonzero()
    steps = torch.cartesian_prod(*[torch.arange(-1, 2, device=heat.device)] * 3)
    around = padded[(found[:, None] + steps + 1).unbind(-1)]
    scores = heat[found.unbind(-1)]
    peaks = (scores >= around.amax(-1)).nonzero()[:, 0]
    peaks = peaks[scores[peaks].argsort(descending=True, stable=True)[:most]]
    weights = around[peaks] ** 2
    centres = found[peaks] + (weights @ steps.float()) / weights.sum(-1, keepdim=True)
    position = centres[:, [2, 1]] + 0.5
    heading = centres[:, 0] * math.tau / len(heat)
    return Gaze(position[None], heading[None], torch.zeros_like(heading)[None]), scores[peaks]


def find_untraced(logits: torch.Tensor, paths: list[torch.Tensor]) -> Gaze:
    """Spots in the middle of lines that no walk has followed, from a (directions, height, width)
    map. Where several lines leave one corner, the start of one can hide behind the others."""
    gaze, _ = find_starts(logits, UNTRACED_HEAT, MOST_PEAKS)
    position, heading = gaze.position[0], gaze.heading[0] / 2
    along = axes(heading)[0]
    free = torch.ones(len(position), dtype=torch.bool, device=position.device)
    if paths:
        first, last = (torch.stack([path[end] for path in paths]) for end in (0, -1))
        way = functional.normalize(last - first, dim=-1)
        relative = position[:, None] - first
        foot = (relative * way).sum(-1).clamp(min=0).minimum((last - first).norm(dim=-1))
        near = (relative - foot[..., None] * way).norm(dim=-1) < SAME_LINE
        free = ~(near & ((along @ way.T).abs() > SAME_DIRECTION)).any(-1)
    chosen = free.nonzero()[:MOST_UNTRACED, 0]
    walked = torch.full_like(heading[chosen], UNDER_WAY)
    return Gaze(position[None, chosen], heading[None, chosen], walked[None])


def turned_back(paths: list[torch.Tensor], gaze: Gaze) -> Gaze:
    """Set out again from where each of these walks ended, the way that it came."""
    first, last = (torch.stack([path[end] for path in paths]) for end in (0, -1))
    way = first - last - UNDER_WAY * axes(gaze.heading[0])[0]
    heading = way[None, :, 1].atan2(way[None, :, 0])
    return Gaze(last[None], heading, torch.zeros_like(heading))


def walk_lines(
    decoder: GazeDecoder, maps: dict[str, torch.Tensor], gaze: Gaze, ruler: torch.Tensor, reach: int
) -> list[torch.Tensor]:
    """Stroke on from each start until its line ends. All walks of the picture move together."""
    origins = gaze.position[0]
    paths = [[origin] for origin in origins]
    origins = origins - gaze.walked[0, :, None] * axes(gaze.heading[0])[0]
    active = torch.arange(len(origins), device=origins.device)
    diagonal = math.hypot(*maps["starts"].shape[2:])
    for _ in range(math.ceil(diagonal / reach) + 1):
        if not len(active):
            break
        position, ended = _stroke(gaze, decoder(maps, gaze, ruler, reach))
        for index, point in zip(active.tolist(), position, strict=True):
            paths[index].append(point)
        active, position = active[~ended], position[~ended]
        way = position - origins[active]
        gaze = Gaze(position[None], way[:, 1].atan2(way[:, 0])[None], way.norm(dim=-1)[None])
    return [torch.stack(path) for path in paths]


def _stroke(gaze: Gaze, outlook: Outlook) -> tuple[torch.Tensor, torch.Tensor]:
    """The next gaze points, and whether each is its line's end."""
    ends = outlook.ends[0].exp()
    cells = torch.arange(ends.shape[-1]).to(ends)
    ended = outlook.goes_on[0, :, -1] < math.log(0.5)
    likeliest = functional.avg_pool1d(ends[:, None], 3, 1, 1)[:, 0].argmax(-1)
    near = ends * ((cells - likeliest[:, None]).abs() <= 1)
    cell = torch.where(ended, (near * cells).sum(-1) / near.sum(-1).clamp(min=1e-9), cells[-1])
    offset = outlook.offset[0].gather(1, cell.round().long()[:, None])
    along, across = axes(gaze.heading[0])
    return gaze.position[0] + along * (cell[:, None] - BEHIND) + across * offset, ended
