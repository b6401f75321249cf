"""What the stroke writer sees from its pen: the ink of lines on the way to each tip.

A way is sampled at a fixed count of places, so a shorter stroke is seen more finely.
"""

from __future__ import annotations

import torch
from torch import Tensor
from torch.nn import functional

from geotrace.figure.strokes import FRAME
from geotrace.modeling.stroke_writer.pen import FAR, PenState

GLIMPSES, SAMPLES = 4, 6
# How far past the pen it looks to tell whether a line goes on, in frame units.
BEYOND = 0.8


def glimpses(pen: PenState, tips: Tensor, ink: Tensor) -> Tensor:
    """(batch, length, tips, `GLIMPSES`), from the (batch, height, width) heat of lines: the mean
    and the least between the pen and the tip, half a stroke along the tip's heading, and just past
    the pen."""
    here, places, headings = pen.point[:, :, None], tips[:, None, :, :2], tips[:, None, :, 2:4]

    def at(points: Tensor) -> Tensor:
        grid = points * points.new_tensor([2, -2]) / FRAME
        return functional.grid_sample(ink[:, None].to(grid), grid, align_corners=False)[:, 0]

    shares = [(k + 0.5) / SAMPLES for k in range(SAMPLES)]
    way = torch.stack([at(torch.lerp(here, places, share)) for share in shares])
    onward = functional.normalize(pen.point - pen.start, dim=-1)[:, :, None]
    past = at(here + BEYOND * onward).expand_as(way[0])
    seen = torch.stack([way.mean(0), way.amin(0), at(here + FAR / 2 * headings), past], -1)
    return seen * pen.down[..., None, None]
